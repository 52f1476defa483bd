// Serves the built site to the tests' browsers.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

export const SITE = process.env.RUNAWAY_SITE ?? "target/site";
/** The site is served from a folder, as on most hosts. */
const FOLDER = "/class/runaway";
export const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/**
 * By path, `files` holds extra files of the site, and `served` what has been fetched. A path that
 * is in `refused` gets a 404.
 */
export async function serveSite() {
  const refused = new Set();
  const [files, served, headers] = [new Map(), new Map(), new Map()];
  const server = createServer(async (request, response) => {
    const whole = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    if (!whole.startsWith(`${FOLDER}/`)) return response.writeHead(404).end();
    const path = posix.normalize(whole.slice(FOLDER.length)).replace(/\/$/, "/index.html");
    if (refused.has(path)) return response.writeHead(404).end();
    const content = files.get(path) ?? (await readFile(join(SITE, path)).catch(() => undefined));
    if (content !== undefined) served.set(path, content);
    response.setHeaders(headers).statusCode = content === undefined ? 404 : 200;
    response
      .setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream")
      .end(content);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const address = `${origin}${FOLDER}/`;
  return { origin, address, files, served, refused, headers, server };
}

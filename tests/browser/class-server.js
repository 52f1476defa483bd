// `runaway serve --class` as a process of its own, with a new store.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { COMMAND } from "./command-line.js";
import { SITE } from "./server.js";

export async function serveClass() {
  const data = await mkdtemp(join(tmpdir(), "runaway-class-"));
  const server = {
    port: 0,
    /** On the same port each time. */
    async start() {
      const flags = ["--site", SITE, "--data", data, "--port", String(server.port)];
      server.process = spawn(COMMAND, ["serve", "--class", ...flags], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      [server.address] = String(await once(server.process.stdout, "data")).match(/http\S+/);
      server.port = new URL(server.address).port;
      return server;
    },
    async kill() {
      server.process.kill("SIGKILL");
      await once(server.process, "exit");
    },
    async close() {
      await server.kill();
      await rm(data, { recursive: true });
    },
  };
  return server.start();
}

// Writes the manual into a built site, as `manual/`: a web page for each page of docs/, except the
// developers', and the files that those pages use. Usage: node tools/build-manual.js SITE
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { existsSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { Marked, Renderer } from "marked";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DOCS = join(ROOT, "docs");
const FRONT_PAGE = "README.md";
/** The front page's section that lists the pages which the site leaves out. */
const DEVELOPERS_SECTION = /^## For developers\n[^]*?(?=^## |(?![^]))/m;
const POLICY =
  "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";

const isLeftOut = (path) =>
  path.startsWith("developers/") || path === "performance.md" || path.startsWith("../");
const escape = (text) => text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const withoutTags = (html) => html.replace(/<[^>]*>/g, "");

/** Where a file of docs/ goes in the manual. */
function builtPath(path) {
  if (path === FRONT_PAGE) return "index.html";
  if (path.endsWith(".md")) return path.replace(/md$/, "html");
  // Some hosts refuse or run a file such as a `.py`, and one missing file stops offline working.
  return /\.(png|jpg|svg)$/.test(path) ? path : `${path}.txt`;
}

/** A heading's anchor as GitHub makes it, so that one link works there and here. */
function anchor(heading) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** What follows the `#` of a share link. docs/schools/formats.md has the format. */
function fragment(name, program) {
  const project = { format: 1, name, program: program.split("\n") };
  return `project=${deflateSync(JSON.stringify(project)).toString("base64url")}`;
}

/** Turns one page of Markdown into HTML. `path` is from docs/, with forward slashes. */
class Page {
  /** Each has its `depth`, `id`, `html` and Markdown `text`. */
  headings = [];
  /** The pictures and other files that the page points to, as paths from docs/. */
  files = new Set();

  constructor(path, markdown) {
    this.path = path;
    this.toManual = "../".repeat(path.split("/").length - 1);
    this.body = new Marked({ renderer: this.#renderer() }).parse(markdown);
  }

  #renderer() {
    const page = this;
    return {
      heading({ tokens, depth, text }) {
        return page.#heading(depth, text, this.parser.parseInline(tokens));
      },
      link({ href, tokens }) {
        const words = this.parser.parseInline(tokens);
        const address = page.#address(href);
        return address ? `<a href="${escape(address)}">${words}</a>` : words;
      },
      image({ href, text }) {
        const address = page.#address(href);
        return address ? `<img src="${escape(address)}" alt="${escape(text)}" />` : escape(text);
      },
      code: ({ text, lang }) => page.#code(text, lang),
      // On a narrow screen a table scrolls sideways, which a keyboard must be able to do too.
      table(token) {
        const table = Renderer.prototype.table.call(this, token);
        return `<div class="table" tabindex="0">${table}</div>\n`;
      },
    };
  }

  #heading(depth, text, html) {
    const usual = anchor(text);
    const earlier = this.headings.filter((other) => anchor(other.text) === usual).length;
    const id = earlier ? `${usual}-${earlier}` : usual;
    this.headings.push({ depth, id, html, text });
    return `<h${depth} id="${id}">${html}</h${depth}>\n`;
  }

  /** Where a link goes in the built manual, or `undefined` if that page or file is not in it. */
  #address(href) {
    if (/^(#|[a-z]+:)/.test(href)) return href;
    const [relative, section] = href.split("#");
    const target = posix.join(posix.dirname(this.path), relative);
    if (isLeftOut(target)) return undefined;
    if (!existsSync(join(DOCS, target))) {
      console.warn(`docs/${this.path} links to ${href}, which does not exist`);
      return undefined;
    }
    if (!target.endsWith(".md")) this.files.add(target);
    return this.toManual + builtPath(target) + (section ? `#${section}` : "");
  }

  /** A `python` block is a whole program, so it gets a link that opens it. */
  #code(text, language) {
    const block = `<pre tabindex="0"><code>${escape(text)}</code></pre>\n`;
    if (language !== "python") return block;
    const name = (this.headings.findLast(({ depth }) => depth === 2) ?? this.headings[0]).text;
    const address = `${this.toManual}../?inside#${fragment(name, text)}`;
    const link = `<a class="open" href="${address}" target="_blank">Open this program in Runaway</a>`;
    return `${block}<p>${link}</p>\n`;
  }

  #contents() {
    const items = this.headings
      .filter(({ depth }) => depth === 2)
      .map(({ id, html }) => `<li><a href="#${id}">${withoutTags(html)}</a></li>`);
    if (items.length === 0) return "";
    return `<nav aria-label="On this page"><p>On this page</p><ul>${items.join("")}</ul></nav>\n`;
  }

  html() {
    const title = withoutTags(this.headings[0].html);
    return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta http-equiv="Content-Security-Policy" content="${POLICY}" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${this.path === FRONT_PAGE ? title : `${title} – Runaway manual`}</title>
<link rel="icon" href="${this.toManual}../icon.svg" />
<link rel="stylesheet" href="${this.toManual}manual.css" />
</head>
<body>
<header>
<a href="${this.toManual}index.html">Runaway manual</a>
<a href="${this.toManual}../">Open Runaway</a>
</header>
<main>
${this.body.replace("</h1>\n", (end) => end + this.#contents())}</main>
</body>
</html>
`;
  }
}

const [site] = process.argv.slice(2);
if (!site || !existsSync(join(site, "index.html"))) {
  console.error("usage: node tools/build-manual.js SITE, where SITE is a built site's folder");
  process.exit(2);
}

const manual = join(site, "manual");
/** Gives the place of a file in the manual, once its folder is there. */
async function prepare(path) {
  await mkdir(dirname(join(manual, path)), { recursive: true });
  return join(manual, path);
}

await rm(manual, { recursive: true, force: true });
await copyFile(join(ROOT, "web/manual.css"), await prepare("manual.css"));
const paths = (await readdir(DOCS, { recursive: true })).map((path) => path.replaceAll(sep, "/"));
for (const path of paths.filter((it) => it.endsWith(".md") && !isLeftOut(it))) {
  const markdown = (await readFile(join(DOCS, path), "utf8")).replaceAll("\r", "");
  const shown = path === FRONT_PAGE ? markdown.replace(DEVELOPERS_SECTION, "") : markdown;
  const page = new Page(path, shown);
  await writeFile(await prepare(builtPath(path)), page.html());
  for (const file of page.files) await copyFile(join(DOCS, file), await prepare(builtPath(file)));
}

// Cuts the fonts in assets/fonts down from their packages. Run it with `cargo xtask fonts`.
import { copyFile, readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";

/** @param {number} first @param {number} last */
const range = (first, last) =>
  String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at));

// Latin-1, and the marks that blocks use. The browser draws any other letter.
const letters = range(0x20, 0x7e) + range(0xa0, 0xff) + "Œœ−–—…‘’“”•≠≤≥←↑→↓◻";
const iconSource = await readFile("crates/app/ui/src/icons.rs", "utf8");
const icons = [...iconSource.matchAll(/\\u\{(\w+)\}/g)]
  .map(([, hex]) => String.fromCodePoint(parseInt(hex, 16)))
  .join("");

for (const [file, source, text] of [
  ["sans.ttf", "inter-ui/web/Inter-Medium.woff2", letters],
  // The player's text is drawn by the browser, which reads this smaller form.
  ["sans.woff2", "inter-ui/web/Inter-Medium.woff2", letters],
  ["bold.ttf", "inter-ui/web/Inter-Bold.woff2", letters],
  ["code.ttf", "@fontsource/jetbrains-mono/files/jetbrains-mono-latin-500-normal.woff2", letters],
  ["icons.ttf", "@phosphor-icons/web/src/bold/Phosphor-Bold.ttf", icons],
]) {
  // Only kerning is kept. Ligatures would join `<-` into an arrow, and hide what was typed.
  const options = {
    targetFormat: file.endsWith(".ttf") ? "sfnt" : "woff2",
    keepFeatures: ["kern"],
  };
  await writeFile(
    `assets/fonts/${file}`,
    await subsetFont(await readFile(`node_modules/${source}`), text, options),
  );
}
// The editor fetches these when it first has such letters to show. Arabic needs all of its features.
for (const [script, weight, file, text] of [
  ["arabic", 500, "arabic.ttf", range(0x600, 0x6ff) + range(0x750, 0x77f)],
  ["arabic", 700, "arabic-bold.ttf", range(0x600, 0x6ff) + range(0x750, 0x77f)],
  ["hebrew", 500, "hebrew.ttf", range(0x590, 0x5ff)],
]) {
  const folder = `node_modules/@fontsource/noto-sans-${script}`;
  const source = await readFile(
    `${folder}/files/noto-sans-${script}-${script}-${weight}-normal.woff2`,
  );
  await writeFile(`assets/fonts/${file}`, await subsetFont(source, text, { targetFormat: "sfnt" }));
  await copyFile(`${folder}/LICENSE`, `assets/fonts/LICENSE-Noto-Sans-${script}.txt`);
}
await copyFile("node_modules/inter-ui/LICENSE.txt", "assets/fonts/LICENSE-Inter.txt");
await copyFile(
  "node_modules/@fontsource/jetbrains-mono/LICENSE",
  "assets/fonts/LICENSE-JetBrains-Mono.txt",
);
await copyFile("node_modules/@phosphor-icons/web/LICENSE", "assets/fonts/LICENSE-Phosphor.txt");

// Takes the pictures in assets/pictures/, which are each example as it plays and the app's icon, and the README's
// picture of the editor. Run it with `cargo xtask pictures`.
import { mkdir, readdir, writeFile } from "node:fs/promises";
import { launch } from "../tests/browser/harness.js";

const [WIDTH, HEIGHT] = [320, 200];
/** How far along its timeline each is pictured, where the usual share shows it badly. */
const SHARES = {
  "spider-surprise": 0.14,
  "dodge-the-spiders": 0.15,
  "storm-at-night": 0.15,
  "open-the-vault": 0,
  "penalty-kick": 0,
};

const site = await launch();
try {
  await mkdir("assets/pictures", { recursive: true });
  for (const file of await readdir("assets/examples")) {
    site.draws = true;
    const [name, profile] = [
      file.replace(/\.\w+$/, ""),
      await site.profile({ deviceScaleFactor: 1 }, { quality: "best" }),
    ];
    const student = await site.open({ query: `&seed=1&open=assets/examples/${file}`, profile });
    await student.click(
      await student.point(student.find("slider", "Timeline"), 0.02 + (SHARES[name] ?? 0.4), 0.08),
    );
    if (name === "spider-surprise") {
      await student.page.mouse.move(600, 20);
      await student.frames(10);
      await student.page.screenshot({ path: "docs/editor.png" });
    }
    const { x, y, width, height } = await student.box(student.find("img", "Stage"));
    // The stage's buttons are left out, at its right.
    const [across, down] = [width - 100, ((width - 100) * HEIGHT) / WIDTH];
    const shot = await student.page.screenshot({
      clip: { x: x + 50, y: y + (height - down) / 2, width: across, height: down },
    });
    const small = await student.page.evaluate(
      async ([bytes, resizeWidth, resizeHeight]) => {
        const canvas = Object.assign(document.createElement("canvas"), {
          width: resizeWidth,
          height: resizeHeight,
        });
        canvas.getContext("2d").drawImage(
          await createImageBitmap(new Blob([Uint8Array.from(bytes)]), {
            resizeWidth,
            resizeHeight,
            resizeQuality: "high",
          }),
          0,
          0,
        );
        return canvas.toDataURL("image/jpeg", 0.8).split(",")[1];
      },
      [[...shot], WIDTH, HEIGHT],
    );
    await writeFile(`assets/pictures/${name}.jpg`, small, "base64");
    await profile.close();
  }
  const page = await (
    await site.profile({ viewport: { width: 512, height: 512 }, deviceScaleFactor: 1 })
  ).newPage();
  await page.goto(`${site.address}icon.svg`);
  await page.screenshot({ path: "assets/pictures/icon.png", omitBackground: true });
} finally {
  await site.close();
}

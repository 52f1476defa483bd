// Letters that the page's own fonts lack.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { siteForTests } from "./fixture.js";

const site = await siteForTests();

/** Looks for dark letters on the white of `target`, leaving out `inset` pixels at its edges. */
async function seesInk(student, target, inset = 0) {
  const { x, y, width, height } = await student.box(target);
  const clip = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
  const { data } = PNG.sync.read(await student.page.screenshot({ scale: "css", clip }));
  assert.ok(
    data.filter((level, index) => index % 4 === 0 && level < 110).length > 30,
    `${target} has ink in it`,
  );
}

test("Arabic, Hebrew and Chinese go in by IME, survive a reload, and are laid out by the browser", async () => {
  site.draws = true;
  const sentences = ["مرحبا بالعالم!", "שלום עולם!", "你好，世界！"];
  const says = sentences.map((_, at) => `    p${at}.say("${at}", seconds=600)\n`).join("");
  const student = await site.open({
    program:
      sentences.map((_, at) => `add p${at} = humanoid(x=${at * 1.5})\n`).join("") +
      `simultaneous:\n${says}`,
    deviceScaleFactor: 1,
  });
  const ime = await student.page.context().newCDPSession(student.page);
  for (const [at, text] of sentences.entries()) {
    await student.click(student.button(`text: ${at}`));
    await student.frames(3);
    await ime.send("Input.imeSetComposition", {
      text: text.slice(0, 2),
      selectionStart: 2,
      selectionEnd: 2,
    });
    await student.frames(2);
    await ime.send("Input.insertText", { text });
    await student.frames(3);
    await student.keys("Enter");
  }
  await student.saved();
  await student.visit();
  await student.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.drawn = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.drawn.push(`${this.direction} ${text}`);
      fillText.call(this, text, ...rest);
    };
  });
  await student.press("Play");
  for (const [at, text] of sentences.entries())
    await seesInk(student, student.find("status", `p${at} says: ${text}`));
  const drawn = await student.page.evaluate(() => window.drawn);
  sentences.forEach((text, at) =>
    assert.ok(drawn.includes(`${at < 2 ? "rtl" : "ltr"} ${text}`), text),
  );
  await student.shot("bubbles");
});

test("letters that the computer has no font for show as boxes, in a block and in a bubble", async () => {
  site.draws = true;
  // Unicode has given this number to no letter.
  const text = "\u0378".repeat(6);
  const student = await site.open({
    program: `add ada = humanoid()\nada.say("${text}", seconds=600)\n`,
    deviceScaleFactor: 1,
  });
  await seesInk(student, student.button(`text: ${text}`), 6);
  await student.press("Play");
  await seesInk(student, student.find("status", `ada says: ${text}`));
});

test("with no Intl.Segmenter, a bubble wraps, and its emoji keep their colours", async () => {
  site.draws = true;
  const text = "🍎🍎🍎 Apples for everyone who has come all this way to see us";
  const profile = await site.profile({ deviceScaleFactor: 1 });
  await profile.addInitScript(() => delete Intl.Segmenter);
  const program = `add ada = humanoid()\nada.say("${text}", seconds=600)\n`;
  const student = await site.open({ profile, program });
  await student.press("Play", "Pause");
  const bubble = student.find("status", `ada says: ${text}`);
  await seesInk(student, bubble);
  const clip = await student.box(bubble);
  assert.ok(clip.height > 50, "it has more than one line");
  const { data } = PNG.sync.read(await student.page.screenshot({ clip }));
  const reds = data.filter((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 110);
  assert.ok(reds.length > 100, `${reds.length} red pixels`);
  await student.shot("emoji");
});

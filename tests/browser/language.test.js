// The whole language, as blocks and as text.

import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { PNG } from "pngjs";
import { launch, until } from "./harness.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

const drawer = (student, name) => student.button(name, "Animator Tree");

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

test("a function with a parameter, a variable and a key event, by pointer alone", async () => {
  const student = await site.open({ program: "add ada = humanoid()\n" });
  await student.press(
    "More",
    "Variables",
    "Make a variable",
    "OK",
    "Functions",
    "Make a function",
    "OK",
    "Add a parameter",
  );

  await student.choose("a number");
  await student.drag(
    await student.command("yaw 90°, turn left"),
    student.button("inside define my_function amount number block"),
  );
  await student.drag(student.button("parameter: amount number"), student.button("degrees: 90°"));

  await student.press("Events");
  await student.click(drawer(student, "on key space"));
  await student.press("Functions");
  await student.drag(
    drawer(student, "my_function amount 2"),
    student.button("inside on key space block"),
  );
  await student.press("Variables");
  await student.click(drawer(student, "increase score by 1"));
  await student.press("More");
  await student.shot("function-variable-event");
  assert.equal(
    await student.text(),
    `add ada = humanoid()

score = 0

def my_function(amount: number):
    ada.yaw(amount)

on key("space"):
    my_function(2)
    score += 1
`,
  );
  await student.press("Play");
  await student.keys("Space");
  await until(async () => (await student.sample()).variables.score === 1);
  assert.deepEqual((await student.sample()).parts.ada.angles, [2, 0, 0]);
});

test("a ready-made move is copied in, and changing a function changes its calls", async () => {
  const student = await site.open({
    program: "add ada = humanoid()\n\nada.upper_body.head.yaw(30)\n",
  });
  await student.click(await student.command("bow"));
  assert.match(await student.text(), /\nbow\(ada\)\n\ndef bow\(who: humanoid\):\n/);
  await student.click(student.button("name: bow"));
  await student.enter("greet");
  await student.press("Add a parameter");
  await student.enter("depth");
  assert.match(await student.text(), /\ngreet\(ada, 1\)\n\ndef greet\(who: humanoid, depth\):\n/);

  await student.press("Fold or unfold");
  await student.click(student.button("who: who…head"));
  await student.choose("left_arm");
  assert.match(await student.text(), /who\.upper_body\.left_arm\.pitch_to\(15/);

  await student.click(await student.edge(student.block("ada…head yaw by 30° in 1 s")));
  await student.press("Wrap in");
  await student.choose("Make into a function…");
  await student.enter("look");
  assert.match(
    await student.text(),
    /\nlook\(\)\ngreet[^]*def look\(\):\n {4}ada\.upper_body\.head\.yaw\(30\)\n$/,
  );
});

test("a slot takes only what fits, and a misspelt name is mended with one click", async () => {
  const student = await site.open({
    program: "add ada = humanoid()\n\nada.uper_body.yaw(30)\nwait(1)\n",
  });
  await student.sees("ada has no part called uper_body. Did you mean upper_body?");
  await student.press("Use upper_body", "More", "Sensing");
  const seconds = await student.slot(student.block("wait 1 s"), "seconds: 1 s");
  await student.drag(drawer(student, "ada parts"), seconds);
  await student.sees("This needs a number, but it got a list.");
  await student.drag(drawer(student, "ada y"), seconds);
  assert.equal(
    await student.text(),
    "add ada = humanoid()\n\nada.upper_body.yaw(30)\nwait(ada.y)\n",
  );
});

test("the Text tab completes after a dot, and text that does not parse is kept apart from the blocks", async () => {
  const student = await site.open({ program: "add ada = humanoid()\n\nwait(1)\n" });
  const typed = () => student.find("textbox", "Program text").textContent();
  await student.press("Both");
  await student.click(await student.point(student.find("region", "Text"), 0.6, 0.8));
  await student.page.keyboard.type("repeat 2:\nada.up");
  await student.find("menuitem", "upper_body").waitFor({ state: "attached" });
  await student.shot("text-completion");
  await student.keys("Enter");
  await student.page.keyboard.type(".yaw(20)");
  await student.block("ada.upper_body yaw by 20° in 1 s").waitFor({ state: "attached" });
  const good = await student.text();
  assert.match(good, /repeat 2:\n {4}ada\.upper_body\.yaw\(20\)\n$/);

  await student.page.keyboard.type(" oops(");
  await student.sees(/^Line 5: oops does not belong here/);
  assert.equal(await student.text(), good);
  await student.saved();
  await student.visit();
  assert.match(await typed(), /oops\($/);

  await student.press("Blocks");
  await student.sees(/^The text has a mistake/);
  await student.press("Both", "repeat");
  assert.doesNotMatch(await typed(), /oops/);
  await student.press("Bring it back");
  assert.match(await typed(), /oops\($/);
});

test("Stop answers at once whatever a program does, and endless recursion is an error on its block", async () => {
  const busy =
    "add ada = humanoid()\nn = 0\nsimultaneous:\n    forever:\n        pass\n    forever:\n        ada.yaw(1, seconds=0)\n    while n >= 0:\n        n += 1\n        ada.roll(1, seconds=0)\n";
  const student = await site.open({ program: busy });
  await student.press("Play");
  await until(async () => (await student.sample()).variables.n > 0);
  // The counting loop cannot finish even its first instant in one frame, so each frame must be handing the page back.
  const { x, y } = await student.point(student.button("Stop"));
  await student.page.mouse.click(x, y);
  await student.frames(2);
  assert.deepEqual((await student.sample()).variables, {});

  const deep = await site.open({ program: "def again():\n    again()\n\nagain()\n" });
  await deep.press("Play");
  const remark = deep.find("note", /^again keeps being called without finishing/);
  const inner = await deep.box(deep.block("again"));
  assert.ok(Math.abs((await deep.box(remark)).y - inner.y - inner.height) < 8);
});

test("swinging only a hand into a still spider is a touch, and the monitor names the two parts", async () => {
  const student = await site.open({
    program: `add ada = humanoid()
add sid = spider(x=1.12, y=0.75, yaw=-90)
before = ada.touching(sid)
ada.upper_body.left_arm.roll(75, seconds=0.3)
after = ada.touching(sid)
forearm = ada.upper_body.head.touching(sid) or ada.lower_body.touching(sid)
`,
  });
  await student.press("Ways to look");
  await student.choose("Show boxes and axes");
  assert.deepEqual((await student.playToEnd()).variables, {
    before: false,
    after: true,
    forearm: false,
  });
  await student.sees(/ada\.upper_body\.left_arm\.forearm\.hand touches sid/);
  await student.shot("touch-boxes");
});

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

test("the game is steered by keys and by touch, keeps a score, and ends", async () => {
  const query = "&seed=1&open=assets/examples/dodge-the-spiders.rwy";
  const x = async (student) => (await student.sample()).parts.ada.position[0];
  const typist = await site.open({ query });
  await typist.press("Play");
  await typist.page.keyboard.down("ArrowLeft");
  await until(async () => (await x(typist)) < -1);
  await typist.page.close();

  const student = await site.open({
    query,
    hasTouch: true,
    isMobile: true,
    viewport: { width: 1024, height: 768 },
  });
  await student.tap(student.button("Play"));
  await student.touch("touchStart", await student.point(student.button("Key right arrow")));
  await until(async () => (await x(student)) > 1);
  await student.shot("game-by-touch");
  await student.touch("touchEnd");
  await student.find("status", /^Game over! You scored \d+$/).waitFor({ state: "attached" });
  await student.sees(/^score [1-9]/);
});

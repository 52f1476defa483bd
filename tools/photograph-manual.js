// Takes the pictures of the students' first pages. It follows the steps of the first program, and
// reads the other programs from the pages themselves. `cargo xtask pictures` runs it. To take only
// some, name them: `first`, `turning`, or a recipe, such as `add-a-score`.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { launch, until } from "../tests/browser/harness.js";
import { drawGlassCase } from "./draw-glass-case.js";

const VIEWPORT = { width: 1366, height: 657 };
const STAGE_WIDTH = 640;
const JPEG_QUALITY = 0.78;
const MARK_COLOUR = "#ff2d87";
/** Parts of the Code room. */
const AREAS = {
  all: { x: 0, y: 0, ...VIEWPORT },
  stage: { x: 0, y: 48, width: 608, height: 400 },
  stageAndParts: { x: 0, y: 48, width: 608, height: 609 },
  stageAndPalette: { x: 0, y: 48, width: 922, height: 400 },
  blocks: { x: 604, y: 48, width: 762, height: 340 },
  program: { x: 920, y: 48, width: 446, height: 340 },
  menu: { x: 0, y: 0, width: 608, height: 420 },
};
/** Each recipe is pictured at this second of its run, or else after it has been played like this. */
const MOMENTS = {
  "have-a-conversation": 3,
  "do-two-things-at-once": 0.8,
  "draw-a-square": 6.75,
  "make-your-own-move": 0.95,
  "add-a-countdown": 2.5,
  "make-something-chase-you": (student) => pauseWhen(student, ({ time }) => time > 1.5),
  "make-a-maze": (student) => pauseWhen(student, ({ time }) => time > 1.5),
  "use-the-keyboard": async (student) => {
    await student.keys("Space");
    await pauseWhen(student, ({ time }) => time > 3);
    await windUntil(student, ({ parts }) => parts.ada.position[1] > 0.3);
  },
  "add-a-score": async (student) => {
    await student.page.keyboard.down("ArrowRight");
    await until(async () => (await student.sample()).variables.score === 1);
    await student.page.keyboard.up("ArrowRight");
    await student.press("Pause");
  },
  "ask-a-question": (student) => student.box(student.find("textbox", "Your answer")),
};

const programsIn = (markdown) =>
  [...markdown.matchAll(/```python\n([^]*?)```/g)].map((it) => it[1]);
const readPage = (name) => readFile(`docs/students/${name}.md`, "utf8");

/** Runs in the page. Draws marks on a PNG, crops it and scales it. Both files are in base 64. */
async function retouch({ png, area, width, marks, colour, type, quality }) {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const whole = await createImageBitmap(new Blob([bytes]));
  const shown = area ?? { x: 0, y: 0, width: whole.width, height: whole.height };
  const scale = width ? width / shown.width : 1;
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(shown.width * scale);
  canvas.height = Math.round(shown.height * scale);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.scale(scale, scale);
  pen.translate(-shown.x, -shown.y);
  pen.drawImage(whole, 0, 0);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 4, font: "bold 36px sans-serif" });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  for (const mark of marks) {
    pen.beginPath();
    pen.roundRect(mark.x - 3, mark.y - 3, mark.width + 6, mark.height + 6, 12);
    pen.stroke();
    if (!mark.label) continue;
    const [x, y] = [mark.x + mark.width - 36, mark.y + mark.height - 36];
    pen.beginPath();
    pen.arc(x, y, 28, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(mark.label, x, y + 2);
  }
  return canvas.toDataURL(type, quality).split(",")[1];
}

async function save({ page }, name, png, options) {
  const type = name.endsWith(".jpg") ? "image/jpeg" : "image/png";
  const usual = { marks: [], colour: MARK_COLOUR, type, quality: JPEG_QUALITY };
  const picture = await page.evaluate(retouch, {
    png: png.toString("base64"),
    ...usual,
    ...options,
  });
  await writeFile(`docs/pictures/${name}`, picture, "base64");
}

/** Saves an area of the screen, with a ring round each of `rings`. */
async function photograph(student, name, area, { rings = [], isNumbered, width } = {}) {
  await student.page.mouse.move(0, 0);
  await student.page.waitForTimeout(1000);
  const marks = [];
  for (const ring of rings) {
    marks.push({ ...(await student.box(ring)), label: isNumbered && marks.length + 1 });
  }
  await save(student, name, await student.page.screenshot(), { area, marks, width });
}

async function exportPicture(student, kind) {
  await student.press("File");
  await student.choose("Export a video or a picture…");
  await student.press(kind);
  const { bytes } = await student.download(() => student.press("Export"));
  await student.keys("Escape");
  return bytes;
}

/** An export has none of the editor's marks, such as the dots along a path. */
async function photographStage(student, name) {
  await save(student, name, await exportPicture(student, "Picture of the stage"), {
    width: STAGE_WIDTH,
  });
}

/** Goes along the timeline from its start, until the scene is as wanted. */
async function windUntil(student, isWanted) {
  await student.keys("6", "Home");
  await until(async () => {
    await student.page.keyboard.press("ArrowRight");
    await student.frames(1);
    return isWanted(await student.sample());
  });
}

async function pauseWhen(student, isWanted) {
  await until(async () => isWanted(await student.sample()));
  await student.press("Pause");
}

const windTo = (student, seconds) => windUntil(student, ({ time }) => time >= seconds);

async function open(site, program) {
  const options = { viewport: VIEWPORT, deviceScaleFactor: 1 };
  const profile = await site.profile(options, { quality: "best" });
  return site.open({ program, query: "&seed=1", profile });
}

async function photographFirstProgram(site) {
  const student = await open(site);
  const region = (name) => student.find("region", name);
  const step = (name, area, ...rings) => photograph(student, `first-${name}`, area, { rings });
  /** Clicks a block of the palette where it has no slot. */
  const add = async (name) => {
    const block = await student.command(name);
    await student.click(await student.edge(block));
    return block;
  };

  const rings = ["Scene", "Character Model Tree", "Palette", "Animator Tree"].map(region);
  await photograph(student, "first-look.jpg", AREAS.all, { rings, isNumbered: true, width: 1024 });
  await step("character.jpg", AREAS.stageAndPalette, student.button("Humanoid"));
  await student.press("Humanoid");
  await step("walk.png", AREAS.blocks, await add("walk 2 steps"));
  await student.playToEnd();
  await step("play.jpg", AREAS.stage, student.button(/^Play( again)?$/));
  await student.press("Stop", "Looks");
  await step("say.png", AREAS.blocks, student.button("Looks"), await add("say Hello!"));

  const arm = student.find("treeitem", "ada.upper_body.right_arm");
  await student.click(student.find("treeitem", "ada.upper_body"));
  await student.click(await student.scrollTo(arm, region("Character Model Tree")));
  await step("arm.jpg", AREAS.stageAndParts, arm);
  await student.press("Move");
  // The hint beside a turn changes with the pose, so it is pictured before the arm is lifted.
  await step("roll.png", AREAS.blocks, student.button("roll −45°, lift outward"));
  await add(/^roll −45°/);
  await student.click(student.button("degrees: −45°", "Program"));
  await student.page.keyboard.type("-140");
  await step("number.png", { ...AREAS.program, height: 480 });
  await student.keys("Enter");

  await student.press("repeat");
  await add(/^roll 45°/);
  await add(/^roll −45°/);
  await step("repeat.png", AREAS.blocks, student.button("repeat"));
  await student.press("Text");
  await step("text.png", AREAS.program, student.button("Text"));
  const [printed] = programsIn(await readPage("first-program"));
  assert.equal(await student.text(), printed, "the steps make the program that the page shows");
  await student.press("Blocks", "File");
  await step("save.jpg", AREAS.menu, student.find("menuitem", "Save to a file"));
  await student.keys("Escape");
  await windUntil(student, ({ parts }) => parts["ada.upper_body.right_arm"].angles[2] < -135);
  await photographStage(student, "first-result.jpg");
}

async function photographTurning(site) {
  await writeFile("docs/pictures/glass-case.svg", drawGlassCase());
  const [bodies, arms] = programsIn(await readPage("turning"));
  // Each is seen a little from the side, since a turn towards the camera hardly shows.
  const programs = {
    bodies: `add camera = camera(x=-2.4, y=1.7, z=4.2, yaw=154, pitch=7)\n${bodies}`,
    arms: `add camera = camera(x=-1.2, y=1.9, z=5.4, yaw=167, pitch=8)\n${arms}`,
  };
  for (const [name, program] of Object.entries(programs)) {
    const student = await open(site, program);
    await windTo(student, 1.5);
    await photographStage(student, `turning-${name}.jpg`);
    await student.page.close();
  }

  const maker = await open(site, "add ada = humanoid()\n");
  await maker.press("The model of ada");
  await maker.choose("Open the model maker");
  await maker.press("Joints");
  await maker.click(maker.find("treeitem", "head"));
  await photograph(maker, "turning-case.jpg", AREAS.all, { width: 1024 });
}

async function photographRecipe(site, name, program) {
  const student = await open(site, program);
  const moment = MOMENTS[name];
  assert.ok(moment, `MOMENTS does not say when to picture ${name}`);
  // A program opens with its functions folded.
  if (/^def /m.test(program)) await student.press("Fold or unfold");
  const blocks = await exportPicture(student, "Picture of the blocks");
  // A PNG's width is at this byte. The export has two pixels for each one on the screen.
  await save(student, `recipe-${name}-blocks.png`, blocks, { width: blocks.readUInt32BE(16) / 2 });
  if (typeof moment === "number") {
    await windTo(student, moment);
  } else {
    await student.press("Play");
    await moment(student);
  }
  await photographStage(student, `recipe-${name}.jpg`);
}

const jobs = { first: photographFirstProgram, turning: photographTurning };
for (const section of (await readPage("recipes")).split(/^## /m).slice(1)) {
  const name = section.split("\n")[0].toLowerCase().replaceAll(" ", "-");
  jobs[name] = (site) => photographRecipe(site, name, programsIn(section)[0]);
}

const named = process.argv.slice(2);
const site = await launch();
try {
  for (const name of named.length > 0 ? named : Object.keys(jobs)) {
    assert.ok(name in jobs, `${name} is not one of: ${Object.keys(jobs).join(", ")}`);
    site.draws = true;
    await jobs[name](site);
    site.draws = false;
    await site.tidy({ name });
  }
} finally {
  await site.close();
}

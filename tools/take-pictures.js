// Takes the pictures in assets/pictures/, which are each example as it plays, each ready place and
// the app's icon, and the docs' pictures. Run it with `cargo xtask pictures`.
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { PNG } from "pngjs";
import { launch, until } from "../tests/browser/harness.js";
import { PHONE, watch } from "../tests/browser/viewer.js";

const [WIDTH, HEIGHT] = [320, 200];
const PHONE_GAP = 24;
/** How far along its timeline each is pictured, where the usual share shows it badly. */
const SHARES = {
  "spider-surprise": 0.14,
  "storm-at-night": 0.18,
  "rabbits-and-foxes": 0.5,
  "the-dragons-gate": 0.36,
  "the-lost-ball": 0.78,
  "the-sunken-treasure": 0.84,
  "going-up": 0.88,
  "animal-quiz": 0,
  "crate-puzzle": 0,
  "hedge-maze": 0,
  "hungry-bird": 0,
  "over-the-lava": 0,
  "open-the-vault": 0,
  "penalty-kick": 0,
  "falling-apples": 0.22,
  "pen-spiral": 0.96,
  "through-the-rings": 0.18,
  "to-the-moon": 0.8,
  "the-big-night": 0.56,
};

/** Runs in the page. Gives a PNG as a small JPEG, less `left` of its spare width on the left. Both are in base 64. */
async function shrink([png, width, height, left]) {
  const whole = await createImageBitmap(
    new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]),
  );
  const across = (whole.height * width) / height;
  const sizes = { resizeWidth: width, resizeHeight: height, resizeQuality: "high" };
  const small = await createImageBitmap(
    whole,
    (whole.width - across) * left,
    0,
    across,
    whole.height,
    sizes,
  );
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(small, 0, 0);
  return canvas.toDataURL("image/jpeg", 0.8).split(",")[1];
}

/** An export has none of the editor's marks, such as the dots along a path. */
async function exportPicture(student) {
  await student.press("File");
  await student.choose("Export a video or a picture…");
  await student.press("Picture of the stage");
  return (await student.download(() => student.press("Export"))).bytes;
}

/** The docs' pictures of the maker, a shuffled crowd, and the feelings. */
async function photographPeople(site) {
  const open = async (lines) => {
    const options = { viewport: { width: 1366, height: 657 }, deviceScaleFactor: 1 };
    const profile = await site.profile(options, { quality: "best" });
    return site.open({ program: lines.join("\n"), query: "&seed=1", profile });
  };
  /** Each of `cast` is a person's settings, and a command for them. */
  const sheet = async (path, [camera, zoom], cast) => {
    const student = await open([
      `add camera = camera(${camera}, pitch=0)`,
      ...cast.map(([settings], index) => `add p${index} = person(${settings})`),
      ...cast.map(([, command], index) => `p${index}.${command}`),
      `camera.zoom(${zoom}, seconds=0)`,
      "wait(0.5)",
    ]);
    await student.click(await student.point(student.find("slider", "Timeline"), 0.9, 0.08));
    const png = (await exportPicture(student)).toString("base64");
    await writeFile(path, await student.page.evaluate(shrink, [png, 1440, 810, 0]), "base64");
    await student.page.close();
  };

  const crowd = Array.from({ length: 48 }, (_, index) => [
    `x=${((index % 16) - 7.5) * 0.85}, y=${Math.floor(index / 16) * 2.45}, wheelchair=${index % 17 === 7}`,
    "wear_anything()",
  ]);
  await sheet("docs/pictures/people.jpg", ["y=3.5, z=16", 1.2], crowd);
  const feelings = "happy sad angry scared surprised laughing sleepy thinking calm".split(" ");
  const rows = ['y=0.75, skin="#fad8c3", hair=side_part', 'z=0.5, skin="#613b29", hair=curls'];
  const faces = rows.flatMap((row) =>
    feelings.map((feeling, index) => [
      `x=${(index - 4) * 0.53}, ${row}`,
      `feel(${feeling}, seconds=0)`,
    ]),
  );
  await sheet("docs/pictures/feelings.jpg", ["y=1.75, z=12", 2.55], faces);

  const maker = await open(['add maya = person(skin="#7c4b30", hair=puffs, top=jacket)']);
  await maker.press("Change maya's look", "Hair");
  await maker.page.mouse.move(0, 0);
  // The small pictures are drawn one in each frame.
  await maker.frames(60);
  await maker.page.screenshot({ path: "docs/pictures/maker.jpg" });
  await maker.page.close();
}

/** Each ready place for the gallery, and the docs' pictures of a place and of the model maker. */
async function photographPlaces(site) {
  const open = async (program) => {
    const options = { viewport: { width: 1366, height: 657 }, deviceScaleFactor: 1 };
    return site.open({ program, profile: await site.profile(options, { quality: "best" }) });
  };
  const save = async (student, path, size) => {
    const png = (await exportPicture(student)).toString("base64");
    await writeFile(path, await student.page.evaluate(shrink, [png, ...size, 0.5]), "base64");
    await student.page.context().close();
  };
  await mkdir("assets/pictures/places", { recursive: true });
  for (const file of await readdir("assets/places")) {
    const student = await open(await readFile(`assets/places/${file}`, "utf8"));
    await save(student, `assets/pictures/places/${file.replace(".rwy", ".jpg")}`, [WIDTH, HEIGHT]);
  }
  const cast = [
    'add maya = person(skin="#7c4b30", hair=puffs, top=jacket)',
    "add ember = dragon(x=2.3, z=-1, yaw=-35)",
    "add tom = cat(x=-1.2, z=0.6, yaw=25)",
  ];
  const glade = await readFile("assets/places/glade.rwy", "utf8");
  await save(await open(glade + cast.join("\n")), "docs/pictures/glade.jpg", [1440, 810]);

  const maker = await open("");
  await maker.press("Make your own", "Legs", "Wings", "Ears", "Legs", "Tail", "6, green");
  await maker.click(maker.find("treeitem", "left_wing"));
  await maker.page.mouse.move(0, 0);
  await maker.frames(10);
  await maker.page.screenshot({ path: "docs/pictures/creature.jpg" });
  await maker.page.context().close();
}

/** The docs' pictures of the editor. */
async function photographRooms(site) {
  const open = async (options) => {
    const profile = await site.profile({ deviceScaleFactor: 1, ...options }, { quality: "best" });
    return site.open({ query: "&seed=1&open=assets/examples/spider-surprise.rwy", profile });
  };
  const photograph = async ({ page }, options) => {
    await page.mouse.move(0, 0);
    await page.waitForTimeout(1000);
    return page.screenshot(options);
  };
  const wind = async (student, share) =>
    student.click(await student.point(student.find("slider", "Timeline"), share, 0.08));

  const student = await open({ viewport: { width: 1366, height: 657 } });
  await student.press("Scene room");
  await photograph(student, { path: "docs/pictures/scene.jpg" });
  await student.press("Play room");
  await wind(student, 0.6);
  await photograph(student, { path: "docs/pictures/play.jpg" });
  await wind(student, 0.16);
  await student.press("Code room");
  await photograph(student, { path: "docs/pictures/editor.jpg" });
  await student.press("Control", "Help on a block", "repeat 3 times");
  await student.box(student.find("img", "The example, playing"));
  const box = await student.box(student.find("dialog", "What this block does"));
  const clip = { x: box.x - 12, y: box.y - 12, width: box.width + 24, height: box.height + 24 };
  await photograph(student, { path: "docs/pictures/help.png", clip });
  await student.page.close();

  const phone = await open(PHONE);
  const { width, height } = PHONE.viewport;
  const row = new PNG({ width: 3 * width + 2 * PHONE_GAP, height });
  row.data.fill(255);
  for (const [index, room] of ["Scene room", "Code room", "Play room"].entries()) {
    await phone.tap(phone.button(room));
    if (room === "Play room") await wind(phone, 0.6);
    const picture = PNG.sync.read(await photograph(phone));
    PNG.bitblt(picture, row, 0, 0, width, height, index * (width + PHONE_GAP), 0);
  }
  const png = PNG.sync.write(row).toString("base64");
  const jpeg = await phone.page.evaluate(shrink, [png, row.width, height, 0]);
  await writeFile("docs/pictures/phone.jpg", jpeg, "base64");
  await phone.page.close();
}

/** The docs' pictures of a question, a chart, the inside of a move, and a maze. */
async function photographGames(site) {
  const open = async (name) => {
    const options = { viewport: { width: 1366, height: 657 }, deviceScaleFactor: 1 };
    const profile = await site.profile(options, { quality: "best" });
    return site.open({ query: `&seed=1&open=assets/examples/${name}.rwy`, profile });
  };
  const photograph = async (student, part, path) => {
    await student.page.mouse.move(0, 0);
    await student.page.waitForTimeout(1000);
    await student.page.screenshot({ path, clip: await student.box(part) });
    await student.page.close();
  };

  const quiz = await open("animal-quiz");
  await quiz.press("Play");
  await quiz.box(quiz.find("textbox", "Your answer"));
  await quiz.page.keyboard.type("Zoë");
  await photograph(quiz, quiz.find("img", "Stage"), "docs/pictures/asking.jpg");

  const field = await open("rabbits-and-foxes");
  await field.click(await field.point(field.find("slider", "Timeline"), 0.95, 0.08));
  await photograph(field, field.find("img", "Stage"), "docs/pictures/chart.jpg");

  const story = await open("spider-surprise");
  await story.press("Look inside this move");
  await photograph(story, story.find("region", /^Inside /), "docs/pictures/move.png");

  const set = await open("hedge-maze");
  await set.press("Scene room");
  await set.click(await set.point(set.find("img", "Stage"), 0.62, 0.52));
  await photograph(set, set.find("img", "Stage"), "docs/pictures/building.jpg");

  const maze = await open("hedge-maze");
  await maze.press("Play room", "Play");
  await until(async () => (await maze.sample()).time > 1);
  await photograph(maze, maze.find("img", "Stage"), "docs/pictures/maze.jpg");
}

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
    const bytes = await exportPicture(student);
    // Variables are shown in the top left corner, and a chart in the top right.
    const text = await student.text();
    const left = text.includes("show_variable(") ? 0 : text.includes("plot(") ? 1 : 0.5;
    const small = await student.page.evaluate(shrink, [
      bytes.toString("base64"),
      WIDTH,
      HEIGHT,
      left,
    ]);
    await writeFile(`assets/pictures/${name}.jpg`, small, "base64");
    await profile.close();
  }
  await photographPlaces(site);
  await photographRooms(site);
  await photographGames(site);
  await photographPeople(site);
  const viewer = await watch(site, await readFile("assets/examples/the-lost-ball.rwy", "utf8"), {
    profile: await site.profile(
      { viewport: { width: 800, height: 490 }, deviceScaleFactor: 1 },
      { quality: "best" },
    ),
  });
  await viewer.click(await viewer.point(viewer.find("slider", "Timeline"), 0.2));
  await viewer.page.screenshot({ path: "docs/pictures/player.jpg" });
  const page = await (
    await site.profile({ viewport: { width: 512, height: 512 }, deviceScaleFactor: 1 })
  ).newPage();
  await page.goto(`${site.address}icon.svg`);
  await page.screenshot({ path: "assets/pictures/icon.png", omitBackground: true });
} finally {
  await site.close();
}

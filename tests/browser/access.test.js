// Screen readers, contrast, and other languages.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { PNG } from "pngjs";
import { siteForTests } from "./fixture.js";
import { until } from "./harness.js";

const site = await siteForTests();

const PROGRAM =
  "add ada = humanoid(x=-1.5, yaw=90)\n\nrepeat 2:\n    ada.upper_body.right_arm.roll(-85, seconds=0.25)\n";

test("axe-core finds no violations in the editor, its menus and its dialogs", async () => {
  const [student, found] = [await site.open(), []];
  await student.page.evaluate(axe.source);
  const audit = async (state) => {
    await student.frames(3);
    const { violations, passes } = await student.page.evaluate(() => window.axe.run());
    assert.ok(passes.some(({ id }) => id === "aria-roles"));
    found.push(
      ...violations.map(({ id, nodes }) => `${state}: ${id}: ${nodes[0].html.slice(0, 200)}`),
    );
  };
  await audit("a first visit");
  await student.press("Start lesson 1", "move forward 1 m");
  await audit("a lesson");
  await student.drop({ "a.rwy": `${PROGRAM}if ?:\n    ada.fly()\n` });
  await student.box(student.block("repeat 2 times block"));
  await audit("a program with mistakes");
  for (const opener of [
    ["Settings"],
    ["File", "Export a video or a picture…"],
    ["Examples"],
    ["Lessons"],
    ["degrees: −85°"],
    ["choose a test"],
  ]) {
    await student.click(student.button(new RegExp(`${opener[0]}$`)));
    if (opener[1]) await student.choose(opener[1]);
    await audit(opener.at(-1));
    await student.keys("Escape");
  }
  await student.drop({ "b.rwy": PROGRAM });
  await student.press("Both");
  await student.playToEnd();
  await audit("a run");
  await student.press("The model of ada");
  await student.choose("Open the model maker");
  await audit("the model maker");
  assert.equal(found.join("\n"), "");
});

test("a block reads as a sentence with its place, edits and mistakes are announced, and the scene is described", async () => {
  const student = await site.open({ program: PROGRAM });
  const row = student.block("ada…right_arm roll by −85° in 0.25 s");
  const read = (name) => row.getAttribute(name);
  assert.deepEqual(
    await Promise.all(
      ["aria-level", "aria-posinset", "aria-setsize", "aria-description"].map(read),
    ),
    ["2", "1", "1", "Inside repeat 2 times."],
  );
  const heard = (words) =>
    student.page.getByRole("log").filter({ hasText: words }).waitFor({ state: "attached" });
  await student.press("move forward 1 m");
  await heard("Added: ada move forward 1 m in 1 s");
  await student.keys("Delete");
  await heard("Removed one block.");
  await student.press("while");
  await heard(/^Added: while .* Mistake: This slot is empty/);
  await student.press("Undo");
  await student.playToEnd();
  await student.keys("4", "d");
  await heard(
    "ada is 1.5 m to the left, facing right. ada.upper_body.right_arm: lift outward by 170°. right_arm points up.",
  );
  await student.shot("described");
});

test("forced colours give the page the user's own", async () => {
  site.draws = true;
  const student = await site.open({
    program: PROGRAM,
    forcedColors: "active",
    colorScheme: "dark",
  });
  const { x, y, width, height } = await student.box(student.find("region", "Traversal Monitor"));
  const colour = async () => [
    ...PNG.sync
      .read(
        await student.page.screenshot({
          clip: { x: x + width / 2, y: y + height - 8, width: 4, height: 4 },
        }),
      )
      .data.subarray(0, 3),
  ];
  assert.deepEqual(await colour(), [0, 0, 0]);
  await student.shot("forced-colours");
  await student.page.emulateMedia({ forcedColors: "none" });
  await until(async () => String(await colour()) === String([0x1c, 0x22, 0x38]));
});

test("the browser's language is fetched and used, numbers follow it, and the text stays the same", async () => {
  site.served.clear();
  const student = await site.open({ program: PROGRAM, locale: "fr-CA" });
  assert.deepEqual([...site.served.keys()].filter((path) => path.endsWith(".ftl")).sort(), [
    "/assets/words/en.ftl",
    "/assets/words/fr.ftl",
  ]);
  const language = () => student.page.evaluate(() => document.documentElement.lang);
  assert.equal(await language(), "fr");
  await student.shot("french");
  await student.click(student.button(/: 0,25\ss$/));
  await student.enter("1,5");
  const text = PROGRAM.replace("0.25", "1.5");
  assert.equal(await student.text(), text);

  await student.click(student.page.getByRole("toolbar").getByRole("button").nth(-2));
  await student.click(student.find("menuitemradio", "Español"));
  await student.box(student.button("Archivo"));
  await student.box(student.button(/: 1,5\ss$/));
  await student.sees("Guardado");
  await student.visit();
  assert.deepEqual([await language(), await student.text()], ["es", text]);
  await student.press("Lecciones", /^6\./);
  await student.shot("spanish");
  assert.deepEqual(student.errors, []);
});

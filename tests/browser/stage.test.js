// Props, scenery, the camera, sound and curves.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";
import { launch, until } from "./harness.js";

const site = await launch();
afterEach(site.tidy);
after(() => site.close());

async function turnTo(student, page) {
  await student.click(student.button(/^Kind of commands/));
  await student.choose(page);
}

const setting = (student, role, name, region = "Commands") =>
  student.scrollTo(student.find(role, name, region).first(), student.find("region", region));

/** The red, green and blue at a point of the stage, given by shares of its sides. */
async function pixel(student, across, down) {
  await student.frames(3);
  const picture = await student.page.screenshot({
    scale: "css",
    clip: {
      ...(await student.point(student.find("img", "Stage"), across, down)),
      width: 1,
      height: 1,
    },
  });
  return student.page.evaluate(async (encoded) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(
      await createImageBitmap(
        new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]),
      ),
      0,
      0,
    );
    return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  }, picture.toString("base64"));
}

function wav(seconds) {
  const count = 8000 * seconds;
  const bytes = Buffer.alloc(44 + count, 128);
  bytes.write("RIFF....WAVEfmt ....................data", "latin1");
  for (const [at, number] of [
    [4, 36 + count],
    [16, 16],
    [20, 0x10001],
    [24, 8000],
    [28, 8000],
    [32, 0x80001],
    [40, count],
  ])
    bytes.writeUInt32LE(number, at);
  return bytes;
}

/** A profile whose pages note each sound that they start and stop. */
async function listening() {
  const profile = await site.profile();
  await profile.addInitScript(() => {
    const { start, stop } = AudioBufferSourceNode.prototype;
    const { connect } = AudioNode.prototype;
    globalThis.heard = [];
    Object.assign(AudioBufferSourceNode.prototype, {
      connect(next) {
        this.note = { seconds: this.buffer.duration, gain: next.gain.value };
        return connect.call(this, next);
      },
      start(when, offset) {
        globalThis.heard.push(Object.assign(this.note, { when, offset }));
        start.call(this, when, offset);
      },
      stop(when) {
        this.note.isStopped = true;
        stop.call(this, when);
      },
    });
  });
  return profile;
}

test("a prop, a sign, the sky and a camera with a saved view are set up by pointer", async () => {
  site.draws = true;
  const student = await site.open({ program: "add ada = humanoid()\n" });
  await student.press("Add a character", "Props");
  await student.click(
    await student.scrollTo(student.button("Sign"), student.find("region", "Gallery")),
  );
  await student.click(student.find("textbox", "text"));
  await student.enter("Hi");
  await turnTo(student, "How it starts");
  await student.click(await setting(student, "button", "colour: original"));
  await student.choose("blue");
  await student.click(student.find("treeitem", "ada"));
  await turnTo(student, "Looks");
  await student.click(await student.command("size × 2"));

  const day = await pixel(student, 0.3, 0.03);
  await student.click(await setting(student, "button", "sky and weather", "Character Model Tree"));
  await student.press("sky: meadow");
  await student.choose("night");
  assert.ok(day[2] > 200 && (await pixel(student, 0.3, 0.03))[2] < 100);

  await student.click(await setting(student, "button", "camera", "Character Model Tree"));
  await student.drag(
    await student.point(student.find("img", "Stage"), 0.15, 0.15),
    await student.point(student.find("img", "Stage"), 0.6, 0.2),
  );
  const aside = await student.box(student.find("img", "sign on the stage"));
  await student.press("Save my view", "Look through it");
  await student.click(await student.command("cut to view"));
  assert.match(
    await student.text(),
    /^add ada = humanoid\(\)\nadd sign = sign\(x=1.25, colour=blue, text="Hi"\)\nadd camera = camera\(.+\)\nadd view = view\(.+\)\nscene\(sky=night\)\n\nada.size\(2\)\ncamera.cut_to\(view\)\n$/,
  );

  const end = (await student.playToEnd()).parts;
  assert.deepEqual(
    [end.ada.size, end.camera.position.map(Math.round)],
    [2, end.view.position.map(Math.round)],
  );
  assert.ok(
    Math.abs((await student.box(student.find("img", "sign on the stage"))).x - aside.x) < 4,
  );
  await student.shot("stage-story");
  await student.drag(
    await student.point(student.find("img", "Stage"), 0.1, 0.1),
    await student.point(student.find("img", "Stage"), 0.3, 0.1),
  );
  await student.press("Back to the camera");
  assert.ok(
    Math.abs((await student.box(student.find("img", "sign on the stage"))).x - aside.x) < 4,
  );
});

test("a curve's points are added, dragged and deleted in its graph, which shows the playhead", async () => {
  const student = await site.open({ program: "add ada = humanoid()\n" });
  await turnTo(student, "Curves");
  await student.click(await student.command("curve yaw 4 points"));
  await student.click(student.button("points: 4 points", "Program"));
  const point = (place) =>
    student
      .find("region", "Graph")
      .getByText(new RegExp(`^Point ${place}:`))
      .or(student.find("img", new RegExp(`^Point ${place}:`)))
      .first();
  const [first, second, third] = [
    await student.point(point(1)),
    await student.point(point(2)),
    await student.point(point(3)),
  ];
  await student.drag(second, { x: third.x + 40, y: first.y });
  assert.match(await student.text(), /\[\[0, 0\], \[1.49, 0\], \[1.5, -40\], \[2, 0\]\]/);
  await student.keys("Delete");
  await student.click({ x: second.x, y: (await student.point(point(2))).y });
  await student.keys("ArrowRight");
  await student.press("Wrap", "Kind of curve: smooth");
  await student.choose("linear");
  assert.match(
    await student.text(),
    /ada.curve\(yaw, \[\[0, 0\], \[0.5\d*, -40\], \[1.5, -40\], \[2, 0\]\], wrap=true, kind=linear\)/,
  );
  await student.click(await student.point(student.find("slider", "Timeline"), 0.5, 0.1));
  const playhead = await student.point(student.find("img", "Playhead", "Graph"));
  assert.ok(playhead.x > second.x && playhead.x < third.x);
  assert.ok(Math.abs((await student.sample()).parts.ada.angles[0] + 40) < 1e-9);
  await student.shot("graph");
  await student.press("Undo", "Undo", "Undo", "Undo", "Undo", "Undo");
  assert.match(await student.text(), /\[\[0, 0\], \[0.5, 40\], \[1.5, -40\], \[2, 0\]\]\)/);
});

test("sounds start at their times, are quieter far away, stop on Pause, and a student's own files are kept", async () => {
  const program =
    "add near = box()\nadd far = box(z=-60)\nadd camera = camera()\nnear.make_sound(thud)\nfar.make_sound(thud)\nwait(0.1)\nplay_note(60, seconds=0.2)\n";
  const student = await site.open({ program, profile: await listening() });
  const heard = () => student.page.evaluate(() => globalThis.heard.splice(0));
  await student.playToEnd();
  const [near, far, note, ...others] = await heard();
  assert.ok(
    near.gain === 1 &&
      far.gain < 0.15 &&
      note.seconds > 0.3 &&
      note.when >= near.when &&
      !others.length,
    JSON.stringify([near, far, note]),
  );

  await student.press("Stop");
  await student.drop({
    "song.wav": wav(20),
    "bird.png": readFileSync("assets/models/bird/picture.png"),
    "noise.mp3": "not a sound",
  });
  await student.sees(/cannot open noise.mp3/);
  assert.match(await student.text(), /scene\(sky="bird.png"\)[^]*play_sound\("song.wav"\)/);
  await student.saved();
  await student.visit();
  await student.page.evaluate(() =>
    document.dispatchEvent(
      new ClipboardEvent("paste", {
        clipboardData: ((data) => (data.setData("text/plain", "wait(30)"), data))(
          new DataTransfer(),
        ),
        bubbles: true,
      }),
    ),
  );
  await student.press("Play");
  await until(async () => (await student.sample()).time > 1.5);
  await student.press("Pause");
  await student.shot("own-sky");
  assert.equal((await heard()).find(({ seconds }) => seconds === 20)?.isStopped, true);
  const { time } = await student.sample();
  await student.press("Play");
  const [resumed] = await until(async () => ((all) => all.length && all)(await heard()));
  assert.ok(
    resumed.seconds === 20 && Math.abs(resumed.offset - (time - 0.3)) < 0.35,
    JSON.stringify([resumed, time]),
  );
});

test("lightning brightens the night, unless less motion is asked for", async () => {
  site.draws = true;
  const brightness = async (reducedMotion) => {
    const student = await site.open({
      program: "add ada = humanoid()\nscene(sky=night)\nlightning()\nwait(0.12)\n",
      reducedMotion,
    });
    const before = await pixel(student, 0.2, 0.9);
    await student.playToEnd();
    return (await pixel(student, 0.2, 0.9))[1] - before[1];
  };
  assert.ok((await brightness("no-preference")) > 20);
  assert.equal(await brightness("reduce"), 0);
});

test("a viewer walks up to a character, and has the stage fill the screen", async () => {
  const student = await site.open({ program: "add ada = humanoid()\n" });
  const height = async (name) => (await student.box(student.find("img", name))).height;
  const [figure, stage] = [await height("ada on the stage"), await height("Stage")];
  await student.press("Ways to look");
  await student.choose("Walk");
  await student.page.keyboard.down("w");
  await until(
    async () => (await student.find("img", "ada on the stage").boundingBox()).height > figure * 1.2,
  );
  await student.page.keyboard.up("w");
  await student.press("Full screen");
  await until(() => student.page.evaluate(() => Boolean(document.fullscreenElement)));
  assert.ok((await height("Stage")) > stage * 1.4);
  await student.press("Leave full screen");
  await student.find("region", "Program").waitFor({ state: "attached" });
});

test("the vault opens only to the right clicks, and the penalty is taken on a click", async () => {
  const student = await site.open({ query: "&open=assets/examples/open-the-vault.rwy" });
  await student.press("Play");
  for (const [name, right] of [
    ["sea", 1],
    ["grass", 0],
    ["sea", 1],
    ["cherry", 2],
    ["grass", 3],
  ]) {
    await student.click(student.find("img", `${name} on the stage`));
    await until(async () => (await student.sample()).variables.right === right);
    const { time } = await student.sample();
    await until(async () => right === 3 || (await student.sample()).time > time + 0.3);
  }
  await student.sees("The program has finished.");
  assert.equal((await student.sample()).parts["gate.leaf"].angles[0], -105);

  const striker = await site.open({ query: "&seed=0&open=assets/examples/penalty-kick.rwy" });
  await striker.press("Play");
  await striker.click(striker.find("img", "football on the stage"));
  await striker.sees("Goal!");
});

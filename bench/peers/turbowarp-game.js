// The game of bench/game.js, seen from above, in TurboWarp with its compiler and its renderer.

import { MACHINES, block, flatten } from "./scratch-project.js";

/** The pond then fills the height of Scratch's stage. */
const PIXELS_A_METRE = 17;
/** Lengths and widths in metres, at which about as many tests hit as do among Runaway's models. */
const SIZES = { shark: [1.9, 0.6], fish: [0.47, 0.16] };

const menu = (opcode, field, value) =>
  block(opcode, {}, { shadow: true, fields: { [field]: [value, null] } });
const random = (FROM, TO) => block("operator_random", { FROM, TO });
const forever = (...SUBSTACK) => block("control_forever", { SUBSTACK });
const when = (CONDITION, ...SUBSTACK) => block("control_if", { CONDITION, SUBSTACK });
const turn = (DEGREES) => block("motion_turnleft", { DEGREES });

function fishScripts({ copies, step, pond, sprite }) {
  const clone = block("control_create_clone_of", {
    CLONE_OPTION: menu("control_create_clone_of_menu", "CLONE_OPTION", "_myself_"),
  });
  const anywhere = () => random(-7 * PIXELS_A_METRE, 7 * PIXELS_A_METRE);
  const distance = block("sensing_distanceto", {
    DISTANCETOMENU: menu("sensing_distancetomenu", "DISTANCETOMENU", "shark"),
  });
  const face = block("motion_pointtowards", {
    TOWARDS: menu("motion_pointtowards_menu", "TOWARDS", "shark"),
  });
  const touching = block("sensing_touchingobject", {
    TOUCHINGOBJECTMENU: menu("sensing_touchingobjectmenu", "TOUCHINGOBJECTMENU", sprite),
  });
  const fields = { VARIABLE: ["score", "score"] };
  return [
    [
      block("event_whenflagclicked"),
      block("looks_hide"),
      block("control_repeat", { TIMES: copies, SUBSTACK: [clone] }),
    ],
    [
      block("control_start_as_clone"),
      block("motion_gotoxy", { X: anywhere(), Y: anywhere() }),
      turn(random(0, 359)),
      block("looks_show"),
      forever(
        block("motion_movesteps", { STEPS: step * PIXELS_A_METRE }),
        turn(random(-10, 10)),
        when(block("operator_gt", { OPERAND1: distance, OPERAND2: pond * PIXELS_A_METRE }), face),
        when(touching, block("data_changevariableby", { VALUE: 1 }, { fields })),
      ),
    ],
  ];
}

/** Stores a drawing of a fish of this size, and gives the costume that names it. */
function costume(storage, metres) {
  const [width, height] = metres.map((side) => side * PIXELS_A_METRE);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
    <g transform="scale(${width / 10} ${height / 10})" fill="orange">
      <ellipse cx="6" cy="5" rx="4" ry="5"/><path d="M3 5 0 1V9Z"/>
    </g></svg>`;
  const bytes = new TextEncoder().encode(svg);
  const assetId = storage.builtinHelper._store(storage.AssetType.ImageVector, "svg", bytes);
  const centre = { rotationCenterX: width / 2, rotationCenterY: height / 2 };
  return { name: "fish", assetId, md5ext: `${assetId}.svg`, dataFormat: "svg", ...centre };
}

function project(storage, rules) {
  const target = (name, scripts, size = SIZES[name]) => {
    const blocks = {};
    scripts.forEach((script) => flatten(blocks, script));
    const costumes = [costume(storage, size)];
    return { isStage: false, name, variables: {}, blocks, costumes, sounds: [] };
  };
  const targets = [
    { ...target("Stage", [], [0.1, 0.1]), isStage: true, variables: { score: ["score", 0] } },
    target("shark", [[block("event_whenflagclicked"), forever(turn(1))]]),
    target("fish", fishScripts(rules)),
  ];
  return { targets, meta: { semver: "3.0.0" } };
}

/** Plays one tick in each frame. Gives a tick's mean cost, and what the fish did. */
export async function play(rules, warmUp, ticks) {
  const vm = MACHINES.TurboWarp();
  const { runtime, renderer } = vm;
  await vm.loadProject(project(runtime.storage, rules));
  vm.setFramerate(60);
  vm.greenFlag();

  // A step ends by drawing, which is timed apart.
  const draw = renderer.draw.bind(renderer);
  renderer.draw = () => {};
  const playFor = async (count) => {
    const costs = { simulate_ms: 0, draw_ms: 0 };
    for (let tick = 0; tick < count; tick++) {
      await new Promise(window.nextFrame);
      const start = performance.now();
      runtime._step();
      const stepped = performance.now();
      draw();
      costs.simulate_ms += (stepped - start) / count;
      costs.draw_ms += (performance.now() - stepped) / count;
    }
    return costs;
  };
  const look = () => ({
    score: runtime.getTargetForStage().variables.score.value,
    places: runtime.targets.map(({ x, y }) => [x / PIXELS_A_METRE, y / PIXELS_A_METRE]),
  });

  await playFor(warmUp);
  const before = look();
  const costs = await playFor(ticks);
  const after = look();

  // Scratch goes round a loop again in the same step, unless something has to be redrawn.
  await playFor(1);
  const [[x, y], [nextX, nextY]] = [after, look()].map(({ places }) => places.at(-1));
  if (Math.abs(Math.hypot(nextX - x, nextY - y) - rules.step) > 1e-6)
    throw new Error("a step is not one pass through the loop");
  const hits = (after.score - before.score) / ticks / rules.copies;
  return { ...costs, hits, places: [before.places, after.places] };
}

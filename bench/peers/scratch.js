// Loops in scratch-vm or TurboWarp, inside a custom block that runs without screen refresh.

import { MACHINES, block, flatten } from "./scratch-project.js";

const RESULT = { VARIABLE: ["result", "result"] };
const add = (VALUE) => block("data_changevariableby", { VALUE }, { fields: RESULT });
const n = () => block("argument_reporter_string_number", {}, { fields: { VALUE: ["n", null] } });
const mutation = {
  tagName: "mutation",
  children: [],
  proccode: "work %s",
  argumentids: '["n"]',
  warp: "true",
};
const work = (value) => block("procedures_call", { n: value }, { mutation });
const less = (by) => work(block("operator_subtract", { NUM1: n(), NUM2: by }));

/** Scratch's blocks give no values, so `fib` adds up its leaves, which is less work than returning sums. */
const BODIES = {
  additions: () => [block("control_repeat", { TIMES: n(), SUBSTACK: [add(1)] })],
  fib: () => [
    block("control_if_else", {
      CONDITION: block("operator_lt", { OPERAND1: n(), OPERAND2: 2 }),
      SUBSTACK: [add(n())],
      SUBSTACK2: [less(1), less(2)],
    }),
  ],
};

/** Gives the time of each run, and the last one's result. */
export async function run(machine, name, argument, runs) {
  const [blocks, vm] = [{}, MACHINES[machine]()];
  const prototype = block(
    "procedures_prototype",
    {},
    { shadow: true, mutation: { ...mutation, argumentnames: '["n"]', argumentdefaults: '[""]' } },
  );
  flatten(blocks, [block("procedures_definition", { custom_block: prototype }), ...BODIES[name]()]);
  flatten(blocks, [
    block("event_whenflagclicked"),
    block("data_setvariableto", { VALUE: 0 }, { fields: RESULT }),
    work(argument),
  ]);
  const costumes = [{ name: "none", assetId: "0".repeat(32), dataFormat: "svg" }];
  const stage = {
    isStage: true,
    name: "Stage",
    variables: { result: ["result", 0] },
    blocks,
    costumes,
    sounds: [],
  };
  await vm.loadProject({ targets: [stage], meta: { semver: "3.0.0" } });
  vm.runtime.currentStepTime = 1000 / 30;
  const costs = Array.from({ length: runs }, () => {
    const start = performance.now();
    vm.greenFlag();
    while (vm.runtime.threads.length) vm.runtime._step();
    return performance.now() - start;
  });
  return { costs, result: vm.runtime.getTargetForStage().variables.result.value };
}

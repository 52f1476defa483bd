// Opens a saved workspace of loops that hold turning blocks. `Blockly` is a global.

const chain = (blocks) =>
  blocks.reduceRight(
    (next, block) => ({ ...block, ...(next && { next: { block: next } }) }),
    undefined,
  );

/** Gives the time until the frame that shows them is over. */
export async function open(loops, commands) {
  const { Blockly } = window;
  const number = (name) => ({ type: "field_number", name });
  const statement = { previousStatement: null, nextStatement: null };
  Blockly.defineBlocksWithJsonArray([
    {
      type: "turn",
      message0: "%1 yaw %2 in %3",
      args0: [
        { type: "field_dropdown", name: "WHO", options: [["ada", "ada"]] },
        number("DEGREES"),
        number("SECONDS"),
      ],
      ...statement,
    },
    {
      type: "repeat",
      message0: "repeat %1 %2",
      args0: [number("TIMES"), { type: "input_statement", name: "BODY" }],
      ...statement,
    },
  ]);
  const room = document.body.appendChild(document.createElement("div"));
  Object.assign(room.style, { width: "500px", height: "700px" });
  const workspace = Blockly.inject(room, { sounds: false, media: "./" });
  const body = () =>
    chain(
      Array.from({ length: commands }, (_, index) => ({
        type: "turn",
        fields: { DEGREES: 10 + index, SECONDS: 1 },
      })),
    );
  const first = chain(
    Array.from({ length: loops }, () => ({
      type: "repeat",
      fields: { TIMES: 2 },
      inputs: { BODY: { block: body() } },
    })),
  );

  const start = performance.now();
  Blockly.serialization.workspaces.load({ blocks: { blocks: [first] } }, workspace);
  await Blockly.renderManagement.finishQueuedRenders();
  await new Promise(window.nextFrame);
  await new Promise(window.nextFrame);
  const cost = performance.now() - start;
  if (workspace.getAllBlocks().length !== loops * (commands + 1))
    throw new Error("some blocks are missing");
  return cost;
}

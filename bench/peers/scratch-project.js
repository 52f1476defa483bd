// Writes Scratch projects, and makes the machines that run them.

export const block = (opcode, inputs = {}, more = {}) => ({ opcode, inputs, fields: {}, ...more });

/** Adds a stack to `blocks` in the form of a project file, and gives the id of its first block. */
export function flatten(blocks, [first, ...rest], parent = null) {
  const id = `b${Object.keys(blocks).length}`;
  const own = (blocks[id] = {
    shadow: false,
    ...first,
    parent,
    topLevel: !parent,
    x: 0,
    y: 0,
    inputs: {},
  });
  for (const [name, input] of Object.entries(first.inputs)) {
    own.inputs[name] =
      typeof input === "number"
        ? [1, [4, String(input)]]
        : [input.shadow ? 1 : 2, flatten(blocks, [input].flat(), id)];
  }
  own.next = rest.length ? flatten(blocks, rest, id) : null;
  return id;
}

/** Each needs its library, which leaves a global. */
export const MACHINES = {
  "scratch-vm": () => new window.VirtualMachine(),
  TurboWarp() {
    const scaffolding = new window.Scaffolding.Scaffolding();
    scaffolding.setup();
    scaffolding.appendTo(document.body);
    return scaffolding.vm;
  },
};

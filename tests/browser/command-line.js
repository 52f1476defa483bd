// The `runaway` command, which `cargo xtask` builds and names.

export const COMMAND = process.env.RUNAWAY_COMMAND ?? "target/debug/runaway";

//! How large a program and its run may be. Past a limit, Runaway refuses at once and names it.

pub const CHARACTERS: usize = 5_000;
pub const BLOCKS: usize = 100_000;
/// Of blocks inside blocks, and of brackets inside brackets.
pub const NESTING: usize = 100;
pub const CALL_DEPTH: usize = 1_000;
/// Scripts and branches running at once.
pub const SCRIPTS: usize = 200_000;
/// Items and letters in all live lists and texts.
pub const ITEMS: usize = 2_000_000;
/// Loop passes, calls, branches and handler starts at one instant. Past this, scripts wait for the
/// next tick.
pub const STEPS_AT_ONE_INSTANT: usize = 1_000_000;
/// The largest angle, distance or time that a command takes, so that no sum of them overflows.
pub const AMOUNT: f64 = 1e12;
/// The size of a program's file, in bytes.
pub const FILE_BYTES: usize = 200_000_000;
/// The largest size, zoom or brightness, as a multiple of the usual.
pub const TIMES: f64 = 1_000.0;
/// Of a throw, in metres a second.
pub const SPEED: f64 = 1_000.0;
/// In one curve or path.
pub const POINTS: usize = 10_000;
/// Things that ride on things that ride.
pub const CARRIERS: usize = 100;

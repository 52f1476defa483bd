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
/// The values of its own that one character can have, with those of its parts.
pub const OWN_VALUES: usize = 100;
/// Of one question, choice or typed answer. The rest is cut off.
pub const ANSWER_LETTERS: usize = 1_000;
/// In one `choose`.
pub const CHOICES: usize = 12;
/// On the stage at once.
pub const BUTTONS: usize = 12;
/// Down at once.
pub const PENS: usize = 500;
/// In the air at once. One more ends the oldest.
pub const BURSTS: usize = 64;
/// The straight pieces of a drawing.
pub const STROKES: usize = 50_000;
/// The lines of the chart, and the points of each.
pub const CHART_LINES: usize = 8;
pub const CHART_POINTS: usize = 10_000;
pub const PLACES: usize = 100;
/// In metres a second, each second.
pub const GRAVITY: f64 = 1_000.0;
/// The spots of the ground that `walk_to` tries before it gives up.
pub const ROUTE_SPOTS: usize = 30_000;
/// The slowest and the fastest, in beats a minute.
pub const TEMPOS: (f64, f64) = (20.0, 400.0);

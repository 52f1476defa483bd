//! The editor plays a run just as the player of share links does.

pub(crate) use runaway_player::playback::{PlayEvent, Until};
pub use runaway_player::playback::{
    Player, RecordedRun, SCRIPTS_A_FRAME, Settings, Span, State, read_answer, stick,
};
pub use runaway_player::{Pointing, Sight};

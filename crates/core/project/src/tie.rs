//! What a shared project must remember, besides its document, to go on after a reload.

use serde::{Deserialize, Serialize};

/// It is stored in the same write as the document, so the two always agree: the document is some
/// point of the log, with just these messages on top.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    /// Names the log. Nothing here knows what it means.
    pub log: String,
    /// The author and the sequence number of the last message that came from the log. A log that
    /// lacks it has been put back to an older state.
    pub settled: Option<(u32, u64)>,
    /// Those that have yet to come back, in order.
    pub pending: Vec<String>,
}

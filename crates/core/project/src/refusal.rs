//! Why an edit, an undo or a message was not carried out.

use runaway_program::{Fault, Name};
use runaway_words::messages;

messages! {
    /// Why an edit was not made.
    pub enum Refusal {
        Gone = "refusal-gone",
        IntoItself = "refusal-into-itself",
        TopLevelOnly = "refusal-top-level-only",
        ArmAlone = "refusal-arm-alone",
        BadName = "refusal-bad-name",
        NameInUse { name: Name } = "fault-name-taken",
        NameBuiltIn { name: Name } = "refusal-name-built-in",
        LessonNeedsName { name: Name } = "refusal-lesson-needs-name",
        NotNeighbours = "refusal-not-neighbours",
        LeavesFunction = "refusal-leaves-function",
        SharesLocal { name: Name } = "refusal-shares-local",
        KeepsLocal { name: Name } = "refusal-keeps-local",
        NothingToChange = "refusal-nothing-to-change",
        TooLarge { megabytes: usize } = "refusal-too-large",
        /// Another author has changed the line so that the slot is gone, or the value does not fit.
        LineChanged = "refusal-line-changed",
        /// An undo or a redo would take back or destroy another author's change.
        ChangedSince = "refusal-changed-since",
        /// No editor would have sent this message. For instance, it repeats an id.
        Damaged = "refusal-damaged",
        Fault { reason: String } = "fault-unreadable",
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Fault { reason: fault.to_string() }
    }
}

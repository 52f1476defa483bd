//! What the class asks of the panels.

use runaway_class_protocol::{Refusal, limits};
use runaway_editor::{Action, Editor, Effect, Notice};
use runaway_words::tr;

#[derive(Debug)]
pub enum Outcome {
    Effect(Effect),
    /// A project has been opened, to be worked on or to be played.
    ShowCode,
    ShowPlay,
    /// A class has been started, joined or turned to.
    Entered,
    /// The page was opened at a link to a class that this browser is not in yet.
    Invited,
}

/// The editor, and what has come of using it so far.
pub(crate) struct Driver<'a> {
    pub editor: &'a mut Editor,
    pub outcomes: Vec<Outcome>,
}

impl Driver<'_> {
    pub fn apply(&mut self, action: impl Into<Action>) {
        self.outcomes.extend(self.editor.apply(action).into_iter().map(Outcome::Effect));
    }

    pub fn emit(&mut self, effect: Effect) {
        self.outcomes.push(Outcome::Effect(effect));
    }

    pub fn say(&mut self, message: String) {
        self.emit(Effect::Say(message));
    }

    pub fn notify(&mut self, message: String) {
        self.emit(Effect::Notify(Notice { message, file: None }));
    }
}

pub fn explain(refusal: &Refusal) -> String {
    match refusal {
        Refusal::WrongPassword => tr!("class-wrong-password"),
        Refusal::NoSuchClass => tr!("class-wrong-code"),
        Refusal::Locked => tr!("class-locked"),
        Refusal::NameTaken => tr!("class-name-taken"),
        Refusal::NoWork => tr!("class-no-work"),
        Refusal::OtherVersion => tr!("class-other-version"),
        Refusal::TooLarge => tr!("class-too-large", megabytes = limits::FILE_BYTES / 1_000_000),
        Refusal::TooMany => tr!("class-too-many"),
        Refusal::TooFast => tr!("class-too-fast"),
        Refusal::Full => tr!("class-full"),
        Refusal::Unavailable => tr!("class-unavailable"),
        Refusal::Forbidden
        | Refusal::Malformed
        | Refusal::NeedsFiles(_)
        | Refusal::NeedsSnapshot
        | Refusal::OutOfOrder => tr!("class-refused"),
    }
}

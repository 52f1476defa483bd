//! The palette's buttons, which make something that blocks need.

use runaway_model::Role;
use runaway_program::BlockId;
use runaway_program::table::{COMMANDS, Command, Subject, Takes};
use runaway_words::tr;

use crate::selection::PartId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    MakeVariable,
    /// For the character of this `add` block.
    MakeOwnValue(BlockId),
    MakeList,
    MakeFunction,
    /// Brings in a sound file.
    Recording,
    /// Opens the recorder.
    Record,
    SwapShape(PartId),
    /// Adds a camera, a saved view, the sun, a lamp or a sign.
    Add(Role),
    /// Selects the character that the selected part belongs to.
    WholeBody(PartId),
    /// Shows the sky and the weather that the program starts with.
    Scenery,
    AddPlace,
    /// Shows how the selected character starts.
    Starts,
    /// Opens the maker, for the selected character.
    Maker,
}

impl Tool {
    pub fn label(self) -> String {
        match self {
            Self::MakeVariable => tr!("name-variable"),
            Self::MakeOwnValue(_) => tr!("name-own-value-tool"),
            Self::MakeList => tr!("name-list"),
            Self::MakeFunction => tr!("name-function"),
            Self::Recording => tr!("palette-recording"),
            Self::Record => tr!("order-record-voice"),
            Self::SwapShape(_) => tr!("part-swap"),
            Self::Add(role) => tr!(&format!("palette-add-{}", role.word())),
            Self::WholeBody(_) => tr!("palette-whole-body"),
            Self::Scenery => tr!("palette-scenery"),
            Self::AddPlace => tr!("build-add-place"),
            Self::Starts => tr!("palette-starts"),
            Self::Maker => tr!("palette-maker"),
        }
    }

    /// The commands that cannot be offered until it has been used.
    pub fn unlocks(self) -> impl Iterator<Item = &'static Command> {
        COMMANDS.iter().filter(move |row| match (self, row.subject) {
            (Self::Add(Role::View), _) => row.params.iter().any(|param| param.name == "view"),
            (Self::Add(role), Subject::BodyOf(roles)) => {
                roles.contains(&role) && !roles.contains(&Role::Figure)
            }
            (Self::AddPlace, _) => row.params.iter().any(|param| param.takes == Takes::Place),
            _ => false,
        })
    }
}

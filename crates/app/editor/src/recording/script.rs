//! What a new recording is called, who says it, and the block that plays it.

use runaway_model::{Folder, Role};
use runaway_program::table::{self, ActingOp, Op, SceneryOp};
use runaway_program::{Block, BlockId, Character, Expr, Statement};
use runaway_words::tr;

use crate::workspace::Workspace;

const LONGEST_NAME: usize = 40;

#[derive(Clone, Default, PartialEq)]
pub struct Script {
    /// Without its ending.
    pub name: String,
    pub caption: String,
    /// By its `add` block.
    pub speaker: Option<BlockId>,
}

/// Those in the place on show that could speak.
pub fn speakers(workspace: &Workspace) -> impl Iterator<Item = &Character> {
    let is_figure =
        |thing: &&Character| thing.model.as_ref().is_some_and(|model| model.role == Role::Figure);
    workspace.things().filter(is_figure)
}

impl Script {
    pub(super) fn new(workspace: &Workspace, selected: Option<BlockId>) -> Self {
        let media = &workspace.document().media;
        let mut names = (1..=media.files().count() + 1)
            .map(|number| tr!("voice-usual-name", number = number.to_string()));
        let name = names.find(|name| media.find(&format!("{name}.wav")).is_none());
        let speaker = speakers(workspace).find(|speaker| Some(speaker.block) == selected);
        Self {
            name: name.unwrap_or_default(),
            caption: String::new(),
            speaker: speaker.or(speakers(workspace).next()).map(|speaker| speaker.block),
        }
    }

    /// `None` if nobody was chosen, or if that one has gone since.
    pub fn speaker<'a>(&self, workspace: &'a Workspace) -> Option<&'a Character> {
        workspace.character(self.speaker?)
    }

    /// Or why the name will not do.
    pub fn file_name(&self, workspace: &Workspace) -> Result<String, String> {
        // A slash would be read as a folder.
        let name = self.name.replace(|sign: char| sign.is_control() || "/\\".contains(sign), " ");
        let name = name.trim();
        let stem = if Folder::ends_in(name, "wav") { Folder::stem(name) } else { name };
        let stem: String = stem.chars().take(LONGEST_NAME).collect();
        let file = format!("{}.wav", stem.trim());
        if stem.trim().is_empty() {
            Err(tr!("voice-needs-name"))
        } else if let Some((other, _)) = workspace.document().media.find(&file) {
            Err(tr!("voice-name-taken", file = other))
        } else {
            Ok(file)
        }
    }

    pub(super) fn block(&self, file: &str, workspace: &Workspace) -> Block {
        let file = Expr::text(file).into();
        let call = match self.speaker(workspace) {
            Some(speaker) => {
                let caption = Expr::text(self.caption.replace(char::is_control, " ").trim());
                let who = Expr::name(speaker.name.clone());
                let speak = table::row(Op::Acting(ActingOp::Speak));
                Expr::call(Some(who), speak.name, vec![file, caption.into()])
            }
            None => {
                Expr::call(None, table::row(Op::Scenery(SceneryOp::PlaySound)).name, vec![file])
            }
        };
        Statement::Do(call).into()
    }
}

//! Blocks travel by the clipboard as text.

use std::rc::Rc;

use runaway_platform::{Files, Inbox, Platform};
use runaway_program::{Block, Statement, text};
use runaway_project::Edit;
use runaway_words::tr;

use crate::effect::Effect;
use crate::session::Session;

pub struct Clipboard {
    files: Rc<dyn Files>,
    /// For pasting where the system's clipboard cannot be read.
    copied: String,
    reads: Inbox<Option<String>>,
}

impl Clipboard {
    pub fn new(platform: &Platform) -> Self {
        Self {
            files: platform.files.clone(),
            copied: String::new(),
            reads: Inbox::new(platform.tasks.clone()),
        }
    }

    pub(super) fn copy(&mut self, blocks: &[Block], session: &mut Session) {
        self.copied = text::print_blocks(blocks);
        session.emit(Effect::Copy(self.copied.clone()));
    }

    pub(super) fn read(&self) {
        self.reads.spawn(self.files.clipboard());
    }

    /// Pastes what has been read.
    pub fn receive(&self, session: &mut Session) {
        for read in self.reads.take() {
            paste(read.as_ref().unwrap_or(&self.copied), session);
        }
    }
}

/// Functions, events and characters go to the top level, and the rest to the cursor.
pub fn paste(pasted: &str, session: &mut Session) {
    let parsed = text::parse(pasted);
    if let Some(error) = parsed.errors.first() {
        return session.say(tr!(
            "paste-faulty",
            line = error.block.counter() as usize,
            reason = error.to_string()
        ));
    }
    let declarations = &session.workspace.declarations;
    let is_there_already = |block: &Block| match block.statement() {
        Statement::Add { name, .. } => declarations.character(name).is_some(),
        statement => declarations.is_scene(statement) && declarations.scene.block.is_some(),
    };
    let is_top_level = |block: &Block| {
        block.statement().is_top_level_only() || declarations.is_scene(block.statement())
    };
    let new = parsed.program.blocks.into_iter().filter(|block| !is_there_already(block));
    let (top_level, inline): (Vec<_>, Vec<_>) = new.partition(is_top_level);

    let mut edits = Vec::new();
    for (place, blocks) in [(session.workspace.end(), top_level), (session.cursor(), inline)] {
        if !blocks.is_empty() {
            edits.push(Edit::Insert { place, blocks });
        }
    }
    if edits.is_empty() {
        return session.say(tr!("paste-nothing"));
    }
    session.edit(Edit::Many(edits));
}

//! Blocks travel by the clipboard as text.

use std::rc::Rc;

use runaway_platform::{Files, Inbox, Platform};
use runaway_program::{Block, Statement, text};
use runaway_project::{Document, Edit, refactor};
use runaway_words::tr;

use crate::effect::Effect;
use crate::selection::Selection;
use crate::session::Session;

pub struct Clipboard {
    files: Rc<dyn Files>,
    /// For pasting where the system's clipboard cannot be read.
    copied: String,
    cut: Option<Cut>,
    reads: Inbox<Option<String>>,
}

/// Blocks that are pasted straight after they were cut go back just where each of them was.
struct Cut {
    before: Document,
    /// The workspace's generation and the selection, just after it.
    after: (u64, Selection),
}

impl Clipboard {
    pub fn new(platform: &Platform) -> Self {
        Self {
            files: platform.files.clone(),
            copied: String::new(),
            cut: None,
            reads: Inbox::new(platform.tasks.clone()),
        }
    }

    pub(super) fn copy(&mut self, blocks: &[Block], session: &mut Session) {
        self.cut = None;
        self.copied =
            text::print_laid_out(blocks, &session.workspace.document().drafts.layout).text;
        session.emit(Effect::Copy(self.copied.clone()));
    }

    pub(super) fn note_cut(&mut self, before: Document, session: &Session) {
        let after = (session.workspace.generation, session.selection.clone());
        self.cut = Some(Cut { before, after });
    }

    pub(super) fn read(&self) {
        self.reads.spawn(self.files.clipboard());
    }

    /// Pastes what has been read.
    pub fn receive(&mut self, session: &mut Session) {
        for read in self.reads.take() {
            self.paste(&read.unwrap_or_else(|| self.copied.clone()), session);
        }
    }

    pub(super) fn paste(&mut self, pasted: &str, session: &mut Session) {
        let is_just_cut = |cut: &Cut| {
            cut.after == (session.workspace.generation, session.selection.clone())
                && text::lines(pasted).eq(text::lines(&self.copied))
        };
        match self.cut.take().filter(is_just_cut) {
            Some(cut) => session.put_back(cut.before),
            None => insert(pasted, session),
        }
    }
}

/// Functions, events and characters go to the top level, and the rest to the cursor.
fn insert(pasted: &str, session: &mut Session) {
    let mut parsed = text::parse(pasted);
    if let Some(error) = parsed.errors.first() {
        return session.say(tr!(
            "paste-faulty",
            line = error.block.counter() as usize,
            reason = error.to_string()
        ));
    }
    refactor::name_copies(session.workspace.source(), &mut parsed.program.blocks);
    let declarations = &session.workspace.declarations;
    let is_there_already = |block: &Block| match block.statement() {
        Statement::Add { name, .. } => declarations.character(name).is_some(),
        Statement::Place(name) => declarations.place(name).is_some(),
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

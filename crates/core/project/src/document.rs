use std::collections::{BTreeMap, BTreeSet};

use runaway_model::{Folder, Library, Name};
use runaway_program::{BlockId, Program, Statement, text};

/// All that is saved of a project.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Empty until the student gives it one.
    pub name: String,
    pub program: Program,
    /// The blocks whose bodies are hidden. It may name blocks that have gone, in case an undo brings them back.
    pub folded: BTreeSet<BlockId>,
    pub drafts: Drafts,
    /// The models that the project carries with it, by name.
    pub models: BTreeMap<Name, Folder>,
    /// The pictures and recordings that it carries, by their file names.
    pub media: Folder,
    /// The tools that a tutor has switched off, by name. Names that this version does not know are kept.
    pub locked: BTreeSet<String>,
    /// The text of the `.lesson` file that it is an answer to.
    pub lesson: Option<String>,
}

/// Text that does not parse. It is never thrown away, and never changes the blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drafts {
    /// What the Text tab shows in place of the program.
    pub unfinished: Option<String>,
    /// Unfinished texts that were overtaken by changes to the blocks, oldest first.
    pub set_aside: Vec<String>,
}

impl Document {
    /// The name in [`Self::locked`] of posing by hand.
    pub const POSING: &str = "posing";

    /// A text program as a project. If it does not parse, it is kept as unfinished text over just its scene.
    pub fn from_text(name: &str, source: &str) -> Self {
        let mut parsed = text::parse(source);
        let mut drafts = Drafts::default();
        if !parsed.errors.is_empty() {
            parsed.program.blocks.retain(|block| matches!(block.statement(), Statement::Add { .. }));
            drafts.unfinished = Some(text::lines(source).collect::<Vec<_>>().join("\n"));
        }
        Self { name: name.to_owned(), program: parsed.program, drafts, ..Self::default() }
    }

    /// Gives `library` the project's own files, and its models in place of any that share their names.
    pub fn stock(&self, library: &mut Library) {
        library.media = self.media.clone();
        self.models.iter().for_each(|(name, folder)| library.supply(name.clone(), Ok(folder.clone())));
    }

    /// What the Text tab shows.
    pub fn text(&self) -> String {
        self.drafts.unfinished.clone().unwrap_or_else(|| text::print(&self.program))
    }
}

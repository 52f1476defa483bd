//! All that is saved of a project.

use std::collections::{BTreeMap, BTreeSet};

use runaway_model::{Folder, Library, Name};
use runaway_program::text::Layout;
use runaway_program::{Author, BlockId, Program, text};

/// All that is saved of a project.
///
/// `folded`, `selected`, `drafts` and `student` are one person's own. They are in no message, and
/// undo leaves them alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// Empty until the student gives it one.
    pub name: String,
    pub program: Program,
    pub counters: Counters,
    /// The blocks whose bodies are hidden. It may name blocks that have gone, in case an undo
    /// brings them back.
    pub folded: BTreeSet<BlockId>,
    /// It may name blocks that have gone. They are left out when it is saved.
    pub selected: Vec<BlockId>,
    pub drafts: Drafts,
    /// The models that the project carries with it, by name.
    pub models: BTreeMap<Name, Folder>,
    /// The pictures and recordings that it carries, by their file names.
    pub media: Folder,
    /// The tools that a tutor has switched off, by name. Unknown names are kept.
    pub locked: BTreeSet<String>,
    /// The text of the `.lesson` file that it is an answer to.
    pub lesson: Option<String>,
    /// Who handed it in. Only the copy that is handed in has a name.
    pub student: Option<String>,
}

impl Document {
    /// The name in [`Self::locked`] of posing by hand.
    pub const POSING: &str = "posing";

    /// A text program as a project. If it does not parse, the project has only its characters, and
    /// keeps the whole text as unfinished.
    pub fn from_text(name: &str, source: &str) -> Self {
        let mut parsed = text::parse(source);
        let mut drafts = Drafts { layout: parsed.layout, ..Drafts::default() };
        if !parsed.errors.is_empty() {
            parsed.program.blocks.retain(|block| block.statement().is_setting());
            drafts.layout = Layout::default();
            drafts.unfinished = Some(text::lines(source).collect::<Vec<_>>().join("\n"));
        }
        Self { name: name.to_owned(), program: parsed.program, drafts, ..Self::default() }
    }

    /// Gives `library` the project's own files, and its models in place of any of the same name.
    pub fn stock(&self, library: &mut Library) {
        library.media = self.media.clone();
        for (name, folder) in &self.models {
            library.supply(name.clone(), Ok(folder.clone()));
        }
    }

    /// Without text that is unfinished or was set aside, which is the student's own scrap paper.
    pub fn for_audience(&self) -> Self {
        let drafts = Drafts { layout: self.drafts.layout.clone(), ..Drafts::default() };
        Self { drafts, student: None, ..self.clone() }
    }

    /// What the Text tab shows.
    pub fn text(&self) -> String {
        self.drafts.unfinished.clone().unwrap_or_else(|| self.program_text())
    }

    /// The blocks as text, laid out as they were typed.
    pub fn program_text(&self) -> String {
        text::print_laid_out(&self.program.blocks, &self.drafts.layout).text
    }

    /// Takes from `other` all that messages can change.
    pub(crate) fn copy_shared(&mut self, other: &Self) {
        let Self {
            name,
            program,
            counters,
            folded: _,
            selected: _,
            drafts: _,
            models,
            media,
            locked,
            lesson,
            student: _,
        } = other;
        self.name.clone_from(name);
        self.program.clone_from(program);
        self.counters.extend(counters.last_ids());
        self.models.clone_from(models);
        self.media.clone_from(media);
        self.locked.clone_from(locked);
        self.lesson.clone_from(lesson);
    }
}

/// The highest counter that each author has put in an id. None ever goes down, so the id of a
/// deleted block is never given to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counters(BTreeMap<Author, u32>);

impl Counters {
    pub(crate) fn last(&self, author: Author) -> u32 {
        self.0.get(&author).copied().unwrap_or(0)
    }

    pub(crate) fn last_ids(&self) -> impl Iterator<Item = BlockId> {
        self.0.iter().map(|(&author, &counter)| BlockId::new(author, counter))
    }

    pub(crate) fn extend(&mut self, ids: impl IntoIterator<Item = BlockId>) {
        for id in ids {
            let last = self.0.entry(id.author()).or_default();
            *last = id.counter().max(*last);
        }
    }
}

/// What has been typed that the blocks do not hold. Text that does not parse is never thrown away,
/// and never changes the blocks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drafts {
    /// What the Text tab shows in place of the program.
    pub unfinished: Option<String>,
    /// Unfinished texts that were overtaken by changes to the blocks, oldest first.
    pub set_aside: Vec<String>,
    /// Blank lines, and the like.
    pub layout: Layout,
}

impl Drafts {
    /// For when the blocks change: mending the unfinished text later would undo that change.
    /// Returns whether there was any.
    pub(crate) fn set_unfinished_aside(&mut self) -> bool {
        let Some(unfinished) = self.unfinished.take() else { return false };
        self.set_aside.push(unfinished);
        true
    }

    /// Shows what `restored` showed, and keeps every other text of either.
    pub(crate) fn restore(&mut self, restored: Self) {
        if self.unfinished != restored.unfinished {
            self.set_unfinished_aside();
            self.unfinished = restored.unfinished;
            self.set_aside.retain(|text| Some(text) != self.unfinished.as_ref());
        }
        self.layout = restored.layout;
        let mut older = restored.set_aside;
        older.retain(|text| !self.set_aside.contains(text));
        self.set_aside.splice(..0, older);
    }
}

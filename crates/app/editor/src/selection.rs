//! What the student has picked, shared by the trees, the palette and the stage.

use std::collections::BTreeSet;

use runaway_program::{BlockId, Character, Expr, KnownPart};
use runaway_project::{Place, place_of};

use crate::workspace::Workspace;

/// A part of a character in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId {
    /// The character's `add` block, which outlasts a change of name.
    pub character: BlockId,
    pub part: usize,
}

impl PartId {
    pub fn body(character: BlockId) -> Self {
        Self { character, part: 0 }
    }

    /// `None` while its model is not loaded.
    pub fn resolve(self, workspace: &Workspace) -> Option<(&Character, KnownPart)> {
        let character = workspace.character(self.character)?;
        let model = character.model.clone().filter(|model| self.part < model.parts.len())?;
        Some((character, KnownPart { model, part: self.part }))
    }

    /// How a program names it.
    pub fn expr(self, workspace: &Workspace) -> Option<Expr> {
        let (character, known) = self.resolve(workspace)?;
        Some(Expr::name(character.name.clone()).member(known.model.path(known.part)))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub part: Option<PartId>,
    /// The `add` blocks of the things that are selected on the stage besides that part's.
    pub others: Vec<BlockId>,
    /// In the order that they were picked.
    pub blocks: Vec<BlockId>,
    /// A gap that was picked instead of blocks.
    pub gap: Option<Place>,
}

impl Selection {
    pub fn current(&self) -> Option<BlockId> {
        self.blocks.last().copied()
    }

    /// The `add` block of the selected part's character.
    pub fn character(&self) -> Option<BlockId> {
        self.part.map(|part| part.character)
    }

    /// All that is selected on the stage, with the rest of their groups, in the program's order.
    pub fn things<'a>(&self, workspace: &'a Workspace) -> Vec<&'a Character> {
        let picked: BTreeSet<_> = self.others.iter().copied().chain(self.character()).collect();
        let groups = workspace.things().filter(|thing| picked.contains(&thing.block));
        let groups: BTreeSet<_> =
            groups.map(|thing| &thing.start.group).filter(|it| !it.is_empty()).collect();
        let is_selected = |thing: &&Character| {
            picked.contains(&thing.block) || groups.contains(&thing.start.group)
        };
        workspace.things().filter(is_selected).collect()
    }

    /// The last is the one whose commands and settings are shown.
    pub(crate) fn select_things(&mut self, mut things: Vec<BlockId>) {
        self.part = things.pop().map(PartId::body);
        self.others = things;
    }

    pub(crate) fn select_blocks(&mut self, blocks: Vec<BlockId>) {
        self.blocks = blocks;
        self.gap = None;
    }

    pub(crate) fn select_gap(&mut self, gap: Place) {
        self.blocks.clear();
        self.gap = Some(gap);
    }

    /// Where a block goes when it is clicked rather than dragged: into the selected block if that
    /// is waiting to be filled or is a script, or else after it, or else at the end of the main
    /// script.
    pub fn cursor(&self, workspace: &Workspace) -> Place {
        let by_block = |id: BlockId| {
            let (block, place) = place_of(workspace.program(), &[id]).pop()?;
            let statement = block.statement();
            let is_open = statement.has_body() && !workspace.document().folded.contains(&block.id);
            if is_open && (block.body.is_empty() || statement.is_script() || statement.is_arm()) {
                return Some(Place { parent: Some(block.id), index: block.body.len() });
            }
            (!statement.is_script()).then(|| place.after(1))
        };
        let end_of_main = || {
            let last =
                workspace.program().blocks.iter().rposition(|block| !block.statement().is_script());
            Place::top(last.map_or(0, |last| last + 1))
        };
        self.gap.or_else(|| self.current().and_then(by_block)).unwrap_or_else(end_of_main)
    }

    /// Lets go of whatever an edit has removed.
    pub(crate) fn tidy(&mut self, workspace: &Workspace) {
        self.blocks.retain(|&block| workspace.has_block(block));
        self.others.retain(|&block| workspace.has_block(block));
        self.gap = None;
        // A place's house comes before its people, but it is they who are given commands.
        let first = || {
            let star = workspace.things().find(|thing| workspace.is_cast(thing));
            star.or_else(|| workspace.things().next()).map(|thing| PartId::body(thing.block))
        };
        // Another model may have fewer parts.
        let within = |selected: PartId| {
            Some(if selected.resolve(workspace).is_some() {
                selected
            } else {
                PartId::body(workspace.character(selected.character)?.block)
            })
        };
        self.part = self.part.and_then(within).or_else(first);
    }
}

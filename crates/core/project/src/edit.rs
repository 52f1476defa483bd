//! What a student can do to a document, and how each is made of small changes.

use std::collections::BTreeMap;

use runaway_model::Folder;
use runaway_program::{Block, BlockId, Fault, Line, Name, Program, Statement, limits, text, walk};
use runaway_words::{messages, thousands};

use crate::change::{Change, List};
use crate::{Document, Drafts};

/// A gap between blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The block whose body it is in. `None` at the top level.
    pub parent: Option<BlockId>,
    /// How many blocks of that body come before it.
    pub index: usize,
}

#[derive(Clone, Debug)]
pub enum Edit {
    /// The blocks are given new ids.
    Insert {
        place: Place,
        blocks: Vec<Block>,
    },
    /// As `Insert`, with their bodies hidden.
    InsertFolded {
        place: Place,
        blocks: Vec<Block>,
    },
    /// `place` is counted while the blocks are still where they were.
    Move {
        blocks: Vec<BlockId>,
        place: Place,
    },
    Remove(Vec<BlockId>),
    /// Puts the blocks into a new one, where the first of them was.
    Wrap {
        blocks: Vec<BlockId>,
        wrapper: Statement,
    },
    /// Replaces a block with its body.
    Unwrap(BlockId),
    /// Gives an `if` an `elif` or an `else`.
    AddArm {
        block: BlockId,
        arm: Statement,
    },
    SetLine(BlockId, Line),
    SetLines(Vec<(BlockId, Line)>),
    Fold(BlockId, bool),
    Rename(String),
    /// The Text tab's whole text. The blocks follow it if it parses.
    Type(String),
    SetDrafts(Drafts),
    /// Gives the project a model of its own, changes one, or takes one away.
    SetModel(Name, Option<Folder>),
    /// All of its pictures and recordings.
    SetMedia(Folder),
    Restore(Box<Document>),
    /// All of these, or none.
    Many(Vec<Edit>),
}

messages! {
    /// Why an edit was not made.
    pub enum Refusal {
        Gone = "refusal-gone",
        IntoItself = "refusal-into-itself",
        TopLevelOnly = "refusal-top-level-only",
        ArmAlone = "refusal-arm-alone",
        BadName = "refusal-bad-name",
        NameInUse { name: Name } = "fault-name-taken",
        NotNeighbours = "refusal-not-neighbours",
        LeavesFunction = "refusal-leaves-function",
        SharesLocal { name: Name } = "refusal-shares-local",
        NothingToChange = "refusal-nothing-to-change",
        TooLarge { megabytes: usize } = "refusal-too-large",
        Fault { reason: String } = "fault-unreadable",
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self::Fault { reason: fault.to_string() }
    }
}

impl Place {
    pub fn top(index: usize) -> Self {
        Self { parent: None, index }
    }

    pub fn after(self, count: usize) -> Self {
        Self { index: self.index + count, ..self }
    }

    fn list(self) -> List {
        self.parent.map_or(List::Top, List::Body)
    }
}

/// Where a block stands, and how many bodies it is in.
#[derive(Clone, Copy)]
struct Found<'a> {
    block: &'a Block,
    list: List,
    index: usize,
    depth: usize,
}

/// The wanted blocks in the order of their lines, leaving out any that another of them holds.
fn locate<'a>(program: &'a Program, ids: &[BlockId]) -> Vec<Found<'a>> {
    fn search<'a>(blocks: &'a [Block], list: List, depth: usize, ids: &[BlockId], found: &mut Vec<Found<'a>>) {
        for (index, block) in blocks.iter().enumerate() {
            if ids.binary_search(&block.id).is_ok() {
                found.push(Found { block, list, index, depth });
            } else if !block.body.is_empty() || !block.arms.is_empty() {
                search(&block.body, List::Body(block.id), depth + 1, ids, found);
                search(&block.arms, List::Arms(block.id), depth, ids, found);
            }
        }
    }
    let (mut found, mut ids) = (Vec::new(), ids.to_vec());
    ids.sort();
    search(&program.blocks, List::Top, 0, &ids, &mut found);
    found
}

/// As [`locate`], with the gap before each block. An `elif` or `else` has the gap before its `if`.
pub fn place_of<'a>(program: &'a Program, ids: &[BlockId]) -> Vec<(&'a Block, Place)> {
    let place = |found: Found<'_>| match found.list {
        List::Top => Some(Place::top(found.index)),
        List::Body(parent) => Some(Place { parent: Some(parent), index: found.index }),
        List::Arms(owner) => place_of(program, &[owner]).pop().map(|(_, place)| place),
    };
    locate(program, ids).into_iter().filter_map(|found| Some((found.block, place(found)?))).collect()
}

/// Carries out edits, keeping the opposite of each change.
pub(crate) struct Editing<'a> {
    pub document: &'a mut Document,
    pub last_id: &'a mut u32,
    pub opposites: Vec<Change>,
    /// The blocks that were put in place or altered.
    pub touched: Vec<BlockId>,
}

impl Editing<'_> {
    pub fn change(&mut self, change: Change) -> Result<(), Refusal> {
        self.opposites.push(change.make(self.document).ok_or(Refusal::Gone)?);
        Ok(())
    }

    fn show(&mut self, change: Change) -> Result<(), Refusal> {
        self.touched.extend(change.blocks());
        self.change(change)
    }

    fn find(&self, id: BlockId) -> Result<Found<'_>, Refusal> {
        locate(&self.document.program, &[id]).pop().ok_or(Refusal::Gone)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Insert { place, blocks } => {
                let blocks = self.adopt(blocks)?;
                self.insert(place, blocks)
            }
            Edit::InsertFolded { place, blocks } => {
                let (blocks, shown) = (self.adopt(blocks)?, self.touched.len());
                blocks.iter().try_for_each(|block| self.change(Change::Fold(block.id, true)))?;
                self.insert(place, blocks).map(|()| self.touched.truncate(shown))
            }
            Edit::Move { blocks, place } => self.shift(&blocks, place),
            Edit::Remove(blocks) => self.take(&blocks).map(drop),
            Edit::Wrap { blocks, wrapper } => {
                let (_, place) = *place_of(&self.document.program, &blocks).first().ok_or(Refusal::Gone)?;
                let mut wrapper = self.adopt(vec![wrapper.into()])?;
                let (id, body) = (wrapper[0].id, self.take(&blocks)?);
                self.insert(place, std::mem::take(&mut wrapper))?;
                let shown = self.touched.len();
                self.insert(Place { parent: Some(id), index: 0 }, body).map(|()| self.touched.truncate(shown))
            }
            Edit::Unwrap(id) => {
                let (block, place) = place_of(&self.document.program, &[id]).pop().ok_or(Refusal::Gone)?;
                let bodies = std::iter::once(block).chain(&block.arms).flat_map(|arm| arm.body.clone()).collect();
                self.take(&[id])?;
                self.insert(place, bodies)
            }
            Edit::AddArm { block, arm } => self.add_arm(block, arm),
            Edit::SetLine(id, line) => {
                let line = checked_line(self.find(id)?.block, &line)?;
                if line.is_spelt_as(&self.find(id)?.block.line) { Ok(()) } else { self.show(Change::Line(id, line)) }
            }
            Edit::SetLines(lines) => {
                let (wanted, mut checked): (BTreeMap<_, _>, _) = (lines.into_iter().collect(), BTreeMap::new());
                for block in self.document.program.walk() {
                    if let Some(line) = wanted.get(&block.id).filter(|line| !line.is_spelt_as(&block.line)) {
                        checked.insert(block.id, checked_line(block, line)?);
                    }
                }
                if checked.is_empty() { Ok(()) } else { self.show(Change::Lines(checked)) }
            }
            Edit::Fold(id, folded) if self.document.folded.contains(&id) == folded => Ok(()),
            Edit::Fold(id, folded) => self.find(id).map(drop).and_then(|()| self.change(Change::Fold(id, folded))),
            Edit::Rename(name) if name == self.document.name => Ok(()),
            Edit::Rename(name) => self.change(Change::Name(name)),
            Edit::Type(source) => self.retype(source),
            Edit::SetDrafts(drafts) => self.change(Change::Drafts(drafts)),
            Edit::SetModel(name, folder) if self.document.models.get(&name) == folder.as_ref() => Ok(()),
            Edit::SetModel(name, folder) => self.change_files(Change::Model(name, folder)),
            Edit::SetMedia(media) if self.document.media == media => Ok(()),
            Edit::SetMedia(media) => self.change_files(Change::Media(media)),
            Edit::Restore(document) => {
                *self.last_id = document.program.walk().map(|block| block.id.0).fold(*self.last_id, u32::max);
                self.change(Change::Whole(document))
            }
            Edit::Many(edits) => edits.into_iter().try_for_each(|edit| self.edit(edit)),
        }
    }

    /// Refuses a change that would make the project too large to save as a file.
    fn change_files(&mut self, change: Change) -> Result<(), Refusal> {
        // A file holds them in base 64, which is a third larger, and needs room for the program too.
        const MOST_BYTES: usize = limits::FILE_BYTES / 10 * 7;
        let bytes = |document: &Document| {
            document
                .models
                .values()
                .chain([&document.media])
                .flat_map(Folder::files)
                .map(|(_, bytes)| bytes.len())
                .sum()
        };
        let before: usize = bytes(self.document);
        self.change(change)?;
        if bytes(self.document) <= before.max(MOST_BYTES) {
            Ok(())
        } else {
            Err(Refusal::TooLarge { megabytes: MOST_BYTES / 1_000_000 })
        }
    }

    /// Makes blocks from elsewhere fit to be in the program.
    fn adopt(&mut self, mut blocks: Vec<Block>) -> Result<Vec<Block>, Refusal> {
        let is_character = |block: &&Block| matches!(block.statement(), Statement::Add { .. });
        let all = || self.document.program.walk().chain(walk(&blocks));
        let characters = all().filter(is_character).count();
        if characters > limits::CHARACTERS && blocks.iter().any(|block| is_character(&block)) {
            return Err(Fault::TooManyCharacters { most: thousands(limits::CHARACTERS) }.into());
        }
        if all().count() - characters.min(limits::CHARACTERS) > limits::BLOCKS {
            return Err(Fault::TooManyBlocks { most: thousands(limits::BLOCKS) }.into());
        }
        let mut result = Ok(());
        let mut adopt = |block: &mut Block| {
            *self.last_id += 1;
            block.id = BlockId(*self.last_id);
            match text::reread(&block.line) {
                Ok(line) => block.line = line,
                Err(fault) => result = Err(fault.into()),
            }
        };
        blocks.iter_mut().for_each(|block| block.for_each_mut(&mut adopt));
        result.map(|()| blocks)
    }

    fn insert(&mut self, place: Place, blocks: Vec<Block>) -> Result<(), Refusal> {
        let parent = place.parent.map(|id| self.find(id)).transpose()?;
        if parent.is_some_and(|parent| !parent.block.statement().has_body()) {
            return Err(Refusal::Gone);
        }
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        for block in &blocks {
            if block.statement().is_arm() {
                return Err(Refusal::ArmAlone);
            } else if depth > 0 && block.statement().is_top_level_only() {
                return Err(Refusal::TopLevelOnly);
            } else if depth + block.nesting() > limits::NESTING {
                return Err(Fault::NestedTooDeep { most: limits::NESTING }.into());
            }
        }
        self.show(Change::Splice { list: place.list(), at: place.index, remove: 0, insert: blocks })
    }

    /// Removes the blocks, and gives them back in the order of their lines.
    fn take(&mut self, ids: &[BlockId]) -> Result<Vec<Block>, Refusal> {
        let found = locate(&self.document.program, ids);
        let taken = found.iter().map(|found| found.block.clone()).collect();
        let runs = found.chunk_by(|a, b| a.list == b.list && a.index + 1 == b.index);
        let cuts: Vec<_> = runs
            .map(|run| Change::Splice { list: run[0].list, at: run[0].index, remove: run.len(), insert: Vec::new() })
            .collect();
        cuts.into_iter().rev().try_for_each(|cut| self.change(cut)).map(|()| taken)
    }

    fn shift(&mut self, ids: &[BlockId], mut place: Place) -> Result<(), Refusal> {
        let found = locate(&self.document.program, ids);
        if found.iter().any(|found| walk(std::slice::from_ref(found.block)).any(|inner| Some(inner.id) == place.parent))
        {
            return Err(Refusal::IntoItself);
        }
        place.index -= found.iter().filter(|found| found.list == place.list() && found.index < place.index).count();
        if found.iter().zip(place.index..).all(|(found, index)| found.list == place.list() && found.index == index) {
            return Ok(());
        }
        let blocks = self.take(ids)?;
        self.insert(place, blocks)
    }

    fn add_arm(&mut self, id: BlockId, arm: Statement) -> Result<(), Refusal> {
        let owner = self.find(id)?.block;
        let has_else = owner.arms.last().is_some_and(|last| *last.statement() == Statement::Else);
        if !matches!(owner.statement(), Statement::If(_)) || !arm.is_arm() || has_else && arm == Statement::Else {
            return Err(Refusal::ArmAlone);
        }
        let at = owner.arms.len() - usize::from(has_else);
        let insert = self.adopt(vec![arm.into()])?;
        self.show(Change::Splice { list: List::Arms(id), at, remove: 0, insert })
    }

    /// Keeps the blocks at the start and the end that the text has not changed, so that they stay folded or selected.
    fn retype(&mut self, source: String) -> Result<(), Refusal> {
        let parsed = text::parse(&source);
        let unfinished = (!parsed.errors.is_empty()).then_some(source);
        if unfinished != self.document.drafts.unfinished {
            self.change(Change::Drafts(Drafts { unfinished, ..self.document.drafts.clone() }))?;
        }
        if !parsed.errors.is_empty() {
            return Ok(());
        }
        let (old, mut new) = (&self.document.program.blocks, parsed.program.blocks);
        let same_start = old.iter().zip(&new).take_while(|(a, b)| says_the_same(a, b)).count();
        let same_end = old[same_start..]
            .iter()
            .rev()
            .zip(new[same_start..].iter().rev())
            .take_while(|(a, b)| says_the_same(a, b))
            .count();
        let remove = old.len() - same_start - same_end;
        let mut insert: Vec<_> = new.drain(same_start..new.len() - same_end).collect();
        for block in &mut insert {
            block.for_each_mut(&mut |block| {
                *self.last_id += 1;
                block.id = BlockId(*self.last_id);
            });
        }
        if remove + insert.len() == 0 {
            Ok(())
        } else {
            self.show(Change::Splice { list: List::Top, at: same_start, remove, insert })
        }
    }
}

fn says_the_same(a: &Block, b: &Block) -> bool {
    let all = |a: &[Block], b: &[Block]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| says_the_same(a, b));
    a.line.is_spelt_as(&b.line) && all(&a.body, &b.body) && all(&a.arms, &b.arms)
}

/// A new line must read back from its text, and must leave the shape of the tree as it is.
fn checked_line(block: &Block, line: &Line) -> Result<Line, Refusal> {
    let shape = |statement: &Statement| {
        let is_if = matches!(statement, Statement::If(_)) && !block.arms.is_empty();
        let is_character = matches!(statement, Statement::Add { .. });
        [
            statement.has_body(),
            statement.is_arm(),
            statement.is_script(),
            *statement == Statement::Else,
            is_if,
            is_character,
        ]
    };
    if shape(block.statement()) == shape(&line.statement) { Ok(text::reread(line)?) } else { Err(Refusal::Gone) }
}

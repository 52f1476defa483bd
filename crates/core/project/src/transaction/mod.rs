//! The one place where operations are applied, whoever made them.
//!
//! A transaction only borrows the document, and keeps its changes to one side. They are checked
//! together at the end, and then committed, which cannot fail. So a refusal has nothing to undo.

mod commit;
mod properties;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::replace;

use runaway_program::{Author, Block, BlockId, Line, text};

pub use self::commit::{Commit, Effects};
use self::commit::{Layout, Placed};
pub use self::properties::Properties;
use crate::arena::{Arena, Gap, Node};
use crate::document::Document;
use crate::message::{Anchor, LineOp, Op, Part, Row, Target};
use crate::refusal::Refusal;
use crate::shape::Shape;
use crate::slot;

pub struct Transaction<'a> {
    document: &'a Document,
    author: Author,
    /// The first block that was asked for. An edit of one line needs no other, and so no arena.
    first_found: Option<&'a Block>,
    arena: Option<Arena<'a>>,
    is_reshaped: bool,
    /// The lines of blocks that are new or changed.
    lines: BTreeMap<BlockId, Line>,
    /// The blocks whose lines are not yet known to read back from their text.
    unchecked: BTreeSet<BlockId>,
    properties: Option<Properties>,
    effects: Effects,
}

impl<'a> Transaction<'a> {
    pub fn new(document: &'a Document, author: Author) -> Self {
        Self {
            document,
            author,
            first_found: None,
            arena: None,
            is_reshaped: false,
            lines: BTreeMap::new(),
            unchecked: BTreeSet::new(),
            properties: None,
            effects: Effects::default(),
        }
    }

    pub fn arena(&mut self) -> &Arena<'a> {
        self.arena_mut()
    }

    fn arena_mut(&mut self) -> &mut Arena<'a> {
        self.arena.get_or_insert_with(|| Arena::new(&self.document.program))
    }

    pub fn properties(&mut self) -> &Properties {
        self.properties_mut()
    }

    fn properties_mut(&mut self) -> &mut Properties {
        self.properties.get_or_insert_with(|| Properties::of(self.document))
    }

    /// A block's line as it is now. `None` if the block is not in the program.
    pub fn line(&mut self, id: BlockId) -> Option<&Line> {
        if self.lines.contains_key(&id) { self.lines.get(&id) } else { self.original_line(id) }
    }

    fn original_line(&mut self, id: BlockId) -> Option<&'a Line> {
        if self.arena.is_none() {
            self.first_found = self.first_found.or_else(|| self.document.program.find(id));
            if let Some(block) = self.first_found.filter(|block| block.id == id) {
                return Some(&block.line);
            }
        }
        let arena = self.arena();
        arena[arena.find(id)?].original
    }

    /// Passes over blocks that have gone, and notes that it did.
    pub fn apply(&mut self, op: &Op) -> Result<(), Refusal> {
        match op {
            Op::Insert { anchor, rows } => self.insert(anchor, rows),
            Op::Move { anchor, blocks } => self.move_blocks(anchor, blocks),
            Op::Remove { blocks, inside } => self.remove(blocks, inside),
            Op::Line(id, op) => self.change_line(*id, op),
            Op::Property(op) => {
                let inverse = self.properties_mut().apply(op.clone());
                self.effects.written.push(op.target());
                self.effects.inverse.push(Op::Property(inverse));
                Ok(())
            }
        }
    }

    fn insert(&mut self, anchor: &Anchor, rows: &[Row]) -> Result<(), Refusal> {
        self.is_reshaped = true;
        let mut blocks = Vec::new();
        let mut inside = Vec::new();
        // The latest row at each depth, down to that of the row before this one.
        let mut latest: Vec<Node> = Vec::new();
        for row in rows {
            self.check_new_id(row.id)?;
            let line = text::parse_line(&row.text)?;
            if line.to_string() != row.text {
                self.unchecked.insert(row.id);
            }
            let shape = Shape::of(&line.statement);
            let arena = self.arena_mut();
            let gap = match (latest.get(row.depth), latest.last()) {
                (Some(&sibling), _) => arena.gap_after(sibling),
                (None, Some(&parent)) if row.depth == latest.len() => arena.end_of(parent),
                (None, None) if row.depth == 0 => arena.resolve(anchor, shape)?,
                (None, _) => return Err(Refusal::Damaged),
            };
            latest.truncate(row.depth);
            latest.push(arena.add(row.id, shape, gap));
            self.lines.insert(row.id, line);
            self.effects.inserted.push(row.id);
            if row.depth == 0 {
                self.effects.written.push(Target::Block(row.id, Part::Place));
                blocks.push(row.id);
            } else {
                inside.push(row.id);
            }
        }
        self.effects.inverse.push(Op::Remove { blocks, inside });
        Ok(())
    }

    /// An undo may bring back another author's block, but nobody may use up another's ids.
    fn check_new_id(&mut self, id: BlockId) -> Result<(), Refusal> {
        let is_issued = id.counter() <= self.document.counters.last(id.author());
        let is_allowed = id.counter() > 0 && (is_issued || id.author() == self.author);
        if is_allowed && self.arena().find(id).is_none() { Ok(()) } else { Err(Refusal::Damaged) }
    }

    fn move_blocks(&mut self, anchor: &Anchor, blocks: &[BlockId]) -> Result<(), Refusal> {
        let mut previous = None;
        for &id in blocks {
            let arena = self.arena();
            let Some(node) = arena.find(id) else {
                self.effects.is_inexact = true;
                continue;
            };
            let gap = match previous {
                Some(previous) => arena.gap_after(previous),
                None => arena.resolve(anchor, arena[node].shape)?,
            };
            self.move_node(node, gap)?;
            previous = Some(node);
        }
        Ok(())
    }

    fn move_node(&mut self, node: Node, gap: Gap) -> Result<(), Refusal> {
        let anchor = self.origin(node);
        let id = self.arena()[node].id;
        self.arena_mut().move_to(node, gap)?;
        self.is_reshaped = true;
        self.effects.written.push(Target::Block(id, Part::Place));
        self.effects.inverse.push(Op::Move { anchor, blocks: vec![id] });
        Ok(())
    }

    /// The anchor that would bring a block back to where it is now.
    fn origin(&mut self, node: Node) -> Anchor {
        let arena = self.arena();
        arena.anchor(arena.gap_before(node), arena[node].shape, |other| other == node)
    }

    fn remove(&mut self, blocks: &[BlockId], inside: &[BlockId]) -> Result<(), Refusal> {
        let seen = blocks.iter().chain(inside).copied().collect();
        // From the last, so that an undo puts each back after the one before it.
        for &id in blocks.iter().rev() {
            // If two authors delete one block, both have what they wanted.
            let Some(root) = self.arena().find(id) else { continue };
            self.rescue_unseen(root, &seen)?;

            let anchor = self.origin(root);
            let mut rows = Vec::new();
            for (node, depth) in [(root, 0)].into_iter().chain(self.arena().descendants(root)) {
                let id = self.arena()[node].id;
                let text = self.line(id).ok_or(Refusal::Gone)?.to_string();
                rows.push(Row { id, depth, text });
                self.lines.remove(&id);
                self.effects.removed.push(id);
            }
            self.arena_mut().remove(root);
            self.is_reshaped = true;
            self.effects.written.push(Target::Block(id, Part::Place));
            self.effects.inverse.push(Op::Insert { anchor, rows });
        }
        Ok(())
    }

    /// Moves out of `root` the blocks that someone else put in it while it was being deleted.
    fn rescue_unseen(&mut self, root: Node, seen: &BTreeSet<BlockId>) -> Result<(), Refusal> {
        let arena = self.arena();
        // An arm cannot stand alone, so only its body can be saved.
        let is_doomed = |node: Node| seen.contains(&arena[node].id) || arena[node].shape.is_arm();
        let mut unseen = arena.descendants_where(root, is_doomed);
        unseen.retain(|&(node, _)| !is_doomed(node));
        let gap = arena.gap_after(arena.statement_of(root));
        self.effects.is_inexact |= !unseen.is_empty();
        unseen.into_iter().rev().try_for_each(|(node, _)| self.move_node(node, gap))
    }

    fn change_line(&mut self, id: BlockId, op: &LineOp) -> Result<(), Refusal> {
        let Some(mut line) = self.lines.remove(&id).or_else(|| self.original_line(id).cloned())
        else {
            self.effects.is_inexact = true;
            return Ok(());
        };
        let old_shape = Shape::of(&line.statement);
        let inverse = match op {
            LineOp::Slot(path, change) => {
                LineOp::Slot(path.clone(), slot::apply(&mut line.statement, path, change)?)
            }
            LineOp::Off(off) => LineOp::Off(replace(&mut line.off, *off)),
            LineOp::Note(note) => LineOp::Note(replace(&mut line.note, note.clone())),
        };
        let shape = Shape::of(&line.statement);
        if shape != old_shape {
            let node = self.arena().find(id).ok_or(Refusal::Gone)?;
            self.arena_mut()[node].shape = shape;
            self.is_reshaped = true;
        }
        self.lines.insert(id, line);
        self.unchecked.insert(id);
        self.effects.written.push(Target::Block(id, op.part()));
        self.effects.inverse.push(Op::Line(id, inverse));
        Ok(())
    }

    /// Checks that the result is a project that could be saved and opened again.
    pub fn finish(mut self) -> Result<Commit, Refusal> {
        for id in &self.unchecked {
            let Some(line) = self.lines.get_mut(id) else { continue };
            let reread = text::parse_line(&line.to_string())?;
            if reread != *line {
                return Err(Refusal::LineChanged);
            }
            *line = reread;
        }
        if let Some(properties) = &self.properties {
            properties.check_size(self.document)?;
        }
        let layout =
            self.arena.filter(|_| self.is_reshaped).map(|arena| lay_out(&arena)).transpose()?;
        Ok(Commit { lines: self.lines, layout, properties: self.properties, effects: self.effects })
    }
}

fn lay_out(arena: &Arena<'_>) -> Result<Layout, Refusal> {
    let place = |(node, depth): (Node, usize)| {
        let original_index = arena[node].original.map(|_| node.original_index());
        Placed { id: arena[node].id, depth, original_index }
    };
    Ok(arena.checked_order()?.into_iter().map(place).collect())
}

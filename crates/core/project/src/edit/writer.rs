//! Writes the operations of one message, naming gaps by their neighbours and giving out new ids.

use std::collections::BTreeSet;

use runaway_program::{Author, BlockId, Fault, Line, limits};
use runaway_words::thousands;

use crate::arena::{Arena, Gap, Node};
use crate::document::Document;
use crate::message::{LineOp, Op, Row};
use crate::refusal::Refusal;
use crate::shape::Shape;
use crate::slot;
use crate::transaction::{Commit, Properties, Transaction};

pub struct Writer<'a> {
    transaction: Transaction<'a>,
    ops: Vec<Op>,
    last_id: BlockId,
}

impl<'a> Writer<'a> {
    pub fn new(document: &'a Document, author: Author) -> Self {
        let last_id = BlockId::new(author, document.counters.last(author));
        Self { transaction: Transaction::new(document, author), ops: Vec::new(), last_id }
    }

    pub fn finish(self) -> Result<(Vec<Op>, Commit), Refusal> {
        Ok((self.ops, self.transaction.finish()?))
    }

    pub fn arena(&mut self) -> &Arena<'a> {
        self.transaction.arena()
    }

    pub fn line(&mut self, id: BlockId) -> Option<&Line> {
        self.transaction.line(id)
    }

    pub fn properties(&mut self) -> &Properties {
        self.transaction.properties()
    }

    pub fn new_id(&mut self) -> Result<BlockId, Refusal> {
        let Some(counter) = self.last_id.counter().checked_add(1) else {
            return Err(Fault::TooManyBlocks { most: thousands(limits::BLOCKS) }.into());
        };
        self.last_id = BlockId::new(self.last_id.author(), counter);
        Ok(self.last_id)
    }

    pub fn push(&mut self, op: Op) -> Result<(), Refusal> {
        self.transaction.apply(&op)?;
        self.ops.push(op);
        Ok(())
    }

    /// Of `shape`, it matters only whether the rows start with an arm.
    pub fn insert(&mut self, gap: Gap, shape: Shape, rows: Vec<Row>) -> Result<(), Refusal> {
        if rows.is_empty() {
            return Ok(());
        }
        let anchor = self.arena().anchor_with_fallbacks(gap, shape);
        self.push(Op::Insert { anchor, rows })
    }

    pub fn move_nodes(&mut self, gap: Gap, nodes: &[Node]) -> Result<(), Refusal> {
        let Some(&first) = nodes.first() else { return Ok(()) };
        let moving: BTreeSet<_> = nodes.iter().collect();
        let arena = self.arena();
        let anchor = arena.anchor(gap, arena[first].shape, |node| moving.contains(&node));
        let blocks = arena.ids(nodes);
        self.push(Op::Move { anchor, blocks })
    }

    pub fn remove(&mut self, nodes: &[Node]) -> Result<(), Refusal> {
        if nodes.is_empty() {
            return Ok(());
        }
        let arena = self.arena();
        let held = nodes.iter().flat_map(|&node| arena.descendants(node));
        let inside = held.map(|(node, _)| arena[node].id).collect();
        let blocks = arena.ids(nodes);
        self.push(Op::Remove { blocks, inside })
    }

    /// Changes only the slots that differ. Returns whether any did.
    pub fn set_line(&mut self, id: BlockId, new: &Line) -> Result<bool, Refusal> {
        let old = self.line(id).ok_or(Refusal::Gone)?;
        let slots = slot::diff(&old.statement, &new.statement);
        let mut ops: Vec<_> =
            slots.into_iter().map(|(path, change)| LineOp::Slot(path, change)).collect();
        if old.off != new.off {
            ops.push(LineOp::Off(new.off));
        }
        if old.note != new.note {
            ops.push(LineOp::Note(new.note.clone()));
        }
        let is_changed = !ops.is_empty();
        for op in ops {
            self.push(Op::Line(id, op))?;
        }
        Ok(is_changed)
    }
}

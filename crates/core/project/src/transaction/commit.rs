//! Writes a checked transaction into the document.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;

use runaway_program::{Block, BlockId, Line, Program};

use super::properties::Properties;
use crate::document::Document;
use crate::message::{Op, Target};

/// What a transaction did.
#[derive(Debug, Default)]
pub struct Effects {
    /// The opposite of each change, in the order of the changes. An undo applies them backwards.
    pub inverse: Vec<Op>,
    pub written: Vec<Target>,
    /// The blocks that were inserted, with all that they hold.
    pub inserted: Vec<BlockId>,
    /// The blocks that were removed, with all that they held.
    pub removed: Vec<BlockId>,
    /// Whether a block to be moved or changed had gone, or one to be removed held a surprise.
    pub is_inexact: bool,
}

impl Effects {
    pub fn changes_program(&self) -> bool {
        self.written.iter().any(|target| matches!(target, Target::Block(..)))
    }

    /// The blocks of `program` that were put in place or altered, in the order of their lines.
    pub fn touched(&self, program: &Program) -> Vec<BlockId> {
        let mut written = BTreeSet::new();
        for target in &self.written {
            if let Target::Block(id, _) = target {
                written.insert(*id);
            }
        }
        let ids = program.walk().map(|block| block.id);
        ids.filter(|id| written.contains(id)).take(written.len()).collect()
    }
}

/// Every block of the new program, in the order of the lines.
pub type Layout = Vec<Placed>;

pub struct Placed {
    pub id: BlockId,
    /// 1 at the top level. An arm is one deeper than its `if`.
    pub depth: usize,
    /// Its place among the lines of the old program, if it was there.
    pub original_index: Option<usize>,
}

pub struct Commit {
    pub(super) lines: BTreeMap<BlockId, Line>,
    /// `None` if the tree keeps its shape.
    pub(super) layout: Option<Layout>,
    pub(super) properties: Option<Properties>,
    pub effects: Effects,
}

impl Commit {
    /// `document` must be the one that the transaction borrowed.
    pub fn write(mut self, document: &mut Document) -> Effects {
        let blocks = &mut document.program.blocks;
        match self.layout {
            Some(layout) => *blocks = rebuild(std::mem::take(blocks), layout, self.lines),
            None => replace_lines(blocks, &mut self.lines),
        }
        if let Some(properties) = self.properties {
            properties.write(document);
        }
        document.counters.extend(self.effects.inserted.iter().copied());
        self.effects
    }
}

fn replace_lines(blocks: &mut [Block], lines: &mut BTreeMap<BlockId, Line>) {
    for block in blocks {
        if lines.is_empty() {
            return;
        }
        if lines.contains_key(&block.id)
            && let Some(line) = lines.remove(&block.id)
        {
            block.line = line;
        }
        if !block.body.is_empty() || !block.arms.is_empty() {
            replace_lines(&mut block.body, lines);
            replace_lines(&mut block.arms, lines);
        }
    }
}

/// Moves the old lines into the new tree, since cloning them would cost far more.
fn rebuild(old: Vec<Block>, layout: Layout, mut lines: BTreeMap<BlockId, Line>) -> Vec<Block> {
    let mut old_lines = Vec::with_capacity(layout.len());
    take_lines(old, &mut old_lines);
    let rows = layout.into_iter().filter_map(|placed| {
        let line = lines
            .remove(&placed.id)
            .or_else(|| old_lines.get_mut(placed.original_index?)?.take())?;
        Some((placed, line))
    });
    build(&mut rows.peekable(), 1)
}

fn take_lines(blocks: Vec<Block>, lines: &mut Vec<Option<Line>>) {
    for block in blocks {
        lines.push(Some(block.line));
        take_lines(block.body, lines);
        take_lines(block.arms, lines);
    }
}

fn build(rows: &mut Peekable<impl Iterator<Item = (Placed, Line)>>, depth: usize) -> Vec<Block> {
    let mut blocks = Vec::new();
    while let Some((placed, line)) = rows.next_if(|(placed, _)| placed.depth == depth) {
        let mut body = build(rows, depth + 1);
        let arms = body.split_off(body.partition_point(|child| !child.statement().is_arm()));
        blocks.push(Block { id: placed.id, line, body, arms });
    }
    blocks
}

//! Turns the program into another with few operations, so that blocks keep their ids.

use runaway_program::{Block, BlockId, Line, Program};

use super::matching::{Outline, match_blocks};
use super::sequence::hunks;
use super::writer::Writer;
use crate::arena::{Gap, Node};
use crate::message::Row;
use crate::refusal::Refusal;
use crate::shape::Shape;

pub struct Retyped {
    /// The id that each block of the new program now has, in the order of their lines.
    pub ids: Vec<BlockId>,
    /// The blocks that were inserted, moved or changed.
    pub touched: Vec<BlockId>,
}

pub fn retype(writer: &mut Writer<'_>, program: &Program) -> Result<Retyped, Refusal> {
    let mut old = Outline::new();
    let mut old_nodes = vec![Node::TOP];
    for (node, depth) in writer.arena().descendants(Node::TOP) {
        let id = writer.arena()[node].id;
        old.push(writer.line(id).ok_or(Refusal::Gone)?, depth);
        old_nodes.push(node);
    }
    let mut new = Outline::new();
    let mut lines = Vec::new();
    for block in &program.blocks {
        flatten(block, 1, &mut new, &mut lines);
    }
    let partners = match_blocks(&mut old, &mut new);

    let mut ids = Vec::new();
    for partner in &partners[1..] {
        ids.push(match partner {
            Some(old) => writer.arena()[old_nodes[*old]].id,
            None => writer.new_id()?,
        });
    }
    let mut script =
        Script { writer, old, old_nodes, new, lines, partners, ids, touched: Vec::new() };
    script.change_lines()?;
    // From the top down, so that a block is in its final place before anything is moved into it.
    for parent in 0..script.new.items.len() {
        script.arrange_children(parent)?;
    }
    script.remove_unmatched()?;
    Ok(Retyped { ids: script.ids, touched: script.touched })
}

fn flatten<'a>(block: &'a Block, depth: usize, outline: &mut Outline, lines: &mut Vec<&'a Line>) {
    outline.push(&block.line, depth);
    lines.push(&block.line);
    for child in block.body.iter().chain(&block.arms) {
        flatten(child, depth + 1, outline, lines);
    }
}

/// What must happen to a block of the new program, once its parent is in place.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Stay,
    Move,
    Insert,
}

/// Writes an edit script. A plain index is into the items of `new`, where 0 is the top level.
struct Script<'s, 'a> {
    writer: &'s mut Writer<'a>,
    old: Outline,
    old_nodes: Vec<Node>,
    new: Outline,
    partners: Vec<Option<usize>>,
    /// These two have nothing for the top level.
    lines: Vec<&'s Line>,
    ids: Vec<BlockId>,
    touched: Vec<BlockId>,
}

impl Script<'_, '_> {
    fn id(&self, index: usize) -> BlockId {
        self.ids[index - 1]
    }

    fn shape(&self, index: usize) -> Shape {
        Shape::of(&self.lines[index - 1].statement)
    }

    fn node(&mut self, index: usize) -> Result<Node, Refusal> {
        if let Some(old) = self.partners[index] {
            return Ok(self.old_nodes[old]);
        }
        let id = self.id(index);
        self.writer.arena().find(id).ok_or(Refusal::Gone)
    }

    fn change_lines(&mut self) -> Result<(), Refusal> {
        for index in 1..self.new.items.len() {
            let Some(old) = self.partners[index] else { continue };
            if self.old.items[old].text != self.new.items[index].text {
                self.writer.set_line(self.id(index), self.lines[index - 1])?;
                self.touched.push(self.id(index));
            }
        }
        Ok(())
    }

    fn fates(&self, parent: usize) -> Vec<Fate> {
        let children = &self.new.items[parent].children;
        let partners = children.iter().map(|&child| self.partners[child]);
        let Some(old_parent) = self.partners[parent] else {
            // Its new children were inserted with it.
            return partners
                .map(|partner| if partner.is_some() { Fate::Move } else { Fate::Stay })
                .collect();
        };
        let old_children = self.old.items[old_parent].children.iter().copied().map(Some);
        let mut fates = vec![Fate::Stay; children.len()];
        if !old_children.clone().eq(partners.clone()) {
            for place in hunks(old_children, partners).into_iter().flat_map(|[_, new]| new) {
                fates[place] = if self.partners[children[place]].is_some() {
                    Fate::Move
                } else {
                    Fate::Insert
                };
            }
        }
        fates
    }

    fn arrange_children(&mut self, parent: usize) -> Result<(), Refusal> {
        let children = self.new.items[parent].children.iter().copied();
        let fated: Vec<_> = children
            .zip(self.fates(parent))
            .map(|(child, fate)| (child, fate, self.shape(child)))
            .collect();
        let mut previous = None;
        for run in fated.chunk_by(|(_, left, before), (_, right, after)| {
            left == right && before.is_arm() == after.is_arm()
        }) {
            let (_, fate, shape) = run[0];
            let blocks: Vec<_> = run.iter().map(|&(child, ..)| child).collect();
            match fate {
                Fate::Stay => {}
                Fate::Move => {
                    let gap = self.gap(parent, previous, shape)?;
                    let nodes = blocks
                        .iter()
                        .map(|&block| self.node(block))
                        .collect::<Result<Vec<_>, _>>()?;
                    self.writer.move_nodes(gap, &nodes)?;
                }
                Fate::Insert => {
                    let gap = self.gap(parent, previous, shape)?;
                    let mut rows = Vec::new();
                    for &block in &blocks {
                        self.add_new_rows(block, 0, &mut rows);
                    }
                    self.writer.insert(gap, shape, rows)?;
                }
            }
            if fate != Fate::Stay {
                self.touched.extend(blocks.iter().map(|&block| self.ids[block - 1]));
            }
            previous = blocks.last().copied();
        }
        Ok(())
    }

    /// Where a block of this shape goes, to be next after `previous`.
    fn gap(
        &mut self,
        parent: usize,
        previous: Option<usize>,
        shape: Shape,
    ) -> Result<Gap, Refusal> {
        let parent = self.node(parent)?;
        let previous = previous.map(|previous| self.node(previous)).transpose()?;
        let gap = Gap { parent, previous };
        if !shape.is_arm() {
            return Ok(gap);
        }
        // Blocks that are about to leave the body may still stand between it and the arms.
        let arena = self.writer.arena();
        let end_of_body =
            arena.following(gap).take_while(|&node| !arena[node].shape.is_arm()).last();
        Ok(Gap { parent, previous: end_of_body.or(previous) })
    }

    /// A new block and the new blocks in it. Old ones are moved in afterwards.
    fn add_new_rows(&self, index: usize, depth: usize, rows: &mut Vec<Row>) {
        let item = &self.new.items[index];
        rows.push(Row { id: self.id(index), depth, text: item.text.clone() });
        for &child in item.children.iter().filter(|&&child| self.partners[child].is_none()) {
            self.add_new_rows(child, depth + 1, rows);
        }
    }

    fn remove_unmatched(&mut self) -> Result<(), Refusal> {
        let mut is_kept = vec![false; self.old.items.len()];
        for &old in self.partners.iter().flatten() {
            is_kept[old] = true;
        }
        let outermost =
            (0..is_kept.len()).filter(|&old| !is_kept[old] && is_kept[self.old.items[old].parent]);
        let nodes: Vec<_> = outermost.map(|old| self.old_nodes[old]).collect();
        self.writer.remove(&nodes)
    }
}

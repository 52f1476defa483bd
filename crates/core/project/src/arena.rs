//! The shape of a program as linked lists, in which a block is found or moved in constant time.
//!
//! A message may hold an operation for every block, and searching the tree for each would take
//! quadratic time. Here a block's children are one list: its body, and then its arms.

use std::collections::HashMap;
use std::iter::successors;
use std::ops::{Index, IndexMut};

use runaway_program::{Block, BlockId, Fault, Line, Program, limits};
use runaway_words::thousands;

use crate::message::Anchor;
use crate::refusal::Refusal;
use crate::shape::Shape;

/// How many neighbours on each side an anchor names, in case the nearest are deleted.
const NEIGHBOURS: usize = 3;
/// Halfway through a message a tree may be deeper than is legal, but never nearly this deep.
const MOST_ANCESTORS: usize = 10 * limits::NESTING;

/// A block of the arena, or its top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(u32);

impl Node {
    pub const TOP: Self = Self(0);

    /// For a block of the original program, its place in the order of the lines.
    pub fn original_index(self) -> usize {
        self.0 as usize - 1
    }
}

/// The gap among the children of `parent` that follows `previous`, or else comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub parent: Node,
    pub previous: Option<Node>,
}

pub struct Entry<'a> {
    pub id: BlockId,
    pub shape: Shape,
    /// `None` if the block has been added since the arena was made.
    pub original: Option<&'a Line>,
    parent: Node,
    previous: Option<Node>,
    next: Option<Node>,
    first_child: Option<Node>,
    last_child: Option<Node>,
}

impl<'a> Entry<'a> {
    fn new(id: BlockId, shape: Shape, original: Option<&'a Line>) -> Self {
        Self {
            id,
            shape,
            original,
            parent: Node::TOP,
            previous: None,
            next: None,
            first_child: None,
            last_child: None,
        }
    }
}

pub struct Arena<'a> {
    entries: Vec<Entry<'a>>,
    nodes: HashMap<BlockId, Node>,
}

impl<'a> Index<Node> for Arena<'a> {
    type Output = Entry<'a>;

    fn index(&self, node: Node) -> &Entry<'a> {
        &self.entries[node.0 as usize]
    }
}

impl<'a> IndexMut<Node> for Arena<'a> {
    fn index_mut(&mut self, node: Node) -> &mut Entry<'a> {
        &mut self.entries[node.0 as usize]
    }
}

impl<'a> Arena<'a> {
    pub fn new(program: &'a Program) -> Self {
        let count = program.walk().count();
        let mut arena =
            Self { entries: Vec::with_capacity(count + 1), nodes: HashMap::with_capacity(count) };
        arena.entries.push(Entry::new(BlockId::default(), Shape::Compound, None));
        for block in &program.blocks {
            arena.add_original(block, Node::TOP);
        }
        arena
    }

    fn add_original(&mut self, block: &'a Block, parent: Node) {
        let node = self.add(block.id, Shape::of(block.statement()), self.end_of(parent));
        self[node].original = Some(&block.line);
        for child in block.body.iter().chain(&block.arms) {
            self.add_original(child, node);
        }
    }

    pub fn find(&self, id: BlockId) -> Option<Node> {
        self.nodes.get(&id).copied()
    }

    /// As [`Self::find`], where `None` means the top level.
    pub fn find_parent(&self, id: Option<BlockId>) -> Option<Node> {
        id.map_or(Some(Node::TOP), |id| self.find(id))
    }

    pub fn parent_id(&self, parent: Node) -> Option<BlockId> {
        (parent != Node::TOP).then(|| self[parent].id)
    }

    pub fn ids(&self, nodes: &[Node]) -> Vec<BlockId> {
        nodes.iter().map(|&node| self[node].id).collect()
    }

    pub fn children(&self, parent: Node) -> impl Iterator<Item = Node> {
        self.following(Gap { parent, previous: None })
    }

    /// The siblings after a gap, nearest first.
    pub fn following(&self, gap: Gap) -> impl Iterator<Item = Node> {
        let first =
            gap.previous.map_or(self[gap.parent].first_child, |previous| self[previous].next);
        successors(first, |&node| self[node].next)
    }

    /// The siblings before a gap, nearest first.
    pub fn preceding(&self, gap: Gap) -> impl Iterator<Item = Node> {
        successors(gap.previous, |&node| self[node].previous)
    }

    /// All that `root` holds, in the order of the lines, each with its depth. Children have 1.
    pub fn descendants(&self, root: Node) -> Vec<(Node, usize)> {
        self.descendants_where(root, |_| true)
    }

    /// As [`Self::descendants`], but it looks inside only the blocks for which `enter` is true.
    pub fn descendants_where(
        &self,
        root: Node,
        enter: impl Fn(Node) -> bool,
    ) -> Vec<(Node, usize)> {
        let mut found = Vec::new();
        let mut pending = Vec::from_iter(self[root].first_child.map(|child| (child, 1)));
        while let Some((node, depth)) = pending.pop() {
            found.push((node, depth));
            pending.extend(self[node].next.map(|next| (next, depth)));
            pending.extend(
                self[node].first_child.filter(|_| enter(node)).map(|child| (child, depth + 1)),
            );
        }
        found
    }

    pub fn gap_before(&self, node: Node) -> Gap {
        Gap { parent: self[node].parent, previous: self[node].previous }
    }

    pub fn gap_after(&self, node: Node) -> Gap {
        Gap { parent: self[node].parent, previous: Some(node) }
    }

    pub fn end_of(&self, parent: Node) -> Gap {
        Gap { parent, previous: self[parent].last_child }
    }

    /// The block itself, or for an `elif` or `else`, its `if`.
    pub fn statement_of(&self, node: Node) -> Node {
        let parent = self[node].parent;
        if self[node].shape.is_arm() && parent != Node::TOP { parent } else { node }
    }

    pub fn add(&mut self, id: BlockId, shape: Shape, gap: Gap) -> Node {
        let node = Node(self.entries.len() as u32);
        self.entries.push(Entry::new(id, shape, None));
        self.nodes.insert(id, node);
        self.attach(node, gap);
        node
    }

    /// Takes a block out, with all that it holds.
    pub fn remove(&mut self, root: Node) {
        self.detach(root);
        self.nodes.remove(&self.entries[root.0 as usize].id);
        for (node, _) in self.descendants(root) {
            self.nodes.remove(&self.entries[node.0 as usize].id);
        }
    }

    pub fn move_to(&mut self, node: Node, gap: Gap) -> Result<(), Refusal> {
        let ancestors =
            successors(Some(gap.parent), |&above| (above != Node::TOP).then(|| self[above].parent));
        for (count, ancestor) in ancestors.enumerate() {
            if ancestor == node {
                return Err(Refusal::IntoItself);
            }
            if count > MOST_ANCESTORS {
                return Err(too_deep());
            }
        }
        if gap.previous != Some(node) {
            self.detach(node);
            self.attach(node, gap);
        }
        Ok(())
    }

    fn attach(&mut self, node: Node, gap: Gap) {
        let next = self.following(gap).next();
        self[node].parent = gap.parent;
        self.link(gap.parent, gap.previous, Some(node));
        self.link(gap.parent, Some(node), next);
    }

    fn detach(&mut self, node: Node) {
        self.link(self[node].parent, self[node].previous, self[node].next);
    }

    /// Makes two children neighbours. `None` is an end of the list.
    fn link(&mut self, parent: Node, left: Option<Node>, right: Option<Node>) {
        match left {
            Some(left) => self[left].next = right,
            None => self[parent].first_child = right,
        }
        match right {
            Some(right) => self[right].previous = left,
            None => self[parent].last_child = left,
        }
    }

    /// Names a gap for blocks of this shape. Blocks that are `leaving` do not count as neighbours.
    pub fn anchor(&self, gap: Gap, shape: Shape, leaving: impl Fn(Node) -> bool) -> Anchor {
        // A body and the arms after it grow apart from each other, so neither places the other.
        let is_alike = |node: &Node| self[*node].shape.is_arm() == shape.is_arm();
        let stays = |node: &Node| !leaving(*node);
        let after = self.preceding(gap).take_while(is_alike).filter(stays).take(NEIGHBOURS);
        let before = self.following(gap).take_while(is_alike).filter(stays).take(NEIGHBOURS);
        Anchor {
            parents: vec![self.parent_id(gap.parent)],
            after: after.map(|node| self[node].id).collect(),
            before: before.map(|node| self[node].id).collect(),
        }
    }

    /// As [`Self::anchor`]. If the parent is deleted, it leads to where the parent stood.
    pub fn anchor_with_fallbacks(&self, gap: Gap, shape: Shape) -> Anchor {
        let mut anchor = self.anchor(gap, shape, |_| false);
        let mut inner = gap.parent;
        while inner != Node::TOP && !shape.is_arm() {
            let outer_gap = self.gap_after(self.statement_of(inner));
            let outer = self.anchor(outer_gap, shape, |_| false);
            anchor.parents.extend(outer.parents);
            anchor.after.extend(outer.after);
            anchor.before.extend(outer.before);
            inner = outer_gap.parent;
        }
        anchor
    }

    /// Where an anchor leads now, for a block of this shape.
    pub fn resolve(&self, anchor: &Anchor, shape: Shape) -> Result<Gap, Refusal> {
        let parent =
            anchor.parents.iter().find_map(|&id| self.find_parent(id)).ok_or(Refusal::Gone)?;
        let sibling = |id: &BlockId| self.find(*id).filter(|&node| self[node].parent == parent);
        if let Some(node) = anchor.after.iter().find_map(sibling) {
            return Ok(self.gap_after(node));
        }
        if let Some(node) = anchor.before.iter().find_map(sibling) {
            return Ok(self.gap_before(node));
        }
        let previous =
            self.preceding(self.end_of(parent)).find(|&node| shape.can_follow(self[node].shape));
        Ok(Gap { parent, previous })
    }

    /// Every block as [`Self::descendants`] gives them, if the parser would accept this tree.
    pub fn checked_order(&self) -> Result<Vec<(Node, usize)>, Refusal> {
        let order = self.descendants(Node::TOP);
        let mut bodies_around = vec![0; self.entries.len()];
        let mut characters = 0;
        for &(node, _) in &order {
            let Entry { shape, parent, previous, .. } = self[node];
            let parent_shape = (parent != Node::TOP).then(|| self[parent].shape);
            shape.check_place(parent_shape, previous.map(|previous| self[previous].shape))?;

            // An arm stands level with its `if`.
            let nesting =
                bodies_around[parent.0 as usize] + usize::from(shape.has_body() && !shape.is_arm());
            if nesting > limits::NESTING {
                return Err(too_deep());
            }
            bodies_around[node.0 as usize] = nesting;
            characters += usize::from(shape == Shape::Character);
        }
        // The parser lets one character too many through, for the checks to report.
        if order.len() - characters.min(limits::CHARACTERS + 1) > limits::BLOCKS {
            return Err(Fault::TooManyBlocks { most: thousands(limits::BLOCKS) }.into());
        }
        Ok(order)
    }
}

fn too_deep() -> Refusal {
    Fault::NestedTooDeep { most: limits::NESTING }.into()
}

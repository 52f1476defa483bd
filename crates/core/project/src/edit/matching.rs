//! Decides which blocks of a typed program are which blocks of the old one.
//!
//! The surest evidence goes first:
//! 1. Down the tree, siblings are diffed by all that they say and hold, then by their own lines.
//! 2. What is left is matched with the same text anywhere else. It was moved or indented.
//! 3. What is still left is matched with a like block at the same spot. It was changed.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher as _};
use std::mem::discriminant;

use runaway_program::Line;

use super::sequence::hunks;
use crate::shape::Shape;

/// A program as a flat list in the order of its lines, with the top level as item 0.
pub struct Outline {
    pub items: Vec<Item>,
    /// The latest item at each depth.
    open: Vec<usize>,
}

#[derive(Default)]
pub struct Item {
    pub text: String,
    pub parent: usize,
    /// Its body, and then its arms.
    pub children: Vec<usize>,
    /// Hashes of ever less of the block. Each covers its [`Shape::family`].
    subtree: u64,
    line: u64,
    command: u64,
    family: u64,
}

impl Outline {
    pub fn new() -> Self {
        Self { items: vec![Item::default()], open: vec![0] }
    }

    /// `depth` is 1 at the top level, and an arm is one deeper than its `if`.
    pub fn push(&mut self, line: &Line, depth: usize) {
        self.open.truncate(depth);
        let parent = self.open[depth - 1];
        let index = self.items.len();
        self.open.push(index);
        self.items[parent].children.push(index);

        let text = line.to_string();
        let statement = &line.statement;
        self.items.push(Item {
            parent,
            children: Vec::new(),
            subtree: 0,
            line: hash(&text),
            command: hash((discriminant(statement), statement.call().map(|call| &call.name))),
            family: hash(Shape::of(statement).family()),
            text,
        });
    }

    fn hash_subtrees(&mut self) {
        for index in (0..self.items.len()).rev() {
            let item = &self.items[index];
            let children: Vec<_> =
                item.children.iter().map(|&child| self.items[child].subtree).collect();
            self.items[index].subtree = hash((item.line, children));
        }
    }
}

/// A collision can only pair two blocks that differ, and their differences are then still made.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// For each item of `new`, the item of `old` that it is, if any.
pub fn match_blocks(old: &mut Outline, new: &mut Outline) -> Vec<Option<usize>> {
    old.hash_subtrees();
    new.hash_subtrees();
    let mut matcher = Matcher {
        old: &old.items,
        new: &new.items,
        is_taken: vec![false; old.items.len()],
        partners: vec![None; new.items.len()],
        unmatched: Vec::new(),
    };
    matcher.pair(0, 0);
    matcher.match_anywhere(|item| item.subtree);
    matcher.match_anywhere(|item| item.line);
    while let Some(stretch) = matcher.unmatched.pop() {
        for rest in matcher.match_in_order(stretch, |item| item.command) {
            matcher.match_in_order(rest, |item| item.family);
        }
    }
    matcher.partners
}

/// Some old siblings, and the new ones that stand in their place.
struct Stretch {
    old: Vec<usize>,
    new: Vec<usize>,
}

type Key = fn(&Item) -> u64;

struct Matcher<'a> {
    old: &'a [Item],
    new: &'a [Item],
    is_taken: Vec<bool>,
    partners: Vec<Option<usize>>,
    /// Stretches in which no two lines are the same.
    unmatched: Vec<Stretch>,
}

impl Matcher<'_> {
    /// Pairs two blocks, and then those of their children that have not changed their lines.
    fn pair(&mut self, old: usize, new: usize) {
        self.is_taken[old] = true;
        self.partners[new] = Some(old);
        let children =
            Stretch { old: self.old[old].children.clone(), new: self.new[new].children.clone() };
        for changed in self.match_in_order(children, |item| item.subtree) {
            let rest = self.match_in_order(changed, |item| item.line);
            self.unmatched.extend(rest);
        }
    }

    /// Pairs what a diff by `key` finds in common, and returns the stretches between.
    fn match_in_order(&mut self, Stretch { mut old, mut new }: Stretch, key: Key) -> Vec<Stretch> {
        old.retain(|&index| !self.is_taken[index]);
        new.retain(|&index| self.partners[index].is_none());
        if old.is_empty() || new.is_empty() {
            return Vec::new();
        }
        let old_keys = old.iter().map(|&index| key(&self.old[index]));
        let new_keys = new.iter().map(|&index| key(&self.new[index]));
        let hunks = hunks(old_keys, new_keys);

        let mut rest = Vec::new();
        let mut old_next = 0;
        let mut new_next = 0;
        for [old_range, new_range] in hunks {
            self.pair_all(&old[old_next..old_range.start], &new[new_next..new_range.start]);
            old_next = old_range.end;
            new_next = new_range.end;
            rest.push(Stretch { old: old[old_range].to_vec(), new: new[new_range].to_vec() });
        }
        self.pair_all(&old[old_next..], &new[new_next..]);
        rest
    }

    fn pair_all(&mut self, old: &[usize], new: &[usize]) {
        for (&old, &new) in old.iter().zip(new) {
            self.pair(old, new);
        }
    }

    /// Pairs blocks with the same `key`, wherever they are, in the order of their lines.
    fn match_anywhere(&mut self, key: Key) {
        let mut candidates: HashMap<u64, VecDeque<usize>> = HashMap::new();
        for (index, item) in self.old.iter().enumerate() {
            if !self.is_taken[index] {
                candidates.entry(key(item)).or_default().push_back(index);
            }
        }
        for new in 0..self.new.len() {
            if self.partners[new].is_some() {
                continue;
            }
            let Some(queue) = candidates.get_mut(&key(&self.new[new])) else { continue };
            if let Some(old) =
                std::iter::from_fn(|| queue.pop_front()).find(|&old| !self.is_taken[old])
            {
                self.pair(old, new);
            }
        }
    }
}

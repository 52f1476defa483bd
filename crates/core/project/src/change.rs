//! The few small changes that every edit is made of. Making one gives back its opposite.

use runaway_model::{Folder, Name};
use runaway_program::{Block, BlockId, Line};

use crate::{Document, Drafts};

/// One of the lists of blocks in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Top,
    Body(BlockId),
    Arms(BlockId),
}

#[derive(Clone, Debug)]
pub enum Change {
    Splice {
        list: List,
        at: usize,
        remove: usize,
        insert: Vec<Block>,
    },
    Line(BlockId, Line),
    /// Many lines in one pass over the tree.
    Lines(std::collections::BTreeMap<BlockId, Line>),
    Fold(BlockId, bool),
    Name(String),
    Drafts(Drafts),
    Model(Name, Option<Folder>),
    Media(Folder),
    Whole(Box<Document>),
}

fn find_mut(blocks: &mut [Block], id: BlockId) -> Option<&mut Block> {
    blocks.iter_mut().find_map(|block| {
        if block.id == id {
            Some(block)
        } else if block.body.is_empty() && block.arms.is_empty() {
            None
        } else {
            find_mut(&mut block.body, id).or_else(|| find_mut(&mut block.arms, id))
        }
    })
}

impl Change {
    /// `None`, and nothing done, if it names something that is not there.
    pub fn make(self, document: &mut Document) -> Option<Self> {
        use std::mem::replace;
        let top = &mut document.program.blocks;
        Some(match self {
            Self::Splice { list, at, remove, insert } => {
                let blocks = match list {
                    List::Top => top,
                    List::Body(id) => &mut find_mut(top, id)?.body,
                    List::Arms(id) => &mut find_mut(top, id)?.arms,
                };
                blocks.get(at..at + remove)?;
                Self::Splice {
                    list,
                    at,
                    remove: insert.len(),
                    insert: blocks.splice(at..at + remove, insert).collect(),
                }
            }
            Self::Line(id, line) => Self::Line(id, replace(&mut find_mut(top, id)?.line, line)),
            Self::Lines(mut lines) => {
                let mut swap = |block: &mut Block| {
                    lines.get_mut(&block.id).into_iter().for_each(|line| std::mem::swap(line, &mut block.line));
                };
                top.iter_mut().for_each(|block| block.for_each_mut(&mut swap));
                Self::Lines(lines)
            }
            Self::Fold(id, true) => Self::Fold(id, !document.folded.insert(id)),
            Self::Fold(id, false) => Self::Fold(id, document.folded.remove(&id)),
            Self::Name(name) => Self::Name(replace(&mut document.name, name)),
            Self::Drafts(drafts) => Self::Drafts(replace(&mut document.drafts, drafts)),
            Self::Model(name, Some(folder)) => Self::Model(name.clone(), document.models.insert(name, folder)),
            Self::Model(name, None) => Self::Model(name.clone(), document.models.remove(&name)),
            Self::Media(media) => Self::Media(replace(&mut document.media, media)),
            Self::Whole(whole) => Self::Whole(Box::new(replace(document, *whole))),
        })
    }

    pub fn is_to_program(&self) -> bool {
        matches!(self, Self::Splice { .. } | Self::Line(..) | Self::Lines(_))
    }

    /// Whether undoing `self` also undoes all that `later` would.
    pub fn covers(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Line(first, _), Self::Line(second, _)) => first == second,
            (Self::Model(first, _), Self::Model(second, _)) => first == second,
            (Self::Drafts(_), Self::Drafts(_)) => true,
            _ => false,
        }
    }

    /// The blocks that making this change will put in place or alter.
    pub fn blocks(&self) -> Vec<BlockId> {
        match self {
            Self::Splice { insert, .. } => insert.iter().map(|block| block.id).collect(),
            Self::Line(id, _) | Self::Fold(id, _) => vec![*id],
            Self::Lines(lines) => lines.keys().copied().collect(),
            Self::Name(_) | Self::Drafts(_) | Self::Model(..) | Self::Media(_) | Self::Whole(_) => Vec::new(),
        }
    }
}

use std::collections::VecDeque;

use runaway_program::BlockId;

use crate::change::Change;
use crate::edit::Editing;
use crate::{Document, Edit, Refusal};

const MOST_STEPS: usize = 1000;

/// Edits that follow one another with the same gesture, such as the many of one drag, are one step of undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture(pub u64);

/// Changes to make in the reverse of their order here.
type Step = Vec<Change>;

/// A document with its history.
#[derive(Debug, Default)]
pub struct Project {
    document: Document,
    last_id: u32,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    gesture: Option<Gesture>,
    revision: u64,
}

impl Project {
    pub fn new(document: Document) -> Self {
        let last_id = document.program.walk().map(|block| block.id.0).max().unwrap_or(0);
        Self { document, last_id, ..Self::default() }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Goes up whenever the document changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes the whole edit or none of it, and gives the blocks that it put in place or altered.
    pub fn apply(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<Vec<BlockId>, Refusal> {
        let is_typing = matches!(edit, Edit::Type(_));
        let mut editing = Editing {
            document: &mut self.document,
            last_id: &mut self.last_id,
            opposites: Vec::new(),
            touched: Vec::new(),
        };
        let mut result = editing.edit(edit);
        // Mending the unfinished text later would undo this change to the blocks, so the text steps aside.
        if result.is_ok() && !is_typing && editing.opposites.iter().any(Change::is_to_program) {
            let mut drafts = editing.document.drafts.clone();
            if let Some(unfinished) = drafts.unfinished.take() {
                drafts.set_aside.push(unfinished);
                result = editing.change(Change::Drafts(drafts));
            }
        }
        let Editing { mut opposites, touched, .. } = editing;
        if let Err(refusal) = result {
            self.replay(opposites);
            return Err(refusal);
        }
        if opposites.is_empty() {
            return Ok(touched);
        }

        self.revision += 1;
        self.redo.clear();
        match self.undo.back_mut().filter(|_| gesture.is_some() && gesture == self.gesture) {
            Some(step) => {
                opposites.retain(|later| !step.last().is_some_and(|last| last.covers(later)));
                step.append(&mut opposites);
            }
            None => self.undo.push_back(opposites),
        }
        self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
        self.gesture = gesture;
        Ok(touched)
    }

    /// Takes back a gesture that is under way, as if it had never begun.
    pub fn cancel(&mut self, gesture: Gesture) {
        if self.gesture == Some(gesture) {
            self.undo();
            self.redo.pop();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Gives the blocks that came back or changed, if there was anything to undo.
    pub fn undo(&mut self) -> Option<Vec<BlockId>> {
        let step = self.undo.pop_back()?;
        let (opposite, touched) = self.travel(step);
        self.redo.push(opposite);
        Some(touched)
    }

    pub fn redo(&mut self) -> Option<Vec<BlockId>> {
        let step = self.redo.pop()?;
        let (opposite, touched) = self.travel(step);
        self.undo.push_back(opposite);
        Some(touched)
    }

    fn travel(&mut self, step: Step) -> (Step, Vec<BlockId>) {
        self.gesture = None;
        self.revision += 1;
        let touched = step.iter().flat_map(Change::blocks).collect();
        (self.replay(step), touched)
    }

    fn replay(&mut self, step: Step) -> Step {
        step.into_iter().rev().filter_map(|change| change.make(&mut self.document)).collect()
    }
}

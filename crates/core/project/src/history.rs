//! One author's undo and redo stacks.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::message::{MessageKind, Op};

const MOST_STEPS: usize = 1000;
/// How far back in a step to look for an operation that makes a later one needless.
const MOST_LOOKED_BACK: usize = 64;

/// Names a step of undo, on whichever stack it is. A later step is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepId(pub(crate) u64);

/// What one of the author's own messages does to the history.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// It starts this step, or adds to it.
    Edit(StepId),
    Undo(StepId),
    Redo(StepId),
    /// An undo that cannot be redone.
    Cancel(StepId),
}

#[derive(Clone, Debug)]
struct Step {
    id: StepId,
    /// The position in the log of its first message.
    since: u64,
    /// To be applied backwards. Shared, since a replica clones the history to rebase.
    inverse: Arc<Vec<Op>>,
}

#[derive(Clone, Debug, Default)]
pub struct History {
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
}

impl History {
    pub fn next_undo(&self) -> Option<StepId> {
        self.undo.back().map(|step| step.id)
    }

    pub fn next_redo(&self) -> Option<StepId> {
        self.redo.back().map(|step| step.id)
    }

    /// The same steps, all from before the start of a log.
    pub fn for_new_log(&self) -> Self {
        let mut history = self.clone();
        history.undo.iter_mut().chain(&mut history.redo).for_each(|step| step.since = 0);
        history
    }

    /// What the message for an undo or a redo holds. It is empty if there is no such step.
    pub fn reversal(&self, intent: Intent) -> (MessageKind, Vec<Op>) {
        let found = match intent {
            Intent::Edit(_) => None,
            Intent::Undo(id) | Intent::Cancel(id) => {
                find(&self.undo, id).map(|step| (MessageKind::Undo { since: step.since }, step))
            }
            Intent::Redo(id) => {
                find(&self.redo, id).map(|step| (MessageKind::Redo { since: step.since }, step))
            }
        };
        match found {
            Some((kind, step)) => (kind, step.inverse.iter().rev().cloned().collect()),
            None => (MessageKind::Edit, Vec::new()),
        }
    }

    /// Notes what the message at `position` did. `inverse` is empty if it was refused.
    ///
    /// A step whose undo is refused is dropped, or it would bar the way to every earlier step.
    pub fn record(&mut self, intent: Intent, position: u64, inverse: Vec<Op>) {
        match intent {
            Intent::Edit(_) if inverse.is_empty() => {}
            Intent::Edit(id) => {
                self.redo.clear();
                match self.undo.back_mut().filter(|step| step.id == id) {
                    Some(step) => extend(Arc::make_mut(&mut step.inverse), inverse),
                    None => push(&mut self.undo, id, position, inverse),
                }
            }
            Intent::Undo(id) => {
                self.undo.retain(|step| step.id != id);
                push(&mut self.redo, id, position, inverse);
            }
            Intent::Redo(id) => {
                self.redo.retain(|step| step.id != id);
                push(&mut self.undo, id, position, inverse);
            }
            Intent::Cancel(id) => self.undo.retain(|step| step.id != id),
        }
    }
}

fn find(stack: &VecDeque<Step>, id: StepId) -> Option<&Step> {
    stack.iter().rfind(|step| step.id == id)
}

fn push(stack: &mut VecDeque<Step>, id: StepId, since: u64, inverse: Vec<Op>) {
    if !inverse.is_empty() {
        stack.push_back(Step { id, since, inverse: Arc::new(inverse) });
    }
    if stack.len() > MOST_STEPS {
        stack.pop_front();
    }
}

/// A drag sets one slot hundreds of times, and undo needs only the first of the old values.
fn extend(step: &mut Vec<Op>, later: Vec<Op>) {
    for op in later {
        if !is_covered(&op, step) {
            step.push(op);
        }
    }
}

/// Whether `earlier` overwrites the same thing as `op`, with nothing between that relies on it.
fn is_covered(op: &Op, earlier: &[Op]) -> bool {
    let Some(target) = op.overwrites() else { return false };
    let mut overwritten = earlier.iter().rev().take(MOST_LOOKED_BACK).map_while(Op::overwrites);
    overwritten.find(|other| other.overlaps(&target)).is_some_and(|other| other == target)
}

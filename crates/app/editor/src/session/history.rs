//! Lets Undo and Redo go through text that does not parse, as well as through the blocks.
//!
//! A project's history is made of messages, and only one person sees a draft. But a slip must not
//! lose one, so the drafts' earlier states are kept here, each tied to its place in that history.

use std::collections::VecDeque;

use runaway_program::BlockId;
use runaway_project::{Drafts, Edit, Gesture, Project, Refusal, StepId};

/// As many as the project has steps.
const MOST_CHANGES: usize = 1000;

/// The blocks that came back or changed. `None` if there was nothing to undo or to redo.
pub type Travelled = Result<Option<Vec<BlockId>>, Refusal>;

struct Change {
    /// As they were before it. Once it is undone, as they were after it.
    drafts: Drafts,
    gesture: Option<Gesture>,
    /// The project's latest step before it, and after it. They differ if it changed blocks too.
    step_before: Option<StepId>,
    step_after: Option<StepId>,
}

impl Change {
    fn has_step(&self) -> bool {
        self.step_before != self.step_after
    }
}

#[derive(Default)]
pub struct DraftHistory {
    done: VecDeque<Change>,
    undone: Vec<Change>,
}

impl DraftHistory {
    /// As [`Project::apply`].
    pub fn apply(
        &mut self,
        project: &mut Project,
        edit: Edit,
        gesture: Option<Gesture>,
    ) -> Result<Vec<BlockId>, Refusal> {
        let drafts = project.document().drafts.clone();
        let step_before = project.next_undo();
        let touched = project.apply(edit, gesture)?;
        let step_after = project.next_undo();
        let are_drafts_changed = project.document().drafts != drafts;
        if !are_drafts_changed && step_after == step_before {
            return Ok(touched);
        }
        self.undone.clear();
        let is_continued = |last: &&mut Change| {
            gesture.is_some() && last.gesture == gesture && last.step_after == step_before
        };
        if let Some(last) = self.done.back_mut().filter(is_continued) {
            last.step_after = step_after;
        } else if are_drafts_changed || matches!(gesture, Some(Gesture::Typing(_))) {
            // A burst is kept from its first key, since a later one may leave the text unfinished.
            if self.done.len() == MOST_CHANGES {
                self.done.pop_front();
            }
            self.done.push_back(Change { drafts, gesture, step_before, step_after });
        }
        Ok(touched)
    }

    /// Where the change that Undo would take back is, unless a step of the project's comes first.
    fn next_undo(&self, project: &Project) -> Option<usize> {
        let step = project.next_undo();
        // A step may have been cancelled, and a burst of typing may have ended where it began.
        let still_counts = |change: &Change| {
            change.step_after <= step
                && (change.has_step() || change.drafts != project.document().drafts)
        };
        self.done
            .iter()
            .rposition(still_counts)
            .filter(|&index| self.done[index].step_after == step)
    }

    fn is_next_redo(change: &Change, project: &Project) -> bool {
        if change.has_step() {
            change.step_after == project.next_redo()
        } else {
            change.step_before == project.next_undo()
        }
    }

    pub fn can_undo(&self, project: &Project) -> bool {
        project.can_undo() || self.next_undo(project).is_some()
    }

    pub fn can_redo(&self, project: &Project) -> bool {
        project.can_redo()
            || self.undone.last().is_some_and(|change| Self::is_next_redo(change, project))
    }

    pub fn undo(&mut self, project: &mut Project) -> Travelled {
        let due = self.next_undo(project).and_then(|index| self.done.drain(index..).next());
        let Some(mut change) = due else { return project.undo() };
        let touched = Self::cross(&mut change, project, Project::undo)?;
        // What is typed next is a step of its own, however soon it comes.
        change.gesture = None;
        self.undone.push(change);
        Ok(touched)
    }

    pub fn redo(&mut self, project: &mut Project) -> Travelled {
        let due = self.undone.pop_if(|change| Self::is_next_redo(change, project));
        let Some(mut change) = due else { return project.redo() };
        let touched = Self::cross(&mut change, project, Project::redo)?;
        self.done.push_back(change);
        Ok(touched)
    }

    /// Puts the project on the other side of a change.
    fn cross(
        change: &mut Change,
        project: &mut Project,
        step: fn(&mut Project) -> Travelled,
    ) -> Travelled {
        let leaving = project.document().drafts.clone();
        let touched = if change.has_step() { step(project)? } else { Some(Vec::new()) };
        let arriving = std::mem::replace(&mut change.drafts, leaving);
        project.apply(Edit::SetDrafts(arriving), None)?;
        Ok(touched)
    }
}

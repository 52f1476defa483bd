//! Going through a lesson.

use egui::Context;
use runaway_project::{Document, Edit};

use crate::course::Doings;
use crate::editor::Editor;
use crate::panels::Pane;
use crate::player::State;

#[derive(Clone, Copy)]
pub enum Learn {
    GoTo(usize),
    Hint,
    ShowGoal,
    Check,
    /// The project stays, as an ordinary one.
    Leave,
}

impl Editor {
    pub(super) fn learn(&mut self, learn: Learn) {
        let Some(guide) = &mut self.course.guide else { return };
        match learn {
            Learn::GoTo(step) => guide.go_to(step),
            Learn::Hint => guide.show_next_hint(),
            Learn::ShowGoal => {
                guide.showings += 1;
                self.player.stop();
                self.panels.show(crate::panels::Showing::Stage);
            }
            Learn::Check => self.course.mark(&self.workspace, &*self.platform, true),
            Learn::Leave => {
                self.change(
                    Edit::Restore(Box::new(Document { lesson: None, ..self.workspace.document().clone() })),
                    None,
                );
            }
        }
    }

    /// Call once a frame.
    pub(crate) fn keep_lesson_current(&mut self, context: &Context) {
        let Some(guide) = &self.course.guide else { return };
        let (is_new, selected) =
            (guide.goal.is_none(), self.selection.part.and_then(|part| part.expr(&self.workspace)));
        let doings = Doings {
            selected: selected.map(|part| part.to_string()),
            is_run_over: self.player.state() == State::Over && !self.player.is_trial(),
            shows_text: self.panels.animator.shows_text(),
        };
        if self.course.watch(&self.workspace, &doings, &*self.platform) {
            context.request_repaint();
        }
        // The button that opened the lesson has gone, so the keyboard needs somewhere to be.
        if is_new
            && self.course.guide.as_ref().is_some_and(|guide| guide.goal.is_some())
            && self.panels.is_by_keyboard()
        {
            self.panels.go_to(Pane::Palette);
            context.request_repaint();
        }
    }
}

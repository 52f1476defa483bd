//! Opening the Export dialog, and keeping an export going.

use egui::Context;
use runaway_runtime::compile;

use crate::editor::Editor;
use crate::exporting::Take;
use crate::panels::dialogs::{Dialog, ExportForm};
use crate::player::State;

impl Editor {
    fn take(&self) -> Option<Take> {
        self.player.take(compile(self.workspace.program(), &self.workspace.library).ok()?)
    }

    /// Call before Stop, which forgets the run.
    pub(super) fn keep_take(&mut self) {
        if self.player.state() != State::Stopped && !self.player.is_trial() {
            self.last_take = self.take().map(|take| (self.workspace.generation, take));
        }
    }

    pub(super) fn open_export(&mut self) {
        match self.player.state() {
            _ if self.player.is_trial() => self.player.stop(),
            State::Playing => self.player.pause(),
            _ => {}
        }
        self.close_rig();
        self.keep_player_current(false);
        self.player.look_far_ahead(&*self.platform);
        let is_current = |(generation, _): &&(u64, Take)| {
            *generation == self.workspace.generation && self.player.state() == State::Stopped
        };
        let take = self.last_take.as_ref().filter(is_current).map(|(_, take)| take.clone()).or_else(|| self.take());
        self.export = None;
        self.panels.dialogs.open(Dialog::Export(ExportForm::new(take).into()));
    }

    /// An export lasts as long as its dialog is open.
    pub(crate) fn work_on_export(&mut self, context: &Context) {
        let mut job = self.export.take().filter(|_| self.panels.dialogs.is_exporting());
        if job.as_mut().is_some_and(|job| job.work(self)) {
            context.request_repaint();
        }
        self.export = job;
    }
}

//! Starting, winding and stepping the run, and keeping it true to the program.

use std::collections::BTreeSet;
use std::sync::Arc;

use runaway_program::{BlockId, Diagnostic};
use runaway_project::Edit;
use runaway_runtime::{Code, Moment, trace};
use runaway_words::tr;

use super::Order;
use crate::editor::Editor;
use crate::panels::Showing;
use crate::player::{State, Until};

impl Editor {
    /// The functions that are folded are single steps, unless there is a breakpoint inside.
    pub(super) fn closed_functions(&self) -> BTreeSet<BlockId> {
        let (workspace, breakpoints) = (&self.workspace, &self.player.settings.breakpoints);
        let opened: BTreeSet<_> =
            breakpoints.iter().map(|&block| workspace.ancestors(block).last().unwrap_or(block)).collect();
        let functions = workspace.declarations.functions.iter().map(|function| function.block);
        functions.filter(|block| workspace.document().folded.contains(block) && !opened.contains(block)).collect()
    }

    pub(super) fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| self.platform.random())
    }

    fn trace(&self) -> Result<Arc<Code>, Vec<Diagnostic>> {
        trace(self.workspace.program(), &self.workspace.library, &self.closed_functions())
    }

    /// Gives the player the program as it now is. Call once a frame.
    pub(crate) fn keep_player_current(&mut self, is_adjusting: bool) {
        let is_stopped = self.player.state() == State::Stopped;
        let wanted = Some((self.workspace.generation, is_stopped && self.player.timeline().is_none()));
        // While stopped, only the bars are waiting, so a drag or typing need not pay for them at every frame.
        if self.followed == wanted || self.workspace.is_loading() || is_stopped && is_adjusting {
            return;
        }
        if !self.player.is_trial() {
            match self.trace() {
                Ok(code) if is_stopped => self.player.load(code, self.next_seed()),
                code => self.player.follow(code.ok()),
            }
        }
        self.followed = Some((self.workspace.generation, self.player.timeline().is_none()));
    }

    /// Says why not, if the program cannot be run. With `may_restart`, a run that has ended makes way for a new one.
    fn is_ready_to_run(&mut self, may_restart: bool) -> bool {
        if may_restart && self.player.is_spent() {
            self.player.stop();
        }
        if self.player.state() == State::Stopped {
            if self.workspace.retry_models() {
                self.refresh();
            }
            if self.workspace.document().drafts.unfinished.is_some() {
                self.panels.animator.show_text();
                self.notices.say(tr!("play-unfinished-text"));
                return false;
            }
        }
        self.keep_player_current(false);
        let is_ready = !self.workspace.is_loading() && self.player.timeline().is_some() && !self.player.is_outdated();
        if is_ready {
            self.notices.hush();
            self.posing.is_on = false;
        } else if let Some(errors) = self.trace().err().filter(|_| !self.workspace.is_loading()) {
            self.player.was_refused = true;
            self.notices.say(tr!("play-refused", count = errors.len(), first = errors[0].to_string()));
            self.reveal(errors[0].block);
        }
        is_ready
    }

    pub(super) fn seek(&mut self, moment: Moment) {
        if self.player.is_outdated() || self.is_ready_to_run(false) {
            self.player.seek(moment);
        }
    }

    pub(super) fn obey_on_time(&mut self, order: Order) {
        match order {
            Order::PlayOrPause if self.player.state() == State::Playing => self.player.pause(),
            Order::PlayOrPause => {
                if self.is_ready_to_run(true) {
                    self.player.play(Until::End);
                    self.panels.give_keys_to_run(&self.player);
                }
                self.is_play_waiting = self.workspace.is_loading();
            }
            Order::Stop => {
                self.keep_take();
                self.player.stop();
                self.panels.show(Showing::Program);
            }
            Order::Step if self.player.state() != State::Over && self.is_ready_to_run(false) => {
                self.player.play(Until::NextBlock);
            }
            Order::StepBack => self.player.step_back(),
            Order::Loop => self.player.settings.loops ^= true,
            Order::Breakpoint | Order::RunToBlock | Order::JumpToBlock => self.aim_at_block(order),
            _ => {}
        }
    }

    fn aim_at_block(&mut self, order: Order) {
        let Some(block) = self.selection.current() else { return };
        if self.closed_functions().contains(&block) {
            self.change(Edit::Fold(block, false), None);
        }
        match order {
            Order::Breakpoint if !self.player.settings.breakpoints.remove(&block) => {
                self.player.settings.breakpoints.insert(block);
            }
            Order::RunToBlock if self.is_ready_to_run(true) => {
                self.player.play(Until::Block(block));
                self.panels.give_keys_to_run(&self.player);
            }
            Order::JumpToBlock if self.is_ready_to_run(false) => self.player.find(block),
            _ => {}
        }
    }
}

//! Stopping scripts that have not ended: all others, a removed copy's, or all for a new start.

use super::display::Display;
use super::events::Events;
use super::members::OwnValues;
use super::scripts::{ScriptId, Wait};
use super::{Phase, Run};
use crate::code::{Instruction, LAST_END, LAST_FLIGHT};
use crate::value::Value;
use crate::{Code, Event, PartRef};

impl Run {
    /// A branch cannot outlive the blocks that it is in, so those are spared too.
    pub(super) fn stop_others(&mut self, id: ScriptId) {
        self.freeze();
        let (parent, handler) = (self.scripts[id].parent, self.scripts[id].handler);
        let outer_handler =
            self.scripts.keep_only(id, parent, |script| self.lanes.abandon(script, self.now));
        self.events.keep_only(handler.or(outer_handler));
        self.ready.push_front(id);
        self.forget_stopped();
    }

    /// Stops the scripts that run for a copy which has been removed. A command that one has begun
    /// on another body still runs to its end.
    pub(super) fn stop_scripts_of(&mut self, code: &Code, copy: PartRef) {
        self.spend(self.scripts.count());
        let own = self.scripts.all().filter(|(_, script)| script.life == Some(copy));
        for id in own.map(|(id, _)| id).collect::<Vec<_>>() {
            let script = &mut self.scripts[id];
            self.ran[script.next as usize] = true;
            let entry = script.calls.first().map_or(script.next, |call| call.address);
            let is_cut_short = script.parent.is_none()
                && !matches!(code.instructions[script.next as usize], Instruction::End);
            let block = code.sites[entry as usize - 1].block;
            let is_waiting = !matches!(script.wait, Wait::Nothing);
            self.lanes.abandon(script, self.now);
            script.calls.clear();
            (script.parent, script.life) = (None, None);
            match script.wait {
                Wait::Command { subject: Some(other), .. } if self.stage.exists(other) => {
                    script.next = LAST_END;
                }
                Wait::Flight(other) if self.stage.exists(other) => script.next = LAST_FLIGHT,
                _ => self.scripts.remove(id),
            }
            if is_cut_short && is_waiting {
                self.note(block, Some(copy), Event::Outlived);
            }
        }
        self.scripts.forget_gone_sleepers();
        self.forget_stopped();
    }

    fn forget_stopped(&mut self) {
        self.ready.retain(|&waiting| !matches!(self.scripts[waiting].wait, Wait::Gone));
        self.starved.retain(|&waiting| !matches!(self.scripts[waiting].wait, Wait::Gone));
        self.withdraw_questions();
    }

    pub(super) fn stop_all(&mut self) {
        self.freeze();
        for mut script in std::mem::take(&mut self.scripts).into_all() {
            self.lanes.abandon(&mut script, self.now);
        }
        self.ready.clear();
        self.starved.clear();
        self.withdraw_questions();
    }

    /// Time, chance, the journal and what the player is holding all go on.
    pub(super) fn restart(&mut self, code: &Code) {
        self.spend(100 * self.stage.bodies().len() + self.variables.len() + code.handlers.len());
        self.stop_all();
        self.stage.start_again(&code.stage, self.now);
        self.variables.fill(Value::Unset);
        self.own = OwnValues::default();
        self.display = Display::default();
        self.events = Events::new(code);
        self.controls.dragged = None;
        // The timers are set afresh at this instant.
        if self.phase != Phase::Inputs {
            self.phase = Phase::Every;
        }
        self.start();
    }
}

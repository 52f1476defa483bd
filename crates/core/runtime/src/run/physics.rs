//! The commands of solid things and of physics, and what a run does for them at each instant.

use glam::DVec3;
use glass_case::Axis;
use runaway_program::table::{Choice, PhysicsOp};
use runaway_program::{BlockId, Fault};

use super::commands::DIRECTIONS;
use super::scripts::Script;
use super::staging::Given;
use super::{Fallible, Run};
use crate::stage::{Bump, Target, Travel};
use crate::value::Value;
use crate::{Event, PartRef};

impl Run {
    /// For a walk, it leaves the body and the walk's number on the stack, as a throw does.
    pub(super) fn act_physically(
        &mut self,
        script: &mut Script,
        op: PhysicsOp,
        body: PartRef,
        given: &Given<'_>,
    ) -> Fallible {
        let [first, ..] = given.values;
        let now = self.now;
        let mut work = 0;
        match op {
            PhysicsOp::WalkTo => {
                let (target, speed) = (first.target()?, given.amount(1)?);
                let is_possible = self.stage.exists(body) && self.stage.has(target);
                let number =
                    is_possible.then(|| self.stage.walk_to(body, target, speed, now, &mut work));
                if number == Some(None) {
                    self.warn_of_no_way(given.block, body, target);
                }
                let number = number.flatten().map_or(-1, i64::from);
                script.stack.extend([Value::Part(body), Value::Count(number)]);
            }
            _ if !self.stage.exists(body) => {}
            PhysicsOp::Solid => self.stage.set_solid(body, first.truth()?),
            PhysicsOp::Physics => self.stage.set_physics(body, first.truth()?, now),
            PhysicsOp::Pushable => self.stage.set_pushable(body, first.truth()?, now),
            PhysicsOp::Weightless => self.stage.set_weightless(body, first.truth()?, now),
            PhysicsOp::AutoWalk => self.stage.set_auto_walk(body, first.truth()?),
            PhysicsOp::Steer => {
                self.stage.start_steering(body, given.amount(0)?, given.amount(1)?, now);
            }
            PhysicsOp::StopSteering => self.stage.stop_steering(body, now),
            PhysicsOp::Leap => {
                let has_leapt = self.stage.leap(body, given.amount(0)?, now, &mut work);
                self.note(
                    given.block,
                    Some(body),
                    if has_leapt { Event::Did } else { Event::InTheAir },
                );
            }
            PhysicsOp::Push => {
                let [yaw, pitch] =
                    [Axis::Yaw, Axis::Pitch].map(|axis| self.stage.body(body).angle(0, axis, now));
                let direction = DIRECTIONS.get(self.choose(Choice::Direction, first)?);
                let way = direction
                    .map_or(Travel::pitched(1.0, pitch), |way: &DVec3| Travel::Steered(*way));
                self.stage.push(body, way.offset(yaw), given.amount(1)?, now);
            }
        }
        self.spend(work);
        Ok(())
    }

    pub(super) fn warn_of_no_way(&mut self, block: BlockId, body: PartRef, target: Target) {
        self.journal.warn(self.stepper.here(), block, Some(body), || Fault::NoWay {
            name: self.stage.body(body).name.clone(),
            other: match target {
                Target::Part(part) => self.stage.name(part),
                Target::Pointer => "pointer".to_owned(),
            },
        });
    }

    /// Follows a command that may have moved a body in no time.
    pub(super) fn move_at_once(&mut self, body: PartRef) {
        let mut work = 0;
        self.stage.step_at_once(body, self.now, &mut work);
        self.stage.stir(body);
        self.spend(work);
        self.note_bumps();
        self.follow_pens(Some(body));
    }

    /// The last thing that happens at an instant.
    pub(super) fn plan(&mut self) {
        let mut work = 0;
        self.stage.plan(self.controls.stick(), self.now, &mut work);
        if self.now.is_tick() {
            self.stage.track_on(self.now, &mut work);
        }
        self.spend(work);
        self.note_bumps();
    }

    fn note_bumps(&mut self) {
        for Bump { block, body, other } in self.stage.take_bumps() {
            self.note(block, Some(body), Event::Stopped(other));
        }
    }
}

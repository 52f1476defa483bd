//! Gives each stretch of time that a traced block takes a lane of the timeline.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use runaway_program::BlockId;

use super::Run;
use super::scripts::{Script, Wait};
use crate::value::Value;
use crate::{Event, PartRef, Time};

/// A command, or a call of a function that is not traced, as it ran.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub start: Time,
    pub end: Time,
    pub block: BlockId,
    /// No two bars overlap in one lane, and those of one branch follow each other in it.
    pub lane: u32,
    /// In a long history, one bar stands for many short ones. `block` is then the first of them.
    pub count: u32,
}

/// A bar whose end has not come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Begun {
    bar: Bar,
    about: Option<PartRef>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lanes {
    free: BinaryHeap<Reverse<u32>>,
    used: u32,
    /// The bars that have ended since they were last taken.
    ended: Vec<Bar>,
    taken: u64,
}

impl Lanes {
    fn claim(&mut self) -> u32 {
        self.free.pop().map(|Reverse(lane)| lane).unwrap_or_else(|| {
            self.used += 1;
            self.used - 1
        })
    }

    pub fn release(&mut self, lane: Option<u32>) {
        self.free.extend(lane.map(Reverse));
    }

    /// Ends the bars of a script that is being stopped.
    pub fn abandon(&mut self, script: &mut Script, now: Time) {
        self.release(script.lane.take());
        for Begun { bar, .. } in script.bars.drain(..) {
            self.release(Some(bar.lane));
            if bar.start < now {
                self.ended.push(Bar { end: now, ..bar });
            }
        }
    }
}

impl Run {
    /// The top `operands` of the stack are what the block is about to use.
    #[inline(never)]
    pub(super) fn begin_bar(&mut self, script: &mut Script, block: BlockId, operands: u32) {
        let lane = script.lane.take().unwrap_or_else(|| self.lanes.claim());
        let about = first_part(&script.stack[script.stack.len() - operands as usize..]);
        script.bars.push(Begun {
            bar: Bar { start: self.now, end: self.now, block, lane, count: 1 },
            about,
        });
    }

    #[inline(never)]
    pub(super) fn end_bar(&mut self, script: &mut Script) {
        let Some(Begun { bar, about }) = script.bars.pop() else { return };
        self.lanes.release(script.lane.replace(bar.lane));
        if bar.start < self.now {
            self.lanes.ended.push(Bar { end: self.now, ..bar });
            self.note(bar.block, about, Event::Finished);
        }
    }

    /// The bars that have ended since this was last called, each with its place among all of the
    /// run's.
    pub(crate) fn take_bars(&mut self) -> impl Iterator<Item = (u64, Bar)> {
        let first = self.lanes.taken;
        self.lanes.taken += self.lanes.ended.len() as u64;
        (first..).zip(self.lanes.ended.drain(..))
    }

    pub(crate) fn bars_taken(&self) -> u64 {
        self.lanes.taken
    }

    /// The bars that are under way, each as far as it is sure to reach.
    pub(crate) fn open_bars(&self) -> impl Iterator<Item = Bar> {
        self.scripts.all().flat_map(|(_, script)| {
            let end = if let Wait::Command { end, .. } = script.wait { end } else { self.now };
            script.bars.iter().map(move |begun| Bar { end, ..begun.bar })
        })
    }
}

pub(super) fn first_part(values: &[Value]) -> Option<PartRef> {
    values.iter().find_map(|value| if let Value::Part(part) = value { Some(*part) } else { None })
}

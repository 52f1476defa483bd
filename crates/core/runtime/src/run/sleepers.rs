//! The queue of sleeping scripts: by the time to wake, and then by the order of going to sleep.
//!
//! The branches of one pose go to sleep one after another, until one time. Such a batch takes only
//! one place in the heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::scripts::ScriptId;
use crate::Time;

#[derive(Clone, Debug, Default)]
pub(super) struct Sleepers {
    /// Each batch's time, its number, and its first script.
    batches: BinaryHeap<Reverse<(Time, u64, ScriptId)>>,
    batches_made: u64,
    /// For each script that sleeps, the next of its batch.
    followers: Vec<Option<ScriptId>>,
    /// The last to go to sleep, and until when, if it has not woken.
    latest: Option<(ScriptId, Time)>,
}

impl Sleepers {
    pub fn push(&mut self, id: ScriptId, until: Time) {
        if self.followers.len() <= id as usize {
            self.followers.resize(id as usize + 1, None);
        }
        self.followers[id as usize] = None;
        match self.latest.replace((id, until)) {
            Some((before, time)) if time == until => self.followers[before as usize] = Some(id),
            _ => {
                self.batches_made += 1;
                self.batches.push(Reverse((until, self.batches_made, id)));
            }
        }
    }

    pub fn next_waking(&self) -> Time {
        self.batches.peek().map_or(Time::NEVER, |Reverse((time, ..))| *time)
    }

    /// The next that is due by `now`.
    pub fn pop(&mut self, now: Time) -> Option<ScriptId> {
        let mut batch = self.batches.peek_mut().filter(|batch| batch.0.0 <= now)?;
        let Reverse((.., id)) = *batch;
        match self.followers[id as usize] {
            Some(next) => batch.0.2 = next,
            None => _ = PeekMut::pop(batch),
        }
        self.latest.take_if(|(latest, _)| *latest == id);
        Some(id)
    }

    pub fn retain(&mut self, keep: impl Fn(ScriptId) -> bool) {
        let mut batches = std::mem::take(&mut self.batches).into_vec();
        batches.retain_mut(|Reverse((.., first))| {
            let next_kept = |followers: &[Option<ScriptId>], from: Option<ScriptId>| {
                std::iter::successors(from, |&id| followers[id as usize]).find(|&id| keep(id))
            };
            let Some(mut id) = next_kept(&self.followers, Some(*first)) else { return false };
            *first = id;
            loop {
                let next = next_kept(&self.followers, self.followers[id as usize]);
                self.followers[id as usize] = next;
                let Some(next) = next else { return true };
                id = next;
            }
        });
        self.batches = batches.into();
        self.latest = None;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.batches.as_slice()) + size_of_val(&self.followers[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_wake_by_time_and_then_in_the_order_that_they_slept_whichever_are_taken_out() {
        let times = [5, 5, 5, 3, 5, 5, 3, 3, 9];
        for gone in 0..1_u32 << times.len() {
            let is_kept = |id: ScriptId| gone >> id & 1 == 0;
            let mut sleepers = Sleepers::default();
            let mut wanted: Vec<_> = (0..).zip(times).filter(|&(id, _)| is_kept(id)).collect();
            (0..).zip(times).for_each(|(id, time)| sleepers.push(id, Time(time)));
            sleepers.retain(is_kept);
            sleepers.push(20, Time(9));
            wanted.push((20, 9));
            wanted.sort_by_key(|&(_, time)| time);
            for (id, time) in wanted {
                assert_eq!(sleepers.pop(Time(time - 1)), None);
                assert_eq!(sleepers.pop(Time(time)), Some(id));
            }
            assert_eq!(sleepers.next_waking(), Time::NEVER);
        }
    }
}

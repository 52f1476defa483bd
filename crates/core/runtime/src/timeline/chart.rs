//! A run's bars, by lane. When there are too many, short neighbours are joined.

use crate::{Bar, Run, Time};

const MOST_BARS: usize = 100_000;

#[derive(Debug, Default)]
pub struct Chart {
    lanes: Vec<Vec<Bar>>,
    count: usize,
    /// Neighbours that together are no longer than this have been joined.
    grain: Time,
    /// How many of the run's bars have been gathered. Playing a part again adds none.
    gathered: u64,
}

impl Chart {
    /// Bars in any further lanes could not be seen, and are not kept.
    pub const MOST_LANES: usize = 100;

    /// Each lane's bars, in order.
    pub fn lanes(&self) -> &[Vec<Bar>] {
        &self.lanes
    }

    /// Whether some bars stand for several.
    pub fn is_coarse(&self) -> bool {
        self.grain > Time::ZERO
    }

    pub(super) fn bytes(&self) -> usize {
        self.lanes.iter().map(|lane| lane.capacity() * size_of::<Bar>()).sum()
    }

    pub(super) fn gather(&mut self, bars: impl Iterator<Item = (u64, Bar)>) {
        for (place, bar) in bars {
            let lane = bar.lane as usize;
            if place >= self.gathered && lane < Self::MOST_LANES {
                self.lanes.resize_with(self.lanes.len().max(lane + 1), Vec::new);
                self.lanes[lane].push(bar);
                self.count += 1;
            }
            self.gathered = self.gathered.max(place + 1);
        }
        if self.count > MOST_BARS {
            while self.count > MOST_BARS / 2 {
                self.coarsen();
            }
            self.lanes.iter_mut().for_each(Vec::shrink_to_fit);
        }
    }

    fn coarsen(&mut self) {
        self.grain = (self.grain + self.grain).max(Time::TICK);
        for lane in &mut self.lanes {
            lane.dedup_by(|later, kept| {
                let joins = later.end - kept.start <= self.grain;
                if joins {
                    kept.end = later.end;
                    kept.count = kept.count.saturating_add(later.count);
                }
                joins
            });
        }
        self.count = self.lanes.iter().map(Vec::len).sum();
    }

    /// Keeps the bars that `run` has seen the end of.
    pub(super) fn forget_after(&mut self, run: &Run) {
        // Partway through an instant, a bar that ends at it may still be under way.
        let mut ends = vec![run.now(); self.lanes.len()];
        for open in run.open_bars() {
            if let Some(end) = ends.get_mut(open.lane as usize) {
                *end = open.start;
            }
        }
        for (lane, end) in self.lanes.iter_mut().zip(ends) {
            lane.truncate(
                lane.partition_point(|bar| bar.end <= end || bar.count > 1 && bar.start < end),
            );
            if let Some(last) = lane.last_mut() {
                last.end = last.end.min(end);
            }
        }
        self.lanes.truncate(
            self.lanes.iter().rposition(|lane| !lane.is_empty()).map_or(0, |last| last + 1),
        );
        self.count = self.lanes.iter().map(Vec::len).sum();
        self.gathered = run.bars_taken();
    }
}

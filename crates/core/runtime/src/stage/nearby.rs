//! Finds the bodies that could be near a place, without looking at all of them.

use std::collections::BTreeSet;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope as _, RTree, RTreeObject as _};

use super::Body;
use crate::Time;

/// With so few bodies, looking at each is quicker.
const FEW: usize = 24;
/// So it is in a huddle. After a search that finds a quarter of the bodies, so many are skipped.
const HUDDLED_SEARCHES: u8 = 32;
/// In metres. A body is listed with this much room around it, so that small moves change nothing.
const ROOM: f64 = 1.0;

/// A rectangle of the ground, and the body that stays above it.
type Listing = GeomWithData<Rectangle<[f64; 2]>, usize>;

/// Where each body may be until it is next given a command.
#[derive(Debug, Default)]
pub(super) struct Nearby {
    tree: RTree<Listing>,
    /// By body. Those past its end have not been looked at yet.
    listings: Vec<Option<Listing>>,
    /// The bodies that could be anywhere.
    loose: BTreeSet<usize>,
    stale: Vec<usize>,
    is_stale: Vec<bool>,
    searches_to_skip: u8,
}

/// It can be worked out again, so snapshots do without it.
impl Clone for Nearby {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Nearby {
    /// For when a body may have been given a command.
    #[inline]
    pub fn forget(&mut self, body: usize) {
        if let Some(is_stale @ false) = self.is_stale.get_mut(body) {
            *is_stale = true;
            self.stale.push(body);
        }
    }

    fn list(&mut self, body: usize, range: Option<[DVec2; 2]>) {
        let needed = range.map(|[low, high]| AABB::from_corners(low.into(), high.into()));
        if let (Some(listing), Some(needed)) = (&self.listings[body], needed)
            && listing.envelope().contains_envelope(&needed)
            && listing.envelope().area() < 16.0 * (needed.area() + ROOM)
        {
            return;
        }
        if let Some(old) = self.listings[body].take() {
            self.tree.remove(&old);
        }
        let Some([low, high]) = range else {
            self.loose.insert(body);
            return;
        };
        self.loose.remove(&body);
        let rectangle = Rectangle::from_corners((low - ROOM).into(), (high + ROOM).into());
        self.tree.insert(*self.listings[body].insert(Listing::new(rectangle, body)));
    }

    pub fn find(&mut self, bodies: &[Body], [low, high]: [DVec2; 2], now: Time) -> Vec<usize> {
        let count = bodies.len();
        if count <= FEW || self.searches_to_skip > 0 {
            self.searches_to_skip = self.searches_to_skip.saturating_sub(1);
            return (0..count).collect();
        }
        self.stale.extend(self.listings.len()..count);
        self.listings.resize(count, None);
        self.is_stale.resize(count, true);
        while let Some(body) = self.stale.pop() {
            self.is_stale[body] = false;
            self.list(body, bodies[body].range(now));
        }
        let area = AABB::from_corners(low.into(), high.into());
        let listed = self.tree.locate_in_envelope_intersecting(area).map(|listing| listing.data);
        let mut found: Vec<_> = listed.chain(self.loose.iter().copied()).collect();
        if found.len() > FEW.max(count / 4) {
            self.searches_to_skip = HUDDLED_SEARCHES;
        }
        found.sort_unstable();
        found
    }
}

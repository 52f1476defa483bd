//! Cutting the page up, and the gaps between the pieces that can be dragged.

use egui::{Rect, Vec2};

use crate::theme::GAP;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    Stage,
    /// The same, while the program shows as blocks and as text.
    StageBesideText,
    Palette,
    Tree,
    Sheet,
    Timeline,
}

const SPLITS: usize = Split::Timeline as usize + 1;

/// Where the student has dragged the dividers, each as a share of its whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shares([Option<f32>; SPLITS]);

impl Shares {
    #[cfg(test)]
    pub fn all(share: f32) -> Self {
        Self([Some(share); SPLITS])
    }

    pub fn drag(&mut self, divider: &Divider, by: Vec2) {
        let moved = by.dot(divider.along) / divider.along.length_sq();
        self.0[divider.split as usize] = Some(divider.shown + moved);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Divider {
    pub rect: Rect,
    pub split: Split,
    /// The direction that it moves in, and the length of its whole.
    pub along: Vec2,
    /// The share that it shows now, which its limits may have changed.
    shown: f32,
}

/// Cuts `rect` in two across `axis` (0 for x), with a gap between. The first piece is `first` long.
pub fn cut(rect: Rect, axis: usize, first: f32) -> (Rect, Rect) {
    let mut before = rect;
    let mut after = rect;
    before.max[axis] = (rect.min[axis] + first.max(0.0)).round();
    after.min[axis] = (before.max[axis] + GAP).min(rect.max[axis]);
    (before, after)
}

/// As [`cut`], but the second piece is `second` long.
pub fn cut_end(rect: Rect, axis: usize, second: f32) -> (Rect, Rect) {
    cut(rect, axis, rect.size()[axis] - GAP - second)
}

/// Makes cuts that can be dragged, and remembers them.
pub struct Dividing<'a> {
    shares: &'a Shares,
    dividers: Vec<Divider>,
}

impl<'a> Dividing<'a> {
    pub fn new(shares: &'a Shares) -> Self {
        Self { shares, dividers: Vec::new() }
    }

    /// The first piece is `usual` long until it has been dragged. The pieces are at least `least`
    /// long, and if both cannot be, the first is.
    pub fn cut(
        &mut self,
        rect: Rect,
        axis: usize,
        split: Split,
        usual: f32,
        least: [f32; 2],
    ) -> (Rect, Rect) {
        let whole = rect.size()[axis];
        let wanted = self.shares.0[split as usize].map_or(usual, |share| share * whole);
        let first = wanted.min(whole - GAP - least[1]).max(least[0]);
        let (before, after) = cut(rect, axis, first);
        let mut gap = rect;
        gap.min[axis] = before.max[axis];
        gap.max[axis] = after.min[axis];
        let mut along = Vec2::ZERO;
        along[axis] = whole;
        self.dividers.push(Divider { rect: gap, split, along, shown: first / whole });
        (before, after)
    }

    pub fn finish(self) -> Vec<Divider> {
        self.dividers
    }
}

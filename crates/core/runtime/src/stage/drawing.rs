//! The lines that pens leave.
//!
//! A pen is followed from each instant of the run to the next, and a tick is always one. So the
//! drawing does not depend on how often anyone looks.

use glam::{DVec3, Quat, Vec3};
use runaway_program::{BlockId, Fault, limits};

use super::{PartRef, Stage};
use crate::Time;

/// A pen that strays further than this from the straight line, in metres, is followed more closely.
const STRAY: f64 = 5e-4;
/// The time between two instants is halved at most so many times.
const MOST_HALVINGS: u8 = 4;
/// A stroke goes on while the pen's way is within about half a degree of its own.
const STRAIGHT: f32 = 0.999_96;

/// A straight piece of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub from: Vec3,
    pub to: Vec3,
    /// In sRGB.
    pub colour: [u8; 3],
    /// In metres.
    pub width: f32,
    /// When it was begun, and when it was finished.
    pub times: [Time; 2],
    by: PartRef,
}

impl Stroke {
    /// The place, the turn and the scale that make a [rod](runaway_model::Mesh::rod) of it. It
    /// overshoots a little so that corners close, and lies on the ground rather than in it.
    pub fn placing(&self) -> (Vec3, Quat, Vec3) {
        let radius = self.width / 2.0;
        let [from, to] = [self.from, self.to]
            .map(|end| if end.y.abs() < radius { end.with_y(radius) } else { end });
        let way = (to - from).normalize_or(Vec3::Y);
        let scale = Vec3::new(self.width, self.width, from.distance(to) + radius);
        (from - way * radius / 2.0, Quat::from_rotation_arc(Vec3::Z, way), scale)
    }
}

#[derive(Clone, Debug)]
struct Pen {
    part: PartRef,
    colour: [u8; 3],
    width: f32,
    block: BlockId,
    /// Where it has drawn to, and when that was.
    at: DVec3,
    time: Time,
    /// The place of its latest stroke.
    stroke: Option<usize>,
}

impl Pen {
    fn stroke_to(&self, to: DVec3, time: Time) -> Stroke {
        let Self { colour, width, part: by, .. } = *self;
        Stroke {
            from: self.at.as_vec3(),
            to: to.as_vec3(),
            colour,
            width,
            times: [self.time, time],
            by,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Drawing {
    strokes: Vec<Stroke>,
    pens: Vec<Pen>,
    metres: f64,
    /// The strokes that have been rubbed out, and when, if anyone has asked for those.
    erased: Option<Vec<(Stroke, Time)>>,
}

impl Drawing {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.strokes[..]) + size_of_val(&self.pens[..])
    }

    pub fn lift(&mut self, is_meant: impl Fn(PartRef) -> bool) {
        self.pens.retain(|pen| !is_meant(pen.part));
    }

    /// Returns false if the drawing is full.
    fn draw(&mut self, pen: usize, to: DVec3, time: Time) -> bool {
        let pen = &mut self.pens[pen];
        let new = pen.stroke_to(to, time);
        let way = |stroke: &Stroke| (stroke.to - stroke.from).normalize_or_zero();
        let is_full = self.strokes.len() == limits::STROKES;
        match pen.stroke.map(|place| &mut self.strokes[place]) {
            _ if new.from == new.to => {}
            Some(last) if way(last).dot(way(&new)) > STRAIGHT => {
                (last.to, last.times[1]) = (new.to, time);
            }
            _ if is_full => return false,
            _ => {
                pen.stroke = Some(self.strokes.len());
                self.strokes.push(new);
            }
        }
        self.metres += pen.at.distance(to);
        pen.at = to;
        pen.time = time;
        true
    }
}

impl Stage {
    /// The drawing at `time`, with the pieces that are still growing last.
    pub fn strokes(&self, time: Time) -> impl Iterator<Item = Stroke> {
        let tip = move |pen: &Pen| pen.stroke_to(self.position_at(pen.part, time), time);
        let tips = self.drawing.pens.iter().map(tip).filter(|tip| tip.from != tip.to);
        self.drawing.strokes.iter().copied().chain(tips)
    }

    pub(crate) fn metres_drawn(&self, time: Time) -> f64 {
        let pens = self.drawing.pens.iter();
        let tips = pens.map(|pen| pen.at.distance(self.position_at(pen.part, time)));
        ((self.drawing.metres + tips.sum::<f64>()) * 1e6).round() / 1e6
    }

    pub(crate) fn pens_down(&self) -> usize {
        self.drawing.pens.len()
    }

    pub(crate) fn pen_down(
        &mut self,
        part: PartRef,
        (colour, width): ([u8; 3], f32),
        block: BlockId,
        now: Time,
    ) -> Result<(), Fault> {
        let old = self.drawing.pens.iter().find(|pen| pen.part == part);
        // A loop that puts the same pen down again and again still draws one line.
        if old.is_some_and(|old| (old.colour, old.width) == (colour, width)) {
            return Ok(());
        }
        self.drawing.lift(|other| other == part);
        if self.pens_down() == limits::PENS {
            return Err(Fault::TooManyPens { most: limits::PENS });
        }
        let at = self.position_at(part, now);
        self.drawing.pens.push(Pen { part, colour, width, block, at, time: now, stroke: None });
        Ok(())
    }

    /// Of a part and all below it, or else of everything.
    pub(crate) fn lift_pens(&mut self, top: Option<PartRef>) {
        let mut drawing = std::mem::take(&mut self.drawing);
        drawing.lift(|part| top.is_none_or(|top| self.is_within(part, top)));
        self.drawing = drawing;
    }

    pub(crate) fn keep_erased_strokes(&mut self) {
        self.drawing.erased.get_or_insert_default();
    }

    /// Each with when it was rubbed out. There are none unless the run was [asked to keep
    /// them](crate::Run::keep_erased_strokes).
    pub fn erased_strokes(&self) -> &[(Stroke, Time)] {
        self.drawing.erased.as_deref().unwrap_or_default()
    }

    /// As [`Self::lift_pens`], for what they have drawn. Returns the work that it took.
    pub(crate) fn clear_drawing(&mut self, top: Option<PartRef>, now: Time) -> usize {
        let mut strokes = std::mem::take(&mut self.drawing.strokes);
        let work = strokes.len();
        let is_meant = |stroke: &mut Stroke| top.is_none_or(|top| self.is_within(stroke.by, top));
        let gone: Vec<_> = strokes.extract_if(.., is_meant).collect();
        if let Some(erased) = &mut self.drawing.erased {
            let were_seen = gone.into_iter().filter(|stroke| stroke.times[0] < now);
            erased.extend(were_seen.map(|stroke| (stroke, now)));
        }
        let lengths = strokes.iter().map(|stroke| f64::from(stroke.from.distance(stroke.to)));
        self.drawing.metres = lengths.sum();
        self.drawing.strokes = strokes;
        for pen in &mut self.drawing.pens {
            pen.stroke = None;
        }
        work
    }

    /// Draws up to `now`: with every pen, or else with those that `moved` may have taken along.
    /// If the drawing fills up, every pen is lifted, and it gives the block that put one down.
    pub(crate) fn follow_pens(
        &mut self,
        moved: Option<PartRef>,
        now: Time,
        work: &mut usize,
    ) -> Option<BlockId> {
        *work += self.pens_down();
        for index in 0..self.pens_down() {
            let Pen { part, block, .. } = self.drawing.pens[index];
            let is_meant = moved
                .is_none_or(|it| it.body() == part.body() || self.body(part).carrier.is_some());
            if is_meant && !self.follow_pen(index, now, MOST_HALVINGS, work) {
                self.drawing.pens.clear();
                return Some(block);
            }
        }
        None
    }

    fn follow_pen(&mut self, index: usize, time: Time, halvings: u8, work: &mut usize) -> bool {
        *work += 40;
        let Pen { part, at, time: since, .. } = self.drawing.pens[index];
        let to = self.position_at(part, time);
        let half = Time(since.0.midpoint(time.0));
        let strays = || {
            let way = (to - at).normalize_or_zero();
            (self.position_at(part, half) - at).reject_from_normalized(way).length() > STRAY
        };
        if halvings > 0 && half > since && strays() {
            [half, time].into_iter().all(|end| self.follow_pen(index, end, halvings - 1, work))
        } else {
            self.drawing.draw(index, to, time)
        }
    }
}

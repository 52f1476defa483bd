//! The commands that follow a list of points.

use glam::{DVec2, DVec3, dvec2};
use glass_case::Axis;
use runaway_curve::{Curve, CurveError, Kind, LONGEST_MASK, Path, Style};
use runaway_program::table::{self, Channel, Choice, Level, Takes};
use runaway_program::{Fault, limits};
use runaway_words::thousands;

use super::commands::{amount, duration};
use super::staging::Given;
use super::{Fallible, Run};
use crate::stage::{CHANNELS, Course, Travel, Tween, short_turn};
use crate::value::Value;
use crate::{Ease, PartRef, Time};

/// A body turns onto a path over so many metres of it, and so does not start with a jerk.
const TURNING_METRES: f64 = 0.4;

fn curve(points: &[DVec2], style: Style<'_>) -> Fallible<Curve> {
    Curve::new(points, style).map_err(|error| {
        Box::new(match error {
            CurveError::TooFewPoints => Fault::TooFewPoints,
            CurveError::OutOfOrder(index) => Fault::PointOutOfOrder { place: index + 1 },
            CurveError::BadMask => Fault::BadMask { most: LONGEST_MASK },
        })
    })
}

impl Run {
    /// The items of a list of lists of two.
    fn pairs(&mut self, list: Value, takes: Takes) -> Fallible<Vec<[Value; 2]>> {
        let items = self.heap.items(list.list()?);
        if items.len() > limits::POINTS {
            return Err(Box::new(Fault::TooManyPoints { most: thousands(limits::POINTS) }));
        }
        let pair = |item: &Value| <[Value; 2]>::try_from(self.heap.items(item.list().ok()?)).ok();
        let pairs: Vec<_> = items
            .iter()
            .map(pair)
            .collect::<Option<_>>()
            .ok_or_else(|| Fault::NotPoints { wanted: takes.describe() })?;
        self.spend(200 + 100 * pairs.len());
        Ok(pairs)
    }

    /// The curve's times, and for each the value that `read` finds.
    fn points(pairs: &[[Value; 2]], read: impl Fn(Value) -> Fallible<f64>) -> Fallible<Vec<DVec2>> {
        pairs
            .iter()
            .map(|&[time, value]| Ok(dvec2(duration(time)?.seconds(), read(value)?)))
            .collect()
    }

    /// Starts a curve, and gives its end. A body that has been removed is left alone.
    pub(super) fn start_curve(&mut self, subject: PartRef, given: &Given<'_>) -> Fallible<Time> {
        let [what, points, kind, wraps, mask] = given.values;
        let channel = Channel::ALL[self.choose(Choice::Channel, what)?];
        let part = subject.part();
        let now = self.now;
        let row = channel.row();
        let model = &self.stage.body(subject).model;
        if !row.subject.fits(model, part) {
            return Err(Box::new(row.refusal(model, part)));
        }
        let mask: Vec<_> = self
            .heap
            .items(mask.list()?)
            .iter()
            .take(LONGEST_MASK + 1)
            .map(|&number| amount(number))
            .collect::<Fallible<_>>()?;
        let style = Style {
            kind: Kind::ALL[self.choose(Choice::CurveKind, kind)?],
            wraps: wraps.truth()?,
            mask: &mask,
        };
        let pairs = self.pairs(points, Takes::Curve)?;
        let colour = |value: Value| {
            let word = self.word(Choice::Colour, value)?;
            table::colour(word)
                .ok_or_else(|| Box::new(Fault::NotPoints { wanted: Takes::Curve.describe() }))
        };
        let curves = if channel == Channel::Colour {
            let share = |index: usize, value| Ok(f64::from(colour(value)?[index]) / 255.0);
            let of_primary =
                |index| curve(&Self::points(&pairs, |value| share(index, value))?, style);
            (0..3).map(of_primary).collect::<Fallible<Vec<_>>>()?
        } else {
            vec![curve(&Self::points(&pairs, amount)?, style)?]
        };
        let [lead_in, seconds] = curves[0].span();
        let whole = Tween::new(now, now + Time::from_seconds(seconds), Ease::Linear);
        if !self.stage.exists(subject) {
            return Ok(whole.end);
        }
        let body = self.stage.body_mut(subject);
        let is_bare = body.shown_level(part, Level::Paint, now) == 0.0;
        for (index, curve) in curves.into_iter().enumerate() {
            let first = curve.at(0.0);
            let along = |shown: f64| whole.along(Course { curve, shown, lead_in });
            match channel {
                Channel::Angle(axis) => {
                    let tween = along(body.cached_angle(part, axis, now));
                    body.turn(part, axis, 1.0, &tween, given.block);
                }
                Channel::Place(axis) => {
                    let tween = along(body.cached_origin(now)[axis]);
                    body.travel(Travel::Straight(DVec3::AXES[axis]), &tween);
                }
                Channel::Shift(axis) => {
                    let heading = body.cached_angle(0, Axis::Yaw, now);
                    let way = Travel::Steered(DVec3::AXES[axis]).offset(heading);
                    body.travel(Travel::Straight(way), &along(0.0));
                }
                Channel::Turn => body.turn(0, Axis::Yaw, 1.0, &along(0.0), given.block),
                Channel::Opacity | Channel::Size => {
                    let level = if channel == Channel::Size { Level::Size } else { Level::Opacity };
                    body.fade(part, level, 0.0, &along(body.shown_level(part, level, now)));
                }
                Channel::Colour => {
                    let shown =
                        if is_bare { first } else { body.shown_level(part, CHANNELS[index], now) };
                    body.fade(part, CHANNELS[index], 0.0, &along(shown));
                    let painting = Tween::new(now, now + Time::from_seconds(lead_in), Ease::Gentle);
                    body.fade(part, Level::Paint, 1.0, &painting);
                }
            }
        }
        Ok(whole.end)
    }

    pub(super) fn follow_path(&mut self, subject: PartRef, given: &Given<'_>) -> Fallible {
        let pairs = self.pairs(given.values[0], Takes::Path)?;
        let now = self.now;
        self.spend(2000 * pairs.len().min(256));
        let body = self.stage.body_mut(subject);
        let from = body.cached_origin(now);
        let points = pairs.iter().map(|&[x, z]| Ok(dvec2(amount(x)?, amount(z)?)));
        let points: Vec<_> =
            [Ok(dvec2(from.x, from.z))].into_iter().chain(points).collect::<Fallible<_>>()?;
        let Some(Path { x, z, heading, metres }) = Path::new(&points, given.values[1].truth()?)
        else {
            return Ok(());
        };
        for (curve, axis) in [(x, 0), (z, 2)] {
            body.travel(
                Travel::Straight(DVec3::AXES[axis]),
                &given.tween.along(Course { curve, shown: from[axis], lead_in: 0.0 }),
            );
        }
        // The path's headings, less whole turns, start the short way round from the body's own.
        let shown =
            heading.at(0.0) - short_turn(body.cached_angle(0, Axis::Yaw, now), heading.at(0.0));
        let course = Course { curve: heading, shown, lead_in: (TURNING_METRES / metres).min(0.5) };
        body.turn(0, Axis::Yaw, 1.0, &given.tween.along(course), given.block);
        Ok(())
    }
}

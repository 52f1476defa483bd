//! A curve's or a path's points, as they are written in a block.

use glam::{DVec2, Vec2, dvec2};
use glass_case::Axis;
use runaway_curve::{Curve, Kind, Path, QUADRATIC_MASK, Style};
use runaway_program::table::{self, Channel, Choice, Op, PartOp, Unit};
use runaway_program::{Call, Callee, Expr, ExprKind, KnownPart, Scope};

/// In sRGB.
pub type Rgb = [u8; 3];

/// What the second number of each point is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plotted {
    Angle(Axis),
    Number(Unit),
    Colour,
    /// Each point is an X and a Z.
    Path,
}

impl Plotted {
    pub fn of_channel(channel: usize) -> Self {
        match Channel::ALL[channel] {
            Channel::Angle(axis) => Self::Angle(axis),
            Channel::Turn => Self::Angle(Axis::Yaw),
            Channel::Place(_) | Channel::Shift(_) => Self::Number(Unit::Metres),
            Channel::Opacity => Self::Number(Unit::Share),
            Channel::Size => Self::Number(Unit::Times),
            Channel::Colour => Self::Colour,
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Self::Angle(_) => Unit::Degrees,
            Self::Number(unit) => unit,
            Self::Colour | Self::Path => Unit::Metres,
        }
    }

    /// Points that show off a new curve, and that `part` can follow.
    pub fn starter(self, part: Option<&KnownPart>) -> Expr {
        let values = match self {
            Self::Angle(axis) => {
                let limit = part
                    .and_then(|known| known.model.joint(known.part).limit(axis))
                    .unwrap_or(glass_case::Limit::FREE);
                let swing = [0.0, 40.0, -40.0, 0.0].map(|degrees| limit.clamp(degrees));
                if swing[1] == swing[0] || swing[2] == swing[0] {
                    [0.0, 1.0, 0.5, 0.0]
                        .map(|share| swing[0] + share * (swing[1] + swing[2] - 2.0 * swing[0]))
                } else {
                    swing
                }
            }
            Self::Number(Unit::Share) => [1.0, 0.2, 0.6, 1.0],
            Self::Number(Unit::Times) => [1.0, 1.4, 0.8, 1.0],
            _ => [0.0, 1.0, 0.5, 0.0],
        };
        let point = |index: usize| Point {
            at: dvec2([0.0, 0.5, 1.5, 2.0][index], values[index]),
            colour: (self == Self::Colour)
                .then(|| ["red", "yellow", "blue", "red"][index].to_owned()),
        };
        written(&[0, 1, 2, 3].map(point))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub at: DVec2,
    /// In place of its second number.
    pub colour: Option<String>,
}

pub fn written(points: &[Point]) -> Expr {
    let pair = |point: &Point| {
        let second = point.colour.as_deref().map_or(Expr::number(point.at.y), Expr::text);
        ExprKind::List(vec![Expr::number(point.at.x), second]).into()
    };
    ExprKind::List(points.iter().map(pair).collect()).into()
}

#[derive(Clone, Debug)]
pub struct Drawing {
    pub plotted: Plotted,
    pub points: Vec<Point>,
    pub kind: Kind,
    pub wraps: bool,
    mask: Vec<f64>,
}

impl Drawing {
    /// `None` unless the call is of a curve or a path whose points are all written out.
    pub fn of(call: &Call, scope: &Scope<'_>) -> Option<Self> {
        let callee @ Callee::Builtin(table::Command {
            op: Op::Part(PartOp::Curve) | Op::Part(PartOp::FollowPath),
            ..
        }) = scope.callee(call)?
        else {
            return None;
        };
        let given: Vec<_> = callee.bind(call).values(&call.arguments).collect();
        let value = |name: &str| {
            given.iter().find(|(param, _)| param.name == name).map(|(_, value)| *value)
        };
        let plotted = match value("what") {
            Some(what) => Plotted::of_channel(Choice::Channel.spelt_by(what?)?),
            None => Plotted::Path,
        };
        let items = |list: &'_ Expr| {
            if let ExprKind::List(items) = &list.kind { Some(items.clone()) } else { None }
        };
        let point = |item: &Expr| {
            let ExprKind::List(pair) = &item.kind else { return None };
            match (&pair[..], plotted) {
                ([first, Expr { kind: ExprKind::Text(colour), .. }], Plotted::Colour) => {
                    table::colour(colour).and(Some(Point {
                        at: dvec2(first.as_number()?, 0.0),
                        colour: Some(colour.clone()),
                    }))
                }
                ([first, second], _) if plotted != Plotted::Colour => {
                    Some(Point { at: dvec2(first.as_number()?, second.as_number()?), colour: None })
                }
                _ => None,
            }
        };
        let ExprKind::List(points) = &value("points")??.kind else { return None };
        let points: Vec<_> = points.iter().map(point).collect::<Option<_>>()?;
        let is_tame = |point: &Point| point.at.abs().max_element() <= 1e6;
        let mask = value("mask")
            .flatten()
            .and_then(items)
            .and_then(|mask| mask.iter().map(Expr::as_number).collect());
        (!points.is_empty() && points.iter().all(is_tame)).then(|| Self {
            plotted,
            points,
            kind: Kind::ALL[value("kind")
                .flatten()
                .and_then(|kind| Choice::CurveKind.spelt_by(kind))
                .unwrap_or(0)],
            wraps: value("wrap").flatten().is_some_and(|wrap| wrap.kind == ExprKind::Bool(true)),
            mask: mask.unwrap_or_else(|| QUADRATIC_MASK.into()),
        })
    }

    fn curve(&self, value: impl Fn(&Point) -> f64) -> Option<Curve> {
        let points: Vec<_> =
            self.points.iter().map(|point| dvec2(point.at.x, value(point))).collect();
        Curve::new(&points, Style { kind: self.kind, wraps: self.wraps, mask: &self.mask }).ok()
    }

    /// Evenly spaced along it. A path begins at `start`. Empty if the points make no curve.
    pub fn line(&self, start: DVec2, count: usize) -> Vec<DVec2> {
        let shares = (0..=count).map(|step| step as f64 / count as f64);
        if self.plotted == Plotted::Path {
            let path = Path::new(
                &[start]
                    .into_iter()
                    .chain(self.points.iter().map(|point| point.at))
                    .collect::<Vec<_>>(),
                self.wraps,
            );
            return path.map_or(Vec::new(), |path| {
                shares.map(|share| dvec2(path.x.at(share), path.z.at(share))).collect()
            });
        }
        self.curve(|point| point.at.y).map_or(Vec::new(), |curve| {
            let [first, last] = curve.span();
            shares
                .map(|share| first + (last - first) * share)
                .map(|time| dvec2(time, curve.at(time)))
                .collect()
        })
    }

    /// For a curve of colours, the one at each point of [`Self::line`].
    pub fn colours(&self, line: &[DVec2]) -> Vec<Rgb> {
        let channel = |index: usize| {
            self.curve(|point| {
                point.colour.as_deref().and_then(table::colour).map_or(0.0, |own| own[index].into())
            })
        };
        let (Plotted::Colour, [Some(red), Some(green), Some(blue)]) =
            (self.plotted, [0, 1, 2].map(channel))
        else {
            return Vec::new();
        };
        line.iter()
            .map(|point| [&red, &green, &blue].map(|channel| channel.at(point.x) as u8))
            .collect()
    }

    /// A small picture of it, within a unit square. Each point has a colour if the curve is of
    /// colours.
    pub fn sketch(&self) -> Vec<(Vec2, Option<Rgb>)> {
        let line = self.line(DVec2::ZERO, 28);
        let (low, high) = line.iter().fold((DVec2::MAX, DVec2::MIN), |(low, high), &point| {
            (low.min(point), high.max(point))
        });
        let size = (high - low).max(DVec2::splat(1e-9));
        let mut colours = self.colours(&line).into_iter();
        let down = if self.plotted == Plotted::Path { 1.0 } else { -1.0 };
        let place = |point: &DVec2| {
            ((point - (low + high) / 2.0) / size * dvec2(1.0, down) + 0.5).as_vec2()
        };
        line.iter().map(place).map(|place| (place, colours.next())).collect()
    }
}

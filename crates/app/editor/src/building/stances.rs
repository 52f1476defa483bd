//! Moving, turning and sizing several things as one.

use glam::{DQuat, DVec3};
use glass_case::{Angles, Axis, Bounds};
use runaway_program::{Character, Expr, ExprKind, Line, Spot, limits};
use runaway_project::Edit;

use super::lines_of;
use crate::staging::{tidy, with_settings};
use crate::workspace::Workspace;

/// Nothing is made smaller than so many times its model's size.
const SMALLEST: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Shift(DVec3),
    /// By so many degrees, leftward about their middle.
    Turn(f64),
    /// By so many times, from the middle of their base.
    Scale(f64),
    /// Makes one thing so many metres long on one of its own axes. The end at `side`, which is 1 or
    /// −1, moves, and the other stays.
    Stretch {
        axis: usize,
        side: f64,
        metres: f64,
    },
}

/// How some things stood when a gesture began. A drag changes these again and again, so its
/// rounding does not add up.
#[derive(Clone, Debug)]
pub struct Stances {
    things: Vec<(Character, Line)>,
    /// Of their box. For one thing, its own origin.
    pub origin: DVec3,
    /// Of their box: one thing's own, and otherwise the world's.
    pub turn: DQuat,
    /// The box's corners, from its origin and along its axes.
    pub corners: [DVec3; 2],
}

/// The corners of a thing's box, from its origin and along its own axes.
fn own_corners(thing: &Character) -> [DVec3; 2] {
    let bounds = thing.model.as_ref().and_then(|model| model.rest_bounds);
    let Bounds { min, max } =
        bounds.unwrap_or(Bounds { min: glam::Vec3::splat(-0.1), max: glam::Vec3::splat(0.1) });
    [min, max].map(|corner| corner.as_dvec3() * DVec3::from(thing.start.sides) * thing.start.size)
}

fn yawed(degrees: f64) -> DQuat {
    Angles::new(degrees, 0.0, 0.0).to_quat()
}

impl Stances {
    /// Of those that are not locked. `None` if there are none.
    pub fn of(things: &[&Character], workspace: &Workspace) -> Option<Self> {
        let loose =
            lines_of(things, workspace).into_iter().filter(|(thing, _)| !thing.start.is_locked);
        let things: Vec<_> =
            loose.map(|(thing, block)| (thing.clone(), block.line.clone())).collect();
        let (origin, turn, corners) = match &things[..] {
            [] => return None,
            [(only, _)] => (only.position.into(), yawed(only.yaw), own_corners(only)),
            _ => {
                let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
                for (thing, _) in &things {
                    let [min, max] = own_corners(thing);
                    for corner in [min, max, min.with_x(max.x), max.with_x(min.x)] {
                        let corner = DVec3::from(thing.position) + yawed(thing.yaw) * corner;
                        (low, high) = (low.min(corner), high.max(corner));
                    }
                }
                let origin = ((low + high) / 2.0).with_y(low.y);
                (origin, DQuat::IDENTITY, [low - origin, high - origin])
            }
        };
        Some(Self { things, origin, turn, corners })
    }

    /// The thing, if there is only one.
    pub fn only(&self) -> Option<&Character> {
        if let [(only, _)] = &self.things[..] { Some(only) } else { None }
    }

    pub fn things(&self) -> impl Iterator<Item = &Character> {
        self.things.iter().map(|(thing, _)| thing)
    }

    /// A point of their box, by shares of its width, height and depth.
    pub fn point(&self, shares: DVec3) -> DVec3 {
        let [low, high] = self.corners;
        self.origin + self.turn * (low + (high - low) * shares)
    }

    pub fn changed(&self, change: Change) -> Edit {
        let lines = self.things.iter().map(|(thing, line)| {
            (thing.block, with_settings(line, thing.role(), &self.settings(thing, change)))
        });
        Edit::SetLines(lines.collect())
    }

    fn settings(&self, thing: &Character, change: Change) -> Vec<(&'static str, Expr)> {
        let number = |number| Expr::number(tidy(number));
        let times = |times: f64| number(times.clamp(SMALLEST, limits::TIMES));
        let position = DVec3::from(thing.position);
        let about_origin = |move_offset: &dyn Fn(DVec3) -> DVec3| {
            let spots = thing.start.copies.iter().map(|spot| {
                Spot { offset: move_offset(spot.offset.into()).to_array().map(tidy), ..*spot }
                    .written()
            });
            (
                self.origin + move_offset(position - self.origin),
                ("copies", ExprKind::List(spots.collect()).into()),
            )
        };
        let (position, mut settings) = match change {
            Change::Shift(offset) => (position + offset, Vec::new()),
            Change::Turn(degrees) => {
                let (position, copies) = about_origin(&|offset| yawed(degrees) * offset);
                let yaw = 180.0 - (180.0 - thing.yaw - degrees).rem_euclid(360.0);
                (position, vec![(Axis::Yaw.name(), number(yaw)), copies])
            }
            Change::Scale(factor) => {
                let (position, copies) = about_origin(&|offset| offset * factor);
                (position, vec![("size", times(thing.start.size * factor)), copies])
            }
            Change::Stretch { axis, side, metres } => {
                let [low, high] = own_corners(thing).map(|corner| corner[axis]);
                let old = thing.start.sides[axis];
                let new = Some(old * metres / (high - low))
                    .filter(|it| it.is_finite())
                    .unwrap_or(old)
                    .max(SMALLEST);
                let fixed = if side > 0.0 { low } else { high };
                let offset =
                    yawed(thing.yaw) * DVec3::AXES[axis] * fixed * (1.0 - new / old.max(SMALLEST));
                (position + offset, vec![(["width", "height", "depth"][axis], times(new))])
            }
        };
        let moved = (0..3).filter(|&axis| position[axis] != thing.position[axis]);
        settings.extend(moved.map(|axis| (["x", "y", "z"][axis], number(position[axis]))));
        settings
    }
}

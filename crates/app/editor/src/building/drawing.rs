//! Walls and floors that are drawn, and copies that are scattered with a brush.

use glam::{DVec3, Vec3Swizzles as _};
use runaway_model::Role;
use runaway_program::{Character, Expr, ExprKind, Line, Name, Spot, Statement, limits};
use runaway_project::{Edit, refactor};
use runaway_words::{thousands, tr};

use super::{Builder, Tool};
use crate::session::Session;
use crate::staging::{end_of, fresh_character_name, set_character, tidy, with_settings};

/// The thickness of the built-in wall, in metres.
const WALL_METRES: f64 = 0.2;
/// The brush puts copies at least so many metres apart, and the eraser reaches as far.
const LEAST_GAP: f64 = 0.7;
/// The most copies that the brush gives one line.
const MOST_COPIES: usize = 500;

/// A drag over the ground, at the height where it began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sketch {
    pub from: DVec3,
    pub to: DVec3,
}

/// The corners of the ground that a sketch would cover.
pub fn outline(Sketch { from, to }: Sketch, tool: Tool) -> [DVec3; 4] {
    if tool != Tool::Wall {
        return [from, from.with_x(to.x), to, to.with_x(from.x)];
    }
    let along = (to - from).normalize_or(DVec3::X) * WALL_METRES / 2.0;
    let across = along.cross(DVec3::Y);
    [from - along - across, from - along + across, to + along + across, to + along - across]
}

pub(super) fn draw(Sketch { from, to }: Sketch, tool: Tool, session: &mut Session) {
    let way = to - from;
    let (model, sides) = match tool {
        // It reaches past both ends by half its thickness, so that corners are square.
        Tool::Wall if way.length() >= WALL_METRES => {
            let yaw = 90.0 - (90.0 + way.z.atan2(way.x).to_degrees()).rem_euclid(180.0);
            ("wall", [("yaw", (yaw * 10.0).round() / 10.0), ("width", way.length() + WALL_METRES)])
        }
        Tool::Floor if way.xz().abs().min_element() >= WALL_METRES => {
            ("floor", [("width", way.x.abs()), ("depth", way.z.abs())])
        }
        _ => return session.say(tool.hint()),
    };
    let workspace = &session.workspace;
    let model = Name::new(model);
    let name = fresh_character_name(workspace, &model, &refactor::words_used(workspace.program()));
    let middle = (from + to) / 2.0;
    let numbers = [("x", middle.x), ("y", middle.y), ("z", middle.z)].into_iter().chain(sides);
    let mut settings: Vec<_> =
        numbers.map(|(keyword, number)| (keyword, Expr::number(tidy(number)))).collect();
    settings.push(("solid", ExprKind::Bool(true).into()));
    let bare = Line::from(Statement::Add { name, model, settings: Vec::new() });
    let blocks = vec![with_settings(&bare, Role::Figure, &settings).statement.into()];
    session.edit(Edit::Insert { place: end_of(workspace.place_block(), workspace), blocks });
}

/// From 0 to 1, and unlike that of the numbers near it.
fn scattered(number: usize, salt: f64) -> f64 {
    ((number + 1) as f64 * salt).fract()
}

/// On a grid, copies stand in rows. Off it, each is a little aside, turned, and larger or smaller.
fn new_spot(thing: &Character, at: DVec3, builder: &Builder) -> Spot {
    let offset =
        |at: DVec3| (builder.snap_point(at) - DVec3::from(thing.position)).to_array().map(tidy);
    if builder.grid.is_some() {
        return Spot { offset: offset(at), yaw: 0.0, size: 1.0 };
    }
    let [x, z, yaw, size] =
        [0.7549, 0.5698, 0.618, 0.4142].map(|salt| scattered(thing.start.copies.len(), salt) - 0.5);
    let aside = DVec3::new(x, 0.0, z) * gap(thing) * 0.6;
    Spot {
        offset: offset(at + aside),
        yaw: (yaw * 24.0).round() * 15.0 + 0.0,
        size: tidy(1.0 + (size * 4.0).round() / 10.0),
    }
}

/// How far apart the copies of a thing are put.
fn gap(thing: &Character) -> f64 {
    let bounds = thing.model.as_ref().and_then(|model| model.rest_bounds);
    let sides =
        bounds.map_or(DVec3::ZERO, |it| it.size().as_dvec3() * DVec3::from(thing.start.sides));
    (sides.xz().max_element() * thing.start.size).max(LEAST_GAP)
}

pub(super) fn brush(at: DVec3, builder: &Builder, session: &mut Session) {
    let workspace = &session.workspace;
    let selected = session.selection.character().and_then(|block| workspace.character(block));
    let Some(thing) = selected.filter(|it| !it.role().is_equipment() && !it.start.is_locked) else {
        return session.say(tr!("build-nothing-to-scatter"));
    };
    let is_near = |offset: [f64; 3], point: DVec3, metres: f64| {
        (DVec3::from(thing.position) + DVec3::from(offset) - point).xz().length() < metres - 1e-6
    };
    let mut spots = thing.start.copies.clone();
    if builder.tool == Tool::Erase {
        spots.retain(|spot| !is_near(spot.offset, at, (gap(thing) / 2.0).max(LEAST_GAP)));
    } else {
        let mut taken = spots.iter().map(|spot| spot.offset).chain([[0.0; 3]]);
        if taken.any(|offset| is_near(offset, builder.snap_point(at), gap(thing))) {
            return;
        }
        if spots.len() >= MOST_COPIES || workspace.set_up.bodies().len() >= limits::CHARACTERS {
            return session.say(tr!("build-too-many-copies", most = thousands(spots.len())));
        }
        spots.push(new_spot(thing, at, builder));
    }
    let copies = ExprKind::List(spots.iter().map(|spot| spot.written()).collect()).into();
    let edit = set_character(workspace, thing.block, &[("copies", copies)]);
    if let Some(edit) = edit.filter(|_| spots != thing.start.copies) {
        session.adjust(edit);
    }
}

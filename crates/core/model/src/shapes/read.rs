//! A list of shapes, as docs/authors/shapes.md describes it, into one mesh.

use glam::{Affine3A, Vec2, Vec3, Vec4, vec2};
use serde_json::Value;

use super::solids::{arc, sides_for, smoothed};
use super::{Finish, Ink, MIRROR, MOST_VERTICES, factors, number, numbers, optional, placing};
use crate::{Mesh, Wardrobe};

/// The most groups that lie one inside another.
const DEEPEST: usize = 16;
const MOST_POINTS: usize = 256;
const MOST_SIDES: u64 = 96;
const KEYS: &str = "\
    ball capsule box cylinder cone ring lathe tube extrude group from to round top flat depth smooth \
    scale turn at colour shade finish opacity mirror repeat each arc sides facets bumpy comment";

/// Shapes that belong to no model. `None` if one is wrongly written.
pub fn sculpt(shapes: &Value) -> Option<Mesh> {
    Sculptor::new(&Wardrobe::default()).all(shapes, Ink::WHITE, 0)
}

/// Reads the shapes of one model.
pub struct Sculptor<'a> {
    /// It names colours.
    wardrobe: &'a Wardrobe,
    pub vertices_left: usize,
    /// The first shape that could not be read, since this was last taken.
    pub wrong: Option<Value>,
    /// Likewise, the first key of a shape that means nothing.
    pub unknown_key: Option<String>,
}

fn flag(written: &Value, key: &str) -> Option<bool> {
    optional(written, key, false, Value::as_bool)
}

fn points<const N: usize, T: From<[f32; N]>>(written: &Value, least: usize) -> Option<Vec<T>> {
    let items = written.as_array().filter(|it| (least..=MOST_POINTS).contains(&it.len()))?;
    items.iter().map(|point| numbers(point).map(T::from)).collect()
}

impl<'a> Sculptor<'a> {
    pub fn new(wardrobe: &'a Wardrobe) -> Self {
        Self { wardrobe, vertices_left: MOST_VERTICES, wrong: None, unknown_key: None }
    }

    /// What the keys `key`, `shade`, `finish` and `opacity` make of `inherited`.
    pub fn ink(&self, written: &Value, key: &str, inherited: Ink) -> Option<Ink> {
        let mut ink = inherited;
        if let Some(word) = written.get(key) {
            (ink.color, ink.dye) = self.wardrobe.colour(word.as_str()?)?;
        }
        // As it would look on a screen, where half is half as bright.
        let shade = optional(written, "shade", 1.0, number)?;
        ink.color *= shade * shade;
        if let Some(word) = written.get("finish") {
            ink.finish = Finish::named(word.as_str()?)?;
            ink.opacity = ink.finish.usual_opacity();
        }
        ink.opacity = optional(written, "opacity", ink.opacity, number)?.clamp(0.0, 1.0);
        Some(ink)
    }

    /// `None` if one is wrongly written, or there are too many.
    pub fn all(&mut self, shapes: &Value, ink: Ink, depth: usize) -> Option<Mesh> {
        let mut whole = Mesh::default();
        for shape in shapes.as_array().filter(|_| depth < DEEPEST)? {
            if self.add(&mut whole, shape, ink, depth).is_none() {
                self.wrong.get_or_insert_with(|| shape.clone());
                return None;
            }
        }
        whole.positions.as_flattened().iter().all(|along| along.abs() <= 1e5).then_some(whole)
    }

    fn add(&mut self, whole: &mut Mesh, shape: &Value, ink: Ink, depth: usize) -> Option<()> {
        if self.unknown_key.is_none() {
            let is_unknown = |key: &&String| KEYS.split(' ').all(|known| known != *key);
            self.unknown_key = shape.as_object()?.keys().find(is_unknown).cloned();
        }
        let own = self.one(shape, self.ink(shape, "colour", ink)?, depth)?;
        let step = shape.get("each").map_or(Some(Affine3A::IDENTITY), placing)?;
        let mut place = placing(shape)?;
        let times = usize::try_from(optional(shape, "repeat", 1, Value::as_u64)?).ok()?;
        let sides = 1 + usize::from(flag(shape, "mirror")?);
        let vertices = times.checked_mul(sides * (own.positions.len() + 1))?;
        self.vertices_left = self.vertices_left.checked_sub(vertices)?;
        for _ in 0..times {
            for side in [place, MIRROR * place].iter().take(sides) {
                whole.append(&own, *side);
            }
            place = step * place;
        }
        Some(())
    }

    fn one(&mut self, shape: &Value, ink: Ink, depth: usize) -> Option<Mesh> {
        if let Some(shapes) = shape.get("group") {
            return self.all(shapes, ink, depth + 1);
        }
        let given = optional(shape, "sides", 0, Value::as_u64)?.min(MOST_SIDES) as usize;
        let scale = optional(shape, "scale", Vec3::ONE, factors)?.abs().max_element();
        let sides = |radius: f32| if given < 3 { sides_for(radius * scale) } else { given };
        let round = optional(shape, "round", 0.0, number)?;
        let mut mesh = Mesh::default();
        if let Some(size) = shape.get("box") {
            mesh.block(ink, Vec3::from(numbers(size)?).abs() / 2.0, round);
        } else if let Some(written) = shape.get("tube") {
            let points: Vec<Vec4> = points(written, 2)?;
            let widest = points.iter().fold(0.0, |widest, point| point.w.max(widest));
            mesh.tube(ink, &points, flag(shape, "flat")?, sides(widest));
        } else if let Some(written) = shape.get("extrude") {
            let outline = points(written, 3)?;
            let outline = if flag(shape, "smooth")? { smoothed(&outline) } else { outline };
            mesh.extrusion(ink, outline, number(shape.get("depth")?)?, round);
        } else {
            let (profile, radius) = profile(shape, round, scale, &sides)?;
            let span = optional(shape, "arc", [0.0, 360.0], numbers).filter(|[a, b]| a < b)?;
            let (first, last) = (*profile.first()?, *profile.last()?);
            mesh.lathe(ink, &profile, span, sides(radius));
            let has_ends = first.x.abs().max(last.x.abs()) < 1e-5 || first.distance(last) < 1e-5;
            if !has_ends || span[1] - span[0] < 360.0 {
                mesh.add_backs();
            }
        }
        mesh.roughen(optional(shape, "bumpy", 0.0, number)?.clamp(0.0, 0.9));
        mesh.drop_slivers();
        if flag(shape, "facets")? {
            mesh = mesh.faceted(ink);
        }
        self.vertices_left = self.vertices_left.checked_sub(mesh.positions.len())?;
        Some(mesh)
    }
}

/// For a shape that is spun about Y: its outline from the bottom up, and its radius.
fn profile(
    shape: &Value,
    round: f32,
    scale: f32,
    sides: &dyn Fn(f32) -> usize,
) -> Option<(Vec<Vec2>, f32)> {
    let pair = |key| Some(numbers::<2>(shape.get(key)?).map(|it| it.map(f32::abs)));
    if let Some(radius) = shape.get("ball") {
        let radius = number(radius)?;
        let latitude = |key, usual| Some(optional(shape, key, usual, number)?.clamp(-90.0, 90.0));
        let span = [latitude("from", -90.0)?, latitude("to", 90.0)?];
        Some((arc(Vec2::ZERO, radius, span, sides(radius)), radius))
    } else if let Some(radii) = shape.get("ring") {
        let [radius, thickness] = numbers(radii)?;
        let around = (sides_for(thickness * scale).min(sides(radius)) * 3 / 4).max(3);
        Some((arc(Vec2::X * radius, thickness, [-180.0, 180.0], around), radius))
    } else if let Some(size) = pair("capsule") {
        let [radius, length] = size?;
        let end = Vec2::Y * (length / 2.0 - radius).max(0.0);
        let halves = [(-end, [-90.0, 0.0]), (end, [0.0, 90.0])];
        let halves = halves.map(|(centre, span)| arc(centre, radius, span, sides(radius)));
        Some((halves.concat(), radius))
    } else if let Some(size) = pair("cylinder") {
        let [radius, height] = size?;
        let round = round.min(radius).min(height / 2.0).max(0.0);
        let edge = |end: f32, span| {
            let centre = vec2(radius - round, end * (height / 2.0 - round));
            if round > 0.0 { arc(centre, round, span, 12) } else { vec![centre; 2] }
        };
        let middle = |end: f32| vec![Vec2::Y * end * height / 2.0];
        let all = [middle(-1.0), edge(-1.0, [-90.0, 0.0]), edge(1.0, [0.0, 90.0]), middle(1.0)];
        Some((all.concat(), radius))
    } else if let Some(size) = pair("cone") {
        let [radius, height] = size?;
        let top = optional(shape, "top", 0.0, number)?.abs();
        // Just off its axis, a point is lit as the sides are.
        let [low, high] = [vec2(radius, -height / 2.0), vec2(top.max(1e-4), height / 2.0)];
        Some((vec![low * Vec2::Y, low, low, high, high, high * Vec2::Y], radius.max(top)))
    } else {
        let profile: Vec<Vec2> = points(shape.get("lathe")?, 2)?;
        let widest = profile.iter().fold(0.0, |widest, point| point.x.max(widest));
        Some((profile, widest))
    }
}

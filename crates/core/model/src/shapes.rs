//! Simple shapes, as `model.json` lists them, into triangles.

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec4, vec2, vec3};
use glass_case::{Angles, sin_cos_degrees};
use serde_json::Value;

use crate::{Dye, Material, Mesh};

/// The most vertices that one model's shapes may come to. A few bytes can repeat without end.
pub const MOST_VERTICES: usize = 500_000;
/// The most groups that lie one inside another.
const DEEPEST: usize = 16;
/// The most that a tube turns from one ring to the next, in radians.
const BEND: f32 = 0.4;

/// A vertex's colour, which multiplies its dye's.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub color: Vec3,
    pub dye: Dye,
}

/// `(cos, sin)`, the same on every platform, since a part's box may depend on it.
pub fn circle(degrees: f32) -> Vec2 {
    let (sin, cos) = sin_cos_degrees(degrees.into());
    vec2(cos as f32, sin as f32)
}

pub fn number(written: &Value) -> Option<f32> {
    written.as_f64().map(|number| number as f32).filter(|number| number.abs() <= 1e5)
}

pub fn numbers<const N: usize>(written: &Value) -> Option<[f32; N]> {
    let items = written.as_array().filter(|items| items.len() == N)?;
    let mut all = [0.0; N];
    for (own, item) in all.iter_mut().zip(items) {
        *own = number(item)?;
    }
    Some(all)
}

/// What `read` makes of a key, or `usual` if it is left out. `None` if it is there and wrong.
pub fn optional<T>(
    written: &Value,
    key: &str,
    usual: T,
    read: fn(&Value) -> Option<T>,
) -> Option<T> {
    written.get(key).map_or(Some(usual), read)
}

/// One number for every axis, or one for each.
pub fn factors(written: &Value) -> Option<Vec3> {
    let factors = number(written).map(Vec3::splat).or_else(|| numbers(written).map(Vec3::from));
    factors.filter(|factors| factors.abs().min_element() >= 1e-4)
}

/// What `scale`, `turn` and `at` do, in that order.
pub fn placing(written: &Value) -> Option<Affine3A> {
    let turn = optional(written, "turn", [0.0; 3], numbers)?.map(f64::from);
    Some(Affine3A::from_scale_rotation_translation(
        optional(written, "scale", Vec3::ONE, factors)?,
        Angles(turn).to_quat().as_quat(),
        optional(written, "at", [0.0; 3], numbers)?.into(),
    ))
}

pub const MIRROR: Affine3A = Affine3A::from_cols(Vec3A::NEG_X, Vec3A::Y, Vec3A::Z, Vec3A::ZERO);

/// Small things get fewer faces.
fn sides_for(radius: f32) -> usize {
    match radius {
        ..0.015 => 8,
        ..0.04 => 12,
        ..0.11 => 16,
        _ => 28,
    }
}

/// Points of `(radius, height)` on an arc about `centre`.
fn arc(centre: Vec2, radius: f32, [from, to]: [f32; 2], sides: usize) -> Vec<Vec2> {
    let steps = (((to - from).abs() / 360.0 * sides as f32).ceil() as usize).max(1);
    let angle = |step| from + (to - from) * step as f32 / steps as f32;
    (0..=steps).map(|step| centre + circle(angle(step)) * radius).collect()
}

impl Mesh {
    /// Adds `rings` rows of `sides` vertices, and the faces between them. `vertex` gives a position
    /// and a normal. Seen from outside, with the rings going up, the sides go to the right.
    pub(crate) fn weave(
        &mut self,
        ink: Ink,
        [rings, sides]: [usize; 2],
        is_closed: bool,
        vertex: &dyn Fn(usize, usize) -> (Vec3, Vec3),
    ) {
        let first = self.positions.len();
        for at in 0..rings * sides {
            let (position, normal) = vertex(at / sides, at % sides);
            self.positions.push(position.into());
            self.normals.push(normal.normalize_or(Vec3::Y).into());
            self.colors.push(ink.color.extend(1.0).into());
            self.dyes.push(ink.dye);
        }
        let triangles = self.surface(&Material::default());
        for ring in 1..rings {
            for side in usize::from(!is_closed)..sides {
                let corner =
                    |ring: usize, side: usize| (first + ring * sides + side % sides) as u32;
                let before = side + sides - 1;
                let [a, b] = [corner(ring - 1, before), corner(ring - 1, side)];
                let [c, d] = [corner(ring, side), corner(ring, before)];
                triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
    }

    /// Spins `profile`, which is `(radius, height)` from the bottom up, about Y.
    fn lathe(&mut self, ink: Ink, profile: &[Vec2], [from, to]: [f32; 2], sides: usize) {
        let is_closed = to - from >= 360.0;
        let steps = (((to - from) / 360.0 * sides as f32).ceil() as usize).clamp(1, sides);
        let counts = [profile.len(), steps + usize::from(!is_closed)];
        self.weave(ink, counts, is_closed, &|ring, side| {
            let point = profile[ring];
            let before = point - profile[ring.saturating_sub(1)];
            let after = profile[(ring + 1).min(profile.len() - 1)] - point;
            let along = before.normalize_or_zero() + after.normalize_or_zero();
            let outward = vec2(if point.x.abs() < 1e-6 { 0.0 } else { along.y }, -along.x);
            let round = circle(from + (to - from).min(360.0) * side as f32 / steps as f32);
            let spun = |flat: Vec2| vec3(flat.x * round.y, flat.y, flat.x * round.x);
            (spun(point), spun(outward))
        });
    }

    fn block(&mut self, ink: Ink, half: Vec3, radius: f32) {
        let radius = radius.min(half.min_element()).max(0.0);
        // Each corner has this many vertices each way, with the normals of its faces at the ends.
        let steps = if radius < 0.012 { 2 } else { 4 };
        let angle = |step: usize| 90.0 * step as f32 / (steps - 1) as f32;
        self.weave(ink, [2 * steps + 2, 4 * steps], true, &|ring, side| {
            let row = ring.clamp(1, 2 * steps) - 1;
            let quarter = 90.0 * (side / steps) as f32;
            let way = |longitude, latitude| {
                let [round, up] = [longitude, latitude].map(circle);
                vec3(round.y * up.x, up.y, round.x * up.x)
            };
            let below = if row < steps { -90.0 } else { 0.0 };
            let normal = way(quarter + angle(side % steps), below + angle(row % steps));
            let corner = way(quarter + 45.0, below + 45.0).signum();
            // The first and last rings shrink to a point, which closes the bottom and the top.
            let spread = if row + 1 == ring { Vec3::ONE } else { Vec3::Y };
            ((corner * (half - radius) + normal * radius) * spread, normal)
        });
    }

    /// Along a Catmull-Rom curve. Each point is a place and a radius.
    fn tube(&mut self, ink: Ink, points: &[Vec4], is_flat: bool, sides: usize) {
        let point = |index: usize| points[index.min(points.len() - 1)];
        let mut spine = vec![points[0]];
        for index in 0..points.len() - 1 {
            let [a, b, c, d] = [index.max(1) - 1, index, index + 1, index + 2].map(point);
            let way = |from: Vec4, to: Vec4| (to - from).truncate().normalize_or_zero();
            let bend = way(a, c).distance(way(b, c)) + way(b, c).distance(way(b, d));
            let steps = (bend / BEND) as usize + 1;
            for t in (1..=steps).map(|step| step as f32 / steps as f32) {
                let cubic = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
                spine.push(b + t / 2.0 * (c - a + t * cubic));
            }
        }
        // Each ring: its centre, its way along, its way across, its radius and its latitude.
        let mut rings = Vec::new();
        let last = spine.len() - 1;
        let mut across = Vec3::ZERO;
        for (index, own) in spine.iter().enumerate() {
            let step = spine[(index + 1).min(last)] - spine[index.max(1) - 1];
            let along = step.truncate().normalize_or(Vec3::Y);
            across = across.reject_from(along).normalize_or(along.any_orthonormal_vector());
            let steps = if is_flat { 1 } else { sides.div_ceil(4) };
            let (from, to) = (usize::from(index > 0), 1 + usize::from(index == last));
            for step in from * steps..=to * steps {
                let round = circle(90.0 * step as f32 / steps as f32 - 90.0);
                let ring = |out: Vec2, normal| (own.truncate(), along, across, out * own.w, normal);
                let end = vec2(0.0, if index == 0 { -1.0 } else { 1.0 });
                if !is_flat || ![0, last].contains(&index) {
                    rings.push(ring(round, round));
                } else if step == 1 {
                    let mut edge = [ring(Vec2::X, end), ring(Vec2::X, Vec2::X)];
                    edge.rotate_left(usize::from(index > 0));
                    rings.extend(edge);
                } else {
                    rings.push(ring(Vec2::ZERO, end));
                }
            }
        }
        self.weave(ink, [rings.len(), sides], true, &|ring, side| {
            let (centre, along, across, out, normal) = rings[ring];
            let round = circle(360.0 * side as f32 / sides as f32);
            let outward = across * round.x + along.cross(across) * round.y;
            (centre + outward * out.x + along * out.y, outward * normal.x + along * normal.y)
        });
    }

    /// Gives every face a back.
    fn line(&mut self) {
        let mut inside = self.clone();
        for normal in &mut inside.normals {
            *normal = normal.map(|along| -along);
        }
        for triangle in inside.surface(&Material::default()) {
            triangle.swap(1, 2);
        }
        self.append(&inside, Affine3A::IDENTITY);
    }

    /// At a pole or a crease, some triangles have no area.
    fn drop_slivers(&mut self) {
        let positions = &self.positions;
        for surface in &mut self.surfaces {
            surface.triangles.retain(|corners| {
                let [a, b, c] = corners.map(|at| Vec3::from(positions[at as usize]));
                (b - a).cross(c - a).length_squared() > 1e-20
            });
        }
    }
}

/// Reads the shapes of one model.
pub struct Sculptor<'a> {
    /// The colour that a word stands for.
    pub inks: &'a dyn Fn(&str) -> Option<Ink>,
    pub vertices_left: usize,
}

impl Sculptor<'_> {
    /// What the keys `key` and `shade` make of `inherited`.
    pub fn ink(&self, written: &Value, key: &str, inherited: Ink) -> Option<Ink> {
        let ink = written.get(key).map_or(Some(inherited), |word| (self.inks)(word.as_str()?))?;
        // As it would look on a screen, where half is half as bright.
        let shade = optional(written, "shade", 1.0, number)?;
        Some(Ink { color: ink.color * shade * shade, ..ink })
    }

    /// `None` if one is not written as docs/models.md says, or there are too many.
    pub fn all(&mut self, shapes: &Value, ink: Ink, depth: usize) -> Option<Mesh> {
        let mut whole = Mesh::default();
        for shape in shapes.as_array().filter(|_| depth < DEEPEST)? {
            let own = self.one(shape, self.ink(shape, "colour", ink)?, depth)?;
            let step = shape.get("each").map_or(Some(Affine3A::IDENTITY), placing)?;
            let is_mirrored = optional(shape, "mirror", false, Value::as_bool)?;
            let mut place = placing(shape)?;
            let times = usize::try_from(optional(shape, "repeat", 1, Value::as_u64)?).ok()?;
            let sides = 1 + usize::from(is_mirrored);
            let vertices = times.checked_mul(sides * (own.positions.len() + 1))?;
            self.vertices_left = self.vertices_left.checked_sub(vertices)?;
            for _ in 0..times {
                for side in [place, MIRROR * place].iter().take(sides) {
                    whole.append(&own, *side);
                }
                place = step * place;
            }
        }
        whole.positions.as_flattened().iter().all(|along| along.abs() <= 1e5).then_some(whole)
    }

    fn one(&mut self, shape: &Value, ink: Ink, depth: usize) -> Option<Mesh> {
        const MOST_POINTS: usize = 256;
        if let Some(shapes) = shape.get("group") {
            return self.all(shapes, ink, depth + 1);
        }
        let points =
            |key| shape.get(key)?.as_array().filter(|it| (2..=MOST_POINTS).contains(&it.len()));
        let given = optional(shape, "sides", 0, Value::as_u64)?.min(96) as usize;
        let scale = optional(shape, "scale", Vec3::ONE, factors)?.abs().max_element();
        let sides = |radius: f32| if given < 3 { sides_for(radius * scale) } else { given };
        let round = optional(shape, "arc", [0.0, 360.0], numbers).filter(|[from, to]| from < to)?;
        let mut mesh = Mesh::default();
        let (profile, radius) = if let Some(radius) = shape.get("ball") {
            let radius = number(radius)?;
            let latitude =
                |key, usual| Some(optional(shape, key, usual, number)?.clamp(-90.0, 90.0));
            let span = [latitude("from", -90.0)?, latitude("to", 90.0)?];
            (arc(Vec2::ZERO, radius, span, sides(radius)), radius)
        } else if let Some(radii) = shape.get("ring") {
            let [radius, thickness] = numbers(radii)?;
            let around = sides_for(thickness * scale).min(sides(radius)) * 3 / 4;
            (arc(Vec2::X * radius, thickness, [-180.0, 180.0], around), radius)
        } else if let Some(points) = points("lathe") {
            let profile = points.iter().map(|point| numbers(point).map(Vec2::from));
            let profile: Vec<_> = profile.collect::<Option<_>>()?;
            let widest = profile.iter().fold(0.0, |widest, point| point.x.max(widest));
            (profile, widest)
        } else if let Some(points) = points("tube") {
            let points = points.iter().map(|point| numbers(point).map(Vec4::from));
            let points: Vec<_> = points.collect::<Option<_>>()?;
            let widest = points.iter().fold(0.0, |widest, point| point.w.max(widest));
            mesh.tube(ink, &points, optional(shape, "flat", false, Value::as_bool)?, sides(widest));
            (Vec::new(), 0.0)
        } else {
            let half = Vec3::from(numbers(shape.get("box")?)?).abs() / 2.0;
            mesh.block(ink, half, optional(shape, "round", 0.0, number)?);
            (Vec::new(), 0.0)
        };
        if let [first, .., last] = profile[..] {
            mesh.lathe(ink, &profile, round, sides(radius));
            let has_ends = first.x.abs().max(last.x.abs()) < 1e-5 || first.distance(last) < 1e-5;
            if !has_ends || round[1] - round[0] < 360.0 {
                mesh.line();
            }
        }
        mesh.drop_slivers();
        self.vertices_left = self.vertices_left.checked_sub(mesh.positions.len())?;
        Some(mesh)
    }
}

//! The triangles of each kind of shape.

use glam::{Affine3A, Vec2, Vec3, Vec4, Vec4Swizzles as _, vec2, vec3};

use super::{Ink, circle};
use crate::Mesh;

/// The most that a tube turns from one ring to the next, in radians.
const BEND: f32 = 0.4;

/// Small things get fewer faces.
pub fn sides_for(radius: f32) -> usize {
    match radius {
        ..0.015 => 8,
        ..0.04 => 12,
        ..0.11 => 16,
        _ => 28,
    }
}

/// Points of `(radius, height)` on an arc about `centre`.
pub fn arc(centre: Vec2, radius: f32, [from, to]: [f32; 2], sides: usize) -> Vec<Vec2> {
    let steps = (((to - from).abs() / 360.0 * sides as f32).ceil() as usize).max(1);
    let angle = |step| from + (to - from) * step as f32 / steps as f32;
    (0..=steps).map(|step| centre + circle(angle(step)) * radius).collect()
}

/// From the second point to the third.
fn catmull_rom([a, b, c, d]: [Vec4; 4], t: f32) -> Vec4 {
    let cubic = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
    b + t / 2.0 * (c - a + t * cubic)
}

/// A closed curve through the points. One that is given twice stays a corner.
pub fn smoothed(outline: &[Vec2]) -> Vec<Vec2> {
    const STEPS: usize = 4;
    let point = |index: usize| outline[index % outline.len()].extend(0.0).extend(0.0);
    let mut curve = Vec::new();
    for index in 0..outline.len() {
        let four = [0, 1, 2, 3].map(|on| point(index + on));
        let steps = if four[1] == four[2] { 0..0 } else { 0..STEPS };
        curve.extend(steps.map(|step| catmull_rom(four, step as f32 / STEPS as f32).xy()));
    }
    curve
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
            self.colors.push(ink.color.extend(ink.opacity).into());
            self.dyes.push(ink.dye);
        }
        let triangles = self.surface(&ink.material());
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
    pub(super) fn lathe(&mut self, ink: Ink, profile: &[Vec2], [from, to]: [f32; 2], sides: usize) {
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

    pub(super) fn block(&mut self, ink: Ink, half: Vec3, radius: f32) {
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
    pub(super) fn tube(&mut self, ink: Ink, points: &[Vec4], is_flat: bool, sides: usize) {
        let point = |index: usize| points[index.min(points.len() - 1)];
        let mut spine = vec![points[0]];
        for index in 0..points.len() - 1 {
            let four = [index.max(1) - 1, index, index + 1, index + 2].map(point);
            let [a, b, c, d] = four;
            let way = |from: Vec4, to: Vec4| (to - from).truncate().normalize_or_zero();
            let bend = way(a, c).distance(way(b, c)) + way(b, c).distance(way(b, d));
            let steps = (bend / BEND) as usize + 1;
            spine.extend((1..=steps).map(|step| catmull_rom(four, step as f32 / steps as f32)));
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

    /// `outline` is in X and Y, and it is `depth` thick about them. Its edges are bevelled by
    /// `round`.
    pub(super) fn extrusion(&mut self, ink: Ink, mut outline: Vec<Vec2>, depth: f32, round: f32) {
        /// The cosine of the sharpest turn that is still shaded as a curve.
        const SMOOTH: f32 = 0.75;
        outline.dedup();
        if outline.len() > 1 && outline.first() == outline.last() {
            outline.pop();
        }
        let count = outline.len();
        let area = (0..count).map(|at| outline[at].perp_dot(outline[(at + 1) % count]));
        if area.sum::<f32>() < 0.0 {
            outline.reverse();
        }
        let half = depth.abs() / 2.0;
        let round = round.min(half).max(0.0);
        // Each has a corner, that corner drawn in by the bevel, and the way that its side faces.
        let mut columns = Vec::new();
        let mut face = Vec::new();
        for (at, &corner) in outline.iter().enumerate() {
            let steps =
                [corner - outline[(at + count - 1) % count], outline[(at + 1) % count] - corner];
            let [before, after] = steps.map(|step| -step.perp().normalize_or_zero());
            let inner = corner - (before + after) * round / (1.0 + before.dot(after)).max(0.5);
            face.push(inner);
            if before.dot(after) > SMOOTH {
                columns.push((corner, inner, (before + after).normalize_or_zero()));
            } else {
                columns.extend([before, after].map(|outward| (corner, inner, outward)));
            }
        }
        let rings: &[(bool, f32)] = if round > 0.0 {
            &[(true, -1.0), (false, -1.0), (false, 1.0), (true, 1.0)]
        } else {
            &[(false, -1.0), (false, 1.0)]
        };
        self.weave(ink, [rings.len(), columns.len()], true, &|ring, side| {
            let ((is_face, end), (corner, inner, outward)) = (rings[ring], columns[side]);
            if is_face {
                (inner.extend(end * half), Vec3::Z * end)
            } else {
                (corner.extend(end * (half - round)), outward.extend(0.0))
            }
        });
        let mut corners: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(face.iter().map(Vec2::to_array), &[], &mut corners);
        for end in [-1.0, 1.0] {
            let first = self.positions.len() as u32;
            self.weave(ink, [1, count], false, &|_, at| {
                (face[at].extend(end * half), Vec3::Z * end)
            });
            let wound = |&[a, b, c]: &[u32; 3]| {
                let [from, to] = [b, c].map(|it| face[it as usize] - face[a as usize]);
                if from.perp_dot(to) * end > 0.0 { [a, b, c] } else { [a, c, b] }
                    .map(|it| first + it)
            };
            self.surface(&ink.material()).extend(corners.as_chunks().0.iter().map(wound));
        }
    }

    /// Moves each vertex in or out from the origin, by up to this share. It depends only on where
    /// the vertex is, so seams stay shut.
    pub(super) fn roughen(&mut self, share: f32) {
        for position in &mut self.positions {
            let cell = position.map(|along| (along * 512.0).round() as i32 as u32);
            let mix =
                |bits: u32, more: u32| (bits ^ more).wrapping_mul(0x9e37_79b1).rotate_left(15);
            let chance = (cell.into_iter().fold(7, mix) >> 8) as f32 / (1 << 23) as f32 - 1.0;
            *position = position.map(|along| along * (1.0 + share * chance));
        }
    }

    /// The same triangles, each shaded flat.
    pub(super) fn faceted(&self, ink: Ink) -> Self {
        let mut flat = Self::default();
        for corners in self.triangles() {
            let points = corners.map(|at| Vec3::from(self.positions[at as usize]));
            let normal = (points[1] - points[0]).cross(points[2] - points[0]);
            let first = flat.positions.len() as u32;
            flat.weave(ink, [1, 3], false, &|_, corner| (points[corner], normal));
            flat.surface(&ink.material()).push([first, first + 1, first + 2]);
        }
        flat
    }

    /// Gives every face a back.
    pub(super) fn add_backs(&mut self) {
        let mut inside = self.clone();
        for normal in &mut inside.normals {
            *normal = normal.map(|along| -along);
        }
        for triangle in inside.surfaces.iter_mut().flat_map(|surface| &mut surface.triangles) {
            triangle.swap(1, 2);
        }
        self.append(&inside, Affine3A::IDENTITY);
    }

    /// At a pole or a crease, some triangles have no area.
    pub(super) fn drop_slivers(&mut self) {
        let positions = &self.positions;
        for surface in &mut self.surfaces {
            surface.triangles.retain(|corners| {
                let [a, b, c] = corners.map(|at| Vec3::from(positions[at as usize]));
                (b - a).cross(c - a).length_squared() > 1e-20
            });
        }
    }
}

//! Rounded shapes, gathered by colour into one segment.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
pub use runaway_model::circle;
use runaway_model::sides_for;

/// `0xRRGGBB`, in sRGB.
pub type Color = u32;

#[derive(Default)]
pub struct Surface {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub indices: Vec<u16>,
}

/// One segment, modelled about its pivot.
#[derive(Default)]
pub struct Clay {
    pub surfaces: Vec<(Color, Surface)>,
    /// Where children attach, by their names.
    pub sockets: Vec<(&'static str, Vec3)>,
}

/// A turn by yaw, pitch and roll, as a joint's.
pub fn turned(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_rotation_y(yaw.to_radians())
        * Quat::from_rotation_x(pitch.to_radians())
        * Quat::from_rotation_z(roll.to_radians())
}

/// Points of `(radius, height)` on an arc about a point on the axis.
fn arc(height: f32, radius: f32, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    let steps = ((to - from).abs() / 360.0 * sides_for(radius) as f32).ceil() as usize;
    (0..=steps).map(move |step| {
        circle(from + (to - from) * step as f32 / steps as f32) * radius + vec2(0.0, height)
    })
}

impl Clay {
    /// Spins `profile`, which is `(radius, height)` from the bottom up, about Y.
    pub fn lathe(&mut self, color: Color, profile: &[Vec2], place: Affine3A) -> &mut Self {
        let widest =
            profile.iter().map(|point| point.x).fold(0.0, f32::max) * place.matrix3.x_axis.length();
        let sides = sides_for(widest);
        let for_normals = place.matrix3.inverse().transpose();
        self.grid(color, profile.len(), sides, |ring, side| {
            let before = profile[ring.saturating_sub(1)];
            let point = profile[ring];
            let after = profile[(ring + 1).min(profile.len() - 1)];
            let along = (point - before).normalize_or_zero() + (after - point).normalize_or_zero();
            let outward =
                if point.x.abs() < 1e-6 { vec2(0.0, -along.x) } else { vec2(along.y, -along.x) };
            let round = circle(360.0 * side as f32 / sides as f32);
            let spun = |flat: Vec2| vec3(flat.x * round.x, flat.y, -flat.x * round.y);
            (place.transform_point3(spun(point)), for_normals * spun(outward))
        })
    }

    pub fn ball(&mut self, color: Color, center: Vec3, radius: f32) -> &mut Self {
        self.egg(color, center, Vec3::splat(radius), Quat::IDENTITY)
    }

    pub fn egg(&mut self, color: Color, center: Vec3, radii: Vec3, turn: Quat) -> &mut Self {
        self.cap(color, center, radii, turn, -90.0)
    }

    /// The top of an egg, from the latitude `from` upwards.
    pub fn cap(
        &mut self,
        color: Color,
        center: Vec3,
        radii: Vec3,
        turn: Quat,
        from: f32,
    ) -> &mut Self {
        let widest = radii.x;
        let underside = (from > -90.0).then(|| vec2(0.0, circle(from).y * widest));
        let profile: Vec<_> = underside.into_iter().chain(arc(0.0, widest, from, 90.0)).collect();
        self.lathe(
            color,
            &profile,
            Affine3A::from_scale_rotation_translation(radii / widest, turn, center),
        )
    }

    /// A limb from a ball at `start` to a flat face at `end`.
    ///
    /// The next segment's ball is centred on that face, and is as wide, so that the joint shows no
    /// gap in any pose.
    pub fn limb(&mut self, color: Color, start: Vec3, end: Vec3, radii: [f32; 2]) -> &mut Self {
        let length = start.distance(end);
        let tip =
            [vec2(radii[1], length * 0.99), vec2(radii[1] * 0.995, length), vec2(0.0, length)];
        let profile: Vec<_> = arc(0.0, radii[0], -90.0, 0.0).chain(tip).collect();
        self.lathe(color, &profile, along(start, end))
    }

    /// A rod with a ball at each end.
    pub fn capsule(&mut self, color: Color, start: Vec3, end: Vec3, radii: [f32; 2]) -> &mut Self {
        let profile: Vec<_> = arc(0.0, radii[0], -90.0, 0.0)
            .chain(arc(start.distance(end), radii[1], 0.0, 90.0))
            .collect();
        self.lathe(color, &profile, along(start, end))
    }

    /// A thin line through `points`, such as a seam.
    pub fn stroke(&mut self, color: Color, points: &[Vec3], radius: f32) -> &mut Self {
        const SIDES: usize = 6;
        let last = points.len() - 1;
        self.grid(color, points.len(), SIDES, |ring, side| {
            let forward =
                (points[(ring + 1).min(last)] - points[ring.saturating_sub(1)]).normalize();
            let across = forward.cross(Vec3::Z).normalize();
            let round = circle(360.0 * side as f32 / SIDES as f32);
            let normal = across * round.x + forward.cross(across) * round.y;
            (points[ring] + normal * radius, normal)
        });
        self.ball(color, points[0], radius).ball(color, points[last], radius)
    }

    pub fn socket(&mut self, part: &'static str, point: Vec3) -> &mut Self {
        self.sockets.push((part, point));
        self
    }

    /// Ends a chain of calls.
    pub fn done(&mut self) -> Self {
        std::mem::take(self)
    }

    /// A tube of `rings` rings, each of `sides` vertices going anticlockwise about the tube's
    /// direction.
    pub fn grid(
        &mut self,
        color: Color,
        rings: usize,
        sides: usize,
        vertex: impl Fn(usize, usize) -> (Vec3, Vec3),
    ) -> &mut Self {
        self.weave(color, rings, sides, sides, vertex)
    }

    /// A [`Clay::grid`] whose last side is not joined to its first.
    pub fn sheet(
        &mut self,
        color: Color,
        rings: usize,
        sides: usize,
        vertex: impl Fn(usize, usize) -> (Vec3, Vec3),
    ) -> &mut Self {
        self.weave(color, rings, sides, sides - 1, vertex)
    }

    /// Makes `quads` faces between each ring and the next.
    fn weave(
        &mut self,
        color: Color,
        rings: usize,
        sides: usize,
        quads: usize,
        vertex: impl Fn(usize, usize) -> (Vec3, Vec3),
    ) -> &mut Self {
        let known = self.surfaces.iter().position(|(other, _)| *other == color);
        if known.is_none() {
            self.surfaces.push((color, Surface::default()));
        }
        let index = known.unwrap_or(self.surfaces.len() - 1);
        let surface = &mut self.surfaces[index].1;
        let first = surface.positions.len();
        for (position, normal) in (0..rings * sides).map(|at| vertex(at / sides, at % sides)) {
            surface.positions.push(position);
            surface.normals.push(normal.normalize());
        }
        for (ring, side) in (0..(rings - 1) * quads).map(|at| (at / quads, at % quads)) {
            let corner =
                |up: usize, round: usize| first + (ring + up) * sides + (side + round) % sides;
            for triangle in [
                [corner(0, 0), corner(0, 1), corner(1, 1)],
                [corner(0, 0), corner(1, 1), corner(1, 0)],
            ] {
                // At a pole, one triangle of each pair has no area.
                let [a, b, c] = triangle.map(|at| surface.positions[at]);
                if (b - a).cross(c - a).length() > 1e-10 {
                    surface.indices.extend(triangle.map(|at| at as u16));
                }
            }
        }
        self
    }
}

/// Takes the Y axis to the line from `start` towards `end`.
fn along(start: Vec3, end: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(
        Quat::from_rotation_arc(Vec3::Y, (end - start).normalize()),
        start,
    )
}

/// Points on the front of an egg, given by yaw and by elevation in degrees.
pub fn on_egg(center: Vec3, radii: Vec3, yaw: f32, elevation: f32) -> Vec3 {
    let round = circle(yaw);
    let up = circle(elevation);
    center + radii * vec3(round.y * up.x, up.y, round.x * up.x)
}

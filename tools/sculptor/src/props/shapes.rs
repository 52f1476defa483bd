//! Shapes for building, which stay cheap however large they are.

use glam::{Quat, Vec2, Vec3, vec3};

use crate::clay::{Clay, Color, circle};
use crate::details::on_sphere;

impl Clay {
    /// A [`Clay::block`] with one bevel at each edge, which is shaded as if it were round.
    pub fn plank(&mut self, color: Color, center: Vec3, half: Vec3, bevel: f32) -> &mut Self {
        const LATITUDES: [f32; 6] = [-90.0, -90.0, 0.0, 0.0, 90.0, 90.0];
        self.grid(color, LATITUDES.len(), 8, |ring, side| {
            let quarter = 90.0 * (side / 2) as f32;
            let normal = on_sphere(quarter + 90.0 * (side % 2) as f32, LATITUDES[ring]);
            let corner = on_sphere(quarter + 45.0, if ring < 3 { -45.0 } else { 45.0 }).signum();
            let spread = if ring == 0 || ring == 5 { Vec3::Y } else { Vec3::ONE };
            (center + (corner * (half - bevel) + normal * bevel) * spread, normal)
        })
    }

    /// A flat, convex face, seen from the side where its corners go anticlockwise.
    pub fn face(&mut self, color: Color, corners: &[Vec3]) -> &mut Self {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let last = corners.len() - 1;
        self.sheet(color, 2, corners.len().div_ceil(2), |ring, side| {
            (corners[[side, last - side][ring]], normal)
        })
    }

    /// A round face that looks along +Z.
    pub fn disc(&mut self, color: Color, center: Vec3, radius: f32) -> &mut Self {
        let corners: Vec<_> =
            (0..16).map(|step| center + circle(22.5 * step as f32).extend(0.0) * radius).collect();
        self.face(color, &corners)
    }

    /// A straight rod with open ends.
    pub fn rod(&mut self, color: Color, start: Vec3, end: Vec3, radius: f32) -> &mut Self {
        let turn = Quat::from_rotation_arc(Vec3::Y, (end - start).normalize());
        let sides = if radius < 0.02 { 4 } else { 12 };
        self.grid(color, 2, sides, |ring, side| {
            let normal = turn * on_sphere(360.0 * side as f32 / sides as f32, 0.0);
            ([start, end][ring] + normal * radius, normal)
        })
    }

    /// A pipe with open ends, through points of the XY plane.
    pub fn pipe(&mut self, color: Color, points: &[Vec2], radius: f32) -> &mut Self {
        self.grid(color, points.len(), 12, |ring, side| {
            let forward = (points[(ring + 1).min(points.len() - 1)]
                - points[ring.saturating_sub(1)])
            .normalize();
            let round = circle(30.0 * side as f32);
            let normal = (-forward.perp() * round.x).extend(-round.y);
            (points[ring].extend(0.0) + normal * radius, normal)
        })
    }

    /// A ball with `sides` faces round its middle.
    pub fn puff(&mut self, color: Color, center: Vec3, radius: f32, sides: usize) -> &mut Self {
        let step = 360.0 / sides as f32;
        self.grid(color, sides / 2 + 1, sides, |ring, side| {
            let normal = on_sphere(step * side as f32, step * ring as f32 - 90.0);
            (center + normal * radius, normal)
        })
    }

    /// Spins `(radius, height, latitude of the normal)` about Y. Unlike a lathe's, its flat faces
    /// are shaded flat.
    pub fn spin(&mut self, color: Color, profile: &[(f32, f32, f32)]) -> &mut Self {
        self.grid(color, profile.len(), 32, |ring, side| {
            let (radius, height, latitude) = profile[ring];
            let longitude = 11.25 * side as f32;
            (
                on_sphere(longitude, 0.0) * radius + vec3(0.0, height, 0.0),
                on_sphere(longitude, latitude),
            )
        })
    }
}

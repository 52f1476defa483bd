//! Shapes for markings, curls and machinery, each with as few faces as it can do with.

use glam::{Quat, Vec2, Vec3, vec3};

use crate::clay::{Clay, Color, circle, turned};

/// A point of the unit sphere, in the order that [`Clay::grid`] winds.
pub fn on_sphere(longitude: f32, latitude: f32) -> Vec3 {
    let round = circle(longitude);
    let up = circle(latitude);
    vec3(round.x * up.x, up.y, -round.y * up.x)
}

impl Clay {
    /// A box that reaches `half` from its centre, with its edges rounded by `radius`.
    pub fn block(&mut self, color: Color, center: Vec3, half: Vec3, radius: f32) -> &mut Self {
        const LATITUDES: [f32; 10] = [-90.0, -90.0, -60.0, -30.0, 0.0, 0.0, 30.0, 60.0, 90.0, 90.0];
        self.grid(color, LATITUDES.len(), 16, |ring, side| {
            let quarter = 90.0 * (side / 4) as f32;
            let normal = on_sphere(quarter + 30.0 * (side % 4) as f32, LATITUDES[ring]);
            let corner = on_sphere(quarter + 45.0, if ring < 5 { -45.0 } else { 45.0 }).signum();
            // The first and last rings shrink to a point, which closes the bottom and the top.
            let spread = if ring == 0 || ring == 9 { Vec3::Y } else { Vec3::ONE };
            (center + (corner * (half - radius) + normal * radius) * spread, normal)
        })
    }

    /// A ring about the Y axis, before it is turned.
    pub fn hoop(
        &mut self,
        color: Color,
        center: Vec3,
        radius: f32,
        thickness: f32,
        turn: Quat,
    ) -> &mut Self {
        self.grid(color, 7, 16, |ring, side| {
            let longitude = 22.5 * side as f32;
            let normal = on_sphere(longitude, 60.0 * ring as f32);
            (
                center + turn * (on_sphere(longitude, 0.0) * radius + normal * thickness),
                turn * normal,
            )
        })
    }

    /// A coarse half ball that bulges towards `outward`, for things that come in dozens.
    pub fn bump(&mut self, color: Color, center: Vec3, radius: f32, outward: Vec3) -> &mut Self {
        let turn = Quat::from_rotation_arc(Vec3::Y, outward.normalize());
        self.grid(color, 4, 8, |ring, side| {
            let normal = turn * on_sphere(45.0 * side as f32, [-25.0, 20.0, 55.0, 90.0][ring]);
            (center + normal * radius, normal)
        })
    }

    /// A marking that hugs an egg. `middle` is its yaw and elevation, and `spread` how far it
    /// reaches, in degrees.
    pub fn patch(
        &mut self,
        color: Color,
        center: Vec3,
        radii: Vec3,
        middle: Vec2,
        spread: f32,
    ) -> &mut Self {
        let turn = turned(middle.x, 90.0 - middle.y, 0.0);
        let steps = (spread / 12.0).ceil() as usize;
        self.grid(color, steps + 2, 20, |ring, side| {
            // The rim dips into the egg, so that no light shows beneath it.
            let (lift, share) =
                if ring == 0 { (0.97, 0.0) } else { (1.015, (ring - 1) as f32 / steps as f32) };
            let outward = turn * on_sphere(18.0 * side as f32, 90.0 - spread * (1.0 - share));
            (center + outward * radii * lift, outward / radii)
        })
    }

    /// A wheel with soft edges, from one flat face at `start` to the other at `end`.
    pub fn drum(&mut self, color: Color, start: Vec3, end: Vec3, radius: f32) -> &mut Self {
        let length = start.distance(end);
        let turn = Quat::from_rotation_arc(Vec3::Y, (end - start).normalize());
        let edge = radius.min(length) * 0.3;
        let sides = if radius < 0.1 { 16 } else { 28 };
        self.grid(color, 8, sides, |ring, side| {
            let longitude = 360.0 * side as f32 / sides as f32;
            let normal =
                on_sphere(longitude, [-90.0, -90.0, -45.0, 0.0, 0.0, 45.0, 90.0, 90.0][ring]);
            let reach = if ring == 0 || ring == 7 { 0.0 } else { radius - edge };
            let height = if ring < 4 { edge } else { length - edge };
            (
                start
                    + turn * (on_sphere(longitude, 0.0) * reach + Vec3::Y * height + normal * edge),
                turn * normal,
            )
        })
    }
}

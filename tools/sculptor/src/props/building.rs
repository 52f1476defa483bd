//! What levels are built from. Each still looks right when it is stretched.

use glam::{Vec3, vec3};

use super::{WOOD, YELLOW, up};
use crate::Segments;
use crate::clay::{Clay, Color, turned};

const SAND: Color = 0xE9C99B;
const STONE: Color = 0xB4A9A0;

impl Clay {
    /// A box with sharp edges, so that two side by side show no join.
    pub fn slab(&mut self, color: Color, low: Vec3, high: Vec3) -> &mut Self {
        let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
        for (axis, out) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
            let [normal, across, along] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
            let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let corner =
                |(a, b): (f32, f32)| middle + half * (normal * out + across * a * out + along * b);
            self.face(color, &square.map(corner));
        }
        self
    }
}

pub fn wall() -> Segments {
    let courses = [(STONE, 0.0, 0.25), (SAND, 0.25, 1.86), (0xC9714B, 1.86, 2.0)];
    let mut clay = Clay::default();
    for (color, bottom, top) in courses {
        clay.slab(color, vec3(-0.5, bottom, -0.1), vec3(0.5, top, 0.1));
    }
    vec![("wall", clay)]
}

pub fn floor() -> Segments {
    let mut clay = Clay::default();
    clay.slab(0xA9825A, vec3(-0.5, 0.0, -0.5), vec3(0.5, 0.07, 0.5));
    clay.slab(0xE3BC84, vec3(-0.5, 0.07, -0.5), vec3(0.5, 0.1, 0.5));
    vec![("floor", clay)]
}

pub fn stairs() -> Segments {
    let mut clay = Clay::default();
    for step in 0..5 {
        let (top, front) = (0.2 * (step + 1) as f32, 0.75 - 0.3 * step as f32);
        clay.slab(STONE, vec3(-0.75, 0.0, front - 0.3), vec3(0.75, top - 0.04, front));
        clay.slab(SAND, vec3(-0.75, top - 0.04, front - 0.3), vec3(0.75, top, front));
    }
    vec![("stairs", clay)]
}

pub fn ramp() -> Segments {
    const STRIPES: usize = 6;
    let along = |x: f32, share: f32| vec3(x, share, 1.5 - 3.0 * share);
    let foot = |x: f32| vec3(x, 0.0, -1.5);
    let mut clay = Clay::default();
    for stripe in 0..STRIPES {
        let [low, high] = [stripe, stripe + 1].map(|edge| edge as f32 / STRIPES as f32);
        let corners = [along(-1.0, low), along(1.0, low), along(1.0, high), along(-1.0, high)];
        clay.face([SAND, 0xDDB982][stripe % 2], &corners);
    }
    clay.face(STONE, &[along(1.0, 0.0), foot(1.0), along(1.0, 1.0)])
        .face(STONE, &[along(-1.0, 0.0), along(-1.0, 1.0), foot(-1.0)])
        .face(STONE, &[foot(1.0), foot(-1.0), along(-1.0, 1.0), along(1.0, 1.0)])
        .face(STONE, &[along(-1.0, 0.0), foot(-1.0), foot(1.0), along(1.0, 0.0)]);
    vec![("ramp", clay)]
}

pub fn crate_() -> Segments {
    let mut clay = Clay::default();
    clay.slab(0xD9A05B, vec3(-0.46, 0.04, -0.46), vec3(0.46, 0.96, 0.46));
    for axis in 0..3 {
        let [along, a, b] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
        for (i, j) in [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] {
            let middle = up(0.5) + (a * i + b * j) * 0.44;
            clay.plank(WOOD, middle, along * 0.5 + (a + b) * 0.06, 0.015);
        }
    }
    for yaw in [0.0, 90.0, 180.0, 270.0] {
        let corners =
            [(-0.4, 0.1), (-0.31, 0.1), (0.4, 0.81), (0.4, 0.9), (0.31, 0.9), (-0.4, 0.19)];
        clay.face(WOOD, &corners.map(|(x, y)| turned(yaw, 0.0, 0.0) * vec3(x, y, 0.475)));
    }
    vec![("crate", clay)]
}

pub fn coin() -> Segments {
    const GOLD: Color = 0xF2A20C;
    let middle = up(0.25);
    let mut clay = Clay::default();
    clay.drum(YELLOW, middle - Vec3::Z * 0.025, middle + Vec3::Z * 0.025, 0.22)
        .hoop(GOLD, middle, 0.215, 0.035, turned(0.0, 90.0, 0.0))
        .plank(GOLD, middle, vec3(0.03, 0.11, 0.035), 0.012);
    vec![("coin", clay)]
}

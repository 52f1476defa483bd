//! A cottage with its gable to the front, and its door open.
//!
//! The roof slopes at 45°, so a gable is half of a tilted square, and its box stays under the roof
//! and within the walls.

use glam::{Vec3, vec3};

use super::{GLASS, INK, LEAF, RED, TEAL, WHITE, WOOD, YELLOW, up};
use crate::Segments;
use crate::clay::{Clay, Color, circle, turned};

const PLASTER: Color = 0xFFE6B8;
const STONE: Color = 0xB9B2AE;
const BRICK: Color = 0xC7623F;
const TILES: [Color; 2] = [0xE8553F, 0xD44637];

/// From the middle of the walls to a top corner.
const HALF: Vec3 = vec3(1.75, 1.0, 1.55);
/// From the middle of the doorway to a side of it.
const DOORWAY: f32 = 0.52;
/// From the ridge down to the top of a wall.
const RAFTER: f32 = HALF.x * std::f32::consts::SQRT_2;

pub fn segments() -> Segments {
    let ridge = Clay::default().plank(TILES[1], Vec3::ZERO, vec3(0.1, 0.1, 1.76), 0.06).done();
    vec![
        ("walls", walls()),
        ("gable", gable()),
        ("roof", roof()),
        ("ridge", ridge),
        ("chimney", chimney()),
    ]
}

fn walls() -> Clay {
    let mut clay = Clay::default();
    let inner = HALF - 0.1;
    let footing = HALF + 0.03;
    for (color, outer, [bottom, top]) in
        [(STONE, footing, [0.0, 0.26]), (PLASTER, HALF, [0.26, 2.0])]
    {
        clay.slab(color, vec3(-outer.x, bottom, -outer.z), vec3(outer.x, top, -inner.z));
        for side in [-1.0, 1.0] {
            let mut slab = |from: Vec3, to: Vec3| {
                let [from, to] = [from, to].map(|corner| corner * vec3(side, 1.0, 1.0));
                clay.slab(color, from.min(to), from.max(to));
            };
            slab(vec3(inner.x, bottom, -inner.z), vec3(outer.x, top, inner.z));
            slab(vec3(DOORWAY, bottom, inner.z), vec3(outer.x, top, outer.z));
        }
    }
    clay.slab(WOOD, vec3(-inner.x, 0.0, -inner.z), vec3(inner.x, 0.015, HALF.z));
    for side in [-1.0, 1.0] {
        window(&mut clay, vec3(side * HALF.x, 1.15, 0.0), side * 90.0);
        window(&mut clay, vec3(side * 1.1, 1.25, HALF.z), 0.0);
        let tub = vec3(side * 1.1, 0.8, HALF.z + 0.04);
        clay.plank(LEAF, tub, vec3(0.4, 0.07, 0.08), 0.025);
        for (bloom, color) in [RED, YELLOW, RED].into_iter().enumerate() {
            clay.bump(color, tub + vec3(0.22 * (bloom as f32 - 1.0), 0.1, 0.02), 0.085, Vec3::Y);
        }
    }
    window(&mut clay, vec3(0.0, 1.25, -HALF.z), 180.0);
    for side in [-1.0, 1.0] {
        clay.plank(WHITE, vec3(side * DOORWAY, 0.96, HALF.z - 0.04), vec3(0.04, 0.96, 0.09), 0.02);
    }
    clay.plank(WHITE, vec3(0.0, 1.95, HALF.z - 0.04), vec3(DOORWAY + 0.04, 0.05, 0.09), 0.02)
        .plank(TEAL, vec3(-DOORWAY - 0.03, 0.95, inner.z - 0.46), vec3(0.03, 0.92, 0.45), 0.02)
        .bump(YELLOW, vec3(-DOORWAY, 0.9, inner.z - 0.8), 0.055, Vec3::X)
        .done()
}

/// Four panes, outlined so that they still show on a house of one colour.
fn window(clay: &mut Clay, center: Vec3, yaw: f32) {
    let turn = turned(yaw, 0.0, 0.0);
    clay.plank(WHITE, center, (turn * vec3(0.38, 0.38, 0.04)).abs(), 0.025);
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    for (across, above) in square {
        for (color, half, out) in [(INK, 0.14, 0.046), (GLASS, 0.125, 0.052)] {
            let corner =
                |(x, y): (f32, f32)| vec3(across * 0.165 + x * half, above * 0.165 + y * half, out);
            clay.face(color, &square.map(|at| center + turn * corner(at)));
        }
    }
}

/// Both ends, about the middle of the top of the walls, with the peak towards +X and +Y.
fn gable() -> Clay {
    let reach = RAFTER / 2.0;
    let corners =
        [vec3(reach, -reach, HALF.z), vec3(reach, reach, HALF.z), vec3(-reach, reach, HALF.z)];
    let porthole = vec3(0.46, 0.46, HALF.z + 0.015);
    let mut clay = Clay::default();
    let behind = corners.map(|corner| vec3(corner.y, corner.x, corner.z - 0.1));
    clay.face(PLASTER, &behind).face(PLASTER, &corners.map(|corner| corner.with_z(0.1 - corner.z)));
    clay.face(PLASTER, &corners)
        .face(PLASTER, &corners.map(|corner| vec3(corner.y, corner.x, -corner.z)))
        .disc(INK, porthole - Vec3::Z * 0.007, 0.3)
        .disc(GLASS, porthole, 0.25)
        .hoop(WHITE, porthole, 0.32, 0.05, turned(0.0, 90.0, 0.0));
    for bar in [45.0, 135.0].map(|angle| circle(angle).extend(0.0) * 0.3) {
        clay.rod(WHITE, porthole - bar, porthole + bar, 0.025);
    }
    clay
}

/// One slope, about the middle of its rafter, with its eaves towards +X.
fn roof() -> Clay {
    const ROWS: usize = 6;
    let top = -RAFTER / 2.0 - 0.06;
    let length = RAFTER + 0.3;
    let row_length = length / ROWS as f32;
    let mut clay = Clay::default();
    clay.plank(
        WHITE,
        vec3(top + length / 2.0, 0.01, 0.0),
        vec3(length / 2.0 - 0.02, 0.05, 1.7),
        0.02,
    );
    for row in 0..ROWS {
        let center = vec3(top + row_length * (row as f32 + 0.5), 0.11, 0.0);
        clay.plank(TILES[row % 2], center, vec3(row_length / 2.0 + 0.015, 0.07, 1.75), 0.045);
    }
    clay
}

fn chimney() -> Clay {
    Clay::default()
        .plank(BRICK, up(0.55), vec3(0.23, 0.55, 0.23), 0.03)
        .plank(WHITE, up(1.12), vec3(0.28, 0.07, 0.28), 0.035)
        .plank(INK, up(1.19), vec3(0.16, 0.02, 0.16), 0.015)
        .done()
}

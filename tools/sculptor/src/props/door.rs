//! A door in a frame that stands by itself. It looks the same from both sides.

use glam::{Vec3, vec3};

use super::{GLASS, INK, RED, WOOD, YELLOW, up};
use crate::Segments;
use crate::clay::{Clay, turned};

pub fn segments() -> Segments {
    vec![
        ("lintel", Clay::default().block(WOOD, up(2.13), vec3(0.6, 0.07, 0.075), 0.03).done()),
        ("post", Clay::default().block(WOOD, up(1.05), vec3(0.055, 1.05, 0.055), 0.025).done()),
        ("leaf", leaf()),
        ("knob", knob()),
    ]
}

/// About the foot of its hinge, reaching along +X.
fn leaf() -> Clay {
    const MIDDLE: f32 = 0.46;
    let porthole = vec3(MIDDLE, 1.5, 0.0);
    let mut clay = Clay::default();
    clay.block(RED, vec3(MIDDLE, 1.035, 0.0), vec3(MIDDLE, 1.015, 0.025), 0.015)
        .drum(GLASS, porthole - Vec3::Z * 0.03, porthole + Vec3::Z * 0.03, 0.21)
        .plank(INK, porthole, vec3(0.2, 0.01, 0.035), 0.004)
        .plank(INK, porthole, vec3(0.01, 0.2, 0.035), 0.004);
    for side in [-1.0, 1.0] {
        clay.hoop(YELLOW, porthole + Vec3::Z * side * 0.02, 0.22, 0.03, turned(0.0, 90.0, 0.0))
            .plank(0xD23832, vec3(MIDDLE + side * 0.18, 0.52, 0.0), vec3(0.135, 0.34, 0.04), 0.018)
            .plank(INK, vec3(0.04, 1.035 + side * 0.7, 0.0), vec3(0.045, 0.06, 0.032), 0.01);
    }
    clay
}

fn knob() -> Clay {
    let out = Vec3::Z * 0.08;
    Clay::default()
        .rod(INK, -out, out, 0.022)
        .puff(YELLOW, out, 0.048, 12)
        .puff(YELLOW, -out, 0.048, 12)
        .done()
}

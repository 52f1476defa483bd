//! What is seen only while the scene is arranged. Each has its eye point at the origin, and looks
//! along +Z.

use glam::{Vec3, vec3};

use super::{GLASS, INK, RED, TEAL, WHITE, YELLOW};
use crate::Segments;
use crate::clay::{Clay, Color, circle};

const ACCENT: Color = 0x5B3DF5;

pub fn camera() -> Segments {
    const METAL: Color = 0x444C63;
    let behind = |metres: f32| Vec3::NEG_Z * metres;
    let mut clay = Clay::default();
    clay.block(TEAL, behind(0.245), vec3(0.07, 0.085, 0.135), 0.035)
        .rod(YELLOW, behind(0.12), behind(0.05), 0.048)
        .drum(METAL, behind(0.065), behind(0.003), 0.068)
        .disc(GLASS, behind(0.002), 0.048)
        .disc(INK, behind(0.001), 0.028)
        .disc(WHITE, vec3(0.014, 0.016, 0.0), 0.011)
        .bump(RED, vec3(0.04, 0.056, -0.115), 0.013, Vec3::Z);
    for (center, radius) in [(vec3(0.0, 0.135, -0.17), 0.068), (vec3(0.0, 0.145, -0.32), 0.08)] {
        let axle = Vec3::X * 0.026;
        clay.drum(YELLOW, center - axle, center + axle, radius);
        for (side, hole) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0..5).map(move |hole| (side, hole)))
        {
            let flat = |degrees: f32| vec3(0.0, circle(degrees).x, circle(degrees).y * side);
            let middle = center + axle * side * 1.04 + flat(72.0 * hole as f32) * radius * 0.48;
            let corners: Vec<_> =
                (0..10).map(|step| middle + flat(36.0 * step as f32) * radius * 0.19).collect();
            clay.face(METAL, &corners);
        }
    }
    vec![("camera", clay)]
}

pub fn view() -> Segments {
    const THICKNESS: f32 = 0.006;
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| vec3(x * 0.16, y * 0.1, 0.3));
    let mut clay = Clay::default();
    clay.puff(ACCENT, Vec3::ZERO, 0.016, 12);
    for (index, &corner) in corners.iter().enumerate() {
        clay.rod(ACCENT, Vec3::ZERO, corner, THICKNESS)
            .rod(ACCENT, corner, corners[(index + 1) % 4], THICKNESS)
            .puff(ACCENT, corner, 0.01, 8);
    }
    // A peak shows which way is up.
    let peak = vec3(0.0, 0.145, 0.3);
    for side in [-1.0, 1.0] {
        clay.rod(ACCENT, vec3(side * 0.05, 0.1, 0.3), peak, THICKNESS);
    }
    vec![("view", clay.puff(ACCENT, peak, THICKNESS, 8).done())]
}

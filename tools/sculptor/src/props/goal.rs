//! A football goal that is open towards +Z. Each net is about its own middle.

use glam::{Vec3, vec3};

use super::{RED, WHITE, up};
use crate::Segments;
use crate::clay::{Clay, Color};

const CORD: Color = 0xC3D0DE;
const STAY: Color = 0x5D7594;
const POST_RADIUS: f32 = 0.07;
const STAY_RADIUS: f32 = 0.025;
/// The middle of the left end of the bar.
const CORNER: Vec3 = vec3(1.93, 1.93, 0.58);
/// From the middle of the posts to the back net.
const DEPTH: f32 = 1.205;

pub fn segments() -> Segments {
    let wide = Vec3::X * CORNER.x;
    let tall = up((CORNER.y - STAY_RADIUS) / 2.0);
    let deep = Vec3::Z * DEPTH / 2.0;
    let mut back = net(wide, tall);
    let mut side = net(deep, tall);
    for way in [-1.0, 1.0] {
        back.rod(STAY, tall * way - wide, tall * way + wide, STAY_RADIUS);
        side.rod(STAY, tall * way - deep, tall * way + deep, STAY_RADIUS).puff(
            STAY,
            tall * way - deep,
            STAY_RADIUS,
            8,
        );
    }
    side.rod(STAY, -deep - tall, -deep + tall, STAY_RADIUS);
    let mut bar = striped(CORNER - wide * 2.0, CORNER, 11);
    bar.puff(RED, CORNER, POST_RADIUS, 12).puff(RED, CORNER - wide * 2.0, POST_RADIUS, 12);
    let mut post = striped(Vec3::ZERO, up(CORNER.y), 5);
    post.spin(RED, &[(0.0, 0.0, -90.0), (POST_RADIUS, 0.0, -90.0)]);
    vec![
        ("bar", bar),
        ("post", post),
        ("back_net", back),
        ("side_net", side),
        ("top_net", net(wide, deep)),
    ]
}

fn striped(start: Vec3, end: Vec3, stripes: usize) -> Clay {
    let at = |stripe: usize| start.lerp(end, stripe as f32 / stripes as f32);
    let mut clay = Clay::default();
    for stripe in 0..stripes {
        clay.rod([RED, WHITE][stripe % 2], at(stripe), at(stripe + 1), POST_RADIUS);
    }
    clay
}

/// Cords across the rectangle that reaches `first` and `second` from its middle, with holes smaller
/// than the ball.
fn net(first: Vec3, second: Vec3) -> Clay {
    const HOLE: f32 = 0.2;
    let mut clay = Clay::default();
    for (across, along) in [(first, second), (second, first)] {
        let holes = (across.length() * 2.0 / HOLE).round() as usize;
        for middle in (1..holes).map(|cord| across * (2.0 * cord as f32 / holes as f32 - 1.0)) {
            clay.rod(CORD, middle - along, middle + along, 0.011);
        }
    }
    clay
}

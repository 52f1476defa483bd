//! Things to put on the stage.
//!
//! A segment collides as the one box around it, so whatever is hollow or uneven is made of several.

mod building;
mod door;
mod equipment;
mod goal;
mod house;
mod shapes;
mod solids;
mod street;

use glam::Vec3;

use crate::Segments;
use crate::clay::Color;

const WHITE: Color = 0xFAF7F0;
const RED: Color = 0xF0483E;
const YELLOW: Color = 0xFFC226;
const TEAL: Color = 0x22B8B0;
const BLUE: Color = 0x3D9BF0;
const LEAF: Color = 0x4DB84A;
const WOOD: Color = 0xA86B3C;
const GLASS: Color = 0x9ADCF7;
/// Dark enough to stay as it is when a program recolours the prop.
const INK: Color = 0x241F33;

/// Each prop's folder, with its segments.
pub fn all() -> Vec<(&'static str, Segments)> {
    vec![
        ("ball", solids::ball()),
        ("box", solids::cube()),
        ("cylinder", solids::cylinder()),
        ("cone", solids::cone()),
        ("tree", street::tree()),
        ("house", house::segments()),
        ("door", door::segments()),
        ("platform", solids::platform()),
        ("wall", building::wall()),
        ("floor", building::floor()),
        ("stairs", building::stairs()),
        ("ramp", building::ramp()),
        ("crate", building::crate_()),
        ("coin", building::coin()),
        ("goal", goal::segments()),
        ("sign", street::sign()),
        ("lamp", street::lamp()),
        ("camera", equipment::camera()),
        ("view", equipment::view()),
        ("sun", Vec::new()),
    ]
}

fn up(metres: f32) -> Vec3 {
    Vec3::Y * metres
}

//! A person in a T-shirt and jeans, whose skeleton the other people share.

use glam::{Quat, Vec3, vec3};

use crate::clay::{Clay, Color, turned};
use crate::person::{ANKLE, KNEE, Look, SKULL, down};

const HAIR: Color = 0x38231C;
const SHIRT: Color = 0xF4642F;
const TRIM: Color = 0xFFD166;
const CUFF: Color = 0x7F9BD1;

const LOOK: Look = Look {
    skin: 0xC98A5E,
    cheek: 0xD67F62,
    top: SHIRT,
    trim: TRIM,
    bottom: 0x35528C,
    shoe: 0xF7F7FA,
    sole: SHIRT,
};

pub fn segments() -> Vec<(&'static str, Clay)> {
    vec![
        ("upper_body", upper_body()),
        ("head", LOOK.head(add_bun)),
        ("arm", LOOK.short_sleeved_arm()),
        ("forearm", LOOK.bare_forearm()),
        ("hand", LOOK.hand()),
        ("lower_body", LOOK.lower_body()),
        ("leg", LOOK.trouser_leg()),
        ("shin", shin()),
        ("foot", LOOK.foot()),
    ]
}

fn upper_body() -> Clay {
    let badge = vec3(0.0, 0.235, 0.112);
    LOOK.upper_body().egg(TRIM, badge, vec3(0.045, 0.012, 0.045), turned(0.0, 94.0, 0.0)).done()
}

fn add_bun(head: &mut Clay) {
    let (center, radii) = SKULL;
    head.cap(HAIR, center + vec3(0.0, 0.004, -0.006), radii * 1.075, turned(0.0, -42.0, 0.0), -5.0)
        .ball(HAIR, center + vec3(0.0, 0.185, -0.075), 0.068)
        .egg(
            TRIM,
            center + vec3(0.0, 0.152, -0.062),
            vec3(0.06, 0.016, 0.06),
            turned(0.0, -22.0, 0.0),
        );
}

fn shin() -> Clay {
    Clay::default()
        .limb(LOOK.bottom, Vec3::ZERO, down(0.29), [KNEE, 0.054])
        .egg(CUFF, down(0.285), vec3(0.061, 0.022, 0.061), Quat::IDENTITY)
        .limb(LOOK.shoe, down(0.27), down(0.35), [ANKLE; 2])
        .done()
}

//! What a shape is made of.

use glam::Vec3;

use crate::{Alpha, Dye, Material, Sheen};

/// A shape's `finish`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Finish {
    #[default]
    Plain,
    Glow,
    Metal,
    Glass,
    Water,
}

impl Finish {
    pub const ALL: [Self; 5] = [Self::Plain, Self::Glow, Self::Metal, Self::Glass, Self::Water];

    pub fn word(self) -> &'static str {
        ["plain", "glow", "metal", "glass", "water"][self as usize]
    }

    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|finish| finish.word() == word)
    }

    pub(super) fn usual_opacity(self) -> f32 {
        if self == Self::Glass { 0.35 } else { 1.0 }
    }
}

/// A vertex's colour, which multiplies its dye's, and its surface.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub color: Vec3,
    pub dye: Dye,
    pub finish: Finish,
    pub opacity: f32,
}

impl Ink {
    pub const WHITE: Self =
        Self { color: Vec3::ONE, dye: Dye::NONE, finish: Finish::Plain, opacity: 1.0 };

    pub fn material(self) -> Material {
        let usual = Sheen::default();
        let sheen = match self.finish {
            Finish::Plain => usual,
            Finish::Glow => Sheen { glows: true, ..usual },
            Finish::Metal => Sheen { metal: 1.0, roughness: 0.35, ..usual },
            Finish::Glass => Sheen { roughness: 0.15, ..usual },
            Finish::Water => Sheen { roughness: 0.15, ripples: true, ..usual },
        };
        Material {
            alpha: if self.opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque },
            is_unlit: sheen.glows,
            sheen,
            ..Material::default()
        }
    }
}

/// `0xRRGGBB`, from `#rrggbb`.
pub fn hex(word: &str) -> Option<u32> {
    let is_digits = |it: &&str| it.len() == 6 && it.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(word.strip_prefix('#').filter(is_digits)?, 16).ok()
}

/// Of `0xRRGGBB`, as the renderer undoes it.
pub fn linear(colour: u32) -> Vec3 {
    let [_, rest @ ..] = colour.to_be_bytes();
    Vec3::from(rest.map(|channel| f32::from(channel) / 255.0)).powf(2.2)
}

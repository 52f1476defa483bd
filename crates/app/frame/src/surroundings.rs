//! The sky, the ground, the weather and the lights, and the numbers that the shaders make them
//! from.

use glam::{Vec3, Vec4, vec3};
use runaway_model::Texture;

/// Only so many lamps shine. The caller chooses which.
pub const MOST_LAMPS: usize = 8;

/// A sky or a ground.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Backdrop {
    #[default]
    Meadow,
    Desert,
    Snow,
    Night,
    Space,
    // Only skies.
    Sunset,
    Underwater,
    // Only grounds.
    Floor,
    Paving,
    /// Sand, with the sea a few metres behind the middle.
    Beach,
    Sea,
    Seabed,
    None,
    Picture(Texture),
}

/// One backdrop on its way to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blend {
    pub from: Backdrop,
    pub to: Backdrop,
    pub share: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub at: Vec3,
    /// A linear colour, times its brightness.
    pub light: Vec3,
}

/// Amounts run from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Surroundings {
    pub sky: Blend,
    pub ground: Blend,
    pub fog: f32,
    pub rain: f32,
    pub snow: f32,
    pub storm: f32,
    pub flash: f32,
    /// Gives each bolt a place and a shape of its own.
    pub flash_shape: f32,
    /// The colour that the whole picture fades to, as on a screen, and how far it has.
    pub veil: Vec4,
    /// How long the rain, the snow and the water have been moving for.
    pub seconds: f32,
    pub to_sun: Vec3,
    /// A linear colour, times its brightness.
    pub sun: Vec3,
    pub lamps: Vec<Lamp>,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            sky: Blend::default(),
            ground: Blend::default(),
            fog: 0.0,
            rain: 0.0,
            snow: 0.0,
            storm: 0.0,
            flash: 0.0,
            flash_shape: 0.0,
            veil: Vec4::ZERO,
            seconds: 0.0,
            to_sun: vec3(0.42, 0.8, 0.43).normalize(),
            sun: Vec3::ONE,
            lamps: Vec::new(),
        }
    }
}

/// Linear colours, with the weather and the sun worked in.
pub struct Palette {
    pub zenith: Vec3,
    pub haze: Vec3,
    /// As multiples of a sunny day's.
    pub sun: Vec3,
    pub shade: Vec3,
    /// How much there is of stars, of clear air, and of the sun's disc.
    pub sky_marks: Vec3,
    /// How far under water it is, from 0 to 1.
    pub depths: f32,
    /// The two that its patches are between.
    pub ground: [Vec3; 2],
    /// How much there is of ripples in sand, of craters, of boards and of paving stones.
    pub ground_marks: Vec4,
    /// How much there is of sea everywhere, of sea beyond the shore, and of any ground at all.
    pub ground_kind: Vec3,
}

impl Backdrop {
    /// The built-in one that a program calls this.
    pub fn named(word: &str) -> Option<Self> {
        Some(match word {
            "meadow" => Self::Meadow,
            "desert" => Self::Desert,
            "snow" => Self::Snow,
            "night" => Self::Night,
            "space" => Self::Space,
            "sunset" => Self::Sunset,
            "underwater" => Self::Underwater,
            "floor" => Self::Floor,
            "paving" => Self::Paving,
            "beach" => Self::Beach,
            "sea" => Self::Sea,
            "seabed" => Self::Seabed,
            "none" => Self::None,
            _ => return None,
        })
    }

    /// Its zenith, its haze, its sun, its shade and its marks.
    fn as_sky(&self) -> [Vec3; 5] {
        match self {
            Self::Desert => [
                [0.22, 0.5, 0.92],
                [0.95, 0.82, 0.6],
                [1.15, 1.05, 0.85],
                [1.05, 0.98, 0.88],
                [0.0, 0.0, 1.0],
            ],
            Self::Snow => [
                [0.42, 0.55, 0.75],
                [0.82, 0.87, 0.93],
                [0.75, 0.8, 0.9],
                [1.05, 1.08, 1.15],
                [0.0, 0.0, 0.4],
            ],
            Self::Night => [
                [0.002, 0.004, 0.022],
                [0.016, 0.028, 0.075],
                [0.16, 0.22, 0.42],
                [0.13, 0.17, 0.32],
                [0.8, 0.0, 1.0],
            ],
            Self::Space => [
                [0.001, 0.001, 0.004],
                [0.006, 0.003, 0.018],
                [1.3, 1.3, 1.4],
                [0.42, 0.4, 0.52],
                [1.0, 1.0, 1.0],
            ],
            Self::Sunset => [
                [0.13, 0.1, 0.38],
                [1.0, 0.42, 0.17],
                [1.25, 0.68, 0.36],
                [0.68, 0.5, 0.56],
                [0.1, 0.0, 1.0],
            ],
            Self::Picture(_) => {
                [[0.5, 0.58, 0.7], [0.6, 0.66, 0.7], [1.0; 3], [1.0; 3], [0.0, 0.8, 0.0]]
            }
            Self::Underwater => [
                [0.08, 0.5, 0.75],
                [0.01, 0.2, 0.4],
                [0.5, 0.8, 0.95],
                [0.62, 0.95, 1.05],
                [0.0; 3],
            ],
            Self::Meadow
            | Self::Floor
            | Self::Paving
            | Self::Beach
            | Self::Sea
            | Self::Seabed
            | Self::None => {
                [[0.05, 0.3, 0.92], [0.55, 0.78, 0.97], [1.0; 3], [1.0; 3], [0.0, 0.0, 1.0]]
            }
        }
        .map(Vec3::from)
    }

    /// Its two colours, its marks and its kind.
    fn as_ground(&self) -> ([Vec3; 2], Vec4, Vec3) {
        const SAND: [[f32; 3]; 2] = [[0.78, 0.6, 0.33], [0.7, 0.5, 0.26]];
        let (colours, marks) = match self {
            Self::Desert => ([[0.76, 0.5, 0.22], [0.64, 0.37, 0.15]], Vec4::X),
            Self::Snow => ([[0.82, 0.86, 0.94], [0.68, 0.76, 0.92]], Vec4::X * 0.4),
            Self::Night => ([[0.14, 0.3, 0.14], [0.08, 0.2, 0.12]], Vec4::ZERO),
            Self::Space => ([[0.33, 0.32, 0.35], [0.22, 0.21, 0.26]], Vec4::Y),
            Self::Floor => ([[0.48, 0.28, 0.13]; 2], Vec4::Z),
            Self::Paving => ([[0.46, 0.43, 0.4], [0.4, 0.38, 0.38]], Vec4::W),
            Self::Beach | Self::Sea | Self::Seabed => (SAND, Vec4::X),
            Self::Picture(_) | Self::None => ([[0.4; 3]; 2], Vec4::ZERO),
            Self::Meadow | Self::Sunset | Self::Underwater => {
                ([[0.27, 0.48, 0.07], [0.12, 0.33, 0.06]], Vec4::ZERO)
            }
        };
        let kind = [*self == Self::Sea, *self == Self::Beach, *self != Self::None].map(f32::from);
        (colours.map(Vec3::from), marks, kind.into())
    }
}

impl Blend {
    /// How much of it is one of those that `is_meant` picks, from 0 to 1.
    pub fn share_of(&self, is_meant: impl Fn(&Backdrop) -> bool) -> f32 {
        f32::from(is_meant(&self.from)) * (1.0 - self.share)
            + f32::from(is_meant(&self.to)) * self.share
    }

    /// The picture to draw over it, and how much of it. Of two, one goes before the other comes.
    pub fn picture(&self) -> Option<(&Texture, f32)> {
        match (&self.from, &self.to) {
            (Backdrop::Picture(from), Backdrop::Picture(to)) if from == to => Some((to, 1.0)),
            (Backdrop::Picture(from), Backdrop::Picture(to)) => {
                Some((if self.share < 0.5 { from } else { to }, (2.0 * self.share - 1.0).abs()))
            }
            (Backdrop::Picture(from), _) => Some((from, 1.0 - self.share)),
            (_, Backdrop::Picture(to)) => Some((to, self.share)),
            _ => None,
        }
    }
}

impl Surroundings {
    pub fn palette(&self) -> Palette {
        let from = self.sky.from.as_sky();
        let to = self.sky.to.as_sky();
        // Blended as the eye sees them, so that night does not fall all at the end.
        let [zenith, haze, sun, shade, marks] = std::array::from_fn(|index| {
            from[index].powf(0.5).lerp(to[index].powf(0.5), self.sky.share).powf(2.0)
        });
        let cloud = self.rain.max(self.snow * 0.7);
        let murk = (self.fog * 2.0).min(1.0);
        let grey =
            |colour: Vec3, share: f32| colour.lerp(Vec3::splat(colour.element_sum() / 3.0), share);
        let own = self.sun * (self.to_sun.y * 8.0 + 0.4).clamp(0.0, 1.0);
        let day = Vec3::splat(0.1) + 0.9 * grey(own, 0.5).min(Vec3::splat(1.3));
        let gloom = 1.0 - 0.3 * self.rain - 0.25 * self.storm;
        let flash = vec3(0.2, 0.22, 0.3) * self.flash;
        let haze = grey(haze, 0.6 * cloud.max(murk)) * gloom * gloom * day * day + flash * 0.45;
        let (ground_from, marks_from, kind_from) = self.ground.from.as_ground();
        let (ground_to, marks_to, kind_to) = self.ground.to.as_ground();
        Palette {
            zenith: (grey(zenith, 0.8 * cloud) * gloom * gloom * day * day + flash * 0.3)
                .lerp(haze, murk),
            haze,
            sun: sun * own * (1.0 - 0.55 * cloud),
            shade: shade * day * gloom.sqrt() + flash * 1.5,
            sky_marks: marks
                * vec3(
                    (1.0 - cloud) * (1.0 - murk),
                    1.0,
                    (1.0 - cloud) * (1.0 - murk) * own.max_element().min(1.0),
                ),
            depths: self.sky.share_of(|sky| *sky == Backdrop::Underwater),
            ground: [0, 1].map(|it| ground_from[it].lerp(ground_to[it], self.ground.share)),
            ground_kind: kind_from.lerp(kind_to, self.ground.share),
            ground_marks: marks_from.lerp(marks_to, self.ground.share),
        }
    }
}

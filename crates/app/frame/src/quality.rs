/// How much work the GPU is given for the picture on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    #[default]
    Best,
    Medium,
    Fastest,
}

impl Quality {
    /// The pixels that are drawn along a side of so many on screen.
    pub fn pixels(self, shown: u32) -> u32 {
        (shown * [4, 3, 2][self as usize]).div_ceil(4)
    }

    /// For each pixel, to smooth edges.
    pub fn samples(self) -> u32 {
        [4, 4, 0][self as usize]
    }

    /// In texels.
    pub fn shadow_side(self) -> u32 {
        [1024, 768, 512][self as usize]
    }

    /// Whether it has shadows in the distance, darkening where things meet, and halos.
    pub fn is_polished(self) -> bool {
        self != Self::Fastest
    }

    /// Detail that is smaller than this may be left out.
    pub(crate) fn blur_pixels(self) -> f32 {
        [1.5, 1.5, 1.25][self as usize]
    }
}

//! What is done to a picture once it is drawn: darkening where things meet, and halos round what
//! glows. A pixel's alpha is 1 less its glow until then.

use runaway_frame::Camera;
use three_d::{Context, DepthTest, RenderStates, WriteMask};

use crate::programs::{Programs, set};
use crate::target::{Format, Layer, Sampler, Target};

pub const DRAW_CALLS: usize = 2;
/// For a pass that replaces every pixel.
pub const OVER: RenderStates = RenderStates {
    write_mask: WriteMask::COLOR,
    depth_test: DepthTest::Always,
    blend: three_d::Blend::Disabled,
    cull: three_d::Cull::None,
};

/// What a picture passes through.
pub struct Stages {
    /// It is drawn here, with several samples for each pixel to smooth its edges.
    pub samples: Target,
    /// Of `raw` and `depths`.
    resolved: Target,
    raw: Layer,
    depths: Layer,
    /// At half the size: the glow's colour, and how open each pixel is to the sky. Its mipmaps
    /// blur them.
    soft: Layer,
    gathered: Target,
}

impl Stages {
    pub fn new(context: &Context, pixels: [u32; 2], samples: u32) -> Self {
        let both = [Format::Colour, Format::Depth];
        let [raw, depths] = both.map(|format| Layer::new(context, pixels, format));
        let soft = Layer::new(context, pixels.map(|side| side.div_ceil(2)), Format::Blurred);
        Self {
            samples: Target::new(context, pixels, &[], (&both, samples)),
            resolved: Target::new(context, pixels, &[&raw, &depths], (&[], 0)),
            gathered: Target::of(&soft),
            raw,
            depths,
            soft,
        }
    }
}

pub struct Polisher {
    gather: Programs,
    blend: Programs,
}

impl Polisher {
    pub fn new() -> Self {
        Self {
            gather: Programs::covering(shader!("gather.frag")),
            blend: Programs::covering(shader!("polish.frag")),
        }
    }

    /// Returns whether it could. If not, `result` is as it was, and `stages` has the raw picture
    /// as [`Sampler::Drawn`].
    pub fn polish(
        &mut self,
        context: &Context,
        (stages, camera): (&Stages, &Camera),
        result: &Target,
    ) -> bool {
        stages.samples.resolve(&stages.resolved);
        stages.raw.show_as(Sampler::Drawn);
        stages.depths.show_as(Sampler::Depths);
        stages.soft.show_as(Sampler::Soft);
        let (Some(gather), Some(blend)) = (self.gather.plain(context), self.blend.plain(context))
        else {
            return false;
        };
        let spread = camera.spread();
        set(gather, "lens", &[[spread.x, spread.y, camera.nearest(), camera.farthest()]]);
        gather.draw_arrays(OVER, stages.gathered.enter(), 3);
        let whole = result.enter();
        stages.soft.blur();
        blend.draw_arrays(OVER, whole, 3);
        true
    }
}

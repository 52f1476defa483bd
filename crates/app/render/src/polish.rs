//! What is done to a picture once it is drawn: darkening where things meet, and halos round what
//! glows. A pixel's alpha is 1 less its glow until then.

use std::convert::Infallible;

use runaway_frame::Camera;
use three_d::{
    Context, CoreError, DepthTest, DepthTexture2D, Interpolation, Mipmap, Program, RenderStates,
    RenderTargetMultisample, Texture2D, VertexBuffer, Viewport, Wrapping, WriteMask,
};

use crate::programs::{covering, set};

pub const DRAW_CALLS: usize = 2;
/// For a pass that replaces every pixel.
pub const OVER: RenderStates = RenderStates {
    write_mask: WriteMask::COLOR,
    depth_test: DepthTest::Always,
    blend: three_d::Blend::Disabled,
    cull: three_d::Cull::None,
};

pub fn texture(context: &Context, [width, height]: [u32; 2], mipmap: Option<Mipmap>) -> Texture2D {
    let (smooth, edge) = (Interpolation::Linear, Wrapping::ClampToEdge);
    Texture2D::new_empty::<[u8; 4]>(context, width, height, smooth, smooth, mipmap, edge, edge)
}

/// The textures that a picture passes through.
pub struct Stages {
    raw: Texture2D,
    depths: DepthTexture2D,
    /// At half the size: the glow's colour, and how open each pixel is to the sky. Its mipmaps
    /// blur them.
    soft: Texture2D,
}

impl Stages {
    pub fn new(context: &Context, pixels: [u32; 2]) -> Self {
        let edge = Wrapping::ClampToEdge;
        Self {
            raw: texture(context, pixels, None),
            depths: DepthTexture2D::new::<f32>(context, pixels[0], pixels[1], edge, edge),
            soft: texture(context, pixels.map(|side| side.div_ceil(2)), Some(Mipmap::default())),
        }
    }
}

pub struct Polisher {
    gather: Program,
    blend: Program,
}

impl Polisher {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        Ok(Self {
            gather: covering(context, shader!("gather.frag"))?,
            blend: covering(context, shader!("polish.frag"))?,
        })
    }

    /// `cover` is a triangle over the whole view.
    pub fn polish(
        &self,
        (samples, stages): (&RenderTargetMultisample<[u8; 4], f32>, &Stages),
        (camera, cover): (&Camera, &VertexBuffer<[f32; 2]>),
        result: &Texture2D,
    ) {
        samples.resolve_color_to(&stages.raw.as_color_target(None));
        samples.resolve_depth_to(&stages.depths.as_depth_target());
        let pass = |program: &Program, target: &Texture2D, prepare: &dyn Fn()| {
            let Ok(_) = target.as_color_target(None).write(|| {
                prepare();
                program.use_texture("picture", &stages.raw);
                program.use_vertex_attribute("corner", cover);
                program.draw_arrays(
                    OVER,
                    Viewport::new_at_origo(target.width(), target.height()),
                    3,
                );
                Ok::<_, Infallible>(())
            });
        };
        pass(&self.gather, &stages.soft, &|| {
            let spread = camera.spread();
            set(&self.gather, "lens", &[spread.x, spread.y, camera.nearest(), camera.farthest()]);
            self.gather.use_depth_texture("depths", &stages.depths);
        });
        pass(&self.blend, result, &|| self.blend.use_texture("soft", &stages.soft));
    }
}

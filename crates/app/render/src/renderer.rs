use std::convert::Infallible;
use std::sync::Arc;

use runaway_frame::{Camera, Frame, Mark, Quality, Surroundings};
use three_d::context as gl;
use three_d::{
    Blend, ClearState, Context, CoreError, Program, RenderStates, RenderTarget,
    RenderTargetMultisample, ScissorBox, Texture2D, VertexBuffer, Viewport, WriteMask,
};

use crate::backdrop::Backdrop;
use crate::figures::{Figures, Pass};
use crate::geometry::Drawn;
use crate::light::Shadows;
use crate::polish::{self, OVER, Polisher, Stages};
use crate::programs::{covering, set};

/// A rectangle of the canvas, in pixels from its bottom left corner.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// A texture, the samples that smooth its edges, and the depths that its shadows come from.
struct Picture {
    quality: Quality,
    samples: RenderTargetMultisample<[u8; 4], f32>,
    texture: Texture2D,
    shadows: Shadows,
    /// `None` at a quality that has no polish.
    stages: Option<Stages>,
    is_drawn: bool,
}

impl Picture {
    fn new(context: &Context, [width, height]: [u32; 2], quality: Quality) -> Self {
        Self {
            quality,
            samples: RenderTargetMultisample::new(context, width, height, quality.samples()),
            texture: polish::texture(context, [width, height], None),
            shadows: Shadows::new(context, quality),
            stages: quality.is_polished().then(|| Stages::new(context, [width, height])),
            is_drawn: false,
        }
    }
}

pub struct Renderer {
    context: Context,
    figures: Figures,
    backdrop: Backdrop,
    copy: Program,
    fade: Program,
    /// Once it has been needed.
    polisher: Option<Result<Polisher, CoreError>>,
    /// One triangle that covers the view.
    cover: VertexBuffer<[f32; 2]>,
    /// The last frame's camera, cursor, ring, grid and surroundings.
    view: Option<(Camera, [Option<Mark>; 2], bool, Surroundings)>,
    kept: Option<Picture>,
}

impl Renderer {
    pub fn new(gl: Arc<gl::Context>) -> Result<Self, CoreError> {
        let context = Context::from_gl_context(gl)?;
        Ok(Self {
            figures: Figures::default(),
            backdrop: Backdrop::new(&context)?,
            copy: covering(&context, shader!("copy.frag"))?,
            fade: covering(&context, shader!("fade.frag"))?,
            polisher: None,
            cover: VertexBuffer::new_with_data(&context, &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]]),
            view: None,
            kept: None,
            context,
        })
    }

    /// Draws into `area` of the canvas, touching only what is also inside `clip`.
    ///
    /// The picture is kept, so a frame in which only the panels change costs one copy.
    pub fn draw(&mut self, frame: &Frame, canvas: [u32; 2], area: Area, clip: Area) -> Drawn {
        if area.width == 0 || area.height == 0 {
            return Drawn::default();
        }
        let mut kept = self.take_picture([area.width, area.height], frame.quality);
        let is_stale = self.update(frame, &kept) || !kept.is_drawn;
        let drawn = if is_stale { self.render(frame, &mut kept) } else { Drawn::default() };
        let scissor = ScissorBox { x: clip.x, y: clip.y, width: clip.width, height: clip.height };
        let viewport = Viewport { x: area.x, y: area.y, width: area.width, height: area.height };
        let Ok(_) = RenderTarget::screen(&self.context, canvas[0], canvas[1]).write_partially(
            scissor,
            || {
                self.copy.use_texture("picture", &kept.texture);
                self.copy.use_vertex_attribute("corner", &self.cover);
                self.copy.draw_arrays(OVER, viewport, 3);
                Ok::<_, Infallible>(())
            },
        );
        self.kept = Some(kept);
        Drawn { calls: drawn.calls + 1, ..drawn }
    }

    /// The frame as RGBA pixels, from the top row down. With no frame, the picture is white.
    ///
    /// `overlay` is called while the picture is the target, so that it can paint over it.
    pub fn picture(
        &mut self,
        frame: Option<&Frame>,
        pixels: [u32; 2],
        overlay: impl FnOnce(),
    ) -> Vec<u8> {
        let mut picture = self.take_picture(pixels, Quality::Best);
        match frame {
            Some(frame) => {
                self.update(frame, &picture);
                self.render(frame, &mut picture);
            }
            None => {
                _ = picture
                    .texture
                    .as_color_target(None)
                    .clear(ClearState::color(1.0, 1.0, 1.0, 1.0));
            }
        }
        let target = picture.texture.as_color_target(None);
        let Ok(_) = target.write(|| {
            overlay();
            Ok::<_, Infallible>(())
        });
        let rgba = target.read::<[u8; 4]>().into_flattened();
        // What was painted over it must not reach the screen.
        picture.is_drawn = false;
        self.kept = Some(picture);
        rgba
    }

    /// The one that is kept, if it is of this size and quality.
    fn take_picture(&mut self, shown: [u32; 2], quality: Quality) -> Picture {
        let pixels = shown.map(|side| quality.pixels(side));
        let fits = |kept: &Picture| {
            [kept.texture.width(), kept.texture.height()] == pixels && kept.quality == quality
        };
        self.kept
            .take()
            .filter(fits)
            .unwrap_or_else(|| Picture::new(&self.context, pixels, quality))
    }

    fn render(&mut self, frame: &Frame, picture: &mut Picture) -> Drawn {
        let context = &self.context;
        let mut drawn = Drawn { calls: 1, triangles: 1 };
        let palette = frame.surroundings.palette();
        picture.shadows.cast(context, frame, &mut self.figures, &mut drawn);
        let light = |program: &Program| picture.shadows.light(context, program, frame, &palette);
        let viewport = Viewport::new_at_origo(picture.texture.width(), picture.texture.height());
        let Ok(_) = picture.samples.write(|| {
            self.backdrop.paint(context, frame, &palette, (&self.cover, viewport), &light);
            for pass in [Pass::Solid, Pass::Glass, Pass::NearestGhost, Pass::Ghost] {
                self.figures.draw(context, (pass, viewport), &light, &mut drawn);
            }
            drawn.calls +=
                self.backdrop.paint_weather(context, frame, &palette, (&self.cover, viewport));
            Ok::<_, Infallible>(())
        });
        if let Some(stages) = &picture.stages
            && let Ok(polisher) = self.polisher.get_or_insert_with(|| Polisher::new(context))
        {
            polisher.polish(
                (&picture.samples, stages),
                (&frame.camera, &self.cover),
                &picture.texture,
            );
            drawn.calls += polish::DRAW_CALLS;
        } else {
            picture.samples.resolve_color_to(&picture.texture.as_color_target(None));
        }
        let veil = frame.surroundings.veil;
        if veil.w > 0.0 {
            let write_mask = WriteMask { alpha: false, ..WriteMask::COLOR };
            let states = RenderStates { write_mask, blend: Blend::TRANSPARENCY, ..OVER };
            let Ok(_) = picture.texture.as_color_target(None).write(|| {
                set(&self.fade, "veil", veil.as_ref());
                self.fade.use_vertex_attribute("corner", &self.cover);
                self.fade.draw_arrays(states, viewport, 3);
                Ok::<_, Infallible>(())
            });
            drawn.calls += 1;
        }
        picture.is_drawn = true;
        drawn
    }

    /// Returns whether anything differs from the last frame.
    fn update(&mut self, frame: &Frame, picture: &Picture) -> bool {
        let around = &frame.surroundings;
        self.backdrop.pictures = [&around.sky, &around.ground]
            .map(|blend| Some(self.figures.texture(&self.context, blend.picture()?.0)));
        let before = self.view.replace((
            frame.camera,
            [frame.cursor, frame.ring],
            frame.has_grid,
            around.clone(),
        ));
        self.figures.update(&self.context, frame, picture.texture.height()) | (before != self.view)
    }
}

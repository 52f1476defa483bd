use std::sync::Arc;

use runaway_frame::{Camera, Frame, Mark, Quality, Surroundings};
use three_d::context as gl;
use three_d::{Blend, Context, CoreError, Program, RenderStates, ScissorBox, Viewport, WriteMask};

use crate::backdrop::Backdrop;
use crate::figures::{Figures, Pass};
use crate::geometry::Drawn;
use crate::light::Light;
use crate::polish::{self, OVER, Polisher, Stages};
use crate::programs::{Programs, Variant, set};
use crate::shadows::Shadows;
use crate::target::{self, Format, Layer, Sampler, Target};
use crate::weather::Weather;

/// A rectangle of the canvas, in pixels from its bottom left corner.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

/// A texture, and all that it takes to draw into it.
struct Picture {
    quality: Quality,
    texture: Layer,
    target: Target,
    shadows: Shadows,
    /// `None` at a quality that has no polish, which draws straight into `target`.
    stages: Option<Stages>,
    is_drawn: bool,
}

impl Picture {
    fn new(context: &Context, pixels: [u32; 2], quality: Quality) -> Self {
        let texture = Layer::new(context, pixels, Format::Colour);
        let stages = quality.is_polished().then(|| Stages::new(context, pixels, quality.samples()));
        let depth: &[_] = if stages.is_some() { &[] } else { &[Format::Depth] };
        Self {
            quality,
            target: Target::new(context, pixels, &[&texture], (depth, 0)),
            texture,
            shadows: Shadows::new(context, quality),
            stages,
            is_drawn: false,
        }
    }
}

pub struct Renderer {
    context: Context,
    light: Light,
    figures: Figures,
    backdrop: Backdrop,
    weather: Weather,
    polisher: Polisher,
    fade: Programs,
    copy: Program,
    /// The last frame's camera, cursor, ring, grid and surroundings.
    view: Option<(Camera, [Option<Mark>; 2], bool, Surroundings)>,
    kept: Option<Picture>,
}

impl Renderer {
    pub fn new(gl: Arc<gl::Context>) -> Result<Self, CoreError> {
        let context = Context::from_gl_context(gl)?;
        Ok(Self {
            light: Light::new(&context),
            figures: Figures::new(),
            backdrop: Backdrop::new(&context),
            weather: Weather::new(),
            polisher: Polisher::new(),
            fade: Programs::covering(shader!("fade.frag")),
            copy: Programs::covering(shader!("copy.frag")).compile(&context, Variant::default())?,
            view: None,
            kept: None,
            context,
        })
    }

    /// Draws into `area` of the canvas, touching only what is also inside `clip`.
    ///
    /// The picture is kept, so a frame in which only the panels change costs one copy.
    pub fn draw(&mut self, frame: &Frame, area: Area, clip: Area) -> Drawn {
        let pixels = [area.width, area.height].map(|side| frame.quality.pixels(side));
        self.show(frame, pixels, area, clip)
    }

    /// Draws every pixel of a canvas of this size. The page stretches it, if the quality has fewer
    /// pixels than the screen.
    pub fn fill(&mut self, frame: &Frame, [width, height]: [u32; 2]) -> Drawn {
        let whole = Area { x: 0, y: 0, width, height };
        self.show(frame, [width, height], whole, whole)
    }

    fn show(&mut self, frame: &Frame, pixels: [u32; 2], area: Area, clip: Area) -> Drawn {
        if pixels.contains(&0) {
            return Drawn::default();
        }
        let mut kept = self.take_picture(pixels, frame.quality);
        let is_stale = self.update(frame, &kept) || !kept.is_drawn;
        let drawn = if is_stale { self.render(frame, &mut kept) } else { Drawn::default() };
        let scissor = ScissorBox { x: clip.x, y: clip.y, width: clip.width, height: clip.height };
        let viewport = Viewport { x: area.x, y: area.y, width: area.width, height: area.height };
        target::enter(&self.context, None, scissor);
        kept.texture.show_as(Sampler::Drawn);
        self.copy.draw_arrays(OVER, viewport, 3);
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
            None => self.veil(&picture.target, [1.0; 4], OVER),
        }
        picture.target.enter();
        overlay();
        let rgba = picture.target.read();
        // What was painted over it must not reach the screen.
        picture.is_drawn = false;
        self.kept = Some(picture);
        rgba
    }

    /// The one that is kept, if it is of this size and quality.
    fn take_picture(&mut self, pixels: [u32; 2], quality: Quality) -> Picture {
        let fits = |kept: &Picture| kept.texture.size == pixels && kept.quality == quality;
        self.kept
            .take()
            .filter(fits)
            .unwrap_or_else(|| Picture::new(&self.context, pixels, quality))
    }

    fn render(&mut self, frame: &Frame, picture: &mut Picture) -> Drawn {
        let context = &self.context;
        let mut drawn = Drawn::default();
        let palette = frame.surroundings.palette();
        picture.shadows.cast(context, frame, |viewport, sun_from_world| {
            let view = (sun_from_world, None);
            self.figures.draw(context, (Pass::Shadow, viewport), view, &mut drawn);
        });
        self.light.update(frame, &palette, &picture.shadows);
        let view = (frame.camera.screen_from_world(), Some(&self.light));
        let viewport = picture.stages.as_ref().map_or(&picture.target, |it| &it.samples).enter();
        // The backdrop sees to it that every pixel has a colour.
        target::clear_depth(context);
        for pass in [Pass::Solid, Pass::Glass, Pass::NearestGhost, Pass::Ghost] {
            self.figures.draw(context, (pass, viewport), view, &mut drawn);
            if pass == Pass::Solid {
                drawn.calls +=
                    self.backdrop.paint(context, (frame, &palette), &self.light, viewport);
            }
        }
        drawn.calls += self.weather.paint(context, (frame, &palette), viewport);
        if let Some(stages) = &picture.stages {
            if !self.polisher.polish(context, (stages, &frame.camera), &picture.target) {
                self.copy.draw_arrays(OVER, picture.target.enter(), 3);
            }
            drawn.calls += polish::DRAW_CALLS;
        }
        let veil = frame.surroundings.veil;
        if veil.w > 0.0 {
            let write_mask = WriteMask { alpha: false, ..WriteMask::COLOR };
            let states = RenderStates { write_mask, blend: Blend::TRANSPARENCY, ..OVER };
            self.veil(&picture.target, veil.into(), states);
            drawn.calls += 1;
        }
        picture.is_drawn = true;
        drawn
    }

    fn veil(&mut self, target: &Target, colour: [f32; 4], states: RenderStates) {
        if let Some(fade) = self.fade.plain(&self.context) {
            set(fade, "veil", &[colour]);
            fade.draw_arrays(states, target.enter(), 3);
        }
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
        let sight = frame.sight(picture.texture.size[1], picture.shadows.sunlit(frame));
        self.figures.update(&self.context, frame, &sight) | (before != self.view)
    }
}

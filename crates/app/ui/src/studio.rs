//! Paints captions and blocks away from the page, so that an export has the same ones as the page.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use egui::{Context, FontData, Pos2, RawInput, Rect, Ui, Vec2, vec2};
use runaway_codecs::Picture;
use runaway_editor::{Session, Studio, StudioError};
use runaway_frame::Frame;
use runaway_platform::Platform;
use runaway_scene::Captions;
use runaway_scene::layout::USUAL_HEIGHT;

use crate::blocks::Canvas;
use crate::captions;
use crate::graphics::{Graphics, Overlay};
use crate::panels::Portrait;
use crate::pictures::Pictures;
use crate::scripts;
use crate::theme::Theme;

const MOST_BLOCK_PIXELS: f32 = 10_000_000.0;
/// A long program is painted a piece at a time. WebGL 2 promises no larger picture than this.
const TILE_PIXELS: u32 = 2048;

pub struct EguiStudio {
    platform: Platform,
    graphics: Rc<dyn Graphics>,
    /// `None` until it is needed.
    offscreen: RefCell<Option<Offscreen>>,
    /// The fonts of other scripts that the page has fetched.
    faces: RefCell<Vec<Arc<FontData>>>,
}

/// An egui context that is on no page.
struct Offscreen {
    context: Context,
    pictures: Pictures,
}

fn theme() -> Theme {
    Theme::new(false, false)
}

impl EguiStudio {
    pub fn new(platform: Platform, graphics: Rc<dyn Graphics>) -> Self {
        Self { platform, graphics, offscreen: RefCell::default(), faces: RefCell::default() }
    }

    /// Call when the GPU has lost them.
    pub fn forget_textures(&self) {
        self.offscreen.take();
    }

    pub fn use_faces(&self, faces: &[Arc<FontData>]) {
        self.faces.replace(faces.to_vec());
        self.forget_textures();
    }

    fn offscreen(&self) -> Offscreen {
        let context = Context::default();
        context.set_glyph_rasterizers(self.graphics.other_letters().into_iter().collect());
        scripts::install(&context, &self.faces.borrow());
        theme().install(&context);
        Offscreen { context, pictures: Pictures::new(&self.platform) }
    }

    /// What `paint` paints, over the frame or over white.
    fn picture(
        &self,
        frame: Option<&Frame>,
        [width, height]: [u32; 2],
        pixels_per_point: f32,
        mut paint: impl FnMut(&Ui, Canvas<'_>),
    ) -> Result<Picture, StudioError> {
        let offscreen = self.offscreen.take().unwrap_or_else(|| self.offscreen());
        let points = vec2(width as f32, height as f32) / pixels_per_point;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let canvas = Canvas { theme: theme(), pictures: &offscreen.pictures };
        let output = offscreen.context.run_ui(input, |ui| paint(ui, canvas));
        let primitives = offscreen.context.tessellate(output.shapes, pixels_per_point);

        let mut overlay = Overlay { primitives, textures: output.textures_delta, pixels_per_point };
        let rgba = self.graphics.picture(frame, Some(&mut overlay), [width, height]);
        overlay.textures.clear();
        // If its textures never reached the GPU, the context cannot be used again.
        let rgba = rgba.ok_or(StudioError::NoGraphics)?;
        self.offscreen.replace(Some(offscreen));
        Ok(Picture { width, height, rgba })
    }
}

impl Studio for EguiStudio {
    fn photograph(
        &self,
        frame: &Frame,
        captions: &Captions,
        pixels: [u32; 2],
    ) -> Result<Picture, StudioError> {
        let [width, height] = pixels;
        if *captions == Captions::default() {
            let rgba =
                self.graphics.picture(Some(frame), None, pixels).ok_or(StudioError::NoGraphics)?;
            return Ok(Picture { width, height, rgba });
        }
        self.picture(Some(frame), pixels, height as f32 / USUAL_HEIGHT, |ui, canvas| {
            captions::paint(ui, ui.ctx().content_rect(), captions, canvas, &[]);
        })
    }

    fn blocks(&self, session: &Session) -> Result<Picture, StudioError> {
        // Text can be measured only inside a pass.
        let mut portrait = Portrait::default();
        self.picture(None, [1, 1], 2.0, |ui, _| portrait = Portrait::new(ui.ctx(), session))?;
        let points = portrait.size();
        let fits = |scale: &f32| points.x * points.y * scale * scale <= MOST_BLOCK_PIXELS;
        let scale = [2.0, 1.0].into_iter().find(fits).ok_or(StudioError::TooManyBlocks)?;

        let [width, height] = [points.x, points.y].map(|side| (side * scale).ceil() as u32);
        let mut whole = Picture { width, height, rgba: vec![0; 4 * (width * height) as usize] };
        for top in (0..height).step_by(TILE_PIXELS as usize) {
            for left in (0..width).step_by(TILE_PIXELS as usize) {
                let pixels = [width - left, height - top].map(|rest| rest.min(TILE_PIXELS));
                let corner = Vec2::new(left as f32, top as f32) / scale;
                let tile = self.picture(None, pixels, scale, |ui, canvas| {
                    portrait.paint(ui, corner, canvas);
                })?;
                paste(&mut whole, &tile, left, top);
            }
        }
        Ok(whole)
    }
}

fn paste(whole: &mut Picture, tile: &Picture, left: u32, top: u32) {
    let rows = whole.rgba.chunks_exact_mut(4 * whole.width as usize).skip(top as usize);
    for (row, piece) in rows.zip(tile.rgba.chunks_exact(4 * tile.width as usize)) {
        row[4 * left as usize..][..piece.len()].copy_from_slice(piece);
    }
}

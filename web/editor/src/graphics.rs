//! Draws the 3D scene in the middle of egui's painting, in the same WebGL context, and paints
//! pictures away from the page.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::epaint::ViewportInPixels;
use eframe::egui::{
    ColorImage, GlyphBitmap, GlyphRasterizer, PaintCallback, RasterizedGlyph, Rect, Shape, vec2,
};
use eframe::{egui_glow, glow};
use runaway_frame::Frame;
use runaway_render::{Area, CoreError, Drawn, Renderer};
use runaway_ui::{Graphics, Keeper, Overlay};
use runaway_web_platform::{HOST, Host};

use crate::kept;

/// How far down its picture `lettering` in `web/js/pictures.js` stands the first line, in sizes of
/// the font.
const BASELINE: f32 = 1.04;

/// What the last picture of the stage took.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub milliseconds: f64,
    pub drawn: Drawn,
}

/// All that lasts as long as a WebGL context.
struct Gpu {
    gl: Arc<glow::Context>,
    renderer: Renderer,
    /// For overlays, whose textures are not the page's. `None` until there is one.
    painter: Option<egui_glow::Painter>,
    host: Host,
    frame: Rc<RefCell<Frame>>,
    cost: Cost,
}

impl Drop for Gpu {
    fn drop(&mut self) {
        if let Some(painter) = &mut self.painter {
            painter.destroy();
        }
    }
}

thread_local! {
    /// A paint callback must be `Send`, and a WebGL context is not, so the callback finds it here.
    static GPU: RefCell<Option<Gpu>> = const { RefCell::new(None) };
}

pub fn start(gl: Arc<glow::Context>, host: Host) -> Result<(), CoreError> {
    let renderer = Renderer::new(gl.clone())?;
    GPU.set(Some(Gpu {
        gl,
        renderer,
        painter: None,
        host,
        frame: Rc::default(),
        cost: Cost::default(),
    }));
    Ok(())
}

pub fn stop() {
    GPU.set(None);
    kept::forget();
}

fn with<T>(use_gpu: impl FnOnce(&mut Gpu) -> T) -> Option<T> {
    GPU.with_borrow_mut(|gpu| gpu.as_mut().map(use_gpu))
}

pub fn cost() -> Cost {
    with(|gpu| gpu.cost).unwrap_or_default()
}

pub struct WebGl;

impl Graphics for WebGl {
    fn stage(&self, rect: Rect, frame: &Rc<RefCell<Frame>>) -> Shape {
        with(|gpu| gpu.frame = frame.clone());
        let callback = egui_glow::CallbackFn::new(|info, _| {
            let viewport = area(info.viewport_in_pixels());
            let clip = area(info.clip_rect_in_pixels());
            with(|gpu| {
                let start = gpu.host.stopwatch();
                let drawn = gpu.renderer.draw(&gpu.frame.borrow(), viewport, clip);
                gpu.cost = Cost { milliseconds: gpu.host.stopwatch() - start, drawn };
            });
        });
        PaintCallback { rect, callback: Arc::new(callback) }.into()
    }

    fn picture(
        &self,
        frame: Option<&Frame>,
        overlay: Option<&mut Overlay>,
        pixels: [u32; 2],
    ) -> Option<Vec<u8>> {
        let rgba = with(|gpu| gpu.picture(frame, overlay, pixels))??;
        // A lost context reads as nothing at all, and a picture is otherwise opaque.
        (rgba.get(3) == Some(&255)).then_some(rgba)
    }

    fn keeper(&self) -> Keeper {
        kept::keep
    }

    fn other_letters(&self) -> Option<GlyphRasterizer> {
        Some(GlyphRasterizer::new("lettering", |request| {
            letter(request.cluster, request.font_size_px)
        }))
    }
}

impl Gpu {
    fn picture(
        &mut self,
        frame: Option<&Frame>,
        overlay: Option<&mut Overlay>,
        pixels: [u32; 2],
    ) -> Option<Vec<u8>> {
        if overlay.is_some() && self.painter.is_none() {
            self.painter = Some(egui_glow::Painter::new(self.gl.clone(), "", None, false).ok()?);
        }
        Some(self.renderer.picture(frame, pixels, || {
            if let (Some(painter), Some(overlay)) = (&mut self.painter, overlay) {
                let Overlay { primitives, textures, pixels_per_point } = overlay;
                painter.paint_and_update_textures(pixels, *pixels_per_point, primitives, textures);
            }
        }))
    }
}

fn area(pixels: ViewportInPixels) -> Area {
    Area {
        x: pixels.left_px,
        y: pixels.from_bottom_px,
        width: pixels.width_px as u32,
        height: pixels.height_px as u32,
    }
}

/// As the browser draws it.
fn letter(cluster: &str, size: f32) -> Option<RasterizedGlyph> {
    // Lettering is trimmed, which would leave a space no width.
    if cluster.trim().is_empty() {
        return None;
    }
    let pixels = HOST
        .with_borrow(|host| host.as_ref()?.lettering(cluster, size, 4.0 * size, &[255; 3]).ok())?;
    let image = ColorImage::from_rgba_unmultiplied(
        [pixels.width() as usize, pixels.height() as usize],
        &pixels.data(),
    );
    let advance_px = image.width() as f32 - 2.0;
    let is_color = image.pixels().iter().any(|pixel| pixel.r() != pixel.b());
    let offset_px = vec2(-1.0, -(size * BASELINE).round());
    Some(RasterizedGlyph { bitmap: GlyphBitmap { image, offset_px, is_color }, advance_px })
}

//! Draws the 3D scene in the middle of egui's painting, in the same WebGL context.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use eframe::egui::epaint::ViewportInPixels;
use eframe::egui::{PaintCallback, Rect, Shape};
use eframe::{egui_glow, glow};
use runaway_render::{Area, CoreError, Frame, Renderer};

use crate::host::Host;

struct Stage {
    renderer: Renderer,
    host: Host,
    frame: Rc<RefCell<Frame>>,
    /// The milliseconds and the draw calls of the last picture.
    cost: (f64, usize),
}

thread_local! {
    /// A paint callback must be `Send`, and a WebGL context is not, so the callback finds the renderer here.
    static STAGE: RefCell<Option<Stage>> = const { RefCell::new(None) };
}

pub fn start(gl: Arc<glow::Context>, host: Host) -> Result<(), CoreError> {
    STAGE.set(Some(Stage { renderer: Renderer::new(gl)?, host, frame: Rc::default(), cost: (0.0, 0) }));
    Ok(())
}

pub fn stop() {
    STAGE.set(None);
}

fn with<T>(use_stage: impl FnOnce(&mut Stage) -> T) -> Option<T> {
    STAGE.with_borrow_mut(|stage| stage.as_mut().map(use_stage))
}

pub fn cost() -> (f64, usize) {
    with(|stage| stage.cost).unwrap_or_default()
}

pub fn picture(frame: &Frame, [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    with(|stage| stage.renderer.picture(frame, width, height))
}

pub fn shape(rect: Rect, frame: &Rc<RefCell<Frame>>) -> Shape {
    with(|stage| stage.frame = frame.clone());
    let callback = egui_glow::CallbackFn::new(|info, _| {
        let area = |pixels: ViewportInPixels| Area {
            x: pixels.left_px,
            y: pixels.from_bottom_px,
            width: pixels.width_px as u32,
            height: pixels.height_px as u32,
        };
        let (viewport, clip) = (area(info.viewport_in_pixels()), area(info.clip_rect_in_pixels()));
        with(|stage| {
            let before = stage.host.stopwatch();
            let calls = stage.renderer.draw(&stage.frame.borrow(), info.screen_size_px, viewport, clip);
            stage.cost = (stage.host.stopwatch() - before, calls);
        });
    });
    PaintCallback { rect, callback: Arc::new(callback) }.into()
}

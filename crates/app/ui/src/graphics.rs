//! What the panels need of the GPU.

use std::cell::RefCell;
use std::rc::Rc;

use egui::epaint::ClippedShape;
use egui::{ClippedPrimitive, GlyphRasterizer, Mesh, Rect, Shape, TexturesDelta};
use runaway_frame::Frame;

/// One pass of the egui context that paints away from the page. Its textures last from one pass to
/// the next, and are not the page's.
pub struct Overlay {
    pub primitives: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

/// Gives shapes that paint these meshes in one frame after another. Each mesh comes with the
/// rectangle that it is cut to, and the first rectangle is the page's.
pub type Keeper = fn(Rect, Vec<(Rect, Mesh)>) -> Vec<ClippedShape>;

/// The [`Keeper`] that leaves them to egui's painter.
pub fn keep_in_memory(_: Rect, meshes: Vec<(Rect, Mesh)>) -> Vec<ClippedShape> {
    meshes.into_iter().map(|(clip, mesh)| ClippedShape::new(clip, Shape::mesh(mesh))).collect()
}

pub trait Graphics {
    /// Draws the frame, as it stands when painting begins, in `rect`.
    fn stage(&self, rect: Rect, frame: &Rc<RefCell<Frame>>) -> Shape;
    /// The overlay painted over the frame, or over white, as RGBA from the top row down. `None`
    /// while the graphics are lost.
    fn picture(
        &self,
        frame: Option<&Frame>,
        overlay: Option<&mut Overlay>,
        pixels: [u32; 2],
    ) -> Option<Vec<u8>>;
    /// For the meshes of a panel that does not change.
    fn keeper(&self) -> Keeper {
        keep_in_memory
    }
    /// Draws the letters that our fonts lack, as boxes if the computer's fonts lack them too.
    fn other_letters(&self) -> Option<GlyphRasterizer>;
}

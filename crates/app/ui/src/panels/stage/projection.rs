//! Between points of the page and points of the scene.

use egui::{Pos2, Rect};
use glam::{Vec2, Vec3, vec2};
use runaway_editor::viewport::Viewport;
use runaway_frame::Camera;

use crate::captions::view_to_page;

#[derive(Clone, Copy)]
pub struct Projection {
    /// Where the stage is on the page.
    pub rect: Rect,
    pub camera: Camera,
}

impl Projection {
    pub fn new(rect: Rect, viewport: &Viewport) -> Self {
        Self { rect, camera: viewport.camera() }
    }

    /// `None` for a point behind the eye.
    pub fn to_page(self, point: Vec3) -> Option<Pos2> {
        Some(view_to_page(self.rect, self.camera.project(point)?))
    }

    /// From −1 to 1, across and up the stage.
    pub fn to_view(self, point: Pos2) -> Vec2 {
        self.shift_to_view(point - self.rect.center())
    }

    pub fn shift_to_view(self, shift: egui::Vec2) -> Vec2 {
        vec2(shift.x, -shift.y) / vec2(self.rect.width(), self.rect.height()) * 2.0
    }

    /// The ground that is seen at a point of the page.
    pub fn ground(self, point: Pos2) -> Vec3 {
        self.camera.on_level(self.to_view(point), 0.0)
    }
}

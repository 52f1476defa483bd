//! Between points of the page and points of the scene.

use egui::{Pos2, Rect};
use glam::{DVec3, Vec2, Vec3, vec2};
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

    /// How many metres along a line, from `anchor`, it passes nearest to a point of the view. Along
    /// one that points at the eye, it is how far up the view that point is.
    pub fn along(self, anchor: DVec3, way: DVec3, point: Vec2) -> f64 {
        let (eye, ray) = (self.camera.eye().as_dvec3(), self.camera.ray(point).as_dvec3());
        let ahead = self.camera.ray(Vec2::ZERO).as_dvec3();
        let way = if way.dot(ahead).abs() > 0.95 {
            (self.camera.turn() * Vec3::Y).as_dvec3()
        } else {
            way
        };
        let across = ray.cross(way.cross(ray));
        Some((eye - anchor).dot(across) / way.dot(across))
            .filter(|it| it.is_finite())
            .map_or(0.0, |it| it.clamp(-500.0, 500.0))
    }

    /// The ground that is seen at a point of the page.
    pub fn ground(self, point: Pos2) -> Vec3 {
        self.camera.on_level(self.to_view(point), 0.0)
    }
}

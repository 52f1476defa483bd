//! The stage as an audience sees it, for an export.

use egui::Ui;
use runaway_render::Camera;

use super::StagePanel;
use crate::scene::Dresser;
use crate::view::View;

impl StagePanel {
    /// With `follows_story`, a camera in the scene takes the place of `camera`.
    pub fn for_film(camera: Camera, follows_story: bool) -> Self {
        let mut stage = Self { camera, is_film: true, ..Self::default() };
        stage.viewer.has_taken_over = !follows_story;
        stage
    }

    /// Gives the scene's pixels, and paints what goes over them.
    pub fn film(&mut self, ui: &Ui, view: &View<'_>, pixels: [u32; 2]) -> Option<Vec<u8>> {
        self.camera.aspect = pixels[0] as f32 / pixels[1] as f32;
        self.pose(view, true);
        if !self.viewer.has_story() && !self.viewer.has_taken_over {
            self.chase.follow(ui, view, &mut self.camera, &self.posed);
        }
        self.words(ui, ui.ctx().content_rect(), view);
        let mut frame = self.frame.borrow_mut();
        frame.camera = self.camera;
        Dresser::choose_lamps(&mut frame);
        view.platform.photograph(&frame, pixels)
    }
}

//! Makes pictures of the stage and of the blocks, away from the page.

use std::rc::Rc;

use egui::Vec2;
use runaway_codecs::Picture;
use runaway_render::Camera;
use runaway_words::tr;

use super::easel::{Easel, Sheet};
use crate::Platform;
use crate::panels::animator;
use crate::panels::stage::StagePanel;
use crate::pictures::Pictures;
use crate::player::Player;
use crate::selection::Selection;
use crate::theme::Theme;
use crate::view::{Inbox, View};

/// Bubbles and titles are laid out for a stage this many points high, whatever the picture's size.
const STAGE_POINTS: f32 = 400.0;
const MOST_BLOCK_PIXELS: f32 = 10_000_000.0;

pub struct Studio {
    easel: Easel,
    pictures: Pictures,
    stage: StagePanel,
}

fn theme() -> Theme {
    Theme::new(false, false)
}

impl Studio {
    /// With `follows_story`, a camera in the scene takes the place of `camera`.
    pub fn new(platform: Rc<dyn Platform>, camera: Camera, follows_story: bool) -> Self {
        Self {
            easel: Easel::new(theme(), platform.other_letters()),
            pictures: Pictures::new(platform),
            stage: StagePanel::for_film(camera, follows_story),
        }
    }

    pub fn camera(&self) -> Camera {
        self.stage.camera()
    }

    /// Of 16:9, and `height` pixels high.
    pub fn stage(
        &mut self,
        view: View<'_>,
        height: u32,
        (frame, frames_a_second): (u32, u32),
    ) -> Result<Picture, String> {
        let (inbox, pixels) = (Inbox::default(), [height * 16 / 9, height]);
        let view = View { pictures: &self.pictures, inbox: &inbox, theme: theme(), ..view };
        let (seconds, frame_seconds) = (f64::from(frame) / f64::from(frames_a_second), 1.0 / frames_a_second as f32);
        let sheet = Sheet { pixels, pixels_per_point: height as f32 / STAGE_POINTS, seconds, frame_seconds };
        self.easel.picture(sheet, |ui| self.stage.film(ui, &view, pixels)).ok_or_else(|| tr!("export-no-graphics"))
    }

    pub fn blocks(&mut self, view: View<'_>) -> Result<Picture, String> {
        let (inbox, player, selection) = (Inbox::default(), Player::default(), Selection::default());
        let view = View {
            pictures: &self.pictures,
            inbox: &inbox,
            theme: theme(),
            player: &player,
            selection: &selection,
            ..view
        };
        let (mut sheet, mut size) =
            (Sheet { pixels: [1, 1], pixels_per_point: 2.0, seconds: 0.0, frame_seconds: 1.0 }, Vec2::ZERO);
        self.easel.picture(sheet, |ui| {
            size = animator::portrait(ui, &view);
            None
        });
        let scale = [2.0, 1.0].into_iter().find(|scale| size.x * size.y * scale * scale <= MOST_BLOCK_PIXELS);
        sheet.pixels_per_point = scale.ok_or_else(|| tr!("export-too-many-blocks"))?;
        sheet.pixels = [size.x, size.y].map(|points| (points * sheet.pixels_per_point).ceil() as u32);
        let paint = |ui: &mut egui::Ui| {
            animator::portrait(ui, &view);
            Some(vec![255; 4 * (sheet.pixels[0] * sheet.pixels[1]) as usize])
        };
        self.easel.picture(sheet, paint).ok_or_else(|| tr!("export-no-picture"))
    }
}

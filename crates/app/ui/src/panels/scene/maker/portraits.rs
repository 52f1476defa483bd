//! A small picture of the character with each option, drawn a few at a time.

use std::sync::{Arc, Weak};

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use runaway_model::Model;

use super::Wearer;
use crate::view::View;

/// Along a side, in pixels.
const SIDE: u32 = 128;

struct Portrait {
    /// A place among the choices, and one of its options.
    option: (usize, u32),
    /// All that the character wore in it.
    chosen: Vec<u32>,
    texture: Option<TextureHandle>,
}

#[derive(Default)]
pub struct Portraits {
    model: Weak<Model>,
    all: Vec<Portrait>,
    /// How many were out of date in this frame. Only the first is drawn, so that a slow computer
    /// stays quick to answer.
    stale: usize,
}

impl Portraits {
    /// An old one stands in until the new one has been drawn.
    pub fn get(
        &mut self,
        context: &Context,
        view: &View<'_>,
        wearer: Wearer<'_>,
        option: (usize, u32),
    ) -> Option<TextureId> {
        if self.model.as_ptr() != Arc::as_ptr(wearer.model) {
            *self = Self { model: Arc::downgrade(wearer.model), ..Self::default() };
        }
        let chosen = runaway_editor::outfits::trying(&wearer.model.wardrobe, wearer.outfit, option);
        let index = self.all.iter().position(|known| known.option == option).unwrap_or_else(|| {
            self.all.push(Portrait { option, chosen: Vec::new(), texture: None });
            self.all.len() - 1
        });
        let portrait = &mut self.all[index];
        let is_mixing = context.input(|input| input.pointer.any_down());
        if portrait.chosen != chosen && !is_mixing {
            self.stale += 1;
            if self.stale == 1 {
                let part = wearer.model.wardrobe.part_for(option.0, wearer.model);
                let frame =
                    runaway_editor::outfits::portrait(wearer.character, chosen.clone(), part);
                let rgba =
                    frame.and_then(|frame| view.graphics.picture(Some(&frame), None, [SIDE; 2]));
                let image =
                    rgba.map(|rgba| ColorImage::from_rgba_unmultiplied([SIDE as usize; 2], &rgba));
                portrait.texture = image
                    .map(|image| context.load_texture("portrait", image, TextureOptions::LINEAR));
                portrait.chosen = chosen;
            }
        }
        portrait.texture.as_ref().map(TextureHandle::id)
    }

    pub fn end_frame(&mut self, context: &Context) {
        if std::mem::take(&mut self.stale) > 0 {
            context.request_repaint();
        }
    }
}

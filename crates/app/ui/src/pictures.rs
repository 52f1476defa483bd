//! Pictures that come from the platform, kept as textures.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use egui::{
    Align2, Color32, ColorImage, Context, Painter, Rect, TextureHandle, TextureOptions, Ui, Vec2,
    pos2,
};
use runaway_platform::{Images, Platform, Tasks};

use crate::icons;
use crate::theme::{self, Theme};

/// Each is dropped this many frames after it was last shown, once there are more than a few.
const KEPT_FRAMES: u64 = 3;
const FEW: usize = 24;

type Cache = BTreeMap<String, (Option<TextureHandle>, u64)>;

pub struct Pictures {
    images: Rc<dyn Images>,
    tasks: Rc<dyn Tasks>,
    cache: Rc<RefCell<Cache>>,
}

/// A texture, with its size in points.
#[derive(Clone)]
pub struct Picture {
    texture: TextureHandle,
    pub size: Vec2,
}

impl Picture {
    pub fn paint(&self, painter: &Painter, rect: Rect, tint: Color32) {
        painter.image(
            self.texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            tint,
        );
    }

    /// As much of its middle as fills `rect`.
    pub fn paint_middle(&self, painter: &Painter, rect: Rect) {
        painter.image(self.texture.id(), rect, self.middle(rect), Color32::WHITE);
    }

    /// As [`Self::paint_middle`], with round corners.
    pub fn paint_rounded(&self, painter: &Painter, rect: Rect, radius: f32) {
        let shape = egui::epaint::RectShape::filled(rect, radius, Color32::WHITE);
        painter.add(shape.with_texture(self.texture.id(), self.middle(rect)));
    }

    fn middle(&self, rect: Rect) -> Rect {
        let shown = rect.size() / self.size;
        Rect::from_center_size(pos2(0.5, 0.5), shown / shown.max_elem())
    }
}

/// A scene's picture, or a figure in its place until there is one.
pub fn paint_or_figure(ui: &Ui, rect: Rect, picture: Option<Picture>) {
    match picture {
        Some(picture) => picture.paint(ui.painter(), rect, Color32::WHITE),
        None => {
            let (font, color) = (theme::sans(36.0), Theme::of(ui.ctx()).quiet);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, icons::PERSON, font, color);
        }
    }
}

impl Pictures {
    pub fn new(platform: &Platform) -> Self {
        Self {
            images: platform.images.clone(),
            tasks: platform.tasks.clone(),
            cache: Rc::default(),
        }
    }

    /// `None` until it has arrived.
    pub fn get(&self, context: &Context, address: &str) -> Option<Picture> {
        self.get_as(context, address, address)
    }

    /// One that has arrived already, under this name.
    pub fn kept(&self, context: &Context, name: &str) -> Option<Picture> {
        let is_kept = self.cache.borrow().contains_key(name);
        is_kept.then(|| self.cached(context, name, || None)).flatten()
    }

    /// Keeps it under a short name. A data URL is slow to compare in every frame.
    pub fn get_as(&self, context: &Context, name: &str, address: &str) -> Option<Picture> {
        let mut is_new = false;
        let found = self.cached(context, name, || {
            is_new = true;
            None
        });
        if is_new {
            let arriving = self.images.picture(address);
            let cache = self.cache.clone();
            let context = context.clone();
            let name = name.to_owned();
            self.tasks.spawn(Box::pin(async move {
                let texture = arriving.await.map(|image| {
                    context.load_texture("picture", color_image(&image), TextureOptions::LINEAR)
                });
                cache.borrow_mut().insert(name, (texture, context.cumulative_frame_nr()));
            }));
        }
        found
    }

    /// Text that reads properly in any script, which egui's own does not. Paint it with no tint, so
    /// that emoji keep their colours.
    pub fn lettering(
        &self,
        context: &Context,
        text: &str,
        size: f32,
        width: f32,
        ink: Color32,
    ) -> Option<Picture> {
        let scale = context.pixels_per_point();
        let width = width.floor();
        let [red, green, blue, _] = ink.to_srgba_unmultiplied();
        let largest = context.input(|input| input.max_texture_side);
        self.cached(context, &format!("{size} {width} {scale} {ink:?} {text}"), || {
            let image = self.images.lettering(
                text,
                size * scale,
                (width * scale).min(largest as f32 - 8.0),
                [red, green, blue],
            )?;
            let fits = image.width.max(image.height) as usize <= largest;
            fits.then(|| {
                context.load_texture("lettering", color_image(&image), TextureOptions::LINEAR)
            })
        })
    }

    fn cached(
        &self,
        context: &Context,
        key: &str,
        make: impl FnOnce() -> Option<TextureHandle>,
    ) -> Option<Picture> {
        let mut cache = self.cache.borrow_mut();
        let frame = context.cumulative_frame_nr();
        if !cache.contains_key(key) {
            if cache.len() > FEW {
                cache.retain(|_, (_, shown)| *shown + KEPT_FRAMES > frame);
            }
            cache.insert(key.to_owned(), (make(), frame));
        }
        let (texture, shown) = cache.get_mut(key)?;
        *shown = frame;
        texture.clone().map(|texture| Picture {
            size: texture.resolution_vec2() / context.pixels_per_point(),
            texture,
        })
    }
}

fn color_image(picture: &runaway_codecs::Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied(
        [picture.width as usize, picture.height as usize],
        &picture.rgba,
    )
}

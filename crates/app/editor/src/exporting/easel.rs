//! Paints egui's shapes over pixels in memory, so that an export has the same bubbles and blocks as the page.

use std::collections::BTreeMap;

use egui::epaint::{ImageData, ImageDelta, Primitive, Vertex};
use egui::{Color32, ColorImage, Context, GlyphRasterizer, Pos2, RawInput, Rect, TextureId, Ui, vec2};
use glam::Vec4;
use runaway_codecs::Picture;

use crate::theme::{self, Theme};

/// The size of a picture, and the moment that it shows.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub pixels: [u32; 2],
    pub pixels_per_point: f32,
    pub seconds: f64,
    pub frame_seconds: f32,
}

pub struct Easel {
    context: Context,
    textures: BTreeMap<TextureId, ColorImage>,
}

impl Easel {
    pub fn new(theme: Theme, other_letters: Option<GlyphRasterizer>) -> Self {
        let context = Context::default();
        context.set_glyph_rasterizers(other_letters.into_iter().collect());
        theme::install_fonts(&context);
        theme.install(&context);
        Self { context, textures: BTreeMap::new() }
    }

    /// `paint` gives the opaque pixels that its shapes go over.
    pub fn picture(&mut self, sheet: Sheet, mut paint: impl FnMut(&mut Ui) -> Option<Vec<u8>>) -> Option<Picture> {
        let ([width, height], scale) = (sheet.pixels, sheet.pixels_per_point);
        let whole = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
        let mut input = RawInput {
            screen_rect: Some(whole / scale),
            time: Some(sheet.seconds),
            predicted_dt: sheet.frame_seconds,
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let mut under = None;
        let mut output = self.context.run_ui(input, |ui| under = paint(ui));
        let changed: BTreeMap<_, _> = output.textures_delta.set.drain().collect();
        changed.into_iter().for_each(|(id, deltas)| deltas.into_iter().for_each(|delta| self.update(id, delta)));
        let mut picture = under.map(|rgba| Picture { width, height, rgba });
        for shape in self.context.tessellate(std::mem::take(&mut output.shapes), scale) {
            let (Primitive::Mesh(mesh), Some(picture)) = (shape.primitive, &mut picture) else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            for corners in mesh.indices.as_chunks::<3>().0 {
                let corners = corners
                    .map(|index| mesh.vertices[index as usize])
                    .map(|own| Vertex { pos: own.pos * scale, ..own });
                fill(picture, corners, texture, (shape.clip_rect * scale).intersect(whole));
            }
        }
        self.textures.retain(|id, _| !output.textures_delta.free.contains(id));
        output.textures_delta.clear();
        picture
    }

    fn update(&mut self, id: TextureId, ImageDelta { image: ImageData::Color(image), pos, .. }: ImageDelta) {
        let Some(([left, top], whole)) = pos.zip(self.textures.get_mut(&id)) else {
            self.textures.insert(id, (*image).clone());
            return;
        };
        for (index, &pixel) in image.pixels().iter().enumerate() {
            whole[(left + index % image.width(), top + index / image.width())] = pixel;
        }
    }
}

fn channels(color: Color32) -> Vec4 {
    Vec4::from(color.to_array().map(f32::from))
}

/// Covers the pixels whose centres are inside. One on an edge goes to just one of the two triangles that share it.
fn fill(picture: &mut Picture, mut corners: [Vertex; 3], texture: &ColorImage, clip: Rect) {
    corners.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
    let [top, middle, bottom] = corners.map(|corner| corner.pos);
    let cross = |a: egui::Vec2, b: egui::Vec2| a.x * b.y - a.y * b.x;
    let (area, colors) = (cross(middle - top, bottom - top), corners.map(|corner| channels(corner.color)));
    let between = |from: f32, to: f32| (from - 0.5).ceil() as usize..(to - 0.5).ceil() as usize;
    for row in between(top.y.max(clip.top()), bottom.y.min(clip.bottom())).filter(|_| area != 0.0) {
        let y = row as f32 + 0.5;
        let on = |from: Pos2, to: Pos2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        let (long, short) = (on(top, bottom), if y < middle.y { on(top, middle) } else { on(middle, bottom) });
        for column in between(long.min(short).max(clip.left()), long.max(short).min(clip.right())) {
            let way = Pos2::new(column as f32 + 0.5, y) - top;
            let [u, v] = [cross(way, bottom - top) / area, cross(middle - top, way) / area];
            let uv = corners[0].uv + (corners[1].uv - corners[0].uv) * u + (corners[2].uv - corners[0].uv) * v;
            let nearest = |share: f32, side: usize| ((share * side as f32) as usize).min(side - 1);
            let texel = texture[(nearest(uv.x, texture.width()), nearest(uv.y, texture.height()))];
            let over =
                (colors[0] + (colors[1] - colors[0]) * u + (colors[2] - colors[0]) * v) * channels(texel) / 255.0;
            let pixel = &mut picture.rgba.as_chunks_mut::<4>().0[row * picture.width as usize + column];
            let blended = over + Vec4::from(pixel.map(f32::from)) * (1.0 - over.w / 255.0);
            *pixel = (blended + 0.5).to_array().map(|channel| channel as u8);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_see_through_rectangle_covers_each_of_its_pixels_once() {
        let sheet = Sheet { pixels: [40, 40], pixels_per_point: 2.0, seconds: 0.0, frame_seconds: 1.0 };
        let picture = Easel::new(Theme::new(false, false), None).picture(sheet, |ui| {
            let square = Rect::from_min_max(Pos2::new(5.0, 5.0), Pos2::new(15.0, 15.0));
            ui.painter().rect_filled(square, 0.0, Color32::from_black_alpha(128));
            Some(vec![255; 40 * 40 * 4])
        });
        for (index, pixel) in picture.expect("it has pixels").rgba.chunks(4).enumerate() {
            let is_inside = [index % 40, index / 40].iter().all(|along| (10..30).contains(along));
            assert_eq!(pixel, if is_inside { [127, 127, 127, 255] } else { [255; 4] }, "{index}");
        }
    }
}

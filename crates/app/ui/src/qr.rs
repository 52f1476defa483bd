//! A link as a QR code, for a phone's camera.

use egui::accesskit::Role;
use egui::emath::GuiRounding as _;
use egui::{Color32, ColorImage, Id, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, pos2};
use qrcodegen::{QrCode, QrCodeEcc};
use runaway_words::tr;

use crate::widgets::announce;

/// The white border that a reader needs, in squares.
const QUIET_SQUARES: i32 = 4;
const LEAST_SIDE: f32 = 280.0;
/// A dense code is shown larger, so that each square is this many points if there is room.
const SQUARE_POINTS: f32 = 3.0;

/// The last link that was shown. It has no texture if it is too long for a code.
#[derive(Clone)]
struct Kept {
    link: String,
    texture: Option<TextureHandle>,
}

/// A pixel for each square. A screen is not smudged or torn, so the least correction will do.
fn image(link: &str) -> Option<ColorImage> {
    let code = QrCode::encode_text(link, QrCodeEcc::Low).ok()?;
    let across = -QUIET_SQUARES..code.size() + QUIET_SQUARES;
    let squares = across.clone().flat_map(|y| across.clone().map(move |x| (x, y)));
    let greys: Vec<u8> =
        squares.map(|(x, y)| if code.get_module(x, y) { 0 } else { 255 }).collect();
    Some(ColorImage::from_gray([across.len(); 2], &greys))
}

fn texture(ui: &Ui, link: &str) -> Option<TextureHandle> {
    let id = Id::unique("QR code");
    if let Some(kept) = ui.data(|data| data.get_temp::<Kept>(id)).filter(|kept| kept.link == link) {
        return kept.texture;
    }
    let load = |image| ui.ctx().load_texture("QR code", image, TextureOptions::NEAREST);
    let texture = image(link).map(load);
    ui.data_mut(|data| data.insert_temp(id, Kept { link: link.into(), texture: texture.clone() }));
    texture
}

pub struct Code {
    texture: TextureHandle,
    pub side: f32,
}

impl Code {
    /// At most `room` across. `None` if the link is too long for one.
    pub fn new(ui: &Ui, link: &str, room: f32) -> Option<Self> {
        let texture = texture(ui, link)?;
        // Each square is a whole number of the screen's pixels.
        let scale = ui.pixels_per_point();
        let squares = texture.resolution_vec2().x;
        let wanted = (squares * SQUARE_POINTS).max(LEAST_SIDE).min(room);
        let side = (wanted * scale / squares).floor().max(1.0) * squares / scale;
        Some(Self { texture, side })
    }

    pub fn show(&self, ui: &mut Ui) {
        let (place, _) = ui.allocate_exact_size(Vec2::splat(self.side), Sense::hover());
        let corner = place.min.round_to_pixels(ui.pixels_per_point());
        let rect = Rect::from_min_size(corner, Vec2::splat(self.side));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(self.texture.id(), rect, whole, Color32::WHITE);
        announce(ui, Id::unique("share QR"), rect, Role::Image, &tr!("share-qr"));
    }
}

//! The words on signs, each lettered once and drawn on a sheet in front of its board.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3Swizzles as _};
use glass_case::Bounds;
use runaway_codecs::Picture;
use runaway_frame::{Finish, Frame};
use runaway_model::{Alpha, Material, Mesh, Surface, Texture, Wrap};
use runaway_platform::Images;

/// Each costs a texture, so the others in a crowd of signs stay blank.
const MOST_TEXTS: usize = 48;
const MOST_LETTERS: usize = 200;
const WIDTH_PIXELS: f32 = 512.0;
const INK: [u8; 3] = [28, 34, 56];

struct Sheet {
    text: Arc<str>,
    /// A square from −0.5 to 0.5, and the size in pixels of the picture on it.
    drawn: Option<(Arc<Mesh>, Vec2)>,
    is_used: bool,
}

#[derive(Default)]
pub struct Signs(Vec<Sheet>);

fn draw(text: &str, images: &dyn Images) -> Option<(Arc<Mesh>, Vec2)> {
    let text: String = text.chars().take(MOST_LETTERS).collect();
    // Longer text is smaller, so that it wraps into about the shape of a board.
    let size = (330.0 / (text.chars().count() as f32).sqrt()).clamp(24.0, 96.0);
    let Picture { width, height, rgba } = images.lettering(&text, size, WIDTH_PIXELS, INK)?;
    let texture = Texture {
        picture: Arc::new(Picture { width, height, rgba }),
        wraps: [Wrap::Clamp; 2],
        is_blocky: false,
    };
    let uvs = vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    let material = Material { texture: Some(texture), alpha: Alpha::Blend, ..Material::default() };
    let mesh = Mesh {
        positions: uvs.iter().map(|[across, down]| [across - 0.5, 0.5 - down, 0.0]).collect(),
        normals: vec![[0.0, 0.0, 1.0]; 4],
        colors: vec![[1.0; 4]; 4],
        uvs,
        surfaces: vec![Surface { material, triangles: vec![[0, 1, 2], [0, 2, 3]] }],
        ..Mesh::default()
    };
    Some((Arc::new(mesh), Vec2::new(width as f32, height as f32)))
}

impl Signs {
    /// Forgets the words that the last frame did not show.
    pub fn begin_frame(&mut self) {
        self.0.retain_mut(|sheet| std::mem::take(&mut sheet.is_used));
    }

    /// `finish` is the board's.
    pub fn write(
        &mut self,
        frame: &mut Frame,
        text: &Arc<str>,
        (board, place): (Bounds, Affine3A),
        finish: Finish,
        images: &dyn Images,
    ) {
        if text.trim().is_empty() || finish.opacity <= 0.0 {
            return;
        }
        if self.0.len() < MOST_TEXTS && self.0.iter().all(|sheet| sheet.text != *text) {
            self.0.push(Sheet { text: text.clone(), drawn: draw(text, images), is_used: true });
        }
        let Some(sheet) = self.0.iter_mut().find(|sheet| sheet.text == *text) else { return };
        sheet.is_used = true;
        let Some((mesh, pixels)) = &sheet.drawn else { return };
        // Letters keep their shape on a board that has been made wider or taller.
        let scale = Vec2::new(place.matrix3.x_axis.length(), place.matrix3.y_axis.length())
            .max(Vec2::splat(1e-6));
        let size = *pixels * (board.size().xy() * scale * 0.88 / *pixels).min_element() / scale;
        let own = Affine3A::from_scale_rotation_translation(
            size.extend(1.0),
            Quat::IDENTITY,
            board.center().with_z(board.max.z + 0.004),
        );
        let [red, green, blue, share] = finish.paint;
        let is_dark = share > 0.5 && 0.2 * red + 0.7 * green + 0.1 * blue < 0.25;
        // Paint would leave the ink dark, and a glow does not.
        let glow = if is_dark { [0.9, 0.9, 0.9, 1.0] } else { [0.0; 4] };
        frame.add_mesh(
            mesh,
            &(place * own),
            Finish { glow, opacity: finish.opacity, ..Finish::PLAIN },
        );
    }
}

//! A model's picture for the gallery, so that the gallery need not fetch the model itself.

use anyhow::{Context as _, Result};
use glam::{Affine3A, Vec3, Vec3Swizzles as _, Vec4, vec2, vec3};
use glass_case::Bounds;
use runaway_model::Model;

const SIDE: usize = 192;
/// Samples along each side of a pixel.
const SAMPLES: usize = 3;
const WIDE: usize = SIDE * SAMPLES;

/// A corner of a triangle, as the camera sees it.
#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    color: Vec3,
}

pub fn png(model: &Model) -> Result<Vec<u8>> {
    let samples = paint(&triangles(model)).context("the model has no segments")?;
    let mut pixels = Vec::with_capacity(SIDE * SIDE * 4);
    for (row, column) in (0..SIDE * SIDE).map(|at| (at / SIDE * SAMPLES, at % SIDE * SAMPLES)) {
        let sum: Vec4 = (0..SAMPLES * SAMPLES)
            .map(|at| samples[(row + at / SAMPLES) * WIDE + column + at % SAMPLES])
            .sum();
        let color = (sum.truncate() / sum.w.max(1.0))
            .powf(1.0 / 2.2)
            .extend(sum.w / (SAMPLES * SAMPLES) as f32);
        pixels.extend(color.to_array().map(|share| (share * 255.0).round() as u8));
    }
    let (palette, indices) = quantize(pixels.as_chunks().0);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder
        .set_palette(palette.iter().flat_map(|colour| &colour[..3]).copied().collect::<Vec<_>>());
    encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_compression(png::Compression::High);
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(bytes)
}

/// A palette whose first colour is clear, and each pixel's place in it. It makes the file less than
/// half the size.
fn quantize(pixels: &[[u8; 4]]) -> (Vec<[u8; 4]>, Vec<u8>) {
    const COLOURS: usize = 127;
    let is_clear = |pixel: &[u8; 4]| pixel[3] == 0;
    let seen: Vec<_> = pixels.iter().filter(|pixel| !is_clear(pixel)).flatten().copied().collect();
    let network = color_quant::NeuQuant::new(1, COLOURS, &seen.repeat(8));
    let palette = [&[[0; 4]], network.color_map_rgba().as_chunks().0].concat();
    (
        palette,
        pixels
            .iter()
            .map(|pixel| if is_clear(pixel) { 0 } else { 1 + network.index_of(pixel) as u8 })
            .collect(),
    )
}

fn triangles(model: &Model) -> Vec<[Corner; 3]> {
    let view = Affine3A::from_rotation_x(14_f32.to_radians())
        * Affine3A::from_rotation_y(-24_f32.to_radians());
    let mut triangles = Vec::new();
    let outfit = &model.wardrobe.usual;
    let places = model.solve(&model.rest_pose());
    let segments = model.parts.iter().enumerate();
    let segments = segments.filter_map(|(part, own)| Some((part, &own.segment.as_ref()?.mesh)));
    let pieces = model.wardrobe.worn(outfit).map(|piece| (piece.part, &piece.mesh));
    for (part, mesh) in segments.chain(pieces) {
        let view_from_part = view * places[part];
        let corner = |index: u32| Corner {
            position: view_from_part.transform_point3(mesh.positions[index as usize].into()),
            normal: view_from_part.transform_vector3(mesh.normals[index as usize].into()),
            color: Vec4::from(mesh.color_in(index as usize, outfit)).truncate(),
        };
        triangles.extend(mesh.triangles().map(|indices| indices.map(corner)));
    }
    triangles
}

/// Linear colours with coverage, looking down −Z with no perspective.
fn paint(triangles: &[[Corner; 3]]) -> Option<Vec<Vec4>> {
    let bounds = Bounds::around(triangles.iter().flatten().map(|corner| corner.position))?;
    let scale = WIDE as f32 * 0.96 / bounds.size().xy().max_element();
    let sun = vec3(-0.35, 0.6, 0.72).normalize();
    let mut colors = vec![Vec4::ZERO; WIDE * WIDE];
    let mut depths = vec![f32::MIN; WIDE * WIDE];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| {
            (corner.position - bounds.center()).xy() * vec2(scale, -scale) + WIDE as f32 / 2.0
        });
        let low = a.min(b).min(c).as_uvec2();
        let high = a.max(b).max(c).as_uvec2();
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let point = vec2(x as f32, y as f32) + 0.5;
            let at = y as usize * WIDE + x as usize;
            let areas = vec3(
                (b - point).perp_dot(c - point),
                (c - point).perp_dot(a - point),
                (a - point).perp_dot(b - point),
            );
            let weights = areas / areas.element_sum();
            let blend = |of: fn(&Corner) -> Vec3| {
                (0..3).map(|corner| of(&corners[corner]) * weights[corner]).sum::<Vec3>()
            };
            let depth = blend(|corner| corner.position).z;
            if weights.cmpge(Vec3::ZERO).all() && depth > depths[at] {
                let light =
                    0.42 + 0.66 * blend(|corner| corner.normal).normalize().dot(sun).max(0.0);
                colors[at] = (blend(|corner| corner.color) * light).min(Vec3::ONE).extend(1.0);
                depths[at] = depth;
            }
        }
    }
    Some(colors)
}

//! A model's picture for the gallery, so that the gallery need not fetch the model itself.

use anyhow::{Context as _, Result};
use glam::Vec3Swizzles as _;
use runaway_model::Model;

use crate::canvas;

const SIDE: usize = 192;

pub fn png(model: &Model) -> Result<Vec<u8>> {
    let size = model.rest_bounds.context("the model has no segments")?.size();
    // What is long is known by its side, and what is flat by its top.
    let yaw = if size.z > 1.5 * size.x { 50.0 } else { 24.0 };
    let elevation = if size.y < 0.15 * size.x.min(size.z) { 40.0 } else { 14.0 };
    let triangles = canvas::at_rest(model, canvas::view(yaw, elevation));
    let bounds = canvas::bounds(&triangles).context("the model has no triangles")?;
    let metres = bounds.size().xy().max_element() / 0.96;
    let pixels = canvas::paint(&triangles, bounds.center().xy(), metres, SIDE);
    let (palette, indices) = quantize(&pixels);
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

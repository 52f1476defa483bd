use std::io::Cursor;

use image::{DynamicImage, ImageDecoder as _, ImageReader, imageops};

use crate::{Failure, Picture};

/// No format that is read here packs more pixels than this into a byte, unless it is all one colour.
const MOST_PIXELS_A_BYTE: u64 = 10_000;
const SMALL_PIXELS: u64 = 1 << 20;

pub fn decode(bytes: &[u8], longest: u32, kept: u32) -> Result<Picture, Failure> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Failure::damaged)?;
    let decoder = reader.into_decoder().map_err(Failure::damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > longest {
        return Err(Failure::TooLarge);
    }
    // A header that claims a huge picture must not get the memory for one.
    if !(1..=SMALL_PIXELS + bytes.len() as u64 * MOST_PIXELS_A_BYTE).contains(&(u64::from(width) * u64::from(height))) {
        return Err(Failure::damaged(format!("{width} × {height}")));
    }
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(Failure::damaged)?.into_rgba8();
    if width.max(height) > kept {
        pixels = imageops::thumbnail(&pixels, width.min(kept), height.min(kept));
    }
    Ok(Picture { width: pixels.width(), height: pixels.height(), rgba: pixels.into_raw() })
}

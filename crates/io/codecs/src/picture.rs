use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder as _, ImageReader, imageops,
};

use crate::{Failure, Picture, Pixels, Reply};

/// No format that is read here packs more pixels than this into a byte, unless it is all one
/// colour.
const MOST_PIXELS_A_BYTE: u64 = 10_000;
const SMALL_PIXELS: u64 = 1 << 20;

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Failure> {
    let reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Failure::damaged)?;
    reader.into_decoder().map_err(Failure::damaged)
}

pub fn size(bytes: &[u8]) -> Result<Reply, Failure> {
    let (width, height) = decoder(bytes)?.dimensions();
    Ok(Reply::Size(width, height))
}

pub fn decode(bytes: &[u8], longest: u32, kept: u32) -> Result<Picture, Failure> {
    let decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > longest {
        return Err(Failure::TooLarge);
    }
    // A header that claims a huge picture must not get the memory for one.
    if !(1..=SMALL_PIXELS + bytes.len() as u64 * MOST_PIXELS_A_BYTE)
        .contains(&(u64::from(width) * u64::from(height)))
    {
        return Err(Failure::damaged(format!("{width} × {height}")));
    }
    let mut pixels = DynamicImage::from_decoder(decoder).map_err(Failure::damaged)?.into_rgba8();
    if width.max(height) > kept {
        pixels = imageops::thumbnail(&pixels, width.min(kept), height.min(kept));
    }
    Ok(Picture { width: pixels.width(), height: pixels.height(), rgba: pixels.into_raw() })
}

/// The encoders panic if there are too few or too many bytes.
pub fn check_size(Pixels { width, height, rgba }: Pixels<'_>) -> Result<(), Failure> {
    if rgba.len() as u128 == 4 * u128::from(width) * u128::from(height) {
        Ok(())
    } else {
        Err(Failure::damaged(format!("{} bytes for {width} × {height}", rgba.len())))
    }
}

pub fn png(pixels: Pixels<'_>) -> Result<Vec<u8>, Failure> {
    check_size(pixels)?;
    let Pixels { width, height, rgba } = pixels;
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(rgba, width, height, ExtendedColorType::Rgba8)
        .map_err(Failure::damaged)?;
    Ok(bytes)
}

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{
    DynamicImage, ExtendedColorType, ImageDecoder as _, ImageEncoder as _, ImageReader, imageops,
};

use crate::{Failure, Picture, Pixels};

/// No format that is read here packs more pixels than this into a byte, unless it is all one
/// colour.
const MOST_PIXELS_A_BYTE: u64 = 10_000;
const SMALL_PIXELS: u64 = 1 << 20;

pub fn decode(bytes: &[u8], longest: u32, kept: u32) -> Result<Picture, Failure> {
    let reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(Failure::damaged)?;
    let decoder = reader.into_decoder().map_err(Failure::damaged)?;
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
fn check_size(Pixels { width, height, rgba }: Pixels<'_>) -> Result<(), Failure> {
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

/// Each frame has colours of its own. The file's opening goes before the first, and its closing
/// byte after the last.
pub fn gif_frame(
    pixels: Pixels<'_>,
    hundredths: u16,
    [is_first, is_last]: [bool; 2],
) -> Result<Vec<u8>, Failure> {
    const SAMPLED_ONE_IN: i32 = 10;
    check_size(pixels)?;
    let width = u16::try_from(pixels.width).map_err(|_| Failure::TooLarge)?;
    let height = u16::try_from(pixels.height).map_err(|_| Failure::TooLarge)?;
    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &[]).map_err(Failure::damaged)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Failure::damaged)?;
    let opening = if is_first { 0 } else { encoder.get_ref().len() };
    let frame =
        gif::Frame::from_rgba_speed(width, height, &mut pixels.rgba.to_vec(), SAMPLED_ONE_IN);
    encoder.write_frame(&gif::Frame { delay: hundredths, ..frame }).map_err(Failure::damaged)?;
    let bytes = encoder.into_inner().map_err(Failure::damaged)?;
    Ok(bytes[opening..bytes.len() - usize::from(!is_last)].to_vec())
}

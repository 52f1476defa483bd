//! One frame of a GIF.
//!
//! A frame paints only the pixels that have changed. So what stands still cannot flicker, and all
//! of the frame's colours go to what moves.

use std::collections::BTreeMap;

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};

use crate::picture::check_size;
use crate::{Failure, Pixels};

type Colour = [u8; 3];

/// The last of a GIF's 256 colours stands for a pixel that is left as it was.
const MOST_COLOURS: u8 = 255;
/// Along each of red, green and blue. Fewer would leave bands in the sky.
const BINS: usize = 64;

/// The file's opening goes before the first frame, and its closing byte after the last.
pub fn encode(
    pixels: Pixels<'_>,
    before: Option<Pixels<'_>>,
    hundredths: u16,
    is_last: bool,
) -> Result<Vec<u8>, Failure> {
    check_size(pixels)?;
    let width = u16::try_from(pixels.width).map_err(|_| Failure::TooLarge)?;
    let height = u16::try_from(pixels.height).map_err(|_| Failure::TooLarge)?;
    let changes = changes(pixels, before);
    let mut areas = BTreeMap::new();
    for &colour in changes.iter().flatten() {
        *areas.entry(colour).or_insert(0) += 1;
    }
    let mut palette = palette(&areas)?;
    let nearest: BTreeMap<_, _> =
        areas.keys().map(|&colour| (colour, nearest(&palette, colour))).collect();
    let unchanged = palette.len() as u8;
    palette.push([0; 3]);
    let indices = changes.iter().map(|change| change.map_or(unchanged, |colour| nearest[&colour]));
    let frame = gif::Frame {
        width,
        height,
        delay: hundredths,
        dispose: gif::DisposalMethod::Keep,
        transparent: before.map(|_| unchanged),
        palette: Some(palette.into_flattened()),
        buffer: indices.collect(),
        ..gif::Frame::default()
    };

    let mut encoder =
        gif::Encoder::new(Vec::new(), width, height, &[]).map_err(Failure::damaged)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Failure::damaged)?;
    let opening = if before.is_none() { 0 } else { encoder.get_ref().len() };
    encoder.write_frame(&frame).map_err(Failure::damaged)?;
    let bytes = encoder.into_inner().map_err(Failure::damaged)?;
    Ok(bytes[opening..bytes.len() - usize::from(!is_last)].to_vec())
}

/// For each pixel, its colour if that is new.
fn changes(pixels: Pixels<'_>, before: Option<Pixels<'_>>) -> Vec<Option<Colour>> {
    let old: &[[u8; 4]] = before.map_or(&[], |before| before.rgba.as_chunks().0);
    let change = |(at, new @ &[red, green, blue, _]): (usize, &[u8; 4])| {
        (old.get(at) != Some(new)).then_some([red, green, blue])
    };
    pixels.rgba.as_chunks().0.iter().enumerate().map(change).collect()
}

fn palette(areas: &BTreeMap<Colour, usize>) -> Result<Vec<Colour>, Failure> {
    if areas.len() <= MOST_COLOURS.into() {
        return Ok(areas.keys().copied().collect());
    }
    // By area alone, the sky and the ground would take the colours that a small figure needs.
    let votes = areas
        .iter()
        .flat_map(|(&colour, area)| std::iter::repeat_n(Srgb::<u8>::from(colour), area.isqrt()));
    let votes: Vec<_> = votes.collect();
    let counted = WuU8x3::run_slice(&votes, BinnerU8x3::<BINS, BINS, BINS>::new())
        .map_err(|_| Failure::TooLarge)?;
    let chosen = counted.palette(PaletteSize::from_u8_clamped(MOST_COLOURS));
    Ok(chosen.iter().map(|&colour| colour.into()).collect())
}

fn nearest(palette: &[Colour], colour: Colour) -> u8 {
    let distance = |other: &Colour| -> u32 {
        (0..3).map(|channel| u32::from(other[channel].abs_diff(colour[channel])).pow(2)).sum()
    };
    let best = palette.iter().zip(0..=u8::MAX).min_by_key(|(other, _)| distance(other));
    best.map_or(0, |(_, index)| index)
}

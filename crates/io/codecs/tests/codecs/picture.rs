use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};
use runaway_codecs::{Failure, Picture, Pixels, Reply, Request};

use crate::{ask, assert_damaged, bytes_of};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The top half is one colour, and the bottom half the other.
fn halves(width: u32, height: u32, colours: [[u8; 4]; 2]) -> Picture {
    let rgba = colours.map(|colour| colour.repeat((width * height / 2) as usize)).concat();
    Picture { width, height, rgba }
}

fn png(picture: &Picture) -> Vec<u8> {
    bytes_of(&Request::Png(picture.pixels()))
}

fn decode(bytes: &[u8], longest: u32, kept: u32) -> Result<Picture, Failure> {
    let Reply::Picture(picture) = ask(&Request::Picture { bytes, longest, kept })? else {
        panic!("not a picture")
    };
    Ok(picture)
}

#[test]
fn a_png_keeps_every_channel_of_every_pixel() {
    let picture = Picture { width: 16, height: 4, rgba: (0..=255).collect() };
    assert_eq!(decode(&png(&picture), 16, 16), Ok(picture));
}

#[test]
fn jpeg_and_webp_are_told_by_their_content_and_come_out_opaque() {
    for format in [ImageFormat::Jpeg, ImageFormat::WebP] {
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_pixel(8, 6, Rgb([200, 100, 50])).write_to(&mut file, format).unwrap();
        let picture = decode(file.get_ref(), 8, 8).unwrap();
        assert_eq!((picture.width, picture.height, picture.rgba.len()), (8, 6, 8 * 6 * 4));
        for (got, wanted) in picture.rgba.iter().zip([200, 100, 50, 255].repeat(8 * 6)) {
            assert!(got.abs_diff(wanted) <= 3, "{format:?}: {got} is not {wanted}");
        }
    }
}

#[test]
fn a_long_side_is_scaled_down_and_one_that_is_too_long_is_refused() {
    let file = png(&halves(4, 32, [RED, BLUE]));
    assert_eq!(decode(&file, 32, 8), Ok(halves(4, 8, [RED, BLUE])));
    assert_eq!(decode(&file, 31, 8), Err(Failure::TooLarge));
}

#[test]
fn a_small_file_that_claims_a_huge_picture_is_refused_by_its_header() {
    const HEADER: std::ops::Range<usize> = 12..29;
    let mut file = png(&halves(2, 2, [RED, BLUE]));
    file[16..24].copy_from_slice(&8000_u32.to_be_bytes().repeat(2));
    let mut checksum = flate2::Crc::new();
    checksum.update(&file[HEADER]);
    file[HEADER.end..][..4].copy_from_slice(&checksum.sum().to_be_bytes());
    assert_eq!(decode(&file, 8192, 8192), Err(Failure::damaged("8000 × 8000")));
}

#[test]
fn what_is_not_a_whole_picture_is_refused() {
    let file = png(&halves(4, 4, [RED, BLUE]));
    for bytes in [&[][..], b"GIF89a", &file[..20], &file[..50]] {
        assert_damaged(decode(bytes, 100, 100));
    }
}

#[test]
fn pixels_that_do_not_fit_their_size_are_refused() {
    let gif = |pixels| Request::GifFrame { pixels, before: None, hundredths: 5, is_last: true };
    let too_few = Pixels { width: 2, height: 2, rgba: &RED };
    assert_damaged(ask(&Request::Png(too_few)));
    assert_damaged(ask(&gif(too_few)));
    let too_wide = halves(65_537, 2, [RED, BLUE]);
    assert_eq!(ask(&gif(too_wide.pixels())).unwrap_err(), Failure::TooLarge);
}

/// Makes a GIF of the frames, and gives what a player shows of each.
fn through_gif(frames: &[Picture]) -> Vec<Vec<u8>> {
    let mut file = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        file.extend(bytes_of(&Request::GifFrame {
            pixels: frame.pixels(),
            before: frames[..index].last().map(Picture::pixels),
            hundredths: 5,
            is_last: index + 1 == frames.len(),
        }));
    }
    assert_eq!(file.last(), Some(&b';'));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let size = [decoder.width(), decoder.height()].map(u32::from);
    assert_eq!(size, [frames[0].width, frames[0].height]);
    let mut screen = vec![0; frames[0].rgba.len()];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!((frame.delay, frame.dispose), (5, gif::DisposalMethod::Keep));
        for (old, new) in screen.chunks_mut(4).zip(frame.buffer.chunks(4)) {
            if new[3] > 0 {
                old.copy_from_slice(new);
            }
        }
        shown.push(screen.clone());
    }
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    shown
}

#[test]
fn gif_frames_join_into_one_looping_file() {
    let colours = [[RED, BLUE], [BLUE, RED], [BLUE, BLUE], [BLUE, BLUE]];
    let frames = colours.map(|colours| halves(6, 4, colours));
    for count in [1, 4] {
        let wanted: Vec<_> = frames[..count].iter().map(|frame| frame.rgba.clone()).collect();
        assert_eq!(through_gif(&frames[..count]), wanted);
    }
}

#[test]
fn a_small_figure_keeps_its_colours_in_a_gif_and_the_scenery_does_not_flicker() {
    const FIGURE: [[u8; 3]; 3] = [[235, 110, 80], [225, 165, 125], [60, 40, 30]];
    let scene = |left: u32| {
        let pixel = |x: u32, y: u32| match (x.wrapping_sub(left), y.wrapping_sub(130)) {
            (across @ 0..6, down @ 0..12) => {
                FIGURE[down as usize / 4].map(|channel| channel - 4 * across as u8)
            }
            _ if y < 135 => [90 + y as u8 / 2, 150 + y as u8 / 3, 220 + (x / 16) as u8],
            _ => [60 + (x / 12) as u8, (y / 2 + 40) as u8, 50 + (x % 23) as u8],
        };
        let pixels = (0..270).flat_map(|y| (0..480).map(move |x| pixel(x, y)));
        let rgba = pixels.flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
        Picture { width: 480, height: 270, rgba }
    };
    let frames = [100, 103, 300].map(scene);
    let shown = through_gif(&frames);
    for (frame, shown) in frames.iter().zip(&shown) {
        let errors = frame.rgba.iter().zip(shown).map(|(wanted, got)| wanted.abs_diff(*got));
        assert!(errors.clone().all(|error| error <= 12), "{:?}", errors.max());
    }
    let sky = ..4 * 480 * 130;
    assert!(shown.iter().all(|frame| frame[sky] == shown[0][sky]));
}

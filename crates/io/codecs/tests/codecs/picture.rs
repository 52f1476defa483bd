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
    let gif = |pixels| Request::GifFrame { pixels, hundredths: 5, is_first: true, is_last: true };
    let too_few = Pixels { width: 2, height: 2, rgba: &RED };
    assert_damaged(ask(&Request::Png(too_few)));
    assert_damaged(ask(&gif(too_few)));
    let too_wide = halves(65_537, 2, [RED, BLUE]);
    assert_eq!(ask(&gif(too_wide.pixels())).unwrap_err(), Failure::TooLarge);
}

#[test]
fn gif_frames_join_into_one_looping_file() {
    let frames = [[RED, BLUE], [BLUE, RED], [BLUE, BLUE]].map(|colours| halves(6, 4, colours));
    for count in [1, 3] {
        let mut file = Vec::new();
        for (index, frame) in frames[..count].iter().enumerate() {
            file.extend(bytes_of(&Request::GifFrame {
                pixels: frame.pixels(),
                hundredths: 5,
                is_first: index == 0,
                is_last: index + 1 == count,
            }));
        }
        assert_eq!(file.last(), Some(&b';'));
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&file[..]).unwrap();
        assert_eq!((decoder.width(), decoder.height()), (6, 4));
        for wanted in &frames[..count] {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            assert_eq!((frame.delay, &*frame.buffer), (5, &*wanted.rgba));
        }
        assert!(decoder.read_next_frame().unwrap().is_none());
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    }
}

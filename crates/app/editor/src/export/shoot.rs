//! Plays a run frame by frame into a video or a GIF.

use runaway_codecs::{Codecs, Picture, Reply, Request};
use runaway_export::{ExportFault, MOST_BYTES};
use runaway_platform::VideoEncoder;
use runaway_runtime::Time;
use runaway_scene::{Film, Media};

use super::{ExportError, ExportOptions};
use crate::studio::Studio;

const GIF_HEIGHT: u32 = 270;
/// A GIF counts time in hundredths of a second.
const GIF_HUNDREDTHS: u16 = 5;

/// The pixels of a 16:9 picture.
pub fn widescreen(height: u32) -> [u32; 2] {
    [height * 16 / 9, height]
}

pub fn encode(codecs: &Codecs, request: &Request<'_>) -> Result<Vec<u8>, ExportError> {
    if let Ok(Reply::Bytes(bytes)) = codecs(request) {
        Ok(bytes)
    } else {
        Err(ExportError::Encoding)
    }
}

/// Where frames go.
pub enum Output {
    Video(Box<dyn VideoEncoder>),
    /// With its bytes so far.
    Gif(Vec<u8>, Codecs),
}

impl Output {
    pub fn pixels(&self, options: ExportOptions) -> [u32; 2] {
        match self {
            Self::Video(_) => widescreen(options.height),
            Self::Gif(..) => widescreen(GIF_HEIGHT),
        }
    }

    fn frames_a_second(&self, options: ExportOptions) -> u32 {
        match self {
            Self::Video(_) => options.frames_a_second,
            Self::Gif(..) => 100 / u32::from(GIF_HUNDREDTHS),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Made,
    /// The encoder has to catch up first.
    Blocked,
    Done,
}

pub struct Shoot {
    film: Film,
    output: Output,
    pixels: [u32; 2],
    frames_a_second: u32,
    frames_done: u32,
    frames: u32,
    /// A GIF has only what has changed since this.
    last_picture: Option<Picture>,
}

impl Shoot {
    pub fn new(film: Film, output: Output, options: ExportOptions) -> Self {
        let frames_a_second = output.frames_a_second(options);
        // A length that is a whole number of frames gains no extra one by rounding.
        let frames = (options.seconds * f64::from(frames_a_second) - 1e-4).ceil() as u32;
        Self {
            film,
            pixels: output.pixels(options),
            output,
            frames_a_second,
            frames_done: 0,
            frames: frames.max(1),
            last_picture: None,
        }
    }

    pub fn share_done(&self) -> f32 {
        self.frames_done.saturating_sub(1) as f32 / self.frames as f32
    }

    pub fn into_output(self) -> Output {
        self.output
    }

    fn time_of(&self, frame: u32) -> Time {
        Time::from_seconds(f64::from(frame) / f64::from(self.frames_a_second))
    }

    /// Plays up to the next frame, and adds the sound on the way there and then its picture.
    pub fn step(
        &mut self,
        work: u32,
        studio: &dyn Studio,
        media: &Media,
    ) -> Result<Progress, ExportError> {
        if matches!(&self.output, Output::Video(encoder) if encoder.is_busy()) {
            return Ok(Progress::Blocked);
        }
        let frame = self.frames_done;
        let time = self.time_of(frame);
        if !self.film.advance(time, work) {
            return Ok(Progress::Made);
        }
        if let (Output::Video(encoder), Some(before)) = (&self.output, frame.checked_sub(1)) {
            encoder.add_sound(&self.film.voices(self.time_of(before), time, media))?;
        }
        if frame == self.frames {
            return Ok(Progress::Done);
        }
        let shot = self.film.shoot(1.0 / self.frames_a_second as f32, media);
        let picture = studio.photograph(&shot.frame, &shot.captions, self.pixels)?;
        self.add_picture(&picture)?;
        self.last_picture = Some(picture);
        self.frames_done += 1;
        Ok(Progress::Made)
    }

    fn add_picture(&mut self, picture: &Picture) -> Result<(), ExportError> {
        match &mut self.output {
            Output::Video(encoder) => encoder.add_picture(&picture.rgba)?,
            Output::Gif(bytes, _) if bytes.len() > MOST_BYTES => {
                return Err(ExportFault::too_large().into());
            }
            Output::Gif(bytes, codecs) => {
                let request = Request::GifFrame {
                    pixels: picture.pixels(),
                    before: self.last_picture.as_ref().map(Picture::pixels),
                    hundredths: GIF_HUNDREDTHS,
                    is_last: self.frames_done + 1 == self.frames,
                };
                bytes.extend(encode(codecs, &request)?);
            }
        }
        Ok(())
    }
}

use std::cell::RefCell;
use std::rc::Rc;

use eframe::egui::{Color32, ColorImage, GlyphBitmap, GlyphRasterizer, RasterizedGlyph, Rect, Shape, vec2};
use js_sys::{Array, Function, Promise, Uint8Array};
use runaway_codecs::Codecs;
use runaway_editor::{Batch, Clip, Files, Film, Later, Platform, Refused, Voice};
use runaway_render::Frame;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::ImageData;

use crate::film::Recording;
use crate::host::Host;
use crate::page::HOST;
use crate::stage;

const THUMBNAIL: [u32; 2] = [320, 200];

/// How far down its picture `lettering` in `web/js/pictures.js` stands the first line, in sizes of the font.
const BASELINE: f32 = 1.04;

pub struct Browser(pub Host);

pub fn later<T>(promise: Promise, finish: impl FnOnce(Result<JsValue, JsValue>) -> T + 'static) -> Later<T> {
    // Listening at once keeps a rejection from being reported as unhandled.
    let settling = JsFuture::from(promise);
    Box::pin(async { finish(settling.await) })
}

pub fn words(error: JsValue) -> String {
    error.as_string().or_else(|| Some(error.dyn_ref::<js_sys::Error>()?.message().into())).unwrap_or_default()
}

pub fn voice_numbers(voices: &[Voice]) -> Vec<f64> {
    let numbers = |&Voice { id: [take, number], clip, seconds_in, is_fresh, speed, gain, pan }: &Voice| {
        [take.into(), number.into(), clip.into(), seconds_in, is_fresh.into(), speed, gain.into(), pan.into()]
    };
    voices.iter().flat_map(numbers).collect()
}

fn image(pixels: &ImageData) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([pixels.width() as usize, pixels.height() as usize], &pixels.data())
}

/// From a list of each path followed by its bytes.
pub fn files(found: &Array) -> Files {
    let mut items = found.iter();
    std::iter::from_fn(|| Some((items.next()?.as_string()?, Uint8Array::from(items.next()?).to_vec()))).collect()
}

impl Platform for Browser {
    fn spawn(&self, task: Later<()>) {
        wasm_bindgen_futures::spawn_local(task);
    }

    fn words(&self, language: &str) -> Later<Option<Vec<String>>> {
        later(self.0.words(language), |result| Array::from(&result.ok()?).iter().map(|text| text.as_string()).collect())
    }

    fn forced_colors(&self) -> Option<[Color32; 3]> {
        let colors: [[u8; 3]; 3] = self.0.forced_colors()?.as_chunks().0.try_into().ok()?;
        Some(colors.map(|[red, green, blue]| Color32::from_rgb(red, green, blue)))
    }

    fn fetch(&self, path: &str) -> Later<Result<Vec<u8>, String>> {
        later(self.0.fetch(path), |result| result.map(|bytes| Uint8Array::from(bytes).to_vec()).map_err(words))
    }

    fn codecs(&self) -> Later<Result<Codecs, String>> {
        later(self.0.codecs(), move |result| {
            let answer = Function::from(result.map_err(words)?);
            let call = move |request: &[u8]| answer.call1(&JsValue::NULL, &Uint8Array::from(request));
            Ok(runaway_codecs::remote(move |request| Ok(Uint8Array::from(call(request).map_err(words)?).to_vec())))
        })
    }

    fn picture(&self, address: &str) -> Later<Option<ColorImage>> {
        later(self.0.picture(address), |result| Some(image(result.ok()?.dyn_ref()?)))
    }

    fn decode_picture(&self, bytes: &[u8]) -> Later<Option<ColorImage>> {
        later(self.0.decode_picture(bytes), |result| Some(image(result.ok()?.dyn_ref()?)))
    }

    fn lettering(&self, text: &str, size: f32, width: f32) -> Option<ColorImage> {
        Some(image(&self.0.lettering(text, size, width).ok()?))
    }

    fn other_letters(&self) -> Option<GlyphRasterizer> {
        Some(GlyphRasterizer::new("lettering", |request| {
            // Lettering is trimmed, which would leave a space no width.
            let letter = Some(request.cluster).filter(|cluster| !cluster.trim().is_empty())?;
            let size = request.font_size_px;
            let image = image(&HOST.with_borrow(|host| host.as_ref()?.lettering(letter, size, 4.0 * size).ok())?);
            let (advance_px, is_color) =
                (image.width() as f32 - 2.0, image.pixels().iter().any(|pixel| pixel.r() != pixel.b()));
            Some(RasterizedGlyph {
                bitmap: GlyphBitmap { image, offset_px: vec2(-1.0, -(size * BASELINE).round()), is_color },
                advance_px,
            })
        }))
    }

    fn stage(&self, rect: Rect, frame: &Rc<RefCell<Frame>>) -> Shape {
        stage::shape(rect, frame)
    }

    fn thumbnail(&self, frame: &Frame) -> Option<String> {
        self.0.picture_address(&stage::picture(frame, THUMBNAIL)?, THUMBNAIL[0]).ok()
    }

    fn photograph(&self, frame: &Frame, pixels: [u32; 2]) -> Option<Vec<u8>> {
        // A lost context reads as nothing at all, and the stage is otherwise opaque.
        stage::picture(frame, pixels).filter(|rgba| rgba.get(3) == Some(&255))
    }

    fn film(&self, [width, height]: [u32; 2], frames_a_second: u32) -> Later<Result<Box<dyn Film>, String>> {
        let host = self.0.clone();
        later(self.0.film(width, height, frames_a_second), |encoder| {
            Ok(Box::new(Recording(encoder.map_err(words)?.unchecked_into(), host)) as _)
        })
    }

    fn load_sound(&self, number: u32, clip: Clip<'_>) -> Later<bool> {
        match clip {
            Clip::Samples(samples) => {
                Box::pin(std::future::ready(self.0.load_samples(number, samples, Clip::RATE).is_ok()))
            }
            Clip::File(bytes) => later(self.0.load_recording(number, bytes), |result| result.is_ok()),
        }
    }

    fn forget_sound(&self, number: u32) {
        self.0.forget_sound(number);
    }

    fn play_sounds(&self, voices: &[Voice]) {
        // With no sound card, the story still plays.
        _ = self.0.play_sounds(&voice_numbers(voices));
    }

    fn prefers_less_motion(&self) -> bool {
        self.0.prefers_less_motion()
    }

    fn set_full_screen(&self, is_full: bool) {
        self.0.set_full_screen(is_full);
    }

    fn is_full_screen(&self) -> bool {
        self.0.is_full_screen()
    }

    fn stopwatch(&self) -> f64 {
        self.0.stopwatch()
    }

    fn date(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn date_words(&self, date: u64) -> String {
        self.0.date_words(date as f64)
    }

    fn random(&self) -> u64 {
        self.0.random()
    }

    fn read(&self, prefix: &str) -> Later<Result<Vec<(String, String)>, Refused>> {
        later(self.0.read(prefix), |result| {
            let mut texts =
                Array::from(&result.map_err(|_| Refused::Unavailable)?).into_iter().filter_map(|text| text.as_string());
            Ok(std::iter::from_fn(|| texts.next().zip(texts.next())).collect())
        })
    }

    fn write(&self, batch: Batch) -> Later<Result<(), Refused>> {
        let (guard, seen) = batch.guard.unzip();
        let puts = batch.puts.into_iter().flat_map(<[String; 2]>::from).collect();
        later(self.0.write(guard, seen.flatten(), puts, batch.deletes), |result| {
            match result.ok().and_then(|word| word.as_string()).as_deref() {
                Some("stored") => Ok(()),
                Some("clash") => Err(Refused::Clash),
                Some("full") => Err(Refused::Full),
                _ => Err(Refused::Unavailable),
            }
        })
    }

    fn preference(&self, key: &str) -> Option<String> {
        self.0.preference(key)
    }

    fn set_preference(&self, key: &str, value: &str) {
        self.0.set_preference(key, value);
    }

    fn keep_for_rescue(&self, file_name: &str, content: &str, parcels: Vec<(String, String)>) {
        self.0.keep_for_rescue(file_name, content, parcels.into_iter().flat_map(<[String; 2]>::from).collect());
    }

    fn guard_leaving(&self, guard: bool) {
        self.0.guard_leaving(guard);
    }

    fn pick_files(&self) -> Later<Files> {
        later(self.0.pick_files(), |result| result.map(|found| files(&Array::from(&found))).unwrap_or_default())
    }

    fn download(&self, file_name: &str, content: &[u8]) {
        self.0.download(file_name, content);
    }

    fn clipboard(&self) -> Later<Option<String>> {
        later(self.0.clipboard(), |result| result.ok()?.as_string())
    }

    fn address(&self) -> String {
        self.0.address()
    }

    fn forget_launch(&self) {
        self.0.forget_launch();
    }
}

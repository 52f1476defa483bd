//! Between the page's script's values and Rust's.

use js_sys::{Array, Promise, Uint8Array};
use runaway_codecs::Picture;
use runaway_platform::{Failure, File, LocalFuture, Voice};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::ImageData;

pub fn future<T>(
    promise: Promise,
    finish: impl FnOnce(Result<JsValue, JsValue>) -> T + 'static,
) -> LocalFuture<T> {
    // Listening at once keeps a rejection from being reported as unhandled.
    let settling = JsFuture::from(promise);
    Box::pin(async { finish(settling.await) })
}

/// From words or an `Error` that the script has thrown.
pub fn failure(error: JsValue) -> Failure {
    let message = || Some(error.dyn_ref::<js_sys::Error>()?.message().into());
    Failure(error.as_string().or_else(message).unwrap_or_default())
}

pub fn bytes(array: JsValue) -> Vec<u8> {
    Uint8Array::from(array).to_vec()
}

pub fn picture(pixels: &ImageData) -> Picture {
    Picture { width: pixels.width(), height: pixels.height(), rgba: pixels.data().0 }
}

/// From a list of each path followed by its bytes.
pub fn files(found: &Array) -> Vec<File> {
    let mut items = found.iter();
    std::iter::from_fn(|| Some((items.next()?.as_string()?, bytes(items.next()?)))).collect()
}

/// Each key followed by its value.
pub fn flatten(pairs: Vec<(String, String)>) -> Vec<String> {
    pairs.into_iter().flat_map(<[String; 2]>::from).collect()
}

/// From each key followed by its value.
pub fn pairs(mut texts: impl Iterator<Item = String>) -> Vec<(String, String)> {
    std::iter::from_fn(|| texts.next().zip(texts.next())).collect()
}

/// In the order that `web/js/sound.js` reads them.
pub fn voice_numbers(voices: &[Voice]) -> Vec<f64> {
    let numbers =
        |&Voice { id: [epoch, number], clip, seconds_in, is_fresh, speed, gain, pan }: &Voice| {
            [
                epoch.into(),
                number.into(),
                clip.0.into(),
                seconds_in,
                is_fresh.into(),
                speed,
                gain.into(),
                pan.into(),
            ]
        };
    voices.iter().flat_map(numbers).collect()
}

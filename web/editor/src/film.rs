//! A video that the browser is encoding: the object in `web/js/film/film.js`.

use js_sys::Promise;
use runaway_editor::{Film, Later, Voice};
use wasm_bindgen::prelude::*;

use crate::host::Host;
use crate::platform::{later, voice_numbers, words};

#[wasm_bindgen]
extern "C" {
    pub type Encoder;

    #[wasm_bindgen(method, getter)]
    fn ending(this: &Encoder) -> String;
    #[wasm_bindgen(method, js_name = isBusy)]
    fn is_busy(this: &Encoder) -> bool;
    #[wasm_bindgen(method, catch, js_name = addPicture)]
    fn add_picture(this: &Encoder, rgba: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = addSound)]
    fn add_sound(this: &Encoder, voices: &[f64]) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn finish(this: &Encoder) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Encoder);
}

pub struct Recording(pub Encoder, pub Host);

impl Film for Recording {
    fn ending(&self) -> String {
        self.0.ending()
    }

    fn is_busy(&self) -> bool {
        self.0.is_busy()
    }

    fn add_picture(&self, rgba: &[u8]) -> Result<(), String> {
        self.0.add_picture(rgba).map_err(words)
    }

    fn add_sound(&self, voices: &[Voice]) -> Result<(), String> {
        self.0.add_sound(&voice_numbers(voices)).map_err(words)
    }

    fn save(self: Box<Self>, file_name: &str) -> Later<Result<(), String>> {
        let file_name = file_name.to_owned();
        later(self.0.finish(), move |video| video.map(|video| self.1.download_blob(&file_name, &video)).map_err(words))
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        self.0.close();
    }
}

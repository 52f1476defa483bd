//! A video that the browser is encoding: the object in `web/js/film/film.js`.

use js_sys::Promise;
use runaway_platform::{Failure, LocalFuture, VideoEncoder, Voice};
use wasm_bindgen::prelude::*;

use crate::convert::{failure, future, voice_numbers};
use crate::host::Host;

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
    fn caveats(this: &Encoder) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn finish(this: &Encoder) -> Promise;
    #[wasm_bindgen(method)]
    fn close(this: &Encoder);
}

pub struct BrowserEncoder {
    pub encoder: Encoder,
    pub host: Host,
}

impl VideoEncoder for BrowserEncoder {
    fn ending(&self) -> String {
        self.encoder.ending()
    }

    fn is_busy(&self) -> bool {
        self.encoder.is_busy()
    }

    fn add_picture(&self, rgba: &[u8]) -> Result<(), Failure> {
        self.encoder.add_picture(rgba).map_err(failure)
    }

    fn add_sound(&self, voices: &[Voice]) -> Result<(), Failure> {
        self.encoder.add_sound(&voice_numbers(voices)).map_err(failure)
    }

    fn caveats(&self) -> Vec<String> {
        self.encoder.caveats()
    }

    fn save(self: Box<Self>, file_name: &str) -> LocalFuture<Result<(), Failure>> {
        let file_name = file_name.to_owned();
        future(self.encoder.finish(), move |video| {
            video.map(|video| self.host.download_blob(&file_name, &video)).map_err(failure)
        })
    }
}

impl Drop for BrowserEncoder {
    fn drop(&mut self) {
        self.encoder.close();
    }
}

//! The microphone in `web/js/media/microphone.js`, and the conversions in `convert.js` beside it.

use js_sys::{Array, Float32Array};
use runaway_platform::{Clip, Converter, LocalFuture, Microphone, MicrophoneFault, Tape};
use wasm_bindgen::prelude::*;

use crate::browser::Browser;
use crate::convert::{failure, files, future};

#[wasm_bindgen]
extern "C" {
    type Recording;

    #[wasm_bindgen(method, getter)]
    fn rate(this: &Recording) -> u32;
    #[wasm_bindgen(method, js_name = takeSamples)]
    fn take_samples(this: &Recording) -> Vec<f32>;
    #[wasm_bindgen(method, getter, js_name = hasEnded)]
    fn has_ended(this: &Recording) -> bool;
    #[wasm_bindgen(method)]
    fn close(this: &Recording);
}

struct BrowserTape(Recording);

impl Microphone for Browser {
    fn record(&self, most_seconds: f64) -> LocalFuture<Result<Box<dyn Tape>, MicrophoneFault>> {
        future(self.host.record(most_seconds), |result| match result {
            Ok(recording) => Ok(Box::new(BrowserTape(recording.unchecked_into())) as _),
            Err(error) => Err(match error.as_string().as_deref() {
                Some("refused") => MicrophoneFault::Refused,
                Some("forbidden") => MicrophoneFault::Forbidden,
                Some("missing") => MicrophoneFault::Missing,
                Some("busy") => MicrophoneFault::Busy,
                Some("insecure") => MicrophoneFault::Insecure,
                _ => MicrophoneFault::Other(failure(error)),
            }),
        })
    }
}

impl Tape for BrowserTape {
    fn rate(&self) -> u32 {
        self.0.rate()
    }

    fn take_samples(&self) -> Vec<f32> {
        self.0.take_samples()
    }

    fn has_ended(&self) -> bool {
        self.0.has_ended()
    }
}

impl Drop for BrowserTape {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Converter for Browser {
    fn compress_picture(
        &self,
        bytes: &[u8],
        longest: u32,
    ) -> LocalFuture<Option<(String, Vec<u8>)>> {
        future(self.host.compress_picture(bytes, longest), |result| {
            files(&Array::from(&result.ok()?)).pop()
        })
    }

    fn decode_sound(&self, bytes: &[u8]) -> LocalFuture<Option<Vec<f32>>> {
        future(self.host.decode_sound(bytes, Clip::RATE), |result| {
            Some(result.ok()?.dyn_ref::<Float32Array>()?.to_vec())
        })
    }
}

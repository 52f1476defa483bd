//! The object in `web/js/host.js`, or the part of it that is in `web/js/services.js`.

use std::cell::RefCell;

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

thread_local! {
    /// For callbacks that can hold nothing that is not `Send`, such as the panic hook.
    pub static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    #[wasm_bindgen(method)]
    pub fn fetch(this: &Host, path: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn words(this: &Host, language: &str) -> Promise;
    #[wasm_bindgen(method, js_name = forcedColors)]
    pub fn forced_colors(this: &Host) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    pub fn read(this: &Host, prefix: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn write(
        this: &Host,
        guard: Option<String>,
        seen: Option<String>,
        puts: Vec<String>,
        deletes: Vec<String>,
    ) -> Promise;
    #[wasm_bindgen(method)]
    pub fn persist(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn stash(this: &Host, key: &str, value: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn stashed(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method)]
    pub fn unstash(this: &Host, key: &str);
    #[wasm_bindgen(method)]
    pub fn picture(this: &Host, address: &str) -> Promise;
    #[wasm_bindgen(method, catch, js_name = pictureAddress)]
    pub fn picture_address(this: &Host, rgba: &[u8], width: u32) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn lettering(
        this: &Host,
        text: &str,
        size: f32,
        width: f32,
        ink: &[u8],
    ) -> Result<ImageData, JsValue>;
    #[wasm_bindgen(method, js_name = decodePicture)]
    pub fn decode_picture(this: &Host, bytes: &[u8]) -> Promise;
    #[wasm_bindgen(method, catch, js_name = loadSamples)]
    pub fn load_samples(this: &Host, clip: u32, samples: &[f32], rate: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = loadRecording)]
    pub fn load_recording(this: &Host, clip: u32, bytes: &[u8]) -> Promise;
    #[wasm_bindgen(method, js_name = forgetSound)]
    pub fn forget_sound(this: &Host, clip: u32);
    #[wasm_bindgen(method, js_name = soundSeconds)]
    pub fn sound_seconds(this: &Host, clip: u32) -> Option<f64>;
    #[wasm_bindgen(method, catch, js_name = playSounds)]
    pub fn play_sounds(this: &Host, numbers: &[f64]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = prefersLessMotion)]
    pub fn prefers_less_motion(this: &Host) -> bool;
    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub fn set_full_screen(this: &Host, is_full: bool);
    #[wasm_bindgen(method, js_name = isFullScreen)]
    pub fn is_full_screen(this: &Host) -> bool;
    #[wasm_bindgen(method, js_name = useFont)]
    pub fn use_font(this: &Host, bytes: &[u8]);
    #[wasm_bindgen(method, js_name = pickFiles)]
    pub fn pick_files(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn codecs(this: &Host) -> Promise;
    #[wasm_bindgen(method, js_name = lateCode)]
    pub fn late_code(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, content: &[u8]);
    #[wasm_bindgen(method, js_name = download)]
    pub fn download_blob(this: &Host, name: &str, content: &JsValue);
    #[wasm_bindgen(method)]
    pub fn film(this: &Host, width: u32, height: u32, frames_a_second: u32) -> Promise;
    #[wasm_bindgen(method)]
    pub fn record(this: &Host, most_seconds: f64) -> Promise;
    #[wasm_bindgen(method, js_name = compressPicture)]
    pub fn compress_picture(this: &Host, bytes: &[u8], longest: u32) -> Promise;
    #[wasm_bindgen(method, js_name = decodeSound)]
    pub fn decode_sound(this: &Host, bytes: &[u8], rate: u32) -> Promise;
    #[wasm_bindgen(method)]
    pub fn clipboard(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn preference(this: &Host, key: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = setPreference)]
    pub fn set_preference(this: &Host, key: &str, value: &str);
    #[wasm_bindgen(method, js_name = dateWords)]
    pub fn date_words(this: &Host, date: f64) -> String;
    #[wasm_bindgen(method)]
    pub fn random(this: &Host) -> u64;
    #[wasm_bindgen(method)]
    pub fn stopwatch(this: &Host) -> f64;
    #[wasm_bindgen(method)]
    pub fn gamepad(this: &Host) -> u8;
    #[wasm_bindgen(method)]
    pub fn address(this: &Host) -> String;
    #[wasm_bindgen(method, js_name = forgetLaunch)]
    pub fn forget_launch(this: &Host);
    #[wasm_bindgen(method, js_name = forgetLaunchFile)]
    pub fn forget_launch_file(this: &Host);
    #[wasm_bindgen(method, js_name = isEmbedded)]
    pub fn is_embedded(this: &Host) -> bool;
    #[wasm_bindgen(method, js_name = keepForRescue)]
    pub fn keep_for_rescue(this: &Host, name: &str, content: &str, blobs: Vec<String>);
    #[wasm_bindgen(method, js_name = guardLeaving)]
    pub fn guard_leaving(this: &Host, guard: bool);
    #[wasm_bindgen(method)]
    pub fn ready(this: &Host);
    #[wasm_bindgen(method)]
    pub fn report(this: &Host, error: &JsValue);
    #[wasm_bindgen(method)]
    pub fn crashed(this: &Host, details: &str);
}

impl Host {
    /// Makes this the [`HOST`], and has it told of any panic.
    pub fn install(&self) {
        HOST.set(Some(self.clone()));
        std::panic::set_hook(Box::new(|panic| {
            HOST.with_borrow(|host| {
                if let Some(host) = host {
                    host.crashed(&panic.to_string());
                }
            });
        }));
    }
}

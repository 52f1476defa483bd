//! The platform's needs, met by the page's script.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Array, Function, Uint8Array};
use runaway_codecs::{Codecs, Picture};
use runaway_platform::{
    Audio, Batch, Clip, ClipId, Clock, Failure, File, Files, Images, LocalFuture, Network, Page,
    Persistence, Rescue, Store, StoreError, Tasks, Video, VideoEncoder,
};
use wasm_bindgen::prelude::*;

use crate::convert::{bytes, failure, files, flatten, future, pairs, picture, voice_numbers};
use crate::host::Host;
use crate::video::BrowserEncoder;

pub struct Browser {
    pub(crate) host: Host,
    /// Asks for a frame. It is replaced when the graphics come back.
    repaint: Rc<RefCell<Box<dyn Fn()>>>,
    clips_made: Cell<u32>,
}

impl Browser {
    pub fn new(host: Host) -> Self {
        Self { host, repaint: Rc::new(RefCell::new(Box::new(|| {}))), clips_made: Cell::new(0) }
    }

    pub fn attach(&self, repaint: impl Fn() + 'static) {
        *self.repaint.borrow_mut() = Box::new(repaint);
    }

    pub fn repaint(&self) {
        self.repaint.borrow()();
    }
}

impl Tasks for Browser {
    fn spawn(&self, task: LocalFuture<()>) {
        let repaint = self.repaint.clone();
        wasm_bindgen_futures::spawn_local(async move {
            task.await;
            repaint.borrow()();
        });
    }
}

impl runaway_platform::Gamepad for Browser {
    fn pressed(&self) -> [bool; 5] {
        let bits = self.host.gamepad();
        std::array::from_fn(|bit| bits >> bit & 1 == 1)
    }
}

impl Clock for Browser {
    fn stopwatch(&self) -> f64 {
        self.host.stopwatch()
    }

    fn date(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn date_words(&self, date: u64) -> String {
        self.host.date_words(date as f64)
    }

    fn random(&self) -> u64 {
        self.host.random()
    }
}

impl Network for Browser {
    fn fetch(&self, path: &str) -> LocalFuture<Result<Vec<u8>, Failure>> {
        future(self.host.fetch(path), |result| result.map(bytes).map_err(failure))
    }

    fn words(&self, language: &str) -> LocalFuture<Option<Vec<String>>> {
        future(self.host.words(language), |result| {
            Array::from(&result.ok()?).iter().map(|text| text.as_string()).collect()
        })
    }

    fn late_code(&self) -> LocalFuture<Result<(), Failure>> {
        future(self.host.late_code(), |result| result.map(drop).map_err(failure))
    }

    fn codecs(&self) -> LocalFuture<Result<Codecs, Failure>> {
        future(self.host.codecs(), |result| {
            let answer = Function::from(result.map_err(failure)?);
            Ok(runaway_codecs::remote(move |request| {
                let reply = answer.call1(&JsValue::NULL, &Uint8Array::from(request));
                reply.map(bytes).map_err(|error| failure(error).to_string())
            }))
        })
    }
}

impl Files for Browser {
    fn pick(&self) -> LocalFuture<Vec<File>> {
        future(self.host.pick_files(), |result| {
            result.map(|found| files(&Array::from(&found))).unwrap_or_default()
        })
    }

    fn download(&self, file_name: &str, content: &[u8]) {
        self.host.download(file_name, content);
    }

    fn clipboard(&self) -> LocalFuture<Option<String>> {
        future(self.host.clipboard(), |result| result.ok()?.as_string())
    }

    fn copy(&self, text: &str) -> LocalFuture<bool> {
        future(self.host.copy(text), |result| result.is_ok_and(|is_copied| is_copied.is_truthy()))
    }
}

impl Page for Browser {
    fn address(&self) -> String {
        self.host.address()
    }

    fn forget_launch(&self) {
        self.host.forget_launch();
    }

    fn forget_launch_file(&self) {
        self.host.forget_launch_file();
    }

    fn is_embedded(&self) -> bool {
        self.host.is_embedded()
    }

    fn guard_leaving(&self, guard: bool) {
        self.host.guard_leaving(guard);
    }

    fn preference(&self, key: &str) -> Option<String> {
        self.host.preference(key)
    }

    fn set_preference(&self, key: &str, value: &str) {
        self.host.set_preference(key, value);
    }

    fn prefers_less_motion(&self) -> bool {
        self.host.prefers_less_motion()
    }

    fn forced_colors(&self) -> Option<[[u8; 3]; 3]> {
        self.host.forced_colors()?.as_chunks().0.try_into().ok()
    }

    fn set_full_screen(&self, is_full: bool) {
        self.host.set_full_screen(is_full);
    }

    fn is_full_screen(&self) -> bool {
        self.host.is_full_screen()
    }
}

impl Store for Browser {
    fn read(&self, prefix: &str) -> LocalFuture<Result<Vec<(String, String)>, StoreError>> {
        future(self.host.read(prefix), |result| {
            let found = Array::from(&result.map_err(|_| StoreError::Unavailable)?);
            Ok(pairs(found.into_iter().filter_map(|text| text.as_string())))
        })
    }

    fn write(&self, batch: Batch) -> LocalFuture<Result<(), StoreError>> {
        let (guard, seen) = batch.guard.unzip();
        let writing = self.host.write(guard, seen.flatten(), flatten(batch.puts), batch.deletes);
        future(writing, |result| match result.ok().and_then(|word| word.as_string()).as_deref() {
            Some("stored") => Ok(()),
            Some("clash") => Err(StoreError::Conflict),
            Some("full") => Err(StoreError::Full),
            _ => Err(StoreError::Unavailable),
        })
    }

    fn persist(&self) -> LocalFuture<Persistence> {
        future(self.host.persist(), |result| {
            match result.ok().and_then(|word| word.as_string()).as_deref() {
                Some("granted") => Persistence::Granted,
                Some("expiring") => Persistence::Expiring,
                _ => Persistence::Refused,
            }
        })
    }

    fn stash(&self, key: &str, value: &str) -> bool {
        self.host.stash(key, value)
    }

    fn stashed(&self) -> Vec<(String, String)> {
        pairs(self.host.stashed().into_iter())
    }

    fn unstash(&self, key: &str) {
        self.host.unstash(key);
    }

    fn keep_for_rescue(&self, rescue: Rescue<'_>) {
        self.host.keep_for_rescue(rescue.file_name, rescue.content, flatten(rescue.new_blobs));
    }
}

impl Audio for Browser {
    fn load(&self, clip: Clip<'_>) -> (ClipId, LocalFuture<bool>) {
        self.clips_made.update(|count| count + 1);
        let number = self.clips_made.get();
        let loading = match clip {
            Clip::Samples(samples) => {
                let is_loaded = self.host.load_samples(number, samples, Clip::RATE).is_ok();
                Box::pin(std::future::ready(is_loaded))
            }
            Clip::File(bytes) => {
                future(self.host.load_recording(number, bytes), |result| result.is_ok())
            }
        };
        (ClipId(number), loading)
    }

    fn forget(&self, clip: ClipId) {
        self.host.forget_sound(clip.0);
    }

    fn seconds(&self, clip: ClipId) -> Option<f64> {
        self.host.sound_seconds(clip.0)
    }

    fn play(&self, voices: &[runaway_platform::Voice]) {
        // With no sound card, the story still plays.
        _ = self.host.play_sounds(&voice_numbers(voices));
    }
}

impl Images for Browser {
    fn picture(&self, address: &str) -> LocalFuture<Option<Picture>> {
        future(self.host.picture(address), |result| Some(picture(result.ok()?.dyn_ref()?)))
    }

    fn decode(&self, bytes: &[u8]) -> LocalFuture<Option<Picture>> {
        future(self.host.decode_picture(bytes), |result| Some(picture(result.ok()?.dyn_ref()?)))
    }

    fn data_url(&self, picture: &Picture) -> Option<String> {
        self.host.picture_address(&picture.rgba, picture.width).ok()
    }

    fn lettering(&self, text: &str, size: f32, width: f32, ink: [u8; 3]) -> Option<Picture> {
        let lettering = self.host.lettering(text, size, width, &ink);
        Some(picture(&lettering.inspect_err(|error| self.host.report(error)).ok()?))
    }
}

impl Video for Browser {
    fn encoder(
        &self,
        [width, height]: [u32; 2],
        frames_a_second: u32,
    ) -> LocalFuture<Result<Box<dyn VideoEncoder>, Failure>> {
        let host = self.host.clone();
        future(self.host.film(width, height, frames_a_second), |encoder| {
            let encoder = encoder.map_err(failure)?.unchecked_into();
            Ok(Box::new(BrowserEncoder { encoder, host }) as _)
        })
    }
}

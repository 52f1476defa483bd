//! A platform in memory, for tests. Its site is the `assets` folder of the clone, and its clock
//! moves only when a test moves it or it is read.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::{pending, poll_fn, ready};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use runaway_codecs::{Codecs, Picture, Reply, Request};
use runaway_sound::Wav;

use crate::audio::{Audio, Clip, ClipId, Voice};
use crate::graphics::{Images, Video, VideoEncoder};
use crate::page::{Clock, File, Files, Network, Page};
use crate::recording::{Converter, Microphone, MicrophoneFault, Tape};
use crate::store::{Batch, Persistence, Rescue, Store, StoreError};
use crate::tasks::{Failure, LocalFuture, Tasks};

pub const ADDRESS: &str = "https://example.test/";
/// Reading the stopwatch takes time, so that a loop with a deadline ends.
const MILLISECONDS_A_READING: f64 = 0.25;

/// What the tabs of one browser share.
#[derive(Default)]
pub struct Profile {
    pub entries: RefCell<BTreeMap<String, String>>,
    pub preferences: RefCell<BTreeMap<String, String>>,
    /// While there is one, every write is refused with it.
    pub write_error: Cell<Option<StoreError>>,
    pub stash: RefCell<BTreeMap<String, String>>,
    pub is_stash_full: Cell<bool>,
    /// The answer to a request for it.
    pub persistence: Cell<Persistence>,
    milliseconds: Cell<f64>,
    randoms: Cell<u64>,
}

/// A video that was saved.
#[derive(Debug, Default)]
pub struct SavedVideo {
    pub file_name: String,
    pub pictures: usize,
    /// What was heard in each frame.
    pub voices: Vec<Vec<Voice>>,
}

#[derive(Default)]
pub struct FakeMicrophone {
    /// While there is one, every request is answered with it.
    pub fault: RefCell<Option<MicrophoneFault>>,
    /// While this is set, the user has yet to answer.
    pub is_asking: Cell<bool>,
    /// What it hears next, at [`Self::RATE`].
    pub sound: RefCell<Vec<f32>>,
    pub is_unplugged: Cell<bool>,
    /// How many recordings have it.
    pub users: Cell<u32>,
}

impl FakeMicrophone {
    pub const RATE: u32 = 48_000;
}

/// One tab.
#[derive(Default)]
pub struct Fake {
    pub profile: Rc<Profile>,
    /// Files that the site has besides the clone's, by path.
    pub site: RefCell<BTreeMap<String, Vec<u8>>>,
    pub is_offline: Cell<bool>,
    pub gamepad: Cell<[bool; 5]>,
    pub microphone: Rc<FakeMicrophone>,
    /// The ending and the bytes that any picture is compressed to.
    pub compressed_picture: RefCell<Option<(String, Vec<u8>)>>,
    /// What the file picker will give next.
    pub to_pick: RefCell<Vec<File>>,
    pub downloads: RefCell<Vec<File>>,
    pub videos: Rc<RefCell<Vec<SavedVideo>>>,
    pub clipboard: RefCell<Option<String>>,
    pub refuses_copying: Cell<bool>,
    /// Writes are made, but the page never hears so, as when it is closing.
    pub is_closing: Cell<bool>,
    pub is_embedded: Cell<bool>,
    /// What is said of each video.
    pub video_caveats: RefCell<Vec<String>>,
    /// What the speakers were last told to play.
    pub voices: RefCell<Vec<Voice>>,
    pub is_leaving_guarded: Cell<bool>,
    pub prefers_less_motion: Cell<bool>,
    /// The file that a crash would offer.
    pub rescue: RefCell<String>,
    rescued_blobs: RefCell<BTreeMap<String, String>>,
    is_full_screen: Cell<bool>,
    clips: Cell<u32>,
    tasks: RefCell<Vec<LocalFuture<()>>>,
}

/// The top of the clone.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..")
}

fn now<T: 'static>(value: T) -> LocalFuture<T> {
    Box::pin(ready(value))
}

impl Fake {
    /// A browser whose random numbers are unlike those of any with another `number`.
    pub fn numbered(number: u32) -> Self {
        let fake = Self::default();
        fake.profile.randoms.set(u64::from(number) << 32);
        fake
    }

    pub fn new_tab(&self) -> Self {
        Self { profile: self.profile.clone(), ..Self::default() }
    }

    pub fn pass_milliseconds(&self, milliseconds: f64) {
        self.profile.milliseconds.update(|before| before + milliseconds);
    }

    /// Polls each task once, and returns whether there were any.
    pub fn run_tasks(&self) -> bool {
        let mut tasks = self.tasks.take();
        let has_any = !tasks.is_empty();
        let mut context = Context::from_waker(Waker::noop());
        tasks.retain_mut(|task| task.as_mut().poll(&mut context).is_pending());
        self.tasks.borrow_mut().splice(..0, tasks);
        has_any
    }

    fn read_site(&self, path: &str) -> Result<Vec<u8>, Failure> {
        if self.is_offline.get() {
            return Err(Failure("offline".to_owned()));
        }
        let read = match self.site.borrow().get(path) {
            Some(bytes) => Ok(bytes.clone()),
            None if path == "assets/index.json" => {
                runaway_catalog::list(&root().join("assets")).map(|list| list.to_string().into())
            }
            None => std::fs::read(root().join(path)),
        };
        read.map_err(|error| Failure(error.to_string()))
    }
}

impl Tasks for Fake {
    fn spawn(&self, task: LocalFuture<()>) {
        self.tasks.borrow_mut().push(task);
    }
}

impl crate::Gamepad for Fake {
    fn pressed(&self) -> [bool; 5] {
        self.gamepad.get()
    }
}

impl Clock for Fake {
    fn stopwatch(&self) -> f64 {
        self.pass_milliseconds(MILLISECONDS_A_READING);
        self.profile.milliseconds.get()
    }

    fn date(&self) -> u64 {
        const START: u64 = 2_000_000_000_000;
        START + self.stopwatch() as u64
    }

    fn date_words(&self, date: u64) -> String {
        date.to_string()
    }

    fn random(&self) -> u64 {
        self.profile.randoms.update(|count| count + 1);
        self.profile.randoms.get().wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

impl Network for Fake {
    fn fetch(&self, path: &str) -> LocalFuture<Result<Vec<u8>, Failure>> {
        now(self.read_site(path))
    }

    fn words(&self, language: &str) -> LocalFuture<Option<Vec<String>>> {
        let read = |code| {
            String::from_utf8(self.read_site(&format!("assets/words/{code}.ftl")).ok()?).ok()
        };
        now(["en", language].into_iter().map(read).collect())
    }

    fn late_code(&self) -> LocalFuture<Result<(), Failure>> {
        now(Ok(()))
    }

    fn codecs(&self) -> LocalFuture<Result<Codecs, Failure>> {
        now(self
            .read_site("index.html")
            .map(|_| runaway_model::with_scenes(runaway_codecs::linked())))
    }
}

impl Files for Fake {
    fn pick(&self) -> LocalFuture<Vec<File>> {
        now(self.to_pick.take())
    }

    fn download(&self, file_name: &str, content: &[u8]) {
        self.downloads.borrow_mut().push((file_name.to_owned(), content.to_vec()));
    }

    fn clipboard(&self) -> LocalFuture<Option<String>> {
        now(self.clipboard.borrow().clone())
    }

    fn copy(&self, text: &str) -> LocalFuture<bool> {
        let is_allowed = !self.refuses_copying.get();
        if is_allowed {
            self.clipboard.replace(Some(text.to_owned()));
        }
        now(is_allowed)
    }
}

impl Page for Fake {
    fn address(&self) -> String {
        ADDRESS.to_owned()
    }

    fn forget_launch(&self) {}

    fn forget_launch_file(&self) {}

    fn is_embedded(&self) -> bool {
        self.is_embedded.get()
    }

    fn guard_leaving(&self, guard: bool) {
        self.is_leaving_guarded.set(guard);
    }

    fn preference(&self, key: &str) -> Option<String> {
        self.profile.preferences.borrow().get(key).cloned()
    }

    fn set_preference(&self, key: &str, value: &str) {
        self.profile.preferences.borrow_mut().insert(key.to_owned(), value.to_owned());
    }

    fn prefers_less_motion(&self) -> bool {
        self.prefers_less_motion.get()
    }

    fn forced_colors(&self) -> Option<[[u8; 3]; 3]> {
        None
    }

    fn set_full_screen(&self, is_full: bool) {
        self.is_full_screen.set(is_full);
    }

    fn is_full_screen(&self) -> bool {
        self.is_full_screen.get()
    }
}

impl Store for Fake {
    fn read(&self, prefix: &str) -> LocalFuture<Result<Vec<(String, String)>, StoreError>> {
        let entries = self.profile.entries.borrow();
        let found = entries.iter().filter(|(key, _)| key.starts_with(prefix));
        now(Ok(found.map(|(key, value)| (key.clone(), value.clone())).collect()))
    }

    fn write(&self, batch: Batch) -> LocalFuture<Result<(), StoreError>> {
        let mut entries = self.profile.entries.borrow_mut();
        if let Some(error) = self.profile.write_error.get() {
            return now(Err(error));
        }
        if batch.guard.is_some_and(|(key, seen)| entries.get(&key) != seen.as_ref()) {
            return now(Err(StoreError::Conflict));
        }
        entries.retain(|key, _| !batch.deletes.contains(key));
        entries.extend(batch.puts);
        if self.is_closing.get() { Box::pin(pending()) } else { now(Ok(())) }
    }

    fn persist(&self) -> LocalFuture<Persistence> {
        now(self.profile.persistence.get())
    }

    fn stash(&self, key: &str, value: &str) -> bool {
        let has_room = !self.profile.is_stash_full.get();
        if has_room {
            self.profile.stash.borrow_mut().insert(key.to_owned(), value.to_owned());
        }
        has_room
    }

    fn stashed(&self) -> Vec<(String, String)> {
        self.profile.stash.borrow().clone().into_iter().collect()
    }

    fn unstash(&self, key: &str) {
        self.profile.stash.borrow_mut().remove(key);
    }

    fn keep_for_rescue(&self, rescue: Rescue<'_>) {
        let mut blobs = self.rescued_blobs.borrow_mut();
        blobs.extend(rescue.new_blobs);
        blobs.retain(|id, _| rescue.content.contains(id));
        let mut whole = rescue.content.to_owned();
        for (id, blob) in blobs.iter() {
            whole = whole.replace(&format!("@{id}"), blob);
        }
        self.rescue.replace(whole);
    }
}

impl Audio for Fake {
    /// Of files, it can play only WAV, and like a browser not one that is compressed.
    fn load(&self, clip: Clip<'_>) -> (ClipId, LocalFuture<bool>) {
        self.clips.update(|count| count + 1);
        let can_play = match clip {
            Clip::Samples(samples) => !samples.is_empty(),
            Clip::File(bytes) => {
                bytes.starts_with(b"RIFF")
                    && !Wav::read(bytes).is_some_and(|wav| wav.is_compressed())
            }
        };
        (ClipId(self.clips.get()), now(can_play))
    }

    fn forget(&self, _: ClipId) {}

    /// Every recording lasts 3 seconds.
    fn seconds(&self, _: ClipId) -> Option<f64> {
        Some(3.0)
    }

    fn play(&self, voices: &[Voice]) {
        // A browser throws on any of these.
        for voice in voices {
            assert!(voice.seconds_in >= 0.0 && voice.gain.is_finite(), "{voice:?}");
            assert!(voice.pan.abs() <= 1.001, "{voice:?}");
        }
        self.voices.replace(voices.to_vec());
    }
}

impl Images for Fake {
    fn picture(&self, _: &str) -> LocalFuture<Option<Picture>> {
        now(None)
    }

    fn decode(&self, bytes: &[u8]) -> LocalFuture<Option<Picture>> {
        now(
            match runaway_codecs::linked()(&Request::Picture { bytes, longest: 4096, kept: 4096 }) {
                Ok(Reply::Picture(picture)) => Some(picture),
                _ => None,
            },
        )
    }

    fn data_url(&self, picture: &Picture) -> Option<String> {
        Some(format!("data:,{}x{}", picture.width, picture.height))
    }

    fn lettering(&self, _: &str, _: f32, _: f32, _: [u8; 3]) -> Option<Picture> {
        Some(Picture { width: 2, height: 2, rgba: vec![255; 16] })
    }
}

struct FakeTape(Rc<FakeMicrophone>);

impl Microphone for Fake {
    fn record(&self, _: f64) -> LocalFuture<Result<Box<dyn Tape>, MicrophoneFault>> {
        let microphone = self.microphone.clone();
        Box::pin(poll_fn(move |_| {
            if microphone.is_asking.get() {
                return Poll::Pending;
            }
            if let Some(fault) = microphone.fault.borrow().clone() {
                return Poll::Ready(Err(fault));
            }
            microphone.users.update(|count| count + 1);
            Poll::Ready(Ok(Box::new(FakeTape(microphone.clone())) as _))
        }))
    }
}

impl Tape for FakeTape {
    fn rate(&self) -> u32 {
        FakeMicrophone::RATE
    }

    fn take_samples(&self) -> Vec<f32> {
        self.0.sound.take()
    }

    fn has_ended(&self) -> bool {
        self.0.is_unplugged.get()
    }
}

impl Drop for FakeTape {
    fn drop(&mut self) {
        self.0.users.update(|count| count - 1);
    }
}

impl Converter for Fake {
    fn compress_picture(&self, _: &[u8], _: u32) -> LocalFuture<Option<(String, Vec<u8>)>> {
        now(self.compressed_picture.borrow().clone())
    }

    fn decode_sound(&self, bytes: &[u8]) -> LocalFuture<Option<Vec<f32>>> {
        now(Wav::read(bytes).map(|wav| wav.samples()))
    }
}

struct FakeEncoder {
    caveats: Vec<String>,
    video: RefCell<SavedVideo>,
    saved: Rc<RefCell<Vec<SavedVideo>>>,
}

impl Video for Fake {
    fn encoder(&self, _: [u32; 2], _: u32) -> LocalFuture<Result<Box<dyn VideoEncoder>, Failure>> {
        let encoder = FakeEncoder {
            caveats: self.video_caveats.borrow().clone(),
            video: RefCell::default(),
            saved: self.videos.clone(),
        };
        now(Ok(Box::new(encoder) as _))
    }
}

impl VideoEncoder for FakeEncoder {
    fn ending(&self) -> String {
        "mp4".to_owned()
    }

    fn is_busy(&self) -> bool {
        false
    }

    fn add_picture(&self, _: &[u8]) -> Result<(), Failure> {
        self.video.borrow_mut().pictures += 1;
        Ok(())
    }

    fn add_sound(&self, voices: &[Voice]) -> Result<(), Failure> {
        self.video.borrow_mut().voices.push(voices.to_vec());
        Ok(())
    }

    fn caveats(&self) -> Vec<String> {
        self.caveats.clone()
    }

    fn save(self: Box<Self>, file_name: &str) -> LocalFuture<Result<(), Failure>> {
        let video = SavedVideo { file_name: file_name.to_owned(), ..self.video.take() };
        self.saved.borrow_mut().push(video);
        now(Ok(()))
    }
}

use std::cell::RefCell;
use std::pin::Pin;
use std::rc::Rc;

use egui::{Color32, ColorImage, GlyphRasterizer, Rect, Shape};
use runaway_codecs::Codecs;
use runaway_render::Frame;

pub type Later<T> = Pin<Box<dyn Future<Output = T>>>;

/// Each with its name, or its path inside a folder that was dropped.
pub type Files = Vec<(String, Vec<u8>)>;

/// Changes to storage that are made together or not at all.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// A key, and what it must still hold for the batch to go ahead.
    pub guard: Option<(String, Option<String>)>,
    pub puts: Vec<(String, String)>,
    pub deletes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refused {
    /// The batch's guard did not hold.
    Clash,
    Full,
    /// Storage is switched off, or broken.
    Unavailable,
}

#[derive(Clone, Copy)]
pub enum Clip<'a> {
    /// At [`Self::RATE`].
    Samples(&'a [f32]),
    File(&'a [u8]),
}

impl Clip<'_> {
    pub const RATE: u32 = runaway_sound::RATE;
}

/// One playing of a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Voice {
    /// The same from frame to frame, for as long as it should carry on.
    pub id: [u32; 2],
    pub clip: u32,
    /// How far into the clip it should be by now.
    pub seconds_in: f64,
    /// It began since the last frame.
    pub is_fresh: bool,
    pub speed: f64,
    pub gain: f32,
    /// From −1 on the left to 1 on the right.
    pub pan: f32,
}

/// A video that is being encoded. Dropping it gives it up. Its errors are words for the user.
pub trait Film {
    /// Of its file's name.
    fn ending(&self) -> String;
    /// Whether the encoder has as many pictures waiting as it should.
    fn is_busy(&self) -> bool;
    fn add_picture(&self, rgba: &[u8]) -> Result<(), String>;
    /// Adds one frame's length of sound, which ends where `voices` have got to.
    fn add_sound(&self, voices: &[Voice]) -> Result<(), String>;
    fn save(self: Box<Self>, file_name: &str) -> Later<Result<(), String>>;
}

/// All that the editor needs from the world outside it.
pub trait Platform {
    fn spawn(&self, task: Later<()>);

    /// A file of this site, or the reason why not.
    fn fetch(&self, path: &str) -> Later<Result<Vec<u8>, String>>;
    /// The catalogues of a language, which the page around the editor then speaks too.
    fn words(&self, language: &str) -> Later<Option<Vec<String>>>;
    /// The large decoders, or the reason that they cannot be had.
    fn codecs(&self) -> Later<Result<Codecs, String>>;
    /// A picture from this site, or from a [thumbnail](Self::thumbnail).
    fn picture(&self, address: &str) -> Later<Option<ColorImage>>;
    fn decode_picture(&self, bytes: &[u8]) -> Later<Option<ColorImage>>;
    /// White text on nothing, laid out properly in any script and wrapped to `width`. Sizes are in pixels.
    fn lettering(&self, text: &str, size: f32, width: f32) -> Option<ColorImage>;
    /// Draws the letters that our fonts lack, as boxes if the computer's fonts lack them too.
    fn other_letters(&self) -> Option<GlyphRasterizer>;
    /// Draws the frame, as it stands when painting begins, in `rect`.
    fn stage(&self, rect: Rect, frame: &Rc<RefCell<Frame>>) -> Shape;
    /// A small picture of the frame, as text that can be stored.
    fn thumbnail(&self, frame: &Frame) -> Option<String>;
    /// The frame as RGBA, from the top row down. `None` while the graphics are lost.
    fn photograph(&self, frame: &Frame, pixels: [u32; 2]) -> Option<Vec<u8>>;
    fn film(&self, pixels: [u32; 2], frames_a_second: u32) -> Later<Result<Box<dyn Film>, String>>;

    /// Keeps a clip under a number. Gives whether it can be played.
    fn load_sound(&self, number: u32, clip: Clip<'_>) -> Later<bool>;
    fn forget_sound(&self, number: u32);
    /// Starts those that are new, and stops any that are left out.
    fn play_sounds(&self, voices: &[Voice]);
    fn prefers_less_motion(&self) -> bool;
    /// The colours of the page, its text and its links, if the user has asked for their own or for more contrast.
    fn forced_colors(&self) -> Option<[Color32; 3]>;
    /// The browser may refuse, and may leave it at any time.
    fn set_full_screen(&self, is_full: bool);
    fn is_full_screen(&self) -> bool;

    /// Milliseconds on a fine clock that never goes back.
    fn stopwatch(&self) -> f64;
    /// Milliseconds since 1970.
    fn date(&self) -> u64;
    fn date_words(&self, date: u64) -> String;
    fn random(&self) -> u64;

    /// Every stored key that starts with `prefix`, in order, with its value.
    fn read(&self, prefix: &str) -> Later<Result<Vec<(String, String)>, Refused>>;
    fn write(&self, batch: Batch) -> Later<Result<(), Refused>>;
    /// A small setting. For the project to reopen, this tab's own value wins over one that another tab set later.
    fn preference(&self, key: &str) -> Option<String>;
    fn set_preference(&self, key: &str, value: &str);
    /// The file to offer if the editor crashes. Where it has `"@ID"`, the parcel of that id goes. Each is given once, and
    /// is kept for as long as the file names it.
    fn keep_for_rescue(&self, file_name: &str, content: &str, parcels: Vec<(String, String)>);
    /// Whether closing the page should ask first.
    fn guard_leaving(&self, guard: bool);

    /// The files that the user chooses, if any.
    fn pick_files(&self) -> Later<Files>;
    fn download(&self, file_name: &str, content: &[u8]);
    fn clipboard(&self) -> Later<Option<String>>;
    /// The page's address, with no query or fragment.
    fn address(&self) -> String;
    /// Takes the project that the page was opened with out of its address, so that a reload finds the student's copy.
    fn forget_launch(&self);
}

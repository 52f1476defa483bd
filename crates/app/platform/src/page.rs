//! The page itself: its clock, its site, a gamepad, the user's files and their settings.

use runaway_codecs::Codecs;

use crate::tasks::{Failure, LocalFuture};

pub trait Clock {
    /// Milliseconds on a fine clock that never goes back.
    fn stopwatch(&self) -> f64;
    /// Milliseconds since 1970.
    fn date(&self) -> u64;
    fn date_words(&self, date: u64) -> String;
    fn random(&self) -> u64;
}

pub trait Gamepad {
    /// Whether left, right, up, down and any of the four main buttons are being pressed, on any
    /// gamepad. A stick counts as the directions.
    fn pressed(&self) -> [bool; 5];
}

pub trait Network {
    /// A file of this site.
    fn fetch(&self, path: &str) -> LocalFuture<Result<Vec<u8>, Failure>>;
    /// The catalogues of a language, which the page around the editor then speaks too.
    fn words(&self, language: &str) -> LocalFuture<Option<Vec<String>>>;
    /// The large encoders and decoders.
    fn codecs(&self) -> LocalFuture<Result<Codecs, Failure>>;
    /// The editor's own code that is not in its first download: marking, and the tutor's tools.
    fn late_code(&self) -> LocalFuture<Result<(), Failure>>;
}

/// Its name, or its path inside a folder that was dropped, and its content.
pub type File = (String, Vec<u8>);

pub trait Files {
    /// Those that the user chooses, if any.
    fn pick(&self) -> LocalFuture<Vec<File>>;
    fn download(&self, file_name: &str, content: &[u8]);
    /// `None` where it cannot be read.
    fn clipboard(&self) -> LocalFuture<Option<String>>;
    /// Puts text on the clipboard. The future says whether the browser allowed that.
    fn copy(&self, text: &str) -> LocalFuture<bool>;
}

pub trait Page {
    /// With no query or fragment.
    fn address(&self) -> String;
    /// Takes the project that the page was opened with out of its address, so that a reload finds
    /// the student's copy.
    fn forget_launch(&self);
    /// Takes only `?open=` out of the address, so that a reload finds the link that is there.
    fn forget_launch_file(&self);
    /// Whether it is in a frame of another site's page, where a browser gives it storage apart.
    fn is_embedded(&self) -> bool;
    /// Whether closing the page should ask first.
    fn guard_leaving(&self, guard: bool);
    /// A small setting. For the project to reopen, this tab's own value wins over one that another
    /// tab set later.
    fn preference(&self, key: &str) -> Option<String>;
    fn set_preference(&self, key: &str, value: &str);
    fn prefers_less_motion(&self) -> bool;
    /// The colours of the page, its text and its links, if the user has asked for their own or for
    /// more contrast.
    fn forced_colors(&self) -> Option<[[u8; 3]; 3]>;
    /// The browser may refuse, and may leave it at any time.
    fn set_full_screen(&self, is_full: bool);
    fn is_full_screen(&self) -> bool;
}

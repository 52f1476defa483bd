//! The keys that a program can listen for.

use std::borrow::Cow;

use glam::DVec2;
use runaway_program::table::{Choice, key_letter};

/// A key that programs can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(Spelling);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Spelling {
    /// By its place among the words of [`Choice::Key`].
    Listed(u8),
    /// Any other letter, in lower case.
    Letter(char),
}

impl Key {
    /// Space, which is the first of the words.
    pub const LEAP: Self = Self(Spelling::Listed(0));

    /// Which way it steers, rightward and upward.
    pub fn tilt(self) -> Option<DVec2> {
        match &*self.name() {
            "left" | "a" => Some(DVec2::NEG_X),
            "right" | "d" => Some(DVec2::X),
            "up" | "w" => Some(DVec2::Y),
            "down" | "s" => Some(DVec2::NEG_Y),
            _ => None,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let listed = |word: &str| Some(Spelling::Listed(Choice::Key.position(word)? as u8));
        let spelling = listed(name).or_else(|| {
            let letter = key_letter(name)?;
            // The lower case of İ is a listed letter.
            listed(letter.encode_utf8(&mut [0; 4])).or(Some(Spelling::Letter(letter)))
        });
        spelling.map(Self)
    }

    pub fn name(self) -> Cow<'static, str> {
        match self.0 {
            Spelling::Listed(index) => Choice::Key.words()[usize::from(index)].into(),
            Spelling::Letter(letter) => letter.to_string().into(),
        }
    }
}

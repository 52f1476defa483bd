use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use runaway_words::{Fill, Filling, Form, normalize};

/// The name of a model, part, character, variable or function. It keeps its spelling, and compares
/// in any letter case and any Unicode normal form.
#[derive(Clone)]
pub struct Name {
    spelling: Arc<str>,
    key: Arc<str>,
}

impl Name {
    pub fn new(spelling: &str) -> Self {
        let spelling: Arc<str> = spelling.into();
        if spelling.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
            return Self { key: spelling.clone(), spelling };
        }
        // Through upper case first, so that ß meets SS, and both sigmas meet.
        let plain = normalize(&spelling, Form::Nfkd);
        let lower: String =
            plain.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect();
        let key = normalize(&lower, Form::Nfc);
        Self { spelling, key: key.into() }
    }

    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    /// The name in lower case.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// As in Python. A character's value of such a name is false until it is set, and is not shown.
    pub fn is_private(&self) -> bool {
        self.key.starts_with('_')
    }

    pub fn can_start_with(letter: char) -> bool {
        letter == '_' || unicode_ident::is_xid_start(letter)
    }

    pub fn can_go_on_with(letter: char) -> bool {
        unicode_ident::is_xid_continue(letter)
    }

    /// `leg_left` for `leg-left`: the nearest name that can be typed. `fallback` goes before one
    /// that starts badly.
    pub fn typeable(words: &str, fallback: &str) -> Self {
        let own = Self::new(words);
        if own.can_be_typed() {
            return own;
        }
        let pieces: Vec<_> = words
            .split(|letter| !Self::can_go_on_with(letter))
            .filter(|piece| !piece.is_empty())
            .collect();
        let needs_start =
            !pieces.first().is_some_and(|first| first.starts_with(Self::can_start_with));
        Self::new(
            &needs_start
                .then_some(fallback)
                .into_iter()
                .chain(pieces)
                .collect::<Vec<_>>()
                .join("_"),
        )
    }

    /// Itself, or else itself with `_2`, `_3` and so on.
    pub fn unless_taken(&self, is_taken: impl Fn(&Self) -> bool) -> Self {
        let numbered = (2..).map(|count| Self::new(&format!("{self}_{count}")));
        std::iter::once(self.clone())
            .chain(numbered)
            .find(|name| !is_taken(name))
            .unwrap_or_else(|| self.clone())
    }

    /// Whether the text form would read this as one name.
    pub fn can_be_typed(&self) -> bool {
        self.spelling.starts_with(Self::can_start_with)
            && self.spelling.chars().all(Self::can_go_on_with)
    }
}

impl From<&str> for Name {
    fn from(spelling: &str) -> Self {
        Self::new(spelling)
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Name {}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelling.fmt(f)
    }
}

impl Fill for Name {
    fn fill(&self) -> Filling<'_> {
        Filling::Text(&self.spelling)
    }
}

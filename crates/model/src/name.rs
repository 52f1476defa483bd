use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use runaway_words::{Fill, Filling};

/// The name of a model, part, character, variable or function. It keeps its spelling, and compares in any letter case.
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
        let key: String = spelling.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect();
        Self { spelling, key: key.into() }
    }

    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    /// The name in lower case.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn can_start_with(letter: char) -> bool {
        letter == '_' || unicode_ident::is_xid_start(letter)
    }

    pub fn can_go_on_with(letter: char) -> bool {
        unicode_ident::is_xid_continue(letter)
    }

    /// Whether the text form would read this as one name.
    pub fn can_be_typed(&self) -> bool {
        self.spelling.starts_with(Self::can_start_with) && self.spelling.chars().all(Self::can_go_on_with)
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

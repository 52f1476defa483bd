//! Turns a browser's keys into a game's, on any layout.
//!
//! A key counts as the letter that it types. If that is not a Latin letter or a digit, it also
//! counts as the key in its place on a US keyboard, so W, A, S and D steer in Hebrew or Greek.

use runaway_runtime::Key;

/// The keys that are down, each with its place. A release may type something else than its press
/// did, so what the press meant is remembered.
#[derive(Default)]
pub struct Keyboard(Vec<(String, Key)>);

/// `typed` and `place` are a `KeyboardEvent`'s `key` and `code`.
pub fn meanings(typed: &str, place: &str) -> Vec<Key> {
    let named = |name: &str| {
        let bare = ["Arrow", "Key", "Digit"].iter().find_map(|start| name.strip_prefix(start));
        Key::named(bare.unwrap_or(name))
    };
    let letter = named(typed);
    let by_place = named(place).filter(|_| letter.is_none() || !typed.is_ascii());
    letter.into_iter().chain(by_place).collect()
}

impl Keyboard {
    pub fn press(&mut self, place: &str, key: Key) {
        if !self.0.iter().any(|held| held.0 == place && held.1 == key) {
            self.0.push((place.to_owned(), key));
        }
    }

    /// Gives the keys that nothing holds any more. With no place, all come up.
    pub fn release(&mut self, place: Option<&str>) -> Vec<Key> {
        let lifted = self.0.extract_if(.., |held| place.is_none_or(|place| held.0 == place));
        let mut keys: Vec<_> = lifted.map(|(_, key)| key).collect();
        keys.retain(|key| self.0.iter().all(|held| held.1 != *key));
        keys
    }

    pub fn is_down(&self, name: &str) -> bool {
        self.0.iter().any(|(_, key)| key.name() == name)
    }
}

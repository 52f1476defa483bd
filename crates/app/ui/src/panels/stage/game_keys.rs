//! Turns the keyboard's events into a game's keys, on any layout.
//!
//! A key counts as the letter that it types. If that is not a Latin letter or a digit, it also
//! counts as the key in its place on a US keyboard, so W, A, S and D steer in Hebrew or Greek.

use egui::{Context, Event, Id, InputState, Key, Ui};
use runaway_runtime::{Input, Key as GameKey};

/// A key that is down. Its release types nothing, so what its press meant is remembered.
#[derive(Clone)]
struct Held {
    /// What egui calls it, which Shift can change while it is down.
    key: Key,
    place: Key,
    meaning: GameKey,
}

fn id() -> Id {
    Id::unique("game keys")
}

/// This frame's presses and releases.
pub fn hear(ui: &Ui) -> Vec<Input> {
    let mut held: Vec<Held> = ui.data(|data| data.get_temp(id())).unwrap_or_default();
    let inputs = ui.input(|input| read(input, &mut held));
    ui.data_mut(|data| data.insert_temp(id(), held));
    inputs
}

/// Whether any of `keys` has been pressed in this frame.
pub fn is_any_pressed(context: &Context, keys: &[GameKey]) -> bool {
    let inputs = context.input(|input| read(input, &mut Vec::new()));
    keys.iter().any(|&key| inputs.contains(&Input::Press(key)))
}

/// As of the last [`hear`].
pub fn is_down(ui: &Ui, key: Key) -> bool {
    let held: Vec<Held> = ui.data(|data| data.get_temp(id())).unwrap_or_default();
    held.iter().any(|held| Some(held.meaning) == named(key))
}

fn named(key: Key) -> Option<GameKey> {
    GameKey::named(key.name())
}

fn read(input: &InputState, held: &mut Vec<Held>) -> Vec<Input> {
    let mut inputs = Vec::new();
    let mut events = input.events.iter().peekable();
    let is_press = |event: &&Event| matches!(event, Event::Key { pressed: true, .. });
    while let Some(event) = events.next() {
        // A browser gives what a key types just before the key itself.
        let letter = match event {
            Event::Text(text) if !text.is_ascii() => GameKey::named(text),
            _ => None,
        };
        let event = letter.and_then(|_| events.next_if(is_press)).unwrap_or(event);
        let &Event::Key { key, physical_key, pressed, modifiers, .. } = event else {
            // egui has no name for this key, so will not tell of its release.
            inputs.extend(
                letter.into_iter().flat_map(|key| [Input::Press(key), Input::Release(key)]),
            );
            continue;
        };
        let place = physical_key.unwrap_or(key);
        if !pressed {
            inputs.extend(release(held, |held| held.place == place));
        } else if !modifiers.command {
            for meaning in [letter, named(key).or(named(place))].into_iter().flatten() {
                held.retain(|held| (held.place, held.meaning) != (place, meaning));
                held.push(Held { key, place, meaning });
                inputs.push(Input::Press(meaning));
            }
        }
    }
    // These came up while something else had the keyboard.
    inputs.extend(release(held, |held| !input.key_down(held.key)));
    inputs
}

fn release(held: &mut Vec<Held>, is_up: impl Fn(&Held) -> bool) -> Vec<Input> {
    held.extract_if(.., |held| is_up(held)).map(|held| Input::Release(held.meaning)).collect()
}

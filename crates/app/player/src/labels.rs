//! Numbers and choices as a reader sees them.

use runaway_program::table::{Choice, Unit};
use runaway_runtime::number_words;
use runaway_words::{decimal, tr};

pub fn number_label(number: f64, unit: Option<Unit>) -> String {
    let digits = decimal(&number_words(number)).replace('-', "−");
    match unit {
        Some(Unit::Degrees) => tr!("unit-degrees", number = digits),
        Some(Unit::Metres) => tr!("unit-metres", number = digits),
        Some(Unit::Seconds) => tr!("unit-seconds", number = digits),
        Some(Unit::Speed) => tr!("unit-speed", number = digits),
        Some(Unit::Beats) if number == 1.0 => tr!("unit-one-beat"),
        Some(Unit::Beats) => tr!("unit-beats", number = digits),
        Some(Unit::Times) => tr!("unit-times", number = digits),
        Some(Unit::Note) if number >= 0.0 && number.fract() == 0.0 => {
            tr!(
                "unit-note",
                number = digits,
                name = tr!("unit-note-names")
                    .split(' ')
                    .nth((number % 12.0) as usize)
                    .unwrap_or_default()
            )
        }
        Some(Unit::Plain | Unit::Share | Unit::Note | Unit::Tempo) | None => digits,
    }
}

/// `word` may also be a colour's number, or the name of a file.
pub fn choice_label(choice: Choice, word: &str) -> String {
    let family = if choice == Choice::Key { "choice-key-" } else { "choice-" };
    let known = choice
        .position(word)
        .map(|index| family.to_owned() + &choice.words()[index].replace('_', "-"));
    known.and_then(|key| runaway_words::find(&key, &[])).unwrap_or_else(|| one_line(word))
}

/// With no line breaks, and cut short if it is long.
pub fn one_line(words: &str) -> String {
    const MOST_LETTERS: usize = 120;
    words
        .chars()
        .take(MOST_LETTERS)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}

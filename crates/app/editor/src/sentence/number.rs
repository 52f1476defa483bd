//! Reads a number as people type it into a slot.

use runaway_program::table::Unit;
use runaway_program::text::{Misread, Separators};
use runaway_program::{Fault, text};

use super::{SlotError, number_label};

/// Each unit that can be turned into this one: its spellings, and how many of it make one.
fn suffixes(unit: Option<Unit>) -> &'static [(&'static str, f64)] {
    match unit {
        Some(Unit::Degrees) => &[("° º deg degree grado degré", 1.0)],
        Some(Unit::Metres) => {
            &[("m metre meter metro mètre", 1.0), ("cm", 100.0), ("mm", 1000.0), ("km", 0.001)]
        }
        Some(Unit::Seconds) => &[
            ("s sec second segundo seconde", 1.0),
            ("ms", 1000.0),
            ("min minute minuto", 1.0 / 60.0),
        ],
        Some(Unit::Speed) => &[("m/s", 1.0), ("km/h", 3.6)],
        Some(Unit::Share) => &[("%", 100.0)],
        Some(Unit::Times) => &[("%", 100.0), ("* x times veces fois", 1.0)],
        Some(Unit::Beats) => &[("beat pulso temps", 1.0)],
        Some(Unit::Tempo) => &[("bpm", 1.0)],
        Some(Unit::Plain | Unit::Note) | None => &[],
    }
}

/// With a comma or a point, in any script, and perhaps with a unit that can be turned into `unit`.
pub fn read_number(typed: &str, unit: Option<Unit>) -> Result<f64, SlotError> {
    let plain: String = typed.chars().map(text::plain).collect();
    let plain = plain.trim().trim_start_matches(['*', ' ']);
    let digits = plain.trim_end_matches(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let number = Separators::of_reader().read(digits).map_err(|why| match why {
        Misread::NotANumber => SlotError::NotANumber,
        Misread::TooBig => Fault::NumberTooBig.into(),
        Misread::Unclear { whole, decimal } => SlotError::Unclear { whole, decimal },
    })?;
    let suffix = plain[digits.len()..].trim().to_lowercase();
    let is_unit = |letter: char| letter.is_alphabetic() || matches!(letter, '°' | '%' | '/');
    // A word may be plural, but `ms` is not metres.
    let singular = suffix.strip_suffix('s').filter(|word| word.len() > 2);
    let is_it = |known: &str| known == suffix || Some(known) == singular;
    match suffixes(unit).iter().find(|(spellings, _)| spellings.split(' ').any(is_it)) {
        Some((_, each)) => Ok(number / each + 0.0),
        // As the block itself writes it, in any language.
        None if suffix.is_empty()
            || number_label(1.0, unit).strip_prefix('1').map(str::trim) == Some(&suffix) =>
        {
            Ok(number + 0.0)
        }
        None if suffix.starts_with('/') || !suffix.chars().all(is_unit) => {
            Err(SlotError::NotANumber)
        }
        None => Err(SlotError::WrongUnit { example: number_label(number, unit) }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        use Unit::*;
        let cases = [
            ("0,5", Plain, 0.5),
            ("0,500", Plain, 0.5),
            (".5", Plain, 0.5),
            (" 2 ", Plain, 2.0),
            ("1,000", Plain, 1000.0),
            ("-1,234,567.5", Plain, -1_234_567.5),
            ("10 000", Plain, 10_000.0),
            ("١٢٫٥", Plain, 12.5),
            ("90°", Degrees, 90.0),
            ("−1.5 m", Metres, -1.5),
            ("50 mm", Metres, 0.05),
            ("2KM", Metres, 2000.0),
            ("+3s", Seconds, 3.0),
            ("500ms", Seconds, 0.5),
            ("2 minutes", Seconds, 120.0),
            ("5 secs", Seconds, 5.0),
            ("50%", Share, 0.5),
            ("× 2", Times, 2.0),
        ];
        for (typed, unit, number) in cases {
            assert_eq!(read_number(typed, Some(unit)), Ok(number), "{typed}");
        }
        for typed in ["", "-", "1e999", "inf", "NaN", "1,2,3", "5 s", "5 ms", "5°", "1 2", "2 * n"]
        {
            assert!(read_number(typed, Some(Metres)).is_err(), "{typed}");
        }
    }
}

//! Reads a number as people type it: in any script, and with a comma or a point.

use runaway_words::tr;

use super::plain;

/// Why some text is no number.
#[derive(Clone, Debug, PartialEq)]
pub enum Misread {
    NotANumber,
    TooBig,
    /// It could be either of these.
    Unclear {
        whole: String,
        decimal: String,
    },
}

/// What a language writes in a number.
pub struct Separators {
    decimal: String,
    thousands: String,
}

impl Separators {
    /// Those of the language that is on show.
    pub fn of_reader() -> Self {
        Self { decimal: tr!("decimal-separator"), thousands: tr!("thousands-separator") }
    }

    /// Those that a run goes by, so that its results are the same in every language.
    pub fn of_programs() -> Self {
        Self { decimal: ".".to_owned(), thousands: ",".to_owned() }
    }

    pub fn read(&self, typed: &str) -> Result<f64, Misread> {
        let digits: String = typed.trim().chars().map(plain).collect();
        // Rust would also read `inf` and `NaN`.
        let has_digit = digits.contains(|letter: char| letter.is_ascii_digit());
        match self.with_point(&digits)?.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number + 0.0),
            Ok(_) if has_digit => Err(Misread::TooBig),
            _ => Err(Misread::NotANumber),
        }
    }

    /// With a point for its decimals, and nothing between its thousands.
    fn with_point(&self, digits: &str) -> Result<String, Misread> {
        let (whole, fraction) = digits.split_once(&self.decimal).unwrap_or((digits, ""));
        let other = if self.decimal == "." { ',' } else { '.' };
        let groups: Vec<_> =
            whole.split(|letter: char| letter == other || letter.is_whitespace()).collect();
        let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let first = groups[0].trim_start_matches(['+', '-']);
        let has_thousands = groups.len() > 1
            && (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3 && is_digits(group));
        if !has_thousands {
            Ok(digits.replace(',', "."))
        } else if whole.contains(other) && !self.thousands.contains(other) {
            // The language puts it between neither thousands nor decimals, so it could be either.
            let decimal = whole.replace(other, &self.decimal);
            Err(Misread::Unclear { whole: groups.concat(), decimal })
        } else {
            Ok(format!("{}.{fraction}", groups.concat()))
        }
    }
}

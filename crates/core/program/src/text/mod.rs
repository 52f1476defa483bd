//! The text form: one line for each block.

mod joining;
mod keyboards;
mod layout;
mod lex;
mod line;
mod number;
mod outline;
mod print;
pub(crate) mod python;
mod value;

pub use keyboards::plain;
pub use layout::Layout;
pub use lex::{FORMAT_END, FORMAT_START, Token, TokenKind, is_reserved, tokens};
pub use number::{Misread, Separators};
pub use outline::{Parsed, parse};
pub use print::{Printed, number_text, print, print_blocks, print_laid_out};

use crate::{Expr, Fault, Line};

/// The lines of `text`, whichever system's line endings it has.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// One value, as typed into a slot.
pub fn parse_value(text: &str) -> Result<Expr, Fault> {
    let mut reader = value::Reader::new(tokens(text));
    let value = reader.value().and_then(|value| reader.end().map(|()| value));
    value.map_err(|failure| python::advice(reader.tokens()).unwrap_or(failure).1)
}

/// One line, without the lines that it holds.
pub fn parse_line(text: &str) -> Result<Line, Fault> {
    forbid(text, &['\n', '\r'])?;
    line::read(tokens(text)).map_err(|(_, fault)| fault)?.ok_or(Fault::DoesNothing)
}

/// `line` as it reads back from its own text. Every line that passes can be saved and opened again.
pub fn reread(line: &Line) -> Result<Line, Fault> {
    let text = line.to_string();
    forbid(&text, &['\0'])?;
    parse_line(&text)
}

fn forbid(text: &str, letters: &[char]) -> Result<(), Fault> {
    match text.chars().find(|letter| letters.contains(letter)) {
        Some(letter) => Err(Fault::StrangeLetter { letter: letter.escape_default().to_string() }),
        None => Ok(()),
    }
}

//! Splits one line into words, numbers and symbols, forgiving what word processors do to them.

use crate::{Fault, Name, Span};

/// `add` and `on` are missing because they are keywords only before a name.
#[rustfmt::skip]
const RESERVED: [&str; 21] = [
    "iterative", "simultaneous", "while", "if", "elif", "else", "repeat", "forever", "break", "for",
    "in", "def", "return", "local", "pass", "off", "and", "or", "not", "true", "false",
];

/// What may be typed, and the symbol that it means. Longer ones come first.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 29] = [
    ("==", "=="), ("!=", "!="), ("<=", "<="), (">=", ">="), ("+=", "+="), ("-=", "-="),
    ("−=", "-="), ("≠", "!="), ("≤", "<="), ("≥", ">="), ("−", "-"), ("–", "-"), ("×", "*"),
    ("÷", "/"), ("=", "="), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"),
    ("%", "%"), ("(", "("), (")", ")"), ("[", "["), ("]", "]"), (",", ","), (":", ":"), (".", "."),
];

const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];

pub fn is_reserved(name: &Name) -> bool {
    RESERVED.contains(&name.key())
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Word(Name),
    Number(f64),
    Text(String),
    Symbol(&'static str),
    Hole,
    /// What follows the `#`.
    Comment(String),
    Faulty(Fault),
}

impl Token {
    /// Whether it is this symbol, or this word in any letter case.
    pub fn is(&self, wanted: &str) -> bool {
        match &self.kind {
            TokenKind::Symbol(symbol) => *symbol == wanted,
            TokenKind::Word(word) => word.key() == wanted,
            _ => false,
        }
    }

    pub fn word(&self) -> Option<&Name> {
        if let TokenKind::Word(word) = &self.kind { Some(word) } else { None }
    }
}

/// Spaces of every width, and marks that have none.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
}

/// Never fails: what cannot be read becomes a [`TokenKind::Faulty`].
pub fn tokens(line: &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = line;
    let mut column = 0;
    while let Some(first) = rest.chars().next() {
        let (kind, bytes) =
            if is_blank(first) { (None, first.len_utf8()) } else { token(first, rest) };
        let end = column + rest[..bytes].chars().count() as u32;
        found.extend(kind.map(|kind| Token { kind, span: Span { start: column, end } }));
        rest = &rest[bytes..];
        column = end;
    }
    found
}

/// The token at the start of `text`, and its length in bytes.
fn token(first: char, text: &str) -> (Option<TokenKind>, usize) {
    let starts_number =
        text.strip_prefix('.').unwrap_or(text).starts_with(|next: char| next.is_ascii_digit());
    let (kind, bytes) = if first == '#' {
        (TokenKind::Comment(text[1..].trim_end().to_owned()), text.len())
    } else if first == '?' {
        (TokenKind::Hole, 1)
    } else if starts_number {
        number(text)
    } else if Name::can_start_with(first) {
        let end = text
            .find(|letter| !Name::can_go_on_with(letter))
            .unwrap_or(text.len())
            .max(first.len_utf8());
        (TokenKind::Word(Name::new(&text[..end])), end)
    } else if DOUBLE_QUOTES.contains(&first) || SINGLE_QUOTES.contains(&first) {
        quoted(first, text)
    } else if let Some((typed, symbol)) = SYMBOLS.iter().find(|(typed, _)| text.starts_with(typed))
    {
        (TokenKind::Symbol(symbol), typed.len())
    } else {
        let letter =
            if first.is_control() { first.escape_unicode().to_string() } else { first.to_string() };
        (TokenKind::Faulty(Fault::StrangeLetter { letter }), first.len_utf8())
    };
    (Some(kind), bytes)
}

fn number(text: &str) -> (TokenKind, usize) {
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    if text[end..].strip_prefix('.').is_some_and(|after| !after.starts_with(Name::can_start_with)) {
        end = digits(end + 1);
    }
    if let Some(after) = text[end..].strip_prefix(['e', 'E']) {
        let exponent = end + 1 + usize::from(after.starts_with(['+', '-']));
        if digits(exponent) > exponent {
            end = digits(exponent);
        }
    }
    let finite = text[..end].parse().ok().filter(|number: &f64| number.is_finite());
    (finite.map_or(TokenKind::Faulty(Fault::NumberTooBig), TokenKind::Number), end)
}

fn quoted(opener: char, text: &str) -> (TokenKind, usize) {
    let family: &[char] =
        if DOUBLE_QUOTES.contains(&opener) { &DOUBLE_QUOTES } else { &SINGLE_QUOTES };
    // Between straight quotes, curly ones are part of the text, unless nothing else would close it.
    let strict = || if opener.is_ascii() { text_until(&[opener], text) } else { None };
    match strict().or_else(|| text_until(family, text)) {
        Some((content, bytes)) => (TokenKind::Text(content), bytes),
        None => (TokenKind::Faulty(Fault::UnclosedText), text.len()),
    }
}

fn text_until(closers: &[char], text: &str) -> Option<(String, usize)> {
    let mut content = String::new();
    let mut letters = text.chars();
    letters.next();
    loop {
        match letters.next()? {
            // An apostrophe, as in ‘don’t’.
            '’' if letters.as_str().starts_with(char::is_alphabetic) => content.push('’'),
            letter if closers.contains(&letter) => {
                return Some((content, text.len() - letters.as_str().len()));
            }
            '\\' => {
                let (letter, bytes) = escaped(letters.as_str()).unwrap_or(('\\', 0));
                content.push(letter);
                letters = letters.as_str()[bytes..].chars();
            }
            letter => content.push(letter),
        }
    }
}

/// The letter meant by what follows a backslash, and how many bytes spell it.
fn escaped(text: &str) -> Option<(char, usize)> {
    match text.chars().next()? {
        'n' => Some(('\n', 1)),
        't' => Some(('\t', 1)),
        'u' => Some((char::from_u32(u32::from_str_radix(text.get(1..5)?, 16).ok()?)?, 5)),
        letter @ ('\\' | '"' | '\'') => Some((letter, 1)),
        _ => None,
    }
}

//! Splits one line into words, numbers and symbols, forgiving what word processors do to them.

use std::iter::Peekable;

use super::keyboards::{closers, is_blank, plain};
use crate::{Fault, Name, Span};

/// Other keywords, such as `add`, `on` and `continue`, are special only where no name could stand.
#[rustfmt::skip]
const RESERVED: [&str; 21] = [
    "iterative", "simultaneous", "while", "if", "elif", "else", "repeat", "forever", "break", "for",
    "in", "def", "return", "local", "pass", "off", "and", "or", "not", "true", "false",
];

/// Longer ones come first.
#[rustfmt::skip]
const SYMBOLS: [&str; 28] = [
    "**=", "//=", "**", "//", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "=", "<", ">",
    "+", "-", "*", "/", "%", "(", ")", "[", "]", ",", ":", ".",
];
/// An f-string is these two symbols, with texts between them, and values in `{` and `}`.
pub const FORMAT_START: &str = "f\"";
pub const FORMAT_END: &str = "\"";
/// One letter that stands for a symbol of two.
const SIGNS: [(char, &str); 3] = [('≠', "!="), ('≤', "<="), ('≥', ">=")];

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

/// What is open inside an f-string.
#[derive(Clone, Copy)]
enum Inside {
    /// With the quote that began them.
    Letters(char),
    Braces,
}

/// Never fails: what cannot be read becomes a [`TokenKind::Faulty`].
pub fn tokens(line: &str) -> Vec<Token> {
    let mut found = Vec::new();
    let mut open = Vec::new();
    let mut rest = line;
    let mut column = 0;
    while let Some(first) = rest.chars().next() {
        let token = format_token(first, rest, &mut open)
            .or_else(|| (!is_blank(first)).then(|| token(first, rest)));
        let bytes = token.as_ref().map_or(first.len_utf8(), |&(_, bytes)| bytes);
        let end = column + rest[..bytes].chars().count() as u32;
        found.extend(token.map(|(kind, _)| Token { kind, span: Span { start: column, end } }));
        rest = &rest[bytes..];
        column = end;
    }
    if !open.is_empty() {
        let span = Span { start: column, end: column };
        found.push(Token { kind: TokenKind::Faulty(Fault::UnclosedText), span });
    }
    found
}

/// As [`token`], if `text` starts with a piece of an f-string.
fn format_token(first: char, text: &str, open: &mut Vec<Inside>) -> Option<(TokenKind, usize)> {
    let symbol = |symbol, letters| Some((TokenKind::Symbol(symbol), bytes_of(letters, text)));
    match open.last() {
        Some(&Inside::Letters(opener)) => match format_letters(opener, text) {
            (letters, bytes @ 1..) => Some((TokenKind::Text(letters), bytes)),
            _ if first == '{' => {
                open.push(Inside::Braces);
                symbol("{", 1)
            }
            _ => open.pop().and(symbol(FORMAT_END, 1)),
        },
        Some(Inside::Braces) if plain(first) == '}' => open.pop().and(symbol("}", 1)),
        _ => {
            let quote = text.strip_prefix(['f', 'F'])?.chars().next()?;
            closers(quote)?;
            open.push(Inside::Letters(quote));
            symbol(FORMAT_START, 2)
        }
    }
}

/// The letters of an f-string up to its next value or its end, and how many bytes spell them.
fn format_letters(opener: char, text: &str) -> (String, usize) {
    let straight = [opener];
    let closers = closers(opener).filter(|_| !opener.is_ascii()).unwrap_or(&straight);
    let mut letters = String::new();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        let (meant, more_bytes) = match letter {
            '{' | '}' if after.starts_with(letter) => (letter, 1),
            '’' if after.starts_with(char::is_alphabetic) => (letter, 0),
            '\\' => escaped(after).unwrap_or((letter, 0)),
            _ if letter == '{' || closers.contains(&letter) => break,
            _ => (letter, 0),
        };
        letters.push(meant);
        rest = &after[more_bytes..];
    }
    (letters, text.len() - rest.len())
}

/// The token at the start of `text`, and its length in bytes.
fn token(first: char, text: &str) -> (TokenKind, usize) {
    let mut signs = text.chars().map(plain);
    let starts_number = match signs.next() {
        Some('.') => signs.next().is_some_and(|next| next.is_ascii_digit()),
        sign => sign.is_some_and(|sign| sign.is_ascii_digit()),
    };
    let starts_with = |symbol: &&str| text.chars().map(plain).take(symbol.len()).eq(symbol.chars());
    if plain(first) == '#' {
        (TokenKind::Comment(text[first.len_utf8()..].trim_end().to_owned()), text.len())
    } else if plain(first) == '?' {
        (TokenKind::Hole, first.len_utf8())
    } else if starts_number {
        number(text)
    } else if Name::can_start_with(first) {
        let end = text
            .find(|letter| !Name::can_go_on_with(letter))
            .unwrap_or(text.len())
            .max(first.len_utf8());
        (TokenKind::Word(Name::new(&text[..end])), end)
    } else if let Some(closers) = closers(first) {
        quoted(first, closers, text)
    } else if let Some(symbol) = SYMBOLS.into_iter().find(starts_with) {
        (TokenKind::Symbol(symbol), bytes_of(symbol.len(), text))
    } else if let Some((_, symbol)) = SIGNS.into_iter().find(|&(sign, _)| sign == first) {
        (TokenKind::Symbol(symbol), first.len_utf8())
    } else {
        let letter =
            if first.is_control() { first.escape_unicode().to_string() } else { first.to_string() };
        (TokenKind::Faulty(Fault::StrangeLetter { letter }), first.len_utf8())
    }
}

/// The length of the first so many letters of `text`.
fn bytes_of(letters: usize, text: &str) -> usize {
    text.chars().take(letters).map(char::len_utf8).sum()
}

fn number(text: &str) -> (TokenKind, usize) {
    let mut digits = String::new();
    let mut rest = text.chars().map(plain).peekable();
    let take_digits = |rest: &mut Peekable<_>, digits: &mut String| {
        digits.extend(std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)));
    };
    take_digits(&mut rest, &mut digits);
    if rest.peek() == Some(&'.') && !rest.clone().nth(1).is_some_and(Name::can_start_with) {
        digits.extend(rest.next());
        take_digits(&mut rest, &mut digits);
    }
    let mut exponent = rest.clone();
    if let Some(mark) = exponent.next_if(|letter| matches!(letter, 'e' | 'E')) {
        let sign = exponent.next_if(|letter| matches!(letter, '+' | '-'));
        if exponent.peek().is_some_and(char::is_ascii_digit) {
            digits.extend([mark].into_iter().chain(sign));
            rest = exponent;
            take_digits(&mut rest, &mut digits);
        }
    }
    // Spanish keyboards have the ordinal sign, and no degree sign.
    let has_degrees = matches!(rest.peek(), Some('°' | 'º'));
    let finite = digits.parse().ok().filter(|number: &f64| number.is_finite());
    let kind = finite.map_or(TokenKind::Faulty(Fault::NumberTooBig), TokenKind::Number);
    (kind, bytes_of(digits.len() + usize::from(has_degrees), text))
}

fn quoted(opener: char, closers: &[char], text: &str) -> (TokenKind, usize) {
    // Between straight quotes, curly ones are part of the text, unless nothing else would close it.
    let strict = if opener.is_ascii() { text_until(&[opener], text) } else { None };
    match strict.or_else(|| text_until(closers, text)) {
        // French puts a no-break space inside each of its quotes.
        Some((content, bytes)) if matches!(opener, '«' | '‹') => {
            (TokenKind::Text(content.trim_matches(['\u{a0}', '\u{202f}']).to_owned()), bytes)
        }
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

//! The Python that Runaway lacks, and what to write in its place.
//!
//! Nothing here is asked until something is known to be wrong, so a program is free to use any of
//! these words as its own names. Each topic's advice is `fault-python-TOPIC` in the catalogue.

use runaway_words::tr;

use super::lex::{Token, TokenKind};
use crate::{Fault, Name, Span};

/// Each topic, and the words that lead to it.
type Topics = [(&'static str, &'static str)];

const STATEMENTS: &Topics = &[
    ("import", "import from"),
    ("class", "class"),
    ("try", "try except finally raise assert"),
    ("files", "with"),
    ("del", "del"),
    ("nonlocal", "nonlocal"),
    ("match", "match case switch"),
    ("yield", "yield async await"),
];

const NAMES: &Topics = &[
    ("none", "none null"),
    ("math", "math"),
    ("turtle", "turtle"),
    ("main", "__name__"),
    ("class", "self"),
];

const FUNCTIONS: &Topics = &[
    ("random", "randint randrange uniform choice"),
    ("sleep", "sleep"),
    ("enumerate", "enumerate zip"),
    ("list", "list tuple"),
    ("dict", "dict set"),
    ("bool", "bool"),
    ("pow", "pow exp"),
    ("ceil", "ceil"),
    ("angle", "asin acos atan"),
    ("log", "log log2 log10"),
    ("divmod", "divmod"),
    ("radians", "radians degrees"),
    ("type", "type isinstance"),
    ("letters", "ord chr"),
    ("comprehension", "map filter all"),
    ("format", "format"),
    ("files", "open"),
    ("exit", "exit quit"),
];

const METHODS: &Topics = &[
    ("sort", "sort"),
    ("reverse", "reverse"),
    ("extend", "extend"),
    ("clear", "clear"),
    ("find", "find"),
    ("starts", "startswith endswith"),
    ("title", "title capitalize"),
    ("isdigit", "isdigit isnumeric isdecimal"),
    ("isupper", "isupper islower isalpha"),
    ("strip", "lstrip rstrip"),
    ("format", "format"),
    ("dict", "keys values items get"),
];

const KEYWORDS: &Topics = &[("print", "sep end"), ("key", "key")];

fn fault(topic: &str) -> Fault {
    Fault::Python { advice: tr!(&format!("fault-python-{topic}")) }
}

fn topic(topics: &Topics, word: &Name) -> Option<&'static str> {
    let is_listed = |words: &str| words.split(' ').any(|listed| listed == word.key());
    topics.iter().find(|(_, words)| is_listed(words)).map(|&(topic, _)| topic)
}

pub fn for_name(name: &Name) -> Option<Fault> {
    topic(NAMES, name).map(fault)
}

pub fn for_function(name: &Name) -> Option<Fault> {
    topic(FUNCTIONS, name).map(fault)
}

pub fn for_method(name: &Name) -> Option<Fault> {
    topic(METHODS, name).map(fault)
}

pub fn for_keyword(name: &Name) -> Option<Fault> {
    topic(KEYWORDS, name).map(fault)
}

/// For `"%d" % n`.
pub fn for_percent() -> Fault {
    fault("format")
}

/// For what stands before a dot, as in `random.randint(1, 6)`.
pub fn for_module(name: &Name) -> Option<Fault> {
    topic(&[("random", "random"), ("sleep", "time")], name).map(fault).or_else(|| for_name(name))
}

/// The word for a parameter's kind, if `name` is Python's.
pub fn kind_for(name: &Name) -> Option<Name> {
    topic(&[("number", "int float"), ("text", "str"), ("boolean", "bool")], name).map(Name::new)
}

/// The bracket that a token is inside.
#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    /// One that follows a name.
    Call,
    Round,
    /// With how many colons it has had.
    Square(u8),
    Brace,
}

/// The first sign of Python in a line that could not be read.
pub fn advice(tokens: &[Token]) -> Option<(Span, Fault)> {
    let first = tokens.first()?;
    let is_used_as_name =
        tokens.get(1).is_some_and(|next| ["=", ".", "("].iter().any(|sign| next.is(sign)));
    if let Some(topic) = first.word().and_then(|word| topic(STATEMENTS, word))
        && !is_used_as_name
    {
        return Some((first.span, fault(topic)));
    }
    let mut open = Vec::new();
    let mut has_assigned = false;
    (0..tokens.len()).find_map(|index| {
        let token = &tokens[index];
        let topic = sign(tokens, index, open.last().copied(), has_assigned);
        let follows_name = index > 0 && tokens[index - 1].word().is_some_and(is_name);
        match (&token.kind, open.last_mut()) {
            (TokenKind::Symbol("("), _) if follows_name => open.push(Bracket::Call),
            (TokenKind::Symbol("("), _) => open.push(Bracket::Round),
            (TokenKind::Symbol("["), _) => open.push(Bracket::Square(0)),
            (TokenKind::Symbol("{"), _) => open.push(Bracket::Brace),
            (TokenKind::Symbol(")" | "]" | "}"), _) => _ = open.pop(),
            (TokenKind::Symbol(":"), Some(Bracket::Square(colons))) => *colons = 1,
            (TokenKind::Symbol("="), None) => has_assigned = true,
            _ => {}
        }
        topic.map(|topic| (token.span, fault(topic)))
    })
}

fn is_name(word: &Name) -> bool {
    !super::is_reserved(word)
}

/// The topic that the token at `index` is a sign of.
fn sign(
    tokens: &[Token],
    index: usize,
    inside: Option<Bracket>,
    has_assigned: bool,
) -> Option<&'static str> {
    let token = &tokens[index];
    let before = index.checked_sub(1).map(|before| &tokens[before]);
    let next = tokens.get(index + 1);
    let touches_next = next.is_some_and(|next| next.span.start == token.span.end);
    let is_next = |symbol: &str| touches_next && next.is_some_and(|next| next.is(symbol));
    let is_number = |token: &Token| matches!(token.kind, TokenKind::Number(_));
    let follows_value = before.is_some_and(|before| match &before.kind {
        TokenKind::Word(word) => is_name(word) || before.is("true") || before.is("false"),
        TokenKind::Symbol(symbol) => matches!(*symbol, ")" | "]" | super::FORMAT_END),
        _ => true,
    });
    Some(match (&token.kind, inside) {
        (TokenKind::Faulty(Fault::StrangeLetter { letter }), _) => match letter.as_str() {
            "!" if inside == Some(Bracket::Brace) => "format-spec",
            "{" => "dict",
            "^" => "pow",
            "&" | "|" | "!" => "logic",
            ";" => "semicolon",
            "\\" => "backslash",
            _ => return None,
        },
        (TokenKind::Text(text), _) if text.is_empty() && touches_next => match next?.kind {
            TokenKind::Text(_) | TokenKind::Faulty(Fault::UnclosedText) => "triple-quotes",
            _ => return None,
        },
        (TokenKind::Symbol(":" | "="), Some(Bracket::Brace)) => "format-spec",
        (TokenKind::Symbol(":"), Some(Bracket::Square(1))) => "step",
        (TokenKind::Symbol("="), None) if has_assigned => "assignment",
        (TokenKind::Symbol("+"), _) if is_next("+") => "increment",
        (TokenKind::Symbol("-"), _) if is_next("-") && index + 2 == tokens.len() => "increment",
        (TokenKind::Symbol("-"), _) if is_next(">") => "hint",
        (TokenKind::Symbol(":"), None) if index == 1 && follows_value && next.is_some() => "hint",
        // `0,5` is a slip of another kind.
        (TokenKind::Symbol(","), _) if touches_next && next.is_some_and(is_number) => return None,
        (TokenKind::Symbol(","), None) if tokens[0].is("for") => "enumerate",
        (TokenKind::Symbol(","), None) if tokens[0].is("global") => return None,
        (TokenKind::Symbol(","), None) if !tokens[0].is("return") => "assignment",
        (TokenKind::Symbol(","), None | Some(Bracket::Round)) => "tuple",
        (TokenKind::Word(word), _) => match word.key() {
            "for" if follows_value && inside.is_some() => "comprehension",
            "if" if follows_value => "conditional",
            "is" if follows_value => "is",
            "lambda" if next.is_some_and(|next| next.word().is_some() || next.is(":")) => "lambda",
            "print" if index == 0 && next.is_some_and(|next| !next.is("(")) => "print-brackets",
            _ => return None,
        },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_topic_has_its_advice() {
        for (topic, _) in [STATEMENTS, NAMES, FUNCTIONS, METHODS, KEYWORDS].concat() {
            assert!(
                runaway_words::find(&format!("fault-python-{topic}"), &[]).is_some(),
                "{topic}"
            );
        }
    }
}

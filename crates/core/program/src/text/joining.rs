//! Joins the lines that are broken inside brackets, and those of a docstring.

use std::collections::BTreeSet;

use super::keyboards::is_blank;
use super::lex::{Token, TokenKind, tokens};
use crate::Span;

/// All that is typed for one block, or a blank line.
pub struct Joined<'a> {
    /// Of its first line, from 1.
    pub number: u64,
    pub lines: &'a [&'a str],
    /// With the comments of all its lines as one, at the end.
    pub tokens: Vec<Token>,
}

/// A line with a bracket that is never closed stands alone, so that one slip spoils one line.
pub fn join<'a>(lines: &'a [&'a str]) -> impl Iterator<Item = Joined<'a>> {
    let mut next = 0;
    let mut unclosed = BTreeSet::new();
    std::iter::from_fn(move || {
        let first = next;
        let mut tokens = tokens(lines.get(first)?);
        let mut open = Vec::new();
        follow_brackets(&tokens, first, &mut open);
        let docstring = docstring(&lines[first..]);
        let last = match &docstring {
            Some((count, _)) => first + count - 1,
            None if open.is_empty() => first,
            None => last_line(lines, first, open, &mut unclosed),
        };
        if last > first || docstring.is_some() {
            tokens = tokens_of(&lines[first..=last]);
        }
        next = last + 1;
        Some(Joined { number: first as u64 + 1, lines: &lines[first..=last], tokens })
    })
}

/// If `lines` start with a text in triple quotes that stands alone: how many lines it takes, and
/// its words as a comment.
pub fn docstring(lines: &[&str]) -> Option<(usize, String)> {
    let first = lines.first()?.trim_start_matches(is_blank);
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| first.starts_with(quotes))?;
    let mut comment = String::new();
    for (index, line) in [&first[quotes.len()..]].iter().chain(&lines[1..]).enumerate() {
        let closed = line.split_once(quotes);
        let words = closed.map_or(*line, |(words, _)| words).trim();
        if !words.is_empty() {
            comment.extend([" ", words]);
        }
        if let Some((_, after)) = closed {
            return after.chars().all(is_blank).then_some((index + 1, comment));
        }
    }
    None
}

/// `open` has the line of each bracket that is open.
fn follow_brackets(tokens: &[Token], line: usize, open: &mut Vec<usize>) {
    for token in tokens {
        match token.kind {
            TokenKind::Symbol("(" | "[") => open.push(line),
            TokenKind::Symbol(")" | "]") => _ = open.pop(),
            _ => {}
        }
    }
}

/// The line that closes the brackets of `first`, or else `first`. `unclosed` remembers the searches
/// that failed, so that none is made twice.
fn last_line(
    lines: &[&str],
    first: usize,
    mut open: Vec<usize>,
    unclosed: &mut BTreeSet<usize>,
) -> usize {
    if unclosed.contains(&first) {
        return first;
    }
    for line in (first + 1..lines.len()).take_while(|line| !unclosed.contains(line)) {
        follow_brackets(&tokens(lines[line]), line, &mut open);
        if open.is_empty() {
            return line;
        }
    }
    unclosed.extend(open);
    first
}

pub fn tokens_of(lines: &[&str]) -> Vec<Token> {
    if let Some((_, comment)) = docstring(lines) {
        return vec![Token { kind: TokenKind::Comment(comment), span: Span::default() }];
    }
    let mut all = Vec::new();
    let mut comments = Vec::new();
    let mut before = 0;
    for line in lines {
        for Token { kind, span } in tokens(line) {
            let span = Span { start: before + span.start, end: before + span.end };
            match kind {
                TokenKind::Comment(text) => comments.push(text),
                kind => all.push(Token { kind, span }),
            }
        }
        before += line.chars().count() as u32 + 1;
    }
    if !comments.is_empty() {
        all.push(Token { kind: TokenKind::Comment(comments.join(" #")), span: Span::default() });
    }
    all
}

//! Colours each word of the text as its block is coloured.

use egui::text::{LayoutJob, TextFormat};
use runaway_program::table::{COMMANDS, Category};
use runaway_program::text::{Token, TokenKind, is_reserved, tokens};

use crate::theme::{self, Theme, category_color};

pub const LINE_HEIGHT: f32 = 21.0;

/// The last text that was coloured.
#[derive(Default)]
pub struct Cache(Option<(LayoutJob, Theme)>);

impl Cache {
    pub fn job(&mut self, text: &str, theme: Theme) -> LayoutJob {
        self.0.take_if(|(job, old_theme)| job.text != text || *old_theme != theme);
        self.0.get_or_insert_with(|| (colored(text, theme), theme)).0.clone()
    }
}

fn colored(text: &str, theme: Theme) -> LayoutJob {
    let mut job = LayoutJob::default();
    let format = |color| TextFormat {
        line_height: Some(LINE_HEIGHT),
        valign: egui::Align::Center,
        ..TextFormat::simple(theme::code(), color)
    };
    job.append("", 0.0, format(theme.text));
    for line in text.split_inclusive('\n') {
        let bytes: Vec<_> = line.char_indices().map(|(at, _)| at).chain([line.len()]).collect();
        let tokens = tokens(line);
        let mut done = 0;
        for (index, token) in tokens.iter().enumerate() {
            let color = match category(&tokens, index) {
                _ if matches!(token.kind, TokenKind::Comment(_)) => theme.quiet,
                Some(category) => theme.readable(category_color(category)),
                None => continue,
            };
            let start = bytes[token.span.start as usize];
            let end = bytes[token.span.end as usize];
            job.append(&line[done..start], 0.0, format(theme.text));
            job.append(&line[start..end], 0.0, format(color));
            done = end;
        }
        job.append(&line[done..], 0.0, format(theme.text));
    }
    job
}

fn category(tokens: &[Token], index: usize) -> Option<Category> {
    let next = tokens.get(index + 1);
    match &tokens[index].kind {
        TokenKind::Number(_) => Some(Category::Maths),
        TokenKind::Text(_) => Some(Category::Looks),
        TokenKind::Word(word) if is_reserved(word) => Some(Category::Control),
        TokenKind::Word(word)
            if matches!(word.key(), "add" | "on" | "global" | "as")
                && next.is_some_and(|next| next.word().is_some()) =>
        {
            Some(Category::Control)
        }
        TokenKind::Word(word)
            if matches!(word.key(), "meanwhile" | "continue")
                && index == 0
                && next.is_none_or(|next| {
                    next.is(":") || matches!(next.kind, TokenKind::Comment(_))
                }) =>
        {
            Some(Category::Control)
        }
        TokenKind::Word(word) if next.is_some_and(|next| next.is("(")) => Some(
            COMMANDS
                .iter()
                .find(|row| row.name == word.key())
                .map_or(Category::Functions, |row| row.category),
        ),
        _ => None,
    }
}

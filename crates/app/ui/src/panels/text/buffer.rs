//! The text as it is being typed, with its selection.

use std::ops::Range;

use runaway_program::text::{self, TokenKind};

const INDENT: &str = "    ";

/// Places count in bytes.
#[derive(Default)]
pub struct Buffer {
    text: String,
    /// The end of the selection that stays when the cursor moves.
    pub anchor: usize,
    pub cursor: usize,
}

impl Buffer {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn selection(&self) -> Range<usize> {
        self.anchor.min(self.cursor)..self.anchor.max(self.cursor)
    }

    pub fn go_to(&mut self, place: usize) {
        self.anchor = place;
        self.cursor = place;
    }

    /// Of a line, counted from 1.
    pub fn end_of_line(&self, line: u32) -> usize {
        let mut ends = self.text.match_indices('\n').map(|(end, _)| end);
        ends.nth((line as usize).saturating_sub(1)).unwrap_or(self.text.len())
    }

    /// The start of the line so many below the cursor's, or the end of the text that comes first.
    pub fn lines_from_cursor(&self, lines: isize) -> usize {
        let (above, below) = self.text.split_at(self.cursor);
        if lines > 0 {
            let end = below.match_indices('\n').nth(lines.unsigned_abs() - 1);
            end.map_or(self.text.len(), |(end, _)| self.cursor + end + 1)
        } else {
            above.rmatch_indices('\n').nth(lines.unsigned_abs()).map_or(0, |(end, _)| end + 1)
        }
    }

    fn line_start(&self, place: usize) -> usize {
        self.text[..place].rfind('\n').map_or(0, |newline| newline + 1)
    }

    /// Leaves the cursor after the new text.
    pub fn replace(&mut self, range: Range<usize>, new: &str) {
        self.go_to(range.start + new.len());
        self.text.replace_range(range, new);
    }

    pub fn insert(&mut self, new: &str) {
        self.replace(self.selection(), new);
    }

    /// Takes another version of the whole text, and puts the cursor where they differ.
    pub fn become_text(&mut self, new: String) {
        let is_same = |(old, new): &(u8, u8)| old == new;
        let start = self.text.bytes().zip(new.bytes()).take_while(is_same).count();
        let rest = self.text.bytes().skip(start).rev().zip(new.bytes().skip(start).rev());
        let end = new.len() - rest.take_while(is_same).count();
        self.go_to(if self.text.is_empty() { new.len() } else { new.ceil_char_boundary(end) });
        self.text = new;
    }

    /// The cursor stays in its line, wherever that has gone.
    pub fn become_text_around_cursor(&mut self, new: String) {
        let start = self.line_start(self.cursor);
        let (column, own) = (self.cursor - start, self.text[start..].split('\n').next());
        // Where it would be if all that changed were before it.
        let shifted = (start + new.len()).saturating_sub(self.text.len());
        let starts = [0].into_iter().chain(new.match_indices('\n').map(|(end, _)| end + 1));
        let distance = |&other: &usize| {
            let is_other = new[other..].split('\n').next() != own;
            (is_other, other.abs_diff(start).min(other.abs_diff(shifted)))
        };
        let found = starts.min_by_key(distance).unwrap_or(0);
        self.go_to(new.floor_char_boundary(found + column));
        self.text = new;
    }

    /// With the indent of the line that it ends, or a deeper one after a colon.
    pub fn break_line(&mut self) {
        let end = self.selection().start;
        let line = &self.text[self.line_start(end)..end];
        let mut tokens = text::tokens(line).into_iter();
        let last = tokens.rfind(|token| !matches!(token.kind, TokenKind::Comment(_)));
        let deeper = if last.is_some_and(|token| token.is(":")) { INDENT } else { "" };
        self.insert(&format!("\n{}{deeper}", &line[..line.len() - line.trim_start().len()]));
    }

    /// In an indent, it takes a whole level.
    pub fn backspace(&mut self) {
        let Range { start, end } = self.selection();
        let before = &self.text[..start];
        let spaces = before.len() - before.trim_end_matches(' ').len();
        let is_indent =
            spaces > 0 && matches!(before[..start - spaces].bytes().last(), None | Some(b'\n'));
        let bytes = match before.chars().next_back().filter(|_| start == end) {
            Some(_) if is_indent => (spaces - 1) % INDENT.len() + 1,
            letter => letter.map_or(0, char::len_utf8),
        };
        self.replace(start - bytes..end, "");
    }

    pub fn delete(&mut self) {
        let Range { start, end } = self.selection();
        let letter = self.text[end..].chars().next().filter(|_| start == end);
        self.replace(start..end + letter.map_or(0, char::len_utf8), "");
    }

    /// Indents the selected lines. With nothing selected, it types spaces up to the next stop.
    pub fn indent(&mut self) {
        if self.selection().is_empty() {
            let column = self.text[self.line_start(self.cursor)..self.cursor].chars().count();
            self.insert(&INDENT[column % INDENT.len()..]);
        } else {
            self.change_lines(|line| {
                if line.trim().is_empty() { line.to_owned() } else { format!("{INDENT}{line}") }
            });
        }
    }

    pub fn outdent(&mut self) {
        self.change_lines(|line| {
            let spaces = line.bytes().take(INDENT.len()).take_while(|&byte| byte == b' ').count();
            line.strip_prefix('\t').unwrap_or(&line[spaces..]).to_owned()
        });
    }

    /// `change` alters only the start of a line. The same text stays selected.
    fn change_lines(&mut self, change: impl Fn(&str) -> String) {
        let Range { start, end } = self.selection();
        let first = self.line_start(start);
        // A selection that ends at the start of a line has none of that line.
        let last = end - usize::from(end > start && self.text[..end].ends_with('\n'));
        let lines = first..self.text[last..].find('\n').map_or(self.text.len(), |rest| last + rest);
        let old: Vec<_> = self.text[lines.clone()].split('\n').collect();
        let new: Vec<_> = old.iter().map(|line| change(line)).collect();
        let changed = new.join("\n");

        let new_start = if start == first {
            first
        } else {
            (start + new[0].len()).saturating_sub(old[0].len()).max(first)
        };
        let last_start = first + changed.len() - new[new.len() - 1].len();
        let new_end = (end + changed.len()).saturating_sub(lines.len()).max(last_start);
        let is_forward = self.anchor <= self.cursor;
        self.text.replace_range(lines, &changed);
        (self.anchor, self.cursor) =
            if is_forward { (new_start, new_end) } else { (new_end, new_start) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `[` and `]` mark the selection.
    fn after(marked: &str, act: fn(&mut Buffer)) -> String {
        let text = marked.replace(['[', ']'], "");
        let anchor = marked.find('[').unwrap();
        let mut buffer = Buffer { text, anchor, cursor: marked.find(']').unwrap() - 1 };
        act(&mut buffer);
        buffer.text.insert(buffer.cursor, ']');
        buffer.text.insert(buffer.anchor, '[');
        buffer.text
    }

    #[test]
    fn tab_moves_whole_lines_and_keeps_them_selected() {
        assert_eq!(after("a\n[b\n\né\n]d", Buffer::indent), "a\n[    b\n\n    é\n]d");
        assert_eq!(after("a[b\nc]d", Buffer::indent), "    a[b\n    c]d");
        assert_eq!(after("a[]b", Buffer::indent), "a   []b");
        assert_eq!(after("  [  a\n\tb\n  c]", Buffer::outdent), "[a\nb\nc]");
        assert_eq!(after("a\n  []  é", Buffer::outdent), "a\n[]é");
        assert_eq!(after("[]a", Buffer::outdent), "[]a");
    }

    #[test]
    fn backspace_takes_a_level_of_an_indent_and_otherwise_a_letter() {
        assert_eq!(after("a\n        []", Buffer::backspace), "a\n    []");
        assert_eq!(after("      []b", Buffer::backspace), "    []b");
        assert_eq!(after("a    []", Buffer::backspace), "a   []");
        assert_eq!(after("é[]", Buffer::backspace), "[]");
        assert_eq!(after("    [a]", Buffer::backspace), "    []");
        assert_eq!(after("[]", Buffer::backspace), "[]");
    }

    #[test]
    fn a_partners_lines_do_not_move_the_cursor_from_its_own() {
        let mut buffer = Buffer::default();
        buffer.become_text("a()\nada.mo\nb()\n".into());
        buffer.go_to(10);
        buffer.become_text_around_cursor("é()\na()\nada.mo\nb()\nc()\n".into());
        assert_eq!(&buffer.text()[..buffer.cursor], "é()\na()\nada.mo");
    }
}

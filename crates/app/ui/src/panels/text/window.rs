//! The stretch of the text that is laid out. For a long text, that is only the rows near the view.

use std::ops::Range;

/// A text up to this long is laid out whole, so that a screen reader has all of it.
const WHOLE_BYTES: usize = 20_000;
/// How many rows a window has above its middle, and below. It is more than any screen shows.
const HALF_ROWS: usize = 80;

/// What to make a window around.
#[derive(Clone, Copy)]
pub enum Middle {
    Row(usize),
    Byte(usize),
}

/// It stays right while the text changes only inside it.
#[derive(Clone, Copy, Default)]
pub struct Window {
    bytes_above: usize,
    bytes_below: usize,
    /// Its length when it was made.
    bytes: usize,
    /// A long line is wrapped over several rows.
    pub rows_above: usize,
    pub rows_below: usize,
    /// How many lines have ended before it.
    pub lines_above: usize,
    pub starts_mid_line: bool,
    /// In the whole text, when the window was made.
    pub lines: usize,
    /// How many letters fit in a row.
    pub columns: usize,
}

impl Window {
    pub fn new(text: &str, columns: usize, middle: Middle) -> Self {
        let mut starts = Vec::new();
        let mut start = 0;
        let mut lines = 0;
        for line in text.split('\n') {
            starts.push(start);
            if line.len() > columns {
                let breaks = line.char_indices().step_by(columns.max(1)).skip(1);
                starts.extend(breaks.map(|(at, _)| start + at));
            }
            start += line.len() + 1;
            lines += 1;
        }
        if text.len() <= WHOLE_BYTES {
            return Self { bytes: text.len(), lines, columns, ..Self::default() };
        }
        let middle = match middle {
            Middle::Row(row) => row.min(starts.len() - 1),
            Middle::Byte(byte) => starts.partition_point(|&start| start <= byte) - 1,
        };
        let rows = middle.saturating_sub(HALF_ROWS)..starts.len().min(middle + HALF_ROWS);
        let above = &text[..starts[rows.start]];
        let through = starts.get(rows.end).map_or(text, |&next| &text[..next]);
        // The last line's own end would lay out as a row of its own.
        let end = through.len() - usize::from(rows.end < starts.len() && through.ends_with('\n'));
        Self {
            bytes_above: above.len(),
            bytes_below: text.len() - end,
            bytes: end - above.len(),
            rows_above: rows.start,
            rows_below: starts.len() - rows.end,
            lines_above: above.matches('\n').count(),
            starts_mid_line: !above.is_empty() && !above.ends_with('\n'),
            lines,
            columns,
        }
    }

    pub fn range(&self, text: &str) -> Range<usize> {
        self.bytes_above..text.len().saturating_sub(self.bytes_below)
    }

    /// Whether a few keys at this place would change only what is inside it.
    pub fn is_well_around(&self, byte: usize, text: &str) -> bool {
        let Range { start, end } = self.range(text);
        let margin = self.bytes / 8;
        (start == 0 || byte >= start + margin) && (end == text.len() || byte + margin <= end)
    }

    /// Whether so much has been typed or deleted that it should be made again.
    pub fn is_outgrown(&self, text: &str) -> bool {
        let made_for = self.bytes_above + self.bytes + self.bytes_below;
        text.len().abs_diff(made_for) > self.bytes / 16 || text.get(self.range(text)).is_none()
    }
}

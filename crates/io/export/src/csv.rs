//! A table with a row for each frame, and six columns for each part.
//!
//! Names are only in the headings, each with an ending such as `.yaw`, so no spreadsheet takes one
//! for a date or a number.

use std::fmt::Write as _;

use runaway_runtime::{Run, Stage, Time};

use crate::Options;

/// Tells spreadsheets that a table is UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
const COLUMNS: [&str; 6] = ["x", "y", "z", "yaw", "pitch", "roll"];

#[derive(Default)]
pub struct Table {
    /// Each with how many parts it has cells for. Copies that are made later add columns.
    rows: Vec<(String, usize)>,
    /// Summed over the rows.
    bytes: usize,
    parts: usize,
}

/// To a millionth, and never with an exponent.
pub fn number(value: f64) -> f64 {
    (value * 1e6).round() / 1e6 + 0.0
}

impl Table {
    /// Returns whether it has got to the end.
    pub fn record(&mut self, run: &mut Run, options: &Options, work: u32) -> bool {
        let first = run.work();
        let mut own = 0;
        while run.work() - first + own < work.into() {
            let time =
                Time::from_seconds(self.rows.len() as f64 / f64::from(options.frames_a_second))
                    .min(options.length);
            if !run.advance(time, work) {
                return false;
            }
            let stage = run.stage();
            let mut row = number(run.now().seconds()).to_string();
            let mut parts = 0;
            for (index, body) in stage.bodies().iter().enumerate() {
                for (_, position, angles) in stage.readings(index, run.now()) {
                    for value in position.to_array().into_iter().chain(angles.0) {
                        _ = if body.exists {
                            write!(row, ",{}", number(value))
                        } else {
                            write!(row, ",")
                        };
                    }
                    parts += 1;
                }
            }
            own += 10 + 100 * parts as u64;
            self.bytes += row.len();
            self.parts += parts;
            self.rows.push((row, parts));
            if time == options.length || run.outcome().is_some() {
                return true;
            }
        }
        false
    }

    /// With the commas of the empty cells that earlier rows will need for later copies.
    pub fn bytes(&self) -> usize {
        let widest = self.rows.last().map_or(0, |(_, parts)| *parts);
        let missing_parts = widest.saturating_mul(self.rows.len()).saturating_sub(self.parts);
        self.bytes.saturating_add(missing_parts.saturating_mul(COLUMNS.len()))
    }

    pub fn finish(self, stage: &Stage) -> Vec<u8> {
        let names = stage.bodies().iter().flat_map(|body| {
            body.model.posable_parts().map(|part| body.model.dotted_name(&body.name, part))
        });
        let names: Vec<_> = names.collect();
        let mut text = BYTE_ORDER_MARK.to_owned() + "time";
        for name in &names {
            for column in &COLUMNS {
                _ = write!(text, ",{name}.{column}");
            }
        }
        for (row, parts) in self.rows {
            _ = write!(text, "\r\n{row}{}", ",".repeat(COLUMNS.len() * (names.len() - parts)));
        }
        (text + "\r\n").into_bytes()
    }
}

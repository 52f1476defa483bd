//! Tables of what a program works out: its chart, and its shared variables.

use std::collections::BTreeSet;

use runaway_runtime::{Run, Series, Time, number_words};

use crate::csv::{BYTE_ORDER_MARK, number};
use crate::{ExportFault, Options};

/// Any text but a number is quoted. One that a spreadsheet would take for a formula is also given
/// the apostrophe that marks it as text.
fn cell(text: &str) -> String {
    if text.is_empty() || text.parse::<f64>().is_ok_and(f64::is_finite) && !text.starts_with('+') {
        return text.to_owned();
    }
    let mark = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("\"{mark}{}\"", text.replace('"', "\"\""))
}

fn row(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(|text| cell(&text)).collect::<Vec<_>>().join(",") + "\r\n"
}

/// A row for each point, in the order of time. Points of the same number and time share one.
pub fn chart(chart: &[Series]) -> Result<Vec<u8>, ExportFault> {
    if chart.is_empty() {
        return Err(ExportFault::NoChart);
    }
    let points = chart.iter().flat_map(|series| series.points.iter().enumerate());
    let rows: BTreeSet<_> = points.map(|(index, &(time, _))| (time, index)).collect();
    let names = chart.iter().map(|series| series.name.to_string());
    let mut text = BYTE_ORDER_MARK.to_owned()
        + &row(["point", "time"].map(str::to_owned).into_iter().chain(names));
    for (time, index) in rows {
        let values = chart.iter().map(|series| match series.points.get(index) {
            Some(&(own, value)) if own == time => number_words(value),
            _ => String::new(),
        });
        text += &row([(index + 1).to_string(), number(time.seconds()).to_string()]
            .into_iter()
            .chain(values));
    }
    Ok(text.into_bytes())
}

/// A row for each frame, and a column for each variable.
#[derive(Default)]
pub struct Variables {
    text: String,
    rows: u32,
}

impl Variables {
    /// Returns whether it has got to the end.
    pub fn record(&mut self, run: &mut Run, options: &Options, work: u32) -> bool {
        if self.text.is_empty() {
            let names = run.printed_variables().map(|(name, _)| name.to_string());
            self.text =
                BYTE_ORDER_MARK.to_owned() + &row(["time".to_owned()].into_iter().chain(names));
        }
        let (first_work, first_bytes) = (run.work(), self.bytes());
        while run.work() - first_work + 10 * (self.bytes() - first_bytes) as u64 <= work.into() {
            let seconds = f64::from(self.rows) / f64::from(options.frames_a_second);
            let time = Time::from_seconds(seconds).min(options.length);
            if !run.advance(time, work) {
                return false;
            }
            let values = run.printed_variables().map(|(_, value)| value);
            self.text += &row([number(run.now().seconds()).to_string()].into_iter().chain(values));
            self.rows += 1;
            if time == options.length || run.outcome().is_some() {
                return true;
            }
        }
        false
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn finish(self) -> Vec<u8> {
        self.text.into_bytes()
    }
}

//! A table of marks, by student and check. A pile of files and a live class both fill one.

use std::collections::BTreeMap;
use std::rc::Rc;

use runaway_lesson::{Check, Lesson, Miss, Report};
use runaway_words::tr;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Judged(Rc<Lesson>, Report),
    /// It is an answer to no lesson, so only the tutor can judge it.
    Open,
    /// It is an answer to the lesson of this title, and not to the one that is being marked.
    Astray(String),
    /// With why.
    Unreadable(String),
}

impl Mark {
    /// `None` is one that has yet to be marked.
    pub fn words(mark: Option<&Self>) -> String {
        tr!(match mark {
            None => "marks-waiting",
            Some(Self::Judged(_, report)) if report.is_passed => "marks-passed",
            Some(Self::Judged(..)) => "marks-not-yet",
            Some(Self::Open) => "marks-open",
            Some(Self::Astray(_)) => "marks-astray",
            Some(Self::Unreadable(_)) => "marks-unreadable",
        })
    }

    pub fn report(&self) -> Option<&Report> {
        if let Self::Judged(_, report) = self { Some(report) } else { None }
    }

    /// `None` unless it has been judged.
    pub fn is_passed(&self) -> Option<bool> {
        Some(self.report()?.is_passed)
    }

    /// Why it has not passed. Empty if it has.
    pub fn hint(&self) -> &str {
        match self {
            Self::Judged(_, report) if !report.is_passed => report.hint(),
            Self::Astray(words) | Self::Unreadable(words) => words,
            Self::Judged(..) | Self::Open => "",
        }
    }

    /// What went wrong in one check, or else first of all.
    pub fn miss(&self, check: Option<usize>) -> Option<&Miss> {
        let report = self.report()?;
        check.map_or_else(|| report.first_miss(), |check| report.misses.get(check)?.as_ref())
    }

    /// What it earned, and what it could have. Both are empty unless it has been judged.
    pub fn points(mark: Option<&Self>) -> [String; 2] {
        match mark {
            Some(Self::Judged(lesson, report)) => {
                [report.points, lesson.points()].map(|points| points.to_string())
            }
            _ => Default::default(),
        }
    }
}

/// One thing that went wrong, and for how many.
#[derive(Debug, PartialEq)]
pub struct Mistake {
    pub students: usize,
    /// `None` for a program that could not be run to its end.
    pub check: Option<usize>,
    pub words: String,
}

/// The commonest first. A program that cannot run counts once, and not for each check.
pub fn mistakes<'a>(marks: impl Iterator<Item = &'a Mark>) -> Vec<Mistake> {
    let mut counts: BTreeMap<(Option<usize>, &str), usize> = BTreeMap::new();
    for mark in marks {
        let Mark::Judged(lesson, report) = mark else { continue };
        let missed = lesson.checks.iter().zip(&report.misses).enumerate();
        let missed = missed.filter(|(_, (_, miss))| miss.is_some() && report.trouble.is_none());
        let checks = missed.map(|(index, (check, _))| (Some(index), check.hint.as_str()));
        for key in checks.chain(report.trouble.iter().map(|it| (None, it.hint.as_str()))) {
            *counts.entry(key).or_default() += 1;
        }
    }
    let mistake = |((check, words), students): ((_, &str), _)| Mistake {
        students,
        check,
        words: words.to_owned(),
    };
    let mut mistakes: Vec<_> = counts.into_iter().map(mistake).collect();
    mistakes.sort_by_key(|mistake| std::cmp::Reverse(mistake.students));
    mistakes
}

/// The points for each check of `lesson`. They are empty unless it was judged by that one.
pub fn check_cells(lesson: &Lesson, mark: Option<&Mark>) -> Vec<String> {
    let report = match mark {
        Some(Mark::Judged(own, report)) if **own == *lesson => Some(report),
        _ => None,
    };
    let cell = |(index, check): (usize, &Check)| {
        let points = |miss: &Option<Miss>| if miss.is_none() { check.points() } else { 0 };
        report.map(|report| points(&report.misses[index]).to_string()).unwrap_or_default()
    };
    lesson.checks.iter().enumerate().map(cell).collect()
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula || cell.starts_with(['\t', '\r']) { format!("'{cell}") } else { cell.to_owned() }
}

/// The rows must all be of one length.
pub fn csv(rows: &[Vec<String>]) -> Vec<u8> {
    // Without the mark, Excel reads it in the computer's old encoding. Where cells are parted by
    // semicolons, the quotes keep one in a note from starting a cell.
    let mut builder = csv::WriterBuilder::new();
    let mut writer =
        builder.quote_style(csv::QuoteStyle::Always).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Into memory.
        _ = writer.write_record(row.iter().map(|cell| as_text(cell)));
    }
    writer.into_inner().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_no_formula() {
        let cells = ["=1+1", " @SUM(A1)", "-2", "Zoë"].map(as_text);
        assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'-2", "Zoë"]);
    }
}

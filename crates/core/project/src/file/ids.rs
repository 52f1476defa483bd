//! The `ids` key of a project file.
//!
//! Nothing else in the file refers to an id, so a project loses nothing if this key is dropped,
//! as the first release does when it saves, or if it no longer fits the program.

use std::collections::HashSet;

use runaway_program::{Author, BlockId, Program};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::document::{Counters, Document};
use crate::message::BlobHash;

const CHECK_DIGITS: usize = 16;
/// No real editing gets this far. Such a counter was typed in, and could leave no ids to give out.
const MOST_COUNTER: u32 = u32::MAX / 2;

/// Lists of ids are written like `0:1-5 2:7`: an author, and a counter or a run of them.
#[derive(Serialize, Deserialize)]
struct SavedIds {
    /// The id of each block, in the order of their lines.
    blocks: String,
    /// The start of the SHA-256 of the program that `blocks` is for.
    check: String,
    /// Each author's highest id, which may be that of a deleted block.
    last: String,
}

/// `None` if there is no need for the key. `source` is the program's lines as the file has them.
pub fn write(document: &Document, source: &str, line_numbers: &[u64]) -> Option<Json> {
    let last: Vec<_> = document.counters.last_ids().collect();
    let ids: Vec<_> = document.program.walk().map(|block| block.id).collect();
    let are_line_numbers = ids.iter().map(|id| id.0).eq(line_numbers.iter().copied());
    let was_never_opened = last.is_empty();
    if was_never_opened || are_line_numbers && last == ids.last().copied().as_slice() {
        return None;
    }
    let saved =
        SavedIds { blocks: write_list(&ids), last: write_list(&last), check: check(source) };
    serde_json::to_value(saved).ok()
}

/// Gives the blocks their saved ids, or new ones if those do not fit. If the key cannot be read at
/// all, they keep their line numbers.
pub fn read(key: Json, source: &str, program: &mut Program) -> Counters {
    let mut counters = Counters::default();
    let Ok(saved) = serde_json::from_value::<SavedIds>(key) else { return counters };
    let count = program.walk().count();
    let Some(last) = read_list(&saved.last, saved.last.len()) else { return counters };
    counters.extend(last);
    let ids = read_list(&saved.blocks, count).filter(|ids| {
        let distinct: HashSet<_> = ids.iter().collect();
        distinct.len() == count && saved.check == check(source)
    });
    counters.extend(ids.iter().flatten().copied());

    let last = counters.last(Author::default());
    if last > MOST_COUNTER {
        return Counters::default();
    }
    let new_ids = || {
        (last + 1..).take(count).map(|counter| BlockId::new(Author::default(), counter)).collect()
    };
    let ids = ids.unwrap_or_else(new_ids);
    counters.extend(ids.iter().copied());
    let mut ids = ids.into_iter();
    for top in &mut program.blocks {
        top.for_each_mut(&mut |block| block.id = ids.next().unwrap_or_default());
    }
    counters
}

fn check(source: &str) -> String {
    let mut digits = BlobHash::of(source.as_bytes()).to_string();
    digits.truncate(CHECK_DIGITS);
    digits
}

fn write_list(ids: &[BlockId]) -> String {
    let runs = ids.chunk_by(|left, right| {
        left.author() == right.author() && left.counter().checked_add(1) == Some(right.counter())
    });
    let write_run = |run: &[BlockId]| {
        let first = format!("{}:{}", run[0].author().0, run[0].counter());
        if run.len() == 1 { first } else { format!("{first}-{}", run[run.len() - 1].counter()) }
    };
    runs.map(write_run).collect::<Vec<_>>().join(" ")
}

/// `None` if it is malformed, or has more than `most` ids.
fn read_list(text: &str, most: usize) -> Option<Vec<BlockId>> {
    let mut ids = Vec::new();
    for run in text.split_whitespace() {
        let (author, counters) = run.split_once(':')?;
        let (first, last) = counters.split_once('-').unwrap_or((counters, counters));
        let author = Author(author.parse().ok()?);
        for counter in first.parse().ok()?..=last.parse().ok()? {
            if counter == 0 || ids.len() == most {
                return None;
            }
            ids.push(BlockId::new(author, counter));
        }
    }
    Some(ids)
}

//! A diff of two lists whose cost stays near-linear, however they differ.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, Interner, Token};

/// Myers's algorithm takes up to quadratic time, so longer lists are diffed a window at a time.
const WINDOW: usize = 1024;

/// The stretches in which two lists differ, as a range of each.
pub fn hunks<T: Hash + Eq>(
    old: impl Iterator<Item = T>,
    new: impl Iterator<Item = T>,
) -> Vec<[Range<usize>; 2]> {
    let mut interner = Interner::new(old.size_hint().0);
    let old: Vec<_> = old.map(|key| interner.intern(key)).collect();
    let new: Vec<_> = new.map(|key| interner.intern(key)).collect();
    let token_count = interner.num_tokens();

    let prefix = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let ends = old[prefix..].iter().rev().zip(new[prefix..].iter().rev());
    let suffix = ends.take_while(|(old, new)| old == new).count();
    let old_middle = prefix..old.len() - suffix;
    let new_middle = prefix..new.len() - suffix;

    // Without the items that only one list has, a long paste does not put the windows out of step.
    let (old_places, old_shared) =
        shared(&old, old_middle.clone(), &new[new_middle.clone()], token_count);
    let (new_places, new_shared) =
        shared(&new, new_middle.clone(), &old[old_middle.clone()], token_count);
    let pairs = common(&old_shared, &new_shared, token_count);
    let pairs = pairs.into_iter().map(|(old, new)| (old_places[old], new_places[new]));

    let mut hunks = Vec::new();
    let mut old_next = prefix;
    let mut new_next = prefix;
    for (old, new) in pairs.chain([(old_middle.end, new_middle.end)]) {
        if old > old_next || new > new_next {
            hunks.push([old_next..old, new_next..new]);
        }
        old_next = old + 1;
        new_next = new + 1;
    }
    hunks
}

/// The places and tokens of the items in `range` that `other` has too.
fn shared(
    list: &[Token],
    range: Range<usize>,
    other: &[Token],
    token_count: u32,
) -> (Vec<usize>, Vec<Token>) {
    let mut is_in_other = vec![false; token_count as usize];
    for token in other {
        is_in_other[token.0 as usize] = true;
    }
    range
        .map(|place| (place, list[place]))
        .filter(|(_, token)| is_in_other[token.0 as usize])
        .unzip()
}

/// A long common subsequence, as pairs of places.
fn common(old: &[Token], new: &[Token], token_count: u32) -> Vec<(usize, usize)> {
    let mut pairs = Vec::new();
    let mut diff = Diff::default();
    let mut old_start = 0;
    let mut new_start = 0;
    while old_start < old.len() && new_start < new.len() {
        let old_end = old.len().min(old_start + WINDOW);
        let new_end = new.len().min(new_start + WINDOW);
        diff.compute_with(
            Algorithm::Myers,
            &old[old_start..old_end],
            &new[new_start..new_end],
            token_count,
        );
        let old_kept =
            (old_start..old_end).filter(|place| !diff.is_removed((place - old_start) as u32));
        let new_kept =
            (new_start..new_end).filter(|place| !diff.is_added((place - new_start) as u32));
        let found = old_kept.zip(new_kept);
        if old_end == old.len() && new_end == new.len() {
            pairs.extend(found);
            break;
        }

        // Pairs near the far edge may be there only because the window ends, so they wait.
        let old_half = old_start + WINDOW / 2;
        let new_half = new_start + WINDOW / 2;
        let count = pairs.len();
        for (old, new) in found {
            pairs.push((old, new));
            if old >= old_half || new >= new_half {
                break;
            }
        }
        if let Some(&(old, new)) = pairs[count..].last() {
            old_start = old + 1;
            new_start = new + 1;
        }
        // If that has not got far, the longer list gives way.
        if old_start < old_half && new_start < new_half {
            if old.len() - old_start > new.len() - new_start {
                old_start = old_half;
            } else {
                new_start = new_half;
            }
        }
    }
    pairs
}

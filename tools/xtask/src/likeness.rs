//! An order of byte strings in which each has much in common with those just before it, which is
//! all that gzip can refer back to.

use std::collections::{HashMap, VecDeque};

/// The length of the runs of bytes that are compared.
const RUN: usize = 6;
/// In bytes. With the string that comes next, it should fit in gzip's 32 KB.
const WINDOW: usize = 20_000;
/// A run that is in more strings than this is likely to be near at hand in any order.
const MOST_OWNERS: usize = 100;
/// A little under 1, so that a long string need not match as well as a short one.
const LENGTH_POWER: f64 = 0.85;

struct Run {
    /// The strings that have it.
    owners: Vec<usize>,
    /// How many of those are in the window.
    recent: usize,
}

/// How much each string shares with those in the window.
struct Likeness {
    runs: Vec<Run>,
    /// For each string, its places in `runs`.
    owned: Vec<Vec<usize>>,
    shared: Vec<f64>,
}

impl Likeness {
    fn new(strings: &[&[u8]]) -> Self {
        let mut places = HashMap::new();
        let mut runs = Vec::<Run>::new();
        let mut owned = vec![Vec::new(); strings.len()];
        for (index, string) in strings.iter().enumerate() {
            for bytes in string.windows(RUN) {
                let place = *places.entry(bytes).or_insert_with(|| {
                    runs.push(Run { owners: Vec::new(), recent: 0 });
                    runs.len() - 1
                });
                if runs[place].owners.last() != Some(&index) {
                    runs[place].owners.push(index);
                    owned[index].push(place);
                }
            }
        }
        Self { runs, owned, shared: vec![0.0; strings.len()] }
    }

    /// A string has come into the window, or has left it.
    fn note(&mut self, index: usize, has_come: bool) {
        for &place in &self.owned[index] {
            let run = &mut self.runs[place];
            run.recent = if has_come { run.recent + 1 } else { run.recent - 1 };
            if run.recent == usize::from(has_come) && run.owners.len() <= MOST_OWNERS {
                // A rare run has few other chances to be matched.
                let worth = if has_come { 1.0 } else { -1.0 } / (run.owners.len() as f64).sqrt();
                run.owners.iter().for_each(|&owner| self.shared[owner] += worth);
            }
        }
    }
}

/// Gives the strings' indices, taking at each step the one that is most like the window.
pub fn order(strings: &[&[u8]]) -> Vec<usize> {
    let mut likeness = Likeness::new(strings);
    let weight = |owned: &Vec<usize>| (owned.len() as f64 + 8.0).powf(-LENGTH_POWER);
    let mut left: Vec<_> = likeness.owned.iter().map(weight).enumerate().collect();
    let mut order = Vec::new();
    let (mut window, mut window_bytes) = (VecDeque::new(), 0);
    while !left.is_empty() {
        let (mut best, mut best_score) = (0, f64::MIN);
        for (place, &(index, weight)) in left.iter().enumerate() {
            let score = likeness.shared[index] * weight;
            if score > best_score {
                (best, best_score) = (place, score);
            }
        }
        let (next, _) = left.remove(best);
        order.push(next);
        likeness.note(next, true);
        window.push_back(next);
        window_bytes += strings[next].len();
        while let Some(old) = window.pop_front_if(|old| window_bytes - strings[*old].len() > WINDOW)
        {
            window_bytes -= strings[old].len();
            likeness.note(old, false);
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn like_strings_come_together_and_none_is_lost() {
        let strings = ["the quick brown fox", "0123456789", "", "a quick brown dog", "x123456789"];
        assert_eq!(order(&strings.map(str::as_bytes)), [0, 3, 1, 4, 2]);
    }
}

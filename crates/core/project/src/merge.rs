//! Brings others' changes into a text that one author is in the middle of typing.
//!
//! When that text next parses it stands for the whole program, so whatever it lacks is deleted.

use crate::edit::hunks;

/// `own` and `theirs` both began as `base`. Where both have changed a line, `own` wins.
pub fn merge(base: &str, own: &str, theirs: &str) -> String {
    let [base, own, theirs] = [base, own, theirs].map(|text| Vec::from_iter(text.split('\n')));
    let mut is_kept = vec![true; base.len()];
    // What comes before each line of `base`, and after the last: theirs, and then the author's own.
    let mut added = vec![[Vec::new(), Vec::new()]; base.len() + 1];
    for [old, new] in hunks(base.iter(), own.iter()) {
        added[old.start][1].extend(&own[new]);
        is_kept[old].fill(false);
    }
    for [old, new] in hunks(base.iter(), theirs.iter()) {
        let is_line_for_line = old.len() == new.len();
        for (offset, line) in theirs[new].iter().enumerate() {
            let place = old.start + if is_line_for_line { offset } else { 0 };
            if !is_line_for_line || is_kept[place] {
                added[place][0].push(line);
            }
        }
        is_kept[old].fill(false);
    }
    let lines = added.into_iter().enumerate().flat_map(|(place, before)| {
        before.into_iter().flatten().chain(base.get(place).filter(|_| is_kept[place])).copied()
    });
    lines.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::merge;

    #[test]
    fn both_authors_lines_are_kept() {
        let check = |own: &str, theirs: &str, expected: &str| {
            let [base, own, theirs] = ["a b c ", own, theirs].map(|text| text.replace(' ', "\n"));
            assert_eq!(merge(&base, &own, &theirs).replace('\n', " "), expected);
        };
        check("a b c (", "a b c d ", "a b c d (");
        check("a ( b c ", "a b d c ", "a ( b d c ");
        check("a b( c ", "b C ", "b( C ");
        check("a b( c ", "A B C ", "A b( C ");
        check("c( ", "a x b c ", "c( x ");
        check("", "a b c ", "");
    }
}

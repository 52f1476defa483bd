//! Sorting for code that reaches the browser, where each use of the standard library's adds a copy of all of it.

use std::cmp::Ordering;

/// Stable sorts that share one copy of the algorithm.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            swaps(self.len(), &|a, b| compare(&self[a], &self[b])).into_iter().for_each(|(a, b)| self.swap(a, b));
        }
    }
}

/// The swaps that put `count` items in order.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let (mut sources, mut swaps): (Vec<_>, _) = ((0..count).collect(), Vec::new());
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for start in 0..count {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start || source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_library() {
        for count in 0..60_u32 {
            let mut ours: Vec<_> = (0..count).map(|index| ((index * 37 + count).pow(2) % 11, index)).collect();
            let mut theirs = ours.clone();
            ours.order_by_key(|item| item.0);
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}

//! The rows of the command table that work on lists. Some take a text as the list of its letters.

use std::cmp::Ordering;

use runaway_program::table::{DataOp, Takes};
use runaway_program::{Fault, limits};

use super::operators::{gap, place};
use super::scripts::Script;
use super::{Fallible, Run};
use crate::heap::{Heap, ListRef, too_many_items};
use crate::number::{self, settled};
use crate::value::Value;

impl Run {
    /// Pops the row's subject and arguments, and gives its value if it has one.
    pub(super) fn work_on_data(
        &mut self,
        script: &mut Script,
        op: DataOp,
    ) -> Fallible<Option<Value>> {
        let last = script.pop();
        Ok(Some(match op {
            DataOp::Text(op) => self.work_on_text(script, op, last)?,
            DataOp::Len => Value::Number(self.length(last)? as f64),
            DataOp::Range => self.range(0.0, last.number()?, 1.0)?,
            DataOp::RangeFrom => self.range(script.pop().number()?, last.number()?, 1.0)?,
            DataOp::RangeBy => {
                let [first, end] = script.pop_many();
                self.range(first.number()?, end.number()?, last.number()?)?
            }
            DataOp::AppendTo | DataOp::Append => {
                let list = script.pop().list()?;
                return self.insert(list, self.heap.items(list).len(), last).map(|()| None);
            }
            DataOp::Insert => {
                let [list, index] = script.pop_many();
                let index = gap(index, self.heap.items(list.list()?).len())?;
                return self.insert(list.list()?, index, last).map(|()| None);
            }
            DataOp::Remove => {
                let list = script.pop();
                let index = self.index_of(Value::List(list.list()?), last)?;
                return self.pop_item(list.list()?, index).map(|_| None);
            }
            DataOp::Pop => self.pop_item(last.list()?, Value::Number(-1.0))?,
            DataOp::PopAt => self.pop_item(script.pop().list()?, last)?,
            DataOp::Index => self.index_of(script.pop(), last)?,
            DataOp::Count => Value::Number(self.count(script.pop(), last)? as f64),
            DataOp::Min => self.extreme(last, f64::min)?,
            DataOp::Max => self.extreme(last, f64::max)?,
            DataOp::Sum => {
                self.spend(self.length(last)?);
                let mut items = self.heap.items(last.list()?).iter();
                Value::finite(
                    items
                        .try_fold(0.0, |sum, item| item.number().map(|it| number::sum(sum, it)))?,
                )?
            }
            DataOp::Sorted => self.sorted(script.pop(), last.truth()?)?,
            DataOp::Reversed => {
                let list = self.listed(last)?;
                self.spend(self.heap.items(list).len());
                self.heap.new_list(self.heap.items(list).iter().rev().copied().collect())
            }
            DataOp::Pick => {
                let list = self.listed(last)?;
                let index = self.any_below(self.heap.items(list).len());
                *self.heap.items(list).get(index).ok_or(Fault::NothingToTake)?
            }
            DataOp::Shuffle => {
                let count = self.heap.items(last.list()?).len();
                for index in (1..count).rev() {
                    let other = self.any_below(index + 1);
                    self.heap.reorder(last.list()?).swap(index, other);
                }
                self.spend(4 * count);
                self.changed += 1;
                last
            }
        }))
    }

    fn any_below(&mut self, count: usize) -> usize {
        (self.chance() * count as f64) as usize
    }

    /// The items of a list, or the letters of a text.
    pub(super) fn length(&self, value: Value) -> Fallible<usize> {
        match value {
            Value::List(list) => Ok(self.heap.items(list).len()),
            Value::Text(text) => Ok(self.heap.letters(text)),
            _ => Err(value.is_not(Takes::ListOrText)),
        }
    }

    /// A list as it is, or the letters of a text as a new one.
    #[inline]
    pub(super) fn listed(&mut self, value: Value) -> Fallible<ListRef> {
        match value {
            Value::List(list) => Ok(list),
            Value::Text(text) => {
                let text = self.heap.text(text).to_owned();
                self.list_of_texts(text.split_inclusive(|_| true))?.list()
            }
            _ => Err(value.is_not(Takes::ListOrText)),
        }
    }

    fn insert(&mut self, list: ListRef, index: usize, item: Value) -> Fallible {
        let count = self.heap.items(list).len();
        let work = self.heap.put(list, count, item)?;
        let moved = &mut self.heap.reorder(list)[index..];
        moved.copy_within(..count - index, 1);
        moved[0] = item;
        self.spend(work + (count - index) / 16);
        self.changed += 1;
        Ok(())
    }

    fn pop_item(&mut self, list: ListRef, index: Value) -> Fallible<Value> {
        let count = Some(self.heap.items(list).len()).filter(|&count| count > 0);
        let index = place(index, count.ok_or(Fault::NothingToTake)?)?;
        self.spend((self.heap.items(list).len() - index) / 16);
        self.changed += 1;
        Ok(self.heap.take(list, index))
    }

    /// The first index of an item in a list, or of one text in another.
    pub(super) fn find(&mut self, whole: Value, wanted: Value) -> Fallible<Option<usize>> {
        let mut work = 0;
        let found = match whole {
            Value::Text(text) => {
                let text = self.heap.text(text);
                work = text.len() / 8;
                text.find(self.heap.text(wanted.text()?)).map(|byte| text[..byte].chars().count())
            }
            Value::List(list) => {
                self.heap.items(list).iter().position(|&it| self.heap.equal(it, wanted, &mut work))
            }
            _ => return Err(whole.is_not(Takes::ListOrText)),
        };
        self.spend(work);
        Ok(found)
    }

    fn index_of(&mut self, whole: Value, wanted: Value) -> Fallible<Value> {
        let index = self.find(whole, wanted)?;
        let index = index.ok_or_else(|| Fault::NotFound { item: self.quoted(wanted) })?;
        Ok(Value::Number(index as f64))
    }

    fn count(&mut self, whole: Value, wanted: Value) -> Fallible<usize> {
        let mut work = self.length(whole)? / 8;
        let count = match whole {
            Value::Text(text) => {
                self.heap.text(text).matches(self.heap.text(wanted.text()?)).count()
            }
            list => {
                let items = self.heap.items(list.list()?).iter();
                items.filter(|&&item| self.heap.equal(item, wanted, &mut work)).count()
            }
        };
        self.spend(work);
        Ok(count)
    }

    fn extreme(&mut self, list: Value, pick: fn(f64, f64) -> f64) -> Fallible<Value> {
        self.spend(self.heap.items(list.list()?).len());
        let (first, rest) = self.heap.items(list.list()?).split_first().ok_or(Fault::EmptyList)?;
        let best = rest
            .iter()
            .try_fold(first.number()?, |best, item| item.number().map(|it| pick(best, it)));
        best.map(Value::Number)
    }

    fn range(&mut self, first: f64, end: f64, step: f64) -> Fallible<Value> {
        if step == 0.0 {
            return Err(Box::new(Fault::ZeroStep));
        }
        let [first, step] = [first, step].map(settled);
        let count = settled(number::sum(end, -first) / step).ceil() as usize;
        if count > limits::ITEMS {
            return Err(too_many_items());
        }
        self.spend(count);
        let item = |index: usize| match index as f64 * step {
            gone if step == 1.0 => first + gone,
            gone => number::sum(first, gone),
        };
        Ok(self.heap.new_list((0..count).map(item).map(Value::Number).collect()))
    }

    /// Numbers go by size, texts by their letters, and lists by their first items that differ.
    fn sorted(&mut self, unsorted: Value, is_reversed: bool) -> Fallible<Value> {
        let list = self.listed(unsorted)?;
        let items = self.heap.items(list);
        let mut marks = Vec::new();
        let mut keys = Vec::new();
        for (index, &item) in items.iter().enumerate() {
            let start = marks.len();
            Mark::spell(item, &self.heap, 0, &mut marks)?;
            keys.push((start..marks.len(), index));
        }
        // Equal items stay in their order, either way round.
        keys.sort_unstable_by(|(a, first), (b, second)| {
            let order = marks[a.clone()].partial_cmp(&marks[b.clone()]).unwrap_or(Ordering::Equal);
            if is_reversed { order.reverse() } else { order }.then(first.cmp(second))
        });
        for pair in keys.windows(2) {
            let mut both = marks[pair[0].0.clone()].iter().zip(&marks[pair[1].0.clone()]);
            if both.find(|(a, b)| a != b).is_some_and(|(a, b)| !a.can_be_put_beside(b)) {
                return Err(Box::new(Fault::MixedSort));
            }
        }
        let work = 20 * marks.len();
        let items = keys.iter().map(|&(_, index)| items[index]).collect();
        self.spend(work);
        Ok(self.heap.new_list(items))
    }
}

/// A piece of an item that is being sorted. Spelt out flat like this, any two items have an order.
/// No number of a run is NaN.
#[derive(PartialEq, PartialOrd)]
enum Mark<'a> {
    /// It is the least, so a list comes before a longer one that starts with it.
    EndOfList,
    StartOfList,
    Truth(bool),
    Number(f64),
    Text(&'a str),
    /// A character, say. They are all alike.
    Other,
}

impl<'a> Mark<'a> {
    fn spell(value: Value, heap: &'a Heap, depth: usize, marks: &mut Vec<Self>) -> Fallible {
        // One list can be in another many times over.
        if marks.len() > 2 * limits::ITEMS || depth > limits::NESTING {
            return Err(too_many_items());
        }
        let last = match value {
            Value::List(list) => {
                marks.push(Self::StartOfList);
                for &item in heap.items(list) {
                    Self::spell(item, heap, depth + 1, marks)?;
                }
                Self::EndOfList
            }
            Value::Bool(truth) => Self::Truth(truth),
            Value::Number(number) => Self::Number(number),
            Value::Text(text) => Self::Text(heap.text(text)),
            _ if depth == 0 => return Err(Box::new(Fault::MixedSort)),
            _ => Self::Other,
        };
        marks.push(last);
        Ok(())
    }

    fn can_be_put_beside(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
            || [self, other].contains(&&Self::EndOfList)
    }
}

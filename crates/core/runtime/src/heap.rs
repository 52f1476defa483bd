//! Lists and texts, in arenas that are cloned with the run. A shared pointer would let a snapshot
//! change.

use std::collections::HashSet;

use runaway_program::{Fault, limits};
use runaway_words::thousands;

use crate::number;
use crate::value::Value;

/// The least that is allocated between collections. It is little, since every snapshot copies the
/// garbage too.
const LEAST_GARBAGE: usize = 200;
/// How far past the limit the heap may get before that is noticed.
const SLACK: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ListRef(u32);

/// The start of a buffer. Joining text to the end of a whole buffer extends it in place, so
/// building text is linear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextRef {
    buffer: u32,
    bytes: u32,
}

impl TextRef {
    pub fn buffer(self) -> usize {
        self.buffer as usize
    }
}

#[derive(Clone, Debug, Default)]
struct List {
    items: Vec<Value>,
    /// It has been an item of some list. Only such a list can be part of a cycle.
    was_nested: bool,
}

#[derive(Clone, Debug, Default)]
struct Buffer {
    text: String,
    letters: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Heap {
    lists: Vec<List>,
    buffers: Vec<Buffer>,
    free_lists: Vec<u32>,
    free_buffers: Vec<u32>,
    /// The first buffers hold the program's own texts. They never change, and do not count towards
    /// the limit.
    constants: usize,
    /// Items and letters that the last collection kept.
    live: usize,
    /// Items and letters added since then.
    added: usize,
    /// Lists and texts made since then.
    made: usize,
    /// The roots and the slots that the last collection looked through and left.
    searched: usize,
}

pub fn too_many_items() -> Box<Fault> {
    Box::new(Fault::TooManyItems { most: thousands(limits::ITEMS) })
}

fn place<T>(arena: &mut Vec<T>, free: &mut Vec<u32>, item: T) -> u32 {
    if let Some(index) = free.pop() {
        arena[index as usize] = item;
        return index;
    }
    arena.push(item);
    arena.len() as u32 - 1
}

impl Heap {
    /// Only before anything else is made.
    pub fn constant(&mut self, text: &str) -> Value {
        let value = self.new_text(text.to_owned());
        self.constants = self.buffers.len();
        self.added = 0;
        self.made = 0;
        value
    }

    pub fn constants(&self) -> usize {
        self.constants
    }

    /// Takes the constants of `other`, among which its own have these `places`. Gives what each
    /// text has then become.
    pub fn replace_constants<'a>(
        &mut self,
        other: &Self,
        places: &'a [u32],
    ) -> impl Fn(TextRef) -> TextRef + use<'a> {
        let [before, after] = [self.constants, other.constants].map(|count| count as u32);
        let made = self.buffers.split_off(self.constants);
        self.buffers = other.buffers.clone();
        self.buffers.extend(made);
        self.constants = other.constants;
        for free in &mut self.free_buffers {
            *free = *free - before + after;
        }
        move |text| {
            let constant = places.get(text.buffer()).copied();
            TextRef { buffer: constant.unwrap_or_else(|| text.buffer - before + after), ..text }
        }
    }

    /// Those of every list.
    pub fn all_items_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.lists.iter_mut().flat_map(|list| &mut list.items)
    }

    pub fn new_text(&mut self, text: String) -> Value {
        let bytes = text.len() as u32;
        let letters = text.chars().count();
        self.added += letters;
        self.made += 1;
        Value::Text(TextRef {
            buffer: place(&mut self.buffers, &mut self.free_buffers, Buffer { text, letters }),
            bytes,
        })
    }

    pub fn text(&self, text: TextRef) -> &str {
        &self.buffers[text.buffer as usize].text[..text.bytes as usize]
    }

    pub fn letters(&self, text: TextRef) -> usize {
        let buffer = &self.buffers[text.buffer as usize];
        if buffer.text.len() == text.bytes as usize {
            buffer.letters
        } else {
            self.text(text).chars().count()
        }
    }

    pub fn join(&mut self, left: TextRef, right: &str) -> Value {
        let buffer = &mut self.buffers[left.buffer as usize];
        if (left.buffer as usize) < self.constants || buffer.text.len() != left.bytes as usize {
            return self.new_text([self.text(left), right].concat());
        }
        let letters = right.chars().count();
        buffer.text.push_str(right);
        buffer.letters += letters;
        self.added += letters;
        Value::Text(TextRef { bytes: buffer.text.len() as u32, ..left })
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Value {
        for &item in &items {
            self.note_nested(item);
        }
        self.added += items.len();
        self.made += 1;
        Value::List(ListRef(place(
            &mut self.lists,
            &mut self.free_lists,
            List { items, was_nested: false },
        )))
    }

    pub fn items(&self, list: ListRef) -> &[Value] {
        &self.lists[list.0 as usize].items
    }

    /// Sets the item at `index`, or adds one if that is the list's length. Returns the work that it
    /// took.
    pub fn put(&mut self, list: ListRef, index: usize, item: Value) -> Result<usize, Box<Fault>> {
        let mut work = 0;
        if let Value::List(inner) = item
            && (inner == list
                || self.lists[list.0 as usize].was_nested && self.holds(inner, list, &mut work))
        {
            return Err(Box::new(Fault::ListInsideItself));
        }
        self.note_nested(item);
        let items = &mut self.lists[list.0 as usize].items;
        match items.get_mut(index) {
            Some(old) => *old = item,
            None => {
                items.push(item);
                self.added += 1;
            }
        }
        Ok(work)
    }

    pub fn take(&mut self, list: ListRef, index: usize) -> Value {
        self.lists[list.0 as usize].items.remove(index)
    }

    /// Only for changing their order.
    pub fn reorder(&mut self, list: ListRef) -> &mut [Value] {
        &mut self.lists[list.0 as usize].items
    }

    fn note_nested(&mut self, item: Value) {
        if let Value::List(list) = item {
            self.lists[list.0 as usize].was_nested = true;
        }
    }

    fn holds(&self, outer: ListRef, wanted: ListRef, work: &mut usize) -> bool {
        let mut pending = vec![outer];
        let mut seen = HashSet::new();
        while let Some(list) = pending.pop() {
            *work += self.items(list).len();
            for item in self.items(list) {
                match *item {
                    Value::List(inner) if inner == wanted => return true,
                    Value::List(inner) if seen.insert(inner) => pending.push(inner),
                    _ => {}
                }
            }
        }
        false
    }

    /// Equality as programs see it: lists are equal when their items are. Adds the work that it
    /// took to `work`.
    pub fn equal(&self, left: Value, right: Value, work: &mut usize) -> bool {
        let mut pending = Vec::new();
        let mut seen = HashSet::new();
        let mut next = Some((left, right));
        while let Some(pair) = next.take().or_else(|| pending.pop()) {
            *work += 1;
            match pair {
                (Value::List(a), Value::List(b)) if self.items(a).len() == self.items(b).len() => {
                    // One list can be in another many times over, so each pair is opened once.
                    if a != b && seen.insert((a, b)) {
                        pending.extend(
                            self.items(a).iter().copied().zip(self.items(b).iter().copied()),
                        );
                    }
                }
                (Value::Text(a), Value::Text(b)) if self.text(a) == self.text(b) => {
                    *work += a.bytes as usize / 32;
                }
                (Value::Number(a), Value::Number(b)) if number::are_equal(a, b) => {}
                (a, b) if a == b => {}
                _ => return false,
            }
        }
        true
    }

    pub fn bytes(&self) -> usize {
        // Each buffer is an allocation of its own, with some waste.
        let lists =
            self.lists.iter().map(|list| size_of::<List>() + size_of_val(&list.items[..]) + 16);
        lists
            .chain(self.buffers.iter().map(|buffer| size_of::<Buffer>() + buffer.text.len() + 16))
            .sum()
    }

    pub fn wants_collection(&self) -> bool {
        // Close to the limit, collecting at each step past it would take quadratic time, so the
        // limit has some slack.
        let may_be_over = self.live + self.added > limits::ITEMS
            && (self.added > SLACK || self.live + SLACK <= limits::ITEMS);
        may_be_over || self.added + self.made > LEAST_GARBAGE + self.live + self.searched / 2
    }

    /// Frees all that `roots` do not reach, and refuses if what is left is too much. Returns the
    /// work that it took.
    pub fn collect(&mut self, roots: impl Iterator<Item = Value>) -> Result<usize, Box<Fault>> {
        let mut kept_lists = vec![false; self.lists.len()];
        let mut kept_bytes: Vec<Option<u32>> = vec![None; self.buffers.len()];
        let mut pending: Vec<Value> = roots.collect();
        let roots = pending.len();
        let work = roots + self.lists.len() + self.buffers.len();
        self.live = 0;
        while let Some(value) = pending.pop() {
            match value {
                Value::List(list) if !std::mem::replace(&mut kept_lists[list.0 as usize], true) => {
                    self.live += self.items(list).len();
                    pending.extend(
                        self.items(list)
                            .iter()
                            .filter(|item| matches!(item, Value::List(_) | Value::Text(_))),
                    );
                }
                Value::Text(text) => {
                    let kept = &mut kept_bytes[text.buffer as usize];
                    *kept = Some(text.bytes).max(*kept);
                }
                _ => {}
            }
        }

        self.lists.truncate(kept_lists.iter().rposition(|&kept| kept).map_or(0, |last| last + 1));
        self.free_lists.clear();
        for (index, list) in
            self.lists.iter_mut().enumerate().rev().filter(|(index, _)| !kept_lists[*index])
        {
            *list = List::default();
            self.free_lists.push(index as u32);
        }
        let used_buffers = kept_bytes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        self.buffers.truncate(used_buffers.max(self.constants));
        self.free_buffers.clear();
        for (index, buffer) in self.buffers.iter_mut().enumerate().skip(self.constants).rev() {
            let bytes = kept_bytes[index].unwrap_or(0) as usize;
            if bytes < buffer.text.len() {
                buffer.text = buffer.text[..bytes].to_owned();
                buffer.letters = buffer.text.chars().count();
            }
            self.live += buffer.letters;
            if kept_bytes[index].is_none() {
                self.free_buffers.push(index as u32);
            }
        }
        self.added = 0;
        self.made = 0;
        self.searched = roots + self.lists.len() + self.buffers.len();
        if self.live > limits::ITEMS { Err(too_many_items()) } else { Ok(work + self.live) }
    }
}

//! The rows of the command table that work on texts, and f-strings.

use runaway_program::table::TextOp;
use runaway_program::text::Separators;
use runaway_program::{Fault, limits};

use super::scripts::Script;
use super::{Fallible, Run};
use crate::heap::too_many_items;
use crate::number::settled;
use crate::value::Value;

/// No letter takes more than four bytes, so a longer text is surely past the limit.
const MOST_BYTES: usize = 4 * limits::ITEMS;

impl Run {
    /// `last` is the row's last argument, or else its subject. It pops any others.
    pub(super) fn work_on_text(
        &mut self,
        script: &mut Script,
        op: TextOp,
        last: Value,
    ) -> Fallible<Value> {
        let text = match op {
            TextOp::Str => self.words(last)?,
            TextOp::Float => return self.number_in(last).map(Value::Number),
            TextOp::Int => {
                return match settled(self.number_in(last)?) {
                    // As in Python, text must be of a whole number.
                    number if number.fract() != 0.0 && matches!(last, Value::Text(_)) => {
                        Err(Box::new(Fault::NotWhole { number: self.quoted(last) }))
                    }
                    number => Ok(Value::Number(number.trunc() + 0.0)),
                };
            }
            TextOp::Lower => self.read_text(last)?.to_lowercase(),
            TextOp::Upper => self.read_text(last)?.to_uppercase(),
            TextOp::Strip => self.read_text(last)?.trim().to_owned(),
            TextOp::Split => {
                let text = self.read_text(last)?;
                return self.list_of_texts(text.split_whitespace());
            }
            TextOp::SplitAt => {
                let text = self.read_text(script.pop())?;
                let separator = Some(self.read_text(last)?).filter(|it| !it.is_empty());
                return self.list_of_texts(text.split(&separator.ok_or(Fault::EmptySeparator)?));
            }
            TextOp::Replace => {
                let old = self.read_text(script.pop())?;
                let text = self.read_text(script.pop())?;
                let new = self.read_text(last)?;
                if text.matches(&old).count().saturating_mul(new.len()) > MOST_BYTES {
                    return Err(too_many_items());
                }
                text.replace(&old, &new)
            }
            TextOp::Join => {
                let separator = self.read_text(script.pop())?;
                let list = self.listed(last)?;
                self.joined(self.heap.items(list), &separator)?
            }
        };
        self.spend(text.len() / 4);
        Ok(self.heap.new_text(text))
    }

    fn read_text(&mut self, value: Value) -> Fallible<String> {
        let text = self.heap.text(value.text()?).to_owned();
        self.spend(text.len() / 4);
        Ok(text)
    }

    fn number_in(&mut self, value: Value) -> Fallible<f64> {
        match value {
            Value::Bool(truth) => Ok(f64::from(u8::from(truth))),
            Value::Text(_) => Separators::of_programs()
                .read(&self.read_text(value)?)
                .map_err(|_| Box::new(Fault::NotANumber { text: self.quoted(value) })),
            _ => value.number(),
        }
    }

    pub(super) fn list_of_texts<'t>(
        &mut self,
        texts: impl Iterator<Item = &'t str>,
    ) -> Fallible<Value> {
        let mut items = Vec::new();
        for text in texts {
            // Each is an item, and most have a letter as well.
            if 2 * items.len() >= limits::ITEMS {
                return Err(too_many_items());
            }
            items.push(self.heap.new_text(text.to_owned()));
        }
        self.spend(10 * items.len());
        Ok(self.heap.new_list(items))
    }

    /// Each as `print` shows it.
    fn joined(&self, values: &[Value], separator: &str) -> Fallible<String> {
        let mut text = String::new();
        for (index, &value) in values.iter().enumerate() {
            text.extend([if index == 0 { "" } else { separator }, &self.words(value)?]);
            if text.len() > MOST_BYTES {
                return Err(too_many_items());
            }
        }
        Ok(text)
    }

    #[inline(never)]
    pub(super) fn make_text(
        &mut self,
        script: &mut Script,
        count: u32,
        is_spaced: bool,
    ) -> Fallible {
        let first = script.stack.len() - count as usize;
        let text = self.joined(&script.stack[first..], if is_spaced { " " } else { "" })?;
        script.stack.truncate(first);
        self.spend(10 + text.len() / 8);
        let text = self.heap.new_text(text);
        self.push_new(script, text)
    }
}

//! Values put into words and JSON.

use runaway_program::{Expr, Name, limits};
use serde_json::Value as Json;

use super::{Fallible, Run};
use crate::heap::too_many_items;
use crate::number_words;
use crate::sample::json_number;
use crate::value::Value;

/// Stands for lists that are nested too deeply, or repeated too often, to write out.
const LEFT_OUT: &str = "…";
const POINTER: &str = "pointer";

impl Run {
    /// As `print` shows it.
    pub(super) fn words(&self, value: Value) -> Fallible<String> {
        let mut text = String::new();
        // No letter takes more than four bytes.
        if self.write(value, 0, 4 * limits::ITEMS, &mut text) {
            Ok(text)
        } else {
            Err(too_many_items())
        }
    }

    /// Stops, and returns false, once a list has made `text` longer than `most_bytes`.
    fn write(&self, value: Value, depth: usize, most_bytes: usize, text: &mut String) -> bool {
        match value {
            Value::Number(number) => *text += &number_words(number),
            Value::Bool(truth) => *text += if truth { "true" } else { "false" },
            Value::Text(content) if depth == 0 => *text += self.heap.text(content),
            Value::Text(content) => *text += &Expr::text(self.heap.text(content)).to_string(),
            Value::Part(part) => *text += &self.stage.name(part),
            Value::Pointer => *text += POINTER,
            Value::List(list) if depth < limits::NESTING => {
                text.push('[');
                for (index, &item) in self.heap.items(list).iter().enumerate() {
                    *text += if index == 0 { "" } else { ", " };
                    if text.len() > most_bytes || !self.write(item, depth + 1, most_bytes, text) {
                        return false;
                    }
                }
                text.push(']');
            }
            Value::Unset => {}
            Value::List(_)
            | Value::AnyOf(_)
            | Value::Variable(_)
            | Value::Name(_)
            | Value::Count(_) => *text += LEFT_OUT,
        }
        true
    }

    /// A value cut down to fit a label.
    pub(super) fn brief(&self, value: Value) -> String {
        const MOST_LETTERS: usize = 60;
        let mut text = String::new();
        let is_whole = match value {
            Value::Number(number) if number.abs() >= 0.001 && number.abs() < 1e9 => {
                return number_words((number * 1000.0).round() / 1000.0);
            }
            Value::Text(content) => {
                text.extend(self.heap.text(content).chars().take(MOST_LETTERS + 1));
                true
            }
            _ => self.write(value, 0, 4 * MOST_LETTERS, &mut text),
        };
        match text.char_indices().nth(MOST_LETTERS) {
            None if is_whole => text,
            end => text[..end.map_or(text.len(), |(end, _)| end)].to_owned() + LEFT_OUT,
        }
    }

    /// Each shared variable as `print` shows it, which is blank until it is set.
    pub fn printed_variables(&self) -> impl Iterator<Item = (&Name, String)> {
        let printed = |&value| self.words(value).unwrap_or_else(|_| LEFT_OUT.to_owned());
        self.code.variables.iter().zip(self.variables.iter().map(printed))
    }

    /// Each with its owner's dotted name and its own.
    pub(crate) fn own_values_as_json(
        &self,
        mut room: usize,
    ) -> impl Iterator<Item = (String, &Name, Json)> {
        self.own_values().map(move |(owner, name, value)| {
            (
                self.stage.name(owner),
                &self.code.names[name as usize].0,
                self.json(value, 0, &mut room),
            )
        })
    }

    /// The shared variables that have been set.
    pub(crate) fn variables_as_json(&self, mut room: usize) -> serde_json::Map<String, Json> {
        let set = self
            .code
            .variables
            .iter()
            .zip(&self.variables)
            .filter(|(_, value)| **value != Value::Unset);
        set.map(|(name, &value)| (name.to_string(), self.json(value, 0, &mut room))).collect()
    }

    /// Lists can share their items, so written out they may be far larger than the heap. `room`
    /// bounds them.
    fn json(&self, value: Value, depth: usize, room: &mut usize) -> Json {
        let mut fits = |size: usize| room.checked_sub(size).map(|left| *room = left).is_some();
        match value {
            Value::Number(number) => json_number(number),
            Value::Bool(truth) => truth.into(),
            Value::Part(part) => self.stage.name(part).into(),
            Value::Pointer => POINTER.into(),
            Value::Text(text) if fits(self.heap.letters(text)) => self.heap.text(text).into(),
            Value::List(list) if depth < limits::NESTING && fits(self.heap.items(list).len()) => {
                self.heap.items(list).iter().map(|&item| self.json(item, depth + 1, room)).collect()
            }
            _ => LEFT_OUT.into(),
        }
    }
}

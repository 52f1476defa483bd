//! Arithmetic, comparisons and indexing.

use std::cmp::Ordering;

use runaway_program::table::Takes;
use runaway_program::{Fault, Operator, Precedence, limits};

use super::scripts::Script;
use super::{Fallible, Run};
use crate::heap::too_many_items;
use crate::value::Value;
use crate::{number, number_words};

impl Run {
    /// On what is not two numbers, or on two that [have no result](reckon).
    #[inline(never)]
    pub(super) fn binary(&mut self, script: &mut Script, operator: Operator) -> Fallible {
        match script.pop_many() {
            [left, right] if operator.precedence() == Precedence::Comparison => {
                script.stack.push(Value::Bool(self.compare(left, operator, right)?));
                Ok(())
            }
            [Value::Number(base), Value::Number(exponent)] if operator == Operator::Power => {
                Err(Box::new(match number::power(base, exponent) {
                    _ if base == 0.0 => Fault::DivideByZero,
                    power if power.is_nan() => Fault::NegativeRoot,
                    _ => Fault::NotFinite,
                }))
            }
            [Value::Number(_), Value::Number(0.0)] => Err(Box::new(Fault::DivideByZero)),
            [Value::Number(_), Value::Number(_)] => Err(Box::new(Fault::NotFinite)),
            [left, right] => self.join(script, left, operator, right),
        }
    }

    /// `+` and `*` on texts and lists. Anything else that is not two numbers is a fault.
    fn join(
        &mut self,
        script: &mut Script,
        left: Value,
        operator: Operator,
        right: Value,
    ) -> Fallible {
        let joined = match (left, operator, right) {
            (Value::Text(left), Operator::Add, _) => {
                let right = self.words(right)?;
                self.spend(right.len() / 8);
                self.heap.join(left, &right)
            }
            (_, Operator::Add, Value::Text(right)) => {
                let text = self.words(left)? + self.heap.text(right);
                self.spend(text.len() / 8);
                self.heap.new_text(text)
            }
            (Value::List(left), Operator::Add, Value::List(right)) => {
                let both = [self.heap.items(left), self.heap.items(right)];
                if both[0].len() + both[1].len() > limits::ITEMS {
                    return Err(too_many_items());
                }
                let items = both.concat();
                self.spend(items.len());
                self.heap.new_list(items)
            }
            (Value::Text(_) | Value::List(_), Operator::Multiply, _) => {
                self.repeated(left, right)?
            }
            (_, Operator::Multiply, Value::Text(_) | Value::List(_)) => {
                self.repeated(right, left)?
            }
            _ => return left.number().and(right.number()).map(drop),
        };
        self.push_new(script, joined)
    }

    fn repeated(&mut self, piece: Value, times: Value) -> Fallible<Value> {
        let length = self.length(piece)?;
        let times = if length == 0 { whole(times).map(|_| 0)? } else { whole(times)? as usize };
        if length.saturating_mul(times) > limits::ITEMS {
            return Err(too_many_items());
        }
        self.spend(length * times);
        Ok(match piece {
            Value::Text(text) => self.heap.new_text(self.heap.text(text).repeat(times)),
            list => self.heap.new_list(self.heap.items(list.list()?).repeat(times)),
        })
    }

    #[inline]
    pub(super) fn compare(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
    ) -> Fallible<bool> {
        Ok(match (left, right) {
            _ if matches!(operator, Operator::In | Operator::NotIn) => {
                self.find(right, left)?.is_some() == (operator == Operator::In)
            }
            (Value::Number(left), Value::Number(right)) => numbers_hold(left, operator, right),
            _ => holds(operator, self.order(left, operator, right)?),
        })
    }

    /// Any two values are equal or not. Besides numbers, only texts have an order.
    #[inline(never)]
    fn order(&mut self, left: Value, operator: Operator, right: Value) -> Fallible<Ordering> {
        match (left, right) {
            _ if matches!(operator, Operator::Equal | Operator::NotEqual) => {
                let mut work = 0;
                let equal = self.heap.equal(left, right, &mut work);
                self.spend(work);
                Ok(if equal { Ordering::Equal } else { Ordering::Less })
            }
            (Value::Text(left), Value::Text(right)) => {
                Ok(self.heap.text(left).cmp(self.heap.text(right)))
            }
            _ => left.number().and(right.number()).map(|_| Ordering::Equal),
        }
    }

    pub(super) fn index(&mut self, script: &mut Script) -> Fallible {
        let item = match script.pop_many() {
            [Value::List(list), index] => {
                self.heap.items(list)[place(index, self.heap.items(list).len())?]
            }
            [Value::Text(text), index] => {
                let place = place(index, self.heap.letters(text))?;
                let letters = self.heap.letters(text);
                let text = self.heap.text(text);
                let is_ascii = text.len() == letters;
                let letter =
                    if is_ascii { text[place..].chars().next() } else { text.chars().nth(place) };
                self.spend(if is_ascii { 1 } else { place / 8 });
                self.heap.new_text(letter.into_iter().collect())
            }
            [other, _] => return Err(other.is_not(Takes::ListOrText)),
        };
        self.push_new(script, item)
    }

    pub(super) fn slice(&mut self, script: &mut Script) -> Fallible {
        let [whole, from, to] = script.pop_many();
        let length = self.length(whole)?;
        let end = |end, usual| if end == Value::Unset { Ok(usual) } else { gap(end, length) };
        let from = end(from, 0)?;
        let to = end(to, length)?.max(from);
        let piece = match whole {
            Value::Text(text) if self.heap.text(text).len() == length => {
                self.heap.new_text(self.heap.text(text)[from..to].to_owned())
            }
            Value::Text(text) => {
                self.spend(from / 8);
                self.heap.new_text(self.heap.text(text).chars().take(to).skip(from).collect())
            }
            list => self.heap.new_list(self.heap.items(list.list()?)[from..to].to_vec()),
        };
        self.spend(to - from);
        self.push_new(script, piece)
    }

    pub(super) fn store_index(&mut self, script: &mut Script) -> Fallible {
        let [list, index, item] = script.pop_many();
        let list = list.list()?;
        let place = place(index, self.heap.items(list).len())?;
        self.note_change(self.heap.items(list)[place], item);
        let work = self.heap.put(list, place, item)?;
        self.spend(work);
        Ok(())
    }
}

/// `None` if the result is not a finite number, as that of a comparison is not.
#[inline(always)]
pub(super) fn reckon(left: f64, operator: Operator, right: f64) -> Option<f64> {
    let number = match operator {
        Operator::Add => number::sum(left, right),
        Operator::Subtract => number::sum(left, -right),
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Remainder => number::remainder(left, right),
        Operator::FloorDivide => number::quotient(left, right),
        Operator::Power => number::power(left, right),
        _ => return None,
    };
    number.is_finite().then_some(number)
}

#[inline(always)]
pub(super) fn numbers_hold(left: f64, comparison: Operator, right: f64) -> bool {
    holds(comparison, number::compare(left, right))
}

#[inline(always)]
fn holds(comparison: Operator, order: Ordering) -> bool {
    // A bit each for greater, equal and less, which saves the processor a jump.
    let accepted: u8 = match comparison {
        Operator::Less => 0b001,
        Operator::Greater => 0b100,
        Operator::LessOrEqual => 0b011,
        Operator::GreaterOrEqual => 0b110,
        Operator::NotEqual => 0b101,
        _ => 0b010,
    };
    accepted >> (order as i8 + 1) & 1 == 1
}

pub(super) fn whole(value: Value) -> Fallible<f64> {
    match number::settled(value.number()?) {
        whole if whole.fract() == 0.0 => Ok(whole),
        other => Err(Box::new(Fault::NotWhole { number: number_words(other) })),
    }
}

/// The gap before an item, among `count`. A negative index counts from the end, and one that is
/// past either end means that end.
pub(super) fn gap(index: Value, count: usize) -> Fallible<usize> {
    let index = whole(index)?;
    Ok(((if index < 0.0 { index + count as f64 } else { index }) as usize).min(count))
}

/// Of an item, among `count`. A negative index counts from the end.
pub(super) fn place(index: Value, count: usize) -> Fallible<usize> {
    match number::settled(index.number()?) {
        index if index.fract() != 0.0 => {
            Err(Box::new(Fault::IndexNotWhole { index: number_words(index) }))
        }
        index if (0.0..count as f64).contains(&index) => Ok(index as usize),
        index if (-(count as f64)..0.0).contains(&index) => Ok(count - -index as usize),
        index => Err(Box::new(Fault::IndexOutOfRange {
            index: number_words(index),
            count,
            last: count.saturating_sub(1),
        })),
    }
}

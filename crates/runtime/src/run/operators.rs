//! Arithmetic, comparisons and indexing.

use std::cmp::Ordering;

use runaway_program::table::Takes;
use runaway_program::{Fault, Operator, Precedence, limits};

use super::scripts::Script;
use super::{Fallible, Run};
use crate::heap::too_many_items;
use crate::number_words;
use crate::value::Value;

impl Run {
    #[inline]
    pub(super) fn binary(&mut self, script: &mut Script, operator: Operator) -> Fallible {
        let [left, right] = script.pop_many();
        let result = match (left, operator, right) {
            _ if operator.precedence() == Precedence::Comparison => Value::Bool(self.compare(left, operator, right)?),
            (Value::Number(left), _, Value::Number(right)) => Value::finite(arithmetic(left, operator, right)?)?,
            _ => return self.join(script, left, operator, right),
        };
        script.stack.push(result);
        Ok(())
    }

    /// `+` on texts and lists. Anything else that is not two numbers is a fault.
    #[inline(never)]
    fn join(&mut self, script: &mut Script, left: Value, operator: Operator, right: Value) -> Fallible {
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
            _ => return left.number().and(right.number()).map(drop),
        };
        self.push_new(script, joined)
    }

    #[inline]
    pub(super) fn compare(&mut self, left: Value, operator: Operator, right: Value) -> Fallible<bool> {
        let order = match (left, right) {
            (Value::Number(left), Value::Number(right)) => left.partial_cmp(&right).unwrap_or(Ordering::Equal),
            _ => self.order(left, operator, right)?,
        };
        Ok(match operator {
            Operator::Less => order.is_lt(),
            Operator::Greater => order.is_gt(),
            Operator::LessOrEqual => order.is_le(),
            Operator::GreaterOrEqual => order.is_ge(),
            Operator::NotEqual => order.is_ne(),
            _ => order.is_eq(),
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
            (Value::Text(left), Value::Text(right)) => Ok(self.heap.text(left).cmp(self.heap.text(right))),
            _ => left.number().and(right.number()).map(|_| Ordering::Equal),
        }
    }

    pub(super) fn index(&mut self, script: &mut Script) -> Fallible {
        let item = match script.pop_many() {
            [Value::List(list), index] => self.heap.items(list)[place(index, self.heap.items(list).len())?],
            [Value::Text(text), index] => {
                let (place, letters) = (place(index, self.heap.letters(text))?, self.heap.letters(text));
                let text = self.heap.text(text);
                let is_ascii = text.len() == letters;
                let letter = if is_ascii { text[place..].chars().next() } else { text.chars().nth(place) };
                self.spend(if is_ascii { 1 } else { place / 8 });
                self.heap.new_text(letter.into_iter().collect())
            }
            [other, _] => return Err(other.is_not(Takes::ListOrText)),
        };
        self.push_new(script, item)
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

#[inline]
fn arithmetic(left: f64, operator: Operator, right: f64) -> Fallible<f64> {
    Ok(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        _ if right == 0.0 => return Err(Box::new(Fault::DivideByZero)),
        Operator::Divide => left / right,
        // As in Python, the remainder takes the sign of the divisor.
        _ => match left % right {
            remainder if remainder != 0.0 && (remainder < 0.0) != (right < 0.0) => remainder + right,
            remainder => remainder,
        },
    })
}

fn place(index: Value, count: usize) -> Fallible<usize> {
    match index.number()? {
        index if index.fract() != 0.0 => Err(Box::new(Fault::IndexNotWhole { index: number_words(index) })),
        index if (0.0..count as f64).contains(&index) => Ok(index as usize),
        index => {
            Err(Box::new(Fault::IndexOutOfRange { index: number_words(index), count, last: count.saturating_sub(1) }))
        }
    }
}

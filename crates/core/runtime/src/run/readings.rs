//! The rows of the command table that give a value.

use glass_case::sin_cos_degrees;
use rand_core::RngCore as _;
use runaway_program::table::{Choice, Command, Subject, Takes, ValueOp};
use runaway_program::{BlockId, Fault, limits};

use super::scripts::Script;
use super::{Fallible, Key, Run};
use crate::heap::too_many_items;
use crate::number::{self, measure, settled};
use crate::value::Value;
use crate::{Code, PartRef};

impl Run {
    /// Pops the row's subject and arguments, and gives its value.
    pub(super) fn read(
        &mut self,
        code: &Code,
        script: &mut Script,
        op: ValueOp,
        row: &Command,
        block: BlockId,
    ) -> Fallible<Value> {
        self.asked += i64::from(matches!(op, ValueOp::Time | ValueOp::KeyDown | ValueOp::Touching));
        let last = match row.subject {
            Subject::BodyOf(_) | Subject::PartOf(_) => Value::Part(self.subject(script, row)?),
            Subject::None if row.params.is_empty() => Value::Unset,
            Subject::None | Subject::Body | Subject::AnyPart | Subject::Turning(_) => script.pop(),
        };
        Value::finite(match op {
            ValueOp::Time => self.now.seconds(),
            ValueOp::Coordinate(axis) => {
                measure(self.stage.position(self.present(last)?, self.now)[axis])
            }
            ValueOp::Angle(axis) => {
                let part = self.present(last)?;
                measure(self.stage.body(part).angle(part.part(), axis, self.now))
            }
            ValueOp::Side => {
                self.stage.body(last.part()?).model.parts[last.part()?.part()].side.into()
            }
            ValueOp::Parts => {
                let part = last.part()?;
                let children = self.stage.body(part).model.parts[part.part()].children.iter();
                return Ok(self.heap.new_list(
                    children.map(|&child| Value::Part(part.with_part(child))).collect(),
                ));
            }
            ValueOp::Level(level) => {
                self.stage.body(self.present(last)?).level(last.part()?.part(), level, self.now)
            }
            ValueOp::Exists => return Ok(Value::Bool(self.stage.exists(last.part()?))),
            ValueOp::Copies => {
                self.spend(self.stage.bodies().len() / 4);
                return Ok(self
                    .heap
                    .new_list(self.stage.copies(last.part()?).map(Value::Part).collect()));
            }
            ValueOp::Copy => {
                self.spend(100 + self.stage.bodies().len());
                self.changed += 1;
                return Ok(Value::Part(self.stage.copy(self.present(last)?, self.now)?));
            }
            ValueOp::DistanceTo => self.distance(script.pop(), last)?,
            ValueOp::Touching => {
                let contact = self.contact(code, script.pop(), last)?;
                self.note_contact(block, contact);
                return Ok(Value::Bool(contact.is_some()));
            }
            ValueOp::KeyDown => {
                let Value::Text(text) = last else {
                    return Err(last.is_not(Takes::Choice(Choice::Key)));
                };
                let word = self.heap.text(text);
                let key = Key::named(word).ok_or_else(|| Choice::Key.refusal(word))?;
                return Ok(Value::Bool(self.events.is_held(key)));
            }
            ValueOp::Random => self.random(script.pop().number()?, last.number()?),
            ValueOp::Abs => last.number()?.abs(),
            ValueOp::Round => number::round(last.number()?),
            ValueOp::Floor => settled(last.number()?).floor(),
            ValueOp::Sqrt if last.number()? < 0.0 => return Err(Box::new(Fault::NegativeRoot)),
            ValueOp::Sqrt => last.number()?.sqrt(),
            ValueOp::Sin => sin_cos_degrees(settled(last.number()?)).0,
            ValueOp::Cos => sin_cos_degrees(settled(last.number()?)).1,
            ValueOp::Min => script.pop().number()?.min(last.number()?),
            ValueOp::Max => script.pop().number()?.max(last.number()?),
            ValueOp::MinOfList => self.extreme(last, f64::min)?,
            ValueOp::MaxOfList => self.extreme(last, f64::max)?,
            ValueOp::Len => match last {
                Value::List(list) => self.heap.items(list).len() as f64,
                Value::Text(text) => self.heap.letters(text) as f64,
                _ => return Err(last.is_not(Takes::ListOrText)),
            },
            ValueOp::Range => return self.range(0.0, last.number()?),
            ValueOp::RangeFrom => return self.range(script.pop().number()?, last.number()?),
            // The compiler has made its argument into its value.
            ValueOp::Any => return Ok(last),
        })
    }

    /// Replaces the part on top of the stack with its child or reading of this name.
    #[inline(never)]
    pub(super) fn member(&mut self, code: &Code, script: &mut Script, name: u32) -> Fallible {
        let owner = script.pop().part()?;
        let children = &code.children[code.models[self.stage.body(owner).original]][owner.part()];
        if let Some(&(_, child)) = children.iter().find(|(child, _)| *child == name) {
            script.stack.push(Value::Part(owner.with_part(child.into())));
            return Ok(());
        }
        let (_, Some(reading)) = &code.names[name as usize] else {
            let body = self.stage.body(owner);
            let name = code.names[name as usize].0.clone();
            let siblings = body.model.parts[owner.part()]
                .children
                .iter()
                .map(|&child| body.model.parts[child].name.clone());
            let fault = Fault::UnknownPart {
                owner: self.stage.name(owner).as_str().into(),
                name: name.clone(),
            };
            return Err(Box::new(match runaway_program::nearest(&name, siblings) {
                Some(right) => Fault::WithNearest { fault: fault.to_string(), right },
                None => fault,
            }));
        };
        script.stack.push(Value::Part(owner));
        self.command(code, script, reading, BlockId::default()).map(drop)
    }

    pub(super) fn distance(&mut self, a: Value, b: Value) -> Fallible<f64> {
        self.spend(10);
        let from = self.stage.position(self.present(a)?, self.now);
        let to = self.stage.position(self.present(b)?, self.now);
        Ok(measure(from.distance(to)))
    }

    pub(super) fn contact(
        &mut self,
        code: &Code,
        a: Value,
        b: Value,
    ) -> Fallible<Option<[PartRef; 2]>> {
        let mut work = 0;
        let contact = match b {
            Value::AnyOf(model) => self.stage.contact_with_any(
                a.part()?,
                &code.names[model as usize].0,
                self.now,
                &mut work,
            ),
            _ => self.stage.contact(a.part()?, b.part()?, self.now, &mut work),
        };
        self.spend(work);
        Ok(contact)
    }

    fn random(&mut self, a: f64, b: f64) -> f64 {
        let low = settled(a.min(b));
        let high = settled(a.max(b));
        let share = (self.random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        if low.fract() == 0.0 && high.fract() == 0.0 {
            (low + (share * (high - low + 1.0)).floor()).min(high)
        } else {
            low + share * (high - low)
        }
    }

    fn extreme(&mut self, list: Value, pick: fn(f64, f64) -> f64) -> Fallible<f64> {
        self.spend(self.heap.items(list.list()?).len());
        let (first, rest) = self.heap.items(list.list()?).split_first().ok_or(Fault::EmptyList)?;
        rest.iter().try_fold(first.number()?, |best, item| Ok(pick(best, item.number()?)))
    }

    fn range(&mut self, first: f64, end: f64) -> Fallible<Value> {
        let first = settled(first);
        let count = settled(number::sum(end, -first)).ceil() as usize;
        if count > limits::ITEMS {
            return Err(too_many_items());
        }
        self.spend(count);
        Ok(self.heap.new_list((0..count).map(|step| Value::Number(first + step as f64)).collect()))
    }
}

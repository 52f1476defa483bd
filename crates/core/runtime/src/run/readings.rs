//! The rows of the command table that give a value.

use glam::DVec3;
use glass_case::sin_cos_degrees;
use rand_core::RngCore as _;
use runaway_program::table::{Choice, Command, Subject, Takes, ValueOp};
use runaway_program::{BlockId, Fault};

use super::operators::whole;
use super::scripts::Script;
use super::{Fallible, Key, Run};
use crate::number::{self, measure, settled};
use crate::stage::{Body, Crowd};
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
        self.asked += i64::from(matches!(
            op,
            ValueOp::Time
                | ValueOp::KeyDown
                | ValueOp::Touching
                | ValueOp::Pressed
                | ValueOp::OnGround
                | ValueOp::Place
        ));
        let last = match row.subject {
            // As in Python, `list.copy()` is a new list of the same items.
            _ if op == ValueOp::Copy
                && let Some(&Value::List(list)) = script.stack.last() =>
            {
                script.pop();
                self.spend(self.heap.items(list).len());
                return Ok(self.heap.new_list(self.heap.items(list).to_vec()));
            }
            _ if op == ValueOp::Wearing => script.pop(),
            Subject::BodyOf(_) | Subject::PartOf(_) => Value::Part(self.subject(script, row)?),
            Subject::None if row.params.is_empty() => Value::Unset,
            Subject::None
            | Subject::Body
            | Subject::AnyPart
            | Subject::Turning(_)
            | Subject::Value(_) => script.pop(),
        };
        Value::finite(match op {
            ValueOp::Time => self.now.seconds(),
            ValueOp::Pointer => return Ok(Value::Pointer),
            ValueOp::Pressed => return Ok(Value::Bool(self.controls.is_pressed)),
            ValueOp::Coordinate(axis) => measure(self.locate(last)?[axis]),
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
            ValueOp::Top => {
                let body = self.present(last)?;
                measure(self.stage.top(body, self.now))
            }
            ValueOp::Depth => {
                let body = self.stage.body(self.present(last)?);
                let depth = body.model.rest_bounds.map_or(0.0, |bounds| bounds.size().z);
                measure((f64::from(depth) * 1e6).round() / 1e6 * body.scale(self.now).z)
            }
            ValueOp::SeatPlace => {
                let part = self.present(last)?;
                let top = self.stage.top(part, self.now) - self.stage.position(part, self.now).y;
                let body = self.stage.body(part);
                let depth = body.model.rest_bounds.map_or(0.0, |bounds| bounds.size().z);
                let scale = body.scale(self.now);
                let usual = DVec3::new(0.0, top, f64::from(depth) / 2.0 * scale.z);
                let seats = body.model.seats();
                let is_sitter =
                    |it: &&Body| it.exists && it.carrier() == Some(part) && it.model.is_creature();
                let taken = self.stage.bodies().iter().filter(is_sitter).count();
                let next =
                    seats.get(taken % seats.len().max(1)).copied().or_else(|| body.model.back());
                let place = next.map_or(usual, |seat| seat.as_dvec3() * scale);
                self.spend(self.stage.bodies().len() / 8);
                let metres = place.to_array().map(|it| Value::Number((it * 1e6).round() / 1e6));
                return Ok(self.heap.new_list(metres.into()));
            }
            ValueOp::AutoWalking => {
                return Ok(Value::Bool(self.stage.body(last.part()?).is_auto_walking()));
            }
            ValueOp::Feeling => {
                let feeling = self.stage.body(last.part()?).feeling();
                let calm = Choice::Feeling.words().last().copied();
                return Ok(self.heap.new_text(feeling.or(calm).unwrap_or_default().to_owned()));
            }
            ValueOp::Wearing => {
                let body = self.subject(script, row)?;
                return self.wearing(body, last);
            }
            ValueOp::Tempo => self.stage.sounds.music.tempo,
            ValueOp::Beat => self.stage.sounds.music.beat_seconds(),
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
                let copy = self.stage.copy(self.present(last)?, self.now)?;
                self.own.copy(last.part()?, copy);
                self.newborn.extend(self.events.await_copies().then_some(copy));
                return Ok(Value::Part(copy));
            }
            ValueOp::DistanceTo => self.distance(script.pop(), last)?,
            ValueOp::Touching => {
                let contact = self.contact(code, script.pop(), last)?;
                self.note_contact(block, contact);
                return Ok(Value::Bool(contact.is_some()));
            }
            ValueOp::OnGround => {
                let mut work = 0;
                let is_on_ground =
                    self.stage.is_on_ground(self.present(last)?, self.now, &mut work);
                self.spend(work);
                return Ok(Value::Bool(is_on_ground));
            }
            ValueOp::Place => {
                let name = self.stage.place().map(ToString::to_string);
                return Ok(self.heap.new_text(name.unwrap_or_default()));
            }
            ValueOp::KeyDown => {
                let Value::Text(text) = last else {
                    return Err(last.is_not(Takes::Choice(Choice::Key)));
                };
                let word = self.heap.text(text);
                let key = Key::named(word).ok_or_else(|| Choice::Key.refusal(word))?;
                return Ok(Value::Bool(self.controls.is_held(key)));
            }
            ValueOp::Random => self.random(script.pop().number()?, last.number()?),
            ValueOp::RandomDecimal => {
                let from = script.pop().number()?;
                from + self.chance() * (last.number()? - from)
            }
            ValueOp::RoundTo => number::round_to(script.pop().number()?, whole(last)?),
            ValueOp::Abs => last.number()?.abs(),
            ValueOp::Round => number::round(last.number()?),
            ValueOp::Floor => settled(last.number()?).floor(),
            ValueOp::Sqrt if last.number()? < 0.0 => return Err(Box::new(Fault::NegativeRoot)),
            ValueOp::Sqrt => last.number()?.sqrt(),
            ValueOp::Sin => sin_cos_degrees(settled(last.number()?)).0,
            ValueOp::Cos => sin_cos_degrees(settled(last.number()?)).1,
            ValueOp::Tan => {
                let (sin, cos) = sin_cos_degrees(settled(last.number()?));
                sin / cos
            }
            ValueOp::Atan2 => settled(
                libm::atan2(script.pop().number()? + 0.0, last.number()? + 0.0).to_degrees(),
            ),
            ValueOp::Pi => std::f64::consts::PI,
            ValueOp::Min => script.pop().number()?.min(last.number()?),
            ValueOp::Max => script.pop().number()?.max(last.number()?),
            // The compiler has made its argument into its value.
            ValueOp::Any => return Ok(last),
        })
    }

    /// Where a part or the pointer is.
    fn locate(&mut self, target: Value) -> Fallible<DVec3> {
        if target == Value::Pointer {
            self.asked += 1;
            return Ok(self.stage.pointer);
        }
        Ok(self.stage.position(self.present(target)?, self.now))
    }

    pub(super) fn distance(&mut self, a: Value, b: Value) -> Fallible<f64> {
        self.spend(10);
        // glam's own root is worked out in software.
        Ok(measure(self.locate(a)?.distance_squared(self.locate(b)?).sqrt()))
    }

    pub(super) fn contact(
        &mut self,
        code: &Code,
        a: Value,
        b: Value,
    ) -> Fallible<Option<[PartRef; 2]>> {
        let mut work = 0;
        let contact = match b {
            Value::AnyOf(model) => {
                let crowd = Crowd::Model(&code.names[model as usize].0);
                let mut first = None;
                self.stage.contacts(a.part()?, crowd, self.now, &mut work, &mut |contact| {
                    first = Some(contact);
                    false
                });
                first
            }
            _ => self.stage.contact(a.part()?, b.part()?, self.now, &mut work),
        };
        self.spend(work);
        Ok(contact)
    }

    /// From 0 up to 1.
    pub(super) fn chance(&mut self) -> f64 {
        (self.random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn random(&mut self, a: f64, b: f64) -> f64 {
        let low = settled(a.min(b));
        let high = settled(a.max(b));
        let share = self.chance();
        if low.fract() == 0.0 && high.fract() == 0.0 {
            (low + (share * (high - low + 1.0)).floor()).min(high)
        } else {
            low + share * (high - low)
        }
    }
}

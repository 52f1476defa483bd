//! What starts handlers: keys, clicks, buttons, messages, copies, timers and touches.

use std::collections::BTreeMap;
use std::sync::Arc;

use runaway_program::table::EventOp;
use runaway_program::{BlockId, Diagnostic, Name, Span};

use super::bars::first_part;
use super::commands::duration;
use super::scripts::{Script, ScriptId};
use super::{Fallible, Input, Outcome, Phase, Run};
use crate::code::Handler;
use crate::stage::{Crowd, Target};
use crate::value::Value;
use crate::{Code, Entry, Event, PartRef, Time, number};

#[derive(Clone, Debug, Default)]
struct HandlerState {
    is_running: bool,
    started: Option<Time>,
    /// It has just ended, having taken time, so a held key may fire it again.
    may_repeat: bool,
    /// How its `touch` or `near` stood at the last tick.
    was_true: bool,
    /// With an `as`, the things that it was true of, in order.
    met: Vec<PartRef>,
    /// When its `every` next fires, and how often it has.
    due: Option<Time>,
    count: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Events {
    handlers: Vec<HandlerState>,
    /// Which handlers wait for each kind of event. It never changes, so snapshots share it.
    waiting: Arc<Waiting>,
    /// What each block that asks `touching` last found, so that only a new touch is noted.
    contacts: BTreeMap<BlockId, [PartRef; 2]>,
}

#[derive(Debug, Default)]
struct Waiting {
    inputs: Vec<usize>,
    timers: Vec<usize>,
    senses: Vec<usize>,
    copies: Vec<usize>,
    arrivals: Vec<usize>,
    messages: BTreeMap<Name, Vec<usize>>,
}

impl Events {
    pub fn new(code: &Code) -> Self {
        let mut waiting = Waiting::default();
        for (index, handler) in code.handlers.iter().enumerate() {
            match (handler.event, &handler.word) {
                (EventOp::Key | EventOp::Click | EventOp::Button, _) => waiting.inputs.push(index),
                (EventOp::Every, _) => waiting.timers.push(index),
                (EventOp::Touch | EventOp::Near, _) => waiting.senses.push(index),
                (EventOp::Copy, _) => waiting.copies.push(index),
                (EventOp::Arrive, _) => waiting.arrivals.push(index),
                (EventOp::Message, Some(word)) => {
                    waiting.messages.entry(word.clone()).or_default().push(index);
                }
                (EventOp::Start, _) | (EventOp::Message, None) => {}
            }
        }
        Self {
            handlers: vec![HandlerState::default(); code.handlers.len()],
            waiting: Arc::new(waiting),
            contacts: BTreeMap::new(),
        }
    }

    pub fn has_listeners(&self) -> bool {
        !self.waiting.inputs.is_empty()
    }

    pub fn has_timers(&self) -> bool {
        !self.waiting.timers.is_empty()
    }

    pub fn bytes(&self) -> usize {
        let met = self.handlers.iter().map(|state| size_of_val(&state.met[..]));
        size_of_val(&self.handlers[..]) + 64 * self.contacts.len() + met.sum::<usize>()
    }

    pub fn are_sensing(&self) -> bool {
        !self.waiting.senses.is_empty()
    }

    pub fn await_copies(&self) -> bool {
        !self.waiting.copies.is_empty()
    }

    pub fn next(&self) -> Time {
        let timers = self.waiting.timers.iter().filter_map(|&index| self.handlers[index].due);
        timers.min().unwrap_or(Time::NEVER)
    }

    #[inline]
    pub fn forget_contact(&mut self, block: BlockId) {
        if !self.contacts.is_empty() {
            self.contacts.remove(&block);
        }
    }

    pub fn ended(&mut self, handler: u32, now: Time) {
        let state = &mut self.handlers[handler as usize];
        state.is_running = false;
        state.may_repeat = state.started != Some(now);
    }

    pub fn keep_only(&mut self, handler: Option<u32>) {
        for (index, state) in (0..).zip(&mut self.handlers) {
            state.is_running = handler == Some(index);
        }
    }
}

impl Run {
    pub(super) fn start_handlers(&mut self) {
        if let Err(error) = self.announce_start(&self.code.clone()) {
            self.end(Outcome::Failed(*error));
        }
    }

    fn announce_start(&mut self, code: &Code) -> Result<(), Box<Diagnostic>> {
        for (index, handler) in code.handlers.iter().enumerate() {
            if handler.event == EventOp::Start {
                self.fire(code, index, Value::Unset).map_err(at(handler))?;
            }
        }
        self.has_arrived = self.stage.place().is_some();
        self.has_started = false;
        Ok(())
    }

    /// Starts the scripts of the place that is showing.
    pub(super) fn announce_arrival(&mut self, code: &Code) -> Result<(), Box<Diagnostic>> {
        for &index in &self.events.waiting.clone().arrivals {
            let handler = &code.handlers[index];
            let named = self.evaluate(code, handler.arguments)?.pop();
            let place = self.place_named(named).map_err(at(handler))?;
            if self.stage.place().and_then(|here| self.stage.find_place(here)) == Some(place) {
                self.fire(code, index, named).map_err(at(handler))?;
            }
        }
        Ok(())
    }

    pub(super) fn send(&mut self, code: &Code, message: &Name, value: Value) -> Fallible {
        let waiting = self.events.waiting.clone();
        let mut handlers = waiting.messages.get(message).into_iter().flatten();
        handlers.try_for_each(|&index| self.fire(code, index, value).map(drop))
    }

    /// Starts the scripts of a new copy.
    pub(super) fn announce_copy(
        &mut self,
        code: &Code,
        copy: PartRef,
    ) -> Result<(), Box<Diagnostic>> {
        for &index in &self.events.waiting.clone().copies {
            let handler = &code.handlers[index];
            let wanted =
                self.evaluate(code, handler.arguments)?.pop().part().map_err(at(handler))?;
            if self.stage.body(wanted).original == self.stage.body(copy).original
                && let Some(id) = self.fire(code, index, Value::Part(copy)).map_err(at(handler))?
            {
                self.scripts[id].life = Some(copy);
            }
        }
        Ok(())
    }

    /// Queues a handler behind the scripts that are ready, unless it is still running and has no
    /// `as`. `named` is what an `as` would name.
    fn fire(&mut self, code: &Code, index: usize, named: Value) -> Fallible<Option<ScriptId>> {
        self.spend(1);
        let handler = &code.handlers[index];
        if !handler.runs_for_each() && self.events.handlers[index].is_running {
            self.note(handler.block, None, Event::Ignored);
            return Ok(None);
        }
        let id = self.start_script(handler.routine)?;
        self.ready.push_back(id);
        if handler.is_named {
            self.scripts[id].stack[0] = named;
        }
        if !handler.runs_for_each() {
            self.scripts[id].handler = Some(index as u32);
            let state = &mut self.events.handlers[index];
            state.is_running = true;
            state.started = Some(self.now);
        }
        self.note(
            handler.block,
            first_part(&[named]).filter(|_| handler.runs_for_each()),
            Event::Fired,
        );
        Ok(Some(id))
    }

    pub(super) fn take_events(&mut self, code: &Code, phase: Phase) -> Result<(), Box<Diagnostic>> {
        if !std::mem::replace(&mut self.has_started, true) {
            let bodies = code.stage.bodies().iter().enumerate();
            for (index, _) in bodies.filter(|(index, body)| body.original != *index) {
                if self.stage.exists(PartRef::new(index, 0)) {
                    self.announce_copy(code, PartRef::new(index, 0))?;
                }
            }
        }
        if std::mem::take(&mut self.has_arrived) {
            self.announce_arrival(code)?;
        }
        // Those scripts have their turn before anything else happens.
        if !self.ready.is_empty() {
            return Ok(());
        }
        let waiting = self.events.waiting.clone();
        let arrived = if phase == Phase::Inputs { self.take_inputs() } else { Vec::new() };
        let (handlers, next): (&[usize], _) = match phase {
            Phase::Inputs => (&waiting.inputs, Phase::Every),
            Phase::Every => (&waiting.timers, Phase::Senses),
            _ => (if self.now.is_tick() { &waiting.senses } else { &[] }, Phase::Physics),
        };
        self.phase = next;
        if next == Phase::Physics && self.now.is_tick() {
            let facing = self.stage.facing_parts().len();
            self.spend(60 * facing);
            self.stage.steer_all(self.now);
        }
        for &index in handlers {
            self.spend(1);
            let handler = &code.handlers[index];
            let happenings = self.happenings(code, index, &arrived)?;
            let most = if handler.is_named { happenings.len() } else { 1 };
            for named in happenings.into_iter().take(most) {
                self.fire(code, index, named).map_err(at(handler))?;
            }
        }
        Ok(())
    }

    /// For each time that a handler's event has just happened, what an `as` would name.
    fn happenings(
        &mut self,
        code: &Code,
        index: usize,
        arrived: &[Input],
    ) -> Result<Vec<Value>, Box<Diagnostic>> {
        let handler = &code.handlers[index];
        let state = &mut self.events.handlers[index];
        let count = match handler.event {
            EventOp::Key => {
                let may_repeat = std::mem::take(&mut state.may_repeat);
                let key = (may_repeat || !arrived.is_empty()).then(|| handler.key()).flatten();
                key.map_or(0, |key| {
                    let presses = arrived.iter().filter(|input| **input == Input::Press(key));
                    presses.count().max((may_repeat && self.controls.is_held(key)).into())
                })
            }
            EventOp::Button => {
                let is_own = |input: &&Input| match input {
                    Input::Button(text) => handler.word == Some(Name::new(text)),
                    _ => false,
                };
                arrived.iter().filter(is_own).count()
            }
            EventOp::Click if !arrived.iter().any(|input| matches!(input, Input::Click(_))) => 0,
            EventOp::Every if state.due.is_some_and(|due| due > self.now) => 0,
            EventOp::Start | EventOp::Message | EventOp::Copy | EventOp::Arrive => 0,
            EventOp::Click | EventOp::Every | EventOp::Touch | EventOp::Near => {
                let mut arguments = self.evaluate(code, handler.arguments)?;
                return self.test(code, index, &mut arguments, arrived).map_err(at(handler));
            }
        };
        let word = handler.word.as_ref().filter(|_| handler.is_named && count > 0);
        Ok(vec![word.map_or(Value::Unset, |word| self.heap.new_text(word.to_string())); count])
    }

    /// As [`Self::happenings`], for an event whose arguments have been worked out afresh.
    fn test(
        &mut self,
        code: &Code,
        index: usize,
        arguments: &mut Script,
        arrived: &[Input],
    ) -> Fallible<Vec<Value>> {
        let handler = &code.handlers[index];
        let mut metres = None;
        match handler.event {
            EventOp::Click => return Ok(self.clicked(arguments.pop().part()?, arrived)),
            EventOp::Every => {
                let next = self.now + duration(arguments.pop())?.max(Time::TICK);
                let state = &mut self.events.handlers[index];
                let has_fired = state.due.replace(next).is_some();
                state.count += u32::from(has_fired);
                return Ok(vec![Value::Number(state.count.into()); has_fired.into()]);
            }
            EventOp::Near => metres = Some(arguments.pop()),
            EventOp::Touch => {}
            // They have no arguments to work out.
            EventOp::Start
            | EventOp::Key
            | EventOp::Button
            | EventOp::Message
            | EventOp::Copy
            | EventOp::Arrive => {
                return Ok(Vec::new());
            }
        }
        let [a, b] = arguments.pop_many();
        let crowd = match b {
            Value::AnyOf(model) => Some(Crowd::Model(&code.names[model as usize].0)),
            Value::Part(part) if self.stage.body(part).original == part.body() => {
                Some(Crowd::Family(part))
            }
            _ => None,
        };
        if let Some(crowd) = crowd.filter(|_| handler.is_named) {
            let met = self.met(a.part()?, crowd, metres)?;
            let before = std::mem::replace(&mut self.events.handlers[index].met, met);
            let new = self.events.handlers[index].met.iter().copied();
            return Ok(new
                .filter(|it| before.binary_search(it).is_err())
                .map(Value::Part)
                .collect());
        }
        let is_true = match (metres, crowd) {
            (Some(_), Some(crowd @ Crowd::Model(_))) => {
                !self.met(a.part()?, crowd, metres)?.is_empty()
            }
            (Some(metres), _) => self.is_near(a.part()?, b, metres)?,
            (None, _) => {
                let contact = self.contact(code, a, b)?;
                self.note_contact(handler.block, contact);
                contact.is_some()
            }
        };
        let was_true = std::mem::replace(&mut self.events.handlers[index].was_true, is_true);
        Ok(vec![b; (is_true && !was_true).into()])
    }

    /// The character of each click at or below `above`. A click on a copy counts for its original.
    fn clicked(&self, above: PartRef, arrived: &[Input]) -> Vec<Value> {
        let hit = |input: &Input| {
            let Input::Click(part) = *input else { return None };
            let as_original = PartRef::new(self.stage.body(part).original, part.part());
            let is_hit = [part, as_original].iter().any(|&part| self.stage.is_within(part, above));
            is_hit.then_some(Value::Part(part.with_part(0)))
        };
        arrived.iter().filter_map(hit).collect()
    }

    fn is_near(&mut self, a: PartRef, b: Value, metres: Value) -> Fallible<bool> {
        let is_here = |part: PartRef| self.stage.exists(part) && !self.stage.body(part).is_away;
        Ok(is_here(a)
            && !matches!(b.target()?, Target::Part(other) if !is_here(other))
            && number::compare(self.distance(Value::Part(a), b)?, metres.number()?).is_le())
    }

    /// In order, those of a crowd that are within so many metres of `a`, or else touch it.
    fn met(
        &mut self,
        a: PartRef,
        crowd: Crowd<'_>,
        metres: Option<Value>,
    ) -> Fallible<Vec<PartRef>> {
        let mut met = Vec::new();
        let mut work = 0;
        // One part of a body may meet another, but nothing meets itself.
        let own = a.with_part(crowd.part());
        let is_own_meant =
            matches!(crowd, Crowd::Family(_)) && crowd.has(self.stage.body(a)) && own != a;
        if let Some(metres) = metres {
            work = self.stage.bodies().len();
            for body in (0..work).filter(|&body| body != a.body() || is_own_meant) {
                let other = self.stage.part(body, crowd.part());
                if crowd.has(self.stage.body(other))
                    && self.is_near(a, Value::Part(other), metres)?
                {
                    met.push(other);
                }
            }
        } else {
            self.stage.contacts(a, crowd, self.now, &mut work, &mut |[_, other]| {
                met.push(other.with_part(crowd.part()));
                true
            });
            if is_own_meant && self.stage.contact(a, own, self.now, &mut work).is_some() {
                met.insert(met.partition_point(|&other| other < own), own);
            }
        }
        self.spend(work);
        Ok(met)
    }

    pub(super) fn note_contact(&mut self, block: BlockId, contact: Option<[PartRef; 2]>) {
        let Some(parts @ [first, second]) = contact else {
            return self.events.forget_contact(block);
        };
        if self.events.contacts.insert(block, parts).is_none() {
            self.journal.push(Entry::new(
                self.stepper.here(),
                block,
                Some(first),
                Event::Touched(second),
            ));
        }
    }
}

fn at(handler: &Handler) -> impl Fn(Box<runaway_program::Fault>) -> Box<Diagnostic> {
    |fault| Box::new(Diagnostic::error(handler.block, Span::default(), *fault))
}

//! What starts handlers: keys, clicks, messages, timers and touches.

use std::collections::BTreeMap;
use std::sync::Arc;

use runaway_program::table::EventOp;
use runaway_program::{BlockId, Diagnostic, Name, Span};

use super::commands::duration;
use super::{Fallible, Key, Outcome, Phase, Run};
use crate::code::Handler;
use crate::timeline::Inputs;
use crate::{Code, Entry, Event, PartRef, Time, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Key),
    Release(Key),
    Click(PartRef),
}

#[derive(Clone, Debug, Default)]
struct HandlerState {
    is_running: bool,
    started: Option<Time>,
    /// It has just ended, having taken time, so a held key may fire it again.
    may_repeat: bool,
    /// How its `touch` or `near` stood at the last tick.
    was_true: bool,
    /// When its `every` next fires.
    due: Option<Time>,
}

#[derive(Clone, Debug)]
pub(super) struct Events {
    handlers: Vec<HandlerState>,
    /// Which handlers wait for each kind of event. It never changes, so snapshots share it.
    waiting: Arc<Waiting>,
    inputs: Inputs,
    /// How many of the inputs have happened.
    taken: usize,
    /// One for each press that has not been released, in the order of the keys.
    held: Vec<Key>,
    /// What each block that asks `touching` last found, so that only a new touch is noted.
    contacts: BTreeMap<BlockId, [PartRef; 2]>,
}

#[derive(Debug, Default)]
struct Waiting {
    inputs: Vec<usize>,
    timers: Vec<usize>,
    senses: Vec<usize>,
    messages: BTreeMap<Name, Vec<usize>>,
}

impl Events {
    pub fn new(code: &Code) -> Self {
        let mut waiting = Waiting::default();
        for (index, handler) in code.handlers.iter().enumerate() {
            match (handler.event, &handler.word) {
                (EventOp::Key | EventOp::Click, _) => waiting.inputs.push(index),
                (EventOp::Every, _) => waiting.timers.push(index),
                (EventOp::Touch | EventOp::Near, _) => waiting.senses.push(index),
                (EventOp::Message, Some(word)) => {
                    waiting.messages.entry(word.clone()).or_default().push(index);
                }
                (EventOp::Start, _) | (EventOp::Message, None) => {}
            }
        }
        Self {
            handlers: vec![HandlerState::default(); code.handlers.len()],
            waiting: Arc::new(waiting),
            inputs: Inputs::default(),
            taken: 0,
            held: Vec::new(),
            contacts: BTreeMap::new(),
        }
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.held.binary_search(&key).is_ok()
    }

    fn press(&mut self, key: Key) {
        let place = self.held.partition_point(|&other| other <= key);
        self.held.insert(place, key);
    }

    fn release(&mut self, key: Key) {
        if let Ok(place) = self.held.binary_search(&key) {
            self.held.remove(place);
        }
    }

    /// Whether a press or a click is still to come.
    pub fn has_inputs(&self) -> bool {
        self.inputs.iter().skip(self.taken).any(|(_, input)| !matches!(input, Input::Release(_)))
    }

    pub fn has_listeners(&self) -> bool {
        !self.waiting.inputs.is_empty()
    }

    pub fn has_timers(&self) -> bool {
        !self.waiting.timers.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.handlers[..]) + 64 * self.contacts.len()
    }

    pub fn are_sensing(&self) -> bool {
        !self.waiting.senses.is_empty()
    }

    pub fn next(&self) -> Time {
        let timers = self.waiting.timers.iter().filter_map(|&index| self.handlers[index].due);
        timers
            .chain(self.inputs.get(self.taken).map(|&(time, _)| time))
            .min()
            .unwrap_or(Time::NEVER)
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
    /// Has `input` happen at `time`, or as soon after that as has not been played yet. Returns when
    /// it will.
    pub fn input(&mut self, time: Time, input: Input) -> Time {
        let time =
            time.max(if self.phase == Phase::Inputs { self.now } else { self.now + Time::UNIT });
        let place = self.events.inputs.partition_point(|&(other, _)| other <= time);
        Arc::make_mut(&mut self.events.inputs).insert(place, (time, input));
        time
    }

    /// The inputs that have happened so far must be the first of these.
    pub(crate) fn set_inputs(&mut self, inputs: Inputs) {
        self.events.inputs = inputs;
    }

    /// The keys that are down, as far as the run knows.
    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        self.events.held.chunk_by(PartialEq::eq).map(|presses| presses[0])
    }

    pub(super) fn start_handlers(&mut self) {
        let code = self.code.clone();
        for index in
            (0..code.handlers.len()).filter(|&index| code.handlers[index].event == EventOp::Start)
        {
            if let Err(error) = self.fire(&code, index).map_err(at_handler(&code.handlers[index])) {
                return self.end(Outcome::Failed(*error));
            }
        }
    }

    pub(super) fn send(&mut self, code: &Code, message: &Name) -> Fallible {
        let waiting = self.events.waiting.clone();
        waiting
            .messages
            .get(message)
            .into_iter()
            .flatten()
            .try_for_each(|&index| self.fire(code, index))
    }

    /// Queues a handler behind the scripts that are ready, unless it is still running.
    fn fire(&mut self, code: &Code, index: usize) -> Fallible {
        self.spend(1);
        if self.events.handlers[index].is_running {
            self.note(code.handlers[index].block, None, Event::Ignored);
        } else {
            let id = self.start_script(code.handlers[index].routine)?;
            self.scripts[id].handler = Some(index as u32);
            self.ready.push_back(id);
            let state = &mut self.events.handlers[index];
            state.is_running = true;
            state.started = Some(self.now);
            self.note(code.handlers[index].block, None, Event::Fired);
        }
        Ok(())
    }

    pub(super) fn take_events(&mut self, code: &Code, phase: Phase) -> Result<(), Box<Diagnostic>> {
        let waiting = self.events.waiting.clone();
        let mut arrived = Vec::new();
        let (handlers, next): (&[usize], _) = match phase {
            Phase::Inputs => {
                while let Some(&(_, input)) =
                    self.events.inputs.get(self.events.taken).filter(|(time, _)| *time <= self.now)
                {
                    self.events.taken += 1;
                    match input {
                        Input::Press(key) => self.events.press(key),
                        Input::Release(key) => self.events.release(key),
                        Input::Click(_) => {}
                    }
                    arrived.push(input);
                }
                (&waiting.inputs, Phase::Every)
            }
            Phase::Every => (&waiting.timers, Phase::Senses),
            _ => (if self.now.is_tick() { &waiting.senses } else { &[] }, Phase::Over),
        };
        self.phase = next;
        if next == Phase::Over && self.now.is_tick() {
            let facing = self.stage.facing_parts().len();
            self.spend(60 * facing);
            self.stage.steer_all(self.now);
        }
        for &index in handlers {
            self.spend(1);
            if self.has_happened(code, index, &arrived)? {
                self.fire(code, index).map_err(at_handler(&code.handlers[index]))?;
            }
        }
        Ok(())
    }

    fn has_happened(
        &mut self,
        code: &Code,
        index: usize,
        arrived: &[Input],
    ) -> Result<bool, Box<Diagnostic>> {
        let handler = &code.handlers[index];
        let state = &mut self.events.handlers[index];
        match handler.event {
            EventOp::Key => {
                let may_repeat = std::mem::take(&mut state.may_repeat);
                let key = (may_repeat || !arrived.is_empty()).then(|| handler.key()).flatten();
                Ok(key.is_some_and(|key| {
                    arrived.contains(&Input::Press(key)) || may_repeat && self.events.is_held(key)
                }))
            }
            EventOp::Click if !arrived.iter().any(|input| matches!(input, Input::Click(_))) => {
                Ok(false)
            }
            EventOp::Every if state.due.is_some_and(|due| due > self.now) => Ok(false),
            EventOp::Start | EventOp::Message => Ok(false),
            EventOp::Click | EventOp::Every | EventOp::Touch | EventOp::Near => {
                let mut arguments = self.evaluate(code, handler.arguments)?;
                self.test(code, index, &mut arguments, arrived).map_err(at_handler(handler))
            }
        }
    }

    /// Tests an event whose arguments have been worked out afresh.
    fn test(
        &mut self,
        code: &Code,
        index: usize,
        arguments: &mut super::scripts::Script,
        arrived: &[Input],
    ) -> Fallible<bool> {
        let is_true = match code.handlers[index].event {
            EventOp::Click => {
                let above = arguments.pop().part()?;
                // A click on a copy counts for its original too.
                let as_original =
                    |part: PartRef| PartRef::new(self.stage.body(part).original, part.part());
                let is_hit = |part| {
                    self.stage.exists(part)
                        && [part, as_original(part)]
                            .iter()
                            .any(|&part| self.stage.is_within(part, above))
                };
                return Ok(arrived
                    .iter()
                    .any(|input| matches!(*input, Input::Click(part) if is_hit(part))));
            }
            EventOp::Every => {
                let next = self.now + duration(arguments.pop())?.max(Time::TICK);
                return Ok(self.events.handlers[index].due.replace(next).is_some());
            }
            EventOp::Touch => {
                let [a, b] = arguments.pop_many();
                let contact = self.contact(code, a, b)?;
                self.note_contact(code.handlers[index].block, contact);
                contact.is_some()
            }
            // They have no arguments to work out.
            EventOp::Start | EventOp::Key | EventOp::Message => false,
            EventOp::Near => {
                let [a, b, metres] = arguments.pop_many();
                self.stage.exists(a.part()?)
                    && self.stage.exists(b.part()?)
                    && number::compare(self.distance(a, b)?, metres.number()?).is_le()
            }
        };
        Ok(!std::mem::replace(&mut self.events.handlers[index].was_true, is_true) && is_true)
    }

    pub(super) fn note_contact(&mut self, block: BlockId, contact: Option<[PartRef; 2]>) {
        let before = match contact {
            Some(parts) => self.events.contacts.insert(block, parts),
            None => self.events.contacts.remove(&block),
        };
        if let (None, Some([first, second])) = (before, contact) {
            self.journal.push(Entry::new(
                self.stepper.here(),
                block,
                Some(first),
                Event::Touched(second),
            ));
        }
    }
}

fn at_handler(handler: &Handler) -> impl Fn(Box<runaway_program::Fault>) -> Box<Diagnostic> {
    |fault| Box::new(Diagnostic::error(handler.block, Span::default(), *fault))
}

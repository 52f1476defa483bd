//! What a player does: keys, clicks, the pointer, buttons and answers.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use runaway_program::{KnownPart, Name};

use super::{Key, Phase, Run};
use crate::stage::{Stick, Tween};
use crate::timeline::Inputs;
use crate::{PartRef, Stage, Time};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Key),
    Release(Key),
    /// While the pointer is pressed, it also takes hold of a thing that is draggable.
    Click(PartRef),
    /// On that part of the copy which has this number after its `#`.
    ClickCopy(PartRef, u32),
    Pointer {
        at: Place,
        is_pressed: bool,
    },
    /// Rightward and upward, each in steps of which [`Input::FULL_TILT`] go all the way.
    Stick([i8; 2]),
    /// By its text.
    Button(Arc<str>),
    /// To the question that is showing.
    Answer(Arc<str>),
    /// An answer that is kept for the next question, and given a second after that is shown.
    Reply(Arc<str>),
}

impl Input {
    pub const FULL_TILT: i8 = 12;

    /// `dotted` is as a sample names it, such as `mole#2` or `ada.head`.
    pub fn click_on(stage: &Stage, dotted: &str) -> Option<Self> {
        let mut names = dotted.split('.');
        let first = names.next()?;
        let (name, copy) =
            first.split_once('#').map_or((first, None), |(name, copy)| (name, Some(copy)));
        let body = stage.bodies().iter().position(|body| body.name == Name::new(name))?;
        let whole = KnownPart::body(&stage.bodies()[body].model);
        let part =
            PartRef::new(body, names.try_fold(whole, |known, name| known.find(&name.into()))?.part);
        Some(match copy {
            Some(number) => Self::ClickCopy(part, number.parse().ok()?),
            None => Self::Click(part),
        })
    }

    /// Whether it is a deed of its own, and not the end of one or a movement between two.
    pub fn is_deed(&self) -> bool {
        !matches!(
            self,
            Self::Release(_)
                | Self::Pointer { is_pressed: false, .. }
                | Self::Reply(_)
                | Self::Stick([0, 0])
        )
    }
}

/// A point of the world in tenths of a millimetre. A pointer's path is long, so they are small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place(pub [i32; 3]);

impl Place {
    /// From the middle of the world, along any axis.
    pub const MOST_METRES: f64 = 200_000.0;
    const IN_A_METRE: f64 = 10_000.0;

    pub fn new(metres: DVec3) -> Self {
        Self((metres * Self::IN_A_METRE).round().as_ivec3().into())
    }

    pub fn metres(self) -> DVec3 {
        DVec3::from(self.0.map(f64::from)) / Self::IN_A_METRE
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Controls {
    inputs: Inputs,
    /// How many of the inputs have happened.
    taken: usize,
    /// One for each press that has not been released, in the order of the keys.
    held: Vec<Key>,
    tilt: [i8; 2],
    /// When space was last pressed.
    leapt: Option<Time>,
    has_pointed: bool,
    pub is_pressed: bool,
    /// The body that the pointer has hold of.
    pub dragged: Option<PartRef>,
}

impl Controls {
    pub fn is_held(&self, key: Key) -> bool {
        self.held.binary_search(&key).is_ok()
    }

    /// What the arrows, WASD, space and the stick come to.
    pub fn stick(&self) -> Stick {
        let keys =
            self.held.iter().filter_map(|key| key.tilt()).fold(DVec2::ZERO, |sum, it| sum + it);
        let stick = DVec2::from(self.tilt.map(f64::from)) / f64::from(Input::FULL_TILT);
        let tilt = (keys.clamp(DVec2::NEG_ONE, DVec2::ONE) + stick).clamp_length_max(1.0);
        Stick { tilt, leapt: self.leapt }
    }

    /// Whether anything is still to come that could set something going.
    pub fn has_more(&self) -> bool {
        let mut coming = self.inputs.iter().skip(self.taken);
        coming.any(|(_, input)| !matches!(input, Input::Release(_) | Input::Reply(_)))
    }

    pub fn next(&self) -> Time {
        self.inputs.get(self.taken).map_or(Time::NEVER, |&(time, _)| time)
    }
}

impl Run {
    /// Has `input` happen at `time`, or as soon after that as has not been played yet. Returns when
    /// it will.
    pub fn input(&mut self, time: Time, input: Input) -> Time {
        let time =
            time.max(if self.phase == Phase::Inputs { self.now } else { self.now + Time::UNIT });
        let place = self.controls.inputs.partition_point(|&(other, _)| other <= time);
        Arc::make_mut(&mut self.controls.inputs).insert(place, (time, input));
        time
    }

    /// The inputs that have happened so far must be the first of these.
    pub(crate) fn set_inputs(&mut self, inputs: Inputs) {
        self.controls.inputs = inputs;
    }

    /// The keys that are down, as far as the run knows.
    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        self.controls.held.chunk_by(PartialEq::eq).map(|presses| presses[0])
    }

    /// How the stick is held, as far as the run knows.
    pub fn tilt(&self) -> [i8; 2] {
        self.controls.tilt
    }

    /// Where the pointer is and whether it is pressed, once the run has been told.
    pub fn pointer(&self) -> Option<(Place, bool)> {
        self.controls
            .has_pointed
            .then(|| (Place::new(self.stage.pointer), self.controls.is_pressed))
    }

    /// Takes in the inputs that are due, and gives those that a handler may be waiting for.
    pub(super) fn take_inputs(&mut self) -> Vec<Input> {
        let mut arrived = Vec::new();
        while self.controls.next() <= self.now {
            let (_, input) = self.controls.inputs[self.controls.taken].clone();
            self.controls.taken += 1;
            arrived.extend(self.take_input(input));
        }
        self.give_due_reply();
        arrived
    }

    fn take_input(&mut self, input: Input) -> Option<Input> {
        let held = &mut self.controls.held;
        match input {
            Input::Press(key) => {
                held.insert(held.partition_point(|&other| other <= key), key);
                if key == Key::LEAP {
                    self.controls.leapt = Some(self.now);
                }
                return Some(input);
            }
            Input::Release(key) => _ = held.remove(held.binary_search(&key).ok()?),
            Input::ClickCopy(part, number) => {
                return self.take_input(Input::Click(self.stage.numbered_copy(part, number)?));
            }
            Input::Click(part) if self.stage.exists(part) => {
                if self.controls.is_pressed && self.stage.body(part).is_draggable {
                    self.controls.dragged = Some(part.with_part(0));
                }
                return Some(input);
            }
            Input::Stick(tilt) => self.controls.tilt = tilt,
            Input::Click(_) => {}
            Input::Pointer { at, is_pressed } => self.move_pointer(at.metres(), is_pressed),
            Input::Button(ref text) => return self.display.button(text).map(|_| input),
            Input::Answer(text) => self.take_answer(&text),
            Input::Reply(text) => self.dialogue.add_reply(text),
        }
        None
    }

    fn move_pointer(&mut self, to: DVec3, is_pressed: bool) {
        let from = std::mem::replace(&mut self.stage.pointer, to);
        self.controls.is_pressed = is_pressed;
        self.controls.has_pointed = true;
        let can_drag = |body| self.stage.exists(body) && self.stage.body(body).is_draggable;
        self.controls.dragged.take_if(|&mut body| !is_pressed || !can_drag(body));
        if let Some(body) = self.controls.dragged {
            self.stage.shift(body, (to - from).with_y(0.0), &Tween::at_once(self.now));
            self.move_at_once(body);
        }
    }
}

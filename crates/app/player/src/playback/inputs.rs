//! Keys, clicks, the pointer and answers on their way into the timeline.

use std::collections::BTreeMap;

use runaway_platform::Gamepad;
use runaway_program::table::Asking;
use runaway_program::text::{Misread, Separators, number_text};
use runaway_runtime::{Input, Key, Place, Time, Timeline};
use runaway_words::tr;

use super::{Player, State, Until};

/// However quick a tap is, it lasts this long, so that a loop that polls sees it.
const SHORTEST_PRESS: Time = Time(Time::TICK.0 + Time::UNIT.0);
/// Each time that a run has recorded so many more inputs, the pointer's moves are taken half as
/// often. So the history stays within its bound however long a game goes on.
const INPUTS_A_HALVING: usize = 60_000;
/// In the order of [`Gamepad::pressed`].
const GAMEPAD_KEYS: [&str; 5] = ["left", "right", "up", "down", "space"];

/// What the player is holding, as the timeline has been told.
#[derive(Default)]
pub(super) struct Hands {
    /// When each key that is down was pressed.
    keys: BTreeMap<Key, Time>,
    gamepad: Vec<Key>,
    tilt: [i8; 2],
    /// The pointer's latest input, and when it last went down.
    pointer: Option<(Time, Place, bool)>,
    pressed: Time,
}

impl Hands {
    /// The earliest that `input` may happen. `None` if it is no news.
    fn schedule(&self, input: &Input, timeline: &Timeline, is_live: bool) -> Option<Time> {
        let now = timeline.run().now();
        let (latest, place, was_pressed) = self.pointer.unwrap_or_default();
        match *input {
            Input::Release(key) => Some(*self.keys.get(&key)? + SHORTEST_PRESS),
            Input::Pointer { is_pressed: false, .. } if was_pressed => {
                Some(latest.max(self.pressed + SHORTEST_PRESS))
            }
            Input::Stick(tilt) => (tilt != self.tilt && (is_live || tilt == [0, 0])).then_some(now),
            _ if !is_live => None,
            Input::Press(key) if self.keys.contains_key(&key) => None,
            Input::Pointer { at, is_pressed }
                if self.pointer.is_some() && is_pressed == was_pressed =>
            {
                let halvings = (timeline.inputs().len() / INPUTS_A_HALVING).min(20);
                let gap = Time((Time::TICK.0 * 3 / 4) << halvings);
                (at != place && now >= latest + gap).then_some(now)
            }
            Input::Pointer { .. } | Input::Click(_) => Some(latest),
            _ => Some(now),
        }
    }

    fn note(&mut self, time: Time, input: &Input) {
        match *input {
            Input::Press(key) => _ = self.keys.insert(key, time),
            Input::Release(key) => _ = self.keys.remove(&key),
            Input::Stick(tilt) => self.tilt = tilt,
            Input::Pointer { at, is_pressed } => {
                if !self.is_pressing() {
                    self.pressed = time;
                }
                self.pointer = Some((time, at, is_pressed));
            }
            _ => {}
        }
    }

    fn is_pressing(&self) -> bool {
        self.pointer.is_some_and(|(.., is_pressed)| is_pressed)
    }
}

impl Player {
    /// Input that the program would hear starts a new future. Returns whether recorded presses or
    /// clicks made way for it.
    pub fn input(&mut self, input: Input) -> bool {
        let is_live = self.state() == State::Playing && self.seek.is_none();
        let Some(timeline) = self.timeline.as_mut().filter(|it| it.run().code().hears(&input))
        else {
            return false;
        };
        let Some(earliest) = self.hands.schedule(&input, timeline, is_live) else { return false };
        let now = timeline.run().now();
        let mut recording = timeline.inputs().iter().rev().take_while(|(time, _)| *time > now);
        let mut has_dropped = false;
        if self.is_rewound && input.is_deed() {
            self.is_rewound = false;
            has_dropped = recording.any(|(_, input)| !matches!(input, Input::Release(_)));
            take_over(timeline, &self.hands);
        } else if self.is_rewound
            && matches!(input, Input::Pointer { .. })
            && !self.hands.is_pressing()
            && recording.next().is_some()
        {
            // A mouse that only passes over the stage must not spoil the recording.
            return false;
        }
        let time = timeline.input(earliest, input.clone());
        self.hands.note(time, &input);
        self.revision += 1;
        has_dropped
    }

    /// Answers the question that is showing, and plays on if the run is paused. `typed` is as the
    /// reader writes numbers. Gives what [`Self::input`] does, or else why it is no answer.
    pub fn answer(&mut self, typed: &str) -> Result<bool, String> {
        let answer = match self.run().and_then(|run| run.question()).map(|it| it.asking) {
            Some(Asking::Number) => number_text(read_answer(typed)?),
            Some(Asking::Text | Asking::Choice) => typed.to_owned(),
            None => return Ok(false),
        };
        Ok(self.press(Input::Answer(answer.into())))
    }

    /// As [`Self::input`], for a control on the stage, which plays on if the run is paused.
    pub fn press(&mut self, input: Input) -> bool {
        if self.state() == State::Paused {
            self.play(Until::End);
        }
        self.input(input)
    }

    /// Whether it is playing, with no recorded input still to come.
    pub fn is_live(&self) -> bool {
        let is_recorded = |timeline: &Timeline| {
            timeline.inputs().last().is_some_and(|(time, _)| *time > timeline.run().now())
        };
        self.state() == State::Playing
            && !(self.is_rewound && self.timeline.as_ref().is_some_and(is_recorded))
    }

    /// Whether the program lets a player steer a character.
    pub fn has_stick(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.run().code().steers())
    }

    /// Call in each frame. A gamepad presses the arrow keys and space.
    pub fn hear(&mut self, gamepad: &dyn Gamepad) {
        if self.state() != State::Playing || self.keys.is_empty() {
            return;
        }
        let down = GAMEPAD_KEYS.into_iter().zip(gamepad.pressed()).filter(|&(_, is_down)| is_down);
        let down: Vec<_> = down.filter_map(|(name, _)| Key::named(name)).collect();
        let before = std::mem::replace(&mut self.hands.gamepad, down.clone());
        for &key in before.iter().filter(|key| !down.contains(key)) {
            self.input(Input::Release(key));
        }
        for key in down {
            self.input(Input::Press(key));
        }
    }

    /// The keys that are down, but for a gamepad's.
    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.hands.keys.keys().copied().filter(|key| !self.hands.gamepad.contains(key))
    }

    /// Before the moment on show can jump, so that a release is never recorded in the past.
    pub(super) fn let_go(&mut self) {
        for key in self.hands.keys.keys().copied().collect::<Vec<_>>() {
            self.input(Input::Release(key));
        }
        if let Some((_, at, true)) = self.hands.pointer {
            self.input(Input::Pointer { at, is_pressed: false });
        }
        self.input(Input::Stick([0, 0]));
        self.hands = Hands::default();
    }
}

/// A stick that is held so far rightward and upward, where 1 is all the way. It rests in the middle.
pub fn stick(tilt: glam::Vec2) -> Input {
    const SLACK: f32 = 0.15;
    let tilt = if tilt.length() > SLACK { tilt.clamp_length_max(1.0) } else { glam::Vec2::ZERO };
    Input::Stick(tilt.to_array().map(|share| (share * f32::from(Input::FULL_TILT)).round() as i8))
}

/// The number in a typed answer, or else what to tell whoever typed it.
pub fn read_answer(typed: &str) -> Result<f64, String> {
    Separators::of_reader().read(typed).map_err(|why| match why {
        Misread::Unclear { whole, decimal } => {
            tr!("stage-unclear-number", whole = whole, decimal = decimal)
        }
        Misread::NotANumber | Misread::TooBig => tr!("stage-needs-number"),
    })
}

/// Forgets the rest of a recording. What was held down in it comes up, unless `hands` hold it too.
fn take_over(timeline: &mut Timeline, hands: &Hands) {
    timeline.forget_future();
    let run = timeline.run();
    let keys = run.held_keys().filter(|key| !hands.keys.contains_key(key)).map(Input::Release);
    let pointer = run.pointer().filter(|&(_, is_pressed)| is_pressed && !hands.is_pressing());
    let lifted = pointer.map(|(at, _)| Input::Pointer { at, is_pressed: false });
    let centred = (run.tilt() != hands.tilt).then_some(Input::Stick(hands.tilt));
    for input in keys.chain(lifted).chain(centred).collect::<Vec<_>>() {
        timeline.input(Time::ZERO, input);
    }
}

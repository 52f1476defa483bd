//! Keys and clicks on their way into the timeline.

use runaway_runtime::{Input, Key, Time};

use super::{Player, State};

impl Player {
    /// Input that the program would hear starts a new future. Returns whether recorded presses or
    /// clicks made way for it.
    pub fn input(&mut self, input: Input) -> bool {
        let is_live = self.state() == State::Playing && self.seek.is_none();
        let Some(timeline) =
            self.timeline.as_mut().filter(|timeline| timeline.run().code().hears(input))
        else {
            return false;
        };
        let earliest = match input {
            // However quick the tap, it lasts long enough for a loop that polls to see it.
            Input::Release(key) if let Some(pressed) = self.held.remove(&key) => {
                pressed + Time::TICK + Time::UNIT
            }
            Input::Release(_) => return false,
            Input::Press(key) if self.held.contains_key(&key) => return false,
            _ if is_live => Time::ZERO,
            _ => return false,
        };
        let is_press = |(_, input): &&(Time, Input)| !matches!(input, Input::Release(_));
        let is_rewound =
            !matches!(input, Input::Release(_)) && std::mem::take(&mut self.is_rewound);
        let has_dropped = is_rewound
            && timeline
                .inputs()
                .iter()
                .rfind(is_press)
                .is_some_and(|&(time, _)| time > timeline.run().now());
        if is_rewound {
            timeline.forget_future();
            // Keys that were down in the recording come up, since their releases have been
            // forgotten.
            let stuck: Vec<_> =
                timeline.run().held_keys().filter(|key| !self.held.contains_key(key)).collect();
            for key in stuck {
                timeline.input(Time::ZERO, Input::Release(key));
            }
        }
        let time = timeline.input(earliest, input);
        if let Input::Press(key) = input {
            self.held.insert(key, time);
        }
        self.revision += 1;
        has_dropped
    }

    pub fn held(&self) -> impl Iterator<Item = Key> {
        self.held.keys().copied()
    }

    /// Before the moment on show can jump, so that a release is never recorded in the past.
    pub(super) fn let_go_of_keys(&mut self) {
        for key in self.held().collect::<Vec<_>>() {
            self.input(Input::Release(key));
        }
    }
}

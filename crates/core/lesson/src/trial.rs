//! One set of circumstances that a program is run in.

use std::collections::BTreeSet;

use glam::DVec3;
use runaway_program::{Assign, Block, BlockId, Expr, Name, Program, Statement};
use runaway_runtime::{Input, Key, Place, Stage, Take, Time};
use runaway_words::tr;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::file::{LessonFault, is_usual, parse};

const PRESS_SECONDS: f64 = 0.1;
/// A longer run is judged as it stands at this time.
pub const MOST_SECONDS: f64 = 60.0;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, default)]
pub struct Trial {
    /// Goes before the hint of a check that fails.
    #[serde(skip_serializing_if = "is_usual")]
    pub when: String,
    /// `add` lines that take the places of the starter's.
    #[serde(skip_serializing_if = "is_usual")]
    pub scene: Vec<String>,
    /// Each takes the place of the first line of the main script that sets the same variable.
    #[serde(skip_serializing_if = "is_usual")]
    pub set: Vec<String>,
    /// It is run once with each.
    #[serde(skip_serializing_if = "is_usual")]
    pub seeds: Vec<u64>,
    #[serde(skip_serializing_if = "is_usual")]
    pub seconds: Option<f64>,

    /// A time, and a key that is tapped then.
    #[serde(skip_serializing_if = "is_usual")]
    pub press: Vec<(f64, String)>,
    /// A time, a key, and how many seconds it is held for.
    #[serde(skip_serializing_if = "is_usual")]
    pub hold: Vec<(f64, String, f64)>,
    #[serde(skip_serializing_if = "is_usual")]
    pub click: Vec<(f64, String)>,
    #[serde(skip_serializing_if = "is_usual")]
    pub button: Vec<(f64, String)>,
    /// A time, and X and Z on the ground.
    #[serde(skip_serializing_if = "is_usual")]
    pub pointer: Vec<[f64; 3]>,
    /// As `pointer`, with it pressed.
    #[serde(skip_serializing_if = "is_usual")]
    pub drag: Vec<[f64; 3]>,
    #[serde(skip_serializing_if = "is_usual")]
    pub answers: Vec<String>,
    /// A recorded playing, as a share link carries one.
    #[serde(skip_serializing_if = "is_usual")]
    pub take: Option<Json>,
}

impl Trial {
    pub(crate) fn validate(&self) -> Result<(), LessonFault> {
        let held = self.hold.iter().map(|(_, key, _)| key);
        let mut keys = self.press.iter().map(|(_, key)| key).chain(held);
        if let Some(key) = keys.find(|key| Key::named(key).is_none()) {
            return Err(LessonFault::UnknownKey { key: key.clone() });
        }
        let is_set = |block: &Block| first_value(block).is_some();
        let wrong = if !parse(&self.set).blocks.iter().all(is_set) {
            "set"
        } else if self.take.as_ref().is_some_and(|take| Take::from_json(take).is_none()) {
            "take"
        } else if self.seconds.is_some_and(|seconds| !(0.0..=MOST_SECONDS).contains(&seconds)) {
            "seconds"
        } else {
            return Ok(());
        };
        Err(LessonFault::Wrong { field: wrong.into() })
    }

    fn recorded(&self) -> Take {
        self.take.as_ref().and_then(Take::from_json).unwrap_or(Take::new(0))
    }

    /// There is at least one.
    pub(crate) fn seeds(&self) -> Vec<u64> {
        if self.seeds.is_empty() { vec![self.recorded().seed] } else { self.seeds.clone() }
    }

    pub(crate) fn end(&self) -> Time {
        Time::from_seconds(self.seconds.unwrap_or(MOST_SECONDS))
    }

    /// A click on something that is not in the scene hits nothing.
    pub(crate) fn take(&self, seed: u64, stage: &Stage) -> Take {
        let mut inputs = self.recorded().inputs;
        let mut add = |seconds: f64, input| inputs.push((Time::from_seconds(seconds), input));
        let taps = self.press.iter().map(|(seconds, key)| (*seconds, key, PRESS_SECONDS));
        let holds = self.hold.iter().map(|(seconds, key, length)| (*seconds, key, *length));
        for (seconds, key, length) in taps.chain(holds) {
            if let Some(key) = Key::named(key) {
                add(seconds, Input::Press(key));
                add(seconds + length.max(0.0), Input::Release(key));
            }
        }
        // Before the clicks, which take hold of things only while it is pressed.
        for (path, is_pressed) in [(&self.pointer, false), (&self.drag, true)] {
            for &[seconds, x, z] in path {
                add(seconds, Input::Pointer { at: Place::new(DVec3::new(x, 0.0, z)), is_pressed });
            }
        }
        for (seconds, part) in &self.click {
            Input::click_on(stage, part).into_iter().for_each(|click| add(*seconds, click));
        }
        for (seconds, text) in &self.button {
            add(*seconds, Input::Button(text.as_str().into()));
        }
        for text in &self.answers {
            add(0.0, Input::Reply(text.as_str().into()));
        }
        inputs.iter_mut().for_each(|(time, _)| *time = Time::ZERO.max(*time));
        inputs.sort_by_key(|&(time, _)| time);
        Take { seed, inputs }
    }

    /// `program`, with the `cast` where this trial has them, whatever the student has done to the
    /// scene. Its blocks keep their ids, so that a run of it lights up the student's own.
    pub(crate) fn staged(&self, program: &Program, cast: &Program) -> Program {
        let mut fresh = FreshIds::after(program);
        let mut staged = Program::default();
        let scene = parse(&self.scene).blocks;
        let mut fixed = BTreeSet::new();
        for block in scene.iter().chain(&cast.blocks) {
            if setting(block).is_none_or(|name| fixed.insert(name)) {
                let mut block = block.clone();
                fresh.give(&mut block);
                block.for_each_mut(&mut |block| {
                    let is_same =
                        |own: &&Block| setting(own).is_some() && setting(own) == setting(block);
                    let own = program.outermost().find(is_same);
                    block.id = own.map_or(block.id, |own| own.id);
                });
                staged.blocks.push(block);
            }
        }
        let is_free = |block: &&Block| setting(block).is_none_or(|name| !fixed.contains(&name));
        staged.blocks.extend(program.blocks.iter().filter(is_free).cloned());
        for block in parse(&self.set).blocks {
            let is_same = |own: &&mut Block| first_value(own) == first_value(&block);
            if let Some(own) = staged.blocks.iter_mut().find(is_same) {
                own.line = block.line;
            }
        }
        staged
    }

    /// Why this trial cannot be made, if it sets a variable that `program` does not.
    pub(crate) fn missing_variable(&self, program: &Program) -> Option<String> {
        let lines = parse(&self.set).blocks;
        let is_missing =
            |target: &&Expr| program.blocks.iter().all(|own| first_value(own) != Some(*target));
        let target = lines.iter().filter_map(first_value).find(is_missing)?;
        Some(tr!("lesson-no-variable", name = target.to_string()))
    }
}

/// The name of the character that an `add` line puts in the scene.
pub(crate) fn added(block: &Block) -> Option<&Name> {
    if let Statement::Add { name, .. } = block.statement() { Some(name) } else { None }
}

/// The name of a place, with `true`, or else that of the character that a line adds.
pub(crate) fn setting(block: &Block) -> Option<(bool, &Name)> {
    match block.statement() {
        Statement::Place(name) => Some((true, name)),
        _ => Some((false, added(block)?)),
    }
}

/// What a live line sets with a plain `=`.
fn first_value(block: &Block) -> Option<&Expr> {
    match block.statement() {
        Statement::Set { target, how: Assign::Set, .. } if block.is_live() => Some(target),
        _ => None,
    }
}

/// Ids that no block of a program has.
pub(crate) struct FreshIds {
    taken: BTreeSet<BlockId>,
    last: u64,
}

impl FreshIds {
    pub fn after(program: &Program) -> Self {
        Self { taken: program.walk().map(|block| block.id).collect(), last: 0 }
    }

    /// To a block, and all that it holds.
    pub fn give(&mut self, block: &mut Block) {
        block.for_each_mut(&mut |block| {
            self.last += 1;
            while self.taken.contains(&BlockId(self.last)) {
                self.last += 1;
            }
            block.id = BlockId(self.last);
        });
    }
}

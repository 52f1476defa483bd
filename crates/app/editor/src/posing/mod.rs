//! Posing by hand: joints that have been turned on the stage, and are not in the program yet.

mod blocks;

use std::collections::BTreeMap;

use glass_case::{Angles, Axis};
use runaway_project::Place;
use runaway_runtime::{PartRef, Stage, Time};

use crate::rehearsal;
use crate::selection::Chosen;
use crate::workspace::Workspace;

type Turned = BTreeMap<Chosen, [Option<f64>; 3]>;

/// The turns are kept while the mode is off, so that pressing Play loses nothing.
#[derive(Default)]
pub struct Posing {
    pub is_on: bool,
    /// The angle that each turned axis is to have.
    turned: Turned,
    /// How things stood before each gesture since the last pose was kept.
    history: Vec<(Option<u64>, Turned)>,
    /// The scene when the program reaches the cursor.
    before: Stage,
    /// That scene with the turns made.
    stage: Stage,
    made_for: Option<(u64, Place)>,
}

fn find(stage: &Stage, chosen: Chosen) -> Option<PartRef> {
    let body = stage.bodies().iter().position(|body| body.block == chosen.character)?;
    (chosen.part < stage.bodies()[body].model.parts.len()).then(|| PartRef::new(body, chosen.part))
}

fn angle(stage: &Stage, part: PartRef, axis: Axis) -> f64 {
    stage.body(part).angle(part.part(), axis, Time::ZERO)
}

impl Posing {
    /// The posed scene, while the mode is on.
    pub fn stage(&self) -> Option<&Stage> {
        self.is_on.then_some(&self.stage)
    }

    /// Starts from the scene at the cursor, so that the blocks make just this pose when they are put there.
    pub fn keep_current(&mut self, workspace: &Workspace, cursor: Place) {
        if self.made_for.replace((workspace.generation, cursor)) != Some((workspace.generation, cursor)) {
            self.before = rehearsal::stage_at(workspace, cursor).unwrap_or_else(|| workspace.set_up.clone());
            self.restage();
        }
    }

    fn restage(&mut self) {
        self.stage = self.before.clone();
        for (part, angles) in
            self.turned.iter().filter_map(|(&chosen, angles)| Some((find(&self.before, chosen)?, angles)))
        {
            for (axis, degrees) in
                Axis::ALL.into_iter().zip(angles).filter_map(|(axis, degrees)| Some((axis, (*degrees)?)))
            {
                self.stage.set_angle(part, axis, degrees);
            }
        }
    }

    /// To the nearest whole degrees that the joint allows, so that the numbers read well.
    pub fn turn(&mut self, chosen: Chosen, angles: Angles, gesture: u64) {
        let Some(part) = find(&self.stage, chosen) else { return };
        if self.history.last().is_none_or(|(last, _)| *last != Some(gesture)) {
            self.history.push((Some(gesture), self.turned.clone()));
        }
        for axis in Axis::ALL {
            if (angles[axis] - angle(&self.stage, part, axis)).abs() >= 0.5 {
                self.stage.set_angle(part, axis, angles[axis].round() + 0.0);
                self.turned.entry(chosen).or_default()[axis as usize] = Some(angle(&self.stage, part, axis));
            }
        }
    }

    pub fn can_undo(&self) -> bool {
        self.is_on && !self.history.is_empty()
    }

    pub fn undo(&mut self) {
        self.turned = self.history.pop().map(|(_, turned)| turned).unwrap_or_default();
        self.restage();
    }

    pub fn start_again(&mut self) {
        self.history.push((None, std::mem::take(&mut self.turned)));
        self.restage();
    }

    /// Lets go of the turns of one character, or of all, now that they are in the program.
    pub fn forget(&mut self, character: Option<runaway_program::BlockId>) {
        self.history.clear();
        self.turned.retain(|chosen, _| character.is_some_and(|character| chosen.character != character));
        self.restage();
    }

    /// Each axis that is not as the program left it, with its new angle.
    pub fn changes(&self) -> impl Iterator<Item = (Chosen, Axis, f64)> {
        let parts = self.turned.keys().filter_map(|&chosen| Some((chosen, find(&self.stage, chosen)?)));
        let axes = parts.flat_map(|(chosen, part)| Axis::ALL.map(|axis| (chosen, part, axis)));
        axes.filter_map(|(chosen, part, axis)| {
            let degrees = angle(&self.stage, part, axis);
            ((degrees - angle(&self.before, part, axis)).abs() > 1e-6).then_some((chosen, axis, degrees))
        })
    }
}

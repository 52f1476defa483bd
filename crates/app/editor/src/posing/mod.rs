//! Posing by hand: joints that have been turned on the stage, and are not in the program yet.

mod blocks;

use std::collections::BTreeMap;

use glam::Vec3;
use glass_case::{Angles, Axis};
use runaway_model::Model;
use runaway_program::{BlockId, Name};
use runaway_project::{Document, Edit, Gesture, Place};
use runaway_runtime::{PartRef, Run, Stage, Time};
use runaway_words::tr;

use crate::effect::Effect;
use crate::preview::{self, Doubt};
use crate::reach;
use crate::selection::PartId;
use crate::session::Session;
use crate::viewport::Viewport;

pub enum PoseAction {
    Begin,
    End,
    Change(PoseChange),
}

/// What is done while posing.
pub enum PoseChange {
    Turn(PartId, Angles),
    /// Bends a limb, so that a point in one part's own space comes as near as it can to a point
    /// about the body's origin.
    Pull {
        part: PartId,
        point: Vec3,
        target: Vec3,
    },
    StartAgain,
    /// Puts the pose at the cursor, as a simultaneous block.
    Keep,
    /// Makes one character's pose into a function, and calls it at the cursor.
    KeepAs(BlockId, Name),
}

/// The angle that each turned axis is to have.
type Turns = BTreeMap<PartId, [Option<f64>; 3]>;

/// The turns outlast the mode, so that pressing Play loses nothing.
#[derive(Default)]
pub struct Posing {
    turns: Turns,
    /// How things stood before each gesture since the last pose was kept.
    history: Vec<(Option<Gesture>, Turns)>,
    undone: Vec<Turns>,
    /// The scene when the program reaches the cursor.
    before: Stage,
    doubt: Option<Doubt>,
    /// That scene with the turns made.
    stage: Stage,
    /// The workspace's generation, and the cursor.
    made_for: Option<(u64, Place)>,
}

fn find(stage: &Stage, id: PartId) -> Option<PartRef> {
    let body = stage.bodies().iter().position(|body| body.block == id.character)?;
    (id.part < stage.bodies()[body].model.parts.len()).then(|| PartRef::new(body, id.part))
}

fn angle(stage: &Stage, part: PartRef, axis: Axis) -> f64 {
    stage.body(part).angle(part.part(), axis, Time::ZERO)
}

/// The joints that bend when `part` is pulled, from the top down. A hand or a foot keeps its own
/// angle.
fn limb(model: &Model, part: usize) -> Vec<usize> {
    let is_in_limb = |&owner: &usize| owner > 0 && model.parts[owner].children.len() == 1;
    let above = |&at: &usize| model.parts[at].owner.filter(is_in_limb);
    let mut joints: Vec<_> = std::iter::successors(Some(part), above).collect();
    joints.reverse();
    if joints.len() > 2
        && model.parts[part].children.is_empty()
        && model.joint(part).axes().count() > 1
    {
        joints.pop();
    }
    joints
}

impl Posing {
    /// Gets the editor ready for posing. Returns false if the project does not allow it.
    pub(crate) fn begin(session: &mut Session, viewport: &mut Viewport) -> bool {
        if session.workspace.document().locked.contains(Document::POSING) {
            session.say(tr!("pose-locked"));
            return false;
        }
        // The pose starts where the run had got to.
        let running =
            |run: &Run| run.activities().next().map(|activity| activity.block).or(run.next_block());
        if let Some(block) = session.player.run().and_then(running) {
            let workspace = &session.workspace;
            let mut holders: Vec<_> =
                std::iter::once(block).chain(workspace.ancestors(block)).collect();
            // There is no place after a loop that never ends, so the pose goes inside it.
            let is_endless = |id: &mut BlockId| {
                *id != block && workspace.program().find(*id).is_some_and(reach::is_dead_end)
            };
            while holders.pop_if(is_endless).is_some() {}
            session.selection.select_blocks(holders.pop().into_iter().collect());
        }
        if let Some(character) = session.selection.character() {
            viewport.find(character);
        }
        session.player.stop();
        session.emit(Effect::PosingBegan);
        true
    }

    /// The posed scene.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt
    }

    pub(crate) fn apply(&mut self, change: PoseChange, session: &mut Session) {
        self.keep_current(session);
        let place = reach::next_step(&session.workspace, session.cursor());
        match change {
            PoseChange::Turn(part, angles) => self.turn(part, angles, session.drag()),
            PoseChange::Pull { part, point, target } => {
                self.pull(part, point, target, session.drag());
            }
            PoseChange::StartAgain => {
                self.undone.clear();
                self.history.push((None, std::mem::take(&mut self.turns)));
                self.restage();
            }
            PoseChange::Keep => {
                let Some(block) = self.block(&session.workspace) else { return };
                if session.edit(Edit::Insert { place, blocks: vec![block] }) {
                    self.forget(|_| true);
                }
            }
            PoseChange::KeepAs(character, name) => {
                let Some((function, call)) = self.function(character, &name) else { return };
                let define =
                    Edit::InsertFolded { place: session.workspace.end(), blocks: vec![function] };
                if session
                    .edit(Edit::Many(vec![define, Edit::Insert { place, blocks: vec![call] }]))
                {
                    self.forget(|part| part.character == character);
                }
            }
        }
    }

    /// Starts from the scene at the cursor, so that the blocks make just this pose when they are
    /// put there.
    pub(crate) fn keep_current(&mut self, session: &Session) {
        let workspace = &session.workspace;
        let wanted = Some((workspace.generation, session.cursor()));
        if self.made_for != wanted {
            self.made_for = wanted;
            let place = reach::next_step(workspace, session.cursor());
            (self.before, self.doubt) = preview::stage_at(workspace, place);
            self.restage();
        }
    }

    fn restage(&mut self) {
        self.stage = self.before.clone();
        for (&id, angles) in &self.turns {
            let Some(part) = find(&self.before, id) else { continue };
            for (axis, degrees) in Axis::ALL.into_iter().zip(*angles) {
                if let Some(degrees) = degrees {
                    self.stage.set_angle(part, axis, degrees);
                }
            }
        }
    }

    /// To the nearest whole degrees that the joint allows, so that the numbers read well.
    fn turn(&mut self, id: PartId, angles: Angles, gesture: Gesture) {
        let Some(part) = find(&self.stage, id) else { return };
        if self.history.last().is_none_or(|(last, _)| *last != Some(gesture)) {
            self.undone.clear();
            self.history.push((Some(gesture), self.turns.clone()));
        }
        for axis in Axis::ALL {
            if (angles[axis] - angle(&self.stage, part, axis)).abs() >= 0.5 {
                self.stage.set_angle(part, axis, angles[axis].round() + 0.0);
                self.turns.entry(id).or_default()[axis as usize] =
                    Some(angle(&self.stage, part, axis));
            }
        }
    }

    fn pull(&mut self, id: PartId, point: Vec3, target: Vec3, gesture: Gesture) {
        let Some(part) = find(&self.stage, id) else { return };
        let body = self.stage.body(part);
        let mut angles = Vec::new();
        body.angles(Time::ZERO, &mut angles);
        let joints = limb(&body.model, id.part);
        body.model.skeleton.reach(&mut angles, &joints, id.part, point, target);
        for part in joints {
            self.turn(PartId { part, ..id }, angles[part], gesture);
        }
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        let Some((_, earlier)) = self.history.pop() else { return };
        self.undone.push(std::mem::replace(&mut self.turns, earlier));
        self.restage();
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn redo(&mut self) {
        let Some(later) = self.undone.pop() else { return };
        self.history.push((None, std::mem::replace(&mut self.turns, later)));
        self.restage();
    }

    /// Lets go of the turns that are now in the program.
    fn forget(&mut self, is_kept: impl Fn(&PartId) -> bool) {
        self.history.clear();
        self.undone.clear();
        self.turns.retain(|part, _| !is_kept(part));
        self.restage();
    }

    /// Each axis that is not as the program left it, with its new angle.
    pub fn changes(&self) -> impl Iterator<Item = (PartId, Axis, f64)> {
        let parts = self.turns.keys().filter_map(|&id| Some((id, find(&self.stage, id)?)));
        let axes = parts.flat_map(|(id, part)| Axis::ALL.map(|axis| (id, part, axis)));
        axes.filter_map(|(id, part, axis)| {
            let degrees = angle(&self.stage, part, axis);
            ((degrees - angle(&self.before, part, axis)).abs() > 1e-6)
                .then_some((id, axis, degrees))
        })
    }
}

//! The state of the rig editor. The rig itself is in the document, so every change to it can be undone.

use std::sync::Arc;

use glass_case::Axis;
use runaway_model::Model;
use runaway_model::rig::Mapping;
use runaway_program::{BlockId, Character, Scene, Start};
use runaway_runtime::{PartRef, Stage};

use crate::workspace::Workspace;

const SWING_SECONDS: f64 = 2.4;
/// How far a free axis swings each way.
const FREE_DEGREES: f64 = 90.0;

pub struct Rigging {
    /// The `add` block of the character whose model is being changed.
    pub character: BlockId,
    /// That character alone, at the origin.
    pub stage: Stage,
    /// The axis of the selected part that swings from limit to limit.
    pub swing: Option<Axis>,
    /// While a biped's parts are being matched to the template's.
    pub mapping: Option<Mapping>,
    /// Matching begins when the template has been fetched.
    pub awaits_template: bool,
}

impl Rigging {
    pub fn new(character: BlockId) -> Self {
        Self { character, stage: Stage::default(), swing: None, mapping: None, awaits_template: false }
    }

    pub fn model<'a>(&self, workspace: &'a Workspace) -> Option<&'a Arc<Model>> {
        workspace.character(self.character)?.model.as_ref()
    }

    /// Poses the stage for the time `now`, in seconds. Returns whether it is moving.
    pub fn pose(&mut self, character: &Character, part: usize, now: f64) -> bool {
        self.stage = Stage::set_up(
            &[Character { position: [0.0; 3], yaw: 0.0, start: Start::default(), ..character.clone() }],
            &Scene::default(),
        );
        let joint = character.model.as_ref().and_then(|model| model.skeleton.joints().get(part));
        let Some((axis, limit)) = self.swing.and_then(|axis| Some((axis, joint?.limit(axis)?))) else { return false };
        let [least, most] =
            if limit.most().is_finite() { [limit.least(), limit.most()] } else { [-FREE_DEGREES, FREE_DEGREES] };
        let share = 0.5 + 0.5 * (now / SWING_SECONDS * std::f64::consts::TAU).sin();
        self.stage.set_angle(PartRef::new(0, part), axis, least + (most - least) * share);
        true
    }
}

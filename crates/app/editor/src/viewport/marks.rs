//! The marks on the ground: the grid, where the next character lands, and who is selected.

use glam::{DVec3, Vec2, Vec3Swizzles as _};
use runaway_frame::{Frame, Mark};

use super::landing::Landing;
use super::{OnStage, Room, Screen, StageMode};
use crate::player::State;
use crate::session::Session;

const CURSOR_RADIUS: f32 = 0.26;

#[derive(Default)]
pub struct Marks {
    pub(crate) landing: Landing,
    /// Where a character that is being carried would land.
    pub carried: Option<Vec2>,
}

/// The ring under the selected character, whose arrow turns it.
fn selection_ring(session: &Session) -> Option<Mark> {
    let (character, known) = session.selection.part?.resolve(&session.workspace)?;
    let bounds = known.model.rest_bounds?;
    let scale = (DVec3::from(character.start.sides) * character.start.size).as_vec3();
    let reach = bounds.min.abs().max(bounds.max.abs()) * scale;
    Some(Mark {
        center: DVec3::from(character.position).xz().as_vec2(),
        radius: reach.xz().max_element() + 0.2,
        yaw_degrees: character.yaw as f32,
    })
}

/// That ring, if just one thing is selected and it can be turned.
pub fn turning_ring(session: &Session) -> Option<Mark> {
    let is_alone =
        matches!(session.selection.things(&session.workspace)[..], [only] if !only.start.is_locked);
    selection_ring(session).filter(|_| is_alone)
}

impl Marks {
    pub fn add(&mut self, frame: &mut Frame, on_stage: &OnStage<'_>, screen: Screen) {
        let is_arranging = on_stage.mode == StageMode::Editing
            && on_stage.state() == State::Stopped
            && !screen.is_full
            && screen.room != Room::Play;
        if is_arranging && !screen.is_dragging && !self.landing.is_pen {
            self.landing.step_aside(&on_stage.session.workspace);
        }
        frame.has_grid = is_arranging && (screen.room == Room::Scene || self.carried.is_some())
            || on_stage.mode == StageMode::Rigging;
        let cursor = self.carried.or(is_arranging.then_some(self.landing.cursor));
        frame.cursor =
            cursor.map(|center| Mark { center, radius: CURSOR_RADIUS, yaw_degrees: 0.0 });
        frame.ring = match on_stage.mode {
            StageMode::Editing if is_arranging => turning_ring(on_stage.session),
            StageMode::Rigging => selection_ring(on_stage.session).map(|ring| Mark {
                center: Vec2::ZERO,
                yaw_degrees: 0.0,
                ..ring
            }),
            StageMode::Editing | StageMode::Posing => None,
        };
    }
}

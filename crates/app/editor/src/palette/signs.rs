//! Says in words what the sign of a turn does, from the part's shape and its pose at the cursor.

use glass_case::Angles;
pub use runaway_player::description::explain;
use runaway_program::Character;
use runaway_runtime::Time;

use crate::preview;
use crate::session::Session;

/// How `character` stands when a run first reaches the cursor.
pub fn pose_at_cursor(session: &Session, character: &Character) -> Option<Vec<Angles>> {
    let (stage, _) = preview::stage_at(&session.workspace, session.cursor());
    let mut pose = Vec::new();
    stage.bodies().iter().find(|body| body.block == character.block)?.angles(Time::ZERO, &mut pose);
    Some(pose)
}

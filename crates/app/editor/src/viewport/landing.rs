//! Finds free ground for a character that is clicked in the gallery.

use glam::{Affine3A, DVec3, Quat, Vec2, Vec3Swizzles as _};
use runaway_program::{BlockId, Character};
use runaway_project::Gesture;

use crate::workspace::Workspace;

/// How far apart characters land when several are clicked in turn.
const ELBOW_ROOM_METRES: f32 = 1.25;
/// Half the width of the least that anything takes up.
const LEAST_HALF_METRES: f32 = 0.35;
/// Anything lower than this, or wider than this, is a floor or a landscape to stand on.
const FLAT_METRES: f32 = 0.15;
const VAST_METRES: f32 = 20.0;

/// The low and the high corner of a rectangle of the ground.
type Footprint = [Vec2; 2];

/// A character that landed before its model, and so its size and its choices, were known.
pub(crate) struct Newcomer {
    pub block: BlockId,
    /// `None` if it was put just where it is wanted.
    pub at: Option<Vec2>,
    /// The one that added it.
    pub gesture: Gesture,
}

#[derive(Default)]
pub(crate) struct Landing {
    /// Where the next character lands, by X and Z.
    pub cursor: Vec2,
    /// The cursor is being drawn with, so it goes wherever it is put.
    pub is_pen: bool,
    pub newcomers: Vec<Newcomer>,
    /// The workspace's shape, and the cursor, when the cursor was last found to be free.
    checked: Option<(u64, Vec2)>,
}

impl Landing {
    /// Moves the cursor on, if someone is standing on it.
    pub fn step_aside(&mut self, workspace: &Workspace) {
        if self.checked != Some((workspace.shape, self.cursor)) {
            let least = Vec2::splat(LEAST_HALF_METRES);
            self.cursor = free_spot(self.cursor, [-least, least], None, workspace);
            self.checked = Some((workspace.shape, self.cursor));
        }
    }
}

pub(crate) fn standing_at(character: &Character) -> Vec2 {
    DVec3::from(character.position).xz().as_vec2()
}

/// The nearest place to where it stands at which it is clear of everyone else.
pub(crate) fn room_for(character: &Character, workspace: &Workspace) -> Vec2 {
    free_spot(standing_at(character), footprint(character), Some(character.block), workspace)
}

/// About its own origin.
fn footprint(character: &Character) -> Footprint {
    let least = Vec2::splat(LEAST_HALF_METRES);
    let scale = (DVec3::from(character.start.sides) * character.start.size).as_vec3();
    let turn = Affine3A::from_quat(Quat::from_rotation_y(character.yaw.to_radians() as f32));
    let model = character.model.as_ref();
    let at_rest = model.and_then(|model| model.rest_bounds);
    let bounds =
        at_rest.map(|bounds| bounds.oriented(&(turn * Affine3A::from_scale(scale))).bounds());
    bounds
        .filter(|bounds| {
            bounds.max.y > FLAT_METRES && (bounds.max - bounds.min).xz().max_element() < VAST_METRES
        })
        .map_or([-least, least], |bounds| [bounds.min.xz().min(-least), bounds.max.xz().max(least)])
}

fn free_spot(
    wanted: Vec2,
    [low, high]: Footprint,
    own: Option<BlockId>,
    workspace: &Workspace,
) -> Vec2 {
    let characters = workspace.things();
    let others =
        characters.filter(|other| !other.role().is_equipment() && Some(other.block) != own);
    let taken: Vec<Footprint> =
        others.map(|other| footprint(other).map(|corner| corner + standing_at(other))).collect();
    let is_free = |&spot: &Vec2| {
        let is_apart = |&[from, to]: &Footprint| {
            (spot + low).cmpge(to).any() || (spot + high).cmple(from).any()
        };
        taken.iter().all(is_apart)
    };
    // Rows of five, going back from the cursor.
    let spot = |step: usize| {
        let across = [0.0, 1.0, -1.0, 2.0, -2.0][step % 5];
        wanted + Vec2::new(across, -((step / 5) as f32)) * ELBOW_ROOM_METRES
    };
    (0..200).map(spot).find(is_free).unwrap_or(wanted)
}

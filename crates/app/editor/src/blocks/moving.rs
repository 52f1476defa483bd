//! Moving blocks a step at a time, by keyboard.

use runaway_program::Block;
use runaway_project::{Place, place_of};

use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Direction {
    /// The gap that is met first on coming into `holder`.
    fn entrance(self, holder: &Block) -> Place {
        let index = if self == Self::Down { 0 } else { holder.body.len() };
        Place { parent: Some(holder.id), index }
    }

    /// The gap on the far side of the block that `place` is before.
    fn past(self, place: Place) -> Place {
        place.after(usize::from(self == Self::Down))
    }
}

/// The next gap above or below the blocks, stepping into open blocks and out of the one that they
/// are in.
pub fn next_gap(
    workspace: &Workspace,
    blocks: &[(&Block, Place)],
    direction: Direction,
) -> Option<Place> {
    let is_down = direction == Direction::Down;
    let &(_, place) = if is_down { blocks.last() } else { blocks.first() }?;
    let siblings = workspace.body(place.parent);
    let is_shown = |index: &usize| !workspace.is_set_up(&siblings[*index]);
    let neighbour = match direction {
        Direction::Up => (0..place.index).rfind(is_shown),
        Direction::Down => (place.index + 1..siblings.len()).find(is_shown),
    };
    let Some(index) = neighbour else { return way_out(workspace, place, direction) };

    let next = &siblings[index];
    let can_enter = next.statement().has_body()
        && !workspace.document().folded.contains(&next.id)
        && blocks.iter().all(|(block, _)| !block.statement().is_top_level_only());
    if !can_enter {
        return Some(direction.past(Place { index, ..place }));
    }
    Some(direction.entrance(if is_down { next } else { next.arms.last().unwrap_or(next) }))
}

/// From the end of a body: into the next arm of its `if`, or else out of the block altogether.
fn way_out(workspace: &Workspace, place: Place, direction: Direction) -> Option<Place> {
    let (parent, outer) = place_of(workspace.program(), &[place.parent?]).pop()?;
    let owner = &workspace.body(outer.parent)[outer.index];
    let arms: Vec<_> = std::iter::once(owner).chain(&owner.arms).collect();
    let here = arms.iter().position(|arm| arm.id == parent.id)?;
    let next_arm = match direction {
        Direction::Up => arms[..here].last(),
        Direction::Down => arms.get(here + 1),
    };
    Some(next_arm.map_or(direction.past(outer), |arm| direction.entrance(arm)))
}

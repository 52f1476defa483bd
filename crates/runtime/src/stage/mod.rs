//! The characters, and the commands that are running on them. Nothing here knows of scripts.
//!
//! A pose at any instant is worked out from what has settled and what is still running. It is never stepped, so how
//! often it is looked at cannot change it.

mod body;
mod path;
mod touch;

use std::sync::Arc;

use glam::DVec3;
use glass_case::Axis;
use runaway_program::Character;

pub use body::{Body, Bubble};
pub(crate) use body::{LimitMet, Tween};
pub(crate) use path::Travel;

use crate::Time;

/// One part of one body. Part 0 is the body itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartRef {
    body: u32,
    pub(crate) part: u16,
}

impl PartRef {
    pub fn new(body: usize, part: usize) -> Self {
        Self { body: body as u32, part: part as u16 }
    }

    pub fn body(self) -> usize {
        self.body as usize
    }

    pub fn part(self) -> usize {
        self.part.into()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Stage {
    bodies: Vec<Body>,
    /// What is written across the stage.
    pub title: Option<Arc<str>>,
}

impl Stage {
    /// The scene before anything runs. Characters whose models are not loaded are left out.
    pub fn set_up(characters: &[Character]) -> Self {
        Self { bodies: characters.iter().filter_map(Body::new).collect(), title: None }
    }

    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    pub fn body(&self, part: PartRef) -> &Body {
        &self.bodies[part.body()]
    }

    pub(crate) fn body_mut(&mut self, part: PartRef) -> &mut Body {
        &mut self.bodies[part.body()]
    }

    /// `ada.upper_body.head`.
    pub fn name(&self, part: PartRef) -> String {
        let body = self.body(part);
        body.model.dotted_name(&body.name, part.part())
    }

    /// The part that `part` of another stage has become here, where the characters may be others.
    pub(crate) fn counterpart(&self, other: &Self, part: PartRef) -> Option<PartRef> {
        let old = other.bodies.get(part.body())?;
        let by_block = self.bodies.iter().position(|body| body.block == old.block);
        let body = self.bodies.iter().position(|body| body.name == old.name).or(by_block)?;
        Some(PartRef::new(body, self.bodies[body].model.find(&old.model.path(part.part()))?))
    }

    /// Poses a joint by hand, on a stage where nothing is running.
    pub fn set_angle(&mut self, part: PartRef, axis: Axis, degrees: f64) {
        self.body_mut(part).set_angle(part.part(), axis, degrees);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bodies.iter().map(Body::bytes).sum::<usize>() + self.title.as_ref().map_or(0, |title| title.len())
    }

    /// Whether `part` is `above`, or lies below it.
    pub fn is_within(&self, part: PartRef, above: PartRef) -> bool {
        part.body == above.body && self.body(above).model.skeleton.subtree(above.part()).contains(&part.part())
    }

    /// A part's pivot in the world, or a body's origin.
    pub(crate) fn position(&mut self, part: PartRef, now: Time) -> DVec3 {
        let body = self.body_mut(part);
        let origin = body.cached_origin(now);
        if part.part == 0 { origin } else { origin + body::offset(&body.solved(now).parts[part.part()]) }
    }

    /// Ends every command where it has got to.
    pub(crate) fn freeze(&mut self, now: Time, met: &mut Vec<(usize, LimitMet)>) {
        for (index, body) in self.bodies.iter_mut().enumerate() {
            body.settle(now, Time::NEVER, &mut |limit| met.push((index, limit)));
        }
    }
}

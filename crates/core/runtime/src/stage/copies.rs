//! Bodies that come and go during a run.
//!
//! A removed copy's place is used again only by a copy of the same character. So a value that still
//! names it always finds the right model there, and the generation tells it that the body has gone.

use glam::DVec3;
use runaway_program::{Character, Fault, Name, Start, limits};
use runaway_words::thousands;

use super::{Body, PartRef, Stage};
use crate::Time;

impl Stage {
    /// False once its body has been removed.
    pub fn exists(&self, part: PartRef) -> bool {
        self.bodies
            .get(part.body())
            .is_some_and(|body| body.exists && body.generation == part.generation)
    }

    /// A part of whichever body is in that place now.
    pub fn part(&self, body: usize, part: usize) -> PartRef {
        PartRef { generation: self.bodies[body].generation, ..PartRef::new(body, part) }
    }

    /// A still copy of a body, just as it stands and looks, that nothing carries.
    pub(crate) fn copy(&mut self, of: PartRef, now: Time) -> Result<PartRef, Fault> {
        let original = self.body(of).original;
        let is_free = |(index, body): (usize, &Body)| {
            !body.exists
                && body.original == original
                && index != original
                && body.generation < u16::MAX
        };
        let index = self.bodies.iter().enumerate().position(is_free).unwrap_or(self.bodies.len());
        if self.bodies.iter().filter(|body| body.exists).count() >= limits::CHARACTERS
            || index >= 4 * limits::CHARACTERS
        {
            return Err(Fault::TooManyCharacters { most: thousands(limits::CHARACTERS) });
        }
        let mut copy = self.body(of).clone();
        copy.freeze(now, &mut |_| {});
        let number = self.bodies[..index].iter().filter(|body| body.original == original).count();
        copy.name = Name::new(&format!("{}#{number}", self.bodies[original].name));
        copy.rhythm = super::acting::hash(copy.name.key());
        copy.generation = self.bodies.get(index).map_or(0, |gone| gone.generation + 1);
        if let Some(physique) = &mut copy.physique {
            physique.steering = None;
            physique.halt();
            self.physics.enlist(index);
        }
        self.bodies.put(index, copy);
        self.detach(index, now);
        Ok(self.part(index, 0))
    }

    /// The copies that the body at `original` starts with.
    pub(super) fn scatter(&mut self, original: usize, character: &Character) {
        let room = limits::CHARACTERS.saturating_sub(self.bodies.len());
        let plain = Start { copies: Vec::new(), ..character.start.clone() };
        let plain = Character { start: plain, ..character.clone() };
        for (number, spot) in (1..).zip(&character.start.copies).take(room) {
            let name = Name::new(&format!("{}#{number}", character.name));
            let position = (DVec3::from(character.position) + DVec3::from(spot.offset)).into();
            let start = Start { size: character.start.size * spot.size, ..plain.start.clone() };
            let copy =
                Character { name, position, yaw: character.yaw + spot.yaw, start, ..plain.clone() };
            if let Some(body) = Body::new(original, &copy) {
                self.bodies.put(self.bodies.len(), body);
            }
        }
    }

    /// What it carried stays where it is.
    pub(crate) fn remove(&mut self, body: PartRef, now: Time) {
        self.detach(body.body(), now);
        self.let_go(body, now);
        self.body_mut(body).discard(now);
        self.stir_all();
        self.drawing.lift(|pen| pen.body() == body.body());
    }

    /// Whether no other body has taken the place of this one, which may have been removed.
    pub(crate) fn remembers(&self, part: PartRef) -> bool {
        self.body(part).generation == part.generation
    }

    /// The same part of the copy that has this number after the `#` in its name.
    pub(crate) fn numbered_copy(&self, part: PartRef, number: u32) -> Option<PartRef> {
        let mut family =
            (0..self.bodies.len()).filter(|&it| self.bodies[it].original == part.body());
        Some(self.part(family.nth(number as usize)?, part.part()))
    }

    /// All that are left of the copies of the character that `body` is, or is a copy of.
    pub(crate) fn copies(&self, body: PartRef) -> impl Iterator<Item = PartRef> {
        let original = self.body(body).original;
        let is_copy = move |&index: &usize| {
            self.bodies[index].exists && self.bodies[index].original == original
        };
        (original + 1..self.bodies.len()).filter(is_copy).map(|index| self.part(index, 0))
    }
}

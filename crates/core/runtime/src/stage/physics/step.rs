//! Plans one leg of one body.

use glam::{DAffine3, DVec3};

use super::Bump;
use super::convex::Region;
use super::field::{Field, Hit, RESTING, STEP, Trail};
use super::obstacles::{Search, carried};
use super::physique::{Footing, Leg, Push};
use crate::{Body, PartRef, Stage, Time};

/// How fast the ground slows what slides over it, in metres a second, each second.
const FRICTION: f64 = 4.0;
/// Bodies with physics that find themselves inside each other part at so many metres a second.
const PARTING_SPEED: f64 = 4.0;
/// In metres. Less than this is only rounding.
const NOISE: f64 = 1e-9;

impl Body {
    pub(super) fn resume_physics(&mut self, now: Time) {
        self.rebase(now);
        let origin = self.cached_origin(now);
        self.put(origin, now);
        self.physique_mut().leg = Some(Leg::still(origin, now));
    }

    /// Whether it is falling or sliding by itself.
    pub(super) fn is_restless(&self) -> bool {
        let Some(physique) = &self.physique else { return false };
        physique.leg.as_ref().is_some_and(|leg| {
            let is_on_scenery = physique.footing.is_some_and(|footing| footing.part.is_some());
            physique.velocity != DVec3::ZERO
                || leg.own_offset().length() > NOISE
                || leg.drift.length() > NOISE && !is_on_scenery
        })
    }

    /// Whether a player, a route or its own legs still have something for it to do.
    pub(super) fn is_driven(&self) -> bool {
        let Some(physique) = &self.physique else { return false };
        physique.route.is_some()
            || physique.steering.is_some_and(|steering| steering.is_active())
            || physique.leg.as_ref().is_some_and(|leg| leg.drift != DVec3::ZERO)
    }
}

impl Stage {
    /// From now, when its last leg has just been cut, to the next tick or the end of one of its
    /// moves.
    pub(super) fn plan_leg(&mut self, index: usize, now: Time, work: &mut usize) {
        let body = &self.bodies[index];
        if body.leg().is_some_and(|leg| !leg.is_planned) {
            let end = body.next_move_end(now).min(now.next_tick());
            let driven = self.drive(index, [now, end]);
            self.step(index, driven, [now, end], work);
        }
    }

    /// Makes at once the moves that a body's commands have just made in no time.
    pub(crate) fn step_at_once(&mut self, body: PartRef, now: Time, work: &mut usize) {
        let owes = |body: &Body| {
            body.leg().is_some() && body.physique.as_ref().is_some_and(|it| it.owed != DVec3::ZERO)
        };
        if owes(self.body(body)) {
            self.body_mut(body).rebase(now);
            self.step(body.body(), DVec3::ZERO, [now; 2], work);
            self.body_mut(body).rebase(now);
        }
    }

    /// `driven` is how far steering or a route takes it.
    fn step(&mut self, index: usize, driven: DVec3, times: [Time; 2], work: &mut usize) {
        let [now, end] = times;
        let seconds = (end - now).seconds();
        let gravity = self.physics.gravity;
        let body = &mut self.bodies[index];
        let from = body.place(now);
        let wished = body.commanded(end) - from;
        let is_lifted = body.is_lifted();
        let shape = body.shape(end);
        let physique = body.physique_mut();
        let falls = !physique.is_weightless && !is_lifted && gravity > 0.0;
        if is_lifted {
            physique.velocity.y = 0.0;
        }
        let first_velocity = physique.velocity;
        if falls {
            physique.velocity.y -= gravity * seconds;
        }
        let footing = physique.footing;
        let inherited = if footing.is_some() { DVec3::ZERO } else { physique.inherited };
        let commanded = wished + driven + std::mem::take(&mut physique.owed);
        let own = commanded + ((first_velocity + physique.velocity) / 2.0 + inherited) * seconds;
        let can_shove = !physique.is_pushable;

        let carry = self.carry(from, footing, times);
        let search = |start: DVec3| {
            // Slopes and stairs take it up or down, as well as along.
            let reach =
                DVec3::splat(own.length() + STEP + 2.0 * RESTING) + DVec3::Y * 20.0 * own.length();
            let region = Region::between(start - reach, start + reach);
            Search { body: index, shape, region, times }
        };
        let drift = self.give_way(from, carry, footing, &search, work);
        let (start, mut field) = self.dig_out(from + drift, &search, work);
        // It is out of what stands still from the very start of the leg.
        let is_pressed = field.0.iter().any(|obstacle| obstacle.shift != DVec3::ZERO);
        let from = if is_pressed { from } else { start - drift };
        let drift = start - from;
        let is_walking = first_velocity.y <= 0.0
            && commanded.y <= NOISE
            && field.floor(start, RESTING).is_some();
        let level = own.with_y(0.0);
        if let Some(hit) = field.cast(start, level).filter(|hit| hit.is_pushable && can_shove) {
            self.shove(&hit, level, times, work);
            field = self.field(search(start), work);
        }
        let mut trail = Trail::new(start);
        if is_walking {
            field.walk(&mut trail, level, falls);
        } else {
            field.slide(&mut trail, own, [0.0, 1.0]);
        }
        trail.bends.push((1.0, trail.at));

        let physique = self.bodies[index].physique_mut();
        let is_wedged = seconds > 0.0 && own.y < 0.0 && trail.at.distance(start) < NOISE;
        let floor = field.floor(trail.at, 0.0).filter(|_| physique.velocity.y <= 0.0);
        let underfoot = floor.map(|(_, hit)| hit.part).or(is_wedged.then_some(None));
        slow_down(&mut physique.velocity, &trail.hits, underfoot.is_some(), seconds);
        if footing.is_some() && seconds > 0.0 {
            physique.inherited = carry.with_y(0.0) / seconds;
            physique.lift = carry.y / seconds;
        }
        let bends = trail.bends.iter().map(|&(share, at)| (share, at - start)).collect();
        let velocity = first_velocity;
        physique.leg =
            Some(Leg { start: now, end, is_planned: true, from, drift, bends, wished, velocity });
        let footing = underfoot.map(|part| self.footing(part, times));
        self.bodies[index].physique_mut().footing = footing;
        self.bodies[index].cache.place = None;
        self.note_blocker(index, commanded, &trail);
    }

    fn footing(&self, part: Option<PartRef>, [now, end]: [Time; 2]) -> Footing {
        let frame = |time| {
            let frame = part
                .and_then(|part| self.frames(part.body(), [now, time]).get(part.part()).copied());
            frame.unwrap_or(DAffine3::IDENTITY)
        };
        Footing { part, frames: [frame(now), frame(end)] }
    }

    /// How far what it stands on will have taken it.
    fn carry(&self, from: DVec3, footing: Option<Footing>, times: [Time; 2]) -> DVec3 {
        match footing {
            Some(Footing { part: Some(part), frames })
                if self.exists(part) && self.body(part).is_obstacle() =>
            {
                carried(from, &[frames[1], self.footing(Some(part), times).frames[1]])
            }
            _ => DVec3::ZERO,
        }
    }

    /// How far it is taken by all that carries it or pushes it.
    fn give_way(
        &mut self,
        from: DVec3,
        carry: DVec3,
        footing: Option<Footing>,
        search: &dyn Fn(DVec3) -> Search,
        work: &mut usize,
    ) -> DVec3 {
        let field = self.field(
            Search { region: Region::between(from, from + carry).grown(RESTING), ..search(from) },
            work,
        );
        let Search { body, times: [now, end], .. } = search(from);
        let mut push = self.bodies[body].physique_mut().push;
        let carrier = footing.and_then(|footing| footing.part).map(PartRef::body);
        let mut forced = carry + push.map_or(DVec3::ZERO, |push| push.offset);
        let mut pushers = Vec::from_iter(carrier.into_iter().chain(push.map(|push| push.by)));
        for obstacle in &field.0 {
            let owner = obstacle.part.map(PartRef::body);
            let depth = -obstacle.hull.gap(from + forced);
            if obstacle.has_physics && depth > RESTING {
                let normal = obstacle.hull.nearest(from + forced).normal;
                forced += normal * depth.min(PARTING_SPEED * (end - now).seconds());
            } else if obstacle.shift != DVec3::ZERO
                && let Some((_, plane)) =
                    obstacle.hull.cast(from + obstacle.shift, forced - obstacle.shift)
            {
                forced -= plane.normal * plane.gap(from + forced).min(0.0);
                pushers.extend(owner);
                push = owner.map(|by| Push { by, offset: forced - carry });
            }
        }
        self.bodies[body].physique_mut().push = push;

        if forced == DVec3::ZERO {
            return forced;
        }
        let region = Region::between(from, from).grown(forced.length() + RESTING);
        let mut around = self.field(Search { region, ..search(from) }, work);
        around.0.retain(|obstacle| {
            !obstacle.has_physics
                && obstacle.part.is_none_or(|part| !pushers.contains(&part.body()))
        });
        let mut trail = Trail::new(from);
        around.slide(&mut trail, forced, [0.0, 1.0]);
        trail.at - from
    }

    /// The nearest place that is inside nothing solid, and the obstacles there.
    fn dig_out(
        &mut self,
        mut at: DVec3,
        search: &dyn Fn(DVec3) -> Search,
        work: &mut usize,
    ) -> (DVec3, Field) {
        let mut field = self.field(search(at), work);
        // A way out may lead into something that was too far off to be in the field.
        for _ in 0..8 {
            if !field.is_buried(at) {
                break;
            }
            at = field.way_out(at);
            field = self.field(search(at), work);
        }
        (at, field)
    }

    /// Moves a pushable body out of the way of a level move, as far as it will go.
    fn shove(&mut self, hit: &Hit, delta: DVec3, times: [Time; 2], work: &mut usize) {
        let Some(index) = hit.part.map(PartRef::body).filter(|_| !hit.is_floor()) else { return };
        let [now, end] = times;
        let push = (delta * (1.0 - hit.share)).project_onto_normalized(hit.wall_normal());
        if self.bodies[index].leg().is_some_and(|leg| leg.start < now || end == now) {
            self.bodies[index].rebase(now);
        }
        if end > now {
            self.plan_leg(index, now, work);
        }
        let Some(from) = self.bodies[index].leg().map(Leg::goal) else { return };
        let region = Region::between(from, from).grown(push.length() + RESTING);
        let shape = self.bodies[index].shape(end);
        let mut trail = Trail::new(from);
        self.field(Search { body: index, shape, region, times }, work).slide(
            &mut trail,
            push,
            [0.0, 1.0],
        );
        let body = &mut self.bodies[index];
        if let Some(leg) = &mut body.physique_mut().leg {
            leg.extend(&trail);
        }
        body.cache.place = None;
        if end == now {
            body.rebase(now);
            self.physics.stirred.push(index);
        }
    }

    /// Tells of a wall that has just begun to stop a body, unless that only brushes it.
    fn note_blocker(&mut self, index: usize, commanded: DVec3, trail: &Trail) {
        let Some(way) = commanded.try_normalize().filter(|_| commanded.length() > 1e-3) else {
            return;
        };
        let mut walls =
            trail.hits.iter().filter(|hit| !hit.is_floor() && hit.normal.dot(way) < -0.3);
        let other = walls.find_map(|hit| hit.part).map(|part| part.with_part(0));
        let body = self.part(index, 0);
        let physique = self.bodies[index].physique_mut();
        if let Some(other) = other.filter(|_| physique.blocker != other) {
            self.physics.bumps.push(Bump { block: physique.block, body, other });
        }
        physique.blocker = other;
    }
}

fn slow_down(velocity: &mut DVec3, hits: &[Hit], is_on_ground: bool, seconds: f64) {
    for hit in hits.iter().filter(|hit| !hit.is_floor()) {
        let rising = velocity.y.max(0.0);
        *velocity -= hit.normal * hit.normal.dot(*velocity).min(0.0);
        velocity.y = velocity.y.min(rising);
    }
    if is_on_ground {
        *velocity = velocity.with_y(0.0).move_towards(DVec3::ZERO, FRICTION * seconds);
    }
}

//! A camera that keeps a character in view, as in a game.
//!
//! At each tick it starts the move and the turns that will have it in place at the next.

use glam::DVec3;
use glass_case::{Axis, sin_cos_degrees};
use runaway_model::Role;
use runaway_program::BlockId;
use runaway_program::table::Level;

use super::{PartRef, Stage, Travel, Tween, short_turn};
use crate::{Ease, Time};

/// In metres. So much room is kept between the camera and anything solid.
const CLEARANCE: f64 = 0.15;
/// In degrees. A camera that is behind rises to the first of these that sees over a wall.
const CRANE_PITCHES: [f64; 6] = [24.0, 36.0, 48.0, 60.0, 73.0, 85.0];
/// A character that goes farther than this in one tick, in metres, has been put somewhere else.
const JUMP_CUT: f64 = 3.0;

/// In the order of `Choice::Viewpoint`'s words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Viewpoint {
    Behind,
    Above,
    Side,
    Eyes,
}

impl Viewpoint {
    pub const ALL: [Self; 4] = [Self::Behind, Self::Above, Self::Side, Self::Eyes];

    /// A game needs a wider view than a film.
    fn zoom(self) -> f64 {
        if self == Self::Eyes { 0.55 } else { 0.7 }
    }

    /// In degrees, looking down.
    fn pitch(self) -> f64 {
        match self {
            Self::Behind => CRANE_PITCHES[0],
            Self::Above => 72.0,
            Self::Side => 10.0,
            Self::Eyes => 6.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tracking {
    pub camera: PartRef,
    pub target: PartRef,
    pub viewpoint: Viewpoint,
    pub metres: f64,
    pub block: BlockId,
    /// `None` if it is to cut straight there.
    pub shot: Option<Shot>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    /// What it looks at. This follows the character's height gently, so that steps do not jolt it.
    focus: DVec3,
    heading: f64,
    pitch: f64,
    metres: f64,
}

/// From what a camera looks at, towards the camera.
fn back(heading: f64, pitch: f64) -> DVec3 {
    let ((across, ahead), (down, level)) = (sin_cos_degrees(heading), sin_cos_degrees(pitch));
    DVec3::new(-across * level, down, -ahead * level)
}

impl Shot {
    /// Keeps a camera that is behind out of walls: it rises to see over them, and comes closer
    /// where it cannot. Gives where it is, too. `clear` gives the share of a line that is free.
    fn craned(
        self,
        before: Option<Self>,
        head: DVec3,
        clear: &mut dyn FnMut([DVec3; 2]) -> f64,
    ) -> (Self, DVec3) {
        // Shares of what is left to go, that are covered in each tick.
        const RISING: f64 = 0.12;
        const SINKING: f64 = 0.025;
        const BACKING: f64 = 0.05;
        let place = |pitch, metres| self.focus + back(self.heading, pitch) * metres;
        let (mut goal, mut most) = (self.pitch, -1.0);
        for pitch in CRANE_PITCHES {
            let share = clear([head, place(pitch, self.metres)]);
            // A little more room is not worth looking down for.
            if share > most + 0.1 {
                (goal, most) = (pitch, share);
            }
            if most > 0.9 {
                break;
            }
        }
        let ease = |from: f64, to: f64, share: f64| from + (to - from) * share;
        let (pitch, metres) = before.map_or((goal, self.metres), |before| {
            let share = if goal > before.pitch { RISING } else { SINKING };
            (ease(before.pitch, goal, share), ease(before.metres, self.metres, BACKING))
        });
        let wanted = place(pitch, metres);
        // On its way up it may lose sight of the character for a moment, if it is above the wall.
        let is_above = most == 1.0 && clear([place(goal, self.metres), wanted]) == 1.0;
        let share = if is_above { 1.0 } else { clear([head, wanted]) };
        (Self { pitch, metres: metres * share, ..self }, head.lerp(wanted, share))
    }
}

impl Stage {
    /// The body through whose eyes the camera looks.
    pub fn seen_through(&self) -> Option<usize> {
        let mut all = self.trackings.iter().filter(|it| it.viewpoint == Viewpoint::Eyes);
        let tracking = all.find(|it| Some(it.camera) == self.with_role(Role::Camera))?;
        Some(tracking.target.body())
    }

    pub(crate) fn start_tracking(&mut self, mut tracking: Tracking, now: Time, work: &mut usize) {
        let subject = |it: &Tracking| (it.camera, it.target, it.viewpoint);
        let old = self.trackings.iter().find(|old| subject(old) == subject(&tracking));
        tracking.shot = old.and_then(|old| old.shot);
        self.stop_tracking(tracking.camera.body());
        self.stop_facing(tracking.camera);
        self.detach(tracking.camera.body(), now);
        if tracking.shot.is_none() {
            let camera = self.body_mut(tracking.camera);
            camera.freeze(now, &mut |_| {});
            camera.fade(0, Level::Zoom, tracking.viewpoint.zoom(), &Tween::at_once(now));
            tracking.shot = Some(self.aim_camera(tracking, [now; 2], work));
        }
        self.trackings.push(tracking);
    }

    pub(super) fn stop_tracking(&mut self, camera: usize) {
        self.trackings.retain(|tracking| tracking.camera.body() != camera);
    }

    /// Call at each tick, once its physics has been planned.
    pub(crate) fn track_on(&mut self, now: Time, work: &mut usize) {
        let mut trackings = std::mem::take(&mut self.trackings);
        trackings.retain(|tracking| self.exists(tracking.target));
        for tracking in &mut trackings {
            self.body_mut(tracking.camera).settle(now, now, &mut |_| {});
            // One that is in another place waits, and cuts to its character on its return.
            let is_here = !self.body(tracking.camera).is_away;
            tracking.shot =
                is_here.then(|| self.aim_camera(*tracking, [now, now.next_tick()], work));
        }
        self.trackings = trackings;
    }

    fn aim_camera(&mut self, tracking: Tracking, [now, end]: [Time; 2], work: &mut usize) -> Shot {
        let Tracking { camera, target, viewpoint, metres, block, shot } = tracking;
        let body = self.body(target);
        let tall = body.model.rest_bounds.map_or(0.0, |it| f64::from(it.max.y)) * body.scale(end).y;
        let share = if viewpoint == Viewpoint::Eyes { 0.9 } else { 0.7 };
        let head = self.track(target.body(), end) + DVec3::Y * (tall * share).max(CLEARANCE);
        let facing = self.frame(target, end).heading();
        let before = shot.filter(|shot| {
            shot.focus.with_y(head.y).distance(head) < JUMP_CUT
                && (shot.focus.y - head.y).abs() < 4.0 * JUMP_CUT
        });

        // Shares of what is left to go, that are covered in each tick.
        let (rising, swinging) =
            if viewpoint == Viewpoint::Eyes { (0.4, 1.0) } else { (0.12, 0.06) };
        let focus =
            before.map_or(head, |it| head.with_y(it.focus.y + (head.y - it.focus.y) * rising));
        let heading = match (viewpoint, before) {
            (Viewpoint::Above | Viewpoint::Side, _) => 180.0,
            (Viewpoint::Eyes, _) | (Viewpoint::Behind, None) => facing,
            // The keys are read by the camera's heading. Were it to swing right round, a player who
            // ran towards it would go in circles.
            (Viewpoint::Behind, Some(before)) if self.is_steered(target.body()) => {
                let (sin, _) = sin_cos_degrees(facing - before.heading);
                let metres = (focus - before.focus).with_y(0.0).length();
                before.heading + sin * (metres * 22.0).min(2.0)
            }
            (Viewpoint::Behind, Some(before)) => {
                before.heading + short_turn(before.heading, facing) * swinging
            }
        };
        let shot = Shot { focus, heading, pitch: viewpoint.pitch(), metres };
        let (shot, eye) = match viewpoint {
            Viewpoint::Eyes => (shot, focus),
            Viewpoint::Above | Viewpoint::Side => {
                (shot, focus + back(heading, shot.pitch) * metres * 1.6)
            }
            Viewpoint::Behind => shot.craned(before, head, &mut |line| {
                self.clear_share(line, CLEARANCE, [target.body(); 2], [now, end], work)
            }),
        };

        let tween = Tween::new(now, if before.is_some() { end } else { now }, Ease::Linear);
        let lens = self.body_mut(camera);
        let offset = eye - lens.place(now);
        lens.travel(Travel::Straight(offset), &tween);
        for (axis, wanted) in Axis::ALL.into_iter().zip([heading, shot.pitch, 0.0]) {
            let degrees = short_turn(lens.angle(0, axis, now), wanted);
            if degrees.abs() > 1e-9 {
                lens.turn(0, axis, degrees, &tween, block);
            }
        }
        lens.take_overlap();
        lens.settle(now, now, &mut |_| {});
        shot
    }
}

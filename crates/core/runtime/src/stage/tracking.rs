//! A camera that keeps a character in view, as in a game.
//!
//! At each tick it starts the move and the turns that will have it in place at the next.

use glam::DVec3;
use glass_case::{Axis, sin_cos_degrees};
use runaway_program::BlockId;
use runaway_program::table::Level;

use super::{PartRef, Stage, Travel, Tween, short_turn};
use crate::{Ease, Time};

/// In metres. So much room is kept between the camera and anything solid.
const CLEARANCE: f64 = 0.25;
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
            Self::Behind => 24.0,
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
    metres: f64,
}

impl Stage {
    /// The body through whose eyes the camera looks.
    pub fn seen_through(&self) -> Option<usize> {
        let tracking = self.tracking.filter(|it| it.viewpoint == Viewpoint::Eyes)?;
        Some(tracking.target.body())
    }

    pub(crate) fn start_tracking(&mut self, tracking: Tracking, now: Time, work: &mut usize) {
        let is_same =
            |old: &Tracking| (old.target, old.viewpoint) == (tracking.target, tracking.viewpoint);
        let shot = self.tracking.filter(is_same).and_then(|old| old.shot);
        self.stop_facing(tracking.camera);
        self.detach(tracking.camera.body(), now);
        self.tracking = Some(Tracking { shot, ..tracking });
        if shot.is_none() {
            let camera = self.body_mut(tracking.camera);
            camera.freeze(now, &mut |_| {});
            camera.fade(0, Level::Zoom, tracking.viewpoint.zoom(), &Tween::at_once(now));
            self.aim_camera([now; 2], work);
        }
    }

    /// If this is the camera that is tracking.
    pub(super) fn stop_tracking(&mut self, camera: usize) {
        self.tracking.take_if(|tracking| tracking.camera.body() == camera);
    }

    /// Call at each tick, once its physics has been planned.
    pub(crate) fn track_on(&mut self, now: Time, work: &mut usize) {
        if let Some(Tracking { camera, target, .. }) = self.tracking {
            self.body_mut(camera).settle(now, now, &mut |_| {});
            self.tracking = self.tracking.filter(|_| self.exists(target));
            self.aim_camera([now, now.next_tick()], work);
        }
    }

    fn aim_camera(&mut self, [now, end]: [Time; 2], work: &mut usize) {
        let Some(Tracking { camera, target, viewpoint, metres, block, shot }) = self.tracking
        else {
            return;
        };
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
        let (rising, swinging, backing) =
            if viewpoint == Viewpoint::Eyes { (0.4, 1.0, 1.0) } else { (0.12, 0.06, 0.05) };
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
        let ((across, ahead), (down, level)) =
            (sin_cos_degrees(heading), sin_cos_degrees(viewpoint.pitch()));
        let back = DVec3::new(-across * level, down, -ahead * level);
        let metres = match viewpoint {
            Viewpoint::Eyes => 0.0,
            Viewpoint::Above | Viewpoint::Side => metres * 1.6,
            Viewpoint::Behind => {
                before.map_or(metres, |it| it.metres + (metres - it.metres) * backing)
            }
        };
        let wanted = focus + back * metres;
        let clear = match viewpoint {
            Viewpoint::Behind => {
                self.clear_share([head, wanted], CLEARANCE, [target.body(); 2], [now, end], work)
            }
            Viewpoint::Above | Viewpoint::Side | Viewpoint::Eyes => 1.0,
        };
        let eye = head.lerp(wanted, clear);

        let tween = Tween::new(now, if before.is_some() { end } else { now }, Ease::Linear);
        let lens = self.body_mut(camera);
        let offset = eye - lens.place(now);
        lens.travel(Travel::Straight(offset), &tween);
        for (axis, wanted) in Axis::ALL.into_iter().zip([heading, viewpoint.pitch(), 0.0]) {
            let degrees = short_turn(lens.angle(0, axis, now), wanted);
            if degrees.abs() > 1e-9 {
                lens.turn(0, axis, degrees, &tween, block);
            }
        }
        lens.take_overlap();
        lens.settle(now, now, &mut |_| {});
        let shot = Some(Shot { focus, heading, metres: metres * clear });
        self.tracking = Some(Tracking {
            camera,
            target,
            viewpoint,
            metres: self.tracking.map_or(0.0, |it| it.metres),
            block,
            shot,
        });
    }
}

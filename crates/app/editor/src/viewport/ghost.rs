//! A ghost of the move that is being pointed at, or else of a lesson's goal.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use runaway_frame::{Dress, Finish, Frame};
use runaway_project::Place;
use runaway_scene::Poses;

use super::motion::{Motion, STILL_METRES, Track};
use super::{OnStage, StageMode};
use crate::effect::Wake;
use crate::player::State;
use crate::preview::{self, Hovered};

/// A pointer that is only passing over a block starts nothing.
const DWELL_SECONDS: f64 = 0.15;
const MOVING: Finish = Finish { glow: [0.36, 0.22, 1.0, 0.6], opacity: 0.55, ..Finish::PLAIN };
/// For what stays still during the move, but is not where the stage shows it.
const WAITING: Finish = Finish { opacity: 0.2, ..MOVING };

#[derive(Clone, Copy)]
pub struct Clock {
    pub seconds: f64,
    /// A ghost shows only where its move ends, unless it is asked to play.
    pub is_calm: bool,
}

#[derive(Default)]
pub struct Ghost {
    pub hovered: Option<Hovered>,
    /// The way that each character in the last frame's ghost takes.
    pub arcs: Vec<Vec<Vec3>>,
    command: Option<Command>,
    goal: Option<Goal>,
}

/// The ghost of a command.
struct Command {
    hovered: Hovered,
    /// The workspace's.
    generation: u64,
    cursor: Place,
    start_seconds: f64,
    /// `None` until it is time to work it out.
    motion: Option<Motion>,
}

/// The ghost of a lesson's solution.
struct Goal {
    motion: Motion,
    /// How often it had been asked for when it last began.
    showings: u32,
    start_seconds: f64,
}

impl Ghost {
    pub fn add(
        &mut self,
        frame: &mut Frame,
        on_stage: &OnStage<'_>,
        poses: &Poses,
        clock: Clock,
        wake: &mut Wake,
    ) {
        self.arcs.clear();
        self.follow_hovered(on_stage, clock, wake);
        self.follow_goal(on_stage, clock);
        let command = self.command.as_ref().and_then(|command| command.progress(clock));
        let goal = self.goal.as_ref().map(|goal| goal.progress(on_stage, clock));
        let Some((motion, share)) = command.or(goal) else { return };
        if share < 1.0 && !motion.tracks.is_empty() {
            wake.now();
        }
        for track in &motion.tracks {
            add_track(frame, track, share.min(1.0), command.is_some(), on_stage, poses);
            self.arcs.push(track.arc.clone());
        }
    }

    fn follow_hovered(&mut self, on_stage: &OnStage<'_>, clock: Clock, wake: &mut Wake) {
        let is_free = on_stage.state() != State::Playing && on_stage.mode != StageMode::Posing;
        let Some(hovered) = self.hovered.as_ref().filter(|_| is_free) else {
            self.command = None;
            return;
        };
        let session = on_stage.session;
        let generation = session.workspace.generation;
        let cursor = session.cursor();
        let before = self.command.take().filter(|before| before.hovered == *hovered);
        let is_edited = before.as_ref().is_some_and(|before| before.generation != generation);
        let unchanged = before.filter(|before| !is_edited && before.cursor == cursor);
        let command = self.command.insert(unchanged.unwrap_or_else(|| Command {
            hovered: hovered.clone(),
            generation,
            cursor,
            start_seconds: clock.seconds + DWELL_SECONDS,
            // A paused scene is itself showing what a change to this block does, and a ghost would
            // hide that.
            motion: (is_edited && session.player.run().is_some()).then(Motion::default),
        }));
        if clock.seconds < command.start_seconds {
            wake.after(DWELL_SECONDS / 2.0);
        } else if command.motion.is_none() {
            let run = preview::before(&session.workspace, hovered, cursor);
            command.motion = Some(run.map(Motion::record).unwrap_or_default());
        }
    }

    fn follow_goal(&mut self, on_stage: &OnStage<'_>, clock: Clock) {
        let lesson = on_stage.lesson.filter(|_| on_stage.mode != StageMode::Rigging);
        let Some((lesson, run)) = lesson.and_then(|lesson| Some((lesson, lesson.goal.as_ref()?)))
        else {
            self.goal = None;
            return;
        };
        let goal = self.goal.get_or_insert_with(|| Goal {
            motion: Motion::record(run.clone()),
            showings: lesson.showings,
            start_seconds: if clock.is_calm { f64::NEG_INFINITY } else { clock.seconds },
        });
        if goal.showings != lesson.showings {
            goal.motion = Motion::record(run.clone());
            goal.showings = lesson.showings;
            goal.start_seconds = clock.seconds;
        }
    }
}

impl Command {
    /// It makes the move once, briskly, and stays where that ends. `None` until it has begun.
    fn progress(&self, clock: Clock) -> Option<(&Motion, f64)> {
        let elapsed = clock.seconds - self.start_seconds;
        let motion = self.motion.as_ref().filter(|_| elapsed >= 0.0)?;
        let brisk_seconds = motion.seconds.clamp(0.4, 0.7).max(motion.seconds / 1.5);
        Some((motion, if clock.is_calm { 1.0 } else { elapsed / brisk_seconds }))
    }
}

impl Goal {
    /// It is played through once, and then waits at its end to be matched.
    fn progress(&self, on_stage: &OnStage<'_>, clock: Clock) -> (&Motion, f64) {
        let share = (clock.seconds - self.start_seconds) / self.motion.seconds.max(0.1);
        (&self.motion, if on_stage.state() == State::Stopped { share } else { 1.0 })
    }
}

/// `share` is how far through its move it is. Parts that the stage already shows there are left
/// out.
fn add_track(
    frame: &mut Frame,
    track: &Track,
    share: f64,
    shows_start: bool,
    on_stage: &OnStage<'_>,
    poses: &Poses,
) {
    let mut bodies = on_stage.at.stage.bodies().iter().enumerate();
    let body = bodies
        .find(|(_, body)| body.block == track.character && Arc::ptr_eq(&body.model, &track.model));
    let pose = body.and_then(|(index, body)| poses.of(index, body));
    let is_as_shown = |places: &[Affine3A], part: usize| {
        pose.is_some_and(|pose| pose.world_from_part(part).abs_diff_eq(places[part], STILL_METRES))
    };
    let mut add = |places: &[Affine3A], moving: Finish, still: Finish| {
        let finish = |part: usize| match (is_as_shown(places, part), track.moves[part]) {
            (true, _) => Finish::HIDDEN,
            (false, true) => moving,
            (false, false) => still,
        };
        let finishes: Vec<_> = (0..places.len()).map(finish).collect();
        frame.add(&track.model, Vec3::ZERO, places, &finishes, &Dress::still(&track.outfit));
    };
    add(&track.frames[(share * (track.frames.len() - 1) as f64) as usize], MOVING, WAITING);
    // Where the program has taken the character by then, the move's start is shown too.
    if shows_start {
        add(&track.frames[0], WAITING, Finish::HIDDEN);
    }
}

//! Plays a run, and keeps keys for every body and joint.
//!
//! It looks just before and just after each instant at which anything happens, so that jumps stay
//! sharp, and often enough between instants that curves stay true. A figure that stands still is
//! put to sleep until its body is changed, so a crowd costs only what moves in it.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use glass_case::Angles;
use runaway_model::{Model, Role};
use runaway_program::table::{Choice, Level};
use runaway_runtime::{Body, Look, Run, Stage, Time};

use crate::costume::Costume;
use crate::keys::Track;
use crate::tree::Tree;
use crate::{LeftOut, Viewpoint};

const STEP: Time = Time(Time::TICK.0 / 8);
/// In metres: how far the errors of all the tracks above a point may together move it, along each
/// axis.
const ERROR: f64 = 0.0012;

pub struct PartTracks {
    /// `None` for the body, and for a fixed piece.
    pub turn: Option<Track<DQuat>>,
    /// 1 along each axis while it is seen, and otherwise 0.
    pub shown: Track<DVec3>,
    /// With all below it.
    pub size: Track<DVec3>,
}

/// One body, or all the copies that take their turns in one place.
pub struct Figure {
    pub name: String,
    pub model: Arc<Model>,
    /// As it first appeared.
    pub looks: Vec<Look>,
    pub zoom: f32,
    pub origin: Track<DVec3>,
    /// From its origin to the point that it turns about.
    pub pivot: Track<DVec3>,
    pub turn: Track<DQuat>,
    pub scale: Track<DVec3>,
    pub parts: Vec<PartTracks>,
    pub costume: Costume,
    is_still: bool,
    is_asleep: bool,
}

/// The origin, the way from there to the pivot, the turn and the scale.
fn placing(stage: &Stage, index: usize, time: Time) -> (DVec3, DVec3, DQuat, DVec3) {
    let body = &stage.bodies()[index];
    let part = stage.part(index, 0);
    let origin = stage.position_at(part, time);
    let frame = stage.frame(part, time);
    let scale = body.scale(time);
    (
        origin,
        frame.at + frame.turn * (body.model.joint(0).pivot.as_dvec3() * scale) - origin,
        frame.turn,
        scale,
    )
}

/// With only the paint and the opacity that a file can hold.
fn looks(body: &Body, time: Time) -> Vec<Look> {
    let mut looks = Vec::new();
    body.looks(time, &mut looks);
    looks.resize(body.model.parts.len(), Look::PLAIN);
    for (part, look) in looks.iter_mut().enumerate() {
        look.opacity = body.level(part, Level::Opacity, time) as f32;
    }
    looks
}

fn is_shown(body: &Body, part: usize, time: Time) -> DVec3 {
    let is_seen = body.exists
        && body.level(part, Level::Shown, time) >= 0.5
        && body.level(part, Level::Opacity, time) > 0.0;
    DVec3::splat(is_seen.into())
}

impl Figure {
    fn new(stage: &Stage, index: usize, time: Time) -> Self {
        let body = &stage.bodies()[index];
        let (origin, pivot, turn, scale) = placing(stage, index, time);
        let model = &body.model;
        let seconds = time.seconds();
        let mut angles = Vec::new();
        body.angles(time, &mut angles);
        // How far each joint's turning reaches, and the most tracks that lie one above another.
        let mut levers: Vec<_> = model
            .parts
            .iter()
            .map(|part| {
                part.segment
                    .as_ref()
                    .map_or(0.0, |own| own.bounds.min.abs().max(own.bounds.max.abs()).length())
            })
            .collect();
        for (part, joint) in model.skeleton.joints().iter().enumerate().rev() {
            if let Some(parent) = joint.parent {
                levers[parent] = levers[parent].max(joint.attach.length() + levers[part]);
            }
        }
        let depth = model.posable_parts().map(|part| model.path(part).len()).max().unwrap_or(0);
        let each = ERROR / (depth + 2) as f64;
        let size = scale.max_element().max(1.0);
        // A camera's picture swings far more than the camera does.
        let radians = |part: usize| {
            each / f64::from(levers[part].max(if model.role.is_equipment() { 2.0 } else { 0.1 }))
                / size
        };
        let part = |part: usize| PartTracks {
            turn: (part > 0 && model.is_posable(part)).then(|| {
                Track::new(
                    seconds,
                    (angles[part] + model.joint(part).rest).to_quat(),
                    radians(part),
                )
            }),
            size: Track::new(seconds, body.part_scale(part, time).as_dvec3(), radians(part) / 2.0),
            // A copy is not there until it is made.
            shown: Track::new(
                seconds,
                if time > Time::ZERO { DVec3::ZERO } else { is_shown(body, part, time) },
                0.1,
            ),
        };
        Self {
            name: body.name.to_string(),
            model: model.clone(),
            looks: looks(body, time),
            zoom: body.level(0, Level::Zoom, time) as f32,
            origin: Track::new(seconds, origin, each),
            pivot: Track::new(seconds, pivot, each / 2.0),
            turn: Track::new(seconds, turn, radians(0)),
            scale: Track::new(seconds, scale, radians(0) * size / 2.0),
            parts: (0..model.parts.len()).map(part).collect(),
            costume: Costume::new(body, time),
            is_still: false,
            is_asleep: false,
        }
    }

    fn sample(&mut self, stage: &Stage, index: usize, time: Time, angles: &mut Vec<Angles>) {
        let body = &stage.bodies()[index];
        let (origin, pivot, turn, scale) = placing(stage, index, time);
        let seconds = time.seconds();
        self.origin.push(seconds, origin);
        self.pivot.push(seconds, pivot);
        self.turn.push(seconds, turn);
        self.scale.push(seconds, scale);
        self.costume.sample(body, time);
        body.angles(time, angles);
        for (part, tracks) in self.parts.iter_mut().enumerate() {
            if let Some(track) = &mut tracks.turn {
                track.push(seconds, (angles[part] + self.model.joint(part).rest).to_quat());
            }
            tracks.shown.push(seconds, is_shown(body, part, time));
            tracks.size.push(seconds, body.part_scale(part, time).as_dvec3());
        }
    }

    /// It has stood as it was until `time`.
    fn wake(&mut self, time: Time) {
        let seconds = time.seconds();
        self.is_asleep = false;
        self.origin.hold(seconds);
        self.pivot.hold(seconds);
        self.turn.hold(seconds);
        self.scale.hold(seconds);
        self.costume.rolled.hold(seconds);
        for tracks in &mut self.parts {
            if let Some(track) = &mut tracks.turn {
                track.hold(seconds);
            }
            tracks.shown.hold(seconds);
            tracks.size.hold(seconds);
        }
    }

    fn bytes(&self) -> usize {
        let parts = self.parts.iter().map(|part| {
            part.turn.as_ref().map_or(0, Track::bytes) + part.shown.bytes() + part.size.bytes()
        });
        self.origin.bytes()
            + self.pivot.bytes()
            + self.turn.bytes()
            + self.scale.bytes()
            + parts.sum::<usize>()
    }
}

#[derive(Default)]
pub struct Recording {
    figures: Vec<Figure>,
    /// Each figure's body's, at the last instant.
    revisions: Vec<u64>,
    /// Places in `figures`.
    awake: Vec<usize>,
    sleepers_bytes: usize,
    left_out: BTreeSet<LeftOut>,
    /// The latest time that has been looked at.
    pub time: Time,
    /// Whether the run has done all that it does up to and at `time`.
    has_played: bool,
    angles: Vec<Angles>,
}

impl Recording {
    /// Returns whether it has got to the end.
    pub fn record(&mut self, run: &mut Run, length: Time, work: u32) -> bool {
        let first = run.work();
        let mut own = 0;
        while run.work() - first + own < work.into() {
            if !self.has_played && !run.advance(self.time, work) {
                return false;
            }
            let stage = run.stage();
            let is_instant = !std::mem::replace(&mut self.has_played, true);
            if is_instant {
                self.rouse(stage);
                own += self.sample(stage, true) + self.follow_faces(stage);
                self.note_losses(stage);
                if run.question().is_some() || !run.buttons().is_empty() || !run.chart().is_empty()
                {
                    self.left_out.insert(LeftOut::Controls);
                }
            }
            if self.time >= length || run.outcome().is_some() {
                return true;
            }
            let next = run.next_instant().min(length);
            let is_still = self.awake.iter().all(|&index| self.figures[index].is_still);
            self.time = if is_still { next } else { next.min(self.time + STEP) };
            self.has_played = self.time < next;
            own += self.sample(stage, !self.has_played) + self.follow_faces(stage);
        }
        false
    }

    /// At an instant: wakes the figures whose bodies are new or changed, and puts to sleep those
    /// that have been still since the last.
    fn rouse(&mut self, stage: &Stage) {
        let revisions = stage.revisions();
        self.awake.retain(|&index| {
            let figure = &mut self.figures[index];
            figure.is_asleep = figure.is_still && self.revisions[index] == revisions[index];
            if figure.is_asleep {
                self.sleepers_bytes += figure.bytes();
            }
            !figure.is_asleep
        });
        for (index, (old, new)) in self.revisions.iter().zip(revisions).enumerate() {
            if old != new {
                self.figures[index].costume.stir(self.time);
            }
            if old != new && self.figures[index].is_asleep {
                self.sleepers_bytes -= self.figures[index].bytes();
                self.figures[index].wake(self.time);
                self.awake.push(index);
            }
        }
        for index in self.figures.len()..revisions.len() {
            self.figures.push(Figure::new(stage, index, self.time));
            self.awake.push(index);
        }
        revisions.clone_into(&mut self.revisions);
        for &index in &self.awake {
            self.figures[index].is_still = stage.bodies()[index].is_still(self.time);
        }
    }

    /// Returns about how much work that was.
    fn sample(&mut self, stage: &Stage, with_still: bool) -> u64 {
        let mut work = 1 + self.awake.len() + self.figures.len() / 16;
        for &index in &self.awake {
            let figure = &mut self.figures[index];
            if figure.is_still && !with_still {
                continue;
            }
            figure.sample(stage, index, self.time, &mut self.angles);
            work += 30 + 10 * figure.parts.len();
        }
        work as u64
    }

    /// Even a figure that is asleep blinks. Returns about how much work that was.
    fn follow_faces(&mut self, stage: &Stage) -> u64 {
        let figures = self.figures.iter_mut().enumerate();
        let keys = figures.map(|(index, it)| it.costume.follow_face(stage, index, self.time));
        (20 * keys.sum::<usize>() + self.figures.len() / 16) as u64
    }

    fn note_losses(&mut self, stage: &Stage) {
        let time = self.time;
        let scenery = &stage.scenery;
        let each =
            || self.awake.iter().map(|&index| (&self.figures[index], &stage.bodies()[index]));
        let is_plain = [&scenery.sky, &scenery.ground]
            .iter()
            .all(|change| **change.name(time) == *Choice::Sky.words()[0]);
        let weather = scenery.weather(time);
        let is_fading = |body: &Body, part: usize| {
            ![0.0, 1.0].contains(&body.level(part, Level::Shown, time + STEP))
        };
        let found = [
            (
                LeftOut::Words,
                stage.title.is_some()
                    || each().any(|(_, body)| body.bubble(time).is_some() || !body.text.is_empty()),
            ),
            (
                LeftOut::Sounds,
                stage.sounds.at(time).next().is_some() || stage.sounds.music.mood().is_some(),
            ),
            (
                LeftOut::Effects,
                stage.effects.bursts(time).next().is_some()
                    || stage.effects.shake(time) + stage.effects.veil(time + STEP).1 > 0.0,
            ),
            (LeftOut::Outfits, each().any(|(figure, _)| figure.costume.has_too_many)),
            (
                LeftOut::Scenery,
                !is_plain
                    || weather.rain + weather.snow + weather.fog > 0.0
                    || scenery.weather(time + STEP).flash > 0.0,
            ),
            (
                LeftOut::Lights,
                each().any(|(_, body)| matches!(body.model.role, Role::Sun | Role::Lamp)),
            ),
            (
                LeftOut::Zoom,
                each().any(|(figure, body)| figure.zoom != body.level(0, Level::Zoom, time) as f32),
            ),
            (
                LeftOut::Fades,
                each().any(|(figure, body)| {
                    (body.has_looks() || figure.looks.iter().any(|look| *look != Look::PLAIN))
                        && (figure.looks != looks(body, time)
                            || (0..figure.parts.len()).any(|part| is_fading(body, part)))
                }),
            ),
        ];
        self.left_out.extend(found.into_iter().filter(|(_, is_so)| *is_so).map(|(what, _)| what));
    }

    pub fn bytes(&self) -> usize {
        let awake = self.awake.iter().map(|&index| self.figures[index].bytes());
        let costumes = self.figures.iter().map(|figure| figure.costume.bytes());
        self.sleepers_bytes + awake.chain(costumes).sum::<usize>()
    }

    pub fn finish(self, stage: &Stage, view: Viewpoint) -> (Tree, BTreeSet<LeftOut>) {
        let mut tree = Tree::new(self.figures, view, self.time.seconds() as f32);
        tree.add_drawing(stage, self.time);
        (tree, self.left_out)
    }
}

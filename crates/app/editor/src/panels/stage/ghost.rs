//! A ghost of the move that is being pointed at, with the arc or the path that it takes.

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{Color32, Id, Pos2, Rect, Shape, Stroke, Ui, vec2};
use glam::{Affine3A, Vec3};
use runaway_model::Model;
use runaway_program::BlockId;
use runaway_project::Place;
use runaway_render::Finish;
use runaway_runtime::{Run, Time};
use runaway_words::tr;

use super::StagePanel;
use crate::player::State;
use crate::rehearsal::{self, Pointed};
use crate::theme;
use crate::view::View;
use crate::widgets::announce;

/// A pointer that is only passing over a block starts nothing.
const DWELL_SECONDS: f64 = 0.15;
/// Only the start of a longer move is shown.
const LONGEST_SECONDS: f64 = 8.0;
const FRAMES_A_SECOND: f64 = 30.0;
const LEAST_FRAMES: f64 = 48.0;
const MOST_WORK: u32 = 200_000;
const MOST_BODIES: usize = 40;
/// In metres. Less than this is not a move.
const STILL: f32 = 2e-3;
const MOVING: Finish = Finish { glow: [0.36, 0.22, 1.0, 0.6], opacity: 0.55, ..Finish::PLAIN };
/// For what stays still during the move, but is not where the stage shows it.
const WAITING: Finish = Finish { opacity: 0.2, ..MOVING };

#[derive(Default)]
pub struct Ghost {
    /// What is pointed at, the workspace's generation and the cursor, and since when.
    wanted: Option<((Pointed, u64, Place), f64)>,
    /// Each character that the move moves, and how long it takes, once that has been worked out.
    takes: Option<(Vec<Take>, f64)>,
    goal: Option<Goal>,
}

/// What a lesson's solution does.
struct Goal {
    takes: Vec<Take>,
    seconds: f64,
    /// How often it has been asked for, and when it last began.
    showing: (u32, f64),
}

impl Ghost {
    pub fn is_wanted(&self) -> bool {
        self.wanted.is_some()
    }
}

struct Take {
    character: BlockId,
    model: Arc<Model>,
    /// Where each part is in the world, at even steps through the move.
    frames: Vec<Vec<Affine3A>>,
    moves: Vec<bool>,
    /// The way of whichever point goes furthest.
    arc: Vec<Vec3>,
}

fn record(mut run: Run) -> Option<(Vec<Take>, f64)> {
    let (start, mut ahead) = (run.now(), run.clone());
    (run.stage().bodies().len() <= MOST_BODIES
        && ahead.advance(start + Time::from_seconds(LONGEST_SECONDS), MOST_WORK))
    .then_some(())?;
    let seconds = (ahead.now() - start).seconds();
    let count = (seconds * FRAMES_A_SECOND).max(LEAST_FRAMES).ceil();
    let take = |body: &runaway_runtime::Body| Take {
        character: body.block,
        model: body.model.clone(),
        frames: Vec::new(),
        moves: Vec::new(),
        arc: Vec::new(),
    };
    let (mut takes, mut angles): (Vec<_>, _) = (run.stage().bodies().iter().map(take).collect(), Vec::new());
    for frame in 0..=count as u32 {
        if frame > 0 {
            run.play_to(start + Time::from_seconds(seconds * f64::from(frame) / count));
        }
        for (index, take) in takes.iter_mut().enumerate() {
            let mut parts = vec![Affine3A::IDENTITY; take.model.parts.len()];
            let origin = run.stage().pose(index, run.now(), &mut angles, &mut parts).as_vec3();
            take.frames.push(parts.into_iter().map(|part| Affine3A::from_translation(origin) * part).collect());
            take.arc.push(origin);
        }
    }
    let mut bodies = run.stage().bodies().iter();
    takes.retain_mut(|take| {
        bodies.next().is_some_and(|body| body.exists && !body.model.role.is_equipment()) && take.find_motion()
    });
    Some((takes, seconds))
}

fn length(way: &[Vec3]) -> f32 {
    way.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

impl Take {
    /// Returns whether there is any. `arc` starts as the way of the body's origin.
    fn find_motion(&mut self) -> bool {
        let (first, later) = (&self.frames[0], &self.frames[1..]);
        self.moves = (0..first.len())
            .map(|part| later.iter().any(|frame| !frame[part].abs_diff_eq(first[part], STILL)))
            .collect();
        let along_ground: Vec<_> = self.arc.iter().map(|point| point.with_y(0.0)).collect();
        if length(&along_ground) < 0.1 {
            let moving = self.model.parts.iter().enumerate().filter(|(part, _)| self.moves[*part]);
            let ends = moving.filter_map(|(part, own)| Some((part, own.segment.as_ref()?.bounds))).flat_map(
                |(part, bounds)| {
                    let faces = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
                    faces.map(move |face| (part, bounds.center() + face * bounds.size() * 0.5))
                },
            );
            let ways = ends.map(|(part, point)| {
                self.frames.iter().map(|frame| frame[part].transform_point3(point)).collect::<Vec<_>>()
            });
            self.arc = ways
                .reduce(|best, way| if length(&way) > length(&best) * 1.01 { way } else { best })
                .unwrap_or_default();
        }
        self.moves.contains(&true)
    }
}

impl StagePanel {
    /// Adds the ghost to the frame, and gives the arcs to paint over it.
    pub(super) fn haunt(&mut self, ui: &Ui, view: &View<'_>) -> Vec<Vec<Vec3>> {
        let (ghost, now) = (&mut self.ghost, ui.input(|input| input.time));
        let is_free = view.player.state() != State::Playing && view.drag.is_none() && !view.posing.is_on;
        let Some(pointed) = view.pointed.take().filter(|_| is_free) else {
            (ghost.wanted, ghost.takes) = (None, None);
            return self.haunt_with_goal(ui, view);
        };
        let wanted = (pointed, view.workspace.generation, view.selection.cursor(view.workspace));
        if ghost.wanted.as_ref().is_none_or(|(before, _)| *before != wanted) {
            // A paused scene is itself showing what a change to this block does, and a ghost would hide that.
            let is_being_changed = view.player.run().is_some()
                && ghost.wanted.as_ref().is_some_and(|(before, _)| before.0 == wanted.0 && before.1 != wanted.1);
            (ghost.wanted, ghost.takes) =
                (Some((wanted, now + DWELL_SECONDS)), is_being_changed.then(Default::default));
        }
        let Some(((pointed, _, cursor), since)) = ghost.wanted.as_ref().filter(|(_, since)| now >= *since) else {
            ui.ctx().request_repaint_after_secs(DWELL_SECONDS as f32 / 2.0);
            return self.haunt_with_goal(ui, view);
        };
        let (_, seconds) = ghost.takes.get_or_insert_with(|| {
            rehearsal::before(view.workspace, pointed, *cursor).and_then(record).unwrap_or_default()
        });
        // It makes the move once, briskly, and stays where that ends.
        let share = if view.theme.is_calm { 1.0 } else { (now - since) / seconds.clamp(0.4, 0.7).max(*seconds / 1.5) };
        self.ghost.takes.as_ref().map_or_else(Vec::new, |(takes, _)| self.add_takes(ui, view, takes, share, true))
    }

    /// The goal is played through once, and then waits at its end to be matched.
    fn haunt_with_goal(&mut self, ui: &Ui, view: &View<'_>) -> Vec<Vec<Vec3>> {
        let (guide, now) =
            (view.course.guide.as_ref().filter(|_| view.rigging.is_none()), ui.input(|input| input.time));
        let Some((guide, run)) = guide.and_then(|guide| Some((guide, guide.goal.as_ref()?))) else {
            self.ghost.goal = None;
            return Vec::new();
        };
        let goal = self.ghost.goal.get_or_insert_with(|| {
            let (takes, seconds) = record(run.clone()).unwrap_or_default();
            Goal { takes, seconds, showing: (guide.showings, if view.theme.is_calm { f64::NEG_INFINITY } else { now }) }
        });
        if goal.showing.0 != guide.showings {
            goal.showing = (guide.showings, now);
        }
        let share =
            if view.player.state() == State::Stopped { (now - goal.showing.1) / goal.seconds.max(0.1) } else { 1.0 };
        self.ghost.goal.as_ref().map_or_else(Vec::new, |goal| self.add_takes(ui, view, &goal.takes, share, false))
    }

    /// `share` is how far through their move they are.
    fn add_takes(&self, ui: &Ui, view: &View<'_>, takes: &[Take], share: f64, shows_start: bool) -> Vec<Vec<Vec3>> {
        let share = share.min(1.0);
        if share < 1.0 && !takes.is_empty() {
            ui.ctx().request_repaint();
        }
        for take in takes {
            let places = &take.frames[(share * (take.frames.len() - 1) as f64) as usize];
            let shown = view
                .scene()
                .0
                .bodies()
                .iter()
                .zip(&self.posed)
                .find(|(body, _)| body.block == take.character && Arc::ptr_eq(&body.model, &take.model));
            let is_as_shown = |places: &[Affine3A], part: usize| {
                shown.is_some_and(|(_, posed)| {
                    (Affine3A::from_translation(posed.origin) * self.parts[posed.first + part])
                        .abs_diff_eq(places[part], STILL)
                })
            };
            let finish = |part: usize| match (is_as_shown(places, part), take.moves[part]) {
                (true, _) => Finish::HIDDEN,
                (false, true) => MOVING,
                (false, false) => WAITING,
            };
            let each = |finish: &dyn Fn(usize) -> Finish| (0..places.len()).map(finish).collect::<Vec<_>>();
            self.frame.borrow_mut().add(&take.model, Vec3::ZERO, places, &each(&finish));
            // Where the program has taken the character by then, the move's start is shown too.
            let start = |part: usize| {
                if shows_start && take.moves[part] && !is_as_shown(&take.frames[0], part) {
                    WAITING
                } else {
                    Finish::HIDDEN
                }
            };
            self.frame.borrow_mut().add(&take.model, Vec3::ZERO, &take.frames[0], &each(&start));
        }
        takes.iter().map(|take| take.arc.clone()).collect()
    }

    pub(super) fn paint_arc(&self, ui: &Ui, rect: Rect, index: usize, arc: &[Vec3]) {
        let mut points: Vec<Pos2> = arc.iter().filter_map(|&point| self.on_screen(rect, point)).collect();
        points.dedup_by(|later, kept| later.distance(*kept) < 1.5);
        let [.., before, end] = points[..] else { return };
        announce(
            ui,
            Id::unique(("arc", index)),
            Rect::from_points(&points).expand(1.0),
            Role::Image,
            &tr!("stage-ghost"),
        );
        let (ahead, painter) = ((end - before).normalized(), ui.painter());
        painter.line(points.clone(), Stroke::new(5.5, Color32::from_white_alpha(170)));
        painter.line(points, Stroke::new(3.0, theme::PRIMARY));
        let aside = vec2(-ahead.y, ahead.x) * 6.5;
        let head = vec![end + ahead * 7.0, end - ahead * 6.0 + aside, end - ahead * 6.0 - aside];
        painter.add(Shape::convex_polygon(head, theme::PRIMARY, Stroke::new(1.0, Color32::WHITE)));
    }
}

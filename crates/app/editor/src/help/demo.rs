//! An example being played, round and round.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use runaway_frame::{Camera, Frame};
use runaway_program::BlockId;
use runaway_runtime::{Run, Settings, Time, Tracing, trace};
use runaway_scene::framing::ASPECT;
use runaway_scene::{Captions, Composer, StageAt, Style, story_camera};

use super::examples::{Deed, Example};
use crate::session::Session;

/// One that would go on for ever starts again after this long.
const LONGEST_SECONDS: f64 = 8.0;
/// It holds still for a moment before and after, so that the change can be seen.
const LEAD_SECONDS: f64 = 0.4;
const REST_SECONDS: f64 = 1.2;
/// A press or a click is shown for at least this long.
const DEED_SECONDS: f64 = 0.6;
const LOOKS_PER_SECOND: f64 = 4.0;
const MOST_WORK: u32 = 100_000;

pub struct Demo {
    start: Run,
    run: Run,
    deeds: Vec<(Time, Deed)>,
    /// Since the top of the loop.
    seconds: f64,
    length_seconds: f64,
    camera: Camera,
    composer: Composer,
    frame: Rc<RefCell<Frame>>,
    captions: Captions,
}

impl Demo {
    /// `session` has the example open, with its models. `None` if it cannot run.
    pub(super) fn new(example: &Example, session: &Session) -> Option<Self> {
        let workspace = &session.workspace;
        let code = trace(workspace.program(), &workspace.library, &Tracing::default()).ok()?;
        let mut start = Run::new(code, Settings::default());
        for (time, input) in example.inputs(start.stage()) {
            start.input(time, input);
        }
        let mut demo = Self {
            run: start.clone(),
            start,
            deeds: example.deeds.clone(),
            seconds: 0.0,
            length_seconds: LONGEST_SECONDS,
            camera: Camera { aspect: ASPECT, ..Camera::default() },
            composer: Composer::default(),
            frame: Rc::default(),
            captions: Captions::default(),
        };
        demo.rehearse(session);
        Some(demo)
    }

    /// Plays it once unseen, to find how long it is and to get all of it into view.
    fn rehearse(&mut self, session: &Session) {
        let mut run = self.start.clone();
        let mut boxes = Vec::new();
        let last_deed = self.deeds.iter().map(|(time, _)| *time).max().unwrap_or(Time::ZERO);
        for look in 0..=(LONGEST_SECONDS * LOOKS_PER_SECOND) as u32 {
            let time = Time::from_seconds(f64::from(look) / LOOKS_PER_SECOND);
            run.advance(time, MOST_WORK);
            let frame = &mut self.frame.borrow_mut();
            self.composer.compose(frame, StageAt::run(&run), Style::default(), &session.media);
            let seen = self.composer.poses().seen(run.stage());
            boxes.extend(seen.filter_map(|(_, body, pose)| pose.bounds(body)));
            // Events keep a run alive, but with the last deed done there is nothing to wait for.
            let is_idle = !self.deeds.is_empty() && time > last_deed && run.scripts() == 0;
            if run.outcome().is_some() || is_idle {
                self.length_seconds = time.seconds();
                break;
            }
        }
        self.camera.close_up(&boxes);
        // With room for a bubble.
        self.camera.zoom(0.72);
    }

    pub(super) fn pass(&mut self, seconds: f64) {
        self.seconds += seconds;
        if self.seconds > LEAD_SECONDS + self.length_seconds + REST_SECONDS {
            self.seconds = 0.0;
            self.run = self.start.clone();
        }
        if self.seconds > LEAD_SECONDS {
            self.run.advance(self.time(), MOST_WORK);
        }
    }

    fn time(&self) -> Time {
        Time::from_seconds((self.seconds - LEAD_SECONDS).clamp(0.0, self.length_seconds))
    }

    pub(super) fn compose(&mut self, style: Style, session: &Session) {
        let at = StageAt::run(&self.run);
        let camera = story_camera(at, ASPECT).unwrap_or(self.camera);
        let frame = &mut self.frame.borrow_mut();
        self.composer.compose(frame, at, style, &session.media);
        self.composer.set_camera(frame, camera);
        self.captions = Captions::new(at, Some(&self.run), self.composer.poses(), &camera);
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn frame(&self) -> &Rc<RefCell<Frame>> {
        &self.frame
    }

    pub fn captions(&self) -> &Captions {
        &self.captions
    }

    /// The running blocks, with the progress of any that has a set length.
    pub fn lit(&self) -> BTreeMap<BlockId, Option<f32>> {
        self.run.activities().map(|activity| (activity.block, activity.progress)).collect()
    }

    /// The press or the click that is being made for the viewer.
    pub fn deed(&self) -> Option<&Deed> {
        let is_under_way = |(time, deed): &&(Time, Deed)| {
            let held = if let Deed::Press { seconds, .. } = deed { *seconds } else { 0.0 };
            let since = self.seconds - LEAD_SECONDS - time.seconds();
            (0.0..held.max(DEED_SECONDS)).contains(&since)
        };
        let captioned = self.deeds.iter().filter(|(_, deed)| !matches!(deed, Deed::Shown(_)));
        captioned.rev().find(is_under_way).map(|(_, deed)| deed)
    }
}

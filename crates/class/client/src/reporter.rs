//! What a student's page tells the wall.

use runaway_class_protocol::{Date, Progress, Signal, Status, Trouble, limits, tidy_name};
use runaway_editor::Editor;
use runaway_editor::player::State;
use runaway_program::{BlockId, text};
use runaway_runtime::Moment;

use crate::classroom::Activity;
use crate::link::Link;

pub const PICTURE_PIXELS: [u32; 2] = [288, 162];
const LOOK_MILLISECONDS: f64 = 500.0;
/// Taking a picture stalls the GPU, which would be felt in a game.
const PICTURE_MILLISECONDS: f64 = 3000.0;
const PLAYING_PICTURE_MILLISECONDS: f64 = 10_000.0;
/// The wall tells quiet by the minute.
const ACTIVE_MILLISECONDS: Date = 30_000;
/// An error that comes back within this long is the same trouble.
const RELAPSE_MILLISECONDS: Date = 90_000;

/// All that shows that the student has done something.
type Doings = (u64, u64, u64, Option<BlockId>, usize);
type Scene = (u64, u64, State, Moment);

#[derive(Default)]
pub struct Reporter {
    /// With the link's epoch.
    sent: (u64, Status),
    pictured: Option<(u64, Scene)>,
    last_look: f64,
    last_picture: Option<f64>,
    doings: Doings,
    active: Date,
    /// The last error, when it was last seen, and whether that was at the last look.
    trouble: Option<(Trouble, Date, bool)>,
}

fn first_error(editor: &Editor) -> Option<String> {
    let session = editor.session();
    let words = match &session.workspace.document().drafts.unfinished {
        // A line that is being typed is no trouble yet.
        Some(_) if session.milliseconds_since_typing() < 5000.0 => return None,
        Some(typed) => text::parse(typed).errors.first()?.to_string(),
        None => session.faults().find(|fault| !fault.is_warning)?.to_string(),
    };
    Some(tidy_name(&words, limits::NOTE))
}

impl Reporter {
    /// Returns whether something may have yet to be sent.
    pub fn tick(&mut self, link: &Link, editor: &Editor, activity: Activity) -> bool {
        let stopwatch = link.stopwatch();
        if stopwatch - self.last_look < LOOK_MILLISECONDS {
            return true;
        }
        self.last_look = stopwatch;
        let new = (link.epoch(), self.status(editor, link.now()));
        if new != self.sent {
            link.signal(Signal::Status(new.1.clone()));
            self.sent = new;
        }

        let (session, serial) = (editor.session(), editor.projects().serial());
        let player = &session.player;
        let scene = (serial, session.workspace.generation, player.state(), player.moment());
        let scene = Some((link.epoch(), scene));
        let is_playing = player.state() == State::Playing;
        let wait = if is_playing { PLAYING_PICTURE_MILLISECONDS } else { PICTURE_MILLISECONDS };
        let is_due = self.last_picture.is_none_or(|then| stopwatch - then >= wait);
        let is_settled = editor.is_ready() && !player.is_catching_up() && !activity.is_adjusting;
        // The frame is of the scene as it was last composed, which a hidden page does not do.
        if scene != self.pictured && is_due && is_settled && activity.shows_stage {
            (self.pictured, self.last_picture) = (scene, Some(stopwatch));
            if let Some(picture) = editor.photograph(PICTURE_PIXELS) {
                link.signal(Signal::Picture(picture));
            }
        }
        false
    }

    /// Has the next look take a picture.
    pub fn hurry(&mut self) {
        self.last_picture = None;
    }

    fn status(&mut self, editor: &Editor, now: Date) -> Status {
        let session = editor.session();
        let doings = (
            editor.projects().serial(),
            session.workspace.project.revision(),
            editor.playhead_presses(),
            session.selection.current(),
            session.player.timeline().map_or(0, |timeline| timeline.inputs().len()),
        );
        let has_acted = std::mem::replace(&mut self.doings, doings) != doings;
        if has_acted && now.abs_diff(self.active) > ACTIVE_MILLISECONDS {
            self.active = now;
        }
        let lesson = editor.lessons().open().map(|open| Progress {
            title: tidy_name(&open.lesson.title, limits::TITLE),
            step: open.step as u32 + 1,
            steps: open.lesson.steps.len() as u32,
            is_passed: open.is_passed(),
            failures: open.failures,
            hint: open.last_failure.as_deref().map(|hint| tidy_name(hint, limits::NOTE)),
        });
        Status {
            title: tidy_name(&session.workspace.document().name, limits::TITLE),
            lesson,
            trouble: self.watch_trouble(first_error(editor), now),
            active: self.active,
        }
    }

    /// Play takes a run's error away until the run meets it again.
    fn watch_trouble(&mut self, error: Option<String>, now: Date) -> Option<Trouble> {
        let Some(words) = error else {
            self.trouble.iter_mut().for_each(|(.., is_showing)| *is_showing = false);
            return None;
        };
        let trouble = match self.trouble.take() {
            Some((last, seen, was_showing))
                if last.words == words && (was_showing || now < seen + RELAPSE_MILLISECONDS) =>
            {
                Trouble { runs: last.runs + u32::from(!was_showing), ..last }
            }
            _ => Trouble { words, since: now, runs: 1 },
        };
        self.trouble = Some((trouble.clone(), now, true));
        Some(trouble)
    }
}

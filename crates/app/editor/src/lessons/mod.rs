//! The lesson that the open project is an answer to, and which lessons have been passed.

pub mod hand_in;
mod palette;
mod progress;

use std::collections::BTreeSet;

use runaway_lesson::{Lesson, Marking, Report, Showing};
use runaway_platform::{Failure, Inbox, Page, Platform};
use runaway_program::{Block, Program};
use runaway_project::Edit;
use runaway_runtime::Moment;
use runaway_words::tr;

pub(crate) use self::progress::Activity;
pub use self::progress::OpenLesson;
use crate::effect::{Effect, Notice, Panel, Wake};
use crate::marker::{PIECES_A_BATCH, for_a_frame};
use crate::player::State;
use crate::session::Session;
use crate::site::{ListedLesson, Site};
use crate::transport::Cue;

/// The ids of the lessons that have been passed, one to a line.
const PREFERENCE: &str = "lessons";

#[derive(Clone, Debug)]
pub enum LessonAction {
    GoTo(usize),
    Hint,
    ShowGoal,
    Check,
    /// Pauses at a moment of one of the runs that the program was marked by.
    Show(Box<Showing>),
    /// The project stays, as an ordinary one.
    Leave,
}

/// A marking that has been asked for.
struct Checking {
    /// Without this, only a pass is shown: a program that is half built is not wrong.
    tells_faults: bool,
    /// With the generation of the workspace that it is of. `None` until it can begin.
    marking: Option<(Box<Marking>, u64)>,
}

pub struct Lessons {
    platform: Platform,
    open: Option<OpenLesson>,
    /// The text that `open` was read from.
    source: Option<String>,
    is_making: bool,
    has_begun: bool,
    checking: Option<Checking>,
    /// Marking's code is not in the first download.
    code: Inbox<Result<(), Failure>>,
    has_code: bool,
    /// The run on show is one that the program was marked by, in this generation of the workspace.
    shown: Option<(Showing, u64)>,
    /// That has changed since the ghost was made.
    is_shown_new: bool,
    was_over: bool,
    passed: BTreeSet<String>,
}

impl Lessons {
    pub(crate) fn new(platform: &Platform) -> Self {
        Self {
            platform: platform.clone(),
            open: None,
            source: None,
            is_making: false,
            has_begun: false,
            checking: None,
            code: Inbox::new(platform.tasks.clone()),
            has_code: false,
            shown: None,
            is_shown_new: false,
            was_over: false,
            passed: stored_passes(&*platform.page),
        }
    }

    pub fn open(&self) -> Option<&OpenLesson> {
        self.open.as_ref()
    }

    /// Whether the open project is a lesson that is still being made.
    pub fn is_making(&self) -> bool {
        self.is_making
    }

    pub fn is_checking(&self) -> bool {
        self.checking.as_ref().is_some_and(|checking| checking.tells_faults)
    }

    pub fn is_passed(&self, lesson: &ListedLesson) -> bool {
        self.passed.contains(lesson.id())
    }

    /// The site's lesson after the open one.
    pub fn next<'a>(&self, site: &'a Site) -> Option<&'a ListedLesson> {
        let own = self.open()?.lesson.id();
        site.lessons.iter().skip_while(|listed| listed.id() != own).nth(1)
    }

    /// Gives the run to go to, if that is what was asked for.
    pub(crate) fn apply(&mut self, action: LessonAction, session: &mut Session) -> Option<Cue> {
        let open = self.open.as_mut()?;
        match action {
            LessonAction::GoTo(step) => open.go_to(step),
            LessonAction::Hint => open.show_next_hint(),
            LessonAction::ShowGoal => {
                open.showings += 1;
                session.player.stop();
            }
            LessonAction::Check if session.workspace.document().drafts.unfinished.is_some() => {
                session.emit(Effect::Show(Panel::Text));
                session.say(tr!("play-unfinished-text"));
            }
            LessonAction::Check => self.check(true),
            LessonAction::Show(showing) => {
                // The block that was last edited would seem to be the one at fault.
                session.selection.select_blocks(Vec::new());
                let own = session.workspace.program();
                let staged = showing.staged(own, &open.lesson);
                let cue = Cue {
                    take: showing.take.clone(),
                    moment: Some(Moment::after(showing.time)),
                    speed: None,
                    staged: (!runs_alike(&staged, own)).then_some(staged),
                };
                self.shown = Some((*showing, session.workspace.generation));
                self.is_shown_new = true;
                return Some(cue);
            }
            LessonAction::Leave => _ = session.edit_quietly(Edit::SetLesson(None)),
        }
        None
    }

    /// A new run has begun, which is the student's own.
    pub(crate) fn stop_showing(&mut self) {
        self.is_shown_new |= self.shown.take().is_some();
    }

    /// The student stays at the same step.
    pub(crate) fn change_language(&mut self) {
        if let (Some(open), Some(Ok(lesson))) =
            (&mut self.open, self.source.as_deref().map(Lesson::read))
        {
            open.lesson = lesson;
        }
    }

    /// Has the lesson read again, for another project.
    pub(crate) fn start_afresh(&mut self) {
        (self.open, self.source, self.checking, self.shown) = (None, None, None, None);
        (self.is_making, self.has_begun, self.was_over) = (false, false, false);
    }

    /// Opens the lesson that the project is now an answer to, if that has changed.
    pub(crate) fn follow(&mut self, session: &mut Session) {
        if self.source == session.workspace.document().lesson {
            return;
        }
        self.start_afresh();
        self.source.clone_from(&session.workspace.document().lesson);
        match self.source.as_deref().map(Lesson::read) {
            Some(Ok(lesson)) if lesson.making.is_some() => self.is_making = true,
            Some(Ok(lesson)) => {
                for model in lesson.models() {
                    session.workspace.want(model);
                }
                session.refresh();
                self.open = Some(OpenLesson::new(lesson));
                self.fetch_code();
            }
            Some(Err(fault)) => session.notify(Notice::plain(fault.to_string())),
            None => {}
        }
    }

    fn fetch_code(&self) {
        if !self.has_code {
            self.code.spawn(self.platform.network.late_code());
        }
    }

    fn check(&mut self, tells_faults: bool) {
        self.checking =
            Some(Checking { tells_faults: tells_faults || self.is_checking(), marking: None });
        self.fetch_code();
    }

    /// Moves on through the steps that are done, and marks a run that has just ended.
    pub(crate) fn watch(&mut self, activity: &Activity, session: &mut Session, wake: &mut Wake) {
        self.keep_goal(session);
        let Some(open) = &mut self.open else { return };
        let workspace = &session.workspace;
        let is_old = |generation: u64| generation != workspace.generation;
        // A pass stands, unless there may be more points to earn.
        let is_final = |report: &Report| report.is_passed && open.lesson.pass.is_none();
        open.report.take_if(|(report, generation)| !is_final(report) && is_old(*generation));

        let was_last = open.is_last();
        let is_own_run = self.shown.is_none();
        if is_own_run {
            open.move_on(workspace.program(), activity);
        }
        let was_over = std::mem::replace(&mut self.was_over, activity.is_run_over);
        // An open brief is the student's to call finished.
        if activity.is_run_over && !was_over && is_own_run && !open.lesson.open {
            self.check(was_last);
        }
        self.mark(session, wake);
    }

    /// The ghost is of the run on show, if that is one that the program was marked by.
    fn keep_goal(&mut self, session: &mut Session) {
        let Some(open) = self.open.as_mut().filter(|_| !session.workspace.is_loading_any()) else {
            return;
        };
        let generation = session.workspace.generation;
        let is_new = std::mem::take(&mut self.is_shown_new);
        let is_over = |(_, then): &mut (Showing, u64)| {
            // Models that arrive for a project that has just been opened are no change to it.
            if is_new {
                *then = generation;
            }
            *then != generation || !is_new && session.player.state() == State::Stopped
        };
        let has_ended = self.shown.take_if(is_over).is_some();
        // A trial's run is of the program as it was, and would not follow the change.
        if has_ended && session.player.is_trial() {
            session.player.stop();
        }
        if has_ended || is_new || !self.has_begun {
            let shown = self.shown.as_ref().map(|(showing, _)| showing);
            let goal = || open.lesson.goal(shown, &session.workspace.library);
            open.goal = open.lesson.shows_goal().then(goal).flatten();
            open.showings += u32::from(self.has_begun);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            session.emit(Effect::LessonBegan);
        }
    }

    /// Does a frame's share of the marking that has been asked for.
    fn mark(&mut self, session: &mut Session, wake: &mut Wake) {
        for fetched in self.code.take() {
            self.has_code |= fetched.is_ok();
            if let (Err(failure), Some(_)) = (fetched, self.checking.take_if(|_| !self.has_code)) {
                session.say(failure.to_string());
            }
        }
        let workspace = &session.workspace;
        let (Some(open), Some(checking)) = (&self.open, &mut self.checking) else { return };
        if !self.has_code || workspace.is_loading_any() {
            return;
        }
        checking.marking.take_if(|(_, generation)| *generation != workspace.generation);
        let (marking, _) = checking.marking.get_or_insert_with(|| {
            let marking = Marking::new(open.lesson.clone(), workspace.program().clone());
            (Box::new(marking), workspace.generation)
        });
        wake.now();
        let tells_faults = checking.tells_faults;
        let piece = || marking.work(&workspace.library);
        if let Some(report) = for_a_frame(&*self.platform.clock, PIECES_A_BATCH, piece) {
            self.checking = None;
            if report.is_passed || tells_faults {
                self.conclude(report, workspace.generation);
            }
        }
    }

    fn conclude(&mut self, report: Report, generation: u64) {
        let Some(open) = &mut self.open else { return };
        if report.is_passed {
            let page = &*self.platform.page;
            // Another tab may have passed others.
            self.passed.extend(stored_passes(page));
            self.passed.insert(open.lesson.id().to_owned());
            let ids: Vec<_> = self.passed.iter().map(String::as_str).collect();
            page.set_preference(PREFERENCE, &ids.join("\n"));
        } else {
            open.failures += 1;
            open.last_failure = Some(report.hint().to_owned());
        }
        open.report = Some((report, generation));
        open.shows_report = true;
        open.hint = None;
    }
}

fn stored_passes(page: &dyn Page) -> BTreeSet<String> {
    page.preference(PREFERENCE).unwrap_or_default().lines().map(str::to_owned).collect()
}

/// Whether they differ in nothing but where their `add` lines stand among the rest.
fn runs_alike(one: &Program, other: &Program) -> bool {
    fn sorted(program: &Program) -> (Vec<&Block>, Vec<&Block>) {
        program.blocks.iter().partition(|block| block.statement().is_setting())
    }
    sorted(one) == sorted(other)
}

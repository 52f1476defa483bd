//! How far the student has got in a lesson.

use runaway_lesson::{Lesson, Report, Step, Until, word};
use runaway_program::{Program, text};
use runaway_runtime::{Run, Time};

use crate::player::State;
use crate::session::Session;

/// What the student is doing, which may be what a step is waiting for.
pub(crate) struct Activity {
    /// By its dotted name.
    selected: Option<String>,
    pub(super) is_run_over: bool,
    is_paused: bool,
    shows_text: bool,
    /// While posing by hand, whether any joint has been turned.
    has_posed: Option<bool>,
}

impl Activity {
    pub fn of(session: &Session, has_posed: Option<bool>, shows_text: bool) -> Self {
        let selected = session.selection.part.and_then(|part| part.expr(&session.workspace));
        let player = &session.player;
        Self {
            selected: selected.map(|part| part.to_string()),
            is_run_over: player.state() == State::Over && !player.is_trial(),
            is_paused: player.state() == State::Paused && player.moment().time > Time::ZERO,
            shows_text,
            has_posed,
        }
    }
}

pub struct OpenLesson {
    pub lesson: Lesson,
    pub step: usize,
    pub hint: Option<usize>,
    /// The last marking's, with the generation of the workspace that it was of.
    pub(super) report: Option<(Report, u64)>,
    /// That report stands in for the step's words.
    pub(super) shows_report: bool,
    /// How often it has been marked and not passed, and the hint that it was last given.
    pub failures: u32,
    pub last_failure: Option<String>,
    /// The solution, about to run. `None` until its models are here, or if it is not to be shown.
    pub(crate) goal: Option<Run>,
    /// Goes up whenever that is to be played again.
    pub(crate) showings: u32,
    starter: Program,
    /// Only the furthest step moves on by itself, so that earlier ones can be read again.
    furthest: usize,
}

impl OpenLesson {
    pub(super) fn new(lesson: Lesson) -> Self {
        Self {
            starter: lesson.starter(),
            lesson,
            step: 0,
            hint: None,
            report: None,
            shows_report: false,
            failures: 0,
            last_failure: None,
            goal: None,
            showings: 0,
            furthest: 0,
        }
    }

    pub fn current(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub fn is_last(&self) -> bool {
        self.step + 1 == self.lesson.steps.len()
    }

    /// The last one. A failure or a rubric's lasts only until the program is changed.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref().map(|(report, _)| report)
    }

    /// The report, while it stands in for the step's words.
    pub fn verdict(&self) -> Option<&Report> {
        self.report().filter(|_| self.shows_report)
    }

    pub fn is_passed(&self) -> bool {
        self.verdict().is_some_and(|report| report.is_passed)
    }

    pub(super) fn go_to(&mut self, step: usize) {
        self.step = step.min(self.lesson.steps.len() - 1);
        self.furthest = self.furthest.max(self.step);
        self.hint = None;
        self.shows_report = false;
    }

    pub(super) fn show_next_hint(&mut self) {
        self.hint = self.hint.map_or(0, |hint| hint + 1).checked_rem(self.lesson.hints.len());
        self.shows_report = false;
    }

    /// Through the steps that are done.
    pub(super) fn move_on(&mut self, program: &Program, activity: &Activity) {
        while self.step == self.furthest && !self.is_last() && self.is_step_done(program, activity)
        {
            self.go_to(self.step + 1);
        }
    }

    fn is_step_done(&self, program: &Program, activity: &Activity) -> bool {
        match &self.current().until {
            Some(Until::Added(kind)) => {
                let count = |program: &Program| {
                    program
                        .walk()
                        .filter(|block| word(block.statement()).eq_ignore_ascii_case(kind))
                        .count()
                };
                count(program) > count(&self.starter)
            }
            Some(Until::Contains(words)) => text::print(program).contains(words),
            Some(Until::Selected(part)) => {
                activity.selected.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(part))
            }
            Some(Until::Changed) => text::print(program) != text::print(&self.starter),
            Some(Until::Posing) => activity.has_posed.is_some(),
            Some(Until::Posed) => activity.has_posed == Some(true),
            Some(Until::Paused) => activity.is_paused,
            Some(Until::Played) => activity.is_run_over,
            Some(Until::Text) => activity.shows_text,
            None => false,
        }
    }
}

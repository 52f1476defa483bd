//! The lesson that the open project is an answer to, and which lessons have been passed.

use std::collections::BTreeSet;
use std::rc::Rc;

use runaway_lesson::{Lesson, Step, Until, value_word, word};
use runaway_platform::Page;
use runaway_program::{Call, Meaning, Program, Scope, Statement, models_used, text};
use runaway_project::{Document, Edit};
use runaway_runtime::Run;

use crate::effect::{Effect, Notice};
use crate::palette::{Payload, Section, Tool};
use crate::player::State;
use crate::session::Session;
use crate::site::{ListedLesson, Site};
use crate::workspace::Workspace;

/// The ids of the lessons that have been passed, one to a line.
const PREFERENCE: &str = "lessons";

#[derive(Clone, Copy, Debug)]
pub enum LessonAction {
    GoTo(usize),
    Hint,
    ShowGoal,
    Check,
    /// The project stays, as an ordinary one.
    Leave,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    /// It stands until the workspace is no longer of this generation.
    NotYet {
        hint: String,
        generation: u64,
    },
}

/// What the student is doing, which may be what a step is waiting for.
pub(crate) struct Activity {
    /// By its dotted name.
    selected: Option<String>,
    is_run_over: bool,
    shows_text: bool,
}

impl Activity {
    pub fn of(session: &Session, shows_text: bool) -> Self {
        let selected = session.selection.part.and_then(|part| part.expr(&session.workspace));
        Self {
            selected: selected.map(|part| part.to_string()),
            is_run_over: session.player.state() == State::Over && !session.player.is_trial(),
            shows_text,
        }
    }
}

pub struct Lessons {
    page: Rc<dyn Page>,
    open: Option<OpenLesson>,
    /// The text that `open` was read from.
    source: Option<String>,
    passed: BTreeSet<String>,
}

impl Lessons {
    pub(crate) fn new(page: Rc<dyn Page>) -> Self {
        Self { passed: stored_passes(&*page), page, open: None, source: None }
    }

    pub fn open(&self) -> Option<&OpenLesson> {
        self.open.as_ref()
    }

    pub fn is_passed(&self, lesson: &ListedLesson) -> bool {
        self.passed.contains(lesson.id())
    }

    /// The site's lesson after the open one.
    pub fn next<'a>(&self, site: &'a Site) -> Option<&'a ListedLesson> {
        let own = self.open()?.lesson.id();
        site.lessons.iter().skip_while(|listed| listed.id() != own).nth(1)
    }

    /// Whether blocks with this [word] are on offer.
    pub fn allows(&self, word: &str) -> bool {
        self.words().is_empty() || self.words().iter().any(|own| own.eq_ignore_ascii_case(word))
    }

    /// Empty if the whole palette is on offer.
    fn words(&self) -> &[String] {
        self.open().map_or(&[], |open| &open.lesson.palette)
    }

    pub fn cuts_palette(&self) -> bool {
        !self.words().is_empty()
    }

    /// Leaves only what the lesson offers.
    pub fn cut_down(&self, mut sections: Vec<Section>, workspace: &Workspace) -> Vec<Section> {
        if !self.cuts_palette() {
            return sections;
        }
        for section in &mut sections {
            section.offers.retain(|offer| {
                self.offers(&offer.payload, workspace)
                    && offer.kept_command().is_none_or(|name| self.allows(name))
            });
            let has_offers = !section.offers.is_empty();
            section.tools.retain(|tool| match tool {
                Tool::MakeVariable | Tool::MakeList | Tool::MakeOwnValue(_) => has_offers,
                Tool::MakeFunction => self.allows("def"),
                Tool::Recording | Tool::Record => {
                    ["play_sound", "make_sound", "speak"].iter().any(|name| self.allows(name))
                }
                Tool::Add(_) => {
                    self.allows("add") || tool.unlocks().any(|row| self.allows(row.name))
                }
                Tool::AddPlace
                | Tool::Scenery
                | Tool::Starts
                | Tool::Maker
                | Tool::SwapShape(_) => self.allows("add"),
                Tool::WholeBody(_) => false,
            });
        }
        sections.retain(|section| !section.is_empty());
        sections
    }

    /// A lesson that lets functions be made also lets them be called.
    pub fn offers(&self, payload: &Payload, workspace: &Workspace) -> bool {
        let declarations = &workspace.declarations;
        match payload {
            Payload::New { block, .. } => {
                let statement = block.statement();
                let is_own = |call: &Call| {
                    call.subject.is_none() && declarations.function(&call.name).is_some()
                };
                let sets_item = matches!(
                    statement,
                    Statement::Set { target, .. } if value_word(target) == "list"
                );
                let is_listed = self.allows(word(statement)) && (!sets_item || self.allows("list"));
                is_listed || self.allows("def") && statement.call().is_some_and(is_own)
            }
            Payload::Value { value, .. } => {
                match value.as_name().map(|name| Scope::shared(declarations).meaning(name)) {
                    Some(Meaning::Builtin(reading)) => self.allows(reading.name),
                    _ => self.allows(value_word(value)),
                }
            }
            Payload::Placed(_) | Payload::Model(_) => true,
        }
    }

    pub(crate) fn apply(&mut self, action: LessonAction, session: &mut Session) {
        let Some(open) = &mut self.open else { return };
        match action {
            LessonAction::GoTo(step) => open.go_to(step),
            LessonAction::Hint => open.show_next_hint(),
            LessonAction::ShowGoal => {
                open.showings += 1;
                session.player.stop();
            }
            LessonAction::Check => self.mark(&session.workspace, true),
            LessonAction::Leave => {
                let ordinary = Document { lesson: None, ..session.workspace.document().clone() };
                session.edit_quietly(Edit::Restore(Box::new(ordinary)));
            }
        }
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
        self.open = None;
        self.source = None;
    }

    /// Opens the lesson that the project is now an answer to, if that has changed.
    pub(crate) fn follow(&mut self, session: &mut Session) {
        if self.source == session.workspace.document().lesson {
            return;
        }
        self.open = None;
        self.source.clone_from(&session.workspace.document().lesson);
        match self.source.as_deref().map(Lesson::read) {
            Some(Ok(lesson)) => {
                let open = self.open.insert(OpenLesson::new(lesson));
                for model in models_used(&open.starter) {
                    session.workspace.want(model);
                }
                session.refresh();
            }
            Some(Err(fault)) => session.notify(Notice::plain(fault.to_string())),
            None => {}
        }
    }

    /// Moves on through the steps that are done, and marks a run that has just ended.
    pub(crate) fn watch(&mut self, activity: &Activity, session: &mut Session) {
        let Some(open) = &mut self.open else { return };
        if open.goal.is_none() && !session.workspace.is_loading() {
            open.goal = open.lesson.goal(&session.workspace.library);
            if open.goal.is_some() {
                session.emit(Effect::LessonBegan);
            }
        }
        let workspace = &session.workspace;
        open.verdict.take_if(|verdict| {
            matches!(
                verdict,
                Verdict::NotYet { generation, .. } if *generation != workspace.generation
            )
        });

        let was_last = open.is_last();
        while open.step == open.furthest
            && !open.is_last()
            && open.is_step_done(workspace.program(), activity)
        {
            open.go_to(open.step + 1);
        }
        let was_over = std::mem::replace(&mut open.was_over, activity.is_run_over);
        if activity.is_run_over && !was_over {
            self.mark(workspace, was_last);
        }
    }

    /// Without `tells_faults`, only a pass is shown: a program that is half built is not wrong.
    fn mark(&mut self, workspace: &Workspace, tells_faults: bool) {
        let Some(open) = &mut self.open else { return };
        let verdict = match open.lesson.mark(workspace.program(), &workspace.library) {
            Ok(()) => Verdict::Passed,
            Err(hint) if tells_faults => Verdict::NotYet { hint, generation: workspace.generation },
            Err(_) => return,
        };
        if verdict == Verdict::Passed {
            // Another tab may have passed others.
            self.passed.extend(stored_passes(&*self.page));
            self.passed.insert(open.lesson.id().to_owned());
            let ids: Vec<_> = self.passed.iter().map(String::as_str).collect();
            self.page.set_preference(PREFERENCE, &ids.join("\n"));
        }
        if let Verdict::NotYet { hint, .. } = &verdict {
            open.failures += 1;
            open.last_failure = Some(hint.clone());
        }
        open.verdict = Some(verdict);
        open.hint = None;
    }
}

fn stored_passes(page: &dyn Page) -> BTreeSet<String> {
    page.preference(PREFERENCE).unwrap_or_default().lines().map(str::to_owned).collect()
}

/// A lesson, and how far the student has got in it.
pub struct OpenLesson {
    pub lesson: Lesson,
    pub step: usize,
    pub hint: Option<usize>,
    /// Of the last marking.
    pub verdict: Option<Verdict>,
    /// How often it has been marked and not passed, and the hint that it was last given.
    pub failures: u32,
    pub last_failure: Option<String>,
    /// The solution, about to run. `None` until its models are here.
    pub(crate) goal: Option<Run>,
    /// How often the student has asked to see it.
    pub(crate) showings: u32,
    starter: Program,
    /// Only the furthest step moves on by itself, so that earlier ones can be read again.
    furthest: usize,
    was_over: bool,
}

impl OpenLesson {
    fn new(lesson: Lesson) -> Self {
        Self {
            starter: lesson.starter(),
            lesson,
            step: 0,
            hint: None,
            verdict: None,
            failures: 0,
            last_failure: None,
            goal: None,
            showings: 0,
            furthest: 0,
            was_over: false,
        }
    }

    pub fn current(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub fn is_last(&self) -> bool {
        self.step + 1 == self.lesson.steps.len()
    }

    pub fn is_passed(&self) -> bool {
        self.verdict == Some(Verdict::Passed)
    }

    fn go_to(&mut self, step: usize) {
        self.step = step.min(self.lesson.steps.len() - 1);
        self.furthest = self.furthest.max(self.step);
        self.hint = None;
        self.verdict = None;
    }

    fn show_next_hint(&mut self) {
        self.hint = self.hint.map_or(0, |hint| hint + 1).checked_rem(self.lesson.hints.len());
        self.verdict = None;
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
            Some(Until::Played) => activity.is_run_over,
            Some(Until::Text) => activity.shows_text,
            None => false,
        }
    }
}

//! The lesson that the open project is an answer to, and which lessons have been passed.

use std::collections::BTreeSet;

use runaway_lesson::{Lesson, Step, Until, value_word, word};
use runaway_program::{Meaning, Program, Scope, Statement, models_used, text};
use runaway_project::Document;
use runaway_project::file::{self, FileFault};
use runaway_runtime::Run;

use crate::Platform;
use crate::drag::Payload;
use crate::site::{ListedLesson, Site};
use crate::workspace::Workspace;

/// The ids of the lessons that have been passed, one to a line.
const PREFERENCE: &str = "lessons";

#[derive(Default)]
pub struct Course {
    pub guide: Option<Guide>,
    /// The text that `guide` was read from.
    source: Option<String>,
    passed: BTreeSet<String>,
}

pub struct Guide {
    pub lesson: Lesson,
    starter: Program,
    pub step: usize,
    /// Only the furthest step moves on by itself, so that earlier ones can be read again.
    furthest: usize,
    pub hint: Option<usize>,
    /// The last marking, with the workspace's generation.
    pub verdict: Option<(u64, Result<(), String>)>,
    /// The solution, about to run. `None` until its models are here.
    pub goal: Option<Run>,
    /// How often the student has asked to see it.
    pub showings: u32,
    was_over: bool,
}

/// What the student is doing, which may be what a step is waiting for.
pub struct Doings {
    pub selected: Option<String>,
    pub is_run_over: bool,
    pub shows_text: bool,
}

/// A project, a text program, or a lesson as a new answer to it.
pub fn open_file(name: &str, bytes: &[u8]) -> Result<Document, FileFault> {
    if !runaway_model::Folder::ends_in(name, runaway_lesson::ENDING) {
        return file::open(name, bytes);
    }
    let unreadable = |reason: &dyn std::fmt::Display| FileFault::NotText { reason: reason.to_string() };
    let source = runaway_words::decode(bytes).map_err(|fault| unreadable(&fault))?.to_string();
    let lesson = Lesson::read(&source).map_err(|fault| unreadable(&fault))?;
    Ok(Document { program: lesson.starter(), name: lesson.title, lesson: Some(source), ..Document::default() })
}

fn stored(platform: &dyn Platform) -> BTreeSet<String> {
    platform.preference(PREFERENCE).unwrap_or_default().lines().map(str::to_owned).collect()
}

impl Course {
    pub fn new(platform: &dyn Platform) -> Self {
        Self { passed: stored(platform), ..Self::default() }
    }

    pub fn is_passed(&self, lesson: &ListedLesson) -> bool {
        self.passed.contains(lesson.id())
    }

    /// The site's lesson after the open one.
    pub fn next<'a>(&self, site: &'a Site) -> Option<&'a ListedLesson> {
        let own = self.guide.as_ref()?.lesson.id();
        site.lessons.iter().skip_while(|listed| listed.id() != own).nth(1)
    }

    /// Has the lesson read again, for another project or another language.
    pub fn start_afresh(&mut self) {
        (self.guide, self.source) = (None, None);
    }

    /// Call before the workspace is refreshed. Fails if the project's lesson cannot be read.
    pub fn follow(&mut self, workspace: &mut Workspace) -> Result<(), String> {
        if self.source == workspace.document().lesson {
            return Ok(());
        }
        (self.guide, self.source) = (None, workspace.document().lesson.clone());
        let Some(source) = &self.source else { return Ok(()) };
        let lesson = Lesson::read(source).map_err(|fault| fault.to_string())?;
        let (starter, (step, furthest, hint, verdict, goal, showings, was_over)) =
            (lesson.starter(), Default::default());
        workspace.wanted.extend(models_used(&starter));
        self.guide = Some(Guide { lesson, starter, step, furthest, hint, verdict, goal, showings, was_over });
        Ok(())
    }

    /// Moves on through the steps that are done, and marks a run that has just ended. Returns whether the step changed.
    pub fn watch(&mut self, workspace: &Workspace, doings: &Doings, platform: &dyn Platform) -> bool {
        let Some(guide) = &mut self.guide else { return false };
        if guide.goal.is_none() && !workspace.is_loading() {
            guide.goal = guide.lesson.goal(&workspace.library);
        }
        guide.verdict.take_if(|(generation, verdict)| verdict.is_err() && *generation != workspace.generation);
        let before = guide.step;
        while guide.step == guide.furthest && !guide.is_last() && guide.is_step_done(workspace.program(), doings) {
            guide.go_to(guide.step + 1);
        }
        let (has_moved, was_last) = (guide.step != before, guide.is_last() && guide.step == before);
        if !std::mem::replace(&mut guide.was_over, doings.is_run_over) && doings.is_run_over {
            self.mark(workspace, platform, was_last);
        }
        has_moved
    }

    /// Without `tells_faults`, only a pass is shown: a program that is half built is not wrong.
    pub fn mark(&mut self, workspace: &Workspace, platform: &dyn Platform, tells_faults: bool) {
        let Some(guide) = &mut self.guide else { return };
        let verdict = guide.lesson.mark(workspace.program(), &workspace.library);
        if verdict.is_ok() {
            self.passed.extend(stored(platform).into_iter().chain([guide.lesson.id().to_owned()]));
            platform.set_preference(PREFERENCE, &self.passed.iter().cloned().collect::<Vec<_>>().join("\n"));
        }
        if verdict.is_ok() || tells_faults {
            (guide.verdict, guide.hint) = (Some((workspace.generation, verdict)), None);
        }
    }

    /// Whether blocks with this [word] are on offer.
    pub fn allows(&self, word: &str) -> bool {
        let palette = self.guide.as_ref().map_or(&[][..], |guide| &guide.lesson.palette);
        palette.is_empty() || palette.iter().any(|own| own.eq_ignore_ascii_case(word))
    }

    /// A lesson that lets functions be made also lets them be called.
    pub fn offers(&self, payload: &Payload, workspace: &Workspace) -> bool {
        match payload {
            Payload::New { block, .. } => {
                let is_own = |call: &runaway_program::Call| {
                    call.subject.is_none() && workspace.declarations.function(&call.name).is_some()
                };
                let sets_item =
                    matches!(block.statement(), Statement::Set { target, .. } if value_word(target) == "list");
                self.allows(word(block.statement())) && (!sets_item || self.allows("list"))
                    || self.allows("def") && block.statement().call().is_some_and(is_own)
            }
            Payload::Value { value, .. } => {
                match value.as_name().map(|name| Scope::shared(&workspace.declarations).meaning(name)) {
                    Some(Meaning::Builtin(reading)) => self.allows(reading.name),
                    _ => self.allows(value_word(value)),
                }
            }
            _ => true,
        }
    }
}

impl Guide {
    pub fn current(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub fn is_last(&self) -> bool {
        self.step + 1 == self.lesson.steps.len()
    }

    pub fn is_passed(&self) -> bool {
        matches!(self.verdict, Some((_, Ok(()))))
    }

    pub fn go_to(&mut self, step: usize) {
        self.step = step.min(self.lesson.steps.len() - 1);
        (self.furthest, self.hint, self.verdict) = (self.furthest.max(self.step), None, None);
    }

    pub fn show_next_hint(&mut self) {
        (self.hint, self.verdict) = (self.hint.map_or(0, |hint| hint + 1).checked_rem(self.lesson.hints.len()), None);
    }

    fn is_step_done(&self, program: &Program, doings: &Doings) -> bool {
        match &self.current().until {
            Some(Until::Added(kind)) => {
                let count = |program: &Program| {
                    program.walk().filter(|block| word(block.statement()).eq_ignore_ascii_case(kind)).count()
                };
                count(program) > count(&self.starter)
            }
            Some(Until::Contains(words)) => text::print(program).contains(words),
            Some(Until::Selected(part)) => doings.selected.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(part)),
            Some(Until::Played) => doings.is_run_over,
            Some(Until::Text) => doings.shows_text,
            None => false,
        }
    }
}

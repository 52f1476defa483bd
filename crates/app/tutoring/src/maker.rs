//! The lesson maker: changes a draft, and tries it out as it goes.

use runaway_editor::lessons::hand_in::editor_link;
use runaway_editor::{Action, Editor, Effect, PIECES_A_BATCH, ProjectAction, for_a_frame};
use runaway_lesson::{
    Check, Half, Lesson, MOST, MOST_SECONDS, Marking, Report, Step, Survey, Trial,
};
use runaway_platform::Platform;
use runaway_project::{Document, Edit, file};
use runaway_words::tr;

use crate::draft;
use crate::visit::{Visit, VisitKind};

/// Those of a trial with several.
const SEEDS: [u64; 4] = [1, 2, 3, 4];

pub enum MakerAction {
    /// Makes the open project into a lesson's starter.
    Begin,
    Show(Half),
    Change(Box<Lesson>),
    /// As `Change`, but a burst of them is one step of undo.
    Type(Box<Lesson>),
    /// The keys, clicks, answers and seed of the run that was last played.
    AddLastRun,
    /// With the characters where they stand now.
    AddScene,
    AddSeeds,
    Try,
    CopyLink,
    Save,
}

/// What running the draft has shown. Each is `None` until it has been worked out.
#[derive(Default)]
pub struct Findings {
    /// Checks of what the solution does, or else why it cannot run.
    pub offers: Option<Result<Vec<Check>, String>>,
    pub solution: Option<Report>,
    pub starter: Option<Report>,
}

enum Job {
    Survey(Box<Survey>),
    Mark(Half, Box<Marking>),
}

pub struct Maker {
    platform: Platform,
    /// With what it comes to. `None` unless the open project is one.
    draft: Option<(Lesson, Lesson)>,
    /// The serial of the opening and the generation of the workspace that those are of, and the
    /// text that they were read from.
    read_from: Option<(u64, u64, String)>,
    /// The last is done first.
    jobs: Vec<Job>,
    /// What those are of, less the words that make no difference to a run.
    examined: Option<Lesson>,
    pub findings: Findings,
    link: Option<String>,
    lack: Option<String>,
}

impl Maker {
    pub fn new(platform: &Platform) -> Self {
        Self {
            platform: platform.clone(),
            draft: None,
            read_from: None,
            jobs: Vec::new(),
            examined: None,
            findings: Findings::default(),
            link: None,
            lack: None,
        }
    }

    pub fn draft(&self) -> Option<&Lesson> {
        self.draft.as_ref().map(|(draft, _)| draft)
    }

    /// As a student would be given it.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.draft.as_ref().map(|(_, lesson)| lesson)
    }

    /// Why it cannot be given to students yet.
    pub fn hindrance(&self) -> Option<String> {
        self.lesson()?;
        self.lack.clone().or_else(|| match (&self.findings.solution, &self.findings.starter) {
            (Some(solution), _) if !solution.is_passed => {
                Some(tr!("author-solution-fails", reason = solution.hint()))
            }
            (Some(_), Some(starter)) => starter.is_passed.then(|| tr!("author-starter-passes")),
            _ => Some(tr!("lesson-checking")),
        })
    }

    /// Keeps up with the open project. Returns whether that had changed.
    pub fn follow(&mut self, editor: &Editor) -> bool {
        let workspace = &editor.session().workspace;
        let source = workspace.document().lesson.as_ref().filter(|_| editor.lessons().is_making());
        let now = source.map(|it| (editor.projects().serial(), workspace.generation, it));
        if now == self.read_from.as_ref().map(|(serial, generation, it)| (*serial, *generation, it))
        {
            return false;
        }
        self.link = None;
        self.read_from = now.map(|(serial, generation, it)| (serial, generation, it.clone()));
        self.draft = source.and_then(|_| draft::of(workspace.document())).map(|draft| {
            let lesson = draft::assemble(&draft, workspace);
            (draft, lesson)
        });
        self.lack = self.lesson().and_then(draft::lack);
        true
    }

    /// Does a frame's share of running the draft. Returns whether there is more.
    pub fn examine(&mut self, editor: &Editor) -> bool {
        let workspace = &editor.session().workspace;
        let Some(lesson) = self.lesson().filter(|_| !workspace.is_loading()) else { return false };
        let bare =
            Lesson { title: String::new(), steps: Vec::new(), hints: Vec::new(), ..lesson.clone() };
        if self.examined.as_ref() != Some(&bare) {
            self.plan(bare, editor);
        }
        let (clock, library) = (&*self.platform.clock, &workspace.library);
        let is_done = match self.jobs.last_mut() {
            None => return false,
            Some(Job::Survey(survey)) => {
                self.findings.offers = for_a_frame(clock, PIECES_A_BATCH, || survey.work());
                self.findings.offers.is_some()
            }
            Some(Job::Mark(half, marking)) => {
                let report = match half {
                    Half::Solution => &mut self.findings.solution,
                    Half::Starter => &mut self.findings.starter,
                };
                *report = for_a_frame(clock, PIECES_A_BATCH, || marking.work(library));
                report.is_some()
            }
        };
        self.jobs.pop_if(|_| is_done);
        true
    }

    fn plan(&mut self, lesson: Lesson, editor: &Editor) {
        let unchecked = |it: &Lesson| Lesson { checks: Vec::new(), pass: None, ..it.clone() };
        let is_same_run = self.examined.as_ref().map(unchecked) == Some(unchecked(&lesson));
        let offers = self.findings.offers.take().filter(|_| is_same_run);
        self.findings = Findings { offers, ..Findings::default() };
        let mark = |half, program| Job::Mark(half, Box::new(Marking::new(lesson.clone(), program)));
        self.jobs.clear();
        // A draft is the project's to change, so it may hold checks that could not be made.
        let steps = vec![Step::default()];
        if (Lesson { steps, ..lesson.clone() }).validate().is_ok() {
            self.jobs.push(mark(Half::Starter, lesson.starter()));
            self.jobs.push(mark(Half::Solution, lesson.solution()));
        }
        if self.findings.offers.is_none() {
            match Survey::new(&lesson, &editor.session().workspace.library) {
                Ok(survey) => self.jobs.push(Job::Survey(Box::new(survey))),
                Err(reason) => self.findings.offers = Some(Err(reason)),
            }
        }
        self.examined = Some(lesson);
    }

    pub fn apply(
        &mut self,
        action: MakerAction,
        editor: &mut Editor,
        visit: &mut Option<Visit>,
    ) -> Vec<Effect> {
        let mut effects = editor.apply(Action::EndDrag);
        self.follow(editor);
        let done = self.carry_out(action, editor, visit);
        effects.extend(done.unwrap_or_else(|reason| vec![Effect::Say(reason)]));
        self.follow(editor);
        effects
    }

    fn carry_out(
        &mut self,
        action: MakerAction,
        editor: &mut Editor,
        visit: &mut Option<Visit>,
    ) -> Result<Vec<Effect>, String> {
        let set = |draft: &Lesson| draft::write(draft).map(|text| Edit::SetLesson(Some(text)));
        let workspace = &editor.session().workspace;
        let Some((draft, lesson)) = &self.draft else {
            return Ok(if matches!(action, MakerAction::Begin) {
                begin(editor, self.platform.clock.random())
            } else {
                Vec::new()
            });
        };
        let starter = || {
            self.hindrance().map_or_else(|| Ok(draft::starter(lesson, workspace.document())), Err)
        };
        let action: Action = match action {
            MakerAction::Begin => return Ok(Vec::new()),
            MakerAction::Show(half) if Some(half) == draft.making => return Ok(Vec::new()),
            MakerAction::Show(_) if workspace.document().drafts.unfinished.is_some() => {
                return Err(tr!("play-unfinished-text"));
            }
            MakerAction::Show(half) => draft::switch(draft, half, workspace)?.into(),
            MakerAction::Change(draft) => Action::Adjust(set(&draft)?),
            MakerAction::Type(draft) => Action::TypeInto(set(&draft)?),
            MakerAction::AddLastRun => {
                let take = editor.last_take().filter(|take| !take.inputs.is_empty());
                let mut take = take.ok_or_else(|| tr!("author-no-run"))?;
                take.inputs.retain(|(time, _)| time.seconds() <= MOST_SECONDS);
                let take = Some(take.to_json());
                let when = tr!("author-when-played");
                Action::Adjust(set(&with_trial(draft, Trial { when, take, ..Trial::default() })?)?)
            }
            MakerAction::AddScene => {
                let (mut scene, _) = draft::scene_and_script(workspace);
                scene.retain(|line| line.starts_with("add "));
                let when = tr!("author-when-moved");
                Action::Adjust(set(&with_trial(draft, Trial { when, scene, ..Trial::default() })?)?)
            }
            MakerAction::AddSeeds => {
                let (when, seeds) = (tr!("author-when-seeded"), SEEDS.into());
                Action::Adjust(set(&with_trial(draft, Trial { when, seeds, ..Trial::default() })?)?)
            }
            MakerAction::Try => {
                let why = (VisitKind::Trying, tr!("author-trying"));
                let name = tr!("author-try-name", title = lesson.title);
                let document = Document { name, ..starter()? };
                return Ok(Visit::begin(visit, document, why, editor));
            }
            MakerAction::CopyLink => {
                self.link = editor_link(&starter()?, &self.platform);
                let link = self.link.clone().ok_or_else(|| tr!("author-too-large"))?;
                ProjectAction::CopyShared(link).into()
            }
            MakerAction::Save => {
                self.save(&starter()?);
                return Ok(Vec::new());
            }
        };
        Ok(editor.apply(action))
    }

    /// The one that was last copied, so that it can be copied by hand too. A change takes it away.
    pub fn link(&self) -> Option<&str> {
        self.link.as_deref()
    }

    /// A `.lesson` file has no room for models, pictures or recordings, but a project has.
    fn save(&self, starter: &Document) {
        let carries_files = !starter.models.is_empty() || starter.media.files().next().is_some();
        let (ending, content) = match &starter.lesson {
            Some(source) if !carries_files => (runaway_lesson::ENDING, source.clone()),
            _ => (file::ENDING, file::write(starter)),
        };
        self.platform.files.download(&file::file_name(&starter.name, ending), content.as_bytes());
    }
}

/// An answer to another lesson stays as it is, and the new one begins in a copy of it.
fn begin(editor: &mut Editor, random: u64) -> Vec<Effect> {
    let document = editor.session().workspace.document().clone();
    let is_named = !document.name.is_empty() && document.lesson.is_none();
    let title = if is_named { document.name.clone() } else { tr!("author-new-title") };
    let mut effects = Vec::new();
    if document.lesson.is_some() || editor.projects().is_visit() {
        let copy = Document { lesson: None, student: None, ..document };
        effects = editor.apply(ProjectAction::OpenCopy(Box::new(copy)));
    }
    let lesson = Edit::SetLesson(Some(draft::new(title.clone(), random).write()));
    effects.extend(editor.apply(Action::Adjust(Edit::Many(vec![Edit::Rename(title), lesson]))));
    effects
}

/// Keys and seeds take the place of a first trial that has nothing in it: a game does nothing there.
fn with_trial(draft: &Lesson, trial: Trial) -> Result<Lesson, String> {
    let mut draft = draft.clone();
    if trial.scene.is_empty() && draft.trials == [Trial::default()] {
        draft.trials.clear();
    }
    if !draft.trials.contains(&trial) {
        draft.trials.push(trial);
    }
    let runs: usize = draft.trials.iter().map(|trial| trial.seeds.len().max(1)).sum();
    if runs > MOST { Err(tr!("author-too-many", most = MOST)) } else { Ok(draft) }
}

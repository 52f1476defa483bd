//! A pile of work that has been handed in, and its marks.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use runaway_codecs::{Failure as CodecFailure, Reply, Request};
use runaway_editor::{Editor, Effect, LessonAction, Marker, for_a_frame};
use runaway_lesson::{Check, Lesson};
use runaway_model::Folder;
use runaway_platform::{File, Inbox, Platform};
use runaway_program::limits;
use runaway_project::{Document, file};
use runaway_words::{decode, tr};

use crate::intake::{Found, Given, Work, is_hidden, links};
use crate::sheet::{self, Mark};
use crate::visit::{Visit, VisitKind};

pub const MOST_ROWS: usize = 300;
/// What is taken out of a zip.
const ENDINGS: [&str; 7] = ["runaway", "rwy", "lesson", "txt", "json", "csv", "url"];

pub enum DeskAction {
    Pick,
    Files(Vec<File>),
    Links(String),
    /// Marks everything against a lesson of the site, by its path.
    AgainstSite(String),
    /// As that, for a lesson's text.
    Against(String),
    /// Opens a row's work, at the moment at which it missed this check, or else its first.
    Open(usize, Option<usize>),
    Export,
    Clear,
}

pub struct Row {
    work: Work,
    /// The id and the title of the lesson that it is an answer to.
    answers: Option<(String, String)>,
    /// `None` until it has been marked.
    pub mark: Option<Mark>,
}

impl Row {
    pub fn student(&self) -> &str {
        &self.work.student
    }

    /// Empty for a link.
    pub fn file(&self) -> &str {
        if self.work.is_link { "" } else { &self.work.source }
    }

    pub fn can_open(&self) -> bool {
        self.work.document.is_ok()
    }
}

/// A lesson that some of the work is an answer to.
pub struct Carried<'a> {
    pub id: &'a str,
    pub title: &'a str,
    pub source: &'a str,
}

/// The lesson that the work is marked against.
struct Standard {
    lesson: Rc<Lesson>,
    source: String,
    /// The tutor chose it, so even answers to other lessons are marked by it.
    is_chosen: bool,
}

enum Arrived {
    Files(Vec<File>),
    /// By its name.
    Unzipped(String, Result<Vec<File>, String>),
    /// With whether the tutor chose it.
    Lesson(Result<String, String>, bool),
}

pub struct Desk {
    platform: Platform,
    inbox: Inbox<Arrived>,
    /// Zips and lessons that are on their way.
    awaited: usize,
    unread: VecDeque<Given>,
    rows: Vec<Row>,
    standard: Option<Standard>,
    /// Work has come since the lesson was last guessed.
    is_unsettled: bool,
    marker: Option<Marker>,
    /// The place of the row that the marker has.
    current: Option<usize>,
    /// What was given and could not be used, each in a few words.
    pub left_out: Vec<String>,
}

impl Desk {
    pub fn new(platform: &Platform) -> Self {
        Self {
            platform: platform.clone(),
            inbox: Inbox::new(platform.tasks.clone()),
            awaited: 0,
            unread: VecDeque::new(),
            rows: Vec::new(),
            standard: None,
            is_unsettled: false,
            marker: None,
            current: None,
            left_out: Vec::new(),
        }
    }

    /// In the order of the students' names.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn lesson(&self) -> Option<&Lesson> {
        self.standard.as_ref().map(|standard| &*standard.lesson)
    }

    pub fn is_busy(&self) -> bool {
        self.awaited > 0 || !self.unread.is_empty() || self.rows.iter().any(|it| it.mark.is_none())
    }

    /// The commonest first.
    pub fn lessons_carried(&self) -> Vec<Carried<'_>> {
        let mut copies: BTreeMap<_, (usize, &str)> = BTreeMap::new();
        let mut ids: BTreeMap<_, usize> = BTreeMap::new();
        for row in &self.rows {
            let (Some((id, title)), Ok(document)) = (&row.answers, &row.work.document) else {
                continue;
            };
            let source = document.lesson.as_deref().unwrap_or_default();
            copies.entry((id, source)).or_insert((0, title)).0 += 1;
            *ids.entry(id).or_default() += 1;
        }
        // A student may have changed their copy, so of each lesson the commonest is taken.
        let mut found: Vec<_> = copies.into_iter().collect();
        found.sort_by_key(|&((id, _), (count, _))| std::cmp::Reverse((ids[id], id, count)));
        found.dedup_by_key(|((id, _), _)| *id);
        found.into_iter().map(|((id, source), (_, title))| Carried { id, title, source }).collect()
    }

    pub fn apply(
        &mut self,
        action: DeskAction,
        editor: &mut Editor,
        visit: &mut Option<Visit>,
    ) -> Vec<Effect> {
        match action {
            DeskAction::Pick => {
                let picking = self.platform.files.pick();
                self.inbox.spawn(async { Arrived::Files(picking.await) });
            }
            DeskAction::Files(files) => self.take(files, editor),
            DeskAction::Links(text) => match links(&text) {
                found if found.is_empty() => return vec![Effect::Say(tr!("marks-no-links"))],
                found => self.unread.extend(found),
            },
            DeskAction::AgainstSite(path) => self.fetch_lesson(&path, true),
            DeskAction::Against(source) => self.set_standard(Ok(source), true),
            DeskAction::Open(row, check) => {
                return self.open(row, check, editor, visit).unwrap_or_default();
            }
            DeskAction::Export => {
                let name = self.lesson().map_or_else(|| tr!("marks-title"), |it| it.title.clone());
                self.platform.files.download(&file::file_name(&name, "csv"), &self.csv());
            }
            DeskAction::Clear => *self = Self::new(&self.platform),
        }
        Vec::new()
    }

    fn take(&mut self, files: Vec<File>, editor: &Editor) {
        for (path, bytes) in files.into_iter().filter(|(path, _)| !is_hidden(path)) {
            if !Folder::ends_in(&path, "zip") {
                self.unread.push_back(Given::File(path, bytes));
                continue;
            }
            let codecs = editor.session().workspace.codecs();
            self.awaited += 1;
            self.inbox.spawn(async move {
                let request = Request::Unzip {
                    bytes: &bytes,
                    endings: ENDINGS.into(),
                    most_bytes: limits::FILE_BYTES,
                };
                let files = match codecs.await.map(|codecs| codecs(&request)) {
                    Ok(Ok(Reply::Files(files))) if !files.is_empty() => Ok(files),
                    Ok(Ok(_)) => Err(tr!("marks-empty-zip")),
                    Ok(Err(CodecFailure::TooLarge)) => Err(file::too_large().to_string()),
                    Ok(Err(_)) => Err(tr!("marks-damaged-zip")),
                    Err(failure) => Err(failure.to_string()),
                };
                let inside = |it: runaway_codecs::File| (format!("{path}/{}", it.path), it.bytes);
                let files = files.map(|files| files.into_iter().map(inside).collect());
                Arrived::Unzipped(path, files)
            });
        }
    }

    fn fetch_lesson(&mut self, path: &str, is_chosen: bool) {
        let fetching = self.platform.network.fetch(path);
        self.awaited += 1;
        self.inbox.spawn(async move {
            let bytes = fetching.await.map_err(|failure| failure.to_string());
            let text = bytes.and_then(|bytes| decode(&bytes).map_err(|fault| fault.to_string()));
            Arrived::Lesson(text, is_chosen)
        });
    }

    fn leave_out(&mut self, words: String) {
        if !self.left_out.contains(&words) && self.left_out.len() < MOST_ROWS {
            self.left_out.push(words);
        }
    }

    fn set_standard(&mut self, source: Result<String, String>, is_chosen: bool) {
        let read = |source: String| {
            let lesson = Lesson::read_finished(&source).map_err(|fault| fault.to_string())?;
            Ok(Standard { lesson: Rc::new(lesson), source, is_chosen })
        };
        match source.and_then(read) {
            Err(reason) => self.leave_out(reason),
            Ok(_) if self.standard.as_ref().is_some_and(|it| it.is_chosen) && !is_chosen => {}
            Ok(standard) => {
                let is_same =
                    |old: &Standard| old.source == standard.source && old.is_chosen == is_chosen;
                if !self.standard.as_ref().is_some_and(is_same) {
                    self.current = None;
                    self.rows.iter_mut().for_each(|row| row.mark = None);
                    self.standard = Some(standard);
                }
            }
        }
    }

    /// Does a frame's share of reading or of marking. Returns whether it wants another at once.
    pub fn tick(&mut self, editor: &Editor) -> bool {
        for arrived in self.inbox.take() {
            self.awaited -= usize::from(!matches!(arrived, Arrived::Files(_)));
            match arrived {
                Arrived::Files(files) | Arrived::Unzipped(_, Ok(files)) => self.take(files, editor),
                Arrived::Unzipped(name, Err(reason)) => self.leave_out(format!("{name}: {reason}")),
                Arrived::Lesson(source, is_chosen) => self.set_standard(source, is_chosen),
            }
        }
        if !self.unread.is_empty() {
            let clock = self.platform.clock.clone();
            for_a_frame(&*clock, 1, || match self.unread.pop_front() {
                Some(given) => {
                    self.file(given.read());
                    None
                }
                None => Some(()),
            });
            return true;
        }
        if self.awaited == 0 && std::mem::take(&mut self.is_unsettled) {
            self.guess_lesson(editor);
        }
        self.awaited == 0 && self.mark(editor)
    }

    fn file(&mut self, found: Found) {
        match found {
            Found::Lesson(source) => self.set_standard(Ok(source), true),
            Found::Links(links) => self.unread.extend(links),
            Found::Useless(name, reason) => {
                self.leave_out(reason.map_or(name.clone(), |reason| format!("{name}: {reason}")));
            }
            Found::Work(work) => {
                self.rows.retain(|row| !work.replaces(&row.work));
                self.current = None;
                if self.rows.len() == MOST_ROWS {
                    return self.leave_out(tr!("marks-too-many", most = MOST_ROWS));
                }
                let source = work.document.as_ref().ok().and_then(|it| it.lesson.as_deref());
                let lesson = source.and_then(|source| Lesson::read_finished(source).ok());
                let answers = lesson.map(|lesson| (lesson.id().to_owned(), lesson.title));
                let key = work.student.to_lowercase();
                let place = self.rows.partition_point(|row| row.student().to_lowercase() <= key);
                self.rows.insert(place, Row { work: *work, answers, mark: None });
                self.is_unsettled = true;
            }
        }
    }

    /// The one that most of the work answers. If the site has it, that copy is beyond any student's
    /// reach.
    fn guess_lesson(&mut self, editor: &Editor) {
        let Some(&Carried { id, source, .. }) = self.lessons_carried().first() else { return };
        let listed = editor.session().workspace.site.lessons.iter().find(|it| it.id() == id);
        let source = source.to_owned();
        match listed {
            Some(listed) => self.fetch_lesson(&listed.path(), false),
            None => self.set_standard(Ok(source), false),
        }
    }

    /// One at a time. Returns whether there is more to do at once.
    fn mark(&mut self, editor: &Editor) -> bool {
        let new = || Marker::new(&self.platform, editor.session().workspace.site.clone());
        let next = self.current.or_else(|| self.rows.iter().position(|row| row.mark.is_none()));
        let Some(row) = next.and_then(|place| self.rows.get_mut(place)) else { return false };
        let marker = self.marker.get_or_insert_with(new);
        row.mark = match (&row.work.document, &self.standard, &row.answers) {
            (Err(reason), ..) => Some(Mark::Unreadable(reason.clone())),
            _ if row.work.mistake.is_some() => row.work.mistake.clone().map(Mark::Unreadable),
            (_, None, _) => Some(Mark::Open),
            (_, Some(own), Some((id, title))) if !own.is_chosen && id != own.lesson.id() => {
                Some(Mark::Astray(title.clone()))
            }
            (Ok(document), Some(own), _) if self.current.is_none() => {
                self.current = next;
                marker.begin(document.clone(), &own.lesson);
                None
            }
            (Ok(_), Some(own), _) => marker.work().map(|it| Mark::Judged(own.lesson.clone(), it)),
        };
        self.current.take_if(|_| row.mark.is_some());
        self.current.is_none() || marker.is_working()
    }

    fn open(
        &self,
        row: usize,
        check: Option<usize>,
        editor: &mut Editor,
        visit: &mut Option<Visit>,
    ) -> Option<Vec<Effect>> {
        let row = self.rows.get(row)?;
        let own = row.work.document.as_ref().ok()?;
        let report = row.mark.as_ref().and_then(Mark::report);
        let standard = self.standard.as_ref().filter(|_| report.is_some());
        let document = Document {
            name: format!("{} - {}", row.student(), own.name),
            lesson: standard.map(|standard| standard.source.clone()).or(own.lesson.clone()),
            ..own.clone()
        };
        let miss = row.mark.as_ref().and_then(|mark| mark.miss(check));
        let about = miss.map_or_else(|| Mark::words(row.mark.as_ref()), |miss| miss.hint.clone());
        let words = tr!("marks-visiting", student = row.student(), about = about);
        let mut effects = Visit::begin(visit, document, (VisitKind::Marking, words), editor);
        if let Some(showing) = miss.and_then(|miss| miss.showing.clone()) {
            effects.extend(editor.apply(LessonAction::Show(Box::new(showing))));
        }
        Some(effects)
    }

    fn csv(&self) -> Vec<u8> {
        let checks = self.lesson().map_or(&[][..], |lesson| &lesson.checks);
        let heads = ["marks-student", "marks-file", "marks-mark", "marks-points", "marks-out-of"];
        let heads = heads.map(|key| tr!(key)).into_iter().chain(checks.iter().map(Check::label));
        let mut table = vec![heads.chain([tr!("marks-hint")]).collect()];
        for row in &self.rows {
            let mark = row.mark.as_ref();
            let mut cells =
                vec![row.student().to_owned(), row.file().to_owned(), Mark::words(mark)];
            cells.extend(Mark::points(mark));
            cells.extend(self.lesson().into_iter().flat_map(|it| sheet::check_cells(it, mark)));
            cells.push(mark.map_or("", Mark::hint).to_owned());
            table.push(cells);
        }
        sheet::csv(&table)
    }
}

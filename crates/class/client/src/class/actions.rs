//! What a student or a tutor can do in a class.

use runaway_class_protocol::{Ask, ItemId, MemberId, Refusal, WorkId, limits, tidy_name, to_json};
use runaway_editor::player::State;
use runaway_editor::sentence::{Detail, Sentence};
use runaway_editor::{Action, Dialog, Editor, Effect, ProjectAction, Share, read_file};
use runaway_project::{Document, file, link};
use runaway_tutoring::draft;
use runaway_words::tr;

use super::Class;
use crate::export::{Archive, marks_csv};
use crate::link::{Files, Link};
use crate::marks::Mark;
use crate::outcome::{Driver, Outcome, explain};
use crate::playhead::{Following, HelpMoment};
use crate::reporter::PICTURE_PIXELS;
use crate::snapshot::{self, Packed, SharedBlobs, one_file};
use crate::travel::Away;

/// Long enough for the project to be read again from the browser's storage.
const REOPEN_MILLISECONDS: f64 = 400.0;

#[derive(Clone, Debug)]
pub enum ClassAction {
    /// One that needs nothing from the editor.
    Ask(Ask),
    /// Takes the class back from another tab.
    UseHere,
    /// Somebody's playhead, or else one's own.
    Follow(Option<MemberId>),
    Open(Target),
    /// Back to the project that was open before any of the class's.
    GoHome,
    ShortLink,

    AskForHelp,
    HandIn,

    /// The open project.
    HandOut,
    /// A lesson or an example, by its path on the site.
    HandOutFromSite(String),
    Show(bool),
    /// The open project.
    Exhibit,
    ExportMarks,
    ExportAll,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// One's own, or one's group's.
    Work(WorkId),
    /// As a new project.
    Handout(ItemId),
    /// At the moment at which it missed this check, or else its first.
    HandIn(ItemId, Option<usize>),
    Exhibit(ItemId),
    /// At the moment that they asked for help at, or else at the one that they are at.
    Student(MemberId),
}

/// What can be done only once the server has the open project.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Help,
    HandIn,
}

fn told(result: Result<(), Refusal>, success: Option<Effect>) -> Option<Effect> {
    result.map_or_else(|refusal| Some(Effect::Say(explain(&refusal))), |()| success)
}

async fn hand_out(link: Link, id: ItemId, packed: Packed) -> Option<Effect> {
    let Packed { name, bundle: project, files } = packed;
    let result = link.ask(Ask::HandOut { id, name, project }, &files).await;
    told(result, Some(Effect::Say(tr!("class-handed-out"))))
}

fn selected_block(editor: &Editor) -> Option<String> {
    let session = editor.session();
    let (block, scope) = session.workspace.scope_at(session.selection.current()?)?;
    let spoken = Sentence::of_block(block, &scope, Detail::Full, false).spoken();
    Some(tidy_name(&spoken, limits::NOTE))
}

impl Class {
    pub(crate) fn apply(&mut self, action: ClassAction, driver: &mut Driver<'_>) {
        // It takes in what has only just been typed.
        driver.apply(Action::EndTyping);
        let serial = driver.editor.projects().serial();
        match action {
            ClassAction::UseHere => {
                driver.apply(ProjectAction::Reopen);
                self.link.connect_after(REOPEN_MILLISECONDS);
            }
            ClassAction::GoHome => {
                if self.travel.away().is_some() {
                    self.stop_showing(driver);
                }
                self.travel.go_home(driver);
            }
            ClassAction::Follow(leader) => {
                self.company.follow(leader.map(Following::Member), driver.editor);
            }
            ClassAction::ExportMarks => {
                let name = file::file_name(&self.membership.name, "csv");
                self.platform.files.download(&name, &self.csv());
            }
            _ if !self.link.is_inside() => driver.say(explain(&Refusal::Unavailable)),

            ClassAction::Ask(ask) => {
                self.is_deleting |= ask == Ask::DeleteClass;
                self.ask(ask);
            }
            ClassAction::Open(target) => {
                self.stop_showing(driver);
                self.open(target, driver);
            }
            ClassAction::ShortLink => self.make_short_link(driver.editor),
            ClassAction::AskForHelp => self.wanted = Some((serial, Wanted::Help)),
            ClassAction::HandIn => self.wanted = Some((serial, Wanted::HandIn)),
            ClassAction::HandOut => match draft::for_students(&driver.editor.session().workspace) {
                Ok(document) => {
                    let packed = self.tether.pack(&document);
                    self.spawn(hand_out(self.link.clone(), self.new_id(), packed));
                }
                Err(reason) => driver.say(reason),
            },
            ClassAction::HandOutFromSite(path) => self.hand_out_from_site(path),
            ClassAction::Show(true) => {
                self.showing = Some(None);
                driver.outcomes.push(Outcome::ShowCode);
            }
            ClassAction::Show(false) => {
                self.showing = None;
                self.ask(Ask::Show { work: None });
            }
            ClassAction::Exhibit => self.exhibit(driver.editor),
            ClassAction::ExportAll if self.archive.is_some() => {}
            ClassAction::ExportAll => {
                let new = |view| Archive::new(view, self.csv(), &self.link, &self.platform);
                self.archive = self.view.as_ref().map(new);
            }
        }
    }

    /// A student's project is shown to the class only if the tutor asks for that from inside it.
    fn stop_showing(&mut self, driver: &mut Driver<'_>) {
        if self.showing.take().is_some() {
            self.ask(Ask::Show { work: None });
            driver.say(tr!("class-stopped-showing"));
        }
    }

    fn new_id(&self) -> ItemId {
        ItemId(self.platform.clock.random())
    }

    fn csv(&self) -> Vec<u8> {
        let write = |view| marks_csv(view, &self.marks.all);
        self.view.as_ref().map(write).unwrap_or_default()
    }

    pub(super) fn ask(&mut self, ask: Ask) {
        self.ask_with(ask, Files::new(), None);
    }

    fn ask_with(&mut self, ask: Ask, files: Files, success: Option<Effect>) {
        let link = self.link.clone();
        self.spawn(async move { told(link.ask(ask, &files).await, success) });
    }

    /// `None` if it has gone.
    fn open(&mut self, target: Target, driver: &mut Driver<'_>) -> Option<()> {
        let view = self.view.as_ref()?;
        match target {
            Target::Exhibit(id) => {
                let exhibit = view.gallery.iter().find(|own| own.id == id)?;
                self.travel.open_copy(Away::Exhibit(id), exhibit.project.clone(), None);
            }
            Target::HandIn(id, check) => {
                let miss = self.marks.all.get(&id).and_then(|mark| mark.miss(check));
                self.to_show = miss.and_then(|miss| Some((id, miss.showing.clone()?)));
                let hand_in = view.hand_ins.iter().find(|own| own.id == id)?;
                let lesson = match self.marks.all.get(&id) {
                    Some(Mark::Judged(lesson, _)) => Some(lesson.write()),
                    _ => None,
                };
                self.travel.open_copy(Away::HandIn(id), hand_in.project.clone(), lesson);
            }
            Target::Handout(id) => {
                let handout = view.handouts.iter().find(|own| own.id == id)?;
                self.travel.open_handout(id, handout.project.clone());
            }
            Target::Work(work) if self.tether.work() == Some(work) => {
                driver.outcomes.push(Outcome::ShowCode);
            }
            Target::Work(work) => self.travel.open_own(work),
            Target::Student(id) => {
                let student = view.student(id)?;
                let help = student.help.as_ref().filter(|help| view.work(help.work).is_some());
                let work = help.map(|help| help.work).or(student.work)?;
                self.travel.visit(id, work, help.map(|help| help.moment));
            }
        }
        Some(())
    }

    pub(super) fn grant_wanted(&mut self, driver: &mut Driver<'_>) {
        let Some((serial, wanted)) = self.wanted else { return };
        let Some(work) =
            self.tether.live_work().filter(|_| serial == driver.editor.projects().serial())
        else {
            let is_coming = self.tether.work().is_some()
                || self.tether.refusal().is_none()
                    && driver.editor.session().workspace.project.log().is_none();
            if serial != driver.editor.projects().serial() || !is_coming {
                self.wanted = None;
                driver.say(self.tether.refusal().map_or_else(|| tr!("class-other-class"), explain));
            }
            return;
        };
        self.wanted = None;
        let session = driver.editor.session();
        match wanted {
            Wanted::Help => {
                let (moment, files) = one_file(to_json(&HelpMoment::of(driver.editor)).into());
                let time = (session.player.state() != State::Stopped)
                    .then(|| session.player.moment().time);
                let milliseconds = time.map(|time| (time.seconds() * 1000.0).round() as u64);
                let ask = Ask::AskForHelp {
                    work,
                    milliseconds,
                    block: selected_block(driver.editor),
                    moment,
                };
                self.reporter.hurry();
                self.ask_with(ask, files, Some(Effect::Say(tr!("class-help-sent"))));
            }
            Wanted::HandIn => {
                let document = session.workspace.document();
                let is_whole = document.drafts.unfinished.is_none();
                let said =
                    tr!(if is_whole { "class-handed-in" } else { "class-handed-in-unfinished" });
                let Packed { name, bundle: project, files } = self.tether.pack(document);
                let ask = Ask::HandIn { id: self.new_id(), work, name, project };
                self.ask_with(ask, files, Some(Effect::Say(said)));
            }
        }
    }

    fn hand_out_from_site(&mut self, path: String) {
        let (link, id) = (self.link.clone(), self.new_id());
        let fetching = self.platform.network.fetch(&path);
        self.spawn(async move {
            let fetched = fetching.await.map_err(|failure| failure.to_string());
            match fetched.and_then(|bytes| read_file(&path, &bytes).map_err(|it| it.to_string())) {
                Ok(document) => {
                    hand_out(link, id, snapshot::pack_plain(&document, &SharedBlobs::default()))
                        .await
                }
                Err(reason) => Some(Effect::Say(tr!("class-not-opened", reason = reason))),
            }
        });
    }

    fn exhibit(&mut self, editor: &Editor) {
        let Some(view) = &self.view else { return };
        let by = match self.travel.away() {
            Some(Away::Visiting(_, work)) => view.work(work).map(|work| work.members().collect()),
            Some(Away::HandIn(id)) => {
                view.hand_ins.iter().find(|it| it.id == id).map(|it| it.by.clone())
            }
            Some(Away::Watching(_) | Away::Exhibit(_)) | None => None,
        };
        // It is there to be played. A lesson has its answer in it, and notes are for its makers.
        let mut document =
            Document { lesson: None, ..editor.session().workspace.document().clone() };
        for top in &mut document.program.blocks {
            top.for_each_mut(&mut |block| block.line.note = None);
        }
        let Packed { name, bundle: project, mut files } = self.tether.pack(&document);
        // Putting the same thing in twice shows it once.
        let id =
            ItemId(u64::from_str_radix(&project.root.to_string()[..16], 16).unwrap_or_default());
        let picture = editor.photograph(PICTURE_PIXELS).map(|picture| {
            let (picture, own) = one_file(picture.into());
            files.extend(own);
            picture
        });
        let ask = Ask::Exhibit { id, name, by: by.unwrap_or_default(), project, picture };
        self.ask_with(ask, files, Some(Effect::Say(tr!("class-exhibited"))));
    }

    fn make_short_link(&mut self, editor: &Editor) {
        let document = editor.session().workspace.document().for_audience();
        let (file, files) = one_file(link::whole_fragment(&document, None).into());
        let id = self.new_id();
        let address = self.platform.page.address();
        let share = Share {
            link: Some(format!("{address}#short={}-{id}", self.membership.token.class)),
            replay: None,
            prefers_replay: false,
            notes: Vec::new(),
        };
        self.ask_with(Ask::ShortLink { id, file }, files, Some(Effect::Open(Dialog::Share(share))));
    }
}

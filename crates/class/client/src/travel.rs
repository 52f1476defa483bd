//! Opening the class's projects in the editor, and going back to one's own.

use runaway_class_protocol::{Bundle, ClassId, FileId, ItemId, MemberId, Refusal, View, WorkId};
use runaway_editor::{Access, ProjectAction};
use runaway_platform::{Inbox, Platform};
use runaway_project::{Document, Tie};
use runaway_storage::{ProjectId, Storage};
use runaway_words::tr;

use crate::follower::Followers;
use crate::link::Link;
use crate::outcome::{Driver, Outcome, explain};
use crate::playhead::{Company, Following, HelpMoment};
use crate::snapshot::{self, SharedBlobs};
use crate::tether::{LogName, Tether};

const HOMEWARD_MILLISECONDS: f64 = 5000.0;

/// Why the open project is not this member's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Away {
    /// The tutor is in a student's project.
    Visiting(MemberId, WorkId),
    /// The tutor is showing it to the class.
    Watching(WorkId),
    HandIn(ItemId),
    Exhibit(ItemId),
}

/// The project to go back to.
enum Home {
    Stored(ProjectId),
    /// It was never changed, so it is not stored.
    Untouched(Box<Document>, Option<Tie>),
}

/// What is on its way to being opened.
enum Bound {
    /// One that this browser has already.
    Stored(ProjectId),
    /// As its log stands.
    Log {
        work: WorkId,
        away: Option<Away>,
        help: Option<HelpMoment>,
    },
    Handout(ItemId, Box<Document>),
    Copy(Away, Box<Document>),
}

pub struct Travel {
    platform: Platform,
    link: Link,
    class: ClassId,
    /// It is made afresh for each journey, so that only the last one that was asked for arrives.
    arrivals: Inbox<Result<Bound, Refusal>>,
    is_under_way: bool,
    bound: Option<Bound>,
    /// With the serial of the opening that it is about.
    away: Option<(u64, Away)>,
    home: Option<Home>,
    /// The serial of the opening that is being left for that, until it has been read from storage,
    /// and when to give up on it.
    leaving: Option<(u64, f64)>,
}

impl Travel {
    pub fn new(platform: &Platform, link: Link, class: ClassId) -> Self {
        Self {
            platform: platform.clone(),
            link,
            class,
            arrivals: Inbox::new(platform.tasks.clone()),
            is_under_way: false,
            bound: None,
            away: None,
            home: None,
            leaving: None,
        }
    }

    pub fn away(&self) -> Option<Away> {
        self.away.map(|(_, away)| away)
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn is_homeward(&self) -> bool {
        self.leaving.is_some()
    }

    /// The log that must be read before it can be opened.
    pub fn awaited(&self) -> Option<WorkId> {
        if let Some(Bound::Log { work, .. }) = self.bound { Some(work) } else { None }
    }

    fn set_out(&mut self, journey: impl Future<Output = Result<Bound, Refusal>> + 'static) {
        self.turn_back();
        self.is_under_way = true;
        self.arrivals.spawn(journey);
    }

    fn turn_back(&mut self) {
        self.arrivals = Inbox::new(self.platform.tasks.clone());
        self.is_under_way = false;
        self.bound = None;
    }

    /// A student's own project, or their group's.
    pub fn open_own(&mut self, work: WorkId) {
        let storage = Storage::new(self.platform.store.clone(), self.platform.clock.clone());
        let class = self.class;
        self.set_out(async move {
            let is_its = |(_, tie): &(_, Tie)| {
                LogName::read(&tie.log).is_some_and(|log| (log.class, log.work) == (class, work))
            };
            let stored = storage.ties().await.unwrap_or_default().into_iter().find(is_its);
            Ok(stored
                .map_or(Bound::Log { work, away: None, help: None }, |(id, _)| Bound::Stored(id)))
        });
    }

    pub fn visit(&mut self, student: MemberId, work: WorkId, moment: Option<FileId>) {
        let link = self.link.clone();
        self.set_out(async move {
            let mut help = None;
            // If they have just put their hand down, the project is still worth opening.
            if let Some(moment) = moment
                && let Ok(bytes) = link.fetch(moment).await
            {
                help = serde_json::from_slice(&bytes).ok();
            }
            Ok(Bound::Log { work, away: Some(Away::Visiting(student, work)), help })
        });
    }

    pub fn watch(&mut self, work: WorkId) {
        self.turn_back();
        self.is_under_way = true;
        self.bound = Some(Bound::Log { work, away: Some(Away::Watching(work)), help: None });
    }

    pub fn is_bound_to_watch(&self) -> bool {
        matches!(self.bound, Some(Bound::Log { away: Some(Away::Watching(_)), .. }))
    }

    pub fn open_handout(&mut self, id: ItemId, project: Bundle) {
        let fetching = snapshot::fetch_plain(self.link.clone(), project);
        self.set_out(async move { Ok(Bound::Handout(id, Box::new(fetching.await?))) });
    }

    /// With this `lesson` in place of its own, if one is given.
    pub fn open_copy(&mut self, away: Away, project: Bundle, lesson: Option<String>) {
        let fetching = snapshot::fetch_plain(self.link.clone(), project);
        self.set_out(async move {
            let mut document = fetching.await?;
            document.lesson = lesson.or(document.lesson);
            Ok(Bound::Copy(away, Box::new(document)))
        });
    }

    pub fn go_home(&mut self, driver: &mut Driver<'_>) {
        self.turn_back();
        if let Some((serial, _)) = self.away.take() {
            self.leaving = Some((serial, self.link.stopwatch() + HOMEWARD_MILLISECONDS));
            driver.apply(match &self.home {
                Some(Home::Stored(id)) => ProjectAction::Open(id.clone()),
                Some(Home::Untouched(document, tie)) => {
                    ProjectAction::OpenOfClass(document.clone(), tie.clone(), Access::Untouched)
                }
                None => ProjectAction::OpenCopy(Box::default()),
            });
        }
    }

    /// Gives a handout that it has just opened.
    pub fn tick(
        &mut self,
        driver: &mut Driver<'_>,
        view: &View,
        is_free: bool,
        (followers, tether, company): (&mut Followers, &mut Tether, &mut Company),
    ) -> Option<ItemId> {
        let projects = driver.editor.projects();
        let is_over =
            |&mut (serial, due): &mut _| serial != projects.serial() || self.link.stopwatch() > due;
        if self.leaving.take_if(is_over).is_some() {
            company.follow(None, driver.editor);
        }
        // A copy that has been changed is this member's own from then on.
        if self
            .away
            .take_if(|(serial, _)| *serial != projects.serial() || projects.is_kept())
            .is_some()
        {
            company.follow(None, driver.editor);
        }
        for arrival in self.arrivals.take() {
            match arrival {
                Ok(bound) => self.bound = Some(bound),
                Err(refusal) => self.give_up(&refusal, driver),
            }
        }
        if let Some(work) = self.awaited() {
            let follower = followers.whole(work, SharedBlobs::default);
            if follower.is_closed {
                self.give_up(&Refusal::Forbidden, driver);
            }
            follower.head()?;
        }
        // A project that is being read from storage would open over this one.
        let bound = self.bound.take_if(|_| is_free && self.leaving.is_none())?;
        let handout = if let Bound::Handout(id, _) = bound { Some(id) } else { None };
        self.is_under_way = false;
        self.note_home(driver);
        let away = match bound {
            Bound::Stored(id) => {
                driver.apply(ProjectAction::Open(id));
                None
            }
            Bound::Handout(id, document) => {
                driver.apply(ProjectAction::OpenOfClass(document, None, Access::Own));
                tether.handout = Some((driver.editor.projects().serial(), id));
                None
            }
            Bound::Copy(away, document) => {
                driver.apply(ProjectAction::OpenCopy(document));
                Some(away)
            }
            Bound::Log { work, away, help } => {
                self.open_log(work, away, followers, view, driver);
                let following = match away {
                    Some(Away::Visiting(student, _)) if help.is_none() => {
                        Some(Following::Once(student))
                    }
                    Some(Away::Watching(_)) => Some(Following::Shown),
                    _ => None,
                };
                company.follow(following, driver.editor);
                help.into_iter().for_each(|help| help.show(driver));
                away
            }
        };
        self.away = away.map(|away| (driver.editor.projects().serial(), away));
        let is_exhibit = matches!(away, Some(Away::Exhibit(_)));
        driver.outcomes.push(if is_exhibit { Outcome::ShowPlay } else { Outcome::ShowCode });
        handout
    }

    fn open_log(
        &self,
        work: WorkId,
        away: Option<Away>,
        followers: &Followers,
        view: &View,
        driver: &mut Driver<'_>,
    ) {
        let Some(head) = followers.get(work).and_then(|follower| follower.head()) else { return };
        let handout = view.work(work).and_then(|work| work.handout);
        let log = LogName { class: self.class, work, handout }.write();
        let tie = Tie { log, settled: head.last, pending: Vec::new() };
        let access = match away {
            None => Access::Own,
            Some(Away::Watching(_)) => Access::Watching,
            Some(_) => Access::Visiting,
        };
        driver.apply(ProjectAction::OpenOfClass(
            Box::new(head.document.clone()),
            Some(tie),
            access,
        ));
    }

    fn note_home(&mut self, driver: &mut Driver<'_>) {
        if self.away.is_some() || self.is_homeward() {
            return;
        }
        driver.apply(ProjectAction::Flush);
        let projects = driver.editor.projects();
        self.home = Some(if projects.is_kept() {
            Home::Stored(projects.open_id())
        } else {
            let project = &driver.editor.session().workspace.project;
            Home::Untouched(Box::new(project.document().clone()), project.tie())
        });
    }

    fn give_up(&mut self, refusal: &Refusal, driver: &mut Driver<'_>) {
        self.turn_back();
        driver.say(tr!("class-not-opened", reason = explain(refusal)));
    }
}

//! One class, from one member's page: holds its parts together, and says how things stand.

mod actions;
mod arrivals;

use std::collections::BTreeMap;
use std::rc::Rc;

use runaway_class_protocol::{
    Ask, ClassId, Date, FileId, ItemId, MemberId, Refusal, Reply, Spot, Student, View, WorkId,
};
use runaway_editor::{Editor, Effect, LessonAction};
use runaway_lesson::Showing;
use runaway_platform::{Inbox, Platform};
use runaway_program::text;
use runaway_words::tr;
use serde_json::{Value, json};

use self::actions::Wanted;
pub use self::actions::{ClassAction, Target};
use crate::classroom::Activity;
use crate::export::Archive;
use crate::follower::Followers;
use crate::link::{Connection, Link};
use crate::marks::{Mark, Marks};
use crate::membership::Membership;
use crate::outcome::Driver;
use crate::playhead::{Company, Following};
use crate::remote::Remote;
use crate::reporter::Reporter;
use crate::snapshot::Change;
use crate::tether::Tether;
use crate::travel::{Away, Travel};
use crate::wall::{Card, Glimpse, Wall};

/// What a task has come to.
enum Done {
    /// With what to say of it.
    Asked(Option<Effect>),
    Picture(FileId, String),
}

pub struct Class {
    platform: Platform,
    pub(crate) membership: Membership,
    link: Link,
    /// The last that was sent. It is kept while the page is offline.
    view: Option<View>,
    followers: Followers,
    tether: Tether,
    travel: Travel,
    company: Company,
    reporter: Reporter,
    marks: Marks,
    /// The moment to go to, once this hand-in has been opened.
    to_show: Option<(ItemId, Showing)>,
    archive: Option<Archive>,
    glimpses: BTreeMap<MemberId, Glimpse>,
    /// The gallery's. `None` while it is on its way.
    pictures: BTreeMap<FileId, Option<String>>,
    done: Inbox<Done>,
    /// How many actions have yet to be answered.
    unanswered: usize,
    /// What waits for the open project to reach the server.
    wanted: Option<(u64, Wanted)>,
    /// Whether this is the page that is being shown to the class, and what it last asked to show.
    showing: Option<Option<WorkId>>,
    /// The last project that this student was taken to watch, and the last handout likewise.
    watched: Option<WorkId>,
    offered: Option<ItemId>,
    /// The tutor has asked for the class to be deleted.
    pub(crate) is_deleting: bool,
}

impl Drop for Class {
    fn drop(&mut self) {
        self.link.close();
    }
}

impl Class {
    pub(crate) fn new(platform: &Platform, remote: Rc<dyn Remote>, membership: Membership) -> Self {
        let link = Link::new(platform, remote, membership.token);
        let id = membership.token.class;
        Self {
            platform: platform.clone(),
            membership,
            view: None,
            followers: Followers::new(link.clone(), platform.tasks.clone()),
            tether: Tether::new(platform, link.clone(), id),
            travel: Travel::new(platform, link.clone(), id),
            company: Company::default(),
            reporter: Reporter::default(),
            marks: Marks::new(platform),
            to_show: None,
            archive: None,
            glimpses: BTreeMap::new(),
            pictures: BTreeMap::new(),
            done: Inbox::new(platform.tasks.clone()),
            unanswered: 0,
            wanted: None,
            showing: None,
            watched: None,
            offered: None,
            is_deleting: false,
            link,
        }
    }

    /// Gives how many seconds may pass before the next tick.
    pub(crate) fn tick(
        &mut self,
        driver: &mut Driver<'_>,
        activity: Activity,
        is_member_of: &dyn Fn(ClassId) -> bool,
    ) -> f64 {
        // What is made of a reply depends on which project is open.
        self.tether.notice_project(driver, is_member_of);
        for reply in self.link.tick() {
            self.hear(reply, driver);
        }
        for done in self.done.take() {
            match done {
                Done::Asked(effect) => {
                    self.unanswered -= 1;
                    effect.into_iter().for_each(|effect| driver.emit(effect));
                }
                Done::Picture(file, picture) => _ = self.pictures.insert(file, Some(picture)),
            }
        }
        let mut has_more_to_do = self.followers.tick();
        self.keep_project(driver, activity, is_member_of);

        let looked_at = self.tether.live_work().filter(|_| !activity.is_at_wall);
        self.company.is_shown = self.showing.is_some();
        let mut is_waiting = self.company.tick(looked_at, &self.link, driver);
        if self.membership.is_tutor {
            has_more_to_do |= self.keep_marks(driver);
        } else if self.link.is_inside() && !driver.editor.projects().is_visit() {
            is_waiting |= self.reporter.tick(&self.link, driver.editor, activity);
        }
        self.keep_followers();

        let is_unsent = driver.editor.session().workspace.project.pending() > 0;
        let is_soon =
            is_waiting || is_unsent || self.link.is_awaited() || self.travel.is_under_way();
        match (has_more_to_do, is_soon, self.link.is_inside()) {
            (true, ..) => 0.0,
            (_, true, true) => 0.1,
            (_, _, false) => 0.5,
            _ => 2.0,
        }
    }

    fn keep_project(
        &mut self,
        driver: &mut Driver<'_>,
        activity: Activity,
        is_member_of: &dyn Fn(ClassId) -> bool,
    ) {
        if self.link.is_inside() {
            self.follow_tutor(driver);
        } else if matches!(self.travel.away(), Some(Away::Watching(_))) {
            // Nobody could tell this page that the showing had ended.
            self.watched = None;
            self.travel.go_home(driver);
        }
        if let Some(view) = &self.view {
            let is_free = driver.editor.is_free() && !activity.is_adjusting;
            let parts = (&mut self.followers, &mut self.tether, &mut self.company);
            let opened = self.travel.tick(driver, view, is_free, parts);
            if let Some(handout) = opened.filter(|&it| Some(it) == self.offered) {
                self.membership.handout = Some(handout);
                driver.say(tr!("class-handout-opened"));
            }
        }
        // A tutor's own project is the class's business only while it is being shown.
        let is_wanted = !self.membership.is_tutor || self.showing.is_some();
        let is_own = self.tether.work().is_some() && !driver.editor.projects().is_visit();
        if !is_wanted && is_own && self.view.is_some() {
            self.tether.untie(driver);
        }
        // What a student has open on first coming back must not hide what they had open last.
        let wants_log = is_wanted && !self.membership.is_returning && !self.travel.is_under_way();
        let view = self.view.as_ref();
        self.tether.tick(driver, &mut self.followers, view, activity, (wants_log, is_member_of));
        if driver.editor.projects().is_visit()
            && self.tether.work().is_none()
            && !self.travel.is_under_way()
        {
            self.travel.go_home(driver);
        }
        self.grant_wanted(driver);
        self.keep_showing();
    }

    /// Returns whether there is more to do at once.
    fn keep_marks(&mut self, driver: &mut Driver<'_>) -> bool {
        if let Some((id, showing)) = self.to_show.take_if(|_| !self.travel.is_under_way())
            && self.travel.away() == Some(Away::HandIn(id))
        {
            driver.apply(LessonAction::Show(Box::new(showing)));
        }
        let (Some(view), editor) = (&self.view, &*driver.editor) else { return false };
        let is_marking = self.marks.tick(&self.link, view, editor);
        if let Some(archive) = self.archive.take_if(|archive| archive.tick(&mut self.followers)) {
            let saving = archive.save(editor, &self.platform);
            self.spawn(async { Some(Effect::Say(saving.await)) });
        }
        is_marking
    }

    fn keep_followers(&mut self) {
        let whole = [
            self.tether.work(),
            self.travel.awaited(),
            self.archive.as_ref().and_then(Archive::awaited),
        ];
        let students =
            self.view.iter().filter(|view| view.is_tutors()).flat_map(|view| &view.students);
        let glanced: Vec<_> = students.filter_map(|student| student.work).collect();
        self.followers.keep(&whole.into_iter().flatten().collect::<Vec<_>>(), &glanced);
    }

    fn hear(&mut self, reply: Reply, driver: &mut Driver<'_>) {
        match reply {
            Reply::View(view) => self.hear_view(*view, driver),
            Reply::Log { work, start, entries } => self.followers.hear(work, start, entries),
            Reply::Closed { work } => self.followers.close(work),
            Reply::Status { student, status } => {
                self.glimpses.entry(student).or_default().status = Some(status);
            }
            Reply::Picture { student, picture } => {
                let own = &mut self.glimpses.entry(student).or_default().picture;
                *own = Some((picture, own.as_ref().map_or(0, |(_, count)| count + 1)));
            }
            Reply::Spots(spots) => self.hear_spots(spots, driver),
            Reply::Beat { .. } | Reply::Outside(_) | Reply::Done { .. } | Reply::Refused { .. } => {
            }
        }
    }

    fn spawn(&mut self, task: impl Future<Output = Option<Effect>> + 'static) {
        self.unanswered += 1;
        self.done.spawn(async { Done::Asked(task.await) });
    }

    /// The tutor's page shows whichever project it has open.
    fn keep_showing(&mut self) {
        let Some(shown) = self.showing else { return };
        let work = self.tether.live_work();
        if work.is_some() && work != shown {
            self.showing = Some(work);
            self.ask(Ask::Show { work });
        }
    }
}

/// How things stand, for the panels.
impl Class {
    pub fn membership(&self) -> &Membership {
        &self.membership
    }

    pub fn connection(&self) -> Connection {
        self.link.connection()
    }

    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// The view, while it is true.
    pub fn live_view(&self) -> Option<&View> {
        self.view().filter(|_| self.link.is_inside())
    }

    pub fn me(&self) -> Option<&Student> {
        self.view().and_then(|view| view.student(view.me))
    }

    pub fn name_of(&self, member: MemberId) -> String {
        match self.view().and_then(|view| view.student(member)) {
            Some(Student { name, .. })
                if name.to_lowercase() == tr!("class-tutor").to_lowercase() =>
            {
                tr!("class-a-student", name = name)
            }
            Some(student) => student.name.clone(),
            None if member == MemberId::TUTOR => tr!("class-tutor"),
            None => tr!("class-somebody"),
        }
    }

    pub fn now(&self) -> Date {
        self.link.now()
    }

    /// Why the open project is not reaching the server, though the page is connected.
    pub fn hindrance(&self) -> Option<Refusal> {
        self.link.is_full().then_some(Refusal::Full).or_else(|| self.tether.refusal().cloned())
    }

    /// Whether something that was asked for is still on its way.
    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
            || self.wanted.is_some()
            || self.archive.is_some()
            || self.travel.is_under_way()
    }

    pub fn is_paused(&self) -> bool {
        self.live_view().is_some_and(|view| view.is_paused && !view.is_tutors())
    }

    pub fn away(&self) -> Option<Away> {
        self.travel.away()
    }

    /// Whether this member's own project is being brought back.
    pub fn is_homeward(&self) -> bool {
        self.travel.is_homeward()
    }

    pub fn open_work(&self) -> Option<WorkId> {
        self.tether.work()
    }

    /// Everyone else who has the open project open.
    pub fn spots(&self) -> &[(MemberId, Spot)] {
        &self.company.spots
    }

    pub fn leader(&self) -> Option<MemberId> {
        if let Some(Following::Member(member)) = self.company.following {
            Some(member)
        } else {
            None
        }
    }

    /// The latest in a project that is open or on the wall, oldest first.
    pub fn changes(&self, work: Option<WorkId>) -> &[Change] {
        work.and_then(|work| self.followers.get(work)).map_or(&[], |it| &it.past.changes)
    }

    pub fn mark(&self, hand_in: ItemId) -> Option<&Mark> {
        self.marks.all.get(&hand_in)
    }

    /// An exhibit's, as a data URL.
    pub fn picture(&self, file: FileId) -> Option<&str> {
        self.pictures.get(&file)?.as_deref().filter(|picture| !picture.is_empty())
    }

    pub fn cards(&self) -> Vec<Card<'_>> {
        let Some(view) = &self.view else { return Vec::new() };
        let wall = Wall { view, glimpses: &self.glimpses, marks: &self.marks.all, now: self.now() };
        wall.cards(|student| {
            let logged = self.followers.get(student.work?).and_then(|follower| follower.last_edit);
            logged.map(|(_, date)| date).max(view.work(student.work?).map(|work| work.changed))
        })
    }

    pub fn join_link(&self) -> Option<String> {
        Some(format!("{}?join={}", self.platform.page.address(), self.membership.code?))
    }

    /// Whoever has it is the tutor. It is after the `#`, so that it reaches no proxy's log.
    pub fn private_link(&self) -> String {
        format!("{}#tutor={}", self.platform.page.address(), self.membership.token)
    }

    /// What `window.runaway.class()` gives.
    pub(crate) fn report(&self, editor: &Editor) -> Value {
        let is_visit = editor.projects().is_visit();
        let student = |student: &Student| {
            let followed = student.work.and_then(|work| self.followers.get(work)?.document());
            let is_me = self.me().is_some_and(|me| me.id == student.id) && !is_visit;
            let text = is_me.then(|| editor.text()).or(followed.map(|it| text::print(&it.program)));
            json!({ "name": student.name, "online": student.is_online && self.link.is_inside(), "text": text })
        };
        let is_out = matches!(self.connection(), Connection::Outside(_));
        let students = self
            .view()
            .filter(|_| !is_out)
            .iter()
            .flat_map(|it| &it.students)
            .map(student)
            .collect::<Vec<_>>();
        json!({
            "code": self.membership.code,
            "role": if self.membership.is_tutor { "tutor" } else { "student" },
            "students": students,
            "connected": self.link.is_inside(),
            "pending": editor.session().workspace.project.pending(),
        })
    }
}

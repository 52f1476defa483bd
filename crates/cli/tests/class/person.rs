//! People at their own computers, each with a headless editor in a class.

use std::ops::{Index, IndexMut};
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use runaway_class_client::{
    Action, Activity, Class, ClassAction, Classroom, Invitation, Outcome, Target,
};
use runaway_class_protocol::{Ask, MemberId, View};
use runaway_codecs::Picture;
use runaway_editor::{Editor, Effect, Launch, ProjectAction, Session, Studio, StudioError, Tick};
use runaway_frame::Frame;
use runaway_platform::fake::Fake;
use runaway_platform::{Clock as _, Platform};
use runaway_program::{BlockId, text};
use runaway_project::{Document, Edit, file};
use runaway_scene::Captions;

use crate::network::{Network, Wire};
use crate::server::Server;

pub const TUTOR: usize = 0;

struct NoStudio;

impl Studio for NoStudio {
    fn photograph(&self, _: &Frame, _: &Captions, _: [u32; 2]) -> Result<Picture, StudioError> {
        Err(StudioError::NoGraphics)
    }

    fn blocks(&self, _: &Session) -> Result<Picture, StudioError> {
        Err(StudioError::NoGraphics)
    }
}

pub struct Person {
    pub editor: Editor,
    pub classroom: Classroom,
    pub tab: Rc<Fake>,
    pub network: Rc<Network>,
    pub effects: Vec<Effect>,
    pub activity: Activity,
    last_frame: Instant,
}

impl Person {
    pub fn new(server: &Server, invitation: Invitation) -> Self {
        static BROWSERS: AtomicU32 = AtomicU32::new(1);
        let tab = Fake::numbered(BROWSERS.fetch_add(1, Ordering::Relaxed));
        let network = Network { address: server.address.clone().into(), ..Network::default() };
        Self::open(Rc::new(tab), Rc::new(network), invitation)
    }

    fn open(tab: Rc<Fake>, network: Rc<Network>, invitation: Invitation) -> Self {
        let platform = Platform::new(tab.clone());
        let mut person = Self {
            editor: Editor::new(platform.clone(), Rc::new(NoStudio), Launch::default()),
            classroom: Classroom::new(platform, network.clone(), invitation),
            tab,
            network,
            effects: Vec::new(),
            activity: Activity::default(),
            last_frame: Instant::now(),
        };
        while !person.editor.is_ready() {
            person.frame();
        }
        person
    }

    pub fn new_tab(&self) -> Self {
        Self::open(Rc::new(self.tab.new_tab()), self.network.clone(), Invitation::default())
    }

    /// As a browser does it: the page is told that it is going, and gets no more frames.
    pub fn reload(&mut self) {
        self.editor.apply(ProjectAction::Flush);
        let effects = std::mem::take(&mut self.effects);
        *self = self.new_tab();
        self.effects.splice(..0, effects);
    }

    /// Its clock keeps real time, since the server's does.
    pub fn frame(&mut self) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        self.tab.pass_milliseconds(elapsed.as_secs_f64() * 1000.0);
        self.tab.run_tasks();
        let seconds = self.tab.stopwatch() / 1000.0;
        self.effects.extend(self.editor.tick(Tick { seconds, ..Tick::default() }));
        let outcomes = self.classroom.tick(&mut self.editor, self.activity);
        self.note(outcomes);
    }

    fn note(&mut self, outcomes: Vec<Outcome>) {
        let effect =
            |outcome| if let Outcome::Effect(effect) = outcome { Some(effect) } else { None };
        self.effects.extend(outcomes.into_iter().filter_map(effect));
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        let outcomes = self.classroom.apply(action, &mut self.editor);
        self.note(outcomes);
    }

    pub fn ask(&mut self, ask: Ask) {
        self.act(ClassAction::Ask(ask));
    }

    pub fn go_to(&mut self, target: Target) {
        self.act(ClassAction::Open(target));
    }

    pub fn apply(&mut self, action: impl Into<runaway_editor::Action>) {
        self.effects.extend(self.editor.apply(action));
    }

    pub fn start(&mut self, name: &str, program: &str) {
        self.apply(ProjectAction::OpenCopy(Box::new(Document::from_text(name, program))));
    }

    /// At the end of the program.
    pub fn add(&mut self, lines: &str) {
        let place = self.editor.session().workspace.end();
        self.apply(Edit::Insert { place, blocks: text::parse(lines).program.blocks });
    }

    #[track_caller]
    pub fn block(&self, line: &str) -> BlockId {
        let mut blocks = self.document().program.walk();
        blocks.find(|block| block.statement().to_string() == line).unwrap().id
    }

    pub fn change(&mut self, line: &str, into: &str) {
        let new = text::parse(into).program.blocks.remove(0).line;
        self.apply(Edit::SetLine(self.block(line), new));
    }

    pub fn set_wire(&self, wire: Wire) {
        self.network.wire.set(wire);
    }

    pub fn document(&self) -> &Document {
        self.editor.session().workspace.document()
    }

    pub fn text(&self) -> String {
        self.editor.text()
    }

    pub fn pending(&self) -> usize {
        self.editor.session().workspace.project.pending()
    }

    #[track_caller]
    pub fn class(&self) -> &Class {
        self.classroom.class().unwrap()
    }

    #[track_caller]
    pub fn view(&self) -> &View {
        self.class().view().unwrap()
    }

    pub fn id(&self) -> MemberId {
        self.view().me
    }

    pub fn is_inside(&self) -> bool {
        self.classroom.class().is_some_and(|class| class.live_view().is_some())
    }

    /// That student's program, as this page has it.
    pub fn text_of(&self, name: &str) -> Option<String> {
        let report = self.classroom.report(&self.editor);
        let student = report["students"].as_array()?.iter().find(|own| own["name"] == name)?;
        Some(student["text"].as_str()?.to_owned())
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.effects.iter().any(|effect| match effect {
            Effect::Say(message) => message.contains(words),
            Effect::Notify(notice) => notice.message.contains(words),
            _ => false,
        })
    }

    /// The names and the programs of the projects in its browser.
    pub fn stored(&self) -> Vec<(String, String)> {
        let entries = self.tab.profile.entries.borrow();
        let files = entries.iter().filter(|(key, _)| key.starts_with("file/"));
        let read = files.map(|(_, json)| file::read_apart(json, |_| Some([].into())).unwrap());
        let mut all: Vec<_> = read.map(|it| (it.name.clone(), text::print(&it.program))).collect();
        all.sort();
        all
    }
}

/// The tutor, and then the students.
pub struct Room(pub Vec<Person>);

impl Index<usize> for Room {
    type Output = Person;

    fn index(&self, index: usize) -> &Person {
        &self.0[index]
    }
}

impl IndexMut<usize> for Room {
    fn index_mut(&mut self, index: usize) -> &mut Person {
        &mut self.0[index]
    }
}

impl Room {
    /// Each student has `program` open, as a project of their name.
    pub fn new(server: &Server, names: &[&str], program: &str) -> Self {
        let mut room = Self(vec![Person::new(server, Invitation::default())]);
        room[TUTOR].act(Action::Start { name: "Year 8".into(), password: String::new() });
        room.until("the class starts", |room| room[TUTOR].is_inside());
        let code = room[TUTOR].view().code;
        for name in names {
            let mut student = Person::new(server, Invitation::default());
            student.start(name, program);
            student.act(Action::Join(code, (*name).to_owned()));
            room.0.push(student);
        }
        room.until("all are on the wall", |room| {
            names.iter().all(|name| room[TUTOR].text_of(name).is_some())
        });
        room
    }

    pub fn frame(&mut self) {
        self.0.iter_mut().for_each(Person::frame);
        std::thread::sleep(Duration::from_millis(4));
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_true: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(90);
        while !is_true(self) {
            let state = |it: &Person| {
                (it.classroom.class().map(Class::connection), it.pending(), it.text())
            };
            assert!(
                Instant::now() < deadline,
                "never: {what}. {:#?}",
                Vec::from_iter(self.0.iter().map(state))
            );
            self.frame();
        }
    }

    /// All of the students share the first one's project.
    pub fn group(&mut self) {
        let students = self.0[1..].iter().map(Person::id).collect();
        self[TUTOR].ask(Ask::Group { students });
        self.until("they share a project", |room| {
            room.0[1..].iter().all(|it| it.class().spots().len() == room.0.len() - 2)
        });
    }

    /// Waits for all of a group to have sent everything and to agree, and gives their program.
    #[track_caller]
    pub fn agreed(&mut self) -> String {
        self.until("they agree", |room| {
            let on_wall = room[TUTOR].text_of("Ann");
            let agrees =
                |it: &Person| it.is_inside() && it.pending() == 0 && Some(it.text()) == on_wall;
            room.0[1..].iter().all(agrees)
        });
        self[1].text()
    }

    /// As a load balancer would.
    pub fn point_at(&self, server: &Server) {
        for person in &self.0 {
            person.network.address.replace(server.address.clone());
        }
    }
}

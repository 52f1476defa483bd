//! Help on a block: what it does, and a tiny example that plays.
//!
//! The example is a project of its own, so playing it leaves the student's just as it was.

mod demo;
mod examples;

use std::rc::Rc;

use runaway_platform::{Failure, Inbox, Network, Page, Platform};
use runaway_program::{Block, BlockId, Statement};
use runaway_project::{Document, Edit, Project};
use runaway_scene::{Listening, Style};

pub use self::demo::Demo;
pub use self::examples::Deed;
use self::examples::Example;
use crate::effect::{Dialog, Effect, Wake};
use crate::palette::{Offer, Repertoire, Topic};
use crate::sentence::Detail;
use crate::session::Session;

/// After a longer frame, the example carries on from where it was.
const LONGEST_FRAME_SECONDS: f64 = 0.25;

#[derive(Clone, Debug)]
pub enum HelpAction {
    /// On a block of the palette.
    Open(Box<Offer>),
    /// On a block of the program.
    OpenOn(BlockId),
    PlayOrPause,
    Close,
}

pub enum Showing {
    Loading,
    Playing(Box<Demo>),
    /// The example or its models could not be fetched.
    Missing,
}

pub struct OpenHelp {
    pub offer: Offer,
    /// It is from the palette, so it can be put in the program.
    pub is_offered: bool,
    pub showing: Showing,
    pub is_paused: bool,
    /// `None` until the file of examples is here.
    example: Option<Example>,
    last_tick_seconds: Option<f64>,
}

pub struct Help {
    network: Rc<dyn Network>,
    page: Rc<dyn Page>,
    arriving: Inbox<Result<Vec<u8>, Failure>>,
    /// The file of examples, which is fetched the first time that help is asked for.
    examples: Option<String>,
    /// It lasts from one example to the next, and so do its models.
    session: Session,
    open: Option<OpenHelp>,
}

impl Help {
    pub(crate) fn new(platform: &Platform) -> Self {
        Self {
            network: platform.network.clone(),
            page: platform.page.clone(),
            arriving: Inbox::new(platform.tasks.clone()),
            examples: None,
            session: Session::new(platform),
            open: None,
        }
    }

    pub fn open(&self) -> Option<&OpenHelp> {
        self.open.as_ref()
    }

    /// The example's.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What there is to hear of the example, if one is showing.
    pub(crate) fn listening(&self) -> Option<Listening<'_>> {
        let open = self.open()?;
        let Showing::Playing(demo) = &open.showing else { return None };
        Some(Listening {
            run: Some(demo.run()),
            speed: (!open.is_paused).then_some(1.0),
            is_over: false,
            camera: demo.frame().borrow().camera,
        })
    }

    /// `student` is the session of the project that is being edited.
    pub(crate) fn apply(&mut self, action: HelpAction, student: &mut Session) {
        match action {
            HelpAction::Open(offer) => self.begin(*offer, true, student),
            HelpAction::OpenOn(block) => {
                let Some((block, scope)) = student.workspace.scope_at(block) else { return };
                let topic = Repertoire::called_by(block.statement(), &scope, &student.workspace)
                    .unwrap_or_else(|| Topic::of_block(block, &scope));
                let line = Block::from(block.statement().clone());
                let offer = Offer { topic, ..Offer::block(line, Detail::Full, &scope) };
                self.begin(offer, false, student);
            }
            HelpAction::PlayOrPause => {
                if let Some(open) = &mut self.open {
                    open.is_paused = !open.is_paused;
                }
            }
            HelpAction::Close => self.open = None,
        }
    }

    fn begin(&mut self, offer: Offer, is_offered: bool, student: &mut Session) {
        let is_own_move = matches!(offer.topic, Topic::Move { is_known: false, .. });
        if self.examples.is_none() && !is_own_move {
            self.arriving.spawn(self.network.fetch(examples::PATH));
        }
        self.open = Some(OpenHelp {
            offer,
            is_offered,
            showing: Showing::Loading,
            is_paused: self.page.prefers_less_motion(),
            example: None,
            last_tick_seconds: None,
        });
        self.load_example(student);
        student.emit(Effect::Open(Dialog::Help));
    }

    /// Opens the example in its own session, if it is here.
    fn load_example(&mut self, student: &Session) {
        let Some(open) = self.open.as_mut().filter(|open| open.example.is_none()) else { return };
        let mut document = Document::default();
        let example = match (&open.offer.topic, &self.examples) {
            (Topic::Move { model, name, is_known: false }, _) => {
                document.models = student.workspace.document().models.clone();
                Example::of_move(model, name, &student.workspace)
            }
            // A move that needs setting up, such as standing up from a seat, has one in the file.
            (topic @ Topic::Move { model, name, .. }, Some(file)) => {
                let written = topic.move_keys().iter().find_map(|key| Example::find(file, key));
                written.or_else(|| Example::of_move(model, name, &student.workspace))
            }
            (topic, Some(file)) => Example::find(file, &topic.key()),
            (_, None) => return,
        };
        let Some(example) = example else { return open.showing = Showing::Missing };
        document.program = example.program.clone();
        open.example = Some(example);

        let session = &mut self.session;
        if session.workspace.site.models.is_empty() {
            session.workspace.set_site(student.workspace.site.clone());
        }
        session.workspace.retry_models();
        session.open(Project::new(document), false);
        if matches!(open.offer.topic, Topic::Move { .. }) {
            let blocks = session.workspace.program().blocks.iter();
            let functions =
                blocks.filter(|block| matches!(block.statement(), Statement::Def { .. }));
            let folds = functions.map(|function| Edit::Fold(function.id, true)).collect();
            session.edit_quietly(Edit::Many(folds));
        }
    }

    pub(crate) fn tick(&mut self, seconds: f64, student: &Session, wake: &mut Wake) {
        for arrival in self.arriving.take() {
            match (arrival, &mut self.open) {
                (Ok(bytes), _) => {
                    self.examples = Some(String::from_utf8_lossy(&bytes).into_owned());
                    self.load_example(student);
                }
                (Err(_), Some(open)) if open.example.is_none() => open.showing = Showing::Missing,
                (Err(_), _) => {}
            }
        }
        let Some(open) = &mut self.open else { return };
        self.session.receive();
        self.session.take_effects();
        if let (Showing::Loading, Some(example)) = (&open.showing, &open.example)
            && !self.session.workspace.is_loading()
        {
            let demo = Demo::new(example, &self.session);
            open.showing = demo.map_or(Showing::Missing, |demo| Showing::Playing(Box::new(demo)));
        }

        let Showing::Playing(demo) = &mut open.showing else { return };
        let last = open.last_tick_seconds.replace(seconds).unwrap_or(seconds);
        if !open.is_paused {
            demo.pass((seconds - last).clamp(0.0, LONGEST_FRAME_SECONDS));
            wake.now();
        }
        let style = Style { is_calm: self.page.prefers_less_motion(), ..Style::default() };
        demo.compose(style, &self.session);
    }
}

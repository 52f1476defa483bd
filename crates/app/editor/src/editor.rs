//! Holds the editor's features together, and hands each action to the one that owns it.

use std::rc::Rc;

use runaway_platform::{Inbox, Platform};
use runaway_player::description;
use runaway_project::Project;
use runaway_runtime::Take;
use runaway_scene::{Captions, Mixer, StageAt};
use runaway_words::tr;

use crate::action::Action;
use crate::blocks::Clipboard;
use crate::building::{Builder, ReadyPlaces};
use crate::effect::{Dialog, Effect, Panel, Wake};
use crate::export::{Export, ExportAction, Services};
use crate::help::Help;
use crate::import::Imports;
use crate::lessons::{Activity, Lessons};
use crate::mode::Mode;
use crate::player::{PlayEvent, State};
use crate::posing::{PoseAction, Posing};
use crate::projects::{Launch, Opening, Projects};
use crate::recording::Recorder;
use crate::rigging::{CREATURE, RigAction, Rigging};
use crate::session::Session;
use crate::studio::{Studio, thumbnail};
use crate::transport::{PlayAction, Transport};
use crate::viewport::{OnStage, Screen, StageMode, Vantage, ViewAction, Viewport};
use crate::{blocks, staging};

/// What the editor is told at each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    /// On a clock that never goes back.
    pub seconds: f64,
    /// Something is being dragged or typed over, so what is slow to work out can wait.
    pub is_adjusting: bool,
    /// A lesson's step may be waiting for that.
    pub shows_text: bool,
}

/// A language's code, and its catalogues if they could be fetched.
type Words = (String, Option<Vec<String>>);

/// In each frame, call [`Self::tick`] and then [`Self::compose`].
pub struct Editor {
    platform: Platform,
    studio: Rc<dyn Studio>,
    mode: Mode,
    session: Session,
    transport: Transport,
    viewport: Viewport,
    mixer: Mixer,
    posing: Posing,
    lessons: Lessons,
    builder: Builder,
    ready_places: ReadyPlaces,
    help: Help,
    projects: Projects,
    imports: Imports,
    recorder: Recorder,
    clipboard: Clipboard,
    words: Inbox<Words>,
    wake: Wake,
    simulate_milliseconds: f64,
}

impl Editor {
    pub fn new(platform: Platform, studio: Rc<dyn Studio>, launch: Launch) -> Self {
        Self {
            mode: Mode::Starting,
            session: Session::new(&platform),
            transport: Transport::new(
                platform.clock.clone(),
                platform.gamepad.clone(),
                launch.seed,
            ),
            viewport: Viewport::new(platform.page.clone()),
            mixer: Mixer::new(platform.audio.clone(), platform.clock.clone()),
            posing: Posing::default(),
            builder: Builder::default(),
            ready_places: ReadyPlaces::new(&platform),
            lessons: Lessons::new(&platform),
            help: Help::new(&platform),
            projects: Projects::new(&platform, launch),
            imports: Imports::new(&platform),
            recorder: Recorder::new(&platform),
            clipboard: Clipboard::new(&platform),
            words: Inbox::new(platform.tasks.clone()),
            wake: Wake::default(),
            simulate_milliseconds: 0.0,
            platform,
            studio,
        }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    pub fn builder(&self) -> &Builder {
        &self.builder
    }

    pub fn lessons(&self) -> &Lessons {
        &self.lessons
    }

    pub fn help(&self) -> &Help {
        &self.help
    }

    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    pub fn projects(&self) -> &Projects {
        &self.projects
    }

    /// While joints are being turned by hand.
    pub fn posing(&self) -> Option<&Posing> {
        (stage_mode(&self.mode) == StageMode::Posing).then_some(&self.posing)
    }

    pub fn rigging(&self) -> Option<&Rigging> {
        if let Mode::Rigging(rigging) = &self.mode { Some(rigging) } else { None }
    }

    pub fn export(&self) -> Option<&Export> {
        if let Mode::Exporting(export) = &self.mode { Some(export) } else { None }
    }

    /// The scene on screen.
    pub fn scene(&self) -> StageAt<'_> {
        scene(&self.mode, &self.session, &self.posing)
    }

    /// That scene, in the shape of a sample from `runaway run --json`.
    pub fn sample(&self) -> serde_json::Value {
        let StageAt { stage, time } = self.scene();
        self.session.player.run().map_or_else(|| stage.sample(time), |run| run.sample())
    }

    /// The program as text.
    pub fn text(&self) -> String {
        runaway_program::text::print(self.session.workspace.program())
    }

    /// Whether there is a project to show, with its characters.
    pub fn is_ready(&self) -> bool {
        !matches!(self.mode, Mode::Starting) && !self.session.workspace.is_loading()
    }

    pub fn can_undo(&self) -> bool {
        self.session.can_undo()
            || self.session.is_typing()
            || self.posing().is_some_and(Posing::can_undo)
    }

    pub fn can_redo(&self) -> bool {
        self.session.can_redo() || self.posing().is_some_and(Posing::can_redo)
    }

    pub fn is_muted(&self) -> bool {
        self.mixer.is_muted
    }

    /// Whether a dropped model is waiting for a file that it needs.
    pub fn is_missing_a_file(&self) -> bool {
        self.imports.is_missing_a_file()
    }

    /// Whether a paused scene has yet to follow an edit, which another tick would show.
    pub fn is_behind(&self) -> bool {
        self.transport.is_behind(&self.session)
    }

    /// The last frame's time in scripts, tweens, kinematics and instance data.
    pub fn simulate_milliseconds(&self) -> f64 {
        self.simulate_milliseconds
    }

    /// How many seconds may pass before the next frame. `None` if it can wait for something to
    /// happen.
    pub fn take_wake_seconds(&mut self) -> Option<f64> {
        self.wake.take()
    }

    pub fn apply(&mut self, action: impl Into<Action>) -> Vec<Effect> {
        self.dispatch(action.into());
        self.settle();
        self.session.take_effects()
    }

    fn dispatch(&mut self, action: Action) {
        let session = &mut self.session;
        if !matches!(action, Action::Type(_) | Action::View(_) | Action::EndDrag) {
            session.finish_typing();
        }
        match action {
            Action::Edit(edit) => _ = session.edit(edit),
            Action::Adjust(edit) => _ = session.adjust(edit),
            Action::EndDrag => session.end_drag(),
            Action::CancelDrag => session.cancel_drag(),
            Action::Type(text) => session.type_text(text),
            Action::EndTyping => session.end_typing(),
            Action::TypeInto(edit) => session.type_in(edit),
            Action::Undo if matches!(self.mode, Mode::Posing) && self.posing.can_undo() => {
                self.posing.undo();
            }
            Action::Redo if matches!(self.mode, Mode::Posing) && self.posing.can_redo() => {
                self.posing.redo();
            }
            Action::Undo => self.travel(Session::undo),
            Action::Redo => self.travel(Session::redo),

            Action::SelectPart(part) => {
                session.selection.part = Some(part);
                session.selection.others.clear();
                session.emit(Effect::Show(Panel::Commands));
            }
            Action::SelectBlocks(blocks) => session.selection.select_blocks(blocks),
            Action::SelectGap(gap) => session.selection.select_gap(gap),
            Action::Reveal(block) => session.reveal(block),

            Action::Blocks(action) => blocks::apply(action, session, &mut self.clipboard),
            Action::AddPlace(name, how) => self.ready_places.fetch(name, how),
            Action::Build(action) => self.builder.apply(action, session, &mut self.viewport),
            Action::Export(action) => self.apply_export(action),
            Action::Help(action) => {
                self.help.apply(action, session);
                // The example has the picture and the speakers for now.
                if self.help.open().is_some() && session.player.state() == State::Playing {
                    self.transport.apply(PlayAction::PlayOrPause, session);
                }
            }
            Action::Import(action) => {
                self.imports.apply(action, session, &mut self.viewport, &mut self.mode);
            }
            Action::Lesson(action) => {
                if let Some(cue) = self.lessons.apply(action, session) {
                    self.transport.apply(PlayAction::Cue(Box::new(cue)), session);
                    self.wake.now();
                }
            }
            Action::Play(action) => {
                let is_new_run =
                    session.player.state() == State::Stopped || session.player.is_spent();
                self.transport.apply(action, session);
                // Looking round during one run does not take the camera from the next.
                if is_new_run && session.player.state() == State::Playing {
                    self.viewport.apply(ViewAction::ReturnToStory);
                    self.lessons.stop_showing();
                }
            }
            Action::Pose(action) => self.apply_pose(action),
            Action::Project(action) => self.projects.apply(action, session, &self.transport),
            Action::Record(action) => {
                self.recorder.apply(action, session);
                if self.recorder.is_open() && session.player.state() == State::Playing {
                    self.transport.apply(PlayAction::PlayOrPause, session);
                }
            }
            Action::Rig(action) => self.apply_rig(action),
            Action::Stage(action) => staging::apply(action, session, &mut self.viewport),
            Action::View(action) => self.viewport.apply(action),

            Action::Audition(sound) => self.mixer.audition(sound),
            Action::Mute(is_muted) => self.mixer.is_muted = is_muted,
            Action::Language(code) => {
                let arriving = self.platform.network.words(&code);
                self.words.spawn(async { (code, arriving.await) });
            }
            Action::Describe => {
                let paragraphs = description::describe(self.scene());
                self.session.emit(Effect::Announce(paragraphs.join(" ")));
                self.session.emit(Effect::Open(Dialog::Description(paragraphs)));
            }
        }
    }

    /// A match of parts is of the model as it was, so it does not outlast an undo.
    fn travel(&mut self, step: fn(&mut Session)) {
        if let Mode::Rigging(rigging) = &mut self.mode {
            rigging.mapping = None;
        }
        step(&mut self.session);
    }

    fn apply_pose(&mut self, action: PoseAction) {
        let session = &mut self.session;
        match (action, &self.mode) {
            (PoseAction::Begin, Mode::Editing) => {
                if Posing::begin(session, &mut self.viewport) {
                    self.mode = Mode::Posing;
                }
            }
            (PoseAction::End, Mode::Posing) => self.mode = Mode::Editing,
            (PoseAction::Change(change), Mode::Posing) => self.posing.apply(change, session),
            (PoseAction::Begin | PoseAction::End | PoseAction::Change(_), _) => {}
        }
    }

    fn apply_rig(&mut self, action: RigAction) {
        let session = &mut self.session;
        let viewport = &mut self.viewport;
        match (action, &mut self.mode) {
            (RigAction::Open(character), Mode::Editing | Mode::Posing) => {
                let rigging = Rigging::open(character, &self.platform, session, viewport);
                self.mode = Mode::Rigging(Box::new(rigging));
            }
            (RigAction::NewCreature, Mode::Editing | Mode::Posing) => {
                if let Some(block) =
                    staging::add_character(CREATURE.into(), None, None, session, viewport)
                {
                    viewport.apply(ViewAction::LookFrom(Vantage::Corner));
                    self.apply_rig(RigAction::Open(block));
                }
            }
            (RigAction::Close, mode) => mode.close_rig(session, viewport),
            (RigAction::Change(change), Mode::Rigging(rigging)) => {
                rigging.apply(change, session, viewport);
            }
            (RigAction::Open(_) | RigAction::NewCreature | RigAction::Change(_), _) => {}
        }
    }

    fn apply_export(&mut self, action: ExportAction) {
        match (action, &mut self.mode) {
            (
                ExportAction::Open | ExportAction::OpenAt(_),
                Mode::Editing | Mode::Posing | Mode::Rigging(_),
            ) => {
                self.mode.close_rig(&mut self.session, &mut self.viewport);
                let run = self.transport.run_to_export(&mut self.session);
                let pose = self.posing().map(|posing| posing.stage().clone());
                self.mode = Mode::Exporting(Box::new(Export::new(run, pose, action)));
                self.session.emit(Effect::Open(Dialog::Export));
            }
            (ExportAction::Start(options), Mode::Exporting(export)) => {
                let services =
                    Services { platform: self.platform.clone(), studio: self.studio.clone() };
                export.start(options, self.viewport.camera(), services, &self.session);
            }
            (ExportAction::Cancel, Mode::Exporting(export)) => export.cancel(),
            (ExportAction::Close, Mode::Exporting(export)) => {
                if export.is_working() {
                    self.session.say(tr!("export-stopped"));
                }
                self.mode = if export.is_of_pose() { Mode::Posing } else { Mode::Editing };
            }
            (
                ExportAction::Open
                | ExportAction::OpenAt(_)
                | ExportAction::Start(_)
                | ExportAction::Cancel
                | ExportAction::Close,
                _,
            ) => {}
        }
    }

    /// Brings the features into line with one another, after any of them has changed.
    fn settle(&mut self) {
        while let Some(opening) =
            self.projects.take_opening().or_else(|| self.imports.take_opening())
        {
            self.open(opening);
        }
        self.lessons.follow(&mut self.session);
        staging::make_room(&mut self.session, &mut self.viewport);
        self.session.note_selection();
        self.session.follow_selection();
        // Posing and rigging are done on a scene that stands still.
        if self.session.player.state() != State::Stopped {
            self.mode.close_rig(&mut self.session, &mut self.viewport);
            if matches!(self.mode, Mode::Posing) {
                self.mode = Mode::Editing;
            }
        }
    }

    fn open(&mut self, mut opening: Opening) {
        self.session.finish_typing();
        let take = opening.take.take();
        self.mode = Mode::Editing;
        self.projects.open(opening, &mut self.session);
        self.transport.start_afresh();
        self.transport.shared_take = take;
        self.viewport.start_afresh();
        self.posing = Posing::default();
        self.builder.start_afresh();
        // One that is still on its way was for the last project.
        self.ready_places = ReadyPlaces::new(&self.platform);
        self.lessons.start_afresh();
        self.imports.start_afresh();
        self.recorder.start_afresh();
        self.session.emit(Effect::ProjectOpened);
        if self.session.workspace.document().drafts.unfinished.is_some() {
            self.session.emit(Effect::Show(Panel::Text));
        }
    }

    /// Takes in what has arrived, and does a frame's share of whatever is under way.
    pub fn tick(&mut self, tick: Tick) -> Vec<Effect> {
        self.session.watch_typing(&mut self.wake);
        self.receive();
        if let Mode::Exporting(export) = &mut self.mode {
            export.work(&self.session, &mut self.wake);
        }

        let start = self.platform.clock.stopwatch();
        let is_playing = self.session.player.state() == State::Playing;
        self.viewport.quality.watch(is_playing, start, self.simulate_milliseconds);
        self.pass_time(tick);
        self.simulate_milliseconds = self.platform.clock.stopwatch() - start;

        let has_posed = self.posing().map(|posing| posing.changes().next().is_some());
        let activity = Activity::of(&self.session, has_posed, tick.shows_text);
        self.lessons.watch(&activity, &mut self.session, &mut self.wake);
        self.help.tick(tick.seconds, &self.session, &mut self.wake);
        self.make_sound();
        let is_visit_unsent =
            self.projects.is_visit() && self.session.workspace.project.pending() > 0;
        self.projects.has_loose_work = self.recorder.has_new_take() || is_visit_unsent;
        self.projects.tick(&mut self.session, &mut self.wake);
        self.session.take_effects()
    }

    fn receive(&mut self) {
        self.session.receive();
        self.projects.receive(&mut self.session);
        self.clipboard.receive(&mut self.session);
        self.ready_places.receive(&mut self.session, &mut self.viewport);
        self.imports.receive(&mut self.session, &mut self.viewport, &mut self.mode);
        for (code, catalogues) in self.words.take() {
            match catalogues {
                Some(catalogues) => self.change_language(&code, catalogues),
                None => self.session.say(tr!("language-not-fetched")),
            }
        }
        self.settle();
    }

    fn change_language(&mut self, code: &str, catalogues: Vec<String>) {
        runaway_words::install(code, catalogues);
        self.platform.page.set_preference("language", code);
        self.lessons.change_language();
        self.session.finish_typing();
        self.session.refresh();
        self.session.emit(Effect::LanguageChanged);
    }

    /// Brings the run, the pose or the rig up to date.
    fn pass_time(&mut self, tick: Tick) {
        let session = &mut self.session;
        match self.transport.tick(tick.seconds, tick.is_adjusting, session, &mut self.wake) {
            Some(PlayEvent::Failed(error)) => session.reveal(error.block),
            Some(PlayEvent::Spinning(block)) => {
                let code = session
                    .workspace
                    .program()
                    .find(block)
                    .map(|found| found.statement().to_string());
                session.say(tr!("time-spinning", code = code.unwrap_or_default()));
                session.reveal(block);
            }
            Some(PlayEvent::NeverRan) => session.say(tr!("time-never-ran")),
            None => {}
        }
        match &mut self.mode {
            Mode::Posing => self.posing.keep_current(session),
            Mode::Rigging(rigging) => {
                if !rigging.tick(tick.seconds, session, &mut self.wake) {
                    self.mode.close_rig(session, &mut self.viewport);
                }
            }
            Mode::Starting | Mode::Editing | Mode::Exporting(_) => {}
        }
        self.settle();
    }

    fn make_sound(&mut self) {
        let of_run = || self.session.player.listening(self.viewport.camera());
        let listening = self.help.listening().unwrap_or_else(of_run);
        // The microphone must not hear the story, and the recorder needs the speakers for itself.
        let is_muted = self.mixer.is_muted;
        self.mixer.is_muted |= self.recorder.is_open();
        self.mixer.play(&listening, &self.session.media);
        self.mixer.is_muted = is_muted;
        self.recorder.tick(&mut self.session, &mut self.wake);
        if self.mixer.is_auditioning() {
            self.wake.after(1.0);
        }
    }

    /// Fills the [viewport](Self::viewport)'s frame with the scene as it now stands.
    pub fn compose(&mut self, screen: Screen) {
        let on_stage = OnStage {
            at: scene(&self.mode, &self.session, &self.posing),
            mode: stage_mode(&self.mode),
            session: &self.session,
            lesson: self.lessons.open(),
        };
        let start = self.platform.clock.stopwatch();
        self.viewport.pose(&on_stage, screen);
        self.simulate_milliseconds += self.platform.clock.stopwatch() - start;
        self.viewport.finish(&on_stage, screen, &mut self.wake);

        let is_set_up =
            matches!(self.mode, Mode::Editing) && self.session.player.state() == State::Stopped;
        if is_set_up && !screen.is_dragging && self.viewport.hovered().is_none() {
            let picture = |frame: &_| thumbnail(frame, &*self.studio, &*self.platform.images);
            self.projects.save_picture(&self.session, || self.viewport.with_overview(picture));
        }
    }
}

/// What a live class and the tutor's tools need of the editor, besides its actions.
impl Editor {
    /// Lends the project, to be tied to a log and kept in step with it.
    pub fn with_project<T>(&mut self, change: impl FnOnce(&mut Project) -> T) -> T {
        let project = &mut self.session.workspace.project;
        let (revision, log) = (project.revision(), project.log().map(str::to_owned));
        let result = change(project);
        if project.log() != log.as_deref() {
            self.projects.touch();
        }
        if project.revision() != revision {
            self.session.follow_others();
            self.settle();
        }
        result
    }

    /// Shared projects that have been closed with edits still to send.
    pub fn take_closed_projects(&mut self) -> Vec<Project> {
        self.projects.take_closed()
    }

    /// Whether another project could be opened without cutting anything short.
    pub fn is_free(&self) -> bool {
        !matches!(self.mode, Mode::Starting | Mode::Exporting(_))
            && !self.recorder.is_open()
            && !self.is_missing_a_file()
    }

    /// Goes up whenever this viewer starts, stops or winds the run.
    pub fn playhead_presses(&self) -> u64 {
        self.transport.presses
    }

    /// Has every run repeat this one, until the project is changed.
    pub fn repeat(&mut self, take: Take) {
        self.transport.shared_take = Some(take);
    }

    /// The seed and the inputs of the run that was last played.
    pub fn last_take(&self) -> Option<Take> {
        Some(self.transport.last_played(&self.session)?.take)
    }

    /// The scene as it was last composed, as a data URL.
    pub fn photograph(&self, pixels: [u32; 2]) -> Option<String> {
        let frame = self.viewport.frame().borrow();
        let picture = self.studio.photograph(&frame, &Captions::default(), pixels).ok()?;
        self.platform.images.data_url(&picture)
    }
}

fn stage_mode(mode: &Mode) -> StageMode {
    match mode {
        Mode::Posing => StageMode::Posing,
        Mode::Exporting(export) if export.is_of_pose() => StageMode::Posing,
        Mode::Starting | Mode::Editing | Mode::Exporting(_) => StageMode::Editing,
        Mode::Rigging(_) => StageMode::Rigging,
    }
}

fn scene<'a>(mode: &'a Mode, session: &'a Session, posing: &'a Posing) -> StageAt<'a> {
    match mode {
        Mode::Posing => StageAt::still(posing.stage()),
        Mode::Rigging(rigging) => StageAt::still(&rigging.stage),
        Mode::Exporting(export) => export.scene(session),
        Mode::Starting | Mode::Editing => session.scene(),
    }
}

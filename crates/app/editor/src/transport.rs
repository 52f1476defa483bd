//! Starting, winding and stepping the run, and keeping it true to the program.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use runaway_platform::{Clock, Gamepad};
use runaway_program::{BlockId, Diagnostic, Program};
use runaway_project::{Document, Edit};
use runaway_runtime::{Code, Input, Moment, Take, Tracing, compile, trace};
use runaway_words::tr;

use crate::blocks;
use crate::effect::{Effect, Panel, Wake};
use crate::player::{PlayEvent, RecordedRun, Span, State, Until};
use crate::session::Session;

#[derive(Clone, Debug)]
pub enum PlayAction {
    PlayOrPause,
    Stop,
    Step,
    StepBack,
    /// Pauses at a moment of the run.
    Seek(Moment),
    /// A key, a click or the pointer, for the program.
    Input(Input),
    /// A button or a choice on the stage.
    Press(Input),
    /// What has been typed for the question that is showing.
    Answer(String),
    Speed(f64),
    ToggleLoop,
    /// The part of the timeline to show, or else all of it.
    Zoom(Option<Span>),
    /// On the selected block.
    ToggleBreakpoint,
    RunToBlock,
    JumpToBlock,
    /// Plays the selected blocks alone, from the scene as it was set up.
    Try,
    /// Goes to somebody else's moment, once the models are here.
    Cue(Box<Cue>),
}

impl PlayAction {
    fn moves_playhead(&self) -> bool {
        use PlayAction::*;
        matches!(
            self,
            PlayOrPause | Stop | Step | StepBack | Seek(_) | RunToBlock | JumpToBlock | Try
        )
    }
}

/// A moment of one particular run.
#[derive(Clone, Debug)]
pub struct Cue {
    pub take: Take,
    /// `None` is stopped.
    pub moment: Option<Moment>,
    /// If it is to play on from there.
    pub speed: Option<f64>,
    /// What was run, if a lesson's trial made that differ from the project's program.
    pub staged: Option<Program>,
}

/// A run that is playing along with another is left alone while it is this near.
const DRIFT_SECONDS: f64 = 0.75;

/// The program as the player last had it.
#[derive(Clone, Copy, PartialEq)]
struct Followed {
    /// The workspace's.
    generation: u64,
    has_no_run: bool,
}

pub struct Transport {
    clock: Rc<dyn Clock>,
    gamepad: Rc<dyn Gamepad>,
    /// Fixes the seed of every run.
    seed: Option<u64>,
    followed: Option<Followed>,
    /// Play was pressed while models were still on their way.
    is_play_waiting: bool,
    /// The run that was last stopped, and the project as it then was.
    last_run: Option<(Document, RecordedRun)>,
    /// The one that a link came with, which every run repeats until the project is changed.
    pub shared_take: Option<Take>,
    cue: Option<Box<Cue>>,
    /// How often this viewer has started, stopped or wound the run.
    pub presses: u64,
}

impl Transport {
    pub fn new(clock: Rc<dyn Clock>, gamepad: Rc<dyn Gamepad>, seed: Option<u64>) -> Self {
        Self {
            clock,
            gamepad,
            seed,
            followed: None,
            is_play_waiting: false,
            last_run: None,
            shared_take: None,
            cue: None,
            presses: 0,
        }
    }

    /// For another project.
    pub fn start_afresh(&mut self) {
        *self = Self::new(self.clock.clone(), self.gamepad.clone(), self.seed);
    }

    pub fn apply(&mut self, action: PlayAction, session: &mut Session) {
        let state = session.player.state();
        if action.moves_playhead() {
            self.presses += 1;
            self.cue = None;
        }
        match action {
            PlayAction::Cue(cue) => self.cue = Some(cue),
            PlayAction::PlayOrPause if state == State::Playing => session.player.pause(),
            PlayAction::PlayOrPause => {
                self.play(Until::End, session);
                self.is_play_waiting = session.workspace.is_loading();
            }
            PlayAction::Stop => {
                if state != State::Stopped && !session.player.is_trial() {
                    self.last_run =
                        record(session).map(|run| (session.workspace.document().clone(), run));
                }
                session.player.stop();
            }
            PlayAction::Step => {
                if state != State::Over && self.get_ready(session) {
                    session.player.play(Until::NextBlock);
                }
            }
            PlayAction::StepBack => session.player.step_back(),
            PlayAction::Seek(moment) => {
                if session.player.is_outdated() || self.get_ready(session) {
                    session.player.seek(moment);
                }
            }
            PlayAction::Input(input) => tell_of_future(Ok(session.player.input(input)), session),
            PlayAction::Press(input) => tell_of_future(Ok(session.player.press(input)), session),
            PlayAction::Answer(typed) => tell_of_future(session.player.answer(&typed), session),
            PlayAction::Speed(speed) => session.player.settings.speed = speed,
            PlayAction::ToggleLoop => session.player.settings.loops ^= true,
            PlayAction::Zoom(span) => session.player.set_zoom(span),
            PlayAction::ToggleBreakpoint => {
                let Some(block) = open_selected(session) else { return };
                let breakpoints = &mut session.player.settings.breakpoints;
                if !breakpoints.remove(&block) {
                    breakpoints.insert(block);
                }
            }
            PlayAction::RunToBlock => {
                if let Some(block) = open_selected(session) {
                    self.play(Until::Block(block), session);
                }
            }
            PlayAction::JumpToBlock => {
                if let Some(block) = open_selected(session)
                    && self.get_ready(session)
                {
                    session.player.find(block);
                }
            }
            PlayAction::Try => self.try_selected(session),
        }
    }

    /// Does a frame's share of playing, given the time in seconds.
    pub fn tick(
        &mut self,
        seconds: f64,
        is_adjusting: bool,
        session: &mut Session,
        wake: &mut Wake,
    ) -> Option<PlayEvent> {
        if self.is_play_waiting && !session.workspace.is_loading() {
            self.apply(PlayAction::PlayOrPause, session);
        }
        // While stopped, only the bars are waiting, so a drag need not pay for them at every frame.
        if !is_adjusting || session.player.state() != State::Stopped {
            self.follow_program(session);
        }
        if let Some(cue) = self.cue.take_if(|_| !session.workspace.is_loading()) {
            self.take_cue(*cue, session);
        }
        session.player.hear(&*self.gamepad);
        let parent = |block| session.workspace.ancestors(block).next();
        let (wants_frame, event) = session.player.tick(seconds, &parent, &*self.clock);
        if wants_frame {
            wake.now();
        }
        event
    }

    fn take_cue(&mut self, Cue { take, moment, speed, staged }: Cue, session: &mut Session) {
        self.follow_program(session);
        if let (Some(staged), Some(moment)) = (staged, moment) {
            let Ok(code) = traced(&staged, session) else { return };
            session.player.try_out(code, take);
            session.player.pause();
            return session.player.seek(moment);
        }
        let player = &session.player;
        let is_same_run =
            !player.is_trial() && player.timeline().is_some_and(|it| it.take() == take);
        if !is_same_run || moment.is_none() {
            let Ok(code) = traced(session.workspace.program(), session) else { return };
            session.player.load(code, take);
            let generation = session.workspace.generation;
            self.followed = Some(Followed { generation, has_no_run: false });
        }
        let Some(moment) = moment else { return };
        let player = &mut session.player;
        let drift = (player.moment().time.seconds() - moment.time.seconds()).abs();
        if speed.is_none() || player.state() != State::Playing || drift > DRIFT_SECONDS {
            player.seek(moment);
        }
        if let Some(speed) = speed {
            player.settings.speed = speed;
            player.play(Until::End);
        }
    }

    /// Whether a paused run has yet to follow an edit.
    pub fn is_behind(&self, session: &Session) -> bool {
        let is_old = |followed: Followed| followed.generation != session.workspace.generation;
        self.followed.is_some_and(is_old)
            && matches!(session.player.state(), State::Paused | State::Over)
    }

    /// Pauses, and gives the run as it was last played. `None` if the program cannot run.
    pub fn run_to_export(&mut self, session: &mut Session) -> Option<RecordedRun> {
        if session.player.is_trial() {
            session.player.stop();
        } else if session.player.state() == State::Playing {
            session.player.pause();
        }
        self.follow_program(session);
        session.player.look_far_ahead(&*self.clock);
        self.last_played(session)
    }

    /// The run on show, or else the last one of these same blocks, or else the one that Play would
    /// start.
    pub fn last_played(&self, session: &Session) -> Option<RecordedRun> {
        let document = session.workspace.document();
        let is_same =
            |then: &Document| then.program == document.program && then.models == document.models;
        let is_stopped = session.player.state() == State::Stopped || session.player.is_trial();
        match &self.last_run {
            Some((then, run)) if is_stopped && is_same(then) => Some(run.clone()),
            _ if session.player.is_trial() => None,
            _ => record(session),
        }
    }

    fn next_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| self.clock.random())
    }

    /// Gives the player the program as it now is.
    fn follow_program(&mut self, session: &mut Session) {
        let generation = session.workspace.generation;
        let is_stopped = session.player.state() == State::Stopped;
        let has_no_run = is_stopped && session.player.timeline().is_none();
        if self.followed == Some(Followed { generation, has_no_run })
            || session.workspace.is_loading()
        {
            return;
        }
        if is_stopped {
            // A long program's code is too large to hold twice.
            session.player.stop();
        }
        if !session.player.is_trial() {
            match traced(session.workspace.program(), session) {
                Ok(code) if is_stopped => {
                    self.shared_take.take_if(|_| session.can_undo());
                    let take =
                        self.shared_take.clone().unwrap_or_else(|| Take::new(self.next_seed()));
                    session.player.load(code, take);
                }
                code => session.player.follow(code.ok()),
            }
        }
        self.followed =
            Some(Followed { generation, has_no_run: session.player.timeline().is_none() });
    }

    /// A run that has ended makes way for a new one.
    fn play(&mut self, until: Until, session: &mut Session) {
        if session.player.is_spent() {
            session.player.stop();
        }
        if self.get_ready(session) {
            session.player.play(until);
            session.emit(Effect::RunStarted);
        }
    }

    /// Returns whether the program can be run, and says why not if it cannot.
    fn get_ready(&mut self, session: &mut Session) -> bool {
        if session.player.state() == State::Stopped {
            if session.workspace.retry_models() {
                session.refresh();
            }
            if session.workspace.document().drafts.unfinished.is_some() {
                session.emit(Effect::Show(Panel::Text));
                session.say(tr!("play-unfinished-text"));
                return false;
            }
        }
        self.follow_program(session);
        if session.workspace.is_loading() {
            return false;
        }
        if session.player.timeline().is_some() && !session.player.is_outdated() {
            session.emit(Effect::Hush);
            return true;
        }
        if let Err(errors) = traced(session.workspace.program(), session) {
            session.player.was_refused = true;
            session.say(tr!("play-refused", count = errors.len(), first = errors[0].to_string()));
            session.reveal(errors[0].block);
        }
        false
    }

    fn try_selected(&self, session: &mut Session) {
        let Some(trial) = blocks::trial_program(session) else { return };
        match traced(&trial, session) {
            Err(errors) => session.say(tr!("play-cannot-try", reason = errors[0].to_string())),
            Ok(code) => {
                session.player.try_out(code, Take::new(self.next_seed()));
                session.emit(Effect::Hush);
                session.emit(Effect::RunStarted);
            }
        }
    }
}

/// The functions that are folded are single steps, unless there is a breakpoint inside.
fn closed_functions(session: &Session) -> BTreeSet<BlockId> {
    let workspace = &session.workspace;
    let breakpoints = session.player.settings.breakpoints.iter();
    let opened: BTreeSet<_> = breakpoints.map(|&block| workspace.outermost(block)).collect();
    let functions = workspace.declarations.functions.iter().map(|function| function.block);
    functions
        .filter(|block| workspace.document().folded.contains(block) && !opened.contains(block))
        .collect()
}

fn traced(program: &Program, session: &Session) -> Result<Arc<Code>, Vec<Diagnostic>> {
    let opened = session.opened_move().into_iter().flat_map(|opened| opened.blocks());
    let tracing = Tracing {
        closed: closed_functions(session),
        opened: opened.map(|block| block.id).collect(),
    };
    trace(program, &session.workspace.library, &tracing)
}

/// `heard` is whether an input took the place of a recording, or else why it was refused.
fn tell_of_future(heard: Result<bool, String>, session: &mut Session) {
    match heard {
        Ok(true) => session.say(tr!("time-new-future")),
        Ok(false) => {}
        Err(why) => session.say(why),
    }
}

fn record(session: &Session) -> Option<RecordedRun> {
    let code = compile(session.workspace.program(), &session.workspace.library).ok()?;
    session.player.record(code)
}

/// The selected block, unfolded if it is a function that would be stepped over.
fn open_selected(session: &mut Session) -> Option<BlockId> {
    let block = session.selection.current()?;
    if closed_functions(session).contains(&block) {
        session.edit_quietly(Edit::Fold(block, false));
    }
    Some(block)
}

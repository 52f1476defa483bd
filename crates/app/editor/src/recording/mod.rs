//! Records a voice, and trims and changes it before it joins the project.

mod microphone;
mod script;
mod take;

use std::rc::Rc;

use runaway_platform::{
    Audio, Clip, ClipId, Clock, Inbox, Microphone, MicrophoneFault, Platform, Tape, Voice,
};
use runaway_program::table::Medium;
use runaway_project::Edit;
pub use runaway_sound::Treatment;
use runaway_sound::Wav;
use runaway_words::tr;

pub use self::microphone::{LONGEST_SECONDS, Live};
pub use self::script::{Script, speakers};
pub use self::take::{Edge, Take};
use crate::effect::{Dialog, Effect, Wake};
use crate::session::Session;
use crate::workspace::Workspace;

/// Often enough for a level and a clock.
const FRAME_SECONDS: f64 = 0.04;
/// The speakers run a little late, so a sound is left to play for this long after its end.
const LAG_SECONDS: f64 = 0.2;

pub enum RecordAction {
    /// Shows the recorder, with the take that was left in it, if any.
    Open,
    /// Stops the microphone. The take stays for the next time.
    Close,
    Record,
    /// Ends the recording, or the listening.
    Stop,
    Listen,
    Trim(Edge, f64),
    Treat(Treatment),
    Write(Script),
    /// Puts the take into the project, as one step of undo, and closes the recorder.
    Keep,
    /// Opens one of the project's [`recordings`], to trim or change it or record it again.
    Revise(String),
    /// Leaves that recording as it was.
    CancelRevision,
    Delete(String),
}

pub enum Activity {
    Idle,
    /// For the microphone.
    Asking,
    Recording(Live),
    Listening(Playback),
}

pub struct Playback {
    audio: Rc<dyn Audio>,
    clip: ClipId,
    /// On the stopwatch.
    began: f64,
}

impl Drop for Playback {
    fn drop(&mut self) {
        self.audio.play(&[]);
        self.audio.forget(self.clip);
    }
}

/// The names of the project's sounds, each with its length if the recorder can open it.
pub fn recordings(workspace: &Workspace) -> impl Iterator<Item = (&str, Option<f64>)> {
    let files = workspace.document().media.files();
    let sounds = files.filter(|(name, _)| Medium::of(name) == Some(Medium::Recording));
    sounds.map(|(name, bytes)| (name, Wav::read(bytes).map(|wav| wav.seconds())))
}

pub struct Recorder {
    audio: Rc<dyn Audio>,
    clock: Rc<dyn Clock>,
    microphone: Rc<dyn Microphone>,
    answers: Inbox<Result<Box<dyn Tape>, MicrophoneFault>>,
    is_open: bool,
    activity: Activity,
    /// It stays until it is kept or recorded over, even from one project to the next.
    take: Option<Take>,
    /// A file of the project and its sound, which stand in front of that take for now.
    revision: Option<(String, Take)>,
    script: Script,
    trouble: Option<String>,
}

impl Recorder {
    pub(crate) fn new(platform: &Platform) -> Self {
        Self {
            audio: platform.audio.clone(),
            clock: platform.clock.clone(),
            microphone: platform.microphone.clone(),
            answers: Inbox::new(platform.tasks.clone()),
            is_open: false,
            activity: Activity::Idle,
            take: None,
            revision: None,
            script: Script::default(),
            trouble: None,
        }
    }

    /// While it is, it has the speakers to itself.
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn is_recording(&self) -> bool {
        matches!(self.activity, Activity::Asking | Activity::Recording(_))
    }

    /// The one on show.
    pub fn take(&self) -> Option<&Take> {
        self.revision.as_ref().map(|(_, take)| take).or(self.take.as_ref())
    }

    /// Whether something has been recorded that is not in the project yet.
    pub(crate) fn has_new_take(&self) -> bool {
        self.take.is_some() || self.revision.as_ref().is_some_and(|(_, take)| take.is_new())
    }

    fn take_mut(&mut self) -> Option<&mut Take> {
        self.revision.as_mut().map(|(_, take)| take).or(self.take.as_mut())
    }

    /// The file of the project that is being changed.
    pub fn revised_file(&self) -> Option<&str> {
        self.revision.as_ref().map(|(file, _)| file.as_str())
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Why the last try at recording gave nothing, and what to do about it.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    /// How far into the trimmed take the listening has got.
    pub fn listened_seconds(&self) -> Option<f64> {
        let Activity::Listening(playback) = &self.activity else { return None };
        Some((self.clock.stopwatch() - playback.began) / 1000.0)
    }

    /// For another project.
    pub(crate) fn start_afresh(&mut self) {
        self.stop();
        self.is_open = false;
        self.revision = None;
        self.script.speaker = None;
    }

    pub(crate) fn apply(&mut self, action: RecordAction, session: &mut Session) {
        match action {
            RecordAction::Open => self.open(session),
            RecordAction::Close => self.close(session),
            RecordAction::Stop => self.stop(),
            RecordAction::Write(script) => self.script = script,
            _ if !self.is_open || self.is_recording() => {}
            RecordAction::Record => {
                self.activity = Activity::Asking;
                self.trouble = None;
                self.answers.spawn(self.microphone.record(LONGEST_SECONDS));
            }
            RecordAction::Listen => self.listen(),
            RecordAction::Trim(edge, seconds) => {
                self.stop();
                if let Some(take) = self.take_mut() {
                    take.trim(edge, seconds);
                }
            }
            RecordAction::Treat(treatment) => {
                if let Some(take) = self.take_mut() {
                    take.treat(treatment);
                }
                self.listen();
            }
            RecordAction::Keep => self.keep(session),
            RecordAction::Revise(file) => {
                self.stop();
                self.trouble = None;
                let bytes = session.workspace.document().media.bytes(&file);
                let take = bytes.and_then(|bytes| Wav::read(bytes)).map(Take::read);
                self.revision = take.map(|take| (file, take));
            }
            RecordAction::CancelRevision => {
                self.stop();
                self.revision = None;
            }
            RecordAction::Delete(file) => {
                let mut media = session.workspace.document().media.clone();
                media.retain(|other| other != file);
                if session.edit(Edit::SetMedia(media)) {
                    session.say(tr!("voice-deleted", file = file));
                }
            }
        }
    }

    fn open(&mut self, session: &mut Session) {
        let usual = Script::new(&session.workspace, session.selection.character());
        if self.take.is_none() {
            self.script = usual;
        } else if self.script.speaker(&session.workspace).is_none() {
            self.script.speaker = usual.speaker;
        }
        self.is_open = true;
        self.trouble = None;
        session.emit(Effect::Hush);
        session.emit(Effect::Open(Dialog::Recorder));
    }

    fn close(&mut self, session: &mut Session) {
        self.stop();
        self.revision.take_if(|(_, take)| !take.is_new());
        if std::mem::take(&mut self.is_open) && self.take().is_some() {
            session.say(tr!("voice-waiting"));
        }
    }

    fn stop(&mut self) {
        let Activity::Recording(live) = std::mem::replace(&mut self.activity, Activity::Idle)
        else {
            return;
        };
        // Silence does not take the place of a good take.
        match (Take::recorded(live.finish()), &mut self.revision) {
            (None, _) => self.trouble = Some(tr!("voice-silent")),
            (Some(new), Some((_, take))) => *take = new,
            (Some(new), None) => self.take = Some(new),
        }
    }

    fn listen(&mut self) {
        self.stop();
        let Some(take) = self.take() else { return };
        let (clip, _) = self.audio.load(Clip::Samples(&take.samples()));
        let playback = Playback { audio: self.audio.clone(), clip, began: self.clock.stopwatch() };
        self.activity = Activity::Listening(playback);
    }

    fn keep(&mut self, session: &mut Session) {
        self.stop();
        let Some(take) = self.take() else { return };
        let workspace = &session.workspace;
        let (file, block) = match (self.revised_file(), self.script.file_name(workspace)) {
            (Some(file), _) => (file.to_owned(), None),
            (None, Ok(file)) => (file.clone(), Some(self.script.block(&file, workspace))),
            (None, Err(why)) => return session.say(why),
        };
        // Each writing loses a little, so one that is unchanged is left alone.
        if take.is_new() {
            let mut media = workspace.document().media.clone();
            media.insert(&file, take.file());
            let insert = |block| Edit::Insert { place: session.cursor(), blocks: vec![block] };
            let edits = [Edit::SetMedia(media)].into_iter().chain(block.map(insert)).collect();
            if !session.edit(Edit::Many(edits)) {
                self.is_open = false;
                return;
            }
        }
        if self.revision.take().is_none() {
            self.take = None;
        }
        self.is_open = false;
        session.say(tr!("voice-kept", file = file));
    }

    /// Call after the mixer, which is silent while the recorder is open.
    pub(crate) fn tick(&mut self, session: &mut Session, wake: &mut Wake) {
        for answer in self.answers.take() {
            // One that is no longer wanted is dropped, which lets the microphone go.
            if !matches!(self.activity, Activity::Asking) {
                continue;
            }
            self.trouble = answer.as_ref().err().map(microphone::advice);
            self.activity = answer.map(Live::new).map_or(Activity::Idle, Activity::Recording);
        }
        let seconds_left = self.take().map_or(0.0, Take::kept_seconds) + LAG_SECONDS
            - self.listened_seconds().unwrap_or(0.0);
        match &mut self.activity {
            Activity::Idle | Activity::Asking => return,
            Activity::Recording(live) => {
                if !live.hear() {
                    let is_full = live.seconds() >= LONGEST_SECONDS;
                    session.say(if is_full {
                        tr!("voice-time-up")
                    } else {
                        tr!("voice-unplugged")
                    });
                    self.stop();
                }
            }
            Activity::Listening(_) if seconds_left <= 0.0 => self.stop(),
            Activity::Listening(playback) => self.audio.play(&[Voice {
                // No voice of the mixer's has this id.
                id: [u32::MAX, playback.clip.0],
                clip: playback.clip,
                seconds_in: 0.0,
                is_fresh: true,
                speed: 1.0,
                gain: 1.0,
                pan: 0.0,
            }]),
        }
        wake.after(FRAME_SECONDS);
    }
}

//! Turns the project into a video, a picture, a web page or a file for other programs, a share in
//! each frame.

mod job;
mod page;
mod shoot;

use std::fmt;
use std::rc::Rc;

use runaway_export::{ExportFault, Format, LONGEST_MINUTES};
use runaway_frame::Camera;
use runaway_platform::{Failure, Platform};
use runaway_player::standalone::PageFault;
use runaway_program::table::Unit;
use runaway_runtime::{Stage, Time};
use runaway_scene::StageAt;
use runaway_words::tr;

use self::job::Job;
use crate::effect::Wake;
use crate::player::RecordedRun;
use crate::sentence::number_label;
use crate::session::Session;
use crate::studio::{Studio, StudioError};

pub const LONGEST_SECONDS: f64 = 60.0 * LONGEST_MINUTES as f64;
pub const SHORTEST_SECONDS: f64 = 0.1;
/// For a program that never ends, and has not been played.
const USUAL_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub enum ExportAction {
    Open,
    /// With this kind chosen.
    OpenAt(Kind),
    Start(ExportOptions),
    /// Gives up the export that is under way, or forgets how the last one went.
    Cancel,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Video,
    Gif,
    Scene,
    Blocks,
    /// One HTML file, with the player inside it.
    Page,
    Baked(Format),
}

impl Kind {
    /// Its name, and what it is good for.
    pub fn words(self) -> [String; 2] {
        match self {
            Self::Video => [tr!("export-video"), tr!("export-video-help")],
            Self::Gif => [tr!("export-gif"), tr!("export-gif-help")],
            Self::Scene => [tr!("export-scene"), tr!("export-scene-help")],
            Self::Blocks => [tr!("export-blocks"), tr!("export-blocks-help")],
            Self::Page => [tr!("export-page"), tr!("export-page-help")],
            Self::Baked(Format::Gltf) => [tr!("export-gltf"), tr!("export-gltf-help")],
            Self::Baked(Format::Vrml) => [tr!("export-vrml"), tr!("export-vrml-help")],
            Self::Baked(Format::Csv) => [tr!("export-csv"), tr!("export-csv-help")],
            Self::Baked(Format::Chart) => [tr!("export-chart"), tr!("export-chart-help")],
            Self::Baked(Format::Variables) => {
                [tr!("export-variables"), tr!("export-variables-help")]
            }
        }
    }

    pub fn plays_run(self) -> bool {
        !matches!(self, Self::Scene | Self::Blocks)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ExportOptions {
    pub kind: Kind,
    pub seconds: f64,
    /// Of a video, in pixels.
    pub height: u32,
    pub frames_a_second: u32,
    pub loops: bool,
    /// A web page repeats the run that was last watched.
    pub replays: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// With the share that is done.
    Working(f32),
    Saved {
        file: String,
        left_out: Vec<String>,
    },
    Failed(ExportError),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExportError {
    CannotRun,
    /// A picture could not be encoded.
    Encoding,
    Baking(ExportFault),
    Page(PageFault),
    Studio(StudioError),
    Platform(Failure),
}

impl fmt::Display for ExportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotRun => formatter.write_str(&tr!("export-cannot-run")),
            Self::Encoding => formatter.write_str(&tr!("export-no-picture")),
            Self::Baking(fault) => fault.fmt(formatter),
            Self::Page(fault) => fault.fmt(formatter),
            Self::Studio(error) => error.fmt(formatter),
            Self::Platform(failure) => failure.fmt(formatter),
        }
    }
}

impl From<ExportFault> for ExportError {
    fn from(fault: ExportFault) -> Self {
        Self::Baking(fault)
    }
}

impl From<StudioError> for ExportError {
    fn from(error: StudioError) -> Self {
        Self::Studio(error)
    }
}

impl From<Failure> for ExportError {
    fn from(failure: Failure) -> Self {
        Self::Platform(failure)
    }
}

/// What an export is made with.
pub(crate) struct Services {
    pub platform: Platform,
    pub studio: Rc<dyn Studio>,
}

/// What there is to export, as it stood when the dialog was opened.
pub struct Export {
    /// `None` if the program cannot run.
    run: Option<RecordedRun>,
    /// The scene, if it was being posed by hand.
    pose: Option<Stage>,
    /// The kind that it was opened at, if any.
    first_kind: Option<Kind>,
    job: Option<Job>,
}

/// What a job reads.
struct Source<'a> {
    session: &'a Session,
    run: Option<&'a RecordedRun>,
    scene: StageAt<'a>,
}

impl Export {
    pub(crate) fn new(
        run: Option<RecordedRun>,
        pose: Option<Stage>,
        opening: ExportAction,
    ) -> Self {
        let first_kind = if let ExportAction::OpenAt(kind) = opening { Some(kind) } else { None };
        Self { run, pose, first_kind, job: None }
    }

    pub fn run(&self) -> Option<&RecordedRun> {
        self.run.as_ref()
    }

    /// `None` until one has been started.
    pub fn status(&self) -> Option<&Status> {
        self.job.as_ref().map(|job| &job.status)
    }

    pub fn is_working(&self) -> bool {
        matches!(self.status(), Some(Status::Working(_)))
    }

    /// A video of the whole run and its last sound, or of as much of an endless one as has been
    /// played.
    pub fn usual_options(&self, session: &Session) -> ExportOptions {
        let played = |run: &RecordedRun| {
            (run.seen > Time::ZERO).then(|| (run.seen.seconds() * 10.0).ceil() / 10.0)
        };
        let whole = |run: &RecordedRun| {
            let silence = run.last_sounds.end(|file| session.media.seconds(file));
            Some(run.end?.max(silence.unwrap_or(Time::ZERO)).seconds())
        };
        let length = self.run().and_then(|run| whole(run).or(played(run)));
        let usual_kind = if self.run.is_some() { Kind::Video } else { Kind::Scene };
        let program = session.workspace.program();
        ExportOptions {
            kind: self.first_kind.unwrap_or(usual_kind),
            seconds: length.unwrap_or(USUAL_SECONDS).clamp(SHORTEST_SECONDS, LONGEST_SECONDS),
            height: 720,
            frames_a_second: 30,
            loops: true,
            replays: self.run().is_some_and(|run| run.is_best_replayed(program)),
        }
    }

    /// What the student should know about an export with these options, before and after it.
    pub fn warnings(&self, options: ExportOptions, session: &Session) -> Vec<String> {
        let is_unfinished = session.workspace.document().drafts.unfinished.is_some();
        let failure = |run: &RecordedRun| {
            let seconds = run.end?.seconds();
            let is_reached = seconds <= options.seconds || options.kind == Kind::Page;
            let reason = run.failure.as_ref().filter(|_| is_reached)?.to_string();
            let time = number_label((seconds * 100.0).round() / 100.0, Some(Unit::Seconds));
            Some(tr!("export-run-fails", time = time, reason = reason))
        };
        let failure = self.run().filter(|_| options.kind.plays_run()).and_then(failure);
        is_unfinished.then(|| tr!("text-left-out")).into_iter().chain(failure).collect()
    }

    pub(crate) fn is_of_pose(&self) -> bool {
        self.pose.is_some()
    }

    pub(crate) fn scene<'a>(&'a self, session: &'a Session) -> StageAt<'a> {
        self.pose.as_ref().map_or(session.scene(), StageAt::still)
    }

    /// `camera` is the viewer's own.
    pub(crate) fn start(
        &mut self,
        options: ExportOptions,
        camera: Camera,
        services: Services,
        session: &Session,
    ) {
        let source = Source { session, run: self.run(), scene: self.scene(session) };
        self.job = Some(Job::new(options, camera, services, &source));
    }

    pub(crate) fn cancel(&mut self) {
        self.job = None;
    }

    /// Does a frame's share.
    pub(crate) fn work(&mut self, session: &Session, wake: &mut Wake) {
        let Some(mut job) = self.job.take() else { return };
        job.work(&Source { session, run: self.run(), scene: self.scene(session) }, wake);
        self.job = Some(job);
    }
}

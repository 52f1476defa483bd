//! One export, from fetching what it needs to handing over the file.

use runaway_codecs::{Codecs, Picture, Request};
use runaway_export::{Export as Bake, Format, Options, Viewpoint};
use runaway_frame::Camera;
use runaway_platform::{Inbox, VideoEncoder};
use runaway_player::standalone::{self, Page};
use runaway_project::file::file_name;
use runaway_runtime::{Run, Time};
use runaway_scene::{Film, Mixer, Shot};
use runaway_storage::display_name;
use runaway_words::tr;

use super::shoot::{Output, Progress, Shoot, encode, widescreen};
use super::{ExportError, ExportOptions, Kind, Services, Source, Status, page};
use crate::effect::Wake;

/// A frame's share of work.
const MILLISECONDS: f64 = 40.0;
const INSTRUCTIONS_BETWEEN_LOOKS: u32 = 50_000;
const SCENE_HEIGHT: u32 = 1080;

/// What the platform has finished.
enum Arrived {
    Codecs(Codecs),
    Encoder(Box<dyn VideoEncoder>),
    Page(String),
    /// With the file's name, and what the user should know of it.
    Saved(String, Vec<String>),
}

enum Work {
    /// For the platform, unless the job is over.
    Waiting,
    Baking(Box<Bake>, Codecs),
    Shooting(Box<Shoot>),
}

pub struct Job {
    pub status: Status,
    options: ExportOptions,
    camera: Camera,
    services: Services,
    /// Of the project.
    name: String,
    inbox: Inbox<Result<Arrived, ExportError>>,
    work: Work,
}

impl Job {
    pub fn new(
        options: ExportOptions,
        camera: Camera,
        services: Services,
        source: &Source<'_>,
    ) -> Self {
        let platform = &services.platform;
        let workspace = &source.session.workspace;
        let name = display_name(&workspace.document().name);
        let inbox = Inbox::new(platform.tasks.clone());
        match (options.kind, source.run) {
            (Kind::Video, _) => {
                let pixels = widescreen(options.height);
                let arriving = platform.video.encoder(pixels, options.frames_a_second);
                inbox.spawn(async { Ok(Arrived::Encoder(arriving.await?)) });
            }
            (Kind::Page, None) => inbox.spawn(async { Err(ExportError::CannotRun) }),
            (Kind::Page, Some(run)) => {
                let take = options.replays.then_some(&run.take);
                let document = workspace.document().for_audience();
                let page = Page::new(&name, &document, take, &workspace.library, &workspace.site);
                let writing = page::write(page, &*platform.network);
                inbox.spawn(async { writing.await.map(Arrived::Page) });
            }
            (Kind::Gif | Kind::Scene | Kind::Blocks | Kind::Baked(_), _) => {
                let arriving = workspace.codecs();
                inbox.spawn(async { Ok(Arrived::Codecs(arriving.await?)) });
            }
        }
        Self {
            status: Status::Working(0.0),
            options,
            camera,
            services,
            name,
            inbox,
            work: Work::Waiting,
        }
    }

    /// Does a frame's share.
    pub fn work(&mut self, source: &Source<'_>, wake: &mut Wake) {
        if let Err(error) = self.try_work(source) {
            self.status = Status::Failed(error);
            self.work = Work::Waiting;
        }
        if !matches!(self.work, Work::Waiting) {
            wake.now();
        }
    }

    fn try_work(&mut self, source: &Source<'_>) -> Result<(), ExportError> {
        for arrived in self.inbox.take() {
            match arrived? {
                Arrived::Codecs(codecs) => self.begin(codecs, source)?,
                Arrived::Encoder(encoder) => self.begin_shoot(Output::Video(encoder), source)?,
                Arrived::Page(html) => self.save(standalone::ENDING, html.as_bytes(), Vec::new()),
                Arrived::Saved(file, left_out) => self.status = Status::Saved { file, left_out },
            }
        }
        let clock = self.services.platform.clock.clone();
        let deadline = clock.stopwatch() + MILLISECONDS;
        while self.step(source)? && clock.stopwatch() < deadline {}
        Ok(())
    }

    fn begin(&mut self, codecs: Codecs, source: &Source<'_>) -> Result<(), ExportError> {
        let studio = &self.services.studio;
        match self.options.kind {
            Kind::Scene => {
                let pixels = widescreen(SCENE_HEIGHT);
                let session = source.session;
                let shot = Shot::still(
                    source.scene,
                    session.player.run(),
                    self.camera_for(pixels),
                    &session.media,
                );
                let picture = studio.photograph(&shot.frame, &shot.captions, pixels)?;
                self.save_picture(&picture, &codecs)
            }
            Kind::Blocks => {
                let picture = studio.blocks(source.session)?;
                self.name = tr!("export-blocks-name", name = self.name);
                self.save_picture(&picture, &codecs)
            }
            Kind::Baked(format) => {
                let bake = Bake::new(start_of(source)?, self.bake_options(format));
                self.work = Work::Baking(Box::new(bake), codecs);
                Ok(())
            }
            Kind::Gif | Kind::Video => self.begin_shoot(Output::Gif(Vec::new(), codecs), source),
            // It waits for files of its own, and not for the codecs.
            Kind::Page => Ok(()),
        }
    }

    fn bake_options(&self, format: Format) -> Options {
        let ExportOptions { seconds, frames_a_second, loops, .. } = self.options;
        let view =
            Viewpoint { eye: self.camera.eye(), turn: self.camera.turn(), zoom: self.camera.lens };
        Options { format, length: Time::from_seconds(seconds), frames_a_second, loops, view }
    }

    fn camera_for(&self, [width, height]: [u32; 2]) -> Camera {
        Camera { aspect: width as f32 / height as f32, ..self.camera }
    }

    fn begin_shoot(&mut self, output: Output, source: &Source<'_>) -> Result<(), ExportError> {
        let platform = &self.services.platform;
        let mixer = Mixer::new(platform.audio.clone(), platform.clock.clone());
        let film =
            Film::new(start_of(source)?, self.camera_for(output.pixels(self.options)), mixer);
        self.work = Work::Shooting(Box::new(Shoot::new(film, output, self.options)));
        Ok(())
    }

    /// Returns whether it can go straight on.
    fn step(&mut self, source: &Source<'_>) -> Result<bool, ExportError> {
        match std::mem::replace(&mut self.work, Work::Waiting) {
            Work::Waiting => Ok(false),
            Work::Baking(bake, codecs) => self.bake(bake, codecs).map(|()| true),
            Work::Shooting(mut shoot) => {
                let studio = &*self.services.studio;
                let progress =
                    shoot.step(INSTRUCTIONS_BETWEEN_LOOKS, studio, &source.session.media)?;
                if progress == Progress::Done {
                    self.save_shoot(shoot.into_output());
                } else {
                    self.status = Status::Working(shoot.share_done());
                    self.work = Work::Shooting(shoot);
                }
                Ok(progress == Progress::Made)
            }
        }
    }

    fn bake(&mut self, mut bake: Box<Bake>, codecs: Codecs) -> Result<(), ExportError> {
        if !bake.work(INSTRUCTIONS_BETWEEN_LOOKS)? {
            self.status = Status::Working((bake.seconds_done() / self.options.seconds) as f32);
            self.work = Work::Baking(bake, codecs);
            return Ok(());
        }
        let ending = bake.format().ending();
        let baked = bake.finish(&codecs)?;
        self.save(ending, &baked.bytes, baked.left_out.iter().map(ToString::to_string).collect());
        Ok(())
    }

    fn save_shoot(&mut self, output: Output) {
        match output {
            Output::Gif(bytes, _) => self.save("gif", &bytes, Vec::new()),
            Output::Video(encoder) => {
                let file = file_name(&self.name, &encoder.ending());
                let caveats = encoder.caveats();
                let saving = encoder.save(&file);
                self.inbox
                    .spawn(async { Ok(saving.await.map(|()| Arrived::Saved(file, caveats))?) });
            }
        }
    }

    fn save_picture(&mut self, picture: &Picture, codecs: &Codecs) -> Result<(), ExportError> {
        self.save("png", &encode(codecs, &Request::Png(picture.pixels()))?, Vec::new());
        Ok(())
    }

    fn save(&mut self, ending: &str, content: &[u8], left_out: Vec<String>) {
        let file = file_name(&self.name, ending);
        self.services.platform.files.download(&file, content);
        self.status = Status::Saved { file, left_out };
    }
}

fn start_of(source: &Source<'_>) -> Result<Run, ExportError> {
    source.run.map(|run| run.start.clone()).ok_or(ExportError::CannotRun)
}

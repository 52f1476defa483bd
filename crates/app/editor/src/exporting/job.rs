//! One export, from fetching what it needs to handing over the file.

use std::cell::Cell;
use std::rc::Rc;

use runaway_codecs::{Codecs, Reply, Request};
use runaway_export::{Export, ExportFault, MOST_BYTES, Options, Viewpoint};
use runaway_project::file::file_name;
use runaway_render::Camera;
use runaway_runtime::Time;
use runaway_words::tr;

use super::studio::Studio;
use super::{Kind, Status, Wish};
use crate::editor::Editor;
use crate::platform::{Film, Later};
use crate::player::Player;
use crate::view::View;

/// A frame's share of work.
const MILLISECONDS: f64 = 40.0;
const INSTRUCTIONS_BETWEEN_LOOKS: u32 = 50_000;
const SCENE_HEIGHT: u32 = 1080;
const GIF_HEIGHT: u32 = 270;
/// A GIF counts time in hundredths of a second.
const GIF_HUNDREDTHS: u16 = 5;

/// Empty until a task has finished.
type Awaited<T> = Rc<Cell<Option<Result<T, String>>>>;

enum Work {
    FetchingCodecs(Awaited<Codecs>),
    FetchingFilm(Awaited<Box<dyn Film>>),
    Baking(Box<Export>, Codecs),
    Shooting(Box<Shoot>, Reel),
    /// With the file's name.
    Saving(Awaited<()>, String),
    Over,
}

/// Where frames go.
enum Reel {
    Video(Box<dyn Film>),
    Gif(Vec<u8>, Codecs),
}

struct Shoot {
    player: Player,
    studio: Studio,
    frame: u32,
}

pub struct Job {
    pub status: Status,
    wish: Wish,
    camera: Camera,
    work: Work,
}

impl Editor {
    fn awaited<T: 'static>(&self, later: Later<Result<T, String>>) -> Awaited<T> {
        let (awaited, inbox) = (Awaited::default(), self.inbox.clone());
        let place = awaited.clone();
        self.platform.spawn(Box::pin(async move {
            place.set(Some(later.await));
            inbox.wake();
        }));
        awaited
    }
}

fn bytes(codecs: &Codecs, request: &Request<'_>) -> Result<Vec<u8>, String> {
    if let Ok(Reply::Bytes(bytes)) = codecs(request) { Ok(bytes) } else { Err(tr!("export-no-picture")) }
}

impl Job {
    pub fn new(editor: &Editor, mut wish: Wish) -> Self {
        if wish.kind == Kind::Gif {
            (wish.height, wish.frames_a_second) = (GIF_HEIGHT, 100 / u32::from(GIF_HUNDREDTHS));
        }
        let work = match wish.kind {
            Kind::Video => Work::FetchingFilm(
                editor.awaited(editor.platform.film([wish.height * 16 / 9, wish.height], wish.frames_a_second)),
            ),
            _ => Work::FetchingCodecs(editor.awaited(editor.codecs())),
        };
        Self { status: Status::Working(0.0), camera: editor.panels.stage.camera(), wish, work }
    }

    /// Does a frame's share. Returns whether another frame is wanted at once.
    pub fn work(&mut self, editor: &mut Editor) -> bool {
        let deadline = editor.platform.stopwatch() + MILLISECONDS;
        loop {
            match self.step(editor) {
                Ok(true) if editor.platform.stopwatch() < deadline => {}
                Ok(can_go_on) => return can_go_on || matches!(self.work, Work::Shooting(..)),
                Err(reason) => (self.status, self.work) = (Status::Failed(reason), Work::Over),
            }
        }
    }

    /// Returns whether it can go straight on.
    fn step(&mut self, editor: &mut Editor) -> Result<bool, String> {
        self.work = match std::mem::replace(&mut self.work, Work::Over) {
            Work::FetchingCodecs(awaited) if let Some(codecs) = awaited.take() => self.begin(editor, codecs?)?,
            Work::FetchingFilm(awaited) if let Some(film) = awaited.take() => {
                self.begin_shoot(editor, Reel::Video(film?))
            }
            Work::Baking(export, codecs) => self.bake(editor, export, codecs).map_err(|fault| fault.to_string())?,
            Work::Shooting(shoot, reel) if !matches!(&reel, Reel::Video(film) if film.is_busy()) => {
                self.shoot(editor, shoot, reel)?
            }
            Work::Saving(awaited, file) if let Some(saved) = awaited.take() => {
                self.status = saved.map(|()| Status::Saved { file, left_out: Vec::new() })?;
                Work::Over
            }
            waiting => {
                self.work = waiting;
                return Ok(false);
            }
        };
        Ok(true)
    }

    fn save(&mut self, editor: &Editor, ending: &str, content: &[u8], left_out: Vec<String>) -> Work {
        let name = editor.project_name();
        let file = file_name(
            &if self.wish.kind == Kind::Blocks { tr!("export-blocks-name", name = name) } else { name },
            ending,
        );
        editor.platform.download(&file, content);
        self.status = Status::Saved { file, left_out };
        Work::Over
    }

    fn begin(&mut self, editor: &Editor, codecs: Codecs) -> Result<Work, String> {
        let (&Wish { frames_a_second, loops, seconds, .. }, camera, pointed) =
            (&self.wish, self.camera, Cell::default());
        let (mut studio, view) = (Studio::new(editor.platform.clone(), camera, false), editor.view(&pointed));
        let picture = match (self.wish.kind, self.wish.take.as_ref()) {
            (Kind::Scene, _) => studio.stage(view, SCENE_HEIGHT, (0, 1))?,
            (Kind::Blocks, _) => studio.blocks(view)?,
            (Kind::Baked(format), Some(take)) => {
                let view = Viewpoint { eye: camera.eye(), turn: camera.turn(), zoom: camera.lens };
                let options = Options { format, length: Time::from_seconds(seconds), frames_a_second, loops, view };
                return Ok(Work::Baking(Export::new(take.start.clone(), options).into(), codecs));
            }
            _ => return Ok(self.begin_shoot(editor, Reel::Gif(Vec::new(), codecs))),
        };
        Ok(self.save(editor, "png", &bytes(&codecs, &Request::Png(picture.pixels()))?, Vec::new()))
    }

    fn bake(&mut self, editor: &Editor, mut export: Box<Export>, codecs: Codecs) -> Result<Work, ExportFault> {
        if !export.work(INSTRUCTIONS_BETWEEN_LOOKS)? {
            self.status = Status::Working((export.seconds_done() / self.wish.seconds) as f32);
            return Ok(Work::Baking(export, codecs));
        }
        let (ending, exported) = (export.format().ending(), export.finish(&codecs)?);
        Ok(self.save(editor, ending, &exported.bytes, exported.left_out.iter().map(ToString::to_string).collect()))
    }

    fn begin_shoot(&mut self, editor: &Editor, reel: Reel) -> Work {
        let Some(take) = self.wish.take.take() else { return Work::Over };
        let studio = Studio::new(editor.platform.clone(), self.camera, true);
        Work::Shooting(Shoot { player: Player::of_run(take.start), studio, frame: 0 }.into(), reel)
    }

    /// Plays up to the next frame, and adds the sound on the way there and then its picture.
    fn shoot(&mut self, editor: &mut Editor, mut shoot: Box<Shoot>, mut reel: Reel) -> Result<Work, String> {
        let (&Wish { frames_a_second, height, seconds, .. }, frame, pointed) =
            (&self.wish, shoot.frame, Cell::default());
        let count = ((seconds * f64::from(frames_a_second) - 1e-4).ceil() as u32).max(1);
        let time = |frame: u32| Time::from_seconds(f64::from(frame) / f64::from(frames_a_second));
        let Some(stage) = shoot.player.advance_own(time(frame), INSTRUCTIONS_BETWEEN_LOOKS) else {
            return Ok(Work::Shooting(shoot, reel));
        };
        if let (Reel::Video(film), 1..) = (&reel, frame) {
            let heard = (stage, [time(frame - 1), time(frame)], shoot.studio.camera());
            film.add_sound(&editor.mixer.voices(heard, &mut editor.media, &*editor.platform))?;
        }
        if frame == count {
            return Ok(match reel {
                Reel::Gif(bytes, _) => self.save(editor, "gif", &bytes, Vec::new()),
                Reel::Video(film) => {
                    let file = file_name(&editor.project_name(), &film.ending());
                    Work::Saving(editor.awaited(film.save(&file)), file)
                }
            });
        }
        let view = View { player: &shoot.player, ..editor.view(&pointed) };
        let picture = shoot.studio.stage(view, height, (frame, frames_a_second))?;
        match &mut reel {
            Reel::Video(film) => film.add_picture(&picture.rgba)?,
            Reel::Gif(so_far, _) if so_far.len() > MOST_BYTES => return Err(ExportFault::too_large().to_string()),
            Reel::Gif(so_far, codecs) => {
                let (pixels, is_first, is_last) = (picture.pixels(), frame == 0, frame + 1 == count);
                so_far.extend(bytes(
                    codecs,
                    &Request::GifFrame { pixels, hundredths: GIF_HUNDREDTHS, is_first, is_last },
                )?);
            }
        }
        (shoot.frame, self.status) = (frame + 1, Status::Working(frame as f32 / count as f32));
        Ok(Work::Shooting(shoot, reel))
    }
}

//! The editor's view of the stage: its camera, its frame, and the marks that help to arrange it.

mod departures;
mod framing;
mod ghost;
pub(crate) mod landing;
mod marks;
mod motion;
mod paths;

use std::cell::RefCell;
use std::rc::Rc;

use glam::{Vec2, Vec3};
use runaway_frame::{Camera, Frame, Quality};
use runaway_platform::Page;
pub use runaway_player::quality;
use runaway_program::BlockId;
use runaway_scene::{Composer, Director, Navigation, Poses, StageAt, Style, story_camera};

pub use self::departures::Departure;
use self::departures::Departures;
use self::framing::Framing;
use self::ghost::Ghost;
use self::landing::Landing;
use self::marks::Marks;
pub use self::marks::turning_ring;
use self::paths::Paths;
use self::quality::AutoQuality;
use crate::effect::Wake;
use crate::lessons::OpenLesson;
use crate::player::State;
use crate::preview::Hovered;
use crate::selection::PartId;
use crate::session::Session;

#[derive(Clone, Debug)]
pub enum ViewAction {
    /// By these degrees: round the target while examining, and otherwise on the spot.
    Turn(Vec2),
    /// Round the target, however the viewer is getting about.
    Orbit(Vec2),
    /// By this much of the view, which is 2 wide and 2 high.
    Pan(Vec2),
    /// Above 1 comes nearer.
    Approach(f32),
    /// Walks or flies for so many seconds: rightward, upward and ahead, while turning leftward.
    Travel {
        seconds: Vec3,
        turning_seconds: f32,
    },
    Navigate(Navigation),
    /// Gives the view back to the story's camera.
    ReturnToStory,
    ShowEverything,
    /// Shows everything, from there.
    LookFrom(Vantage),
    /// Turns to a character, by its `add` block.
    Find(BlockId),
    /// Looks a character in the face, from near enough to see all of it or only this part.
    CloseUp(BlockId, Option<usize>),
    /// By the `add` block of a camera or a saved view.
    LookThrough(BlockId),
    /// Where the next character lands, by X and Z.
    PlaceCursor(Vec2),
    /// Where a character that is being carried over the stage would land.
    Carry(Option<Vec2>),
    /// The command to show a ghost of.
    Hover(Option<Hovered>),
    /// `None` leaves it to the editor.
    Quality(Option<Quality>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vantage {
    Above,
    Front,
    /// So that a front and a side both show.
    Corner,
}

/// What the page is given over to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Room {
    /// Arranging the scene.
    Scene,
    #[default]
    Code,
    /// Watching, so nothing is arranged.
    Play,
}

/// Where the stage is being shown, and when.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// Its width over its height.
    pub aspect: f32,
    /// The stage has the page to itself.
    pub is_full: bool,
    pub is_dragging: bool,
    pub room: Room,
    /// On the same clock as the [ticks](crate::Tick).
    pub seconds: f64,
    /// Since the last frame.
    pub frame_seconds: f32,
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            aspect: runaway_scene::framing::ASPECT,
            room: Room::default(),
            is_full: false,
            is_dragging: false,
            seconds: 0.0,
            frame_seconds: 0.0,
        }
    }
}

/// As much of the editor's [`Mode`](crate::Mode) as makes a difference to the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StageMode {
    Editing,
    Posing,
    Rigging,
}

/// What is being shown.
pub(crate) struct OnStage<'a> {
    pub at: StageAt<'a>,
    pub mode: StageMode,
    pub session: &'a Session,
    pub lesson: Option<&'a OpenLesson>,
}

impl OnStage<'_> {
    fn state(&self) -> State {
        self.session.player.state()
    }

    /// What the scene's camera sees, if it has one.
    fn story_camera(&self, aspect: f32) -> Option<Camera> {
        story_camera(self.at, aspect).filter(|_| self.mode != StageMode::Rigging)
    }
}

pub struct Viewport {
    pub quality: AutoQuality,
    page: Rc<dyn Page>,
    /// Shared, because the GPU draws it after the panels have been laid out.
    frame: Rc<RefCell<Frame>>,
    composer: Composer,
    director: Director,
    framing: Framing,
    marks: Marks,
    ghost: Ghost,
    paths: Paths,
    departures: Departures,
}

impl Viewport {
    pub(crate) fn new(page: Rc<dyn Page>) -> Self {
        Self {
            quality: AutoQuality::new(&*page),
            page,
            frame: Rc::default(),
            composer: Composer::default(),
            director: Director::default(),
            framing: Framing::default(),
            marks: Marks::default(),
            ghost: Ghost::default(),
            paths: Paths::default(),
            departures: Departures::default(),
        }
    }

    /// For another project.
    pub(crate) fn start_afresh(&mut self) {
        self.quality.start_afresh();
        let quality = std::mem::take(&mut self.quality);
        *self = Self { quality, frame: self.frame.clone(), ..Self::new(self.page.clone()) };
    }

    pub fn frame(&self) -> &Rc<RefCell<Frame>> {
        &self.frame
    }

    /// Of the frame.
    pub fn poses(&self) -> &Poses {
        self.composer.poses()
    }

    pub fn camera(&self) -> Camera {
        self.director.camera
    }

    pub fn director(&self) -> &Director {
        &self.director
    }

    pub fn hovered(&self) -> Option<&Hovered> {
        self.ghost.hovered.as_ref()
    }

    /// Where the next thing lands or is drawn from, by X and Z.
    pub fn cursor(&self) -> Vec2 {
        self.marks.landing.cursor
    }

    pub fn carried(&self) -> Option<Vec2> {
        self.marks.carried
    }

    /// The ways that the ghosts take, to be painted over the frame.
    pub fn arcs(&self) -> &[Vec<Vec3>] {
        &self.ghost.arcs
    }

    pub fn departures(&self) -> &[Departure] {
        &self.departures.list
    }

    pub(crate) fn apply(&mut self, action: ViewAction) {
        let director = &mut self.director;
        match action {
            ViewAction::Turn(degrees) => director.turn(degrees),
            ViewAction::Orbit(degrees) => director.camera.orbit(degrees),
            ViewAction::Pan(share) => director.camera.pan(share),
            ViewAction::Approach(factor) => director.approach(factor),
            ViewAction::Travel { seconds, turning_seconds } => {
                director.travel(seconds, turning_seconds);
            }
            ViewAction::Navigate(navigation) => director.set_navigation(navigation),
            ViewAction::ReturnToStory => director.return_to_story(),
            ViewAction::ShowEverything => self.show_everything(),
            ViewAction::LookFrom(vantage) => {
                director.set_navigation(Navigation::Examine);
                (director.camera.yaw_degrees, director.camera.elevation_degrees) = match vantage {
                    Vantage::Above => (0.0, 88.0),
                    Vantage::Front => (0.0, 0.0),
                    Vantage::Corner => (48.0, 14.0),
                };
                self.framing.shows_everything = true;
                self.framing.leaves_room = vantage == Vantage::Above;
            }
            ViewAction::Find(character) => self.find(character),
            ViewAction::CloseUp(character, part) => {
                director.set_navigation(Navigation::Examine);
                self.framing.close_up = Some((character, part));
            }
            ViewAction::LookThrough(lens) => self.framing.lens = Some(lens),
            ViewAction::PlaceCursor(ground) => self.marks.landing.cursor = ground,
            ViewAction::Carry(ground) => self.marks.carried = ground,
            ViewAction::Hover(hovered) => self.ghost.hovered = hovered,
            ViewAction::Quality(quality) => self.quality.choose(quality, &*self.page),
        }
    }

    pub(crate) fn show_everything(&mut self) {
        self.framing.shows_everything = true;
    }

    pub(crate) fn find(&mut self, character: BlockId) {
        self.framing.character = Some(character);
    }

    /// Shows everything, if a point of the ground is not well in view.
    pub(crate) fn keep_in_view(&mut self, ground: Vec2) {
        let seen = self.camera().project(Vec3::new(ground.x, 0.0, ground.y));
        if seen.is_none_or(|seen| seen.x.abs() > 0.55 || seen.y.abs() > 0.95) {
            self.show_everything();
        }
    }

    /// Lowers the view until there is plenty of sky in it.
    pub(crate) fn look_level(&mut self) {
        let camera = &mut self.director.camera;
        camera.elevation_degrees = camera.elevation_degrees.min(3.0);
    }

    pub(crate) fn landing(&mut self) -> &mut Landing {
        &mut self.marks.landing
    }

    /// Works out where every part is, and fills the frame with the scene itself.
    pub(crate) fn pose(&mut self, on_stage: &OnStage<'_>, screen: Screen) {
        let state = on_stage.state();
        let is_for_audience = screen.is_full;
        // For an audience, the story has the view even before Play.
        let is_story = is_for_audience || state != State::Stopped;
        self.director.camera.aspect = screen.aspect;
        self.director.follow_story(on_stage.story_camera(screen.aspect).filter(|_| is_story));

        let selected = on_stage.session.selection.part.filter(|selected| selected.part > 0);
        // A glow would hide the colours that are being chosen for a part's shapes.
        let is_being_coloured = |selected: &PartId| {
            let known = selected.resolve(&on_stage.session.workspace).map(|(_, known)| known);
            on_stage.mode == StageMode::Rigging
                && known.is_some_and(|it| !it.model.shapes(it.part, None).is_empty())
        };
        let highlight = selected
            .filter(|it| state != State::Playing && !is_for_audience && !is_being_coloured(it));
        let style = Style {
            // Equipment would be in the way of the story.
            equipment_seen_from: (!is_story).then(|| self.camera().eye()),
            highlight: highlight.map(|selected| (selected.character, selected.part)),
            is_calm: self.page.prefers_less_motion(),
        };
        self.composer.compose(
            &mut self.frame.borrow_mut(),
            on_stage.at,
            style,
            &on_stage.session.media,
        );
        self.departures.watch(&on_stage.session.player, self.composer.poses(), &self.director);
    }

    /// Aims the camera at what has been [posed](Self::pose), and adds the editor's own marks.
    pub(crate) fn finish(&mut self, on_stage: &OnStage<'_>, screen: Screen, wake: &mut Wake) {
        let poses = self.composer.poses();
        if self.framing.aim(&mut self.director, on_stage, poses) {
            // What is left out of the picture, and who has left it, depend on the camera.
            wake.now();
        }
        if self.departures.is_searching() {
            wake.now();
        }
        match on_stage.state() {
            State::Stopped => self.director.end_chase(),
            State::Playing => self.director.chase(poses, screen.frame_seconds),
            State::Paused | State::Over => self.director.chase(poses, 0.0),
        }

        let frame = &mut *self.frame.borrow_mut();
        self.composer.set_camera(frame, self.director.camera);
        let poses = self.composer.poses();
        frame.quality = self.quality.current();
        self.marks.add(frame, on_stage, screen);
        if !screen.is_full {
            self.paths.add(frame, &on_stage.session.player, wake);
        }
        let clock =
            ghost::Clock { seconds: screen.seconds, is_calm: self.page.prefers_less_motion() };
        self.ghost.add(frame, on_stage, poses, clock, wake);
    }

    /// Lends out the frame with all of the scene in view, and none of the marks.
    pub(crate) fn with_overview<T>(&self, use_frame: impl FnOnce(&Frame) -> T) -> T {
        let frame = &mut *self.frame.borrow_mut();
        let mut overview = Camera { aspect: 1.6, ..Camera::default() };
        overview.show(&self.poses().origins().map(framing::room_for_a_person).collect::<Vec<_>>());
        let camera = std::mem::replace(&mut frame.camera, overview);
        let cursor = frame.cursor.take();
        let ring = frame.ring.take();
        let has_grid = std::mem::take(&mut frame.has_grid);
        let result = use_frame(frame);
        frame.camera = camera;
        frame.cursor = cursor;
        frame.ring = ring;
        frame.has_grid = has_grid;
        result
    }
}

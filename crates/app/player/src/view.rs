//! The audience's view: its camera, and the frame that it fills.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use runaway_frame::{Camera, Frame};
use runaway_runtime::{Code, Key, Run, Settings};
use runaway_scene::framing::{self, ASPECT};
use runaway_scene::{Composer, Director, Media, Navigation, StageAt, Style, story_camera};

use crate::keyboard::Keyboard;
use crate::playback::State;

/// The keys that walk or fly: one way, and then the other.
const RIGHTWARD: [&str; 2] = ["d", "a"];
const UPWARD: [&str; 2] = ["e", "q"];
const AHEAD: [[&str; 2]; 2] = [["w", "s"], ["up", "down"]];
const TURNING: [&str; 2] = ["left", "right"];

#[derive(Clone, Copy, Debug)]
pub enum ViewAction {
    /// By these degrees: round the target while examining, and otherwise on the spot.
    Turn(Vec2),
    /// By this much of the view, which is 2 wide and 2 high.
    Pan(Vec2),
    /// Above 1 comes nearer.
    Approach(f32),
    Navigate(Navigation),
    /// Gives the view back to the story's camera.
    ReturnToStory,
    ShowEverything,
}

/// What is being shown.
#[derive(Clone, Copy)]
pub struct OnStage<'a> {
    pub at: StageAt<'a>,
    pub state: State,
    /// `None` if the program cannot run.
    pub code: Option<&'a Arc<Code>>,
    pub media: &'a Media,
}

pub struct View {
    pub frame: Frame,
    pub director: Director,
    pub composer: Composer,
    shows_everything: bool,
    /// The viewer's own view has not been set yet. It waits while the story has the camera.
    is_first: bool,
}

impl Default for View {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            director: Director::new(Camera { aspect: ASPECT, ..Camera::default() }),
            composer: Composer::default(),
            shows_everything: false,
            is_first: true,
        }
    }
}

impl View {
    pub fn apply(&mut self, action: ViewAction) {
        let director = &mut self.director;
        match action {
            ViewAction::Turn(degrees) => director.turn(degrees),
            ViewAction::Pan(share) => director.camera.pan(share),
            ViewAction::Approach(factor) => director.approach(factor),
            ViewAction::Navigate(navigation) => director.set_navigation(navigation),
            ViewAction::ReturnToStory => director.return_to_story(),
            ViewAction::ShowEverything => self.shows_everything = true,
        }
    }

    /// Whether the viewer is walking or flying, and this key does that.
    pub fn travels_by(&self, key: Key) -> bool {
        let pairs = [RIGHTWARD, UPWARD, AHEAD[0], AHEAD[1], TURNING];
        self.director.navigation() != Navigation::Examine
            && pairs.as_flattened().contains(&&*key.name())
    }

    /// Walks or flies by the keys that are down. Returns whether any is.
    pub fn travel(&mut self, keyboard: &Keyboard, seconds: f32) -> bool {
        let axis = |[more, less]: [&str; 2]| {
            f32::from(keyboard.is_down(more)) - f32::from(keyboard.is_down(less))
        };
        let ahead = (axis(AHEAD[0]) + axis(AHEAD[1])).clamp(-1.0, 1.0);
        let way = Vec3::new(axis(RIGHTWARD), axis(UPWARD), ahead);
        let is_moving = self.director.navigation() != Navigation::Examine
            && (way != Vec3::ZERO || axis(TURNING) != 0.0);
        if is_moving {
            self.director.travel(way * seconds, axis(TURNING) * seconds);
        }
        is_moving
    }

    /// `frame_seconds` is how long it is since the last frame.
    pub fn compose(&mut self, on_stage: OnStage<'_>, is_calm: bool, frame_seconds: f32) {
        let OnStage { at, state, code, media } = on_stage;
        let director = &mut self.director;
        director.follow_story(story_camera(at, ASPECT));
        self.composer.compose(&mut self.frame, at, Style { is_calm, ..Style::default() }, media);

        let wants_first = self.is_first && !director.has_story();
        if std::mem::take(&mut self.shows_everything) || wants_first {
            let to_come = code.filter(|_| state == State::Stopped).into_iter();
            let runs = to_come.map(|code| Run::new(code.clone(), Settings::default()));
            framing::show_everything(&mut director.camera, at, runs);
            self.is_first &= !wants_first;
            // The story finds out that the viewer has taken the camera.
            director.follow_story(story_camera(at, ASPECT));
        }
        match state {
            State::Stopped => director.end_chase(),
            State::Playing => director.chase(self.composer.poses(), frame_seconds),
            State::Paused | State::Over => director.chase(self.composer.poses(), 0.0),
        }
        self.composer.set_camera(&mut self.frame, director.camera);
    }
}

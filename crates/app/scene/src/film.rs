//! A run as an audience sees and hears it, away from any page.

use runaway_frame::{Camera, Frame};
use runaway_platform::Voice;
use runaway_runtime::{Run, Time};

use crate::captions::Captions;
use crate::composer::{Composer, Style};
use crate::director::{Director, story_camera};
use crate::media::Media;
use crate::mixer::Mixer;
use crate::poses::StageAt;

/// One picture: the scene, and the words that go over it.
#[derive(Default)]
pub struct Shot {
    pub frame: Frame,
    pub captions: Captions,
}

impl Shot {
    /// `run` is the one that the stage belongs to, if any.
    pub fn still(at: StageAt<'_>, run: Option<&Run>, camera: Camera, media: &Media) -> Self {
        let mut shot = Self::default();
        let mut composer = Composer::default();
        composer.compose(&mut shot.frame, at, Style::default(), media);
        shot.finish(at, run, &mut composer, camera);
        shot
    }

    fn finish(
        &mut self,
        at: StageAt<'_>,
        run: Option<&Run>,
        composer: &mut Composer,
        camera: Camera,
    ) {
        composer.set_camera(&mut self.frame, camera);
        self.captions = Captions::new(at, run, composer.poses(), &camera);
    }
}

/// Its time is counted in frames, so how long they take to make changes nothing.
pub struct Film {
    run: Run,
    director: Director,
    composer: Composer,
    mixer: Mixer,
    shot: Shot,
}

impl Film {
    /// It is seen through the story's camera if there is one, and otherwise from `camera`.
    pub fn new(run: Run, camera: Camera, mixer: Mixer) -> Self {
        Self {
            run,
            director: Director::new(camera),
            composer: Composer::default(),
            mixer,
            shot: Shot::default(),
        }
    }

    /// Plays on to `time`. Returns false if `work` was not enough to get there.
    pub fn advance(&mut self, time: Time, work: u32) -> bool {
        self.run.advance(time, work)
    }

    /// What is heard from `since` until `time`, which it has been advanced to.
    pub fn voices(&mut self, since: Time, time: Time, media: &Media) -> Vec<Voice> {
        // The run's own clock stops when it ends, and its sounds ring on.
        let at = StageAt { stage: self.run.stage(), time };
        self.mixer.voices(at, since, self.director.camera, media)
    }

    /// `frame_seconds` is how long it is since the last shot.
    pub fn shoot(&mut self, frame_seconds: f32, media: &Media) -> &Shot {
        let at = StageAt::run(&self.run);
        self.director.follow_story(story_camera(at, self.director.camera.aspect));
        self.composer.compose(&mut self.shot.frame, at, Style::default(), media);
        if self.run.outcome().is_none() {
            self.director.chase(self.composer.poses(), frame_seconds);
        }
        self.shot.finish(at, Some(&self.run), &mut self.composer, self.director.camera);
        &self.shot
    }
}

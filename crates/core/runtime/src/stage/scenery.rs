//! The sky, the ground and the weather.

use std::sync::Arc;

use runaway_program::Scene;
use runaway_program::table::Choice;

use super::Tween;
use super::tween::Fade;
use crate::Time;

/// One flash rises and dies away in this long, and no other can start meanwhile, so that nothing
/// ever strobes.
const FLASH_SECONDS: f64 = 0.8;
/// A storm has one flash in each stretch of this long.
const STORM_SECONDS: f64 = 6.0;
/// With no ground, a fall ends so many metres down, far out of sight.
const BOTTOM: f64 = -200.0;
/// For each of `Choice::Weather`'s words: its rain, its snow and its storm.
const WEATHERS: [[f64; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 1.0]];

/// One sky or ground on its way to another. Each is a word of its choice, or the name of a picture.
#[derive(Clone, Debug)]
pub struct Change {
    names: [Arc<str>; 2],
    fade: Fade,
}

impl Change {
    fn still(name: &str) -> Self {
        Self { names: [name.into(), name.into()], fade: Fade::still(1.0) }
    }

    /// The two, and how far it has got from the first to the second.
    pub fn at(&self, time: Time) -> ([&str; 2], f64) {
        ([&self.names[0], &self.names[1]], self.fade.at(time).clamp(0.0, 1.0))
    }

    /// Whichever shows more.
    pub fn name(&self, time: Time) -> &Arc<str> {
        &self.names[usize::from(self.fade.at(time) >= 0.5)]
    }

    pub(crate) fn head_for(&mut self, name: Arc<str>, tween: &Tween) {
        *self = Self {
            names: [self.name(tween.start).clone(), name],
            fade: Fade::new(0.0, 1.0, tween.clone()),
        };
    }
}

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    pub rain: f64,
    pub snow: f64,
    pub storm: f64,
    pub fog: f64,
    pub flash: f64,
    /// Differs from one flash to the next.
    pub flash_shape: f64,
}

#[derive(Clone, Debug)]
pub struct Scenery {
    pub sky: Change,
    pub ground: Change,
    pub(crate) fog: Fade,
    weather: [Fade; 3],
    /// When the program last called for lightning.
    lightning: Option<Time>,
}

impl Default for Scenery {
    fn default() -> Self {
        Self::new(&Scene::default())
    }
}

/// From 0 to 1, and unlike that of the numbers near it.
fn scatter(number: f64) -> f64 {
    (number * 0.618_033_988_749_895 + 0.3).fract()
}

impl Scenery {
    pub(super) fn new(scene: &Scene) -> Self {
        Self {
            sky: Change::still(&scene.sky),
            ground: Change::still(&scene.ground),
            fog: Fade::still(scene.fog),
            weather: WEATHERS[Choice::Weather.position(&scene.weather).unwrap_or(0)]
                .map(Fade::still),
            lightning: None,
        }
    }

    /// The height at which a fall ends. It changes as soon as the ground begins to.
    pub fn floor(&self) -> f64 {
        if &*self.ground.names[1] == "none" { BOTTOM } else { 0.0 }
    }

    /// When the flash that is showing began. A storm's own come at times that depend on nothing but
    /// the time.
    fn flash_start(&self, time: Time) -> Option<Time> {
        let is_showing = |start: &Time| (0.0..FLASH_SECONDS).contains(&(time - *start).seconds());
        let stretch = (time.seconds() / STORM_SECONDS).floor();
        let stormy = Time::from_seconds((stretch + 0.15 + 0.7 * scatter(stretch)) * STORM_SECONDS);
        let is_clear_of = |called: Time| (stormy - called).seconds().abs() >= FLASH_SECONDS;
        let storms = self.weather[2].at(time) > 0.5 && self.lightning.is_none_or(is_clear_of);
        self.lightning
            .filter(is_showing)
            .or(Some(stormy).filter(|start| storms && is_showing(start)))
    }

    pub fn weather(&self, time: Time) -> Weather {
        let [rain, snow, storm, fog] =
            [&self.weather[0], &self.weather[1], &self.weather[2], &self.fog]
                .map(|fade| fade.at(time).clamp(0.0, 1.0));
        let (flash, flash_shape) = self.flash_start(time).map_or((0.0, 0.0), |start| {
            let share = (time - start).seconds() / FLASH_SECONDS;
            (
                (share / 0.15).min((1.0 - share) * (1.0 - share) / 0.7225),
                scatter(start.seconds() * 7.0),
            )
        });
        Weather { rain, snow, storm, fog, flash, flash_shape }
    }

    /// `word` is a place among `Choice::Weather`'s words.
    pub(crate) fn change_weather(&mut self, word: usize, tween: &Tween) {
        for (fade, to) in self.weather.iter_mut().zip(WEATHERS[word]) {
            fade.head_for(to, tween);
        }
    }

    pub(crate) fn flash(&mut self, now: Time) {
        self.lightning = self.flash_start(now).or(Some(now));
    }

    pub(super) fn freeze(&mut self, now: Time) {
        for fade in self.weather.iter_mut().chain([
            &mut self.fog,
            &mut self.sky.fade,
            &mut self.ground.fade,
        ]) {
            fade.freeze(now);
        }
    }
}

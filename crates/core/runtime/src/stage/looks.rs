//! Colour, opacity, size, brightness and zoom.

use glam::DVec3;
use runaway_model::Role;
use runaway_program::table::Level;
use runaway_program::{Start, limits};

use super::tween::Fade;
use super::{Body, Tween};
use crate::Time;

pub(crate) const CHANNELS: [Level; 3] = [Level::Red, Level::Green, Level::Blue];

/// How one part is to be drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// Red, green and blue as a screen shows them, and how much of the part's own colour they
    /// cover.
    pub paint: [f32; 4],
    /// With hiding worked in.
    pub opacity: f32,
}

impl Look {
    pub const PLAIN: Self = Self { paint: [0.0; 4], opacity: 1.0 };
}

/// The levels that have been changed, in the order of their keys.
#[derive(Clone, Debug, Default)]
pub(super) struct Levels(Vec<((Level, u16), Fade)>);

impl Levels {
    pub fn freeze(&mut self, now: Time) {
        for (_, fade) in &mut self.0 {
            fade.freeze(now);
        }
    }

    pub fn are_still(&self, time: Time) -> bool {
        self.0.iter().all(|(_, fade)| fade.is_over(time))
    }

    pub fn is_resizing(&self, time: Time) -> bool {
        let mut fades = self.0.iter();
        fades.any(|((level, _), fade)| {
            matches!(level, Level::Size | Level::Stretch) && !fade.is_over(time)
        })
    }

    /// For each part below the body that has been given a size, the most that it may come to.
    pub fn largest_part_sizes(&self) -> impl Iterator<Item = f64> {
        let sizes = self.0.iter().filter(|((level, part), _)| *level == Level::Size && *part > 0);
        sizes.map(|(_, fade)| fade.most())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..]) + self.0.iter().map(|(_, fade)| fade.bytes()).sum::<usize>()
    }
}

fn usual(level: Level) -> f64 {
    if level <= Level::Paint { 0.0 } else { 1.0 }
}

/// A curve or a playful ease may overshoot.
fn within_range(level: Level, value: f64) -> f64 {
    match level {
        Level::Size | Level::Brightness => value.clamp(0.0, limits::TIMES),
        Level::Stretch | Level::Zoom => value.clamp(0.01, limits::TIMES),
        _ => value.clamp(0.0, 1.0),
    }
}

impl Body {
    pub(super) fn dress(&mut self, start: &Start) {
        let now = Tween::at_once(Time::ZERO);
        let numbers = [
            (Level::Size, start.size),
            (Level::Opacity, start.opacity),
            (Level::Shown, start.is_shown.into()),
            (Level::Brightness, start.brightness),
            (Level::Zoom, start.zoom),
        ];
        for (level, value) in numbers.into_iter().filter(|&(level, value)| value != usual(level)) {
            self.fade(0, level, value, &now);
        }
        if let Some(colour) = start.colour {
            self.paint(0, Some(colour), &now);
        }
    }

    pub fn level(&self, part: usize, level: Level, time: Time) -> f64 {
        if self.is_away && level == Level::Shown { 0.0 } else { self.own_level(part, level, time) }
    }

    /// Whatever place is showing.
    fn own_level(&self, part: usize, level: Level, time: Time) -> f64 {
        let found = self.levels.0.binary_search_by_key(&(level, part as u16), |(key, _)| *key);
        found.map_or(usual(level), |index| within_range(level, self.levels.0[index].1.at(time)))
    }

    /// False only if it looks just as its model does.
    pub fn has_looks(&self) -> bool {
        !self.levels.0.is_empty() || self.is_away
    }

    /// Along its own axes. Stretching keeps its volume.
    #[inline]
    pub fn scale(&self, time: Time) -> DVec3 {
        if self.levels.0.last().is_none_or(|((level, _), _)| *level < Level::Size) {
            return self.sides;
        }
        let stretch = self.level(0, Level::Stretch, time);
        self.sides
            * self.level(0, Level::Size, time)
            * DVec3::splat(stretch.sqrt().recip()).with_y(stretch)
    }

    /// Leaves `looks` empty if every part is plain.
    pub fn looks(&self, time: Time, looks: &mut Vec<Look>) {
        looks.clear();
        if self.is_away {
            looks.resize(self.model.parts.len(), Look { opacity: 0.0, ..Look::PLAIN });
        }
        for ((level, part), fade) in
            self.levels.0.iter().take_while(|((level, _), _)| *level <= Level::Shown)
        {
            looks.resize(self.model.parts.len(), Look::PLAIN);
            let look = &mut looks[usize::from(*part)];
            let value = within_range(*level, fade.at(time)) as f32;
            match look.paint.get_mut(*level as usize) {
                Some(channel) => *channel = value,
                None => look.opacity *= value,
            }
        }
    }

    /// The parts that a command on `top` reaches. A limb's colour stays on it, but what hangs from
    /// it fades with it.
    pub(super) fn reached(&self, top: usize, level: Level) -> Vec<usize> {
        let below = self.model.skeleton.subtree(top);
        match level {
            Level::Opacity | Level::Shown => below.collect(),
            Level::Size => vec![top],
            _ if level > Level::Shown => vec![0],
            _ if top > 0 => below.filter(|&part| self.model.posable_owner(part) == top).collect(),
            _ if self.model.role == Role::Lamp => vec![self.model.working_part()],
            _ => below.collect(),
        }
    }

    fn set_fade(&mut self, part: usize, level: Level, fade: Fade) {
        let levels = &mut self.levels.0;
        let key = (level, part as u16);
        // Or a copy that has been shown would have its looks worked out in every frame.
        let is_shown = level == Level::Shown && fade.is_jump_to(1.0);
        match levels.binary_search_by_key(&key, |(key, _)| *key) {
            Ok(index) if is_shown => _ = levels.remove(index),
            Err(_) if is_shown => {}
            Ok(index) => levels[index].1 = fade,
            Err(index) => levels.insert(index, (key, fade)),
        }
        self.cache.forget_pose();
    }

    pub(crate) fn fade(&mut self, top: usize, level: Level, to: f64, tween: &Tween) {
        for part in self.reached(top, level) {
            let from = tween
                .course
                .as_ref()
                .map_or_else(|| self.own_level(part, level, tween.start), |course| course.shown);
            self.set_fade(part, level, Fade::new(from, to, tween.clone()));
        }
        if level == Level::Size && top > 0 {
            self.measure_swell();
        }
    }

    /// What `top` shows of a level that it may have no entry of its own for.
    pub(crate) fn shown_level(&self, top: usize, level: Level, time: Time) -> f64 {
        self.level(self.reached(top, level)[0], level, time)
    }

    /// `None` takes the paint off.
    pub(crate) fn paint(&mut self, top: usize, colour: Option<[u8; 3]>, tween: &Tween) {
        for part in self.reached(top, Level::Paint) {
            let is_bare = self.level(part, Level::Paint, tween.start) == 0.0;
            for (index, level) in CHANNELS.into_iter().enumerate() {
                let shown = self.level(part, level, tween.start);
                let to = colour.map_or(shown, |colour| f64::from(colour[index]) / 255.0);
                self.set_fade(
                    part,
                    level,
                    Fade::new(if is_bare { to } else { shown }, to, tween.clone()),
                );
            }
        }
        self.fade(top, Level::Paint, colour.is_some().into(), tween);
    }
}

//! How a command spreads its change over its time.

use std::sync::Arc;

use runaway_curve::Curve;

use crate::Time;
use crate::ease::Ease;

/// When a command runs, and how it spreads its change.
#[derive(Clone, Debug)]
pub struct Tween {
    pub start: Time,
    pub end: Time,
    pub ease: Ease,
    /// With one, the change is whatever the curve says, as a multiple of 1.
    pub course: Option<Arc<Course>>,
}

/// A curve, as a change from the value that was shown when it began.
#[derive(Debug)]
pub struct Course {
    pub curve: Curve,
    pub shown: f64,
    /// Until this time of the curve's, it is still easing over from what was shown.
    pub lead_in: f64,
}

impl Course {
    #[inline(never)]
    fn change(&self, share: f64) -> f64 {
        let time = share * self.curve.span()[1];
        // An ease that winds up first gives a time before 0.
        let gap = if time < self.lead_in && self.lead_in > 0.0 {
            (self.shown - self.curve.at(0.0)) * (1.0 - Ease::Gentle.at(time / self.lead_in))
        } else {
            0.0
        };
        self.curve.at(time) + gap - self.shown
    }
}

impl Tween {
    pub fn new(start: Time, end: Time, ease: Ease) -> Self {
        Self { start, end, ease, course: None }
    }

    pub fn at_once(now: Time) -> Self {
        Self::new(now, now, Ease::Linear)
    }

    pub fn along(&self, course: Course) -> Self {
        Self { course: Some(course.into()), ..self.clone() }
    }

    /// The share of the change that is made by `time`.
    #[inline]
    pub fn done(&self, time: Time) -> f64 {
        self.at(time.share(self.start, self.end))
    }

    /// The share of the change that is made when this share of the time has gone.
    #[inline]
    pub fn at(&self, share: f64) -> f64 {
        self.change(self.ease.at(share))
    }

    /// The share of the change that is made when its ease has got this far.
    #[inline]
    pub fn change(&self, eased: f64) -> f64 {
        self.course.as_ref().map_or(eased, |course| course.change(eased))
    }

    /// Whether it changes at one rate throughout.
    pub fn is_steady(&self) -> bool {
        self.ease == Ease::Linear && self.course.is_none()
    }

    /// About the whole of its going to and fro, as a share of its change.
    pub fn sweep(&self) -> f64 {
        self.course.as_ref().map_or(1.0, |course| {
            course.curve.sweep() + (course.shown - course.curve.at(0.0)).abs()
        })
    }

    /// What it holds besides itself.
    pub fn bytes(&self) -> usize {
        self.course.as_ref().map_or(0, |course| course.curve.bytes())
    }
}

/// A number on its way to another. A later one takes over from an earlier one.
#[derive(Clone, Debug)]
pub struct Fade {
    from: f64,
    to: f64,
    tween: Tween,
}

impl Fade {
    pub fn still(value: f64) -> Self {
        Self { from: value, to: value, tween: Tween::at_once(Time::ZERO) }
    }

    /// `to` means nothing if the tween has a course.
    pub fn new(from: f64, to: f64, tween: Tween) -> Self {
        Self {
            from,
            to: tween.course.as_ref().map_or(to, |course| course.curve.at(f64::INFINITY)),
            tween,
        }
    }

    pub fn at(&self, time: Time) -> f64 {
        let whole = if self.tween.course.is_some() { 1.0 } else { self.to - self.from };
        if time >= self.tween.end { self.to } else { self.from + whole * self.tween.done(time) }
    }

    /// It is never above this, though its ease or its curve may overshoot.
    pub fn most(&self) -> f64 {
        self.from.max(self.to)
            + if self.tween.course.is_some() {
                self.tween.sweep()
            } else {
                (self.to - self.from).abs() / 2.0
            }
    }

    pub fn is_over(&self, time: Time) -> bool {
        time >= self.tween.end
    }

    /// Whether it takes no time to come to `value`.
    pub fn is_jump_to(&self, value: f64) -> bool {
        self.to == value && self.is_over(self.tween.start)
    }

    pub fn head_for(&mut self, to: f64, tween: &Tween) {
        *self = Self::new(self.at(tween.start), to, tween.clone());
    }

    pub fn freeze(&mut self, now: Time) {
        *self = Self::still(self.at(now));
    }

    pub fn bytes(&self) -> usize {
        self.tween.bytes()
    }
}

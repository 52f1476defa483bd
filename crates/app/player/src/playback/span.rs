//! The part of the timeline that is in view.

use runaway_runtime::Time;

use super::Player;

const SHORTEST_SECONDS: f64 = 0.05;
const LONGEST_SECONDS: f64 = 86_400.0;
/// A run with no known end is shown this long at first, and twice as long each time that it
/// outgrows that.
const FIRST_SECONDS: f64 = 10.0;
/// A run that ends later than this is shown as if it had no end, until it has been played or wound
/// that far.
const LONGEST_FIT_SECONDS: f64 = 900.0;

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f64,
    pub length: f64,
}

impl Span {
    pub fn first(self) -> Time {
        Time::from_seconds(self.start)
    }

    pub fn last(self) -> Time {
        self.time_at(1.0)
    }

    pub fn time_at(self, share: f64) -> Time {
        Time::from_seconds(self.start + self.length * share)
    }

    pub fn share_at(self, time: Time) -> f64 {
        (time.seconds() - self.start) / self.length
    }

    /// `factor` times closer, with the time at `share` staying where it is.
    pub fn zoomed(self, factor: f64, share: f64) -> Self {
        let length = (self.length / factor).clamp(SHORTEST_SECONDS, LONGEST_SECONDS);
        Self { start: self.start + (self.length - length) * share, length }.slid(0.0)
    }

    pub fn slid(self, share: f64) -> Self {
        Self { start: (self.start + self.length * share).max(0.0), ..self }
    }

    /// Turned to the page that has `time` on it, if this does not.
    pub(super) fn showing(self, time: Time) -> Self {
        if (self.first()..=self.last()).contains(&time) {
            self
        } else {
            Self { start: time.seconds(), ..self }.slid(-0.1)
        }
    }
}

impl Player {
    pub fn span(&self) -> Span {
        self.zoom.unwrap_or_else(|| self.whole_span())
    }

    pub fn whole_span(&self) -> Span {
        let so_far = FIRST_SECONDS
            * (self.latest.seconds() * 1.02 / FIRST_SECONDS).max(1.0).log2().ceil().exp2();
        let end =
            self.timeline().and_then(|timeline| timeline.ending()).map(|(end, _)| end.seconds());
        Span {
            start: 0.0,
            length: end
                .filter(|&end| end <= LONGEST_FIT_SECONDS.max(so_far))
                .unwrap_or(so_far)
                .max(SHORTEST_SECONDS),
        }
    }

    /// `None` shows the whole run. So does any span that has all of a finished run in it.
    pub fn set_zoom(&mut self, zoom: Option<Span>) {
        let end = self
            .timeline()
            .and_then(|timeline| timeline.ending())
            .map_or(f64::INFINITY, |(end, _)| end.seconds());
        let within = |span: Span| Span { start: span.start.min(end - span.length), ..span };
        self.zoom = zoom.filter(|span| span.length < end).map(within);
    }
}

//! Lowers the picture's quality when playing is slow, unless the user has chosen one.

use runaway_frame::Quality;
use runaway_platform::Page;
use runaway_words::tr;

pub const PREFERENCE: &str = "quality";
/// Frames that come further apart than this are slow: under 25 a second.
const SLOW_MILLISECONDS: f64 = 40.0;
/// A verdict takes at least this long and this many frames, so that one hitch changes nothing.
const TRIAL_MILLISECONDS: f64 = 1500.0;
const TRIAL_FRAMES: u32 = 5;

/// Each choice, with its name in the preferences.
pub const CHOICES: [(Option<Quality>, &str); 4] = [
    (None, "automatic"),
    (Some(Quality::Best), "best"),
    (Some(Quality::Medium), "medium"),
    (Some(Quality::Fastest), "fastest"),
];

pub fn label(choice: Option<Quality>) -> String {
    tr!(match choice {
        None => "quality-automatic",
        Some(Quality::Best) => "quality-best",
        Some(Quality::Medium) => "quality-medium",
        Some(Quality::Fastest) => "quality-fastest",
    })
}

#[derive(Default)]
pub struct AutoQuality {
    /// `None` leaves it to be found out.
    pub chosen: Option<Quality>,
    automatic: Quality,
    last_frame: Option<f64>,
    trial: Trial,
}

#[derive(Default)]
struct Trial {
    milliseconds: f64,
    frames: u32,
    slow_frames: u32,
}

impl AutoQuality {
    pub fn new(page: &dyn Page) -> Self {
        Self::preferring(page.preference(PREFERENCE).as_deref())
    }

    /// `stored` is the value of the [`PREFERENCE`].
    pub fn preferring(stored: Option<&str>) -> Self {
        let chosen = CHOICES.into_iter().find(|(_, name)| Some(*name) == stored);
        Self { chosen: chosen.and_then(|(quality, _)| quality), ..Self::default() }
    }

    pub fn choose(&mut self, chosen: Option<Quality>, page: &dyn Page) {
        *self = Self { chosen, ..Self::default() };
        if let Some((_, name)) = CHOICES.into_iter().find(|(quality, _)| *quality == chosen) {
            page.set_preference(PREFERENCE, name);
        }
    }

    pub fn current(&self) -> Quality {
        self.chosen.unwrap_or(self.automatic)
    }

    /// Another project may be lighter.
    pub fn start_afresh(&mut self) {
        self.automatic = Quality::Best;
    }

    /// Call in each frame, with its time and what the program took of the last one, both in
    /// milliseconds.
    pub fn watch(&mut self, is_playing: bool, now: f64, simulating: f64) {
        let last = std::mem::replace(&mut self.last_frame, is_playing.then_some(now));
        let Some(gap) = last.filter(|_| is_playing).map(|last| now - last) else { return };
        self.trial.milliseconds += gap;
        self.trial.frames += 1;
        // A coarser picture would not hurry a program that is hard at work.
        self.trial.slow_frames += u32::from(gap - simulating > SLOW_MILLISECONDS);
        if self.trial.milliseconds >= TRIAL_MILLISECONDS && self.trial.frames >= TRIAL_FRAMES {
            let Trial { frames, slow_frames, .. } = std::mem::take(&mut self.trial);
            if 3 * slow_frames > 2 * frames {
                self.automatic = if self.automatic == Quality::Best {
                    Quality::Medium
                } else {
                    Quality::Fastest
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// After playing frames that took these times, of which the program took `simulating`.
    fn after(chosen: Option<Quality>, gaps: &[f64], simulating: f64) -> Quality {
        let mut quality = AutoQuality { chosen, ..AutoQuality::default() };
        let mut now = 0.0;
        for gap in gaps {
            now += gap;
            quality.watch(true, now, simulating);
        }
        quality.current()
    }

    #[test]
    fn slow_drawing_lowers_the_quality_a_step_at_a_time() {
        assert_eq!(
            [20, 40, 400].map(|frames| after(None, &vec![60.0; frames], 1.0)),
            [Quality::Best, Quality::Medium, Quality::Fastest]
        );
    }

    #[test]
    fn a_hitch_a_busy_program_and_a_choice_all_leave_it_alone() {
        assert_eq!(
            after(None, &[16.0, 16.0, 9000.0, 16.0, 16.0, 16.0, 900.0, 16.0].repeat(20), 1.0),
            Quality::Best
        );
        assert_eq!(after(None, &[60.0; 200], 45.0), Quality::Best);
        assert_eq!(after(Some(Quality::Best), &[200.0; 200], 1.0), Quality::Best);
    }
}

//! The commands that keep to the tempo.

use runaway_program::table::{Choice, MusicOp};
use runaway_sound::{Drum, Instrument, Mood};

use super::staging::Given;
use super::{Fallible, Run};
use crate::{Sound, Time};

impl Run {
    /// Gives the command's end. Its beats have been turned into its tween's time.
    pub(super) fn make_music(&mut self, op: MusicOp, given: &Given<'_>) -> Fallible<Time> {
        let Given { values: [first, _, instrument, ..], tween, .. } = given;
        let now = self.now;
        match op {
            MusicOp::Tempo => self.stage.sounds.set_tempo(given.amount(0)?, now),
            MusicOp::Music => {
                let mood = Mood::ALL[self.choose(Choice::Mood, *first)?];
                self.stage.sounds.play_music(mood, given.amount(1)?, now);
            }
            MusicOp::StopMusic => self.stage.sounds.music.stop(),
            MusicOp::PlayDrum => {
                let drum = Drum::ALL[self.choose(Choice::Drum, *first)?];
                self.stage.sounds.play(Sound::Drum(drum), 1.0, None, now);
            }
            MusicOp::PlayBeats => {
                let instrument = Instrument::ALL[self.choose(Choice::Instrument, *instrument)?];
                let note = given.amount(0)? as f32;
                let seconds = (tween.end - now).seconds() as f32;
                self.stage.sounds.play(Sound::Note { instrument, note, seconds }, 1.0, None, now);
            }
            MusicOp::Rest => {}
            MusicOp::WaitForBeat => return Ok(self.stage.sounds.music.next_beat(now)),
        }
        Ok(tween.end)
    }
}

//! Loops of background music, a bar at a time.

use crate::Drum;
use crate::synth::{Sine, add, count, decay_step, hertz, phase_step};

/// The last notes of a bar ring into the next for this long.
const TAIL_SECONDS: f32 = 0.5;
/// At a very slow tempo a note is let go after this, which bounds the work of a bar.
const LONGEST_HOLD_SECONDS: f32 = 4.0;
/// A note's loudness and pitch are worked out once in this many samples.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Happy,
    Calm,
    Sad,
    Spooky,
    Action,
    Mystery,
    Party,
    Heroic,
}

/// One sine bends the phase of another, which gives overtones for the price of two look-ups.
#[derive(Clone, Copy)]
enum Patch {
    Marimba,
    Harp,
    Flute,
    Strings,
    Theremin,
    Chime,
    Brass,
    Synth,
    Bass,
}

/// For each patch: the bending wave's multiple of the pitch, in halves; how far it bends, in
/// hundredths of a cycle, and its decay; the note's attack, decay and release; and its vibrato, in
/// thousandths of the pitch. Times are in hundredths of a second, but attacks in thousandths.
const PATCHES: [[u8; 7]; 9] = [
    [8, 22, 4, 3, 30, 20, 0],
    [2, 22, 35, 4, 70, 45, 0],
    [2, 9, 200, 60, 250, 20, 5],
    [2, 20, 250, 200, 250, 35, 3],
    [4, 4, 250, 140, 250, 30, 20],
    [7, 16, 25, 3, 50, 45, 0],
    [2, 46, 120, 30, 200, 10, 3],
    [4, 30, 25, 4, 40, 6, 0],
    [2, 36, 30, 5, 90, 5, 0],
];

struct Score {
    /// The note of the tune's `1`.
    key: u8,
    /// Semitones above the key.
    scale: [u8; 7],
    /// What plays the tune, the chords, the figure and the bass, and how loudly, in thousandths.
    band: [(Patch, u8); 4],
    /// How loud the drums are, in thousandths.
    drums: u8,
    /// With spaces between: the chord of each bar; a bar each of the chords' rhythm, the figure,
    /// the bass, the drums, the drums of the last bar, and the small drums; then the tune's bars.
    ///
    /// A bar is shared evenly among its signs. `1` to `7` are steps of the scale, `a` to `g` the
    /// same an octave higher, and `A` to `G` an octave lower. They count from the key in the tune,
    /// and from the bar's chord in the rest. `-` holds and `.` rests. Drums are in [`DRUM_SIGNS`].
    text: &'static [u8],
}

/// In the order of [`Drum::ALL`].
const DRUM_SIGNS: &[u8; 10] = b"kshoctybwz";

const MAJOR: [u8; 7] = [0, 2, 4, 5, 7, 9, 11];
const MINOR: [u8; 7] = [0, 2, 3, 5, 7, 8, 10];
const HARMONIC_MINOR: [u8; 7] = [0, 2, 3, 5, 7, 8, 11];
const HUNGARIAN_MINOR: [u8; 7] = [0, 2, 3, 6, 7, 8, 11];
const MIXOLYDIAN: [u8; 7] = [0, 2, 4, 5, 7, 9, 10];

/// In the order of [`Mood::ALL`].
static SCORES: [Score; 8] = {
    use Patch::*;
    [
        Score {
            key: 72,
            scale: MAJOR,
            band: [(Marimba, 120), (Synth, 24), (Harp, 0), (Bass, 70)],
            drums: 130,
            text: b"15641451 ..1...1...1...1. . 1.5.1.53 k.c.kkc. k.c.kccc zzzzzzzz \
                3.5.a-53 2.5.7-5. 3.6.a-76 6-5-4-.. 3.5.a-bc a-6-4-6a b-7-5.67 a-5.1...",
        },
        Score {
            key: 65,
            scale: MAJOR,
            band: [(Flute, 62), (Strings, 11), (Harp, 34), (Flute, 40)],
            drums: 0,
            text: b"14146425 1 15abc-a5 1 . . . \
                5---3-2- 1---6--- 5--3235- 6-----.. a---7-6- 6---5-4- 4--32-1- 2-----..",
        },
        Score {
            key: 69,
            scale: MINOR,
            band: [(Harp, 95), (Strings, 20), (Harp, 24), (Strings, 38)],
            drums: 0,
            text: b"16374145 1 .5a5 1 . . . \
                5---4-3- 3-----21 5---7-5- 4-----.. 6---5-4- 3---2-1- 4--32-1- 2---G---",
        },
        Score {
            key: 69,
            scale: HUNGARIAN_MINOR,
            band: [(Theremin, 56), (Strings, 14), (Chime, 26), (Strings, 46)],
            drums: 170,
            text: b"11661765 1 ..e.c.e. 1 k..k............ k..k....k..k.... . \
                5-----4- 5-6-5--- a-----7- 6-----.. 3-4-5-a- 7---4--- 6-5-3--- 2---G---",
        },
        Score {
            key: 64,
            scale: MINOR,
            band: [(Brass, 58), (Brass, 20), (Synth, 24), (Bass, 58)],
            drums: 170,
            text: b"11671145 1..1..1......... a5a5b5a5c5a5b5a5 1.111.111.111a1a \
                k..ks.k..kk.s..k k..ks.k.sststttt hhhhhhho \
                1--3--5- 4-3-2-3. 1--3--6- 7-6-5-4. a--7--5- 7-a-5-.. 6--5--4- 5.5.7-b-",
        },
        Score {
            key: 67,
            scale: HARMONIC_MINOR,
            band: [(Chime, 85), (Marimba, 24), (Harp, 0), (Bass, 90)],
            drums: 70,
            text: b"11416455 ...1.... . 1.3.5.3. ..w...w. ..w..www h..h.hh..h.h \
                ..1.23.. 5.6.5... ..4.56.. 5.3.1... ..6.a.6. 4.6.b-a. 7-..5.6. 5.4.3.2.",
        },
        Score {
            key: 67,
            scale: MAJOR,
            band: [(Synth, 70), (Brass, 20), (Marimba, 20), (Bass, 62)],
            drums: 190,
            text: b"64156415 1-.1-.1-..1-.1-. .a.c.e.c 1a1a1a1a kkkk k...k...k.s.ssss .oco.oco \
                6.6a.6c. b.a.6-.. 5.5a.5c. b-.7.5.. 6.6a.6c. d.c.a-6. c.cb.a5. b-b-7.5.",
        },
        Score {
            key: 62,
            scale: MIXOLYDIAN,
            band: [(Brass, 66), (Strings, 18), (Brass, 20), (Bass, 58)],
            drums: 140,
            text: b"17416471 1 5..5555..5.. 1-.11-5. t..t t.t.tttt s..ssss..s.s \
                1--35-a- 7--64--- 6--46-a- 5-----55 6--7a-c- d--ca-6- 7--ab-7- a-----..",
        },
    ]
};

impl Mood {
    pub const ALL: [Self; 8] = {
        use Mood::*;
        [Happy, Calm, Sad, Spooky, Action, Mystery, Party, Heroic]
    };
    /// In a bar.
    pub const BEATS: u32 = 4;
    /// In the loop.
    pub const BARS: u32 = 8;

    /// How long a bar is heard for. Its end overlaps the start of the next.
    pub fn rings_for(tempo: f32) -> f32 {
        bar_seconds(tempo) + TAIL_SECONDS
    }

    /// `tempo` is in beats a minute, from 20 to 400.
    pub fn bar(self, bar: u32, tempo: f32) -> Vec<f32> {
        let score = &SCORES[self as usize];
        let bar = (bar % Self::BARS) as usize;
        let mut stand = Stand {
            score,
            seconds: bar_seconds(tempo),
            sine: Sine::new(),
            mix: vec![0.0; count(Self::rings_for(tempo))],
        };
        let chord = score.text[bar].wrapping_sub(b'1') as i32;
        // The higher chords are played from below, so that the band stays under the tune.
        let root = if chord > 3 { chord - 7 } else { chord };
        stand.play(0, 7 + bar, 0);
        for above in [0, 2, 4] {
            stand.play(1, 1, (chord + above) % 7 - 7);
        }
        stand.play(2, 2, root - 7);
        stand.play(3, 3, root - 14);
        stand.beat(if bar == Self::BARS as usize - 1 { 5 } else { 4 }, 1.0);
        stand.beat(6, 0.45);
        stand.mix
    }
}

fn bar_seconds(tempo: f32) -> f32 {
    // Unlike `clamp`, this takes NaN for the slowest tempo.
    60.0 * Mood::BEATS as f32 / if tempo > 20.0 { tempo.min(400.0) } else { 20.0 }
}

/// A bar that is being played.
struct Stand {
    score: &'static Score,
    seconds: f32,
    sine: Sine,
    mix: Vec<f32>,
}

impl Stand {
    fn signs(&self, word: usize) -> &'static [u8] {
        self.score.text.split(|&sign| sign == b' ').nth(word).unwrap_or_default()
    }

    /// Has one of the band play a word of the score, some steps of the scale above the key.
    fn play(&mut self, player: usize, word: usize, raised: i32) {
        let signs = self.signs(word);
        let each = self.seconds / signs.len() as f32;
        let (patch, volume) = self.score.band[player];
        for (index, &sign) in signs.iter().enumerate() {
            let octave = match sign {
                b'A'..=b'G' => -7,
                b'1'..=b'7' => 0,
                b'a'..=b'g' => 7,
                _ => continue,
            };
            // The low bits of `1`, `a` and `A` are the same. Counting from four octaves down keeps
            // every step above zero.
            let step = (i32::from(sign & 7) - 1 + octave + raised + 28) as usize;
            let note = usize::from(self.score.key + self.score.scale[step % 7]) + step / 7 * 12;
            let held = 1 + signs[index + 1..].iter().take_while(|&&next| next == b'-').count();
            let (start, seconds) = (index as f32 * each, held as f32 * each);
            self.note(patch, hertz(note as f32 - 48.0), start, seconds, f32::from(volume) / 1000.0);
        }
    }

    fn note(&mut self, patch: Patch, hertz: f32, start: f32, seconds: f32, mut volume: f32) {
        let setting = |index: usize| f32::from(PATCHES[patch as usize][index]) / 100.0;
        let fall = |index: usize| decay_step(setting(index) / BLOCK as f32);
        let (mut bend, bend_fall, volume_fall) = (setting(1) * u32::MAX as f32, fall(2), fall(4));
        let (attack, release) = (count(setting(3) / 10.0) as f32, count(setting(5)) as f32);
        let length = count(seconds.min(LONGEST_HOLD_SECONDS) + setting(5));
        let (mut phase, mut bender, mut gain) = (0_u32, 0_u32, 0.0);
        let sine = &self.sine;
        let rest = self.mix.get_mut(count(start)..).unwrap_or_default();
        let mut done = 0;
        for block in rest.as_chunks_mut::<BLOCK>().0.iter_mut().take(length / BLOCK) {
            done += BLOCK;
            let left = (length / BLOCK * BLOCK - done) as f32;
            let shape = (done as f32 / attack).min(left / release).min(1.0);
            let slope = (volume * shape - gain) / BLOCK as f32;
            let vibrato = sine.at(phase_step(5.5).wrapping_mul(done as u32)) * setting(6) / 10.0;
            let step = phase_step(hertz * (1.0 + vibrato));
            let bender_step = (step / 2).wrapping_mul(u32::from(PATCHES[patch as usize][0]));
            for sample in block {
                phase = phase.wrapping_add(step);
                bender = bender.wrapping_add(bender_step);
                gain += slope;
                let bent = phase.wrapping_add_signed((sine.at(bender) * bend) as i32);
                *sample += sine.at(bent) * gain;
            }
            bend *= bend_fall;
            volume *= volume_fall;
        }
    }

    fn beat(&mut self, word: usize, gain: f32) {
        let signs = self.signs(word);
        let gain = gain * f32::from(self.score.drums) / 1000.0;
        for (drum, drum_sign) in Drum::ALL.iter().zip(DRUM_SIGNS) {
            let mut samples = Vec::new();
            for (index, sign) in signs.iter().enumerate() {
                if sign != drum_sign {
                    continue;
                }
                if samples.is_empty() {
                    samples = drum.samples();
                }
                let share = index as f32 / signs.len() as f32;
                let is_on_a_beat = (index * Mood::BEATS as usize).is_multiple_of(signs.len());
                let accent = if is_on_a_beat { 1.0 } else { 0.7 };
                add(&mut self.mix, share * self.seconds, &samples, gain * accent);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_score_has_all_its_words_and_only_known_signs() {
        for score in &SCORES {
            let words: Vec<_> = score.text.split(|&sign| sign == b' ').collect();
            assert_eq!(words.len(), 7 + Mood::BARS as usize);
            assert_eq!(words[0].len(), Mood::BARS as usize);
            for (index, word) in words.into_iter().enumerate() {
                let known: &[u8] = match index {
                    0 => b"1234567",
                    4..=6 => b"kshoctybwz.",
                    _ => b"1234567abcdefgABCDEFG-.",
                };
                assert!(word.iter().all(|sign| known.contains(sign)));
                assert!([1, 4, 8, 12, 16].contains(&word.len()));
            }
        }
    }
}

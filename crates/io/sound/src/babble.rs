//! Speech without words: a sung vowel for every few letters of a text, and a mouth to match.

use std::f32::consts::{PI, TAU};
use std::iter::{Peekable, Take};
use std::str::Chars;

use crate::RATE;
use crate::synth::{Noise, Oscillator, add, count, record};

const LONGEST_SECONDS: f32 = 12.0;
/// Far more than can be said in [`LONGEST_SECONDS`]. It bounds the work on a text of spaces.
const MOST_CHARACTERS: usize = 2000;
const SYLLABLE_SECONDS: f32 = 0.14;
const PEAK: f32 = 0.45;

/// For a, e, i, o and u: the two lowest resonances of a mouth, in tens of hertz, and how far it
/// opens, as a percentage.
const VOWELS: [[u8; 3]; 5] =
    [[80, 125, 100], [52, 190, 75], [33, 235, 50], [52, 90, 85], [35, 80, 55]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Throat {
    /// The usual pitch: about 110 for a man, and 300 for a child.
    pub hertz: f32,
    pub is_robot: bool,
}

struct Syllable {
    start: f32,
    seconds: f32,
    vowel: [u8; 3],
    /// The same letters always give the same number, and so the same sound.
    hash: u32,
    starts_with_hiss: bool,
    /// The share by which its pitch rises.
    glide: f32,
}

/// Digits count as letters. It goes by whole blocks of Unicode, since the exact tables are a large
/// download.
fn is_letter(character: char) -> bool {
    let is_sign = matches!(
        u32::from(character),
        ..0xC0 | 0xD7 | 0xF7 | 0x60C | 0x61F | 0x964
            | 0x2000..0x2C00 | 0x2E00..0x3040 | 0xE000..0xF900
            | 0xFE00..0xFF10 | 0xFF1A..0xFF21 | 0x1F000..0x20000
    );
    character.is_ascii_alphanumeric() || !is_sign
}

struct Syllables<'a> {
    characters: Peekable<Take<Chars<'a>>>,
    time: f32,
    limit: f32,
}

impl<'a> Syllables<'a> {
    fn new(text: &'a str, seconds: f32) -> Self {
        let limit = if seconds > 0.0 { seconds.min(LONGEST_SECONDS) } else { 0.0 };
        Self { characters: text.chars().take(MOST_CHARACTERS).peekable(), time: 0.0, limit }
    }

    fn next_if_letter_is(&mut self, wanted: bool) -> Option<char> {
        self.characters.next_if(|&character| is_letter(character) == wanted)
    }

    fn next(&mut self) -> Option<Syllable> {
        while self.next_if_letter_is(false).is_some() {}
        let first = *self.characters.peek().filter(|_| self.time < self.limit)?;
        // A digit, or a sign of the East Asian scripts, is a syllable by itself.
        let letters = if first <= '9' || first >= '\u{3040}' { 1 } else { 3 };
        let (mut hash, mut vowel) = (0_u32, None);
        for _ in 0..letters {
            let Some(letter) = self.next_if_letter_is(true) else { break };
            let small = u32::from(letter.to_ascii_lowercase());
            hash = (hash ^ small).wrapping_mul(0x9E37_79B9);
            vowel = vowel.or(b"aeiou".iter().position(|&vowel| u32::from(vowel) == small));
        }
        let (mut pause, mut glide) = (0.0_f32, -0.04);
        while let Some(mark) = self.next_if_letter_is(false) {
            let (seconds, rise) = match mark {
                '?' | '？' | '؟' => (0.3, 0.5),
                '!' | '！' => (0.3, 0.12),
                '.' | '。' | '…' | '।' | '\n' => (0.3, -0.18),
                ',' | ';' | ':' | '—' | '、' | '，' | '،' => (0.18, 0.06),
                '\'' | '’' => (0.0, 0.0),
                _ => (0.03, 0.0),
            };
            // In "?!" it is the question that is heard.
            if seconds > pause || rise > 0.4 {
                (pause, glide) = (seconds, rise);
            }
        }
        // The last syllable of a phrase is drawn out.
        let natural = SYLLABLE_SECONDS + pause / 3.0;
        let start = self.time;
        self.time += natural + pause;
        Some(Syllable {
            start,
            seconds: natural.min(self.limit - start),
            vowel: VOWELS[vowel.unwrap_or((hash >> 16) as usize) % VOWELS.len()],
            hash,
            starts_with_hiss: first.is_ascii() && b"cfhjkpstxz".contains(&(first as u8 | 0x20)),
            glide,
        })
    }
}

/// How long [`babble`] sounds for: what the text takes at a natural pace, but no longer than
/// `seconds`, or than 12. It is 0 if there is nothing to say.
pub fn babble_seconds(text: &str, seconds: f32) -> f32 {
    let mut syllables = Syllables::new(text, seconds);
    let mut end = 0.0;
    while let Some(syllable) = syllables.next() {
        end = syllable.start + syllable.seconds;
    }
    syllables.limit.min(end)
}

/// How open the mouth is, from 0 to 1, `at` seconds into [`babble`].
pub fn mouth(text: &str, seconds: f32, at: f32) -> f32 {
    let mut syllables = Syllables::new(text, seconds);
    while let Some(syllable) = syllables.next().filter(|syllable| syllable.start < at) {
        if at < syllable.start + syllable.seconds {
            let share = (at - syllable.start) / syllable.seconds;
            return 4.0 * share * (1.0 - share) * syllable.strength() * syllable.opening();
        }
    }
    0.0
}

/// There is always at least one sample, since a browser refuses a sound with none.
pub fn babble(text: &str, seconds: f32, throat: Throat) -> Vec<f32> {
    let mut mix = vec![0.0; count(babble_seconds(text, seconds)) + 1];
    let mut syllables = Syllables::new(text, seconds);
    while let Some(syllable) = syllables.next() {
        let gain = syllable.strength() * (0.6 + 0.4 * syllable.opening());
        add(&mut mix, syllable.start, &syllable.samples(throat), gain);
    }
    mix
}

impl Syllable {
    fn opening(&self) -> f32 {
        f32::from(self.vowel[2]) / 100.0
    }

    /// One that is cut short is weak, so that neither the mouth nor the sound jumps.
    fn strength(&self) -> f32 {
        (self.seconds / SYLLABLE_SECONDS).min(1.0)
    }

    fn samples(&self, throat: Throat) -> Vec<f32> {
        let usual = if throat.hertz > 50.0 { throat.hertz.min(1000.0) } else { 50.0 };
        let lilt = if throat.is_robot { 0.0 } else { (self.hash >> 29) as f32 * 0.03 - 0.1 };
        let glide = if throat.is_robot && self.glide < 0.4 { 0.0 } else { self.glide };
        // A higher voice comes from a smaller mouth.
        let size = (usual / 150.0).sqrt().sqrt();
        let mut low = Resonance::new(f32::from(self.vowel[0]) * 10.0 * size);
        let mut high = Resonance::new(f32::from(self.vowel[1]) * 10.0 * size);
        let (mut cords, mut motor) = (Oscillator::default(), Oscillator::default());
        let mut noise = Noise::new();
        record(self.seconds, PEAK, &mut |time| {
            let share = time / self.seconds;
            let hertz = usual * (1.0 + lilt + glide * share * share);
            let phase = cords.phase(hertz);
            // A saw that takes three samples to fall, since a sheer one would whistle.
            let mut buzz = phase.min((1.0 - phase) * RATE as f32 / (3.0 * hertz)) - 0.5;
            if throat.is_robot {
                buzz *= motor.phase(usual / 2.0) - 0.5;
            }
            let voice = low.ring(buzz) + 1.4 * high.ring(buzz) + 0.15 * buzz;
            let is_hissing = self.starts_with_hiss && share < 0.2;
            let hiss = if is_hissing { noise.below(4000.0) * (0.2 - share) * 0.4 } else { 0.0 };
            voice * (6.0 * share * (1.0 - share)).min(1.0) + hiss
        })
    }
}

/// Lets through only what is near one pitch.
struct Resonance {
    tuning: f32,
    low: f32,
    band: f32,
}

impl Resonance {
    fn new(hertz: f32) -> Self {
        Self { tuning: 2.0 * (PI * hertz / RATE as f32).sin(), low: 0.0, band: 0.0 }
    }

    #[inline(always)]
    fn ring(&mut self, sample: f32) -> f32 {
        const WIDTH: f32 = TAU * 180.0 / RATE as f32;
        self.low += self.tuning * self.band;
        self.band += WIDTH * (sample - self.band) - self.tuning * self.low;
        self.band
    }
}

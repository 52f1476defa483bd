//! WAV files. Recordings are kept as IMA ADPCM, at four bits a sample: it needs no codec of the
//! browser's, any sound program opens it, and any moment of it can be decoded by itself.

use audio_codec_algorithms::{AdpcmImaState, decode_adpcm_ima, encode_adpcm_ima};

use crate::RATE;
use crate::resample::resample;

/// [`Wav::samples`] stops here, so that a small file cannot ask for all the memory there is.
pub const LONGEST_WAV_SECONDS: u32 = 20 * 60;

const LOWEST_RATE: u32 = 4000;
const HIGHEST_RATE: u32 = 192_000;
const PCM: u32 = 1;
const IMA_ADPCM: u32 = 0x11;
/// The real format is further on in the header.
const EXTENSIBLE: u32 = 0xFFFE;
/// A block of ADPCM starts with a whole sample and the size of the next step.
const BLOCK_HEADER: usize = 4;
const FULL_SCALE: f32 = 32768.0;

/// Mono IMA ADPCM, or 16-bit PCM with any number of channels.
#[derive(Clone, Copy)]
pub struct Wav<'a> {
    data: &'a [u8],
    rate: u32,
    is_compressed: bool,
    /// In bytes: a block of ADPCM, or a sample of every channel. Never 0.
    block: usize,
    /// In samples of one channel.
    length: usize,
}

fn number(bytes: &[u8], at: usize, size: usize) -> Option<u32> {
    let digits = bytes.get(at..at + size)?;
    Some(digits.iter().rfold(0, |number, &digit| number << 8 | u32::from(digit)))
}

/// How many samples there are in a block of ADPCM, or in the start of one.
fn samples_in(bytes: usize) -> usize {
    bytes.checked_sub(BLOCK_HEADER).map_or(0, |rest| 2 * rest + 1)
}

impl<'a> Wav<'a> {
    /// Reads only the header. A file that is cut short gives what there is of it.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.starts_with(b"RIFF") {
            return None;
        }
        let mut rest = bytes.get(8..)?.strip_prefix(b"WAVE")?;
        let (mut format, mut stated_length) = (None, None);
        // Real files have a handful of chunks.
        for _ in 0..64 {
            let size = number(rest, 4, 4)? as usize;
            let (name, body) = (rest.first_chunk::<4>()?, rest.get(8..)?);
            let chunk = body.get(..size).unwrap_or(body);
            match name {
                b"fmt " => format = Some(chunk),
                b"fact" => stated_length = number(chunk, 0, 4).filter(|&length| length > 0),
                b"data" => return Self::new(format?, chunk, stated_length),
                _ => {}
            }
            rest = body.get(chunk.len() + size % 2..)?;
        }
        None
    }

    fn new(format: &[u8], data: &'a [u8], stated_length: Option<u32>) -> Option<Self> {
        let short = |at| number(format, at, 2);
        let kind = if short(0)? == EXTENSIBLE { short(24)? } else { short(0)? };
        let (channels, block) = (short(2)? as usize, short(12)? as usize);
        let rate =
            number(format, 4, 4).filter(|rate| (LOWEST_RATE..=HIGHEST_RATE).contains(rate))?;
        let length = match (kind, short(14)?) {
            (PCM, 16) if channels > 0 && block == 2 * channels => data.len() / block,
            (IMA_ADPCM, 4) if channels == 1 && block > BLOCK_HEADER => {
                let all = data.len() / block * samples_in(block) + samples_in(data.len() % block);
                stated_length.map_or(all, |stated| all.min(stated as usize))
            }
            _ => return None,
        };
        Some(Self { data, rate, is_compressed: kind == IMA_ADPCM, block, length })
    }

    pub fn seconds(&self) -> f64 {
        self.length as f64 / f64::from(self.rate)
    }

    /// Samples a second, in the file.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Whether it is ADPCM, which browsers cannot decode.
    pub fn is_compressed(&self) -> bool {
        self.is_compressed
    }

    /// How far a mouth would be open at this time, from 0 to 1.
    pub fn loudness(&self, at_seconds: f64) -> f32 {
        if !(0.0..self.seconds()).contains(&at_seconds) {
            return 0.0;
        }
        let (middle, reach) =
            ((at_seconds * f64::from(self.rate)) as usize, self.rate as usize / 50);
        let mut power = 0.0;
        self.decode(middle.saturating_sub(reach), middle + reach, &mut |sample| {
            power += sample * sample;
        });
        // The hiss of a room leaves the mouth shut, and a usual voice opens it wide.
        ((power / (2 * reach) as f32).sqrt().sqrt() * 3.0 - 0.3).clamp(0.0, 1.0)
    }

    /// In one channel, at [`RATE`].
    pub fn samples(&self) -> Vec<f32> {
        let length = self.length.min((LONGEST_WAV_SECONDS * self.rate) as usize);
        let mut samples = Vec::with_capacity(length);
        self.decode(0, length, &mut |sample| samples.push(sample));
        if self.rate == RATE {
            return samples;
        }
        resample(&samples, f64::from(self.rate) / f64::from(RATE), 4)
    }

    fn decode(&self, start: usize, end: usize, take: &mut dyn FnMut(f32)) {
        let end = end.min(self.length);
        let each = if self.is_compressed { samples_in(self.block) } else { 1 };
        let mut index = start / each * each;
        while index < end {
            let block = self.data.get(index / each * self.block..).unwrap_or_default();
            if !self.is_compressed {
                let channels = block.get(..self.block).unwrap_or_default().as_chunks().0;
                let sum: f32 =
                    channels.iter().map(|&pair| f32::from(i16::from_le_bytes(pair))).sum();
                take(sum / channels.len() as f32 / FULL_SCALE);
                index += 1;
                continue;
            }
            let &[low, high, step_index, _, ref codes @ ..] = block else { return };
            let mut state =
                AdpcmImaState { predictor: i16::from_le_bytes([low, high]), step_index };
            for place in 0..each.min(end - index) {
                if index + place >= start {
                    take(f32::from(state.predictor) / FULL_SCALE);
                }
                if let Some(pair) = codes.get(place / 2) {
                    decode_adpcm_ima(pair >> (place % 2 * 4), &mut state);
                }
            }
            index += each;
        }
    }
}

/// Writes `samples`, which are at [`RATE`], as IMA ADPCM at `rate`: half a byte a sample.
pub fn write_wav(samples: &[f32], rate: u32) -> Vec<u8> {
    const BLOCK: usize = 512;
    let rate = rate.clamp(LOWEST_RATE, HIGHEST_RATE);
    let samples = resample(samples, f64::from(RATE) / f64::from(rate), 16);
    let each = samples_in(BLOCK);
    let size = (samples.len().div_ceil(each) * BLOCK) as u32;

    let pair = |low: u32, high: usize| (low | (high as u32) << 16).to_le_bytes();
    let header = [
        *b"RIFF",
        size.saturating_add(52).to_le_bytes(),
        *b"WAVE",
        *b"fmt ",
        20_u32.to_le_bytes(),
        pair(IMA_ADPCM, 1),
        rate.to_le_bytes(),
        (rate * BLOCK as u32 / each as u32).to_le_bytes(),
        pair(BLOCK as u32, 4),
        pair(2, each),
        *b"fact",
        4_u32.to_le_bytes(),
        (samples.len() as u32).to_le_bytes(),
        *b"data",
        size.to_le_bytes(),
    ];
    let mut bytes = header.as_flattened().to_vec();
    let mut state = AdpcmImaState::new();
    for block in samples.chunks(each) {
        // The last block is filled with silence, since some programs drop one that is short.
        let sample = |index: usize| block.get(index).map_or(0, |value| (value * FULL_SCALE) as i16);
        state.predictor = sample(0);
        bytes.extend(state.predictor.to_le_bytes());
        bytes.extend([state.step_index, 0]);
        for index in (1..each).step_by(2) {
            let first = encode_adpcm_ima(sample(index), &mut state);
            bytes.push(first | encode_adpcm_ima(sample(index + 1), &mut state) << 4);
        }
    }
    bytes
}

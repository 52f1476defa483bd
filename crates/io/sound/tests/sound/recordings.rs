use runaway_sound::{RATE, Treatment, Wav, fade_ends, level, peaks, without_silence, write_wav};

use crate::{count, peak, rms, seconds, strength, tone};

fn round_trip(samples: &[f32], rate: u32) -> Vec<f32> {
    Wav::read(&write_wav(samples, rate)).expect("a WAV").samples()
}

/// In stereo at 32 000, with a chunk of odd length before the samples.
fn pcm(samples: &[f32]) -> Vec<u8> {
    let mut bytes = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x02\0\0\x7d\0\0\0\xf4\x01\0\x04\0\x10\0\
        LIST\x01\0\0\0x\0data\xff\xff\xff\xff"
        .to_vec();
    bytes.extend(
        samples
            .iter()
            .flat_map(|sample| [((sample * 32767.0) as i16).to_le_bytes(), [0; 2]])
            .flatten(),
    );
    bytes
}

#[test]
fn a_recording_comes_back_as_it_was_written() {
    let samples = tone(440.0, 1.0, 0.5);
    for rate in [16_000, 22_050, RATE, 48_000] {
        let back = round_trip(&samples, rate);
        assert!(back.len().abs_diff(samples.len()) <= 2, "{rate}");
        let errors: Vec<_> = samples.iter().zip(back).map(|(a, b)| a - b).collect();
        assert!(rms(&errors) < 0.015, "{rate} {}", rms(&errors));
    }
    assert!(write_wav(&samples, 16_000).len() < 8300);
    assert!(round_trip(&[], 16_000).is_empty());
}

#[test]
fn what_is_too_high_for_the_rate_is_taken_off_and_does_not_fold_down() {
    assert!(rms(&round_trip(&tone(9000.0, 0.5, 0.5), 16_000)) < 0.01);
    assert!(strength(&round_trip(&tone(5000.0, 0.5, 0.5), 16_000), 5000.0) > 0.45);
}

#[test]
fn channels_are_mixed() {
    let bytes = pcm(&tone(440.0, 0.5, 0.8));
    let wav = Wav::read(&bytes).unwrap();
    assert_eq!((wav.is_compressed(), wav.seconds()), (false, 0.5));
    assert!((strength(&wav.samples(), 440.0) - 0.4).abs() < 0.01);
}

#[test]
fn loudness_follows_the_sound() {
    let samples = [tone(200.0, 0.5, 0.005), tone(200.0, 0.5, 0.5), tone(200.0, 0.5, 0.1)].concat();
    for bytes in [write_wav(&samples, 16_000), pcm(&samples)] {
        let wav = Wav::read(&bytes).unwrap();
        assert_eq!([-1.0, 0.25, 1.6, f64::NAN].map(|at| wav.loudness(at)), [0.0; 4]);
        assert!(wav.loudness(0.75) > 0.9 && (0.2..0.6).contains(&wav.loudness(1.25)));
    }
}

#[test]
fn a_damaged_file_gives_nothing_or_what_is_there() {
    let mut seed = 1_u32;
    let mut random = move || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize
    };
    let samples = tone(300.0, 0.08, 0.5);
    for whole in [write_wav(&samples, 16_000), pcm(&samples[..300])] {
        for round in 0..4000 {
            let mut bytes = whole.clone();
            for _ in 0..round % 4 {
                bytes[random() % 70] = [0, 1, 255, random() as u8][random() % 4];
            }
            bytes.truncate(random() % (2 * whole.len()));
            let Some(wav) = Wav::read(&bytes) else { continue };
            let samples = wav.samples();
            assert!(peak(&samples) < 2.0);
            assert!((f64::from(seconds(&samples)) - wav.seconds()).abs() < 1e-3);
            assert!((0.0..=1.0).contains(&wav.loudness(wav.seconds() * 0.99)));
        }
    }
}

#[test]
fn the_pitch_changes_and_the_timing_does_not() {
    let samples = [vec![0.0; count(0.5)], tone(200.0, 1.0, 0.5), vec![0.0; count(0.5)]].concat();
    for (treatment, hertz) in [(Treatment::Higher, 300.0), (Treatment::Lower, 150.0)] {
        let changed = treatment.apply(&samples);
        let middle = &changed[count(0.9)..count(1.1)];
        assert!(strength(middle, hertz) > 0.45 && strength(middle, 200.0) < 0.02, "{treatment:?}");
        assert!(peak(&changed[..count(0.45)]) + peak(&changed[count(1.55)..]) < 0.01);
    }
    let robot = Treatment::Robot.apply(&samples);
    assert!(strength(&robot, 200.0) < 0.02 && rms(&robot) > 0.1 && peak(&robot) < 0.501);
}

#[test]
fn any_length_can_be_edited() {
    for length in [0, 1, 2, 639, 640, 641, 5000] {
        let mut samples = tone(200.0, 1.0, 0.5)[..length].to_vec();
        for treatment in Treatment::ALL {
            assert_eq!(treatment.apply(&samples).len(), length);
        }
        level(&mut samples);
        fade_ends(&mut samples);
        assert!(without_silence(&samples).is_none_or(|range| range.end <= length));
        assert_eq!([0, 7].map(|columns| peaks(&samples, columns).len()), [0, 7]);
    }
}

#[test]
fn a_quiet_voice_is_found_and_brought_up_despite_a_click() {
    let hiss = tone(3000.0, 1.0, 0.001);
    let mut samples = [&hiss[..], &tone(200.0, 1.0, 0.03), &hiss].concat();
    samples[100] = 1.0;
    assert_eq!(without_silence(&samples), Some(count(0.9)..count(2.2)));
    level(&mut samples);
    assert!(rms(&samples[count(1.0)..count(2.0)]) > 0.19 && peak(&samples) <= 0.9);
    assert_eq!(without_silence(&hiss), None);
}

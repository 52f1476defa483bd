use runaway_sound::Mood;

use crate::{count, peak, rms, seconds, strength};

/// The loop and its first bar again, overlapped as the mixer does it.
fn played(mood: Mood, tempo: f32) -> Vec<f32> {
    let each = count(60.0 * Mood::BEATS as f32 / tempo);
    let mut mix = vec![0.0; each * Mood::BARS as usize + count(Mood::rings_for(tempo))];
    for bar in 0..=Mood::BARS {
        let samples = mood.bar(bar % Mood::BARS, tempo);
        for (mixed, sample) in mix[bar as usize * each..].iter_mut().zip(samples) {
            *mixed += sample;
        }
    }
    mix
}

#[test]
fn bars_start_and_end_in_silence_at_any_tempo_so_they_join_without_a_click() {
    for mood in Mood::ALL {
        for tempo in [20.0, 120.0, 400.0, 0.0, f32::NAN, f32::INFINITY] {
            for bar in [0, 3, 7, u32::MAX] {
                let samples = mood.bar(bar, tempo);
                assert!((seconds(&samples) - Mood::rings_for(tempo)).abs() < 1e-3);
                let ends = [samples[0], peak(&samples[samples.len() - 32..])];
                assert!(peak(&ends) < 0.002, "{mood:?} {tempo} {bar}");
            }
        }
    }
}

#[test]
fn every_mood_is_about_as_loud_and_leaves_room_for_speech() {
    for mood in Mood::ALL {
        let loudness = rms(&played(mood, 120.0));
        assert!((0.04..0.07).contains(&loudness), "{mood:?} {loudness}");
        for tempo in [60.0, 120.0, 400.0] {
            assert!(peak(&played(mood, tempo)) < 0.45, "{mood:?} {tempo}");
        }
    }
}

#[test]
fn every_tune_starts_on_its_note() {
    let first_notes = [(Mood::Happy, 659.26), (Mood::Sad, 659.26), (Mood::Calm, 523.25)];
    for (mood, hertz) in first_notes {
        let samples = &mood.bar(0, 120.0)[..count(0.4)];
        for other in [hertz * 1.0595, hertz / 1.0595] {
            assert!(strength(samples, hertz) > 5.0 * strength(samples, other), "{mood:?}");
        }
    }
}

#[test]
fn each_bar_differs_from_the_one_before() {
    let bars = Mood::ALL.map(|mood| (0..Mood::BARS).map(move |bar| mood.bar(bar, 400.0)));
    let bars: Vec<_> = bars.into_iter().flatten().collect();
    assert!(bars.windows(2).all(|pair| pair[0] != pair[1]));
}

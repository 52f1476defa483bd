use runaway_sound::{Throat, babble, babble_seconds, mouth};

use crate::{count, peak, rms, seconds};

const CHILD: Throat = Throat { hertz: 260.0, is_robot: false };
const TEXTS: [&str; 6] =
    ["Hello there, who are you?", "¿Qué tal?", "Привет, мир!", "你好。再见", "مرحبا بك", "3 2 1"];

/// By the delay at which the sound is most like itself.
fn period(samples: &[f32]) -> usize {
    let likeness = |delay: usize| samples.iter().zip(&samples[delay..]).map(|(a, b)| a * b).sum();
    (70..170).max_by(|&a, &b| f32::total_cmp(&likeness(a), &likeness(b))).unwrap_or(0)
}

#[test]
fn any_script_is_heard_from_any_throat_without_a_click() {
    for text in TEXTS {
        for hertz in [f32::NAN, 0.0, 110.0, 400.0, 1e9] {
            for is_robot in [false, true] {
                let samples = babble(text, 5.0, Throat { hertz, is_robot });
                assert!(rms(&samples) > 0.03 && peak(&samples) <= 0.5, "{text} {hertz}");
                assert!(peak(&[samples[0], samples[samples.len() - 1]]) < 0.01);
                assert!((seconds(&samples) - babble_seconds(text, 5.0)).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn the_mouth_moves_smoothly_and_is_open_when_there_is_sound() {
    for text in TEXTS {
        for limit in [0.145, 0.5, 5.0] {
            let (end, samples) = (babble_seconds(text, limit), babble(text, limit, CHILD));
            let open = |at: f32| mouth(text, limit, at);
            assert_eq!([-1.0, 0.0, end, end + 1.0, f32::NAN].map(open), [0.0; 5]);
            for at in (0..(end * 1000.0) as u32).map(|step| step as f32 / 1000.0) {
                assert!((0.0..=1.0).contains(&open(at)));
                assert!((open(at) - open(at + 0.001)).abs() < 0.04);
                let near = &samples[count(at)..(count(at) + 160).min(samples.len())];
                assert!(open(at) < 0.4 || peak(near) > 0.05, "{text} {at}");
                assert!(open(at) > 0.0 || near[0].abs() < 0.01, "{text} {at}");
            }
        }
    }
}

#[test]
fn a_question_rises_and_a_comma_pauses() {
    let ending = |text| {
        let samples = babble(text, 5.0, CHILD);
        period(&samples[samples.len() - count(0.06)..])
    };
    assert!(ending("Me?") * 5 < ending("Me.") * 4);
    assert!(babble_seconds("oh, no", 5.0) > babble_seconds("oh no", 5.0) + 0.15);
}

#[test]
fn it_stops_when_its_time_is_up() {
    let long = "la".repeat(500_000);
    assert_eq!(babble_seconds(&long, 2.0), 2.0);
    assert_eq!(babble_seconds(&long, f32::INFINITY), 12.0);
    assert!(babble_seconds("Hi", 10.0) < 0.3);
}

#[test]
fn with_nothing_to_say_or_no_time_it_is_silent() {
    let spaces = " ".repeat(1 << 20);
    let cases =
        [("", 2.0), ("...", 2.0), ("🙂?", 2.0), (&spaces, 2.0), ("a", -1.0), ("a", f32::NAN)];
    for (text, limit) in cases {
        assert_eq!(babble(text, limit, CHILD), [0.0]);
        assert_eq!([babble_seconds(text, limit), mouth(text, limit, 0.07)], [0.0; 2]);
    }
}

use runaway_sound::{Drum, Effect, Instrument};

use crate::{peak, rms, strength};

#[test]
fn every_effect_and_drum_can_be_heard_never_clips_and_starts_and_ends_in_silence() {
    let effects = Effect::ALL.map(|effect| (format!("{effect:?}"), effect.samples()));
    let drums = Drum::ALL.map(|drum| (format!("{drum:?}"), drum.samples()));
    for (name, samples) in effects.into_iter().chain(drums) {
        assert!(rms(&samples) > 0.03 && peak(&samples) <= 0.6 + 1e-6, "{name}");
        assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01, "{name}");
    }
}

#[test]
fn a_drum_lasts_as_long_as_it_says() {
    for drum in Drum::ALL {
        assert!((crate::seconds(&drum.samples()) - drum.seconds()).abs() < 1e-3, "{drum:?}");
    }
}

#[test]
fn every_instrument_is_in_tune() {
    for instrument in Instrument::ALL {
        let samples = instrument.samples(69.0, 0.5);
        assert!(
            [415.3, 466.2]
                .iter()
                .all(|&other| strength(&samples, 440.0) > 10.0 * strength(&samples, other)),
            "{instrument:?}"
        );
    }
}

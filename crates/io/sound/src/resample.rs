//! Changes the number of samples in a second.

use std::f32::consts::PI;

/// The filter is worked out for this many places between one sample and the next.
const PLACES: usize = 64;

/// Takes a sample every `stride` samples, through a Lanczos filter with `lobes` on each side. More
/// lobes are slower, and cut more sharply what is too high for the new rate.
pub(crate) fn resample(samples: &[f32], stride: f64, lobes: usize) -> Vec<f32> {
    if stride == 1.0 {
        return samples.to_vec();
    }
    // The cut is a little below the highest pitch that is left, so that its slope ends there.
    let width = if stride > 1.0 { stride as f32 * 1.08 } else { 1.0 };
    let reach = (lobes as f32 * width) as usize + 1;
    let taps = 2 * reach;
    let mut filters = vec![0.0; PLACES * taps];
    for (index, weight) in filters.iter_mut().enumerate() {
        let place = (index / taps) as f32 / PLACES as f32;
        let angle = PI * ((index % taps + 1) as f32 - reach as f32 - place) / width;
        let window = angle / lobes as f32;
        if angle == 0.0 {
            *weight = 1.0 / width;
        } else if window.abs() < PI {
            *weight = angle.sin() / angle * window.sin() / window / width;
        }
    }
    let mut resampled = vec![0.0; (samples.len() as f64 / stride) as usize];
    for (index, sum) in resampled.iter_mut().enumerate() {
        let place = (index as f64 * stride * PLACES as f64) as u64;
        let filter = &filters[place as usize % PLACES * taps..][..taps];
        let first = ((place / PLACES as u64) as usize + 1).wrapping_sub(reach);
        let mut tap = 0;
        // An iterator would not be inlined in a build that is made small.
        while tap < taps {
            let at = first.wrapping_add(tap);
            if at < samples.len() {
                *sum += samples[at] * filter[tap];
            }
            tap += 1;
        }
    }
    resampled
}

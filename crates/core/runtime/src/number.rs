//! Arithmetic that agrees with what is printed: ten steps of 0.1 are 1, in every way that a program
//! can ask.

use std::cmp::Ordering;

use runaway_program::text::number_text;

/// Numbers that differ by less than this share of the larger are equal, unless both are whole.
const NOISE: f64 = 1e-11;
/// A place or an angle that is closer to 0 than this is 0.
const LEAST_MEASURE: f64 = 1e-9;

#[inline(always)]
fn is_whole(number: f64) -> bool {
    number.trunc() == number
}

#[inline(always)]
pub(crate) fn are_equal(left: f64, right: f64) -> bool {
    // Quicker than `max`, which must look out for what is not a number.
    let gap = (left - right).abs();
    let is_noise = gap < NOISE * left.abs() || gap < NOISE * right.abs();
    left == right || is_noise && !(is_whole(left) && is_whole(right))
}

#[inline(always)]
pub(crate) fn compare(left: f64, right: f64) -> Ordering {
    if are_equal(left, right) {
        Ordering::Equal
    } else if left < right {
        Ordering::Less
    } else {
        Ordering::Greater
    }
}

/// Whether `tidy` is what `number` would have been without rounding. Past 10¹¹ even a half is equal
/// to its whole neighbours, but it is no accident.
fn is_noise_on(tidy: f64, number: f64) -> bool {
    are_equal(tidy, number) && (tidy - number).abs() < 1e-3
}

/// The whole number that `number` only just misses, or else itself.
#[inline]
pub(crate) fn settled(number: f64) -> f64 {
    if is_whole(number) {
        return number;
    }
    Some(number.round()).filter(|&whole| is_noise_on(whole, number)).unwrap_or(number)
}

#[inline(always)]
pub(crate) fn sum(left: f64, right: f64) -> f64 {
    let sum = left + right;
    if is_whole(sum) { sum } else { fractional_sum(left, right) }
}

/// Drift is dropped at each whole number that a count passes, so it cannot pile up.
#[inline(never)]
fn fractional_sum(left: f64, right: f64) -> f64 {
    if are_equal(left, -right) {
        return 0.0;
    }
    let sum = left + right;
    let whole = (sum + 0.5_f64.copysign(sum)) as i64 as f64;
    // A tiny step is not drift, or adding it again and again would get nowhere.
    let is_drift = (whole - sum).abs() < 1e-6 * left.abs().min(right.abs());
    if is_drift && are_equal(whole, sum) { whole } else { sum }
}

/// As in Python, it takes the sign of the divisor.
#[inline(never)]
pub(crate) fn remainder(left: f64, right: f64) -> f64 {
    let left = settled(left);
    let right = settled(right);
    let is_exact = is_whole(left) && is_whole(right);
    let fits = |number: f64| number.abs() < 1e18;
    // Integers give the same answer many times sooner.
    let remainder = if is_exact && right != 0.0 && fits(left) && fits(right) {
        ((left as i64 % right as i64) as f64).copysign(left)
    } else {
        left % right
    };
    if !is_exact && right != 0.0 && is_whole(settled(left / right)) {
        0.0
    } else if remainder != 0.0 && (remainder < 0.0) != (right < 0.0) {
        remainder + right
    } else {
        remainder
    }
}

/// As in Python, it rounds down. It agrees with [`remainder`].
#[inline(never)]
pub(crate) fn quotient(left: f64, right: f64) -> f64 {
    ((settled(left) - remainder(left, right)) / settled(right)).round()
}

#[inline(never)]
pub(crate) fn power(base: f64, exponent: f64) -> f64 {
    libm::pow(base, settled(exponent))
}

/// To so many decimal places, or if they are negative to tens, hundreds and so on.
pub(crate) fn round_to(number: f64, places: f64) -> f64 {
    let scale = libm::pow(10.0, places.abs().min(300.0));
    match number * scale {
        _ if places < 0.0 => round(number / scale) * scale,
        scaled if scaled.is_finite() && !is_whole(number) => round(scaled) / scale,
        _ => number,
    }
}

/// Halves go away from 0, even those that fall just short.
pub(crate) fn round(number: f64) -> f64 {
    if is_whole(number) { number } else { (settled(number * 2.0) / 2.0).round() }
}

/// A place, a distance or an angle as it is read.
#[inline]
pub(crate) fn measure(number: f64) -> f64 {
    if number.abs() < LEAST_MEASURE { 0.0 } else { number }
}

/// A number as `print` shows it. Rounding noise in the last digits is hidden, so that 0.1 + 0.2
/// shows as 0.3.
pub fn number_words(number: f64) -> String {
    let number = settled(number);
    if is_whole(number) {
        return number_text(number);
    }
    let rounded = |decimals: usize| format!("{number:.decimals$e}").parse().unwrap_or(number);
    // Any number is equal to its first 12 digits, so only a much shorter one is taken as meant.
    let short = Some(rounded(7)).filter(|&short| is_noise_on(short, number));
    let long = || Some(rounded(10)).filter(|&long| long == rounded(14));
    number_text(short.or_else(long).unwrap_or(number))
}

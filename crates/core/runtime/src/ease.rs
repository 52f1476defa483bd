/// How a command spreads its change over its time. In the order of `Choice::Ease`'s words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ease {
    Gentle,
    Linear,
    In,
    Out,
    Anticipate,
    Overshoot,
    Bounce,
}

impl Ease {
    pub const ALL: [Self; 7] = [
        Self::Gentle,
        Self::Linear,
        Self::In,
        Self::Out,
        Self::Anticipate,
        Self::Overshoot,
        Self::Bounce,
    ];

    /// No ease goes faster than so many times the linear one.
    pub(crate) const STEEPEST: f64 = 6.0;

    /// The share of the change made when the share `u` of the time has gone. Exactly 0 at 0, and 1
    /// at 1.
    #[inline]
    pub fn at(self, u: f64) -> f64 {
        // Dips to about −0.13 before it rises.
        let wind_up = |u: f64| u * u * (3.0 * u - 2.0);
        match self {
            Self::Gentle => u * u * (3.0 - 2.0 * u),
            Self::Linear => u,
            Self::In => u * u,
            Self::Out => 1.0 - (1.0 - u) * (1.0 - u),
            Self::Anticipate => wind_up(u),
            Self::Overshoot => 1.0 - wind_up(1.0 - u),
            Self::Bounce => {
                // A fall that lasts 1, then hops that last 1 and 0.5, all under one gravity.
                let t = u * 2.5;
                let (peak_at, height) = match t {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 0.25),
                    _ => (2.25, 0.0625),
                };
                1.0 - height + (t - peak_at) * (t - peak_at)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use runaway_program::table::Choice;

    use super::*;

    #[test]
    fn every_ease_runs_from_0_to_1_without_a_jump() {
        assert_eq!(Ease::ALL.len(), Choice::Ease.words().len());
        for ease in Ease::ALL {
            assert_eq!((ease.at(0.0), ease.at(1.0)), (0.0, 1.0), "{ease:?}");
            let step =
                |at: i32| ease.at(f64::from(at + 1) / 1000.0) - ease.at(f64::from(at) / 1000.0);
            assert!((0..1000).all(|at| step(at).abs() < Ease::STEEPEST / 1000.0), "{ease:?}");
        }
    }
}

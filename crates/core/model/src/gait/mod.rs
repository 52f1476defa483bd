//! How a model's legs move by themselves, when it is steered or told to `auto_walk`.

mod fitted;

use glass_case::Axis;
use serde::Deserialize as _;
use serde_json::Value;

use crate::{Model, Name};

/// What `"gait"` in `model.json` says.
#[derive(Debug, Default)]
pub struct Gait {
    pub walk: Cycle,
    pub run: Cycle,
    /// In the air.
    pub leap: Cycle,
}

#[derive(Clone, Debug, Default)]
pub struct Cycle {
    /// How far one whole cycle takes it.
    pub metres: f64,
    /// How far its body is above where it stands.
    pub rise: Loop,
    pub swings: Vec<Swing>,
}

/// Degrees that are added to one axis of one part.
#[derive(Clone, Debug)]
pub struct Swing {
    pub part: usize,
    pub axis: Axis,
    pub degrees: Loop,
}

/// Values that are evenly spaced round a cycle.
#[derive(Clone, Debug, Default)]
pub struct Loop {
    values: Vec<f64>,
    /// In cycles.
    delay: f64,
}

impl Loop {
    fn read(written: &Value) -> Option<Self> {
        let one = written.as_f64().map(|value| vec![value]);
        let values = one.or_else(|| Vec::deserialize(written).ok())?;
        values.iter().all(|value| value.abs() <= 1e3).then_some(Self { values, delay: 0.0 })
    }

    /// On a Catmull-Rom curve through the values.
    pub fn at(&self, cycles: f64) -> f64 {
        let count = self.values.len();
        if count == 0 {
            return 0.0;
        }
        let along = (cycles - self.delay).rem_euclid(1.0) * count as f64;
        let [a, b, c, d] =
            [count - 1, 0, 1, 2].map(|on| self.values[(along as usize + on) % count]);
        let t = along.fract();
        b + t / 2.0 * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }

    /// For the other side, which steps half a cycle later.
    fn mirrored(&self, axis: Axis) -> Self {
        let sign = if axis == Axis::Pitch { 1.0 } else { -1.0 };
        Self { values: self.values.iter().map(|value| value * sign).collect(), delay: 0.5 }
    }
}

impl Cycle {
    fn read(written: &Value, model: &Model) -> Option<Self> {
        let mut cycle = Self { metres: 1.0, ..Self::default() };
        let keys = written.as_object()?;
        for (key, value) in keys {
            match key.as_str() {
                "metres" => cycle.metres = value.as_f64().filter(|&metres| metres >= 0.01)?,
                "rise" => cycle.rise = Loop::read(value)?,
                _ => {
                    let own = Swing::read(key, Loop::read(value)?, model)?;
                    let other =
                        Some(key.replace("left", "right")).filter(|it| !keys.contains_key(it));
                    let degrees = own.degrees.mirrored(own.axis);
                    cycle.swings.push(own);
                    cycle
                        .swings
                        .extend(other.and_then(|other| Swing::read(&other, degrees, model)));
                }
            }
        }
        Some(cycle)
    }
}

impl Swing {
    /// `key` is a part's dotted name, and then an axis.
    fn read(key: &str, degrees: Loop, model: &Model) -> Option<Self> {
        let mut path: Vec<_> = key.split('.').map(Name::new).collect();
        let last = path.pop()?;
        let axis = Axis::ALL.into_iter().find(|axis| axis.name() == last.key())?;
        Some(Self { part: model.find(&path)?, axis, degrees })
    }
}

impl Gait {
    /// `None` if it is not written as docs/authors/models.md says.
    pub(crate) fn read(written: &Value, model: &Model) -> Option<Self> {
        let walk = Cycle::read(written.get("walk")?, model)?;
        let read = |key, usual| written.get(key).map_or(Some(usual), |it| Cycle::read(it, model));
        Some(Self { run: read("run", walk.clone())?, leap: read("leap", Cycle::default())?, walk })
    }
}

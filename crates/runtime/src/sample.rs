//! A moment of a run as JSON, for `runaway run --json` and the page's `sample()`.

use serde_json::{Map, Value as Json, json};

use crate::{Run, Stage, Time};

/// Whole numbers are written without a point.
pub(crate) fn json_number(number: f64) -> Json {
    const EXACT: f64 = 9_007_199_254_740_992.0;
    if number.fract() == 0.0 && number.abs() < EXACT { (number as i64).into() } else { number.into() }
}

impl Stage {
    /// The scene at `time`, with no variables.
    pub fn sample(&self, time: Time) -> Json {
        let mut parts = Map::new();
        for body in self.bodies() {
            for (part, position, angles) in body.readings(time) {
                let (position, angles) = (position.to_array().map(json_number), angles.0.map(json_number));
                parts.insert(
                    body.model.dotted_name(&body.name, part),
                    json!({ "position": position, "angles": angles }),
                );
            }
        }
        json!({ "time": time.seconds(), "parts": parts, "variables": {} })
    }
}

impl Run {
    pub fn sample(&self) -> Json {
        let mut sample = self.stage().sample(self.now());
        sample["variables"] = self.variables_as_json().into();
        sample
    }
}

//! What makes one playing of a program differ from another.

use serde_json::{Value as Json, json};

use crate::{Input, Key, PartRef, Time};

#[derive(Clone, Debug, PartialEq)]
pub struct Take {
    pub seed: u64,
    /// In the order of their times.
    pub inputs: Vec<(Time, Input)>,
}

impl Take {
    /// Before anyone has touched anything.
    pub fn new(seed: u64) -> Self {
        Self { seed, inputs: Vec::new() }
    }

    /// As share links carry it. The seed is text, since JSON's numbers cannot all hold one.
    pub fn to_json(&self) -> Json {
        let input = |&(Time(time), input): &(Time, Input)| match input {
            Input::Press(key) => json!([time, "press", key.name()]),
            Input::Release(key) => json!([time, "release", key.name()]),
            Input::Click(part) => json!([time, "click", part.numbers()]),
        };
        let inputs: Vec<_> = self.inputs.iter().map(input).collect();
        json!({ "seed": self.seed.to_string(), "inputs": inputs })
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let input = |entry: &Json| {
            let key = || Key::named(entry[2].as_str()?);
            let input = match entry[1].as_str()? {
                "press" => Input::Press(key()?),
                "release" => Input::Release(key()?),
                "click" => Input::Click(PartRef::from_numbers(
                    serde_json::from_value(entry[2].clone()).ok()?,
                )),
                _ => return None,
            };
            Some((Time(entry[0].as_i64().filter(|time| (0..Time::NEVER.0).contains(time))?), input))
        };
        let inputs: Vec<_> = json["inputs"].as_array()?.iter().map(input).collect::<Option<_>>()?;
        let seed = json["seed"].as_str()?.parse().ok()?;
        inputs.is_sorted_by_key(|&(time, _)| time).then_some(Self { seed, inputs })
    }
}

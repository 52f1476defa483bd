//! What makes one playing of a program differ from another.

use serde_json::{Value as Json, json};

use crate::{Input, Key, PartRef, Place, Time};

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
        let input = |(Time(time), input): &(Time, Input)| match input {
            Input::Press(key) => json!([time, "press", key.name()]),
            Input::Release(key) => json!([time, "release", key.name()]),
            Input::Click(part) => json!([time, "click", part.numbers()]),
            Input::ClickCopy(part, number) => json!([time, "click", part.numbers(), number]),
            Input::Pointer { at, is_pressed } => {
                json!([time, if *is_pressed { "drag" } else { "point" }, at.0])
            }
            Input::Stick(tilt) => json!([time, "stick", tilt]),
            Input::Button(text) => json!([time, "button", **text]),
            Input::Answer(text) => json!([time, "answer", **text]),
            Input::Reply(text) => json!([time, "reply", **text]),
        };
        let inputs: Vec<_> = self.inputs.iter().map(input).collect();
        json!({ "seed": self.seed.to_string(), "inputs": inputs })
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let input = |entry: &Json| {
            let text = || entry[2].as_str();
            let number = |place: usize| i32::try_from(entry[2][place].as_i64()?).ok();
            let input = match entry[1].as_str()? {
                "press" => Input::Press(Key::named(text()?)?),
                "release" => Input::Release(Key::named(text()?)?),
                "click" => {
                    let part = PartRef::from_numbers((
                        number(0)?.try_into().ok()?,
                        number(1)?.try_into().ok()?,
                        number(2)?.try_into().ok()?,
                    ));
                    match entry[3].as_u64() {
                        Some(copy) => Input::ClickCopy(part, copy.try_into().ok()?),
                        None => Input::Click(part),
                    }
                }
                word @ ("point" | "drag") => Input::Pointer {
                    at: Place([number(0)?, number(1)?, number(2)?]),
                    is_pressed: word == "drag",
                },
                "stick" => Input::Stick([number(0)?.try_into().ok()?, number(1)?.try_into().ok()?]),
                "button" => Input::Button(text()?.into()),
                "answer" => Input::Answer(text()?.into()),
                "reply" => Input::Reply(text()?.into()),
                _ => return None,
            };
            Some((Time(entry[0].as_i64().filter(|time| (0..Time::NEVER.0).contains(time))?), input))
        };
        let inputs: Vec<_> = json["inputs"].as_array()?.iter().map(input).collect::<Option<_>>()?;
        let seed = json["seed"].as_str()?.parse().ok()?;
        inputs.is_sorted_by_key(|&(time, _)| time).then_some(Self { seed, inputs })
    }
}

//! `model.json`, as its author wrote it.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::ModelFault;

const FORMAT: usize = 1;

/// The top level describes the body, and each entry of `parts` describes a part with the same keys.
#[derive(Debug, Deserialize)]
pub struct Description {
    pub extends: Option<String>,
    pub pivot: Option<[f32; 3]>,
    /// Whether the model is raised or lowered to stand on the ground, whatever the length of its legs.
    pub stand: Option<bool>,
    #[serde(default)]
    pub name: String,
    pub mesh: Option<String>,
    pub yaw: Option<Turn>,
    pub pitch: Option<Turn>,
    pub roll: Option<Turn>,
    pub at: Option<At>,
    pub rest: Option<[f64; 3]>,
    /// An earlier sibling that this part repeats.
    pub copy: Option<String>,
    /// An earlier sibling that this part repeats on the other side.
    pub mirror: Option<String>,
    #[serde(default)]
    pub parts: Vec<Description>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected true, false or [least, most]")]
pub enum Turn {
    Free(bool),
    Limited([f64; 2]),
}

/// Where a part's pivot sits on its parent.
#[derive(Clone, Copy, Debug)]
pub enum At {
    End,
    Shares([f32; 3]),
    Metres([f32; 3]),
}

impl<'de> Deserialize<'de> for At {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AtVisitor)
    }
}

struct AtVisitor;

impl<'de> Visitor<'de> for AtVisitor {
    type Value = At;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#""end", {"box": [x, y, z]} or [x, y, z]"#)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<At, E> {
        if word == "end" { Ok(At::End) } else { Err(E::invalid_value(de::Unexpected::Str(word), &self)) }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<At, A::Error> {
        Deserialize::deserialize(de::value::SeqAccessDeserializer::new(numbers)).map(At::Metres)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<At, A::Error> {
        #[derive(Deserialize)]
        struct Shares {
            r#box: [f32; 3],
        }
        Shares::deserialize(de::value::MapAccessDeserializer::new(entries)).map(|shares| At::Shares(shares.r#box))
    }
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, ModelFault> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<usize>,
        }
        // The version first: a newer file may be shaped in a way that this one cannot read.
        match serde_json::from_str::<Version>(text).map_err(json_fault)?.format {
            Some(format) if format > FORMAT => Err(ModelFault::NewerFormat { format }),
            _ => serde_json::from_str(text).map_err(json_fault),
        }
    }
}

fn json_fault(error: serde_json::Error) -> ModelFault {
    let words = error.to_string();
    let reason = words.rsplit_once(" at line ").map_or(words.as_str(), |(reason, _)| reason);
    ModelFault::Json { line: error.line(), reason: reason.to_owned() }
}

//! `model.json`, as its author wrote it.

use std::fmt;

use glam::Vec3;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{DEEPEST, Folder, ModelError, ModelFault};

const FORMAT: usize = 1;

/// The top level describes the body, and each entry of `parts` describes a part.
///
/// Lengths and points are in the units and the axes of the model's files, before `scale`, `forward`
/// and `up`.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Description {
    /// Tells it from the others while the tree is changed. The body's is 0.
    #[serde(skip)]
    pub id: usize,
    #[serde(skip)]
    pub line: Option<usize>,

    // Only for the body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extends: Option<String>,
    /// A glTF file whose nodes the parts take.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forward: Option<Direction>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up: Option<Direction>,
    /// The point of the source that becomes the body's origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<[f32; 3]>,
    /// Whether the model is raised or lowered to stand on the ground, whatever the length of its
    /// legs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stand: Option<bool>,

    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// An earlier sibling that this part repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy: Option<String>,
    /// An earlier sibling that this part repeats on the other side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mirror: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<NodeName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<At>,
    /// The parent's socket to use, if not the one of the part's own name. Empty for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub socket: Option<String>,
    /// The point that it turns about, from its own origin. Its shape stays where it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pivot: Option<[f32; 3]>,
    /// A turn that is made before the axes are lined up, so that they are not turned with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pose: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rest: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pitch: Option<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll: Option<Turn>,
    /// Keys that are not read here. They are kept when the description is written again.
    #[serde(flatten)]
    pub others: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Description>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected true, false or [least, most]")]
pub enum Turn {
    Free(bool),
    Limited([f64; 2]),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a node's name or number")]
pub enum NodeName {
    Name(String),
    Index(usize),
}

/// One of the six ways along the axes of a model's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Direction {
    #[serde(rename = "+x")]
    X,
    #[serde(rename = "-x")]
    NegX,
    #[serde(rename = "+y")]
    Y,
    #[serde(rename = "-y")]
    NegY,
    #[serde(rename = "+z")]
    Z,
    #[serde(rename = "-z")]
    NegZ,
}

impl Direction {
    const ALL: [Self; 6] = [Self::X, Self::NegX, Self::Y, Self::NegY, Self::Z, Self::NegZ];

    pub fn vector(self) -> Vec3 {
        Vec3::AXES[self as usize / 2] * if (self as usize).is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    pub fn nearest(way: Vec3) -> Self {
        Self::ALL
            .into_iter()
            .max_by(|a, b| a.vector().dot(way).total_cmp(&b.vector().dot(way)))
            .unwrap_or(Self::Z)
    }
}

/// Where a part's origin sits on its parent.
#[derive(Clone, Copy, Debug)]
pub enum At {
    End,
    Shares([f32; 3]),
    Point([f32; 3]),
}

#[derive(Deserialize, Serialize)]
struct Shares {
    r#box: [f32; 3],
}

impl Serialize for At {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::End => "end".serialize(serializer),
            Self::Shares(shares) => Shares { r#box: shares }.serialize(serializer),
            Self::Point(point) => point.serialize(serializer),
        }
    }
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
        if word == "end" {
            Ok(At::End)
        } else {
            Err(E::invalid_value(de::Unexpected::Str(word), &self))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<At, A::Error> {
        Deserialize::deserialize(de::value::SeqAccessDeserializer::new(numbers)).map(At::Point)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<At, A::Error> {
        Shares::deserialize(de::value::MapAccessDeserializer::new(entries))
            .map(|shares| At::Shares(shares.r#box))
    }
}

impl Description {
    pub fn body() -> Self {
        Self { format: Some(FORMAT), ..Self::default() }
    }

    /// A part that turns freely on every axis.
    pub fn free(name: String) -> Self {
        let free = Some(Turn::Free(true));
        Self { name, yaw: free, pitch: free, roll: free, ..Self::default() }
    }

    pub fn parse(text: &str) -> Result<Self, ModelError> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<usize>,
        }
        fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ModelError> {
            let mut reader = serde_json::Deserializer::from_slice(text.as_bytes());
            // A long chain of bones nests deeper than serde_json allows. `part_lines` has checked
            // the depth.
            reader.disable_recursion_limit();
            T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value)).map_err(
                |error| ModelError {
                    line: Some(error.line()),
                    ..ModelFault::Json { reason: runaway_words::json_reason(&error) }
                        .in_file(Folder::DESCRIPTION)
                },
            )
        }
        let mut lines = part_lines(text)?.into_iter();
        // The version first: a newer file may be shaped in a way that this one cannot read.
        if let Some(format) = read::<Version>(text)?.format.filter(|&format| format > FORMAT) {
            return Err(ModelFault::NewerFormat { format }.in_file(Folder::DESCRIPTION));
        }
        let mut body: Self = read(text)?;
        body.renumber();
        body.for_each_mut(&mut |each| each.line = lines.next());
        Ok(body)
    }

    /// Each part on a line of its own, with its children under it.
    pub fn write(&self) -> String {
        fn lines(mut description: Description, depth: usize, text: &mut String) {
            let parts = std::mem::take(&mut description.parts);
            // Strings, numbers and maps with text keys always serialise.
            let own = serde_json::to_string(&description).unwrap_or_default();
            let Some(keys) = own.strip_suffix('}').filter(|_| !parts.is_empty()) else {
                return *text += &own;
            };
            *text += &format!("{keys}{}\"parts\":[", if keys.len() > 1 { "," } else { "" });
            for (index, part) in parts.into_iter().enumerate() {
                *text +=
                    &format!("{}\n{}", if index == 0 { "" } else { "," }, "  ".repeat(depth + 1));
                lines(part, depth + 1, text);
            }
            *text += &format!("\n{}]}}", "  ".repeat(depth));
        }
        let mut text = String::new();
        lines(self.clone(), 0, &mut text);
        text + "\n"
    }

    pub fn renumber(&mut self) {
        let mut ids = 0..;
        self.for_each_mut(&mut |each| each.id = ids.next().unwrap_or_default());
    }

    /// It, and all below it, parents first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            pending.pop().inspect(|next| pending.extend(next.parts.iter().rev()))
        })
    }

    pub fn for_each_mut(&mut self, change: &mut impl FnMut(&mut Self)) {
        change(self);
        for part in &mut self.parts {
            part.for_each_mut(change);
        }
    }

    /// Whether it is a `copy` or a `mirror` of a sibling.
    pub fn is_repeat(&self) -> bool {
        self.copy.is_some() || self.mirror.is_some()
    }

    pub fn turns(&self) -> [Option<Turn>; 3] {
        [self.yaw, self.pitch, self.roll]
    }

    /// A fault in what it says itself.
    pub fn fault(&self, fault: ModelFault) -> ModelError {
        ModelError { line: self.line, ..self.blame(fault.in_file(Folder::DESCRIPTION)) }
    }

    /// A fault in a file that it names.
    pub fn blame(&self, error: ModelError) -> ModelError {
        ModelError { part: error.part.or(Some(self.name.clone()).filter(|_| self.id > 0)), ..error }
    }
}

/// The line on which the body and each part begins, parents first. serde_json gives lines only for
/// its own errors.
fn part_lines(text: &str) -> Result<Vec<usize>, ModelError> {
    // For each bracket that is open, whether it is a list of parts.
    let mut open = vec![true];
    let mut lines = Vec::new();
    let mut line = 1;
    let mut letters = text.char_indices();
    let mut last_text = "";
    while let Some((start, letter)) = letters.next() {
        match letter {
            '\n' => line += 1,
            '"' => {
                let mut is_escaped = false;
                let end = letters.find(|&(_, next)| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = next == '\\';
                        next == '"'
                    }
                });
                last_text = &text[start + 1..end.map_or(text.len(), |(end, _)| end)];
            }
            '{' | '[' if open.len() > 2 * DEEPEST + 3 => {
                return Err(ModelError {
                    line: Some(line),
                    ..ModelFault::TooDeep { most: DEEPEST }.in_file(Folder::DESCRIPTION)
                });
            }
            '{' | '[' => {
                if letter == '{' && open.last() == Some(&true) {
                    lines.push(line);
                }
                open.push(letter == '[' && last_text == "parts");
            }
            '}' | ']' => _ = open.pop(),
            _ => {}
        }
    }
    Ok(lines)
}

//! The controls that a lesson's step can ring.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Names are the same in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point<Name = String> {
    /// A command in the palette, by its [word](crate::word).
    Command(Name),
    /// Any other block in the palette, by its word.
    Block(Name),
    /// A row of the Character Model Tree, by its dotted name.
    Part(Name),
    /// A tab of the palette's rail, by its English name or by that of a category on it.
    More(Name),
    Play,
    Text,
    Program,
    Stage,
    Timeline,
    Monitor,
    /// The button that begins posing by hand.
    Pose,
    /// The door of the Scene room.
    Scene,
}

impl Point {
    /// `None` if it names no control. Such a step is still shown, and rings nothing.
    pub fn parse(written: &str) -> Option<Self> {
        let (kind, name) = written.split_once(' ').unwrap_or((written, ""));
        Some(match (kind, name) {
            ("command", name) => Self::Command(name.to_owned()),
            ("block", name) => Self::Block(name.to_owned()),
            ("part", name) => Self::Part(name.to_owned()),
            ("more", name) => Self::More(name.to_owned()),
            ("play", "") => Self::Play,
            ("text", "") => Self::Text,
            ("program", "") => Self::Program,
            ("stage", "") => Self::Stage,
            ("timeline", "") => Self::Timeline,
            ("monitor", "") => Self::Monitor,
            ("pose", "") => Self::Pose,
            ("scene", "") => Self::Scene,
            _ => return None,
        })
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<Self>, D::Error> {
        Ok(Self::parse(&String::deserialize(deserializer)?))
    }

    pub fn as_ref(&self) -> Point<&str> {
        match self {
            Self::Command(word) => Point::Command(word),
            Self::Block(word) => Point::Block(word),
            Self::Part(name) => Point::Part(name),
            Self::More(tab) => Point::More(tab),
            Self::Play => Point::Play,
            Self::Text => Point::Text,
            Self::Program => Point::Program,
            Self::Stage => Point::Stage,
            Self::Timeline => Point::Timeline,
            Self::Monitor => Point::Monitor,
            Self::Pose => Point::Pose,
            Self::Scene => Point::Scene,
        }
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, name) = match self.as_ref() {
            Point::Command(word) => ("command ", word),
            Point::Block(word) => ("block ", word),
            Point::Part(name) => ("part ", name),
            Point::More(tab) => ("more ", tab),
            Point::Play => ("play", ""),
            Point::Text => ("text", ""),
            Point::Program => ("program", ""),
            Point::Stage => ("stage", ""),
            Point::Timeline => ("timeline", ""),
            Point::Monitor => ("monitor", ""),
            Point::Pose => ("pose", ""),
            Point::Scene => ("scene", ""),
        };
        serializer.serialize_str(&format!("{kind}{name}"))
    }
}

impl Point<&str> {
    /// Whether the two are the same control.
    pub fn is(self, other: Point<&str>) -> bool {
        match (self, other) {
            (Self::Command(a), Point::Command(b))
            | (Self::Block(a), Point::Block(b))
            | (Self::Part(a), Point::Part(b))
            | (Self::More(a), Point::More(b)) => a.eq_ignore_ascii_case(b),
            _ => self == other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_matches_in_any_case_and_an_unknown_control_is_none() {
        let point = Point::parse("more Events").unwrap();
        assert!(point.as_ref().is(Point::More("events")));
        assert!(!point.as_ref().is(Point::Block("events")));
        assert_eq!(Point::parse("play"), Some(Point::Play));
        assert_eq!(["", "teapot", "play twice"].map(Point::parse), [None, None, None]);
    }
}

//! Models that do something besides being seen.

use crate::Model;

/// What a [camera](Role::Camera) sees across the narrower side of its picture, at a zoom of 1.
pub const FIELD_OF_VIEW_DEGREES: f32 = 34.0;

/// What a model is for, as `"role"` in its `model.json` says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// A character or an ordinary prop.
    #[default]
    Figure,
    /// A run is seen through the first one.
    Camera,
    /// A place for the camera to go.
    View,
    /// The first one lights the stage, along its forward axis.
    Sun,
    /// It shines from its part named `bulb`.
    Lamp,
    /// It shows words on the front of its part named `board`.
    Sign,
}

impl Role {
    const NAMED: [(&str, Self); 5] = [
        ("camera", Self::Camera),
        ("view", Self::View),
        ("sun", Self::Sun),
        ("lamp", Self::Lamp),
        ("sign", Self::Sign),
    ];

    /// A word that is not known here is some other tool's, and means nothing.
    pub fn named(word: &str) -> Self {
        Self::NAMED.iter().find(|(known, _)| *known == word).map_or(Self::Figure, |&(_, role)| role)
    }

    /// Its word, which is also the name of the built-in model that has it.
    pub fn word(self) -> &'static str {
        Self::NAMED.iter().find(|(_, role)| *role == self).map_or("", |(word, _)| word)
    }

    /// Equipment is seen only while the scene is arranged, and nothing can touch it.
    pub fn is_equipment(self) -> bool {
        matches!(self, Self::Camera | Self::View | Self::Sun)
    }
}

impl Model {
    /// A lamp's bulb or a sign's board, or else the body.
    pub fn working_part(&self) -> usize {
        let wanted = if self.role == Role::Lamp { "bulb" } else { "board" };
        self.parts
            .iter()
            .position(|part| part.name.key() == wanted && part.segment.is_some())
            .unwrap_or(0)
    }
}

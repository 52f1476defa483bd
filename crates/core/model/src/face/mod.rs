//! What a face can do.
//!
//! Every face, drawn or imported, is a mesh whose vertices have an offset for each [`Expression`].

mod drawn;

pub(crate) use drawn::draw;

/// One way in which a face moves. The feelings come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expression {
    Happy,
    Sad,
    Angry,
    Scared,
    Surprised,
    Laughing,
    Sleepy,
    Thinking,
    Blink,
    Talk,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
}

/// How far each [`Expression`] takes a vertex.
pub type Motion = [[f32; 3]; Expression::COUNT];

/// How much of each [`Expression`] a face shows.
pub type Weights = [f32; Expression::COUNT];

impl Expression {
    pub const COUNT: usize = 14;
    /// How many of them are feelings.
    pub const FEELINGS: usize = Self::Blink as usize;
    /// As `model.json` and the shape keys of an exported file spell them.
    pub const NAMES: [&str; Self::COUNT] = [
        "happy",
        "sad",
        "angry",
        "scared",
        "surprised",
        "laughing",
        "sleepy",
        "thinking",
        "blink",
        "talk",
        "look_left",
        "look_right",
        "look_up",
        "look_down",
    ];
}

/// A model has one if any of its meshes moves with an [`Expression`].
#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// The part that its eyes are on.
    pub part: usize,
    /// It is made from `model.json`, so how far each feeling shuts its eyes is known.
    pub(crate) is_drawn: bool,
}

impl Face {
    /// Lessens a blink and the talking by as much as the feelings have done already. Eyes that are
    /// shut would otherwise shut twice.
    pub fn make_room(self, weights: &mut Weights) {
        let mut room = [1.0_f32; 2];
        for (feeling, muscles) in drawn::FEELINGS.iter().enumerate() {
            let shut = (muscles.lower_lid + 1.0 - muscles.upper_lid + 1.0) / 2.0;
            // An author's happy eyes are often shut.
            let shut = if self.is_drawn || shut == 0.0 { shut } else { 1.0 };
            room[0] -= weights[feeling] * shut;
            room[1] -= weights[feeling] * muscles.open * 0.6;
        }
        weights[Expression::Blink as usize] *= room[0].max(0.0);
        weights[Expression::Talk as usize] *= room[1].max(0.0);
    }
}

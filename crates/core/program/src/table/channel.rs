//! What a curve can change.

use glass_case::Axis;

use super::{Command, Level, Op, PairOp, PartOp, row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Angle(Axis),
    /// Along the world's X, Y or Z.
    Place(usize),
    Colour,
    Opacity,
    Size,
    /// Along the body's own X, Y or Z, from where it stands and faces as the curve starts.
    Shift(usize),
    /// From the way that the body faces as the curve starts.
    Turn,
}

impl Channel {
    /// In the order of [`Choice::Channel`](super::Choice::Channel)'s words.
    pub const ALL: [Self; 13] = [
        Self::Angle(Axis::Yaw),
        Self::Angle(Axis::Pitch),
        Self::Angle(Axis::Roll),
        Self::Place(0),
        Self::Place(1),
        Self::Place(2),
        Self::Colour,
        Self::Opacity,
        Self::Size,
        Self::Shift(0),
        Self::Shift(1),
        Self::Shift(2),
        Self::Turn,
    ];

    /// The row whose subjects a curve of this channel has too.
    pub fn row(self) -> &'static Command {
        row(match self {
            Self::Angle(axis) => Op::Part(PartOp::TurnTo(axis)),
            Self::Place(_) => Op::Part(PartOp::MoveTo),
            Self::Colour => Op::Part(PartOp::Colour),
            Self::Opacity => Op::Part(PartOp::Fade(Level::Opacity)),
            Self::Size => Op::Part(PartOp::Fade(Level::Size)),
            Self::Shift(_) => Op::Part(PartOp::Move),
            // Like `face`, a turn from the heading is the body's alone.
            Self::Turn => Op::Pair(PairOp::Face),
        })
    }
}

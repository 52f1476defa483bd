//! What the table's rows do.
//!
//! Each kind is a type of its own, and the runtime has one exhaustive `match` for each. So the
//! compiler names the place where a new command is to be carried out.

use glass_case::Axis;

use super::Level;

/// What a row does, for the runtime to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Script(ScriptOp),
    Scenery(SceneryOp),
    Part(PartOp),
    Pair(PairOp),
    Value(ValueOp),
    Event(EventOp),
}

/// Acts on the run or its scripts, and on nothing that is on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptOp {
    Wait,
    WaitUntil,
    Stop,
    StopOthers,
    Print,
    Title,
    Send,
    Append,
    ShowVariable,
    HideVariable,
}

/// Changes the stage, with nothing before a dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneryOp {
    Scene,
    Sky,
    Ground,
    Weather,
    Fog,
    Lightning,
    PlaySound,
    PlayNote,
    StopSounds,
}

/// Acts on the part before the dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartOp {
    Turn(Axis),
    TurnTo(Axis),
    Reset,
    Move,
    MoveTo,
    KeepOnGround,
    Curve,
    FollowPath,
    Drop,
    Throw,
    Say,
    Think,
    Colour,
    Fade(Level),
    /// Takes a level all the way up or all the way down.
    Switch(Level, bool),
    Write,
    MakeSound,
    StopFacing,
    LetGo,
    Remove,
}

/// Acts on the part before the dot, and on another that is its first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairOp {
    Face,
    LookAt,
    KeepFacing,
    Follow,
    CutTo,
    GlideTo,
    Hold,
    Ride,
}

/// Gives a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueOp {
    Coordinate(usize),
    Angle(Axis),
    Parts,
    Side,
    Level(Level),
    Copy,
    Copies,
    Exists,
    DistanceTo,
    Touching,
    Any,
    Time,
    KeyDown,
    Random,
    Abs,
    Round,
    Floor,
    Sqrt,
    Sin,
    Cos,
    Min,
    Max,
    MinOfList,
    MaxOfList,
    Len,
    Range,
    RangeFrom,
}

/// Follows `on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventOp {
    Start,
    Click,
    Key,
    Touch,
    Near,
    Every,
    Message,
}

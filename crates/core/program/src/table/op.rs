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
    Physics(PhysicsOp),
    Acting(ActingOp),
    Music(MusicOp),
    Value(ValueOp),
    Data(DataOp),
    /// With whether a character asks it.
    Ask(Asking, bool),
    Event(EventOp),
}

/// Acts on the run or its scripts, and on nothing that is on the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptOp {
    Wait,
    WaitUntil,
    Stop,
    StopOthers,
    Restart,
    Print,
    Title,
    Send,
    SendValue,
    ShowVariable,
    HideVariable,
    ShowButton,
    HideButton,
    Plot,
    ClearChart,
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
    ShakeCamera,
    FadeOut,
    FadeIn,
    PlaySound,
    PlayNote,
    StopSounds,
    LiftPens,
    ClearDrawing,
    Gravity,
    GoTo,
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
    Burst,
    StopFacing,
    LetGo,
    Remove,
    Draggable,
    PenDown,
    PenUp,
    ClearDrawing,
}

/// Makes the body before the dot an obstacle, or moves it among obstacles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhysicsOp {
    Solid,
    Physics,
    Pushable,
    Weightless,
    Leap,
    Push,
    Steer,
    StopSteering,
    AutoWalk,
    WalkTo,
}

/// Changes the face, the voice or the outfit of the body before the dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActingOp {
    Feel,
    LookAhead,
    Voice,
    Speak,
    Wear,
    WearAnything,
}

/// Keeps to the tempo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MusicOp {
    Tempo,
    Music,
    StopMusic,
    PlayDrum,
    PlayBeats,
    Rest,
    WaitForBeat,
}

/// Acts on the part before the dot, and on another part or the pointer, which is its first
/// argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairOp {
    Face,
    MoveTowards,
    LookAt,
    KeepFacing,
    Follow,
    CutTo,
    GlideTo,
    Track,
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
    OnGround,
    Top,
    Depth,
    SeatPlace,
    AutoWalking,
    Feeling,
    Wearing,
    Tempo,
    Beat,
    Place,
    Any,
    Time,
    KeyDown,
    Pointer,
    Pressed,
    Random,
    RandomDecimal,
    Abs,
    Round,
    RoundTo,
    Floor,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Atan2,
    Pi,
    Min,
    Max,
}

/// Works on a list or a text, which may stand before a dot. Most give a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataOp {
    Len,
    Range,
    RangeFrom,
    RangeBy,
    /// `append(list, item)`, which does just what `list.append(item)` does.
    AppendTo,
    Append,
    Insert,
    Remove,
    Pop,
    PopAt,
    Index,
    Count,
    Min,
    Max,
    Sum,
    Sorted,
    Reversed,
    Pick,
    Shuffle,
    Text(TextOp),
}

/// Makes a text, or makes something of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextOp {
    Str,
    Int,
    Float,
    Lower,
    Upper,
    Strip,
    Split,
    SplitAt,
    Replace,
    Join,
}

/// What a question waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    Text,
    Number,
    Choice,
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
    Copy,
    Button,
    Arrive,
}

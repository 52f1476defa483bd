use glass_case::Axis::{self, Pitch, Roll, Yaw};
use runaway_model::Role;

use super::Category::*;
use super::Form::{Action, Event, Function, Reading};
use super::Subject::{AnyPart, Body};
use super::{
    Category, Choice, Command, EventOp, Form, Level, Op, PairOp, Param, PartOp, Preset, SceneryOp,
    ScriptOp, Subject, Takes, Unit, ValueOp,
};

type Params = &'static [Param<'static>];

const fn param(name: &'static str, takes: Takes, preset: Preset) -> Param<'static> {
    Param { name, takes, preset, optional: false, model: None }
}

const fn slot(name: &'static str, takes: Takes) -> Param<'static> {
    param(name, takes, Preset::Empty)
}

const fn number(name: &'static str, unit: Unit, preset: f64) -> Param<'static> {
    param(name, Takes::Number(unit), Preset::Number(preset))
}

const fn word(name: &'static str, choice: Choice, preset: &'static str) -> Param<'static> {
    param(name, Takes::Choice(choice), Preset::Word(preset))
}

const fn optional(param: Param<'static>) -> Param<'static> {
    Param { optional: true, ..param }
}

const fn of(
    subject: Subject,
    form: Form,
    op: Op,
    name: &'static str,
    params: Params,
    category: Category,
) -> Command {
    Command { op, name, form, subject, params, category }
}

const fn alone(
    form: Form,
    op: Op,
    name: &'static str,
    params: Params,
    category: Category,
) -> Command {
    of(Subject::None, form, op, name, params, category)
}

const fn turn(op: Op, name: &'static str, axis: Axis) -> Command {
    of(Subject::Turning(axis), Action, op, name, TURN, Turning)
}

/// What is seen in a run.
const SEEN: &[Role] = &[Role::Figure, Role::Lamp, Role::Sign];
const SEEN_BODY: Subject = Subject::BodyOf(SEEN);
const SEEN_PART: Subject = Subject::PartOf(SEEN);
const COLOURED: Subject = Subject::PartOf(&[Role::Figure, Role::Lamp, Role::Sign, Role::Sun]);
const CAMERA: Subject = Subject::BodyOf(&[Role::Camera]);
const LENS: Subject = Subject::BodyOf(&[Role::Camera, Role::View]);
const LIGHT: Subject = Subject::BodyOf(&[Role::Sun, Role::Lamp]);

const NUMBER: Takes = Takes::Number(Unit::Plain);
const METRES: Takes = Takes::Number(Unit::Metres);
const DEGREES: Takes = Takes::Number(Unit::Degrees);

const SECONDS: Param<'static> = optional(number("seconds", Unit::Seconds, 1.0));
const EASE: Param<'static> = optional(word("ease", Choice::Ease, "gentle"));
const DIRECTION: Param<'static> = word("direction", Choice::Direction, "forward");
const X: Param<'static> = number("x", Unit::Metres, 0.0);
const Y: Param<'static> = number("y", Unit::Metres, 0.0);
const Z: Param<'static> = number("z", Unit::Metres, 0.0);
const PART: Param<'static> = slot("part", Takes::Part);
const OTHER: Param<'static> = slot("other", Takes::Part);
const OTHER_OR_ANY: Param<'static> = slot("other", Takes::PartOrAny);
const LIST: Param<'static> = slot("list", Takes::List);
const HELLO: Param<'static> = param("text", Takes::Anything, Preset::Phrase("preset-hello"));

const TURN: Params = &[number("degrees", Unit::Degrees, 45.0), SECONDS, EASE];
const MOVE: Params = &[DIRECTION, number("metres", Unit::Metres, 1.0), SECONDS, EASE];
const SPEECH: Params = &[HELLO, optional(number("seconds", Unit::Seconds, 2.0)), EASE];
const KEEP: Params = &[param("keep", Takes::Bool, Preset::Bool(true))];
const PERIOD: Params = &[number("seconds", Unit::Seconds, 1.0)];
const TEST: Params = &[slot("test", Takes::Bool)];
const MESSAGE: Params = &[param("message", Takes::Message, Preset::Phrase("preset-message"))];
const KEY: Params = &[word("key", Choice::Key, "space")];
const VARIABLE: Params = &[slot("variable", Takes::Variable)];
const MODEL: Params = &[slot("model", Takes::Model)];
const ONE: Params = &[number("number", Unit::Plain, 2.5)];
const TWO: Params = &[number("a", Unit::Plain, 1.0), number("b", Unit::Plain, 10.0)];
const ANGLE: Params = &[number("degrees", Unit::Degrees, 30.0)];
const APPEND: Params = &[LIST, param("item", Takes::Anything, Preset::Number(1.0))];
const MEASURED: Params = &[slot("list", Takes::ListOrText)];
const COUNT: Params = &[number("count", Unit::Plain, 5.0)];
const NEAR: Params = &[PART, OTHER, number("metres", Unit::Metres, 1.0)];

const TIMED: Params = &[SECONDS, EASE];
const TOWARDS: Params = &[OTHER, SECONDS, EASE];
const VIEW: Param<'static> = slot("view", Takes::Part);
const TIMES: Params = &[number("times", Unit::Times, 2.0), SECONDS, EASE];
const SHARE: Params = &[number("amount", Unit::Share, 0.5), SECONDS, EASE];
const COLOUR: Params = &[word("colour", Choice::Colour, "red"), SECONDS, EASE];
const BOUNCE: Param<'static> = optional(number("bounce", Unit::Share, 0.5));
const THROW: Params =
    &[number("speed", Unit::Speed, 5.0), number("degrees", Unit::Degrees, 45.0), BOUNCE];
const WRAP: Param<'static> = optional(param("wrap", Takes::Bool, Preset::Bool(false)));
const CURVE: Params = &[
    word("what", Choice::Channel, "yaw"),
    param("points", Takes::Curve, Preset::Written("[[0, 0], [0.5, 40], [1.5, -40], [2, 0]]")),
    optional(word("kind", Choice::CurveKind, "natural")),
    WRAP,
    optional(param("mask", Takes::List, Preset::Written("[1, 3, 3, 1]"))),
];
const PATH: Params = &[
    param("points", Takes::Path, Preset::Written("[[1, 1], [0, 2], [-1, 1]]")),
    WRAP,
    optional(number("seconds", Unit::Seconds, 4.0)),
    optional(word("ease", Choice::Ease, "linear")),
];
const SOUND: Params =
    &[word("sound", Choice::Sound, "pop"), optional(number("volume", Unit::Share, 1.0))];
const NOTE: Params = &[
    number("note", Unit::Note, 60.0),
    optional(word("instrument", Choice::Instrument, "piano")),
    optional(number("seconds", Unit::Seconds, 0.5)),
];
const SCENE: Params = &[
    optional(word("sky", Choice::Sky, "meadow")),
    optional(word("ground", Choice::Ground, "meadow")),
    optional(word("weather", Choice::Weather, "clear")),
    optional(number("fog", Unit::Share, 0.0)),
];

/// The keywords of an `add` line.
pub const SETTINGS: Params = &[
    optional(X),
    optional(Y),
    optional(Z),
    optional(number("yaw", Unit::Degrees, 0.0)),
    optional(number("pitch", Unit::Degrees, 0.0)),
    optional(number("roll", Unit::Degrees, 0.0)),
    optional(number("size", Unit::Times, 1.0)),
    optional(number("width", Unit::Times, 1.0)),
    optional(number("height", Unit::Times, 1.0)),
    optional(number("depth", Unit::Times, 1.0)),
    optional(word("colour", Choice::Colour, "original")),
    optional(number("opacity", Unit::Share, 1.0)),
    optional(param("shown", Takes::Bool, Preset::Bool(true))),
    optional(param("text", Takes::Text, Preset::Written("\"\""))),
    optional(number("brightness", Unit::Times, 1.0)),
    optional(number("zoom", Unit::Times, 1.0)),
];

/// Rows of one name differ in how many arguments they take.
pub static COMMANDS: &[Command] = &[
    turn(Op::Part(PartOp::Turn(Yaw)), "yaw", Yaw),
    turn(Op::Part(PartOp::Turn(Pitch)), "pitch", Pitch),
    turn(Op::Part(PartOp::Turn(Roll)), "roll", Roll),
    turn(Op::Part(PartOp::TurnTo(Yaw)), "yaw_to", Yaw),
    turn(Op::Part(PartOp::TurnTo(Pitch)), "pitch_to", Pitch),
    turn(Op::Part(PartOp::TurnTo(Roll)), "roll_to", Roll),
    of(AnyPart, Action, Op::Part(PartOp::Reset), "reset", TIMED, Turning),
    of(Body, Action, Op::Part(PartOp::Move), "move", MOVE, Moving),
    of(Body, Action, Op::Part(PartOp::MoveTo), "move_to", &[X, Y, Z, SECONDS, EASE], Moving),
    of(Body, Action, Op::Pair(PairOp::Face), "face", TOWARDS, Moving),
    of(Body, Action, Op::Part(PartOp::KeepOnGround), "keep_on_ground", KEEP, Moving),
    of(Body, Action, Op::Part(PartOp::Say), "say", SPEECH, Looks),
    of(Body, Action, Op::Part(PartOp::Think), "think", SPEECH, Looks),
    of(COLOURED, Action, Op::Part(PartOp::Colour), "colour", COLOUR, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Fade(Level::Opacity)), "opacity", SHARE, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Switch(Level::Shown, false)), "hide", TIMED, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Switch(Level::Shown, true)), "show", TIMED, Looks),
    of(SEEN_BODY, Action, Op::Part(PartOp::Fade(Level::Size)), "size", TIMES, Looks),
    of(SEEN_BODY, Action, Op::Part(PartOp::Fade(Level::Stretch)), "stretch", TIMES, Looks),
    of(Subject::BodyOf(&[Role::Sign]), Action, Op::Part(PartOp::Write), "write", &[HELLO], Looks),
    alone(Action, Op::Script(ScriptOp::Print), "print", &[HELLO], Looks),
    alone(Action, Op::Script(ScriptOp::Title), "title", &[HELLO], Looks),
    of(LENS, Action, Op::Pair(PairOp::LookAt), "look_at", TOWARDS, Camera),
    of(LENS, Action, Op::Pair(PairOp::Follow), "follow", TOWARDS, Camera),
    of(LENS, Action, Op::Part(PartOp::Fade(Level::Zoom)), "zoom", TIMES, Camera),
    of(CAMERA, Action, Op::Pair(PairOp::CutTo), "cut_to", &[VIEW], Camera),
    of(CAMERA, Action, Op::Pair(PairOp::GlideTo), "glide_to", &[VIEW, SECONDS, EASE], Camera),
    of(LIGHT, Action, Op::Part(PartOp::Fade(Level::Brightness)), "brightness", TIMES, Camera),
    of(LIGHT, Action, Op::Part(PartOp::Switch(Level::Lit, false)), "switch_off", TIMED, Camera),
    of(LIGHT, Action, Op::Part(PartOp::Switch(Level::Lit, true)), "switch_on", TIMED, Camera),
    alone(Action, Op::Scenery(SceneryOp::Scene), "scene", SCENE, Scene),
    alone(
        Action,
        Op::Scenery(SceneryOp::Sky),
        "sky",
        &[word("sky", Choice::Sky, "night"), SECONDS, EASE],
        Scene,
    ),
    alone(
        Action,
        Op::Scenery(SceneryOp::Ground),
        "ground",
        &[word("ground", Choice::Ground, "snow"), SECONDS, EASE],
        Scene,
    ),
    alone(
        Action,
        Op::Scenery(SceneryOp::Weather),
        "weather",
        &[word("weather", Choice::Weather, "rain"), SECONDS, EASE],
        Scene,
    ),
    alone(Action, Op::Scenery(SceneryOp::Fog), "fog", SHARE, Scene),
    alone(Action, Op::Scenery(SceneryOp::Lightning), "lightning", &[], Scene),
    alone(Action, Op::Scenery(SceneryOp::PlaySound), "play_sound", SOUND, Sound),
    of(SEEN_PART, Action, Op::Part(PartOp::MakeSound), "make_sound", SOUND, Sound),
    alone(Action, Op::Scenery(SceneryOp::PlayNote), "play_note", NOTE, Sound),
    alone(Action, Op::Scenery(SceneryOp::StopSounds), "stop_sounds", &[], Sound),
    of(
        SEEN_PART,
        Action,
        Op::Pair(PairOp::Hold),
        "hold",
        &[slot("thing", Takes::Character)],
        Together,
    ),
    of(Body, Action, Op::Pair(PairOp::Ride), "ride", &[OTHER], Together),
    of(AnyPart, Action, Op::Part(PartOp::LetGo), "let_go", &[], Together),
    of(
        Subject::Turning(Yaw),
        Action,
        Op::Pair(PairOp::KeepFacing),
        "keep_facing",
        TOWARDS,
        Together,
    ),
    of(Subject::Turning(Yaw), Action, Op::Part(PartOp::StopFacing), "stop_facing", &[], Together),
    of(SEEN_BODY, Action, Op::Part(PartOp::Drop), "drop", &[BOUNCE], Physics),
    of(SEEN_BODY, Action, Op::Part(PartOp::Throw), "throw", THROW, Physics),
    of(AnyPart, Action, Op::Part(PartOp::Curve), "curve", CURVE, Curves),
    of(Body, Action, Op::Part(PartOp::FollowPath), "follow_path", PATH, Curves),
    of(SEEN_BODY, Function(Takes::Character), Op::Value(ValueOp::Copy), "copy", &[], Copies),
    of(SEEN_BODY, Action, Op::Part(PartOp::Remove), "remove", &[], Copies),
    of(SEEN_BODY, Reading(Takes::List), Op::Value(ValueOp::Copies), "copies", &[], Copies),
    of(SEEN_BODY, Reading(Takes::Bool), Op::Value(ValueOp::Exists), "exists", &[], Copies),
    alone(Action, Op::Script(ScriptOp::Wait), "wait", PERIOD, Control),
    alone(Action, Op::Script(ScriptOp::WaitUntil), "wait_until", TEST, Control),
    alone(Action, Op::Script(ScriptOp::Stop), "stop", &[], Control),
    alone(Action, Op::Script(ScriptOp::StopOthers), "stop_others", &[], Control),
    alone(Event, Op::Event(EventOp::Start), "start", &[], Events),
    alone(Event, Op::Event(EventOp::Key), "key", KEY, Events),
    alone(Event, Op::Event(EventOp::Click), "click", &[PART], Events),
    alone(Event, Op::Event(EventOp::Touch), "touch", &[PART, OTHER_OR_ANY], Events),
    alone(Event, Op::Event(EventOp::Near), "near", NEAR, Events),
    alone(Event, Op::Event(EventOp::Every), "every", PERIOD, Events),
    alone(Event, Op::Event(EventOp::Message), "message", MESSAGE, Events),
    alone(Action, Op::Script(ScriptOp::Send), "send", MESSAGE, Events),
    of(AnyPart, Function(METRES), Op::Value(ValueOp::DistanceTo), "distance_to", &[OTHER], Sensing),
    of(
        AnyPart,
        Function(Takes::Bool),
        Op::Value(ValueOp::Touching),
        "touching",
        &[OTHER_OR_ANY],
        Sensing,
    ),
    of(AnyPart, Reading(METRES), Op::Value(ValueOp::Coordinate(0)), "x", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Value(ValueOp::Coordinate(1)), "y", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Value(ValueOp::Coordinate(2)), "z", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Value(ValueOp::Angle(Yaw)), "yaw", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Value(ValueOp::Angle(Pitch)), "pitch", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Value(ValueOp::Angle(Roll)), "roll", &[], Sensing),
    of(AnyPart, Reading(Takes::List), Op::Value(ValueOp::Parts), "parts", &[], Sensing),
    of(AnyPart, Reading(NUMBER), Op::Value(ValueOp::Side), "side", &[], Sensing),
    of(SEEN_BODY, Reading(NUMBER), Op::Value(ValueOp::Level(Level::Size)), "size", &[], Sensing),
    of(
        SEEN_PART,
        Reading(NUMBER),
        Op::Value(ValueOp::Level(Level::Opacity)),
        "opacity",
        &[],
        Sensing,
    ),
    alone(Reading(Takes::Number(Unit::Seconds)), Op::Value(ValueOp::Time), "time", &[], Sensing),
    alone(Function(Takes::Bool), Op::Value(ValueOp::KeyDown), "key_down", KEY, Sensing),
    alone(Function(Takes::PartOrAny), Op::Value(ValueOp::Any), "any", MODEL, Sensing),
    alone(Function(NUMBER), Op::Value(ValueOp::Random), "random", TWO, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Round), "round", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Floor), "floor", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Abs), "abs", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Sqrt), "sqrt", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Sin), "sin", ANGLE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Cos), "cos", ANGLE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::MinOfList), "min", &[LIST], Lists),
    alone(Function(NUMBER), Op::Value(ValueOp::Min), "min", TWO, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::MaxOfList), "max", &[LIST], Lists),
    alone(Function(NUMBER), Op::Value(ValueOp::Max), "max", TWO, Maths),
    alone(Action, Op::Script(ScriptOp::Append), "append", APPEND, Lists),
    alone(Function(NUMBER), Op::Value(ValueOp::Len), "len", MEASURED, Lists),
    alone(Function(Takes::List), Op::Value(ValueOp::Range), "range", COUNT, Lists),
    alone(Function(Takes::List), Op::Value(ValueOp::RangeFrom), "range", TWO, Lists),
    alone(Action, Op::Script(ScriptOp::ShowVariable), "show_variable", VARIABLE, Variables),
    alone(Action, Op::Script(ScriptOp::HideVariable), "hide_variable", VARIABLE, Variables),
];

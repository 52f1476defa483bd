use glass_case::Axis::{self, Pitch, Roll, Yaw};

use super::Category::{Control, Events, Lists, Looks, Maths, Moving, Sensing, Turning, Variables};
use super::Form::{Action, Event, Function, Reading};
use super::Subject::{AnyPart, Body};
use super::{Category, Choice, Command, Form, Op, Param, Preset, Subject, Takes, Unit};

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

const fn optional(param: Param<'static>) -> Param<'static> {
    Param { optional: true, ..param }
}

const fn of(subject: Subject, form: Form, op: Op, name: &'static str, params: Params, category: Category) -> Command {
    Command { op, name, form, subject, params, category }
}

const fn alone(form: Form, op: Op, name: &'static str, params: Params, category: Category) -> Command {
    of(Subject::None, form, op, name, params, category)
}

const fn turn(op: Op, name: &'static str, axis: Axis) -> Command {
    of(Subject::Turning(axis), Action, op, name, TURN, Turning)
}

const NUMBER: Takes = Takes::Number(Unit::Plain);
const METRES: Takes = Takes::Number(Unit::Metres);
const DEGREES: Takes = Takes::Number(Unit::Degrees);

const SECONDS: Param<'static> = optional(number("seconds", Unit::Seconds, 1.0));
const EASE: Param<'static> = optional(param("ease", Takes::Choice(Choice::Ease), Preset::Word("gentle")));
const DIRECTION: Param<'static> = param("direction", Takes::Choice(Choice::Direction), Preset::Word("forward"));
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
const KEY: Params = &[param("key", Takes::Choice(Choice::Key), Preset::Word("space"))];
const VARIABLE: Params = &[slot("variable", Takes::Variable)];
const MODEL: Params = &[slot("model", Takes::Model)];
const ONE: Params = &[number("number", Unit::Plain, 2.5)];
const TWO: Params = &[number("a", Unit::Plain, 1.0), number("b", Unit::Plain, 10.0)];
const ANGLE: Params = &[number("degrees", Unit::Degrees, 30.0)];
const APPEND: Params = &[LIST, param("item", Takes::Anything, Preset::Number(1.0))];
const MEASURED: Params = &[slot("list", Takes::ListOrText)];
const COUNT: Params = &[number("count", Unit::Plain, 5.0)];
const NEAR: Params = &[PART, OTHER, number("metres", Unit::Metres, 1.0)];

/// The keywords of an `add` line.
pub const SETTINGS: Params = &[optional(X), optional(Y), optional(Z), optional(number("yaw", Unit::Degrees, 0.0))];

/// Rows of one name differ in how many arguments they take.
pub static COMMANDS: &[Command] = &[
    turn(Op::Turn(Yaw), "yaw", Yaw),
    turn(Op::Turn(Pitch), "pitch", Pitch),
    turn(Op::Turn(Roll), "roll", Roll),
    turn(Op::TurnTo(Yaw), "yaw_to", Yaw),
    turn(Op::TurnTo(Pitch), "pitch_to", Pitch),
    turn(Op::TurnTo(Roll), "roll_to", Roll),
    of(AnyPart, Action, Op::Reset, "reset", &[SECONDS, EASE], Turning),
    of(Body, Action, Op::Move, "move", MOVE, Moving),
    of(Body, Action, Op::MoveTo, "move_to", &[X, Y, Z, SECONDS, EASE], Moving),
    of(Body, Action, Op::Face, "face", &[OTHER, SECONDS, EASE], Moving),
    of(Body, Action, Op::KeepOnGround, "keep_on_ground", KEEP, Moving),
    of(Body, Action, Op::Say, "say", SPEECH, Looks),
    of(Body, Action, Op::Think, "think", SPEECH, Looks),
    alone(Action, Op::Print, "print", &[HELLO], Looks),
    alone(Action, Op::Title, "title", &[HELLO], Looks),
    alone(Action, Op::Wait, "wait", PERIOD, Control),
    alone(Action, Op::WaitUntil, "wait_until", TEST, Control),
    alone(Action, Op::Stop, "stop", &[], Control),
    alone(Action, Op::StopOthers, "stop_others", &[], Control),
    alone(Event, Op::OnStart, "start", &[], Events),
    alone(Event, Op::OnKey, "key", KEY, Events),
    alone(Event, Op::OnClick, "click", &[PART], Events),
    alone(Event, Op::OnTouch, "touch", &[PART, OTHER_OR_ANY], Events),
    alone(Event, Op::OnNear, "near", NEAR, Events),
    alone(Event, Op::OnEvery, "every", PERIOD, Events),
    alone(Event, Op::OnMessage, "message", MESSAGE, Events),
    alone(Action, Op::Send, "send", MESSAGE, Events),
    of(AnyPart, Function(METRES), Op::DistanceTo, "distance_to", &[OTHER], Sensing),
    of(AnyPart, Function(Takes::Bool), Op::Touching, "touching", &[OTHER_OR_ANY], Sensing),
    of(AnyPart, Reading(METRES), Op::Coordinate(0), "x", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Coordinate(1), "y", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Coordinate(2), "z", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Angle(Yaw), "yaw", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Angle(Pitch), "pitch", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Angle(Roll), "roll", &[], Sensing),
    of(AnyPart, Reading(Takes::List), Op::Parts, "parts", &[], Sensing),
    of(AnyPart, Reading(NUMBER), Op::Side, "side", &[], Sensing),
    alone(Reading(Takes::Number(Unit::Seconds)), Op::Time, "time", &[], Sensing),
    alone(Function(Takes::Bool), Op::KeyDown, "key_down", KEY, Sensing),
    alone(Function(Takes::PartOrAny), Op::Any, "any", MODEL, Sensing),
    alone(Function(NUMBER), Op::Random, "random", TWO, Maths),
    alone(Function(NUMBER), Op::Round, "round", ONE, Maths),
    alone(Function(NUMBER), Op::Floor, "floor", ONE, Maths),
    alone(Function(NUMBER), Op::Abs, "abs", ONE, Maths),
    alone(Function(NUMBER), Op::Sqrt, "sqrt", ONE, Maths),
    alone(Function(NUMBER), Op::Sin, "sin", ANGLE, Maths),
    alone(Function(NUMBER), Op::Cos, "cos", ANGLE, Maths),
    alone(Function(NUMBER), Op::MinOfList, "min", &[LIST], Lists),
    alone(Function(NUMBER), Op::Min, "min", TWO, Maths),
    alone(Function(NUMBER), Op::MaxOfList, "max", &[LIST], Lists),
    alone(Function(NUMBER), Op::Max, "max", TWO, Maths),
    alone(Action, Op::Append, "append", APPEND, Lists),
    alone(Function(NUMBER), Op::Len, "len", MEASURED, Lists),
    alone(Function(Takes::List), Op::Range, "range", COUNT, Lists),
    alone(Function(Takes::List), Op::RangeFrom, "range", TWO, Lists),
    alone(Action, Op::ShowVariable, "show_variable", VARIABLE, Variables),
    alone(Action, Op::HideVariable, "hide_variable", VARIABLE, Variables),
];

use glass_case::Axis::{self, Pitch, Roll, Yaw};
use runaway_model::Role;

use super::Category::*;
use super::Form::{Action, Event, Function, Reading};
use super::Subject::{AnyPart, Body};
use super::op::Asking as Ask;
use super::{
    ActingOp, Category, Choice, Command, DataOp, EventOp, Form, Level, MusicOp, Op, PairOp, Param,
    PartOp, PhysicsOp, Preset, SceneryOp, ScriptOp, Subject, Takes, TextOp, Unit, ValueOp,
};
use crate::{Expr, ExprKind, Span};

type Params = &'static [Param<'static>];

const fn param(name: &'static str, takes: Takes, preset: Preset) -> Param<'static> {
    Param { name, takes, preset, optional: false, default: None, model: None }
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

const fn phrase(name: &'static str, takes: Takes, key: &'static str) -> Param<'static> {
    param(name, takes, Preset::Phrase(key))
}

/// As in `print()`.
const fn blank_if_left_out(param: Param<'static>) -> Param<'static> {
    static BLANK: Expr =
        Expr { kind: ExprKind::Text(String::new()), span: Span { start: 0, end: 0 } };
    Param { default: Some(&BLANK), ..param }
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

const fn of_list(form: Form, op: DataOp, name: &'static str, params: Params) -> Command {
    of(Subject::Value(Takes::List), form, Op::Data(op), name, params, Lists)
}

const fn of_text(gives: Takes, op: TextOp, name: &'static str, params: Params) -> Command {
    of(Subject::Value(Takes::Text), Function(gives), Op::Data(DataOp::Text(op)), name, params, Text)
}

const fn conversion(gives: Takes, op: TextOp, name: &'static str, params: Params) -> Command {
    alone(Function(gives), Op::Data(DataOp::Text(op)), name, params, Text)
}

const fn question(asking: Ask, is_aloud: bool) -> Command {
    let (name, gives, params) = match asking {
        Ask::Text => ("ask", Takes::Text, QUESTION),
        Ask::Number => ("ask_number", NUMBER, SUM),
        Ask::Choice => ("choose", Takes::Anything, CHOICE),
    };
    let subject = if is_aloud { SEEN_BODY } else { Subject::None };
    of(subject, Function(gives), Op::Ask(asking, is_aloud), name, params, Asking)
}

const fn physics(op: PhysicsOp, name: &'static str, params: Params) -> Command {
    of(SEEN_BODY, Action, Op::Physics(op), name, params, Solids)
}

const fn acting(op: ActingOp, name: &'static str, params: Params, category: Category) -> Command {
    of(SEEN_BODY, Action, Op::Acting(op), name, params, category)
}

const fn music(op: MusicOp, name: &'static str, params: Params) -> Command {
    alone(Action, Op::Music(op), name, params, Music)
}

/// What is seen in a run.
const SEEN: &[Role] = &[Role::Figure, Role::Lamp, Role::Sign];
const SEEN_BODY: Subject = Subject::BodyOf(SEEN);
const SEEN_PART: Subject = Subject::PartOf(SEEN);
const COLOURED: Subject = Subject::PartOf(&[Role::Figure, Role::Lamp, Role::Sign, Role::Sun]);
const CAMERA: Subject = Subject::BodyOf(&[Role::Camera]);
const LENS: Subject = Subject::BodyOf(&[Role::Camera, Role::View]);
const LOOKER: Subject = Subject::BodyOf(&[Role::Camera, Role::View, Role::Figure]);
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
const TARGET: Param<'static> = slot("other", Takes::Target);
const OTHER_OR_ANY: Param<'static> = slot("other", Takes::PartOrAny);
const LIST: Param<'static> = slot("list", Takes::List);
const HELLO: Param<'static> = param("text", Takes::Anything, Preset::Phrase("preset-hello"));

const TURN: Params = &[number("degrees", Unit::Degrees, 45.0), SECONDS, EASE];
const MOVE: Params = &[DIRECTION, number("metres", Unit::Metres, 1.0), SECONDS, EASE];
const SPEECH: Params = &[HELLO, optional(number("seconds", Unit::Seconds, 2.0)), EASE];
const KEEP: Params = &[param("keep", Takes::Bool, Preset::Bool(true))];
const PERIOD: Params = &[number("seconds", Unit::Seconds, 1.0)];
const TEST: Params = &[slot("test", Takes::Bool)];
const MESSAGE: Param<'static> = phrase("message", Takes::Message, "preset-message");
const KEY: Params = &[word("key", Choice::Key, "space")];
const VARIABLE: Params = &[slot("variable", Takes::Variable)];
const MODEL: Params = &[slot("model", Takes::Model)];
const ONE: Params = &[number("number", Unit::Plain, 2.5)];
const TWO: Params = &[number("a", Unit::Plain, 1.0), number("b", Unit::Plain, 10.0)];
const ANGLE: Params = &[number("degrees", Unit::Degrees, 30.0)];
const ITEM: Param<'static> = param("item", Takes::Anything, Preset::Number(1.0));
const INDEX: Param<'static> = number("index", Unit::Plain, 0.0);
const MEASURED: Params = &[slot("list", Takes::ListOrText)];
const COUNT: Params = &[number("count", Unit::Plain, 5.0)];
const STEPPED: Params = &[
    number("a", Unit::Plain, 0.0),
    number("b", Unit::Plain, 10.0),
    number("step", Unit::Plain, 2.0),
];
const DISTANCE: Param<'static> = number("metres", Unit::Metres, 1.0);
const NEAR: Params = &[PART, slot("other", Takes::TargetOrAny), DISTANCE];
const DIGITS: Params = &[param("text", Takes::Anything, Preset::Written("\"42\""))];
const QUESTION: Params = &[blank_if_left_out(phrase("question", Takes::Anything, "preset-ask"))];
const SUM: Params = &[phrase("question", Takes::Anything, "preset-ask-number")];
const CHOICE: Params = &[
    phrase("question", Takes::Anything, "preset-choose"),
    param("choices", Takes::List, Preset::Phrases(&["preset-yes", "preset-no"])),
];
const BUTTON: Params = &[phrase("text", Takes::Text, "preset-button")];
const LINE: Params =
    &[phrase("name", Takes::Anything, "preset-line"), number("number", Unit::Plain, 1.0)];
const PEN: Params =
    &[word("colour", Choice::Colour, "red"), optional(number("width", Unit::Metres, 0.03))];
const REPLACEMENT: Params = &[
    param("old", Takes::Text, Preset::Written("\"a\"")),
    param("new", Takes::Text, Preset::Written("\"o\"")),
];
const SORTING: Params = &[
    slot("list", Takes::ListOrText),
    optional(param("reverse", Takes::Bool, Preset::Bool(false))),
];

const TIMED: Params = &[SECONDS, EASE];
const TOWARDS: Params = &[TARGET, SECONDS, EASE];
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
const BEATS: Param<'static> = number("beats", Unit::Beats, 1.0);
const DRUM: Params = &[word("drum", Choice::Drum, "snare"), BEATS];
const TUNE: Params = &[NOTE[0], BEATS, NOTE[1]];
const LOOP: Params = &[word("mood", Choice::Mood, "happy"), SOUND[1]];
const GLANCE: Param<'static> = optional(number("seconds", Unit::Seconds, 0.3));
const FEELING: Params = &[word("feeling", Choice::Feeling, "happy"), GLANCE, EASE];
const SPOKEN: Params = &[
    slot("recording", Takes::Choice(Choice::Recording)),
    blank_if_left_out(phrase("caption", Takes::Anything, "preset-hello")),
];
const WEARABLE: Params = &[slot("choice", Takes::Wearable)];
const STEER: Params =
    &[optional(number("speed", Unit::Speed, 3.0)), optional(number("leap", Unit::Metres, 1.2))];
const TRACK: Params = &[
    slot("other", Takes::Character),
    word("from", Choice::Viewpoint, "behind"),
    optional(number("metres", Unit::Metres, 6.0)),
];
const BURST: Params =
    &[word("effect", Choice::Burst, "sparkles"), optional(number("size", Unit::Times, 1.0))];
const FADE: Params = &[optional(word("colour", Choice::Colour, "black")), SECONDS, EASE];
const PLACE: Param<'static> = slot("place", Takes::Place);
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
    optional(param("solid", Takes::Bool, Preset::Bool(false))),
    optional(param("physics", Takes::Bool, Preset::Bool(false))),
    optional(param("copies", Takes::Spots, Preset::Written("[]"))),
    optional(param("group", Takes::Text, Preset::Written("\"\""))),
    optional(param("locked", Takes::Bool, Preset::Bool(false))),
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
    of(
        Body,
        Action,
        Op::Pair(PairOp::MoveTowards),
        "move_towards",
        &[TARGET, DISTANCE, SECONDS, EASE],
        Moving,
    ),
    of(Body, Action, Op::Part(PartOp::KeepOnGround), "keep_on_ground", KEEP, Moving),
    of(Body, Action, Op::Part(PartOp::Say), "say", SPEECH, Looks),
    of(Body, Action, Op::Part(PartOp::Think), "think", SPEECH, Looks),
    of(COLOURED, Action, Op::Part(PartOp::Colour), "colour", COLOUR, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Fade(Level::Opacity)), "opacity", SHARE, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Switch(Level::Shown, false)), "hide", TIMED, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Switch(Level::Shown, true)), "show", TIMED, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Fade(Level::Size)), "size", TIMES, Looks),
    of(SEEN_BODY, Action, Op::Part(PartOp::Fade(Level::Stretch)), "stretch", TIMES, Looks),
    of(SEEN_PART, Action, Op::Part(PartOp::Burst), "burst", BURST, Looks),
    of(Subject::BodyOf(&[Role::Sign]), Action, Op::Part(PartOp::Write), "write", &[HELLO], Looks),
    alone(Action, Op::Script(ScriptOp::Print), "print", &[blank_if_left_out(HELLO)], Looks),
    alone(Action, Op::Script(ScriptOp::Title), "title", &[HELLO], Looks),
    acting(ActingOp::Feel, "feel", FEELING, Face),
    acting(ActingOp::LookAhead, "look_ahead", &[GLANCE, EASE], Face),
    of(SEEN_BODY, Reading(Takes::Text), Op::Value(ValueOp::Feeling), "feeling", &[], Face),
    acting(ActingOp::Wear, "wear", &[slot("choice", Takes::Worn)], Outfit),
    acting(ActingOp::WearAnything, "wear_anything", &[], Outfit),
    of(
        SEEN_BODY,
        Function(Takes::Anything),
        Op::Value(ValueOp::Wearing),
        "wearing",
        WEARABLE,
        Outfit,
    ),
    of(CAMERA, Action, Op::Pair(PairOp::Track), "track", TRACK, Camera),
    of(LOOKER, Action, Op::Pair(PairOp::LookAt), "look_at", TOWARDS, Camera),
    of(LENS, Action, Op::Pair(PairOp::Follow), "follow", &[OTHER, SECONDS, EASE], Camera),
    of(LENS, Action, Op::Part(PartOp::Fade(Level::Zoom)), "zoom", TIMES, Camera),
    of(CAMERA, Action, Op::Pair(PairOp::CutTo), "cut_to", &[VIEW], Camera),
    of(CAMERA, Action, Op::Pair(PairOp::GlideTo), "glide_to", &[VIEW, SECONDS, EASE], Camera),
    of(LIGHT, Action, Op::Part(PartOp::Fade(Level::Brightness)), "brightness", TIMES, Camera),
    of(LIGHT, Action, Op::Part(PartOp::Switch(Level::Lit, false)), "switch_off", TIMED, Camera),
    of(LIGHT, Action, Op::Part(PartOp::Switch(Level::Lit, true)), "switch_on", TIMED, Camera),
    alone(Action, Op::Scenery(SceneryOp::Scene), "scene", SCENE, Scene),
    alone(Action, Op::Scenery(SceneryOp::GoTo), "go_to", &[PLACE, SECONDS], Scene),
    alone(Reading(Takes::Text), Op::Value(ValueOp::Place), "place", &[], Scene),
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
    alone(Action, Op::Scenery(SceneryOp::ShakeCamera), "shake_camera", SHARE, Scene),
    alone(Action, Op::Scenery(SceneryOp::FadeOut), "fade_out", FADE, Scene),
    alone(Action, Op::Scenery(SceneryOp::FadeIn), "fade_in", TIMED, Scene),
    acting(ActingOp::Speak, "speak", SPOKEN, Sound),
    acting(ActingOp::Voice, "voice", &[word("voice", Choice::Voice, "own")], Sound),
    alone(Action, Op::Scenery(SceneryOp::PlaySound), "play_sound", SOUND, Sound),
    of(SEEN_PART, Action, Op::Part(PartOp::MakeSound), "make_sound", SOUND, Sound),
    alone(Action, Op::Scenery(SceneryOp::PlayNote), "play_note", NOTE, Sound),
    alone(Action, Op::Scenery(SceneryOp::StopSounds), "stop_sounds", &[], Sound),
    music(MusicOp::Music, "music", LOOP),
    music(MusicOp::StopMusic, "stop_music", &[]),
    music(MusicOp::PlayDrum, "play_drum", DRUM),
    music(MusicOp::PlayBeats, "play_beats", TUNE),
    music(MusicOp::Rest, "rest", &[BEATS]),
    music(MusicOp::Tempo, "tempo", &[number("tempo", Unit::Tempo, 120.0)]),
    music(MusicOp::WaitForBeat, "wait_for_beat", &[]),
    alone(Reading(NUMBER), Op::Value(ValueOp::Tempo), "tempo", &[], Music),
    alone(Reading(Takes::Number(Unit::Seconds)), Op::Value(ValueOp::Beat), "beat", &[], Music),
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
    physics(PhysicsOp::Steer, "steer", STEER),
    physics(PhysicsOp::StopSteering, "stop_steering", &[]),
    physics(PhysicsOp::WalkTo, "walk_to", &[TARGET, optional(number("speed", Unit::Speed, 1.5))]),
    physics(PhysicsOp::Leap, "leap", &[DISTANCE]),
    physics(PhysicsOp::Push, "push", &[DIRECTION, number("speed", Unit::Speed, 4.0)]),
    physics(PhysicsOp::Solid, "solid", KEEP),
    physics(PhysicsOp::Physics, "physics", KEEP),
    physics(PhysicsOp::Pushable, "pushable", KEEP),
    physics(PhysicsOp::Weightless, "weightless", KEEP),
    physics(PhysicsOp::AutoWalk, "auto_walk", KEEP),
    alone(
        Action,
        Op::Scenery(SceneryOp::Gravity),
        "gravity",
        &[number("strength", Unit::Plain, 1.6)],
        Solids,
    ),
    of(SEEN_BODY, Action, Op::Part(PartOp::Drop), "drop", &[BOUNCE], Physics),
    of(SEEN_BODY, Action, Op::Part(PartOp::Throw), "throw", THROW, Physics),
    of(AnyPart, Action, Op::Part(PartOp::Curve), "curve", CURVE, Curves),
    of(Body, Action, Op::Part(PartOp::FollowPath), "follow_path", PATH, Curves),
    of(SEEN_PART, Action, Op::Part(PartOp::PenDown), "pen_down", PEN, Pen),
    of(SEEN_PART, Action, Op::Part(PartOp::PenUp), "pen_up", &[], Pen),
    of(SEEN_PART, Action, Op::Part(PartOp::ClearDrawing), "clear_drawing", &[], Pen),
    alone(Action, Op::Scenery(SceneryOp::LiftPens), "pen_up", &[], Pen),
    alone(Action, Op::Scenery(SceneryOp::ClearDrawing), "clear_drawing", &[], Pen),
    of(SEEN_BODY, Function(Takes::Character), Op::Value(ValueOp::Copy), "copy", &[], Copies),
    of(SEEN_BODY, Action, Op::Part(PartOp::Remove), "remove", &[], Copies),
    of(SEEN_BODY, Reading(Takes::List), Op::Value(ValueOp::Copies), "copies", &[], Copies),
    of(SEEN_BODY, Reading(Takes::Bool), Op::Value(ValueOp::Exists), "exists", &[], Copies),
    alone(Action, Op::Script(ScriptOp::Wait), "wait", PERIOD, Control),
    alone(Action, Op::Script(ScriptOp::WaitUntil), "wait_until", TEST, Control),
    alone(Action, Op::Script(ScriptOp::Stop), "stop", &[], Control),
    alone(Action, Op::Script(ScriptOp::StopOthers), "stop_others", &[], Control),
    alone(Action, Op::Script(ScriptOp::Restart), "restart", &[], Control),
    alone(Event, Op::Event(EventOp::Start), "start", &[], Events),
    alone(Event, Op::Event(EventOp::Key), "key", KEY, Events),
    alone(Event, Op::Event(EventOp::Click), "click", &[PART], Events),
    alone(Event, Op::Event(EventOp::Touch), "touch", &[PART, OTHER_OR_ANY], Events),
    alone(Event, Op::Event(EventOp::Near), "near", NEAR, Events),
    alone(Event, Op::Event(EventOp::Every), "every", PERIOD, Events),
    alone(Event, Op::Event(EventOp::Copy), "copy", &[slot("part", Takes::Character)], Events),
    alone(Event, Op::Event(EventOp::Arrive), "arrive", &[PLACE], Events),
    alone(Event, Op::Event(EventOp::Message), "message", &[MESSAGE], Events),
    alone(Action, Op::Script(ScriptOp::Send), "send", &[MESSAGE], Events),
    alone(
        Action,
        Op::Script(ScriptOp::SendValue),
        "send",
        &[MESSAGE, param("value", Takes::Anything, Preset::Number(1.0))],
        Events,
    ),
    alone(Event, Op::Event(EventOp::Button), "button", BUTTON, Events),
    alone(Action, Op::Script(ScriptOp::ShowButton), "show_button", BUTTON, Events),
    alone(Action, Op::Script(ScriptOp::HideButton), "hide_button", BUTTON, Events),
    of(
        AnyPart,
        Function(METRES),
        Op::Value(ValueOp::DistanceTo),
        "distance_to",
        &[TARGET],
        Sensing,
    ),
    of(
        AnyPart,
        Function(Takes::Bool),
        Op::Value(ValueOp::Touching),
        "touching",
        &[OTHER_OR_ANY],
        Sensing,
    ),
    of(SEEN_BODY, Reading(Takes::Bool), Op::Value(ValueOp::OnGround), "on_ground", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Value(ValueOp::Coordinate(0)), "x", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Value(ValueOp::Coordinate(1)), "y", &[], Sensing),
    of(AnyPart, Reading(METRES), Op::Value(ValueOp::Coordinate(2)), "z", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Value(ValueOp::Angle(Yaw)), "yaw", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Value(ValueOp::Angle(Pitch)), "pitch", &[], Sensing),
    of(AnyPart, Reading(DEGREES), Op::Value(ValueOp::Angle(Roll)), "roll", &[], Sensing),
    of(AnyPart, Reading(Takes::List), Op::Value(ValueOp::Parts), "parts", &[], Sensing),
    of(AnyPart, Reading(NUMBER), Op::Value(ValueOp::Side), "side", &[], Sensing),
    of(SEEN_BODY, Reading(METRES), Op::Value(ValueOp::Top), "top", &[], Sensing),
    of(SEEN_BODY, Reading(METRES), Op::Value(ValueOp::Depth), "depth", &[], Sensing),
    of(SEEN_BODY, Reading(Takes::List), Op::Value(ValueOp::SeatPlace), "seat_place", &[], Sensing),
    of(
        SEEN_BODY,
        Reading(Takes::Bool),
        Op::Value(ValueOp::AutoWalking),
        "auto_walking",
        &[],
        Sensing,
    ),
    of(SEEN_PART, Reading(NUMBER), Op::Value(ValueOp::Level(Level::Size)), "size", &[], Sensing),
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
    alone(Reading(Takes::Pointer), Op::Value(ValueOp::Pointer), "pointer", &[], Asking),
    of(
        Subject::Value(Takes::Pointer),
        Reading(Takes::Bool),
        Op::Value(ValueOp::Pressed),
        "pressed",
        &[],
        Asking,
    ),
    of(SEEN_BODY, Action, Op::Part(PartOp::Draggable), "draggable", KEEP, Asking),
    question(Ask::Text, false),
    question(Ask::Number, false),
    question(Ask::Choice, false),
    question(Ask::Text, true),
    question(Ask::Number, true),
    question(Ask::Choice, true),
    alone(Function(NUMBER), Op::Value(ValueOp::Random), "random", TWO, Maths),
    alone(
        Function(NUMBER),
        Op::Value(ValueOp::RandomDecimal),
        "random_decimal",
        &[number("a", Unit::Plain, 0.0), number("b", Unit::Plain, 1.0)],
        Maths,
    ),
    alone(Function(NUMBER), Op::Value(ValueOp::Round), "round", ONE, Maths),
    alone(
        Function(NUMBER),
        Op::Value(ValueOp::RoundTo),
        "round",
        &[number("number", Unit::Plain, 1.234), number("places", Unit::Plain, 1.0)],
        Maths,
    ),
    alone(Function(NUMBER), Op::Value(ValueOp::Floor), "floor", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Abs), "abs", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Sqrt), "sqrt", ONE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Sin), "sin", ANGLE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Cos), "cos", ANGLE, Maths),
    alone(Function(NUMBER), Op::Value(ValueOp::Tan), "tan", ANGLE, Maths),
    alone(
        Function(DEGREES),
        Op::Value(ValueOp::Atan2),
        "atan2",
        &[number("y", Unit::Plain, 1.0), number("x", Unit::Plain, 1.0)],
        Maths,
    ),
    alone(Reading(NUMBER), Op::Value(ValueOp::Pi), "pi", &[], Maths),
    of_list(Action, DataOp::Append, "append", &[ITEM]),
    alone(Action, Op::Data(DataOp::AppendTo), "append", &[LIST, ITEM], Lists),
    of_list(Action, DataOp::Insert, "insert", &[INDEX, ITEM]),
    of_list(Action, DataOp::Remove, "remove", &[ITEM]),
    of_list(Function(Takes::Anything), DataOp::Pop, "pop", &[]),
    of_list(Function(Takes::Anything), DataOp::PopAt, "pop", &[INDEX]),
    alone(Function(NUMBER), Op::Data(DataOp::Len), "len", MEASURED, Lists),
    alone(Function(Takes::Anything), Op::Data(DataOp::Pick), "pick", MEASURED, Lists),
    alone(Function(Takes::List), Op::Data(DataOp::Shuffle), "shuffle", &[LIST], Lists),
    of(
        Subject::Value(Takes::ListOrText),
        Function(NUMBER),
        Op::Data(DataOp::Index),
        "index",
        &[ITEM],
        Lists,
    ),
    of(
        Subject::Value(Takes::ListOrText),
        Function(NUMBER),
        Op::Data(DataOp::Count),
        "count",
        &[ITEM],
        Lists,
    ),
    alone(Function(NUMBER), Op::Data(DataOp::Sum), "sum", &[LIST], Lists),
    alone(Function(NUMBER), Op::Data(DataOp::Min), "min", &[LIST], Lists),
    alone(Function(NUMBER), Op::Value(ValueOp::Min), "min", TWO, Maths),
    alone(Function(NUMBER), Op::Data(DataOp::Max), "max", &[LIST], Lists),
    alone(Function(NUMBER), Op::Value(ValueOp::Max), "max", TWO, Maths),
    alone(Function(Takes::List), Op::Data(DataOp::Sorted), "sorted", SORTING, Lists),
    alone(Function(Takes::List), Op::Data(DataOp::Reversed), "reversed", MEASURED, Lists),
    alone(Function(Takes::List), Op::Data(DataOp::Range), "range", COUNT, Lists),
    alone(Function(Takes::List), Op::Data(DataOp::RangeFrom), "range", TWO, Lists),
    alone(Function(Takes::List), Op::Data(DataOp::RangeBy), "range", STEPPED, Lists),
    of_text(Takes::Text, TextOp::Lower, "lower", &[]),
    of_text(Takes::Text, TextOp::Upper, "upper", &[]),
    of_text(Takes::Text, TextOp::Strip, "strip", &[]),
    of_text(Takes::Text, TextOp::Replace, "replace", REPLACEMENT),
    of_text(Takes::List, TextOp::Split, "split", &[]),
    of_text(
        Takes::List,
        TextOp::SplitAt,
        "split",
        &[param("separator", Takes::Text, Preset::Written("\",\""))],
    ),
    of_text(Takes::Text, TextOp::Join, "join", MEASURED),
    conversion(
        Takes::Text,
        TextOp::Str,
        "str",
        &[param("value", Takes::Anything, Preset::Number(42.0))],
    ),
    conversion(NUMBER, TextOp::Int, "int", DIGITS),
    conversion(NUMBER, TextOp::Float, "float", DIGITS),
    alone(Action, Op::Script(ScriptOp::ShowVariable), "show_variable", VARIABLE, Variables),
    alone(Action, Op::Script(ScriptOp::HideVariable), "hide_variable", VARIABLE, Variables),
    alone(Action, Op::Script(ScriptOp::Plot), "plot", LINE, Charts),
    alone(Action, Op::Script(ScriptOp::ClearChart), "clear_chart", &[], Charts),
];

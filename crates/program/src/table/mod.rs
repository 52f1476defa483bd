//! Every command, reading and event, described once.
//!
//! The palette, the checker, the compiler, completion and the reference page all read this table. A row's words are in
//! the message catalogue, under `block-KEY` and `help-KEY`.

use glass_case::Axis;
use runaway_words::tr;

use crate::{Argument, Expr, ExprKind, Name};

#[derive(Debug)]
pub struct Command {
    pub op: Op,
    pub name: &'static str,
    pub form: Form,
    pub subject: Subject,
    pub params: &'static [Param<'static>],
    pub category: Category,
}

/// What a row does, for the runtime to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Turn(Axis),
    TurnTo(Axis),
    Reset,
    Move,
    MoveTo,
    Face,
    KeepOnGround,
    Say,
    Think,
    Print,
    Title,
    ShowVariable,
    HideVariable,
    Wait,
    WaitUntil,
    Stop,
    StopOthers,
    Send,
    Append,
    Coordinate(usize),
    Angle(Axis),
    Parts,
    Side,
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
    OnStart,
    OnClick,
    OnKey,
    OnTouch,
    OnNear,
    OnEvery,
    OnMessage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A line of its own.
    Action,
    /// Called with brackets, for a value.
    Function(Takes),
    /// A value with no brackets.
    Reading(Takes),
    /// Follows `on`.
    Event,
}

/// What may stand before the dot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    None,
    Body,
    AnyPart,
    /// The body, or a part with this axis.
    Turning(Axis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Turning,
    Moving,
    Looks,
    Control,
    Events,
    Sensing,
    Maths,
    Lists,
    Variables,
    Functions,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Param<'a> {
    pub name: &'a str,
    pub takes: Takes,
    /// What a new block arrives with.
    pub preset: Preset,
    /// It is given only by keyword, and is its preset when left out.
    pub optional: bool,
    /// The model that a function's parameter asks for.
    pub model: Option<&'a Name>,
}

/// What fits in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Anything,
    Number(Unit),
    Text,
    Bool,
    List,
    ListOrText,
    Part,
    Character,
    /// A part, or `any(model)`.
    PartOrAny,
    /// One of a few words.
    Choice(Choice),
    /// Text that names a message.
    Message,
    /// The name of a shared variable, not its value.
    Variable,
    /// The name of a model.
    Model,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Degrees,
    Metres,
    Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Direction,
    Ease,
    Key,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset {
    Empty,
    Number(f64),
    Bool(bool),
    /// A word of a [`Choice`].
    Word(&'static str),
    /// Text, by its key in the message catalogue.
    Phrase(&'static str),
}

impl Choice {
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Direction => &["forward", "backward", "left", "right", "up", "down"],
            Self::Ease => &["gentle", "linear", "ease_in", "ease_out", "anticipate", "overshoot", "bounce"],
            Self::Key => &[
                "space", "enter", "left", "right", "up", "down", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k",
                "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4",
                "5", "6", "7", "8", "9",
            ],
        }
    }

    /// Where `word` stands in [`Self::words`], in any letter case.
    pub fn position(self, word: &str) -> Option<usize> {
        self.words().iter().position(|known| known.eq_ignore_ascii_case(word))
    }

    /// Which word `expr` is, if it is one as it stands. Keys are always in quotes; other words need not be.
    pub fn spelt_by(self, expr: &Expr) -> Option<usize> {
        match &expr.kind {
            ExprKind::Text(text) => self.position(text),
            ExprKind::Name(name) if self != Self::Key => self.position(name.as_str()),
            _ => None,
        }
    }

    /// How a program writes `word`.
    pub fn spell(self, word: &str) -> Expr {
        if self == Self::Key { Expr::text(word) } else { Expr::name(word) }
    }
}

impl Param<'_> {
    pub fn preset_value(&self) -> Expr {
        match (self.preset, self.takes) {
            (Preset::Number(number), _) => Expr::number(number),
            (Preset::Bool(truth), _) => ExprKind::Bool(truth).into(),
            (Preset::Word(word), Takes::Choice(choice)) => choice.spell(word),
            (Preset::Phrase(key), _) => Expr::text(&tr!(key)),
            _ => Expr::EMPTY,
        }
    }
}

impl Command {
    /// The row's part of its keys in the message catalogue.
    pub fn key(&self) -> String {
        let before = match self.form {
            Form::Reading(_) => "read-",
            Form::Event => "on-",
            _ => "",
        };
        let after = match self.op {
            Op::MinOfList | Op::MaxOfList => "-of-list",
            Op::RangeFrom => "-from",
            _ => "",
        };
        format!("{before}{}{after}", self.name.replace('_', "-"))
    }

    pub fn help(&self) -> String {
        tr!(&format!("help-{}", self.key()))
    }

    /// Whether a script waits for it to end.
    pub fn takes_time(&self) -> bool {
        self.form == Form::Action && self.params.iter().any(|param| param.takes == Takes::Number(Unit::Seconds))
    }

    /// Whether its last parameter may be given again and again.
    pub fn takes_more(&self) -> bool {
        matches!(self.op, Op::Min | Op::Max)
    }

    /// A use of the row, filled in with its presets.
    pub fn starter(&self, subject: Option<Expr>) -> Expr {
        if let Form::Reading(_) = self.form {
            return subject.map_or_else(|| Expr::name(self.name), |subject| subject.member([self.name.into()]));
        }
        let required = self.params.iter().filter(|param| !param.optional);
        Expr::call(subject, self.name, required.map(|param| Argument::from(param.preset_value())).collect())
    }
}

/// The row for `op`.
pub fn row(op: Op) -> &'static Command {
    COMMANDS.iter().find(|command| command.op == op).unwrap_or(&COMMANDS[0])
}

/// The reading of that name: a part's if `of_part`, and otherwise one that stands alone.
pub fn reading(name: &Name, of_part: bool) -> Option<&'static Command> {
    readings(of_part).find(|command| command.name == name.key())
}

pub fn readings(of_part: bool) -> impl Iterator<Item = &'static Command> {
    let fits = move |command: &&Command| (command.subject != Subject::None) == of_part;
    COMMANDS.iter().filter(|command| matches!(command.form, Form::Reading(_))).filter(fits)
}

/// The rows that are called with brackets: after a dot if `of_part`, and otherwise alone.
pub fn callables(of_part: bool) -> impl Iterator<Item = &'static Command> {
    let fits = move |command: &&Command| (command.subject != Subject::None) == of_part;
    COMMANDS.iter().filter(|command| matches!(command.form, Form::Action | Form::Function(_))).filter(fits)
}

/// What a block arrives with in a built-in number parameter that has a unit and this name.
pub(crate) fn preset_named(name: &str) -> Option<Preset> {
    let has_unit = |param: &&Param<'_>| matches!(param.takes, Takes::Number(unit) if unit != Unit::Plain);
    COMMANDS
        .iter()
        .flat_map(|command| command.params)
        .filter(has_unit)
        .find(|param| param.name == name)
        .map(|param| param.preset)
}

pub fn events() -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().filter(|command| command.form == Form::Event)
}

pub use rows::{COMMANDS, SETTINGS};

mod rows;

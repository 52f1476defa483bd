//! Every command, reading and event, described once.
//!
//! The palette, the checker, the compiler, completion and the reference page all read this table. A
//! row's words are in the message catalogue, under `block-KEY` and `help-KEY`.

mod channel;
mod choice;
mod op;
mod rows;

use glass_case::Axis;
use runaway_model::Role;
use runaway_words::tr;

pub use self::channel::Channel;
pub use self::choice::{Choice, Medium, colour, key_letter};
pub use self::op::{
    ActingOp, Asking, DataOp, EventOp, MusicOp, Op, PairOp, PartOp, PhysicsOp, SceneryOp, ScriptOp,
    TextOp, ValueOp,
};
pub use self::rows::{COMMANDS, SETTINGS};
use crate::{Argument, Expr, ExprKind, Fault, Name, limits, text};

#[derive(Debug)]
pub struct Command {
    pub op: Op,
    pub name: &'static str,
    pub form: Form,
    pub subject: Subject,
    pub params: &'static [Param<'static>],
    pub category: Category,
}

/// A number that a part has, for which a later command takes over from an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Red,
    Green,
    Blue,
    /// How much of its own colour is painted over.
    Paint,
    Opacity,
    Shown,
    Size,
    Stretch,
    Brightness,
    Lit,
    Zoom,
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
    /// The body of a model that has one of these roles.
    BodyOf(&'static [Role]),
    PartOf(&'static [Role]),
    /// Something that is no part: a list, a text or the pointer.
    Value(Takes),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Turning,
    Moving,
    Looks,
    Face,
    Outfit,
    Camera,
    Scene,
    Sound,
    Music,
    Together,
    Solids,
    Physics,
    Curves,
    Pen,
    Copies,
    Control,
    Events,
    Sensing,
    Asking,
    Maths,
    Text,
    Lists,
    Variables,
    Charts,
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
    /// For one that may be given in its place: what it is when left out.
    pub default: Option<&'a Expr>,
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
    /// A list of times, each with a value.
    Curve,
    /// A list of points on the ground.
    Path,
    ListOrText,
    Part,
    Character,
    /// A part, or `any(model)`.
    PartOrAny,
    Pointer,
    /// A part, or the pointer.
    Target,
    /// A part, the pointer, or `any(model)`.
    TargetOrAny,
    /// One of a few words.
    Choice(Choice),
    /// Text that names a message.
    Message,
    /// The name of a shared variable or of a character's own, not its value.
    Variable,
    /// The name of a model.
    Model,
    /// The name of a place, or text that spells it.
    Place,
    /// Where the copies that a character starts with are.
    Spots,
    /// A value for the one of a model's choices that its keyword names.
    Worn,
    /// Text that names one of a model's choices.
    Wearable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Degrees,
    Metres,
    Seconds,
    /// Metres a second.
    Speed,
    /// From 0 to 1.
    Share,
    /// A multiple of the usual.
    Times,
    /// Semitones, with middle C at 60.
    Note,
    Beats,
    /// Beats a minute.
    Tempo,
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
    /// A list of such texts.
    Phrases(&'static [&'static str]),
    /// A value in the text form.
    Written(&'static str),
}

impl Takes {
    /// Refuses a number that a slot of this kind cannot hold.
    pub fn check_amount(self, number: f64) -> Result<(), Fault> {
        let (least, most) = match self {
            Self::Number(Unit::Share) => (0.0, 1.0),
            Self::Number(Unit::Times) => (0.0, limits::TIMES),
            Self::Number(Unit::Note) => (0.0, 127.0),
            Self::Number(Unit::Speed) => (0.0, limits::SPEED),
            Self::Number(Unit::Tempo) => limits::TEMPOS,
            _ if number.abs() > limits::AMOUNT => return Err(Fault::amount_too_big()),
            _ => return Ok(()),
        };
        if (least..=most).contains(&number) {
            return Ok(());
        }
        let [least, most] = [least, most].map(text::number_text);
        Err(Fault::OutOfRange { least, most })
    }
}

impl Param<'_> {
    /// Its value in a call that does not give it, if a call may do that.
    pub fn left_out(&self) -> Option<Expr> {
        self.default.cloned().or_else(|| self.optional.then(|| self.preset_value()))
    }

    pub fn preset_value(&self) -> Expr {
        match (self.preset, self.takes) {
            (Preset::Number(number), _) => Expr::number(number),
            (Preset::Bool(truth), _) => ExprKind::Bool(truth).into(),
            (Preset::Word(word), Takes::Choice(choice)) => choice.spell(word),
            (Preset::Phrase(key), _) => Expr::text(&tr!(key)),
            (Preset::Phrases(keys), _) => {
                ExprKind::List(keys.iter().map(|key| Expr::text(&tr!(key))).collect()).into()
            }
            (Preset::Written(value), _) => text::parse_value(value).unwrap_or(Expr::EMPTY),
            _ => Expr::EMPTY,
        }
    }
}

/// Each row is one of a kind.
impl PartialEq for Command {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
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
            Op::Data(DataOp::Min | DataOp::Max) => "-of-list",
            Op::Data(DataOp::RangeFrom) => "-from",
            Op::Data(DataOp::RangeBy) => "-by",
            Op::Data(DataOp::Append | DataOp::Remove) => "-item",
            Op::Data(DataOp::PopAt | DataOp::Text(TextOp::SplitAt)) => "-at",
            Op::Data(DataOp::Text(TextOp::Join)) => "-items",
            Op::Value(ValueOp::RoundTo) => "-to",
            Op::Script(ScriptOp::SendValue) => "-value",
            Op::Scenery(SceneryOp::LiftPens | SceneryOp::ClearDrawing) => "-all",
            Op::Ask(_, true) => "-aloud",
            _ => "",
        };
        format!("{before}{}{after}", self.name.replace('_', "-"))
    }

    /// Its category, for a subject of this role. A character looks with its face, not a lens.
    pub fn category_for(&self, role: Option<Role>) -> Category {
        let is_glance = self.op == Op::Pair(PairOp::LookAt) && role == Some(Role::Figure);
        if is_glance { Category::Face } else { self.category }
    }

    pub fn help(&self) -> String {
        tr!(&format!("help-{}", self.key()))
    }

    /// Whether a script waits for it to end.
    pub fn takes_time(&self) -> bool {
        let has_seconds = self
            .params
            .iter()
            .any(|param| matches!(param.takes, Takes::Number(Unit::Seconds | Unit::Beats)));
        self.form == Form::Action && has_seconds
            || self.is_open_ended()
            || matches!(
                self.op,
                Op::Part(PartOp::Curve)
                    | Op::Ask(..)
                    | Op::Acting(ActingOp::Speak)
                    | Op::Music(MusicOp::WaitForBeat)
            )
    }

    /// Whether it moves a body for as long as that turns out to take.
    pub fn is_open_ended(&self) -> bool {
        matches!(self.op, Op::Part(PartOp::Drop | PartOp::Throw) | Op::Physics(PhysicsOp::WalkTo))
    }

    /// Whether `param` does nothing, and is taken only because released programs may give it.
    pub fn ignores(&self, param: &Param<'_>) -> bool {
        matches!(self.op, Op::Part(PartOp::Say | PartOp::Think))
            && param.takes == Takes::Choice(Choice::Ease)
    }

    /// Whether its last parameter may be given again and again.
    pub fn takes_more(&self) -> bool {
        matches!(self.op, Op::Value(ValueOp::Min | ValueOp::Max) | Op::Script(ScriptOp::Print))
    }

    /// Whether it is worth a line of its own, even if it gives a value that is then not used.
    pub fn has_effect(&self) -> bool {
        self.form == Form::Action
            || matches!(
                self.op,
                Op::Value(ValueOp::Copy)
                    | Op::Data(DataOp::Pop | DataOp::PopAt | DataOp::Shuffle)
                    | Op::Ask(..)
            )
    }

    /// Whether `ada.NAME` means this row whatever the program or the model calls by that name.
    ///
    /// The list is closed. Any other row gives way, so that adding one breaks no program.
    pub fn comes_first(&self) -> bool {
        const NAMES: &str = "\
            yaw pitch roll yaw_to pitch_to roll_to reset move move_to face keep_on_ground say \
            think colour opacity hide show size stretch write look_at follow zoom cut_to glide_to \
            brightness switch_off switch_on make_sound hold ride let_go keep_facing stop_facing \
            drop throw curve follow_path copy remove copies exists distance_to touching x y z \
            parts side";
        self.subject != Subject::None && NAMES.split(' ').any(|name| name == self.name)
    }

    /// A use of the row, filled in with its presets.
    pub fn starter(&self, subject: Option<Expr>) -> Expr {
        if let Form::Reading(_) = self.form {
            return subject.map_or_else(
                || Expr::name(self.name),
                |subject| subject.member([self.name.into()]),
            );
        }
        let required = self.params.iter().filter(|param| !param.optional);
        Expr::call(
            subject,
            self.name,
            required.map(|param| Argument::from(param.preset_value())).collect(),
        )
    }
}

/// How the table spells a word that Americans spell otherwise.
pub fn respelt(word: &str) -> Option<&'static str> {
    const SPELLINGS: [(&str, &str); 3] =
        [("color", "colour"), ("gray", "grey"), ("meters", "metres")];
    SPELLINGS.iter().find(|(other, _)| other.eq_ignore_ascii_case(word)).map(|&(_, own)| own)
}

/// Whether `name`, after a part and a dot, is a reading or a command that [comes
/// first](Command::comes_first).
pub fn is_taken(name: &Name) -> bool {
    let name = respelt(name.key()).unwrap_or(name.key());
    COMMANDS.iter().any(|row| row.name == name && row.comes_first())
}

/// The row for `op`.
pub fn row(op: Op) -> &'static Command {
    COMMANDS.iter().find(|command| command.op == op).unwrap_or(&COMMANDS[0])
}

/// The reading of that name, among those that follow a dot or else those that stand alone.
pub fn reading(name: &Name, is_after_dot: bool) -> Option<&'static Command> {
    readings(is_after_dot).find(|command| command.name == name.key())
}

pub fn readings(is_after_dot: bool) -> impl Iterator<Item = &'static Command> {
    let fits = move |command: &&Command| (command.subject != Subject::None) == is_after_dot;
    COMMANDS.iter().filter(|command| matches!(command.form, Form::Reading(_))).filter(fits)
}

/// The rows that are called with brackets, either after a dot or else alone.
pub fn callables(is_after_dot: bool) -> impl Iterator<Item = &'static Command> {
    let fits = move |command: &&Command| (command.subject != Subject::None) == is_after_dot;
    COMMANDS
        .iter()
        .filter(|command| matches!(command.form, Form::Action | Form::Function(_)))
        .filter(fits)
}

/// What a block arrives with in a built-in number parameter that has a unit and this name.
pub(crate) fn preset_named(name: &str) -> Option<Preset> {
    let has_unit = |param: &&Param<'_>| {
        let Takes::Number(unit) = param.takes else { return false };
        !matches!(unit, Unit::Plain | Unit::Times | Unit::Share | Unit::Beats | Unit::Tempo)
    };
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

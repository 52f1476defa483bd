//! The places in a block that can be changed, and what each takes.

use std::fmt;

use runaway_model::Library;
use runaway_program::table::{Choice, Command, Param, Preset, Takes, Unit};
use runaway_program::{
    Block, Expr, ExprKind, Fault, Kind, KnownPart, Meaning, Name, Scope, Statement, Step,
    check_value, text,
};
use runaway_project::{Edit, Refusal};
use runaway_words::tr;

use super::read_number;

/// What pressing a piece of a block changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Handle {
    Value(Slot),
    /// Which command the line calls.
    Verb,
    /// Whether a turn is by an angle or to one.
    ByOrTo,
    /// The operator at this place in the chain that the path leads to.
    Operator(Vec<Step>, usize),
    /// Whether an assignment sets, adds or takes away.
    Assign,
    /// Adds an item to the list, the text or the call that the path leads to, or removes its last.
    Resize(Vec<Step>, bool),
    /// The name that a `def`, `for`, `local` or `on` declares.
    Declared,
    /// Gives an `on` its `as`.
    AddName,
    /// The variables of a `global`.
    Shared,
    /// Shows the blocks of the ready-made move that the line calls.
    Inside,
    Parameter(usize),
    AddParameter,
    AddArm,
    Comment,
    Note,
    Fold,
}

impl Handle {
    /// The name of a piece that shows `text`.
    pub fn label(&self, text: &str) -> String {
        let what = match self {
            Self::Value(slot) => slot.label.clone(),
            Self::Verb | Self::Assign => tr!("slot-command"),
            Self::ByOrTo => tr!("slot-by-or-to"),
            Self::Operator(..) => tr!("slot-operator"),
            Self::Declared => tr!("slot-name"),
            Self::Parameter(_) => tr!("slot-parameter"),
            Self::Comment | Self::Note => tr!("slot-comment"),
            Self::Resize(_, true) => return tr!("slot-add-item"),
            Self::Resize(_, false) => return tr!("slot-remove-item"),
            Self::Shared => tr!("param-variable"),
            Self::AddName => return tr!("slot-add-name"),
            Self::Inside => return tr!("move-look-inside"),
            Self::AddParameter => return tr!("slot-add-parameter"),
            Self::AddArm => return tr!("slot-add-arm"),
            Self::Fold => return tr!("order-fold"),
        };
        tr!("slot-label", what = what, text = text)
    }
}

#[derive(Clone, Debug)]
pub enum Wants {
    /// With the model that a function's parameter asks for.
    Value(Takes, Option<Name>),
    /// Something that has this command.
    Subject(&'static Command),
    /// A part that has the move or the function of this name.
    Performer(Name),
    /// A variable, a list's item or a character's own value, to be set.
    Target,
}

/// Why something cannot go in a slot.
#[derive(Clone, Debug, PartialEq)]
pub enum SlotError {
    Empty,
    NotANumber,
    /// With the same number in the slot's own unit.
    WrongUnit {
        example: String,
    },
    /// It could be either of these.
    Unclear {
        whole: String,
        decimal: String,
    },
    Fault(Fault),
    /// As a name.
    Refused(Refusal),
}

impl fmt::Display for SlotError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => formatter.write_str(&tr!("slot-needs-something")),
            Self::NotANumber => formatter.write_str(&tr!("slot-needs-number")),
            Self::WrongUnit { example } => {
                formatter.write_str(&tr!("slot-wrong-unit", example = example))
            }
            Self::Unclear { whole, decimal } => {
                formatter.write_str(&tr!("slot-unclear-number", whole = whole, decimal = decimal))
            }
            Self::Fault(fault) => fault.fmt(formatter),
            Self::Refused(refusal) => refusal.fmt(formatter),
        }
    }
}

impl From<Fault> for SlotError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// A place for a value.
#[derive(Clone, Debug)]
pub struct Slot {
    pub path: Vec<Step>,
    pub wants: Wants,
    /// The slot is only the part before this reading, as in `ada.x`.
    pub reading: Option<Name>,
    /// What is left when its value is dragged out.
    pub preset: Expr,
    /// What is typed here is words to show, unless it starts with a quote mark.
    pub is_speech: bool,
    pub label: String,
}

impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.reading == other.reading
    }
}

impl Slot {
    pub fn new(path: Vec<Step>, takes: Takes, label: String) -> Self {
        Self {
            path,
            wants: Wants::Value(takes, None),
            reading: None,
            preset: Expr::EMPTY,
            is_speech: false,
            label,
        }
    }

    pub fn for_param(path: Vec<Step>, param: &Param<'_>, label: String) -> Self {
        Self {
            wants: Wants::Value(param.takes, param.model.cloned()),
            preset: param
                .left_out()
                .filter(|_| !matches!(param.preset, Preset::Phrase(_)))
                .unwrap_or_else(|| param.preset_value()),
            is_speech: matches!(param.preset, Preset::Phrase(_)),
            ..Self::new(path, param.takes, label)
        }
    }

    /// A slot inside this one's value.
    pub fn inner(&self, step: Step, takes: Takes) -> Self {
        Self::new(self.path_to(step), takes, tr!("slot-value"))
    }

    pub fn path_to(&self, step: Step) -> Vec<Step> {
        self.path.iter().cloned().chain([step]).collect()
    }

    pub fn takes(&self) -> Takes {
        match self.wants {
            Wants::Value(takes, _) => takes,
            Wants::Subject(command) => command.subject_takes(),
            Wants::Performer(_) => Takes::Part,
            Wants::Target => Takes::Variable,
        }
    }

    pub fn unit(&self) -> Option<Unit> {
        if let Takes::Number(unit) = self.takes() { Some(unit) } else { None }
    }

    pub fn value(&self, block: &Block) -> Expr {
        let mut value = block.statement().at(&self.path).unwrap_or(&self.preset).clone();
        if let (Some(_), ExprKind::Member(base, names)) = (&self.reading, &value.kind) {
            value = (**base).clone().member(names[..names.len() - 1].iter().cloned());
        }
        value
    }

    /// Puts `value` here, on a copy of a line.
    pub fn put(&self, line: &mut runaway_program::Line, value: Expr) {
        if let Some(place) = line.statement.at_mut(&self.path) {
            *place = value.member(self.reading.clone());
        }
    }

    pub fn fill(&self, block: &Block, value: Expr) -> Edit {
        let mut line = block.line.clone();
        self.put(&mut line, value);
        Edit::SetLine(block.id, line)
    }

    /// What the slot comes to hold when `value` is dropped on it. A character, or a variable that
    /// may be one, takes the place of the character in `ada.head`, and the part stays.
    pub fn receive(&self, value: &Expr, block: &Block, scope: &Scope<'_>) -> Expr {
        let old = self.value(block);
        let (ExprKind::Member(_, path), Kind::Part(Some(_)), Some(name)) =
            (&old.kind, scope.guess(&old), value.as_name())
        else {
            return value.clone();
        };
        let is_part_parameter = match scope.within.first().map(|top| top.statement()) {
            Some(Statement::Def { parameters, .. }) => {
                parameters.iter().any(|each| each.name == *name && each.kind == Some("part".into()))
            }
            _ => false,
        };
        let keeps_part = match scope.guess(value) {
            Kind::Part(Some(known)) => {
                known.part == 0
                    && path.iter().try_fold(known, |known, name| known.find(name)).is_some()
            }
            Kind::Part(None) | Kind::Unknown => !is_part_parameter,
            _ => false,
        };
        value.clone().member(path.iter().filter(|_| keeps_part).cloned())
    }

    /// Whether `value` belongs here. Empty slots inside it are no fault.
    pub fn check(&self, value: &Expr, scope: &Scope<'_>, library: &Library) -> Result<(), Fault> {
        if let Wants::Target = self.wants {
            let is_variable = |name| {
                matches!(
                    scope.meaning(name),
                    Meaning::Loop(_) | Meaning::Local(_) | Meaning::Variable(_)
                )
            };
            let fits = value.as_name().is_some_and(is_variable)
                || matches!(value.kind, ExprKind::Index(_))
                || own_value(value, scope).is_some();
            return if fits { Ok(()) } else { Err(Fault::CannotAssign) };
        }
        let mut faults =
            check_value(value, self.takes(), scope, library).into_iter().map(|found| found.fault);
        if let Some(fault) = faults.find(|fault| *fault != Fault::EmptySlot) {
            return Err(fault);
        }
        let fault = match (&self.wants, scope.guess(value)) {
            (Wants::Value(Takes::Number(Unit::Seconds), _), _)
                if value.as_number().is_some_and(|seconds| seconds < 0.0) =>
            {
                Fault::NegativeTime
            }
            (
                Wants::Value(
                    Takes::Variable | Takes::Model | Takes::Place | Takes::Choice(_) | Takes::Worn,
                    _,
                ),
                _,
            ) => {
                return Ok(());
            }
            (Wants::Subject(command), Kind::Part(Some(known))) if !known.has(command) => {
                command.refusal(&known.model, known.part)
            }
            (Wants::Performer(name), Kind::Part(Some(known)))
                if scope.declarations.methods(name, Some(&known)).is_empty() =>
            {
                Fault::NotForModel { command: name.to_string(), model: known.model.name.clone() }
            }
            (Wants::Value(_, Some(wanted)), Kind::Part(Some(KnownPart { model, part: 0 })))
                if library.get(wanted).is_some_and(|wanted| !model.stands_in_for(wanted)) =>
            {
                Fault::WrongType { wanted: wanted.to_string(), found: model.name.to_string() }
            }
            (_, kind) if !kind.fits(self.takes()) => {
                Fault::WrongType { wanted: self.takes().describe(), found: kind.describe() }
            }
            _ => return Ok(()),
        };
        Err(fault)
    }

    /// The slot's value as it is offered for typing over.
    pub fn spell(&self, value: &Expr) -> String {
        match &value.kind {
            ExprKind::Empty => String::new(),
            ExprKind::Text(words) if !words.contains(char::is_control) && !starts_quoted(words) => {
                words.clone()
            }
            ExprKind::Number(_) => runaway_words::decimal(&value.to_string()),
            _ => value.to_string(),
        }
    }

    /// What the student meant by typing `typed` over `old`, or why it cannot go here.
    pub fn read(
        &self,
        typed: &str,
        old: &Expr,
        scope: &Scope<'_>,
        library: &Library,
    ) -> Result<Expr, SlotError> {
        let checked = |value: Expr| {
            self.check(&value, scope, library).map(|()| value).map_err(SlotError::Fault)
        };
        let as_code = || text::parse_value(typed).map_err(SlotError::Fault);
        let is_words = matches!(old.kind, ExprKind::Text(_) | ExprKind::Empty);
        match (self.takes(), read_number(typed, self.unit())) {
            (Takes::Anything | Takes::Text | Takes::Message, _)
                if self.is_speech && is_words && !starts_quoted(typed) =>
            {
                Ok(Expr::text(typed))
            }
            (Takes::Choice(Choice::Key), _) if !starts_quoted(typed) => {
                checked(Expr::text(&typed.trim().to_lowercase()))
            }
            (Takes::Choice(choice), _) if choice.admits(typed.trim()) => {
                checked(choice.spell(typed.trim()))
            }
            (Takes::Worn, _) if typed.trim().starts_with('#') => Ok(Expr::text(typed.trim())),
            (Takes::Wearable, _) if is_words && !starts_quoted(typed) => {
                Ok(Expr::text(typed.trim()))
            }
            (Takes::Number(_) | Takes::Anything, Ok(number)) => checked(Expr::number(number)),
            (Takes::Number(_) | Takes::Anything, Err(why @ SlotError::Unclear { .. }))
            | (Takes::Number(_), Err(why @ SlotError::WrongUnit { .. })) => Err(why),
            (Takes::Anything | Takes::Text | Takes::Message | Takes::ListOrText, _) => {
                let code = as_code().and_then(checked);
                let was_plain = is_words || old.as_number().is_some() || old.as_name().is_some();
                let looks_like_code =
                    starts_quoted(typed) || typed.contains(['(', '[', '+', '*', '=']);
                code.or_else(|why| {
                    if was_plain && !looks_like_code { Ok(Expr::text(typed)) } else { Err(why) }
                })
            }
            (Takes::Number(_), Err(why))
                if !typed.contains(|letter: char| letter.is_alphanumeric()) =>
            {
                Err(why)
            }
            _ if typed.trim().is_empty() => Err(SlotError::Empty),
            _ => as_code().and_then(checked),
        }
    }
}

fn starts_quoted(typed: &str) -> bool {
    typed.trim_start().starts_with(['"', '“'])
}

/// For `ada.lives`: `ada`, and `lives`.
pub fn own_value<'e>(value: &'e Expr, scope: &Scope<'_>) -> Option<(Expr, &'e Name)> {
    let ExprKind::Member(base, names) = &value.kind else { return None };
    let (last, before) = names.split_last()?;
    let owner = (**base).clone().member(before.iter().cloned());
    let is_part = scope.guess(&owner).known_part().is_some_and(|known| known.find(last).is_some());
    scope.declarations.own_value(last).filter(|_| !is_part).map(|_| (owner, last))
}

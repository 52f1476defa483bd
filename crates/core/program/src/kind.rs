use std::sync::Arc;

use glass_case::Axis;
use runaway_model::Model;
use runaway_words::tr;

use crate::table::{self, Choice, Command, Op, Subject, Takes, ValueOp};
use crate::{Fault, Name};

/// What can be told about a value before the run.
#[derive(Clone, Debug)]
pub enum Kind {
    Unknown,
    Number,
    Text,
    Bool,
    List,
    Part(Option<KnownPart>),
    /// `any(model)`.
    AnyOfModel,
    Pointer,
    /// What a command gives.
    Nothing,
}

/// A part of a known model.
#[derive(Clone, Debug)]
pub struct KnownPart {
    pub model: Arc<Model>,
    pub part: usize,
}

impl KnownPart {
    pub fn body(model: &Arc<Model>) -> Self {
        Self { model: model.clone(), part: 0 }
    }

    pub fn name(&self) -> &Name {
        &self.model.parts[self.part].name
    }

    pub fn child(&self, name: &Name) -> Option<Self> {
        self.model.child(self.part, name).map(|part| Self { model: self.model.clone(), part })
    }

    /// The part that `.name` leads to, which may skip parts on the way.
    pub fn find(&self, name: &Name) -> Option<Self> {
        self.child(name).or_else(|| {
            let mut deeper = self.namesakes(name);
            let only = deeper.next().filter(|_| deeper.next().is_none() && !table::is_taken(name));
            only.map(|part| Self { model: self.model.clone(), part })
        })
    }

    /// Every part of that name below this one.
    pub fn namesakes(&self, name: &Name) -> impl Iterator<Item = usize> {
        let below = self.model.skeleton.subtree(self.part).skip(1);
        below.filter(|&part| self.model.parts[part].name == *name && self.model.is_posable(part))
    }

    /// Why `.name` leads to no part of this one, which the program calls `owner`.
    pub fn lacks(&self, owner: Name, name: &Name) -> Fault {
        let depth = self.model.path(self.part).len();
        let ways = self.namesakes(name).take(4).map(|part| {
            let steps = self.model.path(part).split_off(depth);
            steps.iter().map(Name::as_str).collect::<Vec<_>>().join(".")
        });
        match &ways.collect::<Vec<_>>()[..] {
            [] | [_] => Fault::UnknownPart { owner, name: name.clone() },
            ways => Fault::UnclearPart { owner, name: name.clone(), ways: ways.join(", ") },
        }
    }

    pub fn children(&self) -> impl Iterator<Item = Self> {
        self.model.parts[self.part]
            .children
            .iter()
            .map(|&part| Self { model: self.model.clone(), part })
    }

    pub fn has(&self, command: &Command) -> bool {
        command.subject.fits(&self.model, self.part)
    }
}

impl Subject {
    /// What a slot before the dot takes.
    pub fn takes(self) -> Takes {
        if let Self::Value(takes) = self { takes } else { Takes::Part }
    }

    #[inline]
    pub fn fits(self, model: &Model, part: usize) -> bool {
        match self {
            Self::None | Self::Value(_) => false,
            Self::AnyPart => true,
            Self::Body => part == 0,
            Self::BodyOf(roles) => part == 0 && roles.contains(&model.role),
            Self::PartOf(roles) => roles.contains(&model.role),
            Self::Turning(axis) => model.joint(part).limit(axis).is_some(),
        }
    }
}

impl Command {
    /// As [`Subject::takes`]. The pointer has a place too.
    pub fn subject_takes(&self) -> Takes {
        match self.op {
            Op::Value(ValueOp::Coordinate(_) | ValueOp::DistanceTo) => Takes::Target,
            _ => self.subject.takes(),
        }
    }

    /// Why a part does not have this command.
    pub fn refusal(&self, model: &Model, part: usize) -> Fault {
        let command = self.name.to_owned();
        let name = model.parts[part].name.clone();
        match self.subject {
            Subject::Turning(_) => {}
            _ if self.subject.fits(model, 0) => return Fault::OnlyTheBody { command, part: name },
            _ => return Fault::NotForModel { command, model: model.name.clone() },
        }
        let verb = |axis: Axis| tr!(&format!("verb-{}", axis.name()));
        let turns = runaway_words::list(&model.joint(part).axes().map(verb).collect::<Vec<_>>());
        Fault::NoSuchAxis { command, part: name, turns }
    }
}

impl From<Takes> for Kind {
    fn from(takes: Takes) -> Self {
        match takes {
            Takes::Number(_) => Self::Number,
            Takes::Text | Takes::Message | Takes::Choice(_) | Takes::Place | Takes::Wearable => {
                Self::Text
            }
            Takes::Bool => Self::Bool,
            Takes::List | Takes::Curve | Takes::Path | Takes::Spots => Self::List,
            Takes::Part | Takes::Character | Takes::Target => Self::Part(None),
            Takes::PartOrAny | Takes::TargetOrAny => Self::AnyOfModel,
            Takes::Pointer => Self::Pointer,
            Takes::Anything | Takes::ListOrText | Takes::Variable | Takes::Model | Takes::Worn => {
                Self::Unknown
            }
        }
    }
}

impl Kind {
    /// Whether a value of this kind may turn out to be what a slot takes.
    pub fn fits(&self, takes: Takes) -> bool {
        match (self, takes) {
            (Self::Nothing, _) | (_, Takes::Variable | Takes::Model) => false,
            (Self::AnyOfModel, _) => matches!(takes, Takes::PartOrAny | Takes::TargetOrAny),
            (Self::Part(Some(known)), Takes::Character) => known.part == 0,
            (Self::Unknown, _)
            | (_, Takes::Anything)
            | (Self::Number, Takes::Number(_))
            | (Self::Text, Takes::Text | Takes::Message | Takes::Choice(_) | Takes::ListOrText)
            | (Self::Text, Takes::Place | Takes::Worn | Takes::Wearable)
            | (Self::Bool, Takes::Bool | Takes::Worn)
            | (Self::List, Takes::List | Takes::Curve | Takes::Path | Takes::ListOrText)
            | (Self::Pointer, Takes::Pointer)
            | (Self::Part(_) | Self::Pointer, Takes::Target | Takes::TargetOrAny)
            | (Self::Part(_), Takes::Part | Takes::Character | Takes::PartOrAny) => true,
            _ => false,
        }
    }

    pub fn known_part(&self) -> Option<&KnownPart> {
        if let Self::Part(known) = self { known.as_ref() } else { None }
    }

    /// "a number", "some text" and so on.
    pub fn describe(&self) -> String {
        match self {
            Self::Number => tr!("kind-number"),
            Self::Text => tr!("kind-text"),
            Self::Bool => tr!("kind-truth"),
            Self::List => tr!("kind-list"),
            Self::Part(Some(KnownPart { part: 0, .. })) => tr!("kind-character"),
            Self::Part(_) => tr!("kind-part"),
            Self::AnyOfModel => tr!("kind-any"),
            Self::Pointer => tr!("kind-pointer"),
            Self::Unknown | Self::Nothing => tr!("kind-value"),
        }
    }
}

impl Takes {
    /// The words that a parameter may give as its kind, besides a model's name.
    pub const NAMED: [(&'static str, Self); 6] = [
        ("number", Self::Number(table::Unit::Plain)),
        ("text", Self::Text),
        ("boolean", Self::Bool),
        ("list", Self::List),
        ("character", Self::Character),
        ("part", Self::Part),
    ];

    /// "a number", "a direction" and so on.
    pub fn describe(self) -> String {
        match self {
            Self::ListOrText => tr!("kind-list-or-text"),
            Self::Part | Self::PartOrAny | Self::Target | Self::TargetOrAny => {
                tr!("kind-character-or-part")
            }
            Self::Character => tr!("kind-character"),

            Self::Choice(choice) => tr!(&format!("kind-{choice:?}").to_lowercase()),
            Self::Curve => tr!("kind-curve"),
            Self::Path => tr!("kind-path"),
            Self::Variable => tr!("kind-variable"),
            Self::Model => tr!("kind-model"),
            Self::Place => tr!("kind-place"),
            Self::Worn => tr!("kind-worn"),
            _ => Kind::from(self).describe(),
        }
    }
}

impl Choice {
    /// The fault of giving `word` where one of these words belongs.
    pub fn refusal(self, word: &str) -> Fault {
        if self == Self::Recording {
            return Fault::NotARecording { word: word.to_owned() };
        }
        let choices = if self == Self::Key { tr!("kind-keys") } else { self.words().join(", ") };
        Fault::NotAChoice { word: word.to_owned(), wanted: Takes::Choice(self).describe(), choices }
    }
}

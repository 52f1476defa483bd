use runaway_program::table::Takes;
use runaway_program::{Fault, Kind};

use crate::PartRef;
use crate::heap::{ListRef, TextRef};
use crate::stage::Target;

/// Small and `Copy`: texts and lists live in the run's heap.
///
/// Laid out as two whole words, since a processor stalls on reading what it has just written in
/// smaller pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u64)]
pub enum Value {
    /// A variable that has not been given a value.
    Unset,
    Number(f64),
    Bool(bool),
    Text(TextRef),
    List(ListRef),
    Part(PartRef),
    Pointer,
    /// `any(model)`, by the model's place in the code's names.
    AnyOf(u32),
    /// A shared variable itself, for showing it on the stage.
    Variable(u32),
    /// One of the code's names, for showing a character's own value.
    Name(u32),
    /// A loop's own bookkeeping, which programs never see.
    Count(i64),
}

impl Value {
    /// The fault of this value standing where something else is wanted.
    #[cold]
    pub fn is_not(self, wanted: Takes) -> Box<Fault> {
        let found = match self {
            Self::Number(_) => Kind::Number.describe(),
            Self::Bool(_) => Kind::Bool.describe(),
            Self::Text(_) => Kind::Text.describe(),
            Self::List(_) => Kind::List.describe(),
            Self::Part(PartRef { part: 0, .. }) => Takes::Character.describe(),
            Self::Part(_) => Kind::Part(None).describe(),
            Self::Pointer => Kind::Pointer.describe(),
            Self::Unset | Self::AnyOf(_) | Self::Variable(_) | Self::Name(_) | Self::Count(_) => {
                Kind::Unknown.describe()
            }
        };
        Box::new(Fault::WrongType { wanted: wanted.describe(), found })
    }

    #[inline]
    pub fn number(self) -> Result<f64, Box<Fault>> {
        let wanted = Takes::Number(runaway_program::table::Unit::Plain);
        if let Self::Number(number) = self { Ok(number) } else { Err(self.is_not(wanted)) }
    }

    #[inline]
    pub fn truth(self) -> Result<bool, Box<Fault>> {
        if let Self::Bool(truth) = self { Ok(truth) } else { Err(self.is_not(Takes::Bool)) }
    }

    pub fn list(self) -> Result<ListRef, Box<Fault>> {
        if let Self::List(list) = self { Ok(list) } else { Err(self.is_not(Takes::List)) }
    }

    pub fn text(self) -> Result<TextRef, Box<Fault>> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.is_not(Takes::Text)) }
    }

    pub fn target(self) -> Result<Target, Box<Fault>> {
        if self == Self::Pointer { Ok(Target::Pointer) } else { self.part().map(Target::Part) }
    }

    pub fn part(self) -> Result<PartRef, Box<Fault>> {
        if let Self::Part(part) = self { Ok(part) } else { Err(self.is_not(Takes::Part)) }
    }

    #[inline]
    pub fn finite(number: f64) -> Result<Self, Box<Fault>> {
        if number.is_finite() { Ok(Self::Number(number)) } else { Err(Box::new(Fault::NotFinite)) }
    }
}

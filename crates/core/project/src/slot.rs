//! The slots of a line: each name, operator and value in it that can be changed by itself.

use std::mem::discriminant;

use runaway_program::{
    Argument, Assign, Call, Expr, ExprKind, Line, Name, Operator, Slice, Statement, text,
};

use crate::refusal::Refusal;

/// The most steps in a path. A change that lies deeper replaces the value at this depth.
pub const MOST_STEPS: usize = 16;
/// A value with more changes than this, such as a curve whose points all moved, is replaced whole.
const MOST_CHANGES: usize = 32;

/// One step from a slot to another inside it. A path of no steps is the whole statement.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// The slot at `index` from the left, leaving out arguments with keywords. The step leads
    /// nowhere unless there are still `count`, so that it cannot hit an item that has shifted.
    Nth {
        index: usize,
        count: usize,
    },
    Keyword(Name),
}

/// What to do to a slot. Values are in the text form.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Replace(String),
    /// Adds an argument with a keyword, before the one named or else at the end.
    Add {
        text: String,
        before: Option<Name>,
    },
    /// Removes an argument with a keyword.
    Remove,
}

/// Makes the change, and returns its inverse. The caller checks that the line still reads back.
pub fn apply(statement: &mut Statement, path: &[Step], change: &Change) -> Result<Change, Refusal> {
    let whole = Slot::Statement(statement);
    match change {
        Change::Replace(text) => whole.follow(path)?.replace(text).map(Change::Replace),
        Change::Add { text, before } => {
            let (arguments, keyword) = whole.follow_to_keyword(path)?;
            if let Some(index) = position(arguments, keyword) {
                return Slot::Value(&mut arguments[index].value).replace(text).map(Change::Replace);
            }
            let argument =
                Argument { keyword: Some(keyword.clone()), value: text::parse_value(text)? };
            let index = before.as_ref().and_then(|before| position(arguments, before));
            arguments.insert(index.unwrap_or(arguments.len()), argument);
            Ok(Change::Remove)
        }
        Change::Remove => {
            let (arguments, keyword) = whole.follow_to_keyword(path)?;
            let index = position(arguments, keyword).ok_or(Refusal::LineChanged)?;
            let text = arguments.remove(index).value.to_string();
            let before = arguments.get(index).and_then(|next| next.keyword.clone());
            Ok(Change::Add { text, before })
        }
    }
}

/// The smallest changes that turn `old` into `new`.
pub fn diff(old: &Statement, new: &Statement) -> Vec<(Vec<Step>, Change)> {
    let mut differ = Differ::default();
    differ.compare(Slot::Statement(&mut old.clone()), Slot::Statement(&mut new.clone()));
    if leads_there_and_back(&differ.changes, old, new) {
        differ.changes
    } else {
        vec![(Vec::new(), Change::Replace(statement_text(new)))]
    }
}

/// Slots do not cover everything: the order of keywords, for one, is in none of them.
fn leads_there_and_back(changes: &[(Vec<Step>, Change)], old: &Statement, new: &Statement) -> bool {
    let is_same = |a: &Statement, b: &Statement| a == b && a.to_string() == b.to_string();
    let mut statement = old.clone();
    let mut inverses = Vec::new();
    for (path, change) in changes {
        let Ok(inverse) = apply(&mut statement, path, change) else { return false };
        inverses.push((path, inverse));
    }
    is_same(&statement, new)
        && inverses.iter().rev().all(|(path, inverse)| apply(&mut statement, path, inverse).is_ok())
        && is_same(&statement, old)
}

fn statement_text(statement: &Statement) -> String {
    Line::from(statement.clone()).to_string()
}

fn position(arguments: &[Argument], keyword: &Name) -> Option<usize> {
    arguments.iter().position(|argument| argument.keyword.as_ref() == Some(keyword))
}

enum Slot<'a> {
    Statement(&'a mut Statement),
    Value(&'a mut Expr),
    Name(&'a mut Name),
    Operator(&'a mut Operator),
    Assign(&'a mut Assign),
}

impl<'a> Slot<'a> {
    fn reborrow(&mut self) -> Slot<'_> {
        match self {
            Self::Statement(statement) => Slot::Statement(statement),
            Self::Value(value) => Slot::Value(value),
            Self::Name(name) => Slot::Name(name),
            Self::Operator(operator) => Slot::Operator(operator),
            Self::Assign(how) => Slot::Assign(how),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Statement(statement) => statement_text(statement),
            Self::Value(value) => value.to_string(),
            Self::Name(name) => name.to_string(),
            Self::Operator(operator) => operator.symbol().to_owned(),
            Self::Assign(how) => how.symbol().to_owned(),
        }
    }

    /// Returns the text that it had.
    fn replace(self, text: &str) -> Result<String, Refusal> {
        let old = self.text();
        match self {
            Self::Statement(statement) => *statement = text::parse_line(text)?.statement,
            Self::Value(value) => *value = text::parse_value(text)?,
            Self::Name(name) => *name = Name::new(text),
            Self::Operator(operator) => {
                let found = Operator::ALL.into_iter().find(|each| each.symbol() == text);
                *operator = found.ok_or(Refusal::LineChanged)?;
            }
            Self::Assign(how) => {
                let found = Assign::ALL.into_iter().find(|each| each.symbol() == text);
                *how = found.ok_or(Refusal::LineChanged)?;
            }
        }
        Ok(old)
    }

    /// The slots directly inside it, from left to right, leaving out arguments with keywords.
    fn children(self) -> Vec<Self> {
        match self {
            Self::Statement(statement) => statement_slots(statement),
            Self::Value(value) => value_slots(value),
            Self::Name(_) | Self::Operator(_) | Self::Assign(_) => Vec::new(),
        }
    }

    fn arguments(self) -> Option<&'a mut Vec<Argument>> {
        let value = match self {
            Self::Statement(Statement::Add { settings, .. }) => return Some(settings),
            Self::Statement(Statement::Do(value) | Statement::On(value, _))
            | Self::Value(value) => value,
            Self::Statement(_) | Self::Name(_) | Self::Operator(_) | Self::Assign(_) => {
                return None;
            }
        };
        let ExprKind::Call(call) = &mut value.kind else { return None };
        Some(&mut call.arguments)
    }

    fn step(self, step: &Step) -> Option<Self> {
        match step {
            Step::Nth { index, count } => {
                let children = self.children();
                if children.len() == *count { children.into_iter().nth(*index) } else { None }
            }
            Step::Keyword(keyword) => {
                let arguments = self.arguments()?;
                let index = position(arguments, keyword)?;
                Some(Self::Value(&mut arguments[index].value))
            }
        }
    }

    fn follow(self, path: &[Step]) -> Result<Self, Refusal> {
        path.iter().try_fold(self, Self::step).ok_or(Refusal::LineChanged)
    }

    /// The keyword that `path` ends in, and the arguments that it would be among.
    fn follow_to_keyword(self, path: &[Step]) -> Result<(&'a mut Vec<Argument>, &Name), Refusal> {
        let Some((Step::Keyword(keyword), above)) = path.split_last() else {
            return Err(Refusal::Damaged);
        };
        let arguments = self.follow(above)?.arguments().ok_or(Refusal::LineChanged)?;
        Ok((arguments, keyword))
    }

    /// Whether the two can differ only in the slots inside them, if they have as many.
    fn is_built_like(&self, other: &Slot<'_>) -> bool {
        match (self, other) {
            (Self::Statement(mine), Slot::Statement(theirs)) => {
                discriminant(*mine) == discriminant(*theirs)
            }
            (Self::Value(mine), Slot::Value(theirs)) => match (&mine.kind, &theirs.kind) {
                (ExprKind::Call(mine), ExprKind::Call(theirs)) => {
                    mine.subject.is_some() == theirs.subject.is_some()
                }
                (ExprKind::Unary(mine, _), ExprKind::Unary(theirs, _)) => mine == theirs,
                (mine, theirs) => discriminant(mine) == discriminant(theirs),
            },
            _ => false,
        }
    }
}

fn statement_slots(statement: &mut Statement) -> Vec<Slot<'_>> {
    use Statement::*;
    match statement {
        Add { name, model, settings } => [Slot::Name(name), Slot::Name(model)]
            .into_iter()
            .chain(positional_slots(settings))
            .collect(),
        Place(name) => vec![Slot::Name(name)],
        While(value) | Repeat(value) | If(value) | Elif(value) | Return(Some(value)) => {
            vec![Slot::Value(value)]
        }
        For { variable: name, list: value, .. } | Local { name, value } => {
            vec![Slot::Name(name), Slot::Value(value)]
        }
        Def { name, parameters } => {
            let mut slots = vec![Slot::Name(name)];
            for parameter in parameters {
                slots.push(Slot::Name(&mut parameter.name));
                slots.extend(parameter.kind.as_mut().map(Slot::Name));
                slots.extend(parameter.default.as_mut().map(Slot::Value));
            }
            slots
        }
        Set { target, how, value } => {
            vec![Slot::Value(target), Slot::Assign(how), Slot::Value(value)]
        }
        Do(call) => value_slots(call),
        On(event, name) => {
            value_slots(event).into_iter().chain(name.as_mut().map(Slot::Name)).collect()
        }
        Global(names) => names.iter_mut().map(Slot::Name).collect(),
        Iterative | Simultaneous | Meanwhile | Forever | Else | Break | Continue | Return(None)
        | Comment(_) => Vec::new(),
    }
}

fn value_slots(value: &mut Expr) -> Vec<Slot<'_>> {
    use ExprKind::{Bool, Chain, Empty, Format, Index, List, Member, Number, Text, Unary};
    let mut slots = Vec::new();
    match &mut value.kind {
        Empty | Number(_) | Text(_) | Bool(_) | ExprKind::Name(_) => {}
        ExprKind::Slice(slice) => {
            let Slice { whole, from, to } = &mut **slice;
            slots.extend(std::iter::once(whole).chain(from).chain(to).map(Slot::Value));
        }
        List(items) | Format(items) => slots.extend(items.iter_mut().map(Slot::Value)),
        Index(both) => slots.extend(both.iter_mut().map(Slot::Value)),
        Unary(_, operand) => slots.push(Slot::Value(operand)),
        Member(base, names) => {
            slots.push(Slot::Value(base));
            slots.extend(names.iter_mut().map(Slot::Name));
        }
        ExprKind::Call(call) => {
            let Call { subject, name, arguments, .. } = &mut **call;
            slots.extend(subject.as_mut().map(Slot::Value));
            slots.push(Slot::Name(name));
            slots.extend(positional_slots(arguments));
        }
        Chain(first, rest) => {
            slots.push(Slot::Value(first));
            for (operator, operand) in rest {
                slots.extend([Slot::Operator(operator), Slot::Value(operand)]);
            }
        }
    }
    slots
}

fn positional_slots(arguments: &mut [Argument]) -> impl Iterator<Item = Slot<'_>> {
    let positional = arguments.iter_mut().filter(|argument| argument.keyword.is_none());
    positional.map(|argument| Slot::Value(&mut argument.value))
}

/// Compares two statements. It borrows them mutably only because a [`Slot`] does.
#[derive(Default)]
struct Differ {
    path: Vec<Step>,
    changes: Vec<(Vec<Step>, Change)>,
}

impl Differ {
    fn compare(&mut self, mut old: Slot<'_>, mut new: Slot<'_>) {
        let start = self.changes.len();
        let can_descend = self.path.len() < MOST_STEPS && old.is_built_like(&new);
        if can_descend && self.compare_children(old.reborrow(), new.reborrow()) {
            if let (Some(old), Some(new)) = (old.reborrow().arguments(), new.reborrow().arguments())
            {
                self.compare_keywords(old, new);
            }
            if self.changes.len() - start <= MOST_CHANGES {
                return;
            }
            self.changes.truncate(start);
        }
        let text = new.text();
        if old.text() != text {
            self.changes.push((self.path.clone(), Change::Replace(text)));
        }
    }

    /// Returns whether their children could be paired.
    fn compare_children(&mut self, old: Slot<'_>, new: Slot<'_>) -> bool {
        let old = old.children();
        let new = new.children();
        let count = old.len();
        if count == 0 || count != new.len() {
            return false;
        }
        for (index, (old, new)) in old.into_iter().zip(new).enumerate() {
            self.compare_at(Step::Nth { index, count }, old, new);
        }
        true
    }

    fn compare_keywords(&mut self, old: &mut [Argument], new: &mut [Argument]) {
        for keyword in old.iter().filter_map(|argument| argument.keyword.as_ref()) {
            if position(new, keyword).is_none() {
                self.change_keyword(keyword, Change::Remove);
            }
        }
        // From the right, so that the argument which each goes before is already there.
        let mut before = None;
        for Argument { keyword, value } in new.iter_mut().rev() {
            let Some(keyword) = keyword else { continue };
            match position(old, keyword) {
                Some(index) => {
                    let step = Step::Keyword(keyword.clone());
                    self.compare_at(step, Slot::Value(&mut old[index].value), Slot::Value(value));
                }
                None => {
                    self.change_keyword(keyword, Change::Add { text: value.to_string(), before });
                }
            }
            before = Some(keyword.clone());
        }
    }

    fn compare_at(&mut self, step: Step, old: Slot<'_>, new: Slot<'_>) {
        self.path.push(step);
        self.compare(old, new);
        self.path.pop();
    }

    fn change_keyword(&mut self, keyword: &Name, change: Change) {
        let mut path = self.path.clone();
        path.push(Step::Keyword(keyword.clone()));
        self.changes.push((path, change));
    }
}

//! What can be done to one piece of a block: its menu, which has only what can go there, and what
//! pressing it or typing on it does.

mod lines;
mod outfits;
mod values;

use std::collections::BTreeSet;

use runaway_program::table::{self, ActingOp, Category, Form, Op, Takes};
use runaway_program::{
    Argument, Assign, Block, Call, Callee, Expr, ExprKind, Kind, Meaning, Name, Operator,
    Parameter, Scope, Statement,
};
use runaway_project::Edit;
use runaway_project::refactor::{self, Named};
use runaway_runtime::Sound;
use runaway_words::tr;

use self::lines::changed;
pub use self::lines::{press, spelling, typed};
use self::values::fitting;
use crate::naming::Naming;
use crate::palette::Cast;
use crate::sentence::{Detail, Handle, Sentence, Slot, Wants, operator_label, own_value};
use crate::session::Session;

/// A row that opens to show more rows.
#[derive(Clone, Debug, PartialEq)]
pub enum Branch {
    PartsOf(Name),
    Category(Category),
    /// A model's other choices.
    Wardrobe,
}

#[derive(Default)]
pub struct Choice {
    pub label: String,
    /// It is what the piece has now.
    pub is_current: bool,
    pub depth: usize,
    pub edit: Option<Edit>,
    /// What it asks for a name for.
    pub naming: Option<Naming>,
    pub branch: Option<Branch>,
    pub word: Option<(table::Choice, String)>,
    /// What is heard when it is chosen.
    pub sound: Option<Sound>,
}

impl Choice {
    pub fn is_heading(&self) -> bool {
        self.edit.is_none() && self.naming.is_none() && self.branch.is_none()
    }
}

fn pick(label: String, edit: Edit) -> Choice {
    Choice { label, edit: Some(edit), ..Choice::default() }
}

fn heading(label: String) -> Choice {
    Choice { label, ..Choice::default() }
}

fn root_of(value: &Expr) -> Option<(&Name, &[Name])> {
    match &value.kind {
        ExprKind::Member(base, names) => Some((base.as_name()?, names)),
        _ => Some((value.as_name()?, &[])),
    }
}

/// A slot that holds a part opens on that part's own tree.
pub fn first_branch(slot: &Slot, block: &Block, scope: &Scope<'_>) -> Option<Branch> {
    let value = slot.value(block);
    let (root, _) = root_of(&value)
        .filter(|(_, path)| !path.is_empty() && matches!(scope.guess(&value), Kind::Part(_)))?;
    Some(Branch::PartsOf(root.clone()))
}

/// With a number pad beside the menu, the usual times are left out.
pub fn list(
    session: &Session,
    block: &Block,
    scope: &Scope<'_>,
    handle: &Handle,
    open: Option<&Branch>,
    has_pad: bool,
) -> Vec<Choice> {
    match (handle, block.statement()) {
        (Handle::Value(slot), _) => {
            let mut rows = fitting(session, block, scope, slot, open, has_pad);
            let renaming = renaming(block, scope, &slot.value(block));
            // Where a variable is set, a new name for it is the likeliest wish.
            let place = if matches!(slot.wants, Wants::Target) { 0 } else { rows.len() };
            rows.splice(place..place, renaming);
            rows
        }
        (Handle::Verb, statement) => {
            statement.call().map_or(Vec::new(), |call| verbs(session, block, scope, call))
        }
        (Handle::Operator(path, place), statement) => {
            let Some(ExprKind::Chain(_, rest)) = statement.at(path).map(|chain| &chain.kind) else {
                return Vec::new();
            };
            // One operator alone can become any that gives the same kind of value.
            let kind =
                |operator: Operator| (operator >= Operator::Add, operator.takes() == Takes::Bool);
            let fits = |new: &Operator| {
                rest.get(*place).is_some_and(|(old, _)| {
                    new.precedence() == old.precedence()
                        || rest.len() == 1 && kind(*new) == kind(*old)
                })
            };
            let swap = |new: Operator| {
                changed(block, |statement| {
                    if let Some(Expr { kind: ExprKind::Chain(_, rest), .. }) =
                        statement.at_mut(path)
                    {
                        rest[*place].0 = new;
                    }
                })
            };
            Operator::ALL
                .into_iter()
                .filter(fits)
                .map(|new| pick(operator_label(new), swap(new)))
                .collect()
        }
        (Handle::Assign, Statement::Set { target, value, .. }) => {
            let choice = |how| {
                let statement =
                    Statement::Set { target: target.clone(), how, value: value.clone() };
                pick(spoken(&statement, scope), changed(block, |old| *old = statement.clone()))
            };
            Assign::ALL.map(choice).into()
        }
        (Handle::AddArm, _) => {
            let has_else =
                block.arms.last().is_some_and(|last| *last.statement() == Statement::Else);
            let arms = [
                (tr!("slot-add-else"), Statement::Else),
                (tr!("slot-add-elif"), Statement::Elif(Expr::EMPTY)),
            ];
            arms.into_iter()
                .skip(has_else.into())
                .map(|(label, arm)| pick(label, Edit::AddArm { block: block.id, arm }))
                .collect()
        }
        (Handle::Parameter(place), Statement::Def { parameters, .. }) => {
            parameter(session, block, parameters, *place)
        }
        (Handle::Declared, Statement::On(event, Some(_))) => {
            let unnamed =
                changed(block, |statement| *statement = Statement::On(event.clone(), None));
            vec![pick(tr!("slot-remove-name"), unnamed)]
        }
        (Handle::Shared, Statement::Global(names)) => {
            let toggle = |name: &Name| {
                let mut new = names.clone();
                new.retain(|other| other != name || names.len() == 1);
                new.extend((!names.contains(name)).then(|| name.clone()));
                let edit = changed(block, |statement| *statement = Statement::Global(new));
                Choice { is_current: names.contains(name), ..pick(name.to_string(), edit) }
            };
            scope.declarations.variables.iter().take(values::MOST_LISTED).map(toggle).collect()
        }
        _ => Vec::new(),
    }
}

/// The row that renames a variable, if `value` is one.
fn renaming(block: &Block, scope: &Scope<'_>, value: &Expr) -> Option<Choice> {
    let is_variable = |name: &&Name| {
        matches!(scope.meaning(name), Meaning::Variable(_) | Meaning::Local(_) | Meaning::Loop(_))
    };
    let naming = Naming::Rename(match own_value(value, scope) {
        Some((_, name)) => Named::Own { name: name.clone() },
        None => {
            Named::Value { name: value.as_name().filter(is_variable)?.clone(), block: block.id }
        }
    });
    Some(Choice { label: naming.title(), naming: Some(naming), ..Choice::default() })
}

fn spoken(statement: &Statement, scope: &Scope<'_>) -> String {
    Sentence::of_block(&statement.clone().into(), scope, Detail::Brief, false).spoken()
}

/// The subject's other commands. Each keeps the values that it has a parameter for.
fn verbs(session: &Session, block: &Block, scope: &Scope<'_>, old: &Call) -> Vec<Choice> {
    let subject = old.subject.clone().unwrap_or(Expr::EMPTY);
    let kind = scope.guess(&subject);
    let given: Vec<_> = scope
        .callee(old)
        .map(|callee| callee.bind(old).values(&old.arguments).collect())
        .unwrap_or_default();
    // Turning, moving and speaking go together. Any other command changes only into one of its own
    // sort.
    let sort =
        |category: Category| if category <= Category::Looks { Category::Looks } else { category };
    let is_akin = |category| {
        let own = match scope.callee(old) {
            Some(Callee::Builtin(own)) => own.category,
            Some(Callee::Method(_)) => Category::Moving,
            _ => category,
        };
        sort(own) == sort(category)
    };
    let cast = Cast { part: subject.clone(), body: subject, ..Cast::of(session) };
    let rows = table::callables(true)
        .filter(|row| {
            row.form == Form::Action
                && row.subject.takes() == Takes::Part
                && row.op != Op::Acting(ActingOp::Wear)
                && kind.known_part().is_none_or(|known| known.has(row))
        })
        .filter(|row| is_akin(row.category));
    let choice = |row: &table::Command| {
        let mut new = cast.starter(row, scope);
        if let ExprKind::Call(call) = &mut new.kind {
            for (index, param) in row.params.iter().enumerate() {
                let Some(value) = given
                    .iter()
                    .find(|(old, _)| old.name == param.name)
                    .and_then(|(_, value)| value.cloned())
                else {
                    continue;
                };
                match param.optional {
                    true => {
                        call.arguments.push(Argument { keyword: Some(param.name.into()), value });
                    }
                    false => call.arguments[index].value = value,
                }
            }
        }
        let statement = Statement::Do(new);
        pick(spoken(&statement, scope), changed(block, |old| *old = statement.clone()))
    };
    let body = kind.known_part().filter(|known| known.part == 0 && is_akin(Category::Moving));
    let moves = body.and_then(|body| scope.declarations.moves_of(&body.model));
    let moves = moves.into_iter().flat_map(|moves| moves.listed()).map(|function| {
        let statement = Statement::Do(cast.method(function, scope));
        pick(spoken(&statement, scope), changed(block, |old| *old = statement.clone()))
    });
    match scope.callee(old) {
        Some(Callee::Method(_)) => moves.chain(rows.map(choice)).collect(),
        _ => rows.map(choice).chain(moves).collect(),
    }
}

fn parameter(
    session: &Session,
    block: &Block,
    parameters: &[Parameter],
    place: usize,
) -> Vec<Choice> {
    let (source, Some(old)) = (session.workspace.source(), parameters.get(place)) else {
        return Vec::new();
    };
    let kept = || (0..parameters.len()).map(refactor::Slot::Kept).collect::<Vec<_>>();
    let with = |change: &dyn Fn(&mut Vec<refactor::Slot>)| {
        let mut slots = kept();
        change(&mut slots);
        refactor::set_parameters(source, block.id, &slots)
    };
    let mut rows = vec![heading(tr!("slot-parameter-takes"))];
    let cast = Cast::of(session);
    let in_scene: BTreeSet<_> =
        source.declarations.characters.iter().map(|character| &character.model_name).collect();
    let models = in_scene.into_iter().map(|model| {
        let first =
            source.declarations.characters.iter().find(|character| character.model_name == *model);
        (
            tr!("slot-a-model", model = model),
            model.clone(),
            first.map_or(Expr::EMPTY, |first| Expr::name(first.name.clone())),
        )
    });
    let words = Takes::NAMED.map(|(word, takes)| {
        let value = match takes {
            Takes::Number(_) => Expr::number(1.0),
            Takes::Text => Expr::text(&tr!("preset-hello")),
            Takes::Bool => ExprKind::Bool(true).into(),
            Takes::List => ExprKind::List(Vec::new()).into(),
            Takes::Character => cast.body.clone(),
            _ => cast.part.clone(),
        };
        (takes.describe(), Name::new(word), value)
    });
    let declare = |kind: Option<Name>| {
        changed(block, |statement| {
            if let Statement::Def { parameters, .. } = statement {
                parameters[place].kind = kind;
            }
        })
    };
    for (label, kind, value) in models.chain(words) {
        let new = Parameter { kind: Some(kind.clone()), ..old.clone() };
        let edit = with(&|slots| {
            slots[place] =
                refactor::Slot::Retyped { place, parameter: new.clone(), value: value.clone() }
        });
        rows.push(Choice { is_current: old.kind == Some(kind), ..pick(label, edit) });
    }
    rows.extend([pick(tr!("slot-anything"), declare(None)), heading(String::new())]);
    rows.push(match old.default {
        // The calls that left it out are given its value first.
        Some(_) => {
            let parameter = Parameter { default: None, ..old.clone() };
            let value = old.default.clone().unwrap_or(Expr::EMPTY);
            let edit = with(&|slots| {
                slots[place] = refactor::Slot::Retyped {
                    place,
                    parameter: parameter.clone(),
                    value: value.clone(),
                }
            });
            pick(tr!("slot-remove-default"), edit)
        }
        None => {
            let edit = changed(block, |statement| {
                if let Statement::Def { parameters, .. } = statement {
                    parameters[place].default = Some(Expr::number(1.0));
                }
            });
            pick(tr!("slot-add-default"), edit)
        }
    });
    if place > 0 {
        rows.push(pick(tr!("slot-move-left"), with(&|slots| slots.swap(place - 1, place))));
    }
    if place + 1 < parameters.len() {
        rows.push(pick(tr!("slot-move-right"), with(&|slots| slots.swap(place, place + 1))));
    }
    rows.push(pick(tr!("slot-remove-parameter"), with(&|slots| _ = slots.remove(place))));
    rows
}

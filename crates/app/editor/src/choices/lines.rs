//! What pressing or typing on each kind of piece does to its line.

use runaway_program::table::{self, Choice, Op, PartOp, Takes};
use runaway_program::{Block, BlockId, Callee, Expr, ExprKind, Line, Parameter, Scope, Statement};
use runaway_project::refactor::{self, Named};
use runaway_project::{Edit, Refusal};
use runaway_words::tr;

use crate::palette::event_name;
use crate::sentence::{Handle, SlotError};
use crate::session::Session;

pub(super) fn changed(block: &Block, change: impl FnOnce(&mut Statement)) -> Edit {
    let mut line = block.line.clone();
    change(&mut line.statement);
    Edit::SetLine(block.id, line)
}

/// The edit, for a piece that acts at once when it is pressed.
pub fn press(session: &Session, id: BlockId, handle: &Handle) -> Option<Result<Edit, Refusal>> {
    let (block, scope) = session.workspace.scope_at(id)?;
    Some(Ok(match (handle, block.statement()) {
        (Handle::Fold, _) => Edit::Fold(id, !session.workspace.document().folded.contains(&id)),
        (Handle::ByOrTo, statement) => {
            let other = match scope.callee(statement.call()?)? {
                Callee::Builtin(table::Command { op: Op::Part(PartOp::Turn(axis)), .. }) => {
                    Op::Part(PartOp::TurnTo(*axis))
                }
                Callee::Builtin(table::Command { op: Op::Part(PartOp::TurnTo(axis)), .. }) => {
                    Op::Part(PartOp::Turn(*axis))
                }
                _ => return None,
            };
            changed(block, |statement| {
                if let Statement::Do(Expr { kind: ExprKind::Call(call), .. }) = statement {
                    call.name = table::row(other).name.into();
                }
            })
        }
        (Handle::Resize(path, grows), _) => changed(block, |statement| {
            let after = |last: Option<&Expr>| {
                let number = last.map_or(Some(0.0), Expr::as_number);
                number.map_or(Expr::EMPTY, |last| Expr::number(last + 1.0))
            };
            match statement.at_mut(path).map(|value| &mut value.kind) {
                Some(ExprKind::List(items)) if *grows => items.push(after(items.last())),
                Some(ExprKind::Format(pieces)) if *grows => pieces.push(Expr::EMPTY),
                Some(ExprKind::List(items) | ExprKind::Format(items)) => _ = items.pop(),
                Some(ExprKind::Call(call)) if *grows => {
                    // Only the first can be given by name.
                    for argument in &mut call.arguments {
                        argument.keyword = None;
                    }
                    call.arguments
                        .push(after(call.arguments.last().map(|last| &last.value)).into());
                }
                Some(ExprKind::Call(call)) => _ = call.arguments.pop(),
                _ => {}
            }
        }),
        (Handle::AddName, Statement::On(event, None)) => {
            let used = scope.inside(block).names().cloned().collect();
            let name = refactor::fresh_name(&event_name(event), &used);
            changed(block, |statement| *statement = Statement::On(event.clone(), Some(name)))
        }
        (Handle::AddParameter, Statement::Def { parameters, .. }) => {
            let name = refactor::fresh_name(
                &tr!("preset-parameter"),
                &scope.inside(block).names().cloned().collect(),
            );
            let new = refactor::Slot::New(Parameter::new(name, None), Expr::number(1.0));
            let slots: Vec<_> =
                (0..parameters.len()).map(refactor::Slot::Kept).chain([new]).collect();
            refactor::set_parameters(session.workspace.source(), id, &slots)
        }
        _ => return None,
    }))
}

/// What the piece's field starts with, if it can be typed.
pub fn spelling(block: &Block, handle: &Handle) -> Option<String> {
    match (handle, block.statement()) {
        (Handle::Value(slot), _) => {
            let value = slot.value(block);
            let is_only_chosen = match slot.takes() {
                Takes::Choice(choice) => !matches!(choice, Choice::Key | Choice::Colour),
                takes => takes == Takes::Model,
            };
            (!is_only_chosen).then(|| slot.spell(&value))
        }
        (
            Handle::Declared,
            Statement::Def { name, .. }
            | Statement::Local { name, .. }
            | Statement::On(_, Some(name))
            | Statement::For { variable: name, .. },
        ) => Some(name.to_string()),
        (Handle::Parameter(place), Statement::Def { parameters, .. }) => {
            Some(parameters.get(*place)?.name.to_string())
        }
        (Handle::Comment, Statement::Comment(text)) => Some(text.trim().to_owned()),
        (Handle::Note, _) => Some(block.line.note.as_deref().unwrap_or_default().trim().to_owned()),
        _ => None,
    }
}

/// The edit that typing `text` on the piece asks for, or why there is none.
pub fn typed(
    session: &Session,
    block: &Block,
    scope: &Scope<'_>,
    handle: &Handle,
    text: &str,
) -> Result<Edit, SlotError> {
    let comment = format!(" {}", text.replace(char::is_control, " ").trim());
    let named = match (handle, block.statement()) {
        (Handle::Value(slot), _) => {
            let value = slot.read(text, &slot.value(block), scope, &session.workspace.library)?;
            return Ok(slot.fill(block, value));
        }
        (Handle::Comment | Handle::Note, Statement::Comment(_)) => {
            return Ok(changed(block, |statement| *statement = Statement::Comment(comment)));
        }
        (Handle::Note, _) => {
            return Ok(Edit::SetLine(
                block.id,
                Line { note: Some(comment).filter(|note| note != " "), ..block.line.clone() },
            ));
        }
        (Handle::Declared, Statement::Def { name, .. }) => {
            Named::Function { name: name.clone(), block: block.id }
        }
        _ => Named::Value {
            name: spelling(block, handle).unwrap_or_default().as_str().into(),
            block: block.id,
        },
    };
    let renamed = refactor::new_name(text)
        .and_then(|new| refactor::rename(session.workspace.source(), &named, &new));
    renamed.map_err(SlotError::Refused)
}

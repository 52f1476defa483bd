//! The edits that mend a fault at the press of a button.

use runaway_program::{Block, Diagnostic, Expr, ExprKind, Fault, Line, Name, Scope, Statement};
use runaway_words::tr;

use super::names::{apply_fix, words_in};
use super::{Source, fresh_name};
use crate::Edit;

/// What a mend does, for its button.
#[derive(Clone, Debug, PartialEq)]
pub enum Mending {
    /// It puts this word in place of another.
    Word(Name),
    MakeLocal(Name),
    /// It has an event count every copy.
    CountCopies,
}

pub fn mend(source: Source<'_>, fault: &Diagnostic) -> Option<(Mending, Edit)> {
    let (block, _) = Scope::at(source.program, source.declarations, fault.block)?;
    if let Some(fix) = &fault.fix {
        return Some((Mending::Word(fix.right.clone()), apply_fix(block, fix)));
    }
    let (mending, statement) = match (&fault.fault, block.statement()) {
        (Fault::SharedByMistake { name }, Statement::Set { value, .. }) => {
            let local = Statement::Local { name: name.clone(), value: value.clone() };
            (Mending::MakeLocal(name.clone()), local)
        }
        (
            Fault::IgnoresCopies { name } | Fault::CopiesComeSecond { name },
            Statement::On(event, named),
        ) => {
            let mut event = event.clone();
            if let (Fault::CopiesComeSecond { .. }, ExprKind::Call(call)) =
                (&fault.fault, &mut event.kind)
            {
                // Neither `any` nor the pointer can come first.
                let is_part =
                    |it: &Expr| Scope::shared(source.declarations).guess(it).known_part().is_some();
                call.arguments
                    .get(1)
                    .filter(|second| is_part(&second.value) && second.keyword.is_none())?;
                call.arguments.swap(0, 1);
            }
            let mut used = words_in(std::slice::from_ref(block));
            used.extend(Scope::shared(source.declarations).names().cloned());
            let it = named.clone().unwrap_or_else(|| fresh_name(&tr!("preset-it"), &used));
            return Some((Mending::CountCopies, count_copies(source, block, event, (name, it))));
        }
        _ => return None,
    };
    Some((mending, Edit::SetLine(block.id, Line { statement, ..block.line.clone() })))
}

/// Inside the handler, what was said of the original is now said of whichever one it is.
fn count_copies(
    source: Source<'_>,
    handler: &Block,
    event: Expr,
    (original, it): (&Name, Name),
) -> Edit {
    Edit::SetLines(source.rewrite(|block, scope, line| {
        if block.id == handler.id {
            line.statement = Statement::On(event.clone(), Some(it.clone()));
        } else if scope.within.first().is_some_and(|top| top.id == handler.id) {
            for expr in line.statement.expressions_mut() {
                scope.change_names(expr, false, &mut |name| {
                    if name.as_name() == Some(original) {
                        *name = Expr::name(it.clone());
                    }
                });
            }
        }
    }))
}

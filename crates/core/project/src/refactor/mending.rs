//! The edits that mend a fault at the press of a button.

use runaway_program::{
    Argument, Block, Diagnostic, Expr, ExprKind, Fault, Fix, Line, Name, Scope, Statement,
};
use runaway_words::tr;

use super::names::words_in;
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

/// Changes a misspelt word wherever it stands on the line.
fn apply_fix(block: &Block, fix: &Fix) -> Edit {
    let mut line = block.line.clone();
    let mend = |name: &mut Name| {
        if *name == fix.wrong {
            *name = fix.right.clone();
        }
    };
    let mend_keywords = |arguments: &mut [Argument]| {
        for keyword in arguments.iter_mut().filter_map(|argument| argument.keyword.as_mut()) {
            mend(keyword);
        }
    };
    if let Statement::Add { model, settings, .. } = &mut line.statement {
        mend(model);
        mend_keywords(settings);
    } else if let Statement::Def { parameters, .. } = &mut line.statement {
        for kind in parameters.iter_mut().filter_map(|each| each.kind.as_mut()) {
            mend(kind);
        }
    }
    for expr in line.statement.expressions_mut() {
        expr.for_each_mut(&mut |inner| match &mut inner.kind {
            ExprKind::Name(name) => mend(name),
            ExprKind::Text(text) if Name::new(text) == fix.wrong => *text = fix.right.to_string(),
            // A fix with dots in it is spelt out when the line is read back.
            ExprKind::Member(_, names) => {
                for name in names {
                    mend(name);
                }
            }
            ExprKind::Call(call) => {
                mend(&mut call.name);
                mend_keywords(&mut call.arguments);
            }
            ExprKind::Empty
            | ExprKind::Number(_)
            | ExprKind::Text(_)
            | ExprKind::Bool(_)
            | ExprKind::List(_)
            | ExprKind::Format(_)
            | ExprKind::Index(_)
            | ExprKind::Slice(_)
            | ExprKind::Unary(..)
            | ExprKind::Chain(..) => {}
        });
    }
    Edit::SetLine(block.id, line)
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

//! Changing a name where it is declared and wherever it is used.

use runaway_program::{
    Block, BlockId, Call, Callee, Expr, ExprKind, Line, Meaning, Name, Scope, Statement, table,
};

use super::Source;
use super::names::{
    check_function_name, check_own_value_name, fresh_name, is_built_in, is_called, words_in,
    words_used,
};
use crate::{Edit, Refusal};

/// Something that has a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    /// With its `def` block.
    Function {
        name: Name,
        block: BlockId,
    },
    /// A character or a variable, as that name is understood at `block`. For a `def` or a `for`,
    /// that is inside it.
    Value {
        name: Name,
        block: BlockId,
    },
    /// A value of characters' own, whoever has it.
    Own {
        name: Name,
    },
    Place {
        name: Name,
    },
}

impl Named {
    pub fn name(&self) -> &Name {
        match self {
            Self::Function { name, .. }
            | Self::Value { name, .. }
            | Self::Own { name }
            | Self::Place { name } => name,
        }
    }
}

/// What a variable belongs to. `Script(None)` is the main script.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Everyone,
    Script(Option<BlockId>),
    Loop(BlockId),
}

fn owner(name: &Name, scope: &Scope<'_>) -> Owner {
    let mut loops =
        scope.within.iter().filter(|block| matches!(block.statement(), Statement::For { .. }));
    match scope.meaning(name) {
        Meaning::Loop(index) => {
            loops.nth(index).map_or(Owner::Everyone, |block| Owner::Loop(block.id))
        }
        Meaning::Local(_) => Owner::Script(
            scope.within.first().filter(|top| top.statement().is_script()).map(|top| top.id),
        ),
        _ => Owner::Everyone,
    }
}

/// Renames each function among `copies` that the program has already. The calls among them follow.
pub fn name_copies(source: Source<'_>, copies: &mut [Block]) {
    let mut used = words_used(source.program);
    used.extend(words_in(copies));
    for index in 0..copies.len() {
        let Statement::Def { name: old, .. } = copies[index].statement().clone() else { continue };
        let hides_command = is_built_in(&old) && is_called(source.program, &old, false);
        if source.declarations.function(&old).is_some() || hides_command {
            let new = fresh_name(old.as_str(), &used);
            for copy in copies.iter_mut() {
                copy.for_each_mut(&mut |block| rename_function(&mut block.line, &old, &new));
            }
            used.insert(new);
        }
    }
}

/// Changes the name where it is declared and wherever it is used. Refuses one that would change
/// what the program does.
pub fn rename(source: Source<'_>, named: &Named, new: &Name) -> Result<Edit, Refusal> {
    match named {
        Named::Function { name, block } => rename_definition(source, (name, *block), new),
        Named::Value { name, block } => rename_variable(source, (name, *block), new),
        Named::Own { name } => rename_own_value(source, name, new),
        Named::Place { name } => rename_place(source, name, new),
    }
}

fn takes_a_place(callee: Callee<'_>) -> bool {
    let Callee::Builtin(row) = callee else { return false };
    row.params.first().is_some_and(|first| first.takes == table::Takes::Place)
}

fn rename_place(source: Source<'_>, old: &Name, new: &Name) -> Result<Edit, Refusal> {
    if old != new && words_used(source.program).contains(new) {
        return Err(Refusal::NameInUse { name: new.clone() });
    }
    let here = table::row(table::Op::Value(table::ValueOp::Place)).starter(None);
    Ok(Edit::SetLines(source.rewrite(|_, scope, line| {
        let is_event = matches!(line.statement, Statement::On(..));
        if line.statement == Statement::Place(old.clone()) {
            line.statement = Statement::Place(new.clone());
        }
        for expr in line.statement.expressions_mut() {
            expr.for_each_mut(&mut |inner| {
                let callee = inner.as_call().and_then(|call| {
                    if is_event { Callee::event(call) } else { scope.callee(call) }
                });
                let takes_place = callee.is_some_and(takes_a_place);
                // As in `if place == "yard"`.
                let is_compared = inner.as_call().is_none() && inner.children().contains(&&here);
                if !takes_place && !is_compared {
                    return;
                }
                for value in inner.children_mut() {
                    match &value.kind {
                        ExprKind::Text(text) if Name::new(text) == *old => {
                            *value = Expr::text(new.as_str());
                        }
                        ExprKind::Name(name)
                            if name == old && takes_place && scope.place(value).is_some() =>
                        {
                            *value = Expr::name(new.clone());
                        }
                        _ => {}
                    }
                }
            });
        }
    })))
}

fn rename_own_value(source: Source<'_>, old: &Name, new: &Name) -> Result<Edit, Refusal> {
    if old != new {
        check_own_value_name(source, new)?;
    }
    Ok(Edit::SetLines(source.rewrite(|_, scope, line| {
        for expr in line.statement.expressions_mut() {
            expr.for_each_mut(&mut |inner| {
                let ExprKind::Member(base, names) = &mut inner.kind else { return };
                let mut owner = scope.guess(base);
                for name in names {
                    // A part of that name is no value.
                    let is_part =
                        owner.known_part().is_some_and(|known| known.find(name).is_some());
                    owner = scope.member(&owner, name, true);
                    if name == old && !is_part {
                        *name = new.clone();
                    }
                }
            });
        }
    })))
}

fn rename_definition(
    source: Source<'_>,
    (old, id): (&Name, BlockId),
    new: &Name,
) -> Result<Edit, Refusal> {
    if old != new {
        check_function_name(source, new)?;
        if is_called(source.program, new, false) {
            return Err(Refusal::NameInUse { name: new.clone() });
        }
    }
    // Of two functions with one name, the calls are the first one's.
    let has_calls = source.declarations.function(old).is_none_or(|(_, first)| first.block == id);
    let mut is_after_dot = false;
    let lines = source.rewrite(|block, scope, line| {
        let is_definition = matches!(line.statement, Statement::Def { .. });
        if block.id == id || has_calls && !is_definition {
            rename_function(line, old, new);
        }
        let own = |call: &Call| {
            scope.callee(call).and_then(|it| it.own()).is_some_and(|it| it.block == id)
        };
        for expr in line.statement.expressions_mut() {
            expr.for_each_mut(&mut |inner| {
                if let ExprKind::Call(call) = &mut inner.kind
                    && call.subject.is_some()
                    && own(call)
                {
                    call.name = new.clone();
                    is_after_dot = true;
                }
            });
        }
    });
    if is_after_dot && table::is_taken(new) {
        return Err(Refusal::NameBuiltIn { name: new.clone() });
    }
    Ok(Edit::SetLines(lines))
}

fn rename_variable(
    source: Source<'_>,
    (old, id): (&Name, BlockId),
    new: &Name,
) -> Result<Edit, Refusal> {
    let (block, scope) = Scope::at(source.program, source.declarations, id).ok_or(Refusal::Gone)?;
    let declares = match block.statement() {
        Statement::For { variable, .. } => variable == old,
        statement => statement.is_script(),
    };
    let scope = if declares { scope.inside(block) } else { scope };
    let wanted = owner(old, &scope);
    let reach = match wanted {
        Owner::Loop(holder) | Owner::Script(Some(holder)) => {
            std::slice::from_ref(source.program.find(holder).ok_or(Refusal::Gone)?)
        }
        Owner::Everyone | Owner::Script(None) => &source.program.blocks,
    };
    if old != new && matches!(scope.meaning(new), Meaning::Builtin(_)) {
        return Err(Refusal::NameBuiltIn { name: new.clone() });
    }
    if old != new && (scope.names().any(|name| name == new) || words_in(reach).contains(new)) {
        return Err(Refusal::NameInUse { name: new.clone() });
    }
    let mut becomes_word = false;
    let lines = source.rewrite(|block, scope, line| {
        rename_value(block, scope, line, (old, wanted), new);
        // In `colour(red)`, `red` is a colour whatever else has that name.
        becomes_word |= count_values(scope, line) != count_values(scope, &block.line);
    });
    if becomes_word {
        Err(Refusal::NameBuiltIn { name: new.clone() })
    } else {
        Ok(Edit::SetLines(lines))
    }
}

/// How many of a line's names stand for values.
fn count_values(scope: &Scope<'_>, line: &Line) -> usize {
    let mut count = 0;
    for expr in line.statement.expressions() {
        let is_event = matches!(line.statement, Statement::On(..));
        scope.change_names(&mut expr.clone(), is_event, &mut |_| count += 1);
    }
    count
}

pub(super) fn rename_function(line: &mut Line, old: &Name, new: &Name) {
    match &mut line.statement {
        Statement::Def { name, .. } if name == old => *name = new.clone(),
        Statement::On(..) => {}
        statement => {
            for expr in statement.expressions_mut() {
                expr.for_each_mut(&mut |inner| {
                    if let ExprKind::Call(call) = &mut inner.kind
                        && call.subject.is_none()
                        && call.name == *old
                    {
                        call.name = new.clone();
                    }
                });
            }
        }
    }
}

fn rename_value(
    block: &Block,
    scope: &Scope<'_>,
    line: &mut Line,
    (old, wanted): (&Name, Owner),
    new: &Name,
) {
    use Statement::*;
    let declared = match &mut line.statement {
        Add { name, .. } if wanted == Owner::Everyone => Some(name),
        Local { name, .. } if owner(old, scope) == wanted => Some(name),
        For { variable, .. } if wanted == Owner::Loop(block.id) => Some(variable),
        Def { parameters, .. } if wanted == Owner::Script(Some(block.id)) => {
            parameters.iter_mut().map(|parameter| &mut parameter.name).find(|name| *name == old)
        }
        On(_, name) if wanted == Owner::Script(Some(block.id)) => name.as_mut(),
        Global(names) if wanted == Owner::Everyone => names.iter_mut().find(|name| *name == old),
        Add { .. } | Local { .. } | For { .. } | Def { .. } | On(..) | Global(_) | Place(_) => None,
        Iterative
        | Simultaneous
        | Meanwhile
        | Forever
        | While(_)
        | Repeat(_)
        | If(_)
        | Elif(_)
        | Else
        | Break
        | Continue
        | Return(_)
        | Set { .. }
        | Do(_)
        | Comment(_) => None,
    };
    if let Some(name) = declared.filter(|name| *name == old) {
        *name = new.clone();
    }
    replace_uses(scope, line, (old, wanted), new);

    // A call that gives this parameter by keyword follows it.
    for expr in line.statement.expressions_mut() {
        expr.for_each_mut(&mut |inner| {
            let ExprKind::Call(call) = &mut inner.kind else { return };
            let callee = scope.callee(call).and_then(|callee| callee.own());
            if callee.is_some_and(|function| wanted == Owner::Script(Some(function.block))) {
                let keywords =
                    call.arguments.iter_mut().filter_map(|argument| argument.keyword.as_mut());
                for keyword in keywords.filter(|keyword| *keyword == old) {
                    *keyword = new.clone();
                }
            }
        });
    }
}

fn replace_uses(scope: &Scope<'_>, line: &mut Line, (old, wanted): (&Name, Owner), new: &Name) {
    let is_event = matches!(line.statement, Statement::On(..));
    // A word in an `add` line is a colour, whatever else has that name.
    let is_setting = matches!(line.statement, Statement::Add { .. });
    // The line of a function or a handler sees only what is shared.
    let is_apart = line.statement.is_script();
    if !is_setting && (if is_apart { Owner::Everyone } else { owner(old, scope) }) == wanted {
        for expr in line.statement.expressions_mut() {
            scope.change_names(expr, is_event, &mut |name| {
                if name.as_name() == Some(old) {
                    *name = Expr::name(new.clone());
                }
            });
        }
    }
}

/// Gives every command of a character that has gone to another character.
pub fn reassign(source: Source<'_>, gone: &Name, heir: &Name) -> Edit {
    Edit::SetLines(
        source.rewrite(|_, scope, line| replace_uses(scope, line, (gone, Owner::Everyone), heir)),
    )
}

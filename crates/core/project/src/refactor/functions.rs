//! Making, changing and borrowing functions.

use std::collections::BTreeSet;

use runaway_program::{
    Argument, Block, BlockId, Callee, Expr, ExprKind, Kind, Meaning, Method, Name, Parameter,
    Scope, Statement, walk,
};

use super::names::{words_in, words_on_line};
use super::renaming::rename_function;
use super::{Source, check_function_name, fresh_name, words_used};
use crate::{Edit, Place, Refusal, place_of};

/// One parameter of a function that is being changed.
#[derive(Clone, Debug)]
pub enum Slot {
    /// The parameter that stood at this place.
    Kept(usize),
    /// With the value that every call is to give it.
    New(Parameter, Expr),
    /// The parameter at `place`, with a new kind. While the function has no use for it, calls whose
    /// values are surely not of that kind are given `value`.
    Retyped { place: usize, parameter: Parameter, value: Expr },
}

/// Adds, removes or reorders a function's parameters, and changes every call to match. Where a
/// removed one was used, an empty slot is left.
pub fn set_parameters(source: Source<'_>, function: BlockId, slots: &[Slot]) -> Edit {
    let definition = source.program.find(function);
    let old_parameters = match definition.map(Block::statement) {
        Some(Statement::Def { parameters, .. }) => &parameters[..],
        _ => &[],
    };
    let used = definition.map(|definition| words_in(&definition.body)).unwrap_or_default();
    let is_removed = |index: usize| {
        let is_it = |slot: &Slot| match slot {
            Slot::Kept(place) | Slot::Retyped { place, .. } => *place == index,
            Slot::New(..) => false,
        };
        index < old_parameters.len() && !slots.iter().any(is_it)
    };
    Edit::SetLines(source.rewrite(|block, scope, line| {
        if scope.within.first().is_some_and(|top| top.id == function) {
            for expr in line.statement.expressions_mut() {
                scope.change_names(expr, false, &mut |name| {
                    let meaning = name.as_name().map(|name| scope.meaning(name));
                    if matches!(meaning, Some(Meaning::Local(index)) if is_removed(index)) {
                        *name = Expr::EMPTY;
                    }
                });
            }
        }
        if let Statement::Def { parameters, .. } = &mut line.statement
            && block.id == function
        {
            let parameter = |slot: &Slot| match slot {
                Slot::Kept(place) => parameters.get(*place).cloned(),
                Slot::New(parameter, _) | Slot::Retyped { parameter, .. } => {
                    Some(parameter.clone())
                }
            };
            *parameters = slots.iter().filter_map(parameter).collect();
        }
        if matches!(line.statement, Statement::On(..)) {
            return;
        }
        for expr in line.statement.expressions_mut() {
            expr.for_each_mut(&mut |inner| {
                let ExprKind::Call(call) = &mut inner.kind else { return };
                let Some(callee) = scope.callee(call) else { return };
                if callee.own().is_some_and(|called| called.block == function) {
                    let binding = callee.bind(call);
                    let given = binding.values(&call.arguments);
                    let given = given.map(|(param, given)| given.or(param.default).cloned());
                    let old: Vec<_> =
                        call.subject.clone().map(Some).into_iter().chain(given).collect();
                    let value = |slot: &Slot| match slot {
                        Slot::Kept(place) => {
                            old.get(*place).cloned().flatten().unwrap_or(Expr::EMPTY)
                        }
                        Slot::New(_, value) => value.clone(),
                        Slot::Retyped { place, parameter, value } => {
                            let is_like = |old: &Expr| match (scope.guess(old), scope.guess(value))
                            {
                                (Kind::Unknown, _) => *old != Expr::EMPTY,
                                (old, new) => {
                                    std::mem::discriminant(&old) == std::mem::discriminant(&new)
                                }
                            };
                            old.get(*place)
                                .cloned()
                                .flatten()
                                .filter(|old| used.contains(&parameter.name) || is_like(old))
                                .unwrap_or_else(|| value.clone())
                        }
                    };
                    let mut values = slots.iter().map(value);
                    // The dot stays for as long as the same parameter comes first.
                    let has_dot = call.subject.is_some()
                        && matches!(slots, [Slot::Kept(0) | Slot::Retyped { place: 0, .. }, ..]);
                    call.subject = has_dot.then(|| values.next()).flatten();
                    call.arguments = values.map(Argument::from).collect();
                }
            });
        }
    }))
}

/// Moves neighbouring blocks into a new function, and calls it where they were.
///
/// The parameters, locals and `for` variables that they use from outside become its parameters.
pub fn make_function(source: Source<'_>, chosen: &[BlockId], name: &Name) -> Result<Edit, Refusal> {
    let tops = place_of(source.program, chosen);
    let &(first, place) = tops.first().ok_or(Refusal::Gone)?;
    if !tops.iter().enumerate().all(|(offset, (_, at))| *at == place.after(offset)) {
        return Err(Refusal::NotNeighbours);
    }
    check_function_name(source, name)?;
    if words_used(source.program).contains(name) {
        return Err(Refusal::NameInUse { name: name.clone() });
    }
    let (_, scope) =
        Scope::at(source.program, source.declarations, first.id).ok_or(Refusal::Gone)?;
    let mut body: Vec<Block> = tops.iter().map(|(block, _)| (*block).clone()).collect();
    if body.iter().any(|block| jumps_out(block, false)) {
        return Err(Refusal::LeavesFunction);
    }

    let (read, written) = outer_variables(&body, &scope);
    let moved: BTreeSet<_> = walk(&body).map(|block| block.id).collect();
    let script = scope.within.first().filter(|top| top.statement().is_script());
    let rest = script.map_or(&source.program.blocks[..], |top| std::slice::from_ref(*top));
    let rest = rest.iter().filter(|top| script.is_some() || !top.statement().is_script());
    let mut rest = rest
        .flat_map(|top| walk(std::slice::from_ref(top)))
        .filter(|block| !moved.contains(&block.id));
    // A function gets copies of values, so what it set would be lost to the lines left behind.
    if let Some(shared) = rest.find_map(|block| written.iter().find(|name| mentions(block, name))) {
        return Err(Refusal::SharesLocal { name: shared.clone() });
    }

    // Each call starts with no locals, so one that a loop carries over would be lost too.
    let is_in_loop = scope.within.iter().any(|outer| outer.statement().is_loop());
    if let Some(kept) = written.iter().find(|name| is_in_loop && !is_set_first(&body, name)) {
        return Err(Refusal::KeepsLocal { name: kept.clone() });
    }

    let inputs: Vec<_> = read.into_iter().filter(|name| !written.contains(name)).collect();
    let parameter = |name: &Name| Parameter {
        name: name.clone(),
        kind: match scope.kind(&Expr::name(name.clone())) {
            Kind::Part(Some(known)) => Some(known.model.name.clone()),
            _ => None,
        },
        default: None,
    };
    let call = Expr::call(
        None,
        name.clone(),
        inputs.iter().map(|name| Expr::name(name.clone()).into()).collect(),
    );
    // The lines of a simultaneous block must still run at once.
    if body.len() > 1
        && scope.within.last().is_some_and(|outer| *outer.statement() == Statement::Simultaneous)
    {
        body = vec![Block { body, ..Statement::Simultaneous.into() }];
    }
    let function =
        Statement::Def { name: name.clone(), parameters: inputs.iter().map(parameter).collect() };
    if body.iter().any(|block| block.statement().is_top_level_only() || block.statement().is_arm())
    {
        return Err(Refusal::TopLevelOnly);
    }
    Ok(Edit::Many(vec![
        Edit::Insert {
            place: Place::top(source.program.blocks.len()),
            blocks: vec![Block { body, ..function.into() }],
        },
        Edit::Remove(chosen.to_vec()),
        Edit::Insert { place, blocks: vec![Statement::Do(call).into()] },
    ]))
}

/// Whether `body` always gives a local its value before it has any use for it.
fn is_set_first(body: &[Block], local: &Name) -> bool {
    let is_in =
        |block: &&Block| walk(std::slice::from_ref(*block)).any(|inner| mentions(inner, local));
    let mut users = body.iter().filter(|block| block.is_live()).filter(is_in);
    let Some(first) = users.next() else { return true };
    match first.statement() {
        Statement::Local { name, value } => {
            name == local && !value.any(&mut |inner| inner.as_name() == Some(local))
        }
        _ => {
            users.next().is_none()
                && first.arms.is_empty()
                && !mentions(first, local)
                && is_set_first(&first.body, local)
        }
    }
}

fn jumps_out(block: &Block, in_loop: bool) -> bool {
    match block.statement() {
        Statement::Return(_) => true,
        Statement::Break | Statement::Continue => !in_loop,
        statement => {
            let in_loop = in_loop || statement.is_loop();
            block.body.iter().chain(&block.arms).any(|inner| jumps_out(inner, in_loop))
        }
    }
}

fn mentions(block: &Block, wanted: &Name) -> bool {
    words_on_line(block).contains(wanted)
}

/// The variables of `scope`'s own script that `body` uses, and those that it sets.
fn outer_variables<'a>(body: &'a [Block], scope: &Scope<'a>) -> (Vec<Name>, BTreeSet<Name>) {
    let outer_loops = scope
        .within
        .iter()
        .filter(|block| matches!(block.statement(), Statement::For { .. }))
        .count();
    let mut read = Vec::new();
    let mut written = BTreeSet::new();
    scope.visit_blocks(body, &mut |block, scope| {
        let is_outer = |name: &&Name| match scope.meaning(name) {
            Meaning::Loop(index) => index < outer_loops,
            meaning => matches!(meaning, Meaning::Local(_)),
        };
        if let Statement::Local { name, .. } = block.statement() {
            written.insert(name.clone());
        } else if let Statement::Set { target, .. } = block.statement() {
            written.extend(target.as_name().filter(is_outer).cloned());
        }
        for expr in block.statement().expressions() {
            scope.change_names(&mut expr.clone(), false, &mut |name| {
                let new =
                    name.as_name().filter(is_outer).filter(|name| !read.contains(*name)).cloned();
                read.extend(new);
            });
        }
        true
    });
    (read, written)
}

/// Makes the ready-made move that `block` calls into a function of the program's own, which that
/// block and the others like it then call.
pub fn copy_move(source: Source<'_>, block: BlockId) -> Result<Edit, Refusal> {
    let (block, scope) =
        Scope::at(source.program, source.declarations, block).ok_or(Refusal::Gone)?;
    let callee = block.statement().call().and_then(|call| scope.callee(call));
    let Some(Callee::Method(Method { moves: Some(moves), function, .. })) = callee else {
        return Err(Refusal::NothingToChange);
    };
    let (name, mut copies) = borrow_function(source, &moves.program.blocks, &function.name);
    // The move itself is what there is to see, so only its helpers are folded.
    let own: Vec<_> = copies.drain(..copies.len().min(1)).collect();
    let end = Place::top(source.program.blocks.len());
    let mut edits = Vec::new();
    if name != function.name {
        let mut line = block.line.clone();
        if let Statement::Do(Expr { kind: ExprKind::Call(call), .. }) = &mut line.statement {
            call.name = name;
        }
        edits.push(Edit::SetLine(block.id, line));
    }
    if !copies.is_empty() {
        edits.push(Edit::InsertFolded { place: end, blocks: copies });
    }
    if !own.is_empty() {
        edits.push(Edit::Insert { place: end, blocks: own });
    }
    Ok(Edit::Many(edits))
}

/// The definitions to copy from `shelf` so that the program can call `wanted`, and the name to call
/// it by.
///
/// A function that the program has under that name is used instead, if its parameters are the same,
/// so a student's changes to an earlier copy are kept. If they are not, the copy takes a new name.
pub fn borrow_function(source: Source<'_>, shelf: &[Block], wanted: &Name) -> (Name, Vec<Block>) {
    let signature = |block: &Block| match block.statement() {
        Statement::Def { name, parameters } => Some((
            name.clone(),
            parameters.iter().map(|each| each.kind.clone()).collect::<Vec<_>>(),
        )),
        _ => None,
    };
    let mut pending = vec![wanted.clone()];
    let mut copies = Vec::new();
    let mut renamed = Vec::new();
    let mut seen = BTreeSet::new();
    let mut used = words_used(source.program);
    while let Some(name) = pending.pop() {
        let on_shelf =
            shelf.iter().find(|block| signature(block).is_some_and(|(own, _)| own == name));
        let Some(original) = on_shelf.filter(|_| seen.insert(name.clone())) else { continue };
        let kinds = signature(original).map(|(_, kinds)| kinds);
        let is_copy = |own: &Name| {
            let number = own.key().strip_prefix(name.key()).and_then(|rest| rest.strip_prefix('_'));
            *own == name || number.is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let mut existing =
            source.program.blocks.iter().filter(|block| block.is_live()).filter_map(signature);
        let copy_name = match existing
            .find(|(own, own_kinds)| is_copy(own) && Some(own_kinds) == kinds.as_ref())
        {
            Some((own, _)) => own,
            None => {
                for expr in walk(&original.body).flat_map(|block| block.statement().expressions()) {
                    expr.for_each(&mut |inner| {
                        pending.extend(
                            inner
                                .as_call()
                                .filter(|call| call.subject.is_none())
                                .map(|call| call.name.clone()),
                        );
                    });
                }
                copies.push(original.clone());
                fresh_name(name.as_str(), &used)
            }
        };
        used.insert(copy_name.clone());
        renamed.push((name, copy_name));
    }
    for (old, new) in &renamed {
        for copy in &mut copies {
            copy.for_each_mut(&mut |block| rename_function(&mut block.line, old, new));
        }
    }
    (renamed.first().map_or(wanted, |(_, new)| new).clone(), copies)
}

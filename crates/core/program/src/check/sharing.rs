//! Finds the shared variables that were most likely meant to be local.
//!
//! That is one which only one function or handler uses, where that can be running twice at once:
//! the second run would change the variable under the first.

use std::collections::{BTreeMap, BTreeSet};

use crate::table::{Op, ScriptOp};
use crate::{
    Assign, Block, BlockId, Callee, Declarations, Diagnostic, Expr, Fault, Meaning, Name, Program,
    Scope, Statement,
};

/// Following a function's callers costs a pass over all calls, so only so many are followed.
const MOST_SUSPECTS: usize = 100;

/// A `def` or an `on` block. `None` is the main script.
type ScriptId = Option<BlockId>;

/// Where one of the program's own functions is called.
struct Site {
    caller: ScriptId,
    /// Any number of scripts or branches may be here at once.
    is_crowded: bool,
    /// Each `simultaneous` block that it is in, with the branch.
    branches: Vec<(BlockId, BlockId)>,
}

#[derive(Default)]
struct Script {
    is_function: bool,
    /// It is a handler that starts afresh for every event.
    is_crowded: bool,
    /// It has a block that may take time.
    waits: bool,
    sites: Vec<Site>,
    callees: Vec<BlockId>,
}

/// A shared variable that one script alone has used so far.
struct Use<'a> {
    script: ScriptId,
    /// The block that sets it, and its target, if that comes before any other use.
    first_set: Option<(BlockId, &'a Expr)>,
}

#[derive(Default)]
struct Survey<'a> {
    scripts: BTreeMap<ScriptId, Script>,
    uses: Vec<Option<Use<'a>>>,
}

/// A warning for each such variable, by the block that first sets it.
pub(super) fn mistakes(
    program: &Program,
    declarations: &Declarations,
) -> BTreeMap<BlockId, Diagnostic> {
    let mut survey = Survey::default();
    survey.uses.resize_with(declarations.variables.len(), || None);
    Scope::visit(program, declarations, &mut |block, scope| {
        if block.is_live() {
            survey.note(block, scope);
        }
        block.is_live()
    });
    let suspects = survey.uses.iter().flatten().filter_map(|it| Some((it.script?, it.first_set?)));
    let warning = |(_, (block, target)): (_, (BlockId, &Expr))| {
        let fault = Fault::SharedByMistake { name: target.as_name()?.clone() };
        Some((block, Diagnostic::warning(block, target.span, fault)))
    };
    let mistaken = suspects.take(MOST_SUSPECTS).filter(|&(script, _)| survey.overlaps(script));
    mistaken.filter_map(warning).collect()
}

impl<'a> Survey<'a> {
    fn note(&mut self, block: &'a Block, scope: &Scope<'_>) {
        let statement = block.statement();
        if statement.is_script() {
            let script = self.scripts.entry(Some(block.id)).or_default();
            script.is_function = matches!(statement, Statement::Def { .. });
            script.is_crowded = is_crowded(block);
        }
        let top = scope.within.first().filter(|top| top.statement().is_script());
        let script = top.map(|top| top.id);
        self.scripts.entry(script).or_default().waits |=
            matches!(statement, Statement::Forever | Statement::While(_));

        let mut expressions = statement.expressions();
        let set = match statement {
            Statement::Set { target, how: Assign::Set, .. } if target.as_name().is_some() => {
                Some(expressions.remove(0))
            }
            _ => None,
        };
        for expr in expressions {
            expr.for_each(&mut |inner| {
                inner.as_name().inspect(|name| self.note_use(name, script, None, scope));
                for callee in inner.as_call().into_iter().flat_map(|call| scope.callees(call)) {
                    self.note_call(callee, script, block, scope);
                }
            });
        }
        if let Some((target, name)) = set.zip(set.and_then(Expr::as_name)) {
            self.note_use(name, script, Some((block.id, target)), scope);
        }
        // Whoever writes `global` means it to be shared.
        if let Statement::Global(names) = statement {
            for name in names {
                self.note_use(name, None, None, scope);
            }
        }
    }

    fn note_use(
        &mut self,
        name: &Name,
        script: ScriptId,
        first_set: Option<(BlockId, &'a Expr)>,
        scope: &Scope<'_>,
    ) {
        if let Meaning::Variable(index) = scope.meaning(name) {
            let known = self.uses[index].get_or_insert(Use { script, first_set });
            known.first_set.take_if(|_| known.script != script);
        }
    }

    fn note_call(&mut self, callee: Callee<'_>, caller: ScriptId, at: &Block, scope: &Scope<'_>) {
        let script = self.scripts.entry(caller).or_default();
        let Some(function) = callee.own() else {
            script.waits |= match callee {
                Callee::Builtin(row) => {
                    row.takes_time() || row.op == Op::Script(ScriptOp::WaitUntil)
                }
                _ => true,
            };
            return;
        };
        script.callees.push(function.block);
        let inner = scope.within.iter().skip(1).copied().chain([at]);
        let branches = scope.within.iter().zip(inner);
        let site = Site {
            caller,
            is_crowded: scope.within.iter().any(|outer| is_crowded(outer)),
            branches: branches
                .filter(|(outer, _)| *outer.statement() == Statement::Simultaneous)
                .map(|(outer, branch)| (outer.id, branch.id))
                .collect(),
        };
        self.scripts.entry(Some(function.block)).or_default().sites.push(site);
    }

    /// Whether a script can begin again before it has ended.
    fn overlaps(&self, id: BlockId) -> bool {
        let below = self.reached(id, |script| script.callees.clone());
        if below.iter().any(|script| script.callees.contains(&id)) {
            return true;
        }
        let above =
            self.reached(id, |script| script.sites.iter().filter_map(|site| site.caller).collect());
        let mut starter = None;
        let mut branches = BTreeMap::new();
        let mut is_second_way = |site: &Site| {
            let is_start = !self.scripts[&site.caller].is_function;
            site.is_crowded
                || is_start && *starter.get_or_insert(site.caller) != site.caller
                || site
                    .branches
                    .iter()
                    .any(|&(outer, branch)| *branches.entry(outer).or_insert(branch) != branch)
        };
        below.iter().any(|script| script.waits)
            && above
                .iter()
                .any(|script| script.is_crowded || script.sites.iter().any(&mut is_second_way))
    }

    /// The script `first`, and all that `next` leads to from it.
    fn reached(&self, first: BlockId, next: fn(&Script) -> Vec<BlockId>) -> Vec<&Script> {
        let mut seen = BTreeSet::from([first]);
        let mut pending = vec![first];
        let mut found = Vec::new();
        while let Some(id) = pending.pop() {
            let script = &self.scripts[&Some(id)];
            pending.extend(next(script).into_iter().filter(|&other| seen.insert(other)));
            found.push(script);
        }
        found
    }
}

fn is_crowded(block: &Block) -> bool {
    match block.statement() {
        Statement::On(event, None) => event.as_call().is_some_and(|call| call.name.key() == "copy"),
        Statement::On(_, Some(_)) | Statement::Meanwhile => true,
        statement => matches!(statement, Statement::For { simultaneous: true, .. }),
    }
}

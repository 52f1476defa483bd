//! Finds the lines of an `on copy` script that come after it has removed its own copy.

use super::usage::is;
use crate::table::{EventOp, Op, PartOp};
use crate::{Block, Callee, Diagnostic, Expr, Fault, Name, Program, Scope, Span, Statement};

pub(super) fn mistakes(program: &Program) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for script in program.outermost().filter(|block| block.is_live()) {
        if let Statement::On(event, Some(copy)) = script.statement()
            && is(event.as_call().and_then(Callee::event), Op::Event(EventOp::Copy))
        {
            search(script, copy, &mut found);
        }
    }
    found
}

fn search(outer: &Block, copy: &Name, found: &mut Vec<Diagnostic>) {
    // A `meanwhile` outlives the copy.
    if !outer.is_live() || *outer.statement() == Statement::Meanwhile {
        return;
    }
    let mut lines = outer.body.iter().filter(|block| block.is_live());
    if !outer.statement().starts_branches()
        && lines.any(|block| removes(block, copy))
        && let Some(next) = lines.next()
    {
        let fault = Fault::AfterRemoval { name: copy.clone() };
        found.push(Diagnostic::warning(next.id, Span::default(), fault));
    }
    for inner in outer.body.iter().chain(&outer.arms) {
        search(inner, copy, found);
    }
}

fn removes(block: &Block, copy: &Name) -> bool {
    block.statement().call().is_some_and(|call| {
        is(Scope::row(call), Op::Part(PartOp::Remove))
            && call.subject.as_ref().and_then(Expr::as_name) == Some(copy)
    })
}

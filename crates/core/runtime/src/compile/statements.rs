use runaway_program::table::{Op, ScriptOp};
use runaway_program::{
    Assign, Block, Callee, Expr, ExprKind, Meaning, Name, Operator, Precedence, Scope, Span,
    Statement,
};

use super::shortcuts::as_sum;
use super::{Compiler, Jumps};
use crate::code::Instruction::*;
use crate::code::{Address, Owner};
use crate::witnesses;

/// A jump's address, until [`Compiler::land`] sets it.
pub(super) const LATER: Address = Address::MAX;

impl Compiler {
    /// `scope` is that of the body itself.
    pub(super) fn body(&mut self, block: &Block, scope: &Scope<'_>) {
        for inner in block.body.iter().filter(|inner| inner.is_live()) {
            self.block(inner, scope);
        }
        self.block = block.id;
    }

    pub(super) fn block(&mut self, block: &Block, scope: &Scope<'_>) {
        self.block = block.id;
        // These begin again at each test, or else after a shortcut.
        if !matches!(
            block.statement(),
            Statement::Forever
                | Statement::While(_)
                | Statement::If(_)
                | Statement::Local { .. }
                | Statement::Set { .. }
        ) {
            self.emit_traced(Enter);
        }
        match block.statement() {
            Statement::Iterative => self.body(block, &scope.inside(block)),
            Statement::Simultaneous => {
                let inside = scope.inside(block);
                let lines = || block.body.iter().filter(|inner| inner.is_live());
                self.emit_traced(Branching(lines().count() as u32));
                for line in lines() {
                    self.branch(false, |compiler| compiler.block(line, &inside));
                    self.block = block.id;
                }
                self.emit(Join);
            }
            Statement::Meanwhile => self.meanwhile(block, scope),
            Statement::Forever => self.while_loop(block, None, scope),
            Statement::While(test) => {
                self.while_loop(
                    block,
                    Some(test).filter(|test| test.kind != ExprKind::Bool(true)),
                    scope,
                );
            }
            Statement::Repeat(count) => self.repeat(block, count, scope),
            Statement::For { simultaneous, variable, list } => {
                self.for_loop(block, *simultaneous, variable, list, scope);
            }
            Statement::If(_) => self.choice(block, scope),
            statement @ (Statement::Break | Statement::Continue) => {
                let jump = self.emit(Jump(LATER));
                if let Some(Jumps { breaks, continues }) = self.loops.last_mut() {
                    if *statement == Statement::Break { breaks } else { continues }.push(jump);
                }
            }
            Statement::Return(value) => {
                if let Some(value) = value {
                    self.value(value, scope);
                }
                self.emit(Return { with_value: value.is_some() });
            }
            Statement::Local { name, value } => {
                self.assign(&Expr::name(name.clone()), Assign::Set, value, scope);
            }
            Statement::Set { target, how, value } => self.assign(target, *how, value, scope),
            Statement::Do(expr) => self.action(expr, scope),
            Statement::Elif(_) | Statement::Else | Statement::Global(_) | Statement::Comment(_) => {
            }
            Statement::Add { .. }
            | Statement::Place(_)
            | Statement::Def { .. }
            | Statement::On(..) => {}
        }
    }

    fn branch(&mut self, with_item: bool, write: impl FnOnce(&mut Self)) {
        self.emit(Step);
        let start = self.emit(Jump(LATER));
        let routine = self.frame(Owner::Branch, with_item.into(), |compiler| {
            write(compiler);
            compiler.emit(End);
        });
        self.code.instructions[start as usize] =
            Branch { slots: routine.slots, after: self.here(), with_item };
    }

    /// Its frame starts with the locals, and then the `for` variables that are in reach.
    fn meanwhile(&mut self, block: &Block, scope: &Scope<'_>) {
        let loops = scope.within.iter().filter_map(|outer| match outer.statement() {
            Statement::For { variable, .. } => Some(variable),
            _ => None,
        });
        let items: Vec<_> = loops.collect();
        self.emit(Step);
        for (index, name) in items.iter().enumerate() {
            self.load(Meaning::Loop(index), name, Span::default());
        }
        let start = self.emit(Jump(LATER));
        let locals = scope.locals().len() as u32;
        let outer_frames = std::mem::take(&mut self.frames);
        let copies = (locals..).take(items.len()).map(|slot| (0, slot)).collect();
        let outer_items = std::mem::replace(&mut self.loop_variables, copies);
        let routine = self.frame(Owner::Meanwhile, locals + items.len() as u32, |compiler| {
            let outer = outer_frames[0].index;
            let copied = compiler.code.frames[outer as usize].copied.unwrap_or(outer);
            compiler.code.frames[compiler.frames[0].index as usize].copied = Some(copied);
            for (slot, name) in (locals..).zip(&items) {
                compiler.name_slot(name, slot, start..Address::MAX);
            }
            compiler.body(block, &scope.inside(block));
            compiler.emit(End);
        });
        self.code.instructions[start as usize] = Meanwhile {
            slots: routine.slots,
            after: self.here(),
            locals,
            up: outer_frames.len() as u8 - 1,
            items: items.len() as u8,
        };
        self.frames = outer_frames;
        self.loop_variables = outer_items;
    }

    /// Compiles the passes of a loop, and lands its `break`s after them.
    fn passes(&mut self, write: impl FnOnce(&mut Self) -> Vec<Address>) {
        self.loops.push(Jumps::default());
        let exits = write(self);
        for jump in self.loops.pop().into_iter().flat_map(|jumps| jumps.breaks).chain(exits) {
            self.land(jump);
        }
    }

    /// The body of a loop, with its `continue`s landed after it.
    fn pass(&mut self, block: &Block, scope: &Scope<'_>) {
        self.body(block, &scope.inside(block));
        let continues = self.loops.last_mut().map(|jumps| std::mem::take(&mut jumps.continues));
        for jump in continues.into_iter().flatten() {
            self.land(jump);
        }
    }

    fn while_loop(&mut self, block: &Block, test: Option<&Expr>, scope: &Scope<'_>) {
        self.with_slots(3, |compiler, slot| {
            compiler.passes(|compiler| {
                let top = compiler.emit(BeginPass(slot));
                let exits = compiler.enter_and_test(test, scope);
                compiler.emit(Step);
                compiler.pass(block, scope);
                compiler.emit(EndPass { slot, endless: test.is_none(), top });
                exits
            });
        });
    }

    fn repeat(&mut self, block: &Block, count: &Expr, scope: &Scope<'_>) {
        self.with_slots(2, |compiler, slot| {
            compiler.value(count, scope);
            compiler.emit_at(count.span, BeginRepeat(slot));
            compiler.passes(|compiler| {
                let top = compiler.emit(CountDown { slot, exit: LATER });
                let body = compiler.emit(Step) + 1;
                compiler.pass(block, scope);
                compiler.emit(Again { slot, body, is_traced: compiler.is_tracing });
                compiler.end_pass(top, slot + 1);
                Vec::new()
            });
        });
    }

    /// The loop lights up again between its passes, and says how many there were once `top` finds
    /// no more.
    fn end_pass(&mut self, top: Address, passes_slot: u32) {
        self.emit_traced(Enter);
        self.emit(Jump(top));
        self.land(top);
        self.emit_traced(Looped(passes_slot));
    }

    fn for_loop(
        &mut self,
        block: &Block,
        simultaneous: bool,
        variable: &Name,
        list: &Expr,
        scope: &Scope<'_>,
    ) {
        // The variable is still shown at the `End` of a branch, or as the loop lights up again.
        let last = if simultaneous { 1 } else { 2 };
        let body = |compiler: &mut Self, slot: u32| {
            let first = compiler.here();
            compiler.loop_variables.push((compiler.frames.len() - 1, slot));
            compiler.pass(block, scope);
            compiler.name_slot(variable, slot, first..compiler.here() + last);
            compiler.loop_variables.pop();
        };
        self.with_slots(3, |compiler, slot| {
            let item = slot + 2;
            compiler.value(list, scope);
            compiler.emit_at(list.span, BeginFor(slot));
            if simultaneous {
                compiler.emit_traced(BranchingOver(slot));
            }
            compiler.passes(|compiler| {
                let top = compiler.emit(NextItem { slot, exit: LATER });
                if simultaneous {
                    compiler.branch(true, |compiler| body(compiler, 0));
                    compiler.block = block.id;
                    compiler.emit(Jump(top));
                    return vec![top];
                }
                compiler.emit(Bind(item));
                let first = compiler.emit(Step) + 1;
                body(compiler, item);
                compiler.emit(AgainFor { slot, body: first, is_traced: compiler.is_tracing });
                compiler.end_pass(top, slot + 1);
                Vec::new()
            });
            // Or the list would count as live until the frame ends.
            compiler.emit(Clear { slot, count: 3 });
            if simultaneous {
                compiler.emit(Join);
            }
        });
    }

    fn choice(&mut self, block: &Block, scope: &Scope<'_>) {
        let mut ends = Vec::new();
        for arm in std::iter::once(block).chain(&block.arms).filter(|arm| arm.is_live()) {
            self.block = arm.id;
            let exits = self.enter_and_test(arm.statement().expressions().first().copied(), scope);
            self.body(arm, &scope.inside(arm));
            ends.push(self.emit(Jump(LATER)));
            for exit in exits {
                self.land(exit);
            }
        }
        for jump in ends {
            self.land(jump);
        }
    }

    /// Gives the jumps that are taken if the test is false.
    fn enter_and_test(&mut self, test: Option<&Expr>, scope: &Scope<'_>) -> Vec<Address> {
        let Some(test) = test else {
            self.emit_traced(Enter);
            return Vec::new();
        };
        let terms = if self.is_tracing { witnesses(test) } else { Vec::new() };
        let count = terms.len() as u32;
        self.with_decision(test, scope, |compiler| {
            compiler.emit_traced(Enter);
            compiler.with_slots(count, |compiler, slot| {
                // A term that is skipped must not show what its slot held before.
                if count > u32::from(test.precedence() >= Precedence::Comparison) {
                    compiler.emit(Clear { slot, count });
                }
                compiler.witnesses =
                    terms.into_iter().map(std::ptr::from_ref).zip(slot..).collect();
                compiler.value(test, scope);
                compiler.witnesses.clear();
                compiler.emit_traced(Explain { slot, count });
            });
            compiler.emit_at(test.span, Test(LATER));
        })
    }

    fn assign(&mut self, target: &Expr, how: Assign, value: &Expr, scope: &Scope<'_>) {
        let operator = how.operator();
        let sum = operator.map_or(as_sum(value), |operator| Some((target, operator, value)));
        self.with_shortcut(sum, Some(target), scope, |compiler| {
            compiler.emit_traced(Enter);
            compiler.store(target, operator, value, scope);
        });
    }

    fn store(
        &mut self,
        target: &Expr,
        operator: Option<Operator>,
        value: &Expr,
        scope: &Scope<'_>,
    ) {
        let store = if let ExprKind::Index(both) = &target.kind {
            for side in both.iter() {
                self.value(side, scope);
            }
            if operator.is_some() {
                self.emit(Repeat(2));
                self.emit_at(target.span, Index);
            }
            StoreIndex
        } else if let ExprKind::Member(base, names) = &target.kind
            && let Some((last, before)) = names.split_last()
        {
            self.members(base, before, target.span, scope);
            let name = self.intern(last);
            if operator.is_some() {
                self.emit(Repeat(1));
                self.emit_at(target.span, Member(name));
            }
            StoreMember(name)
        } else {
            if operator.is_some() {
                self.value(target, scope);
            }
            target.as_name().and_then(|name| self.place(scope.meaning(name))).map_or(Pop, Store)
        };
        self.value(value, scope);
        if let Some(operator) = operator {
            self.emit_at(target.span.to(value.span), Binary(operator));
        }
        self.emit_at(target.span, store);
    }

    fn action(&mut self, expr: &Expr, scope: &Scope<'_>) {
        let Some(call) = expr.as_call() else { return };
        match scope.callee(call) {
            Some(callee @ Callee::Builtin(row)) if row.op == Op::Script(ScriptOp::WaitUntil) => {
                self.emit_traced(BeginBar(0));
                let top = self.here();
                self.arguments(callee, call, scope);
                self.emit_at(expr.span, Poll(top));
                self.emit_traced(EndBar);
            }
            _ => self.call(call, expr.span, false, scope),
        }
    }
}

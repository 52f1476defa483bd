//! Turns a checked program into [`Code`].

mod statements;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

use runaway_model::{Library, Model};
use runaway_program::table::{self, Op};
use runaway_program::{Block, BlockId, Callee, Declarations, Diagnostic, ExprKind, Name, Program, Scope, Span};
use runaway_program::{Statement, check};

use crate::code::{Address, Handler, Instruction, Routine, Site};
use crate::{Code, Stage};

/// Compiles a program, or gives the errors that the checks found. Its models must have been loaded.
pub fn compile(program: &Program, library: &Library) -> Result<Arc<Code>, Vec<Diagnostic>> {
    let declarations = Declarations::of(program, library);
    let mut errors = check(program, &declarations, library);
    errors.retain(|diagnostic| !diagnostic.is_warning);
    if !errors.is_empty() {
        return Err(errors);
    }

    let mut compiler = Compiler::default();
    compiler.code.stage = Stage::set_up(&declarations.characters);
    compiler.code.variables = declarations.variables.clone();
    let main = Scope::main(program, &declarations);
    let live = || program.blocks.iter().filter(|block| block.is_live());
    compiler.code.main = compiler.routine(&main, |compiler| {
        live().filter(|block| !block.statement().is_top_level_only()).for_each(|block| compiler.block(block, &main));
        compiler.emit(Instruction::End);
    });
    live().filter(|block| block.statement().is_script()).for_each(|block| compiler.script(block, &main.inside(block)));
    compiler.index_parts();
    Ok(Arc::new(compiler.code))
}

/// The slots of one script, call or branch.
#[derive(Default)]
struct Frame {
    used: u32,
    most: u32,
}

#[derive(Default)]
struct Compiler {
    code: Code,
    names: HashMap<Name, u32>,
    block: BlockId,
    /// The routine's own frame, then one for each branch that is being compiled inside it.
    frames: Vec<Frame>,
    /// For each `for` variable in reach, its frame and slot.
    loop_variables: Vec<(usize, u32)>,
    /// For each loop that is being compiled, the `break`s that leave it.
    breaks: Vec<Vec<Address>>,
}

impl Compiler {
    fn script(&mut self, block: &Block, scope: &Scope<'_>) {
        let last = match block.statement() {
            Statement::Def { .. } => Instruction::Return { with_value: false },
            _ => Instruction::End,
        };
        let routine = self.routine(scope, |compiler| {
            compiler.block = block.id;
            compiler.emit(Instruction::Step);
            compiler.body(block, scope);
            compiler.emit(last);
        });
        if let Statement::Def { name, .. } = block.statement() {
            return self.code.functions.push((name.clone(), routine));
        }
        let Some(call) = block.statement().call() else { return };
        let Some(event @ Callee::Builtin(command)) = Callee::event(call) else { return };
        let arguments = self.here();
        self.arguments(event, call, &Scope::shared(scope.declarations));
        self.emit(Instruction::End);
        let word = match call.arguments.first().map(|argument| &argument.value.kind) {
            Some(ExprKind::Text(text)) if matches!(command.op, Op::OnKey | Op::OnMessage) => Some(Name::new(text)),
            _ => None,
        };
        self.code.handlers.push(Handler { block: block.id, event: command.op, arguments, word, routine });
    }

    fn routine(&mut self, scope: &Scope<'_>, write: impl FnOnce(&mut Self)) -> Routine {
        self.frame(scope.locals().len() as u32, write)
    }

    fn frame(&mut self, reserved: u32, write: impl FnOnce(&mut Self)) -> Routine {
        let entry = self.here();
        self.frames.push(Frame { used: reserved, most: reserved });
        write(self);
        Routine { entry, slots: self.frames.pop().map_or(0, |frame| frame.most) }
    }

    /// Lends `write` the first of `count` slots of the current frame.
    fn with_slots(&mut self, count: u32, write: impl FnOnce(&mut Self, u32)) {
        let depth = self.frames.len() - 1;
        let frame = &mut self.frames[depth];
        let first = frame.used;
        frame.used += count;
        frame.most = frame.most.max(frame.used);
        write(self, first);
        self.frames[depth].used = first;
    }

    fn here(&self) -> Address {
        self.code.instructions.len() as Address
    }

    fn emit(&mut self, instruction: Instruction) -> Address {
        self.emit_at(Span::default(), instruction)
    }

    fn emit_at(&mut self, span: Span, instruction: Instruction) -> Address {
        self.code.instructions.push(instruction);
        self.code.sites.push(Site { block: self.block, span });
        self.here() - 1
    }

    /// Makes the jump at `address` land on the next instruction.
    fn land(&mut self, address: Address) {
        use Instruction::*;
        let here = self.here();
        match &mut self.code.instructions[address as usize] {
            Jump(to) | Test(to) | Settle(_, to) | CompareOr(_, to) => *to = here,
            CountDown { exit, .. } | NextItem { exit, .. } => *exit = here,
            _ => {}
        }
    }

    fn intern(&mut self, name: &Name) -> u32 {
        *self.names.entry(name.clone()).or_insert_with(|| {
            self.code.names.push((name.clone(), table::reading(name, true).map(|row| row.op)));
            self.code.names.len() as u32 - 1
        })
    }

    /// Lets a part that is reached through a variable be found without comparing any text.
    fn index_parts(&mut self) {
        let mut models: Vec<&Arc<Model>> = Vec::new();
        for body in self.code.stage.bodies() {
            let known = models.iter().position(|model| Arc::ptr_eq(model, &body.model));
            self.code.models.push(known.unwrap_or(models.len()));
            models.extend(known.is_none().then_some(&body.model));
        }
        let named = |model: &Model, child: usize| Some((*self.names.get(&model.parts[child].name)?, child as u16));
        let children = |model: &Model| {
            model
                .parts
                .iter()
                .map(|part| part.children.iter().filter_map(|&child| named(model, child)).collect())
                .collect()
        };
        self.code.children = models.into_iter().map(|model| children(model)).collect();
    }
}

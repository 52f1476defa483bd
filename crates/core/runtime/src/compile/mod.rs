//! Turns a checked program into [`Code`].

mod calls;
mod shortcuts;
mod statements;
mod values;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use runaway_model::{Library, Model};
use runaway_program::table::{self, EventOp, Op};
use runaway_program::{
    Block, BlockId, Callee, Declarations, Diagnostic, Expr, ExprKind, KnownPart, Moves, Name,
    Program, Scope, Span, Statement, errors,
};

use crate::code::{
    Address, FrameNames, Handler, Instruction, Local, Owner, Routine, Setting, Site,
};
use crate::{Code, Stage};

/// Compiles a program, or gives the errors that the checks found. Its models must have been loaded.
pub fn compile(program: &Program, library: &Library) -> Result<Arc<Code>, Vec<Diagnostic>> {
    build(program, library, None)
}

/// Which functions can be stepped through. A call of any other is one step, and one bar.
#[derive(Clone, Debug, Default)]
pub struct Tracing {
    /// The `def` blocks of the program's own functions that cannot.
    pub closed: BTreeSet<BlockId>,
    /// Those of the ready-made moves that can.
    pub opened: BTreeSet<BlockId>,
}

impl Tracing {
    fn is_open(&self, function: BlockId) -> bool {
        if function.is_in_move() {
            self.opened.contains(&function)
        } else {
            !self.closed.contains(&function)
        }
    }
}

/// As [`compile`], with what it takes to step through a run and explain it. The results are the
/// same.
pub fn trace(
    program: &Program,
    library: &Library,
    tracing: &Tracing,
) -> Result<Arc<Code>, Vec<Diagnostic>> {
    build(program, library, Some(tracing))
}

fn build(
    program: &Program,
    library: &Library,
    tracing: Option<&Tracing>,
) -> Result<Arc<Code>, Vec<Diagnostic>> {
    let declarations = Declarations::of(program, library);
    let errors = errors(program, &declarations, library);
    if !errors.is_empty() {
        return Err(errors);
    }

    let mut compiler = Compiler { tracing: tracing.cloned(), ..Compiler::default() };
    compiler.emit(Instruction::Fly);
    compiler.emit(Instruction::End);
    compiler.is_tracing = tracing.is_some();
    compiler.code.stage = Stage::set_up(&declarations);
    compiler.code.media = library.media.clone();
    compiler.code.variables = declarations.variables.clone();
    compiler.code.own_values = declarations.own_values.clone();
    compiler.own_functions = declarations.functions.len();
    compiler.list_models();
    let main = Scope::main(program, &declarations);
    let live = || program.blocks.iter().filter(|block| block.is_live());
    compiler.code.main = compiler.routine(Owner::Main, &main, |compiler| {
        for block in live().filter(|block| {
            !block.statement().is_top_level_only() && declarations.scene.block != Some(block.id)
        }) {
            compiler.block(block, &main);
        }
        compiler.emit(Instruction::End);
    });
    for block in live().filter(|block| block.statement().is_script()) {
        compiler.script(block, &main.inside(block));
    }
    compiler.used_moves(&declarations);
    compiler.index_parts();
    compiler.code.instructions.shrink_to_fit();
    compiler.code.sites.shrink_to_fit();
    compiler.code.constants.shrink_to_fit();
    let Declarations { characters, scene, places, .. } = declarations;
    compiler.code.setting = Setting { characters, scene, places };
    Ok(Arc::new(compiler.code))
}

/// The slots of one script, call or branch.
struct Frame {
    /// Its place in [`Code::frames`].
    index: u32,
    used: u32,
    most: u32,
}

/// A loop's `break`s and `continue`s.
#[derive(Default)]
struct Jumps {
    breaks: Vec<Address>,
    continues: Vec<Address>,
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
    /// The loops that are being compiled.
    loops: Vec<Jumps>,
    /// The scene's models, each once.
    models: Vec<Arc<Model>>,
    own_functions: usize,
    /// The `def` blocks of the moves that are called. They follow the program's own functions.
    moves: Vec<BlockId>,
    /// Where the variables of the program or the moves that are being compiled start.
    first_variable: usize,
    /// `None` if nothing is traced.
    tracing: Option<Tracing>,
    is_tracing: bool,
    /// The terms of the test that is being compiled, each with the slot for its value.
    witnesses: Vec<(*const Expr, u32)>,
}

impl Compiler {
    fn script(&mut self, block: &Block, scope: &Scope<'_>) {
        let last = match block.statement() {
            Statement::Def { .. } => Instruction::Return { with_value: false },
            _ => Instruction::End,
        };
        let is_function = matches!(last, Instruction::Return { .. });
        self.is_tracing =
            self.tracing.as_ref().is_some_and(|tracing| !is_function || tracing.is_open(block.id));
        let routine = self.routine(Owner::Script(block.id), scope, |compiler| {
            compiler.block = block.id;
            compiler.emit(Instruction::Step);
            compiler.emit_traced(Instruction::Enter);
            compiler.body(block, scope);
            compiler.emit(last);
        });
        if let Statement::Def { name, .. } = block.statement() {
            return self.code.functions.push((name.clone(), routine));
        }
        let Some(call) = block.statement().call() else { return };
        let Some(event @ Callee::Builtin(command)) = Callee::event(call) else { return };
        let Op::Event(op) = command.op else { return };
        let arguments = self.here();
        self.arguments(event, call, &Scope::shared(scope.declarations));
        self.emit(Instruction::End);
        let word = match call.arguments.first().map(|argument| &argument.value.kind) {
            Some(ExprKind::Text(text))
                if matches!(op, EventOp::Key | EventOp::Message | EventOp::Button) =>
            {
                Some(Name::new(text))
            }
            _ => None,
        };
        let is_named = matches!(block.statement(), Statement::On(_, Some(_)));
        let handler = Handler { block: block.id, event: op, arguments, word, is_named, routine };
        self.code.handlers.push(handler);
    }

    /// Compiles the moves that have been called, and those that they call.
    fn used_moves(&mut self, declarations: &Declarations) {
        let mut first_variables: Vec<(&Moves, usize)> = Vec::new();
        while let Some(&id) = self.moves.get(self.code.functions.len() - self.own_functions)
            && let Some(moves) = declarations.moves_with(id)
            && let Some(block) = moves.program.blocks.iter().find(|block| block.id == id)
        {
            let known = first_variables.iter().find(|(other, _)| std::ptr::eq(*other, moves));
            self.first_variable = known.map(|&(_, first)| first).unwrap_or_else(|| {
                let first = self.code.variables.len() + self.code.hidden_variables;
                self.code.hidden_variables += moves.declarations.variables.len();
                first_variables.push((moves, first));
                first
            });
            self.script(block, &Scope::shared(&moves.declarations).inside(block));
        }
    }

    fn routine(
        &mut self,
        owner: Owner,
        scope: &Scope<'_>,
        write: impl FnOnce(&mut Self),
    ) -> Routine {
        self.frame(owner, scope.locals().len() as u32, |compiler| {
            for (slot, name) in (0..).zip(scope.locals()) {
                compiler.name_slot(name, slot, 0..Address::MAX);
            }
            write(compiler);
        })
    }

    fn name_slot(&mut self, name: &Name, slot: u32, reach: std::ops::Range<Address>) {
        let frame = self.frames[self.frames.len() - 1].index;
        self.code.frames[frame as usize].locals.push(Local { name: name.clone(), slot, reach });
    }

    fn frame(&mut self, owner: Owner, reserved: u32, write: impl FnOnce(&mut Self)) -> Routine {
        let entry = self.here();
        self.frames.push(Frame {
            index: self.code.frames.len() as u32,
            used: reserved,
            most: reserved,
        });
        let index = self.code.frames.len();
        self.code.frames.push(FrameNames { owner, slots: 0, locals: Vec::new(), copied: None });
        write(self);
        let slots = self.frames.pop().map_or(0, |frame| frame.most);
        self.code.frames[index].slots = slots;
        Routine { entry, slots }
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

    fn emit_traced(&mut self, instruction: Instruction) {
        if self.is_tracing {
            self.emit(instruction);
        }
    }

    fn emit_at(&mut self, span: Span, instruction: Instruction) -> Address {
        self.code.instructions.push(instruction);
        let frame = self.frames.last().map_or(0, |frame| frame.index);
        self.code.sites.push(Site { block: self.block, span, frame, is_traced: self.is_tracing });
        self.here() - 1
    }

    /// Makes the jump at `address` land on the next instruction.
    fn land(&mut self, address: Address) {
        let here = self.here();
        if let Some(to) = self.code.instructions[address as usize].jump_mut() {
            *to = here;
        }
    }

    fn intern(&mut self, name: &Name) -> u32 {
        *self.names.entry(name.clone()).or_insert_with(|| {
            self.code.names.push((name.clone(), table::reading(name, true)));
            self.code.names.len() as u32 - 1
        })
    }

    fn list_models(&mut self) {
        for body in self.code.stage.bodies() {
            let known = self.models.iter().position(|model| Arc::ptr_eq(model, &body.model));
            self.code.models.push(known.unwrap_or(self.models.len()));
            if known.is_none() {
                self.models.push(body.model.clone());
            }
        }
    }

    /// Lets a part that is reached through a variable be found without comparing any text.
    fn index_parts(&mut self) {
        for model in &self.models {
            let mut children = vec![Vec::new(); model.parts.len()];
            for (part, own) in model.parts.iter().enumerate() {
                let Some(&name) = self.names.get(&own.name) else { continue };
                for above in std::iter::successors(own.owner, |&above| model.parts[above].owner) {
                    let found = KnownPart { model: model.clone(), part: above }.find(&own.name);
                    if found.is_some_and(|found| found.part == part) {
                        children[above].push((name, part as u16));
                    }
                }
            }
            self.code.children.push(children);
        }
    }
}

//! A compiled program: instructions for a stack machine, with every name resolved.

use std::ops::Range;

use runaway_program::table::{Command, EventOp, Op, ValueOp};
use runaway_program::{BlockId, Character, Fault, Name, Operator, Precedence, Scene, Span};

use crate::heap::Heap;
use crate::value::Value;
use crate::{Input, Key, Stage};

/// The index of an instruction.
pub type Address = u32;

/// All code starts with a [`Instruction::Fly`] and an [`Instruction::End`]. A script that has been
/// stopped goes there, if it has a command to see out first.
pub const LAST_FLIGHT: Address = 0;
pub const LAST_END: Address = 1;

/// Never changes during a run, so all of a run's snapshots share one.
#[derive(Debug, Default)]
pub struct Code {
    pub(crate) instructions: Vec<Instruction>,
    /// Where each instruction came from.
    pub(crate) sites: Vec<Site>,
    pub(crate) constants: Vec<Value>,
    /// The heap that a run starts with, holding the constant texts.
    pub(crate) heap: Heap,
    /// The scene as it was set up.
    pub(crate) stage: Stage,
    pub(crate) setting: Setting,
    /// Interned names, each with the reading that it is after a dot, if any.
    pub(crate) names: Vec<(Name, Option<&'static Command>)>,
    /// For each body, its model's place in `children`.
    pub(crate) models: Vec<usize>,
    /// For each part of each model, the parts that a dot leads to, by interned name.
    pub(crate) children: Vec<Vec<Vec<(u32, u16)>>>,
    pub(crate) variables: Vec<Name>,
    /// The names that it sets after a dot.
    pub(crate) own_values: Vec<Name>,
    /// How many variables the models' moves have. They come after the program's.
    pub(crate) hidden_variables: usize,
    pub(crate) main: Routine,
    pub(crate) functions: Vec<(Name, Routine)>,
    pub(crate) handlers: Vec<Handler>,
    pub(crate) frames: Vec<FrameNames>,
    pub(crate) dispatches: Vec<Dispatch>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) senses: Senses,
    /// The project's recordings, since `speak` takes as long as its own does.
    pub(crate) media: runaway_model::Folder,
}

/// The lines that a stage is set up from.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Setting {
    pub characters: Vec<Character>,
    pub scene: Scene,
    pub places: Vec<runaway_program::Place>,
}

/// What a program listens for, besides its events.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Senses {
    /// It asks `key_down`.
    pub keys: bool,
    /// It reads the pointer.
    pub pointer: bool,
    /// It makes something draggable.
    pub drags: bool,
    pub answers: bool,
    pub steers: bool,
}

/// Where a call after a dot goes, by what stands before the dot.
#[derive(Debug)]
pub struct Dispatch {
    pub name: Name,
    /// For each model, as in [`Code::children`]: for its body, and for any other part of it.
    pub parts: Vec<[Option<Address>; 2]>,
    /// For anything else.
    pub otherwise: Option<Address>,
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub block: BlockId,
    pub span: Span,
    /// The script, function or branch that it is in, by its place in [`Code::frames`].
    pub frame: u32,
    pub is_traced: bool,
}

/// Whose code a frame runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Main,
    /// A `def` or an `on` block.
    Script(BlockId),
    Branch,
    Meanwhile,
}

/// How many slots a frame has, and what people call it and them.
#[derive(Debug)]
pub struct FrameNames {
    pub owner: Owner,
    pub slots: u32,
    pub locals: Vec<Local>,
    /// For a `meanwhile`, the frame whose first slots it starts with a copy of.
    pub copied: Option<u32>,
}

#[derive(Debug)]
pub struct Local {
    pub name: Name,
    pub slot: u32,
    /// The instructions for which the slot has this name.
    pub reach: Range<Address>,
}

/// The code of a script, function or branch.
#[derive(Clone, Copy, Debug, Default)]
pub struct Routine {
    pub entry: Address,
    /// The size of its frame: parameters, then locals, then loops' own slots.
    pub slots: u32,
}

#[derive(Debug)]
pub struct Handler {
    pub block: BlockId,
    pub event: EventOp,
    /// Code that leaves the event's arguments on the stack.
    pub arguments: Address,
    /// The key, message or button that it waits for.
    pub word: Option<Name>,
    /// It has an `as`, whose value goes in its first slot.
    pub is_named: bool,
    pub routine: Routine,
}

impl Handler {
    /// Whether every event starts a script, even while the last is still running.
    pub fn runs_for_each(&self) -> bool {
        self.is_named || self.event == EventOp::Copy
    }

    pub fn key(&self) -> Option<Key> {
        Key::named(self.word.as_ref().filter(|_| self.event == EventOp::Key)?.as_str())
    }
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Shared(u32),
    /// In this script's current frame.
    Own(u32),
    /// In the frame that started this branch, or one that many branches further out.
    Outer {
        up: u8,
        slot: u32,
    },
}

/// A value that can be read without the stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Constant(u16),
    Shared(u16),
    Own(u16),
    Outer { up: u8, slot: u16 },
}

/// Where a shortcut puts its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Stack,
    Shared(u16),
    Own(u16),
}

/// One operator on two operands, as in `n * 2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sum {
    pub left: Operand,
    pub operator: Operator,
    pub right: Operand,
}

/// A variable, and a whole number to add to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nudge {
    pub is_block: bool,
    pub skips: u8,
    /// Among the shared variables, or in the frame.
    pub index: u16,
    pub by: i32,
}

pub fn compares_numbers(operator: Operator) -> bool {
    operator.precedence() == Precedence::Comparison
        && !matches!(operator, Operator::In | Operator::NotIn)
}

/// With a tag of its own, which takes no arithmetic to read. The fields are in the order that
/// leaves the least padding.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Instruction {
    Constant(u32),
    Load {
        place: Place,
        name: u32,
    },
    Store(Place),
    Pop,
    /// Repeats the top so many values.
    Repeat(u8),
    Member(u32),
    StoreMember(u32),
    MakeList(u32),
    /// Joins the top so many values.
    MakeText {
        count: u32,
        is_spaced: bool,
    },
    Index,
    StoreIndex,
    /// An end that was left out is unset.
    Slice,
    Not,
    Negate,
    Binary(Operator),
    /// A link of `a < b < c`: keeps the right side if true, and otherwise leaves `false` and jumps.
    CompareOr(Operator, Address),
    /// For `and` and `or`: jumps, keeping the top value, if it is this one.
    Settle(bool, Address),
    ExpectBool,
    Jump(Address),
    /// The test of an `if` or a `while`: jumps if false.
    Test(Address),
    /// The test of a `wait_until`: if false, waits for the next tick and goes back.
    Poll(Address),
    /// Counts towards the limit of steps at one instant.
    Step,
    /// Notes, in three slots, how things stand at the start of a pass.
    BeginPass(u32),
    /// Ends a pass, waiting for the next tick first if the pass calls for that.
    EndPass {
        slot: u32,
        endless: bool,
        top: Address,
    },
    /// Keeps the passes that are left, and all the passes, in two slots.
    BeginRepeat(u32),
    CountDown {
        slot: u32,
        exit: Address,
    },
    /// Goes from the end of a `repeat`'s pass straight to its `body`, unless the instructions
    /// between have more to do.
    Again {
        slot: u32,
        body: Address,
        is_traced: bool,
    },
    /// Likewise for a `for`.
    AgainFor {
        slot: u32,
        body: Address,
        is_traced: bool,
    },
    /// Keeps the list and the place in it in two slots. The slot after those is for the item.
    BeginFor(u32),
    /// Pushes the next item, or jumps.
    NextItem {
        slot: u32,
        exit: Address,
    },
    /// Stores the top value in a slot, without that counting as a change.
    Bind(u32),
    Clear {
        slot: u32,
        count: u32,
    },
    /// Starts the code that follows as a branch, and goes on at `after`. It may be given the top
    /// value as its slot 0.
    Branch {
        slots: u32,
        after: Address,
        with_item: bool,
    },
    /// Starts the code that follows as a script of its own, and goes on at `after`. It is given
    /// the first `locals` slots of the frame that is `up` branches out, and then the top `items`
    /// values.
    Meanwhile {
        slots: u32,
        after: Address,
        locals: u32,
        up: u8,
        items: u8,
    },
    /// Notes that so many branches are about to start.
    Branching(u32),
    /// Likewise, for each item of the list in a slot.
    BranchingOver(u32),
    /// Waits for all of this script's branches.
    Join,
    /// Pops what stood before a dot, and jumps as this one of [`Code::dispatches`] says.
    Dispatch(u32),
    /// A ready-made move is about to be called. Whatever goes wrong in it is told of this block.
    EnterMove,
    /// With this one of [`Code::faults`].
    Fail(u32),
    Call {
        function: u32,
        arguments: u32,
        wants_value: bool,
        /// Whether the function is.
        is_traced: bool,
    },
    Return {
        with_value: bool,
    },
    /// A row of the command table, with its subject and then a value for each parameter on the
    /// stack.
    Command(&'static Command),
    /// Follows a `drop` or a `throw`, and waits until the body is at rest.
    Fly,
    /// Ends the script or branch.
    End,

    // Shortcuts. In the usual case, each does the work of the `skips` instructions that follow, and
    // with `is_block` the first of those is an `Enter`. They deal with any other case, and with
    // every fault.
    /// Adds a whole number to a shared variable, as in `score += 1`.
    NudgeShared(Nudge),
    /// Likewise to one in this frame.
    NudgeOwn(Nudge),
    /// Pushes such a sum, as for `n - 1`, and leaves the variable as it is.
    PushNudged(Nudge),
    /// Any other arithmetic.
    Reckon {
        is_block: bool,
        skips: u8,
        sum: Sum,
        into: Target,
    },
    /// A [`Self::Test`] that compares two numbers.
    Decide {
        is_block: bool,
        skips: u8,
        sum: Sum,
        exit: Address,
    },
    /// A [`Self::Test`] that is false unless two things touch, when they are far apart.
    Apart {
        is_block: bool,
        things: [Operand; 2],
        exit: Address,
    },

    // Only in traced code. None of these affects a result.
    /// A block is about to begin.
    Enter,
    /// Copies the top value to a slot.
    Witness(u32),
    /// Notes the result of a test, with the witnesses in `count` slots.
    Explain {
        slot: u32,
        count: u32,
    },
    /// Notes that a loop has made as many passes as a slot holds.
    Looped(u32),
    /// What follows takes time, and uses this many values from the stack.
    BeginBar(u32),
    EndBar,
}

impl Instruction {
    /// Where it may jump to, if it says so itself.
    pub fn jump_mut(&mut self) -> Option<&mut Address> {
        use Instruction::*;
        match self {
            Jump(to) | Test(to) | Poll(to) | Settle(_, to) | CompareOr(_, to) => Some(to),
            CountDown { exit, .. } | NextItem { exit, .. } => Some(exit),
            Decide { exit, .. } | Apart { exit, .. } => Some(exit),
            Again { body, .. } | AgainFor { body, .. } => Some(body),
            Branch { after, .. } | Meanwhile { after, .. } => Some(after),
            EndPass { top, .. } => Some(top),
            _ => None,
        }
    }

    /// How many instructions it may pass over, without a jump.
    pub fn skips(self) -> Option<u8> {
        use Instruction::*;
        match self {
            NudgeShared(nudge) | NudgeOwn(nudge) | PushNudged(nudge) => Some(nudge.skips),
            Reckon { skips, .. } | Decide { skips, .. } => Some(skips),
            _ => None,
        }
    }

    /// Whether the instruction after it can be the next to run.
    pub fn can_go_on(self) -> bool {
        use Instruction::*;
        !matches!(self, Jump(_) | EndPass { .. } | Dispatch(_) | Fail(_) | Return { .. } | End)
    }
}

impl Code {
    /// The keys that the program listens for or asks about by name, each once.
    pub fn keys(&self) -> Vec<Key> {
        let asked = self.instructions.windows(2).filter_map(|pair| match *pair {
            [
                Instruction::Constant(index),
                Instruction::Command(Command { op: Op::Value(ValueOp::KeyDown), .. }),
            ] => {
                let Value::Text(text) = self.constants[index as usize] else { return None };
                Some(self.heap.text(text))
            }
            _ => None,
        });
        let handled = self.handlers.iter().filter(|handler| handler.event == EventOp::Key);
        let words =
            handled.filter_map(|handler| handler.word.as_ref().map(Name::as_str)).chain(asked);
        let mut keys = std::collections::BTreeSet::new();
        keys.extend(words.filter_map(Key::named).chain(self.senses.steers.then_some(Key::LEAP)));
        keys.into_iter().collect()
    }

    /// Whether anything that a player does can change what it does.
    pub fn is_interactive(&self) -> bool {
        self.senses.keys
            || self.senses.answers
            || self.senses.steers
            || self.follows_pointer()
            || self.takes_input()
    }

    /// Whether it lets a player steer a character.
    pub fn steers(&self) -> bool {
        self.senses.steers
    }

    /// Whether it reads the pointer, or has things to drag.
    pub fn follows_pointer(&self) -> bool {
        self.senses.pointer || self.senses.drags
    }

    /// Whether a mouse or a finger on the picture can do anything in it.
    pub fn takes_pointer(&self) -> bool {
        self.follows_pointer() || self.handles_clicks()
    }

    pub fn handles_clicks(&self) -> bool {
        self.handlers.iter().any(|handler| handler.event == EventOp::Click)
    }

    /// Whether it reads the pointer. Pressing on the ground is then part of the game.
    pub fn reads_pointer(&self) -> bool {
        self.senses.pointer
    }

    /// Whether `input` could change what it does.
    pub fn hears(&self, input: &Input) -> bool {
        let handles = |event| self.handlers.iter().any(|handler| handler.event == event);
        match *input {
            Input::Click(_) | Input::ClickCopy(..) => self.senses.drags || self.handles_clicks(),
            Input::Press(key) | Input::Release(key) => {
                self.senses.keys
                    || self.senses.steers && (key == Key::LEAP || key.tilt().is_some())
                    || self.handlers.iter().any(|handler| handler.key() == Some(key))
            }
            Input::Stick(_) => self.senses.steers,
            Input::Pointer { .. } => self.follows_pointer(),
            Input::Answer(_) | Input::Reply(_) => self.senses.answers,
            Input::Button(_) => handles(EventOp::Button),
        }
    }

    /// Whether it has key, click or button handlers.
    pub fn takes_input(&self) -> bool {
        let mut events = self.handlers.iter().map(|handler| handler.event);
        events.any(|event| matches!(event, EventOp::Key | EventOp::Click | EventOp::Button))
    }
}

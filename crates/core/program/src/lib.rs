//! Runaway's language: the Animator Tree, the command table, the checks, and the text form.
//!
//! Blocks and text are two views of the one tree defined here. Nothing in this crate runs a program
//! or draws it.

mod call;
mod check;
mod declarations;
mod expr;
mod fault;
mod id;
mod kind;
pub mod limits;
mod moves;
pub mod outfit;
mod scope;
mod settings;
pub mod table;
pub mod text;
mod tree;

pub use call::{Binding, Callee, Method};
pub use check::{check, check_text, check_value, errors, is_sound, models_used, nearest};
pub use declarations::{Character, Declarations, Function, Input};
pub use expr::{Argument, Call, Expr, ExprKind, Operator, Precedence, Slice, Span, Step, Unary};
pub use fault::{Diagnostic, Fault, Fix};
pub use id::{Author, BlockId};
pub use kind::{Kind, KnownPart};
pub use moves::Moves;
pub use runaway_model::Name;
pub use scope::{Meaning, Scope};
pub use settings::{Place, Scene, Spot, Start, takes_setting, usual_setting};
pub use tree::{Assign, Block, Line, Parameter, Program, Statement, walk};

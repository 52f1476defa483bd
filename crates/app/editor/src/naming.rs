//! What giving something a name does.

use runaway_lesson::Lesson;
use runaway_model::rig::Change;
use runaway_program::text::{self, Token, TokenKind};
use runaway_program::{Assign, Block, BlockId, Expr, ExprKind, Name, Statement, table};
use runaway_project::refactor::{self, Named};
use runaway_project::{Edit, Place, Refusal};
use runaway_storage::ProjectId;
use runaway_words::tr;

use crate::action::Action;
use crate::posing::{PoseAction, PoseChange};
use crate::projects::ProjectAction;
use crate::rigging::{RigAction, RigChange};
use crate::workspace::Workspace;

/// What a name is being asked for.
#[derive(Clone, Debug)]
pub enum Naming {
    Project,
    /// A project in the list.
    StoredProject(ProjectId),
    Rename(Named),
    Variable,
    /// For the character of this name.
    OwnValue(Name),
    List,
    Function,
    FunctionFrom(Vec<BlockId>),
    /// The pose that this character has been given by hand.
    Pose(BlockId),
    /// A part of the model in the model maker, with the name that it has.
    Part(usize, Name),
}

impl Naming {
    pub fn title(&self) -> String {
        match self {
            Self::Project | Self::StoredProject(_) => tr!("name-project"),
            Self::Rename(named) => tr!("name-rename", name = named.name()),
            Self::Part(_, name) => tr!("name-rename", name = name),
            Self::Variable => tr!("name-variable"),
            Self::OwnValue(name) => tr!("name-own-value", name = name),
            Self::List => tr!("name-list"),
            Self::Pose(_) => tr!("pose-name"),
            Self::Function | Self::FunctionFrom(_) => tr!("name-function"),
        }
    }

    /// The name that it has, or for something new one that is ready to use, so that nothing has to
    /// be typed.
    pub fn suggestion(&self, workspace: &Workspace) -> Option<Name> {
        let wanted = match self {
            Self::Variable => tr!("preset-variable"),
            Self::OwnValue(_) => {
                let used = workspace.declarations.own_values.iter().cloned().collect();
                return Some(refactor::fresh_name(&tr!("preset-own-value"), &used));
            }
            Self::List => tr!("preset-list"),
            Self::Pose(_) => tr!("preset-pose"),
            Self::Function | Self::FunctionFrom(_) => tr!("preset-function"),
            Self::Rename(named) => return Some(named.name().clone()),
            Self::Part(_, name) => return Some(name.clone()),
            Self::Project | Self::StoredProject(_) => return None,
        };
        Some(refactor::fresh_name(&wanted, &refactor::words_used(workspace.program())))
    }

    /// What answering with `typed` asks for.
    pub fn action(&self, typed: &str, workspace: &Workspace) -> Result<Action, Refusal> {
        let source = workspace.source();
        let typed = typed.trim();
        let name = refactor::new_name(typed);
        Ok(match self {
            Self::Project => Edit::Rename(typed.to_owned()).into(),
            Self::StoredProject(id) => ProjectAction::Rename(id.clone(), typed.to_owned()).into(),
            Self::Rename(Named::Value { name, block }) if is_lessons(*block, workspace) => {
                return Err(Refusal::LessonNeedsName { name: name.clone() });
            }
            Self::Rename(named) => refactor::rename(source, named, &name?)?.into(),
            Self::Variable => new_variable(name?, Expr::number(0.0), workspace)?.into(),
            Self::OwnValue(owner) => {
                let name = name?;
                // Another character may have one of that name already.
                if workspace.declarations.own_value(&name).is_none() {
                    refactor::check_own_value_name(source, &name)?;
                }
                first_value(Expr::name(owner.clone()).member([name]), Expr::number(0.0), workspace)
                    .into()
            }
            Self::List => new_variable(name?, ExprKind::List(Vec::new()).into(), workspace)?.into(),
            Self::Function => {
                let function = Statement::Def {
                    name: free_function_name(name?, workspace)?,
                    parameters: Vec::new(),
                };
                Edit::Insert { place: workspace.end(), blocks: vec![function.into()] }.into()
            }
            Self::FunctionFrom(blocks) => refactor::make_function(source, blocks, &name?)?.into(),
            Self::Pose(character) => {
                let name = free_function_name(name?, workspace)?;
                PoseAction::Change(PoseChange::KeepAs(*character, name)).into()
            }
            Self::Part(part, _) => {
                RigAction::Change(RigChange::Part(*part, Change::Rename(name?))).into()
            }
        })
    }
}

fn free_function_name(name: Name, workspace: &Workspace) -> Result<Name, Refusal> {
    refactor::check_function_name(workspace.source(), &name).map(|()| name)
}

/// Whether an `add` block is of a character that the open lesson knows by name.
fn is_lessons(block: BlockId, workspace: &Workspace) -> bool {
    let lesson = workspace.document().lesson.as_deref().and_then(|text| Lesson::read(text).ok());
    let lesson = lesson.filter(|lesson| !lesson.open || lesson.making.is_some());
    lesson.zip(workspace.character(block)).is_some_and(|(lesson, character)| {
        // One that is being made has a half that is put away, and checks.
        let parts = lesson.checks.iter().flat_map(|check| &check.parts);
        let scenes = lesson.trials.iter().flat_map(|trial| &trial.scene);
        let lines = lesson.starter.iter().chain(&lesson.solution).chain(parts).chain(scenes);
        let is_it =
            |token: Token| matches!(token.kind, TokenKind::Word(word) if word == character.name);
        lines.flat_map(|line| text::tokens(line)).any(is_it)
    })
}

fn new_variable(name: Name, value: Expr, workspace: &Workspace) -> Result<Edit, Refusal> {
    let declarations = &workspace.declarations;
    if declarations.variables.contains(&name) || declarations.character(&name).is_some() {
        return Err(Refusal::NameInUse { name });
    }
    if table::reading(&name, false).is_some() {
        return Err(Refusal::NameBuiltIn { name });
    }
    Ok(first_value(Expr::name(name), value, workspace))
}

/// A variable is made by giving it a first value, at the top of the main script.
fn first_value(target: Expr, value: Expr, workspace: &Workspace) -> Edit {
    let is_preamble = |block: &&Block| {
        workspace.is_set_up(block)
            || matches!(block.statement(), Statement::Set { how: Assign::Set, .. })
    };
    let place = Place::top(workspace.program().blocks.iter().take_while(is_preamble).count());
    let set = Statement::Set { target, how: Assign::Set, value };
    Edit::Insert { place, blocks: vec![set.into()] }
}

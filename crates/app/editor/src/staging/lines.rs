//! Where `add` lines and the scene line go, and the edits that change their settings.

use runaway_model::{Name, Role};
use runaway_program::outfit::choice_of;
use runaway_program::table::{self, Op, Param, SETTINGS, SceneryOp};
use runaway_program::{
    Argument, Block, BlockId, Character, Expr, ExprKind, Line, Statement, takes_setting,
    usual_setting,
};
use runaway_project::{Edit, Place};

use crate::workspace::Workspace;

/// After the `add` lines of a place, by its block, or else of the top level.
pub(crate) fn end_of(place: Option<BlockId>, workspace: &Workspace) -> Place {
    let is_character = |block: &Block| matches!(block.statement(), Statement::Add { .. });
    let last = workspace.body(place).iter().rposition(is_character);
    Place { parent: place, index: last.map_or(0, |last| last + 1) }
}

/// The edit that gives a character another model.
pub(crate) fn recast(workspace: &Workspace, character: BlockId, name: &Name) -> Option<Edit> {
    let mut line = workspace.program().find(character)?.line.clone();
    let Statement::Add { model, settings, .. } = &mut line.statement else { return None };
    // A model that is not here yet is taken to have none of the old one's choices.
    if let Some(old) = workspace.library.get(model) {
        let new = workspace.library.get(name);
        let has = |model, setting: &Argument| choice_of(setting, model).is_some();
        settings.retain(|setting| !has(old, setting) || new.is_some_and(|new| has(new, setting)));
    }
    *model = name.clone();
    Some(Edit::SetLine(character, line))
}

/// The edit that gives a character's `add` line these settings.
pub fn set_character(
    workspace: &Workspace,
    character: BlockId,
    changes: &[(&str, Expr)],
) -> Option<Edit> {
    let line = &workspace.program().find(character)?.line;
    Some(Edit::SetLine(
        character,
        with_settings(line, workspace.character(character)?.role(), changes),
    ))
}

/// An `add` line with those of the changes that a model of this role has a use for.
pub(crate) fn with_settings(line: &Line, role: Role, changes: &[(&str, Expr)]) -> Line {
    let mut line = line.clone();
    if let Statement::Add { settings, .. } = &mut line.statement {
        let mut changes = changes.to_vec();
        changes.retain(|(keyword, _)| takes_setting(role, keyword));
        set_keywords(settings, SETTINGS, role, &changes);
    }
    line
}

/// The scene line that the place which is being arranged has, or else the program's.
pub fn scene_line(workspace: &Workspace) -> Option<&Block> {
    workspace.program().find(workspace.declarations.scene_of(workspace.place()).block?)
}

/// The place that new things go into: the one that is showing, unless they bring the hero, who is
/// in all of them.
pub(crate) fn home_for(has_character: bool, workspace: &Workspace) -> Option<BlockId> {
    let mut everywhere = workspace.things().filter(|thing| thing.place.is_none());
    workspace.place_block().filter(|_| !has_character || everywhere.any(is_character))
}

pub(crate) fn is_character(thing: &Character) -> bool {
    thing.role() == Role::Figure && thing.model.as_ref().is_some_and(|model| model.is_creature())
}

/// The edit that gives that line these settings. A place that has no line of its own is given one.
pub fn set_scene(workspace: &Workspace, changes: &[(&str, Expr)]) -> Edit {
    let row = table::row(Op::Scenery(SceneryOp::Scene));
    let old = scene_line(workspace);
    let mut block = old.cloned().unwrap_or_else(|| Statement::Do(row.starter(None)).into());
    if let Statement::Do(Expr { kind: ExprKind::Call(call), .. }) = &mut block.line.statement {
        set_keywords(&mut call.arguments, row.params, Role::Figure, changes);
    }
    let place = workspace.place_block();
    match old.filter(|old| workspace.ancestors(old.id).next() == place) {
        Some(old) => Edit::SetLine(old.id, block.line),
        None => Edit::Insert { place: end_of(place, workspace), blocks: vec![block] },
    }
}

/// Keywords go in the order of `params`, and one that has its usual value is left out.
pub(super) fn set_keywords(
    arguments: &mut Vec<Argument>,
    params: &[Param<'_>],
    role: Role,
    changes: &[(&str, Expr)],
) {
    let place = |argument: &Argument| {
        params.iter().position(|param| argument.keyword == Some(param.name.into()))
    };
    for (keyword, value) in changes {
        let argument = Argument { keyword: Some((*keyword).into()), value: value.clone() };
        arguments.retain(|other| other.keyword != argument.keyword);
        if place(&argument).is_some_and(|index| usual_setting(&params[index], role) != *value) {
            arguments.push(argument);
        }
    }
    // A model's own choices come last.
    arguments.sort_by_key(|argument| place(argument).unwrap_or(usize::MAX));
}

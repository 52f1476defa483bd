//! Things travel by the clipboard as their `add` lines.

use std::collections::BTreeMap;

use glam::DVec3;
use runaway_program::{Block, Character, Declarations, Expr, Statement, text};
use runaway_project::{Edit, refactor};
use runaway_words::tr;

use super::{Builder, lines_of};
use crate::session::Session;
use crate::staging::{end_of, fresh_character_name, home_for, is_character, tidy, with_settings};
use crate::workspace::Workspace;

/// What is pasted over its original goes so many metres along X and Z, as often as it must.
const ASIDE_METRES: f64 = 1.0;

pub(super) fn text_of(things: &[&Character], workspace: &Workspace) -> String {
    lines_of(things, workspace).into_iter().map(|(_, block)| format!("{}\n", block.line)).collect()
}

/// A name that no group has, and that is not among `taken`.
pub(super) fn fresh_group(workspace: &Workspace, taken: &[String]) -> String {
    let groups =
        workspace.declarations.characters.iter().map(|thing| &thing.start.group).chain(taken);
    refactor::fresh_name(&tr!("preset-group"), &groups.map(|group| group.as_str().into()).collect())
        .to_string()
}

pub(super) fn paste(pasted: &str, builder: &Builder, session: &mut Session) {
    let workspace = &session.workspace;
    let program = text::parse(pasted).program;
    let declarations = Declarations::of(&program, &workspace.library);
    let things = &declarations.characters;
    if things.is_empty() {
        return session.say(tr!("build-nothing-to-paste"));
    }
    let is_clear = |offset: &DVec3| {
        let first = &things[0];
        let at = DVec3::from(first.position) + *offset;
        !workspace.things().any(|other| {
            other.model_name == first.model_name && at.distance(other.position.into()) < 0.01
        })
    };
    let step = ASIDE_METRES.max(builder.step());
    let offset = (0..1000)
        .map(|times| DVec3::new(step, 0.0, step) * f64::from(times))
        .find(is_clear)
        .unwrap_or_default();

    let mut used = refactor::words_used(workspace.program());
    let mut groups = BTreeMap::from([("", String::new())]);
    let mut blocks: Vec<Block> = Vec::new();
    let mut lines = program.outermost();
    for thing in things {
        let Some(block) = lines.find(|block| block.id == thing.block) else { break };
        let taken: Vec<_> = groups.values().cloned().collect();
        let group =
            groups.entry(&thing.start.group).or_insert_with(|| fresh_group(workspace, &taken));
        let at = DVec3::from(thing.position) + offset;
        let settings = [
            ("x", Expr::number(tidy(at.x))),
            ("z", Expr::number(tidy(at.z))),
            ("group", Expr::text(group)),
            ("locked", runaway_program::ExprKind::Bool(false).into()),
        ];
        let mut line = with_settings(&block.line, thing.role(), &settings);
        // What was cut keeps its name, and so its blocks.
        if let Statement::Add { name, model, .. } = &mut line.statement {
            let declared = &workspace.declarations;
            let is_pasted = blocks.iter().any(
                |it| matches!(it.statement(), Statement::Add { name: other, .. } if other == name),
            );
            if declared.character(name).is_some() || declared.variables.contains(name) || is_pasted
            {
                *name = fresh_character_name(workspace, model, &used);
            }
            used.insert(name.clone());
        }
        blocks.push(Block { line, ..Statement::Break.into() });
    }
    let home = home_for(things.iter().any(is_character), workspace);
    session.edit(Edit::Insert { place: end_of(home, workspace), blocks });
}

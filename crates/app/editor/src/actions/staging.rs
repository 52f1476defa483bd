//! Setting the stage: characters' settings, the scene line, cameras, and the project's own pictures and recordings.

use runaway_model::{Name, Role};
use runaway_program::table::{self, Medium, Op, Param, SETTINGS};
use runaway_program::{Argument, Block, BlockId, Expr, ExprKind, Statement, usual_setting};
use runaway_project::{Edit, Place};
use runaway_render::Camera;
use runaway_words::tr;

use super::Action;
use crate::editor::Editor;
use crate::notices::Notice;
use crate::platform::Files;
use crate::workspace::Workspace;

pub enum Staging {
    /// Adds the camera, a saved view or the sun.
    Equip(Role),
    /// Moves a camera or a saved view, by its `add` block, to where the stage is being seen from.
    PutHere(BlockId),
    LookThrough(BlockId),
    /// Opens or closes the scene's settings.
    Scenery(bool),
}

/// Keywords go in the order of `params`, and one that has its usual value is left out.
fn set_keywords(arguments: &mut Vec<Argument>, params: &[Param<'_>], role: Role, changes: &[(&str, Expr)]) {
    let place = |argument: &Argument| params.iter().position(|param| argument.keyword == Some(param.name.into()));
    for (keyword, value) in changes {
        let argument = Argument { keyword: Some((*keyword).into()), value: value.clone() };
        arguments.retain(|other| other.keyword != argument.keyword);
        arguments.extend(
            place(&argument).is_some_and(|index| usual_setting(&params[index], role) != *value).then_some(argument),
        );
    }
    arguments.sort_by_key(place);
}

/// After the `add` lines.
pub fn end_of_scene(workspace: &Workspace) -> Place {
    let is_character = |block: &Block| matches!(block.statement(), Statement::Add { .. });
    Place::top(workspace.program().blocks.iter().rposition(is_character).map_or(0, |last| last + 1))
}

/// The edit that gives a character's `add` line these settings.
pub fn settle(workspace: &Workspace, character: BlockId, changes: &[(&str, Expr)]) -> Option<Edit> {
    let mut line = workspace.program().find(character)?.line.clone();
    let Statement::Add { settings, .. } = &mut line.statement else { return None };
    set_keywords(settings, SETTINGS, workspace.character(character)?.role(), changes);
    Some(Edit::SetLine(character, line))
}

/// The edit that gives the scene line these settings, making the line if there is none.
pub fn set_scene(workspace: &Workspace, changes: &[(&str, Expr)]) -> Edit {
    let (row, old) =
        (table::row(Op::Scene), workspace.declarations.scene.block.and_then(|id| workspace.program().find(id)));
    let mut block = old.cloned().unwrap_or_else(|| Statement::Do(row.starter(None)).into());
    if let Statement::Do(Expr { kind: ExprKind::Call(call), .. }) = &mut block.line.statement {
        set_keywords(&mut call.arguments, row.params, Role::Figure, changes);
    }
    match old {
        Some(old) => Edit::SetLine(old.id, block.line),
        None => Edit::Insert { place: end_of_scene(workspace), blocks: vec![block] },
    }
}

/// The settings of a camera that sees what `camera` does.
fn viewpoint(camera: &Camera) -> [(&'static str, Expr); 7] {
    let rounded = |number: f32, steps: f64| Expr::number((f64::from(number) * steps).round() / steps + 0.0);
    let eye = camera.eye();
    [
        ("x", rounded(eye.x, 100.0)),
        ("y", rounded(eye.y, 100.0)),
        ("z", rounded(eye.z, 100.0)),
        ("yaw", rounded((camera.yaw_degrees + 180.0).rem_euclid(360.0), 2.0)),
        ("pitch", rounded(camera.elevation_degrees, 2.0)),
        ("roll", rounded(-camera.roll_degrees, 2.0)),
        ("zoom", rounded(camera.lens, 100.0)),
    ]
}

impl Editor {
    pub(super) fn stage(&mut self, staging: Staging) {
        let here = viewpoint(&self.panels.stage.camera());
        match staging {
            Staging::Equip(role) => {
                let (model, mut settings) = (Name::new(role.word()), Vec::new());
                set_keywords(&mut settings, SETTINGS, role, if role == Role::Sun { &[] } else { &here });
                // A new view is saved from the camera's commands, which then offer to cut to it.
                let (name, selected) =
                    (self.fresh_character_name(&model), self.selection.part.filter(|_| role == Role::View));
                let (words, blocks) =
                    (tr!("media-view-saved", name = name), vec![Statement::Add { name, model, settings }.into()]);
                if self.edit(Edit::Insert { place: end_of_scene(&self.workspace), blocks }) {
                    self.panels.show_commands();
                    self.selection.part = selected.inspect(|_| self.notices.say(words)).or(self.selection.part);
                }
            }
            Staging::PutHere(block) => _ = settle(&self.workspace, block, &here).map(|edit| self.edit(edit)),
            Staging::LookThrough(block) => self.panels.stage.look_through(block),
            Staging::Scenery(is_open) => self.panels.show_scenery(is_open),
        }
    }

    /// Only what can be opened joins the project.
    pub(super) fn try_media(&mut self, files: Files) {
        let trials: Vec<_> =
            files.iter().map(|(name, bytes)| self.media.can_open(name, bytes, &*self.platform)).collect();
        let inbox = self.inbox.clone();
        self.spawn(async move {
            let mut good = Files::new();
            for (file, trial) in files.into_iter().zip(trials) {
                if trial.await {
                    good.push(file);
                } else {
                    inbox.post(Action::Notify(Notice::plain(tr!("media-unreadable", file = file.0))));
                }
            }
            (!good.is_empty()).then_some(Action::MediaFiles(good))
        });
    }

    /// A picture becomes the sky, and a recording gets a block that plays it.
    pub(super) fn take_media(&mut self, files: Files) {
        let (mut media, mut edits, mut told) = (self.workspace.document().media.clone(), Vec::new(), Vec::new());
        let (mut sky, mut blocks) = (None, Vec::new());
        for (name, bytes) in files {
            let name = name.replace(char::is_control, " ");
            let is_new = media.bytes(&name).is_none();
            media.insert(&name, bytes);
            match Medium::of(&name) {
                _ if !is_new => told.push(tr!("media-replaced", file = name)),
                Some(Medium::Picture) => sky = Some(name),
                _ => blocks.push(
                    Statement::Do(Expr::call(None, table::row(Op::PlaySound).name, vec![Expr::text(&name).into()]))
                        .into(),
                ),
            }
        }
        edits.push(Edit::SetMedia(media));
        edits.extend(
            (!blocks.is_empty()).then(|| Edit::Insert { place: self.selection.cursor(&self.workspace), blocks }),
        );
        edits.extend(sky.iter().map(|name| set_scene(&self.workspace, &[("sky", Expr::text(name))])));
        if self.edit(Edit::Many(edits)) {
            if let Some(name) = sky {
                told.push(tr!("media-is-sky", file = name));
                self.panels.show_scenery(true);
                self.panels.stage.look_level();
            }
            told.into_iter().for_each(|words| self.notices.say(words));
        }
    }
}

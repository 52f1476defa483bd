//! The scene's own settings, and the pictures and recordings that the project carries.

use egui::{Label, Rect, ScrollArea, Ui};
use runaway_editor::staging::{scene_line, set_scene};
use runaway_editor::{DropTarget, ImportAction};
use runaway_model::Role;
use runaway_program::Expr;
use runaway_program::table::{self, Op, SceneryOp};
use runaway_project::Edit;
use runaway_words::tr;

use crate::icons;
use crate::panels::faults;
use crate::panels::settings::setting;
use crate::view::View;
use crate::widgets::{Button, Tone, hint, region};

pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>) {
    let mut ui = region(ui, rect, &tr!("scenery-title"));
    let workspace = view.workspace;
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
    ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        let line = scene_line(workspace);
        for block in workspace.place_block().into_iter().chain(line.map(|line| line.id)) {
            faults::show(ui, view, block);
        }
        let given =
            line.and_then(|line| line.statement().call()).map_or(&[][..], |call| &call.arguments);
        for param in table::row(Op::Scenery(SceneryOp::Scene)).params {
            setting(ui, view, (param, Role::Figure), given, |value| {
                Some(set_scene(workspace, &[(param.name, value)]))
            });
        }
        if Button::new(&tr!("scenery-own")).icon(icons::UPLOAD).show(ui).clicked() {
            view.emit(ImportAction::Pick(DropTarget::Anywhere));
        }
        for (name, _) in workspace.document().media.files() {
            ui.horizontal(|ui| {
                if Button::icon_only(icons::TRASH, &tr!("part-remove", name = name))
                    .tone(Tone::Bare)
                    .destroys(ui)
                {
                    let mut media = workspace.document().media.clone();
                    media.retain(|other| other != name);
                    let is_shown = |param: &&table::Param<'_>| {
                        given.iter().any(|own| {
                            own.keyword == Some(param.name.into()) && own.value == Expr::text(name)
                        })
                    };
                    let usual: Vec<_> = table::row(Op::Scenery(SceneryOp::Scene))
                        .params
                        .iter()
                        .filter(is_shown)
                        .map(|param| (param.name, param.preset_value()))
                        .collect();
                    let scene = (!usual.is_empty()).then(|| set_scene(workspace, &usual));
                    view.emit(Edit::Many(
                        scene.into_iter().chain([Edit::SetMedia(media)]).collect(),
                    ));
                }
                ui.add(Label::new(name).truncate());
            });
        }
        hint(ui, &tr!("scenery-commands"));
    });
}

//! The model maker: a model's parts, fixed ones too, and a form for the selected one.

mod build;
mod fields;
mod form;
mod mapping;

use egui::accesskit::Role;
use egui::{Id, Key, Modifiers, Rect, ScrollArea, Sense, Ui, UiBuilder, pos2, vec2};
use runaway_editor::{Action, PartId, RigAction, RigChange, Rigging};
use runaway_model::Model;
use runaway_program::BlockId;
use runaway_words::tr;

use crate::icons;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{
    Button, Tone, card, focus_ring, heading, hint, hold_arrows, one_line, take_key, tree_item,
};

const INDENT: f32 = 12.0;

#[derive(Default)]
pub struct RigPanel {
    /// The part that the list last scrolled to.
    seen: Option<usize>,
    takes_focus: bool,
    /// The page that has been chosen, for this character: whether it is Build.
    page: Option<(BlockId, bool)>,
    /// Whether a shape's own form was showing in the last frame.
    had_shape: bool,
}

impl RigPanel {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        [list, form]: [Rect; 2],
        view: &View<'_>,
        rigging: &Rigging,
    ) {
        let mut parts = card(ui, list, &tr!("rig-title"));
        heading(&mut parts, &tr!("rig-title"), |ui| {
            if Button::new(&tr!("rig-done"))
                .icon(icons::CHECK)
                .tone(Tone::Primary)
                .show(ui)
                .clicked()
            {
                view.emit(RigAction::Close);
            }
        });
        let mut form = card(ui, form, &tr!("rig-form"));
        let Some(model) = rigging.model(view.workspace) else {
            for fault in view.session.faults().filter(|fault| fault.block == rigging.character) {
                hint(&mut form, &fault.to_string());
            }
            return;
        };
        let part = view.selection.part.map_or(0, |chosen| chosen.part).min(model.parts.len() - 1);
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(&mut parts, |ui| self.list(ui, view, rigging, model, part));
        form.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let builds = rigging.mapping.is_none() && self.tabs(&mut form, view, rigging, model);
        let has_shape = builds && rigging.shape(model, part).is_some();
        let page = (rigging.mapping.is_some(), builds, has_shape);
        // The button that had the keyboard has gone with its form.
        let is_new = std::mem::replace(&mut self.had_shape, has_shape) != has_shape;
        let takes_focus = is_new && view.is_by_keyboard && !self.takes_focus;
        let mut form = form.new_child(UiBuilder::new().id_salt(page));
        ScrollArea::vertical().auto_shrink(false).show(&mut form, |ui| {
            ui.set_max_width(ui.available_width() - GAP);
            who_changes(ui, view, rigging);
            match &rigging.mapping {
                Some(mapping) => mapping::show(ui, view, model, mapping),
                None if builds => build::show(ui, view, rigging, (model, part), takes_focus),
                None if part == 0 => form::body(ui, view, model),
                None => form::part(ui, view, rigging, model, part),
            }
        });
    }

    /// Returns whether the Build page is the one to show. It is the first, for a model of shapes.
    fn tabs(&mut self, ui: &mut Ui, view: &View<'_>, rigging: &Rigging, model: &Model) -> bool {
        self.page.take_if(|(character, _)| *character != rigging.character);
        let has_shapes = || (0..model.parts.len()).any(|part| !model.shapes(part, None).is_empty());
        let (_, builds) = self.page.get_or_insert_with(|| (rigging.character, has_shapes()));
        ui.horizontal_wrapped(|ui| {
            for (label, is_build) in [(tr!("rig-build"), true), (tr!("rig-joints"), false)] {
                if Button::new(&label)
                    .tone(Tone::Bare)
                    .chosen(*builds == is_build)
                    .show(ui)
                    .clicked()
                {
                    *builds = is_build;
                }
            }
            let walk = tr!("rig-try-walk");
            let button = Button::new(&walk).icon(icons::WALK).chosen(rigging.is_walking);
            if button
                .enabled(!model.gait.walk.swings.is_empty() || rigging.is_walking)
                .show(ui)
                .clicked()
            {
                view.emit(RigAction::Change(RigChange::Walk(!rigging.is_walking)));
            }
        });
        ui.add(egui::Separator::default().spacing(1.0));
        *builds
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        rigging: &Rigging,
        model: &Model,
        selected: usize,
    ) {
        let theme = view.theme;
        let height = view.theme.row();
        let (_, all) =
            ui.allocate_space(vec2(ui.available_width(), height * model.parts.len() as f32));
        let ui = ui.new_child(
            UiBuilder::new()
                .max_rect(all)
                .accessibility_role(Role::Tree)
                .accessibility_label(tr!("rig-parts")),
        );
        let row = |part: usize| {
            Rect::from_min_size(
                all.min + vec2(0.0, height * part as f32),
                vec2(all.width(), height),
            )
        };
        if self.seen.replace(selected) != Some(selected) {
            ui.scroll_to_rect(row(selected), None);
        }
        let select =
            |part| view.emit(Action::SelectPart(PartId { character: rigging.character, part }));
        for part in
            (0..model.parts.len()).filter(|&part| part == selected || ui.is_rect_visible(row(part)))
        {
            let rect = row(part);
            let is_selected = part == selected;
            let parent = model.joint(part).parent;
            let depth = std::iter::successors(parent, |&above| model.joint(above).parent).count();
            let response = ui.interact(
                rect,
                Id::unique(("rig part", part)),
                if is_selected { Sense::click() } else { Sense::CLICK },
            );
            let siblings =
                || (0..model.parts.len()).filter(|&other| model.joint(other).parent == parent);
            let position =
                [depth, siblings().take_while(|&other| other < part).count(), siblings().count()];
            tree_item(&response, &label(model, part), position, is_selected, None);
            if response.clicked() {
                select(part);
            }
            if is_selected && std::mem::take(&mut self.takes_focus) {
                response.request_focus();
            }
            hold_arrows(&response);
            for (key, next) in [
                (Key::ArrowUp, part.saturating_sub(1)),
                (Key::ArrowDown, (part + 1).min(model.parts.len() - 1)),
            ] {
                if response.has_focus() && take_key(&ui, Modifiers::NONE, key) {
                    select(next);
                    self.takes_focus = true;
                }
            }
            if is_selected || response.hovered() {
                ui.painter().rect_filled(
                    rect,
                    RADIUS,
                    if is_selected { theme.accent_wash } else { theme.control },
                );
            }
            let left = rect.left() + GAP + (depth as f32 * INDENT).min(rect.width() / 2.0);
            let is_fixed = !model.is_posable(part);
            let color = if is_selected {
                theme.accent
            } else if is_fixed {
                theme.quiet
            } else {
                theme.text
            };
            let name = if is_fixed {
                tr!("rig-fixed", part = model.parts[part].name)
            } else {
                model.parts[part].name.to_string()
            };
            let galley = one_line(
                &ui,
                &name,
                if is_selected { theme::bold(14.0) } else { theme::body() },
                color,
                rect.right() - left,
            );
            ui.painter().galley(pos2(left, rect.center().y - galley.size().y / 2.0), galley, color);
            focus_ring(&ui, &response, rect);
        }
    }
}

/// Shown while other characters have the same model.
fn who_changes(ui: &mut Ui, view: &View<'_>, rigging: &Rigging) {
    let count = rigging.sharers(view.workspace);
    let Some(character) = view.workspace.character(rigging.character).filter(|_| count > 1) else {
        return;
    };
    let only = tr!("rig-for-one", name = character.name);
    ui.horizontal_wrapped(|ui| {
        for (label, is_for_all) in [(only, false), (tr!("rig-for-all", count = count), true)] {
            if Button::new(&label).chosen(rigging.is_for_all == is_for_all).show(ui).clicked() {
                view.emit(RigAction::Change(RigChange::ForAll(is_for_all)));
            }
        }
    });
}

/// A part's name, with its parent's before it if another part has the same.
fn label(model: &Model, part: usize) -> String {
    let name = &model.parts[part].name;
    match model.joint(part).parent.filter(|&parent| {
        parent > 0 && model.parts.iter().filter(|other| other.name == *name).count() > 1
    }) {
        Some(parent) => format!("{}.{name}", label(model, parent)),
        None => name.to_string(),
    }
}

//! The Scene room's own panels: the gallery, what is in the scene, the sky, the maker, and the
//! stage's bar.

mod maker;
mod scenery;

use egui::text::LayoutJob;
use egui::{Align, Label, Rect, RichText, ScrollArea, Ui, vec2};
use runaway_editor::StageAction;
use runaway_editor::player::State;
use runaway_model::Role;
use runaway_program::Character;
use runaway_words::tr;

pub use self::maker::{Maker, has_choices};
use super::gallery::Gallery;
use super::model_tree::ModelTree;
use super::{character, controls, faults, start};
use crate::direction;
use crate::icons;
use crate::layout::Room;
use crate::request::{Pane, Request, SceneTab};
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, card, hint, region};

/// Narrower than this, the list of what is in the scene goes above the form, not beside it.
const SIDE_BY_SIDE_WIDTH: f32 = 460.0;

/// The panels that keep something from frame to frame.
pub struct Borrowed<'a> {
    pub gallery: &'a mut Gallery,
    pub maker: &'a mut Maker,
    /// `None` if what is in the scene has a place of its own.
    pub tree: Option<&'a mut ModelTree>,
}

fn selected<'a>(view: &View<'a>) -> Option<&'a Character> {
    view.workspace.character(view.selection.character()?)
}

/// Who the maker is for.
pub fn wearer<'a>(view: &View<'a>) -> Option<&'a Character> {
    selected(view).filter(|character| has_choices(character))
}

pub fn side(
    ui: &mut Ui,
    rect: Rect,
    view: &View<'_>,
    (tab, going_to): (SceneTab, Option<Pane>),
    Borrowed { gallery, maker, tree }: Borrowed<'_>,
) {
    let mut ui = card(ui, rect, &tr!("setup-name"));
    let has_cast = tree.is_some();
    let wearer = wearer(view);
    let is_there = |tab: SceneTab| match tab {
        SceneTab::Cast => has_cast,
        SceneTab::Maker => wearer.is_some(),
        SceneTab::Gallery | SceneTab::Sky => true,
    };
    let tab = if is_there(tab) { tab } else { SceneTab::Gallery };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        let tabs = [
            (SceneTab::Gallery, tr!("gallery-title")),
            (SceneTab::Cast, tr!("setup-cast")),
            (SceneTab::Sky, tr!("setup-sky")),
            (SceneTab::Maker, tr!("maker-title")),
        ];
        for (own, label) in tabs.into_iter().filter(|(own, _)| is_there(*own)) {
            if Button::new(&label).tone(Tone::Bare).chosen(own == tab).show(ui).clicked() {
                view.emit(Request::Arrange(own));
            }
        }
    });
    ui.add(egui::Separator::default().spacing(1.0));
    let rest = ui.available_rect_before_wrap();
    match (tab, tree) {
        (SceneTab::Cast, Some(tree)) => show_cast(&mut ui, rest, view, tree, going_to),
        (SceneTab::Sky, _) => scenery::show(&mut ui, rest, view),
        (SceneTab::Maker, _) if let Some(wearer) = wearer => {
            maker.show(&mut ui, rest, view, wearer);
        }
        (SceneTab::Gallery | SceneTab::Cast | SceneTab::Maker, _) => {
            gallery.show(&mut ui, rest, view, going_to == Some(Pane::Gallery));
        }
    }
}

/// What is in the scene, on a card of its own.
pub fn cast(
    ui: &mut Ui,
    rect: Rect,
    view: &View<'_>,
    tree: &mut ModelTree,
    going_to: Option<Pane>,
) {
    let mut ui = card(ui, rect, &tr!("setup-cast"));
    let rest = ui.max_rect();
    show_cast(&mut ui, rest, view, tree, going_to);
}

fn show_cast(
    ui: &mut Ui,
    rect: Rect,
    view: &View<'_>,
    tree: &mut ModelTree,
    going_to: Option<Pane>,
) {
    let (list, form) = if rect.width() >= SIDE_BY_SIDE_WIDTH {
        let (list, form) = rect.split_left_right_at_fraction(0.45);
        (list, form.with_min_x(form.left() + 2.0 * GAP))
    } else {
        let (list, form) = rect.split_top_bottom_at_fraction(0.36);
        (list, form.with_min_y(form.top() + GAP))
    };
    tree.show_characters(
        &mut region(ui, list, &tr!("tree-title")),
        view,
        going_to == Some(Pane::Tree),
    );

    let mut ui = region(ui, form, &tr!("part-starts-at"));
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(&mut ui, |ui| {
        if !view.lessons.allows("add") {
            return hint(ui, &tr!("setup-in-lesson"));
        }
        if let Some(character) = selected(view) {
            let title = tr!("setup-starts", name = character.name);
            ui.add(Label::new(RichText::new(title).font(theme::bold(13.5))).truncate());
            faults::show(ui, view, character.block);
            start::camera_buttons(ui, view, character);
            start::form(ui, view, character);
        }
        equipment(ui, view);
    });
}

/// The camera and the sun, until they are in the scene.
fn equipment(ui: &mut Ui, view: &View<'_>) {
    let characters = &view.workspace.declarations.characters;
    for (icon, role) in [(icons::CAMERA, Role::Camera), (icons::SUN, Role::Sun)] {
        let is_it = |own: &Character| own.role() == role || own.model_name.key() == role.word();
        let label = runaway_editor::palette::Tool::Add(role).label();
        if !characters.iter().any(is_it) && Button::new(&label).icon(icon).show(ui).clicked() {
            view.emit(StageAction::Equip(role));
        }
    }
}

fn building_hint(view: &View<'_>) -> String {
    match view.player.state() {
        State::Stopped => view.editor.builder().tool.hint(),
        State::Playing | State::Paused | State::Over => tr!("build-stop-first"),
    }
}

/// Under the stage: Play and Stop, and what can be done to the selected thing.
pub fn bar(ui: &mut Ui, rect: Rect, view: &View<'_>) {
    let mut ui = card(ui, rect, &tr!("play-controls"));
    let is_narrow = rect.width() < 520.0;
    let size = ui.available_size();
    ui.allocate_ui_with_layout(size, direction::row(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        controls::transport(ui, view, is_narrow, true);
        let Some(character) = selected(view) else { return };
        ui.with_layout(direction::row_from_end(Align::Center), |ui| {
            character::buttons(ui, view, character);
            let name: String = character.name.as_str().chars().take(20).collect();
            let label = tr!("setup-code", name = name);
            if ui.available_width() >= view.theme.row()
                && Button::new(&label).icon(icons::PUZZLE).compact(is_narrow).show(ui).clicked()
            {
                view.emit(Request::Enter(Room::Code));
            }
            if ui.available_width() > 200.0 {
                ui.with_layout(direction::row(Align::Center), |ui| {
                    ui.add_space(GAP);
                    let width = ui.available_width() - GAP;
                    let mut job = LayoutJob::simple(
                        building_hint(view),
                        theme::small(),
                        view.theme.quiet,
                        width,
                    );
                    job.wrap.max_rows = 2;
                    ui.label(ui.painter().layout_job(job));
                });
            }
        });
    });
}

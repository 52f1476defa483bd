//! The models that can be put on the stage.

use std::sync::{Arc, Weak};

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Id, LayerId, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use runaway_editor::palette::Payload;
use runaway_editor::site::Shelf;
use runaway_editor::{DropTarget, ImportAction, StageAction, site, thumbnail};
use runaway_frame::{Dress, Frame};
use runaway_model::{Model, Name};
use runaway_program::Character;
use runaway_project::Edit;
use runaway_words::tr;

use crate::drag::{Drag, Scrolls, grab};
use crate::icons;
use crate::request::Request;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, focus_ring, hint, is_clicked_once, one_line, region};

#[derive(Default)]
pub struct Gallery {
    shelf: Shelf,
    /// A picture of each of the project's own models.
    portraits: Vec<(Weak<Model>, Option<String>)>,
}

impl Gallery {
    fn portrait(&mut self, view: &View<'_>, model: &Arc<Model>) -> Option<String> {
        self.portraits.retain(|(known, _)| known.strong_count() > 0);
        if let Some((_, address)) =
            self.portraits.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(model))
        {
            return address.clone();
        }
        let mut frame = Frame::default();
        let places = model.solve(&model.rest_pose());
        frame.add(model, glam::Vec3::ZERO, &places, &[], &Dress::still(&model.wardrobe.usual));
        frame.camera.aspect = 1.6;
        frame.camera.close_up(model.bounds(&places).as_slice());
        self.portraits
            .push((Arc::downgrade(model), thumbnail(&frame, view.studio, &*view.platform.images)));
        self.portraits.last()?.1.clone()
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
        let mut ui = region(ui, rect, &tr!("gallery-title"));
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for (shelf, label) in [
                (Shelf::Characters, tr!("gallery-characters")),
                (Shelf::Props, tr!("gallery-props")),
            ] {
                if Button::new(&label).tight().chosen(self.shelf == shelf).show(ui).clicked() {
                    self.shelf = shelf;
                }
            }
            let own = tr!("gallery-own");
            if Button::icon_only(icons::UPLOAD, &own).tone(Tone::Bare).show(ui).clicked() {
                view.emit(ImportAction::Pick(DropTarget::Anywhere));
            }
        });
        // The project's own models are on both shelves, so that none seems lost.
        let is_shown = |model: &Name| {
            view.workspace.document().models.contains_key(model)
                || view
                    .workspace
                    .site
                    .listing(model)
                    .is_some_and(|listing| listing.shelf() == self.shelf)
        };
        let models: Vec<_> = view.workspace.models().filter(is_shown).collect();
        let list = ScrollArea::vertical().id_salt(self.shelf as u8).min_scrolled_height(0.0);
        list.auto_shrink(false).show(&mut ui, |ui| {
            let across = (ui.available_width() / 92.0).floor().max(1.0);
            // The last gap is for the scroll bar.
            let side = (ui.available_width() / across - GAP).floor().max(1.0);
            let rows = (models.len() as f32 / across).ceil();
            let scrolls = if rows > 1.0 && rows * (side + 22.0 + GAP) > ui.clip_rect().height() {
                Scrolls::Always
            } else {
                Scrolls::Never
            };
            ui.horizontal_wrapped(|ui| {
                for (index, model) in models.into_iter().enumerate() {
                    let listed =
                        view.workspace.site.listing(&model).and_then(|listing| listing.picture());
                    let address =
                        listed.or_else(|| self.portrait(view, view.workspace.library.get(&model)?));
                    tile(ui, view, (&model, address), side, scrolls, takes_focus && index == 0);
                }
            });
            hint(ui, &tr!("gallery-hint"));
        });
    }
}

/// On an empty stage, the gallery may have just come up under a double click.
fn is_picked(response: &egui::Response, view: &View<'_>) -> bool {
    if view.workspace.declarations.characters.is_empty() {
        is_clicked_once(response)
    } else {
        response.clicked()
    }
}

fn tile(
    ui: &mut Ui,
    view: &View<'_>,
    (model, address): (&Name, Option<String>),
    side: f32,
    scrolls: Scrolls,
    takes_focus: bool,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side + 22.0), Sense::click_and_drag());
    let title = site::title(model.as_str());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &title));
    if takes_focus {
        response.request_focus();
    }
    ui.painter().rect_filled(
        rect,
        RADIUS,
        if response.hovered() { view.theme.accent_wash } else { view.theme.control },
    );

    let picture = address
        .filter(|_| ui.is_rect_visible(rect) || view.drag.is_some())
        .and_then(|address| view.pictures.get(ui.ctx(), &address));
    let paint = |painter: &egui::Painter, square: Rect| match &picture {
        Some(picture) => picture.paint_middle(painter, square),
        None => {
            _ = painter.text(
                square.center(),
                Align2::CENTER_CENTER,
                icons::PERSON,
                theme::sans(40.0),
                view.theme.quiet,
            );
        }
    };
    paint(ui.painter(), Rect::from_min_size(rect.min, Vec2::splat(side)).shrink(6.0));
    let font = if side < 96.0 { theme::small() } else { theme::body() };
    let label = one_line(ui, &title, font, view.theme.text, side - 4.0);
    ui.painter().galley(
        rect.center_bottom() - vec2(label.size().x / 2.0, 24.0),
        label,
        view.theme.text,
    );
    focus_ring(ui, &response, rect);

    if grab(ui, &response, scrolls).is_some() {
        view.emit(Request::PickUp(Drag {
            payload: Payload::Model(model.clone()),
            layout: None,
            grip: Vec2::ZERO,
        }));
    } else if is_picked(&response, view) {
        view.emit(StageAction::AddCharacter(model.clone(), None));
    }
    // It is held by its feet, which is where it will land.
    if let Some((Payload::Model(carried), pointer, _)) =
        view.carried_over(ui.ctx(), Rect::EVERYTHING)
        && carried == model
    {
        let painter =
            ui.ctx().layer_painter(LayerId::new(egui::Order::Tooltip, Id::unique("dragged model")));
        paint(&painter, Align2::CENTER_BOTTOM.anchor_size(pointer, Vec2::splat(120.0)));
    }
    response.on_hover_cursor(CursorIcon::Grab);

    let is_used = |character: &Character| {
        character.model_name == *model
            || character.model.as_ref().is_some_and(|own| own.bases.contains(model))
    };
    if view.workspace.document().models.contains_key(model)
        && !view.workspace.declarations.characters.iter().any(is_used)
    {
        let corner = Align2::RIGHT_TOP.anchor_size(rect.right_top(), Vec2::splat(view.theme.row()));
        if Button::icon_only(icons::TRASH, &tr!("part-remove", name = title))
            .destroys(&mut ui.new_child(UiBuilder::new().id_salt(model.key()).max_rect(corner)))
        {
            view.emit(Edit::SetModel(model.clone(), None));
        }
    }
}

//! The models that can be put on the stage.

use egui::accesskit::Role;
use egui::{Align2, Color32, CursorIcon, Id, LayerId, Rect, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use runaway_model::Name;
use runaway_words::tr;

use crate::actions::{Action, Order};
use crate::drag::{Drag, Payload, Scrolls, grab};
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, card, focus_ring, heading, hint, one_line};
use crate::{icons, site};

pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
    let mut ui = card(ui, rect, &tr!("gallery-title"));
    heading(&mut ui, &tr!("gallery-title"), |ui| {
        if !view.workspace.declarations.characters.is_empty()
            && Button::icon_only(icons::CLOSE, &tr!("gallery-close")).tone(Tone::Bare).show(ui).clicked()
        {
            view.emit(Order::Gallery);
        }
    });
    ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        let across = (ui.available_width() / 100.0).floor().max(1.0);
        let side = ((ui.available_width() - GAP * (across - 1.0)) / across).floor() - 1.0;
        let rows = (view.workspace.library.names().count() as f32 / across).ceil();
        let scrolls = if rows > 1.0 && rows * (side + 22.0 + GAP) > ui.clip_rect().height() {
            Scrolls::Always
        } else {
            Scrolls::Never
        };
        ui.horizontal_wrapped(|ui| {
            for (index, model) in view.workspace.library.names().enumerate() {
                tile(ui, view, model, side, scrolls, takes_focus && index == 0);
            }
        });
        hint(ui, &tr!("gallery-hint"));
    });
}

fn tile(ui: &mut Ui, view: &View<'_>, model: &Name, side: f32, scrolls: Scrolls, takes_focus: bool) {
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
    let address = view.workspace.site.listing(model).and_then(|listing| listing.picture());
    let picture = address.and_then(|address| view.pictures.get(ui.ctx(), &address));
    let paint = |painter: &egui::Painter, square: Rect| match &picture {
        Some(picture) => picture.paint(painter, square, Color32::WHITE),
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
    let label = one_line(ui, &title, theme::body(), view.theme.text, side - GAP);
    ui.painter().galley(rect.center_bottom() - vec2(label.size().x / 2.0, 24.0), label, view.theme.text);
    focus_ring(ui, &response, rect);

    if grab(ui, &response, scrolls).is_some() {
        view.emit(Action::PickUp(Drag { payload: Payload::Model(model.clone()), face: None, grip: Vec2::ZERO }));
    } else if response.clicked() {
        view.emit(Action::AddCharacter(model.clone(), None));
    }
    // It is held by its feet, which is where it will land.
    if let Some((Payload::Model(carried), pointer, _)) = view.carried_over(ui.ctx(), Rect::EVERYTHING)
        && carried == model
    {
        let painter = ui.ctx().layer_painter(LayerId::new(egui::Order::Tooltip, Id::unique("dragged model")));
        paint(&painter, Align2::CENTER_BOTTOM.anchor_size(pointer, Vec2::splat(120.0)));
    }
    response.on_hover_cursor(CursorIcon::Grab);
}

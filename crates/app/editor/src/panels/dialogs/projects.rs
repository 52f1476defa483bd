//! The list of projects, and the open project's restore points.

use egui::accesskit::Role;
use egui::{Align, Align2, Color32, CursorIcon, Layout, Rect, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use runaway_program::Statement;
use runaway_words::tr;

use super::{Dialog, Naming};
use crate::actions::{Action, Order};
use crate::icons;
use crate::keeping::{Card, Point, Task, shown_name};
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, focus_ring, hint, menu_item, one_line};

/// Returns whether a project was chosen.
pub fn list(ui: &mut Ui, view: &View<'_>, cards: &[Card], shows_bin: &mut bool) -> bool {
    let mut is_done = false;
    ui.horizontal_wrapped(|ui| {
        is_done = Order::New.button(ui, view, "", Tone::Primary).clicked()
            | Order::OpenFile.button(ui, view, "", Tone::Plain).clicked();
        let count = cards.iter().filter(|card| card.is_deleted).count();
        if count > 0
            && Button::new(&tr!("projects-bin", count = count)).icon(icons::TRASH).chosen(*shows_bin).show(ui).clicked()
        {
            *shows_bin = !*shows_bin;
        }
    });
    hint(ui, &if *shows_bin { tr!("projects-bin-hint") } else { tr!("projects-hint") });
    let across = (ui.available_width() / 190.0).floor().max(1.0);
    let width = ((ui.available_width() - GAP * across) / across).floor();
    ui.horizontal_wrapped(|ui| {
        for card in cards.iter().filter(|card| card.is_deleted == *shows_bin) {
            is_done |= tile(ui, view, card, width);
        }
    });
    is_done
}

fn tile(ui: &mut Ui, view: &View<'_>, card: &Card, width: f32) -> bool {
    let (theme, name) = (view.theme, shown_name(&card.name));
    let picture_size = vec2(width - GAP, (width - GAP) / 1.6).floor();
    let (_, rect) = ui.allocate_space(vec2(width, picture_size.y + 52.0 + theme.row()));
    let (top, buttons) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - theme.row() - 4.0);
    let response = ui.interact(
        top,
        ui.make_persistent_id(&card.id),
        if card.is_deleted { Sense::hover() } else { Sense::click() },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, !card.is_deleted, tr!("projects-open", name = name)));
    ui.painter().rect_filled(
        rect,
        RADIUS,
        if card.is_open || response.hovered() { theme.accent_wash } else { theme.control },
    );

    let frame = Rect::from_min_size(top.min, picture_size);
    match card
        .picture
        .as_ref()
        .filter(|_| ui.is_rect_visible(rect))
        .and_then(|address| view.pictures.get(ui.ctx(), address))
    {
        Some(picture) => picture.paint(ui.painter(), frame, Color32::WHITE),
        None => {
            _ = ui.painter().text(frame.center(), Align2::CENTER_CENTER, icons::PERSON, theme::sans(36.0), theme.quiet);
        }
    }
    let when = if card.is_open { tr!("projects-open-now") } else { view.platform.date_words(card.changed) };
    for (down, text, font, color) in
        [(5.0, &name, theme::bold(14.0), theme.text), (24.0, &when, theme::small(), theme.quiet)]
    {
        ui.painter().galley(
            frame.left_bottom() + vec2(4.0, down),
            one_line(ui, text, font, color, frame.width() - GAP),
            color,
        );
    }
    focus_ring(ui, &response, rect);

    let mut ui = ui.new_child(
        UiBuilder::new().id_salt(("buttons", &card.id)).max_rect(buttons).layout(Layout::left_to_right(Align::Center)),
    );
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut button = |icon, label: String, action: Action| {
        if Button::icon_only(icon, &label).tone(Tone::Bare).show(&mut ui).clicked() {
            view.emit(action);
        }
    };
    let id = || card.id.clone();
    if card.is_deleted {
        button(icons::UNDO, tr!("projects-bring-back", name = name), Action::Keep(Task::SetDeleted(id(), false)));
        button(icons::CLOSE, tr!("projects-erase", name = name), Action::Keep(Task::Erase(id())));
    } else {
        button(
            icons::PENCIL,
            tr!("name-rename", name = name),
            Action::Ask(Dialog::name(Naming::StoredProject(id()), &card.name)),
        );
        button(icons::COPY, tr!("projects-duplicate", name = name), Action::Keep(Task::Duplicate(id())));
        button(icons::TRASH, tr!("projects-delete", name = name), Action::Keep(Task::SetDeleted(id(), true)));
    }
    let is_chosen = response.on_hover_cursor(CursorIcon::PointingHand).clicked();
    if is_chosen {
        view.emit(Action::Keep(Task::Open(id())));
    }
    is_chosen
}

/// Returns whether one was chosen.
pub fn restore_points(ui: &mut Ui, view: &View<'_>, points: &[Point]) -> bool {
    hint(ui, &if points.is_empty() { tr!("points-none") } else { tr!("points-hint") });
    ui.spacing_mut().item_spacing.y = 0.0;
    let row = |point: &&Point| {
        let characters = point
            .document
            .program
            .blocks
            .iter()
            .filter(|block| matches!(block.statement(), Statement::Add { .. }))
            .count();
        let size =
            tr!("points-size", characters = characters, blocks = point.document.program.walk().count() - characters);
        menu_item(ui, &tr!("points-before", date = view.platform.date_words(point.date)), &size, true).clicked()
    };
    let chosen = points.iter().find(row);
    chosen.inspect(|point| view.emit(point.restore(view.workspace.document()))).is_some()
}

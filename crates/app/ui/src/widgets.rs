//! The few controls that every panel is made of. Each reports a role and a name.

use egui::accesskit::Role;
use egui::text::{CCursor, CCursorRange, LayoutJob, TextWrapping};
use egui::{
    Align, Color32, CursorIcon, DragValue, FontId, Galley, Id, Key, Modifiers, Popup,
    PopupCloseBehavior, Rect, Response, RichText, ScrollArea, Sense, Shape, Stroke, StrokeKind,
    TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use runaway_editor::sentence::{SlotError, number_label, read_number};
use runaway_program::table::{self, Choice, Unit};

use crate::scripts::Field;
use crate::theme::{self, CARD_RADIUS, GAP, PADDING, RADIUS, Theme};
use crate::{direction, icons};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Primary,
    /// No fill until it is pointed at.
    Bare,
    /// On the dark bar at the top.
    Bar,
}

pub struct Button<'a> {
    label: &'a str,
    icon: &'a str,
    shows_label: bool,
    has_caret: bool,
    tone: Tone,
    enabled: bool,
    chosen: Option<bool>,
    width: f32,
    most_width: f32,
    padding: f32,
}

impl<'a> Button<'a> {
    pub fn new(label: &'a str) -> Self {
        Self {
            label,
            icon: "",
            shows_label: true,
            has_caret: false,
            tone: Tone::Plain,
            enabled: true,
            chosen: None,
            width: 0.0,
            most_width: f32::INFINITY,
            padding: 10.0,
        }
    }

    /// Its label is its name and its tooltip.
    pub fn icon_only(icon: &'a str, label: &'a str) -> Self {
        Self::new(label).icon(icon).compact(true)
    }

    pub fn icon(self, icon: &'a str) -> Self {
        Self { icon, ..self }
    }

    /// Shows only the icon.
    pub fn compact(self, compact: bool) -> Self {
        Self { shows_label: !compact, ..self }
    }

    pub fn caret(self) -> Self {
        Self { has_caret: true, ..self }
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it a switch or a tab.
    pub fn chosen(self, chosen: bool) -> Self {
        Self { chosen: Some(chosen), ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Its words wrap, if they would make it wider than this.
    pub fn at_most(self, most_width: f32) -> Self {
        Self { most_width, ..self }
    }

    /// For one of many in a row.
    pub fn tight(self) -> Self {
        Self { padding: 5.5, ..self }
    }

    /// Shows one that destroys something, and says whether it [was clicked](is_clicked_once).
    pub fn destroys(self, ui: &mut Ui) -> bool {
        is_clicked_once(&self.show(ui))
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = Theme::of(ui.ctx());
        let words = [
            self.icon,
            if self.shows_label { self.label } else { "" },
            if self.has_caret { icons::CARET_DOWN } else { "" },
        ];
        let text = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let font = if self.shows_label { theme::body() } else { theme::sans(16.0) };
        let room = self.most_width - 2.0 * self.padding;
        let galley = ui.painter().layout(text, font, Color32::PLACEHOLDER, room);
        let natural = if self.shows_label { galley.size().x + 2.0 * self.padding } else { 0.0 };
        let size =
            vec2(natural.max(self.width), galley.size().y + GAP).max(Vec2::splat(theme.row()));
        let (rect, response) = ui
            .allocate_exact_size(size, if self.enabled { Sense::click() } else { Sense::hover() });
        response.widget_info(|| WidgetInfo {
            selected: self.chosen,
            ..WidgetInfo::labeled(Role::Button, self.enabled, self.label)
        });

        let is_hot = self.enabled && response.hovered();
        let (fill, ink) = match (self.tone, is_hot) {
            (Tone::Bar, _) if self.chosen == Some(true) => (theme::ON_COLOR, theme::INK),
            _ if self.chosen == Some(true) => (theme.accent_wash, theme.accent),
            (Tone::Primary, _) => (
                theme::PRIMARY.lerp_to_gamma(Color32::BLACK, if is_hot { 0.15 } else { 0.0 }),
                theme::ON_COLOR,
            ),
            (Tone::Bar, _) => {
                (Color32::from_white_alpha(if is_hot { 30 } else { 0 }), theme::ON_COLOR)
            }
            (_, true) => (theme.control_hovered, theme.text),
            (Tone::Bare, false) => (Color32::TRANSPARENT, theme.quiet),
            (Tone::Plain, false) => (theme.control, theme.text),
        };
        ui.painter().rect(
            rect,
            RADIUS,
            fill,
            theme.edge(is_hot || self.chosen == Some(true)),
            StrokeKind::Inside,
        );
        ui.painter().galley(
            rect.center() - galley.size() / 2.0,
            galley,
            ink.gamma_multiply(if self.enabled { 1.0 } else { 0.4 }),
        );
        focus_ring(ui, &response, rect);
        let response = if self.enabled {
            response.on_hover_cursor(CursorIcon::PointingHand)
        } else {
            response
        };
        if self.shows_label { response } else { response.on_hover_text(self.label) }
    }
}

/// Shows where the keyboard is, and keeps that in view.
pub fn focus_ring(ui: &Ui, response: &Response, rect: Rect) {
    if response.gained_focus()
        && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
    {
        ui.scroll_to_rect(rect, None);
    }
    if response.has_focus() {
        // Two tones, so that it shows on any colour.
        ui.painter().rect_stroke(
            rect,
            RADIUS,
            Stroke::new(3.5, theme::ON_COLOR),
            StrokeKind::Inside,
        );
        ui.painter().rect_stroke(
            rect,
            RADIUS,
            Stroke::new(2.0, theme::PRIMARY),
            StrokeKind::Inside,
        );
    }
}

/// A named region of the page, with its own clip.
pub fn region(ui: &mut Ui, rect: Rect, name: &str) -> Ui {
    let builder = UiBuilder::new()
        .id_salt(name)
        .max_rect(rect)
        .accessibility_role(Role::Region)
        .accessibility_label(name);
    let mut inner = ui.new_child(builder.layout(direction::column()));
    inner.shrink_clip_rect(rect.expand(4.0));
    set_extent(&inner, rect);
    inner
}

/// egui gives a container a role and a name in the accessibility tree, but no place.
pub fn set_extent(ui: &Ui, rect: Rect) {
    let [x0, y0, x1, y1] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f64::from);
    ui.ctx().accesskit_node_builder(ui.unique_id(), |node| {
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
    });
}

/// A rounded panel.
pub fn card(ui: &mut Ui, rect: Rect, name: &str) -> Ui {
    let theme = Theme::of(ui.ctx());
    ui.painter().rect(rect, CARD_RADIUS, theme.panel, theme.edge(false), StrokeKind::Inside);
    region(ui, rect.shrink2(vec2(PADDING, GAP)), name)
}

/// A panel's title, with controls on its right that are added from the right.
pub fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    named_heading(ui, title, "", controls);
}

/// A [heading] that leads with a plain word, and has the panel's proper name beside that if it fits.
pub fn named_heading(ui: &mut Ui, title: &str, proper: &str, controls: impl FnOnce(&mut Ui)) {
    let theme = Theme::of(ui.ctx());
    let size = vec2(ui.available_width(), theme.row());
    ui.allocate_ui_with_layout(size, direction::row_from_end(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        controls(ui);
        ui.with_layout(direction::row(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = direction::pick(4.0, 10.0);
            ui.add(egui::Label::new(RichText::new(title).font(theme::bold(13.5))).truncate());
            let name =
                ui.painter().layout_no_wrap(proper.to_owned(), theme::sans(12.0), theme.quiet);
            if !proper.is_empty() && name.size().x <= ui.available_width() {
                ui.label(name);
            }
        });
    });
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).font(theme::small()).weak()).wrap());
}

/// One line of text, ending in … if it would be wider than `width`.
pub fn one_line(
    ui: &Ui,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> std::sync::Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    ui.painter().layout_job(job)
}

/// Paints words halfway down a row. `left` is where they begin for a reader who begins on the left.
pub fn paint_in_row(ui: &Ui, row: Rect, left: f32, words: std::sync::Arc<Galley>) {
    let corner = egui::pos2(left, row.center().y - words.size().y / 2.0);
    let place = direction::place(Rect::from_min_size(corner, words.size()), row);
    ui.painter().galley(place.min, words, Color32::PLACEHOLDER);
}

pub fn dashed_outline(ui: &Ui, rect: Rect, color: Color32) {
    let mut points = Vec::new();
    egui::epaint::tessellator::path::rounded_rectangle(
        &mut points,
        egui::epaint::RoundedRect::new(rect, RADIUS),
    );
    points.extend(points.first().copied());
    ui.painter().extend(Shape::dashed_line(&points, Stroke::new(1.5, color), 5.0, 4.0));
}

/// A row of a menu, with quieter words on its right.
pub fn menu_item(ui: &mut Ui, label: &str, aside: &str, enabled: bool) -> Response {
    let response = menu_row(ui, ui.available_width(), 0.0, label, aside, enabled);
    // A click closes a menu by itself, but a key does not.
    if response.clicked() {
        ui.close();
    }
    response
}

/// A row of a menu that is one of several choices.
pub fn menu_choice(ui: &mut Ui, label: &str, is_chosen: bool) -> Response {
    let response = menu_item(ui, label, if is_chosen { icons::CHECK } else { "" }, true);
    ui.ctx().accesskit_node_builder(response.id, |node| {
        node.set_role(Role::MenuItemRadio);
        node.set_toggled(is_chosen.into());
    });
    response
}

pub fn menu_heading(ui: &mut Ui, title: &str) {
    egui::Frame::NONE.inner_margin(vec2(GAP, 6.0)).show(ui, |ui| hint(ui, title));
}

pub fn menu_row(
    ui: &mut Ui,
    width: f32,
    indent: f32,
    label: &str,
    aside: &str,
    enabled: bool,
) -> Response {
    let theme = Theme::of(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(
        vec2(width, theme.row()),
        if enabled { Sense::click() } else { Sense::hover() },
    );
    response.widget_info(|| WidgetInfo::labeled(Role::MenuItem, enabled, label));
    if enabled && response.hovered() {
        ui.painter().rect(rect, RADIUS, theme.accent_wash, theme.edge(true), StrokeKind::Inside);
    }
    let aside = ui.painter().layout_no_wrap(aside.to_owned(), theme::small(), theme.quiet);
    let aside_left = rect.right() - GAP - aside.size().x;
    paint_in_row(ui, rect, aside_left, aside);
    let left = rect.left() + GAP + indent;
    let color = if enabled { theme.text } else { theme.quiet.gamma_multiply(0.6) };
    paint_in_row(
        ui,
        rect,
        left,
        one_line(ui, label, theme::body(), color, aside_left - left - 4.0),
    );
    focus_ring(ui, &response, rect);
    response
}

/// The inside of a menu: rows with no space between, which scroll if the page is short.
pub fn menu_body(ui: &mut Ui, width: f32, rows: impl FnOnce(&mut Ui)) {
    ui.set_width(width);
    ui.spacing_mut().item_spacing.y = 0.0;
    let tallest = ui.ctx().content_rect().height() - 80.0;
    ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest).show(ui, |ui| {
        ui.with_layout(direction::column(), rows);
    });
}

/// The menu that `button` opens. Choosing a row closes it.
pub fn menu(button: &Response, width: f32, rows: impl FnOnce(&mut Ui)) {
    let by_keyboard = button.clicked() && button.has_focus();
    Popup::menu(button)
        .close_behavior(PopupCloseBehavior::CloseOnClick)
        .show(|ui| menu_body(ui, width, rows));
    if by_keyboard {
        button.ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
    }
}

/// Has the text field `id` take the keyboard, with all of its text selected.
pub fn focus_and_select(context: &egui::Context, id: Id, text: &str) {
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

pub fn field(
    ui: &mut Ui,
    id: Id,
    text: &mut dyn egui::TextBuffer,
    name: &str,
    width: f32,
) -> Response {
    let field = |ui: &mut Ui| Field::line(id, text).show(ui, |edit| edit.margin(vec2(GAP, 4.0)));
    ui.add_sized(vec2(width, Theme::of(ui.ctx()).row()), field).accessible_name(name)
}

/// Takes a press of `key` for the caller alone.
pub fn take_key(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    ui.input_mut(|input| {
        input.modifiers.matches_exact(modifiers) && input.consume_key(modifiers, key)
    })
}

/// Keeps the arrow keys for a focused widget, so that they do not move the focus.
pub fn hold_arrows(response: &Response) {
    let filter =
        egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
}

/// Tells assistive technology where a row stands in its tree. `place` counts from 0.
pub fn tree_item(
    response: &Response,
    label: &str,
    [depth, place, count]: [usize; 3],
    selected: bool,
    open: Option<bool>,
) {
    response.widget_info(|| WidgetInfo::labeled(Role::TreeItem, true, label));
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_level(depth + 1);
        node.set_position_in_set(place + 1);
        node.set_size_of_set(count);
        node.set_selected(selected);
        if let Some(open) = open {
            node.set_expanded(open);
        }
    });
}

/// Whether anyone is reading the accessibility tree.
pub fn is_mirrored(context: &egui::Context) -> bool {
    context.accesskit_node_builder(egui::accesskit_root_id(), |_| ()).is_some()
}

/// Gives painted text a place in the accessibility tree.
pub fn announce(ui: &Ui, id: Id, rect: Rect, role: Role, text: &str) {
    ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(role, true, text));
}

/// A line of a table: what it is about on the left, and the fact on the right.
pub fn fact_row(ui: &mut Ui, label: &str, fact: &str) {
    let theme = Theme::of(ui.ctx());
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 28.0));
    let right = ui.painter().layout_no_wrap(fact.to_owned(), theme::bold(12.5), theme.accent);
    let left = rect.right() - PADDING - right.size().x;
    paint_in_row(ui, rect, left, right);
    let words = one_line(ui, label, theme::body(), theme.text, left - rect.left() - GAP);
    paint_in_row(ui, rect, rect.left(), words);
    announce(ui, id, rect, Role::ListItem, &format!("{label}: {fact}"));
}

/// Two buttons, of which one is chosen.
pub fn choose<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: [(T, String); 2]) {
    ui.horizontal_wrapped(|ui| {
        for (choice, label) in choices {
            if Button::new(&label).chosen(choice == *value).show(ui).clicked() {
                *value = choice;
            }
        }
    });
}

pub fn warning(ui: &mut Ui, theme: Theme, words: &str) {
    let text = RichText::new(format!("{} {words}", icons::WARNING)).color(theme.warning);
    ui.add(egui::Label::new(text).wrap())
        .widget_info(|| WidgetInfo::labeled(Role::Note, true, words));
}

/// For a control that destroys something, or gives way to others. Another may then be under the
/// pointer, so the second half of a double click does not count.
pub fn is_clicked_once(response: &Response) -> bool {
    if !response.clicked_by(egui::PointerButton::Primary) {
        return response.clicked();
    }
    // A finger wanders further between its taps than egui allows.
    let context = &response.ctx;
    let now = context.input(|input| input.time);
    let id = Id::unique("last destroying click");
    let last: Option<(f64, Rect)> = context.data(|data| data.get_temp(id));
    context.data_mut(|data| data.insert_temp(id, (now, response.rect)));
    let delay = context.options(|options| options.input_options.max_double_click_delay);
    let is_repeat =
        last.is_some_and(|(then, rect)| now - then < delay && rect.intersects(response.rect));
    !is_repeat && !response.double_clicked() && !response.triple_clicked()
}

/// A number that can be dragged or typed. Gives its new value, and whether it is being dragged.
pub fn number_field(
    ui: &mut Ui,
    name: &str,
    mut number: f64,
    unit: Unit,
    refuse: impl Fn(SlotError),
) -> Option<(f64, bool)> {
    let before = number;
    let speed = if unit == Unit::Degrees { 1.0 } else { 0.005 };
    let field = DragValue::new(&mut number)
        .speed(speed)
        .range(-1e4..=1e4)
        .clamp_existing_to_range(false)
        .update_while_editing(false);
    let field = field
        .custom_formatter(|number, _| number_label(number, Some(unit)))
        .custom_parser(|typed| read_number(typed, Some(unit)).map_err(&refuse).ok());
    let response = ui.add_sized([76.0, Theme::of(ui.ctx()).row()], field).accessible_name(name);
    (number != before).then(|| (number, response.dragged()))
}

/// In a menu's row for a colour, that colour.
pub fn swatch(ui: &Ui, row: Rect, choice: Choice, word: &str) {
    if let Some(color) = table::colour(word).filter(|_| choice == Choice::Colour) {
        let edge = Stroke::new(1.0, Theme::of(ui.ctx()).quiet);
        ui.painter().circle(
            direction::point(row.right_center() - vec2(40.0, 0.0), row),
            8.0,
            theme::color(color),
            edge,
        );
    }
}

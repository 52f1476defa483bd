//! What the class's panels share: the way to ask for things, and a few small controls.

use std::cell::RefCell;

use egui::accesskit::Role;
use egui::{Color32, Id, Key, Label, Rect, Response, RichText, TextEdit, Ui, WidgetInfo, vec2};
use runaway_class_client::{Action, Class, ClassAction, Target};
use runaway_class_protocol::{Ask, ItemId, MemberId, WorkId};
use runaway_words::list;

use crate::pictures::Picture;
use crate::theme::{self, GAP, RADIUS, Theme};
use crate::view::View;
use crate::widgets::{Button, Tone, is_clicked_once};
use crate::{icons, widgets};

/// A dialog to open.
#[derive(Clone, Copy)]
pub enum Question {
    Door,
    /// The code, to be projected.
    Code,
    PrivateLink,
    HandOut,
    HandBack(ItemId),
    Changes(WorkId),
    Names,
    Rename(MemberId),
    Erase(MemberId),
    DeleteClass,
    Leave,
}

pub enum Wish {
    Act(Action),
    Ask(Question),
    /// The tutor's wall, the student's dialog, or else the door.
    Home,
}

#[derive(Default)]
pub struct Post(RefCell<Vec<Wish>>);

impl Post {
    pub fn wish(&self, wish: Wish) {
        self.0.borrow_mut().push(wish);
    }

    pub fn take(&self) -> Vec<Wish> {
        self.0.take()
    }

    pub fn with<'a>(&'a self, view: &'a View<'a>, class: &'a Class) -> Here<'a> {
        Here { view, class, post: self, theme: view.theme }
    }
}

/// All that a panel of an open class may read, and the way for it to ask for changes.
#[derive(Clone, Copy)]
pub struct Here<'a> {
    pub view: &'a View<'a>,
    pub class: &'a Class,
    pub post: &'a Post,
    pub theme: Theme,
}

impl Here<'_> {
    pub fn act(&self, action: impl Into<Action>) {
        self.post.wish(Wish::Act(action.into()));
    }

    pub fn ask_server(&self, ask: Ask) {
        self.act(ClassAction::Ask(ask));
    }

    pub fn open(&self, target: Target) {
        self.act(ClassAction::Open(target));
    }

    pub fn question(&self, question: Question) {
        self.post.wish(Wish::Ask(question));
    }

    pub fn is_connected(&self) -> bool {
        self.class.live_view().is_some()
    }

    /// A button that needs the server. A double click presses it once, since its words or its
    /// place may have changed by the second.
    pub fn press(&self, ui: &mut Ui, button: Button<'_>) -> bool {
        is_clicked_once(&button.enabled(self.is_connected()).show(ui))
    }

    /// As [`Self::press`], for one of many alike. A screen reader is told what it is about.
    pub fn press_for(&self, ui: &mut Ui, label: &str, about: &str) -> bool {
        let button = Button::new(label).enabled(self.is_connected());
        is_clicked_once(&button.show(ui).accessible_name(format!("{label}: {about}")))
    }

    pub fn names(&self, members: impl IntoIterator<Item = MemberId>) -> String {
        list(&members.into_iter().map(|id| self.class.name_of(id)).collect::<Vec<_>>())
    }

    /// For what has gone well.
    pub fn good(&self) -> Color32 {
        if self.theme.is_stark { self.theme.text } else { self.theme.readable(theme::GOOD) }
    }
}

pub fn primary(label: &str) -> Button<'_> {
    Button::new(label).tone(Tone::Primary)
}

pub fn paragraph(ui: &mut Ui, text: &str) {
    ui.add(Label::new(text).wrap());
}

pub fn subheading(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(theme::bold(13.5))).wrap());
}

/// Words with an icon before them, which a screen reader speaks when they change.
pub fn status(ui: &mut Ui, icon: &str, text: &str, color: Color32) {
    // As one piece, so that it goes to the next row whole and stands level with the buttons there.
    let width = ui.max_rect().width();
    let words = ui.painter().layout(format!("{icon} {text}"), theme::body(), color, width);
    let size = vec2(words.size().x, words.size().y.max(Theme::of(ui.ctx()).row()));
    let (rect, label) = ui.allocate_exact_size(size, egui::Sense::hover());
    ui.painter().galley(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, color);
    label.widget_info(|| WidgetInfo::labeled(Role::Status, true, text));
}

pub fn alert(ui: &mut Ui, text: &str) {
    let color = Theme::of(ui.ctx()).error;
    let label = ui.add(Label::new(RichText::new(text).color(color)).wrap());
    label.widget_info(|| WidgetInfo::labeled(Role::Alert, true, text));
}

/// A field of a form, under its label.
pub struct Field {
    pub text: String,
    most_letters: usize,
    is_secret: bool,
    takes_focus: bool,
}

impl Field {
    pub fn new(text: String, most_letters: usize) -> Self {
        Self { text, most_letters, is_secret: false, takes_focus: false }
    }

    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub fn focused(mut self) -> Self {
        self.focus();
        self
    }

    pub fn focus(&mut self) {
        self.takes_focus = true;
    }

    /// Returns whether Enter was pressed in it.
    pub fn show(&mut self, ui: &mut Ui, label: &str) -> bool {
        let is_new = self.takes_focus;
        let response = self.edit(ui, label, 1);
        !is_new && response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    pub fn edit(&mut self, ui: &mut Ui, label: &str, rows: usize) -> Response {
        let id = Id::unique(("class field", label));
        widgets::hint(ui, label);
        if self.takes_focus {
            widgets::focus_and_select(ui.ctx(), id, &self.text);
        }
        let edit = match rows {
            1 => TextEdit::singleline(&mut self.text).align(egui::Align2::LEFT_CENTER),
            _ => TextEdit::multiline(&mut self.text).desired_rows(rows),
        };
        let edit = edit.id(id).char_limit(self.most_letters).password(self.is_secret);
        let size = vec2(ui.available_width(), Theme::of(ui.ctx()).row());
        let response = ui.add_sized(size, edit.margin(vec2(GAP, 4.0))).accessible_name(label);
        self.takes_focus &= !response.has_focus() || ui.is_sizing_pass();
        response
    }
}

/// A scene, or a figure in its place until there is one.
pub fn paint_scene(ui: &Ui, rect: Rect, picture: Option<Picture>) {
    let theme = Theme::of(ui.ctx());
    match picture {
        Some(picture) => picture.paint_rounded(ui.painter(), rect, RADIUS),
        None => {
            ui.painter().rect_filled(rect, RADIUS, theme.control_hovered);
            let (middle, font) = (egui::Align2::CENTER_CENTER, theme::sans(32.0));
            ui.painter().text(rect.center(), middle, icons::PERSON, font, theme.quiet);
        }
    }
}

/// One line of a user's words, in a rectangle of its own.
pub fn paint_line(
    ui: &Ui,
    view: &View<'_>,
    rect: Rect,
    text: &str,
    font: egui::FontId,
    color: Color32,
) {
    let start = egui::Align2::LEFT_CENTER;
    if !view.pictures.paint_right_to_left(ui.painter(), text, font.size, start, rect, color) {
        let galley = widgets::one_line(ui, text, font, color, rect.width());
        ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
    }
}

/// As [`paint_line`], taking this much of a row.
pub fn cell(
    ui: &mut Ui,
    view: &View<'_>,
    width: f32,
    text: &str,
    (font, color): (egui::FontId, Color32),
) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, view.theme.row()), egui::Sense::hover());
    paint_line(ui, view, rect, text, font, color);
    if !text.is_empty() {
        let is_icon = |letter: char| ('\u{e000}'..='\u{f8ff}').contains(&letter);
        let words = text.trim_start_matches(is_icon).trim_start();
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
        response.on_hover_text(words);
    }
}

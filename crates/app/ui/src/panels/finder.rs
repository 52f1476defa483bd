//! The field that searches the palette, or the gallery.

use egui::{Align2, Id, Key, Modifiers, Ui, UiBuilder, Vec2, vec2};
use runaway_words::tr;

use crate::direction;
use crate::icons;
use crate::scripts::Field;
use crate::theme::{self, GAP};
use crate::view::View;
use crate::widgets::{Button, Tone, focus_and_select, take_key};

const MOST_LETTERS: usize = 60;
const ICON_WIDTH: f32 = 26.0;

/// What a field searches.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub enum Scope {
    #[default]
    Blocks,
    Gallery,
}

#[derive(Default)]
pub struct Finder {
    scope: Scope,
    query: String,
    /// In a short palette, the field is there only once it has been asked for.
    is_open: bool,
    takes_focus: bool,
}

impl Scope {
    fn id(self) -> Id {
        Id::unique(("finder", self))
    }
}

/// Of the palette's.
pub fn has_focus(context: &egui::Context) -> bool {
    context.memory(|memory| memory.has_focus(Scope::Blocks.id()))
}

impl Finder {
    pub fn new(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }

    pub fn query(&self) -> Option<&str> {
        Some(self.query.trim()).filter(|query| !query.is_empty())
    }

    pub fn is_open(&self) -> bool {
        self.is_open || self.query().is_some()
    }

    pub fn open(&mut self) {
        self.is_open = true;
        self.takes_focus = true;
    }

    pub fn close(&mut self) {
        *self = Self::new(self.scope);
    }

    /// Takes the keyboard back, to go on from the end of what has been typed.
    pub fn resume(&self, context: &egui::Context) {
        context.memory_mut(|memory| memory.request_focus(self.scope.id()));
    }

    /// For a Backspace that was pressed among the results.
    pub fn take_back_letter(&mut self, context: &egui::Context) {
        self.query.pop();
        self.is_open = true;
        self.resume(context);
    }

    /// `can_close` gives it its cross even while it is empty. Returns whether the keyboard should
    /// go on to the first block.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, width: f32, can_close: bool) -> bool {
        let row = view.theme.row();
        let had_focus = ui.memory(|memory| memory.had_focus_last_frame(self.scope.id()));
        let goes_down = had_focus && take_key(ui, Modifiers::NONE, Key::ArrowDown);
        if std::mem::take(&mut self.takes_focus) {
            focus_and_select(ui.ctx(), self.scope.id(), &self.query);
        }
        let has_cross = can_close || !self.query.is_empty();
        let name = match self.scope {
            Scope::Blocks => tr!("palette-find"),
            Scope::Gallery => tr!("gallery-find"),
        };
        let id = self.scope.id();
        let right = if has_cross { row } else { GAP };
        let [left, right] = direction::pick([ICON_WIDTH, right], [right, ICON_WIDTH]);
        let margin = egui::Margin { left: left as i8, right: right as i8, top: 4, bottom: 4 };
        let edit = |ui: &mut Ui| {
            Field::line(id, &mut self.query).show(ui, |edit| {
                edit.char_limit(MOST_LETTERS).hint_text(name.clone()).margin(margin)
            })
        };
        let (_, rect) = ui.allocate_space(vec2(width.max(row), row));
        let field = ui.place(rect, edit).accessible_name(&name);
        let icon = direction::point(rect.left_center() + vec2(ICON_WIDTH / 2.0 + 1.0, 0.0), rect);
        ui.painter().text(
            icon,
            Align2::CENTER_CENTER,
            icons::SEARCH,
            theme::sans(13.0),
            view.theme.quiet,
        );

        let is_crossed = has_cross && {
            let corner = Align2::RIGHT_TOP.anchor_size(rect.right_top(), Vec2::splat(row));
            let mut ui = ui.new_child(UiBuilder::new().id_salt("cross").max_rect(corner));
            Button::icon_only(icons::CLOSE, &tr!("palette-clear"))
                .tone(Tone::Bare)
                .show(&mut ui)
                .clicked()
        };
        let pressed = |key| had_focus && ui.input(|input| input.key_pressed(key));
        let is_escaped = pressed(Key::Escape);
        // Another word is likely to follow, but a phone's keyboard should go away.
        let starts_again = is_crossed && !self.query.is_empty() && !view.theme.is_touch;
        if is_crossed || is_escaped {
            self.close();
        }
        if starts_again {
            self.is_open = true;
            self.resume(ui.ctx());
        }
        goes_down || is_escaped || field.lost_focus() && pressed(Key::Enter)
    }
}

//! The list of completions, which hangs from the word that is being typed. egui's own hangs from
//! the whole field.

use egui::accesskit::Role;
use egui::{Align2, Area, Frame, Id, Key, Modifiers, Order, Rect, ScrollArea, Ui};
use runaway_editor::completion::{Suggestion, suggest};
use runaway_words::tr;

use super::buffer::Buffer;
use crate::view::View;
use crate::widgets::{menu_row, take_key};

const WIDTH: f32 = 280.0;
const TALLEST: f32 = 200.0;

#[derive(Default)]
pub struct Suggestions {
    /// Where the word starts and where the cursor is, in bytes, and what could replace what lies
    /// between.
    offered: Option<(std::ops::Range<usize>, Vec<Suggestion>)>,
    chosen: usize,
    is_taken: bool,
    has_moved: bool,
}

impl Suggestions {
    pub fn is_open(&self) -> bool {
        self.offered.is_some()
    }

    /// Before the text field sees them, takes the keys that work the list.
    pub fn hear_keys(&mut self, ui: &Ui) {
        let Some((_, list)) = &self.offered else { return };
        // Letters typed in this same frame have outrun the list.
        if ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))))
        {
            return;
        }
        let key = |key| take_key(ui, Modifiers::NONE, key);
        let before = self.chosen;
        self.chosen = (self.chosen + usize::from(key(Key::ArrowDown)) + list.len()
            - usize::from(key(Key::ArrowUp)))
            % list.len();
        self.has_moved = self.chosen != before;
        self.is_taken |= key(Key::Enter) || key(Key::Tab);
        if key(Key::Escape) {
            self.offered = None;
        }
    }

    /// Puts the chosen completion into the text. Returns whether there was one.
    pub fn take(&mut self, buffer: &mut Buffer) -> bool {
        let taken = self.offered.take_if(|_| std::mem::take(&mut self.is_taken));
        let Some((word, list)) =
            taken.filter(|(word, _)| buffer.text().get(word.clone()).is_some())
        else {
            return false;
        };
        buffer.replace(word, &list[self.chosen].text);
        true
    }

    /// Typing opens the list. Moving the cursor closes it.
    pub fn follow(&mut self, view: &View<'_>, text: &str, cursor: Option<usize>, was_typed: bool) {
        match cursor {
            Some(cursor) if was_typed => {
                self.offered =
                    Some(suggest(view.session, text, cursor)).filter(|(_, list)| !list.is_empty());
                self.chosen = 0;
            }
            _ => _ = self.offered.take_if(|(word, _)| cursor != Some(word.end)),
        }
    }

    pub fn id() -> Id {
        Id::unique("suggestions")
    }

    pub fn show(&mut self, ui: &Ui, cursor: Rect) {
        let Some((_, list)) = &self.offered else { return };
        let has_room = cursor.bottom() + TALLEST + 24.0 < ui.ctx().content_rect().bottom();
        let (pivot, corner) = if has_room {
            (Align2::LEFT_TOP, cursor.left_bottom())
        } else {
            (Align2::LEFT_BOTTOM, cursor.left_top())
        };
        let area = Area::new(Self::id())
            .order(Order::Foreground)
            .fade_in(false)
            .pivot(pivot)
            .fixed_pos(corner);
        area.role(Role::Menu).accessible_name(tr!("slot-choices")).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ScrollArea::vertical().max_height(TALLEST).min_scrolled_height(TALLEST).show(
                    ui,
                    |ui| {
                        for (index, suggestion) in list.iter().enumerate() {
                            let wash = ui.painter().add(egui::Shape::Noop);
                            let row = menu_row(
                                ui,
                                WIDTH,
                                0.0,
                                &suggestion.label,
                                &suggestion.aside,
                                true,
                            );
                            if index == self.chosen {
                                ui.painter().set(
                                    wash,
                                    egui::Shape::rect_filled(
                                        row.rect,
                                        crate::theme::RADIUS,
                                        ui.visuals().selection.bg_fill,
                                    ),
                                );
                                self.has_moved.then(|| row.scroll_to_me(None));
                            }
                            if row.clicked() {
                                self.chosen = index;
                                self.is_taken = true;
                                ui.ctx().request_repaint();
                            }
                        }
                    },
                );
            });
        });
    }
}

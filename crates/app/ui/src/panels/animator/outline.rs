//! The program's outline, in a menu to jump by.

use egui::{Id, Popup, PopupCloseBehavior, Ui, vec2};
use runaway_editor::outline::{Entry, Kind, outline};
use runaway_program::BlockId;
use runaway_words::tr;

use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, hint, menu_body, menu_heading, menu_row};

const WIDTH: f32 = 320.0;
/// Of a crowd, so many can be chosen from, besides the selected one.
const MOST_CHARACTERS: usize = 12;
const MOST_ENTRIES: usize = 300;

#[derive(Default)]
pub struct Outline {
    /// The `add` block of the character that it is narrowed to.
    only: Option<BlockId>,
    entries: Vec<Entry>,
    made_for: Option<(u64, Option<BlockId>)>,
    takes_focus: bool,
}

impl Outline {
    /// Its button, and the menu if that is open. Gives the block to jump to.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, opens: bool) -> Option<BlockId> {
        let id = Id::unique("outline");
        let button =
            Button::icon_only(icons::OUTLINE, &tr!("outline-name")).tone(Tone::Bare).show(ui);
        if opens {
            Popup::open_id(ui.ctx(), id);
        }
        self.takes_focus |= opens || button.clicked() && button.has_focus();
        let popup =
            Popup::menu(&button).id(id).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let width = WIDTH.min(ui.ctx().content_rect().width() - 24.0);
        let mut chosen = None;
        popup.show(|ui| {
            menu_body(ui, width, |ui| {
                self.show_characters(ui, view);
                chosen = self.show_entries(ui, view);
            });
        });
        if chosen.is_some() {
            Popup::close_id(ui.ctx(), id);
        }
        chosen
    }

    fn show_characters(&mut self, ui: &mut Ui, view: &View<'_>) {
        self.only = self.only.filter(|&block| view.workspace.character(block).is_some());
        let characters = &view.workspace.declarations.characters;
        if characters.len() < 2 && self.only.is_none() {
            return;
        }
        let is_listed = |(index, character): &(usize, &runaway_program::Character)| {
            *index < MOST_CHARACTERS
                || [self.only, view.selection.character()].contains(&Some(character.block))
        };
        let listed = characters.iter().enumerate().filter(is_listed);
        let each = listed.map(|(_, character)| (Some(character.block), character.name.to_string()));
        let choices: Vec<_> = [(None, tr!("monitor-everyone"))].into_iter().chain(each).collect();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (only, label) in choices {
                let button = Button::new(&label).tight().at_most(WIDTH).chosen(only == self.only);
                if button.show(ui).clicked() {
                    self.only = only;
                }
            }
        });
        ui.add(egui::Separator::default().spacing(9.0));
    }

    fn show_entries(&mut self, ui: &mut Ui, view: &View<'_>) -> Option<BlockId> {
        let only = self.only.and_then(|block| view.workspace.character(block));
        if self.made_for.replace((view.workspace.generation, self.only)) != self.made_for {
            self.entries = outline(view.workspace, only);
        }
        if self.entries.is_empty() {
            let empty = only.map_or_else(
                || tr!("outline-empty"),
                |only| tr!("outline-no-part", name = only.name),
            );
            menu_heading(ui, &empty);
        }
        let mut chosen = None;
        let shown = &self.entries[..self.entries.len().min(MOST_ENTRIES)];
        for group in shown.chunk_by(|a, b| a.kind == b.kind) {
            match group[0].kind {
                Kind::Main | Kind::Chapter => {}
                Kind::Event => menu_heading(ui, &tr!("category-events")),
                Kind::Function => menu_heading(ui, &tr!("category-functions")),
            }
            for entry in group {
                let indent = if entry.kind == Kind::Main { 0.0 } else { 12.0 };
                let size = tr!("outline-size", count = entry.size);
                let row = menu_row(ui, ui.available_width(), indent, &entry.label, &size, true);
                // A menu is first laid out unseen, to find its size.
                if ui.is_visible() && std::mem::take(&mut self.takes_focus) {
                    row.request_focus();
                }
                if row.clicked() {
                    chosen = Some(entry.block);
                }
            }
        }
        if shown.len() < self.entries.len() {
            hint(ui, &tr!("monitor-more-running", count = self.entries.len() - shown.len()));
        }
        chosen
    }
}

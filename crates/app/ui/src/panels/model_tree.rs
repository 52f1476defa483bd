//! The Character Model Tree: each character, and the parts inside it.

use std::collections::BTreeSet;

use egui::accesskit::Role;
use egui::{
    Align2, Id, Key, Modifiers, Rect, Response, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use runaway_editor::building::Tool;
use runaway_editor::{Action, BuildAction, PartId};
use runaway_lesson::Point;
use runaway_model::Status;
use runaway_program::Character;
use runaway_words::tr;

use crate::command::Command;
use crate::direction;
use crate::icons;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{
    Button, card, focus_ring, hint, hold_arrows, named_heading, one_line, paint_in_row, take_key,
    tree_item,
};
use runaway_editor::sentence::part_label;

const INDENT: f32 = 14.0;
/// For a mouse. A finger needs more.
const ROW_HEIGHT: f32 = 26.0;

#[derive(Default)]
pub struct ModelTree {
    open: BTreeSet<PartId>,
    /// The selection as it was last seen, so that a new one from the stage can be brought into
    /// view.
    seen: Option<PartId>,
    takes_focus: bool,
    /// It is listing whole characters only, for arranging them.
    is_flat: bool,
}

struct Row<'a> {
    chosen: PartId,
    character: &'a Character,
    /// Its depth, its place among its siblings, and how many of those there are.
    position: [usize; 3],
    has_children: bool,
    /// It is one of the things that are selected on the stage.
    is_among_selected: bool,
}

impl ModelTree {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
        let mut ui = card(ui, rect, &tr!("tree-title"));
        ui.spacing_mut().item_spacing.y = 2.0;
        named_heading(&mut ui, &tr!("tab-parts"), &tr!("tree-title"), |ui| {
            if Button::icon_only(icons::PLUS, &Command::Gallery.label()).show(ui).clicked() {
                Command::Gallery.send(view);
            }
        });
        self.is_flat = false;
        self.show_rows(&mut ui, view, takes_focus);
    }

    /// Without their parts, and with no card or heading.
    pub fn show_characters(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        self.is_flat = true;
        self.show_rows(ui, view, takes_focus);
    }

    /// The row that stands for the selected part.
    fn selected(&self, view: &View<'_>) -> Option<PartId> {
        view.selection
            .part
            .map(|part| if self.is_flat { PartId::body(part.character) } else { part })
    }

    fn show_rows(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        self.takes_focus |= takes_focus;
        let is_new_selection = self.follow_selection(view);
        let rows = self.rows(view);
        let height = if view.theme.is_touch { view.theme.row() } else { ROW_HEIGHT };
        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show_viewport(ui, |outer, viewport| {
            if rows.is_empty() {
                return hint(outer, &tr!("tree-empty"));
            }
            let (_, all) =
                outer.allocate_space(vec2(outer.available_width(), height * rows.len() as f32));
            let ui = outer.new_child(
                UiBuilder::new()
                    .max_rect(all)
                    .accessibility_role(Role::Tree)
                    .accessibility_label(tr!("tree-title")),
            );
            // A newly selected part brings the first parts inside it into view too.
            let spare = (viewport.height() - height).clamp(0.0, 2.0 * height);
            for (index, row) in rows.iter().enumerate() {
                let top = height * index as f32;
                let is_selected = self.selected(view) == Some(row.chosen);
                let rect = Rect::from_min_size(all.min + vec2(0.0, top), vec2(all.width(), height));
                // A lesson's ring on another part scrolls to that.
                let is_pointed = matches!(view.lesson_point(), Some(Point::Part(_)));
                if is_selected && is_new_selection && !is_pointed {
                    ui.scroll_to_rect(
                        rect.with_max_y(rect.max.y + if row.has_children { spare } else { 0.0 }),
                        None,
                    );
                }
                let is_needed = is_selected || is_pointed;
                if is_needed || viewport.y_range().intersects((top..=top + height).into()) {
                    let response = self.row(&ui, view, row, rect);
                    if response.has_focus() {
                        self.keys(&ui, view, &rows, index);
                    }
                }
            }
        });
    }

    /// Opens a newly selected part and all above it, and returns whether there was one.
    fn follow_selection(&mut self, view: &View<'_>) -> bool {
        let Some((chosen, (_, known))) =
            self.selected(view).and_then(|chosen| Some((chosen, chosen.resolve(view.workspace)?)))
        else {
            return false;
        };
        let is_new = self.seen.replace(chosen) != Some(chosen);
        if is_new {
            // Arrow keys pass over parts without opening them.
            let first = if self.takes_focus {
                known.model.parts[chosen.part].owner
            } else {
                Some(chosen.part)
            };
            let upwards = std::iter::successors(first, |&part| known.model.parts[part].owner);
            self.open.extend(upwards.map(|part| PartId { part, ..chosen }));
        }
        is_new
    }

    fn rows<'a>(&self, view: &View<'a>) -> Vec<Row<'a>> {
        let all = view.workspace.declarations.characters.iter();
        let place = view.workspace.place();
        let characters: Vec<_> = all.filter(|it| !self.is_flat || it.is_in(place)).collect();
        let selected =
            if self.is_flat { view.selection.things(view.workspace) } else { Vec::new() };
        let selected: BTreeSet<_> = selected.iter().map(|thing| thing.block).collect();
        let mut rows = Vec::new();
        for (index, &character) in characters.iter().enumerate() {
            let mut pending = vec![(0, [0, index, characters.len()])];
            while let Some((part, position)) = pending.pop() {
                let chosen = PartId { character: character.block, part };
                let model = character.model.as_ref().filter(|_| !self.is_flat);
                let children = model.map_or(&[][..], |model| &model.parts[part].children);
                if self.open.contains(&chosen) {
                    pending.extend(
                        children.iter().enumerate().rev().map(|(index, &child)| {
                            (child, [position[0] + 1, index, children.len()])
                        }),
                    );
                }
                let is_among_selected = selected.contains(&character.block);
                rows.push(Row {
                    chosen,
                    character,
                    position,
                    has_children: !children.is_empty(),
                    is_among_selected,
                });
            }
        }
        rows
    }

    fn row(&mut self, ui: &Ui, view: &View<'_>, row: &Row<'_>, rect: Rect) -> Response {
        let chosen = row.chosen;
        let character = row.character;
        let theme = view.theme;
        let is_current = self.selected(view) == Some(chosen);
        let is_selected = is_current || row.is_among_selected;
        // With nothing selected, the keyboard comes in at the top.
        let is_way_in = is_current || view.selection.part.is_none() && row.position[..2] == [0, 0];
        let is_open = self.open.contains(&chosen);
        let response = ui.interact(
            rect,
            Id::unique(("part", chosen)),
            if is_way_in { Sense::click() } else { Sense::CLICK },
        );
        let model = character.model.as_ref();
        let dotted = || {
            model.map_or(character.name.to_string(), |model| {
                model.dotted_name(&character.name, chosen.part)
            })
        };
        tree_item(
            &response,
            &dotted(),
            row.position,
            is_selected,
            row.has_children.then_some(is_open),
        );
        let adds = ui.input(|input| input.modifiers.shift || input.modifiers.command)
            || view.editor.builder().tool == Tool::SelectMany;
        if response.clicked() && self.is_flat && adds {
            view.emit(BuildAction::Toggle(chosen.character));
        } else if response.clicked() {
            self.open.insert(chosen);
            view.emit(Action::SelectPart(chosen));
        }
        if is_way_in && std::mem::take(&mut self.takes_focus) {
            response.request_focus();
        }
        hold_arrows(&response);

        if is_selected || response.hovered() {
            let fill = if is_selected { theme.accent_wash } else { theme.control };
            ui.painter().rect(
                rect,
                RADIUS,
                fill,
                theme.edge(is_selected),
                egui::StrokeKind::Inside,
            );
        }
        let left = rect.left() + (row.position[0] as f32 * INDENT).min(rect.width() / 2.0);
        let caret_width = if self.is_flat { GAP } else { theme.row() * 0.75 };
        let caret = Rect::from_x_y_ranges(left..=left + caret_width, rect.y_range());
        if row.has_children {
            let caret = direction::place(caret, rect);
            let toggle = ui.interact(caret, response.id.with("caret"), Sense::CLICK);
            toggle.widget_info(|| {
                WidgetInfo::labeled(
                    Role::Button,
                    true,
                    if is_open {
                        tr!("tree-close", part = dotted())
                    } else {
                        tr!("tree-open", part = dotted())
                    },
                )
            });
            if toggle.clicked() && !self.open.remove(&chosen) {
                self.open.insert(chosen);
            }
            let icon = if is_open { icons::CARET_DOWN } else { direction::closed_icon() };
            ui.painter().text(
                caret.center(),
                Align2::CENTER_CENTER,
                icon,
                theme::sans(12.0),
                theme.quiet,
            );
        }
        let (name, aside) = match (model, view.workspace.library.status(&character.model_name)) {
            (Some(model), _) if chosen.part > 0 => (&model.parts[chosen.part].name, String::new()),
            (Some(_), _) if character.name == character.model_name => {
                (&character.name, String::new())
            }
            (Some(_), _) => (&character.name, character.model_name.to_string()),
            (None, Some(Status::Waiting)) => (&character.name, tr!("tree-loading")),
            (None, _) => (&character.name, format!("{} {}", icons::WARNING, character.model_name)),
        };
        let place = character.place.filter(|_| !self.is_flat && chosen.part == 0);
        let notes = [
            Some(aside).filter(|aside| !aside.is_empty()),
            place.map(|place| format!("· {}", view.workspace.declarations.places[place].name)),
            (self.is_flat && !character.start.group.is_empty()).then(|| icons::GROUP.to_owned()),
            (self.is_flat && character.start.is_locked).then(|| icons::LOCK.to_owned()),
        ];
        let aside = notes.into_iter().flatten().collect::<Vec<_>>().join(" ");
        let name = if chosen.part > 0 { part_label(name) } else { name.to_string() };
        let (font, color) = if is_selected {
            (theme::bold(14.0), theme.accent)
        } else {
            (theme::body(), theme.text)
        };
        let mut left = caret.right();
        for (text, font, color) in
            [(name.as_str(), font, color), (&aside, theme::body(), theme.quiet)]
        {
            let galley = one_line(ui, text, font, color, rect.right() - left - 4.0);
            let width = galley.size().x;
            paint_in_row(ui, rect, left, galley);
            left += width + 5.0;
        }
        focus_ring(ui, &response, rect);
        // A part that is out of sight is pointed at by way of the row that hides it.
        if let Some(Point::Part(meant)) = view.lesson_point()
            && (meant == dotted() || !is_open && meant.starts_with(&(dotted() + ".")))
        {
            view.scroll_to_ring(ui, rect, &dotted());
            view.ring(ui, rect.shrink(5.0), Point::Part(meant));
        }
        response
    }

    fn keys(&mut self, ui: &Ui, view: &View<'_>, rows: &[Row<'_>], index: usize) {
        let row = &rows[index];
        let shifted = |key| self.is_flat && take_key(ui, Modifiers::SHIFT, key);
        let below = rows.get(index + 1).filter(|_| shifted(Key::ArrowDown));
        if let Some(next) = below.or(rows[..index].last().filter(|_| shifted(Key::ArrowUp))) {
            let selected = rows.iter().filter(|row| row.is_among_selected).chain([next]);
            view.emit(BuildAction::Select(selected.map(|row| row.chosen.character).collect()));
            self.takes_focus = true;
        }
        let key = |key| take_key(ui, Modifiers::NONE, key);
        let [back, onward] = direction::arrow_keys();
        let next = if key(Key::ArrowDown)
            || key(onward) && row.has_children && !self.open.insert(row.chosen)
        {
            rows.get(index + 1)
        } else if key(Key::ArrowUp) {
            rows[..index].last()
        } else if key(back) && !(self.open.remove(&row.chosen) && row.has_children) {
            rows[..index].iter().rfind(|above| above.position[0] < row.position[0])
        } else {
            None
        };
        if let Some(next) = next {
            view.emit(Action::SelectPart(next.chosen));
            self.takes_focus = true;
        }
    }
}

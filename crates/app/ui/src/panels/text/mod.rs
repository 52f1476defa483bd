//! The Text tab: the same program, to be typed.

mod buffer;
mod colors;
mod field;
mod keys;
mod page;
mod suggestions;
mod window;

use std::collections::HashMap;

use egui::accesskit::Role;
use egui::{Frame, Id, Label, Rect, RichText, ScrollArea, Stroke, Ui, WidgetInfo, vec2};
use runaway_editor::Action;
use runaway_program::{BlockId, Declarations, Diagnostic, check_text, text};
use runaway_project::{Drafts, Edit};
use runaway_words::tr;

use self::buffer::Buffer;
use self::field::Field;
use self::keys::{Heard, Keys};
use self::suggestions::Suggestions;
use crate::icons;
use crate::theme::{self, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone};

const MOST_MARKED: usize = 1000;
const MOST_LISTED: usize = 3;

#[derive(Default)]
pub struct TextTab {
    buffer: Buffer,
    field: Field,
    keys: Keys,
    /// The workspace's generation that the buffer shows.
    shown: Option<u64>,
    /// The generation that `faults` and `lines` were worked out for.
    checked: Option<u64>,
    /// Each one's block is its line number.
    faults: Vec<Diagnostic>,
    /// The line of each block of the program.
    lines: HashMap<BlockId, u32>,
    suggestions: Suggestions,
    /// A line to put the cursor on.
    going_to: Option<u32>,
}

fn id() -> Id {
    Id::unique("program text")
}

pub fn has_focus(context: &egui::Context) -> bool {
    context.memory(|memory| memory.has_focus(id()))
}

impl TextTab {
    /// The document now says what the buffer does, so the buffer can stay just as it was typed.
    pub fn keep_as_typed(&mut self, generation: u64) {
        self.shown = Some(generation);
        self.checked = None;
    }

    fn follow(&mut self, ui: &Ui, view: &View<'_>) {
        if view.session.is_typing() {
            return;
        }
        let workspace = view.workspace;
        let generation = Some(view.workspace.generation);
        if self.shown != generation {
            // A model's arrival is a new generation too, and must not tidy the text under the
            // student's hands.
            let wanted = workspace.document().text();
            let is_tidier = || {
                let typed = text::parse(self.buffer.text());
                typed.errors.is_empty()
                    && text::print_laid_out(&typed.program.blocks, &typed.layout).text == wanted
            };
            if wanted != self.buffer.text() && !is_tidier() {
                if view.session.is_changed_by_others() {
                    self.buffer.become_text_around_cursor(wanted);
                } else {
                    self.buffer.become_text(wanted);
                }
                self.field.forget_window();
                self.field.sought = has_focus(ui.ctx()).then_some(self.buffer.cursor);
            }
            self.shown = generation;
        }
        if self.checked != generation {
            let parsed = text::parse(self.buffer.text());
            self.faults = check_text(
                &parsed,
                &Declarations::of(&parsed.program, &workspace.library),
                &workspace.library,
            );
            self.faults.retain(|found| !found.fault.is_temporary());
            self.faults.sort_by_key(|fault| fault.is_warning);
            self.faults.truncate(MOST_MARKED);
            let pairs = workspace
                .program()
                .walk()
                .zip(parsed.program.walk())
                .filter(|_| parsed.errors.is_empty());
            self.lines = pairs.map(|(block, typed)| (block.id, typed.id.counter())).collect();
            self.checked = generation;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        self.follow(ui, view);
        drafts(ui, view);
        let met = view.player.faults.iter().filter_map(|fault| {
            Some(Diagnostic {
                block: BlockId(u64::from(*self.lines.get(&fault.block)?)),
                span: Default::default(),
                ..fault.clone()
            })
        });
        let mut faults: Vec<_> = self.faults.iter().cloned().chain(met).collect();
        faults.sort_by_key(|fault| fault.is_warning);

        let whole = ui.available_rect_before_wrap();
        let listed = faults.len().min(MOST_LISTED).min((whole.height() / 130.0) as usize + 1);
        let (editor, list) = whole.split_top_bottom_at_y(whole.bottom() - listed as f32 * 42.0);
        ui.painter().rect_stroke(
            editor,
            RADIUS,
            Stroke::new(1.0, view.theme.line),
            egui::StrokeKind::Inside,
        );
        let mut inner =
            ui.new_child(egui::UiBuilder::new().id_salt("text").max_rect(editor.shrink(2.0)));
        inner.shrink_clip_rect(editor.shrink(2.0));
        ScrollArea::vertical().auto_shrink(false).show_viewport(&mut inner, |ui, viewport| {
            self.editor(ui, viewport, view, &faults, takes_focus);
        });

        for (index, fault) in faults.iter().take(listed).enumerate() {
            let rect = Rect::from_min_size(
                list.min + vec2(0.0, 4.0 + 42.0 * index as f32),
                vec2(list.width(), 38.0),
            );
            let (wash, ink) = if fault.is_warning {
                (view.theme.warning_wash, view.theme.warning)
            } else {
                (view.theme.error_wash, view.theme.error)
            };
            let words =
                tr!("text-fault", line = fault.block.counter() as usize, fault = fault.to_string());
            let mut job = egui::text::LayoutJob::simple(
                format!("{} {words}", icons::WARNING),
                theme::small(),
                ink,
                rect.width() - 14.0,
            );
            job.wrap.max_rows = 2;
            let galley = ui.painter().layout_job(job);
            ui.painter().rect_filled(rect, RADIUS, wash);
            ui.painter().galley(
                rect.left_center() + vec2(7.0, -galley.size().y / 2.0),
                galley,
                ink,
            );
            let response = ui.interact(rect, id().with(index), egui::Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Note, true, &words));
            if response.on_hover_text(&words).clicked() {
                self.going_to = Some(fault.block.counter());
                ui.ctx().request_repaint();
            }
        }
    }

    /// Changes the buffer as the keys and the list of completions say.
    fn hear(&mut self, ui: &Ui, view: &View<'_>, takes_focus: bool) -> Heard {
        let was_at_cursor = self.field.is_at_cursor(&self.buffer);
        self.suggestions.hear_keys(ui);
        let is_completed = self.suggestions.take(&mut self.buffer);
        let going_to = self.going_to.take();
        if let Some(line) = going_to {
            self.buffer.go_to(self.buffer.end_of_line(line));
        }
        if takes_focus || is_completed || going_to.is_some() {
            ui.memory_mut(|memory| memory.request_focus(id()));
        }
        let mut heard = if has_focus(ui.ctx()) {
            self.keys.hear(ui, &mut self.buffer)
        } else {
            Heard::default()
        };
        heard.has_changed |= is_completed;
        if heard.has_changed && (heard.has_reached_far || !was_at_cursor || going_to.is_some()) {
            self.field.forget_window();
        }
        if heard.has_moved || is_completed || going_to.is_some() {
            self.field.sought = Some(self.buffer.cursor);
        } else if let Some(&line) = view.reveal.and_then(|block| self.lines.get(&block)) {
            self.field.sought.get_or_insert_with(|| self.buffer.end_of_line(line));
        }
        heard
    }

    fn editor(
        &mut self,
        ui: &mut Ui,
        viewport: Rect,
        view: &View<'_>,
        faults: &[Diagnostic],
        takes_focus: bool,
    ) {
        let heard = self.hear(ui, view, takes_focus);
        let lights = ui.painter().add(egui::Shape::Noop);
        let shown =
            self.field.show(ui, viewport, &mut self.buffer, view.theme, self.suggestions.is_open());
        let has_changed = heard.has_changed || shown.has_changed;
        if heard.is_new_step {
            view.emit(Action::EndTyping);
        }
        if has_changed {
            view.emit(Action::Type(self.buffer.text().to_owned()));
        }
        if let Some(action) = heard.history {
            view.emit(action);
        }

        let is_on_list = ui
            .ctx()
            .pointer_interact_pos()
            .and_then(|point| ui.ctx().layer_id_at(point))
            .is_some_and(|layer| layer.id == Suggestions::id());
        if shown.has_focus || !is_on_list {
            let cursor = shown.has_focus.then_some(self.buffer.cursor);
            // A completion that has just been taken offers no others.
            let is_typed = has_changed && (heard.has_moved || shown.has_changed);
            self.suggestions.follow(view, self.buffer.text(), cursor, is_typed);
        }
        if let Some(cursor) = shown.cursor {
            self.suggestions.show(ui, cursor);
        }

        let lit =
            view.player.lit.iter().filter_map(|(block, progress)| {
                Some((*self.lines.get(block)?, progress.is_some()))
            });
        ui.painter().set(lights, shown.page.lights(ui, view, lit));
        shown.page.number_lines(ui, view);
        for fault in faults {
            shown.page.underline(ui, view, fault);
        }
    }
}

/// Says so when the text is not the program, or when earlier text is waiting.
fn drafts(ui: &mut Ui, view: &View<'_>) {
    let Drafts { unfinished, set_aside, layout } = &view.workspace.document().drafts;
    let Some((last, earlier)) = set_aside.split_last() else { return };
    Frame::new().fill(view.theme.warning_wash).corner_radius(RADIUS).inner_margin(8).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            ui.add(
                Label::new(
                    RichText::new(tr!("text-set-aside"))
                        .font(theme::small())
                        .color(view.theme.warning),
                )
                .wrap(),
            );
            ui.horizontal(|ui| {
                if Button::new(&tr!("text-bring-back")).show(ui).clicked() {
                    let set_aside = earlier.iter().chain(unfinished).cloned().collect();
                    view.emit(Edit::SetDrafts(Drafts {
                        unfinished: Some(last.clone()),
                        set_aside,
                        layout: layout.clone(),
                    }));
                }
                if Button::new(&tr!("text-discard")).tone(Tone::Bare).destroys(ui) {
                    view.emit(Edit::SetDrafts(Drafts {
                        unfinished: unfinished.clone(),
                        set_aside: earlier.to_vec(),
                        layout: layout.clone(),
                    }));
                }
            });
        },
    );
}

//! The Text tab: the same program, to be typed.

mod colors;
mod page;
mod suggestions;

use std::collections::HashMap;

use egui::accesskit::Role;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Event, EventFilter, Frame, Id, Key, Label, Margin, Rect, RichText, ScrollArea, Stroke,
    TextEdit, Ui, WidgetInfo, vec2,
};
use runaway_editor::Action;
use runaway_program::{BlockId, Declarations, Diagnostic, Fault, check_text, text};
use runaway_project::{Drafts, Edit};
use runaway_words::tr;

use self::page::Page;
use self::suggestions::Suggestions;
use crate::icons;
use crate::theme::{self, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone};

const INDENT: &str = "    ";
const MOST_LISTED: usize = 3;

#[derive(Default)]
pub struct TextTab {
    buffer: String,
    /// The workspace's generation that the buffer shows.
    shown: Option<u64>,
    /// The generation that `faults` and `lines` were worked out for.
    checked: Option<u64>,
    /// Each one's block is its line number.
    faults: Vec<Diagnostic>,
    /// The line of each block of the program.
    lines: HashMap<BlockId, u32>,
    colors: colors::Cache,
    suggestions: Suggestions,
    /// Where the cursor was last seen on screen.
    cursor_place: Option<Rect>,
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
        let workspace = view.workspace;
        let generation = Some(view.workspace.generation);
        if self.shown != generation {
            // A model's arrival is a new generation too, and must not tidy the text under the
            // student's hands.
            let document = workspace.document();
            let typed = text::parse(&self.buffer);
            let is_same = document.drafts.unfinished.is_none()
                && typed.errors.is_empty()
                && text::print(&typed.program) == document.text();
            if !is_same {
                self.buffer = document.text();
                // Or the field's own undo could bring back text from before the blocks changed, or
                // from another project.
                let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
                state.clear_undoer();
                state.store(ui.ctx(), id());
            }
            self.shown = generation;
        }
        if self.checked != generation {
            let parsed = text::parse(&self.buffer);
            self.faults = check_text(
                &parsed,
                &Declarations::of(&parsed.program, &workspace.library),
                &workspace.library,
            );
            self.faults.retain(|found| !matches!(found.fault, Fault::ModelNotHere { .. }));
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
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(&mut inner, |ui| self.editor(ui, view, &faults, takes_focus));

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

    fn editor(&mut self, ui: &mut Ui, view: &View<'_>, faults: &[Diagnostic], takes_focus: bool) {
        self.suggestions.hear_keys(ui);
        let completed = self.suggestions.take(&mut self.buffer);
        let line_end = |line: u32| {
            self.buffer.split_inclusive('\n').take(line as usize).map(str::len).sum::<usize>()
        };
        let sought = self
            .going_to
            .take()
            .map(|line| self.buffer[..line_end(line)].trim_end_matches('\n').len());
        if let Some(cursor) = completed.or(sought) {
            self.put_cursor(ui, cursor);
        }
        if takes_focus || completed.or(sought).is_some() {
            ui.memory_mut(|memory| memory.request_focus(id()));
        }

        if ui.memory(|memory| memory.has_focus(id())) {
            self.carry_indents(ui);
        }

        let gutter = 20 + 8 * (self.buffer.lines().count().max(10).ilog10() as i8 + 1);
        let lights = ui.painter().add(egui::Shape::Noop);
        let mut layouter = |ui: &Ui, typed: &dyn egui::TextBuffer, width: f32| {
            let mut job = self.colors.job(typed.as_str(), view.theme);
            // Breaking only between words would carry a long name away from the indent that says
            // where it belongs.
            job.wrap.max_width = width;
            job.wrap.break_anywhere = true;
            ui.painter().layout_job(job)
        };
        let keys = EventFilter {
            tab: true,
            escape: self.suggestions.is_open(),
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        let frame =
            Frame::NONE.inner_margin(Margin { left: gutter, right: 12, top: 6, bottom: 40 });
        let edit = TextEdit::multiline(&mut self.buffer)
            .id(id())
            .code_editor()
            .event_filter(keys)
            .frame(frame)
            .layouter(&mut layouter);
        let output =
            edit.desired_width(ui.available_width()).min_size(ui.available_size()).show(ui);
        let response = output.response.response.clone().accessible_name(tr!("text-name"));

        let letter = output.cursor_range.map(|range| range.primary);
        let cursor = letter.map(|letter| {
            self.buffer.char_indices().nth(letter.index.0).map_or(self.buffer.len(), |(at, _)| at)
        });
        let is_on_list = ui
            .ctx()
            .pointer_interact_pos()
            .and_then(|point| ui.ctx().layer_id_at(point))
            .is_some_and(|layer| layer.id == Suggestions::id());
        if response.has_focus() || !is_on_list {
            self.suggestions.follow(
                view,
                &self.buffer,
                cursor.filter(|_| response.has_focus()),
                response.changed(),
            );
        }

        if response.changed() || completed.is_some() {
            view.emit(Action::Type(self.buffer.clone()));
        }

        let page = Page::new(&output);
        self.cursor_place = letter.map(|letter| page.letter(letter.index.0)).or(self.cursor_place);
        if let Some(place) = self.cursor_place {
            self.suggestions.show(ui, place);
        }
        let revealed = view.reveal.and_then(|block| page.line(*self.lines.get(&block)?));
        if let Some(rect) = sought.and(self.cursor_place).or(revealed) {
            ui.scroll_to_rect(rect.expand2(vec2(0.0, 30.0)), None);
        }
        let lit =
            view.player.lit.iter().filter_map(|(block, progress)| {
                Some((*self.lines.get(block)?, progress.is_some()))
            });
        ui.painter().set(lights, page.lights(ui, view, lit));
        page.number_lines(ui, view);
        for fault in faults.iter().take(200) {
            page.underline(ui, view, fault);
        }
    }

    /// `at` counts in bytes.
    fn put_cursor(&self, ui: &Ui, at: usize) {
        let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(
            self.buffer[..at].chars().count(),
        ))));
        state.store(ui.ctx(), id());
    }

    /// Follows each Enter with the indent of the line that it ends, or a deeper one after a colon.
    fn carry_indents(&self, ui: &Ui) {
        let range =
            TextEdit::load_state(ui.ctx(), id()).and_then(|state| state.cursor.char_range());
        let Some(cursor) = range
            .filter(|_| ui.input(|input| input.key_pressed(Key::Enter)))
            .map(|range| range.sorted_cursors()[0])
        else {
            return;
        };
        let before: String = self.buffer.chars().take(cursor.index.0).collect();
        let mut line = before.rsplit('\n').next().unwrap_or_default().to_owned();
        // On a slow computer, several keys arrive in one frame.
        let follow = |event: Event| {
            let indent = match &event {
                Event::Text(typed) => {
                    line += typed;
                    None
                }
                Event::Key { key: Key::Enter, pressed: true, .. } => {
                    let last = text::tokens(&line)
                        .into_iter()
                        .rfind(|token| !matches!(token.kind, text::TokenKind::Comment(_)));
                    line.truncate(line.len() - line.trim_start().len());
                    line += if last.is_some_and(|token| token.is(":")) { INDENT } else { "" };
                    Some(Event::Text(line.clone()))
                }
                _ => None,
            };
            [event].into_iter().chain(indent)
        };
        ui.input_mut(|input| {
            input.events = std::mem::take(&mut input.events).into_iter().flat_map(follow).collect();
        });
    }
}

/// Says so when the text is not the program, or when earlier text is waiting.
fn drafts(ui: &mut Ui, view: &View<'_>) {
    let Drafts { unfinished, set_aside } = &view.workspace.document().drafts;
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
                    }));
                }
                if Button::new(&tr!("text-discard")).tone(Tone::Bare).show(ui).clicked() {
                    view.emit(Edit::SetDrafts(Drafts {
                        unfinished: unfinished.clone(),
                        set_aside: earlier.to_vec(),
                    }));
                }
            });
        },
    );
}

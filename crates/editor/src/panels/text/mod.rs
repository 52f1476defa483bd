//! The Text tab: the same program, to be typed.

mod colors;
mod completion;

use std::collections::HashMap;

use egui::accesskit::Role;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{CompletionPopup, Suggestion, TextEditOutput};
use egui::{
    Align2, Frame, Id, Key, Label, Margin, Pos2, Rect, RichText, ScrollArea, Stroke, TextEdit, Ui, WidgetInfo, pos2,
    vec2,
};
use runaway_program::{BlockId, Declarations, Diagnostic, Fault, Name, check_text, text};
use runaway_project::{Drafts, Edit};
use runaway_words::tr;

use crate::actions::Action;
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
    /// The text before the cursor on its line, and what might follow it.
    suggested: (String, Vec<Suggestion>),
    /// A line to put the cursor on.
    going_to: Option<u32>,
}

fn id() -> Id {
    Id::unique("program text")
}

impl TextTab {
    /// The document now says what the buffer does, so the buffer can stay just as it was typed.
    pub fn keep_as_typed(&mut self, generation: u64) {
        (self.shown, self.checked) = (Some(generation), None);
    }

    fn follow(&mut self, view: &View<'_>) {
        let (workspace, generation) = (view.workspace, Some(view.workspace.generation));
        if self.shown != generation {
            // A model's arrival is a new generation too, and must not tidy the text under the student's hands.
            let (document, typed) = (workspace.document(), text::parse(&self.buffer));
            let is_same = document.drafts.unfinished.is_none()
                && typed.errors.is_empty()
                && text::print(&typed.program) == document.text();
            self.buffer = if is_same { std::mem::take(&mut self.buffer) } else { document.text() };
            self.shown = generation;
        }
        if self.checked != generation {
            let parsed = text::parse(&self.buffer);
            self.faults =
                check_text(&parsed, &Declarations::of(&parsed.program, &workspace.library), &workspace.library);
            self.faults.retain(|found| !matches!(found.fault, Fault::ModelNotHere { .. }));
            let pairs = workspace.program().walk().zip(parsed.program.walk()).filter(|_| parsed.errors.is_empty());
            self.lines = pairs.map(|(block, typed)| (block.id, typed.id.0)).collect();
            self.checked = generation;
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        self.follow(view);
        drafts(ui, view);
        let met = view.player.faults.iter().filter_map(|fault| {
            Some(Diagnostic {
                block: BlockId(*self.lines.get(&fault.block)?),
                span: Default::default(),
                ..fault.clone()
            })
        });
        let mut faults: Vec<_> = self.faults.iter().cloned().chain(met).collect();
        faults.sort_by_key(|fault| fault.is_warning);

        let whole = ui.available_rect_before_wrap();
        let listed = faults.len().min(MOST_LISTED).min((whole.height() / 130.0) as usize + 1);
        let (editor, list) = whole.split_top_bottom_at_y(whole.bottom() - listed as f32 * 42.0);
        ui.painter().rect_stroke(editor, RADIUS, Stroke::new(1.0, view.theme.line), egui::StrokeKind::Inside);
        let mut inner = ui.new_child(egui::UiBuilder::new().id_salt("text").max_rect(editor.shrink(2.0)));
        inner.shrink_clip_rect(editor.shrink(2.0));
        ScrollArea::both().auto_shrink(false).show(&mut inner, |ui| self.editor(ui, view, &faults, takes_focus));

        for (index, fault) in faults.iter().take(listed).enumerate() {
            let rect = Rect::from_min_size(list.min + vec2(0.0, 4.0 + 42.0 * index as f32), vec2(list.width(), 38.0));
            let (wash, ink) = if fault.is_warning {
                (view.theme.warning_wash, view.theme.warning)
            } else {
                (view.theme.error_wash, view.theme.error)
            };
            let words = tr!("text-fault", line = fault.block.0 as usize, fault = fault.to_string());
            let mut job = egui::text::LayoutJob::simple(
                format!("{} {words}", icons::WARNING),
                theme::small(),
                ink,
                rect.width() - 14.0,
            );
            job.wrap.max_rows = 2;
            let galley = ui.painter().layout_job(job);
            ui.painter().rect_filled(rect, RADIUS, wash);
            ui.painter().galley(rect.left_center() + vec2(7.0, -galley.size().y / 2.0), galley, ink);
            let response = ui.interact(rect, id().with(index), egui::Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Note, true, &words));
            if response.on_hover_text(&words).clicked() {
                self.going_to = Some(fault.block.0);
                ui.ctx().request_repaint();
            }
        }
    }

    fn editor(&mut self, ui: &mut Ui, view: &View<'_>, faults: &[Diagnostic], takes_focus: bool) {
        let gutter = 16.0 + 8.0 * (self.buffer.lines().count().max(10).ilog10() + 1) as f32;
        let lights = ui.painter().add(egui::Shape::Noop);
        let Self { buffer, colors, suggested, .. } = self;
        let mut layouter = |ui: &Ui, typed: &dyn egui::TextBuffer, _: f32| {
            ui.painter().layout_job(colors.job(typed.as_str(), view.theme))
        };
        let margin = Margin { left: gutter as i8 + 4, right: 12, top: 6, bottom: 40 };
        let edit =
            TextEdit::multiline(buffer).code_editor().frame(Frame::NONE.inner_margin(margin)).layouter(&mut layouter);
        let edit = edit.desired_width(f32::INFINITY).min_size(ui.available_size());
        let popup = CompletionPopup::new(id()).word_boundary(|letter| !Name::can_go_on_with(letter));
        let mut output = popup.show(ui, edit, |query| completion::suggest(view, query, suggested)).text_edit;
        let response = output.response.response.clone().accessible_name(tr!("text-name"));

        if response.changed() {
            if ui.input(|input| input.key_pressed(Key::Enter)) {
                self.carry_indent(ui, &mut output);
            }
            view.emit(Action::Type(self.buffer.clone()));
        }
        let row = |line: u32| {
            output
                .galley
                .rows
                .get(line.checked_sub(1)? as usize)
                .map(|row| (row, row.rect().translate(output.galley_pos.to_vec2())))
        };
        let revealed = view.reveal.and_then(|block| self.lines.get(&block).copied());
        if let Some((_, rect)) = self.going_to.or(revealed).and_then(row) {
            ui.scroll_to_rect(rect.with_max_x(rect.left()).expand2(vec2(gutter + 8.0, 30.0)), None);
        }
        if let Some(line) = self.going_to.take() {
            let start = self.buffer.split('\n').take(line as usize).map(|line| line.chars().count() + 1).sum::<usize>();
            output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(start.saturating_sub(1)))));
            output.state.clone().store(ui.ctx(), id());
            response.request_focus();
        }
        if takes_focus {
            response.request_focus();
        }

        let across = ui.clip_rect().x_range();
        let lit =
            view.player.lit.iter().filter_map(|(block, progress)| Some((row(*self.lines.get(block)?)?.1, progress)));
        let band = |(rect, progress): (Rect, &Option<f32>)| {
            let strength = if progress.is_some() { 0.4 } else { 0.15 } * if view.theme.is_dark { 0.55 } else { 1.0 };
            egui::Shape::rect_filled(
                Rect::from_x_y_ranges(across, rect.y_range()),
                0.0,
                theme::RUNNING.gamma_multiply(strength),
            )
        };
        ui.painter().set(lights, lit.map(band).collect::<Vec<_>>());
        for (line, (_, rect)) in (1..)
            .map_while(|line| Some((line, row(line)?)))
            .filter(|(_, (_, rect))| rect.y_range().intersects(ui.clip_rect().y_range()))
        {
            ui.painter().text(
                pos2(output.galley_pos.x - 12.0, rect.center().y),
                Align2::RIGHT_CENTER,
                line,
                theme::sans(11.5),
                view.theme.quiet,
            );
        }
        for fault in faults.iter().take(200) {
            let Some((row, rect)) = row(fault.block.0) else { continue };
            let letters = fault.letters(&row.text());
            let x = |letter: usize| rect.left() + row.glyphs.get(letter).map_or(rect.width(), |glyph| glyph.pos.x);
            let color = if fault.is_warning { view.theme.warning } else { view.theme.error };
            ui.painter().line(
                squiggle(x(letters.start), x(letters.end).max(x(letters.start) + 8.0), rect.bottom() - 2.0),
                Stroke::new(1.3, color),
            );
        }
    }

    /// A new line starts under the last one, or further in after a colon.
    fn carry_indent(&mut self, ui: &Ui, output: &mut TextEditOutput) {
        let Some(cursor) = output.cursor_range.map(|range| range.primary.index.0) else { return };
        let at = self.buffer.char_indices().nth(cursor).map_or(self.buffer.len(), |(at, _)| at);
        let Some(last) = self.buffer[..at].strip_suffix('\n').and_then(|before| before.rsplit('\n').next()) else {
            return;
        };
        let opens = text::tokens(last)
            .iter()
            .rfind(|token| !matches!(token.kind, text::TokenKind::Comment(_)))
            .is_some_and(|token| token.is(":"));
        let indent = last[..last.len() - last.trim_start().len()].to_owned() + if opens { INDENT } else { "" };
        self.buffer.insert_str(at, &indent);
        output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(cursor + indent.chars().count()))));
        output.state.clone().store(ui.ctx(), id());
    }
}

fn squiggle(left: f32, right: f32, y: f32) -> Vec<Pos2> {
    (0..=((right - left) / 2.5).min(800.0) as u16)
        .map(|step| pos2(left + 2.5 * f32::from(step), y + f32::from(step % 2) * 2.0))
        .collect()
}

/// Says so when the text is not the program, or when earlier text is waiting.
fn drafts(ui: &mut Ui, view: &View<'_>) {
    let Drafts { unfinished, set_aside } = &view.workspace.document().drafts;
    let Some((last, earlier)) = set_aside.split_last() else { return };
    Frame::new().fill(view.theme.warning_wash).corner_radius(RADIUS).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(RichText::new(tr!("text-set-aside")).font(theme::small()).color(view.theme.warning)).wrap());
        ui.horizontal(|ui| {
            if Button::new(&tr!("text-bring-back")).show(ui).clicked() {
                let set_aside = earlier.iter().chain(unfinished).cloned().collect();
                view.emit(Edit::SetDrafts(Drafts { unfinished: Some(last.clone()), set_aside }));
            }
            if Button::new(&tr!("text-discard")).tone(Tone::Bare).show(ui).clicked() {
                view.emit(Edit::SetDrafts(Drafts { unfinished: unfinished.clone(), set_aside: earlier.to_vec() }));
            }
        });
    });
}

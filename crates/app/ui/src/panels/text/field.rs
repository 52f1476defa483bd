//! Shows the buffer in egui's text field, a window of it at a time.

use egui::style::ScrollAnimation;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{EventFilter, Frame, Margin, Rect, TextEdit, Ui, vec2};
use runaway_words::tr;

use super::buffer::Buffer;
use super::colors::{self, LINE_HEIGHT};
use super::id;
use super::page::Page;
use super::window::{Middle, Window};
use crate::scripts;
use crate::theme::{self, Theme};

/// The window moves on when the view is this near to one of its ends.
const SPARE_HEIGHT: f32 = 10.0 * LINE_HEIGHT;
const RIGHT_MARGIN: i8 = 12;

#[derive(Default)]
pub struct Field {
    /// `None` when the text has changed outside it.
    window: Option<Window>,
    /// The window's, as it was last laid out.
    height: f32,
    colors: colors::Cache,
    /// The next frame is to bring this byte into view.
    pub sought: Option<usize>,
}

pub struct Shown {
    pub page: Page,
    pub has_focus: bool,
    pub has_changed: bool,
    /// On screen. `None` if it is far out of view.
    pub cursor: Option<Rect>,
}

impl Field {
    pub fn forget_window(&mut self) {
        self.window = None;
    }

    /// Whether a few keys at the cursor would change only what is in the window.
    pub fn is_at_cursor(&self, buffer: &Buffer) -> bool {
        self.window.is_some_and(|window| window.is_well_around(buffer.cursor, buffer.text()))
    }

    fn gutter(&self) -> i8 {
        20 + 8 * (self.window.map_or(0, |window| window.lines).max(10).ilog10() as i8 + 1)
    }

    /// `viewport` is what is in view of the whole text's height.
    fn window(&mut self, ui: &Ui, viewport: Rect, text: &str) -> Window {
        let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&theme::code(), '0'));
        let width = ui.available_width() - f32::from(self.gutter() + RIGHT_MARGIN);
        let columns = (width / letter).max(1.0) as usize;
        let serves = |window: &Window| {
            let top = window.rows_above as f32 * LINE_HEIGHT;
            let covers_view = || {
                (window.rows_above == 0 || viewport.top() > top + SPARE_HEIGHT)
                    && (window.rows_below == 0
                        || viewport.bottom() < top + self.height - SPARE_HEIGHT)
            };
            window.columns == columns
                && !window.is_outgrown(text)
                && self.sought.map_or_else(covers_view, |byte| window.is_well_around(byte, text))
        };
        let in_view = Middle::Row((viewport.center().y / LINE_HEIGHT) as usize);
        let new = || Window::new(text, columns, self.sought.map_or(in_view, Middle::Byte));
        *self.window.insert(self.window.filter(serves).unwrap_or_else(new))
    }

    /// With `holds_escape`, Escape does not take the keyboard from it.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        viewport: Rect,
        buffer: &mut Buffer,
        theme: Theme,
        holds_escape: bool,
    ) -> Shown {
        let window = self.window(ui, viewport, buffer.text());
        let range = window.range(buffer.text());
        let mut part = buffer.text()[range.clone()].to_owned();
        let letter_at = |part: &str, byte: usize| {
            part[..byte.clamp(range.start, range.end) - range.start].chars().count()
        };
        let given = [buffer.anchor, buffer.cursor].map(|byte| letter_at(&part, byte));
        let sought = self.sought.take().map(|byte| letter_at(&part, byte));
        select(ui, given);

        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(window.rows_above as f32 * LINE_HEIGHT);
        let output = self.edit(ui, &mut part, viewport.height(), theme, holds_escape);
        ui.add_space(window.rows_below as f32 * LINE_HEIGHT);
        self.height = output.galley.size().y;
        let response = output.response.response.clone().accessible_name(tr!("text-name"));

        let has_changed = response.changed();
        if has_changed {
            buffer.replace(range.clone(), &part);
        }
        // An end of the selection that is beyond the window stays there, unless the field moved it.
        let found = output.state.cursor.char_range().map_or(given, ends);
        let is_collapsed = found != given && found[0] == found[1];
        for (end, (found, given)) in
            [&mut buffer.anchor, &mut buffer.cursor].into_iter().zip(found.into_iter().zip(given))
        {
            if has_changed || is_collapsed || found != given {
                *end =
                    range.start + part.char_indices().nth(found).map_or(part.len(), |(at, _)| at);
            }
        }

        let page = Page::new(&output, window);
        if let Some(letter) = sought {
            let letter = if found == given { letter } else { found[1] };
            let place = page.letter(letter).expand2(vec2(0.0, LINE_HEIGHT));
            ui.scroll_to_rect_animation(place, None, ScrollAnimation::none());
        }
        let is_in_window = (range.start..=range.start + part.len()).contains(&buffer.cursor);
        let cursor = is_in_window.then(|| page.letter(found[1]));
        Shown { page, has_focus: response.has_focus(), has_changed, cursor }
    }

    fn edit(
        &mut self,
        ui: &mut Ui,
        part: &mut String,
        least_height: f32,
        theme: Theme,
        holds_escape: bool,
    ) -> TextEditOutput {
        let margin = Margin { left: self.gutter(), right: RIGHT_MARGIN, top: 6, bottom: 40 };
        let left = ui.cursor().left() + f32::from(margin.left);
        let mut layouter = |ui: &Ui, typed: &dyn egui::TextBuffer, width: f32| {
            let mut job = self.colors.job(typed.as_str(), theme);
            // Breaking only between words would carry a long name away from the indent that says
            // where it belongs. But half of an Arabic word would be the wrong half.
            job.wrap.max_width = width;
            job.wrap.break_anywhere = !scripts::has_any(typed.as_str());
            scripts::for_editing(ui, ui.painter().layout_job(job), left)
        };
        // The field does not see most typing, so its cursor would blink in the middle of a word.
        ui.visuals_mut().text_cursor.blink = false;
        let keys = EventFilter {
            tab: true,
            escape: holds_escape,
            horizontal_arrows: true,
            vertical_arrows: true,
        };
        TextEdit::multiline(part)
            .id(id())
            .code_editor()
            .event_filter(keys)
            .frame(Frame::NONE.inner_margin(margin))
            .layouter(&mut layouter)
            .desired_width(ui.available_width())
            .min_size(vec2(ui.available_width(), least_height))
            .show(ui)
    }
}

/// The anchor and the cursor, in letters.
fn ends(range: CCursorRange) -> [usize; 2] {
    [range.secondary.index.0, range.primary.index.0]
}

fn select(ui: &Ui, [anchor, cursor]: [usize; 2]) {
    let mut state = TextEdit::load_state(ui.ctx(), id()).unwrap_or_default();
    if state.cursor.char_range().map(ends) != Some([anchor, cursor]) {
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(anchor), CCursor::new(cursor))));
    }
    // Undo is the editor's, so the field's own would only take memory.
    state.clear_undoer();
    state.store(ui.ctx(), id());
}

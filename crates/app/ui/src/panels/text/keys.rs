//! The keys that change the text. egui's field sees only the rows near the view, and knows nothing
//! of indents or of the editor's history, so it is left with moving the cursor and composing
//! letters.

use egui::{Event, Key, Ui};
use runaway_editor::Action;
use runaway_program::text;

use super::buffer::Buffer;

const PAGE_LINES: isize = 20;

enum Stroke {
    Insert(String),
    Enter,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Cut,
    Copy,
    SelectAll,
    /// To the start or the end of the selection.
    Collapse {
        is_to_end: bool,
    },
    /// By so many lines, or as far as there are.
    Leap {
        lines: isize,
        selects: bool,
    },
    Undo,
    Redo,
}

impl Stroke {
    fn erases_selection(&self) -> bool {
        matches!(self, Self::Insert(_) | Self::Enter | Self::Backspace | Self::Delete | Self::Cut)
    }
}

/// What the keys of one frame did.
#[derive(Default)]
pub struct Heard {
    pub has_changed: bool,
    /// The first change took away a selection, so Undo must be able to go back to just before it.
    pub is_new_step: bool,
    /// They may have changed more than the selection and the letters beside it.
    pub has_reached_far: bool,
    /// The cursor is to be brought into view.
    pub has_moved: bool,
    /// Undo or Redo, to come after what was typed.
    pub history: Option<Action>,
}

#[derive(Default)]
pub struct Keys {
    /// On a slow computer, several keys arrive in one frame. These came after one that has yet to
    /// take effect.
    waiting: Vec<Event>,
}

fn stroke(event: &Event, has_selection: bool) -> Option<Stroke> {
    Some(match *event {
        Event::Text(ref typed) if typed != "\n" && typed != "\r" => Stroke::Insert(typed.clone()),
        Event::Paste(ref pasted) if !pasted.is_empty() => {
            Stroke::Insert(text::lines(pasted).collect::<Vec<_>>().join("\n"))
        }
        Event::Cut => Stroke::Cut,
        Event::Copy => Stroke::Copy,
        Event::Key { key, pressed: true, modifiers, .. } => {
            let is_plain = !(modifiers.alt || modifiers.ctrl || modifiers.command);
            // AltGr arrives as Ctrl and Alt.
            let is_command = modifiers.command && !modifiers.alt;
            let leap = |lines| Stroke::Leap { lines, selects: modifiers.shift };
            match key {
                Key::Enter if is_plain => Stroke::Enter,
                Key::Tab if modifiers.shift => Stroke::BackTab,
                Key::Tab => Stroke::Tab,
                Key::Backspace if is_plain || has_selection => Stroke::Backspace,
                Key::Delete if is_plain || has_selection => Stroke::Delete,
                Key::ArrowLeft | Key::ArrowRight if has_selection && modifiers.is_none() => {
                    Stroke::Collapse { is_to_end: key == Key::ArrowRight }
                }
                Key::A if is_command => Stroke::SelectAll,
                Key::Z if is_command && !modifiers.shift => Stroke::Undo,
                Key::Z | Key::Y if is_command => Stroke::Redo,
                Key::Home | Key::ArrowUp if is_command => leap(isize::MIN),
                Key::End | Key::ArrowDown if is_command => leap(isize::MAX),
                Key::PageUp => leap(-PAGE_LINES),
                Key::PageDown => leap(PAGE_LINES),
                _ => return None,
            }
        }
        _ => return None,
    })
}

/// Whether egui's field may move the cursor or change the text for it.
fn is_fields(event: &Event) -> bool {
    use Key::*;
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            // As in Emacs, some letters delete with Ctrl, and on a Mac others move.
            let is_emacs = modifiers.ctrl && (matches!(key, H | K | U | W) || !modifiers.command);
            let is_arrow = matches!(key, ArrowUp | ArrowDown | ArrowLeft | ArrowRight);
            is_emacs || is_arrow || matches!(key, Home | End | Backspace | Delete)
        }
        other => matches!(other, Event::Ime(_)),
    }
}

impl Keys {
    /// Call before the field is shown, while it has the keyboard.
    pub fn hear(&mut self, ui: &Ui, buffer: &mut Buffer) -> Heard {
        let mut events = std::mem::take(&mut self.waiting);
        events.append(&mut ui.input_mut(|input| std::mem::take(&mut input.events)));
        let mut heard = Heard::default();
        let mut left = Vec::new();
        for event in events {
            let stroke = stroke(&event, !buffer.selection().is_empty());
            let erases = !buffer.selection().is_empty()
                && stroke.as_ref().is_some_and(Stroke::erases_selection);
            let is_overtaking =
                stroke.is_some() && left.iter().any(is_fields) || erases && heard.has_changed;
            let is_queued = !self.waiting.is_empty() || heard.history.is_some();
            if is_overtaking || is_queued && (stroke.is_some() || is_fields(&event)) {
                self.waiting.push(event);
                ui.ctx().request_repaint();
            } else if let Some(stroke) = stroke {
                heard.is_new_step |= erases;
                heard.apply(stroke, ui, buffer);
            } else {
                heard.has_moved |= is_fields(&event);
                left.push(event);
            }
        }
        ui.input_mut(|input| input.events = left);
        heard
    }
}

impl Heard {
    fn apply(&mut self, stroke: Stroke, ui: &Ui, buffer: &mut Buffer) {
        let selected = &buffer.text()[buffer.selection()];
        if matches!(stroke, Stroke::Cut | Stroke::Copy) && !selected.is_empty() {
            ui.copy_text(selected.to_owned());
        }
        self.has_reached_far |= !selected.is_empty() || matches!(stroke, Stroke::BackTab);
        let end = buffer.text().len();
        match stroke {
            Stroke::Insert(typed) => buffer.insert(&typed),
            Stroke::Enter => buffer.break_line(),
            Stroke::Tab => buffer.indent(),
            Stroke::BackTab => buffer.outdent(),
            Stroke::Backspace => buffer.backspace(),
            Stroke::Delete => buffer.delete(),
            Stroke::Cut => buffer.insert(""),
            Stroke::Copy => return,
            Stroke::SelectAll => {
                buffer.anchor = 0;
                buffer.cursor = end;
                return;
            }
            Stroke::Collapse { is_to_end } => {
                let selection = buffer.selection();
                buffer.go_to(if is_to_end { selection.end } else { selection.start });
                self.has_reached_far = true;
                self.has_moved = true;
                return;
            }
            Stroke::Leap { lines, selects } => {
                buffer.cursor = buffer.lines_from_cursor(lines);
                buffer.anchor = if selects { buffer.anchor } else { buffer.cursor };
                self.has_reached_far = true;
                self.has_moved = true;
                return;
            }
            Stroke::Undo | Stroke::Redo => {
                let is_undo = matches!(stroke, Stroke::Undo);
                self.history = Some(if is_undo { Action::Undo } else { Action::Redo });
                return;
            }
        }
        self.has_changed = true;
        self.has_moved = true;
    }
}

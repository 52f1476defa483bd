//! Keeps the keyboard somewhere. egui drops the focus when Escape is pressed, or the focused thing
//! goes away.

use egui::{Context, Event, FocusDirection, Id, Order, Popup};

#[derive(Default)]
pub struct Focus {
    /// The last thing on the page itself, not in a menu or a dialog, that had the keyboard.
    home: Option<Id>,
    /// The last press was of a key, not of a pointer.
    pub is_by_keyboard: bool,
    /// Keys have moved the focus since the mouse last moved.
    pub is_pointing: bool,
    frames_lost: u8,
    /// What had the keyboard in the last frame, and whether a dialog was open.
    seen: (Option<Id>, bool),
}

impl Focus {
    /// Call before the panels. Returns true if the focus is lost and the caller must place it.
    pub fn keep(&mut self, context: &Context, has_dialog: bool) -> bool {
        let presses = |event: &Event| match event {
            Event::Key { pressed: true, .. } => Some(true),
            Event::PointerButton { .. } => Some(false),
            _ => None,
        };
        // The raw events still have the keys that were taken as shortcuts.
        self.is_by_keyboard = context
            .input(|input| input.raw.events.iter().rev().find_map(presses))
            .unwrap_or(self.is_by_keyboard);
        let is_on_page = |id: &Id| {
            context
                .read_response(*id)
                .is_some_and(|response| response.layer_id.order == Order::Background)
        };
        let focused = context.memory(|memory| memory.focused());
        let is_move = |event: &Event| matches!(event, Event::PointerMoved(_));
        self.is_pointing |= self.is_by_keyboard && focused != self.seen.0;
        self.is_pointing &= !context.input(|input| input.events.iter().any(is_move));
        // A text field is never home, since Escape is the way out of one.
        let is_in_field = context.text_edit_focused() || super::text::has_focus(context);
        self.home = focused.filter(|id| is_on_page(id) && !is_in_field).or(self.home);
        let is_lost = self.is_by_keyboard && focused.is_none_or(|id| has_dialog && is_on_page(&id));
        let is_same_loss =
            std::mem::replace(&mut self.seen, (focused, has_dialog)) == (focused, has_dialog);
        self.frames_lost = if is_lost && is_same_loss {
            self.frames_lost.saturating_add(1)
        } else {
            is_lost.into()
        };

        // The panels get a few frames to place it themselves.
        const PATIENCE: u8 = 3;
        if (1..=PATIENCE).contains(&self.frames_lost) {
            context.request_repaint();
        }
        match self.home.filter(is_on_page) {
            _ if self.frames_lost != PATIENCE => {}
            _ if has_dialog => return true,
            _ if Popup::is_any_open(context) => {
                context.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
            }
            Some(home) => context.memory_mut(|memory| memory.request_focus(home)),
            None => return self.home.is_some(),
        }
        false
    }
}

//! Giving the stage the page to itself, and the page the whole screen if the browser allows.

use egui::{Key, Popup, Ui};
use runaway_platform::Page;

#[derive(Default)]
pub struct FullScreen {
    is_on: bool,
    /// The browser had given the page the whole screen, when it was last asked.
    was_granted: bool,
}

impl FullScreen {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn set(&mut self, is_on: bool, page: &dyn Page) {
        self.is_on = is_on;
        page.set_full_screen(is_on);
    }

    /// It ends with Escape, or when the browser leaves its own full screen.
    pub fn watch(&mut self, ui: &Ui, page: &dyn Page) {
        let is_granted = page.is_full_screen();
        let has_left = std::mem::replace(&mut self.was_granted, is_granted) && !is_granted;
        let is_escaped = self.is_on
            && !Popup::is_any_open(ui.ctx())
            && ui.input(|input| input.key_pressed(Key::Escape));
        if is_escaped || has_left {
            self.set(false, page);
        }
    }
}

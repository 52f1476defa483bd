//! Asks for a name.

use egui::{Id, Key, Ui};
use runaway_editor::{Naming, Workspace};
use runaway_words::tr;

use crate::forms::alert;
use crate::view::View;
use crate::widgets::{Button, Tone, field, focus_and_select};

pub struct Prompt {
    naming: Naming,
    text: String,
    refusal: Option<String>,
    has_had_focus: bool,
}

impl Prompt {
    /// `now` is the name that it has, if any.
    pub fn new(naming: Naming, now: String, workspace: &Workspace) -> Self {
        let text = naming.suggestion(workspace).map_or(now, |name| name.to_string());
        Self { naming, text, refusal: None, has_had_focus: false }
    }

    pub fn title(&self) -> String {
        self.naming.title()
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let id = Id::unique("name field");
        if !self.has_had_focus {
            focus_and_select(ui.ctx(), id, &self.text);
        }
        let response = field(ui, id, &mut self.text, &tr!("name-field"), ui.available_width());
        let mut is_entered = self.has_had_focus
            && response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        self.has_had_focus |= response.has_focus();
        if let Some(why) = &self.refusal {
            alert(ui, why);
        }
        let mut is_cancelled = false;
        ui.horizontal(|ui| {
            is_entered |=
                Button::new(&tr!("dialog-ok")).tone(Tone::Primary).width(88.0).show(ui).clicked();
            is_cancelled = Button::new(&tr!("dialog-cancel")).show(ui).clicked();
        });
        if is_entered {
            let action = self.naming.action(&self.text, view.workspace);
            self.refusal =
                action.map(|action| view.emit(action)).err().map(|refusal| refusal.to_string());
            self.has_had_focus = false;
        }
        is_cancelled || is_entered && self.refusal.is_none()
    }
}

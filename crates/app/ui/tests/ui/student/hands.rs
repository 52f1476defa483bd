//! Sends the events that a browser would for the mouse, the keys, a finger and dropped files.

use egui::accesskit::Role;
use egui::{
    Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchDeviceId, TouchId, TouchPhase,
    Vec2, vec2,
};

use super::{Query, Student, Target, block, button, menu_item, tab, with_role};

impl Student {
    #[track_caller]
    pub fn hover(&mut self, target: impl Into<Target>) -> &mut Self {
        self.pointer = self.point(target);
        self.send([Event::PointerMoved(self.pointer)])
    }

    fn button_event(&self, pressed: bool) -> Event {
        Event::PointerButton {
            pos: self.pointer,
            button: PointerButton::Primary,
            pressed,
            modifiers: self.held,
        }
    }

    /// Presses the mouse's button, and keeps it down.
    #[track_caller]
    pub fn grab(&mut self, target: impl Into<Target>) -> &mut Self {
        let press = self.hover(target).button_event(true);
        self.send([press])
    }

    /// Runs only the frame that takes the release.
    pub fn release(&mut self) -> &mut Self {
        self.send([self.button_event(false)])
    }

    #[track_caller]
    pub fn click(&mut self, target: impl Into<Target>) -> &mut Self {
        self.grab(target).release().frames(3)
    }

    /// Two clicks at one point, a third of a second apart, whatever comes to be there.
    #[track_caller]
    pub fn double_click(&mut self, target: impl Into<Target>) -> &mut Self {
        let point = self.frames(12).point(target);
        self.click(point).click(point).frames(12)
    }

    /// A button.
    #[track_caller]
    pub fn press(&mut self, name: &str) -> &mut Self {
        self.click(button(name))
    }

    /// A tab of the palette.
    #[track_caller]
    pub fn turn_to(&mut self, name: &str) -> &mut Self {
        self.click(tab(name))
    }

    /// A block of the program.
    #[track_caller]
    pub fn select(&mut self, name: &str) -> &mut Self {
        self.click(block(name).edge(0.5))
    }

    /// A row of the open menu.
    #[track_caller]
    pub fn choose(&mut self, name: &str) -> &mut Self {
        let menu = with_role(&[Role::Menu, Role::ListBox], "*");
        if self.finds(menu_item(name)).has(menu.clone()) {
            self.scroll_to(&menu_item(name), &menu);
        }
        self.click(menu_item(name))
    }

    #[track_caller]
    pub fn play_to_end(&mut self) -> &mut Self {
        self.press("Play").sees("*The program has finished.*")
    }

    /// A drag that has not been let go.
    #[track_caller]
    pub fn carry(&mut self, from: impl Into<Target>, to: impl Into<Target>) -> &mut Self {
        let from = self.point(from);
        let to = self.point(to);
        self.grab(from);
        for share in [0.3, 0.7, 1.0] {
            self.hover(from.lerp(to, share)).frames(1);
        }
        self
    }

    #[track_caller]
    pub fn drag(&mut self, from: impl Into<Target>, to: impl Into<Target>) -> &mut Self {
        self.carry(from, to).release().frames(3)
    }

    #[track_caller]
    pub fn drag_by(&mut self, from: impl Into<Target>, across: f32, down: f32) -> &mut Self {
        let from = self.point(from);
        self.drag(from, from + vec2(across, down))
    }

    /// Turns the wheel over the list until the item is inside it.
    #[track_caller]
    pub fn scroll_to(&mut self, item: &Query, list: &Query) {
        for _ in 0..20 {
            let rect = self.rect(item.clone());
            let room = self.rect(list.clone());
            let beyond =
                (rect.bottom() - room.bottom()).max(0.0) - (room.top() - rect.top()).max(0.0);
            if beyond.abs() < 2.0 {
                return;
            }
            let delta = vec2(0.0, -beyond - 50.0 * beyond.signum());
            self.hover(room.max - Vec2::splat(20.0)).wheel(delta).frames(6);
        }
        panic!("{item:?} does not scroll into view");
    }

    pub fn wheel(&mut self, delta: Vec2) -> &mut Self {
        self.send([Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta,
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
            source: egui::MouseWheelSource::Trackpad,
        }])
    }

    /// Puts a finger down, and keeps it there.
    #[track_caller]
    pub fn touch(&mut self, target: impl Into<Target>) -> &mut Self {
        self.pointer = self.point(target);
        self.send([self.button_event(true), self.touch_event(TouchPhase::Start)]).frames(1)
    }

    #[track_caller]
    pub fn tap(&mut self, target: impl Into<Target>) -> &mut Self {
        self.touch(target).lift()
    }

    /// Moves the finger that is down.
    #[track_caller]
    pub fn slide(&mut self, target: impl Into<Target>) -> &mut Self {
        self.pointer = self.point(target);
        self.send([Event::PointerMoved(self.pointer), self.touch_event(TouchPhase::Move)]).frames(1)
    }

    pub fn lift(&mut self) -> &mut Self {
        let release = self.button_event(false);
        self.send([release, Event::PointerGone, self.touch_event(TouchPhase::End)]).frames(3)
    }

    fn touch_event(&self, phase: TouchPhase) -> Event {
        Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(1),
            phase,
            pos: self.pointer,
            force: None,
        }
    }

    /// They stay down until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) -> &mut Self {
        self.held = modifiers;
        self.send([Event::ModifiersChanged(modifiers)])
    }

    /// As in a browser, a letter, a digit or a mark with no modifier is also typed.
    pub fn key_down(&mut self, key: Key) -> &mut Self {
        let mut events = vec![self.key_event(key, true)];
        let letter =
            if key == Key::Space { " ".to_owned() } else { key.symbol_or_name().to_lowercase() };
        if self.held.is_none() && letter.len() == 1 {
            events.push(Event::Text(letter));
        }
        self.send(events)
    }

    pub fn key_up(&mut self, key: Key) -> &mut Self {
        self.send([self.key_event(key, false)])
    }

    fn key_event(&self, key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: self.held }
    }

    /// Presses keys one after another, as in `"Tab Enter Control+z"`.
    #[track_caller]
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for chord in keys.split(' ') {
            let (modifiers, name) = match chord.split_once('+') {
                Some(("Control", name)) => (Modifiers::CTRL | Modifiers::COMMAND, name),
                Some(("Shift", name)) => (Modifiers::SHIFT, name),
                Some(("Alt", name)) => (Modifiers::ALT, name),
                _ => (Modifiers::NONE, chord),
            };
            let key = Key::from_name(name).unwrap_or_else(|| panic!("there is no key {name}"));
            self.hold(modifiers).key_down(key).key_up(key).hold(Modifiers::NONE).frames(1);
        }
        self
    }

    /// A letter a frame.
    pub fn types(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            match letter {
                '\n' => self.keys("Enter"),
                _ => self.send([Event::Text(letter.to_string())]),
            };
        }
        self.frames(2)
    }

    /// Types over the text of the field that has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        if text.is_empty() {
            self.keys("Backspace");
        }
        self.types(text).keys("Enter")
    }

    /// Drops files on the top corner of the page, where nothing is.
    pub fn drop_files(&mut self, files: &[(&str, &[u8])]) -> &mut Self {
        self.drop_files_on(Pos2::ZERO, files)
    }

    #[track_caller]
    pub fn drop_files_on(
        &mut self,
        target: impl Into<Target>,
        files: &[(&str, &[u8])],
    ) -> &mut Self {
        let point = self.point(target);
        let files = files.iter().map(|&(name, content)| (name.to_owned(), content.to_vec()));
        self.app().drop_files(files.collect(), point);
        self.frames(5)
    }
}

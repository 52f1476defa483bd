//! Watches the fingers on the screen. A cancelled touch or a second finger breaks off whatever the
//! first was doing.

use egui::{Event, Modifiers, PointerButton, Pos2, RawInput, TouchId, TouchPhase};

#[derive(Default)]
pub struct Touches {
    down: Vec<TouchId>,
    is_gesture_broken: bool,
}

impl Touches {
    /// Call before egui sees the input.
    pub fn filter(&mut self, input: &mut RawInput) {
        let mut is_cancelled = false;
        for event in &input.events {
            let Event::Touch { id, phase, .. } = event else { continue };
            self.down.retain(|finger| finger != id);
            match phase {
                TouchPhase::Start => {
                    self.is_gesture_broken |= !self.down.is_empty();
                    self.down.push(*id);
                }
                TouchPhase::Move => self.down.push(*id),
                TouchPhase::Cancel => is_cancelled = true,
                TouchPhase::End => {}
            }
        }
        if is_cancelled {
            self.is_gesture_broken = true;
            // The browser sends no release for a cancelled touch. This one is far from anything
            // that could be clicked.
            let pos = Pos2::new(-1e4, -1e4);
            let release = Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: false,
                modifiers: Modifiers::NONE,
            };
            input.events.extend([Event::PointerMoved(pos), release, Event::PointerGone]);
        }
    }

    /// Whether a gesture has been broken off since this was last asked.
    pub fn take_break(&mut self) -> bool {
        std::mem::take(&mut self.is_gesture_broken)
    }
}

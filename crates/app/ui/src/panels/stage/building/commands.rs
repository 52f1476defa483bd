//! What can be done to the selected things. The menu and the shortcuts both read this one list.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Ui};
use glam::DVec3;
use runaway_editor::BuildAction;
use runaway_editor::building::{Change, GRIDS};
use runaway_words::tr;

use crate::command::shortcut_words;
use crate::view::View;
use crate::widgets::menu_item;

const TURN_DEGREES: f64 = 15.0;
const GROWTH: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildCommand {
    Duplicate,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Group,
    Lock,
    Larger,
    Smaller,
    Lift,
    Lower,
    TurnLeft,
    TurnRight,
}

impl BuildCommand {
    /// Those with Shift come before those that are the same without it.
    pub const ALL: [(Self, Modifiers, Key); 14] = [
        (Self::Duplicate, Modifiers::COMMAND, Key::D),
        (Self::Cut, Modifiers::COMMAND, Key::X),
        (Self::Copy, Modifiers::COMMAND, Key::C),
        (Self::Paste, Modifiers::COMMAND, Key::V),
        (Self::Delete, Modifiers::NONE, Key::Delete),
        (Self::SelectAll, Modifiers::COMMAND, Key::A),
        (Self::Group, Modifiers::NONE, Key::U),
        (Self::Lock, Modifiers::NONE, Key::K),
        (Self::Larger, Modifiers::SHIFT, Key::E),
        (Self::Smaller, Modifiers::SHIFT, Key::Q),
        (Self::Lift, Modifiers::NONE, Key::W),
        (Self::Lower, Modifiers::NONE, Key::S),
        (Self::TurnLeft, Modifiers::NONE, Key::Q),
        (Self::TurnRight, Modifiers::NONE, Key::E),
    ];

    /// Its key in the message catalogue, and what it does. `None` if it can do nothing just now.
    fn meaning(self, view: &View<'_>) -> (&'static str, Option<BuildAction>) {
        let things = view.selection.things(view.workspace);
        let is_grouped = things
            .iter()
            .all(|it| !it.start.group.is_empty() && it.start.group == things[0].start.group);
        let is_locked = things.iter().all(|thing| thing.start.is_locked);
        let any = |action| (!things.is_empty()).then_some(action);
        let change = |change| (!is_locked).then_some(BuildAction::Change(change));
        let step = view.editor.builder().grid.unwrap_or(GRIDS[0]);
        match self {
            Self::Duplicate => ("order-duplicate", any(BuildAction::Duplicate)),
            Self::Cut => ("order-cut", (!is_locked).then_some(BuildAction::Cut)),
            Self::Copy => ("order-copy", any(BuildAction::Copy)),
            Self::Paste => (
                "order-paste",
                view.editor.builder().can_paste().then_some(BuildAction::Paste(None)),
            ),
            Self::Delete => ("order-delete", (!is_locked).then_some(BuildAction::Delete)),
            Self::SelectAll => ("order-select-all", Some(BuildAction::SelectAll)),
            Self::Group if is_grouped && !things.is_empty() => {
                ("build-ungroup", Some(BuildAction::Group(false)))
            }
            Self::Group => ("build-group", (things.len() > 1).then_some(BuildAction::Group(true))),
            Self::Lock if is_locked && !things.is_empty() => {
                ("build-unlock", Some(BuildAction::Lock(false)))
            }
            Self::Lock => ("build-lock", any(BuildAction::Lock(true))),
            Self::Larger => ("build-larger", change(Change::Scale(GROWTH))),
            Self::Smaller => ("build-smaller", change(Change::Scale(1.0 / GROWTH))),
            Self::Lift => ("build-lift", change(Change::Shift(DVec3::Y * step))),
            Self::Lower => ("build-lower", change(Change::Shift(DVec3::NEG_Y * step))),
            Self::TurnLeft => ("build-turn-left", change(Change::Turn(TURN_DEGREES))),
            Self::TurnRight => ("build-turn-right", change(Change::Turn(-TURN_DEGREES))),
        }
    }

    pub fn menu_items(ui: &mut Ui, view: &View<'_>) {
        for (command, modifiers, key) in Self::ALL {
            let (words, action) = command.meaning(view);
            let keys = shortcut_words(ui.ctx(), KeyboardShortcut::new(modifiers, key));
            let row = menu_item(
                ui,
                &tr!(words),
                if view.theme.is_touch { "" } else { &keys },
                action.is_some(),
            );
            if let Some(action) = action.filter(|_| row.clicked()) {
                view.emit(action);
            }
        }
    }
}

/// Takes the keys that are shortcuts for these.
pub fn hear_shortcuts(context: &Context, view: &View<'_>) {
    let mut commands = Vec::new();
    context.input_mut(|input| {
        // The browser turns three of them into clipboard events.
        let keyed = BuildCommand::ALL.into_iter().filter(|(command, ..)| {
            !matches!(command, BuildCommand::Cut | BuildCommand::Copy | BuildCommand::Paste)
        });
        for (command, modifiers, key) in
            keyed.chain([(BuildCommand::Delete, Modifiers::NONE, Key::Backspace)])
        {
            commands
                .extend(std::iter::repeat_n(command, input.count_and_consume_key(modifiers, key)));
        }
        for event in &input.events {
            match event {
                Event::Cut => commands.push(BuildCommand::Cut),
                Event::Copy => commands.push(BuildCommand::Copy),
                Event::Paste(text) => view.emit(BuildAction::Paste(Some(text.clone()))),
                _ => {}
            }
        }
    });
    for command in commands {
        match command.meaning(view) {
            (_, Some(action)) => view.emit(action),
            (_, None) if command == BuildCommand::Group => {}
            (_, None) => view.say(tr!("build-nothing-loose")),
        }
    }
}

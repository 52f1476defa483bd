//! Named orders. Menus, buttons, shortcuts and the sheet of shortcuts all read this one list.

use egui::{Key, KeyboardShortcut, Modifiers, Response, Ui};
use runaway_words::tr;

use crate::player::State;
use crate::view::View;
use crate::widgets::{Button, Tone, menu_item};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    PlayOrPause,
    Stop,
    Step,
    StepBack,
    Loop,
    Breakpoint,
    RunToBlock,
    JumpToBlock,
    PoseByHand,
    Undo,
    Redo,
    SaveFile,
    SaveText,
    SaveStarter,
    Export,
    OpenFile,
    New,
    Projects,
    RestorePoints,
    Share,
    SeeInside,
    Shortcuts,
    SwitchTheme,
    Gallery,
    ShowEverything,
    Describe,
    GoToTree,
    GoToPalette,
    GoToSelector,
    GoToProgram,
    GoToStage,
    GoToTimeline,
    Try,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    MoveUp,
    MoveDown,
    SwitchOff,
    Fold,
    Note,
    Mirror,
    Faster,
    Slower,
    Unwrap,
    MakeFunction,
}

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Order {
    /// Those with Shift come before those that are the same without it.
    pub const SHORTCUTS: [(Self, Modifiers, Key); 36] = [
        (Self::Stop, COMMAND_SHIFT, Key::Enter),
        (Self::PlayOrPause, Modifiers::COMMAND, Key::Enter),
        (Self::Redo, COMMAND_SHIFT, Key::Z),
        (Self::Redo, Modifiers::COMMAND, Key::Y),
        (Self::Undo, Modifiers::COMMAND, Key::Z),
        (Self::SaveFile, Modifiers::COMMAND, Key::S),
        (Self::OpenFile, Modifiers::COMMAND, Key::O),
        (Self::Gallery, Modifiers::NONE, Key::A),
        (Self::GoToTree, Modifiers::NONE, Key::Num1),
        (Self::GoToPalette, Modifiers::NONE, Key::Num2),
        (Self::GoToSelector, Modifiers::NONE, Key::Num3),
        (Self::GoToProgram, Modifiers::NONE, Key::Num4),
        (Self::GoToStage, Modifiers::NONE, Key::Num5),
        (Self::GoToTimeline, Modifiers::NONE, Key::Num6),
        (Self::Step, Modifiers::NONE, Key::Period),
        (Self::StepBack, Modifiers::NONE, Key::Comma),
        (Self::Loop, Modifiers::NONE, Key::L),
        (Self::Breakpoint, Modifiers::NONE, Key::B),
        (Self::RunToBlock, Modifiers::NONE, Key::R),
        (Self::JumpToBlock, Modifiers::NONE, Key::J),
        (Self::PoseByHand, Modifiers::NONE, Key::P),
        (Self::Describe, Modifiers::NONE, Key::D),
        (Self::Shortcuts, Modifiers::NONE, Key::Questionmark),
        (Self::Try, Modifiers::NONE, Key::T),
        (Self::Cut, Modifiers::COMMAND, Key::X),
        (Self::Copy, Modifiers::COMMAND, Key::C),
        (Self::Paste, Modifiers::COMMAND, Key::V),
        (Self::Duplicate, Modifiers::COMMAND, Key::D),
        (Self::Delete, Modifiers::NONE, Key::Delete),
        (Self::Delete, Modifiers::NONE, Key::Backspace),
        (Self::SelectAll, Modifiers::COMMAND, Key::A),
        (Self::MoveUp, Modifiers::ALT, Key::ArrowUp),
        (Self::MoveDown, Modifiers::ALT, Key::ArrowDown),
        (Self::SwitchOff, Modifiers::NONE, Key::O),
        (Self::Mirror, Modifiers::NONE, Key::M),
        (Self::Note, Modifiers::NONE, Key::N),
    ];

    pub fn label(self) -> String {
        match self {
            Self::PlayOrPause => tr!("order-play-or-pause"),
            Self::Stop => tr!("order-stop"),
            Self::Step => tr!("order-step"),
            Self::StepBack => tr!("order-step-back"),
            Self::Loop => tr!("order-loop"),
            Self::Breakpoint => tr!("order-breakpoint"),
            Self::RunToBlock => tr!("order-run-to-block"),
            Self::JumpToBlock => tr!("order-jump-to-block"),
            Self::PoseByHand => tr!("order-pose-by-hand"),
            Self::SaveStarter => tr!("order-save-starter"),
            Self::GoToTimeline => tr!("order-go-to-timeline"),
            Self::Undo => tr!("order-undo"),
            Self::Redo => tr!("order-redo"),
            Self::Export => tr!("order-export"),
            Self::SaveFile => tr!("order-save-file"),
            Self::SaveText => tr!("order-save-text"),
            Self::OpenFile => tr!("order-open-file"),
            Self::New => tr!("order-new"),
            Self::Projects => tr!("order-projects"),
            Self::RestorePoints => tr!("order-restore-points"),
            Self::Share => tr!("order-share"),
            Self::SeeInside => tr!("order-see-inside"),
            Self::Shortcuts => tr!("order-shortcuts"),
            Self::SwitchTheme => tr!("order-switch-theme"),
            Self::Gallery => tr!("order-gallery"),
            Self::ShowEverything => tr!("order-show-everything"),
            Self::Describe => tr!("order-describe"),
            Self::GoToTree => tr!("order-go-to-tree"),
            Self::GoToPalette => tr!("order-go-to-palette"),
            Self::GoToSelector => tr!("order-go-to-selector"),
            Self::GoToProgram => tr!("order-go-to-program"),
            Self::GoToStage => tr!("order-go-to-stage"),
            Self::Try => tr!("order-try"),
            Self::Cut => tr!("order-cut"),
            Self::Copy => tr!("order-copy"),
            Self::Paste => tr!("order-paste"),
            Self::Duplicate => tr!("order-duplicate"),
            Self::Delete => tr!("order-delete"),
            Self::SelectAll => tr!("order-select-all"),
            Self::MoveUp => tr!("order-move-up"),
            Self::MoveDown => tr!("order-move-down"),
            Self::SwitchOff => tr!("order-switch-off"),
            Self::Fold => tr!("order-fold"),
            Self::Note => tr!("order-note"),
            Self::Mirror => tr!("order-mirror"),
            Self::Faster => tr!("order-faster"),
            Self::Slower => tr!("order-slower"),
            Self::Unwrap => tr!("order-unwrap"),
            Self::MakeFunction => tr!("order-make-function"),
        }
    }

    /// As it is written on this computer's keyboard. Empty if it has none.
    pub fn shortcut(self, context: &egui::Context) -> String {
        let Some(&(_, modifiers, key)) = Self::SHORTCUTS.iter().find(|(order, ..)| *order == self) else {
            return String::new();
        };
        let is_mac = matches!(context.os(), egui::os::OperatingSystem::Mac | egui::os::OperatingSystem::IOS);
        match key {
            Key::Questionmark | Key::Period | Key::Comma => key.symbol_or_name().to_owned(),
            _ => KeyboardShortcut::new(modifiers, key).format(&egui::ModifierNames::NAMES, is_mac),
        }
    }

    /// Whether its shortcut works even while text is being typed, or a program has the keys.
    pub fn is_always_heard(self) -> bool {
        matches!(self, Self::PlayOrPause | Self::Stop | Self::SaveFile | Self::OpenFile)
    }

    /// Whether it has any meaning in the rig editor.
    pub fn is_for_any_work(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::SaveFile | Self::OpenFile | Self::Shortcuts)
    }

    pub fn is_enabled(self, view: &View<'_>) -> bool {
        use Order::*;
        match self {
            Stop => view.player.state() != State::Stopped,
            Step => view.player.state() != State::Over,
            StepBack => view.player.run().is_some_and(|run| run.previous_step().is_some()),
            Breakpoint | RunToBlock | JumpToBlock => view
                .selection
                .current()
                .and_then(|id| view.workspace.program().find(id))
                .is_some_and(|block| block.is_live()),
            Undo => view.workspace.project.can_undo() || view.posing.can_undo(),
            Redo => view.workspace.project.can_redo(),
            Fold | Unwrap => {
                let current = view.selection.current().and_then(|id| view.workspace.program().find(id));
                current
                    .is_some_and(|block| block.statement().has_body() && (self == Fold || !block.statement().is_arm()))
            }
            Try | Cut | Copy | Duplicate | Delete | MoveUp | MoveDown | SwitchOff | Note | Mirror | Faster | Slower
            | MakeFunction => !view.selection.blocks.is_empty(),
            _ => true,
        }
    }

    pub fn menu_item(self, ui: &mut Ui, view: &View<'_>) {
        let shortcut = if view.theme.is_touch { String::new() } else { self.shortcut(ui.ctx()) };
        if menu_item(ui, &self.label(), &shortcut, self.is_enabled(view)).clicked() {
            view.emit(self);
        }
    }

    /// A button with only an icon, or only words if `icon` is empty.
    pub fn button(self, ui: &mut Ui, view: &View<'_>, icon: &str, tone: Tone) -> Response {
        let label = self.label();
        let response =
            Button::new(&label).icon(icon).compact(!icon.is_empty()).tone(tone).enabled(self.is_enabled(view)).show(ui);
        if response.clicked() {
            view.emit(self);
        }
        response
    }
}

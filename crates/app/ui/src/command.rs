//! Named commands. Menus, buttons, shortcuts and the sheet of shortcuts all read this one list.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Response, Ui};
use runaway_editor::player::State;
use runaway_editor::{
    Action, BlockAction, DropTarget, ExportAction, ImportAction, Naming, PlayAction, PoseAction,
    ProjectAction, RecordAction, ViewAction,
};
use runaway_words::tr;

use crate::keyboard::{Owner, Reach};
use crate::layout::Room;
use crate::request::{Ask, Asking, Pane, Request, Tool};
use crate::view::View;
use crate::widgets::{Button, Tone, is_clicked_once, menu_item};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    PlayOrPause,
    Stop,
    Step,
    StepBack,
    Loop,
    Breakpoint,
    RunToBlock,
    JumpToBlock,
    PoseByHand,
    RecordVoice,
    Undo,
    Redo,
    SaveFile,
    SaveText,
    SaveStarter,
    HandIn,
    MarkWork,
    MakeLesson,
    Manual,
    Export,
    OpenFile,
    New,
    Projects,
    RestorePoints,
    Share,
    Shortcuts,
    Find,
    Help,
    Outline,
    Enter(Room),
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

impl Command {
    /// Those with Shift come before those that are the same without it.
    pub const SHORTCUTS: [(Self, Modifiers, Key); 43] = [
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
        (Self::Enter(Room::Scene), Modifiers::NONE, Key::Num7),
        (Self::Enter(Room::Code), Modifiers::NONE, Key::Num8),
        (Self::Enter(Room::Play), Modifiers::NONE, Key::Num9),
        (Self::Find, Modifiers::NONE, Key::F),
        (Self::Help, Modifiers::NONE, Key::H),
        (Self::Outline, Modifiers::NONE, Key::G),
        (Self::Step, Modifiers::NONE, Key::Period),
        (Self::StepBack, Modifiers::NONE, Key::Comma),
        (Self::Loop, Modifiers::NONE, Key::L),
        (Self::Breakpoint, Modifiers::NONE, Key::B),
        (Self::RunToBlock, Modifiers::NONE, Key::R),
        (Self::JumpToBlock, Modifiers::NONE, Key::J),
        (Self::PoseByHand, Modifiers::NONE, Key::P),
        (Self::RecordVoice, Modifiers::NONE, Key::V),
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
            Self::HandIn => tr!("lesson-hand-in"),
            Self::MarkWork => tr!("marks-open-tool"),
            Self::MakeLesson => tr!("author-open-tool"),
            Self::Manual => tr!("order-manual"),
            Self::PlayOrPause => tr!("order-play-or-pause"),
            Self::Stop => tr!("order-stop"),
            Self::Step => tr!("order-step"),
            Self::StepBack => tr!("order-step-back"),
            Self::Loop => tr!("order-loop"),
            Self::Breakpoint => tr!("order-breakpoint"),
            Self::RunToBlock => tr!("order-run-to-block"),
            Self::JumpToBlock => tr!("order-jump-to-block"),
            Self::PoseByHand => tr!("order-pose-by-hand"),
            Self::RecordVoice => tr!("order-record-voice"),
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
            Self::Find => tr!("palette-find"),
            Self::Help => tr!("guide-ask"),
            Self::Outline => tr!("outline-name"),
            Self::Enter(Room::Scene) => tr!("room-name", room = tr!("room-scene")),
            Self::Enter(Room::Code) => tr!("room-name", room = tr!("room-code")),
            Self::Enter(Room::Play) => tr!("room-name", room = tr!("room-play")),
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
    pub fn shortcut(self, context: &Context) -> String {
        let Some(&(_, modifiers, key)) =
            Self::SHORTCUTS.iter().find(|(command, ..)| *command == self)
        else {
            return String::new();
        };
        shortcut_words(context, KeyboardShortcut::new(modifiers, key))
    }

    fn reach(self) -> Reach {
        use Command::*;
        match self {
            PlayOrPause | Stop | SaveFile | OpenFile => Reach::Everywhere,
            Step | StepBack | Loop | PoseByHand | Undo | Redo | ShowEverything | Describe => {
                Reach::Project
            }
            SaveText | SaveStarter | Export | New | Projects | RestorePoints | Share
            | RecordVoice | HandIn | MarkWork | MakeLesson | Manual => Reach::Project,
            Shortcuts | SwitchTheme | Gallery | Find | Help | Outline | Enter(_) => Reach::Project,
            GoToTree | GoToPalette | GoToSelector | GoToProgram | GoToStage | GoToTimeline => {
                Reach::Project
            }
            Breakpoint | RunToBlock | JumpToBlock | Try | Cut | Copy | Paste | Duplicate
            | Delete => Reach::Blocks,
            SelectAll | MoveUp | MoveDown | SwitchOff | Fold | Note | Mirror | Faster | Slower => {
                Reach::Blocks
            }
            Unwrap | MakeFunction => Reach::Blocks,
        }
    }

    /// Whether its shortcut works just now.
    fn is_heard(self, view: &View<'_>) -> bool {
        let is_for_any_work = matches!(
            self,
            Self::Undo | Self::Redo | Self::SaveFile | Self::OpenFile | Self::Shortcuts
        );
        view.keyboard.lets_through(self.reach())
            && (is_for_any_work || view.editor.rigging().is_none())
    }

    pub fn is_enabled(self, view: &View<'_>) -> bool {
        use Command::*;
        let current = || view.selection.current().and_then(|id| view.workspace.program().find(id));
        match self {
            Stop => view.player.state() != State::Stopped,
            Step => view.player.state() != State::Over,
            StepBack => view.player.run().is_some_and(|run| run.previous_step().is_some()),
            Breakpoint | RunToBlock | JumpToBlock => current().is_some_and(|block| block.is_live()),
            Undo => view.editor.can_undo(),
            Redo => view.editor.can_redo(),
            Fold => current().is_some_and(|block| block.statement().has_body()),
            Unwrap => current()
                .is_some_and(|block| block.statement().has_body() && !block.statement().is_arm()),
            Try | Cut | Copy | Duplicate | Delete | MoveUp | MoveDown | SwitchOff | Note
            | Mirror | Faster | Slower | MakeFunction => !view.selection.blocks.is_empty(),
            PlayOrPause | Loop | PoseByHand | SaveFile | SaveText | SaveStarter | Export
            | OpenFile | New | Projects | RestorePoints | Share | Find | Help | Outline
            | Enter(_) | Shortcuts | SwitchTheme | Gallery | ShowEverything | Describe
            | GoToTree | GoToPalette | GoToSelector | GoToProgram | GoToStage | GoToTimeline
            | Paste | SelectAll | RecordVoice | HandIn | MarkWork | MakeLesson | Manual => true,
        }
    }

    pub fn send(self, view: &View<'_>) {
        if let Some(request) = self.request(view) {
            view.emit(request);
        }
    }

    /// `None` if it needs a selected block, and there is none.
    fn request(self, view: &View<'_>) -> Option<Request> {
        Some(match self {
            Self::PlayOrPause => PlayAction::PlayOrPause.into(),
            Self::Stop => PlayAction::Stop.into(),
            Self::Step => PlayAction::Step.into(),
            Self::StepBack => PlayAction::StepBack.into(),
            Self::Loop => PlayAction::ToggleLoop.into(),
            Self::Breakpoint => PlayAction::ToggleBreakpoint.into(),
            Self::RunToBlock => PlayAction::RunToBlock.into(),
            Self::JumpToBlock => PlayAction::JumpToBlock.into(),
            Self::Try => PlayAction::Try.into(),
            Self::PoseByHand if view.editor.posing().is_some() => PoseAction::End.into(),
            Self::PoseByHand => PoseAction::Begin.into(),
            Self::RecordVoice => RecordAction::Open.into(),
            Self::Undo => Action::Undo.into(),
            Self::Redo => Action::Redo.into(),
            Self::SaveFile => ProjectAction::SaveFile.into(),
            Self::SaveText => ProjectAction::SaveText.into(),
            Self::SaveStarter => ProjectAction::SaveStarter.into(),
            Self::HandIn => Request::Ask(Ask::HandIn),
            Self::MarkWork => Request::Tool(Tool::Marks),
            Self::MakeLesson => Request::Tool(Tool::Maker),
            Self::Manual => Request::Manual,
            Self::Export => ExportAction::Open.into(),
            Self::OpenFile => ImportAction::Pick(DropTarget::Anywhere).into(),
            Self::New => ProjectAction::OpenCopy(Box::default()).into(),
            Self::Projects => ProjectAction::List.into(),
            Self::RestorePoints => ProjectAction::ListRestorePoints.into(),
            Self::Share => ProjectAction::Share.into(),
            Self::Find => Request::GoTo(Pane::Search),
            Self::Help => Request::Help(Asking::Now),
            Self::Outline => Request::GoTo(Pane::Outline),
            Self::Enter(room) => Request::Enter(room),
            Self::Shortcuts => Request::Ask(Ask::Shortcuts),
            Self::SwitchTheme => Request::SwitchTheme,
            Self::Gallery => Request::ToggleGallery,
            Self::ShowEverything => ViewAction::ShowEverything.into(),
            Self::Describe => Action::Describe.into(),
            Self::GoToTree => Request::GoTo(Pane::Tree),
            Self::GoToPalette => Request::GoTo(Pane::Palette),
            Self::GoToSelector => Request::GoTo(Pane::Selector),
            Self::GoToProgram => Request::GoTo(Pane::Program),
            Self::GoToStage => Request::GoTo(Pane::Stage),
            Self::GoToTimeline => Request::GoTo(Pane::Timeline),
            Self::Cut => BlockAction::Cut.into(),
            Self::Copy => BlockAction::Copy.into(),
            Self::Paste => BlockAction::PasteClipboard.into(),
            Self::Duplicate => BlockAction::Duplicate.into(),
            Self::Delete => BlockAction::Delete.into(),
            Self::SelectAll => BlockAction::SelectAll.into(),
            Self::MoveUp => BlockAction::MoveUp.into(),
            Self::MoveDown => BlockAction::MoveDown.into(),
            Self::SwitchOff => BlockAction::SwitchOff.into(),
            Self::Fold => BlockAction::Fold.into(),
            Self::Note => Request::EditNote(view.selection.current()?),
            Self::Mirror => BlockAction::Mirror.into(),
            Self::Faster => BlockAction::ChangeSpeed(2.0).into(),
            Self::Slower => BlockAction::ChangeSpeed(0.5).into(),
            Self::Unwrap => BlockAction::Unwrap.into(),
            Self::MakeFunction if view.selection.blocks.is_empty() => return None,
            Self::MakeFunction => {
                Request::name(Naming::FunctionFrom(view.selection.blocks.clone()), "")
            }
        })
    }

    pub fn menu_item(self, ui: &mut Ui, view: &View<'_>) {
        let shortcut = if view.theme.is_touch { String::new() } else { self.shortcut(ui.ctx()) };
        if menu_item(ui, &self.label(), &shortcut, self.is_enabled(view)).clicked() {
            self.send(view);
        }
    }

    /// A button with only an icon, or only words if `icon` is empty.
    pub fn button(self, ui: &mut Ui, view: &View<'_>, icon: &str, tone: Tone) -> Response {
        let label = self.label();
        let response = Button::new(&label)
            .icon(icon)
            .compact(!icon.is_empty())
            .tone(tone)
            .enabled(self.is_enabled(view))
            .show(ui);
        let is_clicked =
            if self == Self::Delete { is_clicked_once(&response) } else { response.clicked() };
        if is_clicked {
            self.send(view);
        }
        response
    }
}

/// As it is written on this computer's keyboard.
pub fn shortcut_words(context: &Context, shortcut: KeyboardShortcut) -> String {
    let is_mac =
        matches!(context.os(), egui::os::OperatingSystem::Mac | egui::os::OperatingSystem::IOS);
    match shortcut.logical_key {
        key @ (Key::Questionmark | Key::Period | Key::Comma) => key.symbol_or_name().to_owned(),
        _ => shortcut.format(&egui::ModifierNames::NAMES, is_mac),
    }
}

/// Turns keys into commands.
#[derive(Default)]
pub struct Shortcuts {
    /// One that was pressed in a field, and how many frames it has waited for the field to close.
    waiting: Option<(Command, u8)>,
}

impl Shortcuts {
    /// Takes the keys that are shortcuts, of those that the keyboard's owner lets through.
    pub fn hear(&mut self, context: &Context, view: &View<'_>) {
        /// A field takes this long to hand over its text and close. One that is still open then
        /// has refused its text, and is saying why.
        const PATIENCE_FRAMES: u8 = 3;
        let is_in_field = view.keyboard == Owner::Field && context.text_edit_focused();
        match self.waiting.take() {
            Some((command, frames)) if frames < PATIENCE_FRAMES => {
                self.waiting = Some((command, frames + 1));
                context.request_repaint();
            }
            Some((command, _)) if !is_in_field => command.send(view),
            _ => {}
        }
        for command in take_shortcuts(context, view) {
            if is_in_field {
                // What has been typed comes first, as if Enter had been pressed.
                let enter = Event::Key {
                    key: Key::Enter,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers: Modifiers::NONE,
                };
                context.input_mut(|input| input.events.push(enter));
                self.waiting = Some((command, 0));
                context.request_repaint();
            } else {
                command.send(view);
            }
        }
    }
}

fn take_shortcuts(context: &Context, view: &View<'_>) -> Vec<Command> {
    let mut commands = Vec::new();
    context.input_mut(|input| {
        for (command, modifiers, key) in Command::SHORTCUTS {
            // The browser turns these three into clipboard events.
            let is_clipboard = matches!(command, Command::Cut | Command::Copy | Command::Paste);
            if command.is_heard(view) && !is_clipboard {
                let presses = input.count_and_consume_key(modifiers, key);
                commands.extend(std::iter::repeat_n(command, presses));
            }
        }
        for event in input.events.iter().filter(|_| Command::Paste.is_heard(view)) {
            match event {
                Event::Cut => commands.push(Command::Cut),
                Event::Copy => commands.push(Command::Copy),
                Event::Paste(text) => view.emit(BlockAction::Paste(text.clone())),
                _ => {}
            }
        }
        // The letter of a shortcut must not also be typed into a field that the shortcut opens.
        if !commands.is_empty() && view.keyboard.lets_through(Reach::Project) {
            input.events.retain(|event| !matches!(event, Event::Text(_)));
        }
    });
    commands
}

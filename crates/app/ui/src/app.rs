//! Runs one frame: input, then time, then the panels, then what they asked for.

use std::rc::Rc;

use egui::{Context, Key, Modifiers, OpenUrl, Pos2, RawInput, Ui};
use runaway_editor::viewport::Screen;
use runaway_editor::{
    Action, Editor, Effect, HelpAction, ImportAction, Launch, Mode, PlayAction, PoseAction,
    RigAction, Tick, ViewAction,
};
use runaway_platform::{File, Platform};

use crate::command::Shortcuts;
use crate::graphics::Graphics;
use crate::kept;
use crate::keyboard::Owner;
use crate::layout::PageLayout;
use crate::notices::Notices;
use crate::panels::Panels;
use crate::pictures::Pictures;
use crate::request::{Asking, Request};
use crate::scripts::{self, Scripts};
use crate::studio::EguiStudio;
use crate::theme::Theme;
use crate::tool_loader::ToolLoader;
use crate::touches::Touches;
use crate::view::{ClassPanels, Shared, Surroundings, View};

const THEME_PREFERENCE: &str = "theme";
const MANUAL: &str = "manual/index.html";

pub struct App {
    editor: Editor,
    shared: Shared,
    panels: Panels,
    notices: Notices,
    shortcuts: Shortcuts,
    touches: Touches,
    scripts: Scripts,
    tool_loader: ToolLoader,
    studio: Rc<EguiStudio>,
    context: Context,
    /// `None` follows the system.
    prefers_dark: Option<bool>,
}

impl App {
    pub fn new(platform: Platform, graphics: Rc<dyn Graphics>, launch: Launch) -> Self {
        let studio = Rc::new(EguiStudio::new(platform.clone(), graphics.clone()));
        Self {
            editor: Editor::new(platform.clone(), studio.clone(), launch),
            prefers_dark: platform.page.preference(THEME_PREFERENCE).map(|theme| theme == "dark"),
            tool_loader: ToolLoader::new(&platform),
            scripts: Scripts::new(&platform),
            shared: Shared {
                pictures: Pictures::new(&platform),
                platform,
                graphics,
                studio: studio.clone(),
                theme: Theme::new(false, false),
                drag: None,
                reveal: None,
                keyboard: Default::default(),
                is_by_keyboard: false,
                is_focus_pointing: false,
                hovered: Default::default(),
                asking: Default::default(),
                has_ring: Default::default(),
                requests: Default::default(),
                fetch_class: None,
                class: None,
                tutoring: None,
            },
            panels: Panels::default(),
            notices: Notices::default(),
            shortcuts: Shortcuts::default(),
            touches: Touches::default(),
            studio,
            context: Context::default(),
        }
    }

    /// Readies a context to show the editor. After the graphics are lost, a new one carries on with
    /// the same work.
    pub fn attach(&mut self, context: &Context, is_touch: bool) {
        scripts::install(context, &self.scripts.faces);
        kept::install(context, self.shared.graphics.keeper());
        // eframe's own comes first. It declines a letter that no font has, which our fonts would
        // leave blank.
        if let Some(other_letters) = self.shared.graphics.other_letters() {
            context.add_glyph_rasterizer(other_letters);
        }
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // A press that does not move is a click however slowly it is made, and is never the
            // start of a drag.
            options.input_options.max_click_duration = f64::INFINITY;
            // As Windows, macOS and ChromeOS have it. A child's double click is not quick.
            options.input_options.max_double_click_delay = 0.5;
        });
        self.context = context.clone();
        self.studio.forget_textures();
        self.shared.pictures = Pictures::new(&self.shared.platform);
        self.shared.theme.is_touch = is_touch;
        self.shared.drag = None;
    }

    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// Does something that the page around the panels has asked for.
    pub fn apply(&mut self, action: impl Into<Action>) {
        let action = action.into();
        if !matches!(action, Action::Play(PlayAction::Input(_))) {
            kept::disturb(&self.context);
        }
        let effects = self.editor.apply(action);
        self.carry_out(effects);
        self.context.request_repaint();
    }

    /// Shows the Class button. The first press of it calls `fetch`, which is to end in
    /// [`Self::start_class`].
    pub fn offer_class(&mut self, fetch: impl Fn() + 'static) {
        self.shared.fetch_class = Some(Box::new(fetch));
        self.context.request_repaint();
    }

    pub fn start_class(&mut self, start: impl FnOnce(Platform) -> Box<dyn ClassPanels>) {
        self.shared.class.get_or_insert_with(|| start(self.shared.platform.clone()));
        self.context.request_repaint();
    }

    pub fn class(&self) -> Option<&dyn ClassPanels> {
        self.shared.class.as_deref()
    }

    /// Keeps the class going while the page is hidden, and has no frames.
    pub fn tick_unseen(&mut self) {
        self.tick_class(true);
    }

    fn tick_class(&mut self, is_hidden: bool) {
        let Some(class) = &self.shared.class else { return };
        let is_adjusting = self.is_adjusting() || self.shared.drag.is_some();
        let around =
            Surroundings { is_adjusting, is_hidden, has_dialog: self.panels.dialogs.is_open() };
        let generation = self.editor.session().workspace.generation;
        let requests = class.tick(&mut self.editor, &self.context, around);
        if !requests.is_empty() || generation != self.editor.session().workspace.generation {
            self.context.request_repaint();
        }
        for request in requests {
            self.handle(request);
        }
    }

    fn tick_tools(&mut self) {
        if self.editor.lessons().is_making() {
            self.tool_loader.load(&self.shared.platform);
        }
        self.tool_loader.tick(&mut self.shared, &self.context, &mut self.notices);
        let Some(tools) = &self.shared.tutoring else { return };
        let has_dialog = self.panels.dialogs.is_tutoring();
        for request in tools.tick(&mut self.editor, &self.context, has_dialog) {
            self.handle(request);
        }
    }

    fn is_adjusting(&self) -> bool {
        self.context.dragged_id().is_some() || self.panels.is_editing_a_slot()
    }

    /// A passing message from the page around the panels.
    pub fn say(&mut self, message: String) {
        self.notices.say(message);
        self.context.request_repaint();
    }

    /// Takes files that were dropped at a point of the page.
    pub fn drop_files(&mut self, files: Vec<File>, point: Pos2) {
        if self.class().is_some_and(ClassPanels::is_paused) {
            return;
        }
        self.context.request_repaint();
        let files = match &self.shared.tutoring {
            Some(tools) => tools.take_files(files),
            None => Some(files),
        };
        let Some(files) = files else { return };
        let target = self.panels.drop_target(point, self.editor.viewport());
        self.apply(ImportAction::Files(files, target));
    }

    /// Call before egui sees each frame's input.
    pub fn filter_input(&mut self, input: &mut RawInput) {
        self.touches.filter(input);
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.install_theme(ui);
        self.hear_input(ui);
        self.tick();

        ui.painter().rect_filled(ui.max_rect(), 0.0, self.shared.theme.page);
        if self.has_fonts() && !matches!(self.editor.mode(), Mode::Starting) {
            self.show(ui);
        }
        self.tick_tools();
        self.tick_class(false);
        let is_held = self.context.input(|input| input.pointer.primary_down());
        if !is_held && self.shared.drag.take().is_some() {
            self.context.request_repaint();
        }
        if let Some(seconds) = self.editor.take_wake_seconds() {
            self.context.request_repaint_after_secs(seconds as f32);
        }
    }

    /// A language of another script is not shown until its fonts are in use, so that nothing is
    /// measured without them.
    fn has_fonts(&mut self) -> bool {
        match self.scripts.tick(&self.context, &self.shared.platform) {
            Ok(false) => !self.scripts.is_awaited(),
            Ok(true) => {
                self.studio.use_faces(&self.scripts.faces);
                kept::disturb(&self.context);
                self.context.request_repaint();
                !runaway_words::is_right_to_left()
            }
            Err(failure) => {
                self.say(failure.to_string());
                true
            }
        }
    }

    fn install_theme(&mut self, ui: &mut Ui) {
        let page = &self.shared.platform.page;
        let is_dark =
            self.prefers_dark.unwrap_or(self.context.system_theme() == Some(egui::Theme::Dark));
        let theme = Theme::new(is_dark, self.shared.theme.is_touch);
        self.shared.theme = theme.for_reader(page.forced_colors(), page.prefers_less_motion());
        self.shared.theme.install(&self.context);
        ui.set_style(self.context.global_style());
    }

    /// All that would move the camera or wind the run. Coming before time passes, its result shows
    /// in the same frame.
    fn hear_input(&mut self, ui: &Ui) {
        self.watch_drag();
        self.shared.is_by_keyboard = self.panels.is_by_keyboard();
        self.shared.is_focus_pointing = self.panels.is_focus_pointing();
        self.shared.keyboard = self.panels.keyboard_owner(&self.context, &self.editor);
        let view = View::new(&self.editor, &self.shared);
        if view.is_at_wall() || view.is_class_paused() {
            self.shared.keyboard = Owner::Dialog;
            return;
        }
        // An audience has no shortcuts, and nor has a hand that is in the middle of a drag.
        if !self.panels.is_for_audience() && self.shared.drag.is_none() {
            self.shortcuts.hear(&self.context, &View::new(&self.editor, &self.shared));
            self.handle_requests();
        }
        self.panels.steer(ui, &View::new(&self.editor, &self.shared));
        self.handle_requests();
    }

    /// Escape, like a broken touch, ends a drag as if it had never begun.
    fn watch_drag(&mut self) {
        let context = self.context.clone();
        // egui has already stopped its own drag by now.
        let is_dragging = self.shared.drag.is_some() || context.drag_stopped_id().is_some();
        let is_escaped = is_dragging
            && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        if self.touches.take_break() || is_escaped {
            self.shared.drag = None;
            context.stop_dragging();
            self.apply(Action::CancelDrag);
        }
        let pointer = context.input(|input| input.pointer.clone());
        if pointer.any_pressed() || pointer.any_released() && !pointer.any_down() {
            self.apply(Action::EndDrag);
        }
    }

    fn tick(&mut self) {
        let effects = self.editor.tick(Tick {
            seconds: self.context.input(|input| input.time),
            is_adjusting: self.is_adjusting(),
            shows_text: self.panels.shows_text(),
        });
        self.carry_out(effects);
    }

    fn show(&mut self, ui: &mut Ui) {
        self.shared.has_ring.set(false);
        kept::begin_frame(&self.context, &View::new(&self.editor, &self.shared));
        let layout =
            self.panels.lay_out(ui, &View::new(&self.editor, &self.shared), &mut self.notices);
        let screen = self.context.input(|input| Screen {
            aspect: layout.stage_aspect(),
            is_full: layout.is_full_screen(),
            is_dragging: input.pointer.any_down(),
            room: self.panels.room(),
            seconds: input.time,
            frame_seconds: input.stable_dt,
        });
        if !matches!(layout, PageLayout::Class(_)) {
            self.editor.compose(screen);
        }

        let view = View::new(&self.editor, &self.shared);
        self.panels.show(ui, &view, &layout);
        self.notices.show_passing(ui);
        if let Some(drag) = view.drag {
            drag.paint(&self.context, view.canvas());
        }
        // In another room, it waits for the student to come back.
        if self.panels.shows_program() {
            self.shared.reveal = None;
        }
        self.finish_asking();

        let hovered = self.shared.hovered.take().filter(|_| self.shared.drag.is_none());
        if hovered.as_ref() != self.editor.viewport().hovered() {
            self.apply(ViewAction::Hover(hovered));
        }
        self.handle_requests();
        // The GPU draws the stage after the panels, so a paused scene can still follow an edit that
        // they have just made.
        if self.editor.is_behind() {
            self.tick();
            self.editor.compose(screen);
        }
    }

    /// If help was asked for and no block was being pointed at, it is on the selected one, or else
    /// on the next that is clicked.
    fn finish_asking(&mut self) {
        let asking = &self.shared.asking;
        if self.context.input(|input| input.key_pressed(Key::Escape)) {
            asking.set(Asking::No);
        }
        if asking.get() != Asking::Now {
            return;
        }
        let selected = self.editor.session().selection.current();
        asking.set(if selected.is_some() { Asking::No } else { Asking::Next });
        if let Some(block) = selected {
            self.apply(HelpAction::OpenOn(block));
        }
        self.context.request_repaint();
    }

    fn handle_requests(&mut self) {
        for request in self.shared.requests.take() {
            self.handle(request);
            self.context.request_repaint();
        }
        if let Some(action) = self.panels.dialogs.agree_with(&self.editor) {
            self.apply(action);
        }
    }

    fn handle(&mut self, request: Request) {
        if !matches!(request, Request::Editor(_)) {
            kept::disturb(&self.context);
        }
        match request {
            Request::Editor(action) => self.apply(action),
            Request::PickUp(drag) => self.shared.drag = Some(drag),
            Request::Ask(ask) => self.panels.dialogs.ask(ask, &self.editor),
            Request::Say(message) => self.notices.say(message),
            Request::Announce(message) => self.notices.announce(message),
            Request::GoTo(pane) => self.panels.go_to(pane),
            Request::ToggleGallery => {
                self.apply(PoseAction::End);
                self.panels.toggle_gallery();
            }
            Request::Effect(effect) => self.carry_out(vec![effect]),
            Request::Class => match (self.class(), &self.shared.fetch_class) {
                (Some(class), _) => class.open(),
                (None, fetch) => fetch.iter().for_each(|fetch| fetch()),
            },
            Request::Tool(tool) => self.tool_loader.open(tool, &self.shared.platform),
            Request::Manual => self.context.open_url(OpenUrl::new_tab(MANUAL)),
            Request::Enter(room) => {
                self.class().into_iter().for_each(ClassPanels::leave_page);
                self.apply(RigAction::Close);
                self.panels.enter(room);
            }
            Request::Arrange(tab) => {
                self.apply(PoseAction::End);
                self.panels.arrange(tab);
            }
            Request::ToggleTimeline => self.panels.toggle_timeline(),
            Request::Help(asking) => self.shared.asking.set(asking),
            Request::Graph(block, slot) => {
                self.panels.open_graph(block, slot);
                self.apply(Action::Reveal(block));
            }
            Request::EditNote(block) => self.panels.edit_note(block),
            Request::SwitchTheme => {
                let is_dark = !self.shared.theme.is_dark;
                self.prefers_dark = Some(is_dark);
                self.shared
                    .platform
                    .page
                    .set_preference(THEME_PREFERENCE, if is_dark { "dark" } else { "light" });
            }
        }
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        let session = self.editor.session();
        for effect in effects {
            kept::disturb(&self.context);
            match effect {
                Effect::Say(message) => self.notices.say(message),
                Effect::Hush => self.notices.hush(),
                Effect::Notify(notice) => self.notices.post(notice),
                Effect::Retract(notice) => self.notices.retract(&notice),
                Effect::Announce(message) => self.notices.announce(message),
                Effect::Copy(text) => self.context.copy_text(text),
                Effect::Show(panel) => self.panels.bring_forward(panel),
                Effect::Open(dialog) => self.panels.dialogs.open(dialog, &self.editor),
                Effect::ScrollTo(block) => self.shared.reveal = Some(block),
                Effect::Typed(generation) => self.panels.keep_text_as_typed(generation),
                Effect::ProjectOpened => {
                    self.shared.drag = None;
                    self.shared.reveal = None;
                    self.panels.start_project();
                    self.notices.start_project();
                }
                Effect::LanguageChanged => self.panels.change_language(),
                Effect::RunStarted => self.panels.start_run(&session.player),
                Effect::PosingBegan => self.panels.start_posing(),
                Effect::LessonBegan => self.panels.start_lesson(),
            }
        }
    }
}

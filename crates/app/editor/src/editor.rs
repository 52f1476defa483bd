//! Holds the editor's state together, and runs one frame: input, then time, then panels, then actions.

use std::rc::Rc;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, TouchPhase, Ui};
use runaway_model::Arrival;
use runaway_program::{BlockId, text};
use runaway_project::Gesture;
use runaway_words::tr;

use crate::Platform;
use crate::actions::{Action, Aim, Order};
use crate::course::Course;
use crate::drag::Drag;
use crate::exporting::{Job, Take};
use crate::keeping::{self, Keeper};
use crate::notices::Notices;
use crate::pace::Pace;
use crate::panels::Panels;
use crate::pictures::Pictures;
use crate::platform::Files;
use crate::player::{News, Player, State};
use crate::posing::Posing;
use crate::rigging::Rigging;
use crate::scene::{Listening, Media, Mixer};
use crate::selection::Selection;
use crate::theme::{self, Theme};
use crate::view::{Inbox, view};
use crate::workspace::Workspace;

/// What the page's address asks for.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A project or text program on this site, to open as a copy.
    pub open: Option<String>,
    /// What follows the `#`, which may be a shared project.
    pub fragment: String,
    /// Fixes the seed of every run.
    pub seed: Option<u64>,
}

pub struct Editor {
    pub(crate) platform: Rc<dyn Platform>,
    pub(crate) context: Context,
    pub(crate) inbox: Inbox,
    pub(crate) workspace: Workspace,
    pub(crate) player: Player,
    /// The workspace's generation when the player was last given the program, and whether that left it with no run.
    pub(crate) followed: Option<(u64, bool)>,
    pub(crate) posing: Posing,
    pub(crate) rigging: Option<Rigging>,
    /// A model that is waiting for a file that it needs.
    pub(crate) unfinished_arrival: Option<(Arrival, Aim)>,
    pub(crate) selection: Selection,
    pub(crate) keeper: Keeper,
    pub(crate) notices: Notices,
    pub(crate) panels: Panels,
    pub(crate) pictures: Pictures,
    pub(crate) media: Media,
    pub(crate) mixer: Mixer,
    pub(crate) pace: Pace,
    pub(crate) course: Course,
    pub(crate) export: Option<Job>,
    /// The run that was last stopped, with the workspace's generation.
    pub(crate) last_take: Option<(u64, Take)>,
    pub(crate) theme: Theme,
    /// `None` follows the system.
    pub(crate) prefers_dark: Option<bool>,
    pub(crate) drag: Option<Drag>,
    pub(crate) reveal: Option<BlockId>,
    pub(crate) seed: Option<u64>,
    /// The first project has been opened.
    pub(crate) is_open: bool,
    /// A shared project is showing in the player, without the editor round it.
    pub(crate) is_watching: bool,
    /// Play was pressed while models were still on their way.
    pub(crate) is_play_waiting: bool,
    /// How many times the pointer has been pressed, which tells one drag from the next.
    pub(crate) presses: u64,
    /// How many bursts of typing there have been, and when the last key was.
    pub(crate) typing: (u64, f64),
    /// For pasting where the clipboard cannot be read.
    pub(crate) copied: String,
    /// The fingers that are down.
    fingers: Vec<u64>,
    is_gesture_broken: bool,
    simulate_milliseconds: f64,
}

impl Editor {
    pub fn new(platform: Rc<dyn Platform>, launch: Launch) -> Self {
        let inbox = Inbox::default();
        let editor = Self {
            context: Context::default(),
            workspace: Workspace::default(),
            player: Player::default(),
            followed: None,
            posing: Posing::default(),
            rigging: None,
            unfinished_arrival: None,
            selection: Selection::default(),
            keeper: Keeper::new(platform.clone(), inbox.clone()),
            notices: Notices::default(),
            panels: Panels::default(),
            pictures: Pictures::new(platform.clone()),
            media: Media::default(),
            mixer: Mixer::default(),
            pace: Pace::new(&*platform),
            course: Course::new(&*platform),
            export: None,
            last_take: None,
            theme: Theme::new(false, false),
            prefers_dark: platform.preference("theme").map(|theme| theme == "dark"),
            drag: None,
            reveal: None,
            seed: launch.seed,
            is_open: false,
            is_watching: false,
            is_play_waiting: false,
            presses: 0,
            typing: (0, 0.0),
            copied: String::new(),
            fingers: Vec::new(),
            is_gesture_broken: false,
            simulate_milliseconds: 0.0,
            inbox,
            platform,
        };
        editor.platform.spawn(Box::pin(keeping::start(editor.platform.clone(), editor.inbox.clone(), launch)));
        editor
    }

    /// Readies a context to show the editor. After the graphics are lost, a new one carries on with the same work.
    pub fn attach(&mut self, context: &Context, is_touch: bool) {
        theme::install_fonts(context);
        // eframe's own comes first. It declines a letter that no font has, which our fonts would leave blank.
        if let Some(other_letters) = self.platform.other_letters() {
            context.add_glyph_rasterizer(other_letters);
        }
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            // A press that does not move is a click however slowly it is made, and is never the start of a drag.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        self.inbox.attach(context);
        self.context = context.clone();
        self.pictures = Pictures::new(self.platform.clone());
        (self.theme.is_touch, self.drag) = (is_touch, None);
    }

    /// Whether there is a project to show, with its characters.
    pub fn is_ready(&self) -> bool {
        self.is_open && !self.workspace.is_loading()
    }

    /// The program as text.
    pub fn text(&self) -> String {
        text::print(self.workspace.program())
    }

    /// The scene on screen, in the shape of a sample from `runaway run --json`.
    pub fn sample(&self) -> serde_json::Value {
        let still = self
            .rigging
            .as_ref()
            .map(|rigging| &rigging.stage)
            .or(self.posing.stage())
            .unwrap_or(&self.workspace.set_up);
        self.player.run().map_or_else(|| still.sample(Default::default()), |run| run.sample())
    }

    /// The last frame's time in scripts, tweens, kinematics and instance data.
    pub fn simulate_milliseconds(&self) -> f64 {
        self.simulate_milliseconds
    }

    /// About how much memory the run's history takes.
    pub fn history_bytes(&self) -> usize {
        self.player.timeline().map_or(0, |timeline| timeline.bytes())
    }

    /// Takes files that were dropped at a point of the page.
    pub fn drop_files(&self, files: Files, point: Pos2) {
        self.inbox.post(Action::Files(files, Aim::At(point)));
    }

    /// Opens a share link that was followed while the page was open.
    pub fn open_link(&self, fragment: &str) {
        keeping::opened_link(fragment)
            .into_iter()
            .for_each(|opened| self.inbox.post(opened.unwrap_or_else(Action::Notify)));
    }

    /// Stores any unsaved edit now, because the page is being hidden or closed.
    pub fn flush(&mut self) {
        self.save(true);
    }

    pub(crate) fn spawn(&self, task: impl Future<Output = Option<Action>> + 'static) {
        let inbox = self.inbox.clone();
        self.platform.spawn(Box::pin(async move { task.await.into_iter().for_each(|action| inbox.post(action)) }));
    }

    /// Looks at input before egui does. A cancelled touch or a second finger breaks off whatever the first was doing.
    pub fn filter_input(&mut self, input: &mut RawInput) {
        let mut is_cancelled = false;
        for event in &input.events {
            let Event::Touch { id, phase, .. } = event else { continue };
            self.fingers.retain(|finger| *finger != id.0);
            if matches!(phase, TouchPhase::Start | TouchPhase::Move) {
                self.fingers.push(id.0);
            }
            is_cancelled |= *phase == TouchPhase::Cancel;
            self.is_gesture_broken |= is_cancelled || *phase == TouchPhase::Start && self.fingers.len() > 1;
        }
        if is_cancelled {
            // The browser sends no release for a cancelled touch. This one is far from anything that could be clicked.
            let (pos, button) = (Pos2::new(-1e4, -1e4), PointerButton::Primary);
            let release = Event::PointerButton { pos, button, pressed: false, modifiers: Modifiers::NONE };
            input.events.extend([Event::PointerMoved(pos), release, Event::PointerGone]);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        self.theme = Theme::new(
            self.prefers_dark.unwrap_or(context.system_theme() == Some(egui::Theme::Dark)),
            self.theme.is_touch,
        )
        .for_reader(self.platform.forced_colors(), self.platform.prefers_less_motion());
        self.theme.install(&context);
        ui.set_style(context.global_style());
        self.apply_all();
        self.watch_gesture(&context);
        self.hear_shortcuts(&context);
        let pointed = Default::default();
        self.panels.steer(ui, &view!(self, &pointed));
        self.apply_all();

        self.work_on_export(&context);

        let before = self.platform.stopwatch();
        self.pace.watch(self.player.state() == State::Playing, before, self.simulate_milliseconds);
        self.pass_time(&context);
        let view = view!(self, &pointed);
        self.reveal = None;
        self.panels.stage.pose(&view, self.is_watching);
        self.simulate_milliseconds = self.platform.stopwatch() - before;

        ui.painter().rect_filled(ui.max_rect(), 0.0, self.theme.page);
        if self.is_open {
            self.panels.ui(ui, &view, &self.keeper, &mut self.notices, self.is_watching);
            self.drag.iter().for_each(|drag| drag.paint(&context, &view));
        }
        if self.player.state() == State::Stopped
            && !self.posing.is_on
            && self.rigging.is_none()
            && !self.panels.stage.is_haunted()
            && !context.input(|input| input.pointer.any_down())
        {
            self.keeper.save_picture(&self.workspace, || self.panels.stage.thumbnail(&*self.platform));
        }
        self.apply_all();
        self.show_edit_at_once(&context);
        self.keep_lesson_current(&context);
        self.make_sound(&context);
        if !context.input(|input| input.pointer.primary_down()) && self.drag.take().is_some() {
            context.request_repaint();
        }
        self.save(false);
    }

    /// Brings the run, or the pose that is being made by hand, up to date.
    fn pass_time(&mut self, context: &Context) {
        self.keep_player_current(context.dragged_id().is_some() || self.panels.animator.is_editing());
        if self.posing.is_on {
            self.posing.keep_current(&self.workspace, self.selection.cursor(&self.workspace));
        }
        let (wants_frame, news) = self.player.tick(context.input(|input| input.time), &self.workspace, &*self.platform);
        if wants_frame | self.keep_rig_current(context.input(|input| input.time)) {
            context.request_repaint();
        }
        match news {
            // The player shows no blocks to mark.
            Some(News::Failed(error)) if self.is_watching => self.inbox.post(Action::Say(error.to_string())),
            Some(News::Failed(error)) => self.inbox.post(Action::Reveal(error.block)),
            Some(News::NeverRan) => self.inbox.post(Action::Say(tr!("time-never-ran"))),
            None => {}
        }
    }

    /// The stage is drawn after the panels, so a paused scene can still follow an edit that they have just made.
    fn show_edit_at_once(&mut self, context: &Context) {
        let is_behind = self.followed.is_some_and(|(generation, _)| generation != self.workspace.generation);
        if is_behind && matches!(self.player.state(), State::Paused | State::Over) {
            let (before, pointed) = (self.platform.stopwatch(), Default::default());
            self.pass_time(context);
            self.panels.stage.pose_again(&view!(self, &pointed), self.is_watching);
            self.simulate_milliseconds += self.platform.stopwatch() - before;
        }
    }

    fn make_sound(&mut self, context: &Context) {
        let (player, is_steady) = (&self.player, !self.player.is_catching_up());
        let listening = Listening {
            run: player.run(),
            speed: (is_steady && player.state() == State::Playing).then_some(player.settings.speed),
            is_over: player.state() == State::Over,
            camera: self.panels.stage.camera(),
        };
        self.mixer.play(&listening, &mut self.media, &*self.platform);
        if self.mixer.is_auditioning() {
            context.request_repaint_after_secs(1.0);
        }
    }

    fn apply_all(&mut self) {
        self.inbox.take().into_iter().for_each(|action| self.apply(action));
        if self.is_play_waiting && !self.workspace.is_loading() {
            self.apply(Order::PlayOrPause.into());
        }
    }

    /// Escape, like a broken touch, ends a drag as if it had never begun.
    fn watch_gesture(&mut self, context: &Context) {
        // egui has already stopped its own drag by now.
        let is_dragging = self.drag.is_some() || context.drag_stopped_id().is_some();
        let escaped = is_dragging && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        if std::mem::take(&mut self.is_gesture_broken) || escaped {
            self.drag = None;
            context.stop_dragging();
            let revision = self.workspace.project.revision();
            self.workspace.project.cancel(Gesture(self.presses * 2));
            if self.workspace.project.revision() != revision {
                self.after_change(false);
            }
        }
        self.presses +=
            u64::from(context.input(|input| {
                input.pointer.any_pressed() || input.pointer.any_released() && !input.pointer.any_down()
            }));
    }

    fn hear_shortcuts(&mut self, context: &Context) {
        let is_busy =
            context.text_edit_focused() || context.any_popup_open() || self.panels.wants_keys(context, &self.player);
        let is_blocked =
            self.is_watching || self.panels.stage.is_full || self.panels.dialogs.is_open() || self.drag.is_some();
        let mut heard = Vec::new();
        context.input_mut(|input| {
            for (order, modifiers, key) in Order::SHORTCUTS {
                let is_heard = !is_blocked
                    && (order.is_always_heard() || !is_busy)
                    && (self.rigging.is_none() || order.is_for_any_work());
                // The browser turns these three into clipboard events.
                if is_heard && !matches!(order, Order::Cut | Order::Copy | Order::Paste) {
                    heard.extend((0..input.count_and_consume_key(modifiers, key)).map(|_| Action::from(order)));
                }
            }
            heard.extend(input.events.iter().filter(|_| !is_blocked && !is_busy && self.rigging.is_none()).filter_map(
                |event| match event {
                    Event::Cut => Some(Order::Cut.into()),
                    Event::Copy => Some(Order::Copy.into()),
                    Event::Paste(text) => Some(Action::Paste(text.clone())),
                    _ => None,
                },
            ));
            // The letter of a shortcut must not also be typed into a field that the shortcut opens.
            input.events.retain(|event| heard.is_empty() || !matches!(event, Event::Text(_)));
        });
        heard.into_iter().for_each(|action| self.apply(action));
    }
}

//! Questions and lists that stand in front of the editor. One is open at a time.

mod export;
mod help;
mod lesson;
mod motion;
mod naming;
mod projects;
mod recorder;
mod sharing;
mod shelves;

use egui::accesskit::Role;
use egui::{
    Align, Context, Frame, Id, LayerId, Modal, Order, Pos2, Rect, ScrollArea, Sense, Ui, UiBuilder,
    Vec2, vec2,
};
use runaway_editor::{
    Action, DropTarget, Editor, ExportAction, HelpAction, ImportAction, RecordAction, Share,
};
use runaway_storage::{ProjectId, ProjectSummary, RestorePoint};
use runaway_words::tr;

use self::export::ExportForm;
use self::help::HelpPage;
use self::lesson::HandInForm;
use self::motion::MotionForm;
use self::naming::Prompt;
use self::recorder::RecorderForm;
use crate::command::Command;
use crate::direction;
use crate::icons;
use crate::request::Ask;
use crate::view::{ClassPanels, TutorPanels, View};
use crate::widgets::{Button, Tone, hint, is_clicked_once};

enum Dialog {
    Name(Prompt),
    Projects {
        list: Vec<ProjectSummary>,
        shows_bin: bool,
    },
    RestorePoints(Vec<RestorePoint>),
    Erase(ProjectId, String),
    /// With whether the link that repeats the last run is chosen.
    Share(Share, bool),
    Shortcuts,
    Lessons,
    Rubric,
    HandIn(Option<HandInForm>),
    Examples,
    /// The scene in words, a paragraph at a time.
    Description(Vec<String>),
    /// Says which file a dropped model is missing.
    MissingFile(String),
    Export(Box<ExportForm>),
    Motion(Box<MotionForm>),
    Help(Box<HelpPage>),
    Recorder(RecorderForm),
    /// With its title, and whether it is wide.
    Class(String, bool),
    /// With its title and its width.
    Tutoring(String, f32),
}

impl Dialog {
    fn title(&self) -> String {
        match self {
            Self::Name(prompt) => prompt.title(),
            Self::Projects { .. } => tr!("projects-title"),
            Self::RestorePoints(_) => tr!("points-title"),
            Self::Erase(_, name) => tr!("projects-erase", name = name),
            Self::Share(..) => Command::Share.label(),
            Self::Shortcuts => Command::Shortcuts.label(),
            Self::Lessons => tr!("bar-lessons"),
            Self::Examples => tr!("bar-examples"),
            Self::Description(_) => Command::Describe.label(),
            Self::MissingFile(_) => tr!("arrival-needs-file"),
            Self::Export(_) => tr!("export-title"),
            Self::Motion(_) => tr!("motion-title"),
            Self::Help(_) => tr!("guide-title"),
            Self::Recorder(_) => tr!("voice-title"),
            Self::Rubric => tr!("lesson-rubric"),
            Self::HandIn(_) => tr!("lesson-hand-in-title"),
            Self::Class(title, _) | Self::Tutoring(title, _) => title.clone(),
        }
    }
}

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    /// The list that the open one is a question about. It comes back afterwards.
    behind: Option<Dialog>,
    takes_focus: bool,
    /// Where and when a click last closed one.
    closing_click: Option<(Pos2, f64)>,
}

impl Dialogs {
    pub fn ask(&mut self, ask: Ask, editor: &Editor) {
        self.behind = self.open.take().filter(|open| matches!(open, Dialog::Projects { .. }));
        self.open = Some(match ask {
            Ask::Name(naming, now) => {
                Dialog::Name(Prompt::new(naming, now, &editor.session().workspace))
            }
            Ask::Erase(id, name) => Dialog::Erase(id, name),
            Ask::Shortcuts => Dialog::Shortcuts,
            Ask::Lessons => Dialog::Lessons,
            Ask::Examples => Dialog::Examples,
            Ask::Class => Dialog::Class(String::new(), false),
            Ask::Rubric => Dialog::Rubric,
            Ask::HandIn => Dialog::HandIn(None),
            Ask::Tutoring => Dialog::Tutoring(String::new(), 0.0),
        });
    }

    pub fn open(&mut self, dialog: runaway_editor::Dialog, editor: &Editor) {
        use runaway_editor::Dialog as Wanted;
        self.behind = None;
        self.open = match dialog {
            Wanted::Projects(list) => {
                // The list comes afresh after each change to it, and stays on the same page.
                let showed_bin =
                    matches!(self.open, Some(Dialog::Projects { shows_bin: true, .. }));
                let shows_bin = showed_bin && list.iter().any(|project| project.is_deleted);
                Some(Dialog::Projects { list, shows_bin })
            }
            Wanted::RestorePoints(points) => Some(Dialog::RestorePoints(points)),
            Wanted::Share(share) => {
                let replays = share.prefers_replay;
                Some(Dialog::Share(share, replays))
            }
            Wanted::Description(paragraphs) => Some(Dialog::Description(paragraphs)),
            Wanted::MissingFile(message) => Some(Dialog::MissingFile(message)),
            Wanted::Export => editor
                .export()
                .map(|export| Dialog::Export(Box::new(ExportForm::new(export, editor.session())))),
            Wanted::Motion(capture) => Some(Dialog::Motion(Box::new(MotionForm::new(*capture)))),
            Wanted::Help => Some(Dialog::Help(Box::default())),
            Wanted::Recorder => Some(Dialog::Recorder(RecorderForm::default())),
        };
    }

    /// An export, a block's help, the recorder or a request for a file lasts just as long as its
    /// dialog. If the editor has ended one, this closes the dialog. If the dialog has gone, it
    /// gives the action that ends the other.
    pub fn agree_with(&mut self, editor: &Editor) -> Option<Action> {
        let shows_export = matches!(self.open, Some(Dialog::Export(_)));
        let shows_request = matches!(self.open, Some(Dialog::MissingFile(_)));
        if shows_export && editor.export().is_none() || shows_request && !editor.is_missing_a_file()
        {
            self.open = None;
        }
        let shows_recorder = matches!(self.open, Some(Dialog::Recorder(_)));
        if shows_recorder && !editor.recorder().is_open() {
            self.open = None;
        }
        if !shows_recorder && editor.recorder().is_open() {
            return Some(RecordAction::Close.into());
        }
        if !shows_export && editor.export().is_some() {
            return Some(ExportAction::Close.into());
        }
        if !matches!(self.open, Some(Dialog::Help(_))) && editor.help().open().is_some() {
            return Some(HelpAction::Close.into());
        }
        (!shows_request && editor.is_missing_a_file()).then(|| ImportAction::Cancel.into())
    }

    pub fn close_those_of_project(&mut self) {
        self.open.take_if(|dialog| {
            matches!(
                dialog,
                Dialog::Export(_)
                    | Dialog::Motion(_)
                    | Dialog::Help(_)
                    | Dialog::Rubric
                    | Dialog::HandIn(_)
            )
        });
    }

    /// Has the open one take the keyboard when it is next shown.
    pub fn take_focus(&mut self) {
        self.takes_focus = true;
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_tutoring(&self) -> bool {
        matches!(self.open, Some(Dialog::Tutoring(..)))
    }

    pub fn show(&mut self, context: &Context, view: &View<'_>) {
        let takes_focus = std::mem::take(&mut self.takes_focus);
        self.catch_second_click(context, view);
        if let Some(Dialog::Class(..)) = self.open {
            let heading = view.class.and_then(ClassPanels::dialog);
            self.open = heading.map(|(title, is_wide)| Dialog::Class(title, is_wide));
        }
        if self.is_tutoring() {
            let heading = view.tutoring.and_then(TutorPanels::dialog);
            self.open = heading.map(|(title, width)| Dialog::Tutoring(title, width));
        }
        let Some(dialog) = &mut self.open else { return };
        let title = dialog.title();
        let page = context.content_rect().size();
        let is_wide = matches!(
            dialog,
            Dialog::Projects { .. }
                | Dialog::Shortcuts
                | Dialog::Lessons
                | Dialog::Examples
                | Dialog::Help(_)
                | Dialog::Class(_, true)
                | Dialog::Share(Share { link: Some(_), .. }, _)
        );
        let width = (page.x - 56.0).min(match dialog {
            Dialog::Tutoring(_, width) => *width,
            _ if is_wide => 720.0,
            _ => 420.0,
        });
        let id = Id::unique(("dialog", &title));
        let rect = || context.memory(|memory| memory.area_rect(id));
        let last_size = rect().map(|rect| rect.size());
        let area =
            Modal::default_area(id).role(Role::Dialog).accessible_name(&title).fade_in(false);
        let modal = Modal::new(Id::unique("dialog"))
            .area(area)
            .frame(Frame::window(&context.global_style()));
        let shown = modal.show(context, |ui| {
            ui.set_width(width);
            let mut is_done = false;
            ui.allocate_ui_with_layout(
                vec2(width, view.theme.row()),
                direction::row_from_end(Align::Center),
                |ui| {
                    let close = Button::icon_only(icons::CLOSE, &tr!("dialog-close"))
                        .tone(Tone::Bare)
                        .show(ui);
                    is_done = close.clicked();
                    if takes_focus {
                        close.request_focus();
                    }
                    ui.with_layout(direction::row(Align::Center), |ui| {
                        ui.add(egui::Label::new(egui::RichText::new(&title).heading()).truncate())
                    });
                },
            );
            let tallest = page.y - view.theme.row() - 72.0;
            let body = ScrollArea::vertical()
                .max_height(tallest)
                .min_scrolled_height(tallest)
                .show(ui, |ui| {
                    ui.with_layout(direction::column(), |ui| match dialog {
                        Dialog::Name(prompt) => prompt.show(ui, view),
                        Dialog::Projects { list, shows_bin } => {
                            projects::list(ui, view, list, shows_bin)
                        }
                        Dialog::RestorePoints(points) => projects::restore_points(ui, view, points),
                        Dialog::Erase(id, name) => projects::erase(ui, view, id, name),
                        Dialog::Share(share, replays) => sharing::show(ui, view, share, replays),
                        Dialog::Shortcuts => shortcuts(ui),
                        Dialog::Lessons => shelves::lessons(ui, view),
                        Dialog::Examples => shelves::examples(ui, view),
                        Dialog::Description(paragraphs) => {
                            for paragraph in paragraphs.iter() {
                                ui.add(egui::Label::new(paragraph).wrap());
                            }
                            false
                        }
                        Dialog::Export(form) => form.show(ui, view),
                        Dialog::Motion(form) => form.show(ui, view),
                        Dialog::Help(page) => page.show(ui, view),
                        Dialog::Recorder(form) => form.show(ui, view),
                        Dialog::Class(..) => view.class.is_none_or(|class| {
                            class.show_dialog(ui, view);
                            class.dialog().is_none()
                        }),
                        Dialog::Tutoring(..) => view.tutoring.is_none_or(|tools| {
                            tools.show_dialog(ui, view);
                            tools.dialog().is_none()
                        }),
                        Dialog::Rubric => lesson::rubric(ui, view),
                        Dialog::HandIn(form) => {
                            form.get_or_insert_with(|| HandInForm::new(view)).show(ui, view)
                        }
                        Dialog::MissingFile(message) => request(ui, view, message),
                    })
                    .inner
                });
            is_done || body.inner
        });
        // It is centred by its last size, and would otherwise jump as the pointer comes to it.
        if rect().map(|rect| rect.size()) != last_size {
            context.request_repaint();
        }
        // The second half of the double click that opened it is no wish to close it.
        let backdrop = &shown.backdrop_response;
        let is_dismissed =
            shown.should_close() && (!backdrop.clicked() || is_clicked_once(backdrop));
        if is_dismissed && view.is_exporting() {
            view.say(tr!("export-going-on"));
        } else if shown.inner || is_dismissed {
            self.open = self.behind.take();
            self.closing_click = context.input(|input| {
                let place = input.pointer.interact_pos().filter(|_| input.pointer.any_click())?;
                Some((place, input.time))
            });
        }
    }

    /// The second half of a double click that closed one is not meant for what was under it.
    fn catch_second_click(&mut self, context: &Context, view: &View<'_>) {
        let delay = context.options(|options| options.input_options.max_double_click_delay);
        let now = context.input(|input| input.time);
        self.closing_click.take_if(|(_, then)| now - *then > delay);
        let Some((place, _)) = self.closing_click else { return };
        let rect = Rect::from_center_size(place, Vec2::splat(view.theme.row() / 2.0));
        let layer = LayerId::new(Order::Foreground, Id::unique("second click"));
        let builder = UiBuilder::new().layer_id(layer).max_rect(rect);
        Ui::new(context.clone(), layer.id, builder).allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        context.request_repaint_after_secs(delay as f32);
    }
}

fn request(ui: &mut Ui, view: &View<'_>, message: &str) -> bool {
    ui.add(egui::Label::new(message).wrap());
    hint(ui, &tr!("arrival-needs-file-hint"));
    if Button::new(&tr!("arrival-choose"))
        .icon(icons::UPLOAD)
        .tone(Tone::Primary)
        .show(ui)
        .clicked()
    {
        view.emit(ImportAction::Pick(DropTarget::Anywhere));
    }
    false
}

fn shortcuts(ui: &mut Ui) -> bool {
    let mut commands: Vec<_> = Command::SHORTCUTS.iter().map(|&(command, ..)| command).collect();
    commands.dedup();
    let others = [
        (tr!("keys-next"), "Tab"),
        (tr!("keys-walk"), "↑ ↓ ← →"),
        (tr!("keys-extend"), "Shift+↑ ↓"),
        (tr!("keys-take"), "Enter"),
        (tr!("keys-cancel"), "Esc"),
        (tr!("keys-orbit"), "↑ ↓ ← → + −"),
        (tr!("keys-scrub"), "← → ↑ ↓ Home End"),
        (tr!("keys-nudge"), "Shift+↑ ↓ ← →"),
    ];
    let named = commands.into_iter().map(|command| (command.label(), command.shortcut(ui.ctx())));
    let rows: Vec<_> =
        others.into_iter().map(|(label, keys)| (label, keys.to_owned())).chain(named).collect();
    let count = if ui.available_width() > 600.0 { 2 } else { 1 };
    hint(ui, &tr!("keys-hint"));
    direction::columns(ui, count, |ui, column| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (label, keys) in rows.chunks(rows.len().div_ceil(count)).nth(column).unwrap_or_default()
        {
            crate::widgets::fact_row(ui, label, keys);
        }
    });
    false
}

//! Choosing what to export, and watching it being made.

use egui::accesskit::Role;
use egui::{Label, ProgressBar, RichText, Ui, WidgetInfo};
use runaway_editor::export::{
    Export, ExportOptions, Kind, LONGEST_SECONDS, SHORTEST_SECONDS, Status,
};
use runaway_editor::player::RecordedRun;
use runaway_editor::{ExportAction, Session};
use runaway_export::{Format, LONGEST_MINUTES};
use runaway_program::table::Unit;
use runaway_runtime::Time;
use runaway_words::tr;

use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, choose, hint, warning};

pub struct ExportForm {
    options: ExportOptions,
    shows_more: bool,
}

impl ExportForm {
    pub fn new(export: &Export, session: &Session) -> Self {
        Self { options: export.usual_options(session), shows_more: false }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let Some(export) = view.editor.export() else { return true };
        if let Some(&Status::Working(share)) = export.status() {
            let words = tr!("export-progress", percent = (share * 100.0) as usize);
            ui.label(&words).widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
            ui.add(ProgressBar::new(share).desired_height(10.0).fill(view.theme.accent))
                .accessible_name(tr!("export-title"));
            hint(ui, &tr!("export-stay"));
            if Button::new(&tr!("dialog-cancel")).show(ui).clicked() {
                view.emit(ExportAction::Cancel);
            }
            return false;
        }
        self.kinds(ui, view);
        hint(ui, &self.options.kind.words()[1]);
        let is_possible = export.run().is_some() || !self.options.kind.plays_run();
        if !is_possible {
            ui.add(
                Label::new(RichText::new(tr!("export-cannot-run")).color(view.theme.error)).wrap(),
            );
        } else if let Some(run) = export.run().filter(|_| self.options.kind.plays_run()) {
            self.show_options(ui, view, run);
        }
        for words in export.warnings(self.options, view.session) {
            warning(ui, view.theme, &words);
        }
        ui.add_space(4.0);
        let start = Button::new(&tr!("export-start"))
            .icon(icons::DOWNLOAD)
            .tone(Tone::Primary)
            .enabled(is_possible)
            .show(ui);
        // Enter in the length leads on to here, rather than to the button that closes the dialog.
        if ui.memory(|memory| memory.focused().is_none())
            && ui.input(|input| input.key_pressed(egui::Key::Enter))
        {
            start.request_focus();
        } else if start.clicked() {
            view.emit(ExportAction::Start(self.options));
        }
        if let Some(status) = export.status() {
            outcome(ui, view, status);
        }
        false
    }

    fn kinds(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.horizontal_wrapped(|ui| {
            let rarer = Format::ALL.map(Kind::Baked).into_iter().filter(|_| self.shows_more);
            let usual = [Kind::Video, Kind::Gif, Kind::Page, Kind::Scene, Kind::Blocks];
            for kind in usual.into_iter().chain(rarer) {
                if Button::new(&kind.words()[0])
                    .chosen(kind == self.options.kind)
                    .show(ui)
                    .clicked()
                {
                    self.options.kind = kind;
                    view.emit(ExportAction::Cancel);
                }
            }
            self.shows_more =
                self.shows_more || Button::new(&tr!("export-more")).caret().show(ui).clicked();
        });
    }

    fn show_options(&mut self, ui: &mut Ui, view: &View<'_>, run: &RecordedRun) {
        let ExportOptions { kind, seconds, height, frames_a_second, loops, replays } =
            &mut self.options;
        if *kind == Kind::Page {
            if run.is_one_of_many(view.workspace.program()) {
                choose(ui, replays, [(true, tr!("share-replay")), (false, tr!("share-afresh"))]);
            }
            return;
        }
        if run.start.code().is_interactive() {
            ui.add(
                Label::new(if run.seen > Time::ZERO {
                    tr!("export-as-played")
                } else {
                    tr!("export-play-first")
                })
                .wrap(),
            );
        }
        if run.end.is_none() {
            ui.add(Label::new(tr!("export-endless")).wrap());
        }
        ui.horizontal(|ui| {
            ui.label(tr!("export-length"));
            if let Some((wanted, is_dragged)) =
                view.number_field(ui, &tr!("export-length"), *seconds, Unit::Seconds)
            {
                *seconds = wanted.clamp(SHORTEST_SECONDS, LONGEST_SECONDS);
                if wanted > LONGEST_SECONDS && !is_dragged {
                    view.say(tr!("export-too-long", minutes = LONGEST_MINUTES));
                }
            }
        });
        if *kind == Kind::Video {
            choose(ui, height, [(720, tr!("export-720")), (1080, tr!("export-1080"))]);
        }
        match kind {
            Kind::Video | Kind::Baked(Format::Csv | Format::Variables) => {
                choose(
                    ui,
                    frames_a_second,
                    [30, 60].map(|count| (count, tr!("export-frames", count = count as usize))),
                );
            }
            Kind::Baked(Format::Vrml) => {
                choose(ui, loops, [(true, tr!("export-loops")), (false, tr!("export-once"))]);
            }
            Kind::Gif
            | Kind::Page
            | Kind::Scene
            | Kind::Blocks
            | Kind::Baked(Format::Gltf | Format::Chart) => {}
        }
    }
}

fn outcome(ui: &mut Ui, view: &View<'_>, status: &Status) {
    let (icon, words, color, notes) = match status {
        Status::Saved { file, left_out } => {
            (icons::CHECK, tr!("export-saved", file = file), view.theme.text, &left_out[..])
        }
        Status::Failed(reason) => (icons::WARNING, reason.to_string(), view.theme.error, &[][..]),
        Status::Working(_) => return,
    };
    ui.add(Label::new(RichText::new(format!("{icon} {words}")).color(color)).wrap())
        .widget_info(|| WidgetInfo::labeled(Role::Status, true, &words));
    for note in notes {
        hint(ui, note);
    }
}

//! Choosing what to export, and watching it being made.

use egui::accesskit::Role;
use egui::{Label, ProgressBar, RichText, Ui, WidgetInfo};
use runaway_export::{Format, LONGEST_MINUTES};
use runaway_program::table::Unit;
use runaway_runtime::Time;
use runaway_words::tr;

use crate::actions::Action;
use crate::exporting::{Kind, Status, Take, Wish};
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, Tone, hint, number_field};

const LONGEST_SECONDS: f64 = 60.0 * LONGEST_MINUTES as f64;
const SHORTEST_SECONDS: f64 = 0.1;
/// For a program that never ends, and has not been played.
const USUAL_SECONDS: f64 = 10.0;

pub struct ExportForm {
    wish: Wish,
    shows_more: bool,
}

impl ExportForm {
    pub fn new(take: Option<Take>) -> Self {
        let played = |take: &Take| (take.seen > Time::ZERO).then(|| (take.seen.seconds() * 10.0).ceil() / 10.0);
        let seconds =
            take.as_ref().and_then(|take| take.end.map(Time::seconds).or(played(take))).unwrap_or(USUAL_SECONDS);
        let kind = if take.is_some() { Kind::Video } else { Kind::Scene };
        let wish = Wish {
            kind,
            take,
            seconds: seconds.clamp(SHORTEST_SECONDS, LONGEST_SECONDS),
            height: 720,
            frames_a_second: 30,
            loops: true,
        };
        Self { wish, shows_more: false }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        if let Some(&Status::Working(share)) = view.export {
            let words = tr!("export-progress", percent = (share * 100.0) as usize);
            ui.label(&words).widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
            ui.add(ProgressBar::new(share).desired_height(10.0).fill(view.theme.accent))
                .accessible_name(tr!("export-title"));
            hint(ui, &tr!("export-stay"));
            if Button::new(&tr!("dialog-cancel")).show(ui).clicked() {
                view.emit(Action::Export(None));
            }
            return false;
        }
        self.kinds(ui, view);
        hint(ui, &self.wish.kind.words()[1]);
        let is_possible = self.wish.take.is_some() || !self.wish.kind.plays_run();
        if !is_possible {
            ui.add(Label::new(RichText::new(tr!("export-cannot-run")).color(view.theme.error)).wrap());
        } else if self.wish.kind.plays_run() {
            self.options(ui, view);
        }
        ui.add_space(4.0);
        let start =
            Button::new(&tr!("export-start")).icon(icons::DOWNLOAD).tone(Tone::Primary).enabled(is_possible).show(ui);
        // Enter in the length leads on to here, rather than to the button that closes the dialog.
        if ui.memory(|memory| memory.focused().is_none()) && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
            start.request_focus();
        } else if start.clicked() {
            view.emit(Action::Export(Some(self.wish.clone().into())));
        }
        view.export.into_iter().for_each(|status| outcome(ui, view, status));
        false
    }

    fn kinds(&mut self, ui: &mut Ui, view: &View<'_>) {
        ui.horizontal_wrapped(|ui| {
            let rarer = Format::ALL.map(Kind::Baked).into_iter().filter(|_| self.shows_more);
            for kind in [Kind::Video, Kind::Gif, Kind::Scene, Kind::Blocks].into_iter().chain(rarer) {
                if Button::new(&kind.words()[0]).chosen(kind == self.wish.kind).show(ui).clicked() {
                    self.wish.kind = kind;
                    view.emit(Action::Export(None));
                }
            }
            self.shows_more = self.shows_more || Button::new(&tr!("export-more")).caret().show(ui).clicked();
        });
    }

    fn options(&mut self, ui: &mut Ui, view: &View<'_>) {
        let Wish { kind, take: Some(take), seconds, height, frames_a_second, loops } = &mut self.wish else { return };
        if take.start.code().is_interactive() {
            ui.add(
                Label::new(if take.seen > Time::ZERO { tr!("export-as-played") } else { tr!("export-play-first") })
                    .wrap(),
            );
        }
        if take.end.is_none() {
            ui.add(Label::new(tr!("export-endless")).wrap());
        }
        ui.horizontal(|ui| {
            ui.label(tr!("export-length"));
            if let Some((wanted, is_dragged)) = number_field(ui, view, &tr!("export-length"), *seconds, Unit::Seconds) {
                *seconds = wanted.clamp(SHORTEST_SECONDS, LONGEST_SECONDS);
                if wanted > LONGEST_SECONDS && !is_dragged {
                    view.emit(Action::Say(tr!("export-too-long", minutes = LONGEST_MINUTES)));
                }
            }
        });
        if *kind == Kind::Video {
            choose(ui, height, [(720, tr!("export-720")), (1080, tr!("export-1080"))]);
        }
        match kind {
            Kind::Video | Kind::Baked(Format::Csv) => {
                choose(
                    ui,
                    frames_a_second,
                    [30, 60].map(|count| (count, tr!("export-frames", count = count as usize))),
                );
            }
            Kind::Baked(Format::Vrml) => choose(ui, loops, [(true, tr!("export-loops")), (false, tr!("export-once"))]),
            _ => {}
        }
    }
}

fn choose<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: [(T, String); 2]) {
    ui.horizontal_wrapped(|ui| {
        for (choice, label) in choices {
            if Button::new(&label).chosen(choice == *value).show(ui).clicked() {
                *value = choice;
            }
        }
    });
}

fn outcome(ui: &mut Ui, view: &View<'_>, status: &Status) {
    let (icon, words, color, notes) = match status {
        Status::Saved { file, left_out } => {
            (icons::CHECK, tr!("export-saved", file = file), view.theme.text, &left_out[..])
        }
        Status::Failed(reason) => (icons::WARNING, reason.clone(), view.theme.error, &[][..]),
        Status::Working(_) => return,
    };
    ui.add(Label::new(RichText::new(format!("{icon} {words}")).color(color)).wrap())
        .widget_info(|| WidgetInfo::labeled(Role::Status, true, &words));
    notes.iter().for_each(|note| hint(ui, note));
}

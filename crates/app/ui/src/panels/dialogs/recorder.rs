//! Records a voice. Every control is there from the start, so the dialog holds still as it is used.

mod waveform;

use egui::{Align, Id, Label, Ui, vec2};
use runaway_editor::RecordAction;
use runaway_editor::recording::{Activity, Recorder, Take, Treatment, recordings, speakers};
use runaway_words::{decimal, tr};

use crate::direction;
use crate::forms::{alert, row_label};
use crate::icons;
use crate::theme::GAP;
use crate::view::View;
use crate::widgets::{Button, Tone, field, hint, is_clicked_once, menu, menu_choice};

const LABEL_WIDTH: f32 = 104.0;

#[derive(Default)]
pub struct RecorderForm {
    has_been_shown: bool,
}

impl RecorderForm {
    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let recorder = view.editor.recorder();
        let take = recorder.take().filter(|_| !recorder.is_recording());
        ui.horizontal(|ui| self.transport(ui, view, recorder, take));
        waveform::show(ui, view, recorder);
        if let Some(why) = recorder.trouble() {
            alert(ui, why);
        }
        ui.horizontal_wrapped(|ui| treatments(ui, view, take));
        let refusal = ui.push_id("script", |ui| match recorder.revised_file() {
            Some(file) => {
                hint(ui, &tr!("voice-revising", file = file));
                None
            }
            None => script(ui, view, recorder),
        });
        let can_keep = take.is_some() && refusal.inner.is_none();
        let is_kept = ui.horizontal(|ui| ending(ui, view, recorder, can_keep)).inner;
        if let Some(why) = &refusal.inner {
            alert(ui, why);
        }
        if recorder.revised_file().is_none() {
            list(ui, view, !recorder.is_recording());
        }
        is_kept
    }

    fn transport(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        recorder: &Recorder,
        take: Option<&Take>,
    ) {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let (label, icon, action) = match (recorder.is_recording(), take) {
            (true, _) => (tr!("voice-stop"), icons::STOP, RecordAction::Stop),
            (false, None) => (tr!("voice-record"), icons::MICROPHONE, RecordAction::Record),
            (false, Some(_)) => (tr!("voice-again"), icons::MICROPHONE, RecordAction::Record),
        };
        let tone = if take.is_some() { Tone::Plain } else { Tone::Primary };
        let record = Button::new(&label).icon(icon).tone(tone).width(width).show(ui);
        if is_clicked_once(&record) {
            view.emit(action);
        }
        // A dialog's first frame only measures it.
        if !self.has_been_shown {
            record.request_focus();
        }
        self.has_been_shown |= !ui.is_sizing_pass();

        let (label, icon, action) = match recorder.activity() {
            Activity::Listening(_) => (tr!("voice-hush"), icons::STOP, RecordAction::Stop),
            Activity::Idle | Activity::Asking | Activity::Recording(_) => {
                (tr!("voice-listen"), icons::PLAY, RecordAction::Listen)
            }
        };
        let listen = Button::new(&label).icon(icon).width(width).enabled(take.is_some()).show(ui);
        if is_clicked_once(&listen) {
            view.emit(action);
        }
    }
}

fn seconds_words(seconds: f64) -> String {
    tr!("unit-seconds", number = decimal(&format!("{seconds:.1}")))
}

fn treatments(ui: &mut Ui, view: &View<'_>, take: Option<&Take>) {
    let count = Treatment::ALL.len() as f32;
    let width =
        ((ui.available_width() - (count - 1.0) * ui.spacing().item_spacing.x) / count).floor();
    for treatment in Treatment::ALL {
        let label = match treatment {
            Treatment::Plain => tr!("voice-plain"),
            Treatment::Higher => tr!("voice-higher"),
            Treatment::Lower => tr!("voice-lower"),
            Treatment::Robot => tr!("voice-robot"),
        };
        let is_chosen = take.is_some_and(|take| take.treatment() == treatment);
        let button = Button::new(&label).chosen(is_chosen).enabled(take.is_some());
        if button.tight().width(width).show(ui).clicked() {
            view.emit(RecordAction::Treat(treatment));
        }
    }
}

/// Gives why the name will not do, if it will not.
fn script(ui: &mut Ui, view: &View<'_>, recorder: &Recorder) -> Option<String> {
    let mut script = recorder.script().clone();
    let speaker = script.speaker(view.workspace);
    labelled(ui, &tr!("voice-name"), |ui, label| {
        field(ui, Id::unique("voice name"), &mut script.name, label, ui.available_width());
    });
    labelled(ui, &tr!("voice-speaker"), |ui, label| {
        let nobody = tr!("voice-nobody");
        let name = speaker.map_or_else(|| nobody.clone(), |speaker| speaker.name.to_string());
        let width = ui.available_width();
        let button = Button::new(&name).caret().width(width).at_most(width).show(ui);
        menu(&button.accessible_name(format!("{label}: {name}")), 240.0, |ui| {
            let others =
                speakers(view.workspace).map(|one| (Some(one.block), one.name.to_string()));
            for (block, name) in others.chain([(None, nobody)]) {
                if menu_choice(ui, &name, block == speaker.map(|one| one.block)).clicked() {
                    script.speaker = block;
                }
            }
        });
    });
    // A caption is shown in its speaker's bubble.
    ui.add_enabled_ui(speaker.is_some(), |ui| {
        labelled(ui, &tr!("voice-caption"), |ui, label| {
            field(
                ui,
                Id::unique("voice caption"),
                &mut script.caption,
                label,
                ui.available_width(),
            );
        });
    });
    let refusal = script.file_name(view.workspace).err();
    if script != *recorder.script() {
        view.emit(RecordAction::Write(script));
    }
    refusal
}

fn labelled(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, &str)) {
    ui.horizontal(|ui| {
        row_label(ui, LABEL_WIDTH, label);
        control(ui, label);
    });
}

/// Returns whether the take was kept.
fn ending(ui: &mut Ui, view: &View<'_>, recorder: &Recorder, can_keep: bool) -> bool {
    let label = tr!("voice-keep");
    let tone = if can_keep { Tone::Primary } else { Tone::Plain };
    let keep = Button::new(&label).icon(icons::CHECK).tone(tone).width(LABEL_WIDTH);
    let is_kept = is_clicked_once(&keep.enabled(can_keep).show(ui));
    if is_kept {
        view.emit(RecordAction::Keep);
    }
    if recorder.revised_file().is_some()
        && Button::new(&tr!("dialog-cancel")).enabled(!recorder.is_recording()).destroys(ui)
    {
        view.emit(RecordAction::CancelRevision);
    }
    is_kept
}

/// The sounds that the project has already.
fn list(ui: &mut Ui, view: &View<'_>, is_enabled: bool) {
    for (index, (file, seconds)) in recordings(view.workspace).enumerate() {
        if index == 0 {
            ui.separator();
            hint(ui, &tr!("voice-in-project"));
        }
        let size = vec2(ui.available_width(), view.theme.row());
        ui.allocate_ui_with_layout(size, direction::row_from_end(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            let mut button = |icon, label: String| {
                Button::icon_only(icon, &label).tone(Tone::Bare).enabled(is_enabled).destroys(ui)
            };
            if button(icons::TRASH, tr!("voice-delete", file = file)) {
                view.emit(RecordAction::Delete(file.to_owned()));
            }
            if let Some(seconds) = seconds {
                if button(icons::PENCIL, tr!("voice-revise", file = file)) {
                    view.emit(RecordAction::Revise(file.to_owned()));
                }
                ui.weak(seconds_words(seconds));
            }
            ui.with_layout(direction::row(Align::Center), |ui| {
                ui.add(Label::new(file).truncate());
            });
        });
    }
}

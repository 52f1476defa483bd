//! The program's buttons, and the field or the choices that answer its question.

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Event, Frame, Id, Key, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, WidgetInfo, vec2,
};
use runaway_editor::PlayAction;
use runaway_editor::player::{State, read_answer};
use runaway_program::limits::ANSWER_LETTERS;
use runaway_program::table::Asking;
use runaway_runtime::{Input, Question, Run};
use runaway_scene::layout::{Control, PlacedControl, Plate};
use runaway_words::tr;

use crate::keyboard::Owner;
use crate::scripts::Field;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{announce, focus_and_select, focus_ring};

/// A choice waits for a game's keys to rest this long, or the next jump would answer it.
const CALM_SECONDS: f64 = 0.5;

#[derive(Default)]
pub struct Answering {
    /// The number of the question that `typed` is for.
    question: Option<u64>,
    typed: String,
    /// Why what was typed is no answer.
    refusal: Option<String>,
    /// The question has not had the keyboard since it came, or since the run was last paused.
    is_new: bool,
    answered_at: Option<f64>,
    /// When a key of the game was last down.
    played_at: Option<f64>,
}

fn field_id() -> Id {
    Id::unique("answer")
}

impl Answering {
    /// Brings the painted `controls` to life. Returns whether the stage should have the keyboard back.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, controls: &[PlacedControl<'_>]) -> bool {
        let run = view.player.run();
        let question = run.and_then(Run::question);
        let number = question.map(|question| question.number);
        if self.question != number {
            *self = Self {
                question: number,
                is_new: true,
                answered_at: self.answered_at,
                played_at: self.played_at,
                ..Self::default()
            };
        }
        // A recording answers for itself, and someone who is typing elsewhere is left to finish.
        self.is_new |= !view.player.is_live();
        let is_calm = self.is_calm(ui, view);
        let takes_focus = view.player.is_live()
            && (is_calm || question.is_some_and(|it| it.asking != Asking::Choice))
            && std::mem::take(&mut self.is_new)
            && !matches!(view.keyboard, Owner::Text | Owner::Dialog)
            && (view.keyboard != Owner::Field || ui.memory(|memory| memory.has_focus(field_id())));
        let mut answer = None;
        let mut is_pressed = false;
        for &PlacedControl { control, plate } in controls {
            match control {
                Control::Field => {
                    let is_entered =
                        question.is_some_and(|it| self.field(ui, plate, it, takes_focus));
                    answer = answer.or(is_entered.then(|| self.typed.clone()));
                }
                Control::Submit => {
                    answer =
                        answer.or(button(ui, control, plate).clicked().then(|| self.typed.clone()));
                }
                Control::Choice(index) => {
                    let response = button(ui, control, plate);
                    let has_keys = view.is_by_keyboard || self.played_at.is_some();
                    if takes_focus && index == 0 && has_keys {
                        response.request_focus();
                    }
                    let chosen = question
                        .filter(|_| response.clicked())
                        .and_then(|it| it.choices.get(index));
                    answer = answer.or(chosen.map(ToString::to_string));
                }
                Control::Button(index) => {
                    let response = button(ui, control, plate);
                    if let Some(text) =
                        run.filter(|_| response.clicked()).and_then(|run| run.buttons().get(index))
                    {
                        view.emit(PlayAction::Press(Input::Button(text.clone())));
                        is_pressed |= !view.is_by_keyboard;
                    }
                }
            }
        }
        let is_answered = answer
            .zip(question)
            .is_some_and(|(answer, question)| self.send(ui, view, question, answer));
        is_answered || is_pressed
    }

    fn is_calm(&mut self, ui: &Ui, view: &View<'_>) -> bool {
        let (now, is_down) = ui.input(|input| {
            let is_press = |event: &Event| matches!(event, Event::Key { pressed: true, .. });
            (input.time, !input.keys_down.is_empty() || input.events.iter().any(is_press))
        });
        if is_down && !view.player.keys.is_empty() {
            self.played_at = Some(now);
        }
        self.played_at.is_none_or(|then| now - then > CALM_SECONDS)
    }

    /// Returns whether it was taken.
    fn send(&mut self, ui: &Ui, view: &View<'_>, question: &Question, answer: String) -> bool {
        let now = ui.input(|input| input.time);
        // The second half of a double click must not answer the next question.
        let delay = ui.ctx().options(|options| options.input_options.max_double_click_delay);
        let is_slip =
            self.typed.is_empty() && self.answered_at.is_some_and(|then| now - then < delay);
        self.refusal =
            read_answer(&answer).err().filter(|_| question.asking == Asking::Number && !is_slip);
        if is_slip || self.refusal.is_some() || view.player.state() == State::Over {
            if question.asking != Asking::Choice {
                focus_and_select(ui.ctx(), field_id(), &self.typed);
            }
            return false;
        }
        self.answered_at = Some(now);
        view.emit(PlayAction::Answer(answer));
        true
    }

    /// Returns whether Enter was pressed in it.
    fn field(
        &mut self,
        ui: &mut Ui,
        plate: Plate<'_>,
        question: &Question,
        takes_focus: bool,
    ) -> bool {
        let mut ui = ui.new_child(UiBuilder::new().id_salt("answer").max_rect(plate.rect));
        ui.visuals_mut().text_cursor.stroke.color = theme::INK;
        ui.visuals_mut().selection = egui::Visuals::light().selection;
        let edit = |ui: &mut Ui| {
            let field = Field::line(field_id(), &mut self.typed);
            field.font(theme::sans(plate.text.size), theme::INK).show(ui, |edit| {
                let frame = Frame::NONE.inner_margin(vec2(GAP, 0.0));
                edit.char_limit(ANSWER_LETTERS).frame(frame).return_key(None)
            })
        };
        let response = ui.add_sized(plate.rect.size(), edit).accessible_name(tr!("stage-answer"));
        ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(&*question.text));
        if takes_focus {
            response.request_focus();
        }
        if response.changed() {
            self.refusal = None;
        }
        if let Some(refusal) = &self.refusal {
            paint_refusal(&ui, plate.rect, refusal);
        }
        // An Enter that is only being held down belongs to the last question.
        let is_enter = |event: &Event| {
            matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
        };
        response.has_focus() && !takes_focus && ui.input(|input| input.events.iter().any(is_enter))
    }
}

fn button(ui: &Ui, control: Control, plate: Plate<'_>) -> Response {
    let response = ui.interact(plate.rect, Id::unique(("stage control", control)), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, plate.text.words));
    if response.hovered() {
        ui.painter().rect_stroke(
            plate.rect,
            RADIUS,
            Stroke::new(3.0, theme::RUNNING),
            StrokeKind::Inside,
        );
    }
    focus_ring(ui, &response, plate.rect.expand(3.0));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Over the question, for as long as the field holds what was refused.
fn paint_refusal(ui: &Ui, field: Rect, refusal: &str) {
    let width = ui.clip_rect().width() - 4.0 * GAP;
    let galley = ui.painter().layout(refusal.to_owned(), theme::bold(13.0), theme::ON_COLOR, width);
    let foot = egui::pos2(ui.clip_rect().center().x, field.top() - 4.0);
    let plate = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size() + vec2(18.0, 12.0));
    ui.painter().rect_filled(plate, RADIUS, theme::BREAKPOINT);
    ui.painter().galley(plate.center() - galley.size() / 2.0, galley, theme::ON_COLOR);
    announce(ui, Id::unique("refused answer"), plate, Role::Alert, refusal);
}

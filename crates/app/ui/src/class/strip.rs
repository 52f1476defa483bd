//! The class across the top of the editor: what can be done there, and who else is looking.

use egui::accesskit::Role;
use egui::{Frame, Margin, Ui, UiBuilder, vec2};
use runaway_class_client::{Action, Away, ClassAction, Connection, Target, explain};
use runaway_class_protocol::{Ask, MemberId, Outside, Refusal, View};
use runaway_words::tr;

use super::pieces::{ClassContext, ClassRequest, Question};
use crate::direction;
use crate::forms::{primary, status};
use crate::icons;
use crate::request::{Pane, Request};
use crate::widgets::Button;

const ROOMY_WIDTH: f32 = 560.0;

pub fn show(ui: &mut Ui, here: ClassContext<'_>) {
    let builder = UiBuilder::new()
        .id_salt("class strip")
        .accessibility_role(Role::Region)
        .accessibility_label(tr!("bar-class"));
    let frame = Frame::new().fill(here.theme.panel).stroke(here.theme.edge(false));
    ui.scope_builder(builder, |ui| {
        frame.inner_margin(Margin::symmetric(12, 4)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = vec2(8.0, 4.0);
            ui.horizontal_wrapped(|ui| {
                ui.set_min_height(here.theme.row());
                contents(ui, here);
            });
        });
    });
}

/// On a phone it has only its icon, so that the strip keeps to one row.
fn button<'a>(ui: &Ui, icon: &'a str, label: &'a str) -> Button<'a> {
    Button::new(label).icon(icon).compact(ui.max_rect().width() < ROOMY_WIDTH)
}

/// The buttons come first, so that they hold still while the words change.
fn contents(ui: &mut Ui, here: ClassContext<'_>) {
    let is_outside = matches!(here.class.connection(), Connection::Outside(_));
    if here.class.membership().is_tutor
        && Button::new(&tr!("class-tab-wall")).icon(icons::PLAN).show(ui).clicked()
    {
        here.outbox.post(ClassRequest::Home);
    }
    if let Some(view) = here.class.view().filter(|_| !is_outside) {
        if view.is_tutors() {
            for_tutor(ui, here, view);
        } else {
            for_student(ui, here, view);
        }
        company(ui, here, view);
    }
    connection(ui, here);
}

fn for_student(ui: &mut Ui, here: ClassContext<'_>, view: &View) {
    let theme = here.theme;
    match here.class.away() {
        Some(Away::Watching(_)) => {
            return status(ui, icons::PRESENTATION, &tr!("class-watching"), theme.accent);
        }
        Some(_) => {
            if primary(&tr!("class-go-home")).icon(direction::back_icon()).show(ui).clicked() {
                here.act(ClassAction::GoHome);
            }
            return;
        }
        None => {}
    }
    let has_asked = here.class.me().is_some_and(|me| me.help.is_some());
    let label = tr!(if has_asked { "class-lower-hand" } else { "class-ask-help" });
    if here.press(ui, button(ui, icons::HAND, &label).chosen(has_asked)) {
        let lower = ClassAction::Ask(Ask::EndHelp { student: view.me });
        here.act(if has_asked { lower } else { ClassAction::AskForHelp });
    }
    let hand_in = view.hand_ins.iter().rfind(|own| Some(own.work) == here.class.open_work());
    let label = tr!(if hand_in.is_some() { "class-hand-in-again" } else { "class-hand-in" });
    if here.press(ui, button(ui, icons::SEND, &label)) && !here.class.is_busy() {
        here.act(ClassAction::HandIn);
    }
    changes_button(ui, here, view);
    if ui.max_rect().width() >= ROOMY_WIDTH {
        ui.label(here.class.name_of(view.me));
    }
    if view.showing.is_some() && view.showing == here.class.open_work() {
        status(ui, icons::PRESENTATION, &tr!("class-being-shown"), theme.accent);
    }
    if let Some(hand_in) = hand_in {
        let key =
            if hand_in.note.is_some() { "class-was-handed-back" } else { "class-why-handed-in" };
        status(ui, icons::CHECK_CIRCLE, &tr!(key), here.theme.good());
    }
}

/// It is there once anyone else has changed the project.
fn changes_button(ui: &mut Ui, here: ClassContext<'_>, view: &View) {
    let work = here.class.open_work();
    let has_others = here.class.changes(work).iter().any(|change| change.by != view.me);
    if let Some(work) = work.filter(|_| has_others)
        && button(ui, icons::HISTORY, &tr!("class-changes")).show(ui).clicked()
    {
        here.question(Question::Changes(work));
    }
}

fn for_tutor(ui: &mut Ui, here: ClassContext<'_>, view: &View) {
    let is_showing = view.showing.is_some();
    let label = tr!(if is_showing { "class-stop-showing" } else { "class-show-screen" });
    if here.press(ui, button(ui, icons::PRESENTATION, &label)) {
        here.act(ClassAction::Show(!is_showing));
    }
    let whose = match here.class.away() {
        Some(Away::Visiting(student, work)) => {
            note_button(ui, here);
            if view.student(student).is_some_and(|student| student.help.is_some())
                && here.press(ui, primary(&tr!("class-helped")).icon(icons::CHECK))
            {
                here.ask_server(Ask::EndHelp { student });
            }
            changes_button(ui, here, view);
            view.work(work).map(|work| tr!("class-visiting", names = here.names(work.members())))
        }
        Some(Away::HandIn(id)) => {
            if here.press(ui, primary(&tr!("class-hand-back"))) {
                here.question(Question::HandBack(id));
            }
            let hand_in = view.hand_ins.iter().find(|own| own.id == id);
            hand_in.map(|own| tr!("class-reading", names = here.names(own.by.iter().copied())))
        }
        Some(Away::Watching(_) | Away::Exhibit(_)) | None => None,
    };
    if let Some(whose) = whose {
        if here.press(ui, Button::new(&tr!("class-exhibit"))) {
            here.act(ClassAction::Exhibit);
        }
        status(ui, icons::PENCIL, &whose, here.theme.text);
    }
    let is_visited = |id| matches!(here.class.away(), Some(Away::Visiting(own, _)) if own == id);
    let hands = view.students.iter().filter(|it| it.help.is_some() && !is_visited(it.id)).count();
    if hands > 0 {
        status(ui, icons::HAND, &tr!("class-hands", count = hands), here.theme.error);
    }
    if view.is_paused {
        status(ui, icons::PAUSE, &tr!("class-is-paused"), here.theme.warning);
    }
}

fn note_button(ui: &mut Ui, here: ClassContext<'_>) {
    if !Button::new(&tr!("class-leave-note")).show(ui).clicked() {
        return;
    }
    match here.view.selection.current() {
        Some(block) => {
            here.view.emit(Request::GoTo(Pane::Program));
            here.view.emit(Request::EditNote(block));
        }
        None => here.view.say(tr!("class-select-block")),
    }
}

/// Who else has this project open.
fn company(ui: &mut Ui, here: ClassContext<'_>, view: &View) {
    if matches!(here.class.away(), Some(Away::Watching(_))) {
        return;
    }
    let mut members: Vec<MemberId> = here.class.spots().iter().map(|&(member, _)| member).collect();
    members.sort_unstable();
    members.dedup();
    for member in members {
        let name = here.class.name_of(member);
        let words = match member {
            MemberId::TUTOR => tr!("class-tutor-looking"),
            _ => tr!("class-is-here", name = name),
        };
        status(ui, icons::EYE, &words, here.theme.readable(super::tags::color(member)));
        let is_leader = here.class.leader() == Some(member);
        let button = Button::new(&tr!("class-follow")).chosen(is_leader).show(ui);
        if button.accessible_name(tr!("class-follow-name", name = name)).clicked() {
            here.act(ClassAction::Follow((!is_leader).then_some(member)));
        }
    }
    let group = view.group_of(view.me).filter(|work| Some(work.id) != here.class.open_work());
    if let Some(work) = group.filter(|_| here.class.away().is_none())
        && here.press(ui, Button::new(&tr!("class-open-group")).icon(icons::PEOPLE))
    {
        here.open(Target::Work(work.id));
    }
}

/// Says nothing while all is well.
pub fn connection(ui: &mut Ui, here: ClassContext<'_>) {
    let is_tutor = here.class.membership().is_tutor;
    let words = match (here.class.connection(), here.class.hindrance()) {
        (Connection::Inside, None) => return,
        (Connection::Inside, Some(refusal)) => explain(&refusal),
        (Connection::Connecting, _) => tr!("class-connecting"),
        (Connection::Offline, _) if is_tutor => explain(&Refusal::Unavailable),
        (Connection::Offline, _) => tr!("class-offline"),
        (Connection::Outside(Outside::Waiting), _) => tr!("class-waiting"),
        (Connection::Outside(Outside::Removed), _) => tr!("class-removed"),
        (Connection::Outside(Outside::Unknown), _) => tr!("class-unknown"),
        (Connection::Outside(Outside::Displaced), _) => tr!("class-displaced"),
        (Connection::Outside(Outside::OtherVersion), _) => explain(&Refusal::OtherVersion),
    };
    status(ui, icons::OFFLINE, &words, here.theme.warning);
    match here.class.connection() {
        Connection::Outside(Outside::Displaced) => {
            let button = primary(&tr!("class-use-here")).show(ui);
            if button.clicked() {
                here.act(ClassAction::UseHere);
            }
        }
        Connection::Outside(Outside::Unknown | Outside::Waiting) => {
            if !Button::new(&tr!("class-leave")).destroys(ui) {
                return;
            }
            // A tutor has the only key, and the server may be back.
            if is_tutor { here.question(Question::Leave) } else { here.act(Action::Leave) }
        }
        _ => {}
    }
}

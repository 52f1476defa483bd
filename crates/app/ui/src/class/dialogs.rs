//! The class's dialogs, but for the door.

use egui::{Align, Id, Label, Layout, RichText, Ui};
use runaway_class_client::wall::ago;
use runaway_class_client::{Action, Change, ClassAction, Classroom, Target, explain};
use runaway_class_protocol::{
    Ask, HandIn, ItemId, MemberId, Refusal, View as ClassView, WorkId, limits, tidy_name,
};
use runaway_editor::ProjectAction;
use runaway_project::Verb;
use runaway_storage::display_name;
use runaway_words::tr;

use super::door::DoorForm;
use super::gallery;
use super::pieces::{ClassContext, Outbox, Question};
use crate::forms::{Field, alert, paragraph, primary, subheading};
use crate::qr::Code;
use crate::view::View;
use crate::widgets::{Button, field, hint, is_clicked_once, menu_row, warning};
use crate::{icons, theme};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    Work,
    Handouts,
    Gallery,
}

pub enum Dialog {
    Door(Box<DoorForm>),
    /// A student's.
    Home(Shelf),
    Code,
    PrivateLink,
    HandOut,
    HandBack(ItemId, Field),
    Changes(WorkId),
    Names(Field),
    Rename(MemberId, Field),
    Erase(MemberId),
    DeleteClass,
    Leave,
}

impl Dialog {
    pub fn door(classroom: &Classroom) -> Self {
        Self::Door(Box::new(DoorForm::new(classroom)))
    }

    pub fn home() -> Self {
        Self::Home(Shelf::Work)
    }

    pub fn new(question: Question, classroom: &Classroom) -> Self {
        let view = classroom.class().and_then(|class| class.view());
        let field =
            |text: Option<String>, most| Field::new(text.unwrap_or_default(), most).focused();
        match question {
            Question::Door => Self::door(classroom),
            Question::Code => Self::Code,
            Question::PrivateLink => Self::PrivateLink,
            Question::HandOut => Self::HandOut,
            Question::HandBack(id) => {
                let note =
                    view.and_then(|it| it.hand_ins.iter().find(|own| own.id == id)?.note.clone());
                Self::HandBack(id, field(note, limits::NOTE))
            }
            Question::Changes(work) => Self::Changes(work),
            Question::Names => Self::Names(field(None, 4 * limits::NAME * limits::STUDENTS)),
            Question::Rename(id) => Self::Rename(
                id,
                field(view.and_then(|it| Some(it.student(id)?.name.clone())), limits::NAME),
            ),
            Question::Erase(id) => Self::Erase(id),
            Question::DeleteClass => Self::DeleteClass,
            Question::Leave => Self::Leave,
        }
    }

    /// Its title, and whether it is wide. `None` if its class has gone.
    pub fn heading(&self, classroom: &Classroom) -> Option<(String, bool)> {
        let class = || classroom.class();
        let title = match self {
            Self::Door(_) => return Some((tr!("bar-class"), false)),
            Self::Home(_) | Self::Code => class()?.membership().title(),
            Self::PrivateLink => tr!("class-private-link"),
            Self::HandOut => tr!("class-hand-out"),
            Self::HandBack(..) => tr!("class-hand-back"),
            Self::Changes(_) => tr!("class-changes"),
            Self::Names(_) => tr!("class-add-names"),
            Self::Rename(..) => tr!("class-rename"),
            Self::Erase(id) => tr!("projects-erase", name = class()?.name_of(*id)),
            Self::DeleteClass => tr!("class-delete"),
            Self::Leave => tr!("class-leave"),
        };
        class().map(|_| (title, matches!(self, Self::Home(_) | Self::Code | Self::Changes(_))))
    }

    /// Returns whether it is done.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        classroom: &Classroom,
        outbox: &Outbox,
    ) -> bool {
        let here = classroom.class().map(|class| outbox.with(view, class));
        match (self, here) {
            (Self::Door(form), _) => form.show(ui, classroom, outbox),
            (_, None) => return true,
            (Self::Home(shelf), Some(here)) => return home(ui, here, shelf),
            (Self::Code, Some(here)) => code(ui, here),
            (Self::PrivateLink, Some(here)) => private_link(ui, here),
            (Self::HandOut, Some(here)) => return hand_out(ui, here),
            (Self::HandBack(id, note), Some(here)) => return hand_back(ui, here, *id, note),
            (Self::Changes(work), Some(here)) => changes(ui, here, *work),
            (Self::Names(names), Some(here)) => return add_names(ui, here, names),
            (Self::Rename(id, name), Some(here)) => return rename(ui, here, *id, name),
            (Self::Erase(student), Some(here)) => {
                let erase = ClassAction::Ask(Ask::Erase { student: *student });
                let words = [tr!("class-erase-sure"), tr!("projects-erase-yes")];
                return confirm(ui, here, words, erase.into());
            }
            (Self::DeleteClass, Some(here)) => {
                let words = [tr!("class-delete-sure"), tr!("class-delete-yes")];
                return confirm(ui, here, words, ClassAction::Ask(Ask::DeleteClass).into());
            }
            (Self::Leave, Some(here)) => {
                let is_tutor = here.class.membership().is_tutor;
                let why = tr!(if is_tutor { "class-leave-sure-tutor" } else { "class-leave-sure" });
                return confirm(ui, here, [why, tr!("class-leave-yes")], Action::Leave);
            }
        }
        false
    }
}

fn confirm(ui: &mut Ui, here: ClassContext<'_>, [why, yes]: [String; 2], action: Action) -> bool {
    paragraph(ui, &why);
    let buttons = |ui: &mut Ui| {
        let is_cancelled = primary(&tr!("dialog-cancel")).show(ui).clicked();
        let is_sure = Button::new(&yes).icon(icons::TRASH).destroys(ui);
        if is_sure {
            here.act(action);
        }
        is_sure || is_cancelled
    };
    ui.horizontal_wrapped(buttons).inner
}

/// A row that opens something.
fn row(ui: &mut Ui, here: ClassContext<'_>, label: &str, aside: &str) -> bool {
    let row = menu_row(ui, ui.available_width(), 0.0, label, aside, here.is_connected());
    let name = if aside.is_empty() { label.to_owned() } else { format!("{label}, {aside}") };
    row.widget_info(|| {
        egui::WidgetInfo::labeled(egui::accesskit::Role::Button, here.is_connected(), &name)
    });
    is_clicked_once(&row)
}

fn home(ui: &mut Ui, here: ClassContext<'_>, shelf: &mut Shelf) -> bool {
    let mut is_done = false;
    if let Some(view) = here.class.view() {
        paragraph(ui, &tr!("class-you-are", name = here.class.name_of(view.me)));
        ui.horizontal_wrapped(|ui| {
            let shelves = [
                (Shelf::Work, "class-my-work"),
                (Shelf::Handouts, "class-handouts"),
                (Shelf::Gallery, "class-tab-gallery"),
            ];
            for (own, key) in shelves {
                if Button::new(&tr!(key)).chosen(own == *shelf).show(ui).clicked() {
                    *shelf = own;
                }
            }
        });
        is_done = match shelf {
            Shelf::Work => own_work(ui, here, view),
            Shelf::Handouts => handouts(ui, here, view),
            Shelf::Gallery => gallery::show(ui, here, view),
        };
        ui.separator();
        hint(ui, &tr!("class-join-privacy"));
        hint(ui, &tr!("class-expiry", count = view.keep_days as usize));
    }
    ui.horizontal_wrapped(|ui| {
        for (key, question) in [("class-another", Question::Door), ("class-leave", Question::Leave)]
        {
            if Button::new(&tr!(key)).show(ui).clicked() {
                here.question(question);
            }
        }
    });
    is_done
}

fn own_work(ui: &mut Ui, here: ClassContext<'_>, view: &ClassView) -> bool {
    let mut works: Vec<_> = view.works.iter().collect();
    works.sort_by_key(|work| std::cmp::Reverse(work.changed));
    let mut is_chosen = false;
    for work in works {
        let hand_in = view.hand_ins.iter().rfind(|hand_in| hand_in.work == work.id);
        let others = work.members().filter(|&member| member != view.me);
        let aside = match hand_in {
            Some(hand_in) if hand_in.note.is_some() => tr!("class-was-handed-back"),
            Some(_) => tr!("class-why-handed-in"),
            None if !work.partners.is_empty() => tr!("class-with", names = here.names(others)),
            None => ago(work.changed, here.class.now()),
        };
        let is_open = here.class.open_work() == Some(work.id);
        let name = if is_open { &here.view.workspace.document().name } else { &work.name };
        if row(ui, here, &display_name(name), &aside) {
            here.open(Target::Work(work.id));
            is_chosen = true;
        }
        hand_in.into_iter().for_each(|hand_in| note(ui, hand_in));
    }
    // Those of groups that the student has since left.
    for hand_in in view.hand_ins.iter().rev().filter(|own| view.work(own.work).is_none()) {
        if row(ui, here, &display_name(&hand_in.name), &tr!("class-why-handed-in")) {
            here.open(Target::HandIn(hand_in.id, None));
            is_chosen = true;
        }
        note(ui, hand_in);
    }
    is_chosen
}

fn note(ui: &mut Ui, hand_in: &HandIn) {
    if let Some(note) = hand_in.note.as_ref().filter(|note| !note.is_empty()) {
        ui.indent(hand_in.id, |ui| paragraph(ui, &tr!("class-tutors-note", note = note)));
    }
}

fn handouts(ui: &mut Ui, here: ClassContext<'_>, view: &ClassView) -> bool {
    hint(
        ui,
        &tr!(if view.handouts.is_empty() { "class-no-handouts" } else { "class-handouts-hint" }),
    );
    let chosen = view.handouts.iter().rev().filter(|it| row(ui, here, &display_name(&it.name), ""));
    chosen.map(|handout| here.open(Target::Handout(handout.id))).count() > 0
}

fn code(ui: &mut Ui, here: ClassContext<'_>) {
    let Some((code, link)) = here.class.membership().code.zip(here.class.join_link()) else {
        return;
    };
    let is_local = ["//localhost", "//127.0.0.1", "//[::1]"].iter().any(|host| link.contains(host));
    if is_local {
        warning(ui, here.theme, &tr!("class-only-here"));
    }
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        let size = (ui.available_width() / 6.0).min(84.0);
        ui.label(RichText::new(code.spaced()).font(theme::bold(size)));
        ui.add(Label::new(RichText::new(&link).font(theme::sans(20.0))).wrap());
        let room = (ui.ctx().content_rect().height() - 360.0)
            .clamp(120.0, ui.available_width().max(120.0));
        Code::new(ui, &link, room).into_iter().for_each(|code| code.show(ui));
        if Button::new(&tr!("share-copy")).icon(icons::COPY).show(ui).clicked() {
            here.view.emit(ProjectAction::CopyShared(link.clone()));
        }
    });
}

/// It is not shown until it is asked for, since the screen may be on a projector.
fn private_link(ui: &mut Ui, here: ClassContext<'_>) {
    paragraph(ui, &tr!("class-private-link-hint"));
    let (link, id) = (here.class.private_link(), Id::unique("private link"));
    let shown_at = ui.data(|data| data.get_temp::<u64>(id));
    let frame = ui.ctx().cumulative_frame_nr();
    let mut is_shown = shown_at.is_some_and(|then| then + 2 >= frame);
    ui.horizontal_wrapped(|ui| {
        if primary(&tr!("share-copy")).icon(icons::COPY).show(ui).clicked() {
            here.view.emit(ProjectAction::CopyShared(link.clone()));
        }
        is_shown |= Button::new(&tr!("class-reveal")).icon(icons::EYE).show(ui).clicked();
    });
    if is_shown {
        ui.data_mut(|data| data.insert_temp(id, frame));
        field(ui, id.with("field"), &mut link.as_str(), &tr!("share-link"), ui.available_width());
    }
}

fn hand_out(ui: &mut Ui, here: ClassContext<'_>) -> bool {
    hint(ui, &tr!("class-hand-out-hint"));
    let workspace = here.view.workspace;
    let own = tr!("class-hand-out-open", name = display_name(&workspace.document().name));
    let mut chosen =
        here.press(ui, primary(&own).at_most(ui.available_width())).then_some(ClassAction::HandOut);
    subheading(ui, &tr!("bar-lessons"));
    ui.spacing_mut().item_spacing.y = 0.0;
    for lesson in &workspace.site.lessons {
        if row(ui, here, &lesson.label(), "") {
            chosen = Some(ClassAction::HandOutFromSite(lesson.path()));
        }
    }
    chosen.map(|action| here.act(action)).is_some()
}

fn hand_back(ui: &mut Ui, here: ClassContext<'_>, id: ItemId, note: &mut Field) -> bool {
    let hand_in = here.class.view().and_then(|view| view.hand_ins.iter().find(|own| own.id == id));
    match hand_in {
        Some(own) => paragraph(
            ui,
            &format!("{}: {}", here.names(own.by.iter().copied()), display_name(&own.name)),
        ),
        // The note stays, so that it can be copied.
        None => alert(ui, &tr!("class-handed-in-again")),
    }
    let is_entered = note.show(ui, &tr!("class-column-note"));
    let is_sent = (here.press(ui, primary(&tr!("class-hand-back")))
        || is_entered && here.is_connected())
        && hand_in.is_some();
    if is_sent {
        here.ask_server(Ask::HandBack { hand_in: id, note: tidy_name(&note.text, limits::NOTE) });
    }
    is_sent
}

fn changes(ui: &mut Ui, here: ClassContext<'_>, work: WorkId) {
    let all = here.class.changes(Some(work));
    if all.is_empty() {
        hint(ui, &tr!("class-no-changes"));
    }
    for Change { by, date, verb, block } in all.iter().rev() {
        let name = here.class.name_of(*by);
        let deed = match (verb, block.as_ref().map(|(_, line)| tidy_name(line, limits::NOTE))) {
            (_, None) => tr!("class-changed-project", name = name),
            (Verb::Added, Some(block)) => tr!("class-added", name = name, block = block),
            (Verb::Moved, Some(block)) => tr!("class-moved", name = name, block = block),
            (Verb::Deleted, Some(block)) => tr!("class-deleted-block", name = name, block = block),
            (Verb::Changed, Some(block)) => tr!("class-changed", name = name, block = block),
            (Verb::Noted, Some(block)) => tr!("class-noted", name = name, block = block),
        };
        crate::widgets::fact_row(ui, &deed, &ago(*date, here.class.now()));
    }
}

fn add_names(ui: &mut Ui, here: ClassContext<'_>, typed: &mut Field) -> bool {
    paragraph(ui, &tr!("class-names-hint"));
    typed.edit(ui, &tr!("class-names-field"), 6);
    let names = typed.text.lines().map(|line| tidy_name(line, limits::NAME));
    let names: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    let fits =
        names.len() + here.class.view().map_or(0, |view| view.students.len()) <= limits::STUDENTS;
    if !fits {
        alert(ui, &tr!("class-most-students", count = limits::STUDENTS));
    }
    let is_sent = here.press(ui, primary(&tr!("class-add-to-list"))) && fits;
    if is_sent {
        here.ask_server(Ask::List { names });
    }
    is_sent
}

fn rename(ui: &mut Ui, here: ClassContext<'_>, student: MemberId, typed: &mut Field) -> bool {
    let is_entered = typed.show(ui, &tr!("class-nickname-field")) && here.is_connected();
    let name = tidy_name(&typed.text, limits::NAME);
    let mut others = here.class.view().into_iter().flat_map(|view| &view.students);
    let is_taken =
        others.any(|it| it.id != student && it.name.to_lowercase() == name.to_lowercase());
    if is_taken {
        alert(ui, &explain(&Refusal::NameTaken));
    }
    let is_sent = (here.press(ui, primary(&tr!("dialog-ok")).width(88.0)) || is_entered)
        && !is_taken
        && !name.is_empty();
    if is_sent {
        here.ask_server(Ask::Rename { student, name });
    }
    is_sent
}

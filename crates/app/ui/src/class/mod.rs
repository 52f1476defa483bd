//! The live class's panels: the door, the strip over the editor, and the tutor's page.
//!
//! They read the [`Classroom`] and post actions, which are applied at the end of the frame.

mod dialogs;
mod door;
mod gallery;
mod marks;
mod page;
mod pieces;
mod roster;
mod side;
mod strip;
mod tags;
mod wall;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use egui::accesskit::Role;
use egui::{Context, Frame, Id, Modal, Order, Rect, RichText, Ui};
use runaway_class_client::{
    Action, Activity, Class, ClassAction, Classroom, Invitation, Outcome, Remote,
};
use runaway_editor::player::State;
use runaway_editor::{Editor, PlayAction};
use runaway_platform::Platform;
use runaway_program::BlockId;
use runaway_words::tr;

use self::dialogs::Dialog;
use self::page::Page;
use self::pieces::{ClassRequest, Outbox};
use crate::layout::Room;
use crate::request::{Ask, Request};
use crate::view::{ClassPanels, Surroundings, View};
use crate::widgets::Button;
use crate::{icons, theme};

struct Panels {
    classroom: RefCell<Classroom>,
    outbox: Outbox,
    dialog: RefCell<Option<Dialog>>,
    page: RefCell<Page>,
    is_at_wall: Cell<bool>,
    /// The serial of the project that was open when the tutor came to the wall. `None` while the
    /// tutor's own is being brought back.
    behind_wall: Cell<Option<u64>>,
}

/// With `is_pressed`, it opens as if the Class button had been pressed.
pub fn start_class(
    platform: Platform,
    remote: Rc<dyn Remote>,
    invitation: Invitation,
    is_pressed: bool,
) -> Box<dyn ClassPanels> {
    let panels = Panels {
        classroom: Classroom::new(platform, remote, invitation).into(),
        outbox: Outbox::default(),
        dialog: RefCell::default(),
        page: RefCell::default(),
        is_at_wall: Cell::new(false),
        behind_wall: Cell::new(None),
    };
    if is_pressed {
        panels.open();
    }
    Box::new(panels)
}

impl Panels {
    fn ask(&self, dialog: Dialog, requests: &mut Vec<Request>) {
        self.dialog.replace(Some(dialog));
        requests.push(Request::Ask(Ask::Class));
    }

    fn apply(
        &self,
        request: ClassRequest,
        editor: &mut Editor,
        requests: &mut Vec<Request>,
    ) -> Vec<Outcome> {
        let classroom = &mut *self.classroom.borrow_mut();
        match request {
            ClassRequest::Act(action) => return classroom.apply(action, editor),
            ClassRequest::Ask(question) => self.ask(Dialog::new(question, classroom), requests),
            ClassRequest::Home => match classroom.class() {
                Some(class) if class.membership().is_tutor => {
                    return self.go_to_wall(classroom, editor);
                }
                Some(_) => self.ask(Dialog::home(), requests),
                None => self.ask(Dialog::door(classroom), requests),
            },
        }
        Vec::new()
    }

    /// What is handed out or shown from the wall must be the tutor's own, and not the last
    /// student's that was visited.
    fn go_to_wall(&self, classroom: &mut Classroom, editor: &mut Editor) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        let is_leaving = classroom.class().and_then(Class::away).is_some();
        self.behind_wall.set((!is_leaving).then(|| editor.projects().serial()));
        if is_leaving {
            outcomes = classroom.apply(ClassAction::GoHome, editor);
        }
        if editor.session().player.state() == State::Playing {
            outcomes.extend(editor.apply(PlayAction::PlayOrPause).into_iter().map(Outcome::Effect));
        }
        self.is_at_wall.set(true);
        outcomes
    }

    fn carry_out(&self, outcome: Outcome, requests: &mut Vec<Request>) {
        match outcome {
            Outcome::Effect(effect) => requests.push(Request::Effect(effect)),
            Outcome::ShowCode => requests.push(Request::Enter(Room::Code)),
            Outcome::ShowPlay => requests.push(Request::Enter(Room::Play)),
            Outcome::Invited => self.ask(Dialog::door(&self.classroom.borrow()), requests),
            Outcome::Entered => {
                self.dialog.take();
                self.page.take();
                let is_tutor =
                    self.classroom.borrow().class().is_some_and(|it| it.membership().is_tutor);
                if is_tutor {
                    self.open();
                }
            }
        }
    }

    /// The wall gives way to a project that the tutor opens from the menus, and when there is no
    /// class.
    fn mind_wall(&self, editor: &Editor) {
        let classroom = self.classroom.borrow();
        let projects = editor.projects();
        let is_tutor = classroom.class().is_some_and(|class| class.membership().is_tutor);
        match self.behind_wall.get() {
            _ if !is_tutor => self.leave_page(),
            Some(serial) if serial != projects.serial() => self.leave_page(),
            None if !classroom.class().is_some_and(Class::is_homeward) => {
                self.behind_wall.set(Some(projects.serial()));
            }
            Some(_) | None => {}
        }
    }
}

impl ClassPanels for Panels {
    fn tick(&self, editor: &mut Editor, context: &Context, around: Surroundings) -> Vec<Request> {
        let mut requests = Vec::new();
        if !around.has_dialog {
            self.dialog.take();
        }
        let is_at_wall = self.is_at_wall.get();
        let activity = Activity {
            is_adjusting: around.is_adjusting,
            shows_stage: !is_at_wall && !around.is_hidden,
            is_at_wall,
        };
        let mut outcomes = self.classroom.borrow_mut().tick(editor, activity);
        // Until a project is open, the classroom has not looked for its class.
        let posted = if editor.projects().serial() > 0 { self.outbox.take() } else { Vec::new() };
        if !posted.is_empty() || !outcomes.is_empty() {
            crate::kept::disturb(context);
            context.request_repaint();
        }
        for request in posted {
            outcomes.extend(self.apply(request, editor, &mut requests));
        }
        for outcome in outcomes {
            self.carry_out(outcome, &mut requests);
        }
        self.mind_wall(editor);
        if let Some(seconds) = self.classroom.borrow().wake_seconds() {
            context.request_repaint_after_secs(seconds as f32);
        }
        requests
    }

    fn open(&self) {
        self.outbox.post(ClassRequest::Home);
    }

    fn accept_link(&self, token: String) {
        self.classroom.borrow_mut().invite(Invitation { code: None, token: Some(token) });
    }

    fn fills_page(&self) -> bool {
        self.is_at_wall.get()
    }

    fn leave_page(&self) {
        self.is_at_wall.set(false);
    }

    fn show_page(&self, ui: &mut Ui, rect: Rect, view: &View<'_>) {
        if let Some(class) = self.classroom.borrow().class() {
            self.page.borrow_mut().show(ui, rect, self.outbox.with(view, class));
        }
    }

    fn show_strip(&self, ui: &mut Ui, view: &View<'_>) {
        if let Some(class) = self.classroom.borrow().class() {
            strip::show(ui, self.outbox.with(view, class));
        }
    }

    fn mark_blocks(&self, ui: &Ui, view: &View<'_>, place: &dyn Fn(BlockId) -> Option<Rect>) {
        let classroom = self.classroom.borrow();
        if let Some(class) = classroom.class() {
            tags::show(ui, self.outbox.with(view, class), place);
        }
    }

    fn show_short_link_button(&self, ui: &mut Ui) {
        // A classmate's project is not this student's to publish.
        let is_own = |class: &&Class| class.membership().is_tutor || class.away().is_none();
        if let Some(class) = self.classroom.borrow().class().filter(is_own)
            && class.live_view().is_some()
            && Button::new(&tr!("class-short-link")).enabled(!class.is_busy()).show(ui).clicked()
        {
            self.outbox.post(ClassRequest::Act(Action::Class(ClassAction::ShortLink)));
        }
    }

    fn show_hand_out_button(&self, ui: &mut Ui, is_ready: bool) {
        let classroom = self.classroom.borrow();
        let Some(class) = classroom.class().filter(|it| it.membership().is_tutor) else { return };
        let is_enabled = is_ready && class.live_view().is_some();
        if Button::new(&tr!("class-hand-out")).icon(icons::SEND).enabled(is_enabled).destroys(ui) {
            self.outbox.post(ClassRequest::Act(Action::Class(ClassAction::HandOut)));
        }
    }

    fn dialog(&self) -> Option<(String, bool)> {
        self.dialog.borrow().as_ref()?.heading(&self.classroom.borrow())
    }

    fn show_dialog(&self, ui: &mut Ui, view: &View<'_>) {
        let classroom = self.classroom.borrow();
        self.dialog.borrow_mut().take_if(|dialog| dialog.show(ui, view, &classroom, &self.outbox));
    }

    fn is_paused(&self) -> bool {
        self.classroom.borrow().class().is_some_and(Class::is_paused)
    }

    fn show_cover(&self, context: &Context, _: &View<'_>) {
        if !self.is_paused() {
            return;
        }
        context.memory_mut(|memory| memory.stop_text_input());
        let (id, title) = (Id::unique("class paused"), tr!("class-paused"));
        let area = Modal::default_area(id).order(Order::Foreground).role(Role::Dialog);
        let modal = Modal::new(id).area(area.accessible_name(&title).fade_in(false));
        let shown = modal.frame(Frame::window(&context.global_style())).show(context, |ui| {
            ui.label(RichText::new(format!("{} {title}", icons::PAUSE)).font(theme::bold(20.0)));
            ui.label(tr!("class-paused-hint"));
        });
        context.move_to_top(shown.response.layer_id);
    }

    fn report(&self, editor: &Editor) -> String {
        self.classroom.borrow().report(editor).to_string()
    }
}

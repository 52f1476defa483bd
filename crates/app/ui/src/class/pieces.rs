//! What the class's panels share: the way to ask for things, and a few small controls.

use std::cell::RefCell;

use egui::{Rect, Ui};
use runaway_class_client::{Action, Class, ClassAction, Target};
use runaway_class_protocol::{Ask, ItemId, MemberId, WorkId};
use runaway_words::list;

use crate::icons;
use crate::pictures::Picture;
use crate::theme::{self, RADIUS, Theme};
use crate::view::View;
use crate::widgets::{Button, is_clicked_once};

/// A dialog to open.
#[derive(Clone, Copy)]
pub enum Question {
    Door,
    /// The code, to be projected.
    Code,
    PrivateLink,
    HandOut,
    HandBack(ItemId),
    Changes(WorkId),
    Names,
    Rename(MemberId),
    Erase(MemberId),
    DeleteClass,
    Leave,
}

pub enum ClassRequest {
    Act(Action),
    Ask(Question),
    /// The tutor's wall, the student's dialog, or else the door.
    Home,
}

#[derive(Default)]
pub struct Outbox(RefCell<Vec<ClassRequest>>);

impl Outbox {
    pub fn post(&self, request: ClassRequest) {
        self.0.borrow_mut().push(request);
    }

    pub fn take(&self) -> Vec<ClassRequest> {
        self.0.take()
    }

    pub fn with<'a>(&'a self, view: &'a View<'a>, class: &'a Class) -> ClassContext<'a> {
        ClassContext { view, class, outbox: self, theme: view.theme }
    }
}

/// All that a panel of an open class may read, and the way for it to ask for changes.
#[derive(Clone, Copy)]
pub struct ClassContext<'a> {
    pub view: &'a View<'a>,
    pub class: &'a Class,
    pub outbox: &'a Outbox,
    pub theme: Theme,
}

impl ClassContext<'_> {
    pub fn act(&self, action: impl Into<Action>) {
        self.outbox.post(ClassRequest::Act(action.into()));
    }

    pub fn ask_server(&self, ask: Ask) {
        self.act(ClassAction::Ask(ask));
    }

    pub fn open(&self, target: Target) {
        self.act(ClassAction::Open(target));
    }

    pub fn question(&self, question: Question) {
        self.outbox.post(ClassRequest::Ask(question));
    }

    pub fn is_connected(&self) -> bool {
        self.class.live_view().is_some()
    }

    /// A button that needs the server. A double click presses it once, since its words or its
    /// place may have changed by the second.
    pub fn press(&self, ui: &mut Ui, button: Button<'_>) -> bool {
        is_clicked_once(&button.enabled(self.is_connected()).show(ui))
    }

    /// As [`Self::press`], for one of many alike. A screen reader is told what it is about.
    pub fn press_for(&self, ui: &mut Ui, label: &str, about: &str) -> bool {
        let button = Button::new(label).enabled(self.is_connected());
        is_clicked_once(&button.show(ui).accessible_name(format!("{label}: {about}")))
    }

    pub fn names(&self, members: impl IntoIterator<Item = MemberId>) -> String {
        list(&members.into_iter().map(|id| self.class.name_of(id)).collect::<Vec<_>>())
    }
}

/// A scene, or a figure in its place until there is one.
pub fn paint_scene(ui: &Ui, rect: Rect, picture: Option<Picture>) {
    let theme = Theme::of(ui.ctx());
    match picture {
        Some(picture) => picture.paint_rounded(ui.painter(), rect, RADIUS),
        None => {
            ui.painter().rect_filled(rect, RADIUS, theme.control_hovered);
            let (middle, font) = (egui::Align2::CENTER_CENTER, theme::sans(32.0));
            ui.painter().text(rect.center(), middle, icons::PERSON, font, theme.quiet);
        }
    }
}

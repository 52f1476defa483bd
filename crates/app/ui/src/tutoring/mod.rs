//! The panels of the tutor's tools: marking a pile of work, and the lesson maker.
//!
//! They read their tool and post requests, which are applied at the end of the frame.

mod checks;
mod maker;
mod marks;
mod steps;
pub mod table;
mod trials;

use std::cell::{Cell, RefCell};

use egui::accesskit::Role;
use egui::{Context, Frame, Margin, Ui, UiBuilder};
use runaway_editor::{Editor, Effect};
use runaway_platform::{File, Platform};
use runaway_tutoring::desk::{Desk, DeskAction};
use runaway_tutoring::maker::{Maker, MakerAction};
use runaway_tutoring::visit::{Visit, VisitKind};
use runaway_words::tr;

use self::maker::Tab;
use crate::direction;
use crate::forms::{Field, primary, status};
use crate::icons;
use crate::layout::Room;
use crate::request::{Ask, Request, Tool};
use crate::view::{TutorPanels, View};
use crate::widgets::Button;

const MARKS_WIDTH: f32 = 1180.0;
const MAKER_WIDTH: f32 = 820.0;

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Marks,
    Maker(Tab),
}

enum ToolRequest {
    Desk(DeskAction),
    Maker(MakerAction),
    Open(Dialog),
    GoHome,
}

#[derive(Default)]
struct Outbox(RefCell<Vec<ToolRequest>>);

impl Outbox {
    fn post(&self, request: ToolRequest) {
        self.0.borrow_mut().push(request);
    }
}

struct Tools {
    desk: Desk,
    maker: Maker,
    visit: Option<Visit>,
}

struct Panels {
    tools: RefCell<Tools>,
    outbox: Outbox,
    dialog: Cell<Option<Dialog>>,
    /// The links that are being typed or pasted, while their field is open.
    links: RefCell<Option<Field>>,
}

#[inline(never)]
pub fn start(platform: &Platform) -> Box<dyn TutorPanels> {
    let tools = Tools { desk: Desk::new(platform), maker: Maker::new(platform), visit: None };
    Box::new(Panels {
        tools: tools.into(),
        outbox: Outbox::default(),
        dialog: Cell::new(None),
        links: RefCell::default(),
    })
}

impl Panels {
    fn apply(
        &self,
        request: ToolRequest,
        editor: &mut Editor,
        requests: &mut Vec<Request>,
    ) -> Vec<Effect> {
        let Tools { desk, maker, visit } = &mut *self.tools.borrow_mut();
        let serial = editor.projects().serial();
        let effects = match request {
            ToolRequest::Desk(action) => desk.apply(action, editor, visit),
            ToolRequest::Maker(action) => maker.apply(action, editor, visit),
            ToolRequest::GoHome => {
                return visit.take().map(|visit| visit.go_home(editor)).unwrap_or_default();
            }
            ToolRequest::Open(dialog) => {
                if self.dialog.replace(Some(dialog)).is_none() {
                    requests.push(Request::Ask(Ask::Tutoring));
                }
                Vec::new()
            }
        };
        if serial != editor.projects().serial() {
            self.dialog.take();
            requests.push(Request::Enter(Room::Code));
        }
        effects
    }

    fn show_visit(&self, ui: &mut Ui, view: &View<'_>, visit: &Visit) {
        let (back, request) = match visit.kind {
            VisitKind::Marking => (tr!("marks-back"), ToolRequest::Open(Dialog::Marks)),
            VisitKind::Trying => (tr!("author-back"), ToolRequest::GoHome),
        };
        if primary(&back).icon(direction::back_icon()).destroys(ui) {
            self.outbox.post(request);
        }
        let home = tr!("marks-go-home");
        if visit.kind == VisitKind::Marking && Button::new(&home).destroys(ui) {
            self.outbox.post(ToolRequest::GoHome);
        }
        status(ui, icons::EYE, &visit.words, view.theme.text);
    }
}

/// A banner across the top of the editor.
fn strip(ui: &mut Ui, view: &View<'_>, name: String, contents: impl FnOnce(&mut Ui)) {
    let builder =
        UiBuilder::new().id_salt(&name).accessibility_role(Role::Region).accessibility_label(name);
    let frame = Frame::new().fill(view.theme.panel).stroke(view.theme.edge(false));
    ui.scope_builder(builder, |ui| {
        frame.inner_margin(Margin::symmetric(16, 6)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
            ui.horizontal_wrapped(contents);
        });
    });
}

impl TutorPanels for Panels {
    fn tick(&self, editor: &mut Editor, context: &Context, has_dialog: bool) -> Vec<Request> {
        if !has_dialog {
            self.dialog.take();
        }
        let mut requests = Vec::new();
        for request in self.outbox.0.take() {
            let effects = self.apply(request, editor, &mut requests);
            requests.extend(effects.into_iter().map(Request::Effect));
            context.request_repaint();
        }
        let Tools { desk, maker, visit } = &mut *self.tools.borrow_mut();
        let mut wants_frame = visit.take_if(|visit| visit.is_over(editor)).is_some();
        wants_frame |= maker.follow(editor);
        wants_frame |= desk.tick(editor);
        if let Some(Dialog::Maker(_)) = self.dialog.get() {
            wants_frame |= maker.examine(editor);
        }
        if wants_frame {
            context.request_repaint();
        }
        requests
    }

    fn open(&self, tool: Tool) {
        self.outbox.post(match tool {
            Tool::Marks => ToolRequest::Open(Dialog::Marks),
            Tool::Maker if self.tools.borrow().maker.draft().is_some() => {
                ToolRequest::Open(Dialog::Maker(Tab::Checks))
            }
            Tool::Maker => ToolRequest::Maker(MakerAction::Begin),
        });
    }

    fn take_files(&self, files: Vec<File>) -> Option<Vec<File>> {
        if self.dialog.get() != Some(Dialog::Marks) {
            return Some(files);
        }
        self.outbox.post(ToolRequest::Desk(DeskAction::Files(files)));
        None
    }

    fn show_strip(&self, ui: &mut Ui, view: &View<'_>) -> bool {
        let Tools { maker, visit, .. } = &*self.tools.borrow();
        if let Some(visit) = visit {
            strip(ui, view, tr!("marks-visit"), |ui| self.show_visit(ui, view, visit));
        } else if let Some(draft) = maker.draft() {
            strip(ui, view, tr!("author-title"), |ui| maker::strip(ui, view, draft, &self.outbox));
        }
        visit.as_ref().is_some_and(|visit| visit.kind == VisitKind::Marking)
    }

    fn dialog(&self) -> Option<(String, f32)> {
        match self.dialog.get()? {
            Dialog::Marks => Some((tr!("marks-title"), MARKS_WIDTH)),
            Dialog::Maker(_) => {
                self.tools.borrow().maker.draft().map(|_| (tr!("author-title"), MAKER_WIDTH))
            }
        }
    }

    fn show_dialog(&self, ui: &mut Ui, view: &View<'_>) {
        let tools = self.tools.borrow();
        match self.dialog.get() {
            Some(Dialog::Marks) => {
                marks::show(ui, view, &tools.desk, &mut self.links.borrow_mut(), &self.outbox);
            }
            Some(Dialog::Maker(tab)) => maker::show(ui, view, &tools.maker, tab, &self.outbox),
            None => {}
        }
    }
}

//! All that a panel may read, and the way for it to ask for changes.

mod class;
mod tutoring;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use egui::accesskit::Role;
use egui::{Context, Id, LayerId, Order, Pos2, Rect, Response, Stroke, StrokeKind, Ui, vec2};
use runaway_editor::lessons::Lessons;
use runaway_editor::palette::Payload;
use runaway_editor::player::Player;
use runaway_editor::preview::Hovered;
use runaway_editor::viewport::Viewport;
use runaway_editor::{Editor, Selection, Session, Studio, Workspace};
use runaway_lesson::Point;
use runaway_platform::Platform;
use runaway_program::BlockId;
use runaway_program::table::Unit;
use runaway_project::{Edit, Refusal};
use runaway_words::tr;

pub use self::class::{ClassPanels, Surroundings};
pub use self::tutoring::TutorPanels;
use crate::blocks::Canvas;
use crate::drag::Drag;
use crate::graphics::Graphics;
use crate::keyboard::Owner;
use crate::pictures::Pictures;
use crate::request::{Asking, Request};
use crate::theme::{self, GAP, RADIUS, Theme};
use crate::widgets::{self, announce};

/// What belongs to no one panel, and all of them can see.
pub struct Shared {
    pub platform: Platform,
    pub graphics: Rc<dyn Graphics>,
    pub studio: Rc<dyn Studio>,
    pub pictures: Pictures,
    pub theme: Theme,
    pub drag: Option<Drag>,
    pub reveal: Option<BlockId>,
    pub keyboard: Owner,
    pub is_by_keyboard: bool,
    pub is_focus_pointing: bool,
    pub hovered: Cell<Option<Hovered>>,
    pub asking: Cell<Asking>,
    /// The lesson's control has been ringed in this frame.
    pub has_ring: Cell<bool>,
    pub requests: RefCell<Vec<Request>>,
    /// Asks for the code of the class's panels. `None` if the site has no class server.
    pub fetch_class: Option<Box<dyn Fn()>>,
    pub class: Option<Box<dyn ClassPanels>>,
    pub tutoring: Option<Box<dyn TutorPanels>>,
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub editor: &'a Editor,
    // The parts of the editor that most panels read.
    pub session: &'a Session,
    pub workspace: &'a Workspace,
    pub selection: &'a Selection,
    pub player: &'a Player,
    pub viewport: &'a Viewport,
    pub lessons: &'a Lessons,

    pub platform: &'a Platform,
    pub graphics: &'a dyn Graphics,
    pub studio: &'a dyn Studio,
    pub pictures: &'a Pictures,
    pub offers_class: bool,
    pub class: Option<&'a dyn ClassPanels>,
    pub tutoring: Option<&'a dyn TutorPanels>,
    pub theme: Theme,
    pub drag: Option<&'a Drag>,
    /// A block to scroll to and point out.
    pub reveal: Option<BlockId>,
    pub keyboard: Owner,
    /// The last press was of a key, not of a pointer.
    pub is_by_keyboard: bool,
    /// Keys have moved the focus since the mouse last moved.
    is_focus_pointing: bool,
    hovered: &'a Cell<Option<Hovered>>,
    asking: &'a Cell<Asking>,
    has_ring: &'a Cell<bool>,
    requests: &'a RefCell<Vec<Request>>,
}

impl<'a> View<'a> {
    pub fn new(editor: &'a Editor, shared: &'a Shared) -> Self {
        let session = editor.session();
        Self {
            editor,
            session,
            workspace: &session.workspace,
            selection: &session.selection,
            player: &session.player,
            viewport: editor.viewport(),
            lessons: editor.lessons(),
            platform: &shared.platform,
            graphics: &*shared.graphics,
            studio: &*shared.studio,
            pictures: &shared.pictures,
            offers_class: shared.fetch_class.is_some(),
            class: shared.class.as_deref(),
            tutoring: shared.tutoring.as_deref(),
            theme: shared.theme,
            drag: shared.drag.as_ref(),
            reveal: shared.reveal,
            keyboard: shared.keyboard,
            is_by_keyboard: shared.is_by_keyboard,
            is_focus_pointing: shared.is_focus_pointing,
            hovered: &shared.hovered,
            asking: &shared.asking,
            has_ring: &shared.has_ring,
            requests: &shared.requests,
        }
    }

    pub fn emit(&self, request: impl Into<Request>) {
        self.requests.borrow_mut().push(request.into());
    }

    pub fn say(&self, message: String) {
        self.emit(Request::Say(message));
    }

    /// Makes the edit, or says why there is none.
    pub fn attempt(&self, edit: Result<Edit, Refusal>) {
        match edit {
            Ok(edit) => self.emit(edit),
            Err(refusal) => self.say(refusal.to_string()),
        }
    }

    /// Has the stage show a ghost of a command, for as long as this is called in each frame.
    pub fn hover(&self, command: Hovered) {
        self.hovered.set(Some(command));
    }

    pub fn asking(&self) -> Asking {
        self.asking.get()
    }

    /// Whether the student has just asked for help on the block that `response` is of.
    pub fn asks_about(&self, response: &Response) -> bool {
        let is_asked = match self.asking.get() {
            Asking::No => false,
            Asking::Now => self.is_pointing_at(response),
            Asking::Next => response.clicked(),
        };
        if is_asked {
            self.asking.set(Asking::No);
        }
        is_asked
    }

    pub fn canvas(&self) -> Canvas<'a> {
        Canvas { theme: self.theme, pictures: self.pictures }
    }

    /// Whether a number of a block is being dragged. What is slow to work out can wait until it is
    /// let go.
    pub fn is_retuning(&self, context: &Context) -> bool {
        !self.workspace.retuned.is_empty() && context.dragged_id().is_some()
    }

    /// Whether the tutor's wall stands in place of the editor.
    pub fn is_at_wall(&self) -> bool {
        self.class.is_some_and(ClassPanels::fills_page)
    }

    pub fn is_class_paused(&self) -> bool {
        self.class.is_some_and(ClassPanels::is_paused)
    }

    pub fn is_exporting(&self) -> bool {
        self.editor.export().is_some_and(|export| export.is_working())
    }

    /// Whether the student is pointing at this. With no mouse, having the focus is pointing.
    pub fn is_pointing_at(&self, response: &Response) -> bool {
        if self.is_focus_pointing || self.theme.is_touch {
            response.has_focus()
        } else {
            response.contains_pointer()
        }
    }

    /// What is being dragged over `rect`, where, and whether it has just been let go.
    pub fn carried_over(&self, context: &Context, rect: Rect) -> Option<(&'a Payload, Pos2, bool)> {
        let payload = &self.drag?.payload;
        let pointer = context.pointer_interact_pos().filter(|&pointer| rect.contains(pointer))?;
        Some((payload, pointer, context.input(|input| input.pointer.primary_released())))
    }

    /// A [number field](widgets::number_field) that says why, if what was typed is not a number.
    pub fn number_field(
        &self,
        ui: &mut Ui,
        name: &str,
        number: f64,
        unit: Unit,
    ) -> Option<(f64, bool)> {
        widgets::number_field(ui, name, number, unit, |error| self.say(error.to_string()))
    }

    /// The control that the lesson's step is about.
    pub fn lesson_point(&self) -> Option<Point<&'a str>> {
        let lesson = self.lessons.open().filter(|lesson| !lesson.is_passed())?;
        lesson.current().point.as_ref().map(Point::as_ref)
    }

    /// Another for each step of each lesson.
    pub fn lesson_step(&self) -> Option<Id> {
        self.lessons.open().map(|open| Id::unique((open.lesson.id(), open.step)))
    }

    /// Once for each step, and for each control of that name on the way to the step's.
    pub fn scroll_to_ring(&self, ui: &Ui, rect: Rect, name: &str) {
        let id = Id::unique(("ringed step", name));
        let step = self.lesson_step();
        if ui.data(|data| data.get_temp(id)) != Some(step) && !ui.clip_rect().contains_rect(rect) {
            ui.scroll_to_rect(rect.expand(GAP), None);
        }
        ui.data_mut(|data| data.insert_temp(id, step));
    }

    /// Whether a control has been ringed in this frame.
    pub fn has_ring(&self) -> bool {
        self.has_ring.get()
    }

    /// Rings a control if the lesson's step is about it, and nothing else has been ringed.
    pub fn ring(&self, ui: &Ui, rect: Rect, control: Point<&str>) {
        if self.lesson_point().is_some_and(|point| point.is(control)) {
            self.ring_the_way(ui, rect);
        }
    }

    /// Rings a control that leads to the lesson's, unless that one has been ringed itself.
    pub fn ring_the_way(&self, ui: &Ui, rect: Rect) {
        if self.drag.is_some() || !ui.is_visible() || self.has_ring.replace(true) {
            return;
        }
        self.scroll_to_ring(ui, rect, "");
        // Once it has been scrolled away, a strip at the edge shows which way it went.
        let room = ui.clip_rect().shrink(GAP / 2.0);
        let [low, high] = [rect.min, rect.max].map(|corner| corner.max(room.min).min(room.max));
        let rect = if room.intersects(rect) { rect } else { Rect::from_two_pos(low, high) };
        let layer = LayerId::new(Order::Middle, Id::unique("lesson ring"));
        let painter = ui.ctx().layer_painter(layer).with_clip_rect(ui.clip_rect().expand(GAP));
        // Two tones, so that it shows on any colour.
        let outer = Stroke::new(5.0, theme::INK);
        let inner = Stroke::new(3.0, theme::RUNNING);
        painter.rect_stroke(rect.expand(1.0), RADIUS, outer, StrokeKind::Outside);
        painter.rect_stroke(rect.expand(2.0), RADIUS + 1.0, inner, StrokeKind::Outside);
        // The ring must not take the pointer from what it is round.
        let speck = Rect::from_center_size(rect.left_center(), vec2(2.0, 2.0));
        let id = ui.unique_id().with("lesson ring");
        announce(ui, id, speck, Role::Image, &tr!("lesson-pointer"));
    }
}

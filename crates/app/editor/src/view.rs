use std::cell::{Cell, RefCell};
use std::rc::Rc;

use egui::Context;
use runaway_program::{BlockId, Diagnostic, Fault};
use runaway_project::{Edit, Refusal};
use runaway_runtime::{Stage, Time};

use crate::Platform;
use crate::actions::Action;
use crate::course::Course;
use crate::drag::Drag;
use crate::editor::Editor;
use crate::exporting::Status;
use crate::pace::Pace;
use crate::pictures::Pictures;
use crate::player::{Player, State};
use crate::posing::Posing;
use crate::rehearsal::Pointed;
use crate::rigging::Rigging;
use crate::scene::Media;
use crate::selection::Selection;
use crate::theme::Theme;
use crate::workspace::Workspace;

/// Where actions wait to be applied. Panels post to it, and so do tasks when they finish.
#[derive(Clone, Default)]
pub struct Inbox(Rc<RefCell<(Vec<Action>, Option<Context>)>>);

impl Inbox {
    /// Posting will wake this context for another frame.
    pub fn attach(&self, context: &Context) {
        self.0.borrow_mut().1 = Some(context.clone());
    }

    pub fn post(&self, action: Action) {
        self.0.borrow_mut().0.push(action);
        self.wake();
    }

    pub fn wake(&self) {
        self.0.borrow().1.iter().for_each(Context::request_repaint);
    }

    pub fn take(&self) -> Vec<Action> {
        std::mem::take(&mut self.0.borrow_mut().0)
    }
}

/// All that a panel may read, and the way for it to ask for changes.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub player: &'a Player,
    pub posing: &'a Posing,
    pub rigging: Option<&'a Rigging>,
    /// The command that the pointer or the keyboard is on, for the stage to show a ghost of.
    pub pointed: &'a Cell<Option<Pointed>>,
    /// The last press was of a key, not of a pointer.
    pub is_by_keyboard: bool,
    pub selection: &'a Selection,
    pub drag: Option<&'a Drag>,
    /// A block to scroll to and point out.
    pub reveal: Option<BlockId>,
    pub theme: Theme,
    pub pictures: &'a Pictures,
    pub media: &'a Media,
    pub is_muted: bool,
    pub pace: &'a Pace,
    pub course: &'a Course,
    pub export: Option<&'a Status>,
    pub platform: &'a dyn Platform,
    pub inbox: &'a Inbox,
}

/// A macro, so that the panels can be borrowed beside it.
macro_rules! view {
    ($editor:expr, $pointed:expr) => {
        $crate::view::View {
            workspace: &$editor.workspace,
            player: &$editor.player,
            posing: &$editor.posing,
            rigging: $editor.rigging.as_ref(),
            pointed: $pointed,
            is_by_keyboard: $editor.panels.is_by_keyboard(),
            selection: &$editor.selection,
            drag: $editor.drag.as_ref(),
            reveal: $editor.reveal,
            theme: $editor.theme,
            pictures: &$editor.pictures,
            media: &$editor.media,
            is_muted: $editor.mixer.is_muted,
            pace: &$editor.pace,
            course: &$editor.course,
            export: $editor.export.as_ref().map(|job| &job.status),
            platform: &*$editor.platform,
            inbox: &$editor.inbox,
        }
    };
}
pub(crate) use view;

impl Editor {
    pub(crate) fn view<'a>(&'a self, pointed: &'a Cell<Option<Pointed>>) -> View<'a> {
        view!(self, pointed)
    }
}

impl<'a> View<'a> {
    pub fn emit(&self, action: impl Into<Action>) {
        self.inbox.post(action.into());
    }

    /// Whether a number of a block is being dragged. What is slow to work out can wait until it is let go.
    pub fn is_retuning(&self, context: &Context) -> bool {
        !self.workspace.retuned.is_empty() && context.dragged_id().is_some()
    }

    pub fn is_exporting(&self) -> bool {
        matches!(self.export, Some(Status::Working(_)))
    }

    /// The scene on screen, and its time.
    pub fn scene(&self) -> (&'a Stage, Time) {
        let still =
            self.rigging.map(|rigging| &rigging.stage).or(self.posing.stage()).unwrap_or(&self.workspace.set_up);
        self.player.run().map_or((still, Time::ZERO), |run| (run.stage(), run.now()))
    }

    /// Whether the student is pointing at this. With no mouse, having the focus is pointing.
    pub fn is_pointing_at(&self, response: &egui::Response) -> bool {
        if self.is_by_keyboard || self.theme.is_touch { response.has_focus() } else { response.contains_pointer() }
    }

    /// Makes the edit, or says why there is none.
    pub fn attempt(&self, edit: Result<Edit, Refusal>) {
        self.emit(edit.map_or_else(|refusal| Action::Say(refusal.to_string()), Action::Edit));
    }

    /// The faults to show now. An empty slot speaks for itself until Play is pressed, and a model is soon here.
    pub fn faults(&self) -> impl Iterator<Item = &'a Diagnostic> + use<'a> {
        let was_refused = self.player.was_refused;
        let checked = self.workspace.diagnostics.iter().filter(move |diagnostic| match diagnostic.fault {
            Fault::EmptySlot => was_refused,
            Fault::ModelNotHere { .. } => false,
            _ => true,
        });
        // A mark that appeared during the run would push the running blocks about.
        checked.chain(self.player.faults.iter().take(if self.player.state() == State::Playing {
            0
        } else {
            usize::MAX
        }))
    }
}

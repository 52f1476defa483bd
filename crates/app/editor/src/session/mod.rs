//! The open project, its selection and its run. Every change to the document passes through here.

mod announcement;
mod gestures;
mod history;
mod inside;
mod typing;

use std::collections::BTreeSet;

use runaway_platform::Platform;
use runaway_program::{BlockId, Diagnostic, Fault};
use runaway_project::{Document, Edit, Gesture, Place, Project, Refusal, place_of};
use runaway_scene::{Media, StageAt};
use runaway_words::tr;

use self::announcement::announcement;
use self::gestures::Gestures;
use self::history::{DraftHistory, Travelled};
pub use self::inside::OpenedMove;
pub(crate) use self::typing::SHORT_BYTES;
use self::typing::Typing;
use crate::effect::{Effect, Notice, Panel, Wake};
use crate::player::{Player, State};
use crate::selection::Selection;
use crate::workspace::Workspace;

pub struct Session {
    pub workspace: Workspace,
    pub selection: Selection,
    pub player: Player,
    pub(crate) media: Media,
    /// It is somebody else's, and is only being shown.
    is_read_only: bool,
    others_generation: Option<u64>,
    /// The block whose ready-made move is being looked inside.
    inside: Option<BlockId>,
    gestures: Gestures,
    history: DraftHistory,
    typing: Typing,
    effects: Vec<Effect>,
}

impl Session {
    pub(crate) fn new(platform: &Platform) -> Self {
        Self {
            workspace: Workspace::new(platform),
            selection: Selection::default(),
            player: Player::default(),
            media: Media::new(
                platform.images.clone(),
                platform.audio.clone(),
                platform.tasks.clone(),
            ),
            is_read_only: false,
            others_generation: None,
            inside: None,
            gestures: Gestures::new(platform.clock.clone()),
            history: DraftHistory::default(),
            typing: Typing::new(platform.clock.clone()),
            effects: Vec::new(),
        }
    }

    /// The run at the moment on show, or else the scene as it is set up.
    pub(crate) fn scene(&self) -> StageAt<'_> {
        self.player.run().map_or(StageAt::still(&self.workspace.set_up), StageAt::run)
    }

    /// Where a block goes when it is clicked rather than dragged.
    pub fn cursor(&self) -> Place {
        self.selection.cursor(&self.workspace)
    }

    /// The faults to show now. An empty slot speaks for itself until Play is pressed, and a model
    /// is soon here.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        let is_shown = |diagnostic: &&Diagnostic| match diagnostic.fault {
            Fault::EmptySlot => self.player.was_refused,
            _ => !diagnostic.fault.is_temporary(),
        };
        // A mark that appeared during the run would push the running blocks about.
        let met = if self.player.state() == State::Playing { &[][..] } else { &self.player.faults };
        self.workspace.diagnostics.iter().filter(is_shown).chain(met)
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(crate) fn say(&mut self, message: String) {
        self.emit(Effect::Say(message));
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.emit(Effect::Notify(notice));
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Gives the one that was open.
    pub(crate) fn open(&mut self, project: Project, is_read_only: bool) -> Project {
        let blocks = project.document().selected.clone();
        self.selection = Selection { blocks, ..Selection::default() };
        let closed = self.workspace.open(project);
        self.is_read_only = is_read_only;
        self.history = DraftHistory::default();
        self.player = Player::default();
        self.inside = None;
        self.refresh();
        closed
    }

    /// Catches up with what others have done to the project.
    pub(crate) fn follow_others(&mut self) {
        // An earlier draft lacks their blocks, and finishing it would delete them.
        self.history = DraftHistory::default();
        self.forget_run();
        self.refresh();
        self.others_generation = Some(self.workspace.generation);
    }

    /// Whether the last change was somebody else's, which must not move this author's cursor.
    pub fn is_changed_by_others(&self) -> bool {
        self.others_generation == Some(self.workspace.generation)
    }

    /// Since the last key that changed the program.
    pub fn milliseconds_since_typing(&self) -> f64 {
        if self.is_typing() { 0.0 } else { self.gestures.milliseconds_since_key() }
    }

    /// Has the selection saved along with the next change.
    pub(crate) fn note_selection(&mut self) {
        if self.workspace.document().selected != self.selection.blocks {
            self.workspace.project.select(self.selection.blocks.clone());
        }
    }

    /// Takes in the models and the pictures that have arrived.
    pub(crate) fn receive(&mut self) {
        if self.workspace.receive() {
            self.refresh();
        }
        for file in self.media.take_unreadable() {
            self.notify(Notice::plain(tr!("media-unreadable", file = file)));
        }
    }

    /// Works out again all that comes from the document and its models.
    pub(crate) fn refresh(&mut self) {
        self.workspace.refresh();
        self.media.keep_current(&self.workspace.document().media);
        self.selection.tidy(&self.workspace);
    }

    /// Applies an edit as a step of its own, and selects what it changed. Returns whether it was
    /// made.
    pub(crate) fn edit(&mut self, edit: Edit) -> bool {
        self.edit_in(edit, None)
    }

    fn edit_in(&mut self, edit: Edit, gesture: Option<Gesture>) -> bool {
        // After changing lines, the selection is still what the student was working on.
        let keeps_selection = matches!(edit, Edit::SetLines(_) | Edit::Restore(_));
        let count_before = self.workspace.block_count();
        let Some(touched) = self.change(edit, gesture) else { return false };
        self.announce(&touched, count_before);
        if !keeps_selection {
            self.select_changed(touched);
        }
        true
    }

    /// Makes the edit, or says why there is none.
    pub(crate) fn attempt(&mut self, edit: Result<Edit, Refusal>) {
        match edit {
            Ok(edit) => _ = self.edit(edit),
            Err(refusal) => self.say(refusal.to_string()),
        }
    }

    /// As [`Self::edit`], but the selection stays and nothing is announced.
    pub(crate) fn edit_quietly(&mut self, edit: Edit) -> bool {
        self.change(edit, None).is_some()
    }

    /// Applies an edit as part of the drag that is under way.
    pub(crate) fn adjust(&mut self, edit: Edit) -> bool {
        self.change(edit, Some(self.drag())).is_some()
    }

    pub(crate) fn type_in(&mut self, edit: Edit) {
        let burst = self.gestures.typing();
        self.change(edit, Some(burst));
    }

    /// The Text tab's whole text.
    pub(crate) fn type_text(&mut self, text: String) {
        self.typing.hold(text);
        if self.typing.seconds_left() == Some(0.0) {
            self.finish_typing();
        }
    }

    pub(crate) fn end_typing(&mut self) {
        self.gestures.end_burst();
    }

    /// Whether the Text tab has changes that the document has yet to take in.
    pub fn is_typing(&self) -> bool {
        self.typing.seconds_left().is_some()
    }

    /// Takes in what has been typed, once the keys have paused.
    pub(crate) fn watch_typing(&mut self, wake: &mut Wake) {
        match self.typing.seconds_left() {
            Some(0.0) => self.finish_typing(),
            Some(seconds) => wake.after(seconds),
            None => {}
        }
    }

    pub(crate) fn finish_typing(&mut self) {
        if let Some(text) = self.typing.take() {
            self.type_in(Edit::Type(text));
            if !self.is_read_only {
                self.emit(Effect::Typed(self.workspace.generation));
            }
        }
    }

    /// Makes the document as it was, in a new step, and selects the blocks that come back.
    pub(crate) fn put_back(&mut self, before: Document) {
        let old: BTreeSet<_> = self.workspace.program().walk().map(|block| block.id).collect();
        if self.edit(Edit::Restore(Box::new(before))) {
            let program = self.workspace.program();
            let new: Vec<_> =
                program.walk().map(|block| block.id).filter(|id| !old.contains(id)).collect();
            self.select_changed(
                place_of(program, &new).iter().map(|(block, _)| block.id).collect(),
            );
        }
    }

    /// As [`Self::edit`]. Gives what [`Self::amend`] needs to add to the same step.
    pub(crate) fn edit_amendably(&mut self, edit: Edit) -> Option<Gesture> {
        self.end_drag();
        let gesture = self.drag();
        self.end_drag();
        self.edit_in(edit, Some(gesture)).then_some(gesture)
    }

    pub(crate) fn amend(&mut self, edit: Edit, gesture: Gesture) {
        self.change(edit, Some(gesture));
    }

    /// For something that is to be picked at random.
    pub(crate) fn seed(&self) -> u64 {
        self.gestures.seed()
    }

    /// The one that is under way.
    pub(crate) fn drag(&self) -> Gesture {
        self.gestures.drag()
    }

    pub(crate) fn end_drag(&mut self) {
        self.gestures.end_drag();
    }

    pub(crate) fn cancel_drag(&mut self) {
        let revision = self.workspace.project.revision();
        self.workspace.project.cancel(self.gestures.drag());
        if self.workspace.project.revision() != revision {
            self.forget_run();
            self.refresh();
        }
    }

    /// Gives the blocks that it touched, unless it was refused.
    fn change(&mut self, edit: Edit, gesture: Option<Gesture>) -> Option<Vec<BlockId>> {
        if self.is_read_only && !edit.is_private() {
            self.say(tr!("class-read-only"));
            // Text that was typed goes back to what it was.
            self.refresh();
            return None;
        }
        let revision = self.workspace.project.revision();
        let is_restoring = matches!(edit, Edit::Restore(_));
        let changed_line =
            if let Edit::SetLine(id, _) = edit { self.workspace.program().find(id) } else { None };
        let line_before = changed_line.map(|block| (block.id, block.line.clone()));
        let touched = match self.history.apply(&mut self.workspace.project, edit, gesture) {
            Ok(touched) => touched,
            Err(refusal) => {
                self.say(refusal.to_string());
                return None;
            }
        };
        if self.workspace.project.revision() == revision {
            return Some(touched);
        }
        // Folding and naming touch no block, so what the last run met still holds.
        let is_same_run = !is_restoring && touched.is_empty() && self.workspace.has_same_blocks();
        if !is_same_run {
            self.forget_run();
        }
        if !line_before.is_some_and(|(id, line)| self.workspace.retune(id, &line)) {
            self.refresh();
        }
        Some(touched)
    }

    fn forget_run(&mut self) {
        if self.player.is_trial() {
            self.player.stop();
        }
        self.player.faults.clear();
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.can_undo(&self.workspace.project)
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.can_redo(&self.workspace.project)
    }

    pub(crate) fn undo(&mut self) {
        let step = self.history.undo(&mut self.workspace.project);
        self.follow_history(step);
    }

    pub(crate) fn redo(&mut self) {
        let step = self.history.redo(&mut self.workspace.project);
        self.follow_history(step);
    }

    fn follow_history(&mut self, step: Travelled) {
        let touched = match step {
            Ok(Some(touched)) => touched,
            Ok(None) => return,
            Err(refusal) => return self.say(refusal.to_string()),
        };
        let count_before = self.workspace.block_count();
        self.forget_run();
        self.refresh();
        self.announce(&touched, count_before);
        // What has gone cannot be pointed at, so it is told instead.
        let gone = count_before.saturating_sub(self.workspace.block_count());
        if gone > 0 && touched.is_empty() {
            self.say(tr!("order-took-away", count = gone));
        }
        self.select_changed(touched);
    }

    fn announce(&mut self, touched: &[BlockId], count_before: usize) {
        if let Some(words) = announcement(&self.workspace, touched, count_before) {
            self.emit(Effect::Announce(words));
        }
    }

    fn select_changed(&mut self, mut touched: Vec<BlockId>) {
        let mut seen = BTreeSet::new();
        touched.retain(|&block| self.workspace.has_block(block) && seen.insert(block));
        if let Some(place) = touched.iter().find_map(|&block| self.place_of_scenery(block)) {
            self.show_place(place);
        }
        touched.retain(|&block| !self.is_scenery(block));
        let (characters, blocks): (Vec<_>, Vec<_>) =
            touched.into_iter().partition(|&block| self.workspace.character(block).is_some());
        if !characters.is_empty()
            && self.selection.character().is_none_or(|own| !characters.contains(&own))
        {
            self.selection.select_things(characters);
        }
        if let Some(&last) = blocks.last() {
            self.selection.select_blocks(blocks);
            self.emit(Effect::ScrollTo(last));
        }
    }

    /// The block of the place that `block` is, or is the scene line of.
    fn place_of_scenery(&self, block: BlockId) -> Option<BlockId> {
        let declarations = &self.workspace.declarations;
        let is_its = |place: &&runaway_program::Place| {
            place.block == block || place.scene.block == Some(block)
        };
        let place = declarations
            .places
            .iter()
            .find(is_its)
            .filter(|_| declarations.scene.block != Some(block))?;
        Some(place.block)
    }

    fn is_scenery(&self, block: BlockId) -> bool {
        self.workspace.declarations.scene.block == Some(block)
            || self.place_of_scenery(block).is_some()
    }

    /// By its block. What is not there is no longer selected.
    pub(crate) fn show_place(&mut self, place: BlockId) {
        self.workspace.show_place(place);
        let here = self.selection.things(&self.workspace);
        if !here.iter().any(|thing| Some(thing.block) == self.selection.character()) {
            self.selection.select_things(Vec::new());
        }
    }

    /// Shows the place that the selected thing is in.
    pub(crate) fn follow_selection(&mut self) {
        let workspace = &self.workspace;
        let selected = self.selection.character().filter(|_| workspace.place().is_some());
        let place = selected.and_then(|block| workspace.character(block)?.place);
        if let Some(place) = place.filter(|&place| Some(place) != workspace.place()) {
            self.workspace.show_place(self.workspace.declarations.places[place].block);
        }
    }

    /// Selects a block, unfolds what hides it, and scrolls to it.
    pub(crate) fn reveal(&mut self, block: BlockId) {
        let block = self.inside.filter(|_| block.is_in_move()).unwrap_or(block);
        let folded = &self.workspace.document().folded;
        let hiding = self.workspace.ancestors(block).filter(|outer| folded.contains(outer));
        let unfold = Edit::Many(hiding.map(|outer| Edit::Fold(outer, false)).collect());
        self.edit_quietly(unfold);
        self.select_changed(vec![block]);
        if self.is_scenery(block) {
            self.emit(Effect::Show(Panel::Scenery));
        }
    }
}

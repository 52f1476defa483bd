//! A document that is being edited.

use runaway_program::{Author, BlockId};

use crate::blame::Blame;
use crate::document::Document;
use crate::edit::{self, Edit};
use crate::history::{History, Intent, StepId};
use crate::merge::merge;
use crate::message::{Message, Op};
use crate::refusal::Refusal;
use crate::replica::{self, Fate, Head, Received, Replica};
use crate::tie::Tie;

/// A project that has been edited this often with no word from its log goes its own way.
const MOST_PENDING: usize = 5000;

/// Edits that follow one another with the same gesture, such as the many of one drag, are one step
/// of undo. The number tells it from others of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Drag(u64),
    /// A burst of keys with no long pause in it.
    Typing(u64),
}

#[derive(Clone, Copy, Debug)]
struct OpenGesture {
    gesture: Gesture,
    step: StepId,
    /// Whether the latest text that was set aside would still fit, if this were cancelled.
    has_set_text_aside: bool,
}

/// A document with one author's history.
#[derive(Debug, Default)]
pub struct Project {
    /// As it is shown: with this author's edits, even those that are pending.
    document: Document,
    history: History,
    author: Author,
    gesture: Option<OpenGesture>,
    revision: u64,
    /// `None` unless the project is shared.
    replica: Option<Box<Replica>>,
}

impl Project {
    /// A project that one person edits alone.
    pub fn new(document: Document) -> Self {
        Self::with_author(document, Author::default())
    }

    /// As [`Self::new`], with the author whose number goes in the ids of new blocks.
    pub fn with_author(mut document: Document, author: Author) -> Self {
        document.counters.extend(document.program.walk().map(|block| block.id));
        Self { document, author, ..Self::default() }
    }

    /// A replica of a shared project, from a [snapshot](Self::snapshot) of it. For a new log,
    /// `blame` is the default.
    ///
    /// `author` must be a number that no other replica of this log has had.
    pub fn shared(document: Document, author: Author, blame: Blame) -> Self {
        let project = Self::with_author(document, author);
        let replica = Replica::new(&project.document, History::default(), author, blame);
        Self { replica: Some(Box::new(replica)), ..project }
    }

    /// A shared project as it was stored. It can be edited at once, but sends nothing until it has
    /// [resumed](Self::resume). `author` is as for [`Self::shared`].
    pub fn tied(document: Document, author: Author, tie: Tie) -> Self {
        let project = Self::with_author(document, author);
        let replica = Replica::adrift(&project.document, author, tie);
        Self { replica: Some(Box::new(replica)), ..project }
    }

    /// An author for a replica. Among a project's few, the same one will not come up twice.
    pub fn random_author(random: u64) -> Author {
        Author((random >> 33).max(1) as u32)
    }

    /// Makes the document as it is now the start of a new log. Its steps can still be undone.
    pub fn share(&mut self, log: String, author: Author) {
        self.author = author;
        let history = self.history.for_new_log();
        let mut replica = Replica::new(&self.document, history.clone(), author, Blame::default());
        replica.log = log;
        self.history = history;
        self.replica = Some(Box::new(replica));
    }

    /// It goes on alone, as it is shown.
    pub fn unshare(&mut self) {
        self.replica = None;
    }

    /// The name of its log, if it is shared.
    pub fn log(&self) -> Option<&str> {
        Some(&self.replica.as_ref()?.log)
    }

    /// What to store with the document, if it is shared.
    pub fn tie(&self) -> Option<Tie> {
        self.replica.as_deref().map(Replica::tie)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn author(&self) -> Author {
        self.author
    }

    /// Goes up whenever the document changes, except by [`Self::select`].
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The selection is saved with the next change, but is not worth a save by itself.
    pub fn select(&mut self, blocks: Vec<BlockId>) {
        self.document.selected = blocks;
    }

    /// Makes the whole edit or none of it, and gives the blocks that it put in place or altered.
    pub fn apply(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<Vec<BlockId>, Refusal> {
        let plan = edit::plan(&self.document, self.author, edit)?;
        let effects = plan.commit.write(&mut self.document);
        let is_view_changed = plan.view.write(&mut self.document);
        if plan.ops.is_empty() {
            self.revision += u64::from(is_view_changed);
            return Ok(plan.touched);
        }
        self.revision += 1;

        self.gesture = self.gesture.filter(|open| Some(open.gesture) == gesture);
        let step = self.gesture.map_or(StepId(self.revision), |open| open.step);
        if self.gesture.is_none() {
            self.gesture =
                gesture.map(|gesture| OpenGesture { gesture, step, has_set_text_aside: false });
        }
        let is_text_overtaken = effects.changes_program() && !plan.is_text_current;
        if is_text_overtaken
            && self.document.drafts.set_unfinished_aside()
            && let Some(open) = &mut self.gesture
        {
            open.has_set_text_aside = true;
        }

        let position = self.replica.as_ref().map_or(0, |replica| replica.blame().next_position());
        self.history.record(Intent::Edit(step), position, effects.inverse);
        self.push(Intent::Edit(step), plan.ops);
        Ok(plan.touched)
    }

    fn push(&mut self, intent: Intent, ops: Vec<Op>) {
        self.replica.take_if(|replica| replica.pending() >= MOST_PENDING);
        if let Some(replica) = &mut self.replica {
            replica.push(intent, ops);
        }
    }

    /// Takes back a gesture that is under way, as if it had never begun. If another author has
    /// changed the same things meanwhile, they stay as they are.
    pub fn cancel(&mut self, gesture: Gesture) {
        let Some(open) = self.gesture.filter(|open| open.gesture == gesture) else { return };
        let is_text_to_return =
            open.has_set_text_aside && self.document.drafts.unfinished.is_none();
        if self.reverse(Intent::Cancel(open.step)).is_ok() && is_text_to_return {
            self.document.drafts.unfinished = self.document.drafts.set_aside.pop();
        }
    }

    /// The step that [`Self::undo`] would take back.
    pub fn next_undo(&self) -> Option<StepId> {
        self.history.next_undo()
    }

    pub fn next_redo(&self) -> Option<StepId> {
        self.history.next_redo()
    }

    pub fn can_undo(&self) -> bool {
        self.history.next_undo().is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.history.next_redo().is_some()
    }

    /// Takes back this author's latest step, and gives the blocks that came back or changed.
    /// `Ok(None)` if there is nothing to undo.
    ///
    /// Only a shared project refuses. The step is then dropped, so the next undo goes further back.
    pub fn undo(&mut self) -> Result<Option<Vec<BlockId>>, Refusal> {
        self.history.next_undo().map(|step| self.reverse(Intent::Undo(step))).transpose()
    }

    /// As [`Self::undo`], for the latest step that was undone.
    pub fn redo(&mut self) -> Result<Option<Vec<BlockId>>, Refusal> {
        self.history.next_redo().map(|step| self.reverse(Intent::Redo(step))).transpose()
    }

    fn reverse(&mut self, intent: Intent) -> Result<Vec<BlockId>, Refusal> {
        self.gesture = None;
        let (kind, ops) = self.history.reversal(intent);
        let unshared = Blame::default();
        let blame = self.replica.as_deref().map_or(&unshared, Replica::blame);
        let result = replica::apply_own(
            &mut self.document,
            &mut self.history,
            blame,
            self.author,
            intent,
            (kind, &ops),
        );
        // A refusal goes as an empty message, which drops the step from the settled history.
        self.push(intent, if result.is_ok() { ops } else { Vec::new() });
        let effects = result?;
        self.revision += 1;
        if effects.changes_program() {
            self.document.drafts.set_unfinished_aside();
        }
        Ok(effects.touched(&self.document.program))
    }

    /// This author's messages that are ready to be sent, in order. Ask after each edit, and after
    /// each [`Self::receive`]. An unshared project has none.
    pub fn take_outgoing(&mut self) -> Vec<Message> {
        self.replica.as_deref_mut().map(Replica::take_outgoing).unwrap_or_default()
    }

    /// Makes [`Self::take_outgoing`] give the pending messages again, as after a lost connection.
    pub fn resend(&mut self) {
        if let Some(replica) = &mut self.replica {
            replica.resend();
        }
    }

    /// How many of this author's messages have yet to come back in the log.
    pub fn pending(&self) -> usize {
        self.replica.as_deref().map_or(0, Replica::pending)
    }

    /// Those messages, for a project that is being closed. An undo is an ordinary edit in them.
    pub fn all_pending(&self) -> Vec<Message> {
        self.replica.as_deref().map(Replica::all_pending).unwrap_or_default()
    }

    /// Whether an edit of this author's has stopped fitting, since this was last asked.
    pub fn take_lost_edits(&mut self) -> bool {
        self.replica.as_deref_mut().is_some_and(|own| std::mem::take(&mut own.has_lost_edits))
    }

    /// Catches up with all of the log at once. `fate` says what became of a message, by its author
    /// and its sequence number. Those that are waiting are sent again.
    pub fn resume(&mut self, head: Head<'_>, fate: impl Fn(Author, u64) -> Fate) {
        let base = self.base_of_drafts();
        let Some(replica) = &mut self.replica else { return };
        let before = self.document.clone();
        replica.resume(head, fate);
        replica.rebase(&mut self.document, &mut self.history);
        if before != self.document {
            self.note_others_change(base);
        }
    }

    /// The program as text, if there are drafts that began from it.
    fn base_of_drafts(&self) -> Option<String> {
        let drafts = &self.document.drafts;
        (drafts.unfinished.is_some() || !drafts.set_aside.is_empty())
            .then(|| self.document.program_text())
    }

    fn note_others_change(&mut self, base: Option<String>) {
        self.revision += 1;
        let Some(base) = base else { return };
        let theirs = self.document.program_text();
        let drafts = &mut self.document.drafts;
        for draft in drafts.unfinished.iter_mut().chain(&mut drafts.set_aside) {
            *draft = merge(&base, draft, &theirs);
        }
    }

    /// What the log has settled so far, from which another replica can start. `None` if unshared.
    pub fn snapshot(&self) -> Option<(&Document, &Blame)> {
        self.replica.as_deref().map(|replica| (replica.document(), replica.blame()))
    }

    /// Applies the next message of the log. Give it each message once, in order, this author's own
    /// included. An unshared project has no log, and ignores them.
    pub fn receive(&mut self, message: &Message) -> Received {
        let base = self.base_of_drafts();
        let Some(replica) = &mut self.replica else { return Received::Ignored(Refusal::Damaged) };
        let awaited = replica.awaits(message);
        if awaited == Some(true) {
            // It has been shown on top of just these messages, so what is shown is still right.
            return replica.settle(message).map_or_else(Received::Dropped, |_| Received::Confirmed);
        }
        let effects = match replica.settle(message) {
            // What was shown for it must give way to what the log has.
            result if awaited.is_some() => result.unwrap_or_default(),
            Ok(effects) if effects.written.is_empty() => return Received::Applied(Vec::new()),
            Ok(effects) => effects,
            Err(refusal) => return Received::Ignored(refusal),
        };
        if replica.pending() == 0 && awaited.is_none() {
            // What is shown is what was settled, so the message fits it too, and saves a copy.
            _ = replica::apply(
                &mut self.document,
                &Blame::default(),
                message.author,
                message.kind,
                &message.ops,
            );
        } else {
            replica.rebase(&mut self.document, &mut self.history);
        }
        self.note_others_change(base);
        Received::Applied(effects.touched(&self.document.program))
    }
}

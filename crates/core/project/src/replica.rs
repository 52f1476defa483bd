//! One author's copy of a shared project: what the log has settled, and what is still pending.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;

use runaway_program::{Author, BlockId};

use crate::blame::Blame;
use crate::document::Document;
use crate::history::{History, Intent};
use crate::message::{Blobs, Message, MessageKind, Op};
use crate::refusal::Refusal;
use crate::tie::Tie;
use crate::transaction::{Effects, Transaction};

/// What became of a message from the log.
#[derive(Clone, Debug, PartialEq)]
pub enum Received {
    /// Another author's, with the blocks that it put in place or altered.
    Applied(Vec<BlockId>),
    /// Another author's, which every replica refuses.
    Ignored(Refusal),
    /// One of this author's own, which is no longer pending.
    Confirmed,
    /// One of this author's own, which no longer fitted when its turn came. Tell them.
    Dropped(Refusal),
}

/// What has become of a message that was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is not in the log.
    Waiting,
    Applied,
    Refused,
}

/// A log as it stands.
pub struct Head<'a> {
    pub document: &'a Document,
    pub blame: &'a Blame,
    /// The author and the sequence number of its last message.
    pub last: Option<(u32, u64)>,
}

/// The rule by which every replica applies a message.
pub fn apply(
    document: &mut Document,
    blame: &Blame,
    author: Author,
    kind: MessageKind,
    ops: &[Op],
) -> Result<Effects, Refusal> {
    let mut transaction = Transaction::new(document, author);
    let result =
        ops.iter().try_for_each(|op| transaction.apply(op)).and_then(|()| transaction.finish());
    let commit = match kind {
        // One deleted line should not lose the rest of a rename, so only a total miss is refused.
        MessageKind::Edit => match result? {
            commit if commit.effects.is_inexact && commit.effects.written.is_empty() => {
                return Err(Refusal::Gone);
            }
            commit => commit,
        },
        // It fitted when it was recorded, so whatever is wrong now is someone else's doing.
        MessageKind::Undo { .. } | MessageKind::Redo { .. } => {
            let commit = result.map_err(|_| Refusal::ChangedSince)?;
            let effects = &commit.effects;
            if effects.is_inexact
                || effects.written.is_empty()
                || !blame.allows(author, kind, effects)
            {
                return Err(Refusal::ChangedSince);
            }
            commit
        }
    };
    Ok(commit.write(document))
}

/// As [`apply`] for one of the author's own messages, which also moves their history on.
pub fn apply_own(
    document: &mut Document,
    history: &mut History,
    blame: &Blame,
    author: Author,
    intent: Intent,
    (kind, ops): (MessageKind, &[Op]),
) -> Result<Effects, Refusal> {
    let mut result = apply(document, blame, author, kind, ops);
    let inverse = result.as_mut().map(|effects| std::mem::take(&mut effects.inverse));
    history.record(intent, blame.next_position(), inverse.unwrap_or_default());
    result
}

#[derive(Debug)]
struct Pending {
    /// An undo's operations depend on where the messages before it land in the log. Until it is
    /// sent, they are only those that were shown, as an ordinary edit.
    message: Message,
    /// `None` for one from before a reload, which cannot be undone.
    intent: Option<Intent>,
    is_unresolved: bool,
    is_sent: bool,
    /// It did not fit when it was last tried.
    is_lost: bool,
    /// As a tie has it.
    text: OnceCell<String>,
}

impl Pending {
    fn new(message: Message, intent: Option<Intent>, is_unresolved: bool) -> Self {
        let text = OnceCell::new();
        Self { message, intent, is_unresolved, is_sent: false, is_lost: false, text }
    }

    fn resolve(&mut self, history: &History) {
        if let Some(intent) = self.intent.filter(|_| self.is_unresolved) {
            (self.message.kind, self.message.ops) = history.reversal(intent);
            self.is_unresolved = false;
            self.text.take();
        }
    }

    fn apply(
        &self,
        document: &mut Document,
        history: &mut History,
        blame: &Blame,
    ) -> Result<Effects, Refusal> {
        let Message { author, kind, ref ops, .. } = self.message;
        match self.intent {
            None => apply(document, blame, author, kind, ops),
            Some(intent) if self.is_unresolved => {
                let (kind, ops) = history.reversal(intent);
                apply_own(document, history, blame, author, intent, (kind, &ops))
            }
            Some(intent) => apply_own(document, history, blame, author, intent, (kind, ops)),
        }
    }

    /// Returns whether this is the first that is known of an edit's loss. A refused undo loses
    /// nothing that the author wants.
    fn note_loss(&mut self) -> bool {
        let is_edit = self.intent.is_none_or(|intent| matches!(intent, Intent::Edit(_)));
        is_edit && !self.message.ops.is_empty() && !std::mem::replace(&mut self.is_lost, true)
    }
}

#[derive(Debug)]
pub struct Replica {
    pub log: String,
    author: Author,
    /// The document and the history as the log leaves them, without what is pending.
    document: Document,
    history: History,
    blame: Blame,
    settled: Option<(u32, u64)>,
    pending: VecDeque<Pending>,
    last_sequence: u64,
    /// What was pending before a reload. Until the replica has [resumed](Self::resume), `document`
    /// has these in it too, and nothing is sent.
    carried: Option<Vec<String>>,
    /// The files of messages that have been written out, so that each is hashed once.
    blobs: RefCell<Blobs>,
    /// An edit has turned out not to fit, since this was last cleared.
    pub has_lost_edits: bool,
}

impl Replica {
    pub fn new(shown: &Document, history: History, author: Author, blame: Blame) -> Self {
        let mut document = Document::default();
        document.copy_shared(shown);
        Self {
            log: String::new(),
            author,
            document,
            history,
            blame,
            settled: None,
            pending: VecDeque::new(),
            last_sequence: 0,
            carried: None,
            blobs: RefCell::default(),
            has_lost_edits: false,
        }
    }

    /// One that has yet to hear from its log.
    pub fn adrift(shown: &Document, author: Author, Tie { log, settled, pending }: Tie) -> Self {
        let new = Self::new(shown, History::default(), author, Blame::default());
        Self { log, settled, carried: Some(pending), ..new }
    }

    pub fn is_adrift(&self) -> bool {
        self.carried.is_some()
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn blame(&self) -> &Blame {
        &self.blame
    }

    pub fn pending(&self) -> usize {
        self.pending.len() + self.carried.as_ref().map_or(0, Vec::len)
    }

    pub fn tie(&self) -> Tie {
        let write = |pending: &Pending| {
            let bytes = || pending.message.to_bytes(&mut self.blobs.borrow_mut());
            pending.text.get_or_init(|| String::from_utf8(bytes()).unwrap_or_default()).clone()
        };
        let carried = self.carried.iter().flatten().cloned();
        let pending = carried.chain(self.pending.iter().map(write)).collect();
        Tie { log: self.log.clone(), settled: self.settled, pending }
    }

    /// A file that the document no longer has is left empty: a later message replaces it.
    fn read_carried(&self) -> Vec<Message> {
        let Some(carried) = self.carried.as_ref().filter(|all| !all.is_empty()) else {
            return Vec::new();
        };
        let blobs = Blobs::of(&self.document);
        let read = |text: &String| Some(Message::with_gaps(text.as_bytes(), &blobs).ok()?.0);
        carried.iter().filter_map(read).collect()
    }

    pub fn all_pending(&self) -> Vec<Message> {
        let own = self.pending.iter().map(|pending| pending.message.clone());
        self.read_carried().into_iter().chain(own).collect()
    }

    /// For an undo or a redo, `ops` are those that were shown. They are empty if it was refused.
    pub fn push(&mut self, intent: Intent, ops: Vec<Op>) {
        let is_edit = matches!(intent, Intent::Edit(_));
        // A drag sets one slot in every frame, and only where it has got to need be sent.
        let is_overwritten = |last: &&mut Pending| {
            let pairs = last.message.ops.iter().map(Op::overwrites).zip(&ops);
            let is_same_step = is_edit && !last.is_sent && last.intent == Some(intent);
            is_same_step
                && last.message.ops.len() == ops.len()
                && pairs.into_iter().all(|(old, new)| old.is_some() && old == new.overwrites())
        };
        if self.pending.back_mut().filter(is_overwritten).is_some() {
            self.pending.pop_back();
        } else {
            self.last_sequence += 1;
        }
        let is_unresolved = !is_edit && !ops.is_empty();
        let (author, sequence) = (self.author, self.last_sequence);
        let message = Message { author, sequence, kind: MessageKind::Edit, ops };
        self.pending.push_back(Pending::new(message, Some(intent), is_unresolved));
    }

    pub fn take_outgoing(&mut self) -> Vec<Message> {
        if self.is_adrift() {
            return Vec::new();
        }
        if let Some(first) = self.pending.front_mut() {
            first.resolve(&self.history);
        }
        let unsent = self.pending.iter_mut().filter(|pending| !pending.is_sent);
        let send = |pending: &mut Pending| {
            pending.is_sent = true;
            pending.message.clone()
        };
        unsent.take_while(|pending| !pending.is_unresolved).map(send).collect()
    }

    pub fn resend(&mut self) {
        for pending in &mut self.pending {
            pending.is_sent = false;
        }
    }

    /// Whether `message` is the one that this replica has waited longest for, and is as it was
    /// shown. Another tab may have sent an earlier form of it.
    pub fn awaits(&self, message: &Message) -> Option<bool> {
        let first = self.pending.front()?;
        let is_first =
            (first.message.author, first.message.sequence) == (message.author, message.sequence);
        is_first.then(|| first.message == *message)
    }

    /// Applies the next message of the log to what is settled.
    pub fn settle(&mut self, message: &Message) -> Result<Effects, Refusal> {
        let Message { author, kind, ref ops, sequence } = *message;
        let result = match self.awaits(message).and_then(|_| self.pending.pop_front()) {
            Some(own) => {
                let mut own = Pending { message: message.clone(), is_unresolved: false, ..own };
                let result = own.apply(&mut self.document, &mut self.history, &self.blame);
                self.has_lost_edits |= result.is_err() && own.note_loss();
                result
            }
            None => apply(&mut self.document, &self.blame, author, kind, ops),
        };
        let written = result.as_ref().map_or(&[][..], |effects| &effects.written);
        self.blame.advance(author, kind, written);
        self.settled = Some((author.0, sequence));
        result
    }

    /// Takes `head` for what is settled, and forgets the messages that are in that.
    pub fn resume(&mut self, head: Head<'_>, fate: impl Fn(Author, u64) -> Fate) {
        for message in self.read_carried().into_iter().rev() {
            self.pending.push_front(Pending::new(message, None, false));
        }
        self.carried = None;
        let fate_of = |pending: &Pending| fate(pending.message.author, pending.message.sequence);
        while let Some(mut logged) = self.pending.pop_front_if(|it| fate_of(it) != Fate::Waiting) {
            if fate_of(&logged) == Fate::Refused {
                self.has_lost_edits |= logged.note_loss();
            } else if logged.intent.is_some() {
                // Only for the sake of the history, so that it can still be undone.
                _ = logged.apply(&mut self.document, &mut self.history, &self.blame);
            }
        }
        self.document.copy_shared(head.document);
        self.blame = head.blame.clone();
        self.settled = head.last;
        self.resend();
    }

    /// Makes `document` and `history` what is settled, with the pending messages on top.
    pub fn rebase(&mut self, document: &mut Document, history: &mut History) {
        document.copy_shared(&self.document);
        history.clone_from(&self.history);
        for pending in &mut self.pending {
            // A message that is refused here may fit again by its turn, so it stays pending.
            let is_refused = pending.apply(document, history, &self.blame).is_err();
            self.has_lost_edits |= is_refused && pending.note_loss();
        }
    }
}

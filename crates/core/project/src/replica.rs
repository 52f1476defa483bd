//! One author's copy of a shared project: what the log has settled, and what is still pending.

use std::collections::VecDeque;

use runaway_program::{Author, BlockId};

use crate::blame::Blame;
use crate::document::Document;
use crate::history::{History, Intent};
use crate::message::{Message, MessageKind, Op};
use crate::refusal::Refusal;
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
    sequence: u64,
    intent: Intent,
    /// `None` for an undo or a redo that has not been sent. What it must put back depends on where
    /// the messages before it land in the log, so it is worked out afresh until they have.
    content: Option<(MessageKind, Vec<Op>)>,
    is_sent: bool,
}

#[derive(Debug)]
pub struct Replica {
    author: Author,
    /// The document and the history as the log leaves them, without what is pending.
    document: Document,
    history: History,
    blame: Blame,
    pending: VecDeque<Pending>,
    last_sequence: u64,
}

impl Replica {
    pub fn new(shown: &Document, author: Author, blame: Blame) -> Self {
        let mut document = Document::default();
        document.copy_shared(shown);
        Self {
            author,
            document,
            history: History::default(),
            blame,
            pending: VecDeque::new(),
            last_sequence: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn blame(&self) -> &Blame {
        &self.blame
    }

    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// `ops` is `None` for an undo or a redo.
    pub fn push(&mut self, intent: Intent, ops: Option<Vec<Op>>) {
        self.last_sequence += 1;
        let content = ops.map(|ops| (MessageKind::Edit, ops));
        self.pending.push_back(Pending {
            sequence: self.last_sequence,
            intent,
            content,
            is_sent: false,
        });
    }

    pub fn take_outgoing(&mut self) -> Vec<Message> {
        if let Some(first) = self.pending.front_mut() {
            first.content.get_or_insert_with(|| self.history.reversal(first.intent));
        }
        let mut messages = Vec::new();
        for pending in self.pending.iter_mut().filter(|pending| !pending.is_sent) {
            let Some((kind, ops)) = pending.content.clone() else { break };
            messages.push(Message { author: self.author, sequence: pending.sequence, kind, ops });
            pending.is_sent = true;
        }
        messages
    }

    pub fn resend(&mut self) {
        for pending in &mut self.pending {
            pending.is_sent = false;
        }
    }

    /// Whether `message` is the one that this replica has waited longest for.
    pub fn is_awaited(&self, message: &Message) -> bool {
        let is_first =
            |first: &Pending| first.sequence == message.sequence && first.content.is_some();
        message.author == self.author && self.pending.front().is_some_and(is_first)
    }

    /// Applies the next message of the log to what is settled.
    pub fn settle(&mut self, message: &Message) -> Result<Effects, Refusal> {
        let Message { author, kind, ref ops, .. } = *message;
        let own = if self.is_awaited(message) { self.pending.pop_front() } else { None };
        let result = match own {
            Some(own) => apply_own(
                &mut self.document,
                &mut self.history,
                &self.blame,
                author,
                own.intent,
                (kind, ops),
            ),
            None => apply(&mut self.document, &self.blame, author, kind, ops),
        };
        let written = result.as_ref().map_or(&[][..], |effects| &effects.written);
        self.blame.advance(author, kind, written);
        result
    }

    /// Makes `document` and `history` what is settled, with the pending messages on top.
    pub fn rebase(&self, document: &mut Document, history: &mut History) {
        document.copy_shared(&self.document);
        history.clone_from(&self.history);
        for pending in &self.pending {
            let (kind, ops) =
                pending.content.clone().unwrap_or_else(|| history.reversal(pending.intent));
            // A message that is refused here may fit again by its turn, so it stays pending.
            _ = apply_own(
                document,
                history,
                &self.blame,
                self.author,
                pending.intent,
                (kind, &ops),
            );
        }
    }
}

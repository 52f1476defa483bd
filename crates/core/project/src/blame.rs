//! Who has changed what in a shared project, and when. It decides whether an undo is allowed.
//!
//! It follows from the log alone, so every replica comes to the same verdict. Comparing values
//! would not do: they cannot tell that someone has moved a block, or set a slot back as it was.

use std::collections::BTreeMap;

use runaway_model::Name;
use runaway_program::{Author, BlockId};
use serde::{Deserialize, Serialize};

use crate::message::wire::{self, WireId, WireStep};
use crate::message::{MessageFault, MessageKind, Part, Target};
use crate::transaction::Effects;

/// What a replica must know of the log so far, besides the document. The default is an empty log.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blame {
    position: u64,
    records: BTreeMap<Target, Record>,
}

/// Authors are plain numbers here, since this is saved as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    /// The changes that have not been undone, oldest first.
    standing: Vec<Run>,
    /// The position of each author's latest undo.
    undos: BTreeMap<u32, u64>,
}

/// Changes by one author with nobody else's between them, by their positions in the log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    author: u32,
    first: u64,
    last: u64,
}

impl Record {
    fn allows(&self, Author(author): Author, kind: MessageKind) -> bool {
        let is_changed =
            |since| self.standing.iter().any(|run| run.author != author && run.last >= since);
        let is_undone =
            |since| self.undos.iter().any(|(&other, &at)| other != author && at >= since);
        match kind {
            MessageKind::Edit => true,
            MessageKind::Undo { since } => !is_changed(since),
            MessageKind::Redo { since } => !is_changed(since) && !is_undone(since),
        }
    }

    fn note_change(&mut self, Author(author): Author, position: u64) {
        match self.standing.last_mut().filter(|run| run.author == author) {
            Some(run) => run.last = position,
            None => self.standing.push(Run { author, first: position, last: position }),
        }
    }

    /// What has been undone no longer stands in the way of others' undos.
    fn note_undo(&mut self, Author(author): Author, since: u64, position: u64) {
        self.standing.retain(|run| run.author != author || run.first < since);
        for run in self.standing.iter_mut().filter(|run| run.author == author) {
            run.last = run.last.min(since.saturating_sub(1));
        }
        self.undos.insert(author, position);
    }
}

impl Blame {
    /// How many messages of the log it has seen, counting those that were refused.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The position of the next message.
    pub(crate) fn next_position(&self) -> u64 {
        self.position.saturating_add(1)
    }

    /// Whether a message with these effects leaves other authors' changes alone, if it must.
    pub(crate) fn allows(&self, author: Author, kind: MessageKind, effects: &Effects) -> bool {
        if kind == MessageKind::Edit {
            return true;
        }
        let overwritten = effects.written.iter().flat_map(|target| self.overlapping(target));
        let destroyed =
            effects.removed.iter().flat_map(|&id| self.of_block(id)).map(|(_, record)| record);
        overwritten.chain(destroyed).all(|record| record.allows(author, kind))
    }

    fn overlapping(&self, target: &Target) -> Vec<&Record> {
        let Target::Block(id, _) = target else { return Vec::from_iter(self.records.get(target)) };
        self.of_block(*id)
            .filter(|(other, _)| other.overlaps(target))
            .map(|(_, record)| record)
            .collect()
    }

    fn of_block(&self, id: BlockId) -> impl Iterator<Item = (&Target, &Record)> {
        let from_first = self.records.range(Target::Block(id, Part::Place)..);
        from_first
            .take_while(move |(target, _)| matches!(target, Target::Block(own, _) if *own == id))
    }

    /// Notes the next message of the log. One that was refused has written nothing.
    pub(crate) fn advance(&mut self, author: Author, kind: MessageKind, written: &[Target]) {
        self.position = self.next_position();
        for target in written {
            let record = self.records.entry(target.clone()).or_default();
            match kind {
                MessageKind::Edit | MessageKind::Redo { .. } => {
                    record.note_change(author, self.position);
                }
                MessageKind::Undo { since } => record.note_undo(author, since, self.position),
            }
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let records =
            self.records.iter().map(|(target, record)| (encode_target(target), record.clone()));
        wire::encode(&WireBlame {
            format: wire::FORMAT,
            position: self.position,
            records: records.collect(),
        })
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, MessageFault> {
        let wire: WireBlame = wire::decode(bytes)?;
        let records =
            wire.records.into_iter().map(|(target, record)| Ok((decode_target(target)?, record)));
        Ok(Self { position: wire.position, records: records.collect::<Result<_, _>>()? })
    }
}

#[derive(Serialize, Deserialize)]
struct WireBlame {
    format: usize,
    position: u64,
    records: Vec<(WireTarget, Record)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireTarget {
    Place(WireId),
    Off(WireId),
    Note(WireId),
    Slot(WireId, Vec<WireStep>),
    Name,
    Lesson,
    Lock(String),
    Model(String),
    Medium(String),
}

fn encode_target(target: &Target) -> WireTarget {
    match target.clone() {
        Target::Block(id, Part::Place) => WireTarget::Place(id.into()),
        Target::Block(id, Part::Off) => WireTarget::Off(id.into()),
        Target::Block(id, Part::Note) => WireTarget::Note(id.into()),
        Target::Block(id, Part::Slot(path)) => {
            WireTarget::Slot(id.into(), wire::encode_path(&path))
        }
        Target::Name => WireTarget::Name,
        Target::Lesson => WireTarget::Lesson,
        Target::Lock(tool) => WireTarget::Lock(tool),
        Target::Model(name) => WireTarget::Model(name.to_string()),
        Target::Medium(path) => WireTarget::Medium(path),
    }
}

fn decode_target(target: WireTarget) -> Result<Target, MessageFault> {
    Ok(match target {
        WireTarget::Place(id) => Target::Block(id.into(), Part::Place),
        WireTarget::Off(id) => Target::Block(id.into(), Part::Off),
        WireTarget::Note(id) => Target::Block(id.into(), Part::Note),
        WireTarget::Slot(id, path) => {
            Target::Block(id.into(), Part::Slot(wire::decode_path(path)?))
        }
        WireTarget::Name => Target::Name,
        WireTarget::Lesson => Target::Lesson,
        WireTarget::Lock(tool) => Target::Lock(tool),
        WireTarget::Model(name) => Target::Model(Name::new(&name)),
        WireTarget::Medium(path) => Target::Medium(path),
    })
}

//! A message's bytes: versioned JSON, with types of its own so that the live ones can change.
//!
//! No type here holds itself, so no input can make decoding recurse.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use runaway_model::{Folder, Name};
use runaway_program::{Author, BlockId, limits};
use runaway_words::tr;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::blobs::{BlobHash, Blobs};
use super::op::{Anchor, LineOp, Message, MessageKind, Op, PropertyOp, Row};
use crate::slot::{Change, MOST_STEPS, Step};

pub const FORMAT: usize = 1;

/// Why bytes could not be read as a message.
#[derive(Clone, Debug, PartialEq)]
pub enum MessageFault {
    Damaged,
    OtherFormat(usize),
    /// Put these in the [`Blobs`], and read the bytes again.
    MissingFiles(BTreeSet<BlobHash>),
}

impl std::fmt::Display for MessageFault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&match self {
            Self::Damaged => tr!("refusal-damaged"),
            Self::OtherFormat(format) => {
                tr!("message-other-format", format = format, known = FORMAT)
            }
            Self::MissingFiles(_) => tr!("message-missing-files"),
        })
    }
}

impl std::error::Error for MessageFault {}

impl Message {
    /// The files that it names are put in `blobs`, for whoever asks for them.
    pub fn to_bytes(&self, blobs: &mut Blobs) -> Vec<u8> {
        let kind = match self.kind {
            MessageKind::Edit => WireKind::Edit,
            MessageKind::Undo { since } => WireKind::Undo(since),
            MessageKind::Redo { since } => WireKind::Redo(since),
        };
        let ops = self.ops.iter().map(|op| encode_op(op, blobs)).collect();
        encode(&WireMessage {
            format: FORMAT,
            author: self.author.0,
            sequence: self.sequence,
            kind,
            ops,
        })
    }

    /// Any bytes are safe to read, and any message that they give is safe to apply.
    pub fn from_bytes(bytes: &[u8], blobs: &Blobs) -> Result<Self, MessageFault> {
        let (message, missing) = Self::with_gaps(bytes, blobs)?;
        if missing.is_empty() { Ok(message) } else { Err(MessageFault::MissingFiles(missing)) }
    }

    /// With an empty file for each that `blobs` lacks, and their hashes.
    pub(crate) fn with_gaps(
        bytes: &[u8],
        blobs: &Blobs,
    ) -> Result<(Self, BTreeSet<BlobHash>), MessageFault> {
        let wire: WireMessage = decode(bytes)?;
        let kind = match wire.kind {
            WireKind::Edit => MessageKind::Edit,
            WireKind::Undo(since) => MessageKind::Undo { since },
            WireKind::Redo(since) => MessageKind::Redo { since },
        };
        let mut decoder = Decoder { blobs, missing: BTreeSet::new() };
        let ops = wire.ops.into_iter().map(|op| decoder.op(op)).collect::<Result<_, _>>()?;
        let message = Self { author: Author(wire.author), sequence: wire.sequence, kind, ops };
        Ok((message, decoder.missing))
    }
}

/// All that a server needs to know of a message.
#[derive(Debug, PartialEq)]
pub struct Envelope {
    pub author: Author,
    pub sequence: u64,
    pub files: BTreeSet<BlobHash>,
}

impl Envelope {
    /// It refuses what a replica could not read, and an author that no replica may be.
    pub fn read(bytes: &[u8]) -> Result<Self, MessageFault> {
        let (Message { author, sequence, .. }, files) =
            Message::with_gaps(bytes, &Blobs::default())?;
        let is_replica = author != Author::default() && !BlockId::new(author, 1).is_in_move();
        is_replica.then_some(Self { author, sequence, files }).ok_or(MessageFault::Damaged)
    }
}

pub fn encode(wire: &impl Serialize) -> Vec<u8> {
    // Strings, numbers, lists and maps with text keys always serialise.
    serde_json::to_vec(wire).unwrap_or_default()
}

/// Reads a JSON object that has our `format`.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, MessageFault> {
    #[derive(Deserialize)]
    struct Version {
        format: usize,
    }
    if bytes.len() > limits::FILE_BYTES {
        return Err(MessageFault::Damaged);
    }
    let Version { format } = serde_json::from_slice(bytes).map_err(|_| MessageFault::Damaged)?;
    if format != FORMAT {
        return Err(MessageFault::OtherFormat(format));
    }
    serde_json::from_slice(bytes).map_err(|_| MessageFault::Damaged)
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WireMessage {
    format: usize,
    author: u32,
    sequence: u64,
    kind: WireKind,
    ops: Vec<WireOp>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireKind {
    Edit,
    Undo(u64),
    Redo(u64),
}

/// The author and the counter.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct WireId(u32, u32);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WireStep {
    Nth(u32, u32),
    Keyword(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WireAnchor {
    parents: Vec<Option<WireId>>,
    after: Vec<WireId>,
    before: Vec<WireId>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum WireOp {
    Insert { at: WireAnchor, rows: Vec<(WireId, u32, String)> },
    Move { to: WireAnchor, blocks: Vec<WireId> },
    Remove { blocks: Vec<WireId>, inside: Vec<WireId> },
    SetSlot { block: WireId, path: Vec<WireStep>, text: String },
    AddSlot { block: WireId, path: Vec<WireStep>, text: String, before: Option<String> },
    RemoveSlot { block: WireId, path: Vec<WireStep> },
    SetOff { block: WireId, off: bool },
    SetNote { block: WireId, note: Option<String> },
    SetName { name: String },
    SetLesson { lesson: Option<String> },
    SetLock { tool: String, locked: bool },
    SetModel { name: String, files: Option<BTreeMap<String, String>> },
    SetMedium { path: String, file: Option<String> },
}

impl From<BlockId> for WireId {
    fn from(id: BlockId) -> Self {
        Self(id.author().0, id.counter())
    }
}

impl From<WireId> for BlockId {
    fn from(WireId(author, counter): WireId) -> Self {
        Self::new(Author(author), counter)
    }
}

fn convert_ids<A: Copy, B: From<A>>(ids: &[A]) -> Vec<B> {
    ids.iter().copied().map(B::from).collect()
}

impl From<&Anchor> for WireAnchor {
    fn from(anchor: &Anchor) -> Self {
        let parents = anchor.parents.iter().map(|parent| parent.map(WireId::from)).collect();
        Self { parents, after: convert_ids(&anchor.after), before: convert_ids(&anchor.before) }
    }
}

impl From<WireAnchor> for Anchor {
    fn from(anchor: WireAnchor) -> Self {
        let parents = anchor.parents.iter().map(|parent| parent.map(BlockId::from)).collect();
        Self { parents, after: convert_ids(&anchor.after), before: convert_ids(&anchor.before) }
    }
}

pub fn encode_path(path: &[Step]) -> Vec<WireStep> {
    let encode_step = |step: &Step| match step {
        Step::Nth { index, count } => WireStep::Nth(*index as u32, *count as u32),
        Step::Keyword(keyword) => WireStep::Keyword(keyword.to_string()),
    };
    path.iter().map(encode_step).collect()
}

pub fn decode_path(path: Vec<WireStep>) -> Result<Vec<Step>, MessageFault> {
    // Longer paths could build a value too deep to print, one slot at a time.
    if path.len() > MOST_STEPS {
        return Err(MessageFault::Damaged);
    }
    let decode_step = |step| match step {
        WireStep::Nth(index, count) => Step::Nth { index: index as usize, count: count as usize },
        WireStep::Keyword(keyword) => Step::Keyword(Name::new(&keyword)),
    };
    Ok(path.into_iter().map(decode_step).collect())
}

fn encode_op(op: &Op, blobs: &mut Blobs) -> WireOp {
    match op {
        Op::Insert { anchor, rows } => {
            let rows = rows.iter().map(|row| (row.id.into(), row.depth as u32, row.text.clone()));
            WireOp::Insert { at: anchor.into(), rows: rows.collect() }
        }
        Op::Move { anchor, blocks } => {
            WireOp::Move { to: anchor.into(), blocks: convert_ids(blocks) }
        }
        Op::Remove { blocks, inside } => {
            WireOp::Remove { blocks: convert_ids(blocks), inside: convert_ids(inside) }
        }
        Op::Line(block, op) => encode_line_op((*block).into(), op.clone()),
        Op::Property(op) => encode_property_op(op.clone(), blobs),
    }
}

fn encode_line_op(block: WireId, op: LineOp) -> WireOp {
    match op {
        LineOp::Slot(path, Change::Replace(text)) => {
            WireOp::SetSlot { block, path: encode_path(&path), text }
        }
        LineOp::Slot(path, Change::Add { text, before }) => {
            let before = before.as_ref().map(Name::to_string);
            WireOp::AddSlot { block, path: encode_path(&path), text, before }
        }
        LineOp::Slot(path, Change::Remove) => {
            WireOp::RemoveSlot { block, path: encode_path(&path) }
        }
        LineOp::Off(off) => WireOp::SetOff { block, off },
        LineOp::Note(note) => WireOp::SetNote { block, note },
    }
}

fn encode_property_op(op: PropertyOp, blobs: &mut Blobs) -> WireOp {
    let mut hash = |bytes: &Arc<[u8]>| blobs.insert(bytes).to_string();
    match op {
        PropertyOp::Name(name) => WireOp::SetName { name },
        PropertyOp::Lesson(lesson) => WireOp::SetLesson { lesson },
        PropertyOp::Lock(tool, locked) => WireOp::SetLock { tool, locked },
        PropertyOp::Model(name, folder) => {
            let hashes = |folder: Folder| {
                folder.files().map(|(path, bytes)| (path.to_owned(), hash(bytes))).collect()
            };
            WireOp::SetModel { name: name.to_string(), files: folder.map(hashes) }
        }
        PropertyOp::Medium(path, bytes) => {
            WireOp::SetMedium { path, file: bytes.as_ref().map(hash) }
        }
    }
}

struct Decoder<'a> {
    blobs: &'a Blobs,
    missing: BTreeSet<BlobHash>,
}

impl Decoder<'_> {
    fn op(&mut self, op: WireOp) -> Result<Op, MessageFault> {
        let slot = |block: WireId, path, change| {
            Ok(Op::Line(block.into(), LineOp::Slot(decode_path(path)?, change)))
        };
        Ok(match op {
            WireOp::Insert { at, rows } => {
                let rows = rows.into_iter().map(|(id, depth, text)| Row {
                    id: id.into(),
                    depth: depth as usize,
                    text,
                });
                Op::Insert { anchor: at.into(), rows: rows.collect() }
            }
            WireOp::Move { to, blocks } => {
                Op::Move { anchor: to.into(), blocks: convert_ids(&blocks) }
            }
            WireOp::Remove { blocks, inside } => {
                Op::Remove { blocks: convert_ids(&blocks), inside: convert_ids(&inside) }
            }
            WireOp::SetSlot { block, path, text } => slot(block, path, Change::Replace(text))?,
            WireOp::AddSlot { block, path, text, before } => {
                slot(block, path, Change::Add { text, before: before.as_deref().map(Name::new) })?
            }
            WireOp::RemoveSlot { block, path } => slot(block, path, Change::Remove)?,
            WireOp::SetOff { block, off } => Op::Line(block.into(), LineOp::Off(off)),
            WireOp::SetNote { block, note } => Op::Line(block.into(), LineOp::Note(note)),
            WireOp::SetName { name } => Op::Property(PropertyOp::Name(name)),
            WireOp::SetLesson { lesson } => Op::Property(PropertyOp::Lesson(lesson)),
            WireOp::SetLock { tool, locked } => Op::Property(PropertyOp::Lock(tool, locked)),
            WireOp::SetModel { name, files } => {
                let folder = files.map(|files| self.folder(files)).transpose()?;
                Op::Property(PropertyOp::Model(Name::new(&name), folder))
            }
            WireOp::SetMedium { path, file } => {
                let bytes = file.map(|hash| self.file(&hash)).transpose()?;
                Op::Property(PropertyOp::Medium(path, bytes))
            }
        })
    }

    fn folder(&mut self, files: BTreeMap<String, String>) -> Result<Folder, MessageFault> {
        files.into_iter().map(|(path, hash)| Ok((path, self.file(&hash)?))).collect()
    }

    /// A missing file is noted and left empty, so that all of them can be asked for at once.
    fn file(&mut self, hash: &str) -> Result<Arc<[u8]>, MessageFault> {
        let hash = BlobHash::parse(hash).ok_or(MessageFault::Damaged)?;
        let bytes = self.blobs.get(hash);
        if bytes.is_none() {
            self.missing.insert(hash);
        }
        Ok(bytes.cloned().unwrap_or_default())
    }
}

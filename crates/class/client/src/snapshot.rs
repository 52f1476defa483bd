//! A project as files for the server: at a point of its log, or as it is handed out, in or round.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use runaway_class_protocol::{Bundle, Date, FileId, MemberId, Refusal, limits, tidy_name, to_json};
use runaway_project::{BlobHash, Blobs, Document, Verb, file};
use serde::{Deserialize, Serialize};

use crate::link::{Files, Link};

/// It is stored by servers, so a later one needs a reader for this one.
const FORMAT: u32 = 1;

pub type SharedBlobs = Rc<RefCell<Blobs>>;

/// Who did what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub by: MemberId,
    pub date: Date,
    pub verb: Verb,
    /// The block's id and its line. `None` for a change to the project's name, models or files.
    pub block: Option<(u64, String)>,
}

/// What is known of a log besides the document that it has led to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Past {
    /// The author and the sequence number of the last message, and of the latest that were refused.
    pub last: Option<(u32, u64)>,
    pub refused: Vec<(u32, u64)>,
    /// The latest, oldest first.
    pub changes: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    format: u32,
    /// A project file, with hashes in the place of the files that it carries.
    project: String,
    /// `None` at the start of a log.
    pub blame: Option<String>,
    pub past: Past,
}

/// A project that is ready to be sent.
pub struct Packed {
    pub name: String,
    pub bundle: Bundle,
    pub files: Files,
}

pub fn one_file(bytes: Vec<u8>) -> (FileId, Files) {
    let id = FileId::of(&bytes);
    (id, Files::from([(id, bytes.into())]))
}

/// With nothing of a log, and none of its author's scrap paper.
pub fn pack_plain(document: &Document, blobs: &SharedBlobs) -> Packed {
    let document = Document { selected: Vec::new(), ..document.for_audience() };
    pack(&document, None, Past::default(), blobs)
}

pub fn pack(document: &Document, blame: Option<String>, past: Past, blobs: &SharedBlobs) -> Packed {
    let mut files = Files::new();
    let project = file::write_apart(document, None, |bytes: &Arc<[u8]>| {
        let id = FileId(blobs.borrow_mut().insert(bytes));
        files.insert(id, bytes.clone());
        Some(id.to_string())
    });
    let carried = files.keys().copied().collect();
    let (root, own) = one_file(to_json(&Snapshot { format: FORMAT, project, blame, past }).into());
    files.extend(own);
    let name = tidy_name(&document.name, limits::TITLE);
    Packed { name, bundle: Bundle { root, files: carried }, files }
}

/// Fetches those that `blobs` lacks.
pub async fn fetch_files(
    link: &Link,
    files: &[FileId],
    blobs: &SharedBlobs,
) -> Result<(), Refusal> {
    for &file in files {
        if blobs.borrow().get(file.0).is_none() {
            let bytes = link.fetch(file).await?;
            blobs.borrow_mut().insert(&bytes);
        }
    }
    Ok(())
}

/// It fetches the files that the project carries, unless `blobs` has them or stand-ins for them.
pub async fn fetch(
    link: &Link,
    bundle: &Bundle,
    blobs: &SharedBlobs,
) -> Result<(Document, Snapshot), Refusal> {
    let root = link.fetch(bundle.root).await?;
    let snapshot: Snapshot = serde_json::from_slice(&root).map_err(|_| Refusal::Malformed)?;
    if snapshot.format != FORMAT {
        return Err(Refusal::OtherVersion);
    }
    fetch_files(link, &bundle.files, blobs).await?;
    let kept = |hash: &str| blobs.borrow().get(BlobHash::parse(hash)?).cloned();
    let document = file::read_apart(&snapshot.project, kept).map_err(|_| Refusal::Malformed)?;
    Ok((document, snapshot))
}

pub async fn fetch_plain(link: Link, bundle: Bundle) -> Result<Document, Refusal> {
    Ok(fetch(&link, &bundle, &SharedBlobs::default()).await?.0)
}

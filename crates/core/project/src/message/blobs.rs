//! Models' files, pictures and recordings, which messages name by hash and do not carry.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use sha2::{Digest as _, Sha256};

use crate::document::Document;

/// The SHA-256 of a file. It is written as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlobHash([u8; 32]);

impl BlobHash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut digits = text.chars().map(|letter| letter.to_digit(16));
        let mut hash = [0; 32];
        for byte in &mut hash {
            let high = digits.next()??;
            let low = digits.next()??;
            *byte = (high * 16 + low) as u8;
        }
        digits.next().is_none().then_some(Self(hash))
    }
}

impl fmt::Display for BlobHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for BlobHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Files by their hashes. It keeps every file that it is given.
#[derive(Debug, Default)]
pub struct Blobs {
    by_hash: BTreeMap<BlobHash, Arc<[u8]>>,
    /// So that a file is hashed once. Holding the file keeps its address from being used again.
    by_address: BTreeMap<usize, (Arc<[u8]>, BlobHash)>,
}

impl Blobs {
    /// With all the files that `document` carries, so that they need not be fetched.
    pub fn of(document: &Document) -> Self {
        let mut blobs = Self::default();
        for folder in document.models.values().chain([&document.media]) {
            for (_, bytes) in folder.files() {
                blobs.insert(bytes);
            }
        }
        blobs
    }

    pub fn insert(&mut self, bytes: &Arc<[u8]>) -> BlobHash {
        let address = Arc::as_ptr(bytes).addr();
        let (_, hash) =
            self.by_address.entry(address).or_insert_with(|| (bytes.clone(), BlobHash::of(bytes)));
        self.by_hash.entry(*hash).or_insert_with(|| bytes.clone());
        *hash
    }

    /// For a replica that only needs the program. The stand-in is unlike that of any other file, so
    /// messages fit it just as they would fit the real one.
    pub fn stand_in_for(&mut self, hash: BlobHash) {
        self.by_hash.entry(hash).or_insert_with(|| hash.0.into());
    }

    pub fn get(&self, hash: BlobHash) -> Option<&Arc<[u8]>> {
        self.by_hash.get(&hash)
    }
}

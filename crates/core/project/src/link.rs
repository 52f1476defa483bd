//! Share links. The project travels in the URL's fragment, which a browser sends to no server.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use runaway_program::limits;
use serde_json::Value as Json;

use crate::document::Document;
use crate::file::{self, FileFault};

const PREFIX: &str = "project=";
/// Longer links are cut short by mail and chat programs.
pub const MOST_LETTERS: usize = 16_000;

/// What a link carries.
#[derive(Debug, PartialEq)]
pub struct Shared {
    pub document: Document,
    /// The seed, keys and clicks of one playing. A project file has no such key.
    pub take: Option<Json>,
}

/// What follows the `#`. `None` if the project is too large for a link.
pub fn fragment(document: &Document, take: Option<Json>) -> Option<String> {
    Some(whole_fragment(document, take)).filter(|fragment| fragment.len() <= MOST_LETTERS)
}

/// However long it is. A class's server keeps it, and gives a short link to it.
pub fn whole_fragment(document: &Document, take: Option<Json>) -> String {
    let packed = compress_to_vec_zlib(write(document, take).as_bytes(), 9);
    PREFIX.to_owned() + &URL_SAFE_NO_PAD.encode(packed)
}

/// `None` if the fragment is not a share link at all.
pub fn open(fragment: &str) -> Option<Result<Shared, FileFault>> {
    // A link picks up a sentence's punctuation, or the `&utm_source=…` of a site that passes it on.
    let is_other = |letter: char| !(letter.is_ascii_alphanumeric() || "-_".contains(letter));
    let data = fragment.strip_prefix(PREFIX)?.split(is_other).next()?;
    let unpack =
        |packed: Vec<u8>| match decompress_to_vec_zlib_with_limit(&packed, limits::FILE_BYTES) {
            Ok(bytes) => String::from_utf8(bytes).map_err(|_| FileFault::DamagedLink),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(file::too_large()),
            Err(_) => Err(FileFault::DamagedLink),
        };
    let json = URL_SAFE_NO_PAD.decode(data).map_err(|_| FileFault::DamagedLink).and_then(unpack);
    Some(json.and_then(|json| read(&json)))
}

/// What a link has inside it, however large: a project file that may have a take.
pub fn write(document: &Document, take: Option<Json>) -> String {
    file::write_copy(document, take)
}

pub fn read(json: &str) -> Result<Shared, FileFault> {
    Ok(Shared { document: file::read(json)?, take: file::read_take(json) })
}

//! A `.glb` or `.gltf` file's JSON, and a `.glb`'s own buffer.

use gltf::json::Root;

use super::schema;
use crate::ModelFault;

const HEADER_BYTES: usize = 12;

pub struct Split<'a> {
    pub json: Root,
    /// What `json` was read from.
    pub text: &'a [u8],
    pub binary: Option<&'a [u8]>,
}

pub fn split(bytes: &[u8]) -> Result<Split<'_>, ModelFault> {
    let (text, binary) = match bytes {
        [b'g', b'l', b'T', b'F', 1, ..] => return Err(ModelFault::OldGltf),
        [b'g', b'l', b'T', b'F', _, _, _, _, length, 0, 0, 0, ..]
            if usize::from(*length) < HEADER_BYTES =>
        {
            return Err(ModelFault::Damaged { item: "length".to_owned() });
        }
        [b'g', b'l', b'T', b'F', ..] => chunks(bytes).ok_or(ModelFault::GlbCutShort)?,
        _ => (bytes, None),
    };
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    // Some exporters pad the JSON with zeros.
    let text = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    Ok(Split { json: schema::read(text)?, text, binary })
}

/// The JSON chunk and the binary one. The specification has readers pass over any other.
fn chunks(file: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let mut rest = file.get(HEADER_BYTES..)?;
    let mut text = None;
    while let Some((&[a, b, c, d, ref kind @ ..], later)) = rest.split_first_chunk::<8>() {
        let chunk = later.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize);
        match (kind, chunk) {
            (b"BIN\0", _) => return Some((text?, Some(chunk?.0))),
            (_, None) => break,
            (kind, Some((content, later))) => {
                text = text.or((kind == b"JSON").then_some(content));
                rest = later;
            }
        }
    }
    Some((text?, None))
}

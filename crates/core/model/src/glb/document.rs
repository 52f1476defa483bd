//! A glTF file's JSON, with its buffers found and unpacked.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json::buffer::View;
use gltf::json::{Index, Root};
use runaway_codecs::{Codecs, Failure, Reply, Request};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::Halt;
use super::accessor::size;
use super::container::{Split, split};
use crate::{Folder, MOST_BYTES, MOST_TRIANGLES, ModelFault};

pub const DRACO: &str = "KHR_draco_mesh_compression";
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const UNDERSTOOD: [&str; 11] = [
    "VRM",
    "VRMC_vrm",
    "KHR_animation_pointer",
    DRACO,
    MESHOPT[0],
    MESHOPT[1],
    "KHR_mesh_quantization",
    "KHR_materials_unlit",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_texture_transform",
    "EXT_texture_webp",
];
/// Extensions whose names have these words leave the shapes as they are, so those can be read
/// without them.
const COSMETIC: &str = "_materials_ _texture_ _lights_ _node_ _xmp _audio _interactivity _physics_ \
    _implicit_shapes _lod _metadata _features VRMC_";
/// The most numbers that are read from one file. Many primitives can name one accessor, so its size
/// is no bound.
const MOST_NUMBERS: usize = 60 * MOST_TRIANGLES;
/// The most offsets of shape keys that are read from one file.
const MOST_OFFSETS: usize = 3_000_000;
/// meshopt packs no more than 64 bytes into one. This leaves room for its header.
const MESHOPT_MOST_RATIO: usize = 1100;

pub struct Document<'a> {
    pub json: Root,
    /// What `json` was read from.
    pub text: &'a [u8],
    /// The size of the file and its buffers.
    pub bytes: usize,
    pub folder: &'a Folder,
    file: &'a str,
    codecs: Option<&'a Codecs>,
    buffers: Vec<Cow<'a, [u8]>>,
    /// The buffer views that were compressed.
    unpacked: BTreeMap<usize, Vec<u8>>,
    numbers_left: Cell<usize>,
    pub(super) offsets_left: Cell<usize>,
}

pub fn damaged<T>(list: &str, index: Index<T>) -> ModelFault {
    ModelFault::Damaged { item: format!("{list}[{}]", index.value()) }
}

/// The path in the model's folder that `uri` in `file` stands for. It is only ever looked up among
/// that folder's files.
pub fn path_of(file: &str, uri: &str) -> String {
    let mut steps: Vec<_> = file.split('/').collect();
    let uri = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    steps.pop();
    for step in uri.split(['/', '\\']) {
        match step {
            "." | "" => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// What a `data:` address holds.
fn data_of(uri: &str) -> Option<Vec<u8>> {
    let (kind, data) = uri.split_once(',')?;
    let mut bytes = Vec::from_iter(percent_encoding::percent_decode_str(data));
    if !kind.ends_with(";base64") {
        return Some(bytes);
    }
    bytes.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
    STANDARD_NO_PAD.decode(bytes).ok()
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meshopt {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

fn meshopt(extensions: &Map<String, Value>) -> Option<&Value> {
    MESHOPT.iter().find_map(|name| extensions.get(*name))
}

impl<'a> Document<'a> {
    pub fn open(
        folder: &'a Folder,
        file: &'a str,
        codecs: Option<&'a Codecs>,
    ) -> Result<Self, Halt> {
        let bytes = folder.bytes(file).ok_or(ModelFault::Missing)?;
        let Split { json, text, mut binary } = split(bytes)?;
        let is_readable = |name: &&String| {
            UNDERSTOOD.contains(&name.as_str())
                || *name == INSTANCING
                || COSMETIC.split_whitespace().any(|word| name.contains(word))
        };
        if let Some(extension) = json.extensions_required.iter().find(|name| !is_readable(name)) {
            return Err(ModelFault::NeedsExtension { extension: extension.clone() }.into());
        }
        let mut document = Self {
            json,
            text,
            bytes: bytes.len(),
            folder,
            file,
            codecs,
            buffers: Default::default(),
            unpacked: Default::default(),
            numbers_left: MOST_NUMBERS.into(),
            offsets_left: MOST_OFFSETS.into(),
        };
        for (index, buffer) in document.json.buffers.iter().enumerate() {
            let damaged = || ModelFault::Damaged { item: format!("buffers[{index}]") };
            let is_stand_in = buffer
                .extensions
                .as_ref()
                .and_then(|all| meshopt(&all.others))
                .is_some_and(|own| own["fallback"] == true);
            let found = match buffer.uri.as_deref() {
                _ if is_stand_in => Cow::Borrowed(&[][..]),
                None => binary.take().unwrap_or_default().into(),
                Some(uri) => match document.fetch(uri) {
                    Ok(bytes)
                        if size(buffer.byte_length).is_some_and(|length| length <= bytes.len()) =>
                    {
                        bytes
                    }
                    _ if uri.starts_with("data:") => return Err(damaged().into()),
                    Ok(_) => {
                        return Err(ModelFault::ShortBuffer { buffer: path_of(file, uri) }.into());
                    }
                    Err(buffer) => return Err(ModelFault::MissingBuffer { buffer }.into()),
                },
            };
            document.bytes = (document.bytes + found.len()).min(MOST_BYTES);
            document.buffers.push(found);
        }
        document.unpack()?;
        Ok(document)
    }

    /// What `uri` holds or names, or else the path that is missing.
    pub fn fetch(&self, uri: &str) -> Result<Cow<'a, [u8]>, String> {
        if uri.starts_with("data:") {
            return Ok(data_of(uri).unwrap_or_default().into());
        }
        let path = path_of(self.file, uri);
        self.folder.find(&path).map(|(_, bytes)| Cow::Borrowed(&**bytes)).ok_or(path)
    }

    pub fn decode(&self, request: &Request<'_>) -> Result<Result<Reply, Failure>, Halt> {
        Ok(self.codecs.ok_or(Halt::Codecs)?(request))
    }

    fn unpack(&mut self) -> Result<(), Halt> {
        let mut room = MOST_BYTES;
        for (index, view) in self.json.buffer_views.iter().enumerate() {
            let Some(packing) = view.extensions.as_ref().and_then(|all| meshopt(&all.others))
            else {
                continue;
            };
            let item = format!("bufferViews[{index}]");
            let damaged = || ModelFault::Damaged { item: item.clone() };
            let Meshopt {
                buffer,
                byte_offset,
                byte_length,
                byte_stride: stride,
                count,
                mode,
                filter,
            } = Meshopt::deserialize(packing).map_err(|_| damaged())?;
            let bytes = self
                .buffers
                .get(buffer)
                .and_then(|all| all.get(byte_offset..)?.get(..byte_length))
                .ok_or_else(damaged)?;
            let length = count
                .checked_mul(stride)
                .filter(|length| length / MESHOPT_MOST_RATIO <= bytes.len())
                .ok_or_else(damaged)?;
            room = room.checked_sub(length).ok_or_else(ModelFault::too_large)?;
            match self.decode(&Request::Meshopt {
                bytes,
                count,
                stride,
                mode: &mode,
                filter: filter.as_deref().unwrap_or("NONE"),
            })? {
                Ok(Reply::Bytes(bytes)) => _ = self.unpacked.insert(index, bytes),
                Err(Failure::Damaged(reason)) => {
                    return Err(ModelFault::Undecodable { item, reason }.into());
                }
                _ => return Err(damaged().into()),
            }
        }
        Ok(())
    }

    pub fn view(&self, index: Index<View>) -> Option<&[u8]> {
        let view = self.json.get(index)?;
        let stored = || {
            self.buffers
                .get(view.buffer.value())?
                .get(size(view.byte_offset.unwrap_or_default())?..)?
                .get(..size(view.byte_length)?)
        };
        self.unpacked.get(&index.value()).map(Vec::as_slice).or_else(stored)
    }

    /// Counts numbers that have been read.
    pub fn spend(&self, numbers: usize) -> Result<(), ModelFault> {
        self.numbers_left
            .get()
            .checked_sub(numbers)
            .map(|left| self.numbers_left.set(left))
            .ok_or_else(ModelFault::too_large)
    }
}

use std::borrow::Cow;

use base64::Engine as _;
use gltf::json::{Index, Root};

use crate::{Folder, ModelFault};

/// Extensions that a file may require without changing how its geometry is read here.
const UNDERSTOOD: [&str; 3] = ["KHR_mesh_quantization", "KHR_materials_unlit", "KHR_texture_transform"];
const GLB_HEADER_BYTES: u32 = 12;

/// A glTF file's JSON, with its buffers found.
pub struct Document<'a> {
    pub json: Root,
    pub buffers: Vec<Cow<'a, [u8]>>,
}

pub fn damaged<T>(list: &str, index: Index<T>) -> ModelFault {
    ModelFault::Damaged { item: format!("{list}[{}]", index.value()) }
}

fn not_gltf(reason: impl ToString) -> ModelFault {
    ModelFault::NotGltf { reason: reason.to_string() }
}

impl<'a> Document<'a> {
    pub fn open(folder: &'a Folder, file: &str) -> Result<Self, ModelFault> {
        let bytes = folder.bytes(file).ok_or(ModelFault::Missing)?;
        let (text, mut binary) = match *bytes {
            [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] => {
                // The `gltf` crate would subtract the header from a shorter length, and overflow.
                if u32::from_le_bytes([a, b, c, d]) < GLB_HEADER_BYTES {
                    return Err(ModelFault::Damaged { item: "length".to_owned() });
                }
                let glb = gltf::Glb::from_slice(bytes).map_err(not_gltf)?;
                (glb.json, glb.bin)
            }
            _ => (Cow::Borrowed(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)), None),
        };
        let json = Root::from_slice(&text).map_err(not_gltf)?;
        if let Some(extension) = json.extensions_required.iter().find(|name| !UNDERSTOOD.contains(&name.as_str())) {
            return Err(ModelFault::NeedsExtension { extension: extension.clone() });
        }

        let directory = file.rfind('/').map_or("", |slash| &file[..=slash]);
        let buffers = json.buffers.iter().enumerate().map(|(index, buffer)| {
            let damaged = || ModelFault::Damaged { item: format!("buffers[{index}]") };
            match buffer.uri.as_deref() {
                None => binary.take().ok_or_else(damaged),
                Some(uri) if uri.starts_with("data:") => {
                    let (_, data) = uri.split_once(";base64,").ok_or_else(damaged)?;
                    base64::engine::general_purpose::STANDARD.decode(data).map(Cow::Owned).map_err(|_| damaged())
                }
                // Only the folder's own files can be found, so no URL or outside path is ever followed.
                Some(uri) => {
                    let path = directory.to_owned() + &percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                    folder.bytes(&path).map(Cow::Borrowed).ok_or(ModelFault::MissingBuffer { buffer: path })
                }
            }
        });
        Ok(Self { buffers: buffers.collect::<Result<_, _>>()?, json })
    }
}

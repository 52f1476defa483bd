//! The pictures of a glTF file's textures. When there are many large ones, all are made smaller.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json::{Index, Texture};
use runaway_codecs::{Failure, Picture, Reply, Request};
use runaway_words::thousands;

use super::Halt;
use super::document::{Document, path_of};
use crate::{LONGEST_TEXTURE, MOST_BYTES, ModelFault};

/// A longer side is scaled down to this. No character covers more of a screen.
pub const KEPT_SIDE: u32 = 2048;
/// So many fit at their largest, and need not be measured.
const FEW: usize = MOST_BYTES / (4 * KEPT_SIDE * KEPT_SIDE) as usize;
/// In all of a file's pictures, before they are made smaller. It bounds the time that they take.
const MOST_PIXELS: u64 = 600_000_000;

pub struct Pictures {
    /// No side is kept longer than this.
    pub side: u32,
    /// Images that there is no time for.
    refused: BTreeSet<usize>,
    decoded: BTreeMap<usize, Option<Arc<Picture>>>,
    pub warnings: Vec<ModelFault>,
}

/// Its place in the file's images.
fn image_of(document: &Document<'_>, texture: Index<Texture>) -> usize {
    let Some(texture) = document.json.get(texture) else { return usize::MAX };
    let webp = texture.extensions.as_ref().and_then(|all| all.others.get("EXT_texture_webp"));
    let webp = webp.and_then(|own| own["source"].as_u64());
    webp.map_or(texture.source.value(), |image| image as usize)
}

fn name_of(document: &Document<'_>, texture: Index<Texture>) -> String {
    let image = document.json.images.get(image_of(document, texture));
    let uri = image.and_then(|image| image.uri.as_deref()).filter(|uri| !uri.starts_with("data:"));
    uri.map(|uri| path_of("", uri))
        .or_else(|| image?.name.clone())
        .unwrap_or_else(|| format!("textures[{}]", texture.value()))
}

/// `None` if they are in a file that is not there.
fn bytes_of<'a>(document: &'a Document<'_>, image: usize) -> Option<Cow<'a, [u8]>> {
    let image = document.json.images.get(image);
    let inside = image.and_then(|image| document.view(image.buffer_view?));
    match image.and_then(|image| image.uri.as_deref()) {
        Some(uri) if inside.is_none() => document.fetch(uri).ok(),
        _ => Some(inside.unwrap_or_default().into()),
    }
}

impl Pictures {
    /// `textures` are all that may be asked for.
    pub fn new(
        document: &Document<'_>,
        textures: impl Iterator<Item = Index<Texture>>,
    ) -> Result<Self, Halt> {
        let images: BTreeSet<_> = textures.map(|texture| image_of(document, texture)).collect();
        let mut refused = BTreeSet::new();
        let mut sizes = Vec::new();
        // Many images can name one file, so the file's own size is no bound.
        let mut bytes_read = 0;
        let mut pixels = 0;
        for &image in images.iter().filter(|_| images.len() > FEW) {
            if bytes_read >= MOST_BYTES || pixels >= MOST_PIXELS {
                refused.insert(image);
                continue;
            }
            let Some(bytes) = bytes_of(document, image) else { continue };
            bytes_read += bytes.len();
            if let Ok(Reply::Size(width, height)) =
                document.decode(&Request::PictureSize(&bytes))?
                && width.max(height) <= LONGEST_TEXTURE
            {
                pixels += u64::from(width * height);
                sizes.push((width, height));
            }
        }
        let fits = |side: u32| {
            let kept = sizes.iter().map(|&(width, height)| width.min(side) * height.min(side));
            4 * kept.map(u64::from).sum::<u64>() <= MOST_BYTES as u64
        };
        let mut side = KEPT_SIDE;
        while side > 1 && !fits(side) {
            side /= 2;
        }
        Ok(Self { side, refused, decoded: BTreeMap::new(), warnings: Vec::new() })
    }

    /// `None`, with a warning the first time, if it cannot be had.
    pub fn get(
        &mut self,
        document: &Document<'_>,
        texture: Index<Texture>,
    ) -> Result<Option<Arc<Picture>>, Halt> {
        let image = image_of(document, texture);
        if !self.decoded.contains_key(&image) {
            let picture = self.decode(document, image, name_of(document, texture))?;
            let picture = picture.map(Arc::new).map_err(|fault| self.warnings.push(fault));
            self.decoded.insert(image, picture.ok());
        }
        Ok(self.decoded[&image].clone())
    }

    fn decode(
        &self,
        document: &Document<'_>,
        image: usize,
        texture: String,
    ) -> Result<Result<Picture, ModelFault>, Halt> {
        if self.refused.contains(&image) {
            return Ok(Err(ModelFault::TooManyTextures { texture }));
        }
        let Some(bytes) = bytes_of(document, image) else {
            return Ok(Err(ModelFault::MissingTexture { texture }));
        };
        let request = Request::Picture { bytes: &bytes, longest: LONGEST_TEXTURE, kept: self.side };
        Ok(match document.decode(&request)? {
            Ok(Reply::Picture(picture)) => Ok(picture),
            Err(Failure::TooLarge) => {
                Err(ModelFault::HugeTexture { texture, most: thousands(LONGEST_TEXTURE as usize) })
            }
            _ => Err(ModelFault::BrokenTexture { texture }),
        })
    }
}

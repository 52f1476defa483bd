//! Materials and their textures. A texture that cannot be had is a warning, and the surface keeps
//! its plain colour.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::{self, Index};
use runaway_codecs::{Failure, Picture, Reply, Request};
use runaway_words::thousands;
use serde::Deserialize;

use super::Halt;
use super::accessor::valid;
use super::document::Document;
use crate::{Alpha, LONGEST_TEXTURE, MOST_BYTES, Material, ModelFault, Texture, Wrap};

/// A longer side is scaled down to this. No character covers more of a screen.
const KEPT_SIDE: u32 = 2048;

/// A material, with what is worked into the vertices that wear it.
#[derive(Clone)]
pub struct Paint {
    pub material: Material,
    pub color: Vec4,
    /// Which of a primitive's sets of places on a texture it uses, and how those are moved.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

#[derive(Default)]
pub struct Paints {
    pictures: BTreeMap<usize, Option<Arc<Picture>>>,
    picture_bytes: usize,
    pub warnings: Vec<ModelFault>,
    /// Some material has a normal map, a glow or the like.
    pub has_other_maps: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: [f32; 2],
    rotation: f32,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

/// The older way to describe a material, which many downloaded models still have.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Glossy {
    diffuse_factor: Option<[f32; 4]>,
    diffuse_texture: Option<Info>,
}

impl Paints {
    pub fn get(
        &mut self,
        document: &Document<'_>,
        index: Option<Index<json::Material>>,
    ) -> Result<Paint, Halt> {
        let mut paint = Paint {
            material: Material::default(),
            color: Vec4::ONE,
            uv_set: 0,
            uv_transform: Affine2::IDENTITY,
        };
        let Some(own) = index.and_then(|index| document.json.get(index)) else { return Ok(paint) };
        let extension = |name: &str| own.extensions.as_ref()?.others.get(name);
        let usual = &own.pbr_metallic_roughness;
        let (color, info) = match extension("KHR_materials_pbrSpecularGlossiness")
            .and_then(|json| Glossy::deserialize(json).ok())
        {
            Some(glossy) => (glossy.diffuse_factor.unwrap_or([1.0; 4]), glossy.diffuse_texture),
            None => (usual.base_color_factor.0, usual.base_color_texture.clone()),
        };
        self.has_other_maps |= own.normal_texture.is_some()
            || own.occlusion_texture.is_some()
            || own.emissive_factor.0 != [0.0; 3]
            || usual.metallic_roughness_texture.is_some();
        paint.color = Vec4::from(color).clamp(Vec4::ZERO, Vec4::ONE);
        paint.material = Material {
            texture: info
                .as_ref()
                .map(|info| self.texture(document, info.index))
                .transpose()?
                .flatten(),
            alpha: match valid(&own.alpha_mode) {
                Some(AlphaMode::Mask) => {
                    Alpha::Mask(own.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0))
                }
                Some(AlphaMode::Blend) => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            is_unlit: extension("KHR_materials_unlit").is_some(),
            is_double_sided: own.double_sided,
        };
        if let Some(info) = info {
            let moved = info
                .extensions
                .as_ref()
                .and_then(|all| {
                    Transform::deserialize(all.others.get("KHR_texture_transform")?).ok()
                })
                .unwrap_or_default();
            paint.uv_set = moved.tex_coord.unwrap_or(info.tex_coord);
            // A texture's V runs downwards, so its anticlockwise is glam's clockwise.
            paint.uv_transform = Affine2::from_scale_angle_translation(
                moved.scale.map_or(Vec2::ONE, Vec2::from),
                -moved.rotation,
                moved.offset.into(),
            );
        }
        Ok(paint)
    }

    fn texture(
        &mut self,
        document: &Document<'_>,
        index: Index<json::Texture>,
    ) -> Result<Option<Texture>, Halt> {
        let texture = document.json.get(index);
        let webp = texture.and_then(|own| {
            own.extensions.as_ref()?.others.get("EXT_texture_webp")?["source"].as_u64()
        });
        let image = webp
            .map(|index| index as usize)
            .or(texture.map(|own| own.source.value()))
            .unwrap_or(usize::MAX);
        if !self.pictures.contains_key(&image) {
            let picture = self
                .picture(document, image, index)?
                .map(Arc::new)
                .map_err(|fault| self.warnings.push(fault));
            self.pictures.insert(image, picture.ok());
        }
        let sampler =
            texture.and_then(|own| document.json.get(own.sampler?)).cloned().unwrap_or_default();
        let wraps = [sampler.wrap_s, sampler.wrap_t].map(|mode| match valid(&mode) {
            Some(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Some(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let is_blocky = sampler.mag_filter.as_ref().and_then(valid) == Some(MagFilter::Nearest);
        Ok(self.pictures[&image].clone().map(|picture| Texture { picture, wraps, is_blocky }))
    }

    fn picture(
        &mut self,
        document: &Document<'_>,
        index: usize,
        user: Index<json::Texture>,
    ) -> Result<Result<Picture, ModelFault>, Halt> {
        let image = document.json.images.get(index);
        let path = image
            .and_then(|image| image.uri.as_deref())
            .filter(|uri| !uri.starts_with("data:"))
            .map(|uri| super::document::path_of("", uri));
        let texture = path
            .or_else(|| image?.name.clone())
            .unwrap_or_else(|| format!("textures[{}]", user.value()));
        let bytes = match image
            .map(|image| (&image.uri, image.buffer_view.and_then(|view| document.view(view))))
        {
            Some((_, Some(bytes))) => Cow::Borrowed(bytes),
            Some((Some(uri), None)) if let Ok(bytes) = document.fetch(uri) => bytes,
            Some((Some(_), None)) => return Ok(Err(ModelFault::MissingTexture { texture })),
            _ => return Ok(Err(ModelFault::BrokenTexture { texture })),
        };
        if self.picture_bytes >= MOST_BYTES {
            return Ok(Err(ModelFault::TooManyTextures {
                texture,
                megabytes: MOST_BYTES / 1_000_000,
            }));
        }
        // Many images can name one file, so even those that fail use up some of the room.
        self.picture_bytes += bytes.len();
        Ok(
            match document.decode(&Request::Picture {
                bytes: &bytes,
                longest: LONGEST_TEXTURE,
                kept: KEPT_SIDE,
            })? {
                Ok(Reply::Picture(picture)) => {
                    self.picture_bytes += picture.rgba.len().saturating_sub(bytes.len());
                    Ok(picture)
                }
                Err(Failure::TooLarge) => Err(ModelFault::HugeTexture {
                    texture,
                    most: thousands(LONGEST_TEXTURE as usize),
                }),
                _ => Err(ModelFault::BrokenTexture { texture }),
            },
        )
    }
}

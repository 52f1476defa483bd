//! Materials and their textures. A texture that cannot be had is a warning, and the surface keeps
//! its plain colour.

use glam::{Affine2, Vec2, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::{self, Index};
use serde::Deserialize;

use super::Halt;
use super::accessor::valid;
use super::document::Document;
use super::pictures::Pictures;
use crate::{Alpha, Map, Material, Sheen, Texture, Wrap};

const GLOSSY: &str = "KHR_materials_pbrSpecularGlossiness";
/// More emission than this is only white.
const BRIGHTEST: f32 = 4.0;

/// A material, with what is worked into the vertices that wear it.
#[derive(Clone)]
pub struct Paint {
    pub material: Material,
    pub color: Vec4,
    /// Which of a primitive's sets of places on a texture it uses, and how those are moved.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

pub struct Paints {
    pub pictures: Pictures,
    /// Some material has an occlusion map.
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

/// Those of its colours, and then each [`Map`].
fn textures(material: &json::Material) -> [Option<Info>; 4] {
    let normal = material.normal_texture.as_ref().map(|map| Info {
        index: map.index,
        tex_coord: map.tex_coord,
        extensions: map
            .extensions
            .as_ref()
            .map(|all| json::extensions::texture::Info { others: all.others.clone() }),
        extras: Default::default(),
    });
    let metal = material.pbr_metallic_roughness.metallic_roughness_texture.clone();
    let emission =
        material.emissive_texture.clone().filter(|_| material.emissive_factor.0 != [0.0; 3]);
    [base_color(material).1, metal, normal, emission]
}

fn sheen(material: &json::Material) -> Sheen {
    let extension = |name: &str| material.extensions.as_ref()?.others.get(name);
    if extension(GLOSSY).is_some() {
        return Sheen { emission: material.emissive_factor.0, ..Sheen::default() };
    }
    let strength = extension("KHR_materials_emissive_strength");
    let strength = strength.and_then(|own| own["emissiveStrength"].as_f64()).unwrap_or(1.0) as f32;
    let usual = &material.pbr_metallic_roughness;
    Sheen {
        metal: usual.metallic_factor.0.clamp(0.0, 1.0),
        roughness: usual.roughness_factor.0.clamp(0.0, 1.0),
        emission: material.emissive_factor.0.map(|part| (part * strength).clamp(0.0, BRIGHTEST)),
        relief: material.normal_texture.as_ref().map_or(1.0, |map| map.scale.clamp(-8.0, 8.0)),
        ..Sheen::default()
    }
}

/// A material's colour, and the texture that goes with that.
fn base_color(material: &json::Material) -> ([f32; 4], Option<Info>) {
    let extensions = material.extensions.as_ref();
    let glossy = extensions.and_then(|all| all.others.get(GLOSSY));
    let usual = &material.pbr_metallic_roughness;
    match glossy.and_then(|json| Glossy::deserialize(json).ok()) {
        Some(glossy) => (glossy.diffuse_factor.unwrap_or([1.0; 4]), glossy.diffuse_texture),
        None => (usual.base_color_factor.0, usual.base_color_texture.clone()),
    }
}

impl Paints {
    pub fn new(document: &Document<'_>) -> Result<Self, Halt> {
        let materials = document.json.materials.iter();
        let textures = materials.flat_map(textures).flatten().map(|info| info.index);
        Ok(Self { pictures: Pictures::new(document, textures)?, has_other_maps: false })
    }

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
        self.has_other_maps |= own.occlusion_texture.is_some();
        paint.color = Vec4::from(base_color(own).0).clamp(Vec4::ZERO, Vec4::ONE);
        let infos = textures(own);
        // A vertex has one place on all of them, which is the first one's.
        let info = infos.iter().flatten().next();
        let mut found = [const { None }; 4];
        for (texture, own) in found.iter_mut().zip(&infos) {
            if let Some(own) =
                own.as_ref().filter(|own| Some(own.tex_coord) == info.map(|it| it.tex_coord))
            {
                *texture = self.texture(document, own.index)?;
            }
        }
        let [texture, maps @ ..] = found;
        paint.material = Material {
            texture,
            maps,
            sheen: sheen(own),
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
        // Without its map, the factor alone would light up the whole surface.
        if infos[3].is_some() && paint.material.maps[Map::Emission as usize].is_none() {
            paint.material.sheen.emission = [0.0; 3];
        }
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
        let sampler =
            texture.and_then(|own| document.json.get(own.sampler?)).cloned().unwrap_or_default();
        let wraps = [sampler.wrap_s, sampler.wrap_t].map(|mode| match valid(&mode) {
            Some(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Some(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let is_blocky = sampler.mag_filter.as_ref().and_then(valid) == Some(MagFilter::Nearest);
        let picture = self.pictures.get(document, index)?;
        Ok(picture.map(|picture| Texture { picture, wraps, is_blocky }))
    }
}

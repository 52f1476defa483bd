//! An animation of a bare skeleton, for characters whose own bones are others.

use glam::{Affine3A, Quat, Vec3};

use crate::clips::{FRAMES_A_SECOND, MOST_TURNS, rotation};
use crate::glb::Scene;
use crate::glb::animation::{self, Animation};
use crate::{Folder, Library};

/// All is in the space of the file's scene.
pub struct BoneAnimation {
    pub seconds: f32,
    /// Parents first.
    pub bones: Vec<Bone>,
    /// Evenly spread over its time: where each bone is, and how it has turned from rest.
    pub frames: Vec<Vec<(Vec3, Quat)>>,
}

pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// At rest.
    pub at: Vec3,
}

impl BoneAnimation {
    /// The longest animation of the folder's glTF file. `None` if it has none that can be read.
    pub fn read(folder: &Folder, library: &Library) -> Option<Self> {
        let codecs = library.codecs();
        let file = *folder.main_files().first()?;
        let (document, scene) = Scene::open_bare(folder, file, codecs.as_ref())?;
        let in_scene = scene.places_of(document.json.nodes.len());
        let animations = document.json.animations.iter();
        let animation = animations
            .filter_map(|json| Animation::read(&document, json, &in_scene).ok())
            .max_by(|one, other| one.seconds.total_cmp(&other.seconds))?;
        let steps = ((animation.seconds * FRAMES_A_SECOND).round() as usize).max(1);
        if steps.saturating_mul(scene.nodes.len().max(1)) > MOST_TURNS {
            return None;
        }
        let rest = animation::rest(&document, &scene);
        let at_rest = animation::in_scene(&scene, rest.clone());
        let posed = |(now, before): (&Affine3A, &Affine3A)| {
            let turn = rotation((now.matrix3 * before.matrix3.inverse()).into());
            (now.translation.into(), turn.unwrap_or_default())
        };
        let frame = |step: usize| {
            let now = animation.pose(&scene, &rest, animation.seconds * step as f32 / steps as f32);
            now.iter().zip(&at_rest).map(posed).collect()
        };
        let bones = scene.nodes.iter().map(|node| Bone {
            name: node.name.clone(),
            parent: node.parent,
            at: node.origin,
        });
        Some(Self {
            seconds: animation.seconds,
            bones: bones.collect(),
            frames: (0..=steps).map(frame).collect(),
        })
    }
}

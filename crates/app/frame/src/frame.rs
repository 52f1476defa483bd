use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use runaway_model::{Expression, Mesh, Model, Outfit, Weights};

use crate::batch::{Batch, Column, Finish};
use crate::weld::Welds;
use crate::{Backdrop, Camera, Quality, Surroundings};

/// What makes one character look unlike another of its model.
#[derive(Clone, Copy, Debug)]
pub struct Dress<'a> {
    pub outfit: &'a Outfit,
    pub face: Weights,
    /// How far its wheels have rolled, in the model's metres.
    pub rolled: f64,
}

impl<'a> Dress<'a> {
    /// With a calm face.
    pub fn still(outfit: &'a Outfit) -> Self {
        Self { outfit, face: Weights::default(), rolled: 0.0 }
    }
}

/// How many [`Column`]s a face takes at the start of a character's record. Its colours follow.
const FACE_COLUMNS: usize = Expression::COUNT.div_ceil(4);

/// A ring on the ground, with an arrow that shows a heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// X and Z.
    pub center: Vec2,
    pub radius: f32,
    pub yaw_degrees: f32,
}

/// Where a model's meshes are among a frame's batches.
#[derive(Debug)]
struct Known {
    model: Arc<Model>,
    parts: Vec<Option<usize>>,
    skin: Option<usize>,
    /// For each piece of its wardrobe, once someone has worn it.
    pieces: Vec<Option<usize>>,
    welds: Welds,
}

/// All that is to be drawn. It is refilled for each picture, and keeps its buffers.
#[derive(Debug, Default)]
pub struct Frame {
    /// On screen. A picture is always the best.
    pub quality: Quality,
    pub camera: Camera,
    pub surroundings: Surroundings,
    /// Where the next character lands.
    pub cursor: Option<Mark>,
    /// Under the selected character.
    pub ring: Option<Mark>,
    /// A line on the ground at each metre, for arranging things by.
    pub has_grid: bool,
    batches: Vec<Batch>,
    /// Of meshes that belong to no model. Each lasts until a frame has no use for it.
    loose: Vec<Batch>,
    /// What the shader looks up. A character with a face or choices has a record here: its
    /// expression, and then each choice's colour with whether paint covers it. A skin has the
    /// [`Instance`](crate::Instance) of each of its bones, and its own instance says only where those two start.
    pub records: Vec<Column>,
    models: Vec<Known>,
}

impl Frame {
    pub fn clear(&mut self) {
        // Models that nothing else holds have left the project, and their meshes can go.
        if self.models.iter().any(|known| Arc::strong_count(&known.model) == 1) {
            self.models.clear();
            self.batches.clear();
        }
        self.loose.retain(Batch::is_used);
        self.batches.iter_mut().chain(&mut self.loose).for_each(Batch::clear);
        self.models.iter_mut().for_each(|known| known.welds.clear());
        self.records.clear();
        self.cursor = None;
        self.ring = None;
        self.has_grid = false;
    }

    /// Adds a character whose origin is at `origin`. The parts that `finishes` does not reach are
    /// plain.
    pub fn add(
        &mut self,
        model: &Arc<Model>,
        origin: Vec3,
        body_from_part: &[Affine3A],
        finishes: &[Finish],
        dress: &Dress<'_>,
    ) {
        let index = self
            .models
            .iter()
            .position(|known| Arc::ptr_eq(&known.model, model))
            .unwrap_or_else(|| self.learn(model));
        let origin = (origin.into(), self.records.len() as f32);
        if model.face.is_some() || !model.wardrobe.choices.is_empty() {
            self.record(model, dress, finishes);
        }
        let finish = |part: usize| finishes.get(part).unwrap_or(&Finish::PLAIN);
        let place = |part: usize, worn: Option<usize>| {
            let spin = worn.and_then(|worn| model.wardrobe.pieces[worn].spin(dress.rolled));
            spin.map_or(body_from_part[part], |spin| body_from_part[part] * spin)
        };
        if let Some((skin, batch)) = model.skin.as_ref().zip(self.models[index].skin) {
            let bones =
                skin.bones.iter().map(|&(part, own)| (body_from_part[part] * own, finish(part)));
            let first = bones.clone().next().unwrap_or((Affine3A::IDENTITY, &Finish::PLAIN)).0;
            self.batches[batch].push_bones((&first, origin), bones, &mut self.records);
        }
        if let Some(weld) = self.models[index].welds.wear(model, dress.outfit) {
            let whole = (&body_from_part[0], origin);
            let bones = weld.bones.iter();
            // Most of a crowd is plain, and then there is little more to do than copying.
            return if finishes.is_empty() && !dress.outfit.has_wheels {
                let bones = bones.map(|&(part, _)| (body_from_part[part], &Finish::PLAIN));
                weld.batch.push_bones(whole, bones, &mut self.records);
            } else {
                let bones = bones.map(|&(part, worn)| (place(part, worn), finish(part)));
                weld.batch.push_bones(whole, bones, &mut self.records);
            };
        }
        for &worn in &dress.outfit.pieces {
            let piece = &model.wardrobe.pieces[worn];
            let batch =
                self.models[index].pieces[worn].unwrap_or_else(|| self.batch_of(&piece.mesh));
            self.models[index].pieces[worn] = Some(batch);
            self.batches[batch].push(&place(piece.part, Some(worn)), origin, finish(piece.part));
        }
        for (part, batch) in self.models[index].parts.iter().enumerate() {
            if let &Some(batch) = batch {
                self.batches[batch].push(&body_from_part[part], origin, finish(part));
            }
        }
    }

    fn record(&mut self, model: &Model, dress: &Dress<'_>, finishes: &[Finish]) {
        let mut face = [[0.0; 4]; FACE_COLUMNS];
        face.as_flattened_mut()[..Expression::COUNT].copy_from_slice(&dress.face);
        self.records.extend(face);
        // Paint on the whole character covers even its hair, as on a statue.
        let is_statue = finishes.first().is_some_and(|body| body.paint[3] > 0.0);
        let colours = dress.outfit.palette.iter().zip(&model.wardrobe.choices);
        self.records.extend(colours.map(|(&[red, green, blue], choice)| {
            [red, green, blue, f32::from(is_statue || !choice.is_kept)]
        }));
    }

    /// Adds a mesh that belongs to no model, such as the words on a sign.
    pub fn add_mesh(&mut self, mesh: &Arc<Mesh>, place: &Affine3A, finish: Finish) {
        self.loose(mesh).add(place, &finish);
    }

    /// The batch of a mesh that belongs to no model.
    pub fn loose(&mut self, mesh: &Arc<Mesh>) -> &mut Batch {
        let known = self.loose.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh));
        let index = known.unwrap_or_else(|| {
            self.loose.push(Batch::new(mesh));
            self.loose.len() - 1
        });
        &mut self.loose[index]
    }

    /// Whether it has rain, snow or water, which move with its surroundings' `seconds`.
    pub fn has_motion(&self) -> bool {
        let around = &self.surroundings;
        let is_wet =
            |it: &Backdrop| matches!(it, Backdrop::Beach | Backdrop::Sea | Backdrop::Underwater);
        let ripples =
            |batch: &Batch| batch.mesh.surfaces.iter().any(|it| it.material.sheen.ripples);
        around.rain + around.snow + around.sky.share_of(is_wet) + around.ground.share_of(is_wet)
            > 0.0
            || self.batches().any(|batch| batch.is_used() && ripples(batch))
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        let welded = self.models.iter().flat_map(|known| known.welds.batches());
        self.batches.iter().chain(welded).chain(&self.loose)
    }

    fn batch_of(&mut self, mesh: &Arc<Mesh>) -> usize {
        self.batches.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(|| {
            self.batches.push(Batch::new(mesh));
            self.batches.len() - 1
        })
    }

    fn learn(&mut self, model: &Arc<Model>) -> usize {
        let meshes = model.parts.iter().map(|part| {
            Some(&part.segment.as_ref()?.mesh).filter(|mesh| !mesh.positions.is_empty())
        });
        let parts = meshes.map(|mesh| mesh.map(|mesh| self.batch_of(mesh))).collect();
        let skin = model.skin.as_ref().map(|skin| self.batch_of(&skin.mesh));
        let pieces = vec![None; model.wardrobe.pieces.len()];
        self.models.push(Known {
            model: model.clone(),
            parts,
            skin,
            pieces,
            welds: Welds::default(),
        });
        self.models.len() - 1
    }
}

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use runaway_model::{Mesh, Model};

use crate::{Camera, Surroundings};

/// How one part is drawn, besides where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// A linear colour, and how much of the part's own colour it replaces.
    pub glow: [f32; 4],
    /// The same, under the glow, for paint that leaves dark details dark.
    pub paint: [f32; 4],
    /// At 1 it is as bright as a lit bulb, whatever falls on it.
    pub shine: f32,
    /// At 0 the part is left out.
    pub opacity: f32,
}

impl Finish {
    pub const PLAIN: Self = Self { glow: [0.0; 4], paint: [0.0; 4], shine: 0.0, opacity: 1.0 };
    pub const HIDDEN: Self = Self { opacity: 0.0, ..Self::PLAIN };
}

/// A ring on the ground, with an arrow that shows a heading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// X and Z.
    pub center: Vec2,
    pub radius: f32,
    pub yaw_degrees: f32,
}

pub(crate) type Column = [f32; 4];

/// Every use of one mesh in a frame.
#[derive(Debug)]
pub(crate) struct Batch {
    pub mesh: Arc<Mesh>,
    /// For the solid instances, and then the see-through ones: each of the [`columns`].
    pub columns: [[Vec<Column>; 5]; 2],
}

/// The three rows of a part's transform, its tint, and the rest of its finish.
#[inline]
fn columns(place: &Affine3A, origin: Vec3, Finish { glow, paint, shine, opacity }: Finish) -> [Column; 5] {
    let (turn, at) = (place.matrix3, Vec3::from(place.translation) + origin);
    let row = |axis: usize| [turn.x_axis[axis], turn.y_axis[axis], turn.z_axis[axis], at[axis]];
    let mut tint = paint;
    if glow[3] > 0.0 {
        tint[3] = glow[3] + paint[3] * (1.0 - glow[3]);
        (0..3).for_each(|channel| tint[channel] += (glow[channel] - paint[channel]) * glow[3] / tint[3]);
    }
    [row(0), row(1), row(2), tint, [opacity, 0.0, glow[3], shine]]
}

impl Batch {
    #[inline]
    fn push(&mut self, is_see_through: bool, instance: [Column; 5]) {
        self.columns[usize::from(is_see_through)].iter_mut().zip(instance).for_each(|(column, own)| column.push(own));
    }
}

/// Where a model's meshes are among a frame's batches.
#[derive(Debug)]
struct Known {
    model: Arc<Model>,
    parts: Vec<Option<usize>>,
    skin: Option<usize>,
}

/// All that is to be drawn. It is refilled for each picture, and keeps its buffers.
#[derive(Debug, Default)]
pub struct Frame {
    pub camera: Camera,
    pub surroundings: Surroundings,
    /// Where the next character lands.
    pub cursor: Option<Mark>,
    /// Under the selected character.
    pub ring: Option<Mark>,
    batches: Vec<Batch>,
    /// Of meshes that belong to no model. They last for one frame.
    loose: Vec<Batch>,
    /// The [`columns`] of each bone of each skin. A skin's instance says only where its bones start.
    pub(crate) bones: Vec<Column>,
    models: Vec<Known>,
}

impl Frame {
    pub fn clear(&mut self) {
        // Models that nothing else holds have left the project, and their meshes can go.
        if self.models.iter().any(|known| Arc::strong_count(&known.model) == 1) {
            self.models.clear();
            self.batches.clear();
        }
        self.loose.clear();
        self.batches.iter_mut().flat_map(|batch| batch.columns.as_flattened_mut()).for_each(Vec::clear);
        self.bones.clear();
        (self.cursor, self.ring) = (None, None);
    }

    /// Adds a character whose origin is at `origin`.
    pub fn add(
        &mut self,
        model: &Arc<Model>,
        origin: Vec3,
        body_from_part: &[Affine3A],
        finish: impl Fn(usize) -> Finish,
    ) {
        let index =
            self.models.iter().position(|known| Arc::ptr_eq(&known.model, model)).unwrap_or_else(|| self.learn(model));
        let known = &self.models[index];
        for (part, (batch, place)) in known.parts.iter().zip(body_from_part).enumerate() {
            if let Some((batch, finish)) =
                batch.map(|batch| (batch, finish(part))).filter(|(_, finish)| finish.opacity > 0.0)
            {
                self.batches[batch].push(finish.opacity < 1.0, columns(place, origin, finish));
            }
        }
        let Some((skin, batch)) = model.skin.as_ref().zip(known.skin) else { return };
        let (mut instance, mut is_needed) = ([[0.0; 4]; 5], [false; 2]);
        instance[4][1] = (self.bones.len() / 5) as f32;
        for &(part, part_from_mesh) in &skin.bones {
            let finish = finish(part);
            self.bones.extend(columns(&(body_from_part[part] * part_from_mesh), origin, finish));
            is_needed[usize::from(finish.opacity < 1.0)] |= finish.opacity > 0.0;
        }
        [false, true]
            .into_iter()
            .filter(|&is_see_through| is_needed[usize::from(is_see_through)])
            .for_each(|is_see_through| self.batches[batch].push(is_see_through, instance));
    }

    /// Adds a mesh that belongs to no model, such as the words on a sign.
    pub fn add_mesh(&mut self, mesh: &Arc<Mesh>, place: &Affine3A, finish: Finish) {
        let index = self.loose.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(|| {
            self.loose.push(Batch { mesh: mesh.clone(), columns: Default::default() });
            self.loose.len() - 1
        });
        self.loose[index].push(finish.opacity < 1.0, columns(place, Vec3::ZERO, finish));
    }

    pub(crate) fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().chain(&self.loose)
    }

    fn learn(&mut self, model: &Arc<Model>) -> usize {
        let mut batch_of = |mesh: &Arc<Mesh>| {
            self.batches.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(|| {
                self.batches.push(Batch { mesh: mesh.clone(), columns: Default::default() });
                self.batches.len() - 1
            })
        };
        let meshes =
            model.parts.iter().map(|part| Some(&part.segment.as_ref()?.mesh).filter(|mesh| !mesh.positions.is_empty()));
        let parts = meshes.map(|mesh| mesh.map(&mut batch_of)).collect();
        let skin = model.skin.as_ref().map(|skin| batch_of(&skin.mesh));
        self.models.push(Known { model: model.clone(), parts, skin });
        self.models.len() - 1
    }
}

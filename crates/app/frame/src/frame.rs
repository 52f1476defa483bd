use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};
use runaway_model::{Expression, Mesh, Model, Outfit, Weights};

use crate::{Camera, Quality, Surroundings};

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

pub type Column = [f32; 4];

/// One part as the shader takes it: the four columns of its transform, and its tint.
pub type Instance = [Column; 5];

/// Every use of one mesh in a frame.
#[derive(Debug)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// The solid ones, and then the see-through ones.
    pub instances: [Vec<Instance>; 2],
}

/// The four columns of a part's transform, and its tint. The columns end in its opacity, where its
/// character's record starts, its glow and its shine.
#[inline(always)]
fn instance(
    place: &Affine3A,
    (origin, record): (Vec3A, f32),
    &Finish { glow, paint, shine, opacity }: &Finish,
) -> Instance {
    let mut tint = paint;
    if glow[3] > 0.0 {
        tint[3] = glow[3] + paint[3] * (1.0 - glow[3]);
        for channel in 0..3 {
            tint[channel] += (glow[channel] - paint[channel]) * glow[3] / tint[3];
        }
    }
    let column = |vector: Vec3A, last: f32| vector.extend(last).to_array();
    let Mat3A { x_axis, y_axis, z_axis } = place.matrix3;
    [
        column(x_axis, opacity),
        column(y_axis, record),
        column(z_axis, glow[3]),
        column(place.translation + origin, shine),
        tint,
    ]
}

impl Batch {
    #[inline(always)]
    fn push(&mut self, place: &Affine3A, owner: (Vec3A, f32), finish: &Finish) {
        self.instances[usize::from(finish.opacity < 1.0)].push(instance(place, owner, finish));
    }
}

/// Where a model's meshes are among a frame's batches.
#[derive(Debug)]
struct Known {
    model: Arc<Model>,
    parts: Vec<Option<usize>>,
    skin: Option<usize>,
    /// For each piece of its wardrobe, once someone has worn it.
    pieces: Vec<Option<usize>>,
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
    batches: Vec<Batch>,
    /// Of meshes that belong to no model. They last for one frame.
    loose: Vec<Batch>,
    /// What the shader looks up. A character with a face or choices has a record here: its
    /// expression, and then each choice's colour with whether paint covers it. A skin has the
    /// [`Instance`] of each of its bones, and its own instance says only where those two start.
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
        self.loose.clear();
        self.batches.iter_mut().flat_map(|batch| &mut batch.instances).for_each(Vec::clear);
        self.records.clear();
        self.cursor = None;
        self.ring = None;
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
        for &worn in &dress.outfit.pieces {
            let piece = &model.wardrobe.pieces[worn];
            let finish = finishes.get(piece.part).unwrap_or(&Finish::PLAIN);
            let batch =
                self.models[index].pieces[worn].unwrap_or_else(|| self.batch_of(&piece.mesh));
            self.models[index].pieces[worn] = Some(batch);
            if finish.opacity > 0.0 {
                let place = body_from_part[piece.part];
                let place = piece.spin(dress.rolled).map_or(place, |spin| place * spin);
                self.batches[batch].push(&place, origin, finish);
            }
        }
        let known = &self.models[index];
        for (part, (batch, place)) in known.parts.iter().zip(body_from_part).enumerate() {
            match (*batch, finishes.get(part)) {
                (Some(batch), None) => self.batches[batch].push(place, origin, &Finish::PLAIN),
                (Some(batch), Some(finish)) if finish.opacity > 0.0 => {
                    self.batches[batch].push(place, origin, finish);
                }
                _ => {}
            }
        }
        let Some((skin, batch)) = model.skin.as_ref().zip(known.skin) else { return };
        let mut whole = Instance::default();
        let mut is_needed = [false; 2];
        [whole[0][3], whole[1][3]] = [self.records.len() as f32, origin.1];
        for &(part, part_from_mesh) in &skin.bones {
            let finish = finishes.get(part).unwrap_or(&Finish::PLAIN);
            self.records.extend(instance(&(body_from_part[part] * part_from_mesh), origin, finish));
            is_needed[usize::from(finish.opacity < 1.0)] |= finish.opacity > 0.0;
        }
        for (instances, is_needed) in self.batches[batch].instances.iter_mut().zip(is_needed) {
            if is_needed {
                instances.push(whole);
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
        let index =
            self.loose.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(
                || {
                    self.loose.push(Batch { mesh: mesh.clone(), instances: Default::default() });
                    self.loose.len() - 1
                },
            );
        self.loose[index].push(place, (Vec3A::ZERO, 0.0), &finish);
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().chain(&self.loose)
    }

    fn batch_of(&mut self, mesh: &Arc<Mesh>) -> usize {
        self.batches.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(|| {
            self.batches.push(Batch { mesh: mesh.clone(), instances: Default::default() });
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
        self.models.push(Known { model: model.clone(), parts, skin, pieces });
        self.models.len() - 1
    }
}

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use runaway_model::{Mesh, Model};

use crate::Camera;

/// How one part is drawn, besides where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finish {
    /// A linear colour, and how much of the part's own colour it replaces.
    pub glow: [f32; 4],
    /// At 0 the part is left out.
    pub opacity: f32,
}

impl Finish {
    pub const PLAIN: Self = Self { glow: [0.0; 4], opacity: 1.0 };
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

/// Every use of one mesh in a frame.
#[derive(Debug)]
pub(crate) struct Batch {
    pub mesh: Arc<Mesh>,
    pub is_see_through: bool,
    /// The three rows of each instance's transform, then its glow, then its opacity.
    pub columns: [Vec<[f32; 4]>; 5],
}

/// All that is to be drawn. It is refilled for each picture, and keeps its buffers.
#[derive(Debug, Default)]
pub struct Frame {
    pub camera: Camera,
    /// Where the next character lands.
    pub cursor: Option<Mark>,
    /// Under the selected character.
    pub ring: Option<Mark>,
    pub(crate) batches: Vec<Batch>,
    /// For each model that has been drawn, the solid batch of each part. Its see-through batch is the next.
    models: Vec<(Arc<Model>, Vec<Option<usize>>)>,
}

impl Frame {
    pub fn clear(&mut self) {
        // Models that nothing else holds have left the project, and their meshes can go.
        if self.models.iter().any(|(model, _)| Arc::strong_count(model) == 1) {
            self.models.clear();
            self.batches.clear();
        }
        self.batches.iter_mut().flat_map(|batch| &mut batch.columns).for_each(Vec::clear);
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
        let known = self.models.iter().position(|(other, _)| Arc::ptr_eq(other, model));
        let index = known.unwrap_or_else(|| self.learn(model));
        for (part, (batch, place)) in self.models[index].1.iter().zip(body_from_part).enumerate() {
            let Finish { glow, opacity } = finish(part);
            let Some(batch) = batch.filter(|_| opacity > 0.0) else { continue };
            let (turn, at) = (place.matrix3, Vec3::from(place.translation) + origin);
            let [x, y, z, glows, extras] = &mut self.batches[batch + usize::from(opacity < 1.0)].columns;
            x.push([turn.x_axis.x, turn.y_axis.x, turn.z_axis.x, at.x]);
            y.push([turn.x_axis.y, turn.y_axis.y, turn.z_axis.y, at.y]);
            z.push([turn.x_axis.z, turn.y_axis.z, turn.z_axis.z, at.z]);
            glows.push(glow);
            extras.push([opacity, 0.0, 0.0, 0.0]);
        }
    }

    fn learn(&mut self, model: &Arc<Model>) -> usize {
        let mut batch_of = |mesh: &Arc<Mesh>| {
            self.batches.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(|| {
                let batch = |is_see_through| Batch { mesh: mesh.clone(), is_see_through, columns: Default::default() };
                self.batches.extend([false, true].map(batch));
                self.batches.len() - 2
            })
        };
        let batches =
            model.parts.iter().map(|part| part.segment.as_ref().map(|segment| batch_of(&segment.mesh))).collect();
        self.models.push((model.clone(), batches));
        self.models.len() - 1
    }
}

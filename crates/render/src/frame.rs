use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use runaway_model::{Mesh, Model};

use crate::Camera;

/// A linear colour, and how much of a part's own colour it replaces.
pub type Tint = [f32; 4];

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
    /// The three rows of each instance's transform, then its tint.
    pub columns: [Vec<[f32; 4]>; 4],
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
    /// For each model that has been drawn, the batch of each part.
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
    pub fn add(&mut self, model: &Arc<Model>, origin: Vec3, body_from_part: &[Affine3A], tint: impl Fn(usize) -> Tint) {
        let known = self.models.iter().position(|(other, _)| Arc::ptr_eq(other, model));
        let index = known.unwrap_or_else(|| self.learn(model));
        for (part, (batch, place)) in self.models[index].1.iter().zip(body_from_part).enumerate() {
            let Some(batch) = batch else { continue };
            let (turn, at) = (place.matrix3, Vec3::from(place.translation) + origin);
            let [x, y, z, tints] = &mut self.batches[*batch].columns;
            x.push([turn.x_axis.x, turn.y_axis.x, turn.z_axis.x, at.x]);
            y.push([turn.x_axis.y, turn.y_axis.y, turn.z_axis.y, at.y]);
            z.push([turn.x_axis.z, turn.y_axis.z, turn.z_axis.z, at.z]);
            tints.push(tint(part));
        }
    }

    fn learn(&mut self, model: &Arc<Model>) -> usize {
        let mut batch_of = |mesh: &Arc<Mesh>| {
            self.batches.iter().position(|batch| Arc::ptr_eq(&batch.mesh, mesh)).unwrap_or_else(|| {
                self.batches.push(Batch { mesh: mesh.clone(), columns: Default::default() });
                self.batches.len() - 1
            })
        };
        let batches =
            model.parts.iter().map(|part| part.segment.as_ref().map(|segment| batch_of(&segment.mesh))).collect();
        self.models.push((model.clone(), batches));
        self.models.len() - 1
    }
}

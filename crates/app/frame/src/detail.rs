//! How few triangles a mesh can be drawn with, where it stands in the picture.

use glam::{Vec3, Vec4};
use runaway_model::Mesh;

use crate::{Batch, Frame, Instance};

/// The side of the finest grid, in a mesh's own lengths. Each coarser one is twice that.
const FINEST_CELL: f32 = 0.01;
/// A face keeps all its triangles on any finer grid than this, since each pixel of it tells.
const FACE_CELL: f32 = 0.03;
/// A second draw call is worth so many triangles.
const TRIANGLES_A_CALL: usize = 3000;

/// At 0 a mesh is whole. Above that, its vertices are merged on a coarser and coarser grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coarseness(pub u8);

impl Coarseness {
    pub const MOST: Self = Self(7);

    /// The coarsest whose cells are no longer than this.
    fn within(length: f32) -> Self {
        let cells = (length / FINEST_CELL) as u32;
        Self((u32::BITS - cells.leading_zeros()) as u8).min(Self::MOST)
    }

    /// A shadow is too soft to show detail.
    pub fn of_shadow(self) -> Self {
        Self(self.0 + 1).clamp(Self(2), Self::MOST)
    }

    /// For each surface, the triangles that are left. They use the mesh's own vertices.
    ///
    /// Vertices are merged only if they look alike and face the same way, so that colours keep
    /// their edges and a thin pole does not vanish.
    pub fn triangles(self, mesh: &Mesh) -> Vec<Vec<[u32; 3]>> {
        let merged = self.merge(mesh);
        let left = |triangles: &[[u32; 3]]| {
            let moved = triangles.iter().map(|corners| corners.map(|at| merged[at as usize]));
            moved.filter(|[a, b, c]| a != b && b != c && c != a).collect()
        };
        mesh.surfaces.iter().map(|surface| left(&surface.triangles)).collect()
    }

    /// The vertex that stands in for each.
    fn merge(self, mesh: &Mesh) -> Vec<u32> {
        let cell = FINEST_CELL * f32::from(1_u16 << self.0) / 2.0;
        let key = |vertex: usize| {
            let normal = Vec3::from(mesh.normals[vertex]);
            let axis = normal.abs().max_position();
            let place = (Vec3::from(mesh.positions[vertex]) / cell).round().to_array();
            let on_texture = mesh.uvs.get(vertex).map_or([0.0; 2], |uv| uv.map(|it| it * 16.0));
            let color = mesh.colors[vertex].map(|channel| channel * 64.0);
            let others = [
                2 * axis + usize::from(normal[axis] < 0.0),
                mesh.dyes.get(vertex).and_then(|dye| dye.choice()).map_or(0, |choice| choice + 1),
                mesh.bones.get(vertex).map_or(0, |bones| bones[0].0 as usize),
            ];
            let numbers = [&place[..], &on_texture, &color, &others.map(|it| it as f32)].concat();
            numbers.iter().fold(0_u64, |hash, &number| {
                (hash ^ number as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
            })
        };
        let mut known = std::collections::HashMap::new();
        let stand_in = |vertex: usize| {
            let is_face = cell < FACE_CELL && matches!(mesh.motions.get(vertex), Some(Some(_)));
            let own = vertex as u32;
            if self.0 == 0 || is_face { own } else { *known.entry(key(vertex)).or_insert(own) }
        };
        (0..mesh.positions.len()).map(stand_in).collect()
    }
}

/// Instances of one mesh that are drawn in one call.
#[derive(Debug, Default)]
pub struct Rank {
    pub coarseness: Coarseness,
    pub instances: Vec<Instance>,
}

impl Frame {
    /// Deals a batch's solid instances into the near and the far, for a picture so many pixels high.
    pub fn rank(&self, batch: &Batch, pixels: u32, ranks: &mut [Rank; 2]) {
        let eye = self.camera.eye();
        let cell_at_a_metre =
            self.quality.blur_pixels() * self.camera.height_at_a_metre() / pixels as f32;
        let coarseness = |instance: &Instance| {
            let [x, y, z, origin] = [0, 1, 2, 3].map(|it| Vec4::from(instance[it]).truncate());
            let scale = x.length_squared().max(y.length_squared()).max(z.length_squared()).sqrt();
            Coarseness::within((origin.distance(eye) / scale - batch.radius) * cell_at_a_metre)
        };
        let all = &batch.instances[0];
        let finest = all.iter().map(coarseness).min().unwrap_or_default();
        let [near, far] = ranks;
        (near.coarseness, far.coarseness) = (finest, Coarseness::MOST);
        near.instances.clear();
        far.instances.clear();
        for instance in all {
            let own = coarseness(instance);
            if own.0 < finest.0 + 2 {
                near.instances.push(*instance);
            } else {
                far.coarseness = far.coarseness.min(own);
                far.instances.push(*instance);
            }
        }
        if far.instances.len() * batch.mesh.triangle_count() < TRIANGLES_A_CALL {
            near.instances.append(&mut far.instances);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::Affine3A;
    use serde_json::json;

    use super::*;
    use crate::Finish;

    fn count(mesh: &Mesh, coarseness: u8) -> usize {
        Coarseness(coarseness).triangles(mesh).iter().map(Vec::len).sum()
    }

    #[test]
    fn a_ball_loses_most_of_its_triangles_and_a_thin_pole_keeps_its_sides() {
        let ball = runaway_model::sculpt(&json!([{ "ball": 0.15 }])).unwrap();
        assert_eq!(count(&ball, 0), ball.triangle_count());
        assert!((8..ball.triangle_count() / 4).contains(&count(&ball, 5)), "{}", count(&ball, 5));
        let pole = runaway_model::sculpt(&json!([{ "cylinder": [0.02, 3] }])).unwrap();
        assert!(count(&pole, 7) >= 8);
    }

    #[test]
    fn distant_and_small_things_are_drawn_apart_from_near_ones_and_more_coarsely() {
        let ball = Arc::new(runaway_model::sculpt(&json!([{ "ball": 0.5 }])).unwrap());
        let mut frame = Frame::default();
        let distant = Affine3A::from_translation(Vec3::NEG_Z * 80.0);
        let small = Affine3A::from_scale(Vec3::splat(0.05));
        for place in [[Affine3A::IDENTITY; 4], [distant; 4], [small; 4]].as_flattened() {
            frame.add_mesh(&ball, place, Finish::PLAIN);
        }
        let mut ranks = Default::default();
        frame.rank(frame.batches().next().unwrap(), 720, &mut ranks);
        let found = ranks.map(|rank| (rank.coarseness.0, rank.instances.len()));
        assert_eq!(found, [(0, 4), (4, 8)]);
    }
}

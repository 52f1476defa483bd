//! Whether a mesh need be drawn where it stands, and how few triangles it can be drawn with.

use glam::{Mat4, Vec3, Vec4};
use runaway_model::Mesh;

use crate::{Batch, Frame, Instance};

/// The side of the finest grid, in a mesh's own lengths. Each coarser one is twice that.
const FINEST_CELL: f32 = 0.01;
/// A face keeps all its triangles on any finer grid than this, since each pixel of it tells.
const FACE_CELL: f32 = 0.03;
/// A second draw call is worth so many triangles.
const TRIANGLES_A_CALL: usize = 3000;
/// How many times its own reach a mesh without bones is taken to fill.
const LEEWAY: f32 = 1.25;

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
    fn of_shadow(self) -> Self {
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
    pub standing: Standing,
    pub instances: Vec<Instance>,
}

/// How a [`Rank`] is to be drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing {
    pub coarseness: Coarseness,
    pub shadow_coarseness: Coarseness,
    /// So many of the first instances are in the shadow maps.
    pub casters: usize,
    /// From the eye to the back of the nearest instance. So a room comes after its furniture.
    pub metres: f32,
}

impl Standing {
    const EMPTY: Self = Self {
        coarseness: Coarseness::MOST,
        shadow_coarseness: Coarseness::MOST,
        casters: 0,
        metres: f32::MAX,
    };
}

impl Rank {
    /// `own` is the standing that the instance would have alone.
    fn push(&mut self, instance: &Instance, own: Standing) {
        let all = &mut self.standing;
        let last = self.instances.len();
        self.instances.push(*instance);
        all.coarseness = all.coarseness.min(own.coarseness);
        all.metres = all.metres.min(own.metres);
        if own.casters > 0 {
            all.shadow_coarseness = all.shadow_coarseness.min(own.shadow_coarseness);
            self.instances.swap(all.casters, last);
            all.casters += 1;
        }
    }
}

/// What the shadow maps cover.
#[derive(Clone, Copy, Debug)]
pub struct Sunlit {
    /// Of the widest.
    pub sun_from_world: Mat4,
    /// Of the sharpest.
    pub texel_metres: f32,
}

/// The four sides of a view, facing inwards.
#[derive(Debug)]
struct Sides(Mat4);

impl Sides {
    fn new(screen_from_world: Mat4) -> Self {
        let Mat4 { x_axis: x, y_axis: y, w_axis: w, .. } = screen_from_world.transpose();
        let [a, b, c, d] = [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length());
        Self(Mat4::from_cols(a, b, c, d).transpose())
    }

    fn touch(&self, center: Vec3, radius: f32) -> bool {
        (self.0 * center.extend(1.0)).min_element() > -radius
    }
}

/// What the eye and the sun see of one frame.
#[derive(Debug)]
pub struct Sight {
    eye: Vec3,
    cell_at_a_metre: f32,
    view: Sides,
    sunlit: Sides,
    texel_metres: f32,
}

impl Frame {
    /// For a picture so many pixels high.
    pub fn sight(&self, pixels: u32, sunlit: Sunlit) -> Sight {
        let blur = self.quality.blur_pixels() / pixels as f32;
        Sight {
            eye: self.camera.eye(),
            cell_at_a_metre: blur * self.camera.height_at_a_metre(),
            view: Sides::new(self.camera.screen_from_world()),
            sunlit: Sides::new(sunlit.sun_from_world),
            texel_metres: sunlit.texel_metres,
        }
    }
}

impl Sight {
    /// Deals a batch's solid instances into the near, the far, and those that only cast shadows.
    pub fn rank(&self, batch: &Batch, ranks: &mut [Rank; 3]) {
        for rank in ranks.iter_mut() {
            rank.standing = Standing::EMPTY;
            rank.instances.clear();
        }
        let judged: Vec<_> = batch.instances[0].iter().map(|it| self.judge(batch, it)).collect();
        let seen = judged.iter().filter(|(is_seen, _)| *is_seen).map(|(_, own)| own.coarseness);
        let finest = seen.clone().min().unwrap_or_default();
        let is_far = |own: Coarseness| own.0 >= finest.0 + 2;
        let far_count = seen.filter(|&own| is_far(own)).count();
        let has_far = far_count * batch.mesh.triangle_count() >= TRIANGLES_A_CALL;
        for (instance, (is_seen, own)) in batch.instances[0].iter().zip(judged) {
            if is_seen {
                ranks[usize::from(has_far && is_far(own.coarseness))].push(instance, own);
            } else if own.casters > 0 {
                ranks[2].push(instance, own);
            }
        }
    }

    /// Whether it may be in view, and its standing.
    fn judge(&self, batch: &Batch, instance: &Instance) -> (bool, Standing) {
        let column = |index: usize| Vec4::from(instance[index]).truncate();
        let [x, y, z] = [column(0), column(1), column(2)];
        let scale = x.length_squared().max(y.length_squared()).max(z.length_squared()).sqrt();
        let (origin, reach) = (column(3), batch.radius * scale);
        let metres = origin.distance(self.eye);
        let coarseness = Coarseness::within((metres - reach) / scale * self.cell_at_a_metre);
        // Bones can take a mesh anywhere. A face, or a turn under a stretch, takes it a little way.
        let is_bounded = batch.mesh.bones.is_empty();
        let is_in = |sides: &Sides| !is_bounded || sides.touch(origin, LEEWAY * reach);
        let standing = Standing {
            coarseness,
            shadow_coarseness: Coarseness::within(self.texel_metres / scale)
                .max(coarseness.of_shadow()),
            casters: usize::from(batch.casts_shadow && is_in(&self.sunlit)),
            metres: metres + reach,
        };
        (is_in(&self.view), standing)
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
        let found = ranks(&frame).map(|rank| (rank.standing.coarseness.0, rank.instances.len()));
        assert_eq!(found[..2], [(0, 4), (4, 8)]);
    }

    /// The sun sees 10 m each way along X and Y.
    fn ranks(frame: &Frame) -> [Rank; 3] {
        let sunlit =
            Sunlit { sun_from_world: Mat4::from_scale(Vec3::splat(0.1)), texel_metres: 0.02 };
        let mut ranks = Default::default();
        frame.sight(720, sunlit).rank(frame.batches().next().unwrap(), &mut ranks);
        ranks
    }

    #[test]
    fn what_is_out_of_view_casts_a_shadow_only_if_the_sun_sees_it() {
        let ball = Arc::new(runaway_model::sculpt(&json!([{ "ball": 0.5 }])).unwrap());
        let mut frame = Frame::default();
        let beyond_the_sun = Vec3::new(-25.0, 0.0, -80.0);
        for place in [beyond_the_sun, Vec3::ZERO, Vec3::X * 10.4, Vec3::X * 30.0] {
            frame.add_mesh(&ball, &Affine3A::from_translation(place), Finish::PLAIN);
        }
        let across = |rank: Rank| {
            (rank.instances.iter().map(|it| it[3][0]).collect::<Vec<_>>(), rank.standing.casters)
        };
        let expected = [(vec![0.0, -25.0], 1), (vec![], 0), (vec![10.4], 1)];
        assert_eq!(ranks(&frame).map(across), expected);
    }
}

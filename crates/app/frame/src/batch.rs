//! The uses of one mesh, as the shader takes them.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3A};
use runaway_model::Mesh;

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

pub type Column = [f32; 4];

/// One part as the shader takes it: the four columns of its transform, and its tint.
pub type Instance = [Column; 5];

/// Every use of one mesh in a frame.
#[derive(Debug)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    /// The solid ones, and then the see-through ones.
    pub instances: [Vec<Instance>; 2],
    /// How far from an instance's origin it may reach, before that is scaled.
    pub(crate) radius: f32,
    /// Its mesh has bones, and each triangle is wholly on one.
    pub is_welded: bool,
    pub casts_shadow: bool,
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
    pub(crate) fn new(mesh: &Arc<Mesh>) -> Self {
        let corner = |bounds: glass_case::Bounds| bounds.min.abs().max(bounds.max.abs()).length();
        Self {
            mesh: mesh.clone(),
            instances: Default::default(),
            radius: mesh.bounds().map_or(0.0, corner),
            is_welded: false,
            casts_shadow: true,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.instances.iter_mut().for_each(Vec::clear);
    }

    pub fn add(&mut self, place: &Affine3A, finish: &Finish) {
        self.push(place, (Vec3A::ZERO, 0.0), finish);
    }

    pub fn is_used(&self) -> bool {
        self.instances.iter().any(|instances| !instances.is_empty())
    }

    /// Adds one use of a mesh that has bones. Those go in `records`, and its own instance says
    /// where they start. `place` is only for judging how large it looks.
    #[inline(always)]
    pub(crate) fn push_bones<'a>(
        &mut self,
        (place, owner): (&Affine3A, (Vec3A, f32)),
        bones: impl Iterator<Item = (Affine3A, &'a Finish)>,
        records: &mut Vec<Column>,
    ) {
        let mut whole = instance(place, owner, &Finish::PLAIN);
        whole[0][3] = records.len() as f32;
        let mut is_needed = [false; 2];
        records.extend(bones.flat_map(|(place, finish)| {
            is_needed[usize::from(finish.opacity < 1.0)] |= finish.opacity > 0.0;
            instance(&place, owner, finish)
        }));
        for (instances, is_needed) in self.instances.iter_mut().zip(is_needed) {
            if is_needed {
                instances.push(whole);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, place: &Affine3A, owner: (Vec3A, f32), finish: &Finish) {
        if finish.opacity > 0.0 {
            self.instances[usize::from(finish.opacity < 1.0)].push(instance(place, owner, finish));
        }
    }
}

//! The shapes that stop things when a model is solid.

use std::sync::OnceLock;

use glam::Vec3;
use glass_case::Bounds;
use serde::Deserialize as _;
use serde_json::Value;

use crate::Segment;

const MOST_SHAPES: usize = 256;
/// So few triangles are not worth dividing.
const FEW_TRIANGLES: usize = 8;

/// What `"colliders"` in `model.json` says.
#[derive(Debug, Default)]
pub enum Colliders {
    /// The box of each segment.
    #[default]
    Boxes,
    /// The triangles of each segment, by part. They are sorted when they are first needed.
    Meshes(Vec<OnceLock<Triangles>>),
    /// In the body's own space.
    Shapes(Vec<Collider>),
}

/// A simple shape, and the box that it fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider {
    pub form: Form,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Box,
    /// It rises from its front, at +Z, to its back.
    Ramp,
    /// Upright.
    Cylinder,
}

impl Colliders {
    pub(crate) fn meshes(parts: usize) -> Self {
        Self::Meshes((0..parts).map(|_| OnceLock::new()).collect())
    }

    /// `None` if it is not written as docs/authors/models.md says.
    pub(crate) fn read(written: &Value, parts: usize) -> Option<Self> {
        match written {
            Value::String(word) if word == "boxes" => Some(Self::Boxes),
            Value::String(word) if word == "meshes" => Some(Self::meshes(parts)),
            Value::Array(shapes) if shapes.len() <= MOST_SHAPES => {
                shapes.iter().map(Collider::read).collect::<Option<_>>().map(Self::Shapes)
            }
            _ => None,
        }
    }
}

impl Collider {
    fn read(written: &Value) -> Option<Self> {
        let forms = [("box", Form::Box), ("ramp", Form::Ramp), ("cylinder", Form::Cylinder)];
        let (corners, form) =
            forms.into_iter().find_map(|(key, form)| Some((written.get(key)?, form)))?;
        let corner = |index: usize| <[f32; 3]>::deserialize(corners.get(index)?).ok();
        let bounds = Bounds::around([corner(0)?, corner(1)?].into_iter().map(Vec3::from))?;
        (bounds.size().is_finite() && corners.get(2).is_none()).then_some(Self { form, bounds })
    }
}

/// A segment's triangles, divided again and again by where they are.
#[derive(Debug)]
pub struct Triangles {
    bounds: Option<Bounds>,
    own: Vec<[Vec3; 3]>,
    halves: Vec<Triangles>,
}

impl Triangles {
    pub fn of(segment: &Segment) -> Self {
        let all = [&segment.mesh, &segment.cut].into_iter().flat_map(|mesh| {
            mesh.triangles().map(|corners| corners.map(|at| mesh.positions[at as usize].into()))
        });
        Self::divide(all.collect(), 0)
    }

    fn divide(all: Vec<[Vec3; 3]>, depth: usize) -> Self {
        const DEEPEST: usize = 40;
        let middle = |[a, b, c]: &[Vec3; 3]| (a + b + c) / 3.0;
        let bounds = Bounds::around(all.as_flattened().iter().copied());
        let middles = Bounds::around(all.iter().map(middle))
            .filter(|middles| middles.size() != Vec3::ZERO && all.len() > FEW_TRIANGLES);
        let Some(middles) = middles.filter(|_| depth < DEEPEST) else {
            return Self { bounds, own: all, halves: Vec::new() };
        };
        let axis = middles.size().max_position();
        let (low, high) = all.into_iter().partition(|it| middle(it)[axis] < middles.center()[axis]);
        let halves = [low, high].map(|half| Self::divide(half, depth + 1)).into();
        Self { bounds, own: Vec::new(), halves }
    }

    /// Calls `found` with each that may reach into `region`, and with a few that are near it.
    pub fn near(&self, region: Bounds, found: &mut dyn FnMut(&[Vec3; 3])) {
        if self.bounds.is_some_and(|bounds| bounds.within(region, 0.0)) {
            self.own.iter().for_each(&mut *found);
            for half in &self.halves {
                half.near(region, found);
            }
        }
    }
}

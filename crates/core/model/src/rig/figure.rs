//! What can be measured of a model at rest.

use glam::{Affine3A, Vec3};
use glass_case::Bounds;

use super::Words;
use crate::Model;

pub struct Figure<'a> {
    pub model: &'a Model,
    pub places: Vec<Affine3A>,
    /// Around each part's own shape, or the skin that it carries most of.
    pub own_boxes: Vec<Option<Bounds>>,
    /// Around each part and all below it.
    pub boxes: Vec<Option<Bounds>>,
    pub words: Vec<Words>,
    /// Fixed pieces too.
    pub children: Vec<Vec<usize>>,
    /// 1 on its left and −1 on its right, judged by shapes, since names and pivots often mislead.
    pub sides: Vec<i8>,
    pub whole: Bounds,
}

/// How much of a figure a shape is. It goes by area, since some shapes are flat.
pub fn weight(bounds: Bounds) -> f32 {
    let size = bounds.size();
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// The X that has half of the weight on each side, which a sword held out does not shift.
fn middle(own_boxes: &[Option<Bounds>]) -> f32 {
    let mut boxes: Vec<_> = own_boxes.iter().flatten().copied().collect();
    boxes.sort_by(|one, other| one.center().x.total_cmp(&other.center().x));
    let total: f32 = boxes.iter().copied().map(weight).sum();
    let passing = |share: f32| {
        let mut sum = 0.0;
        let found = boxes.iter().find(|&&own| {
            sum += weight(own);
            sum >= share * total
        });
        found.map_or(0.0, |own| own.center().x)
    };
    // Two legs alone have nothing between them.
    passing(0.49).midpoint(passing(0.51))
}

impl<'a> Figure<'a> {
    pub fn new(model: &'a Model) -> Self {
        let places = model.solve(&model.rest_pose());
        let own = model.parts.iter().zip(&places);
        let own_boxes: Vec<_> = own
            .map(|(part, place)| Some(part.segment.as_ref()?.bounds.oriented(place).bounds()))
            .collect();
        let middle = middle(&own_boxes);
        let mut boxes = own_boxes.clone();
        let mut children = vec![Vec::new(); boxes.len()];
        // Of each part and all below it, and those weights times how far to the left each is.
        let mut weights: Vec<_> = boxes.iter().map(|own| own.map_or(0.0, weight)).collect();
        let moment = |own: Bounds| weight(own) * (own.center().x - middle);
        let mut moments: Vec<_> = boxes.iter().map(|own| own.map_or(0.0, moment)).collect();
        for part in (0..boxes.len()).rev() {
            let Some(parent) = model.joint(part).parent else { continue };
            boxes[parent] = boxes[parent].into_iter().chain(boxes[part]).reduce(Bounds::union);
            weights[parent] += weights[part];
            moments[parent] += moments[part];
            children[parent].push(part);
        }
        let whole = boxes[0].unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO });
        let side = |part: usize| {
            let width = boxes[part].map_or(0.0, |own| own.size().x);
            let least = weights[part] * (0.2 * width).max(0.01 * whole.size().y);
            i8::from(moments[part] > least) - i8::from(moments[part] < -least)
        };
        let sides = (0..boxes.len()).map(|part| if part == 0 { 0 } else { side(part) }).collect();
        let words = model.parts.iter().map(|part| Words::of(part.name.as_str())).collect();
        Self { model, places, own_boxes, boxes, words, children, sides, whole }
    }

    /// All but the body.
    pub fn parts(&self) -> std::ops::Range<usize> {
        1..self.places.len()
    }

    pub fn pivot(&self, part: usize) -> Vec3 {
        self.places[part].translation.into()
    }

    pub fn parent(&self, part: usize) -> Option<usize> {
        self.model.joint(part).parent
    }

    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        self.model.skeleton.subtree(outer).contains(&inner)
    }

    /// Around a part and all below it, or at its pivot if they have no shape.
    pub fn bounds(&self, part: usize) -> Bounds {
        self.boxes[part].unwrap_or(Bounds { min: self.pivot(part), max: self.pivot(part) })
    }

    /// 0 at the ground, and 1 at the top.
    pub fn share_of_height(&self, y: f32) -> f32 {
        (y - self.whole.min.y) / self.whole.size().y
    }

    pub fn is_named(&self, part: usize, words: &str) -> bool {
        self.words[part].has_any(words)
    }

    /// `part` and those above it, without the body.
    pub fn upwards(&self, part: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(part), |&own| self.parent(own)).take_while(|&own| own > 0)
    }
}

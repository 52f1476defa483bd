use glam::{Affine3A, Vec3, Vec3A};

/// A box lined up with the axes of its own space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The middle.
    pub fn center(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The length of each side.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Whether the boxes overlap, or come within `gap` of it.
    #[inline]
    pub fn within(self, other: Self, gap: f32) -> bool {
        (self.min - other.max).max(other.min - self.max).max_element() <= gap
    }

    /// This box carried into the world by a rotation and a translation.
    #[inline]
    pub fn oriented(self, world_from_box: &Affine3A) -> OrientedBox {
        let turn = world_from_box.matrix3;
        OrientedBox {
            center: world_from_box.transform_point3a(self.center().into()),
            axes: [turn.x_axis, turn.y_axis, turn.z_axis],
            half_size: (self.size() * 0.5).into(),
        }
    }
}

/// A box at any angle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrientedBox {
    /// The middle.
    pub center: Vec3A,
    /// Unit vectors along its edges.
    pub axes: [Vec3A; 3],
    /// Half of its length along each of `axes`.
    pub half_size: Vec3A,
}

impl OrientedBox {
    /// Boxes this close, in metres, are in contact. It absorbs rounding, so that stacked crates touch.
    pub const CONTACT: f32 = 1e-5;

    /// Whether the boxes overlap or are in contact, by the separating axis theorem.
    pub fn overlaps(&self, other: &Self) -> bool {
        let between = other.center - self.center;
        let separates = |direction: Vec3A| {
            between.dot(direction).abs() > self.reach_along(direction) + other.reach_along(direction) + Self::CONTACT
        };
        // Parallel edges give a direction of no length, which separates nothing.
        let edge_pairs = self.axes.iter().flat_map(|&mine| other.axes.map(|theirs| mine.cross(theirs)));
        !self.axes.into_iter().chain(other.axes).chain(edge_pairs).any(separates)
    }

    /// The smallest axis-aligned box around this one.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let [x, y, z] = self.axes;
        let reach = x.abs() * self.half_size.x + y.abs() * self.half_size.y + z.abs() * self.half_size.z;
        Bounds { min: (self.center - reach).into(), max: (self.center + reach).into() }
    }

    /// The corners. Two share an edge when their indices differ in one bit.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            let side = |axis: usize| if corner >> axis & 1 == 1 { 1.0 } else { -1.0 };
            (0..3).fold(self.center, |sum, axis| sum + self.axes[axis] * self.half_size[axis] * side(axis)).into()
        })
    }

    /// How many lengths of `direction` a ray travels from `origin` before it is inside the box.
    pub fn ray_entry(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let local = |vector: Vec3A| Vec3A::from_array(self.axes.map(|axis| axis.dot(vector)));
        let (origin, direction) = (local(Vec3A::from(origin) - self.center), local(direction.into()));
        let (low, high) = ((-self.half_size - origin) / direction, (self.half_size - origin) / direction);
        let entry = low.min(high).max_element().max(0.0);
        (entry <= low.max(high).min_element()).then_some(entry)
    }

    #[inline]
    fn reach_along(&self, direction: Vec3A) -> f32 {
        Vec3A::from_array(self.axes.map(|axis| axis.dot(direction))).abs().dot(self.half_size)
    }
}

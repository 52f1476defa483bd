use glam::{Affine3A, Mat3A, Vec3, Vec3A};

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
    #[inline(always)]
    pub fn within(self, other: Self, gap: f32) -> bool {
        let is_near =
            |low: Vec3, high: Vec3| (Vec3A::from(low) - Vec3A::from(high)).cmple(Vec3A::splat(gap));
        (is_near(self.min, other.max) & is_near(other.min, self.max)).all()
    }

    /// This box carried into the world. See [`OrientedBox::moved`].
    #[inline]
    pub fn oriented(self, world_from_box: &Affine3A) -> OrientedBox {
        let center = world_from_box.transform_point3a(self.center().into());
        OrientedBox::from_edges(center, world_from_box.matrix3, (self.size() * 0.5).into())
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
    /// Boxes this close, in metres, are in contact. It absorbs rounding, so that stacked crates
    /// touch.
    pub const CONTACT: f32 = 1e-5;

    /// `edges` need not be of unit length. Uneven scale can leave them askew, and the box is then
    /// the one around that.
    #[inline]
    fn from_edges(center: Vec3A, edges: Mat3A, half_size: Vec3A) -> Self {
        let x = edges.x_axis;
        let y = edges.y_axis;
        let z = edges.z_axis;
        let squares = Vec3A::new(x.length_squared(), y.length_squared(), z.length_squared());
        if (squares - 1.0).abs().max_element() < 1e-4 {
            return Self { center, axes: [x, y, z], half_size };
        }
        let up = y.normalize_or(Vec3A::Y);
        let across = x.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
        let axes = [across, up, across.cross(up)];
        let askew = Reach::of(&Self { center, axes: [x, y, z], half_size });
        Self { center, axes, half_size: Vec3A::from_array(axes.map(|axis| askew.along(axis))) }
    }

    /// This box, turned, moved and scaled.
    pub fn moved(&self, place: &Affine3A) -> Self {
        let [x, y, z] = self.axes;
        Self::from_edges(
            place.transform_point3a(self.center),
            place.matrix3 * Mat3A::from_cols(x, y, z),
            self.half_size,
        )
    }

    /// Whether the boxes overlap or are in contact, by the separating axis theorem.
    pub fn overlaps(&self, other: &Self) -> bool {
        let between = other.center - self.center;
        let (own, theirs) = (Reach::of(self), Reach::of(other));
        let separates = |direction: Vec3A| {
            between.dot(direction).abs()
                > own.along(direction) + theirs.along(direction) + Self::CONTACT
        };
        let [x, y, z] = other.axes;
        // Parallel edges give a direction of no length, which separates nothing.
        let crosses = |mine: Vec3A| [mine.cross(x), mine.cross(y), mine.cross(z)];
        let [a, b, c] = self.axes;
        let directions = [self.axes, other.axes, crosses(a), crosses(b), crosses(c)];
        !directions.as_flattened().iter().any(|&direction| separates(direction))
    }

    /// The smallest axis-aligned box around this one.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let [x, y, z] = self.axes;
        let reach =
            x.abs() * self.half_size.x + y.abs() * self.half_size.y + z.abs() * self.half_size.z;
        Bounds { min: (self.center - reach).into(), max: (self.center + reach).into() }
    }

    /// The corners. Two share an edge when their indices differ in one bit.
    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            let side = |axis: usize| if corner >> axis & 1 == 1 { 1.0 } else { -1.0 };
            (0..3)
                .fold(self.center, |sum, axis| {
                    sum + self.axes[axis] * self.half_size[axis] * side(axis)
                })
                .into()
        })
    }

    /// How many lengths of `direction` a ray travels from `origin` before it is inside the box.
    pub fn ray_entry(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let local = |vector: Vec3A| Vec3A::from_array(self.axes.map(|axis| axis.dot(vector)));
        let origin = local(Vec3A::from(origin) - self.center);
        let direction = local(direction.into());
        let low = (-self.half_size - origin) / direction;
        let high = (self.half_size - origin) / direction;
        let entry = low.min(high).max_element().max(0.0);
        (entry <= low.max(high).min_element()).then_some(entry)
    }
}

/// How far a box reaches from its middle.
struct Reach {
    box_from_world: Mat3A,
    half_size: Vec3A,
}

impl Reach {
    #[inline(always)]
    fn of(&OrientedBox { axes: [x, y, z], half_size, .. }: &OrientedBox) -> Self {
        Self { box_from_world: Mat3A::from_cols(x, y, z).transpose(), half_size }
    }

    #[inline(always)]
    fn along(&self, direction: Vec3A) -> f32 {
        (self.box_from_world * direction).abs().dot(self.half_size)
    }
}

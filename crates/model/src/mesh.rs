use glam::Vec3;
use glass_case::Bounds;

/// Triangles with a colour at each corner, in the space of the part that wears them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// Linear red, green, blue and alpha.
    pub colors: Vec<[f32; 4]>,
    /// Three for each triangle, anticlockwise from outside. All are within `positions`.
    pub indices: Vec<u32>,
}

impl Mesh {
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.positions.iter().copied().map(Vec3::from))
    }

    pub fn triangle_count(&self) -> usize {
        self.indices.len() / 3
    }

    fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices.as_chunks().0.iter().map(|corners| corners.map(|at| Vec3::from(self.positions[at as usize])))
    }

    /// How many lengths of `direction` a ray travels from `origin` before it meets a triangle.
    pub fn ray_hit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let hit = |[a, b, c]: [Vec3; 3]| {
            let normal = (b - a).cross(c - a);
            let along = (a - origin).dot(normal) / direction.dot(normal);
            let point = origin + direction * along;
            let is_inside =
                [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0);
            (along >= 0.0 && is_inside).then_some(along)
        };
        self.triangles().filter_map(hit).reduce(f32::min)
    }

    /// The mesh as seen in a mirror that swaps left and right.
    pub(crate) fn mirrored(&self) -> Self {
        let flip = |points: &[[f32; 3]]| points.iter().map(|&[x, y, z]| [-x, y, z]).collect();
        Self {
            positions: flip(&self.positions),
            normals: flip(&self.normals),
            colors: self.colors.clone(),
            indices: self.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]).collect(),
        }
    }
}

//! Cuts a face into triangles. Each is three places in the face's outline.

use glam::Vec3;

/// Cutting up a concave face takes time in step with the square of its corners. One with more is
/// taken as convex.
const MOST_CONCAVE_CORNERS: usize = 1000;

/// For a convex face.
pub fn fan(corners: usize) -> Vec<usize> {
    (2..corners).flat_map(|last| [0, last - 1, last]).collect()
}

/// For a face that may be concave. `normal` has a length of 1.
pub fn fill(outline: &[Vec3], normal: Vec3) -> Vec<usize> {
    let (across, along) = normal.any_orthonormal_pair();
    let flat: Vec<_> =
        outline.iter().map(|point| [point.dot(across), point.dot(along)].map(f64::from)).collect();
    let is_finite = flat.as_flattened().iter().all(|number| number.is_finite());
    if !is_finite || outline.len() > MOST_CONCAVE_CORNERS {
        return fan(outline.len());
    }
    let mut corners = Vec::new();
    earcut::Earcut::new().earcut(flat, &[] as &[usize], &mut corners);
    for [a, b, c] in corners.as_chunks_mut().0 {
        if (outline[*b] - outline[*a]).cross(outline[*c] - outline[*a]).dot(normal) < 0.0 {
            std::mem::swap(b, c);
        }
    }
    corners
}

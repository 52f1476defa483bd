//! Draws models with no GPU and no perspective, so that pictures can be made anywhere.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles as _, Vec4, vec2, vec3};
use glass_case::Bounds;
use runaway_model::{Model, Outfit, Weights};

/// A corner of a triangle.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    normal: Vec3,
    color: Vec4,
    is_unlit: bool,
}

pub type Triangle = [Corner; 3];

/// Looking from so many degrees round to a model's left, and above it.
pub fn view(yaw_degrees: f32, elevation_degrees: f32) -> Affine3A {
    Affine3A::from_rotation_x(elevation_degrees.to_radians())
        * Affine3A::from_rotation_y(-yaw_degrees.to_radians())
}

/// With each part where `view_from_part` puts it.
pub fn triangles(
    model: &Model,
    (outfit, face): (&Outfit, &Weights),
    view_from_part: &dyn Fn(usize) -> Affine3A,
) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    let segments = model.parts.iter().enumerate();
    let segments = segments.filter_map(|(part, own)| Some((part, &own.segment.as_ref()?.mesh)));
    let pieces = model.wardrobe.worn(outfit).map(|piece| (piece.part, &piece.mesh));
    for (part, mesh) in segments.chain(pieces) {
        let place = view_from_part(part);
        for surface in &mesh.surfaces {
            let corner = |index: u32| Corner {
                position: place.transform_point3(mesh.position_in(index as usize, face)),
                normal: place.transform_vector3(mesh.normals[index as usize].into()),
                color: mesh.color_in(index as usize, outfit).into(),
                is_unlit: surface.material.is_unlit,
            };
            triangles.extend(surface.triangles.iter().map(|indices| indices.map(corner)));
        }
    }
    triangles
}

pub fn at_rest(model: &Model, view: Affine3A) -> Vec<Triangle> {
    let places = model.solve(&model.rest_pose());
    triangles(model, (&model.wardrobe.usual, &Weights::default()), &|part| view * places[part])
}

pub fn bounds(triangles: &[Triangle]) -> Option<Bounds> {
    Bounds::around(triangles.iter().flatten().map(|corner| corner.position))
}

/// A square of RGBA pixels, looking down −Z at `centre`, with `metres` across it.
pub fn paint(triangles: &[Triangle], centre: Vec2, metres: f32, side: usize) -> Vec<[u8; 4]> {
    /// Along each side of a pixel.
    const SAMPLES: usize = 3;
    let wide = side * SAMPLES;
    let samples = rasterise(triangles, centre, wide as f32 / metres, wide);
    let pixel = |at: usize| {
        let (row, column) = (at / side * SAMPLES, at % side * SAMPLES);
        let sum: Vec4 = (0..SAMPLES * SAMPLES)
            .map(|at| samples[(row + at / SAMPLES) * wide + column + at % SAMPLES])
            .sum();
        let color = (sum.truncate() / sum.w.max(1e-3)).powf(1.0 / 2.2);
        let color = color.extend(sum.w / (SAMPLES * SAMPLES) as f32);
        color.to_array().map(|share| (share * 255.0).round() as u8)
    };
    (0..side * side).map(pixel).collect()
}

/// Linear colours, times their coverage.
fn rasterise(triangles: &[Triangle], centre: Vec2, scale: f32, wide: usize) -> Vec<Vec4> {
    let sun = vec3(-0.35, 0.6, 0.72).normalize();
    let mut colors = vec![Vec4::ZERO; wide * wide];
    let mut depths = vec![f32::MIN; wide * wide];
    let is_clear = |corners: &&Triangle| corners[0].color.w < 1.0;
    let solid = triangles.iter().filter(|corners| !is_clear(corners));
    for corners in solid.chain(triangles.iter().filter(is_clear)) {
        let [a, b, c] = corners.map(|corner| {
            (corner.position.xy() - centre) * vec2(scale, -scale) + wide as f32 / 2.0
        });
        // As on the stage, the back of a face is not seen.
        if (b - a).perp_dot(c - a) >= 0.0 {
            continue;
        }
        let low = a.min(b).min(c).as_uvec2();
        let high = a.max(b).max(c).min(Vec2::splat(wide as f32 - 1.0)).as_uvec2();
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let point = vec2(x as f32, y as f32) + 0.5;
            let at = y as usize * wide + x as usize;
            let areas = vec3(
                (b - point).perp_dot(c - point),
                (c - point).perp_dot(a - point),
                (a - point).perp_dot(b - point),
            );
            let weights = areas / areas.element_sum();
            let blend = |of: fn(&Corner) -> Vec3| {
                (0..3).map(|corner| of(&corners[corner]) * weights[corner]).sum::<Vec3>()
            };
            if weights.cmplt(Vec3::ZERO).any() {
                continue;
            }
            let depth = blend(|corner| corner.position).z;
            if depth > depths[at] {
                let facing = blend(|corner| corner.normal).normalize().dot(sun).max(0.0);
                let light = if corners[0].is_unlit { 1.0 } else { 0.42 + 0.66 * facing };
                let color = (blend(|corner| corner.color.truncate()) * light).min(Vec3::ONE);
                colors[at] = colors[at].lerp(color.extend(1.0), corners[0].color.w);
                depths[at] = if is_clear(&corners) { depths[at] } else { depth };
            }
        }
    }
    colors
}

//! VRML97's geometry nodes, as triangles.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::parse::{Fault, Node};
use crate::Cause;
use crate::polygon::{fan, fill};

const AROUND: u8 = 24;
const RINGS: u8 = 12;
/// Smoothing looks at no more faces than this round one point.
const MOST_NEIGHBOURS: usize = 64;

#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Vec3,
    pub normal: Vec3,
    /// As a screen shows it.
    pub colour: Option<Vec3>,
}

fn corner(at: Vec3, normal: Vec3) -> Corner {
    Corner { at, normal, colour: None }
}

/// Three corners for each triangle, anticlockwise from outside. `None` for a node that is not read
/// here.
pub fn triangles(node: &Node<'_>) -> Result<Option<Vec<Corner>>, Fault> {
    let mut all = Vec::new();
    let one = |name: &str, usual: f32| node.fixed(name, [usual]).map(|[number]| number);
    // Each ring is a radius and a height, with the outward and the upward share of its normal.
    let mut band = |is_wanted: bool, rings: [[f32; 4]; 2]| {
        let at = |ring: usize, step: u8| {
            let [radius, height, out, up] = rings[ring];
            let (sin, cos) = (TAU * f32::from(step % AROUND) / f32::from(AROUND)).sin_cos();
            corner(
                vec3(radius * sin, height, radius * cos),
                vec3(out * sin, up, out * cos).normalize_or(Vec3::Y),
            )
        };
        for step in (0..AROUND).filter(|_| is_wanted) {
            if rings[0][0] > 0.0 {
                all.extend([at(0, step), at(0, step + 1), at(1, step)]);
            }
            all.extend(
                (rings[1][0] > 0.0)
                    .then(|| [at(0, step + 1), at(1, step + 1), at(1, step)])
                    .into_iter()
                    .flatten(),
            );
        }
    };
    match node.kind {
        "Box" => {
            let half = Vec3::from(node.fixed("size", [2.0; 3])?) / 2.0;
            for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                let [normal, across, along] = [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3]);
                let square = [
                    [-1.0, -1.0],
                    [1.0, -1.0],
                    [1.0, 1.0],
                    [-1.0, -1.0],
                    [1.0, 1.0],
                    [-1.0, 1.0_f32],
                ];
                all.extend(square.map(|[a, b]| {
                    corner(((normal + across * a) * side + along * b) * half, normal * side)
                }));
            }
        }
        "Sphere" => {
            let radius = one("radius", 1.0)?;
            let ring = |step: u8| {
                let (out, down) = (PI * f32::from(step) / f32::from(RINGS)).sin_cos();
                [radius * out.max(0.0), -radius * down, out, -down]
            };
            for step in 0..RINGS {
                band(true, [ring(step), ring(step + 1)]);
            }
        }
        "Cylinder" => {
            let radius = one("radius", 1.0)?;
            let half = one("height", 2.0)? / 2.0;
            band(node.flag("bottom", true), [[0.0, -half, 0.0, -1.0], [radius, -half, 0.0, -1.0]]);
            band(node.flag("side", true), [[radius, -half, 1.0, 0.0], [radius, half, 1.0, 0.0]]);
            band(node.flag("top", true), [[radius, half, 0.0, 1.0], [0.0, half, 0.0, 1.0]]);
        }
        "Cone" => {
            let radius = one("bottomRadius", 1.0)?;
            let height = one("height", 2.0)?;
            band(
                node.flag("bottom", true),
                [[0.0, -height / 2.0, 0.0, -1.0], [radius, -height / 2.0, 0.0, -1.0]],
            );
            band(
                node.flag("side", true),
                [[radius, -height / 2.0, height, radius], [0.0, height / 2.0, height, radius]],
            );
        }
        "IndexedFaceSet" => return faces(node).map(Some),
        _ => return Ok(None),
    }
    Ok(Some(all))
}

/// A list of points, normals or colours, and how the corners of faces choose among them.
struct Attribute<'a> {
    values: &'a [[f64; 3]],
    indices: &'a [f64],
    is_per_corner: bool,
    index_name: &'static str,
    line: usize,
}

impl<'a> Attribute<'a> {
    fn of(
        node: &'a Node<'_>,
        [field, list, index_name, per_vertex]: [&'static str; 4],
    ) -> Option<Self> {
        let values = node.nodes(field).first()?.numbers(list).as_chunks().0;
        let is_per_corner = node.flag(per_vertex, true);
        let indices = Some(node.numbers(index_name))
            .filter(|own| !own.is_empty() || !is_per_corner)
            .unwrap_or(node.numbers("coordIndex"));
        (!values.is_empty()).then_some(Self {
            values,
            indices,
            is_per_corner,
            index_name,
            line: node.line,
        })
    }

    /// `place` is the corner's in `coordIndex`.
    fn index(&self, face: usize, place: usize) -> Result<usize, Fault> {
        let index = match self.indices {
            [] => Some(face as f64),
            indices => indices.get(if self.is_per_corner { place } else { face }).copied(),
        };
        let index = index.filter(|index| (0.0..self.values.len() as f64).contains(index));
        index
            .map(|index| index as usize)
            .ok_or_else(|| (self.line, Cause::BadIndex(self.index_name.to_owned())))
    }

    fn at(&self, face: usize, place: usize) -> Result<Vec3, Fault> {
        Ok(glam::DVec3::from(self.values[self.index(face, place)?]).as_vec3())
    }
}

fn faces(node: &Node<'_>) -> Result<Vec<Corner>, Fault> {
    let Some(points) = Attribute::of(node, ["coord", "point", "coordIndex", ""]) else {
        return Ok(Vec::new());
    };
    let normals = Attribute::of(node, ["normal", "vector", "normalIndex", "normalPerVertex"]);
    let colours = Attribute::of(node, ["color", "color", "colorIndex", "colorPerVertex"]);
    let is_anticlockwise = node.flag("ccw", true);
    let is_convex = node.flag("convex", true);
    let [crease] = node.fixed("creaseAngle", [0.0])?;

    // Each face's places in `coordIndex` and its normal, and the normals of the faces round each
    // point.
    let mut outlines = Vec::new();
    let mut around = vec![Vec::new(); points.values.len()];
    let mut start = 0;
    for (face, run) in points.indices.split(|&index| index == -1.0).enumerate() {
        let mut places: Vec<_> = (start..start + run.len()).collect();
        start += run.len() + 1;
        if !is_anticlockwise {
            places.reverse();
        }
        let outline: Vec<_> =
            places.iter().map(|&place| points.at(face, place)).collect::<Result<_, _>>()?;
        let area: Vec3 =
            outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0])).sum();
        for &place in places.iter().filter(|_| normals.is_none() && crease > 0.0) {
            let neighbours: &mut Vec<Vec3> = &mut around[points.index(face, place)?];
            neighbours.extend(area.try_normalize().filter(|_| neighbours.len() < MOST_NEIGHBOURS));
        }
        outlines.push((places, outline, area.normalize_or(Vec3::Y)));
    }
    let mut all = Vec::new();
    for (face, (places, outline, flat)) in outlines.into_iter().enumerate() {
        let corners = if is_convex { fan(outline.len()) } else { fill(&outline, flat) };
        for index in corners {
            let place = places[index];
            let smooth = around[points.index(face, place)?]
                .iter()
                .filter(|other| other.dot(flat) >= crease.min(PI).cos() - 1e-6)
                .sum();
            let normal: Vec3 =
                normals.as_ref().map_or(Ok(smooth), |normals| normals.at(face, place))?;
            let colour = colours.as_ref().map(|colours| colours.at(face, place)).transpose()?;
            all.push(Corner { at: outline[index], normal: normal.normalize_or(flat), colour });
        }
    }
    Ok(all)
}

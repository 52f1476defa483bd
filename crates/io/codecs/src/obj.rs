//! Turns a Wavefront OBJ file and its materials into a `.glb`.
//!
//! The crates for this do not suit a page that is given any file: `tobj` panics on a legal
//! `Kd 0.5`, and `mesh-loader` looks for textures on a disk.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::converted::{Converted, Triangles};
use crate::{Cause, Failure, Reply, mtl_texture, polygon};

/// Of different pairs of a shape and a material.
const MOST_SURFACES: usize = 20_000;
const PLAIN: Material<'_> = Material { colour: None, opacity: 1.0, texture: None };

#[derive(Clone, Copy)]
struct Material<'a> {
    colour: Option<Vec3>,
    opacity: f32,
    texture: Option<&'a str>,
}

/// The lists that the corners of faces choose from.
#[derive(Default)]
struct Vertices {
    positions: Vec<(Vec3, Option<Vec3>)>,
    uvs: Vec<[f32; 2]>,
    normals: Vec<Vec3>,
}

struct Corner {
    at: Vec3,
    colour: Option<Vec3>,
    uv: Option<[f32; 2]>,
    normal: Option<Vec3>,
}

pub fn to_glb(text: &str, materials: &str, most_triangles: usize) -> Result<Reply, Failure> {
    let mut vertices = Vertices::default();
    // By the shape's name and the material's, each with the line that it began on.
    let mut surfaces: BTreeMap<(&str, &str), (usize, Triangles)> = BTreeMap::new();
    let mut object = "";
    let mut group = "";
    let mut material = "";
    let mut room = most_triangles;
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace("\\\n", " ");
    for (line, (keyword, rest)) in (1..).zip(text.lines().map(statement)) {
        let at_line = |cause| Failure::AtLine(line, cause);
        match keyword {
            "v" | "vt" | "vn" => vertices.add(keyword, rest).map_err(at_line)?,
            "o" => (object, group) = (rest, ""),
            "g" => group = rest,
            "usemtl" => material = rest,
            "f" => {
                let count = words(rest).count().saturating_sub(2);
                room = room.checked_sub(count).ok_or(Failure::TooLarge)?;
                let corners = words(rest).map(|word| vertices.corner(word));
                let corners: Vec<_> = corners.collect::<Result<_, _>>().map_err(at_line)?;
                let name = if object.is_empty() { group } else { object };
                let surface = surfaces.entry((name, material));
                add_face(&corners, &mut surface.or_insert((line, Triangles::default())).1);
            }
            _ => {}
        }
        if surfaces.len() > MOST_SURFACES {
            return Err(Failure::TooLarge);
        }
    }

    let materials = read_materials(materials);
    let mut surfaces = Vec::from_iter(surfaces);
    surfaces.sort_by_key(|(_, (line, _))| *line);
    let mut converted = Converted::default();
    let mut written = BTreeMap::new();
    for ((name, material), (_, triangles)) in surfaces {
        let index = *written.entry(material).or_insert_with(|| {
            let Material { colour, opacity, texture } = *materials.get(material).unwrap_or(&PLAIN);
            // Writers leave any colour beside a texture, and mean the texture alone.
            let colour = if texture.is_some() { Vec3::ONE } else { colour.unwrap_or(Vec3::ONE) };
            converted.material(colour.extend(opacity).into(), texture)
        });
        converted.add(name, &triangles, index);
    }
    Ok(converted.finish())
}

/// A line's keyword, and the rest of it.
fn statement(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()))
}

fn words(rest: &str) -> impl Iterator<Item = &str> {
    rest.split_whitespace().take_while(|word| !word.starts_with('#'))
}

fn numbers(rest: &str) -> Result<Vec<f32>, Cause> {
    let number = |word: &str| {
        word.parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .ok_or_else(|| Cause::unexpected(word))
    };
    words(rest).map(number).collect()
}

/// From a colour as a screen shows it.
fn linear(colour: Vec3) -> Vec3 {
    colour.clamp(Vec3::ZERO, Vec3::ONE).powf(2.2)
}

impl Vertices {
    fn add(&mut self, keyword: &str, rest: &str) -> Result<(), Cause> {
        match (keyword, numbers(rest).as_deref()) {
            ("v", Ok(&[x, y, z, red, green, blue, ..])) => {
                let colour = linear(Vec3::new(red, green, blue));
                self.positions.push((Vec3::new(x, y, z), Some(colour)));
            }
            ("v", Ok(&[x, y, z, ..])) => self.positions.push((Vec3::new(x, y, z), None)),
            ("vt", Ok(&[u])) => self.uvs.push([u, 1.0]),
            ("vt", Ok(&[u, v, ..])) => self.uvs.push([u, 1.0 - v]),
            ("vn", Ok(&[x, y, z, ..])) => self.normals.push(Vec3::new(x, y, z)),
            // Writers put `nan` for the normal of a face that has no area.
            ("vn", Err(_)) => self.normals.push(Vec3::ZERO),
            (_, Ok(_)) => {
                return Err(Cause::Count(keyword.to_owned(), if keyword == "vt" { 2 } else { 3 }));
            }
            (_, Err(_)) => return numbers(rest).map(drop),
        }
        Ok(())
    }

    /// From `1`, `1/2`, `1//3` or `1/2/3`.
    fn corner(&self, word: &str) -> Result<Corner, Cause> {
        /// They count from 1, or back from −1.
        fn item<T: Copy>(list: &[T], index: &str) -> Option<T> {
            let index: isize = index.parse().ok()?;
            let start = if index < 0 { list.len() + 1 } else { 0 };
            list.get(start.checked_add_signed(index)?.checked_sub(1)?).copied()
        }
        let mut indices = word.split('/');
        let mut next = || indices.next().unwrap_or_default();
        let position = next();
        position.parse::<isize>().map_err(|_| Cause::unexpected(word))?;
        let (at, colour) =
            item(&self.positions, position).ok_or_else(|| Cause::BadIndex("f".to_owned()))?;
        Ok(Corner { at, colour, uv: item(&self.uvs, next()), normal: item(&self.normals, next()) })
    }
}

fn add_face(corners: &[Corner], triangles: &mut Triangles) {
    let outline: Vec<_> = corners.iter().map(|corner| corner.at).collect();
    let area = outline.windows(2).map(|pair| (pair[0] - outline[0]).cross(pair[1] - outline[0]));
    let flat = area.sum::<Vec3>().normalize_or(Vec3::Y);
    let is_convex = (0..outline.len()).all(|first| {
        let [a, b, c] = [0, 1, 2].map(|step| outline[(first + step) % outline.len()]);
        (b - a).cross(c - b).dot(flat) >= 0.0
    });
    let places =
        if is_convex { polygon::fan(outline.len()) } else { polygon::fill(&outline, flat) };
    for Corner { at, colour, uv, normal } in places.into_iter().map(|place| &corners[place]) {
        triangles.positions.push(at.to_array());
        triangles.normals.push(normal.unwrap_or(flat).normalize_or(flat).into());
        triangles.colours.extend(colour.map(<[f32; 3]>::from));
        triangles.uvs.push(uv.unwrap_or_default());
    }
}

/// A line that makes no sense is passed over, since the shapes can be shown without it.
fn read_materials(text: &str) -> BTreeMap<&str, Material<'_>> {
    let mut materials = BTreeMap::new();
    let mut name = "";
    for line in text.split(['\n', '\r']) {
        let (keyword, rest) = statement(line);
        if keyword == "newmtl" {
            name = rest;
        }
        let material = materials.entry(name).or_insert(PLAIN);
        material.texture = mtl_texture(line).or(material.texture);
        match (keyword, numbers(rest).as_deref()) {
            ("Kd", Ok(&[grey])) => material.colour = Some(linear(Vec3::splat(grey))),
            ("Kd", Ok(&[red, green, blue, ..])) => {
                material.colour = Some(linear(Vec3::new(red, green, blue)));
            }
            // Some writers put 0 for a solid material, and none means one that cannot be seen.
            ("d", Ok(&[opacity])) if opacity > 0.0 => material.opacity = opacity.min(1.0),
            _ => {}
        }
    }
    materials
}

//! Writes a tree as a VRML97 world: Transforms, driven by one TimeSensor through interpolators and
//! ROUTEs.

use std::fmt::Write as _;

use glam::{Quat, Vec3};
use runaway_model::{Surface, Texture};

use crate::tree::{Shape, Tree};

/// A texture is written as text, so it is scaled down to at most so many pixels a side.
const LONGEST_TEXTURE: u32 = 256;
/// VRML allows no scale of 0.
const LEAST_SCALE: f32 = 1e-6;

struct Writer<'a> {
    tree: &'a Tree,
    text: String,
    /// The interpolators and their routes, which follow the nodes that they drive.
    motion: String,
    shapes: Vec<&'a Shape>,
    textures: Vec<&'a Texture>,
}

fn numbers(all: impl IntoIterator<Item = f32>, steps: f32) -> String {
    all.into_iter()
        .map(|number| ((number * steps).round() / steps + 0.0).to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

/// One to a line would be mostly spaces, and all on one line is too much for some readers.
fn list(items: impl Iterator<Item = String>) -> String {
    let lines: Vec<_> = items.collect::<Vec<_>>().chunks(8).map(|line| line.join(", ")).collect();
    format!("[\n{} ]", lines.join(",\n"))
}

fn axis_and_angle(turn: Quat) -> String {
    let turn = turn.as_dquat() * f64::from(turn.w.signum());
    let axis = turn.xyz().normalize_or(glam::DVec3::Z);
    let radians = 2.0 * turn.xyz().length().atan2(turn.w);
    numbers(axis.extend(radians).as_vec4().to_array(), 1e6)
}

impl<'a> Writer<'a> {
    fn node(&mut self, index: usize) {
        let node = &self.tree.nodes[index];
        let plain: String = node
            .name
            .chars()
            .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
            .collect();
        let name = format!(
            "{}_{index}",
            Some(plain.trim_matches('_'))
                .filter(|name| name.starts_with(char::is_alphabetic))
                .unwrap_or("part")
        );
        _ = writeln!(self.text, "DEF {name} Transform {{");
        let vectors = |keys: &[(f32, Vec3)], least: f32| {
            keys.iter()
                .map(|&(time, value)| {
                    (time, numbers(value.max(Vec3::splat(least)).to_array(), 1e6))
                })
                .collect()
        };
        let turns: Vec<_> =
            node.rotation.iter().map(|&(time, turn)| (time, axis_and_angle(turn))).collect();
        let fields = [
            ("translation", "Position", vectors(&node.translation, f32::MIN)),
            ("rotation", "Orientation", turns),
            ("scale", "Position", vectors(&node.scale, LEAST_SCALE)),
        ];
        for (field, kind, keys) in fields {
            _ = writeln!(self.text, "{field} {}", keys[0].1);
            if keys.len() > 1 {
                let shares =
                    list(keys.iter().map(|(time, _)| (time / self.tree.seconds).to_string()));
                let driver = format!("{name}_{field}");
                let values = list(keys.into_iter().map(|(_, value)| value));
                _ = writeln!(
                    self.motion,
                    "DEF {driver} {kind}Interpolator {{ key {shares}\nkeyValue {values} }}"
                );
                _ = writeln!(
                    self.motion,
                    "ROUTE Clock.fraction_changed TO {driver}.set_fraction\n\
                     ROUTE {driver}.value_changed TO {name}.set_{field}"
                );
            }
        }
        self.text += "children [\n";
        if let Some(radians) = node.lens {
            _ = writeln!(
                self.text,
                "Viewpoint {{ position 0 0 0 fieldOfView {radians} description \"Camera\" }}"
            );
        }
        for shape in node.shape.iter().chain(&node.rigid_skin) {
            self.shape(shape);
        }
        for &child in &node.children {
            self.node(child);
        }
        self.text += "] }\n";
    }

    fn shape(&mut self, shape: &'a Shape) {
        if let Some(known) = self.shapes.iter().position(|known| *known == shape) {
            return self.text += &format!("USE Shape{known}\n");
        }
        let mesh = &*shape.mesh;
        let id = self.shapes.len();
        self.shapes.push(shape);
        let colours = (0..mesh.positions.len()).map(|vertex| {
            numbers(Vec3::from_slice(&shape.colour(vertex)).powf(1.0 / 2.2).to_array(), 100.0)
        });
        let mut lists = [
            (
                "coord",
                "Coordinate { point",
                list(mesh.positions.iter().map(|&point| numbers(point, 1e5))),
            ),
            (
                "normal",
                "Normal { vector",
                list(mesh.normals.iter().map(|&normal| {
                    numbers(Vec3::from(normal).normalize_or(Vec3::Y).to_array(), 1e3)
                })),
            ),
            ("color", "Color { color", list(colours)),
            (
                "texCoord",
                "TextureCoordinate { point",
                list(mesh.uvs.iter().map(|&[across, down]| numbers([across, 1.0 - down], 1e4))),
            ),
        ];
        _ = writeln!(self.text, "DEF Shape{id} Group {{ children [");
        for surface in &mesh.surfaces {
            let texture = surface.material.texture.as_ref().filter(|_| !shape.is_painted());
            self.appearance(shape, surface, texture);
            _ = writeln!(
                self.text,
                "geometry IndexedFaceSet {{ solid {}",
                if surface.material.is_double_sided { "FALSE" } else { "TRUE" }
            );
            for (field, opening, values) in lists.iter_mut().filter(|(field, ..)| {
                *field != if texture.is_some() { "color" } else { "texCoord" }
            }) {
                _ = match std::mem::take(values) {
                    written if written.is_empty() => {
                        writeln!(self.text, "{field} USE Shape{id}_{field}")
                    }
                    values => {
                        writeln!(self.text, "{field} DEF Shape{id}_{field} {opening} {values} }}")
                    }
                };
            }
            _ = writeln!(
                self.text,
                "coordIndex {} }} }}",
                list(surface.triangles.iter().map(|[a, b, c]| format!("{a} {b} {c} -1")))
            );
        }
        self.text += "] }\n";
    }

    fn appearance(&mut self, shape: &Shape, surface: &Surface, texture: Option<&'a Texture>) {
        let own = surface
            .triangles
            .first()
            .filter(|_| surface.material.alpha == runaway_model::Alpha::Blend);
        let clear = 1.0
            - shape.look.opacity * own.map_or(1.0, |corners| shape.colour(corners[0] as usize)[3]);
        _ = writeln!(
            self.text,
            "Shape {{ appearance Appearance {{ material Material {{ diffuseColor \
                 1 1 1 ambientIntensity 0.5 transparency {clear} }}"
        );
        match texture
            .map(|texture| (texture, self.textures.iter().position(|known| *known == texture)))
        {
            Some((_, Some(known))) => _ = writeln!(self.text, "texture USE Texture{known}"),
            Some((texture, None)) => {
                let picture = &*texture.picture;
                let [width, height] =
                    [picture.width, picture.height].map(|side| side.min(LONGEST_TEXTURE));
                let has_alpha = surface.material.alpha != runaway_model::Alpha::Opaque;
                // From the bottom row up.
                let pixels = (0..height)
                    .rev()
                    .flat_map(|row| (0..width).map(move |column| (row, column)))
                    .map(|(row, column)| {
                        let at = ((2 * row + 1) * picture.height / (2 * height)) * picture.width
                            + (2 * column + 1) * picture.width / (2 * width);
                        let rgba = u32::from_be_bytes(picture.rgba.as_chunks().0[at as usize]);
                        format!("0x{:X}", if has_alpha { rgba } else { rgba >> 8 })
                    });
                let id = self.textures.len();
                let pixels = list(pixels).replace(['[', ']', ','], "");
                _ = writeln!(
                    self.text,
                    "texture DEF Texture{id} PixelTexture {{ image {width} {height} {} {pixels}}}",
                    3 + usize::from(has_alpha)
                );
                self.textures.push(texture);
            }
            None => {}
        }
        self.text += "}\n";
    }
}

pub fn write(tree: &Tree, loops: bool) -> String {
    let text = "#VRML V2.0 utf8\n\
        NavigationInfo { type [ \"EXAMINE\" \"ANY\" ] }\n\
        Background { skyColor 0.8 0.9 0.98 }\n\
        DirectionalLight { direction -0.42 -0.8 -0.43 intensity 0.3 ambientIntensity 0.5 }\n";
    let mut writer = Writer {
        tree,
        text: text.to_owned(),
        motion: String::new(),
        shapes: Vec::new(),
        textures: Vec::new(),
    };
    for &root in &tree.roots {
        writer.node(root);
    }
    if tree.seconds > 0.0 {
        let seconds = tree.seconds;
        let looping = if loops { "TRUE" } else { "FALSE" };
        _ = writeln!(
            writer.text,
            "DEF Clock TimeSensor {{ cycleInterval {seconds} loop {looping} }}"
        );
    }
    if tree.seconds > 0.0 && !loops {
        // A clock starts in 1970, so one that plays once is long over unless the viewer's arrival
        // starts it again.
        writer.text += "\
DEF Arrival ProximitySensor { size 1e6 1e6 1e6 }
ROUTE Arrival.enterTime TO Clock.set_startTime
";
    }
    writer.text + &writer.motion
}

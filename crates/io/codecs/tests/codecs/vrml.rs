use std::f32::consts::PI;
use std::io::Write as _;

use flate2::write::GzEncoder;
use glam::{Mat4, Vec3, vec3};
use runaway_codecs::{Cause, Failure, Reply, Request};
use serde_json::Value;

use crate::{ask, assert_damaged};

const HEADER: &str = "#VRML V2.0 utf8\n";
const CUBE: &str = "Shape { geometry Box { } }";

/// A converted file, read back.
#[derive(Debug, Default, PartialEq)]
struct Scene {
    /// Three for each triangle, in the world's space.
    corners: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<Vec3>,
    /// Where the origin of each named node is.
    origins: Vec<(String, Vec3)>,
    json: Value,
    skipped: Vec<String>,
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Scene {
    fn vectors(&self, binary: &[u8], accessor: &Value) -> Vec<Vec3> {
        let accessor = &self.json["accessors"][index(accessor)];
        let stride = index(&self.json["bufferViews"][0]["byteStride"]);
        let vertices = binary[index(&accessor["byteOffset"])..].chunks(stride);
        let read = |bytes: &[u8]| {
            Vec3::from([0, 1, 2].map(|axis| f32::from_le_bytes(bytes.as_chunks().0[axis])))
        };
        vertices.take(index(&accessor["count"])).map(read).collect()
    }

    fn add(&mut self, binary: &[u8], node: usize, world_from_parent: Mat4) {
        let node = self.json["nodes"][node].clone();
        let matrix = serde_json::from_value(node["matrix"].clone()).unwrap();
        let world_from_node = world_from_parent * Mat4::from_cols_array(&matrix);
        if let Some(name) = node["name"].as_str().filter(|name| !name.is_empty()) {
            self.origins.push((name.to_owned(), world_from_node.w_axis.truncate()));
        }
        if let Some(mesh) = node.get("mesh") {
            let mesh = self.json["meshes"][index(mesh)].clone();
            for primitive in mesh["primitives"].as_array().unwrap() {
                let attributes = &primitive["attributes"];
                for point in self.vectors(binary, &attributes["POSITION"]) {
                    self.corners.push(world_from_node.transform_point3(point));
                }
                self.normals.extend(self.vectors(binary, &attributes["NORMAL"]));
                self.colours.extend(self.vectors(binary, &attributes["COLOR_0"]));
            }
        }
        for child in node["children"].as_array().unwrap() {
            self.add(binary, index(child), world_from_node);
        }
    }

    /// Each triangle's normal, by the order of its corners, times its area.
    fn areas(&self) -> Vec<Vec3> {
        self.corners.as_chunks().0.iter().map(|&[a, b, c]| (b - a).cross(c - a) / 2.0).collect()
    }

    /// It is right only if the surface is closed, and every triangle faces outward.
    fn volume(&self) -> f32 {
        let firsts = self.corners.iter().step_by(3);
        firsts.zip(self.areas()).map(|(corner, area)| corner.dot(area) / 3.0).sum()
    }
}

fn convert(bytes: &[u8], most_bytes: usize) -> Result<Scene, Failure> {
    let Reply::Converted(glb, skipped) = ask(&Request::Vrml { bytes, most_bytes })? else {
        panic!("not converted")
    };
    let json_length = u32::from_le_bytes(glb.as_chunks().0[3]) as usize;
    let (json, rest) = glb[20..].split_at(json_length);
    let mut scene =
        Scene { json: serde_json::from_slice(json).unwrap(), skipped, ..Scene::default() };
    let root = index(&scene.json["scenes"][0]["nodes"][0]);
    scene.add(rest.get(8..).unwrap_or_default(), root, Mat4::IDENTITY);
    Ok(scene)
}

fn world(nodes: &str) -> Result<Scene, Failure> {
    convert(format!("{HEADER}{nodes}").as_bytes(), 1_000_000)
}

fn shape(geometry: &str) -> Scene {
    world(&format!("Shape {{ geometry {geometry} }}")).unwrap()
}

fn faces(points: &str, fields: &str) -> Scene {
    shape(&format!("IndexedFaceSet {{ coord Coordinate {{ point [ {points} ] }} {fields} }}"))
}

#[track_caller]
fn assert_near(got: Vec3, wanted: Vec3) {
    assert!(got.abs_diff_eq(wanted, 1e-4), "{got} is not {wanted}");
}

#[test]
fn the_solids_are_closed_face_outward_and_have_their_volumes() {
    for (geometry, volume) in [
        ("Box { size 1 2 3 }", 6.0),
        ("Sphere { radius 2 }", 4.0 / 3.0 * PI * 8.0),
        ("Cylinder { radius 2 height 3 }", PI * 4.0 * 3.0),
        ("Cone { bottomRadius 2 height 3 }", PI * 4.0),
    ] {
        let scene = shape(geometry);
        // Flat faces cut a little off a round solid.
        assert!(
            (0.96..1.001).contains(&(scene.volume() / volume)),
            "{geometry}: {}",
            scene.volume()
        );
        assert_near(scene.areas().iter().sum(), Vec3::ZERO);
        for (normal, area) in scene.normals.iter().step_by(3).zip(scene.areas()) {
            assert!(normal.dot(area.normalize()) > 0.9, "{geometry}");
        }
    }
    let lid = shape("Cylinder { side FALSE bottom FALSE }");
    assert_near(lid.areas().iter().sum::<Vec3>().normalize(), Vec3::Y);
}

#[test]
fn a_transform_scales_and_turns_about_its_center_which_becomes_the_origin() {
    let triangle = "IndexedFaceSet { coord Coordinate { point [ 1 0 0, 2 0 0, 1 1 0 ] } \
         coordIndex [ 0 1 2 ] }";
    let scene = world(&format!(
        "DEF Arm Transform {{ translation 0 0 5 center 1 0 0 rotation 0 0 1 1.5707963 scale 3 1 1
           children Shape {{ geometry {triangle} }} }}"
    ))
    .unwrap();
    assert_eq!(scene.origins, [("Arm".to_owned(), vec3(1.0, 0.0, 5.0))]);
    assert_near(scene.corners[1], vec3(1.0, 3.0, 5.0));
    assert_near(scene.corners[2], vec3(0.0, 0.0, 5.0));
}

#[test]
fn groups_show_the_children_that_they_choose() {
    let small = "Shape { geometry Box { size 1 1 1 } }";
    for (nodes, volume) in [
        (format!("DEF A {CUBE} Anchor {{ children [ USE A USE A ] }}"), 24.0),
        (format!("Switch {{ whichChoice 1 choice [ {CUBE} {small} ] }}"), 1.0),
        (format!("Switch {{ choice [ {CUBE} ] }}"), 0.0),
        (format!("Switch {{ whichChoice 5 choice [ {CUBE} ] }}"), 0.0),
        (format!("LOD {{ level [ {small} {CUBE} ] }}"), 1.0),
    ] {
        assert!((world(&nodes).unwrap().volume() - volume).abs() < 1e-4, "{nodes}");
    }
}

#[test]
fn a_concave_face_is_filled_without_overlap_whichever_way_it_winds() {
    let ell = "2 1 0, 1 1 0, 1 2 0, 0 2 0, 0 0 0, 2 0 0";
    for (ccw, side) in [("TRUE", 1.0), ("FALSE", -1.0)] {
        let areas =
            faces(ell, &format!("coordIndex [ 0 1 2 3 4 5 -1 ] convex FALSE ccw {ccw}")).areas();
        assert!(areas.iter().all(|area| area.z * side >= 0.0), "{areas:?}");
        assert_near(areas.iter().sum(), Vec3::Z * 3.0 * side);
    }
}

const FOLD_POINTS: &str = "0 0 0, 1 0 0, 0 1 0, 0 0 1";
const FOLD_FACES: &str = "coordIndex [ 0 1 2 -1 0 3 1 ]";

#[test]
fn an_edge_is_smoothed_only_within_the_crease_angle() {
    let normal = |radians: f32| {
        faces(FOLD_POINTS, &format!("{FOLD_FACES} creaseAngle {radians}")).normals[0]
    };
    assert_near(normal(1.5), Vec3::Z);
    assert_near(normal(1.6), vec3(0.0, 1.0, 1.0).normalize());
}

#[test]
fn colours_go_by_face_or_by_corner() {
    let colours = |fields: &str| {
        let palette = "color Color { color [ 1 0 0, 0 1 0, 0 0 1, 1 1 1 ] }";
        faces(FOLD_POINTS, &format!("{FOLD_FACES} {palette} {fields}")).colours
    };
    let [red, green, blue] = Vec3::AXES;
    assert_eq!(colours(""), [red, green, blue, red, Vec3::ONE, green]);
    assert_eq!(colours("colorPerVertex FALSE"), [[red; 3], [green; 3]].concat());
    assert_eq!(colours("colorPerVertex FALSE colorIndex [ 2 0 ]"), [[blue; 3], [red; 3]].concat());
}

#[test]
fn a_material_gives_a_linear_colour_and_an_opacity() {
    let material = "Material { diffuseColor 1 0.5 0 transparency 0.25 }";
    let scene = shape(&format!("Box {{ }} appearance Appearance {{ material {material} }}"));
    assert_near(scene.colours[0], vec3(1.0, 0.2176, 0.0));
    let material = &scene.json["materials"][0];
    assert_eq!(material["alphaMode"], "BLEND");
    assert_eq!(material["pbrMetallicRoughness"]["baseColorFactor"][3], 0.75);
}

#[test]
fn what_is_not_read_is_passed_over_and_named() {
    let scene = world(&format!(
        r#"PROTO Thing [ field SFFloat size 1 ] {{ Group {{ }} }}
        WorldInfo {{ title "a }} \" # in a string" }}  # and a {{ in a comment
        DEF Code Script {{ field SFInt32 count 0 url "javascript: {{" }}
        Shape {{ geometry Text {{ string [ "Hi" ] }} }}
        ROUTE Code.a TO Code.b
        {CUBE}"#
    ))
    .unwrap();
    assert_eq!(scene.skipped, ["PROTO", "ROUTE", "Script", "Text", "WorldInfo"]);
    assert_eq!(scene.corners.len(), 36);
}

#[test]
fn a_fault_has_its_line_with_any_kind_of_line_ending() {
    let stray_index =
        "Shape { geometry\nIndexedFaceSet { coord Coordinate { point 0 0 0 } coordIndex 1 } }";
    for (nodes, cause) in [
        ("Group {\nchildren [", Cause::CutShort),
        ("Group {\n7 }", Cause::Unexpected("7".into())),
        ("Transform {\nscale 1 1 1e99 }", Cause::Unexpected("1e99".into())),
        ("\nUSE Arm", Cause::UnknownName("Arm".into())),
        ("\nTransform { rotation 0 1 0 }", Cause::Count("rotation".into(), 4)),
        (stray_index, Cause::BadIndex("coordIndex".into())),
        (&format!("\n{}", "Group { children ".repeat(300)), Cause::TooDeep(200)),
    ] {
        let wanted = Err(Failure::AtLine(3, cause));
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(world(&nodes.replace('\n', ending)), wanted, "{ending:?}");
        }
    }
    assert_eq!(convert(b"#VRML V1.0 ascii", 100), Err(Failure::AtLine(1, Cause::NotVrml97)));
}

#[test]
fn a_gzipped_file_is_read_up_to_the_limit_unpacked() {
    let text = format!("{HEADER}{CUBE}{}", " ".repeat(10_000));
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(text.as_bytes()).unwrap();
    let packed = encoder.finish().unwrap();
    assert_eq!(convert(&packed, text.len()).unwrap(), world(CUBE).unwrap());
    assert_eq!(convert(&packed, text.len() - 1), Err(Failure::TooLarge));
    assert_damaged(convert(&packed[..30], text.len()));
}

#[test]
fn a_small_file_cannot_grow_without_limit_by_reusing_its_nodes() {
    let mut nodes = "DEF N0 Shape { geometry Sphere { } }".to_owned();
    for level in 0..30 {
        nodes += &format!("DEF N{} Group {{ children [ USE N{level} USE N{level} ] }}", level + 1);
    }
    assert_eq!(world(&nodes), Err(Failure::TooLarge));
}

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, FaceIndex, GeometryAttributeType, Mesh, MeshEncoder,
    PointAttribute,
};
use optimesh::{indexcodec, vertexcodec};
use runaway_codecs::{Failure, Reply, Request};

use crate::{ask, assert_damaged};

const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 1.0, 0.0], [0.0, 1.0, 3.0]];
const TRIANGLES: [[u32; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

fn corner_bytes() -> Vec<u8> {
    CORNERS.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn draco_file() -> Vec<u8> {
    let mut position = PointAttribute::new();
    position.init(GeometryAttributeType::Position, 3, DataType::Float32, false, CORNERS.len());
    position.buffer_mut().write(0, &corner_bytes());
    let mut mesh = Mesh::new();
    mesh.add_attribute(position);
    mesh.set_num_faces(TRIANGLES.len());
    for (face, corners) in (0..).zip(TRIANGLES) {
        mesh.set_face(FaceIndex(face), corners.map(Into::into));
    }
    let mut encoder = MeshEncoder::new();
    encoder.set_mesh(mesh);
    let mut packed = EncoderBuffer::new();
    encoder.encode(&EncoderOptions::new(), &mut packed).unwrap();
    packed.data().to_vec()
}

fn draco(bytes: &[u8], attribute: u32, most_triangles: usize) -> Result<Reply, Failure> {
    ask(&Request::Draco { bytes, wanted: vec![(attribute, 3)], most_triangles })
}

#[test]
fn draco_gives_back_each_triangle_the_same_way_round() {
    let Ok(Reply::Mesh(indices, attributes)) = draco(&draco_file(), 0, 100) else {
        panic!("not a mesh")
    };
    // The encoder is free to renumber the corners, and to start a triangle at any of them.
    let points = attributes[0].as_chunks::<3>().0;
    let original =
        |index: u32| CORNERS.iter().position(|at| *at == points[index as usize]).unwrap() as u32;
    let mut triangles: Vec<_> =
        indices.as_chunks::<3>().0.iter().map(|corners| corners.map(original)).collect();
    for corners in &mut triangles {
        let first = corners.iter().position(|&corner| corner == 0).unwrap();
        corners.rotate_left(first);
    }
    triangles.sort();
    assert_eq!(triangles, TRIANGLES);
}

#[test]
fn draco_refuses_too_many_triangles_a_missing_attribute_and_a_cut_file() {
    let file = draco_file();
    assert_eq!(draco(&file, 0, 1).unwrap_err(), Failure::TooLarge);
    assert_eq!(draco(&file, 9, 100).unwrap_err(), Failure::damaged("no attribute 9"));
    for length in 0..file.len() {
        assert_damaged(draco(&file[..length], 0, 100));
    }
}

fn packed(encode: impl FnOnce(&mut [u8]) -> usize) -> Vec<u8> {
    let mut bytes = vec![0; 1000];
    let length = encode(&mut bytes);
    bytes.truncate(length);
    bytes
}

fn meshopt(
    bytes: &[u8],
    count: usize,
    stride: usize,
    mode: &str,
    filter: &str,
) -> Result<Vec<u8>, Failure> {
    let Reply::Bytes(bytes) = ask(&Request::Meshopt { bytes, count, stride, mode, filter })? else {
        panic!("not bytes")
    };
    Ok(bytes)
}

#[test]
fn meshopt_gives_back_vertices_and_indices_of_either_width() {
    let vertices = packed(|out| vertexcodec::encode_vertex_buffer(out, &corner_bytes(), 4, 12));
    assert_eq!(meshopt(&vertices, 4, 12, "ATTRIBUTES", "NONE"), Ok(corner_bytes()));

    let indices = TRIANGLES.as_flattened();
    let triangles = packed(|out| indexcodec::encode_index_buffer(out, indices));
    let sequence = packed(|out| indexcodec::encode_index_sequence(out, indices));
    for (mode, bytes) in [("TRIANGLES", triangles), ("INDICES", sequence)] {
        let narrow = indices.iter().flat_map(|&index| (index as u16).to_le_bytes());
        let wide = indices.iter().flat_map(|index| index.to_le_bytes());
        assert_eq!(meshopt(&bytes, 6, 2, mode, "NONE"), Ok(narrow.collect()));
        assert_eq!(meshopt(&bytes, 6, 4, mode, "NONE"), Ok(wide.collect()));
    }
}

#[test]
fn meshopt_filters_give_known_values() {
    let shorts = |numbers: [i16; 4]| numbers.map(i16::to_le_bytes).concat();
    for (filter, stored, wanted) in [
        // 3 × 2⁻¹
        ("EXPONENTIAL", vec![3, 0, 0, 0xFF], 1.5_f32.to_le_bytes().to_vec()),
        // The middle of the octahedron's map is +Z. The fourth number is left alone.
        ("OCTAHEDRAL", vec![0, 0, 127, 9], vec![0, 0, 127, 9]),
        ("OCTAHEDRAL", shorts([2047, 0, 2047, 9]), shorts([32767, 0, 0, 9])),
        // The last two bits say that the number left out is w.
        ("QUATERNION", shorts([0, 0, 0, 2047]), shorts([0, 0, 0, 32767])),
        // A grey has no chroma.
        ("COLOR", vec![100, 0, 0, 255], vec![100, 100, 100, 255]),
    ] {
        let bytes = packed(|out| vertexcodec::encode_vertex_buffer(out, &stored, 1, stored.len()));
        assert_eq!(meshopt(&bytes, 1, stored.len(), "ATTRIBUTES", filter), Ok(wanted), "{filter}");
    }
}

#[test]
fn meshopt_refuses_what_its_specification_does() {
    let bytes = packed(|out| vertexcodec::encode_vertex_buffer(out, &corner_bytes(), 4, 12));
    for (count, stride, mode, filter) in [
        (4, 0, "ATTRIBUTES", "NONE"),
        (4, 6, "ATTRIBUTES", "NONE"),
        (4, 260, "ATTRIBUTES", "NONE"),
        (4, 2, "TRIANGLES", "NONE"),
        (6, 3, "INDICES", "NONE"),
        (4, 12, "STRIPS", "NONE"),
        (4, 12, "ATTRIBUTES", "QUATERNION"),
        (4, 12, "ATTRIBUTES", "BLUR"),
    ] {
        assert_damaged(meshopt(&bytes, count, stride, mode, filter));
    }
    assert_damaged(meshopt(&bytes[..bytes.len() - 1], 4, 12, "ATTRIBUTES", "NONE"));
}

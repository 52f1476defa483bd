//! Turns an STL file into a `.glb`.

use crate::converted::{Converted, Triangles};
use crate::{Failure, Reply};

/// STL has no colours.
const GREY: [f32; 4] = [0.6, 0.6, 0.6, 1.0];

pub fn to_glb(bytes: &[u8], most_triangles: usize) -> Result<Reply, Failure> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let scene = mesh_loader::stl::from_slice(bytes).map_err(Failure::damaged)?;
    if scene.meshes.iter().map(|mesh| mesh.faces.len()).sum::<usize>() > most_triangles {
        return Err(Failure::TooLarge);
    }
    let mut converted = Converted::default();
    let material = converted.material(GREY, None);
    for mesh in scene.meshes {
        // Its own normals are often zeros, and can only be flat ones anyway.
        let triangles = Triangles { positions: mesh.vertices, ..Triangles::default() };
        converted.add(&mesh.name, &triangles, material);
    }
    Ok(converted.finish())
}

//! A model's folder as one download, two fifths the size of its files with gzip.
//!
//! The files come back byte for byte, so nothing else need know that they were packed. A pack is
//! made with its site and never stored, so its layout may change with any release.
//!
//! Deflate does badly on meshes, whose numbers change a little at each step and seldom repeat. So
//! the binary chunks of `.glb` files are gathered at the end, and there each byte is replaced by
//! its change since the last vertex, and like bytes are put side by side.

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

/// A larger folder is mostly pictures or compressed meshes, and is not worth having twice.
pub const MOST_BYTES: usize = 2_000_000;
/// The bytes of a position, of a normal, and of the six indices of a quad.
const STRIDE: usize = 12;
const LEVEL: u8 = 9;

/// `None` if they come to more than [`MOST_BYTES`].
pub fn pack(files: &[Vec<u8>]) -> Option<Vec<u8>> {
    const LENGTHS: usize = 2 * size_of::<u32>();
    if files.iter().map(|file| LENGTHS + file.len()).sum::<usize>() > MOST_BYTES {
        return None;
    }
    let mut heads = Vec::new();
    let mut meshes = Vec::new();
    for file in files {
        let (head, mesh) = file.split_at(binary_chunk(file).unwrap_or(file.len()));
        for length in [head.len(), mesh.len()] {
            heads.extend((length as u32).to_le_bytes());
        }
        heads.extend(head);
        meshes.extend_from_slice(mesh);
    }
    let change = |at: usize| meshes[at].wrapping_sub(earlier(&meshes, at));
    heads.extend(by_column(meshes.len()).map(change));
    Some(compress_to_vec_zlib(&heads, LEVEL))
}

/// The `count` files that were packed, in their order. `None` if it is damaged.
pub fn unpack(pack: &[u8], count: usize) -> Option<Vec<Vec<u8>>> {
    let whole = decompress_to_vec_zlib_with_limit(pack, MOST_BYTES).ok()?;
    let mut rest = &whole[..];
    let mut heads = Vec::new();
    for _ in 0..count {
        let head_length = take_length(&mut rest)?;
        let mesh_length = take_length(&mut rest)?;
        heads.push((rest.split_off(..head_length)?, mesh_length));
    }
    let mut meshes = vec![0; rest.len()];
    for (at, change) in by_column(rest.len()).zip(rest) {
        meshes[at] = change.wrapping_add(earlier(&meshes, at));
    }

    let mut meshes = &meshes[..];
    let mut files = Vec::new();
    for (head, mesh_length) in heads {
        files.push([head, meshes.split_off(..mesh_length)?].concat());
    }
    meshes.is_empty().then_some(files)
}

/// Where the content of a `.glb` file's second chunk starts, or the numbers of a prepared scene.
fn binary_chunk(file: &[u8]) -> Option<usize> {
    if let Some(mut rest) = file.strip_prefix(b"RWsc") {
        let head_length = take_length(&mut rest)?;
        return Some(file.len() - rest.get(head_length..)?.len());
    }
    const FILE_HEADER: usize = 12;
    const CHUNK_HEADER: usize = 8;
    let json_length = take_length(&mut file.get(FILE_HEADER..)?)?;
    let start = json_length.checked_add(FILE_HEADER + 2 * CHUNK_HEADER)?;
    (file.starts_with(b"glTF") && start <= file.len()).then_some(start)
}

fn take_length(bytes: &mut &[u8]) -> Option<usize> {
    u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?).try_into().ok()
}

/// The same byte of the vertex before.
fn earlier(meshes: &[u8], at: usize) -> u8 {
    at.checked_sub(STRIDE).map_or(0, |before| meshes[before])
}

/// The places of the first byte of every vertex, then of the second, and so on.
fn by_column(length: usize) -> impl Iterator<Item = usize> {
    (0..STRIDE).flat_map(move |column| (column..length).step_by(STRIDE))
}

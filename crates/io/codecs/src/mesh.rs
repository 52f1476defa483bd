use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};
use optimesh::{indexcodec, vertexcodec, vertexfilter};

use crate::{Failure, Reply};

/// Room for a position, a normal, a colour, a place on a texture, and bones.
const MOST_BYTES_A_TRIANGLE: u64 = 50;

pub fn draco(
    bytes: &[u8],
    wanted: &[(u32, usize)],
    most_triangles: usize,
) -> Result<Reply, Failure> {
    let most = most_triangles as u64;
    let limits = DecodeLimits::default()
        .with_max_faces(most)
        .with_max_points(3 * most)
        .with_max_decoded_bytes(MOST_BYTES_A_TRIANGLE * most);
    let mut mesh = Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh)
        .map_err(|error| match error.kind() {
            ErrorKind::LimitExceeded => Failure::TooLarge,
            _ => Failure::damaged(error),
        })?;
    if mesh.num_points() > 3 * mesh.num_faces() + bytes.len() {
        return Err(Failure::damaged("too many points"));
    }
    let read = |&(id, lanes): &(u32, usize)| {
        let attribute = mesh
            .attribute_by_unique_id(id)
            .ok_or_else(|| Failure::damaged(format!("no attribute {id}")))?;
        Ok::<_, Failure>(attribute.read_f32s(mesh.num_points(), lanes))
    };
    let indices = mesh.faces().iter().flatten().map(|corner| corner.0).collect();
    Ok(Reply::Mesh(indices, wanted.iter().map(read).collect::<Result<_, _>>()?))
}

pub fn meshopt(
    bytes: &[u8],
    count: usize,
    stride: usize,
    mode: &str,
    filter: &str,
) -> Result<Vec<u8>, Failure> {
    let damaged = |error| Failure::Damaged(format!("{error:?}"));
    let mut out = vec![0; count * stride];
    match (mode, stride) {
        ("ATTRIBUTES", 4..=256) if stride.is_multiple_of(4) => {
            vertexcodec::decode_vertex_buffer(&mut out, count, stride, bytes)
                .map_err(|error| Failure::Damaged(format!("{error:?}")))?;
        }
        ("TRIANGLES" | "INDICES", 2 | 4) if mode == "INDICES" || count.is_multiple_of(3) => {
            let mut indices = vec![0_u32; count];
            let decode = if mode == "INDICES" {
                indexcodec::decode_index_sequence
            } else {
                indexcodec::decode_index_buffer
            };
            decode(&mut indices, bytes).map_err(damaged)?;
            for (place, index) in out.chunks_mut(stride).zip(indices) {
                place.copy_from_slice(&index.to_le_bytes()[..stride]);
            }
        }
        _ => return Err(Failure::damaged(mode)),
    }
    match (filter, stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => {
            filtered(
                &mut out,
                i8::from_le_bytes,
                vertexfilter::decode_filter_oct8,
                i8::to_le_bytes,
            );
        }
        ("OCTAHEDRAL", 8) => {
            filtered(
                &mut out,
                i16::from_le_bytes,
                vertexfilter::decode_filter_oct16,
                i16::to_le_bytes,
            );
        }
        ("QUATERNION", 8) => filtered(
            &mut out,
            i16::from_le_bytes,
            vertexfilter::decode_filter_quat,
            i16::to_le_bytes,
        ),
        ("EXPONENTIAL", 4..) => {
            filtered(
                &mut out,
                u32::from_le_bytes,
                vertexfilter::decode_filter_exp,
                u32::to_le_bytes,
            );
        }
        ("COLOR", 4) => vertexfilter::decode_filter_color8(&mut out),
        ("COLOR", 8) => filtered(
            &mut out,
            u16::from_le_bytes,
            vertexfilter::decode_filter_color16,
            u16::to_le_bytes,
        ),
        _ => return Err(Failure::damaged(filter)),
    }
    Ok(out)
}

fn filtered<T, const N: usize>(
    bytes: &mut [u8],
    read: fn([u8; N]) -> T,
    filter: fn(&mut [T]),
    write: fn(T) -> [u8; N],
) {
    let places = bytes.as_chunks_mut().0;
    let mut numbers: Vec<_> = places.iter().copied().map(read).collect();
    filter(&mut numbers);
    for (place, number) in places.iter_mut().zip(numbers) {
        *place = write(number);
    }
}

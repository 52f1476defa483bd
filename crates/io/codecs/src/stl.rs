//! Turns an STL file into a `.glb`.
//!
//! The crates for this refuse a text file whose solid has no name, which is common.

use crate::converted::{Converted, Triangles};
use crate::{Cause, Failure, Reply};

/// STL has no colours.
const GREY: [f32; 4] = [0.6, 0.6, 0.6, 1.0];
const HEADER_BYTES: usize = 80;
/// A normal, three corners and two spare bytes.
const TRIANGLE_BYTES: usize = 50;

pub fn to_glb(bytes: &[u8], most_triangles: usize) -> Result<Reply, Failure> {
    // Many binary files begin with `solid` too. Only they have zeros, if only in their count.
    let positions = if bytes.contains(&0) {
        read_binary(bytes).ok_or(Failure::CutShort)?
    } else {
        read_text(&String::from_utf8_lossy(bytes))?
    };
    if positions.len() > 3 * most_triangles {
        return Err(Failure::TooLarge);
    }
    let mut converted = Converted::default();
    let material = converted.material(GREY, None);
    // Its own normals are often zeros, and can only be flat ones anyway.
    converted.add("", &Triangles { positions, ..Triangles::default() }, material);
    Ok(converted.finish())
}

fn read_binary(bytes: &[u8]) -> Option<Vec<[f32; 3]>> {
    let (&count, rest) = bytes.get(HEADER_BYTES..)?.split_first_chunk()?;
    let all = rest.as_chunks::<TRIANGLE_BYTES>().0;
    // A writer that streams its triangles may leave their count at 0.
    let triangles = match u32::from_le_bytes(count) as usize {
        0 => all,
        count => all.get(..count)?,
    };
    let corners = |triangle: &[u8; TRIANGLE_BYTES]| {
        let number = |place: usize| f32::from_le_bytes(triangle.as_chunks().0[place]);
        [3, 6, 9].map(|first| [first, first + 1, first + 2].map(number))
    };
    Some(triangles.iter().flat_map(corners).collect())
}

fn read_text(text: &str) -> Result<Vec<[f32; 3]>, Failure> {
    let mut positions = Vec::new();
    let mut is_ended = false;
    for (line, content) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let mut words = content.split_whitespace();
        let keyword = words.next().unwrap_or_default();
        is_ended |= keyword.eq_ignore_ascii_case("endsolid");
        if keyword.eq_ignore_ascii_case("vertex") {
            let numbers = words.map(|word| word.parse().map_err(|_| Cause::unexpected(word)));
            let position = numbers.collect::<Result<Vec<f32>, _>>().and_then(|numbers| {
                numbers.try_into().map_err(|_| Cause::Count("vertex".to_owned(), 3))
            });
            positions.push(position.map_err(|cause| Failure::AtLine(line, cause))?);
            is_ended = false;
        }
    }
    if is_ended && positions.len().is_multiple_of(3) {
        Ok(positions)
    } else {
        Err(Failure::CutShort)
    }
}

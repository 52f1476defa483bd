//! Numbers from buffers: any component type, stride or sparse substitution.

use gltf::json::accessor::ComponentType;
use gltf::json::buffer::View;
use gltf::json::validation::{Checked, USize64};
use gltf::json::{Accessor, Index};

use super::document::{Document, damaged};
use crate::{MOST_TRIANGLES, ModelFault};

/// An accessor with no buffer view is all zeros, so its count is bounded by nothing else.
const MOST_ELEMENTS: usize = 3 * MOST_TRIANGLES;
/// No more zeros than this for each byte of the file, since a few bytes must not be able to ask for
/// much memory.
const ZEROS_A_BYTE: usize = 16;

/// The shape keys of a larger primitive are not read.
const MOST_FACE_VERTICES: usize = 100_000;

/// A run of elements in a buffer, known to lie within it.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
    normalized: bool,
}

impl Elements<'_> {
    fn number(&self, element: usize, lane: usize) -> f64 {
        let b = &self.bytes[element * self.stride + lane * self.component.size()..];
        let value = match self.component {
            ComponentType::I8 => f64::from(b[0] as i8),
            ComponentType::U8 => f64::from(b[0]),
            ComponentType::I16 => f64::from(i16::from_le_bytes([b[0], b[1]])),
            ComponentType::U16 => f64::from(u16::from_le_bytes([b[0], b[1]])),
            ComponentType::U32 => f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])),
            ComponentType::F32 => f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
        };
        if self.normalized { normalize(value, self.component) } else { value }
    }
}

/// A whole number as a share of the largest of its type.
pub fn normalize(value: f64, component: ComponentType) -> f64 {
    let full = match component {
        ComponentType::I8 => 127.0,
        ComponentType::U8 => 255.0,
        ComponentType::I16 => 32767.0,
        ComponentType::U16 => 65535.0,
        ComponentType::U32 | ComponentType::F32 => return value,
    };
    (value / full).max(-1.0)
}

pub fn valid<T: Copy>(checked: &Checked<T>) -> Option<T> {
    match checked {
        Checked::Valid(value) => Some(*value),
        Checked::Invalid => None,
    }
}

pub fn size(value: USize64) -> Option<usize> {
    value.0.try_into().ok()
}

impl Document<'_> {
    /// Each element of an accessor as `N` numbers. Lanes that the accessor lacks are 1, as a
    /// colour's alpha is.
    pub fn read<const N: usize, T>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>, ModelFault> {
        let read = self.json.get(index).and_then(|accessor| self.try_read(accessor, convert));
        let all = read.ok_or_else(|| damaged("accessors", index))?;
        self.spend(all.len() * N).map(|()| all)
    }

    /// The offsets of a shape key. They have a limit of their own, so that a face never makes a
    /// file too large.
    pub fn read_key(&self, index: Index<Accessor>) -> Option<Vec<glam::Vec3>> {
        let accessor = self.json.get(index)?;
        let count = size(accessor.count).filter(|&count| count <= MOST_FACE_VERTICES)?;
        self.offsets_left.set(self.offsets_left.get().checked_sub(count)?);
        self.try_read(accessor, |xyz| glam::DVec3::from(xyz).as_vec3())
    }

    fn try_read<const N: usize, T>(
        &self,
        accessor: &Accessor,
        convert: impl Fn([f64; N]) -> T,
    ) -> Option<Vec<T>> {
        let count = size(accessor.count).filter(|&count| count <= MOST_ELEMENTS)?;
        let lanes = valid(&accessor.type_)?.multiplicity();
        let component = valid(&accessor.component_type)?.0;
        let values = |view, offset, count| {
            let elements = self.elements(view, offset, count, component, lanes)?;
            Some(Elements { normalized: accessor.normalized, ..elements })
        };
        let element = |from: &Elements<'_>, at: usize| {
            let numbers =
                std::array::from_fn(|lane| if lane < lanes { from.number(at, lane) } else { 1.0 });
            numbers.iter().all(|number| number.is_finite()).then(|| convert(numbers))
        };

        let mut all: Vec<T> = match accessor.buffer_view {
            Some(view) => {
                let dense = values(view, accessor.byte_offset.unwrap_or_default(), count)?;
                (0..count).map(|at| element(&dense, at)).collect::<Option<_>>()?
            }
            None if count > self.bytes * ZEROS_A_BYTE => return None,
            None => (0..count).map(|_| convert([0.0; N])).collect(),
        };
        if let Some(sparse) = &accessor.sparse {
            let changed = size(sparse.count)?;
            let index_type = valid(&sparse.indices.component_type)?.0;
            let places = self.elements(
                sparse.indices.buffer_view,
                sparse.indices.byte_offset,
                changed,
                index_type,
                1,
            )?;
            let replacements =
                values(sparse.values.buffer_view, sparse.values.byte_offset, changed)?;
            for at in 0..changed {
                *all.get_mut(places.number(at, 0) as usize)? = element(&replacements, at)?;
            }
        }
        Some(all)
    }

    fn elements(
        &self,
        view: Index<View>,
        offset: USize64,
        count: usize,
        component: ComponentType,
        lanes: usize,
    ) -> Option<Elements<'_>> {
        let bytes = self.view(view)?.get(size(offset)?..)?;
        let view = self.json.get(view)?;
        let width = component.size() * lanes;
        let stride = view.byte_stride.map_or(width, |stride| stride.0.max(width));
        let needed = count
            .checked_sub(1)
            .map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(width))?;
        (needed <= bytes.len()).then_some(Elements { bytes, stride, component, normalized: false })
    }
}

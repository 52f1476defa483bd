//! Stands in for `harfrust`, with just the part of its interface that egui calls.
//!
//! The editor's fonts hold only Latin letters and icons, and the browser draws all other text. So shaping comes down to
//! a glyph for each letter, and kerning. A shaper for every script would be a tenth of the first download.

mod kerning;

use std::convert::Infallible;
use std::ops::BitOrAssign;

use skrifa::raw::TableProvider as _;
use skrifa::{FontRef, GlyphId, MetadataProvider as _};
use unicode_segmentation::UnicodeSegmentation as _;

use self::kerning::Kerning;

pub mod font {
    pub type Blob = std::sync::Arc<dyn AsRef<[u8]> + Send + Sync>;
}

#[derive(Clone)]
pub struct Font {
    bytes: font::Blob,
    index: u32,
}

impl Font {
    pub fn new(bytes: font::Blob, index: u32) -> Option<Self> {
        Some(Self { bytes, index }).filter(|font| font.tables().is_some())
    }

    fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).ok()
    }

    // None of the editor's fonts is variable, so each instance is the font itself.
    pub fn instance_builder(&self) -> &Self {
        self
    }

    pub fn variations(&self, _: impl IntoIterator) -> &Self {
        self
    }

    pub fn build(&self) -> Self {
        self.clone()
    }
}

pub struct ShaperFont<'a>(&'a Font);

impl<'a> ShaperFont<'a> {
    pub fn new(font: &'a Font) -> Self {
        Self(font)
    }
}

#[derive(Default)]
pub struct ShapeOptions;

impl ShapeOptions {
    pub fn new() -> Self {
        Self
    }
}

/// Latin letters look the same at the ends of a text as in its middle, so these say nothing.
pub struct BufferFlags;

impl BufferFlags {
    pub const BEGINNING_OF_TEXT: Self = Self;
    pub const END_OF_TEXT: Self = Self;

    pub fn empty() -> Self {
        Self
    }
}

impl BitOrAssign for BufferFlags {
    fn bitor_assign(&mut self, _: Self) {}
}

pub struct GlyphInfo {
    /// 0 asks egui to have the browser draw the whole grapheme.
    pub glyph_id: u32,
    /// Where its grapheme starts in the text.
    pub cluster: u32,
}

/// In the font's own units.
#[derive(Default)]
pub struct GlyphPosition {
    pub x_advance: i32,
    pub x_offset: i32,
    pub y_offset: i32,
}

#[derive(Default)]
pub struct Buffer {
    text: String,
    infos: Vec<GlyphInfo>,
    positions: Vec<GlyphPosition>,
}

impl Buffer {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_flags(&mut self, _: BufferFlags) {}

    pub fn guess_segment_properties(&mut self) {}

    pub fn push_str(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.infos.clear();
        self.positions.clear();
    }

    pub fn glyph_infos(&self) -> &[GlyphInfo] {
        &self.infos
    }

    pub fn glyph_positions(&self) -> &[GlyphPosition] {
        &self.positions
    }
}

pub fn shape(font: &ShaperFont<'_>, buffer: &mut Buffer, _: ShapeOptions) -> Result<(), Infallible> {
    let Some(font) = font.0.tables() else { return Ok(()) };
    let (letters, widths, kerning) = (font.charmap(), font.hmtx().ok(), Kerning::of(&font));
    for (cluster, grapheme) in buffer.text.grapheme_indices(true) {
        let lone = grapheme.parse::<char>().ok();
        let space = || lone.filter(|letter| letter.is_whitespace() && !letter.is_control()).and(letters.map(' '));
        let glyph = lone.and_then(|letter| letters.map(letter)).or_else(space).unwrap_or(GlyphId::NOTDEF);
        if let Some((before, position)) = buffer.infos.last().zip(buffer.positions.last_mut()) {
            position.x_advance += kerning.between(before.glyph_id.into(), glyph);
        }
        let width = widths.as_ref().and_then(|widths| widths.advance(glyph)).unwrap_or(0);
        buffer.infos.push(GlyphInfo { glyph_id: glyph.to_u32(), cluster: cluster as u32 });
        buffer.positions.push(GlyphPosition { x_advance: width.into(), ..GlyphPosition::default() });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shaped(text: &str) -> Buffer {
        let font = Font::new(std::sync::Arc::new(include_bytes!("../../../assets/fonts/sans.ttf")), 0).expect("a font");
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        let Ok(()) = shape(&ShaperFont::new(&font), &mut buffer, ShapeOptions);
        buffer
    }

    #[test]
    fn letters_are_spaced_as_harfbuzz_spaces_them() {
        let advances: Vec<_> = shaped("AVé To 7.4 f)").positions.iter().map(|position| position.x_advance).collect();
        assert_eq!(advances, [1305, 1341, 1203, 546, 1177, 1237, 546, 914, 621, 1344, 546, 777, 755]);
    }

    #[test]
    fn a_grapheme_that_the_font_lacks_is_left_whole_for_the_browser() {
        let left: Vec<_> =
            shaped("e\u{301}字\u{202f}a").infos.iter().map(|info| (info.cluster, info.glyph_id == 0)).collect();
        assert_eq!(left, [(0, true), (3, true), (6, false), (9, false)]);
    }
}

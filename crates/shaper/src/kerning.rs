//! The pair adjustments of a font's `kern` feature, from its GPOS table.

use skrifa::raw::TableProvider as _;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::{FontRef, GlyphId, Tag};

/// The subtables of each lookup.
pub struct Kerning<'a>(Vec<Vec<PairPos<'a>>>);

impl<'a> Kerning<'a> {
    pub fn of(font: &FontRef<'a>) -> Self {
        Self(lookups(font).unwrap_or_default())
    }

    /// Lookups add up, and within one the first subtable that knows the pair decides.
    pub fn between(&self, first: GlyphId, second: GlyphId) -> i32 {
        let each = self.0.iter().filter_map(|lookup| lookup.iter().find_map(|pairs| adjustment(pairs, first, second)));
        each.map(i32::from).sum()
    }
}

fn lookups<'a>(font: &FontRef<'a>) -> Option<Vec<Vec<PairPos<'a>>>> {
    let table = font.gpos().ok()?;
    let (features, all) = (table.feature_list().ok()?, table.lookup_list().ok()?.lookups());
    let record = features.feature_records().iter().find(|record| record.feature_tag() == Tag::new(b"kern"))?;
    let listed = record.feature(features.offset_data()).ok()?.lookup_list_indices();
    // A lookup that is listed twice applies once.
    let wanted = (0..all.len()).filter(|&index| listed.iter().any(|listed| usize::from(listed.get()) == index));
    let pairs = |index| match all.get(index).ok()?.subtables().ok()? {
        PositionSubtables::Pair(subtables) => Some(subtables.iter().flatten().collect()),
        _ => None,
    };
    Some(wanted.filter_map(pairs).collect())
}

fn adjustment(pairs: &PairPos<'_>, first: GlyphId, second: GlyphId) -> Option<i16> {
    let advance = match pairs {
        PairPos::Format1(by_glyph) => {
            let covered = by_glyph.coverage().ok()?.get(first)?;
            let records = by_glyph.pair_sets().get(covered as usize).ok()?.pair_value_records();
            records
                .iter()
                .flatten()
                .find(|record| GlyphId::from(record.second_glyph()) == second)?
                .value_record1()
                .x_advance()
        }
        PairPos::Format2(by_class) => {
            by_class.coverage().ok()?.get(first)?;
            let (row, column) = (by_class.class_def1().ok()?.get(first), by_class.class_def2().ok()?.get(second));
            by_class
                .class1_records()
                .get(row as usize)
                .ok()?
                .class2_records()
                .get(column as usize)
                .ok()?
                .value_record1()
                .x_advance()
        }
        // The others are for fonts of more than 65,535 glyphs.
        _ => return None,
    };
    Some(advance.unwrap_or(0))
}

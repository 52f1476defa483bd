//! Puts a galley's rows in the order that they are read in, by Unicode's algorithm.
//!
//! epaint shapes each Arabic or Hebrew word by itself, since a space is in another font, and gives
//! its glyphs from the left. It sets the words themselves down from the left, in the order that they
//! were written. So rows break in the right places and have the right widths, and all that is left to
//! do is to move glyphs along their row.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::{Glyph, Row};
use egui::{FontFamily, Galley, Vec2};
use runaway_words::{is_right_to_left, is_right_to_left_letter};
use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};

use super::Order;

/// In text that is read from the right, each of these is drawn as its mirror image.
const MIRRORED: &str = "()[]{}<>«»‹›≤≥";
/// Far beyond any page.
const FAR: f32 = 1e6;

pub struct Unicode;

/// A glyph, and where it belongs.
#[derive(Clone, Copy)]
struct Placed {
    glyph: Glyph,
    /// Of its box, which its ink may overhang.
    left: f32,
    is_reversed: bool,
}

impl Placed {
    /// Where a caret goes before it, and after it.
    fn edges(&self) -> [f32; 2] {
        let right = self.left + self.glyph.advance_width;
        if self.is_reversed { [right, self.left] } else { [self.left, right] }
    }
}

impl Order for Unicode {
    fn for_showing(&self, galley: &Galley) -> Galley {
        let mut ordered = galley.clone();
        // A field's is in order already, and has no glyphs that can be moved.
        if galley.rows.iter().flat_map(|row| &row.glyphs).any(|it| !it.uv_rect.is_nothing()) {
            order_rows(&mut ordered, |_, _| {});
        }
        ordered
    }

    fn for_editing(&self, galley: &Galley, pointer: Option<f32>) -> Galley {
        let mut ordered = galley.clone();
        let mut letters = galley.text().chars().peekable();
        let is_code = is_code(galley);
        order_rows(&mut ordered, |row, placed| {
            let mut carets = Vec::new();
            let mut glyphs = Vec::new();
            let mut end = placed.first().map_or(0.0, |first| first.edges()[0]);
            // Marks and the later letters of a ligature have no glyph that takes room.
            let mut bases = placed.iter().filter(|it| it.glyph.advance_width > 0.0).peekable();
            while let Some(&letter) = letters.peek().filter(|&&letter| letter != '\n') {
                let base = bases.next_if(|base| base.glyph.chr == letter);
                let starts_next_row = bases.peek().is_none() && base.is_none() && !is_mark(letter);
                let is_ligature = glyphs.last().is_some_and(|it: &Glyph| it.chr == 'ل');
                let Some(template) = base.or(placed.first()) else { break };
                if starts_next_row && !is_ligature {
                    break;
                }
                let [before, after] = base.map_or([end; 2], Placed::edges);
                let mut glyph = template.glyph;
                (glyph.chr, glyph.pos.x, glyph.advance_width) = (letter, before, 0.0);
                glyph.uv_rect = Default::default();
                glyph.first_vertex = row.visuals.glyph_vertex_range.end as u32;
                glyphs.push(glyph);
                carets.push(before);
                end = after;
                letters.next();
            }
            letters.next_if_eq(&'\n');
            carets.push(end);
            if let Some(pointer) = pointer {
                aim(&mut glyphs, &carets, pointer);
            }
            // egui puts the caret that ends a row at the row's width.
            row.size.x = if is_code { row.size.x } else { end };
            row.glyphs = glyphs;
        });
        ordered
    }
}

fn is_code(galley: &Galley) -> bool {
    let first = galley.job.sections.first();
    first.is_some_and(|it| it.format.font_id.family == FontFamily::Monospace)
}

fn is_mark(letter: char) -> bool {
    use unicode_bidi::BidiClass::{BN, NSM};
    matches!(unicode_bidi::bidi_class(letter), NSM | BN)
}

/// egui puts the caret before the first glyph whose middle is to the right of the pointer, which is
/// true only of text that is read from the left. So the one that is nearest is made that first.
fn aim(glyphs: &mut [Glyph], carets: &[f32], pointer: f32) {
    let distance = |index: &usize| (carets[*index] - pointer).abs();
    let nearest = (0..carets.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    for (index, glyph) in glyphs.iter_mut().enumerate() {
        glyph.advance_width = if Some(index) < nearest { -FAR } else { FAR };
    }
}

/// Calls `finish` with each row that has been moved, and its glyphs in the order of the text.
fn order_rows(galley: &mut Galley, mut finish: impl FnMut(&mut Row, &[Placed])) {
    let is_code = is_code(galley);
    let first_letter = galley.text().chars().find(|letter| letter.is_alphabetic());
    let starts_right = is_right_to_left() || first_letter.is_some_and(is_right_to_left_letter);
    let level = if starts_right && !is_code { Level::rtl() } else { Level::ltr() };
    let is_ragged = galley.job.halign == egui::Align::Min;
    let (width, scale, count) = (galley.rect.width(), galley.pixels_per_point, galley.rows.len());
    let mut code = is_code.then_some(Within::Code);
    for (index, placed_row) in galley.rows.iter_mut().enumerate() {
        // Each row of a paragraph begins at its right.
        let start = match level.is_rtl() && is_ragged && count > 1 {
            true => width - placed_row.pos.x - placed_row.size.x,
            false => 0.0,
        };
        let row = Arc::make_mut(&mut placed_row.row);
        let is_cut = galley.elided && index + 1 == count;
        let placed = order_row(row, (level, &mut code), (start, scale), is_cut);
        finish(row, &placed);
        if placed_row.ends_with_newline {
            code = code.and(Some(Within::Code));
        }
        row.visuals.mesh_bounds = row.visuals.mesh.calc_bounds();
        galley.mesh_bounds |= row.visuals.mesh_bounds.translate(placed_row.pos.to_vec2());
    }
}

/// The stretches of glyphs that epaint has shaped from the right.
fn words(glyphs: &[Glyph]) -> Vec<Range<usize>> {
    let is_of_word = |glyph: &Glyph| is_right_to_left_letter(glyph.chr);
    let mut start = 0;
    let stretches = glyphs.chunk_by(|a, b| is_of_word(a) == is_of_word(b)).filter_map(|stretch| {
        start += stretch.len();
        is_of_word(&stretch[0]).then(|| start - stretch.len()..start)
    });
    stretches.collect()
}

/// What the algorithm is told that each letter is. An icon has no direction, and a number's sign and
/// the point before a file's ending belong to what follows.
fn stand_ins(letters: &[char]) -> String {
    let stand_in = |(index, &letter): (usize, &char)| {
        let next = letters.get(index + 1).copied().unwrap_or(' ');
        match letter {
            '\u{e000}'..='\u{f8ff}' => '*',
            '-' | '−' | '+' if next.is_ascii_digit() => '0',
            '.' | '-' | '_' if next.is_ascii_alphabetic() => 'a',
            '[' | '(' if matches!(next, ']' | ')') => 'a',
            ']' | ')' if index > 0 && matches!(letters[index - 1], '[' | '(') => 'a',
            _ => letter,
        }
    };
    letters.iter().enumerate().map(stand_in).collect()
}

/// Where a letter of a text program is.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Code,
    Quotes,
    Comment,
}

impl Within {
    /// A program runs from the left, whatever its names are. Only a name, a text or a comment is
    /// turned round, and each by itself.
    fn stand_in(&mut self, letter: char) -> char {
        let before = *self;
        *self = match (before, letter) {
            (Self::Code, '"') => Self::Quotes,
            (Self::Quotes, '"') => Self::Code,
            (Self::Code, '#') => Self::Comment,
            _ => before,
        };
        let is_sign = before == Self::Code && !letter.is_alphabetic() && letter != '_';
        if is_sign || before != *self { 'a' } else { letter }
    }
}

/// Moves the row's vertices. `start` is how far the whole row moves, and `scale` is the pixels in a
/// point.
fn order_row(
    row: &mut Row,
    (base, code): (Level, &mut Option<Within>),
    (start, scale): (f32, f32),
    is_cut: bool,
) -> Vec<Placed> {
    let origin = row.glyphs.iter().find(|it| it.advance_width > 0.0).map_or(0.0, |it| it.pos.x);
    let mut pen = origin;
    let place = |&glyph: &Glyph| {
        pen += glyph.advance_width;
        Placed { glyph, left: pen - glyph.advance_width, is_reversed: false }
    };
    let mut placed: Vec<_> = row.glyphs.iter().map(place).collect();
    let words = words(&row.glyphs);
    for word in &words {
        placed[word.clone()].reverse();
    }
    // A word that was cut short has lost its beginning, and not its end.
    let stump =
        words.last().filter(|word| is_cut && word.end + 1 == placed.len() && words.len() > 1);
    for own in &mut placed[stump.cloned().unwrap_or_default()] {
        vertices(row, &own.glyph).iter_mut().for_each(|it| it.color = egui::Color32::TRANSPARENT);
        own.glyph.advance_width = 0.0;
    }

    let letters: Vec<_> = placed.iter().map(|it| it.glyph.chr).collect();
    let text = match code {
        Some(within) => letters.into_iter().map(|letter| within.stand_in(letter)).collect(),
        None => stand_ins(&letters),
    };
    let levels = ParagraphBidiInfo::new(&text, Some(base)).reordered_levels_per_char(0..text.len());
    let mut pen = origin + start;
    for index in BidiInfo::reorder_visual(&levels) {
        let own = &mut placed[index];
        let shift = Vec2::X * ((pen - own.left) * scale + 0.01).round() / scale;
        (own.left, own.is_reversed) = (pen, levels[index].is_rtl());
        pen += own.glyph.advance_width;
        let corners = vertices(row, &own.glyph);
        corners.iter_mut().for_each(|corner| corner.pos += shift);
        if let [a, b, c, d] = corners
            && own.is_reversed
            && MIRRORED.contains(own.glyph.chr)
        {
            std::mem::swap(&mut a.uv, &mut b.uv);
            std::mem::swap(&mut c.uv, &mut d.uv);
        }
    }
    placed
}

/// The corners of a glyph's ink: top left, top right, bottom left, bottom right.
fn vertices<'a>(row: &'a mut Row, glyph: &Glyph) -> &'a mut [egui::epaint::Vertex] {
    let first = glyph.first_vertex as usize;
    let count = if glyph.uv_rect.is_nothing() { 0 } else { 4 };
    row.visuals.mesh.vertices.get_mut(first..first + count).unwrap_or_default()
}

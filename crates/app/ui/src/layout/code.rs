//! The Code room: the stage and the parts, then the palette, then the program.

use egui::Rect;

use super::dividing::{Dividing, Split, cut, cut_end};
use super::{ASPECT, Arrangement, Sheet, Wants, has_inline_timeline, picture_in};
use crate::theme::GAP;

/// Of a timeline that is under its buttons.
pub const STRIP_HEIGHT: f32 = 42.0;
const TALL_STRIP_HEIGHT: f32 = 180.0;
const LEAST_STAGE_WIDTH: f32 = 290.0;
const LEAST_PALETTE_WIDTH: f32 = 268.0;
const LEAST_PROGRAM_WIDTH: f32 = 366.0;
/// A heading and three rows or so.
const LEAST_TREE_HEIGHT: f32 = 132.0;

pub fn arrange(page: Rect, wants: Wants<'_>, dividing: &mut Dividing<'_>) -> Arrangement {
    if page.width() >= 946.0 && page.height() >= 430.0 {
        three_columns(page, wants, dividing)
    } else if page.width() >= 650.0 && page.height() >= 700.0 {
        two_storeys(page, wants, dividing)
    } else {
        with_sheets(page, wants, dividing)
    }
}

fn controls_height(width: f32, wants: Wants<'_>) -> f32 {
    wants.bar_height() + if has_inline_timeline(width, wants.row) { 0.0 } else { STRIP_HEIGHT }
}

/// For a computer, or a tablet on its side.
fn three_columns(page: Rect, wants: Wants<'_>, dividing: &mut Dividing<'_>) -> Arrangement {
    let palette_width = (page.width() * 0.228).clamp(LEAST_PALETTE_WIDTH, 340.0);
    let stage_height =
        |width| page.height() - controls_height(width, wants) - LEAST_TREE_HEIGHT - 2.0 * GAP;
    let (split, share) =
        if wants.shows_both { (Split::StageBesideText, 0.26) } else { (Split::Stage, 0.4385) };
    let usual = page.width() * share;
    let least = [LEAST_STAGE_WIDTH, LEAST_PALETTE_WIDTH + GAP + LEAST_PROGRAM_WIDTH];
    let (left, rest) = dividing.cut(page, 0, split, usual.min(stage_height(usual) * ASPECT), least);
    let least = [LEAST_PALETTE_WIDTH, LEAST_PROGRAM_WIDTH];
    let (palette, program) = dividing.cut(rest, 0, Split::Palette, palette_width, least);

    let (stage, below) = cut(left, 1, stage_height(left.width()).min(left.width() / ASPECT));
    let mut height = controls_height(left.width(), wants);
    if wants.is_timeline_tall {
        let spare = below.height() - wants.bar_height() - GAP - 0.7 * LEAST_TREE_HEIGHT;
        height = wants.bar_height() + spare.clamp(STRIP_HEIGHT, TALL_STRIP_HEIGHT);
    }
    let (controls, lists) = cut(below, 1, height);
    let (tree, monitor) = if lists.width() >= 480.0 {
        let (tree, monitor) =
            dividing.cut(lists, 0, Split::Tree, lists.width() * 0.42, [180.0, 220.0]);
        (tree, Some(monitor))
    } else if lists.height() >= 2.0 * LEAST_TREE_HEIGHT {
        let (tree, monitor) =
            dividing.cut(lists, 1, Split::Tree, lists.height() * 0.6, [LEAST_TREE_HEIGHT, 110.0]);
        (tree, Some(monitor))
    } else {
        (lists, None)
    };
    Arrangement {
        controls: Some(controls),
        tree: Some(tree),
        monitor,
        palette: Some(palette),
        program: Some(program),
        ..Arrangement::round(picture_in(stage))
    }
}

/// For an upright tablet. While there is a run to tell of, the monitor is under the program.
fn two_storeys(page: Rect, wants: Wants<'_>, dividing: &mut Dividing<'_>) -> Arrangement {
    let stage_width = (page.width() * 0.65).min(page.height() * 0.3 * ASPECT).round();
    let stage_height = stage_width / ASPECT;
    let (top, bottom) = cut(page, 1, stage_height + GAP + controls_height(stage_width, wants));
    let (left, tree) = cut(top, 0, stage_width);
    let (stage, controls) = cut(left, 1, stage_height);
    let least = [LEAST_PALETTE_WIDTH, LEAST_PROGRAM_WIDTH];
    let (palette, work) = dividing.cut(bottom, 0, Split::Palette, 300.0, least);
    let (above, monitor) = cut_end(work, 1, LEAST_TREE_HEIGHT);
    Arrangement {
        controls: Some(controls),
        tree: Some(tree),
        monitor: wants.has_run.then_some(monitor),
        palette: Some(palette),
        program: Some(if wants.has_run { above } else { work }),
        ..Arrangement::round(picture_in(stage))
    }
}

/// For a phone. The stage stays in view, and the palette or the parts slide up over the program.
fn with_sheets(page: Rect, wants: Wants<'_>, dividing: &mut Dividing<'_>) -> Arrangement {
    const SIDE_BY_SIDE_WIDTH: f32 = 450.0;
    let (stage, sheet_bar, work);
    if page.aspect_ratio() > 1.15 {
        let width = (page.width() - GAP - SIDE_BY_SIDE_WIDTH - 30.0).min(page.width() * 0.42);
        let tallest = page.height() - 2.0 * wants.bar_height();
        let width = width.min(tallest * ASPECT).max(184.0);
        let left;
        (left, work) = cut(page, 0, width);
        (stage, sheet_bar) = cut(left, 1, width / ASPECT);
    } else {
        let below;
        (stage, below) = cut(page, 1, (page.width() / ASPECT).min(page.height() * 0.3));
        (work, sheet_bar) = cut_end(below, 1, wants.row);
    }

    let mut places =
        Arrangement { sheet_bar: Some(sheet_bar), ..Arrangement::round(picture_in(stage)) };
    let sheet = if wants.sheet_rise == 0.0 {
        places.program = Some(work);
        None
    } else if work.width() >= SIDE_BY_SIDE_WIDTH && work.aspect_ratio() > 1.0 {
        let (sheet, program) = cut(work, 0, work.width() * 0.46);
        places.program = Some(program);
        Some(sheet)
    } else if wants.is_sheet_full {
        Some(work)
    } else {
        let least = [wants.row + GAP, 2.0 * wants.row];
        let (program, sheet) = dividing.cut(work, 1, Split::Sheet, work.height() * 0.43, least);
        let sunk = ((1.0 - wants.sheet_rise) * (sheet.height() + GAP)).round();
        places.program = Some(program.with_max_y(program.bottom() + sunk));
        places.sheet_floor = Some(work.bottom());
        Some(sheet.translate(egui::vec2(0.0, sunk)))
    };
    match wants.sheet {
        Sheet::Parts => places.tree = sheet,
        Sheet::Palette => places.palette = sheet,
    }
    places
}

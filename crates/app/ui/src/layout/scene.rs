//! The Scene room: the stage, as large as it can be, and the gallery.

use egui::{Rect, Vec2, vec2};

use super::dividing::{cut, cut_end};
use super::{ASPECT, Arrangement, Wants, picture_in};
use crate::theme::GAP;

/// With less room than this, what is in the scene takes turns with the gallery.
const LEAST_CAST_HEIGHT: f32 = 170.0;
const SIDE_BY_SIDE_WIDTH: f32 = 620.0;
/// On a page that is narrower and taller than this, the tools do not cover the small picture.
const UPRIGHT_PHONE: Vec2 = vec2(500.0, 560.0);

pub fn arrange(page: Rect, wants: Wants<'_>) -> Arrangement {
    let bar_height = wants.bar_height();
    let (stage, bar, side, cast);
    let mut tool_frame = None;
    if page.aspect_ratio() > 1.15 {
        let least_side = (page.width() * 0.45).min(300.0);
        let tallest = page.height() - GAP - bar_height;
        let width = (page.width() - GAP - least_side).min(tallest * ASPECT);
        let (left, under, rest);
        (left, side) = cut(page, 0, width);
        (stage, under) = cut(left, 1, width / ASPECT);
        (bar, rest) = cut(under, 1, bar_height.min(under.height()));
        cast = (rest.height() >= LEAST_CAST_HEIGHT).then_some(rest);
    } else {
        let rest;
        let is_upright = page.width() < UPRIGHT_PHONE.x && page.height() > UPRIGHT_PHONE.y;
        let has_frame = is_upright && !wants.is_making;
        let margin = if has_frame { wants.row + GAP / 2.0 } else { 0.0 };
        let tallest = (page.height() * 0.48).min(page.height() - bar_height - 150.0);
        let (frame, under) = cut(page, 1, (page.width() / ASPECT).min(tallest) + 2.0 * margin);
        stage = frame.shrink2(vec2(0.0, margin));
        tool_frame = has_frame.then_some(frame);
        (bar, rest) = cut(under, 1, bar_height);
        (side, cast) = if rest.width() >= SIDE_BY_SIDE_WIDTH {
            let (side, cast) = cut_end(rest, 0, 280.0);
            (side, Some(cast))
        } else {
            (rest, None)
        };
    }
    Arrangement {
        scene_bar: Some(bar),
        side: Some(side),
        tool_frame,
        cast,
        ..Arrangement::round(picture_in(stage))
    }
}

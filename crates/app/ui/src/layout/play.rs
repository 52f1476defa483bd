//! The Play room: the stage and the timeline, with the monitor in whatever room they leave.

use egui::Rect;

use super::code::STRIP_HEIGHT;
use super::dividing::{Dividing, Split, cut, cut_end};
use super::{ASPECT, Arrangement, Wants, picture_in};
use crate::theme::GAP;

const MONITOR_WIDTHS: [f32; 2] = [260.0, 500.0];
const LEAST_MONITOR_HEIGHT: f32 = 130.0;

pub fn arrange(page: Rect, wants: Wants<'_>, dividing: &mut Dividing<'_>) -> Arrangement {
    let is_short = page.height() < 400.0;
    let least_controls = wants.bar_height() + if is_short { 0.0 } else { STRIP_HEIGHT };
    let usual_controls = least_controls + if is_short { 0.0 } else { 24.0 };
    let widest = page.width() / ASPECT;
    let usual = widest.min(page.height() - GAP - usual_controls);
    let (top, below) = dividing.cut(page, 1, Split::Timeline, usual, [100.0, least_controls]);

    let beside = top.width() - top.height() * ASPECT - GAP;
    let under = below.height() - GAP - usual_controls;
    let (stage, controls, monitor) = if beside >= MONITOR_WIDTHS[0] {
        let (stage, monitor) = cut_end(top, 0, beside.min(MONITOR_WIDTHS[1]));
        (stage, below, Some(monitor))
    } else if under >= LEAST_MONITOR_HEIGHT {
        let (controls, monitor) =
            cut(below, 1, usual_controls + (under - LEAST_MONITOR_HEIGHT) / 4.0);
        (top, controls, Some(monitor))
    } else {
        (top, below, None)
    };
    Arrangement { controls: Some(controls), monitor, ..Arrangement::round(picture_in(stage)) }
}

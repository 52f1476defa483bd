//! Others' cursors on the blocks, and the name of whoever last changed each.

use std::collections::{BTreeMap, BTreeSet};

use egui::accesskit::Role;
use egui::{Color32, Id, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use runaway_class_client::Away;
use runaway_class_protocol::MemberId;
use runaway_program::BlockId;
use runaway_words::tr;

use super::pieces::ClassContext;
use crate::theme::{self, RADIUS, rgb};
use crate::widgets::{announce, one_line};

const MOST_WIDTH: f32 = 110.0;

/// White can be read on each, and none is the colour of one's own selection.
pub fn color(member: MemberId) -> Color32 {
    const STUDENTS: [u32; 5] = [0x0E7490, 0x9D174D, 0x3F6212, 0x1D4ED8, 0x86198F];
    rgb(if member == MemberId::TUTOR {
        0xC2410C
    } else {
        STUDENTS[member.0 as usize % STUDENTS.len()]
    })
}

pub fn show(ui: &Ui, here: ClassContext<'_>, place: &dyn Fn(BlockId) -> Option<Rect>) {
    let Some(view) = here.class.view() else { return };
    // Where the next tag of each block goes.
    let mut ends = BTreeMap::new();
    let mut tag = |block: BlockId, member: MemberId, is_cursor: bool| {
        let row = place(block)?;
        let (name, own) = (here.class.name_of(member), color(member));
        let ink = if is_cursor { theme::ON_COLOR } else { here.theme.readable(own) };
        let words = one_line(ui, &name, theme::sans(11.5), ink, MOST_WIDTH);
        let size = words.size() + vec2(12.0, 4.0);
        let end = ends.entry(block).or_insert(row.right() + 6.0);
        let left = end.min(ui.clip_rect().right() - size.x - 2.0);
        let middle = if left < *end { row.top() } else { row.top() + here.theme.row() / 2.0 };
        let rect = Rect::from_min_size(pos2(left, middle - size.y / 2.0), size);
        *end += size.x + 4.0;
        if is_cursor {
            ui.painter().rect_stroke(
                row.expand(3.0),
                RADIUS + 3.0,
                Stroke::new(2.5, own),
                StrokeKind::Outside,
            );
        }
        ui.painter().rect_filled(rect, RADIUS, if is_cursor { own } else { here.theme.control });
        ui.painter().galley(rect.min + vec2(6.0, 2.0), words, ink);

        let said =
            tr!(if is_cursor { "class-points-here" } else { "class-changed-by" }, name = name);
        // It must not take the pointer from the block.
        let speck = Rect::from_center_size(rect.right_center(), vec2(2.0, 2.0));
        announce(ui, Id::unique(("tag", block, member, is_cursor)), speck, Role::Note, &said);
        Some(())
    };
    let cursors =
        here.class.spots().iter().filter_map(|(by, spot)| Some((BlockId(spot.block?), *by)));
    let cursors: BTreeSet<_> = cursors.collect();
    for &(block, member) in &cursors {
        tag(block, member, true);
    }
    // What is shown to the class does not say whose it is, and one student's work need not.
    let changes = here.class.changes(here.class.open_work());
    let has_one_author = changes.iter().all(|change| change.by == changes[0].by);
    let is_own_alone =
        has_one_author && (view.is_tutors() || changes.first().is_none_or(|it| it.by == view.me));
    if is_own_alone || matches!(here.class.away(), Some(Away::Watching(_))) {
        return;
    }
    let last = changes.iter().filter_map(|it| Some((BlockId(it.block.as_ref()?.0), it.by)));
    for (block, member) in BTreeMap::from_iter(last) {
        if member != view.me && !cursors.contains(&(block, member)) {
            tag(block, member, false);
        }
    }
}

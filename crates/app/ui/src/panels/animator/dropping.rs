//! Where what is being dragged would land.

use egui::{Pos2, Rect, Ui, Vec2, vec2};
use runaway_editor::BlockAction;
use runaway_editor::palette::Payload;
use runaway_editor::sentence::{Handle, Slot};
use runaway_program::{Block, BlockId, Expr};
use runaway_project::{Edit, place_of};

use super::layout::{Content, Gap, TreeLayout};
use crate::direction;
use crate::view::View;

/// How far outside the tree, or from a slot, a drop still lands.
const SNAP: f32 = 48.0;
const SLOT_SNAP: f32 = 28.0;
/// Dragging this near the top or bottom edge scrolls.
const EDGE: f32 = 36.0;
const SCROLL_POINTS_PER_SECOND: f32 = 700.0;

#[derive(Clone, Copy, Default)]
pub struct Landing {
    pub gap: Option<Gap>,
    /// A slot, on the page.
    pub slot: Option<Rect>,
}

/// Works out the landing, and makes the drop if the pointer has been let go. `all` is what
/// the tree takes up on the page.
pub fn follow(ui: &Ui, view: &View<'_>, tree: &TreeLayout, all: Rect, before: Landing) -> Landing {
    let shown = ui.clip_rect();
    // The palettes beside it are a bin, and the selector above is where things come from, so
    // those sides snap less.
    let reach = Rect::from_min_max(shown.min - vec2(12.0, 8.0), shown.max + Vec2::splat(SNAP));
    let reach = direction::place(reach, shown);
    let Some((payload, pointer, is_dropped)) = view.carried_over(ui.ctx(), reach) else {
        return Landing::default();
    };
    scroll_near_edges(ui, shown, pointer);
    let point = shown.clamp(pointer);

    let (is_top_only, moving) = match payload {
        Payload::Model(_) => return Landing::default(),
        Payload::Value { value, from } => {
            return value_landing(view, (tree, all), point, value, from.as_ref(), is_dropped);
        }
        Payload::New { block, .. } => (block.statement().is_top_level_only(), Vec::new()),
        Payload::Placed(blocks) => {
            let is_top_only = place_of(view.workspace.program(), blocks)
                .iter()
                .any(|(block, _)| block.statement().is_top_level_only());
            (
                is_top_only,
                blocks
                    .iter()
                    .filter_map(|&block| tree.line(block))
                    .map(|(_, line)| line.extent.clone())
                    .collect(),
            )
        }
    };
    let allows = |gap: &Gap| match gap.place.parent.and_then(|parent| tree.row_of.get(&parent)) {
        Some(holder) => !is_top_only && !moving.iter().any(|rows| rows.contains(holder)),
        // The main script stays in one piece, and is not strewn among the functions.
        None => is_top_only || is_beside_main(&view.workspace.program().blocks, gap.place.index),
    };
    let gap = tree.nearest_gap(point.y - all.top(), before.gap, allows);
    if let Some(gap) = gap.filter(|_| is_dropped) {
        view.emit(BlockAction::Put(payload.clone(), Some(gap.place)));
    }
    Landing { gap, slot: None }
}

fn is_beside_main(top: &[Block], index: usize) -> bool {
    let is_main = |block: &Block| !block.statement().is_top_level_only();
    let is_first = || top[..index].iter().all(|block| !block.statement().is_script());
    top[..index].last().is_some_and(is_main) || top.get(index).is_some_and(is_main) || is_first()
}

fn scroll_near_edges(ui: &Ui, shown: Rect, pointer: Pos2) {
    let edge = EDGE.min(shown.height() / 5.0);
    let depth = ((shown.top() + edge - pointer.y).max(0.0)
        - (pointer.y - shown.bottom() + edge).max(0.0))
        / edge;
    if depth != 0.0 {
        let seconds = ui.input(|input| input.stable_dt).min(0.05);
        ui.scroll_with_delta_animation(
            vec2(0.0, depth.clamp(-1.5, 1.5) * SCROLL_POINTS_PER_SECOND * seconds),
            egui::style::ScrollAnimation::none(),
        );
        ui.ctx().request_repaint();
    }
}

/// The nearest slot that the value fits. Among slots that are under the pointer, the innermost.
fn value_landing(
    view: &View<'_>,
    (tree, all): (&TreeLayout, Rect),
    point: Pos2,
    value: &Expr,
    from: Option<&(BlockId, Slot)>,
    is_dropped: bool,
) -> Landing {
    let mut near = Vec::new();
    let y = point.y - all.top();
    for row in &tree.rows[tree.rows_in((y - SLOT_SNAP..=y + SLOT_SNAP).into())] {
        let Content::Line(line) = &row.content else { continue };
        let block = Rect::from_min_size(all.min + vec2(row.left, row.top), line.layout.size);
        let corner = direction::place(block, all).min.to_vec2();
        for piece in line.layout.pieces.iter().rev() {
            let Some(Handle::Value(slot)) = &piece.handle else { continue };
            let rect = piece.rect.translate(corner);
            let is_inside_itself = from.is_some_and(|(block, own)| {
                *block == line.id && slot.path.starts_with(&own.path) && slot != own
            });
            if rect.distance_to_pos(point) <= SLOT_SNAP && !is_inside_itself {
                near.push((rect, line.id, slot));
            }
        }
    }
    near.sort_by(|a, b| a.0.distance_to_pos(point).total_cmp(&b.0.distance_to_pos(point)));

    let mut first_misfit = None;
    for (rect, id, slot) in near {
        let Some((block, scope)) = view.workspace.scope_at(id) else { continue };
        let received = slot.receive(value, block, &scope);
        if let Err(fault) = slot.check(&received, &scope, &view.workspace.library) {
            first_misfit.get_or_insert(fault.to_string());
            continue;
        }
        if is_dropped {
            // Its old slot is emptied first, since the new one may hold that slot.
            let mut line = block.line.clone();
            let mut edits = Vec::new();
            match from {
                Some((source, old)) if *source == id => old.put(&mut line, old.preset.clone()),
                Some((source, old)) => edits.extend(
                    view.workspace
                        .program()
                        .find(*source)
                        .map(|source| old.fill(source, old.preset.clone())),
                ),
                None => {}
            }
            if from.is_none_or(|(source, old)| (*source, old) != (id, slot)) {
                slot.put(&mut line, received);
                view.emit(Edit::Many(edits.into_iter().chain([Edit::SetLine(id, line)]).collect()));
            }
        }
        return Landing { gap: None, slot: Some(rect) };
    }
    if is_dropped {
        view.say(first_misfit.unwrap_or_else(|| runaway_words::tr!("selector-drag-value")));
    }
    Landing::default()
}

//! The blocks on screen. Only the rows in view are painted, or can be pressed.

mod input;
mod paint;
mod portrait;

use egui::accesskit::Role;
use egui::{Id, Popup, PopupCloseBehavior, Rect, ScrollArea, Sense, Ui, UiBuilder, pos2, vec2};
use runaway_editor::Action;
use runaway_editor::player::State;
use runaway_editor::sentence::Handle;
use runaway_program::BlockId;
use runaway_runtime::Moment;
use runaway_words::{is_right_to_left, tr};

use self::input::Scrub;
pub use self::portrait::Portrait;
use super::dropping::{self, Landing};
use super::layout::{Content, Row, SPACING, TreeLayout};
use super::{remark, tools};
use crate::direction;
use crate::panels::slot_editor::SlotEditor;
use crate::view::View;
use crate::widgets::menu_body;

#[derive(Default)]
pub struct BlockTree {
    pub slot_editor: Option<SlotEditor>,
    /// A piece to open for changing.
    pub wanted: Option<(BlockId, Handle)>,
    /// A block to bring to the top of the view, once it has been revealed.
    pub jump: Option<BlockId>,
    tree: TreeLayout,
    /// What the tree was laid out for.
    made_for: Option<(u64, f32, usize, bool)>,
    generation: u64,
    landing: Landing,
    scrub: Option<Scrub>,
    /// The keyboard is to go to the current block, once that is known.
    takes_focus: bool,
    /// The block that had the keyboard in the last frame.
    focused: Option<BlockId>,
    /// When the slot editor closes, the keyboard goes to the block. Otherwise it goes back to the
    /// slot that it came from.
    returns_to_block: bool,
    /// A block that was just changed or pointed out, and when.
    flash: Option<(BlockId, f64)>,
    /// The student has scrolled or pressed here during this run, so the view is theirs.
    is_steered: bool,
    /// The moment of the run that the view last kept up with.
    followed: Option<Moment>,
    /// The running blocks that are in view, and where the view ends.
    running: (Vec<(BlockId, Rect)>, Option<Rect>),
}

/// How the tree lies on screen in this frame.
#[derive(Clone, Copy)]
struct TreeOnScreen<'a> {
    tree: &'a TreeLayout,
    /// All that the tree takes up. Its rows are placed from the side that the reader begins on.
    all: Rect,
    /// The first row that has moved down for a drop, and by how much.
    opened: (usize, f32),
}

impl TreeOnScreen<'_> {
    fn row(&self, index: usize) -> Rect {
        let row = &self.tree.rows[index];
        let shift = if index >= self.opened.0 { self.opened.1 } else { 0.0 };
        self.place(Rect::from_min_size(
            pos2(row.left, row.top + shift),
            vec2(row.width, row.height),
        ))
    }

    /// From the tree's own coordinates.
    fn place(&self, rect: Rect) -> Rect {
        direction::place(rect.translate(self.all.min.to_vec2()), self.all)
    }

    /// The first so much of a row.
    fn start_of(&self, index: usize, width: f32) -> Rect {
        let row = self.row(index);
        direction::place(row.with_max_x(row.left() + width), row)
    }

    fn rows(&self, rows: &std::ops::Range<usize>) -> Rect {
        self.row(rows.start).union(self.row(rows.end - 1))
    }
}

fn row_id(block: BlockId) -> Id {
    Id::unique(("block", block))
}

impl BlockTree {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, takes_focus: bool) {
        let workspace = view.workspace;
        let player = view.player;
        let width = ui.available_width() - ui.spacing().scroll.floating_allocated_width;
        let wanted =
            Some((workspace.shape, width, view.session.faults().count(), player.was_refused));
        let is_current = self.made_for == wanted
            && (self.generation == workspace.generation
                || self.tree.retune(ui.ctx(), workspace).is_some());
        if !is_current {
            self.tree.rebuild(ui.ctx(), view.session, width);
        }
        self.made_for = wanted;
        self.generation = workspace.generation;
        // The keyboard follows an edit that selects another block.
        self.takes_focus |= takes_focus
            || self
                .focused
                .take()
                .zip(view.reveal)
                .is_some_and(|(focused, changed)| focused != changed);
        if let Some(block) = view.reveal {
            self.flash = Some((block, ui.input(|input| input.time)));
        }

        let mut tree = std::mem::take(&mut self.tree);
        let area = ScrollArea::both().stick_to_right(is_right_to_left());
        direction::from_left(ui, |ui| {
            area.auto_shrink(false).min_scrolled_height(0.0).show_viewport(ui, |ui, viewport| {
                let near = tree.rows_in(viewport.y_range().expand(viewport.height()));
                let current =
                    view.selection.current().and_then(|block| tree.row_of.get(&block).copied());
                tree.fill(ui.ctx(), workspace, near.chain(current));
                self.contents(ui, view, &tree);
            })
        });
        self.tree = tree;
        if self.slot_editor.as_mut().is_some_and(|editor| !editor.show(ui.ctx(), view)) {
            self.takes_focus =
                self.slot_editor.take().is_some_and(|editor| editor.gives_focus_back())
                    && self.returns_to_block;
        }
    }

    /// How far each running block has got. This alone differs from frame to frame of a command.
    pub fn show_progress(&self, ui: &Ui, view: &View<'_>) {
        let (blocks, Some(room)) = &self.running else { return };
        let painter = ui.painter().with_clip_rect(*room);
        for (block, rect) in blocks {
            paint::progress(&painter, *rect, view.player.lit.get(block).copied().flatten());
        }
    }

    /// Scrolls to a running block when none is in view.
    fn follow_run(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        screen: TreeOnScreen<'_>,
        shown: &std::ops::Range<usize>,
    ) {
        let is_touched = ui.rect_contains_pointer(ui.clip_rect())
            && ui.input(|input| input.is_scrolling() || input.pointer.any_down());
        let is_playing = view.player.state() == State::Playing;
        let moment = view.player.run().map(|run| run.moment());
        self.is_steered = is_playing && (self.is_steered || is_touched);
        let has_moved = std::mem::replace(&mut self.followed, moment) != moment
            && !is_touched
            && view.reveal.is_none();
        let is_innermost = |row: &usize| {
            matches!(
                &screen.tree.rows[*row].content,
                Content::Line(line) if line.is_open.is_none()
            )
        };
        let row_of = |block: &BlockId| screen.tree.row_of.get(block).copied();
        let next = view.player.run().and_then(|run| row_of(&run.next_block()?));
        let lit = || {
            view.player
                .lit
                .keys()
                .filter_map(row_of)
                .filter(is_innermost)
                .filter(|_| next.is_none())
                .chain(next)
        };
        let is_in_view = |row: usize| {
            shown.contains(&row) && ui.clip_rect().y_range().contains(screen.row(row).center().y)
        };
        if let Some(first) =
            lit().min().filter(|_| has_moved && !self.is_steered && !lit().any(is_in_view))
        {
            ui.scroll_to_rect(screen.start_of(first, 0.0), Some(egui::Align::Center));
        }
    }

    fn contents(&mut self, ui: &mut Ui, view: &View<'_>, tree: &TreeLayout) {
        let room_below = 2.5 * view.theme.row();
        let (_, all) =
            ui.allocate_space(vec2(tree.width, tree.height + room_below).max(ui.available_size()));
        let builder = UiBuilder::new()
            .max_rect(all)
            .accessibility_role(Role::Tree)
            .accessibility_label(tr!("animator-title"));
        let mut ui = ui.new_child(builder);
        let origin = all.min.to_vec2();
        let background = ui.interact(all, Id::unique("under blocks"), Sense::CLICK);
        if let Some(point) = background
            .interact_pointer_pos()
            .filter(|_| background.clicked() || background.secondary_clicked())
        {
            view.emit(Action::SelectBlocks(
                tree.spine_at(direction::point(point, all) - origin).into_iter().collect(),
            ));
        }
        context_menu(&background, view);

        self.landing = dropping::follow(&ui, view, tree, all, self.landing);
        let opening = self.landing.gap.filter(|gap| gap.span.span() == 0.0);
        let opened =
            opening.map_or((usize::MAX, 0.0), |gap| (gap.row, view.theme.row() + 2.0 + SPACING));
        let screen = TreeOnScreen { tree, all, opened };
        let in_view = ui.clip_rect().translate(-origin).y_range();
        let shown = tree.rows_in((in_view.min - opened.1..=in_view.max).into());

        // The block with the keyboard, or one that is being dragged or changed, is there even when
        // out of view.
        let gap =
            view.selection.gap.and_then(|place| tree.gaps.iter().find(|gap| gap.place == place));
        let (before, after) = tree.rows.split_at(gap.map_or(0, |gap| gap.row));
        let current = view
            .selection
            .current()
            .or_else(|| after.iter().chain(before.iter().rev()).find_map(Row::block));
        let away = current
            .and_then(|block| tree.row_of.get(&block).copied())
            .filter(|row| !shown.contains(row));
        let is_adjusting = ui.ctx().dragged_id().is_some() && view.drag.is_none();
        if let Some(&row) = view
            .reveal
            .or(current.filter(|_| self.takes_focus))
            .and_then(|block| tree.row_of.get(&block))
            && !is_adjusting
        {
            let start = screen.start_of(row, 120.0);
            if self.jump.take_if(|block| Some(*block) == view.reveal).is_some() {
                ui.scroll_to_rect(
                    direction::pick(start.with_min_x(all.left()), start.with_max_x(all.right())),
                    Some(egui::Align::Min),
                );
            } else {
                let margin = (view.theme.row() + 12.0).min(ui.clip_rect().height() / 4.0);
                ui.scroll_to_rect(start.expand2(vec2(0.0, margin)), None);
            }
        }

        self.follow_run(&ui, view, screen, &shown);
        paint::shells(&ui, view.theme, screen, &shown);
        self.running = (Vec::new(), Some(ui.clip_rect()));
        for index in shown.clone().chain(away) {
            match &tree.rows[index].content {
                Content::Line(line) => {
                    paint::line(&ui, view.canvas(), screen, index, line);
                    if paint::light(&ui, view, screen.row(index), line) {
                        self.running.0.push((line.id, screen.row(index)));
                    }
                    self.line_input(&ui, view, screen, index, line, Some(line.id) == current);
                }
                Content::Hollow { place, name } => {
                    input::hollow(&ui, view, screen.row(index), *place, name);
                }
                Content::Foot { after, owner } => {
                    input::foot(&ui, view, screen.row(index), *after, *owner);
                }
                Content::Remark { diagnostic, text } => {
                    remark::show(&mut ui, view, screen.row(index), diagnostic, text);
                }
            }
        }
        self.takes_focus &= current.is_some();
        paint::marks(&ui, view, screen, &shown, self.landing);
        if let Some(class) = view.class {
            let row = |block| tree.row_of.get(&block).copied().filter(|row| shown.contains(row));
            class.mark_blocks(&ui, view, &|block| Some(screen.row(row(block)?)));
        }
        self.flash = self.flash.filter(|&(block, since)| paint::flash(&ui, screen, block, since));
    }
}

fn context_menu(response: &egui::Response, view: &View<'_>) {
    let popup = Popup::context_menu(response).close_behavior(PopupCloseBehavior::CloseOnClick);
    popup.show(|ui| menu_body(ui, tools::MENU_WIDTH, |ui| tools::block_menu(ui, view)));
}

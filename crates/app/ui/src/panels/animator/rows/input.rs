//! Pressing, dragging and typing on the rows.

use std::rc::Rc;

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Id, Key, Modifiers, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo,
};
use runaway_editor::choices::press;
use runaway_editor::palette::Payload;
use runaway_editor::preview::Hovered;
use runaway_editor::sentence::{Handle, Look, Sentence, Slot};
use runaway_editor::{Action, BlockAction, HelpAction};
use runaway_program::table::Unit;
use runaway_program::{BlockId, Expr, Statement};
use runaway_project::{Edit, Place};
use runaway_words::tr;

use super::{BlockTree, TreeOnScreen, context_menu, row_id};
use crate::blocks::{Metrics, Placed};
use crate::direction;
use crate::drag::{Drag, Grab, Scrolls, grab};
use crate::panels::animator::layout::{LineRow, Row};
use crate::panels::slot_editor::SlotEditor;
use crate::request::Request;
use crate::theme;
use crate::view::View;
use crate::widgets::{
    dashed_outline, focus_ring, hold_arrows, is_clicked_once, is_mirrored, take_key, tree_item,
};

/// A number that is being dragged sideways.
pub(super) struct Scrub {
    widget: Id,
    start: f64,
    origin: Pos2,
}

pub fn hollow(ui: &Ui, view: &View<'_>, rect: Rect, place: Place, name: &str) {
    let response = ui.interact(rect, Id::unique(("hollow", place.parent)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if response.clicked() {
        view.emit(Action::SelectGap(place));
    }
    let is_cursor = view.selection.gap == Some(place)
        || place.parent.is_some() && view.selection.current() == place.parent;
    dashed_outline(
        ui,
        rect.shrink(1.0),
        if is_cursor { view.theme.accent } else { view.theme.quiet.gamma_multiply(0.6) },
    );
    let (words, font) = match place.parent {
        Some(_) => (tr!("animator-drop-here"), theme::small()),
        None if view.workspace.declarations.characters.is_empty() => {
            (tr!("animator-empty-scene"), theme::body())
        }
        None => (tr!("animator-empty"), theme::body()),
    };
    let mut job = egui::text::LayoutJob::simple(words, font, view.theme.quiet, rect.width() - 24.0);
    job.halign = egui::Align::Center;
    let galley = ui.painter().layout_job(job);
    // An empty program's hollow may be taller than its panel.
    let seen = if place.parent.is_none() { rect.intersect(ui.clip_rect()) } else { rect };
    ui.painter().galley(
        Align2::CENTER_CENTER.anchor_size(seen.center(), galley.size()).center_top(),
        galley,
        view.theme.quiet,
    );
}

/// A click on a block's bottom edge puts the cursor after the block.
pub fn foot(ui: &Ui, view: &View<'_>, rect: Rect, after: Place, owner: BlockId) {
    if ui.interact(rect, Id::unique(("foot", owner)), Sense::CLICK).clicked() {
        view.emit(Action::SelectGap(after));
    }
}

impl BlockTree {
    /// Only the current block and its slots are stops for Tab. The arrow keys reach the others.
    pub(super) fn line_input(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        screen: TreeOnScreen<'_>,
        index: usize,
        line: &LineRow,
        is_current: bool,
    ) {
        let rect = screen.row(index);
        let is_selected = view.selection.blocks.contains(&line.id);
        let sense = if is_current { Sense::click_and_drag() } else { Sense::CLICK | Sense::DRAG };
        let response = ui.interact(rect, row_id(line.id), sense);
        let name = if line.is_open.is_some() {
            tr!("animator-holder", block = line.layout.spoken)
        } else {
            line.layout.spoken.clone()
        };
        let name = if view.player.settings.breakpoints.contains(&line.id) {
            tr!("animator-breakpoint", block = name)
        } else {
            name
        };
        tree_item(&response, &name, line.position, is_selected, line.is_open);
        if is_mirrored(ui.ctx()) {
            let holder =
                view.workspace.ancestors(line.owner).find_map(|outer| screen.tree.line(outer));
            let place = holder.map_or_else(
                || tr!("reader-top-level"),
                |(_, holder)| tr!("reader-place", block = holder.layout.spoken),
            );
            let fault = view
                .session
                .faults()
                .find(|fault| fault.block == line.id)
                .map(|fault| tr!("reader-mistake", fault = fault.to_string()));
            ui.ctx().accesskit_node_builder(response.id, |node| {
                node.set_description(format!("{place} {}", fault.unwrap_or_default()).trim());
            });
        }
        if is_current && self.slot_editor.is_none() && std::mem::take(&mut self.takes_focus) {
            response.request_focus();
        }
        if response.clicked() && !response.has_focus()
            || response.clicked_by(egui::PointerButton::Primary)
            || response.secondary_clicked() && !is_selected
        {
            view.emit(Action::SelectBlocks(selection_after_click(ui, view, screen, line.id)));
            self.takes_focus = true;
        }
        if view.asks_about(&response) {
            view.emit(HelpAction::OpenOn(line.id));
        }
        if let Some(grab) = grab(ui, &response, Scrolls::Always) {
            pick_up(view, screen, line, &grab);
        }
        if response.has_focus() {
            self.focused = Some(line.id);
            hold_arrows(&response);
            self.keys(ui, view, screen, index, line);
            if !is_selected {
                focus_ring(ui, &response, rect);
            }
        }
        if line.is_open.is_none() && view.is_pointing_at(&response) {
            view.hover(Hovered::Placed(line.id));
        }
        context_menu(&response, view);
        response.on_hover_cursor(CursorIcon::Grab);

        if let Some((_, handle)) = self.wanted.take_if(|(block, _)| *block == line.id) {
            self.slot_editor = SlotEditor::open(view, line.id, handle, rect);
            self.returns_to_block = true;
        }
        for (place, piece) in line.layout.pieces.iter().enumerate() {
            // A verb is a menu only once its block is selected, so that a first click can land on
            // it harmlessly.
            let Some(handle) = piece.handle.as_ref().filter(|handle| {
                is_selected || !matches!(handle, Handle::Verb | Handle::Assign | Handle::Comment)
            }) else {
                continue;
            };
            let piece_rect = piece.rect.translate(line.layout.corner(rect).to_vec2());
            let response = ui.interact(piece_rect, row_id(line.id).with(place), sense);
            self.piece_input(ui, view, screen, line, (piece, handle), &response);
        }
    }

    fn piece_input(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        screen: TreeOnScreen<'_>,
        line: &LineRow,
        (piece, handle): (&Placed, &Handle),
        response: &Response,
    ) {
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, handle.label(&piece.text)));
        if let Some(editor) = self
            .slot_editor
            .as_mut()
            .filter(|editor| editor.is_for(line.id, handle) && *handle != Handle::Comment)
        {
            editor.anchor = response.rect;
        }
        if response.hovered() && view.drag.is_none() {
            ui.painter().rect_stroke(
                response.rect.expand(1.0),
                8.0,
                Stroke::new(1.5, theme::ON_COLOR),
                StrokeKind::Outside,
            );
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        focus_ring(ui, response, response.rect.expand(3.0));
        self.focused = self.focused.or(response.has_focus().then_some(line.id));
        let is_extending = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        if response.clicked()
            || response.secondary_clicked() && !view.selection.blocks.contains(&line.id)
        {
            view.emit(Action::SelectBlocks(selection_after_click(ui, view, screen, line.id)));
        }
        if view.asks_about(response) {
            view.emit(HelpAction::OpenOn(line.id));
        } else if response.clicked() && *handle == Handle::Inside {
            let is_open = view.session.opened_move().is_some_and(|opened| opened.caller == line.id);
            if is_clicked_once(response) {
                view.emit(BlockAction::LookInside(Some(line.id).filter(|_| !is_open)));
            }
        } else if response.clicked() && !is_extending {
            let whole = screen.row(line.extent.start);
            self.returns_to_block = response.clicked_by(egui::PointerButton::Primary);
            if *handle == Handle::AddParameter {
                // The new parameter opens at once, ready to be named.
                let count = line
                    .layout
                    .pieces
                    .iter()
                    .filter(|piece| matches!(piece.handle, Some(Handle::Parameter(_))))
                    .count();
                self.wanted = Some((line.id, Handle::Parameter(count)));
            }
            match press(view.session, line.id, handle) {
                Some(edit) => view.attempt(edit),
                None => {
                    self.slot_editor = SlotEditor::open(
                        view,
                        line.id,
                        handle.clone(),
                        if *handle == Handle::Comment { whole } else { response.rect },
                    );
                }
            }
        }
        context_menu(response, view);

        let Some(block) = (response.dragged() || response.drag_started())
            .then(|| view.workspace.program().find(line.id))
            .flatten()
        else {
            return;
        };
        if let Some(grab) = grab(ui, response, Scrolls::Always) {
            let number =
                if let Handle::Value(slot) = handle { slot.value(block).as_number() } else { None };
            self.scrub = number.filter(|_| grab.is_sideways).map(|start| Scrub {
                widget: response.id,
                start,
                origin: grab.origin,
            });
            match (handle, &piece.look, block.statement()) {
                _ if self.scrub.is_some() => {}
                (Handle::Value(slot), Look::Group(_), _) => {
                    pick_up_value(view, response, line.id, slot.value(block), Some(slot), &grab);
                }
                (Handle::Parameter(place), _, Statement::Def { parameters, .. }) => {
                    pick_up_value(
                        view,
                        response,
                        line.id,
                        Expr::name(parameters[*place].name.clone()),
                        None,
                        &grab,
                    );
                }
                (
                    Handle::Declared,
                    _,
                    Statement::For { variable: name, .. }
                    | Statement::Local { name, .. }
                    | Statement::On(_, Some(name)),
                ) => {
                    pick_up_value(view, response, line.id, Expr::name(name.clone()), None, &grab);
                }
                _ => pick_up(view, screen, line, &grab),
            }
        }
        if let (Some(scrub), Handle::Value(slot), Some(pointer)) =
            (&self.scrub, handle, response.interact_pointer_pos())
            && scrub.widget == response.id
        {
            ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
            let number = scrubbed(scrub.start, pointer.x - scrub.origin.x, slot.unit());
            if slot.value(block).as_number() != Some(number) {
                view.emit(Action::Adjust(slot.fill(block, Expr::number(number))));
            }
        }
    }

    fn keys(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        screen: TreeOnScreen<'_>,
        index: usize,
        line: &LineRow,
    ) {
        let above = screen.tree.rows[..index].iter().rev().filter_map(Row::block);
        let below = screen.tree.rows[index + 1..].iter().filter_map(Row::block);
        let plain = |key| take_key(ui, Modifiers::NONE, key);
        let shifted = |key| take_key(ui, Modifiers::SHIFT, key);
        let extended = |next: Option<BlockId>| {
            let next = next?;
            let kept = view.selection.blocks.iter().copied().take_while(|&block| block != next);
            Some(kept.chain([next]).collect())
        };
        let only = |next: Option<BlockId>| Some(vec![next.unwrap_or(line.id)]);
        let is_selected = view.selection.blocks.contains(&line.id);
        let chosen = if plain(Key::ArrowDown) {
            only(below.clone().next().filter(|_| is_selected))
        } else if plain(Key::ArrowUp) {
            only(above.clone().next())
        } else if shifted(Key::ArrowDown) {
            extended(below.clone().next())
        } else if shifted(Key::ArrowUp) {
            extended(above.clone().next())
        } else if plain(Key::Home) {
            only(above.clone().next_back())
        } else if plain(Key::End) {
            only(below.clone().next_back())
        } else if plain(direction::arrow_keys()[0]) {
            if line.is_open == Some(true) {
                return view.emit(Edit::Fold(line.id, true));
            }
            only(view.workspace.ancestors(line.id).next())
        } else if plain(direction::arrow_keys()[1]) && line.is_open == Some(false) {
            return view.emit(Edit::Fold(line.id, false));
        } else if plain(Key::Enter) {
            // The first thing that is typed, or else the first that can be changed at all.
            let pieces = || {
                line.layout.pieces.iter().filter(|piece| {
                    piece.handle.is_some() && !matches!(piece.look, Look::Button | Look::Icon(_))
                })
            };
            let first = pieces()
                .find(|piece| matches!(piece.look, Look::Field | Look::Hole))
                .or_else(|| pieces().next());
            self.wanted = first.and_then(|piece| Some((line.id, piece.handle.clone()?)));
            Some(vec![line.id])
        } else {
            None
        };
        if let Some(chosen) = chosen {
            view.emit(Action::SelectBlocks(chosen));
            self.takes_focus = true;
        }
    }
}

/// Shift takes in all the rows between, and Ctrl adds or takes away one.
fn selection_after_click(
    ui: &Ui,
    view: &View<'_>,
    screen: TreeOnScreen<'_>,
    clicked: BlockId,
) -> Vec<BlockId> {
    let modifiers = ui.input(|input| input.modifiers);
    let selected = &view.selection.blocks;
    let row_of = &screen.tree.row_of;
    match selected.first().and_then(|anchor| row_of.get(anchor)).zip(row_of.get(&clicked)) {
        Some((&from, &to)) if modifiers.shift => {
            let between = screen.tree.rows[from.min(to)..=from.max(to)].iter();
            let mut blocks: Vec<_> = between.filter_map(Row::block).collect();
            if to < from {
                blocks.reverse();
            }
            blocks
        }
        _ if modifiers.command && selected.contains(&clicked) => {
            selected.iter().copied().filter(|&block| block != clicked).collect()
        }
        _ if modifiers.command => selected.iter().copied().chain([clicked]).collect(),
        _ => vec![clicked],
    }
}

/// An `else` brings its whole `if`, and a selected block brings the rest of the selection.
fn pick_up(view: &View<'_>, screen: TreeOnScreen<'_>, line: &LineRow, grab: &Grab) {
    let Some((_, owner)) = screen.tree.line(line.owner) else { return };
    let blocks = if view.selection.blocks.contains(&owner.id) {
        view.selection.blocks.clone()
    } else {
        vec![owner.id]
    };
    view.emit(Action::SelectBlocks(blocks.clone()));
    let grip = grab.origin - owner.layout.corner(screen.row(line.extent.start));
    view.emit(Request::PickUp(Drag {
        payload: Payload::Placed(blocks),
        layout: Some(owner.layout.clone()),
        grip,
    }));
}

fn pick_up_value(
    view: &View<'_>,
    response: &Response,
    block: BlockId,
    value: Expr,
    from: Option<&Slot>,
    grab: &Grab,
) {
    let Some((line, scope)) = view.workspace.scope_at(block) else { return };
    let scope =
        if from.is_none() && line.statement().has_body() { scope.inside(line) } else { scope };
    let layout = Some(Rc::new(
        Metrics::new(&response.ctx).lay_out(&Sentence::of_value(&value, &scope), 400.0),
    ));
    let payload = Payload::Value { value, from: from.map(|slot| (block, slot.clone())) };
    view.emit(Request::PickUp(Drag { payload, layout, grip: grab.origin - response.rect.min }));
}

/// A number after being dragged `points` to the right, on the round steps of its unit.
fn scrubbed(start: f64, points: f32, unit: Option<Unit>) -> f64 {
    let (steps_per_one, points_per_step) = match unit {
        Some(Unit::Degrees) => (0.2, 5.0),
        Some(Unit::Metres | Unit::Seconds | Unit::Times | Unit::Share) => (10.0, 8.0),
        _ if start.fract() == 0.0 => (1.0, 12.0),
        _ => (10.0, 8.0),
    };
    let number =
        (start * steps_per_one + f64::from(points) / points_per_step).round() / steps_per_one;
    match unit {
        Some(Unit::Share) => number.clamp(0.0, 1.0),
        Some(Unit::Note) => number.clamp(0.0, 127.0),
        Some(Unit::Seconds | Unit::Times | Unit::Speed) => number.max(0.0),
        _ => number,
    }
}

//! Drawing walls and floors, and the brush: by dragging, by clicking at each end, or by keys.

use egui::{
    Align2, Color32, Key, Modifiers, PointerButton, Pos2, Response, Shape, Stroke, Ui, vec2,
};
use glam::{DVec3, Vec3, Vec3Swizzles as _};
use runaway_editor::building::{GRIDS, Sketch, Tool, outline};
use runaway_editor::sentence::number_label;
use runaway_editor::staging::surface_under;
use runaway_editor::{Action, BuildAction, ViewAction};
use runaway_program::BlockId;
use runaway_program::table::Unit;
use runaway_words::tr;

use super::super::keys::arrow_way;
use super::super::projection::Projection;
use super::surface;
use crate::theme;
use crate::view::View;
use crate::widgets::take_key;

/// The brush is put down so often along a quick stroke, in metres.
const DAB_METRES: f64 = 0.25;
/// A press that is so near the last corner is on it.
const FINGER_POINTS: f32 = 18.0;
const MOUSE_POINTS: f32 = 5.0;
/// The grid is drawn for so many steps round the pen.
const GRID_STEPS: i32 = 7;

#[derive(Default)]
pub struct Pen {
    tool: Tool,
    /// Where the wall or the floor begins, or where the brush last was.
    from: Option<DVec3>,
    is_dragged: bool,
    /// The place that was showing in the last frame, and how many blocks there were.
    seen: (Option<BlockId>, usize),
}

fn is_brush(tool: Tool) -> bool {
    matches!(tool, Tool::Scatter | Tool::Erase)
}

impl Pen {
    /// Where the ring is.
    fn at(&self, view: &View<'_>) -> DVec3 {
        let cursor = view.viewport.cursor();
        let from = self.from.filter(|_| !is_brush(self.tool));
        let height =
            from.map_or_else(|| surface_under(cursor, view.workspace).into(), |from| from.y);
        view.editor.builder().snap_point(DVec3::new(cursor.x.into(), height, cursor.y.into()))
    }

    /// A sketch stays at the height where it began. It begins on a floor, but not on top of a wall.
    fn under(&self, view: &View<'_>, projection: Projection, pointer: Pos2) -> DVec3 {
        let point = projection.to_view(pointer);
        let level = self.from.filter(|_| !is_brush(self.tool)).map(|from| from.y);
        let own = view.selection.character().filter(|_| is_brush(self.tool));
        let heeds = |body: &runaway_runtime::Body| {
            body.model.name.key() != "wall" && Some(body.block) != own
        };
        let top = surface(view, projection, point, &heeds)
            .filter(|_| level.is_none() && self.tool != Tool::Floor);
        let height = level.unwrap_or(0.0);
        view.editor.builder().snap_point(top.unwrap_or_else(|| {
            projection.camera.on_level(point, height as f32).as_dvec3().with_y(height)
        }))
    }

    /// Returns whether it has the pointer's press.
    pub fn steer(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: Projection,
    ) -> bool {
        let tool = view.editor.builder().tool;
        let (pointer, is_shifted, is_pinched) = ui.input(|input| {
            (input.pointer.clone(), input.modifiers.shift, input.multi_touch().is_some())
        });
        let seen = (view.workspace.place_block(), view.workspace.block_count());
        let is_undone = seen.1 < self.seen.1;
        if (tool, seen.0) != (self.tool, self.seen.0)
            || is_undone
            || is_pinched
            || self.is_dragged && !response.dragged() && !pointer.primary_released()
        {
            *self = Self { tool, ..Self::default() };
        }
        self.seen = seen;
        if ui.input(|input| input.key_pressed(Key::Escape))
            && view.keyboard == crate::keyboard::Owner::Panel
            && self.from.take().is_none()
        {
            view.emit(BuildAction::Use(Tool::Move));
        }
        if response.has_focus() {
            self.hear_keys(ui, view, projection);
        }
        if let Some(press) = pointer
            .press_origin()
            .filter(|_| response.drag_started_by(PointerButton::Primary) && !is_shifted)
        {
            self.from = None;
            (self.from, self.is_dragged) = (Some(self.under(view, projection, press)), true);
        }
        let is_moved = pointer.delta() != egui::Vec2::ZERO || pointer.any_released();
        let point = response.interact_pointer_pos().or(response.hover_pos()).filter(|_| is_moved);
        let Some(at) = point.map(|point| self.under(view, projection, point)) else {
            return self.is_dragged;
        };
        view.emit(ViewAction::PlaceCursor(at.xz().as_vec2()));
        if response.clicked() {
            let reach = if view.theme.is_touch { FINGER_POINTS } else { MOUSE_POINTS };
            let is_again = |from: &DVec3| {
                let pair = projection.to_page(from.as_vec3()).zip(point);
                pair.is_some_and(|(last, point)| last.distance(point) < reach)
            };
            self.press(view, self.from.filter(is_again).unwrap_or(at));
        } else if let Some(from) = self.from.filter(|_| self.is_dragged) {
            self.drag(view, Sketch { from, to: at }, !response.dragged());
            return true;
        }
        response.clicked()
    }

    fn drag(&mut self, view: &View<'_>, sketch: Sketch, is_over: bool) {
        if is_brush(self.tool) {
            let dabs = (sketch.from.distance(sketch.to) / DAB_METRES).ceil().clamp(1.0, 200.0);
            for dab in 0..=dabs as u32 {
                let at = sketch.from.lerp(sketch.to, f64::from(dab) / dabs);
                view.emit(BuildAction::Brush(at.with_y(if dab == 0 {
                    sketch.from.y
                } else {
                    sketch.to.y
                })));
            }
            self.from = Some(sketch.to);
        } else if is_over {
            view.emit(BuildAction::Draw(sketch));
        }
        if is_over {
            (self.from, self.is_dragged) = (None, false);
        }
    }

    /// One wall leads on to the next, until the same point is pressed twice.
    fn press(&mut self, view: &View<'_>, at: DVec3) {
        match self.from.take() {
            _ if is_brush(self.tool) => {
                view.emit(BuildAction::Brush(at));
                view.emit(Action::EndDrag);
            }
            None => self.from = Some(at),
            Some(from) if from == at => {}
            Some(from) => {
                view.emit(BuildAction::Draw(Sketch { from, to: at }));
                self.from = (self.tool == Tool::Wall).then_some(at);
            }
        }
    }

    fn hear_keys(&mut self, ui: &Ui, view: &View<'_>, projection: Projection) {
        let mut at = self.at(view);
        for key in [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown] {
            for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
                at += arrow_way(key, projection.camera).unwrap_or_default()
                    * view.editor.builder().grid.unwrap_or(GRIDS[1]);
                view.emit(ViewAction::PlaceCursor(at.xz().as_vec2()));
                let [x, z] = [at.x, at.z].map(|metres| number_label(metres, None));
                view.emit(crate::request::Request::Announce(tr!("build-cursor", x = x, z = z)));
            }
        }
        if take_key(ui, Modifiers::NONE, Key::Enter) {
            self.press(view, at);
        }
    }

    pub fn paint(&self, ui: &Ui, view: &View<'_>, projection: Projection) {
        let at = self.at(view);
        let page = |point: DVec3| projection.to_page(point.as_vec3());
        let painter = ui.painter();
        if let Some(step) = view.editor.builder().grid {
            for (x, z) in (-GRID_STEPS..=GRID_STEPS)
                .flat_map(|x| (-GRID_STEPS..=GRID_STEPS).map(move |z| (x, z)))
            {
                let steps = Vec3::new(x as f32, 0.0, z as f32);
                let ink = theme::INK
                    .gamma_multiply((0.6 - 0.6 * steps.length() / GRID_STEPS as f32).max(0.0));
                if let Some(dot) = page(at + steps.as_dvec3() * step) {
                    painter.circle_filled(dot, 1.5, ink);
                }
            }
        }
        let Some(tip) = page(at) else { return };
        if let Some(from) = self.from.filter(|_| !is_brush(self.tool)) {
            let corners: Option<Vec<_>> =
                outline(Sketch { from, to: at }, self.tool).into_iter().map(page).collect();
            let corners = corners.unwrap_or_default();
            painter.add(Shape::convex_polygon(
                corners.clone(),
                theme::PRIMARY.gamma_multiply(0.4),
                Stroke::NONE,
            ));
            for (index, &corner) in corners.iter().enumerate() {
                painter.line_segment(
                    [corner, corners[(index + 1) % corners.len()]],
                    Stroke::new(2.0, theme::PRIMARY),
                );
            }
            let metres =
                |metres: f64| number_label((metres * 100.0).round() / 100.0, Some(Unit::Metres));
            let way = (at - from).abs();
            let words = if self.tool == Tool::Wall {
                metres(way.length())
            } else {
                format!("{} × {}", metres(way.x), metres(way.z))
            };
            let galley = painter.layout_no_wrap(words, theme::bold(13.0), theme::INK);
            let plate = Align2::CENTER_BOTTOM.anchor_size(tip - vec2(0.0, 34.0), galley.size());
            painter.rect_filled(plate.expand(4.0), 6.0, Color32::WHITE);
            painter.galley(plate.min, galley, theme::INK);
        }
        painter.circle(tip, 4.0, Color32::WHITE, Stroke::new(2.0, theme::PRIMARY));
    }
}

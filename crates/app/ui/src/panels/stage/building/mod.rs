//! Arranging things on the stage, and the Scene room's tools for building with them.

mod commands;
mod dragging;
mod handles;
mod pen;
mod places;
mod toolbar;

use egui::{Pos2, Rect, Response, Ui};
use glam::DVec3;
use runaway_editor::building::Tool;
use runaway_program::Character;
use runaway_runtime::{Body, Time};

use self::commands::BuildCommand;
pub use self::commands::hear_shortcuts;
use self::dragging::Dragging;
use self::handles::Handles;
use self::pen::Pen;
use super::projection::Projection;
use crate::view::View;

#[derive(Default)]
pub struct Building {
    dragging: Dragging,
    pen: Pen,
    handles: Handles,
}

/// The tools are only in the Scene room. Anywhere else, a drag moves things.
fn tool(view: &View<'_>, has_tools: bool) -> Tool {
    if has_tools { view.editor.builder().tool } else { Tool::Move }
}

/// The thing under a point of the page, if it is not locked, and where it is hit.
fn loose_thing<'a>(
    view: &View<'a>,
    projection: Projection,
    point: Pos2,
) -> Option<(&'a Character, DVec3)> {
    let scene = view.editor.scene();
    let (camera, point) = (projection.camera, projection.to_view(point));
    let hit = view.viewport.poses().pick(scene, &camera, point)?;
    let thing = view.workspace.character(scene.stage.bodies()[hit.body].block)?;
    (!thing.start.is_locked)
        .then(|| (thing, (camera.eye() + camera.ray(point) * hit.depth).as_dvec3()))
}

/// The top of a solid thing that is seen at a point of the view, of those that it `heeds`.
fn surface(
    view: &View<'_>,
    projection: Projection,
    point: glam::Vec2,
    heeds: &dyn Fn(&Body) -> bool,
) -> Option<DVec3> {
    let camera = projection.camera;
    let hit = view.workspace.set_up.solid_hit(
        camera.eye().as_dvec3(),
        camera.ray(point).as_dvec3(),
        Time::ZERO,
        heeds,
    );
    hit.filter(|hit| hit.is_floor && hit.at.y >= 0.0 && view.editor.builder().snaps_to_surfaces)
        .map(|hit| hit.at)
}

impl Building {
    /// Hears the pointer and the keys. Returns whether it has the pointer's press, which then turns
    /// no view.
    pub fn steer(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: Projection,
        has_tools: bool,
    ) -> bool {
        let tool = tool(view, has_tools);
        if tool.has_pen() {
            return self.pen.steer(ui, view, response, projection);
        }
        self.pen = Pen::default();
        self.dragging.steer(ui, view, response, projection, tool)
    }

    /// Shows the Scene room's tools, along the top and the bottom of `frame`, or else over the
    /// picture. Returns whether the stage should take the keyboard.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        projection: Projection,
        frame: Option<Rect>,
        has_handles: bool,
    ) -> bool {
        let tool = view.editor.builder().tool;
        let is_moving = self.dragging.paint(ui);
        handles::outline_selection(ui, view, projection);
        if tool.has_pen() {
            self.pen.paint(ui, view, projection);
        } else if has_handles && !is_moving {
            self.handles.show(ui, view, projection);
        }
        // The stage's own buttons are down its right side.
        let rect = projection.rect;
        let room = Rect::from_min_max(rect.min, rect.max - egui::vec2(view.theme.row() + 4.0, 0.0))
            .shrink(crate::theme::GAP);
        let room = frame.unwrap_or(room);
        ui.set_clip_rect(rect.union(room));
        places::show(ui, room, view);
        toolbar::show(ui, room, view)
    }
}

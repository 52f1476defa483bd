//! Dragging things over the ground, and dragging a box round them.

use egui::{PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui};
use glam::{DVec3, Vec2};
use runaway_editor::building::{Change, Stances, Tool};
use runaway_editor::player::State;
use runaway_editor::{Action, BuildAction, PartId, PlayAction};
use runaway_program::Character;
use runaway_runtime::{Body, Time};

use super::super::pointer::is_on_handle;
use super::super::projection::Projection;
use super::{loose_thing, surface};
use crate::theme;
use crate::view::View;

/// Seen from lower than this, in degrees, the ground is edge on, so things slide only sideways.
const EDGE_ON_DEGREES: f32 = 2.0;
/// A thing that is within so many metres of what is under it rests on that.
const RESTING_METRES: f64 = 0.03;

struct Slide {
    stances: Stances,
    /// The point of their base that is under where they were taken hold of.
    anchor: DVec3,
    /// From the pointer to the anchor, in the view. A plane near the eye's own height is seen edge
    /// on, so a character that is held by the head still slides at foot level.
    offset: Vec2,
    /// They stood on something, so they follow the surfaces that they pass over.
    is_resting: bool,
}

#[derive(Default)]
pub struct Dragging {
    slide: Option<Slide>,
    /// Where a box was begun, and where the pointer is.
    lasso: Option<[Pos2; 2]>,
}

impl Slide {
    fn new(
        stances: Stances,
        hit: DVec3,
        view: &View<'_>,
        projection: Projection,
        press: Pos2,
    ) -> Self {
        let is_small =
            stances.only().is_some_and(|it| !it.start.is_solid && it.start.copies.is_empty());
        let anchor = if is_small { stances.origin } else { hit.with_y(stances.origin.y) };
        let held = projection.to_view(press);
        let offset = projection.camera.project(anchor.as_vec3()).unwrap_or(held) - held;
        let mut slide = Self { stances, anchor, offset, is_resting: false };
        let above = anchor + DVec3::Y * RESTING_METRES;
        let under = view
            .workspace
            .set_up
            .solid_hit(above, DVec3::NEG_Y, Time::ZERO, &|body| slide.can_stand_on(body));
        slide.is_resting = (anchor.y - under.map_or(0.0, |hit| hit.at.y)).abs() <= RESTING_METRES;
        slide
    }

    /// A wall that is dragged across another does not climb it.
    fn can_stand_on(&self, body: &Body) -> bool {
        let is_alike = |thing: &Character| {
            thing.model_name == body.model.name && thing.model_name.key() == "wall"
        };
        !self.stances.things().any(|thing| thing.block == body.block || is_alike(thing))
    }

    fn offset_to(&self, view: &View<'_>, projection: Projection, pointer: Pos2) -> DVec3 {
        let (camera, builder) = (projection.camera, view.editor.builder());
        let point = projection.to_view(pointer) + self.offset;
        let to = if camera.elevation_degrees.abs() < EDGE_ON_DEGREES {
            let right = (camera.turn() * glam::Vec3::X).as_dvec3();
            self.anchor + right * projection.along(self.anchor, right, point)
        } else if self.is_resting && builder.snaps_to_surfaces {
            let top = surface(view, projection, point, &|body| self.can_stand_on(body));
            top.unwrap_or_else(|| camera.on_level(point, 0.0).as_dvec3())
        } else {
            camera.on_level(point, self.anchor.y as f32).as_dvec3().with_y(self.anchor.y)
        };
        // What was drawn on the grid has its middle between the lines, so it moves by whole steps.
        let origin = self.stances.origin;
        let base = if self.anchor == origin { origin } else { DVec3::ZERO };
        builder.snap_point(base + to - self.anchor) - base
    }
}

impl Dragging {
    /// Returns whether it has the pointer's press.
    pub fn steer(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        response: &Response,
        projection: Projection,
        tool: Tool,
    ) -> bool {
        let (press, modifiers, is_pinched) = ui.input(|input| {
            (input.pointer.press_origin(), input.modifiers, input.multi_touch().is_some())
        });
        if let Some(press) =
            press.filter(|_| response.drag_started_by(PointerButton::Primary) && !modifiers.shift)
        {
            self.begin(view, projection, press, tool);
        }
        if let Some([from, to]) = self.lasso.filter(|_| response.drag_stopped()) {
            view.emit(BuildAction::Select(things_within(
                view,
                projection,
                Rect::from_two_pos(from, to),
            )));
        }
        if !response.dragged() || is_pinched {
            *self = Self::default();
        }
        let Some(pointer) = response.interact_pointer_pos() else { return false };
        if let Some(slide) = &self.slide {
            view.emit(Action::Adjust(
                slide.stances.changed(Change::Shift(slide.offset_to(view, projection, pointer))),
            ));
        }
        if let Some([_, to]) = &mut self.lasso {
            *to = pointer;
        }
        let adds = tool == Tool::SelectMany || modifiers.shift || modifiers.command;
        let is_toggling = response.clicked() && adds && view.player.state() == State::Stopped;
        if is_toggling {
            let thing = loose_thing(view, projection, pointer);
            view.emit(
                thing.map_or(BuildAction::Select(Vec::new()), |(it, _)| {
                    BuildAction::Toggle(it.block)
                }),
            );
        }
        is_toggling || self.slide.is_some() || self.lasso.is_some()
    }

    fn begin(&mut self, view: &View<'_>, projection: Projection, press: Pos2, tool: Tool) {
        let is_over = view.player.state() == State::Over;
        if !is_over && is_on_handle(view, projection, press) {
            return;
        }
        let mut selection = view.selection.clone();
        let is_selected = |thing: &Character| {
            view.selection.things(view.workspace).iter().any(|it| it.block == thing.block)
        };
        let held = loose_thing(view, projection, press)
            .filter(|(thing, _)| tool == Tool::Move || is_selected(thing));
        let Some((thing, hit)) = held else {
            self.lasso = (tool == Tool::SelectMany).then_some([press; 2]);
            return;
        };
        if is_over {
            view.emit(PlayAction::Stop);
        }
        if !is_selected(thing) || selection.others.is_empty() {
            (selection.part, selection.others) = (Some(PartId::body(thing.block)), Vec::new());
            view.emit(Action::SelectPart(PartId::body(thing.block)));
        }
        let stances = Stances::of(&selection.things(view.workspace), view.workspace);
        self.slide = stances.map(|stances| {
            // After a run it is not where it starts, so it goes to the pointer.
            let hit = if is_over { stances.origin } else { hit };
            Slide::new(stances, hit, view, projection, press)
        });
    }

    /// Returns whether a drag is under way.
    pub fn paint(&self, ui: &Ui) -> bool {
        if let Some([from, to]) = self.lasso {
            let (fill, edge) =
                (theme::PRIMARY.gamma_multiply(0.15), Stroke::new(2.0, theme::PRIMARY));
            ui.painter().rect(Rect::from_two_pos(from, to), 2.0, fill, edge, StrokeKind::Middle);
        }
        self.lasso.is_some() || self.slide.is_some()
    }
}

/// Those whose middles are in a rectangle of the page.
fn things_within(
    view: &View<'_>,
    projection: Projection,
    rect: Rect,
) -> Vec<runaway_program::BlockId> {
    let seen = view.viewport.poses().seen(view.editor.scene().stage);
    let inside = seen.filter(|(_, body, pose)| {
        let middle = pose.bounds(body).and_then(|bounds| projection.to_page(bounds.center()));
        middle.is_some_and(|middle| rect.contains(middle))
    });
    let inside: std::collections::BTreeSet<_> = inside.map(|(_, body, _)| body.block).collect();
    let loose = view
        .workspace
        .things()
        .filter(|thing| !thing.start.is_locked && inside.contains(&thing.block));
    loose.map(|thing| thing.block).collect()
}

//! The handles that lift, turn, size and stretch what is selected.

use egui::{Id, Pos2, Stroke, Ui, vec2};
use glam::DVec3;
use runaway_editor::Action;
use runaway_editor::building::{Change, Stances};
use runaway_words::tr;

use super::super::knob;
use super::super::overlay::paint_box;
use super::super::projection::Projection;
use crate::view::View;
use crate::{icons, theme};

const TURN_STEP_DEGREES: f64 = 15.0;
/// Past this, the stage would be all lines.
const MOST_OUTLINED: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Handle {
    Lift,
    Turn,
    Size,
    /// An axis, and whether it is at the high end of that.
    Stretch(usize, bool),
}

#[derive(Default)]
pub struct Handles {
    /// The one that is being dragged, how things stood before, and where it was pressed.
    held: Option<(Handle, Stances, Pos2)>,
}

impl Handle {
    const ALL: [Self; 8] = {
        use Handle::*;
        [
            Stretch(0, false),
            Stretch(0, true),
            Stretch(1, true),
            Stretch(2, false),
            Stretch(2, true),
            Turn,
            Size,
            Lift,
        ]
    };

    fn label(self) -> String {
        match self {
            Self::Lift => tr!("build-handle-lift"),
            Self::Turn => tr!("build-handle-turn"),
            Self::Size => tr!("build-handle-size"),
            Self::Stretch(axis, _) => {
                tr!(
                    "build-handle-stretch",
                    side = tr!(["param-width", "param-height", "param-depth"][axis])
                )
            }
        }
    }

    /// The middle of the face that it stretches, or of the top.
    fn anchor(self, stances: &Stances) -> DVec3 {
        let mut shares = DVec3::splat(0.5);
        match self {
            Self::Stretch(axis, is_high) => shares[axis] = is_high.into(),
            Self::Lift | Self::Turn | Self::Size => shares.y = 1.0,
        }
        stances.point(shares)
    }

    /// Stretch handles are on the faces, and the others are in a row above the whole. `None` for one
    /// that would be in the way.
    fn place(self, stances: &Stances, projection: Projection, side: f32) -> Option<Pos2> {
        let page = |point: DVec3| projection.to_page(point.as_vec3());
        let (at, middle) = (page(self.anchor(stances))?, page(stances.point(DVec3::splat(0.5)))?);
        let column = match self {
            Self::Stretch(..) => {
                let is_prop = !stances.only()?.model.as_ref()?.is_creature()
                    || stances.only()?.start.is_solid;
                return (is_prop && at.distance(middle) > 0.6 * side)
                    .then(|| at + (at - middle).normalized() * 6.0);
            }
            Self::Turn => -1.0,
            Self::Lift => 0.0,
            Self::Size => 1.0,
        };
        let corners = (0..8_u8).filter_map(|bits| {
            page(stances.point(DVec3::from([1, 2, 4].map(|bit| f64::from(bits & bit > 0)))))
        });
        let top = corners.map(|corner| corner.y).fold(at.y, f32::min);
        let room = projection
            .rect
            .shrink2(vec2(3.0 * side, 0.0))
            .with_min_y(projection.rect.top() + 2.2 * side);
        projection.rect.contains(middle).then(|| {
            egui::pos2(
                at.x.max(room.left()).min(room.right()) + column * (side + 2.0),
                (top - side).max(room.top()),
            )
        })
    }

    fn change(
        self,
        stances: &Stances,
        view: &View<'_>,
        projection: Projection,
        [press, pointer]: [Pos2; 2],
    ) -> Change {
        let builder = view.editor.builder();
        let anchor = self.anchor(stances);
        let along = |way: DVec3| {
            let [from, to] = [press, pointer]
                .map(|point| projection.along(anchor, way, projection.to_view(point)));
            builder.snap(to - from)
        };
        let dragged = pointer - press;
        match self {
            Self::Lift => Change::Shift(DVec3::Y * along(DVec3::Y)),
            Self::Turn => {
                Change::Turn((f64::from(dragged.x) / TURN_STEP_DEGREES).round() * TURN_STEP_DEGREES)
            }
            Self::Size => Change::Scale(
                ((f64::from(dragged.x - dragged.y) / 120.0).exp2() * 20.0).round().max(1.0) / 20.0,
            ),
            Self::Stretch(axis, is_high) => {
                let side = if is_high { 1.0 } else { -1.0 };
                let [low, high] = stances.corners;
                let metres = (high - low)[axis] + along(stances.turn * DVec3::AXES[axis] * side);
                Change::Stretch { axis, side, metres }
            }
        }
    }

    fn icon(self) -> Option<&'static str> {
        match self {
            Self::Stretch(..) => None,
            Self::Lift => Some(icons::LIFT),
            Self::Turn => Some(icons::TURN_LEFT),
            Self::Size => Some(icons::RESIZE),
        }
    }
}

impl Handles {
    pub fn show(&mut self, ui: &Ui, view: &View<'_>, projection: Projection) {
        let Some(stances) = Stances::of(&view.selection.things(view.workspace), view.workspace)
        else {
            return;
        };
        let side = knob::side(view);
        let held = self.held.take();
        for handle in Handle::ALL {
            let is_held = held.as_ref().map(|(own, ..)| *own == handle);
            let place = handle.place(&stances, projection, side).filter(|_| is_held != Some(false));
            let Some(at) =
                place.or(ui.ctx().pointer_interact_pos().filter(|_| is_held == Some(true)))
            else {
                continue;
            };
            let (id, label) = (Id::unique(("handle", handle)), handle.label());
            if let Some([press, pointer]) = knob::show(ui, view, id, at, (handle.icon(), &label)) {
                let (_, before, press) = held.clone().unwrap_or((handle, stances.clone(), press));
                view.emit(Action::Adjust(before.changed(handle.change(
                    &before,
                    view,
                    projection,
                    [press, pointer],
                ))));
                self.held = Some((handle, before, press));
            }
        }
    }
}

/// One character alone has only its ring.
pub fn outline_selection(ui: &Ui, view: &View<'_>, projection: Projection) {
    let things = view.selection.things(view.workspace);
    let selected: std::collections::BTreeSet<_> = things.iter().map(|thing| thing.block).collect();
    let seen = view.viewport.poses().seen(view.editor.scene().stage);
    let is_outlined = |body: &runaway_runtime::Body| {
        selected.contains(&body.block) && (things.len() > 1 || !body.model.is_creature())
    };
    for (_, body, pose) in seen.filter(|(_, body, _)| is_outlined(body)).take(MOST_OUTLINED) {
        if let Some(bounds) = body.model.rest_bounds {
            paint_box(
                ui,
                projection,
                &bounds.oriented(&pose.world_from_part(0)),
                Stroke::new(1.5, theme::PRIMARY),
            );
        }
    }
}

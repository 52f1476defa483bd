//! A dial for an angle, which shows how far the joint can turn.

use egui::accesskit::Role;
use egui::{Align2, Pos2, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};
use glass_case::Limit;
use runaway_editor::sentence::number_label;
use runaway_program::table::Subject;
use runaway_program::{Block, Callee, Scope};
use runaway_words::tr;

use crate::theme;
use crate::view::View;

const STEP: f64 = 5.0;

/// The limit of the joint that the block turns.
pub fn limit(block: &Block, scope: &Scope<'_>) -> Limit {
    let found = block.statement().call().and_then(|call| {
        let Callee::Builtin(command) = scope.callee(call)? else { return None };
        let (Subject::Turning(axis), subject) =
            (command.subject, scope.guess(call.subject.as_ref()?))
        else {
            return None;
        };
        subject.known_part().and_then(|known| known.model.joint(known.part).limit(axis))
    });
    found.unwrap_or(Limit::FREE)
}

/// Zero is at the top, and positive is clockwise. Gives the new angle while it is being set.
pub fn show(ui: &mut Ui, view: &View<'_>, side: f32, degrees: f64, limit: Limit) -> Option<f64> {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo {
        value: Some(degrees),
        ..WidgetInfo::labeled(Role::Slider, true, tr!("slot-dial"))
    });
    let painter = ui.painter();
    let theme = view.theme;
    let radius = side / 2.0 - 20.0;
    let at = |degrees: f64, radius: f32| {
        let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
        rect.center() + vec2(sin as f32, -cos as f32) * radius
    };
    let arc = |from: f64, to: f64| -> Vec<Pos2> {
        (0..=48)
            .map(|step| {
                at(from + (to - from).clamp(-360.0, 360.0) * f64::from(step) / 48.0, radius)
            })
            .collect()
    };

    painter.circle_stroke(rect.center(), radius, Stroke::new(1.0, theme.line));
    painter.line(
        arc(limit.least().max(-180.0), limit.most().min(180.0)),
        Stroke::new(9.0, theme.accent_wash),
    );
    painter.line(arc(0.0, degrees), Stroke::new(4.0, theme.accent));
    for end in [limit.least(), limit.most()].into_iter().filter(|end| end.abs() <= 180.0) {
        painter.line_segment(
            [at(end, radius - 7.0), at(end, radius + 7.0)],
            Stroke::new(2.0, theme.quiet),
        );
        painter.text(
            at(end, radius + 15.0),
            Align2::CENTER_CENTER,
            number_label(end, None),
            theme::sans(10.0),
            theme.quiet,
        );
    }
    painter.line_segment([rect.center(), at(0.0, radius)], Stroke::new(1.0, theme.line));
    painter.line_segment([rect.center(), at(degrees, radius)], Stroke::new(2.0, theme.accent));
    painter.circle(at(degrees, radius), 7.0, theme.panel, Stroke::new(2.5, theme.accent));

    let towards = response
        .interact_pointer_pos()
        .filter(|_| response.is_pointer_button_down_on() || response.clicked())?
        - rect.center();
    let pointed = f64::from(towards.x.atan2(-towards.y).to_degrees());
    // Dragging goes on round past a half turn, so that a flip or a spin can be dialled.
    let whole_turns = if response.dragged() { ((degrees - pointed) / 360.0).round() } else { 0.0 };
    Some(((pointed + whole_turns * 360.0) / STEP).round() * STEP + 0.0)
}

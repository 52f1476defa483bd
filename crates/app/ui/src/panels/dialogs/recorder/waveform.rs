//! The sound as a picture: its level while it is recorded, and then the take between two handles.

use egui::accesskit::Role;
use egui::{
    Color32, CursorIcon, Id, Key, Modifiers, Rangef, Rect, Sense, Stroke, StrokeKind, Ui,
    WidgetInfo, pos2, vec2,
};
use runaway_editor::RecordAction;
use runaway_editor::recording::{Activity, Edge, LONGEST_SECONDS, Recorder, Take};
use runaway_words::tr;

use super::seconds_words;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{announce, focus_ring, hint, hold_arrows, take_key};

const HEIGHT: f32 = 96.0;
const HANDLE_WIDTH: f32 = 14.0;
const LIVE_COLUMNS: usize = 100;
/// How far an arrow key moves a handle. With Shift it is ten times as far.
const STEP_SECONDS: f64 = 0.05;

pub fn show(ui: &mut Ui, view: &View<'_>, recorder: &Recorder) {
    let theme = view.theme;
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    ui.painter().rect(rect, RADIUS, theme.control, theme.edge(false), StrokeKind::Inside);
    let inner = rect.shrink2(vec2(HANDLE_WIDTH, GAP));
    let longest = tr!("unit-seconds", number = LONGEST_SECONDS.to_string());
    let words = match (recorder.activity(), recorder.take()) {
        (Activity::Asking, _) => tr!("voice-asking"),
        (Activity::Recording(live), _) => {
            let levels = live.levels(LIVE_COLUMNS);
            columns(ui, inner, &levels, LIVE_COLUMNS, |_| theme.error);
            // The clock changes too often to be read aloud.
            announce(ui, id, rect, Role::Status, &tr!("voice-speak-now"));
            tr!("voice-clock", seconds = seconds_words(live.seconds()), longest = longest)
        }
        (Activity::Idle | Activity::Listening(_), Some(take)) => {
            trimmer(ui, view, inner, take, recorder.listened_seconds());
            tr!("voice-length", seconds = seconds_words(take.kept_seconds()))
        }
        (Activity::Idle | Activity::Listening(_), None) => {
            columns(ui, inner, &[0.0; LIVE_COLUMNS], LIVE_COLUMNS, |_| theme.quiet);
            tr!("voice-how")
        }
    };
    hint(ui, &words);
}

/// `color` is given the middle of a column. There is room for `count` of them.
fn columns(ui: &Ui, rect: Rect, heights: &[f32], count: usize, color: impl Fn(f32) -> Color32) {
    let each = rect.width() / count as f32;
    for (index, height) in heights.iter().enumerate() {
        let middle = pos2(rect.left() + (index as f32 + 0.5) * each, rect.center().y);
        let size = vec2(each * 0.7, (height.min(1.0) * rect.height()).max(2.0));
        ui.painter().rect_filled(Rect::from_center_size(middle, size), 1.0, color(middle.x));
    }
}

fn trimmer(ui: &Ui, view: &View<'_>, rect: Rect, take: &Take, listened: Option<f64>) {
    let theme = view.theme;
    let seconds_a_point = take.seconds().max(1e-3) / f64::from(rect.width().max(1.0));
    let x = |seconds: f64| rect.left() + (seconds / seconds_a_point) as f32;
    let [start, end] = [Edge::Start, Edge::End].map(|edge| take.edge_seconds(edge));
    let kept = Rangef::new(x(start), x(end));
    let tall = rect.y_range().expand(GAP);
    ui.painter().rect_filled(Rect::from_x_y_ranges(kept, tall), 0.0, theme.accent_wash);
    let color = |x| if kept.contains(x) { theme.accent } else { theme.quiet.gamma_multiply(0.5) };
    columns(ui, rect, take.peaks(), take.peaks().len(), color);
    if let Some(seconds) = listened {
        ui.painter().vline(x((start + seconds).min(end)), tall, Stroke::new(2.0, theme.text));
    }

    // Each stands outside what is kept, and reaches no further in than the middle, so that both
    // can be taken hold of however close they are.
    let reach = (view.theme.row() - HANDLE_WIDTH).min(kept.span() / 2.0);
    let handles =
        [(Edge::Start, kept.min - HANDLE_WIDTH, [0.0, reach]), (Edge::End, kept.max, [reach, 0.0])];
    for (edge, left, [more_left, more_right]) in handles {
        let grip = Rect::from_x_y_ranges(left..=left + HANDLE_WIDTH, tall);
        let target = grip.with_min_x(grip.left() - more_left).with_max_x(grip.right() + more_right);
        if let Some(seconds) = handle(ui, [grip, target], take, edge, seconds_a_point) {
            view.emit(RecordAction::Trim(edge, seconds));
        }
    }
}

/// Gives the time that it has been moved to.
fn handle(
    ui: &Ui,
    [grip, target]: [Rect; 2],
    take: &Take,
    edge: Edge,
    seconds_a_point: f64,
) -> Option<f64> {
    let id = Id::unique(("trim handle", edge));
    let now = take.edge_seconds(edge);
    let name = if edge == Edge::Start { tr!("voice-start") } else { tr!("voice-end") };
    let response = ui
        .interact(target, id, Sense::drag())
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo {
        value: Some((now * 100.0).round() / 100.0),
        ..WidgetInfo::labeled(Role::Slider, true, &name)
    });
    ui.painter().rect_filled(grip, 4.0, theme::PRIMARY);
    let notch = Rangef::point(grip.center().y).expand(10.0);
    ui.painter().vline(grip.center().x, notch, Stroke::new(2.0, theme::ON_COLOR));
    focus_ring(ui, &response, grip.expand2(vec2(3.0, 0.0)));

    // From where it was taken hold of, so that it does not jump to the pointer or drift from it.
    if response.drag_started() {
        response.request_focus();
        ui.data_mut(|data| data.insert_temp(id, now));
    }
    if let Some(moved) = response.total_drag_delta() {
        let before = ui.data(|data| data.get_temp(id)).unwrap_or(now);
        return Some(before + f64::from(moved.x) * seconds_a_point);
    }
    if !response.has_focus() {
        return None;
    }
    hold_arrows(&response);
    let steps = [
        (Key::ArrowLeft, -STEP_SECONDS),
        (Key::ArrowDown, -STEP_SECONDS),
        (Key::ArrowRight, STEP_SECONDS),
        (Key::ArrowUp, STEP_SECONDS),
        (Key::Home, -take.seconds()),
        (Key::End, take.seconds()),
    ];
    steps.into_iter().find_map(|(key, step)| {
        let mut sizes = [(Modifiers::NONE, 1.0), (Modifiers::SHIFT, 10.0)].into_iter();
        let (_, times) = sizes.find(|&(modifiers, _)| take_key(ui, modifiers, key))?;
        Some(now + step * times)
    })
}

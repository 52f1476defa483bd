//! The timeline: a ruler, the bars and the playhead, and dragging on them.

use egui::accesskit::Role;
use egui::text::LayoutJob;
use egui::{
    Align2, CursorIcon, Id, Key, Modifiers, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
    WidgetInfo, pos2, vec2,
};
use runaway_editor::player::{Span, State};
use runaway_editor::{Action, PlayAction};
use runaway_runtime::{Input, Moment, Outcome, Time, Timeline, number_words};
use runaway_words::tr;

use super::bars::Bars;
use super::{ZOOM_STEP, clock, zoom};
use crate::kept::{keep, pointed_frame};
use crate::theme::{self, RADIUS};
use crate::view::View;
use crate::widgets::{announce, focus_ring, hold_arrows, is_mirrored, take_key};

const RULER_HEIGHT: f32 = 15.0;
/// A shorter timeline has no ruler, and keeps its room for the bars.
const LEAST_RULED_HEIGHT: f32 = 48.0;
/// Above the bars, for the playhead's knob and the marks of presses.
const MARK_HEIGHT: f32 = 6.0;
const SIDE_MARGIN: f32 = 8.0;
const LEAST_MARK_SPACING: f32 = 56.0;
/// An arrow key moves the playhead by about this share of what is in view.
const KEY_SHARE: f64 = 0.02;

#[derive(Default)]
pub struct Strip {
    bars: Bars,
    /// What was in view when the drag began. It holds still under the pointer, even if the run
    /// grows.
    dragged_over: Option<Span>,
    /// As it was last painted.
    scale: Option<Scale>,
}

/// Where times fall on screen.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub span: Span,
    /// The room for the bars.
    pub rect: Rect,
}

impl Scale {
    pub fn x(self, time: Time) -> f32 {
        self.rect.left() + self.span.share_at(time).clamp(-0.1, 1.1) as f32 * self.rect.width()
    }

    fn share(self, x: f32) -> f64 {
        f64::from((x - self.rect.left()) / self.rect.width().max(1.0))
    }

    pub fn time(self, x: f32) -> Time {
        self.span.time_at(self.share(x))
    }

    /// A round number of seconds that is at least `points` wide.
    fn round_seconds(self, points: f32) -> f64 {
        let least = self.span.length * f64::from(points / self.rect.width().max(1.0));
        let power = 10_f64.powf(least.log10().floor());
        [1.0, 2.0, 5.0]
            .into_iter()
            .map(|digit| digit * power)
            .find(|&seconds| seconds >= least)
            .unwrap_or(10.0 * power)
    }
}

pub(super) fn id() -> Id {
    Id::unique("timeline")
}

impl Strip {
    /// Hears the pointer and the keys. It goes by the last frame's layout, so that it can be called
    /// before time passes.
    pub fn steer(&mut self, ui: &Ui, view: &View<'_>) {
        if let Some((scale, response)) = self.scale.take().zip(ui.ctx().read_response(id())) {
            steer(
                ui,
                view,
                &response,
                Scale { span: self.dragged_over.unwrap_or(view.player.span()), ..scale },
            );
            self.slide_at_edge(ui, view, &response, scale);
        }
    }

    /// A drag past either end of a zoomed timeline takes it along, by the length of the view each
    /// second.
    fn slide_at_edge(&mut self, ui: &Ui, view: &View<'_>, response: &Response, scale: Scale) {
        let span = view.player.span();
        let is_held = response.dragged() && ui.input(|input| input.multi_touch().is_none());
        let share = response
            .interact_pointer_pos()
            .filter(|_| is_held)
            .map(|pointer| scale.share(pointer.x));
        if let Some(share) =
            share.filter(|share| !(0.0..=1.0).contains(share) && span != view.player.whole_span())
        {
            let seconds = f64::from(ui.input(|input| input.stable_dt).min(0.1));
            view.emit(PlayAction::Zoom(Some(span.slid(seconds.copysign(share)))));
            self.dragged_over = None;
            ui.ctx().request_repaint();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>) {
        let player = view.player;
        let theme = view.theme;
        let response = ui.interact(rect, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo {
            value: Some(player.moment().time.seconds()),
            ..WidgetInfo::labeled(Role::Slider, true, tr!("time-name"))
        });
        self.dragged_over = response.dragged().then(|| self.dragged_over.unwrap_or(player.span()));
        let has_ruler = rect.height() >= LEAST_RULED_HEIGHT;
        let inner = rect.shrink2(vec2(SIDE_MARGIN, 3.0));
        let scale = Scale {
            span: self.dragged_over.unwrap_or(player.span()),
            rect: inner
                .with_min_y(rect.top() + if has_ruler { RULER_HEIGHT + 1.0 } else { MARK_HEIGHT }),
        };
        ui.painter().rect_filled(rect, RADIUS, theme.control);
        let painter = ui.painter().with_clip_rect(rect.shrink2(vec2(2.0, 0.0)));
        let mut pointed = None;
        if let Some(timeline) = player.timeline() {
            let pointer = response.hover_pos().or(response.interact_pointer_pos());
            let span = [scale.span.start, scale.span.length].map(f64::to_bits);
            let known = (player.revision, timeline.known().0, timeline.furthest().work());
            keep(ui, view, ("bars", rect, (span, known, pointed_frame(ui, rect))), |ui| {
                if has_ruler {
                    ruler(&painter, rect, scale, view);
                }
                pointed = self.bars.show(ui, &painter, scale, view, pointer);
            });
            let pressed = inputs(ui, &painter, scale, view, timeline, pointer);
            marks(&painter, rect, scale, view, timeline);
            if let Some((time, input)) = pressed {
                pointed = None;
                if response.clicked() {
                    view.emit(PlayAction::Seek(Moment::after(time)));
                } else if !response.dragged() && !theme.is_touch {
                    response.clone().on_hover_text_at_pointer(describe_input(view, time, &input));
                }
            }
        }
        let note = match player.timeline() {
            None => Some(tr!("time-cannot-run")),
            Some(_) if player.is_outdated() => Some(tr!("time-outdated")),
            Some(_) if player.is_catching_up() => Some(tr!("time-catching-up")),
            Some(timeline) if timeline.ending().is_some_and(|(end, _)| end == Time::ZERO) => {
                Some(tr!("time-empty"))
            }
            Some(_) => None,
        };
        if let Some(note) = note.filter(|_| !view.workspace.is_loading()) {
            let width = rect.width() - 24.0;
            let mut job = LayoutJob::simple(note.clone(), theme::small(), theme.quiet, width);
            job.wrap.max_rows = 2;
            let galley = painter.layout_job(job);
            let plate = Rect::from_center_size(rect.center(), galley.size());
            painter.rect_filled(plate.expand2(vec2(4.0, 1.0)), 6.0, theme.control);
            painter.galley(plate.min, galley, theme.quiet);
            announce(ui, Id::unique("timeline note"), plate, Role::Label, &note);
        }
        if response.clicked() || response.drag_started() {
            response.request_focus();
        }
        if view.is_by_keyboard {
            focus_ring(ui, &response, rect);
        }
        self.scale = Some(scale);
        if response.has_focus() {
            hold_arrows(&response);
        }
        if let Some(bar) = pointed {
            if response.clicked() && bar.count == 1 {
                view.emit(Action::Reveal(bar.block));
            } else if !response.dragged() && !theme.is_touch {
                response.clone().on_hover_text_at_pointer(super::bars::describe(view, &bar));
            }
        }
        response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    }
}

fn ruler(painter: &egui::Painter, rect: Rect, scale: Scale, view: &View<'_>) {
    let step = scale.round_seconds(LEAST_MARK_SPACING);
    let first = (scale.span.start / step).ceil();
    for seconds in (0..60)
        .map(|mark| (first + f64::from(mark)) * step)
        .take_while(|&seconds| Time::from_seconds(seconds) <= scale.span.last())
    {
        let x = scale.x(Time::from_seconds(seconds));
        painter.vline(x, rect.top() + 3.0..=rect.bottom(), Stroke::new(1.0, view.theme.line));
        let label = tr!(
            "unit-seconds",
            number = runaway_words::decimal(&number_words((seconds * 1e6).round() / 1e6))
        );
        let galley = painter.layout_no_wrap(label, theme::sans(10.5), view.theme.quiet);
        if x + 4.0 + galley.size().x < rect.right() {
            painter.galley(pos2(x + 4.0, rect.top() + 1.0), galley, view.theme.quiet);
        }
    }
}

fn describe_input(view: &View<'_>, time: Time, input: &Input) -> String {
    match input {
        Input::Press(key) | Input::Release(key) => {
            tr!("time-pressed", key = key.name().into_owned(), time = clock(time))
        }
        Input::Pointer { .. } => tr!("time-pointed", time = clock(time)),
        Input::Stick(_) => tr!("time-steered", time = clock(time)),
        Input::Button(text) => tr!("time-button", text = **text, time = clock(time)),
        Input::Answer(text) | Input::Reply(text) => {
            tr!("time-answered", text = **text, time = clock(time))
        }
        Input::ClickCopy(..) => tr!("time-clicked-copy", time = clock(time)),
        Input::Click(part) => match view.workspace.set_up.bodies().get(part.body()) {
            Some(body) => tr!("time-clicked", name = body.name, time = clock(time)),
            None => tr!("time-clicked-copy", time = clock(time)),
        },
    }
}

/// Of a drag or a push of the stick, only its start is.
fn is_marked(inputs: &[(Time, Input)], index: usize) -> bool {
    let held = |input: &Input| match *input {
        Input::Pointer { is_pressed, .. } => Some(is_pressed),
        Input::Stick(tilt) => Some(tilt != [0, 0]),
        _ => None,
    };
    let input = &inputs[index].1;
    let is_alike = |other: &&Input| std::mem::discriminant(*other) == std::mem::discriminant(input);
    let before = || inputs[..index].iter().rev().map(|(_, other)| other).find(is_alike);
    let was_held = || before().and_then(held) == Some(true);
    input.is_deed() && !(held(input).is_some() && was_held())
}

/// Marks the presses, clicks and answers that were recorded, and gives the one at `pointer`.
fn inputs(
    ui: &Ui,
    painter: &egui::Painter,
    scale: Scale,
    view: &View<'_>,
    timeline: &Timeline,
    pointer: Option<Pos2>,
) -> Option<(Time, Input)> {
    let inputs = timeline.inputs();
    let mut from = scale.span.first();
    let mut pointed = None;
    loop {
        let first = inputs.partition_point(|&(time, _)| time < from);
        let mut shown =
            (first..inputs.len()).take_while(|&index| inputs[index].0 <= scale.span.last());
        let Some((time, input)) =
            shown.find(|&index| is_marked(inputs, index)).map(|index| &inputs[index])
        else {
            return pointed;
        };
        let time = *time;
        let tip = pos2(scale.x(time), scale.rect.top());
        let corners = vec![tip + vec2(-4.0, -MARK_HEIGHT), tip + vec2(4.0, -MARK_HEIGHT), tip];
        let area = Rect::from_points(&corners).expand(3.0);
        painter.add(Shape::convex_polygon(corners, view.theme.warning, Stroke::NONE));
        if is_mirrored(ui.ctx()) {
            announce(
                ui,
                Id::unique(("input", time.0)),
                area,
                Role::Image,
                &describe_input(view, time, input),
            );
        }
        if pointer.is_some_and(|pointer| area.contains(pointer)) {
            pointed = Some((time, input.clone()));
        }
        from = scale.time(tip.x + 3.0).max(time + Time::UNIT);
    }
}

/// An error that ends the run, and the playhead.
fn marks(painter: &egui::Painter, rect: Rect, scale: Scale, view: &View<'_>, timeline: &Timeline) {
    if let Some((end, Outcome::Failed(_))) = timeline.ending() {
        painter.text(
            pos2(scale.x(end) - 2.0, rect.top() + 1.0),
            Align2::RIGHT_TOP,
            crate::icons::WARNING,
            theme::sans(13.0),
            view.theme.error,
        );
        painter.vline(scale.x(end), rect.y_range(), Stroke::new(3.0, view.theme.error));
    }
    let now = timeline.ending().map_or(Time::NEVER, |(end, _)| end).min(view.player.moment().time);
    let color =
        if view.player.state() == State::Stopped { view.theme.quiet } else { view.theme.accent };
    painter.vline(scale.x(now), rect.y_range(), Stroke::new(4.5, view.theme.control));
    painter.vline(scale.x(now), rect.y_range(), Stroke::new(2.5, color));
    painter.circle_filled(pos2(scale.x(now), rect.top() + 6.0), 5.5, color);
}

fn steer(ui: &Ui, view: &View<'_>, response: &Response, scale: Scale) {
    let seek = |moment: Moment| {
        if moment != view.player.moment() || view.player.state() != State::Paused {
            view.emit(PlayAction::Seek(moment));
        }
    };
    // Round times read well, and land on the instants at which commands start and end.
    let seek_near = |seconds: f64, points: f32| {
        let step = scale.round_seconds(points);
        let time = Time::from_seconds((seconds / step).round() * step);
        seek(if time > Time::ZERO { Moment::after(time) } else { Moment::START });
    };
    let pinch = ui
        .input(|input| input.multi_touch())
        .filter(|pinch| response.rect.contains(pinch.start_pos));
    if let Some(pointer) = response
        .interact_pointer_pos()
        .filter(|_| pinch.is_none() && (response.clicked() || response.dragged()))
    {
        match scale.share(pointer.x) {
            1.0.. => seek(Moment::after(scale.span.last())),
            _ => seek_near(scale.time(pointer.x.max(scale.rect.left())).seconds(), 1.0),
        }
    }
    if let Some(center) = pinch.map(|pinch| pinch.center_pos).or(response.hover_pos()) {
        let (factor, scroll) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta()));
        let slide =
            pinch.map_or(scroll.x, |pinch| pinch.translation_delta.x) / scale.rect.width().max(1.0);
        let factor = f64::from(factor * (scroll.y * 0.004).exp());
        if factor != 1.0 || slide != 0.0 {
            view.emit(PlayAction::Zoom(Some(
                scale.span.zoomed(factor, scale.share(center.x)).slid(f64::from(-slide)),
            )));
        }
    }
    if !response.has_focus() {
        return;
    }
    let key = |key| take_key(ui, Modifiers::NONE, key);
    let points = scale.rect.width() * KEY_SHARE as f32;
    for (arrow, way) in [(Key::ArrowLeft, -1.0), (Key::ArrowRight, 1.0)] {
        if key(arrow) {
            seek_near(
                view.player.moment().time.seconds() + way * scale.round_seconds(points),
                points,
            );
        }
    }
    for (pressed, factor) in [(Key::ArrowUp, ZOOM_STEP), (Key::ArrowDown, 1.0 / ZOOM_STEP)] {
        if key(pressed) {
            zoom(view, factor);
        }
    }
    if key(Key::Home) {
        seek(Moment::START);
    } else if key(Key::End) {
        seek(Moment::after(view.player.whole_span().last()));
    }
}

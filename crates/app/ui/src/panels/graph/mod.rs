//! The graph under the program, in which a curve's or a path's points are added, dragged and
//! deleted.

mod landmarks;
mod plot;

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Id, Key, Modifiers, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};
use glam::{DVec2, dvec2};
use runaway_curve::Kind;
use runaway_editor::Action;
use runaway_editor::preview::Hovered;
use runaway_editor::sentence::{
    Drawing, Plotted, Slot, choice_label, number_label, snapped, written,
};
use runaway_program::table::{self, Choice, Unit};
use runaway_program::{Block, BlockId, Expr, ExprKind, Scope, Step};
use runaway_words::tr;

use self::landmarks::Landmarks;
use self::plot::Plot;
use crate::view::View;
use crate::widgets::{
    Button, Tone, announce, card, focus_ring, heading, hold_arrows, menu, menu_item, swatch,
    take_key,
};
use crate::{icons, theme};

const SAMPLES: usize = 240;

pub struct Graph {
    pub block: BlockId,
    /// Where the points are in the block.
    slot: Slot,
    selected: usize,
    /// While a point is dragged, the graph's scales hold still.
    held: Option<Plot>,
    landmarks: Landmarks,
    takes_focus: bool,
}

impl Graph {
    pub fn new(block: BlockId, slot: Slot) -> Self {
        Self {
            block,
            slot,
            selected: 0,
            held: None,
            landmarks: Landmarks::default(),
            takes_focus: true,
        }
    }

    /// Turns to the selected block, if that is another with points to show.
    fn follow_selection(&mut self, view: &View<'_>) -> Option<()> {
        let (block, scope) =
            view.workspace.scope_at(view.selection.current().filter(|&id| id != self.block)?)?;
        let call = block.statement().call()?;
        let place = usize::from(Drawing::of(call, &scope)?.plotted != Plotted::Path);
        let path = vec![Step::Child(0), scope.callee(call)?.bind(call).step(call, place)];
        *self =
            Self { takes_focus: false, ..Self::new(block.id, Slot { path, ..self.slot.clone() }) };
        Some(())
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>) -> bool {
        self.follow_selection(view);
        let Some((block, scope)) = view.workspace.scope_at(self.block) else { return false };
        let Some((call, shown)) = block
            .statement()
            .call()
            .and_then(|call| Some((call, Drawing::of(call, &scope)?.with_ends_joined())))
        else {
            return false;
        };
        let is_path = shown.plotted == Plotted::Path;
        if is_path && self.held.is_none() {
            self.landmarks.keep_current(view.workspace, self.block, call.subject.as_ref());
        }
        self.selected = self.selected.min(shown.points.len() - 1);
        let mut ui = card(ui, rect, &tr!("graph-region"));
        let mut is_open = true;
        let mut drawing = shown.clone();
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        heading(&mut ui, &if is_path { tr!("graph-path") } else { tr!("graph-curve") }, |ui| {
            is_open = !Button::icon_only(icons::CLOSE, &tr!("graph-close"))
                .tone(Tone::Bare)
                .show(ui)
                .clicked();
            self.style(ui, view, block, &shown);
        });
        let is_dragged = ui.horizontal(|ui| self.fields(ui, view, &mut drawing)).inner;
        let room = ui.available_rect_before_wrap();
        let room = Rect::from_min_max(room.min + vec2(44.0, 2.0), room.max - vec2(6.0, 16.0));
        if room.width() > 20.0 && room.height() > 20.0 {
            let line = shown.line(self.landmarks.start, SAMPLES);
            let all = shown
                .points
                .iter()
                .map(|point| point.at)
                .chain(line.iter().copied())
                .chain(is_path.then_some(self.landmarks.start));
            let plot = self.held.unwrap_or_else(|| Plot::around(room, shown.plotted, all));
            plot.paint_grid(ui.painter(), view.theme);
            self.paint(&ui, view, &plot, (&shown, &line), (block, &scope));
            is_open &= self.handles(&ui, view, &plot, &mut drawing);
        }
        if drawing.points != shown.points {
            let edit = self.slot.fill(block, written(&drawing.points));
            view.emit(if is_dragged || self.held.is_some() {
                Action::Adjust(edit)
            } else {
                edit.into()
            });
        }
        is_open
    }

    /// The kind, and whether it wraps.
    fn style(&self, ui: &mut Ui, view: &View<'_>, block: &Block, drawing: &Drawing) {
        let set = |keyword: &str, value: Expr| {
            let slot = Slot {
                path: vec![Step::Child(0), Step::Keyword(keyword.into())],
                ..self.slot.clone()
            };
            view.emit(slot.fill(block, value));
        };
        if Button::new(&tr!("graph-wrap"))
            .icon(icons::LOOP)
            .chosen(drawing.wraps)
            .show(ui)
            .clicked()
        {
            set("wrap", ExprKind::Bool(!drawing.wraps).into());
        }
        let words = Choice::CurveKind.words();
        if let Some(own) = Kind::ALL
            .iter()
            .position(|&kind| kind == drawing.kind && drawing.plotted != Plotted::Path)
        {
            let label = choice_label(Choice::CurveKind, words[own]);
            menu(
                &Button::new(&label)
                    .caret()
                    .show(ui)
                    .accessible_name(tr!("graph-kind", kind = label)),
                200.0,
                |ui| {
                    for (index, word) in words.iter().enumerate() {
                        if menu_item(
                            ui,
                            &choice_label(Choice::CurveKind, word),
                            if index == own { icons::CHECK } else { "" },
                            true,
                        )
                        .clicked()
                        {
                            set("kind", Choice::CurveKind.spell(word));
                        }
                    }
                },
            );
        }
    }

    /// The selected point's numbers, and the buttons that do without a pointer. Returns whether a
    /// number is being dragged.
    fn fields(&mut self, ui: &mut Ui, view: &View<'_>, drawing: &mut Drawing) -> bool {
        let count = drawing.points.len();
        let mut is_dragged = false;
        for (icon, label, step) in
            [(icons::LEFT, tr!("graph-previous"), count - 1), (icons::RIGHT, tr!("graph-next"), 1)]
        {
            if Button::icon_only(icon, &label).tone(Tone::Bare).show(ui).clicked() {
                self.selected = (self.selected + step) % count;
            }
        }
        let names = match drawing.plotted {
            Plotted::Path => [(tr!("param-x"), Unit::Metres), (tr!("param-z"), Unit::Metres)],
            plotted => [(tr!("graph-time"), Unit::Seconds), (tr!("graph-value"), plotted.unit())],
        };
        let point = drawing.points[self.selected].clone();
        for (axis, (name, unit)) in
            names.into_iter().enumerate().take(if point.colour.is_some() { 1 } else { 2 })
        {
            if let Some((number, by_drag)) = view.number_field(ui, &name, point.at[axis], unit) {
                drawing.move_point(
                    self.selected,
                    if axis == 0 { point.at.with_x(number) } else { point.at.with_y(number) },
                );
                is_dragged = by_drag;
            }
        }
        if let Some(label) = point.colour.map(|colour| choice_label(Choice::Colour, &colour)) {
            menu(
                &Button::new(&label).caret().show(ui).accessible_name(tr!(
                    "slot-label",
                    what = tr!("param-colour"),
                    text = label
                )),
                180.0,
                |ui| {
                    for word in
                        Choice::Colour.words().iter().filter(|word| table::colour(word).is_some())
                    {
                        let row = menu_item(ui, &choice_label(Choice::Colour, word), "", true);
                        swatch(ui, row.rect, Choice::Colour, word);
                        if row.clicked() {
                            drawing.paint_point(self.selected, word);
                        }
                    }
                },
            );
        }
        if Button::icon_only(icons::PLUS, &tr!("graph-add")).show(ui).clicked() {
            self.selected = drawing
                .add_point(drawing.place_after(self.selected), self.selected)
                .unwrap_or(self.selected);
        }
        if Button::icon_only(icons::TRASH, &tr!("graph-delete"))
            .enabled(drawing.can_spare_a_point())
            .destroys(ui)
        {
            self.delete(drawing);
        }
        is_dragged
    }

    fn delete(&mut self, drawing: &mut Drawing) {
        if drawing.can_spare_a_point() {
            drawing.points.remove(self.selected);
            self.selected = self.selected.saturating_sub(1);
        }
    }

    fn paint(
        &self,
        ui: &Ui,
        view: &View<'_>,
        plot: &Plot,
        (drawing, line): (&Drawing, &[DVec2]),
        (block, scope): (&Block, &Scope<'_>),
    ) {
        let painter = ui.painter().with_clip_rect(plot.rect.intersect(ui.clip_rect()));
        let theme = view.theme;
        let subject = block
            .statement()
            .call()
            .and_then(|call| call.subject.as_ref())
            .map(|subject| scope.guess(subject));
        if let (Plotted::Angle(axis), Some(known)) =
            (drawing.plotted, subject.as_ref().and_then(|kind| kind.known_part()))
            && let Some(limit) =
                known.model.joint(known.part).limit(axis).filter(|limit| limit.most().is_finite())
        {
            let [low, high] =
                [limit.least(), limit.most()].map(|degrees| plot.place(DVec2::splat(degrees)).y);
            for beyond in [plot.rect.with_min_y(low), plot.rect.with_max_y(high)]
                .into_iter()
                .filter(Rect::is_positive)
            {
                painter.rect_filled(beyond, 0.0, theme.error.gamma_multiply(0.12));
                painter.text(
                    beyond.right_center() - vec2(6.0, 0.0),
                    Align2::RIGHT_CENTER,
                    tr!("graph-limit"),
                    theme::sans(11.0),
                    theme.error,
                );
            }
        }
        if drawing.plotted == Plotted::Path {
            self.landmarks.paint(ui, &painter, plot, theme);
        }
        let places: Vec<Pos2> = line.iter().map(|&point| plot.place(point)).collect();
        if matches!(drawing.kind, Kind::Bezier | Kind::BSpline | Kind::Subdivision) {
            painter.line(
                drawing.points.iter().map(|point| plot.place(point.at)).collect(),
                Stroke::new(1.0, theme.quiet),
            );
        }
        painter.line(places.clone(), Stroke::new(2.5, theme.accent));
        for (pair, colour) in
            places.windows(2).zip(drawing.colours(line).into_iter().map(theme::color))
        {
            painter.rect_filled(
                Rect::from_two_pos(pair[0], pair[1]).expand2(vec2(0.5, plot.rect.height() * 0.25)),
                0.0,
                colour,
            );
        }
        if let Some((share, last)) =
            view.player.lit.get(&self.block).copied().flatten().zip(line.last())
        {
            let at = match drawing.plotted {
                Plotted::Path => places[(share * SAMPLES as f32) as usize],
                _ => {
                    let time = f64::from(share) * last.x;
                    let at = plot.place(dvec2(
                        time,
                        line[line.partition_point(|point| point.x < time).min(SAMPLES)].y,
                    ));
                    painter.vline(at.x, plot.rect.y_range(), Stroke::new(2.0, theme::RUNNING));
                    at
                }
            };
            painter.circle(at, 5.0, theme::RUNNING, Stroke::new(1.5, theme::INK));
            announce(
                ui,
                Id::unique("graph playhead"),
                Rect::from_center_size(at, Vec2::splat(2.0)),
                Role::Image,
                &tr!("graph-playhead"),
            );
        }
    }

    /// Returns false if Escape was pressed on a point.
    fn handles(&mut self, ui: &Ui, view: &View<'_>, plot: &Plot, drawing: &mut Drawing) -> bool {
        let ground =
            ui.interact(plot.rect.expand(12.0), Id::unique("graph"), Sense::click_and_drag());
        ground.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("graph-help")));
        hold_arrows(&ground);
        focus_ring(ui, &ground, plot.rect);
        let reach = view.theme.row() / 2.0;
        let under = |drawing: &Drawing, place: Pos2| {
            let each =
                drawing.points.iter().map(|point| plot.place(point.at).distance(place)).enumerate();
            each.filter(|&(_, distance)| distance < reach)
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(index, _)| index)
        };
        if ground.hover_pos().is_some_and(|place| under(drawing, place).is_some()) {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        let pressed =
            ui.input(|input| input.pointer.press_origin()).or(ground.interact_pointer_pos());
        if let Some(place) = pressed.filter(|_| {
            ground.drag_started() || ground.clicked() && ground.interact_pointer_pos().is_some()
        }) {
            let hit = under(drawing, place)
                .or_else(|| drawing.add_point(plot.point(place), self.selected));
            self.selected = hit.unwrap_or(self.selected);
            self.takes_focus = true;
            self.held = hit.filter(|_| ground.drag_started()).map(|_| *plot);
        }
        match ground.interact_pointer_pos().filter(|_| ground.dragged() && self.held.is_some()) {
            Some(place) => drawing.move_point(self.selected, plot.point(place)),
            None => self.held = None,
        }
        if std::mem::take(&mut self.takes_focus) {
            ground.request_focus();
        }
        if ground.contains_pointer() && self.held.is_none() && drawing.plotted == Plotted::Path {
            view.hover(Hovered::Placed(self.block));
        }
        self.keys(ui, &ground, plot, drawing);
        for (index, point) in drawing
            .points
            .iter()
            .enumerate()
            .filter(|&(index, _)| index == self.selected || drawing.points.len() <= 100)
        {
            let at = plot.place(point.at);
            let is_selected = index == self.selected;
            let fill = point.colour.as_deref().and_then(table::colour).map(theme::color);
            let fill =
                fill.unwrap_or(if is_selected { view.theme.accent } else { view.theme.panel });
            ui.painter().circle(
                at,
                if is_selected { 7.5 } else { 5.5 },
                fill,
                Stroke::new(2.0, if is_selected { view.theme.text } else { view.theme.accent }),
            );
            let first = number_label(
                point.at.x,
                Some(if drawing.plotted == Plotted::Path { Unit::Metres } else { Unit::Seconds }),
            );
            let second = point
                .colour
                .clone()
                .unwrap_or_else(|| number_label(point.at.y, Some(drawing.plotted.unit())));
            let words = tr!("graph-point", place = index + 1, first = first, second = second);
            announce(
                ui,
                Id::unique(("graph point", index)),
                Rect::from_center_size(at, Vec2::splat(12.0)),
                if is_selected { Role::Status } else { Role::Image },
                &words,
            );
        }
        !(ground.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)))
    }

    fn keys(&mut self, ui: &Ui, ground: &Response, plot: &Plot, drawing: &mut Drawing) {
        let key = |key| ground.has_focus() && take_key(ui, Modifiers::NONE, key);
        let up = if drawing.plotted == Plotted::Path { DVec2::NEG_Y } else { DVec2::Y };
        for (_, way) in [
            (Key::ArrowLeft, DVec2::NEG_X),
            (Key::ArrowRight, DVec2::X),
            (Key::ArrowUp, up),
            (Key::ArrowDown, -up),
        ]
        .into_iter()
        .filter(|(own, _)| key(*own))
        {
            drawing.move_point(
                self.selected,
                (drawing.points[self.selected].at + way * plot.step())
                    .map(|number| snapped(number, 1e-6)),
            );
        }
        if key(Key::Delete) || key(Key::Backspace) {
            self.delete(drawing);
        }
    }
}

/// Whether plain keys are the graph's.
pub fn has_focus(context: &egui::Context) -> bool {
    context.memory(|memory| memory.has_focus(Id::unique("graph")))
}

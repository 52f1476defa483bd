//! What is drawn flat over the scene: bubbles, the title, variables, boxes, and keys for fingers.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, Event, Id, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, TouchPhase, Ui, Vec2, WidgetInfo, pos2,
    vec2,
};
use glam::{Affine3A, Vec3};
use glass_case::{Axis, Bounds};
use runaway_program::table::{Category, Choice};
use runaway_runtime::{Body, Bubble, Input, Key};
use runaway_words::tr;

use super::{StagePanel, pointer};
use crate::actions::Action;
use crate::blocks::word_label;
use crate::icons;
use crate::player::State;
use crate::theme::{self, GAP, RADIUS, category_color};
use crate::view::View;
use crate::widgets::{announce, one_line};

/// Past these, the stage would be all bubbles or all lines.
const MOST_BUBBLES: usize = 20;
const MOST_BOXED: usize = 60;
const MOST_LETTERS: usize = 300;
const KEY_SIDE: f32 = 56.0;

fn cut_short(text: &str) -> String {
    text.char_indices().nth(MOST_LETTERS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

impl StagePanel {
    pub(super) fn overlay(&mut self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let (stage, time) = view.player.scene(view.workspace);
        let bodies = || stage.bodies().iter().enumerate();
        if self.shows_boxes {
            bodies().take(MOST_BOXED).for_each(|(index, body)| self.boxes_and_axes(ui, rect, view, index, body));
        }
        let handle = self.frame.borrow().ring.and_then(|ring| self.on_screen(rect, pointer::handle(ring)));
        if let Some(handle) = handle {
            announce(
                ui,
                Id::unique("turn handle"),
                Rect::from_center_size(handle, Vec2::splat(20.0)),
                Role::Image,
                &tr!("stage-turn"),
            );
        }
        for (index, body) in bodies().take(MOST_BOXED) {
            let Some(bounds) = self.screen_bounds(rect, index, body) else { continue };
            announce(ui, Id::unique(("figure", index)), bounds, Role::Image, &tr!("stage-figure", name = body.name));
        }
        for (index, body, bubble) in
            bodies().filter_map(|(index, body)| Some((index, body, body.bubble(time)?))).take(MOST_BUBBLES)
        {
            self.bubble(ui, rect, view, index, body, bubble);
        }
        if let Some(title) = &stage.title {
            title_band(ui, rect, view, &cut_short(title));
        }
        variables(ui, rect, view);
        if stage.bodies().is_empty() && view.drag.is_none() && view.workspace.declarations.characters.is_empty() {
            let galley = ui.painter().layout(tr!("stage-empty"), theme::sans(15.0), theme::INK, rect.width() - 120.0);
            let plate = Rect::from_center_size(
                rect.center() - vec2(0.0, rect.height() * 0.08),
                galley.size() + vec2(28.0, 18.0),
            );
            ui.painter().rect_filled(plate, RADIUS, Color32::from_white_alpha(225));
            ui.painter().galley(plate.min + vec2(14.0, 9.0), galley, theme::INK);
        }
        self.touch_keys(ui, rect, view);
    }

    fn bounds(&self, index: usize, body: &Body) -> Option<Bounds> {
        self.boxes(index, body).map(|(.., oriented)| oriented.bounds()).reduce(Bounds::union)
    }

    fn screen_bounds(&self, rect: Rect, index: usize, body: &Body) -> Option<Rect> {
        let corners = self.bounds(index, body)?.oriented(&Affine3A::IDENTITY).corners();
        Some(Rect::from_points(
            &corners.iter().map(|&corner| self.on_screen(rect, corner)).collect::<Option<Vec<_>>>()?,
        ))
    }

    fn boxes_and_axes(&self, ui: &Ui, rect: Rect, view: &View<'_>, index: usize, body: &Body) {
        let line = |from: Vec3, to: Vec3, stroke: Stroke| {
            if let Some(ends) = self.on_screen(rect, from).zip(self.on_screen(rect, to)) {
                ui.painter().line_segment(ends.into(), stroke);
            }
        };
        for (.., oriented) in self.boxes(index, body) {
            let corners = oriented.corners();
            for (corner, bit) in
                (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, bit))).filter(|(corner, bit)| corner & bit == 0)
            {
                line(corners[corner], corners[corner | bit], Stroke::new(1.0, theme::INK.gamma_multiply(0.55)));
            }
        }
        let (posed, mut angles) = (&self.posed[index], Vec::new());
        body.angles(view.player.scene(view.workspace).1, &mut angles);
        for part in body.model.posable_parts() {
            let (joint, internal) = (body.model.joint(part), self.parts[posed.first + part]);
            let external = joint.parent.map_or(Affine3A::IDENTITY, |parent| self.parts[posed.first + parent])
                * joint.parent_from_external(angles[part]);
            let pivot = posed.origin + internal.transform_point3(joint.pivot);
            for axis in joint.axes() {
                let about = match axis {
                    Axis::Yaw => external.transform_vector3(Vec3::Y),
                    Axis::Pitch => external.transform_vector3(Vec3::X),
                    Axis::Roll => internal.transform_vector3(Vec3::Z),
                };
                line(pivot - about * 0.1, pivot + about * 0.1, Stroke::new(2.0, theme::AXES[axis as usize]));
            }
        }
        if index == 0 {
            for axis in Axis::ALL {
                let corner = rect.left_bottom() + vec2(GAP + 64.0 * axis as usize as f32, -GAP - 22.0);
                let plate = Rect::from_min_size(corner, vec2(60.0, 22.0));
                ui.painter().rect_filled(plate, 6.0, Color32::WHITE);
                ui.painter().hline(
                    corner.x + 6.0..=corner.x + 18.0,
                    plate.center().y,
                    Stroke::new(3.0, theme::AXES[axis as usize]),
                );
                ui.painter().text(
                    plate.left_center() + vec2(22.0, 0.0),
                    Align2::LEFT_CENTER,
                    axis.name(),
                    theme::small(),
                    theme::INK,
                );
            }
        }
    }

    fn bubble(&self, ui: &Ui, rect: Rect, view: &View<'_>, index: usize, body: &Body, bubble: &Bubble) {
        let text = cut_short(&bubble.text);
        let Some(bounds) = self.bounds(index, body) else { return };
        let highest = self
            .boxes(index, body)
            .max_by(|a, b| a.2.center.y.total_cmp(&b.2.center.y))
            .map_or(bounds.center(), |top| top.2.center.into());
        let lettering = view.pictures.lettering(ui.ctx(), &text, 15.0, (rect.width() * 0.45).clamp(120.0, 260.0));
        let Some((head, lettering)) = self.on_screen(rect, highest.with_y(bounds.max.y)).zip(lettering) else { return };

        let size = (lettering.size + vec2(22.0, 14.0)).max(vec2(44.0, 30.0));
        let room = rect.shrink(4.0);
        let wanted = Align2::CENTER_BOTTOM.anchor_size(head - vec2(-12.0, 16.0), size);
        let plate = Rect::from_min_size(wanted.min.min(room.max - size).max(room.min), size);
        let (edge, radius) =
            (Stroke::new(1.5, Color32::from_black_alpha(60)), if bubble.is_thought { 20.0 } else { 12.0 });
        let painter = ui.painter();
        painter.rect(plate, radius, Color32::WHITE, edge, StrokeKind::Outside);
        let root = pos2(head.x.max(plate.left() + 18.0).min(plate.right() - 18.0), plate.bottom());
        let tip = root + (head - root).normalized().max(vec2(-0.8, 0.5)).min(vec2(0.8, 1.0)) * 13.0;
        if bubble.is_thought {
            painter.circle(root.lerp(tip, 0.45), 4.5, Color32::WHITE, edge);
            painter.circle(root.lerp(tip, 1.15), 2.8, Color32::WHITE, edge);
        } else {
            painter.line(vec![root + vec2(-7.0, 1.0), tip, root + vec2(7.0, 1.0)], edge);
            painter.add(Shape::convex_polygon(
                vec![root + vec2(-7.0, -1.0), root + vec2(7.0, -1.0), tip],
                Color32::WHITE,
                Stroke::NONE,
            ));
        }
        lettering.paint(painter, on_pixels(ui, Rect::from_center_size(plate.center(), lettering.size)), theme::INK);
        let spoken = if bubble.is_thought {
            tr!("monitor-thought", who = body.name, text = text)
        } else {
            tr!("monitor-said", who = body.name, text = text)
        };
        announce(ui, Id::unique(("bubble", index)), plate, Role::Status, &spoken);
    }

    /// On a touch screen, the keys that the program uses. Each finger holds its own.
    fn touch_keys(&mut self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let is_shown =
            view.player.state() == State::Playing && ui.input(|input| view.theme.is_touch || input.has_touch_screen());
        let places = key_places(rect, if is_shown { &view.player.keys } else { &[] });
        let fingers: Vec<(u64, Pos2)> = ui.data(|data| data.get_temp(Id::unique("fingers"))).unwrap_or_default();
        let mut fingers = if is_shown { fingers } else { Vec::new() };
        let mut tapped = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            if let Event::Touch { id, phase, pos, .. } = event {
                fingers.retain(|&(finger, _)| finger != id.0);
                fingers.extend(matches!(phase, TouchPhase::Start | TouchPhase::Move).then_some((id.0, pos)));
                tapped.extend((phase == TouchPhase::Start).then_some(pos));
            }
        }
        let mut pressed = Vec::new();
        for (key, place) in places {
            let response = ui.interact(place, Id::unique(("key", key)), Sense::CLICK | Sense::DRAG);
            let label =
                Choice::Key.position(key.name()).map(|index| word_label(Choice::Key, index)).unwrap_or_default();
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, tr!("stage-key", key = label)));
            let mut points = fingers.iter().map(|&(_, point)| point).chain(tapped.iter().copied());
            let is_down =
                points.any(|point| place.contains(point)) || fingers.is_empty() && response.is_pointer_button_down_on();
            pressed.extend(is_down.then_some(key));
            let (fill, ink) =
                if is_down { (theme::PRIMARY, theme::ON_COLOR) } else { (Color32::from_white_alpha(215), theme::INK) };
            let icon = [
                ("left", icons::LEFT),
                ("right", icons::RIGHT),
                ("up", icons::UP),
                ("down", icons::DOWN),
                ("enter", icons::ENTER),
            ];
            let icon = icon.iter().find(|(name, _)| *name == key.name()).map(|(_, icon)| *icon);
            ui.painter().rect_filled(place, 12.0, fill);
            ui.painter().text(
                place.center(),
                Align2::CENTER_CENTER,
                icon.unwrap_or(&label),
                theme::bold(if label.len() > 1 && icon.is_none() { 13.0 } else { 20.0 }),
                ink,
            );
        }
        ui.data_mut(|data| data.insert_temp(Id::unique("fingers"), fingers));
        let before = std::mem::replace(&mut self.pressed_keys, pressed);
        self.pressed_keys
            .iter()
            .filter(|key| !before.contains(key))
            .for_each(|&key| view.emit(Action::Input(Input::Press(key))));
        before
            .iter()
            .filter(|key| !self.pressed_keys.contains(key))
            .for_each(|&key| view.emit(Action::Input(Input::Release(key))));
    }
}

/// Arrows in their usual shape at the left, and the rest in rows at the right.
fn key_places(rect: Rect, keys: &[Key]) -> Vec<(Key, Rect)> {
    let side = KEY_SIDE.min(rect.width() / 7.5).max(36.0);
    let (step, across) =
        (side + 6.0, ((rect.width() - 3.0 * (side + 6.0) - 2.0 * GAP) / (side + 6.0)).max(1.0) as usize);
    let mut others = 0;
    let place = |key: &Key| {
        let left = |column: f32, row: f32| rect.left_bottom() + vec2(GAP + column * step, -GAP - side - row * step);
        let corner = match key.name() {
            "left" => left(0.0, 0.0),
            "down" => left(1.0, 0.0),
            "right" => left(2.0, 0.0),
            "up" => left(1.0, 1.0),
            _ => {
                others += 1;
                rect.right_bottom()
                    - vec2(GAP + side, GAP + side)
                    - vec2(((others - 1) % across) as f32, ((others - 1) / across) as f32) * step
            }
        };
        (*key, Rect::from_min_size(corner, Vec2::splat(side)))
    };
    keys.iter().map(place).collect()
}

/// A picture of text is sharp only when its pixels are the screen's.
fn on_pixels(ui: &Ui, rect: Rect) -> Rect {
    let scale = ui.pixels_per_point();
    Rect::from_min_size((rect.min * scale).round() / scale, rect.size())
}

fn title_band(ui: &Ui, rect: Rect, view: &View<'_>, title: &str) {
    let size = (rect.width() / 18.0).clamp(18.0, 44.0).round();
    let Some(lettering) = view.pictures.lettering(ui.ctx(), title, size, rect.width() - 48.0) else { return };
    let band = Rect::from_center_size(
        rect.center() - vec2(0.0, rect.height() * 0.12),
        vec2(rect.width(), lettering.size.y + 28.0),
    );
    ui.painter().rect_filled(band, 0.0, theme::BAR.gamma_multiply(0.78));
    lettering.paint(
        ui.painter(),
        on_pixels(ui, Rect::from_center_size(band.center(), lettering.size)),
        theme::ON_COLOR,
    );
    announce(ui, Id::unique("title"), band, Role::Status, title);
}

fn variables(ui: &Ui, rect: Rect, view: &View<'_>) {
    let rows = (rect.height() / 32.0) as usize;
    for (index, (name, value)) in view.player.run().iter().flat_map(|run| run.watched()).take(rows).enumerate() {
        let label = one_line(ui, name.as_str(), theme::body(), theme::INK, rect.width() * 0.3);
        let shown = one_line(ui, &value, theme::bold(14.0), theme::ON_COLOR, rect.width() * 0.45);
        let pill = vec2(shown.size().x.max(12.0) + 14.0, 22.0);
        let plate = Rect::from_min_size(
            rect.min + vec2(GAP, GAP + 32.0 * index as f32),
            vec2(label.size().x + pill.x + 20.0, 28.0),
        );
        let pill = Align2::RIGHT_CENTER.anchor_size(plate.right_center() - vec2(3.0, 0.0), pill);
        ui.painter().rect_filled(plate, RADIUS, Color32::from_white_alpha(235));
        ui.painter().rect_filled(pill, 6.0, category_color(Category::Variables));
        ui.painter().galley(plate.left_center() + vec2(9.0, -label.size().y / 2.0), label, theme::INK);
        ui.painter().galley(pill.center() - shown.size() / 2.0, shown, theme::ON_COLOR);
        announce(ui, Id::unique(("watched", index)), plate, Role::Label, &format!("{name} {value}"));
    }
}

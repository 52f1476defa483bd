//! What is drawn flat over the scene: bubbles, the title, variables and boxes.

use egui::accesskit::Role;
use egui::{Align2, Color32, Id, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use glam::{Affine3A, Vec3};
use glass_case::{Axis, Bounds};
use runaway_program::table::Category;
use runaway_runtime::{Body, Bubble};
use runaway_words::tr;

use super::{StagePanel, pointer};
use crate::player::State;
use crate::theme::{self, GAP, RADIUS, category_color};
use crate::view::View;
use crate::widgets::{announce, is_mirrored, one_line};

/// Past these, the stage would be all bubbles or all lines.
const MOST_BUBBLES: usize = 20;
const MOST_BOXED: usize = 60;
const MOST_LETTERS: usize = 300;

fn cut_short(text: &str) -> String {
    text.char_indices().nth(MOST_LETTERS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

impl StagePanel {
    pub(super) fn overlay(&mut self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let (stage, _) = view.scene();
        let bodies = || stage.bodies().iter().enumerate();
        if self.shows_boxes {
            bodies().take(MOST_BOXED).for_each(|(index, body)| self.boxes_and_axes(ui, rect, view, index, body));
        }
        let handle = self.frame.borrow().ring.and_then(|ring| self.on_screen(rect, pointer::handle(ring)));
        if let Some(handle) = handle.filter(|_| view.rigging.is_none()) {
            announce(
                ui,
                Id::unique("turn handle"),
                Rect::from_center_size(handle, Vec2::splat(20.0)),
                Role::Image,
                &tr!("stage-turn"),
            );
        }
        self.pivot(ui, rect, view);
        self.figures.clear();
        // Only a screen reader and a dropped file ask where the characters are, and the second can wait for a pause.
        let is_asked = view.player.state() != State::Playing || is_mirrored(ui.ctx());
        for (index, body) in bodies().take(if is_asked { MOST_BOXED } else { 0 }) {
            let Some(bounds) = self.screen_bounds(rect, index, body) else { continue };
            self.figures.push((body.block, bounds));
            announce(ui, Id::unique(("figure", index)), bounds, Role::Image, &tr!("stage-figure", name = body.name));
        }
        self.words(ui, rect, view);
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

    /// What the program itself writes on the stage.
    pub(super) fn words(&self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let (stage, time) = view.scene();
        let speakers =
            stage.bodies().iter().enumerate().filter_map(|(index, body)| Some((index, body, body.bubble(time)?)));
        speakers.take(MOST_BUBBLES).for_each(|(index, body, bubble)| self.bubble(ui, rect, view, index, body, bubble));
        if let Some(title) = &stage.title {
            title_band(ui, rect, view, &cut_short(title));
        }
        variables(ui, rect, view);
    }

    /// In the rig editor, the point that the selected part turns about.
    fn pivot(&self, ui: &Ui, rect: Rect, view: &View<'_>) {
        let marked = view.rigging.and_then(|rigging| {
            let (part, body) = (view.selection.part?.part, rigging.stage.bodies().first()?);
            self.on_screen(rect, self.parts.get(part)?.transform_point3(body.model.skeleton.joints().get(part)?.pivot))
        });
        if let Some(center) = marked {
            ui.painter().circle(center, 6.0, theme::RUNNING, Stroke::new(2.0, theme::INK));
        }
    }

    pub(super) fn bounds(&self, index: usize, body: &Body) -> Option<Bounds> {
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
        body.angles(view.scene().1, &mut angles);
        for part in body.model.posable_parts() {
            let (joint, internal) = (body.model.joint(part), self.parts[posed.first + part]);
            let parent = joint.parent.map_or(Affine3A::IDENTITY, |parent| self.parts[posed.first + parent]);
            let pivot = posed.origin + internal.transform_point3(joint.pivot);
            for axis in joint.axes() {
                let about = parent.transform_vector3(joint.turning_axes(angles[part])[axis as usize]);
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
        let room = rect.shrink(4.0).with_max_x(rect.right() - view.theme.row() - GAP - 4.0);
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
}

/// A picture of text is sharp only when its pixels are the screen's.
fn on_pixels(ui: &Ui, rect: Rect) -> Rect {
    let scale = ui.pixels_per_point();
    Rect::from_min_size((rect.min * scale).round() / scale, rect.size())
}

fn title_band(ui: &Ui, rect: Rect, view: &View<'_>, title: &str) {
    let size = (rect.width() / 22.0).clamp(18.0, 44.0).round();
    let Some(lettering) = view.pictures.lettering(ui.ctx(), title, size, rect.width() - 110.0) else { return };
    let band = Rect::from_min_size(rect.min + vec2(0.0, 44.0), vec2(rect.width(), lettering.size.y + 20.0));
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

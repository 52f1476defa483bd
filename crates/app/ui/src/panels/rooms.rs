//! Which room the student is in, and what is up or open in it. None of it is part of the project.

use egui::{Context, Id, Rect, Ui, vec2};
use runaway_lesson::Point;
use runaway_words::tr;

use super::controls;
use crate::icons;
use crate::layout::{Room, Shares, Sheet, Wants};
use crate::request::{Pane, SceneTab};
use crate::view::View;
use crate::widgets::{Button, region};

const SLIDE_SECONDS: f32 = 0.15;

#[derive(Default)]
pub struct Rooms {
    pub room: Room,
    pub scene_tab: SceneTab,
    pub shares: Shares,
    pub is_timeline_tall: bool,
    /// On a phone, the sheet that was last up.
    sheet: Sheet,
    is_sheet_down: bool,
    /// The lesson's step that the sheet has been set for.
    followed_step: Option<Id>,
}

impl Rooms {
    /// For another project. The dividers stay where they were dragged.
    pub fn start_afresh(&mut self) {
        *self = Self { shares: std::mem::take(&mut self.shares), ..Self::default() };
    }

    pub fn is_sheet_up(&self) -> bool {
        !self.is_sheet_down
    }

    /// `None` puts it away.
    pub fn set_sheet(&mut self, sheet: Option<Sheet>) {
        self.is_sheet_down = sheet.is_none();
        self.sheet = sheet.unwrap_or(self.sheet);
    }

    /// Makes sure that a pane will be on show. `has_timeline` says whether one is now.
    pub fn make_way_for(&mut self, pane: Pane, has_timeline: bool) {
        let (room, sheet) = match pane {
            Pane::Stage => return,
            Pane::Timeline if has_timeline => return,
            Pane::Timeline => return self.room = Room::Play,
            Pane::Gallery => return self.arrange(SceneTab::Gallery),
            Pane::Tree if self.room == Room::Scene => return self.arrange(SceneTab::Cast),
            Pane::Tree => (Room::Code, Some(Sheet::Parts)),
            Pane::Palette | Pane::Search => (Room::Code, Some(Sheet::Palette)),
            Pane::Selector | Pane::Program | Pane::Outline => (Room::Code, None),
        };
        self.room = room;
        self.set_sheet(sheet);
    }

    pub fn arrange(&mut self, tab: SceneTab) {
        self.room = Room::Scene;
        self.scene_tab = tab;
    }

    /// As a step begins, brings up the sheet that it is about, or puts it away.
    pub fn follow_lesson(&mut self, view: &View<'_>) {
        let is_new =
            std::mem::replace(&mut self.followed_step, view.lesson_step()) != view.lesson_step();
        match view.lesson_point().filter(|_| is_new) {
            Some(Point::Text | Point::Program) => self.set_sheet(None),
            Some(point) if sheet_with(point).is_some() => self.set_sheet(sheet_with(point)),
            _ => {}
        }
    }

    pub fn wants(&self, context: &Context, view: &View<'_>, shows_both: bool) -> Wants<'_> {
        // A block that is being carried needs the program to land in.
        let is_up = self.is_sheet_up() && view.drag.is_none();
        let seconds = if view.theme.is_calm { 0.0 } else { SLIDE_SECONDS };
        Wants {
            room: self.room,
            shares: &self.shares,
            row: view.theme.row(),
            shows_both,
            is_timeline_tall: self.is_timeline_tall,
            has_run: view.player.run().is_some(),
            sheet: self.sheet,
            sheet_rise: context.animate_bool_with_time(Id::unique("sheet"), is_up, seconds),
            is_sheet_full: view.theme.is_touch && super::palette::is_being_searched(context),
            is_making: self.is_making(view),
        }
    }

    pub fn is_making(&self, view: &View<'_>) -> bool {
        self.scene_tab == SceneTab::Maker && super::scene::wearer(view).is_some()
    }

    /// Play, Stop, and a button for each sheet.
    pub fn show_sheet_bar(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>) {
        let mut ui = region(ui, rect, &tr!("play-controls"));
        let row = view.theme.row();
        let has_two_rows = rect.height() >= 2.0 * row + 4.0;
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_wrapped(|ui| {
            controls::transport(ui, view, !has_two_rows && rect.width() < 420.0, true);
            if has_two_rows {
                ui.end_row();
            }
            let width = ((ui.available_size_before_wrap().x - 5.0) / 2.0).floor();
            for (sheet, icon, label) in [
                (Sheet::Parts, icons::PERSON, tr!("tab-parts")),
                (Sheet::Palette, icons::PUZZLE, tr!("tab-commands")),
            ] {
                let is_up = self.is_sheet_up() && self.sheet == sheet;
                let button = Button::new(&label).icon(icon).tight().compact(width < 112.0);
                let response = button.width(width).chosen(is_up).show(ui);
                if response.clicked() {
                    self.set_sheet((!is_up).then_some(sheet));
                }
                let leads_there = match view.lesson_point() {
                    Some(Point::Text) => is_up,
                    point => !is_up && point.and_then(sheet_with) == Some(sheet),
                };
                if leads_there {
                    view.ring_the_way(ui, response.rect.shrink(2.0));
                }
            }
        });
    }
}

fn sheet_with(point: Point<&str>) -> Option<Sheet> {
    match point {
        Point::Part(_) => Some(Sheet::Parts),
        Point::Command(_) | Point::Block(_) | Point::More(_) => Some(Sheet::Palette),
        Point::Play
        | Point::Text
        | Point::Program
        | Point::Stage
        | Point::Timeline
        | Point::Monitor
        | Point::Pose
        | Point::Scene => None,
    }
}

//! The panels, one module each, and the page that holds them.

mod animator;
mod bin;
mod character;
mod controls;
mod dialogs;
mod faults;
mod finder;
mod focus;
mod gallery;
mod graph;
mod lesson;
mod model_tree;
mod monitor;
mod opened_move;
mod palette;
mod pose;
mod rig;
mod rooms;
mod scene;
mod settings;
mod slot_editor;
mod stage;
mod start;
mod text;
mod top_bar;

use egui::accesskit::Role;
use egui::{Context, CursorIcon, Id, Popup, Pos2, Rect, Sense, Ui, UiBuilder, WidgetInfo};
use runaway_editor::player::Player;
use runaway_editor::sentence::{Handle, Slot};
use runaway_editor::viewport::Viewport;
use runaway_editor::{DropTarget, Editor, Panel};
use runaway_lesson::Point;
use runaway_program::BlockId;
use runaway_words::tr;

pub use self::animator::Portrait;
use self::stage::Purpose;
use crate::direction;
use crate::kept::{keep, pointed_frame};
use crate::keyboard::Owner;
use crate::layout::{
    Arrangement, Divider, PageLayout, Room, arrange, arrange_full_screen, arrange_rig,
};
use crate::notices::Notices;
use crate::request::{Pane, SceneTab};
use crate::theme;
use crate::view::{TutorPanels, View};

/// With a sheet up, a shorter program does without its heading and the five blocks above it.
const ROOMY_PROGRAM_HEIGHT: f32 = 330.0;
const SMALL_STAGE_WIDTH: f32 = 500.0;

#[derive(Default)]
pub struct Panels {
    pub dialogs: dialogs::Dialogs,
    rooms: rooms::Rooms,
    animator: animator::Animator,
    stage: stage::StagePanel,
    graph: Option<graph::Graph>,
    opened_move: opened_move::MovePanel,
    tree: model_tree::ModelTree,
    palette: palette::Palette,
    gallery: gallery::Gallery,
    maker: scene::Maker,
    rig: rig::RigPanel,
    controls: controls::Controls,
    monitor: monitor::Monitor,
    going_to: Option<Pane>,
    focus: focus::Focus,
    shown: Shown,
}

/// What was on the page in the last frame.
#[derive(Default)]
struct Shown {
    doors: Option<top_bar::Doors>,
    program: bool,
    timeline: bool,
    /// The program had no room for its heading.
    is_bare: bool,
}

/// What the editor's effects and the panels' own requests do.
impl Panels {
    /// Forgets all that was about the last project.
    pub fn start_project(&mut self) {
        self.dialogs.close_those_of_project();
        self.rooms.start_afresh();
        self.start_afresh();
    }

    pub fn change_language(&mut self) {
        let shows_text = self.animator.shows_text();
        self.start_afresh();
        if shows_text {
            self.animator.show_text();
        }
    }

    fn start_afresh(&mut self) {
        let Self { rooms, dialogs, focus, .. } = std::mem::take(self);
        *self = Self { rooms, dialogs, focus, ..Self::default() };
    }

    /// A program that uses keys is given the keyboard, as is one whose pointer the keys must move.
    pub fn start_run(&mut self, player: &Player) {
        let takes_pointer = player.run().is_some_and(|run| run.code().takes_pointer());
        if !player.keys.is_empty() || takes_pointer && self.is_by_keyboard() {
            self.go_to(Pane::Stage);
        }
    }

    /// The pose's blocks go where the palette or the gallery is.
    pub fn start_posing(&mut self) {
        if self.rooms.room != Room::Scene {
            self.rooms.make_way_for(Pane::Palette, false);
        }
        self.go_to(Pane::Stage);
    }

    /// The button that opened the lesson has gone, so the keyboard needs somewhere to be.
    pub fn start_lesson(&mut self) {
        if self.is_by_keyboard() {
            self.go_to(Pane::Palette);
        }
    }

    pub fn bring_forward(&mut self, panel: Panel) {
        match panel {
            Panel::Text => {
                self.animator.show_text();
                self.rooms.make_way_for(Pane::Program, false);
            }
            Panel::Commands => self.palette.show_part(),
            Panel::Scenery => self.arrange(SceneTab::Sky),
            Panel::Maker => self.arrange(SceneTab::Maker),
        }
    }

    pub fn room(&self) -> Room {
        self.rooms.room
    }

    pub fn enter(&mut self, room: Room) {
        self.rooms.room = room;
    }

    pub fn arrange(&mut self, tab: SceneTab) {
        self.rooms.arrange(tab);
    }

    pub fn toggle_gallery(&mut self) {
        let is_open = self.rooms.room == Room::Scene && self.rooms.scene_tab == SceneTab::Gallery;
        self.go_to(if is_open { Pane::Palette } else { Pane::Gallery });
    }

    pub fn toggle_timeline(&mut self) {
        self.rooms.is_timeline_tall = !self.rooms.is_timeline_tall;
    }

    pub fn open_graph(&mut self, block: BlockId, slot: Slot) {
        self.graph = Some(graph::Graph::new(block, slot));
        self.rooms.set_sheet(None);
    }

    pub fn edit_note(&mut self, block: BlockId) {
        self.animator.edit(block, Handle::Note);
    }

    /// `generation` is the workspace's.
    pub fn keep_text_as_typed(&mut self, generation: u64) {
        self.animator.text.keep_as_typed(generation);
    }

    pub fn go_to(&mut self, pane: Pane) {
        self.going_to = Some(pane);
        self.rooms.make_way_for(pane, self.shown.timeline);
    }
}

/// What the app asks of the panels in each frame.
impl Panels {
    pub fn is_by_keyboard(&self) -> bool {
        self.focus.is_by_keyboard
    }

    pub fn is_focus_pointing(&self) -> bool {
        self.focus.is_pointing
    }

    pub fn shows_program(&self) -> bool {
        self.shown.program
    }

    pub fn shows_text(&self) -> bool {
        self.shown.program && self.animator.shows_text()
    }

    pub fn is_editing_a_slot(&self) -> bool {
        self.animator.is_editing()
    }

    /// Whether the stage is being shown without the editor round it.
    pub fn is_for_audience(&self) -> bool {
        self.stage.is_full()
    }

    pub fn keyboard_owner(&self, context: &Context, editor: &Editor) -> Owner {
        if self.dialogs.is_open() {
            Owner::Dialog
        } else if text::has_focus(context) {
            Owner::Text
        } else if context.text_edit_focused()
            || Popup::is_any_open(context)
            || self.animator.is_editing()
        {
            Owner::Field
        } else if stage::claims_keys(context, editor) {
            Owner::Stage
        } else if graph::has_focus(context)
            || stage::has_focus(context)
            || self.palette.has_focus_in_results(context)
            || !self.animator.shows_blocks()
            || self.rooms.room != Room::Code
            || editor.rigging().is_some()
        {
            Owner::Panel
        } else {
            Owner::Blocks
        }
    }

    /// What is at a point of the page.
    pub fn drop_target(&self, point: Pos2, viewport: &Viewport) -> DropTarget {
        self.stage.drop_target(point, viewport)
    }

    /// Hears the pointer and the keys on the stage and the timeline, as they were last shown.
    pub fn steer(&mut self, ui: &Ui, view: &View<'_>) {
        if stage::is_escaped_after_game(ui.ctx(), view.editor) && self.shown.program {
            self.go_to(Pane::Program);
        }
        self.stage.steer(ui, view);
        self.controls.steer(ui, view);
    }

    /// Shows the bar and the banners at the top of the page, and shares out the room below them.
    pub fn lay_out(&mut self, ui: &mut Ui, view: &View<'_>, notices: &mut Notices) -> PageLayout {
        self.keep_focus(ui.ctx(), view);
        let page = ui.max_rect();
        let row = view.theme.row();
        if !view.is_at_wall() && self.stage.fills_page(ui, view) {
            let (stage, controls) = arrange_full_screen(page, row);
            return PageLayout::FullScreen { stage, controls };
        }
        let padding = if page.height() < 500.0 { 4.0 } else { 12.0 };
        let (bar, below) = page.split_top_bottom_at_y(page.top() + row.max(36.0) + padding);
        keep(ui, view, ("bar", bar, ()), |ui| {
            self.shown.doors = Some(top_bar::show(ui, bar, view, self.rooms.room));
        });
        let mut banners = ui.new_child(
            UiBuilder::new().id_salt("notices").max_rect(below).layout(direction::column()),
        );
        banners.spacing_mut().item_spacing.y = 0.0;
        notices.show_lasting(&mut banners, view);
        if view.is_at_wall() {
            return PageLayout::Class(below.with_min_y(banners.min_rect().bottom()));
        } else if let Some(class) = view.class {
            class.show_strip(&mut banners, view);
        }
        let is_rigging = view.editor.rigging().is_some();
        let mut show_strip = |tools: &dyn TutorPanels| tools.show_strip(&mut banners, view);
        if !is_rigging && !view.tutoring.is_some_and(&mut show_strip) {
            lesson::show(&mut banners, view);
        }
        if !is_rigging && self.rooms.room != Room::Code {
            faults::banner(&mut banners, view);
        }

        let below = below.with_min_y(banners.min_rect().bottom().min(below.center().y));
        if is_rigging {
            let [list, form, stage] = arrange_rig(below);
            return PageLayout::Rig { list, form, stage };
        }
        self.rooms.follow_lesson(view);
        let wants = self.rooms.wants(ui.ctx(), view, self.animator.shows_both());
        PageLayout::Editor(Box::new(arrange(below, wants)))
    }

    fn keep_focus(&mut self, context: &Context, view: &View<'_>) {
        if view.is_class_paused() || !self.focus.keep(context, self.dialogs.is_open()) {
            return;
        }
        if self.dialogs.is_open() {
            self.dialogs.take_focus();
        } else if view.is_at_wall() {
            context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next));
        } else if self.going_to.is_none() {
            let has_rows = view
                .workspace
                .program()
                .blocks
                .iter()
                .any(|block| !view.workspace.is_set_up(block));
            // Going back to the text would leave no way out of it.
            self.go_to(match (self.rooms.room, self.animator.shows_blocks(), has_rows) {
                (Room::Scene | Room::Play, ..) => Pane::Stage,
                (Room::Code, false, _) => Pane::Tree,
                (Room::Code, true, true) => Pane::Program,
                (Room::Code, true, false) => Pane::Selector,
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, layout: &PageLayout) {
        let going_to = self.going_to.take();
        self.stage.begin_frame();
        self.shown.program = false;
        match *layout {
            PageLayout::FullScreen { stage, controls } => {
                self.stage.show(ui, stage, view, going_to.is_some(), Purpose::Audience);
                self.controls.show(ui, controls, view, None);
            }
            PageLayout::Rig { list, form, stage } => {
                if let Some(rigging) = view.editor.rigging() {
                    self.rig.show(ui, [list, form], view, rigging);
                }
                self.stage.show(ui, stage, view, false, Purpose::Editing);
            }
            PageLayout::Editor(ref places) => self.show_room(ui, view, places, going_to),
            PageLayout::Class(rect) => {
                view.class.into_iter().for_each(|it| it.show_page(ui, rect, view));
            }
        }
        if !self.shown.program {
            self.animator.leave();
        }
        self.dialogs.show(ui.ctx(), view);
        if let Some(class) = view.class {
            class.show_cover(ui.ctx(), view);
        }
    }

    /// In the order that Tab goes through them.
    fn show_room(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        places: &Arrangement,
        going_to: Option<Pane>,
    ) {
        // While a block is carried the sheet sinks, and the blocks must not move under it.
        if view.drag.is_none() {
            let is_short = places.program.is_none_or(|rect| rect.height() < ROOMY_PROGRAM_HEIGHT);
            let has_sheet = places.sheet_bar.and(places.palette.or(places.tree)).is_some();
            self.shown.is_bare = is_short && has_sheet;
        }
        self.shown.timeline = places.controls.is_some();

        // Handles would hide who is being made, and on a small stage so would the tools.
        let is_making = self.rooms.is_making(view);
        let is_mirror = is_making && places.stage.width() < SMALL_STAGE_WIDTH;
        let purpose = match self.rooms.room {
            Room::Scene if !is_mirror => {
                Purpose::Building { frame: places.tool_frame, has_handles: !is_making }
            }
            Room::Scene | Room::Code => Purpose::Editing,
            Room::Play => Purpose::Watching,
        };
        self.stage.show(ui, places.stage, view, going_to == Some(Pane::Stage), purpose);
        view.ring(ui, places.stage, Point::Stage);
        if let Some(rect) = places.controls {
            let can_grow = self.rooms.room == Room::Code
                && places.palette.is_some_and(|own| own.top() < rect.top());
            self.controls.show(ui, rect, view, can_grow.then_some(self.rooms.is_timeline_tall));
            view.ring(ui, rect, Point::Timeline);
            if going_to == Some(Pane::Timeline) {
                controls::focus(ui.ctx());
            }
        }
        self.show_scene(ui, view, places, going_to);
        let [tree, palette] = [places.tree, places.palette].map(|it| it.unwrap_or(Rect::NOTHING));
        let pointed = pointed_frame(ui, tree).or(pointed_frame(ui, palette));
        keep(ui, view, ("sources", tree.union(palette), pointed), |ui| {
            self.show_sources(ui, view, places, going_to);
        });
        if let Some(rect) = places.program {
            self.shown.program = true;
            self.show_program(ui, rect, view, going_to);
        }
        if let Some(rect) = places.monitor {
            self.monitor.show(ui, rect, view);
            view.ring(ui, rect, Point::Monitor);
        }
        if let Some(rect) = places.sheet_bar {
            self.rooms.show_sheet_bar(ui, rect, view);
        }
        for divider in &places.dividers {
            self.show_divider(ui, view, divider);
        }
        if let Some(rect) = places.sheet_bar.or(places.palette) {
            bin::show(ui, rect, view);
        }
        self.ring_door(ui, view);
    }

    /// If the lesson's control is in another room, rings the way there.
    fn ring_door(&self, ui: &Ui, view: &View<'_>) {
        let room = match view.lesson_point() {
            None | Some(Point::Play | Point::Stage) => return,
            Some(Point::Scene) => Room::Scene,
            Some(Point::Timeline | Point::Monitor) if self.rooms.room != Room::Play => Room::Play,
            Some(_) => Room::Code,
        };
        if let Some(doors) = self.shown.doors.filter(|_| room != self.rooms.room) {
            view.ring_the_way(ui, doors.of(room).shrink(2.0));
        }
    }

    fn show_scene(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        places: &Arrangement,
        going_to: Option<Pane>,
    ) {
        let Some((bar, side)) = places.scene_bar.zip(places.side) else { return };
        scene::bar(ui, bar, view);
        if let Some(posing) = view.editor.posing() {
            pose::show(ui, side, view, posing);
        } else {
            let tree = places.cast.is_none().then_some(&mut self.tree);
            let borrowed =
                scene::Borrowed { gallery: &mut self.gallery, maker: &mut self.maker, tree };
            scene::side(ui, side, view, (self.rooms.scene_tab, going_to), borrowed);
        }
        if let Some(rect) = places.cast {
            scene::cast(ui, rect, view, &mut self.tree, going_to);
        }
    }

    /// The parts and the palette, either of which may be a sheet on its way up.
    fn show_sources(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        places: &Arrangement,
        going_to: Option<Pane>,
    ) {
        if let Some(floor) = places.sheet_floor {
            ui.shrink_clip_rect(Rect::everything_above(floor));
        }
        if let Some(rect) = places.tree {
            self.tree.show(ui, rect, view, going_to == Some(Pane::Tree));
        }
        let Some(rect) = places.palette else { return };
        let has_characters = !view.workspace.declarations.characters.is_empty();
        if let Some(posing) = view.editor.posing().filter(|_| has_characters) {
            return pose::show(ui, rect, view, posing);
        }
        let has_first_row = !self.shown.is_bare && self.animator.shows_blocks();
        let beside = palette::Beside { gallery: &mut self.gallery, has_first_row, going_to };
        self.palette.show(ui, rect, view, beside);
    }

    /// With a move that has been opened under it, or else the graph.
    fn show_program(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, going_to: Option<Pane>) {
        let is_bare = self.shown.is_bare;
        let opened = view.session.opened_move();
        if is_bare || opened.is_none() && self.graph.is_none() {
            self.opened_move.leave();
            return self.animator.show(ui, (rect, is_bare), view, going_to);
        }
        let most = if opened.is_some() { f32::INFINITY } else { 300.0 };
        let split = rect.bottom() - (rect.height() * 0.55).min(most);
        let above = rect.with_max_y(split - theme::GAP);
        self.animator.show(ui, (above, above.height() < 200.0), view, going_to);
        let below = rect.with_min_y(split);
        let is_open = match opened {
            Some(opened) => self.opened_move.show(ui, below, view, opened),
            None => self.graph.as_mut().is_some_and(|graph| graph.show(ui, below, view)),
        };
        if !is_open {
            self.graph = None;
            if self.is_by_keyboard() {
                self.go_to(Pane::Program);
            }
        }
    }

    fn show_divider(&mut self, ui: &Ui, view: &View<'_>, divider: &Divider) {
        let response =
            ui.interact(divider.rect, Id::unique(("divider", divider.split)), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, tr!("tab-divider")));
        let cursor = if divider.along.x != 0.0 {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::ResizeVertical
        };
        if response.dragged() {
            self.rooms.shares.drag(divider, response.drag_delta());
        }
        if response.on_hover_and_drag_cursor(cursor).hovered() && view.drag.is_none() {
            ui.painter().rect_filled(divider.rect.shrink(2.5), 2.0, view.theme.line);
        }
    }
}

//! The panels, one module each, and the page that holds them.

mod animator;
mod bin;
mod controls;
mod dialogs;
mod faults;
mod focus;
mod gallery;
mod graph;
mod lesson;
mod model_tree;
mod monitor;
mod part_commands;
mod pose;
mod rig;
mod scenery;
mod settings;
mod slot_editor;
mod stage;
mod text;
mod top_bar;

use egui::accesskit::Role;
use egui::{
    Align, Context, CursorIcon, Id, Layout, Popup, Pos2, Rect, Sense, Ui, UiBuilder, WidgetInfo,
};
use runaway_editor::palette::Payload;
use runaway_editor::player::Player;
use runaway_editor::sentence::{Handle, Slot};
use runaway_editor::viewport::Viewport;
use runaway_editor::{DropTarget, Editor, Mode, Panel};
use runaway_lesson::Point;
use runaway_program::BlockId;
use runaway_words::tr;

pub use self::animator::Portrait;
use crate::keyboard::Owner;
use crate::layout::{
    Arrangement, Divider, PageLayout, Shares, arrange, arrange_player, arrange_rig,
};
use crate::notices::Notices;
use crate::request::Pane;
use crate::theme;
use crate::view::View;
use crate::widgets::Button;

/// On a small page, which of the panels that blocks come from has its turn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum SourceTab {
    Tree,
    #[default]
    Palette,
}

/// And which of the others.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum WorkTab {
    #[default]
    Program,
    Stage,
    Monitor,
}

/// What is in the palette's place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum PaletteContent {
    #[default]
    Commands,
    Gallery,
    Scenery,
}

#[derive(Default)]
pub struct Panels {
    pub dialogs: dialogs::Dialogs,
    animator: animator::Animator,
    stage: stage::StagePanel,
    graph: Option<graph::Graph>,
    tree: model_tree::ModelTree,
    commands: part_commands::PartCommands,
    gallery: gallery::Gallery,
    rig: rig::RigPanel,
    controls: controls::Controls,
    monitor: monitor::Monitor,
    shares: Shares,
    source_tab: SourceTab,
    work_tab: WorkTab,
    palette: PaletteContent,
    going_to: Option<Pane>,
    focus: focus::Focus,
}

/// What the editor's effects and the panels' own requests do.
impl Panels {
    /// Forgets all that was about the last project.
    pub fn start_project(&mut self) {
        self.dialogs.close_those_of_project();
        self.start_afresh();
    }

    pub fn change_language(&mut self) {
        let shows_text = self.shows_text();
        self.start_afresh();
        if shows_text {
            self.animator.show_text();
        }
    }

    fn start_afresh(&mut self) {
        let Self { shares, dialogs, focus, .. } = std::mem::take(self);
        *self = Self { shares, dialogs, focus, ..Self::default() };
    }

    /// A program that uses keys is given the keyboard.
    pub fn start_run(&mut self, player: &Player) {
        self.work_tab = WorkTab::Stage;
        if !player.keys.is_empty() {
            self.go_to(Pane::Stage);
        }
    }

    pub fn start_posing(&mut self) {
        if self.palette == PaletteContent::Gallery {
            self.palette = PaletteContent::Commands;
        }
        self.source_tab = SourceTab::Palette;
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
            Panel::Program => self.work_tab = WorkTab::Program,
            Panel::Text => self.animator.show_text(),
            Panel::Stage => self.work_tab = WorkTab::Stage,
            Panel::Commands => self.palette = PaletteContent::Commands,
            Panel::Scenery => self.show_scenery(true),
        }
    }

    pub fn show_scenery(&mut self, is_open: bool) {
        self.palette = if is_open { PaletteContent::Scenery } else { PaletteContent::Commands };
        self.source_tab = SourceTab::Palette;
    }

    pub fn toggle_gallery(&mut self) {
        let is_open = self.palette == PaletteContent::Gallery;
        self.palette = if is_open { PaletteContent::Commands } else { PaletteContent::Gallery };
        self.go_to(Pane::Palette);
    }

    pub fn open_graph(&mut self, block: BlockId, slot: Slot) {
        self.graph = Some(graph::Graph::new(block, slot));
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
        match pane {
            Pane::Tree => self.source_tab = SourceTab::Tree,
            Pane::Palette => self.source_tab = SourceTab::Palette,
            Pane::Selector | Pane::Program => self.work_tab = WorkTab::Program,
            Pane::Stage => self.work_tab = WorkTab::Stage,
            Pane::Timeline => self.work_tab = WorkTab::Monitor,
        }
    }
}

/// What the app asks of the panels in each frame.
impl Panels {
    pub fn is_by_keyboard(&self) -> bool {
        self.focus.is_by_keyboard
    }

    pub fn shows_text(&self) -> bool {
        self.animator.shows_text()
    }

    pub fn is_editing_a_slot(&self) -> bool {
        self.animator.is_editing()
    }

    /// Whether the stage is being shown without the editor round it.
    pub fn is_for_audience(&self, editor: &Editor) -> bool {
        self.stage.is_full() || matches!(editor.mode(), Mode::Watching)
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
            || !self.animator.shows_blocks()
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
        if stage::is_escaped_after_game(ui.ctx(), view.editor) && !self.is_for_audience(view.editor)
        {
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
        if self.stage.fills_page(ui, view) {
            let (stage, controls) = arrange_player(page, row);
            return PageLayout::FullScreen { stage, controls };
        }
        let is_watching = matches!(view.editor.mode(), Mode::Watching);
        let padding = if page.height() < 500.0 { 4.0 } else { 12.0 };
        let (bar, below) = page.split_top_bottom_at_y(page.top() + row.max(36.0) + padding);
        top_bar::show(
            ui,
            bar,
            view,
            (!is_watching).then(|| view.editor.projects().save_state(view.session)),
        );
        let mut banners = ui.new_child(UiBuilder::new().id_salt("notices").max_rect(below));
        banners.spacing_mut().item_spacing.y = 0.0;
        notices.show_lasting(&mut banners, view);
        if !is_watching && view.editor.rigging().is_none() {
            lesson::show(&mut banners, view);
        }

        let below = below.with_min_y(banners.min_rect().bottom().min(below.center().y));
        match view.editor.mode() {
            Mode::Watching => {
                let (stage, controls) = arrange_player(below, row);
                PageLayout::Player { stage, controls }
            }
            Mode::Rigging(_) => {
                let [list, form, stage] = arrange_rig(below);
                PageLayout::Rig { list, form, stage }
            }
            Mode::Starting | Mode::Editing | Mode::Posing | Mode::Exporting(_) => {
                PageLayout::Editor(Box::new(arrange(
                    below,
                    self.shares,
                    row,
                    self.animator.shows_both(),
                )))
            }
        }
    }

    fn keep_focus(&mut self, context: &Context, view: &View<'_>) {
        if !self.focus.keep(context, self.dialogs.is_open()) {
            return;
        }
        if self.dialogs.is_open() {
            self.dialogs.take_focus();
        } else if self.going_to.is_none() {
            let has_rows = view.workspace.program().blocks.len()
                > view.workspace.declarations.characters.len();
            // Going back to the text would leave no way out of it.
            self.go_to(match (self.animator.shows_blocks(), has_rows) {
                (false, _) => Pane::Tree,
                (true, true) => Pane::Program,
                (true, false) => Pane::Selector,
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, layout: &PageLayout) {
        let going_to = self.going_to.take();
        self.stage.begin_frame();
        match *layout {
            PageLayout::FullScreen { stage, controls } | PageLayout::Player { stage, controls } => {
                self.stage.show(ui, stage, view, going_to.is_some(), false);
                self.controls.show(ui, controls, view, true);
            }
            PageLayout::Rig { list, form, stage } => {
                if let Some(rigging) = view.editor.rigging() {
                    self.rig.show(ui, [list, form], view, rigging);
                }
                self.stage.show(ui, stage, view, false, true);
            }
            PageLayout::Editor(ref places) => self.show_editor(ui, view, places, going_to),
        }
        self.dialogs.show(ui.ctx(), view);
    }

    fn show_editor(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        places: &Arrangement,
        going_to: Option<Pane>,
    ) {
        let has_room = places.tabs.is_none();
        if let Some(rects) = places.tabs {
            self.show_tabs(ui, view, rects);
        }
        let source_tab = self.source_tab;
        let work_tab = self.work_tab;
        if has_room || source_tab == SourceTab::Tree {
            self.tree.show(ui, places.tree, view, going_to == Some(Pane::Tree));
        }
        if has_room || source_tab == SourceTab::Palette {
            self.show_palette(ui, places.palette, view, going_to == Some(Pane::Palette));
        }
        if has_room || work_tab == WorkTab::Program {
            self.show_program(ui, places.animator, view, going_to);
        }
        if has_room || work_tab == WorkTab::Stage {
            self.stage.show(ui, places.stage, view, going_to == Some(Pane::Stage), true);
        }
        if has_room {
            self.controls.show(ui, places.controls, view, true);
        } else {
            controls::play_and_stop(ui, places.controls, view);
            let is_under_stage =
                work_tab == WorkTab::Stage && !places.stage.intersects(places.timeline);
            if work_tab == WorkTab::Monitor || is_under_stage {
                self.controls.show(ui, places.timeline, view, false);
            }
        }
        if going_to == Some(Pane::Timeline) {
            controls::focus(ui.ctx());
        }
        if has_room || work_tab == WorkTab::Monitor {
            self.monitor.show(ui, places.monitor, view);
        }
        if has_room {
            view.ring(ui, places.stage, Point::Stage);
            view.ring(ui, places.controls, Point::Timeline);
            view.ring(ui, places.monitor, Point::Monitor);
        }
        for divider in &places.dividers {
            self.show_divider(ui, view, divider);
        }
        bin::show(ui, places.tree.union(places.palette), view);
    }

    fn show_tabs(&mut self, ui: &mut Ui, view: &View<'_>, [sources, work]: [Rect; 2]) {
        let names =
            [(SourceTab::Tree, tr!("tab-parts")), (SourceTab::Palette, tr!("tab-commands"))];
        tabs(ui, sources, &mut self.source_tab, &names);
        let names = [
            (WorkTab::Program, tr!("tab-program")),
            (WorkTab::Stage, tr!("tab-stage")),
            (WorkTab::Monitor, tr!("tab-monitor")),
        ];
        tabs(ui, work, &mut self.work_tab, &names);
        // What is being dragged brings forward the place where it can be dropped.
        if let Some(drag) = view.drag {
            self.work_tab = match drag.payload {
                Payload::Model(_) => WorkTab::Stage,
                Payload::New { .. } | Payload::Placed(_) | Payload::Value { .. } => {
                    WorkTab::Program
                }
            };
        }
    }

    fn show_palette(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
        let has_characters = !view.workspace.declarations.characters.is_empty();
        if let Some(posing) = view.editor.posing().filter(|_| has_characters) {
            return pose::show(ui, rect, view, posing);
        }
        match self.palette {
            PaletteContent::Scenery => scenery::show(ui, rect, view),
            PaletteContent::Commands if has_characters => {
                self.commands.show(ui, rect, view, takes_focus);
            }
            PaletteContent::Commands | PaletteContent::Gallery => {
                self.gallery.show(ui, rect, view, takes_focus);
            }
        }
    }

    /// With the graph under it, if that is open.
    fn show_program(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, going_to: Option<Pane>) {
        let Some(graph) = &mut self.graph else {
            return self.animator.show(ui, rect, view, going_to);
        };
        let split = rect.bottom() - (rect.height() * 0.55).min(300.0);
        self.animator.show(ui, rect.with_max_y(split - theme::GAP), view, going_to);
        if !graph.show(ui, rect.with_min_y(split), view) {
            self.graph = None;
            if self.is_by_keyboard() {
                self.go_to(Pane::Program);
            }
        }
    }

    fn show_divider(&mut self, ui: &Ui, view: &View<'_>, divider: &Divider) {
        let response =
            ui.interact(divider.rect, Id::unique(("divider", divider.share)), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, tr!("tab-divider")));
        let cursor = if divider.along.x > 0.0 {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::ResizeVertical
        };
        if response.dragged() {
            let moved = response.drag_delta().dot(divider.along) / divider.along.length_sq();
            self.shares.0[divider.share] = divider.shown + moved;
        }
        if response.on_hover_and_drag_cursor(cursor).hovered() && view.drag.is_none() {
            ui.painter().rect_filled(divider.rect.shrink(2.5), 2.0, view.theme.line);
        }
    }
}

fn tabs<T: Copy + PartialEq>(ui: &mut Ui, rect: Rect, current: &mut T, names: &[(T, String)]) {
    let builder = UiBuilder::new().id_salt(&names[0].1).max_rect(rect);
    let mut ui = ui.new_child(builder.layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    for (tab, name) in names {
        if Button::new(name).chosen(tab == current).show(&mut ui).clicked() {
            *current = *tab;
        }
    }
}

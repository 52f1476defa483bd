//! The panels, one module each, and the page that holds them.

pub mod animator;
mod controls;
pub mod dialogs;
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
pub mod stage;
mod text;
mod top_bar;

use egui::accesskit::Role;
use egui::{Align, Align2, Context, CursorIcon, Id, Layout, Rect, Sense, Ui, UiBuilder, WidgetInfo};
use runaway_program::BlockId;
use runaway_project::Edit;
use runaway_words::tr;

use crate::arrange::{Arrangement, Divider, Shares, arrange, arrange_player, arrange_rig};
use crate::blocks::Slot;
use crate::drag::Payload;
use crate::icons;
use crate::keeping::Keeper;
use crate::notices::Notices;
use crate::player::{Player, State};
use crate::theme::{self, CARD_RADIUS};
use crate::view::View;
use crate::widgets::{Button, dashed_outline};

/// A place that the keyboard can be sent to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Tree,
    Palette,
    Selector,
    Program,
    Stage,
    Timeline,
}

/// Which panel has its turn on a small page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Showing {
    #[default]
    Program,
    Stage,
    Monitor,
}

#[derive(Default)]
pub struct Panels {
    pub animator: animator::Animator,
    pub stage: stage::StagePanel,
    pub dialogs: dialogs::Dialogs,
    pub is_gallery_open: bool,
    is_scenery_open: bool,
    graph: Option<graph::Graph>,
    tree: model_tree::ModelTree,
    commands: part_commands::PartCommands,
    gallery: gallery::Gallery,
    rig: rig::RigPanel,
    controls: controls::Controls,
    monitor: monitor::Monitor,
    shares: Shares,
    showing: Showing,
    is_showing_tree: bool,
    going_to: Option<Pane>,
    focus: focus::Focus,
}

impl Panels {
    /// Forgets all that was about the last project.
    pub fn start_afresh(&mut self, shows_text: bool) {
        *self = Self {
            shares: self.shares,
            dialogs: std::mem::take(&mut self.dialogs),
            stage: self.stage.afresh(),
            focus: std::mem::take(&mut self.focus),
            ..Self::default()
        };
        if shows_text {
            self.animator.show_text();
        }
    }

    pub fn show(&mut self, showing: Showing) {
        self.showing = showing;
    }

    /// Gives the palette back to the selected part.
    pub fn show_commands(&mut self) {
        (self.is_gallery_open, self.is_scenery_open) = (false, false);
    }

    pub fn show_scenery(&mut self, is_open: bool) {
        (self.is_gallery_open, self.is_scenery_open, self.is_showing_tree) = (false, is_open, false);
    }

    pub fn open_graph(&mut self, block: BlockId, slot: Slot) {
        self.graph = Some(graph::Graph::new(block, slot));
    }

    pub fn go_to(&mut self, pane: Pane) {
        self.going_to = Some(pane);
        match pane {
            Pane::Tree | Pane::Palette => self.is_showing_tree = pane == Pane::Tree,
            Pane::Selector | Pane::Program => self.showing = Showing::Program,
            Pane::Stage => self.showing = Showing::Stage,
            Pane::Timeline => self.showing = Showing::Monitor,
        }
    }

    pub fn is_by_keyboard(&self) -> bool {
        self.focus.is_by_keyboard
    }

    pub fn give_keys_to_run(&mut self, player: &Player) {
        self.showing = Showing::Stage;
        if !player.keys.is_empty() {
            self.go_to(Pane::Stage);
        }
    }

    /// Whether plain keys belong to a running program or to an open slot, rather than to shortcuts.
    pub fn wants_keys(&self, context: &Context, player: &Player) -> bool {
        let is_stages = (player.state() == State::Playing || self.stage.is_travelling()) && stage::has_focus(context);
        self.animator.is_editing() || is_stages || graph::has_focus(context)
    }

    /// Hears what would wind the run. Coming before time passes, its result shows in the same frame.
    pub fn steer(&mut self, ui: &Ui, view: &View<'_>) {
        self.controls.steer(ui, view);
    }

    pub fn ui(&mut self, ui: &mut Ui, view: &View<'_>, keeper: &Keeper, notices: &mut Notices, is_watching: bool) {
        let is_focus_lost = self.focus.keep(ui.ctx(), self.dialogs.is_open());
        if is_focus_lost && !self.dialogs.is_open() && self.going_to.is_none() {
            let has_rows = view.workspace.program().blocks.len() > view.workspace.declarations.characters.len();
            self.go_to(if has_rows { Pane::Program } else { Pane::Selector });
        }
        let page = ui.max_rect();
        if self.stage.fills_page(ui, view) {
            let (stage, controls) = arrange_player(page, view.theme.row());
            self.stage.show(ui, stage, view, self.going_to.take().is_some(), false);
            self.controls.show(ui, controls, view, true);
            self.dialogs.show(ui.ctx(), view, is_focus_lost);
            return notices.show_passing(ui);
        }
        let (bar, below) = page.split_top_bottom_at_y(
            page.top() + view.theme.row().max(36.0) + if page.height() < 500.0 { 4.0 } else { 12.0 },
        );
        top_bar::show(ui, bar, view, (!is_watching).then(|| keeper.saving(view.workspace)));
        let mut banners = ui.new_child(UiBuilder::new().id_salt("notices").max_rect(below));
        banners.spacing_mut().item_spacing.y = 0.0;
        notices.show_lasting(&mut banners, view, keeper);
        if !is_watching && view.rigging.is_none() {
            lesson::show(&mut banners, view);
        }
        let below = below.with_min_y(banners.min_rect().bottom().min(below.center().y));

        let going_to = self.going_to.take();
        if is_watching {
            let (stage, controls) = arrange_player(below, view.theme.row());
            self.stage.show(ui, stage, view, going_to.is_some(), false);
            self.controls.show(ui, controls, view, true);
        } else if let Some(rigging) = view.rigging {
            let [list, form, stage] = arrange_rig(below);
            self.rig.show(ui, [list, form], view, rigging);
            self.stage.show(ui, stage, view, false, true);
        } else {
            self.show_editor(
                ui,
                view,
                &arrange(below, self.shares, view.theme.row(), self.animator.shows_both()),
                going_to,
            );
        }
        self.dialogs.show(ui.ctx(), view, is_focus_lost);
        notices.show_passing(ui);
    }

    fn show_editor(&mut self, ui: &mut Ui, view: &View<'_>, places: &Arrangement, going_to: Option<Pane>) {
        let has_room = places.tabs.is_none();
        if let Some([sources, work]) = places.tabs {
            tabs(ui, sources, &mut self.is_showing_tree, &[(true, tr!("tab-parts")), (false, tr!("tab-commands"))]);
            let names = [
                (Showing::Program, tr!("tab-program")),
                (Showing::Stage, tr!("tab-stage")),
                (Showing::Monitor, tr!("tab-monitor")),
            ];
            tabs(ui, work, &mut self.showing, &names);
            match view.drag.map(|drag| &drag.payload) {
                Some(Payload::Model(_)) => self.showing = Showing::Stage,
                Some(_) => self.showing = Showing::Program,
                None => {}
            }
        }
        if has_room || self.is_showing_tree {
            self.tree.show(ui, places.tree, view, going_to == Some(Pane::Tree));
        }
        if has_room || !self.is_showing_tree {
            if view.posing.is_on && !view.workspace.declarations.characters.is_empty() {
                pose::show(ui, places.palette, view);
            } else if self.is_scenery_open && !self.is_gallery_open {
                scenery::show(ui, places.palette, view);
            } else if self.is_gallery_open || view.workspace.declarations.characters.is_empty() {
                self.gallery.show(ui, places.palette, view, going_to == Some(Pane::Palette));
            } else {
                self.commands.show(ui, places.palette, view, going_to == Some(Pane::Palette));
            }
        }
        if has_room || self.showing == Showing::Program {
            let split = places.animator.bottom() - (places.animator.height() * 0.55).min(300.0);
            let (above, below) = (places.animator.with_max_y(split - theme::GAP), places.animator.with_min_y(split));
            self.animator.show(ui, if self.graph.is_some() { above } else { places.animator }, view, going_to);
            if self.graph.take_if(|graph| !graph.show(ui, below, view)).is_some() && self.focus.is_by_keyboard {
                self.go_to(Pane::Program);
            }
        }
        if has_room || self.showing == Showing::Stage {
            self.stage.show(ui, places.stage, view, going_to == Some(Pane::Stage), true);
        }
        if has_room {
            self.controls.show(ui, places.controls, view, true);
        } else {
            controls::play_and_stop(ui, places.controls, view);
            if self.showing == Showing::Monitor
                || self.showing == Showing::Stage && !places.stage.intersects(places.timeline)
            {
                self.controls.show(ui, places.timeline, view, false);
            }
        }
        if going_to == Some(Pane::Timeline) {
            controls::focus(ui.ctx());
        }
        if has_room || self.showing == Showing::Monitor {
            self.monitor.show(ui, places.monitor, view, self.stage.departures());
        }
        if has_room {
            for (kind, rect) in [("stage", places.stage), ("timeline", places.controls), ("monitor", places.monitor)] {
                view.mark(ui, rect, kind, "");
            }
        }
        places.dividers.iter().for_each(|divider| self.divider(ui, view, divider));
        bin(ui, places.tree.union(places.palette), view);
    }

    fn divider(&mut self, ui: &Ui, view: &View<'_>, divider: &Divider) {
        let response = ui.interact(divider.rect, Id::unique(("divider", divider.share)), Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, tr!("tab-divider")));
        let cursor = if divider.along.x > 0.0 { CursorIcon::ResizeHorizontal } else { CursorIcon::ResizeVertical };
        if response.dragged() {
            self.shares.0[divider.share] =
                divider.shown + response.drag_delta().dot(divider.along) / divider.along.length_sq();
        }
        if response.on_hover_and_drag_cursor(cursor).hovered() && view.drag.is_none() {
            ui.painter().rect_filled(divider.rect.shrink(2.5), 2.0, view.theme.line);
        }
    }
}

/// What is wrong with a line that is not shown as a block.
fn faults_of(ui: &mut Ui, view: &View<'_>, line: Option<BlockId>) {
    for fault in view.faults().filter(|fault| Some(fault.block) == line).take(3) {
        let color = if fault.is_warning { view.theme.warning } else { view.theme.error };
        let words = egui::RichText::new(format!("{} {fault}", icons::WARNING)).font(theme::small()).color(color);
        ui.add(egui::Label::new(words).wrap());
    }
}

fn tabs<T: Copy + PartialEq>(ui: &mut Ui, rect: Rect, current: &mut T, names: &[(T, String)]) {
    let mut ui =
        ui.new_child(UiBuilder::new().id_salt(&names[0].1).max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    for (tab, name) in names {
        if Button::new(name).chosen(tab == current).show(&mut ui).clicked() {
            *current = *tab;
        }
    }
}

/// Dragging something out of the program and back to where blocks come from deletes it.
fn bin(ui: &Ui, rect: Rect, view: &View<'_>) {
    let removal = match view.drag.map(|drag| &drag.payload) {
        Some(Payload::Placed(blocks)) => Some(Edit::Remove(blocks.clone())),
        Some(Payload::Value { from: Some((block, slot)), .. }) => {
            view.workspace.program().find(*block).map(|block| slot.fill(block, slot.preset.clone()))
        }
        _ => None,
    };
    let Some(removal) = removal else { return };
    let over = view.carried_over(ui.ctx(), rect);
    let (wash, ink) =
        if over.is_some() { (view.theme.error_wash, view.theme.error) } else { (view.theme.page, view.theme.quiet) };
    ui.painter().rect_filled(rect, CARD_RADIUS, wash.gamma_multiply(0.94));
    dashed_outline(ui, rect.shrink(6.0), ink);
    ui.painter().text(rect.center(), Align2::CENTER_BOTTOM, icons::TRASH, theme::sans(40.0), ink);
    ui.painter().text(rect.center() + egui::vec2(0.0, 8.0), Align2::CENTER_TOP, tr!("tab-bin"), theme::body(), ink);
    if let Some((.., true)) = over {
        view.emit(removal);
    }
}

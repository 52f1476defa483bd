//! The stage: the 3D scene, and arranging it.

mod answering;
mod building;
mod full_screen;
mod game_keys;
mod keys;
mod knob;
mod overlay;
mod playing;
mod pointer;
mod projection;
mod rings;
mod shaping;
mod stick;
mod tools;
mod touch_keys;

use egui::accesskit::Role;
use egui::{Context, Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo};
use glam::Vec3Swizzles as _;
use runaway_editor::player::{Player, State};
use runaway_editor::staging::set_character;
use runaway_editor::viewport::Viewport;
use runaway_editor::{DropTarget, Editor, Mode};
use runaway_program::{BlockId, Expr};
use runaway_project::Edit;
use runaway_scene::{Captions, Navigation};
use runaway_words::tr;

use self::answering::Answering;
use self::building::Building;
use self::full_screen::FullScreen;
use self::overlay::Figure;
use self::playing::GamePointer;
use self::pointer::Pointer;
use self::projection::Projection;
use self::shaping::Shaping;
use self::stick::Stick;
use self::tools::Tools;
use self::touch_keys::TouchKeys;
use crate::captions;
use crate::keyboard::Owner;
use crate::theme::CARD_RADIUS;
use crate::view::View;
use crate::widgets::{focus_ring, hold_arrows, region};

#[derive(Default)]
pub struct StagePanel {
    /// `None` if it was not on the page in the last frame.
    shown: Option<Shown>,
    pointer: Pointer,
    game_pointer: GamePointer,
    answering: Answering,
    building: Building,
    shaping: Shaping,
    stick: Stick,
    touch_keys: TouchKeys,
    tools: Tools,
    full_screen: FullScreen,
}

/// What the stage is there for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Audience,
    /// Parts can be picked, but a drag only turns the view.
    Watching,
    Editing,
    /// It has the Scene room's tools.
    Building {
        /// Round the picture, if they have that to themselves.
        frame: Option<Rect>,
        has_handles: bool,
    },
}

impl Purpose {
    fn can_edit(self) -> bool {
        self != Self::Audience
    }

    fn can_arrange(self) -> bool {
        matches!(self, Self::Editing | Self::Building { .. })
    }
}

/// The stage as it was last painted.
struct Shown {
    rect: Rect,
    purpose: Purpose,
    figures: Vec<Figure>,
}

fn id() -> Id {
    Id::unique("stage")
}

/// Whether a program that uses keys has been started, and not stopped.
fn has_game(player: &Player) -> bool {
    player.state() != State::Stopped && !player.keys.is_empty()
}

/// Whether plain keys are the stage's. While a game plays they are never shortcuts. It keeps them
/// when it ends, and its own when it is paused, since its player may still be pressing them.
pub fn claims_keys(context: &Context, editor: &Editor) -> bool {
    let player = &editor.session().player;
    let has_use = match player.state() {
        State::Playing if has_game(player) => return true,
        State::Playing => true,
        State::Over => has_game(player),
        State::Paused => game_keys::is_any_pressed(context, &player.keys),
        State::Stopped => false,
    };
    (has_use || is_travelling(editor.viewport())) && has_focus(context)
}

pub fn has_focus(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(id()))
}

/// Whether Escape has been pressed to get the keys back from a game that is not playing.
pub fn is_escaped_after_game(context: &Context, editor: &Editor) -> bool {
    let player = &editor.session().player;
    // egui has already taken the focus away by now.
    let had_keys = context.memory(|memory| memory.had_focus_last_frame(id()));
    let is_still = has_game(player) && player.state() != State::Playing;
    had_keys && is_still && context.input(|input| input.key_pressed(egui::Key::Escape))
}

/// Whether the viewer is walking or flying.
fn is_travelling(viewport: &Viewport) -> bool {
    viewport.director().navigation() != Navigation::Examine
}

/// Whether characters can be moved about.
fn is_arranging(view: &View<'_>, purpose: Purpose) -> bool {
    purpose.can_arrange()
        && matches!(view.editor.mode(), Mode::Editing)
        && view.player.state() == State::Stopped
}

/// Whether the building tools are out.
fn is_building(view: &View<'_>, purpose: Purpose) -> bool {
    matches!(purpose, Purpose::Building { .. })
        && is_arranging(view, purpose)
        && view.lessons.allows("add")
}

/// The edit that gives a character's `add` line these numbers.
fn placed(view: &View<'_>, character: BlockId, changes: &[(&str, f64)]) -> Option<Edit> {
    let changes: Vec<_> =
        changes.iter().map(|&(keyword, number)| (keyword, Expr::number(number + 0.0))).collect();
    set_character(view.workspace, character, &changes)
}

impl StagePanel {
    /// Whether it has the page to itself.
    pub fn is_full(&self) -> bool {
        self.full_screen.is_on()
    }

    /// As [`Self::is_full`], after hearing whatever would end that.
    pub fn fills_page(&mut self, ui: &Ui, view: &View<'_>) -> bool {
        self.full_screen.watch(ui, &*view.platform.page);
        self.is_full()
    }

    /// A character, or ground that is not far off.
    pub fn drop_target(&self, point: Pos2, viewport: &Viewport) -> DropTarget {
        let Some(shown) = self.shown.as_ref().filter(|shown| shown.rect.contains(point)) else {
            return DropTarget::Anywhere;
        };
        let under = shown.figures.iter().filter(|figure| figure.rect.contains(point));
        let away = |figure: &Figure| figure.rect.center().distance(point);
        if let Some(figure) = under.min_by(|a, b| away(a).total_cmp(&away(b))) {
            return DropTarget::Character(figure.character);
        }
        let projection = Projection::new(shown.rect, viewport);
        let ground = projection.ground(point);
        let is_near = ground.distance(projection.camera.target) < projection.camera.distance;
        if is_near { DropTarget::Ground(ground.xz()) } else { DropTarget::Anywhere }
    }

    /// Hears the pointer and the keys. It goes by the last frame's picture, which is what the user
    /// was aiming at.
    pub fn steer(&mut self, ui: &Ui, view: &View<'_>) {
        let projection =
            self.shown.as_ref().map(|shown| Projection::new(shown.rect, view.viewport));
        if pointer::carry_model(ui, view, projection) {
            return;
        }
        let (Some(shown), Some(projection), Some(response)) =
            (&self.shown, projection, ui.ctx().read_response(id()))
        else {
            return;
        };
        let purpose = shown.purpose;
        let has_tools = is_building(view, purpose);
        let can_drag = purpose.can_arrange()
            && matches!(view.editor.mode(), Mode::Editing)
            && matches!(view.player.state(), State::Stopped | State::Over)
            && !is_travelling(view.viewport);
        if !can_drag {
            self.building = Building::default();
        }
        if has_tools && view.keyboard == Owner::Panel && !response.dragged() {
            building::hear_shortcuts(ui.ctx(), view);
        }
        let is_built = can_drag && self.building.steer(ui, view, &response, projection, has_tools)
            || self.shaping.steer(ui, view, &response, projection);
        let heard = if response.has_focus() { game_keys::hear(ui) } else { Vec::new() };
        let is_press_taken = self.game_pointer.steer(ui, view, &response, projection, &heard);
        self.pointer.steer(ui, view, &response, projection, purpose, is_press_taken || is_built);
        keys::steer(
            ui,
            view,
            &response,
            is_arranging(view, purpose),
            heard,
            self.touch_keys.pressed(),
        );
    }

    /// Call before the panels are shown, whether or not this one will be.
    pub fn begin_frame(&mut self) {
        self.shown = None;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &View<'_>,
        takes_focus: bool,
        purpose: Purpose,
    ) {
        let mut ui = region(ui, rect, &tr!("stage-region"));
        let response = ui.interact(rect, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("stage-name")));
        let has_use_for_keys =
            view.player.state() != State::Stopped || is_travelling(view.viewport);
        let is_pressed = response.is_pointer_button_down_on();
        // A click on a button takes the keyboard from the stage, and gives it to nothing.
        let is_dropped = has_game(view.player)
            && !view.is_by_keyboard
            && !matches!(view.keyboard, Owner::Field | Owner::Dialog)
            && ui.memory(|memory| memory.focused().is_none());
        if self.tools.take_focus_request()
            || takes_focus
            || is_dropped
            || is_pressed && (has_use_for_keys || is_building(view, purpose))
        {
            response.request_focus();
        }
        hold_arrows(&response);
        // An export, or a block's example, has the graphics to itself.
        if view.is_exporting() || view.editor.help().open().is_some() {
            ui.painter().rect_filled(rect, CARD_RADIUS, view.theme.control);
            return;
        }
        ui.painter().add(view.graphics.stage(rect, view.viewport.frame()));
        ui.painter().rect_stroke(
            rect,
            CARD_RADIUS,
            Stroke::new(5.0, view.theme.page),
            StrokeKind::Outside,
        );

        ui.set_clip_rect(rect);
        let projection = Projection::new(rect, view.viewport);
        let keys = touch_keys::places(&ui, rect, view).into_iter().map(|(_, place)| place);
        let buttons: Vec<_> =
            self.tools.places().chain(keys).chain(stick::place(&ui, rect, view)).collect();
        let figures = overlay::show(&ui, view, projection, self.tools.shows_boxes());
        let mut captions = Captions::new(
            view.editor.scene(),
            view.player.run(),
            view.viewport.poses(),
            &projection.camera,
        );
        captions.pointer = self.game_pointer.cursor().or(captions.pointer);
        let controls = captions::paint(&ui, rect, &captions, view.canvas(), &buttons);
        if self.answering.show(&mut ui, view, &controls) {
            response.request_focus();
        }
        self.shown = Some(Shown { rect, purpose, figures });
        self.touch_keys.show(&ui, rect, view);
        self.stick.show(&ui, rect, view);
        rings::show(&ui, view, projection);
        self.shaping.show(&ui, view, projection);
        if let Purpose::Building { frame, has_handles } = purpose
            && is_building(view, purpose)
            && self.building.show(&mut ui, view, projection, frame, has_handles)
        {
            response.request_focus();
        }
        if view.player.state() != State::Playing {
            focus_ring(&ui, &response, rect);
        }
        self.tools.show(&mut ui, rect, view, purpose.can_edit(), &mut self.full_screen);
    }
}

//! The stage: the 3D scene, and arranging it.

mod film;
mod framing;
mod ghost;
mod keys;
mod overlay;
mod paths;
mod pointer;
mod rings;
mod tools;
mod touch_keys;
mod viewer;
mod whereabouts;

use std::cell::RefCell;
use std::rc::Rc;

use egui::accesskit::Role;
use egui::{Context, Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2};
use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles as _};
use glass_case::{Angles, OrientedBox};
use runaway_program::{BlockId, Expr};
use runaway_project::Edit;
use runaway_render::{Camera, Frame, Mark};
use runaway_runtime::{Body, Key};
use runaway_words::tr;

pub use whereabouts::Departure;

use self::viewer::{Gait, Viewer, story_camera};
use crate::Platform;
use crate::actions::settle;
use crate::player::State;
use crate::scene::{Dresser, seen_from};
use crate::theme::CARD_RADIUS;
use crate::view::View;
use crate::widgets::{focus_ring, region};
use crate::workspace::Workspace;

const CURSOR_RADIUS: f32 = 0.26;
/// How far apart characters land when several are clicked in turn.
const ELBOW_ROOM: f32 = 1.25;

/// A character as it stands in the frame on screen.
struct Posed {
    origin: Vec3,
    /// Where its parts start in [`StagePanel::parts`].
    first: usize,
    is_seen: bool,
}

#[derive(Default)]
pub struct StagePanel {
    frame: Rc<RefCell<Frame>>,
    dresser: Dresser,
    camera: Camera,
    viewer: Viewer,
    /// The stage has the page to itself, and the browser has given the page the whole screen.
    pub is_full: bool,
    is_full_screen: bool,
    /// It is drawn for an export, which is the same whatever this viewer prefers.
    is_film: bool,
    /// Nothing of this project has been framed yet.
    is_new: bool,
    wants_focus: bool,
    looked_through: Option<BlockId>,
    /// Where the next character lands, by X and Z.
    cursor: Vec2,
    posed: Vec<Posed>,
    /// Every part of every character, each about its own character's origin.
    parts: Vec<Affine3A>,
    angles: Vec<Angles>,
    grip: Option<pointer::Grip>,
    shows_boxes: bool,
    wants_framing: bool,
    /// The `add` block of a character to turn the camera to.
    sought: Option<BlockId>,
    /// Where the stage was last shown, and each character on it.
    rect: Option<Rect>,
    figures: Vec<(BlockId, Rect)>,
    chase: framing::Chase,
    ghost: ghost::Ghost,
    paths: paths::Paths,
    whereabouts: whereabouts::Whereabouts,
    /// The on-screen keys that fingers are on.
    pressed_keys: Vec<Key>,
}

fn id() -> Id {
    Id::unique("stage")
}

pub fn has_focus(context: &Context) -> bool {
    context.memory(|memory| memory.has_focus(id()))
}

/// Dragged characters land on a grid of 5 cm, so that their numbers read well.
pub fn snapped(metres: f32) -> f64 {
    (f64::from(metres) * 20.0).round() / 20.0
}

/// The edit that gives a character's `add` line these numbers.
fn placed(view: &View<'_>, character: BlockId, changes: &[(&str, f64)]) -> Option<Edit> {
    let changes: Vec<_> = changes.iter().map(|&(keyword, number)| (keyword, Expr::number(number + 0.0))).collect();
    settle(view.workspace, character, &changes)
}

impl StagePanel {
    /// For another project.
    pub fn afresh(&self) -> Self {
        Self { frame: self.frame.clone(), wants_framing: true, is_new: true, ..Self::default() }
    }

    pub fn show_everything(&mut self) {
        self.wants_framing = true;
    }

    pub fn find(&mut self, character: BlockId) {
        self.sought = Some(character);
    }

    pub fn character_at(&self, point: Pos2) -> Option<BlockId> {
        let under = self.figures.iter().filter(|(_, figure)| figure.contains(point));
        under
            .min_by(|a, b| a.1.center().distance(point).total_cmp(&b.1.center().distance(point)))
            .map(|&(character, _)| character)
    }

    /// The ground at a point of the page, if that is on the stage and not far off.
    pub fn ground_at(&self, point: Pos2) -> Option<Vec2> {
        let ground = self.camera.on_level(pointer::in_view(self.rect.filter(|rect| rect.contains(point))?, point), 0.0);
        (ground.distance(self.camera.target) < self.camera.distance && self.character_at(point).is_none())
            .then(|| ground.xz())
    }

    pub fn departures(&self) -> &[Departure] {
        &self.whereabouts.departures
    }

    /// Whether the frame may have a ghost in it.
    pub fn is_haunted(&self) -> bool {
        self.ghost.is_wanted()
    }

    /// Where a clicked character lands: at the cursor, or beside it if someone is standing there.
    pub fn take_landing(&mut self, workspace: &Workspace) -> Vec2 {
        self.step_aside(workspace);
        self.cursor
    }

    fn step_aside(&mut self, workspace: &Workspace) {
        let is_free = |spot: &Vec2| {
            workspace
                .declarations
                .characters
                .iter()
                .filter(|other| !other.role().is_equipment())
                .all(|other| Vec3::from(other.position.map(|n| n as f32)).xz().distance(*spot) > 0.7)
        };
        // Rows of five, going back from the cursor.
        let spot = |step: usize| {
            self.cursor + Vec2::new([0.0, 1.0, -1.0, 2.0, -2.0][step % 5], -((step / 5) as f32)) * ELBOW_ROOM
        };
        self.cursor = (0..100).map(spot).find(is_free).unwrap_or(self.cursor);
    }

    pub fn keep_in_view(&mut self, ground: Vec2) {
        let seen = self.camera.project(Vec3::new(ground.x, 0.0, ground.y));
        self.wants_framing |= seen.is_none_or(|seen| seen.abs().max_element() > 0.95 || seen.x.abs() > 0.55);
    }

    /// A picture of the scene with all of it in view.
    pub fn thumbnail(&self, platform: &dyn Platform) -> Option<String> {
        let mut frame = self.frame.borrow_mut();
        let shown = (frame.camera, frame.cursor.take(), frame.ring.take());
        frame.camera = Camera { aspect: 1.6, ..Camera::default() };
        frame.camera.show(
            &self
                .posed
                .iter()
                .filter(|posed| posed.is_seen)
                .map(|posed| framing::around(posed.origin))
                .collect::<Vec<_>>(),
        );
        let picture = platform.thumbnail(&frame);
        (frame.camera, frame.cursor, frame.ring) = shown;
        picture
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    /// By the `add` block of a camera or a saved view.
    pub fn look_through(&mut self, lens: BlockId) {
        self.looked_through = Some(lens);
    }

    /// Lowers the view until there is plenty of sky in it.
    pub fn look_level(&mut self) {
        self.camera.elevation_degrees = self.camera.elevation_degrees.min(3.0);
    }

    /// Whether the viewer is walking or flying.
    pub fn is_travelling(&self) -> bool {
        self.viewer.gait != Gait::Examine
    }

    /// Works out where every part is, and fills the frame's instances.
    pub fn pose(&mut self, view: &View<'_>, is_watching: bool) {
        let (scene @ (stage, time), mut frame, state) = (view.scene(), self.frame.borrow_mut(), view.player.state());
        let is_player = is_watching || self.is_full;
        self.viewer.direct(view, &mut self.camera, is_player);
        let selected = view.selection.part.filter(|chosen| chosen.part > 0 && state != State::Playing && !is_player);
        self.dresser.begin(&mut frame, scene, view.media, !self.is_film && view.platform.prefers_less_motion());
        self.posed.clear();
        self.parts.resize(stage.bodies().iter().map(|body| body.model.parts.len()).sum(), Affine3A::IDENTITY);
        let mut end = 0;
        for (index, body) in stage.bodies().iter().enumerate() {
            let first = end;
            end += body.model.parts.len();
            let origin = if body.exists {
                stage.pose(index, time, &mut self.angles, &mut self.parts[first..end]).as_vec3()
            } else {
                Vec3::ZERO
            };
            // Equipment would be in the way of the story, and of anyone who is looking through it.
            let is_in_way = || state != State::Stopped || is_player || origin.distance(self.camera.eye()) < 1.0;
            let is_seen = body.exists && !(body.model.role.is_equipment() && is_in_way());
            self.posed.push(Posed { origin, first, is_seen });
            let lit = selected.filter(|chosen| chosen.character == body.block).map(|chosen| chosen.part);
            if is_seen {
                self.dresser.add(&mut frame, (body, time), (origin, &self.parts[first..end]), view.platform, lit);
            }
        }
        drop(frame);
        self.watch_departures(view);
    }

    /// As [`Self::pose`], in a frame in which the panel has been shown already.
    pub fn pose_again(&mut self, view: &View<'_>, is_watching: bool) {
        self.pose(view, is_watching);
        self.set_camera();
    }

    /// Which lamps shine depends on where the camera looks.
    fn set_camera(&self) {
        let mut frame = self.frame.borrow_mut();
        frame.camera = self.camera;
        Dresser::choose_lamps(&mut frame);
    }

    /// Carries out what has been asked of the camera since the last frame.
    fn aim(&mut self, view: &View<'_>) {
        let ((stage, time), aspect) = (view.scene(), self.camera.aspect);
        let index_of = |block: BlockId| stage.bodies().iter().position(|body| body.block == block);
        if self.wants_framing && !view.workspace.is_loading() {
            let story = story_camera(view, aspect).filter(|_| self.is_new);
            (self.wants_framing, self.is_new) = (false, false);
            match story {
                Some(story) => self.see_as(story),
                None => framing::frame(&mut self.camera, &framing::everything(view), view.rigging.is_some()),
            }
        }
        if let Some(index) = self.sought.take().and_then(index_of) {
            self.camera.show(self.bounds(index, &stage.bodies()[index]).as_slice());
        }
        if let Some(index) = self.looked_through.take().and_then(index_of) {
            self.see_as(seen_from(stage, stage.part(index, 0), time, aspect));
        }
    }

    /// Dragging then goes round the characters, rather than round a point far behind them.
    fn see_as(&mut self, lens: Camera) {
        self.camera = lens;
        let origins = self.posed.iter().filter(|posed| posed.is_seen && posed.origin.distance(lens.eye()) > 1.0);
        if let Some(all) = glass_case::Bounds::around(origins.map(|posed| posed.origin)) {
            self.camera.orbit_near(all.center());
        }
    }

    /// Each segment of a body in the frame on screen, with its part and where that part stands.
    fn boxes<'a>(&'a self, index: usize, body: &'a Body) -> impl Iterator<Item = (usize, Affine3A, OrientedBox)> + 'a {
        let Posed { origin, first, is_seen } = self.posed[index];
        body.model.parts.iter().zip(&self.parts[first..]).enumerate().filter(move |_| is_seen).filter_map(
            move |(index, (part, place))| {
                let place = Affine3A::from_translation(origin) * *place;
                Some((index, place, part.segment.as_ref()?.bounds.oriented(&place)))
            },
        )
    }

    fn on_screen(&self, rect: Rect, point: Vec3) -> Option<Pos2> {
        let seen = self.camera.project(point)?;
        Some(pos2(rect.center().x + seen.x * rect.width() / 2.0, rect.center().y - seen.y * rect.height() / 2.0))
    }

    /// `can_arrange` is false in the player.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool, can_arrange: bool) {
        let mut ui = region(ui, rect, &tr!("stage-region"));
        (self.rect, self.camera.aspect) = (Some(rect), (rect.width() / rect.height().max(1.0)).max(0.1));
        self.aim(view);
        let response = ui.interact(rect, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, tr!("stage-name")));
        let has_use_for_keys = view.player.state() != State::Stopped || self.is_travelling();
        if std::mem::take(&mut self.wants_focus)
            || takes_focus
            || response.is_pointer_button_down_on() && has_use_for_keys
        {
            response.request_focus();
        }
        let is_arranging =
            can_arrange && view.player.state() == State::Stopped && !view.posing.is_on && view.rigging.is_none();
        if is_arranging && self.grip.is_none() {
            self.step_aside(view.workspace);
        }
        let landing = self.pointer(&ui, view, &response, can_arrange);
        self.keys(&ui, view, &response, is_arranging);
        if !self.viewer.has_story() && !self.is_travelling() {
            self.chase.follow(&ui, view, &mut self.camera, &self.posed);
        }
        self.set_camera();
        {
            let mut frame = self.frame.borrow_mut();
            frame.quality = view.pace.quality();
            frame.cursor = (is_arranging || landing.is_some()).then(|| Mark {
                center: landing.unwrap_or(self.cursor),
                radius: CURSOR_RADIUS,
                yaw_degrees: 0.0,
            });
            let ring = pointer::ring(view);
            frame.ring = if view.rigging.is_some() {
                ring.map(|ring| Mark { center: Vec2::ZERO, yaw_degrees: 0.0, ..ring })
            } else {
                ring.filter(|_| is_arranging)
            };
        }
        if can_arrange {
            self.paths.add(&mut self.frame.borrow_mut(), &self.camera, view.player, ui.ctx());
        }
        let arcs = self.haunt(&ui, view);
        // An export has the graphics to itself.
        if view.is_exporting() {
            ui.painter().rect_filled(rect, CARD_RADIUS, view.theme.control);
            return;
        }
        ui.painter().add(view.platform.stage(rect, &self.frame));
        ui.painter().rect_stroke(rect, CARD_RADIUS, Stroke::new(5.0, view.theme.page), StrokeKind::Outside);

        ui.set_clip_rect(rect);
        arcs.iter().enumerate().for_each(|(index, arc)| self.paint_arc(&ui, rect, index, arc));
        self.overlay(&ui, rect, view);
        self.rings(&ui, rect, view);
        if view.player.state() != State::Playing {
            focus_ring(&ui, &response, rect);
        }
        self.tools(&mut ui, rect, view, can_arrange);
    }
}

//! Keeps the meshes of panels that have not changed.
//!
//! While a run plays and nobody presses anything, most of it looks the same in every frame. A piece
//! that is shown through [`keep`] is then not laid out or tessellated again. Only the places where
//! it can be pressed are given to egui afresh, so that a press finds them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use egui::epaint::{ClippedShape, Primitive};
use egui::{
    Context, CursorIcon, Event, FullOutput, Id, Key, Order, Plugin, Pos2, RawInput, Rect, Sense,
    TextureHandle, Ui, UiBuilder, WidgetRect,
};
use runaway_editor::player::State;
use runaway_storage::SaveState;

use crate::graphics::Keeper;
use crate::keyboard::Owner;
use crate::theme::Theme;
use crate::view::View;
use crate::widgets::is_mirrored;

/// egui takes this many to settle, after something has changed.
const SETTLING_FRAMES: u8 = 2;
/// A pointer that moves this near to a piece may be over one of its controls, which reach a little
/// way beyond what is drawn.
const POINTER_REACH: f32 = 16.0;

#[derive(Default)]
struct Kept {
    keeper: Option<Keeper>,
    /// Those of the last frame, until they are shown in this one.
    pieces: Vec<Piece>,
    /// Those of this frame, in order.
    shown: Vec<Piece>,
    /// `None` if nothing may be kept in this frame.
    circumstances: Option<Circumstances>,
    /// Where the pointer was in the last frame.
    pointer: Option<Pos2>,
    /// Something may have changed any panel since the last frame began.
    is_disturbed: bool,
    /// How often another frame has been asked for, and how often it had when the last one ended.
    repaints: Arc<AtomicU32>,
    repaints_seen: u32,
    /// The size of the font's texture, and how full it is.
    atlas: ([usize; 2], f32),
}

/// What any panel may depend on, and can change with no action and no effect.
#[derive(PartialEq)]
struct Circumstances {
    page: (Rect, f32),
    theme: Theme,
    keyboard: (Owner, Option<Id>, bool),
    generation: u64,
    saving: SaveState,
    faults: usize,
    lesson: (Option<Id>, bool),
}

struct Piece {
    name: &'static str,
    key: (Rect, Id),
    /// Where its own are among the page's. It has none once it is shown from its drawing.
    shapes: Range<usize>,
    still_frames: u8,
    /// Once it has settled.
    drawing: Option<Drawing>,
}

struct Drawing {
    used: Rect,
    cursor: Option<CursorIcon>,
    widgets: Vec<WidgetRect>,
    /// Empty until the end of the frame that it was shown in.
    shapes: Vec<ClippedShape>,
    meshes: Vec<ClippedShape>,
    /// So that none of its pictures is dropped.
    textures: Vec<TextureHandle>,
}

/// Call after any plugin that changes the shapes has been added.
pub fn install(context: &Context, keeper: Keeper) {
    let repaints = with(context, |kept| {
        kept.keeper = Some(keeper);
        kept.repaints.clone()
    });
    context.set_repaint_observer(move |_| _ = repaints.fetch_add(1, Ordering::Relaxed));
}

fn with<T>(context: &Context, use_kept: impl FnOnce(&mut Kept) -> T) -> T {
    use_kept(&mut context.plugin_or_default::<Kept>().lock())
}

/// Has every panel shown afresh in the next frame.
pub fn disturb(context: &Context) {
    with(context, |kept| kept.is_disturbed = true);
}

/// Call before the panels are shown.
pub fn begin_frame(context: &Context, view: &View<'_>) {
    let circumstances = is_calm(context, view).then(|| Circumstances {
        page: (context.content_rect(), context.pixels_per_point()),
        theme: view.theme,
        keyboard: (view.keyboard, context.memory(|memory| memory.focused()), view.is_by_keyboard),
        generation: view.workspace.generation,
        saving: view.editor.projects().save_state(view.session),
        faults: view.player.faults.len(),
        lesson: (view.lesson_step(), view.lesson_point().is_some()),
    });
    let fullness = context.fonts(|fonts| fonts.font_atlas_fill_ratio());
    let pointer = context.pointer_latest_pos();
    with(context, |kept| {
        let before = std::mem::replace(&mut kept.pointer, pointer);
        if before != pointer {
            let is_near = |rect: Rect, it: &Pos2| rect.expand(POINTER_REACH).contains(*it);
            let is_clear = |rect| !before.iter().chain(&pointer).any(|it| is_near(rect, it));
            kept.pieces.retain(|piece| is_clear(piece.key.0));
        }
        // A texture that was nearly full has been emptied, and its letters are elsewhere now.
        let has_new_letters = fullness < kept.atlas.1;
        if kept.is_disturbed || has_new_letters || circumstances != kept.circumstances {
            kept.pieces.clear();
        }
        kept.is_disturbed = false;
        kept.circumstances = circumstances;
    });
}

/// Whether only the run is going on. A game's keys count as part of it, and so does pointing.
fn is_calm(context: &Context, view: &View<'_>) -> bool {
    let is_of_game = |event: &Event| match event {
        Event::Key { key: Key::Tab | Key::Escape, .. } => false,
        Event::Key { .. } | Event::Text(_) => view.keyboard == Owner::Stage,
        Event::PointerMoved(_) | Event::MouseMoved(_) => true,
        _ => false,
    };
    let is_untouched = context.input(|input| {
        input.raw.events.iter().all(is_of_game)
            && !input.pointer.any_down()
            && !input.is_scrolling()
    });
    // A menu, a tooltip or a dialog lasts only while the panel that it came from is shown.
    let has_overlay = || {
        context.viewport(|viewport| {
            let mut layers = viewport.prev_pass.widgets.layers();
            layers.any(|(layer, widgets)| layer.order != Order::Background && !widgets.is_empty())
        })
    };
    view.player.state() == State::Playing
        && is_untouched
        && view.viewport.hovered().is_none()
        && !context.text_edit_focused()
        && !has_overlay()
        // A screen reader is told of each control as it is shown.
        && !is_mirrored(context)
}

/// Calls `show`, unless it would look as it did in the last frame. `key` is all that it shows of
/// the run, other than that it is playing. Gives the room that it has taken up.
pub fn keep(
    ui: &mut Ui,
    view: &View<'_>,
    (name, rect, key): (&'static str, Rect, impl std::hash::Hash + std::fmt::Debug),
    show: impl FnOnce(&mut Ui),
) -> Rect {
    let mut show = Some(show);
    let mut show = |ui: &mut Ui| show.take().into_iter().for_each(|show| show(ui));
    keep_dyn(ui, view, name, (rect, Id::unique(key)), &mut show)
}

/// For the key of a piece that must be shown afresh while the pointer is there. One that scrolls
/// must, since egui fades a scroll bar in again if it has missed a frame.
pub fn pointed_frame(ui: &Ui, rect: Rect) -> Option<u64> {
    ui.rect_contains_pointer(rect).then(|| ui.ctx().cumulative_pass_nr())
}

fn keep_dyn(
    ui: &mut Ui,
    view: &View<'_>,
    name: &'static str,
    key: (Rect, Id),
    show: &mut dyn FnMut(&mut Ui),
) -> Rect {
    // Made either way, so that the ids of what follows do not depend on it.
    let mut ui = ui.new_child(UiBuilder::new().id_salt(name));
    let context = ui.ctx().clone();
    let Some(mut piece) = with(&context, |kept| kept.take(name, key)) else {
        show(&mut ui);
        return ui.min_rect();
    };
    let before = Progress::of(&ui, view);
    match &piece.drawing {
        Some(drawing) => drawing.show_again(&ui),
        None => show(&mut ui),
    }
    let after = Progress::of(&ui, view);
    // It may be on its way to looking different. A lesson's ring is painted above the page.
    let is_still = (before.repaints, before.has_ring) == (after.repaints, after.has_ring);
    piece.still_frames = if is_still { piece.still_frames.saturating_add(1) } else { 0 };
    if piece.still_frames == SETTLING_FRAMES && piece.drawing.is_none() {
        piece.drawing = Some(Drawing::between(&before, &after, &ui));
    }
    let used = piece.drawing.as_ref().map_or(ui.min_rect(), |drawing| drawing.used);
    piece.shapes = before.shapes..after.shapes;
    with(&context, |kept| kept.shown.push(piece));
    used
}

/// How far a frame has got.
struct Progress {
    shapes: usize,
    widgets: usize,
    cursor: CursorIcon,
    repaints: u32,
    has_ring: bool,
}

impl Progress {
    fn of(ui: &Ui, view: &View<'_>) -> Self {
        let (context, layer) = (ui.ctx(), ui.layer_id());
        Self {
            shapes: context.graphics_mut(|graphics| graphics.entry(layer).next_idx().0),
            widgets: context.viewport(|it| it.this_pass.widgets.get_layer(layer).count()),
            cursor: context.output(|output| output.cursor_icon),
            repaints: with(context, |kept| kept.repaints.load(Ordering::Relaxed)),
            has_ring: view.has_ring(),
        }
    }
}

impl Drawing {
    fn between(before: &Progress, after: &Progress, ui: &Ui) -> Self {
        let pointer = ui.ctx().pointer_latest_pos();
        let focused = ui.memory(|memory| memory.focused());
        // What can only be hovered over matters only where the pointer rests.
        let matters = |widget: &&WidgetRect| {
            widget.sense.interactive() && widget.interact_rect.is_positive()
                || Some(widget.id) == focused
                || pointer.is_some_and(|it| widget.interact_rect.contains(it))
        };
        let widgets = ui.ctx().viewport(|viewport| {
            let own = viewport.this_pass.widgets.get_layer(ui.layer_id()).skip(before.widgets);
            own.filter(matters).copied().collect()
        });
        Self {
            used: ui.min_rect(),
            cursor: Some(after.cursor).filter(|&cursor| cursor != before.cursor),
            widgets,
            shapes: Vec::new(),
            meshes: Vec::new(),
            textures: Vec::new(),
        }
    }

    fn show_again(&self, ui: &Ui) {
        for widget in &self.widgets {
            let sense = if widget.enabled { widget.sense } else { Sense::hover() };
            ui.interact(widget.interact_rect, widget.id, sense);
        }
        if let Some(cursor) = self.cursor {
            ui.ctx().set_cursor_icon(cursor);
        }
    }

    fn tessellate(&mut self, context: &Context, pixels_per_point: f32, keeper: Keeper) {
        let manager = context.tex_manager();
        let mut meshes = Vec::new();
        for clipped in context.tessellate(self.shapes.clone(), pixels_per_point) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            if self.textures.iter().all(|texture| texture.id() != mesh.texture_id) {
                manager.write().retain(mesh.texture_id);
                self.textures.push(TextureHandle::new(manager.clone(), mesh.texture_id));
            }
            meshes.push((clipped.clip_rect, mesh));
        }
        self.meshes = keeper(context.content_rect(), meshes);
    }
}

impl Kept {
    /// As it was in the last frame, if it had this key then. `None` if nothing may be kept.
    fn take(&mut self, name: &'static str, key: (Rect, Id)) -> Option<Piece> {
        self.circumstances.as_ref()?;
        let known = self.pieces.iter().position(|piece| (piece.name, piece.key) == (name, key));
        let new = || Piece { name, key, shapes: 0..0, still_frames: 0, drawing: None };
        Some(known.map_or_else(new, |place| self.pieces.swap_remove(place)))
    }
}

impl Plugin for Kept {
    fn debug_name(&self) -> &'static str {
        "kept"
    }

    /// What asks for a frame between two frames has arrived from outside, as a picture does.
    fn input_hook(&mut self, _: &Context, _: &mut RawInput) {
        self.is_disturbed |= self.repaints.load(Ordering::Relaxed) != self.repaints_seen;
    }

    /// The page's own shapes come first among the frame's, so they have kept their places.
    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        self.repaints_seen = self.repaints.load(Ordering::Relaxed);
        let atlas = context.fonts(|it| (it.font_image_resolution(), it.font_atlas_fill_ratio()));
        // A mesh gives the places of its letters as shares of that texture.
        let has_grown = std::mem::replace(&mut self.atlas, atlas).0 != atlas.0;
        self.pieces = std::mem::take(&mut self.shown);
        for Piece { shapes, drawing, .. } in self.pieces.iter_mut().rev() {
            let Some((drawing, keeper)) = drawing.as_mut().zip(self.keeper) else { continue };
            let later = output.shapes.split_off(shapes.end);
            let is_new = shapes.start < shapes.end;
            if is_new {
                drawing.shapes = output.shapes.split_off(shapes.start);
            }
            if is_new || has_grown {
                drawing.tessellate(context, output.pixels_per_point, keeper);
            }
            output.shapes.extend(drawing.meshes.iter().cloned());
            output.shapes.extend(later);
        }
    }
}

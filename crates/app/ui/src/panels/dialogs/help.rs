//! Help on a block: a sentence, and a tiny example that plays beside its own blocks.

use egui::accesskit::Role;
use egui::{Align, Align2, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};
use runaway_editor::help::{Deed, Demo, OpenHelp, Showing};
use runaway_editor::sentence::choice_label;
use runaway_editor::{BlockAction, HelpAction};
use runaway_program::table::Choice;
use runaway_words::tr;

use crate::blocks::Metrics;
use crate::direction;
use crate::layout::ASPECT;
use crate::panels::Portrait;
use crate::theme::{self, CARD_RADIUS, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, announce};
use crate::{captions, icons};

const SIDE_BY_SIDE_WIDTH: f32 = 640.0;
/// The picture's share of the width, beside the blocks.
const PICTURE_SHARE: f32 = 0.52;

#[derive(Default)]
pub struct HelpPage {
    /// The example's blocks, with the generation and the width that they were laid out for.
    blocks: Option<(Portrait, (u64, f32))>,
}

impl HelpPage {
    /// Returns whether it is done with.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let Some(open) = view.editor.help().open() else { return true };
        let width = ui.available_width();
        let layout = Metrics::new(ui.ctx()).lay_out(&open.offer.shown, width);
        let (id, rect) = ui.allocate_space(layout.size);
        layout.paint(ui.painter(), rect, view.canvas(), false);
        announce(ui, id, rect, Role::Label, &layout.spoken);
        ui.add(Label::new(RichText::new(open.offer.topic.help()).font(theme::sans(15.0))).wrap());

        if width >= SIDE_BY_SIDE_WIDTH {
            ui.with_layout(direction::row(Align::TOP), |ui| {
                picture(ui, view, open, (width * PICTURE_SHARE).round());
                self.show_blocks(ui, view, open);
            });
            return ui.horizontal_wrapped(|ui| buttons(ui, view, open)).inner;
        }
        // The blocks may go on past the bottom of a phone.
        picture(ui, view, open, width);
        let is_taken = ui.horizontal_wrapped(|ui| buttons(ui, view, open)).inner;
        self.show_blocks(ui, view, open);
        is_taken
    }

    fn show_blocks(&mut self, ui: &mut Ui, view: &View<'_>, open: &OpenHelp) {
        let Showing::Playing(demo) = &open.showing else { return };
        let session = view.editor.help().session();
        let width = ui.available_width();
        let wanted = (session.workspace.generation, width);
        self.blocks.take_if(|(_, made_for)| *made_for != wanted);
        let (blocks, _) =
            self.blocks.get_or_insert_with(|| (Portrait::within(ui.ctx(), session, width), wanted));
        // A picture of blocks has a border, which is of no use here.
        let border = vec2(12.0, 18.0);
        let (id, rect) = ui.allocate_space(vec2(width, blocks.size().y - 1.5 * border.y));
        let corner = border - rect.min.to_vec2();
        blocks.paint(ui, corner, view.canvas());
        blocks.light(ui, corner, &demo.lit());
        let lines: Vec<_> = blocks.spoken().collect();
        announce(ui, id, rect, Role::Image, &tr!("guide-blocks", blocks = lines.join("; ")));
    }
}

fn picture(ui: &mut Ui, view: &View<'_>, open: &OpenHelp, width: f32) {
    let theme = view.theme;
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, (width / ASPECT).round()), Sense::hover());
    let (name, demo) = match &open.showing {
        Showing::Playing(demo) => (tr!("guide-example"), Some(demo)),
        Showing::Loading => (tr!("tree-loading"), None),
        Showing::Missing => (tr!("guide-missing"), None),
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
    let Some(demo) = demo else {
        ui.painter().rect_filled(rect, CARD_RADIUS, theme.control);
        let words = ui.painter().layout(name, theme::body(), theme.quiet, width - 4.0 * GAP);
        ui.painter().galley(rect.center() - words.size() / 2.0, words, theme.quiet);
        return;
    };
    ui.painter().add(view.graphics.stage(rect, demo.frame()));
    ui.painter().rect_stroke(rect, CARD_RADIUS, Stroke::new(5.0, theme.panel), StrokeKind::Outside);
    let mut ui = ui.new_child(egui::UiBuilder::new().id_salt("example").max_rect(rect));
    ui.shrink_clip_rect(rect);
    let aside = aside(&ui, rect, demo);
    captions::paint(&ui, rect, demo.captions(), view.canvas(), aside.as_slice());
}

/// What the example is pressing or clicking, or else what it last printed. Gives its place.
fn aside(ui: &Ui, rect: Rect, demo: &Demo) -> Option<Rect> {
    let words = match (demo.deed(), demo.run().journal().output().last()) {
        (Some(Deed::Press { key, .. }), _) => {
            tr!("stage-key", key = choice_label(Choice::Key, &key.name()))
        }
        (Some(Deed::Click(name)), _) => tr!("guide-click", name = name),
        (Some(Deed::Button(text)), _) => tr!("guide-click", name = text),
        (Some(Deed::Shown(_)) | None, Some(printed)) => {
            tr!("guide-printed", text = printed.to_string())
        }
        (Some(Deed::Shown(_)) | None, None) => return None,
    };
    let galley = ui.painter().layout_no_wrap(words, theme::bold(13.0), theme::ON_COLOR);
    let corner = rect.left_bottom() + vec2(GAP, -GAP);
    let plate = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size() + vec2(18.0, 10.0));
    ui.painter().rect_filled(plate, RADIUS, theme::BAR);
    ui.painter().galley(plate.center() - galley.size() / 2.0, galley, theme::ON_COLOR);
    Some(plate)
}

/// Returns whether the block was taken.
fn buttons(ui: &mut Ui, view: &View<'_>, open: &OpenHelp) -> bool {
    let (icon, label) = if open.is_paused {
        (icons::PLAY, tr!("guide-play"))
    } else {
        (icons::PAUSE, tr!("guide-pause"))
    };
    let is_here = matches!(open.showing, Showing::Playing(_));
    if Button::new(&label).icon(icon).enabled(is_here).show(ui).clicked() {
        view.emit(HelpAction::PlayOrPause);
    }
    let is_taken = open.is_offered
        && Button::new(&tr!("guide-take")).icon(icons::PLUS).tone(Tone::Primary).show(ui).clicked();
    if is_taken {
        view.emit(BlockAction::Put(open.offer.payload.clone(), None));
    }
    is_taken
}

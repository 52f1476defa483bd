//! While posing by hand, the palette shows the blocks that the pose will become.

use egui::accesskit::Role;
use egui::{Rect, ScrollArea, Sense, Ui, WidgetInfo};
use runaway_editor::preview::Doubt;
use runaway_editor::sentence::{Detail, Sentence};
use runaway_editor::{Naming, PoseAction, PoseChange, Posing};
use runaway_program::Scope;
use runaway_words::tr;

use crate::blocks::Metrics;
use crate::command::Command;
use crate::icons;
use crate::request::Request;
use crate::view::View;
use crate::widgets::{Button, Tone, card, heading, hint, warning};

pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>, posing: &Posing) {
    let mut ui = card(ui, rect, &Command::PoseByHand.label());
    ui.spacing_mut().item_spacing.y = 4.0;
    heading(&mut ui, &Command::PoseByHand.label(), |ui| {
        if Button::icon_only(icons::CLOSE, &tr!("pose-close")).tone(Tone::Bare).show(ui).clicked() {
            Command::PoseByHand.send(view);
        }
    });
    let block = posing.block(view.workspace);
    ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        match posing.doubt() {
            Some(Doubt::Mistakes) => warning(ui, view.theme, &tr!("pose-mistakes")),
            Some(Doubt::NotReached) => warning(ui, view.theme, &tr!("pose-not-reached")),
            None => {}
        }
        let Some(block) = block else { return hint(ui, &tr!("pose-hint")) };
        let width = ui.available_width();
        if Button::new(&tr!("pose-keep"))
            .icon(icons::PLUS)
            .tone(Tone::Primary)
            .width(width)
            .show(ui)
            .clicked()
        {
            view.emit(PoseAction::Change(PoseChange::Keep));
        }
        let mut posed = posing.changes().map(|(chosen, ..)| chosen.character).peekable();
        let first = posed.peek().copied();
        let character = posed
            .find(|&character| {
                view.selection.part.is_some_and(|chosen| chosen.character == character)
            })
            .or(first);
        if let Some(character) =
            character.filter(|_| Button::new(&tr!("pose-keep-as")).width(width).show(ui).clicked())
        {
            view.emit(Request::name(Naming::Pose(character), ""));
        }
        if Button::new(&tr!("pose-again"))
            .icon(icons::UNDO)
            .tone(Tone::Bare)
            .width(width)
            .show(ui)
            .clicked()
        {
            view.emit(PoseAction::Change(PoseChange::StartAgain));
        }
        let metrics = Metrics::new(ui.ctx());
        let scope = Scope::shared(&view.workspace.declarations);
        let mut last_subject = None;
        for line in &block.body {
            let subject = line.statement().call().and_then(|call| call.subject.as_ref());
            if std::mem::replace(&mut last_subject, subject) != subject {
                let chip =
                    Sentence::of_block(line, &scope, Detail::Full, false).pieces.into_iter().next();
                hint(ui, &chip.map(|chip| chip.text).unwrap_or_default());
            }
            let layout = metrics
                .lay_out(&Sentence::of_block(line, &scope, Detail::Brief, false), width - 6.0);
            let (rect, response) = ui.allocate_exact_size(layout.size, Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, &layout.spoken));
            layout.paint(ui.painter(), rect, view.canvas(), false);
        }
    });
}

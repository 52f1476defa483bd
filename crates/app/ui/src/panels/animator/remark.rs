//! A mistake, marked under its block, with the way to mend it.

use egui::accesskit::Role;
use egui::{Id, Rect, Ui, UiBuilder, Vec2};
use runaway_editor::{Action, Workspace};
use runaway_program::{Diagnostic, Fault, Name};
use runaway_project::refactor::{self, Mending};
use runaway_words::tr;

use crate::direction;
use crate::theme::{self, RADIUS, Theme};
use crate::view::View;
use crate::widgets::{Button, announce, menu, menu_item};

pub const REMARK_PADDING: f32 = 7.0;

/// The name, if the fault is that it commands a character who is not there, and there are others
/// who could take over.
fn absent_character<'a>(workspace: &Workspace, diagnostic: &'a Diagnostic) -> Option<&'a Name> {
    let Fault::UnknownName { name } = &diagnostic.fault else { return None };
    (!workspace.declarations.characters.is_empty()).then_some(name)
}

pub fn has_remedy(workspace: &Workspace, diagnostic: &Diagnostic) -> bool {
    diagnostic.fix.is_some()
        || refactor::mend(workspace.source(), diagnostic).is_some()
        || absent_character(workspace, diagnostic).is_some()
}

pub fn paint(ui: &Ui, theme: Theme, rect: Rect, diagnostic: &Diagnostic, text: &str) {
    let (wash, ink) = if diagnostic.is_warning {
        (theme.warning_wash, theme.warning)
    } else {
        (theme.error_wash, theme.error)
    };
    let inner = rect.shrink(REMARK_PADDING);
    ui.painter().rect_filled(rect, RADIUS, wash);
    ui.painter().galley(
        inner.min,
        ui.painter().layout(text.to_owned(), theme::sans(13.0), ink, inner.width()),
        ink,
    );
}

pub fn show(ui: &mut Ui, view: &View<'_>, rect: Rect, diagnostic: &Diagnostic, text: &str) {
    paint(ui, view.theme, rect, diagnostic, text);
    announce(
        ui,
        Id::unique(("remark", diagnostic.block)),
        rect,
        Role::Note,
        &diagnostic.to_string(),
    );
    if !has_remedy(view.workspace, diagnostic) {
        return;
    }

    let inner = rect.shrink(REMARK_PADDING);
    let buttons = Rect::from_min_max(inner.left_bottom() - Vec2::Y * view.theme.row(), inner.max);
    let builder = UiBuilder::new().id_salt(("remedy", diagnostic.block)).max_rect(buttons);
    let mut ui = ui.new_child(builder.layout(direction::row(egui::Align::Center)));
    if let Some((mending, edit)) = refactor::mend(view.workspace.source(), diagnostic) {
        let label = match mending {
            Mending::Word(right) => tr!("remedy-use", right = right),
            Mending::MakeLocal(name) => tr!("remedy-local", name = name),
            Mending::CountCopies => tr!("remedy-copies"),
        };
        if Button::new(&label).show(&mut ui).clicked() {
            view.emit(edit);
        }
    }
    if let Some(gone) = absent_character(view.workspace, diagnostic) {
        menu(&Button::new(&tr!("remedy-give")).caret().show(&mut ui), 260.0, |ui| {
            for heir in view.workspace.declarations.characters.iter().take(100) {
                if menu_item(ui, &tr!("remedy-give-all", gone = gone, heir = heir.name), "", true)
                    .clicked()
                {
                    view.emit(Action::Edit(refactor::reassign(
                        view.workspace.source(),
                        gone,
                        &heir.name,
                    )));
                }
            }
        });
    }
}

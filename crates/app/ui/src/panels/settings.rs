//! A form for the keywords of an `add` line or of the scene line, made from the command table.

use egui::{Id, Ui};
use runaway_editor::Action;
use runaway_editor::sentence::{choice_label, offered_words};
use runaway_model::Role;
use runaway_program::table::{Param, Takes, Unit};
use runaway_program::{Argument, Expr, ExprKind, usual_setting};
use runaway_project::Edit;
use runaway_words::tr;

use crate::forms::row_label;
use crate::icons;
use crate::view::View;
use crate::widgets::{Button, field, menu, menu_item, swatch};

/// One row. `edit` gives the edit that sets the keyword to a value.
pub fn setting(
    ui: &mut Ui,
    view: &View<'_>,
    (param, role): (&Param<'_>, Role),
    given: &[Argument],
    edit: impl Fn(Expr) -> Option<Edit>,
) {
    let written = given.iter().find(|argument| argument.keyword == Some(param.name.into()));
    let value =
        written.map_or_else(|| usual_setting(param, role), |argument| argument.value.clone());
    let name = tr!(&format!("param-{}", param.name));
    let set = |value: Expr, action: fn(Edit) -> Action| {
        if let Some(edit) = edit(value) {
            view.emit(action(edit));
        }
    };
    ui.horizontal(|ui| {
        row_label(ui, 70.0, &name);
        match param.takes {
            Takes::Number(unit) => {
                let Some((number, is_dragged)) =
                    view.number_field(ui, &name, value.as_number().unwrap_or(0.0), unit)
                else {
                    return;
                };
                match param.takes.check_amount(number) {
                    Ok(()) => set(
                        Expr::number(number),
                        if is_dragged { Action::Adjust } else { Action::Edit },
                    ),
                    Err(_) if is_dragged => set(
                        Expr::number(
                            number.clamp(0.0, if unit == Unit::Share { 1.0 } else { 1000.0 }),
                        ),
                        Action::Adjust,
                    ),
                    Err(fault) => view.say(fault.to_string()),
                }
            }
            Takes::Choice(choice) => {
                let word = choice.written(&value).unwrap_or("?");
                let label = choice_label(choice, word);
                let button = Button::new(&label).caret().show(ui).accessible_name(tr!(
                    "slot-label",
                    what = name,
                    text = label
                ));
                menu(&button, 200.0, |ui| {
                    for other in offered_words(choice, &view.workspace.library) {
                        let row = menu_item(
                            ui,
                            &choice_label(choice, other),
                            if other == word { icons::CHECK } else { "" },
                            true,
                        );
                        swatch(ui, row.rect, choice, other);
                        if row.clicked() {
                            set(choice.spell(other), Action::Edit);
                        }
                    }
                });
            }
            Takes::Bool => {
                let is_on = value.kind != ExprKind::Bool(false);
                let label = if is_on { tr!("choice-true") } else { tr!("choice-false") };
                if Button::new(&label)
                    .show(ui)
                    .accessible_name(tr!("slot-label", what = name, text = label))
                    .clicked()
                {
                    set(ExprKind::Bool(!is_on).into(), Action::Edit);
                }
            }
            _ => {
                let mut text =
                    if let ExprKind::Text(text) = value.kind { text } else { String::new() };
                if field(
                    ui,
                    Id::unique(("setting", param.name)),
                    &mut text,
                    &name,
                    ui.available_width() - 8.0,
                )
                .changed()
                {
                    set(Expr::text(&text), Action::TypeInto);
                }
            }
        }
    });
}

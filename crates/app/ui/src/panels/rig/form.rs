//! What can be changed about the body, and about a part.

use egui::{Label, RichText, Ui};
use glam::Vec3;
use glass_case::{Axis, Limit};
use runaway_editor::{
    Action, DropTarget, ImportAction, Naming, PartId, RigAction, RigChange, Rigging,
};
use runaway_model::Model;
use runaway_model::rig::Change;
use runaway_program::table::Unit;
use runaway_words::tr;

use super::fields::{number, point, row, title};
use super::label;
use crate::request::Request;
use crate::view::View;
use crate::widgets::{Button, Tone, heading, hint, menu, menu_item};
use crate::{icons, theme};

/// What an axis is given when it is first limited.
const FIRST_LIMIT_DEGREES: f64 = 45.0;
const MOST_NOTES: usize = 30;

fn rig(change: RigChange) -> Action {
    RigAction::Change(change).into()
}

fn button(ui: &mut Ui, view: &View<'_>, icon: &str, label: &str, action: impl FnOnce() -> Action) {
    if Button::new(label).icon(icon).show(ui).clicked() {
        view.emit(action());
    }
}

pub fn body(ui: &mut Ui, view: &View<'_>, model: &Model) {
    let places = model.solve(&model.rest_pose());
    let changed = |change| move || rig(RigChange::Part(0, change));
    heading(ui, model.name.as_str(), |_| {});
    hint(ui, &tr!("rig-hint"));
    ui.horizontal_wrapped(|ui| {
        if !model.parts[0].children.is_empty() {
            button(ui, view, icons::PERSON, &tr!("rig-map"), || rig(RigChange::BeginMapping));
        }
        button(ui, view, icons::DOWNLOAD, &tr!("rig-download"), || rig(RigChange::Download));
        button(ui, view, icons::DOWNLOAD, &tr!("rig-segments"), || {
            rig(RigChange::DownloadSegments)
        });
    });
    if let Some(size) = model.bounds(&places).map(|bounds| bounds.size()) {
        // A flat thing has no height to go by.
        let (word, metres) = if size.y > 0.05 * size.max_element() {
            (tr!("rig-height"), size.y)
        } else {
            (tr!("rig-length"), size.max_element())
        };
        title(ui, &tr!("rig-size"), "");
        row(ui, view, &word, |ui| {
            _ = number(ui, view, 0, (&word, metres.into(), Unit::Metres), |wanted| {
                Change::Scale(wanted.max(0.01) as f32 / metres)
            });
        });
    }
    title(ui, &tr!("rig-forward"), &tr!("rig-forward-hint"));
    ui.horizontal_wrapped(|ui| {
        button(
            ui,
            view,
            icons::TURN_LEFT,
            &tr!("rig-turn-left"),
            changed(Change::Forward(Vec3::NEG_X)),
        );
        button(
            ui,
            view,
            icons::TURN_RIGHT,
            &tr!("rig-turn-right"),
            changed(Change::Forward(Vec3::X)),
        );
        button(ui, view, icons::UP, &tr!("rig-tip"), changed(Change::Up(Vec3::Z)));
    });
    title(ui, &tr!("rig-pivot"), &tr!("rig-body-pivot-hint"));
    point(ui, view, 0, &tr!("rig-pivot"), model.joint(0).pivot, Change::MovePivot);
    report(ui, view, model);
}

fn report(ui: &mut Ui, view: &View<'_>, model: &Model) {
    let report = &model.report;
    title(ui, &tr!("rig-report"), &report.summary());
    let warnings = report
        .warnings
        .iter()
        .map(|warning| (format!("{} {warning}", icons::WARNING), view.theme.warning));
    let ignored = report
        .ignored
        .iter()
        .map(|note| (tr!("rig-ignored", note = note.to_string()), view.theme.quiet));
    for (text, color) in warnings.take(MOST_NOTES).chain(ignored.take(MOST_NOTES)) {
        ui.add(Label::new(RichText::new(text).font(theme::small()).color(color)).wrap());
    }
}

pub fn part(ui: &mut Ui, view: &View<'_>, rigging: &Rigging, model: &Model, part: usize) {
    let name = &model.parts[part].name;
    let joint = model.joint(part);
    let chosen = |part| PartId { character: rigging.character, part };
    let changed = |change| move || rig(RigChange::Part(part, change));
    if let Some(original) = model.original(part) {
        heading(ui, name.as_str(), |_| {});
        hint(ui, &tr!("rig-repeats", part = label(model, original)));
        return button(
            ui,
            view,
            icons::RIGHT,
            &tr!("rig-go-to", part = label(model, original)),
            || Action::SelectPart(chosen(original)),
        );
    }
    heading(ui, name.as_str(), |ui| {
        if Button::icon_only(icons::TRASH, &tr!("part-remove", name = name))
            .tone(Tone::Bare)
            .destroys(ui)
        {
            view.emit(changed(Change::Remove)());
        }
        if Button::icon_only(icons::PENCIL, &tr!("name-rename", name = name))
            .tone(Tone::Bare)
            .show(ui)
            .clicked()
        {
            view.emit(Request::name(Naming::Part(part, name.clone()), name.as_str()));
        }
    });
    if let Some(original) = model.repeated(part) {
        hint(ui, &tr!("rig-follows", part = label(model, original)));
    }
    let parent = joint.parent.unwrap_or(0);
    menu(
        &Button::new(&tr!("rig-parent", part = label(model, parent))).caret().show(ui),
        260.0,
        |ui| {
            let others = (0..model.parts.len()).filter(|other| {
                !model.skeleton.subtree(part).contains(other) && model.original(*other).is_none()
            });
            for other in others {
                if menu_item(
                    ui,
                    &label(model, other),
                    if other == parent { icons::CHECK } else { "" },
                    true,
                )
                .clicked()
                    && other != parent
                {
                    view.emit(changed(Change::Reparent(other))());
                }
            }
        },
    );
    title(ui, &tr!("rig-axes"), &tr!("rig-axes-hint"));
    for axis in Axis::ALL {
        axis_row(ui, view, rigging, part, axis, joint.limit(axis));
    }
    title(ui, &tr!("rig-rest"), "");
    ui.horizontal_wrapped(|ui| {
        for axis in Axis::ALL {
            ui.label(RichText::new(axis.name()).weak());
            number(
                ui,
                view,
                part,
                (&tr!("rig-rest-angle", axis = axis.name()), joint.rest[axis], Unit::Degrees),
                |degrees| {
                    let mut rest = joint.rest;
                    rest[axis] = degrees;
                    Change::Rest(rest)
                },
            );
        }
    });
    let pivot = model.solve(&model.rest_pose())[part].translation.into();
    title(ui, &tr!("rig-pivot"), &tr!("rig-pivot-hint"));
    point(ui, view, part, &tr!("rig-pivot"), pivot, Change::MovePivot);
    title(ui, &tr!("rig-place"), &tr!("rig-place-hint"));
    point(ui, view, part, &tr!("rig-place"), pivot, Change::Shift);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        button(
            ui,
            view,
            icons::COPY,
            &tr!("rig-copy"),
            changed(Change::Repeat { is_mirrored: false }),
        );
        button(
            ui,
            view,
            icons::MIRROR,
            &tr!("rig-mirror"),
            changed(Change::Repeat { is_mirrored: true }),
        );
        button(ui, view, icons::UPLOAD, &tr!("part-swap"), || {
            Action::Import(ImportAction::Pick(DropTarget::Part(chosen(part))))
        });
    });
}

/// Changing an axis also sets it swinging, so that the change can be seen.
fn axis_row(
    ui: &mut Ui,
    view: &View<'_>,
    rigging: &Rigging,
    part: usize,
    axis: Axis,
    limit: Option<Limit>,
) {
    let kinds = [
        (tr!("rig-axis-fixed"), None),
        (tr!("rig-axis-free"), Some(Limit::FREE)),
        (tr!("rig-axis-limited"), Limit::new(-FIRST_LIMIT_DEGREES, FIRST_LIMIT_DEGREES)),
    ];
    let kind = limit.map_or(0, |limit| if limit == Limit::FREE { 1 } else { 2 });
    let swing = |axis| {
        view.emit(rig(RigChange::Swing(axis)));
    };
    ui.horizontal_wrapped(|ui| {
        let words = tr!("rig-axis", axis = axis.name(), kind = kinds[kind].0);
        menu(&Button::new(&words).caret().width(128.0).show(ui), 160.0, |ui| {
            for (index, (word, limit)) in kinds.iter().enumerate() {
                if menu_item(ui, word, if index == kind { icons::CHECK } else { "" }, true)
                    .clicked()
                    && index != kind
                {
                    view.emit(rig(RigChange::Part(part, Change::Limit(axis, *limit))));
                    swing(Some(axis));
                }
            }
        });
        let Some(limit) = limit else { return };
        let is_swinging = rigging.swing == Some(axis);
        if Button::icon_only(
            if is_swinging { icons::PAUSE } else { icons::PLAY },
            &tr!("rig-swing", axis = axis.name()),
        )
        .chosen(is_swinging)
        .show(ui)
        .clicked()
        {
            swing(Some(axis).filter(|_| !is_swinging));
        }
        if limit != Limit::FREE {
            let least = limit.least();
            let most = limit.most();
            let limited = |least, most| Change::Limit(axis, Limit::new(least, most));
            if number(
                ui,
                view,
                part,
                (&tr!("rig-least", axis = axis.name()), least, Unit::Degrees),
                |least| limited(least, most.max(least)),
            ) | number(
                ui,
                view,
                part,
                (&tr!("rig-most", axis = axis.name()), most, Unit::Degrees),
                |most| limited(least.min(most), most),
            ) {
                swing(Some(axis));
            }
        }
    });
}

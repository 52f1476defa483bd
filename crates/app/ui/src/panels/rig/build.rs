//! The model maker's Build page: kits to snap on, shapes to add, and the selected shape's own form.

use egui::accesskit::Role;
use egui::{Key, Modifiers, RichText, Sense, Stroke, Ui, Vec2, WidgetInfo};
use glam::Vec3;
use glass_case::Axis;
use runaway_editor::{RigAction, RigChange, Rigging, outfits};
use runaway_model::rig::{Change, Form, Kit, Placing, ShapeChange, Shaped, look_alike};
use runaway_model::{Finish, Model};
use runaway_program::table::Unit;
use runaway_words::tr;

use super::fields::{number, title};
use super::label;
use crate::direction;
use crate::keyboard::Owner;
use crate::view::View;
use crate::widgets::{
    Button, Tone, focus_ring, heading, hint, is_clicked_once, menu, menu_choice, take_key,
};
use crate::{icons, theme};

const COLOURS: [u32; 18] = [
    0xe5_484d, 0xf5_8a2e, 0xf7_c62e, 0x8b_cf3f, 0x2f_a65a, 0x1f_b5a8, 0x4f_b8f5, 0x2f_6fe0,
    0x8f_6bf2, 0xd9_5cd0, 0xff_9ec2, 0xf0_c9a0, 0xb0_7840, 0x6b_4226, 0xff_ffff, 0xb8_bcc6,
    0x62_6673, 0x24_242c,
];
const LEAST_METRES: f32 = 0.005;

fn change(view: &View<'_>, part: usize, change: Change) {
    view.emit(RigAction::Change(RigChange::Part(part, change)));
}

fn word(family: &str, key: &str) -> String {
    tr!(&format!("rig-{family}-{}", key.replace('_', "-")))
}

pub fn show(
    ui: &mut Ui,
    view: &View<'_>,
    rigging: &Rigging,
    (model, part): (&Model, usize),
    takes_focus: bool,
) {
    if let Some(shape) = rigging.shape(model, part) {
        return shape_form(ui, view, (model, part), &shape, takes_focus);
    }
    let name = label(model, part);
    heading(ui, &name, |ui| {
        let first = model.first_of(part);
        let remove = tr!("part-remove", name = label(model, first));
        if part > 0 && Button::icon_only(icons::TRASH, &remove).tone(Tone::Bare).destroys(ui) {
            change(view, first, Change::Remove);
        }
    });
    title(ui, &tr!("rig-kits", part = name), "");
    ui.horizontal_wrapped(|ui| {
        for kit in Kit::ALL {
            if is_clicked_once(&Button::new(&word("kit", kit.key())).show(ui)) {
                change(view, part, Change::AddKit(kit));
            }
        }
        if is_clicked_once(&Button::new(&tr!("rig-add-joint")).icon(icons::PLUS).show(ui)) {
            change(view, part, Change::AddJoint);
        }
    });
    title(ui, &tr!("rig-add-shape"), "");
    ui.horizontal_wrapped(|ui| {
        for &form in Form::offered() {
            let response = Button::new(&word("shape", form.key())).show(ui);
            if takes_focus && form == Form::Ball {
                response.request_focus();
            }
            if is_clicked_once(&response) {
                change(view, part, Change::AddShape(form));
            }
        }
    });
    if let Some(colour) = model.part_colour(part) {
        title(ui, &tr!("rig-main-colour"), "");
        if let Some(colour) = swatches(ui, view, colour) {
            change(view, part, Change::Recolour(colour));
        }
    }
    let shapes = model.shapes(part, rigging.outfit(view.workspace));
    if !shapes.is_empty() {
        title(ui, &tr!("rig-shapes"), &tr!("rig-shapes-hint"));
    }
    ui.horizontal_wrapped(|ui| {
        for (index, shape) in shapes.iter().enumerate() {
            let name = format!("{} {}", word("shape", shape.form.key()), index + 1);
            let response = Button::new(&name).show(ui);
            let strip = response.rect.shrink2(Vec2::new(8.0, 2.0));
            ui.painter().hline(
                strip.x_range(),
                strip.bottom(),
                Stroke::new(3.0, theme::packed_color(shape.colour)),
            );
            if is_clicked_once(&response) {
                view.emit(RigAction::Change(RigChange::SelectShape(part, Some(shape.id))));
            }
        }
    });
}

/// Gives the colour that has just been chosen.
fn swatches(ui: &mut Ui, view: &View<'_>, now: u32) -> Option<u32> {
    let side = view.theme.row();
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        for (index, colour) in COLOURS.into_iter().enumerate() {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
            let is_chosen = look_alike(colour, now);
            let name = tr!("maker-swatch", number = index + 1, name = outfits::colour_name(colour));
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
            let edge = if is_chosen {
                Stroke::new(3.0, view.theme.text)
            } else {
                Stroke::new(1.0, view.theme.quiet)
            };
            ui.painter().circle(rect.center(), side / 2.0 - 3.0, theme::packed_color(colour), edge);
            focus_ring(ui, &response, rect);
            chosen = chosen.or((response.clicked() && !is_chosen).then_some(colour));
        }
    });
    chosen
}

fn shape_form(
    ui: &mut Ui,
    view: &View<'_>,
    (model, part): (&Model, usize),
    shape: &Shaped,
    takes_focus: bool,
) {
    let own = |how| Change::Shape(shape.id, how);
    let back = tr!("rig-back-to", part = label(model, part));
    let back = Button::new(&back).icon(direction::back_icon()).show(ui);
    if takes_focus {
        back.request_focus();
    }
    let is_pressed = |key| view.keyboard == Owner::Panel && take_key(ui, Modifiers::NONE, key);
    if is_clicked_once(&back) || is_pressed(Key::Escape) {
        view.emit(RigAction::Change(RigChange::SelectShape(part, None)));
    } else if is_pressed(Key::Delete) {
        change(view, part, own(ShapeChange::Remove));
    }
    heading(ui, &word("shape", shape.form.key()), |ui| {
        if Button::icon_only(icons::TRASH, &tr!("rig-remove-shape")).tone(Tone::Bare).destroys(ui) {
            change(view, part, own(ShapeChange::Remove));
        }
    });
    hint(ui, &tr!("rig-pull-hint"));
    ui.horizontal_wrapped(|ui| {
        if Button::new(&tr!("rig-mirror"))
            .icon(icons::MIRROR)
            .chosen(shape.is_mirrored)
            .show(ui)
            .clicked()
        {
            change(view, part, own(ShapeChange::Mirror(!shape.is_mirrored)));
        }
        if is_clicked_once(&Button::new(&tr!("rig-copy")).icon(icons::COPY).show(ui)) {
            change(view, part, own(ShapeChange::Duplicate));
        }
        let finish = tr!("rig-made-of", finish = word("finish", shape.finish.word()));
        menu(&Button::new(&finish).caret().show(ui), 160.0, |ui| {
            for finish in Finish::ALL {
                if menu_choice(ui, &word("finish", finish.word()), finish == shape.finish).clicked()
                {
                    change(view, part, own(ShapeChange::Finish(finish)));
                }
            }
        });
    });
    if let Some(colour) = swatches(ui, view, shape.colour) {
        change(view, part, own(ShapeChange::Colour(colour)));
    }

    let placing = shape.placing;
    let metres = shape.part_from_list.matrix3.y_axis.length();
    let size =
        model.shape_bounds(shape).map_or(Vec3::ONE, |it| it.size()).max(Vec3::splat(1e-4)) * metres;
    // `placed` is given an axis, and its new number.
    let mut row = |heading: String,
                   words: [String; 3],
                   (shown, unit): ([f64; 3], Unit),
                   placed: &dyn Fn(usize, f64) -> Placing| {
        title(ui, &heading, "");
        ui.horizontal_wrapped(|ui| {
            for (axis, word) in words.iter().enumerate() {
                ui.label(RichText::new(word).weak());
                let field = (&*format!("{heading} {word}"), shown[axis], unit);
                number(ui, view, part, field, |new| own(ShapeChange::Place(placed(axis, new))));
            }
        });
    };
    let with = |mut vector: Vec3, axis: usize, number: f32| {
        vector[axis] = number;
        vector
    };
    let letters = || ["x", "y", "z"].map(|letter| tr!(&format!("param-{letter}")));
    let own_axes = placing.own_axes();
    row(
        tr!("rig-size"),
        letters(),
        (own_axes.map(|own| (size[own] * placing.scale[own].abs()).into()), Unit::Metres),
        &|axis, new| {
            let axis = own_axes[axis];
            let factor = (new as f32).max(LEAST_METRES) / size[axis];
            Placing {
                scale: with(placing.scale, axis, factor.copysign(placing.scale[axis])),
                ..placing
            }
        },
    );
    row(
        tr!("rig-place"),
        letters(),
        ((placing.at * metres).as_dvec3().into(), Unit::Metres),
        &|axis, new| Placing { at: with(placing.at, axis, new as f32 / metres), ..placing },
    );
    row(
        tr!("rig-turn"),
        Axis::ALL.map(|axis| axis.name().to_owned()),
        (placing.turn.0, Unit::Degrees),
        &|axis, new| {
            let mut turn = placing.turn;
            turn.0[axis] = new;
            Placing { turn, ..placing }
        },
    );
}

//! The list of projects, and the open project's restore points.

use egui::accesskit::Role;
use egui::{Align, CursorIcon, Rect, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use runaway_editor::{Naming, ProjectAction};
use runaway_program::Statement;
use runaway_storage::{ProjectId, ProjectSummary, RestorePoint, display_name};
use runaway_words::tr;

use crate::command::Command;
use crate::direction;
use crate::icons;
use crate::pictures::paint_or_figure;
use crate::request::{Ask, Request};
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, focus_ring, hint, is_clicked_once, menu_item, one_line};

/// Returns whether a project was chosen.
pub fn list(
    ui: &mut Ui,
    view: &View<'_>,
    projects: &[ProjectSummary],
    shows_bin: &mut bool,
) -> bool {
    let mut is_done = false;
    ui.horizontal_wrapped(|ui| {
        is_done = Command::New.button(ui, view, "", Tone::Primary).clicked()
            | Command::OpenFile.button(ui, view, "", Tone::Plain).clicked();
        let has_any = projects.iter().any(|project| !project.is_deleted);
        let label = tr!("projects-save-all");
        if Button::new(&label).icon(icons::DOWNLOAD).enabled(has_any).show(ui).clicked() {
            view.emit(ProjectAction::SaveAll);
        }
        let count = projects.iter().filter(|project| project.is_deleted).count();
        if count > 0
            && Button::new(&tr!("projects-bin", count = count))
                .icon(icons::TRASH)
                .chosen(*shows_bin)
                .show(ui)
                .clicked()
        {
            *shows_bin = !*shows_bin;
        }
    });
    hint(ui, &if *shows_bin { tr!("projects-bin-hint") } else { tr!("projects-hint") });
    if let Some(risk) = view.editor.projects().risk() {
        ui.add(egui::Label::new(egui::RichText::new(risk).color(view.theme.warning)).wrap());
    }
    let across = (ui.available_width() / 190.0).floor().max(1.0);
    let width = ((ui.available_width() - GAP * across) / across).floor();
    ui.horizontal_wrapped(|ui| {
        for project in projects.iter().filter(|project| project.is_deleted == *shows_bin) {
            is_done |= tile(ui, view, project, width);
        }
    });
    is_done
}

fn tile(ui: &mut Ui, view: &View<'_>, project: &ProjectSummary, width: f32) -> bool {
    let theme = view.theme;
    let name = display_name(&project.name);
    let is_open = project.id == view.editor.projects().open_id();
    let picture_size = vec2(width - GAP, (width - GAP) / 1.6).floor();
    let (_, rect) = ui.allocate_space(vec2(width, picture_size.y + 52.0 + theme.row()));
    let (top, buttons) = rect.shrink(4.0).split_top_bottom_at_y(rect.bottom() - theme.row() - 4.0);
    let response = ui.interact(
        top,
        ui.make_persistent_id(&project.id),
        if project.is_deleted { Sense::hover() } else { Sense::click() },
    );
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, !project.is_deleted, tr!("projects-open", name = name))
    });
    ui.painter().rect_filled(
        rect,
        RADIUS,
        if is_open || response.hovered() { theme.accent_wash } else { theme.control },
    );

    let frame = Rect::from_min_size(top.min, picture_size);
    let address = project.picture.as_ref().filter(|_| ui.is_rect_visible(rect));
    paint_or_figure(ui, frame, address.and_then(|address| view.pictures.get(ui.ctx(), address)));
    let when = if is_open {
        tr!("projects-open-now")
    } else {
        view.platform.clock.date_words(project.changed)
    };
    for (down, text, font, color) in
        [(5.0, &name, theme::bold(14.0), theme.text), (24.0, &when, theme::small(), theme.quiet)]
    {
        ui.painter().galley(
            frame.left_bottom() + vec2(4.0, down),
            one_line(ui, text, font, color, frame.width() - GAP),
            color,
        );
    }
    focus_ring(ui, &response, rect);

    let mut ui = ui.new_child(
        UiBuilder::new()
            .id_salt(("buttons", &project.id))
            .max_rect(buttons)
            .layout(direction::row(Align::Center)),
    );
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut button = |icon, label: String, request: Request| {
        // Each of these moves the tiles along.
        if is_clicked_once(&Button::icon_only(icon, &label).tone(Tone::Bare).show(&mut ui)) {
            view.emit(request);
        }
    };
    let id = || project.id.clone();
    if project.is_deleted {
        button(
            icons::UNDO,
            tr!("projects-bring-back", name = name),
            ProjectAction::SetDeleted(id(), false).into(),
        );
        let erase = Button::new(&tr!("projects-erase-short")).tone(Tone::Bare).show(&mut ui);
        if is_clicked_once(&erase.accessible_name(tr!("projects-erase", name = name))) {
            view.emit(Request::Ask(Ask::Erase(id(), name.clone())));
        }
    } else {
        button(
            icons::PENCIL,
            tr!("name-rename", name = name),
            Request::name(Naming::StoredProject(id()), &project.name),
        );
        button(
            icons::COPY,
            tr!("projects-duplicate", name = name),
            ProjectAction::Duplicate(id()).into(),
        );
        button(
            icons::TRASH,
            tr!("projects-delete", name = name),
            ProjectAction::SetDeleted(id(), true).into(),
        );
    }
    let is_chosen = response.on_hover_cursor(CursorIcon::PointingHand).clicked();
    if is_chosen {
        view.emit(ProjectAction::Open(id()));
    }
    is_chosen
}

/// Returns whether it has been answered.
pub fn erase(ui: &mut Ui, view: &View<'_>, id: &ProjectId, name: &str) -> bool {
    ui.add(egui::Label::new(tr!("projects-erase-sure", name = name)).wrap());
    let answers = ui.horizontal(|ui| {
        let is_kept = Button::new(&tr!("dialog-cancel")).tone(Tone::Primary).show(ui).clicked();
        let is_erased = Button::new(&tr!("projects-erase-yes")).icon(icons::TRASH).destroys(ui);
        if is_erased {
            view.emit(ProjectAction::Erase(id.clone()));
        }
        is_kept || is_erased
    });
    answers.inner
}

/// Returns whether one was chosen.
pub fn restore_points(ui: &mut Ui, view: &View<'_>, points: &[RestorePoint]) -> bool {
    hint(ui, &if points.is_empty() { tr!("points-none") } else { tr!("points-hint") });
    ui.spacing_mut().item_spacing.y = 0.0;
    let row = |point: &&RestorePoint| {
        let characters = point
            .document
            .program
            .outermost()
            .filter(|block| matches!(block.statement(), Statement::Add { .. }))
            .count();
        let size = tr!(
            "points-size",
            characters = characters,
            blocks = point.document.program.walk().count() - characters
        );
        menu_item(
            ui,
            &tr!("points-before", date = view.platform.clock.date_words(point.date)),
            &size,
            true,
        )
        .clicked()
    };
    let chosen = points.iter().find(row);
    if let Some(point) = chosen {
        view.emit(ProjectAction::Restore(Box::new(point.clone())));
    }
    chosen.is_some()
}

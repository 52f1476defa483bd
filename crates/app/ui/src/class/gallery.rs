//! The work that the tutor has chosen for the class to play.

use egui::accesskit::Role;
use egui::{CursorIcon, Rect, Sense, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, vec2};
use runaway_class_client::Target;
use runaway_class_protocol::{Ask, Exhibit, View};
use runaway_storage::display_name;
use runaway_words::{list, tr};

use super::pieces::{ClassContext, paint_scene};
use crate::forms::paint_line;
use crate::icons;
use crate::theme::{self, CARD_RADIUS, GAP};
use crate::widgets::{Button, focus_ring, hint, is_clicked_once};

const LEAST_WIDTH: f32 = 200.0;
const WORDS_HEIGHT: f32 = 52.0;

/// Returns whether one was chosen.
pub fn show(ui: &mut Ui, here: ClassContext<'_>, view: &View) -> bool {
    if view.is_tutors() {
        hint(ui, &tr!("class-gallery-hint"));
    } else if view.gallery.is_empty() {
        hint(ui, &tr!("class-gallery-empty"));
    }
    let across = (ui.available_width() / LEAST_WIDTH).floor().max(1.0);
    let width = (ui.available_width() / across - GAP).floor();
    let tiles = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        view.gallery.iter().rev().filter(|own| tile(ui, here, own, width, view.is_tutors())).count()
            > 0
    };
    ui.horizontal_wrapped(tiles).inner
}

fn tile(
    ui: &mut Ui,
    here: ClassContext<'_>,
    exhibit: &Exhibit,
    width: f32,
    can_withdraw: bool,
) -> bool {
    let theme = here.theme;
    let (title, makers) = (display_name(&exhibit.name), list(&exhibit.by));
    let size = vec2(width, (width * 9.0 / 16.0).round() + WORDS_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let name = tr!("class-play-exhibit", name = title, names = makers);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    let fill = if response.hovered() { theme.accent_wash } else { theme.control };
    ui.painter().rect(rect, CARD_RADIUS, fill, theme.edge(response.hovered()), StrokeKind::Inside);

    let (scene, words) = rect.split_top_bottom_at_y(rect.bottom() - WORDS_HEIGHT);
    let picture = exhibit.picture.filter(|_| ui.is_rect_visible(rect)).and_then(|file| {
        here.view.pictures.get_as(ui.ctx(), &file.to_string(), here.class.picture(file)?)
    });
    paint_scene(ui, scene, picture);
    let (above, below) = words.shrink2(vec2(10.0, 6.0)).split_top_bottom_at_fraction(0.5);
    paint_line(ui, above, &title, theme::bold(13.5), theme.text);
    paint_line(ui, below, &makers, theme::small(), theme.quiet);
    focus_ring(ui, &response, rect);

    if can_withdraw {
        let corner = scene.right_top() + vec2(-theme.row() - 4.0, 4.0);
        let place = Rect::from_min_size(corner, Vec2::splat(theme.row()));
        let mut over = ui.new_child(UiBuilder::new().id_salt(exhibit.id).max_rect(place));
        if here
            .press(&mut over, Button::icon_only(icons::CLOSE, &tr!("class-withdraw", name = title)))
        {
            here.ask_server(Ask::Withdraw { exhibit: exhibit.id });
        }
    }
    let is_chosen = is_clicked_once(&response.on_hover_cursor(CursorIcon::PointingHand));
    if is_chosen {
        here.open(Target::Exhibit(exhibit.id));
    }
    is_chosen
}

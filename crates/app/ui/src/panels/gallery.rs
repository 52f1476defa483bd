//! The characters, props and places that can be put on the stage.

use std::mem::discriminant;
use std::sync::{Arc, Weak};

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Id, LayerId, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use runaway_editor::building::{self, Furnishing};
use runaway_editor::gallery::{self, Item, Section};
use runaway_editor::palette::Payload;
use runaway_editor::{
    Action, CREATURE, DropTarget, ImportAction, RigAction, StageAction, site, thumbnail,
};
use runaway_frame::{Dress, Frame};
use runaway_model::{Model, Name};
use runaway_program::Character;
use runaway_project::Edit;
use runaway_words::tr;

use super::finder::{Finder, Scope};
use crate::drag::{Drag, Scrolls, grab};
use crate::icons;
use crate::request::Request;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{
    Button, Tone, focus_ring, hint, is_clicked_once, menu, menu_choice, menu_item, one_line, region,
};

const ROOMY_HEIGHT: f32 = 520.0;

pub struct Gallery {
    section: Section,
    finder: Finder,
    /// What the search has found, for this query and generation of the workspace.
    found: Option<((String, u64), Vec<Item>)>,
    /// A picture of each of the project's own models.
    portraits: Vec<(Weak<Model>, Option<String>)>,
}

impl Default for Gallery {
    fn default() -> Self {
        Self {
            section: Section::default(),
            finder: Finder::new(Scope::Gallery),
            found: None,
            portraits: Vec::new(),
        }
    }
}

impl Gallery {
    fn portrait(&mut self, view: &View<'_>, model: &Arc<Model>) -> Option<String> {
        self.portraits.retain(|(known, _)| known.strong_count() > 0);
        if let Some((_, address)) =
            self.portraits.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(model))
        {
            return address.clone();
        }
        let mut frame = Frame::default();
        let places = model.solve(&model.rest_pose());
        frame.add(model, glam::Vec3::ZERO, &places, &[], &Dress::still(&model.wardrobe.usual));
        frame.camera.aspect = 1.6;
        frame.camera.close_up(model.bounds(&places).as_slice());
        self.portraits
            .push((Arc::downgrade(model), thumbnail(&frame, view.studio, &*view.platform.images)));
        self.portraits.last()?.1.clone()
    }

    /// The search, and the buttons that choose a section. Returns whether the keyboard should go on
    /// to the first tile. With little room, only the props have the search.
    fn choose_section(&mut self, ui: &mut Ui, view: &View<'_>, is_roomy: bool) -> bool {
        let mut goes_on = false;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            let sections = [
                (Section::Characters, tr!("gallery-characters")),
                (Section::Props(None), tr!("gallery-props")),
                (Section::Places, tr!("gallery-places")),
            ];
            for (section, label) in sections {
                let is_open = discriminant(&section) == discriminant(&self.section)
                    && self.finder.query().is_none();
                if Button::new(&label).tight().chosen(is_open).show(ui).clicked() {
                    self.section = section;
                    self.finder.close();
                }
            }
            let own = tr!("gallery-own");
            if Button::icon_only(icons::UPLOAD, &own).tone(Tone::Bare).show(ui).clicked() {
                view.emit(ImportAction::Pick(DropTarget::Anywhere));
            }
        });
        if !is_roomy && self.finder.query().is_none() && !matches!(self.section, Section::Props(_))
        {
            return false;
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            if let Section::Props(topic) = &mut self.section {
                let title = |topic: Option<&str>| {
                    topic.map_or_else(|| tr!("gallery-all-shelves"), gallery::topic_title)
                };
                menu(&Button::new(&title(*topic)).tight().caret().show(ui), 180.0, |ui| {
                    for own in [None].into_iter().chain(site::TOPICS.map(Some)) {
                        if menu_choice(ui, &title(own), own == *topic).clicked() {
                            *topic = own;
                            self.finder.close();
                        }
                    }
                });
            }
            goes_on = self.finder.show(ui, view, ui.available_width() - GAP, false);
        });
        goes_on
    }

    fn items(&mut self, view: &View<'_>) -> Vec<Item> {
        let Some(query) = self.finder.query() else {
            return gallery::items(self.section, view.workspace);
        };
        let key = (query.to_owned(), view.workspace.generation);
        self.found.take_if(|(old, _)| *old != key);
        self.found.get_or_insert_with(|| (key, gallery::search(query, view.workspace))).1.clone()
    }

    fn picture(&mut self, view: &View<'_>, item: &Item) -> Option<String> {
        let listed = |model: &Name| view.workspace.site.listing(model)?.picture();
        match item {
            Item::Creature => listed(&CREATURE.into()),
            Item::Place(place) => Some(site::place_picture(place)),
            Item::Model(model) if view.workspace.document().models.contains_key(model) => {
                self.portrait(view, view.workspace.library.get(model)?)
            }
            Item::Model(model) => {
                listed(model).or_else(|| self.portrait(view, view.workspace.library.get(model)?))
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
        let mut ui = region(ui, rect, &tr!("gallery-title"));
        ui.spacing_mut().item_spacing = vec2(GAP, 4.0);
        let takes_focus =
            self.choose_section(&mut ui, view, rect.height() >= ROOMY_HEIGHT) || takes_focus;
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        let items = self.items(view);
        let query = self.finder.query().map(str::to_owned);
        let has_places = self.section == Section::Places && query.is_none();
        let list = ScrollArea::vertical().id_salt((self.section, &query)).min_scrolled_height(0.0);
        list.auto_shrink(false).show(&mut ui, |ui| {
            let across =
                (ui.available_width() / if has_places { 138.0 } else { 92.0 }).floor().max(1.0);
            // The last gap is for the scroll bar.
            let side = (ui.available_width() / across - GAP).floor().max(1.0);
            let size = vec2(side, if has_places { side * 0.625 } else { side });
            let rows = (items.len() as f32 / across).ceil();
            let scrolls = if rows > 1.0 && rows * (size.y + 22.0 + GAP) > ui.clip_rect().height() {
                Scrolls::Always
            } else {
                Scrolls::Never
            };
            ui.horizontal_wrapped(|ui| {
                for (index, item) in items.iter().enumerate() {
                    let picture = &mut || self.picture(view, item);
                    tile(ui, view, (item, picture), size, scrolls, takes_focus && index == 0);
                }
            });
            let words = match query {
                Some(query) if items.is_empty() => tr!("gallery-nothing", words = query),
                _ if has_places => tr!("gallery-places-hint"),
                _ => tr!("gallery-hint"),
            };
            hint(ui, &words);
        });
    }
}

/// On an empty stage, the gallery may have just come up under a double click.
fn is_picked(response: &egui::Response, view: &View<'_>) -> bool {
    if view.workspace.declarations.characters.is_empty() {
        is_clicked_once(response)
    } else {
        response.clicked()
    }
}

/// A bare scene is furnished at once. Any other asks what is to become of its scenery.
fn offer_place(tile: &egui::Response, view: &View<'_>, place: &str) {
    let add = |how| view.emit(Action::AddPlace(place.to_owned(), how));
    if tile.clicked() && !is_clicked_once(tile) {
        return;
    }
    if building::scenery(view.workspace).next().is_none() {
        if tile.clicked() {
            add(Furnishing::Alongside);
        }
        return;
    }
    menu(tile, 260.0, |ui| {
        for (label, how) in [
            (tr!("gallery-place-instead"), Furnishing::Instead),
            (tr!("gallery-place-alongside"), Furnishing::Alongside),
            (tr!("gallery-place-elsewhere"), Furnishing::Elsewhere),
        ] {
            if is_clicked_once(&menu_item(ui, &label, "", true)) {
                add(how);
            }
        }
    });
}

fn tile(
    ui: &mut Ui,
    view: &View<'_>,
    (item, address): (&Item, &mut dyn FnMut() -> Option<String>),
    size: Vec2,
    scrolls: Scrolls,
    takes_focus: bool,
) {
    let side = size.x;
    let sense =
        if matches!(item, Item::Model(_)) { Sense::click_and_drag() } else { Sense::click() };
    let (rect, response) = ui.allocate_exact_size(size + vec2(0.0, 22.0), sense);
    let title = item.title();
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &title));
    if takes_focus {
        response.request_focus();
    }
    ui.painter().rect_filled(
        rect,
        RADIUS,
        if response.hovered() { view.theme.accent_wash } else { view.theme.control },
    );

    let is_carried = match (&view.drag, item) {
        (Some(Drag { payload: Payload::Model(carried), .. }), Item::Model(own)) => carried == own,
        _ => false,
    };
    let picture = (ui.is_rect_visible(rect) || is_carried)
        .then(address)
        .flatten()
        .and_then(|address| view.pictures.get(ui.ctx(), &address));
    let paint = |painter: &egui::Painter, square: Rect| match &picture {
        Some(picture) => picture.paint_middle(painter, square),
        None => {
            _ = painter.text(
                square.center(),
                Align2::CENTER_CENTER,
                icons::CUBE,
                theme::sans(40.0),
                view.theme.quiet,
            );
        }
    };
    paint(ui.painter(), Rect::from_min_size(rect.min, size).shrink(6.0));
    if *item == Item::Creature {
        let corner = rect.right_top() + vec2(-16.0, 16.0);
        ui.painter().circle_filled(corner, 11.0, theme::PRIMARY);
        ui.painter().text(
            corner,
            Align2::CENTER_CENTER,
            icons::PLUS,
            theme::sans(13.0),
            theme::ON_COLOR,
        );
    }
    let font = if side < 96.0 { theme::small() } else { theme::body() };
    let label = one_line(ui, &title, font, view.theme.text, side - 4.0);
    ui.painter().galley(
        rect.center_bottom() - vec2(label.size().x / 2.0, 24.0),
        label,
        view.theme.text,
    );
    focus_ring(ui, &response, rect);

    let model = match item {
        Item::Model(model) => model,
        Item::Creature | Item::Place(_) => {
            if let Item::Place(place) = item {
                offer_place(&response, view, place);
            } else if is_clicked_once(&response) {
                view.emit(RigAction::NewCreature);
            }
            response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(title);
            return;
        }
    };
    if grab(ui, &response, scrolls).is_some() {
        view.emit(Request::PickUp(Drag {
            payload: Payload::Model(model.clone()),
            layout: None,
            grip: Vec2::ZERO,
        }));
    } else if is_picked(&response, view) {
        view.emit(StageAction::AddCharacter(model.clone(), None));
    }
    // It is held by its feet, which is where it will land.
    if let Some((Payload::Model(carried), pointer, _)) =
        view.carried_over(ui.ctx(), Rect::EVERYTHING)
        && carried == model
    {
        let painter =
            ui.ctx().layer_painter(LayerId::new(egui::Order::Tooltip, Id::unique("dragged model")));
        paint(&painter, Align2::CENTER_BOTTOM.anchor_size(pointer, Vec2::splat(120.0)));
    }
    response.on_hover_cursor(CursorIcon::Grab);

    let is_used = |character: &Character| {
        character.model_name == *model
            || character.model.as_ref().is_some_and(|own| own.bases.contains(model))
    };
    if view.workspace.document().models.contains_key(model)
        && !view.workspace.declarations.characters.iter().any(is_used)
    {
        let corner = Align2::RIGHT_TOP.anchor_size(rect.right_top(), Vec2::splat(view.theme.row()));
        if Button::icon_only(icons::TRASH, &tr!("part-remove", name = title))
            .destroys(&mut ui.new_child(UiBuilder::new().id_salt(model.key()).max_rect(corner)))
        {
            view.emit(Edit::SetModel(model.clone(), None));
        }
    }
}

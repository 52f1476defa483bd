//! The selected part's commands, under its dotted name.

mod start;

use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui};
use runaway_editor::palette::{
    PartPalette, SHELVES, category_label, is_shelved, part_palette, shelf,
};
use runaway_editor::site::{Listing, Shelf};
use runaway_editor::{DropTarget, ImportAction, Naming, PartId, RigAction, StageAction, site};
use runaway_program::table::{COMMANDS, Category, Form};
use runaway_program::{BlockId, Character, KnownPart, Name};
use runaway_project::refactor::Named;
use runaway_project::{Edit, Place};
use runaway_words::tr;

use crate::drag::Scrolls;
use crate::palette::Tile;
use crate::request::Request;
use crate::view::View;
use crate::widgets::{Button, Tone, card, heading, hint, menu, menu_item};
use crate::{icons, theme};

/// What the palette is showing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    First,
    Shelf(Category),
    Start,
}

impl Page {
    fn label(self) -> String {
        match self {
            Self::First => tr!("part-first"),
            Self::Shelf(Category::Moving) => tr!("part-more"),
            Self::Shelf(category) => category_label(category),
            Self::Start => tr!("part-starts-at"),
        }
    }
}

/// A [`PartPalette`], measured, with only what the lesson allows.
#[derive(Default)]
struct Tiles {
    commands: Vec<Tile>,
    moves: Vec<Tile>,
    tumbles: Vec<Tile>,
    is_posed: bool,
}

impl Tiles {
    fn new(palette: PartPalette, ui: &Ui, view: &View<'_>) -> Self {
        let tiles = |offers| Tile::all(offers, ui, view, ui.available_width() - 6.0);
        let PartPalette { commands, moves, tumbles, is_posed } = palette;
        Self { commands: tiles(commands), moves: tiles(moves), tumbles: tiles(tumbles), is_posed }
    }
}

#[derive(Default)]
pub struct PartCommands {
    tiles: Tiles,
    /// What the palette was made for.
    made_for: Option<(u64, PartId, Place, f32, Page)>,
    /// It stays as another part of the same character is chosen, so that several can be coloured
    /// in turn.
    page: Option<(BlockId, Page)>,
}

impl PartCommands {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, takes_focus: bool) {
        let mut ui = card(ui, rect, &tr!("part-commands"));
        let Some((chosen, character)) = view
            .selection
            .part
            .and_then(|chosen| Some((chosen, view.workspace.character(chosen.character)?)))
        else {
            return;
        };
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
        title(&mut ui, view, chosen, character);
        let known = chosen.resolve(view.workspace).map(|(_, known)| known);
        let page = known
            .as_ref()
            .map_or(Page::First, |known| self.choose_page(&mut ui, view, chosen, known));

        let wanted = Some((
            view.workspace.generation,
            chosen,
            view.session.cursor(),
            ui.available_width(),
            page,
        ));
        if self.made_for != wanted && view.drag.is_none() && !view.is_retuning(ui.ctx()) {
            self.made_for = wanted;
            let palette = match (page, &known) {
                (Page::First, _) => part_palette(view.session),
                (Page::Shelf(category), Some(known)) => PartPalette {
                    commands: shelf(view.session, known, category),
                    ..PartPalette::default()
                },
                (Page::Shelf(_), None) | (Page::Start, _) => PartPalette::default(),
            };
            self.tiles = Tiles::new(palette, &ui, view);
        }
        ScrollArea::vertical().id_salt((chosen, page.label())).auto_shrink(false).show(
            &mut ui,
            |ui| {
                super::faults::show(ui, view, character.block);
                match page {
                    Page::First => start::first_things(ui, view, character),
                    Page::Start => start::form(ui, view, character),
                    Page::Shelf(_) => {}
                }
                show_tiles(ui, view, &self.tiles.commands, takes_focus);
                if !self.tiles.moves.is_empty() {
                    hint(ui, &tr!("part-moves"));
                    show_tiles(ui, view, &self.tiles.moves, false);
                    if !self.tiles.tumbles.is_empty() {
                        hint(ui, &tr!("part-tumbles"));
                    }
                }
                show_tiles(ui, view, &self.tiles.tumbles, false);
                if self.tiles.is_posed {
                    hint(ui, &tr!("part-posed"));
                }
                if page == Page::Shelf(Category::Looks)
                    && chosen.part > 0
                    && Button::new(&tr!("part-swap")).icon(icons::UPLOAD).show(ui).clicked()
                {
                    view.emit(ImportAction::Pick(DropTarget::Part(chosen)));
                }
            },
        );
    }

    fn choose_page(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        chosen: PartId,
        known: &KnownPart,
    ) -> Page {
        let rows = || {
            COMMANDS.iter().filter(|row| {
                view.lessons.allows(if matches!(row.form, Form::Reading(_)) {
                    "reading"
                } else {
                    row.name
                })
            })
        };
        let stocked = SHELVES
            .into_iter()
            .filter(|&category| rows().any(|row| is_shelved(known, row, category)));
        let pages: Vec<_> = [Page::First]
            .into_iter()
            .chain(stocked.map(Page::Shelf))
            .chain((chosen.part == 0 && view.lessons.allows("add")).then_some(Page::Start))
            .collect();
        self.page
            .take_if(|(character, page)| *character != chosen.character || !pages.contains(page));
        let page = self.page.map_or(Page::First, |(_, page)| page);
        if pages.len() == 1 {
            return page;
        }
        let label = page.label();
        let width = ui.available_width();
        let button = Button::new(&label)
            .caret()
            .width(width)
            .show(ui)
            .accessible_name(tr!("part-page", page = label));
        menu(&button, width, |ui| {
            for other in pages {
                if menu_item(
                    ui,
                    &other.label(),
                    if other == page { icons::CHECK } else { "" },
                    true,
                )
                .clicked()
                {
                    self.page = Some((chosen.character, other));
                }
            }
        });
        page
    }
}

fn title(ui: &mut Ui, view: &View<'_>, chosen: PartId, character: &Character) {
    if let Some(model) = character.model.as_ref().filter(|_| chosen.part > 0) {
        ui.add_space(6.0);
        ui.add(
            Label::new(
                RichText::new(model.dotted_name(&character.name, chosen.part))
                    .font(theme::bold(13.5)),
            )
            .wrap(),
        );
        return ui.add_space(3.0);
    }
    heading(ui, character.name.as_str(), |ui| {
        if Button::icon_only(icons::TRASH, &tr!("part-remove", name = character.name))
            .tone(Tone::Bare)
            .destroys(ui)
        {
            view.emit(Edit::Remove(vec![character.block]));
            view.say(tr!("part-removed", name = character.name));
        }
        if Button::icon_only(icons::PENCIL, &tr!("name-rename", name = character.name))
            .tone(Tone::Bare)
            .show(ui)
            .clicked()
        {
            let named = Named::Value { name: character.name.clone(), block: character.block };
            view.emit(Request::name(Naming::Rename(named), character.name.as_str()));
        }
        if character.role().is_equipment() {
            return;
        }
        menu(
            &Button::icon_only(icons::WRENCH, &tr!("part-model", name = character.name))
                .tone(Tone::Bare)
                .show(ui),
            250.0,
            |ui| model_menu(ui, view, character),
        );
    });
}

fn show_tiles(ui: &mut Ui, view: &View<'_>, tiles: &[Tile], takes_focus: bool) {
    for (index, tile) in tiles.iter().enumerate() {
        ui.allocate_ui_with_layout(
            egui::vec2(ui.available_width(), tile.layout.size.y),
            Layout::left_to_right(Align::Center),
            |ui| {
                tile.show(ui, view, Scrolls::Always, takes_focus && index == 0);
                ui.add(
                    Label::new(RichText::new(&tile.offer.hint).font(theme::sans(12.0)).weak())
                        .wrap(),
                );
            },
        );
    }
}

fn model_menu(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let workspace = view.workspace;
    let model = character.model.as_ref();
    if menu_item(ui, &tr!("part-rig"), "", model.is_some()).clicked() {
        view.emit(RigAction::Open(character.block));
    }
    // A model of the site that has not been fetched is judged by the one that it extends.
    let fits = |other: &Name| {
        let Some(own) = model else { return true };
        let root = workspace.site.root(other);
        let shelf_of = |model: &Name| workspace.site.listing(model).map(Listing::shelf);
        if own.is_prop() && shelf_of(other).is_some() {
            return shelf_of(other) == Some(Shelf::Props);
        }
        match workspace.library.get(other).or(workspace.library.get(&root)) {
            Some(other) => other.has_parts_of(own),
            None => root == workspace.site.root(own.bases.last().unwrap_or(&own.name)),
        }
    };
    for other in workspace.models().filter(|other| *other != character.model_name && fits(other)) {
        if menu_item(ui, &tr!("part-recast", model = site::title(other.as_str())), "", true)
            .clicked()
        {
            view.emit(StageAction::Recast(character.block, other));
        }
    }
}

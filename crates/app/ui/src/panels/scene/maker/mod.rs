//! The maker: how the selected character starts out looking. The stage is its live picture.

mod colours;
mod portraits;

use std::sync::Arc;

use egui::accesskit::Role;
use egui::{
    Align2, Color32, Id, Label, Pos2, Rect, RichText, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};
use runaway_editor::player::State;
use runaway_editor::staging::set_character;
use runaway_editor::{Action, PlayAction, StageAction, ViewAction, outfits};
use runaway_model::{Choice, Model, Name, Outfit};
use runaway_program::{BlockId, Character, Expr};
use runaway_project::Edit;
use runaway_words::tr;

use self::colours::Mixing;
use self::portraits::Portraits;
use crate::icons;
use crate::theme::{self, GAP, RADIUS};
use crate::view::View;
use crate::widgets::{Button, Tone, focus_ring, hint, one_line, region};

const LEAST_TILE_WIDTH: f32 = 64.0;
const CAPTION_HEIGHT: f32 = 16.0;
/// Multiples of its model's.
const HEIGHTS: [(&str, f64); 3] =
    [("maker-short", 0.92), ("maker-medium", 1.0), ("maker-tall", 1.08)];

#[derive(Default)]
pub struct Maker {
    /// By its place among the model's groups of choices.
    page: usize,
    /// The character and the page that the stage was last turned to, and the frame it was last
    /// shown in.
    shown: Option<((BlockId, usize), u64)>,
    /// When it last came up, and where the pointer was.
    arrival: Option<(f64, Pos2)>,
    portraits: Portraits,
    mixing: Option<Mixing>,
}

/// Whether the maker has anything to offer for it.
pub fn has_choices(character: &Character) -> bool {
    character.model.as_ref().is_some_and(|model| !model.wardrobe.choices.is_empty())
}

/// The character that is being made.
#[derive(Clone, Copy)]
struct Wearer<'a> {
    character: &'a Character,
    model: &'a Arc<Model>,
    outfit: &'a Outfit,
}

impl Wearer<'_> {
    fn choose(self, view: &View<'_>, place: usize, value: u32, action: fn(Edit) -> Action) {
        if let Some(edit) = outfits::choose(view.workspace, self.character, place, value) {
            stop(view);
            view.emit(action(edit));
        }
    }

    /// The head, if a choice shows there.
    fn close_up(self, choice: usize) -> Option<usize> {
        let face = self.model.face.map(|face| face.part);
        self.model
            .wardrobe
            .part_for(choice, self.model)
            .filter(|&part| Some(part) == face && part > 0)
    }
}

/// A run may have dressed it otherwise, or taken it elsewhere.
fn stop(view: &View<'_>) {
    if view.player.state() != State::Stopped {
        view.emit(PlayAction::Stop);
    }
}

impl Maker {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, view: &View<'_>, character: &Character) {
        let Some((model, outfit)) = character.model.as_ref().zip(character.outfit()) else {
            return;
        };
        let wearer = Wearer { character, model, outfit };
        let mut ui = region(ui, rect, &tr!("maker-of", name = character.name));
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        if !view.lessons.allows("add") {
            return hint(&mut ui, &tr!("setup-in-lesson"));
        }
        let mut groups: Vec<&Name> = Vec::new();
        for choice in &model.wardrobe.choices {
            groups.extend((!groups.contains(&&choice.group)).then_some(&choice.group));
        }
        self.page = self.page.min(groups.len().saturating_sub(1));
        ui.horizontal_wrapped(|ui| {
            for (page, group) in groups.iter().enumerate() {
                let label = capital(&outfits::label(group));
                if Button::new(&label).tight().chosen(self.page == page).show(ui).clicked() {
                    self.page = page;
                }
            }
            let shuffle = tr!("maker-shuffle");
            if Button::new(&shuffle)
                .icon(icons::SHUFFLE)
                .tone(Tone::Primary)
                .tight()
                .show(ui)
                .clicked()
            {
                stop(view);
                view.emit(StageAction::Shuffle(character.block));
            }
        });
        let choices = model.wardrobe.choices.iter().enumerate();
        let choices =
            Vec::from_iter(choices.filter(|(_, it)| Some(&&it.group) == groups.get(self.page)));
        self.turn_stage(&ui, view, wearer, &choices);

        let list = ScrollArea::vertical().id_salt(self.page).min_scrolled_height(0.0);
        list.auto_shrink(false).show(&mut ui, |ui| {
            ui.set_width((ui.available_width() - GAP).max(1.0));
            for &(place, choice) in &choices {
                if !model.wardrobe.shows(place, outfit) {
                    continue;
                }
                title(ui, &outfits::label(&choice.name));
                if let Some(other) = model.wardrobe.hidden_by(place, outfit) {
                    let other = outfits::label(&model.wardrobe.choices[other].name);
                    hint(ui, &tr!("maker-hidden", choice = other));
                }
                if choice.is_colour() {
                    colours::show(ui, view, wearer, place, &mut self.mixing);
                } else {
                    self.options(ui, view, wearer, (place, choice));
                }
            }
            if self.page == 0 {
                heights(ui, view, character);
            }
        });
        self.portraits.end_frame(ui.ctx());
        self.absorb_second_click(&ui, view);
    }

    /// It takes the gallery's place, perhaps in the middle of a double click.
    fn absorb_second_click(&self, ui: &Ui, view: &View<'_>) {
        let Some((then, pointer)) = self.arrival else { return };
        let delay = ui.ctx().options(|options| options.input_options.max_double_click_delay);
        let spot = Rect::from_center_size(pointer, Vec2::splat(view.theme.row()));
        if ui.input(|input| input.time) - then < delay {
            ui.interact(spot.intersect(ui.max_rect()), Id::unique("second click"), Sense::CLICK);
        }
    }

    /// Whenever it comes up, or its page or its character changes.
    fn turn_stage(
        &mut self,
        ui: &Ui,
        view: &View<'_>,
        wearer: Wearer<'_>,
        page: &[(usize, &Choice)],
    ) {
        let frame = ui.ctx().cumulative_frame_nr();
        let about = (wearer.character.block, self.page);
        let before = self.shown.replace((about, frame));
        match before.filter(|&(_, then)| then + 1 >= frame) {
            Some((old, _)) if old == about => return,
            Some(_) => {}
            None => self.arrival = ui.input(|it| Some((it.time, it.pointer.latest_pos()?))),
        }
        let mut parts =
            page.iter().filter(|(_, it)| !it.is_colour()).map(|it| wearer.close_up(it.0));
        let part = parts.next().flatten().filter(|_| self.page > 0 && parts.all(|it| it.is_some()));
        stop(view);
        view.emit(ViewAction::CloseUp(wearer.character.block, part));
    }

    fn options(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        wearer: Wearer<'_>,
        (place, choice): (usize, &Choice),
    ) {
        let across = (ui.available_width() / (LEAST_TILE_WIDTH + 4.0)).floor().max(1.0);
        let side = ((ui.available_width() + 4.0) / across - 4.0).floor().max(1.0);
        ui.horizontal_wrapped(|ui| {
            for value in outfits::values(choice) {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(side, side + CAPTION_HEIGHT), Sense::click());
                let is_chosen = wearer.outfit.chosen[place] == value;
                let label = outfits::value_label(choice, value);
                let name = tr!("slot-label", what = outfits::label(&choice.name), text = label);
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
                if ui.is_rect_visible(rect) {
                    let is_lit = is_chosen || response.hovered();
                    let fill = if is_lit { view.theme.accent_wash } else { view.theme.control };
                    ui.painter().rect_filled(rect, RADIUS, fill);
                    if let Some(texture) =
                        self.portraits.get(ui.ctx(), view, wearer, (place, value))
                    {
                        let square = Rect::from_min_size(rect.min, Vec2::splat(side)).shrink(3.0);
                        egui::Image::new((texture, square.size()))
                            .corner_radius(RADIUS)
                            .paint_at(ui, square);
                    }
                    let caption =
                        one_line(ui, &label, theme::sans(11.0), view.theme.text, side - 2.0);
                    let room = rect.with_min_y(rect.bottom() - CAPTION_HEIGHT - 2.0);
                    let corner =
                        Align2::CENTER_CENTER.align_size_within_rect(caption.size(), room).min;
                    ui.painter().galley(corner, caption, Color32::PLACEHOLDER);
                    mark_chosen(ui, rect, RADIUS, is_chosen);
                }
                focus_ring(ui, &response, rect);
                if response.on_hover_text(label).clicked() && !is_chosen {
                    wearer.choose(view, place, value, Action::Edit);
                }
            }
        });
    }
}

fn mark_chosen(ui: &Ui, rect: Rect, radius: impl Into<egui::CornerRadius>, is_chosen: bool) {
    if is_chosen {
        let stroke = egui::Stroke::new(2.5, theme::PRIMARY);
        ui.painter().rect_stroke(rect, radius, stroke, egui::StrokeKind::Inside);
    }
}

fn capital(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn title(ui: &mut Ui, words: &str) {
    ui.add_space(4.0);
    ui.add(Label::new(RichText::new(capital(words)).font(theme::bold(13.0))).truncate());
}

/// Every model has a `height`, which the form of how it starts can set to any number.
fn heights(ui: &mut Ui, view: &View<'_>, character: &Character) {
    let what = tr!("param-height");
    title(ui, &what);
    ui.horizontal_wrapped(|ui| {
        for (key, times) in HEIGHTS {
            let label = tr!(key);
            let is_chosen = character.start.sides[1] == times;
            let name = tr!("slot-label", what = what, text = label);
            let button = Button::new(&label).chosen(is_chosen).show(ui).accessible_name(name);
            let edit = || {
                set_character(view.workspace, character.block, &[("height", Expr::number(times))])
            };
            if let Some(edit) = (button.clicked() && !is_chosen).then(edit).flatten() {
                stop(view);
                view.emit(edit);
            }
        }
    });
}

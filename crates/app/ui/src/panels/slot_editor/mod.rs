//! Changing one piece of a block in place: a field over it to type in, and under it the things that
//! would fit.

mod dial;
mod pad;

use egui::{
    Area, Context, Frame, Id, Key, Margin, Modifiers, Order, Rect, RichText, ScrollArea, Ui, pos2,
    vec2,
};
use runaway_editor::Action;
use runaway_editor::choices::{self, Branch, Choice};
use runaway_editor::sentence::{Drawing, Handle, Slot, number_label, read_number};
use runaway_program::table::{Takes, Unit};
use runaway_program::{Block, BlockId, Expr, Scope};
use runaway_project::Edit;
use runaway_words::tr;

use self::pad::Pad;
use crate::direction;
use crate::icons;
use crate::request::Request;
use crate::theme::RADIUS;
use crate::view::View;
use crate::widgets::{Button, Tone, field, focus_and_select, menu_row, set_extent, swatch};

const WIDTH: f32 = 264.0;
const TALLEST: f32 = 380.0;

pub struct SlotEditor {
    /// Where the piece is on screen.
    pub anchor: Rect,
    block: BlockId,
    handle: Handle,
    /// What is in the field, and what was there to begin with. `None` where there is only a menu.
    typed: Option<(String, String)>,
    /// Why what was typed was not taken.
    refusal: Option<String>,
    open_branch: Option<Branch>,
    choices: Option<Vec<Choice>>,
    /// A row that was chosen after a new name was typed. It is worked out again once the name has
    /// been changed.
    chosen: Option<usize>,
    pad: Pad,
    frames: u32,
    was_clicked_away: bool,
}

fn field_id() -> Id {
    Id::unique("slot field")
}

impl SlotEditor {
    pub fn open(view: &View<'_>, id: BlockId, handle: Handle, anchor: Rect) -> Option<Self> {
        let (block, scope) = view.workspace.scope_at(id)?;
        if let Handle::Value(slot) = &handle
            && matches!(slot.takes(), Takes::Curve | Takes::Path)
            && block.statement().call().is_some_and(|call| Drawing::of(call, &scope).is_some())
        {
            view.emit(Request::Graph(id, slot.clone()));
            return None;
        }
        let typed = choices::spelling(block, &handle).map(|text| (text.clone(), text));
        let open_branch = if let Handle::Value(slot) = &handle {
            choices::first_branch(slot, block, &scope)
        } else {
            None
        };
        Some(Self {
            anchor,
            block: id,
            handle,
            chosen: None,
            pad: typed.as_ref().map(|(typed, _)| Pad::over(typed)).unwrap_or_default(),
            typed,
            refusal: None,
            open_branch,
            choices: None,
            frames: 0,
            was_clicked_away: false,
        })
    }

    pub fn is_for(&self, block: BlockId, handle: &Handle) -> bool {
        self.block == block && self.handle == *handle
    }

    /// Once it has closed: whether the keyboard should go back to its block.
    pub fn gives_focus_back(&self) -> bool {
        !self.was_clicked_away
    }

    fn slot(&self) -> Option<&Slot> {
        if let Handle::Value(slot) = &self.handle { Some(slot) } else { None }
    }

    /// Returns whether it is still open.
    pub fn show(&mut self, context: &Context, view: &View<'_>) -> bool {
        let Some((block, scope)) = view.workspace.scope_at(self.block) else { return false };
        let take = |key| context.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        if take(Key::Escape) {
            return false;
        }
        let in_field = context.memory(|memory| memory.has_focus(field_id()));
        let is_new = self.frames == 0;
        if in_field && !is_new && take(Key::Enter) && self.commit(view, block, &scope) {
            return false;
        }
        let enters_list =
            in_field && take(Key::ArrowDown) || self.frames == 1 && self.typed.is_none();
        self.frames += 1;

        let mut covered = self.show_field(context, view, is_new);
        let choices = self.choices.take().filter(|_| self.chosen.is_none()).unwrap_or_else(|| {
            choices::list(
                view.session,
                block,
                &scope,
                &self.handle,
                self.open_branch.as_ref(),
                view.theme.is_touch,
            )
        });
        if let Some(chosen) = self.chosen {
            if let Some(choice) = choices.get(chosen) {
                carry_out(choice, view);
            }
            return false;
        }
        let branch_before = self.open_branch.clone();
        let mut is_done = false;
        if !choices.is_empty() || self.refusal.is_some() {
            let page = context.content_rect().shrink(8.0);
            let above = covered.unwrap_or(self.anchor);
            let room_below = page.bottom() - above.bottom();
            let room_above = above.top() - page.top();
            let goes_below = room_below >= TALLEST || room_below >= room_above;
            let height = (room_below.max(room_above) - 24.0)
                .min(TALLEST)
                .min(if goes_below { room_below } else { room_above } - 24.0);
            let (corner, pivot) = if goes_below {
                (above.bottom() + 4.0, egui::Align2::LEFT_TOP)
            } else {
                (above.top() - 4.0, egui::Align2::LEFT_BOTTOM)
            };
            let area = Area::new(Id::unique("slot choices"))
                .order(Order::Foreground)
                .fade_in(false)
                .pivot(pivot)
                .fixed_pos(pos2(above.left(), corner));
            let shown = area
                .role(egui::accesskit::Role::Menu)
                .accessible_name(tr!("slot-choices"))
                .show(context, |ui| {
                    Frame::popup(ui.style()).show(ui, |ui| {
                        ui.set_width(WIDTH);
                        ui.spacing_mut().item_spacing.y = 0.0;
                        let list = ScrollArea::vertical()
                            .id_salt(self.block)
                            .max_height(height)
                            .min_scrolled_height(height);
                        list.show(ui, |ui| {
                            is_done = self.helpers(ui, view, block, &scope);
                            if let Some(chosen) = self.list(ui, view, &choices, enters_list) {
                                is_done |= self.choose(view, block, &scope, &choices, chosen);
                            }
                        });
                    });
                    set_extent(ui, ui.min_rect());
                });
            covered = Some(shown.response.rect.union(above));
        }
        self.choices = (self.open_branch == branch_before).then_some(choices);

        let pressed_at = context.input(|input| {
            input
                .pointer
                .press_origin()
                .filter(|_| input.pointer.any_pressed())
                .or(input.pointer.interact_pos().filter(|_| input.pointer.any_click()))
        });
        let is_inside = |point| {
            covered.is_some_and(|covered| covered.contains(point))
                && context.layer_id_at(point).is_some_and(|layer| layer.order == Order::Foreground)
        };
        self.was_clicked_away =
            !is_new && !is_done && pressed_at.is_some_and(|point| !is_inside(point));
        if self.was_clicked_away
            && !self.commit(view, block, &scope)
            && let Some(why) = self.refusal.take()
        {
            view.say(why);
        }
        !is_done && !self.was_clicked_away
    }

    fn show_field(&mut self, context: &Context, view: &View<'_>, is_new: bool) -> Option<Rect> {
        // A finger gets the number pad or the menu. The system's keyboard would cover them.
        let is_words = self.slot().is_none_or(|slot| slot.is_speech);
        let name = self.handle.label("").trim_end_matches([':', ' ']).to_owned();
        let (typed, _) = self.typed.as_mut()?;
        let width = self.anchor.width().max(if is_words { 220.0 } else { 140.0 }) + 8.0;
        let corner = self.anchor.left_center() - vec2(4.0, view.theme.row() / 2.0 + 2.0);
        let area = Area::new(Id::unique("slot field area"))
            .order(Order::Foreground)
            .fade_in(false)
            .fixed_pos(corner);
        let shown = area.show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(Margin::same(1)).corner_radius(RADIUS).show(
                ui,
                |ui| {
                    // egui measures a new area unseen for a frame, and nothing in it can take the
                    // keyboard until then.
                    let has_focus = ui.memory(|memory| memory.has_focus(field_id()));
                    let is_opening =
                        is_new || ui.is_sizing_pass() || self.frames <= 2 && !has_focus;
                    // A tablet may have a real keyboard too.
                    let is_typed_at = !has_focus
                        && ui.input(|input| {
                            input.events.iter().any(
                                |event| matches!(event, egui::Event::Text(text) if text != " "),
                            )
                        });
                    if is_opening && (is_words || !view.theme.is_touch) || is_typed_at {
                        focus_and_select(context, field_id(), typed);
                    }
                    if field(ui, field_id(), typed, &name, width).changed() {
                        self.refusal = None;
                    }
                },
            );
        });
        Some(shown.response.rect)
    }

    /// Takes what was typed. Returns false, and keeps the reason, if that cannot be done.
    fn commit(&mut self, view: &View<'_>, block: &Block, scope: &Scope<'_>) -> bool {
        let Some((typed, _)) = self.typed.as_ref().filter(|(typed, before)| typed != before) else {
            return true;
        };
        match choices::typed(view.session, block, scope, &self.handle, typed) {
            Ok(edit) => {
                view.emit(edit);
                let is_angle = self.slot().is_some_and(|slot| slot.unit() == Some(Unit::Degrees));
                let limit = dial::limit(block, scope);
                let degrees = read_number(typed, Some(Unit::Degrees)).unwrap_or(0.0);
                if is_angle && degrees.abs() > limit.most() - limit.least() {
                    let [least, most] = [limit.least(), limit.most()]
                        .map(|end| number_label(end, Some(Unit::Degrees)));
                    view.say(tr!("slot-past-limit", least = least, most = most));
                }
            }
            Err(error) => self.refusal = Some(error.to_string()),
        }
        self.refusal.is_none()
    }

    /// The reason for a refusal, the dial and the number pad. Returns whether the editor is done.
    fn helpers(&mut self, ui: &mut Ui, view: &View<'_>, block: &Block, scope: &Scope<'_>) -> bool {
        if let Some(why) = &self.refusal {
            Frame::new().fill(view.theme.error_wash).corner_radius(RADIUS).inner_margin(8).show(
                ui,
                |ui| {
                    ui.set_width(ui.available_width());
                    let label =
                        ui.add(egui::Label::new(RichText::new(why).color(view.theme.error)).wrap());
                    label.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::accesskit::Role::Alert, true, why)
                    });
                },
            );
        }
        let Some(slot) = self.slot().cloned() else { return false };
        let value = slot.value(block);
        let Some((typed, before)) = &mut self.typed else { return false };
        let has_pad = view.theme.is_touch
            && !slot.is_speech
            && (slot.unit().is_some()
                || slot.takes() == Takes::Anything && value.as_number().is_some());
        let mut is_entered = false;
        ui.horizontal_top(|ui| {
            if let Some(degrees) = value.as_number().filter(|_| slot.unit() == Some(Unit::Degrees))
            {
                let side = if has_pad { 104.0 } else { 132.0 };
                ui.add_space(if has_pad { 0.0 } else { (WIDTH - side) / 2.0 });
                if let Some(degrees) =
                    dial::show(ui, view, side, degrees, dial::limit(block, scope))
                {
                    view.emit(Action::Adjust(slot.fill(block, Expr::number(degrees))));
                    *typed = slot.spell(&Expr::number(degrees));
                    before.clone_from(typed);
                    self.pad = Pad::over(typed);
                }
            }
            is_entered = has_pad && self.pad.show(ui, typed);
        });
        is_entered && self.commit(view, block, scope)
    }

    /// Returns whether the editor is done. A value from the list takes the place of one that was
    /// typed, but a parameter's new name is kept as well.
    fn choose(
        &mut self,
        view: &View<'_>,
        block: &Block,
        scope: &Scope<'_>,
        choices: &[Choice],
        chosen: usize,
    ) -> bool {
        let is_renamed = self.slot().is_none()
            && self.typed.as_ref().is_some_and(|(typed, before)| typed != before);
        if is_renamed {
            self.chosen = self.commit(view, block, scope).then_some(chosen);
        } else {
            carry_out(&choices[chosen], view);
        }
        !is_renamed
    }

    /// Gives the place of the row that was chosen, if any.
    fn list(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        choices: &[Choice],
        mut takes_focus: bool,
    ) -> Option<usize> {
        let mut chosen = None;
        for (index, choice) in choices.iter().enumerate() {
            if choice.is_heading() {
                match choice.label.as_str() {
                    "" => _ = ui.add(egui::Separator::default().spacing(7.0)),
                    label => _ = menu_row(ui, WIDTH, choice.depth as f32 * 14.0, label, "", false),
                }
                continue;
            }
            let is_open = choice.branch.is_some() && choice.branch == self.open_branch;
            let caret = if is_open { icons::CARET_DOWN } else { direction::closed_icon() };
            let acts = choice.edit.is_some() || choice.naming.is_some();
            let has_both = acts && choice.branch.is_some();
            let mut toggles = false;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let width = WIDTH - if has_both { view.theme.row() + 8.0 } else { 0.0 };
                let aside = if acts { icons::tick(choice.is_current) } else { caret };
                let row =
                    menu_row(ui, width, choice.depth as f32 * 14.0, &choice.label, aside, true);
                if let Some((kind, word)) = &choice.word {
                    swatch(ui, row.rect, *kind, word);
                }
                if std::mem::take(&mut takes_focus) {
                    row.request_focus();
                }
                if row.clicked() && acts {
                    chosen = Some(index);
                }
                toggles = row.clicked() && !acts;
                toggles |= has_both
                    && Button::icon_only(caret, &tr!("slot-parts-of", name = choice.label))
                        .tone(Tone::Bare)
                        .show(ui)
                        .clicked();
                if toggles && !is_open {
                    ui.scroll_to_rect(row.rect, Some(egui::Align::TOP));
                }
            });
            if toggles {
                self.open_branch = choice.branch.clone().filter(|_| !is_open);
            }
        }
        chosen
    }
}

fn carry_out(choice: &Choice, view: &View<'_>) {
    if let Some(edit) = &choice.edit {
        view.emit(Edit::clone(edit));
    }
    if let Some(naming) = &choice.naming {
        view.emit(Request::name(naming.clone(), ""));
    }
    if let Some(sound) = &choice.sound {
        view.emit(Action::Audition(sound.clone()));
    }
}

//! The tutor's page, which stands in place of the editor.

use std::collections::BTreeSet;

use egui::{Rect, RichText, ScrollArea, Shape, StrokeKind, Ui, vec2};
use runaway_class_client::ClassAction;
use runaway_class_protocol::{Ask, Knock, MemberId, Standing, View};
use runaway_words::tr;

use super::pieces::{ClassContext, Question};
use super::wall::Wall;
use super::{gallery, marks, roster, strip};
use crate::forms::{primary, status};
use crate::icons;
use crate::theme::{self, CARD_RADIUS, GAP, PADDING};
use crate::widgets::{Button, card, hint, menu, menu_item, one_line, region};

/// Any more wait until these have been answered.
const MOST_KNOCKS: usize = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Wall,
    Marks,
    Gallery,
    Students,
}

impl Tab {
    fn label(self) -> String {
        tr!(match self {
            Self::Wall => "class-tab-wall",
            Self::Marks => "class-tab-marks",
            Self::Gallery => "class-tab-gallery",
            Self::Students => "class-tab-students",
        })
    }
}

#[derive(Default)]
pub struct Page {
    tab: Tab,
    wall: Wall,
    /// The students who are ticked, to be grouped.
    ticked: BTreeSet<MemberId>,
}

impl Page {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, here: ClassContext<'_>) {
        let rect = rect.shrink(GAP);
        let bar = self.show_bar(ui, rect, here);
        let below = rect.with_min_y(bar.bottom() + GAP);
        let Some(view) = here.class.view().filter(|_| below.height() > 0.0) else { return };
        if self.tab == Tab::Wall {
            return self.wall.show(ui, below, here);
        }
        let mut ui = card(ui, below, &self.tab.label());
        match self.tab {
            Tab::Wall => {}
            Tab::Marks => marks::show(&mut ui, here, view),
            Tab::Students => roster::show(&mut ui, here, view, &mut self.ticked),
            Tab::Gallery => {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(&mut ui, |ui| gallery::show(ui, here, view));
            }
        }
    }

    /// Gives the room that it has taken.
    fn show_bar(&mut self, ui: &mut Ui, rect: Rect, here: ClassContext<'_>) -> Rect {
        let plate = ui.painter().add(Shape::Noop);
        let margin = vec2(PADDING, 10.0);
        let mut inner = region(ui, rect.shrink2(margin), &tr!("bar-class"));
        inner.spacing_mut().item_spacing = vec2(GAP, GAP);
        inner.horizontal_wrapped(|ui| {
            for tab in [Tab::Wall, Tab::Marks, Tab::Gallery, Tab::Students] {
                if Button::new(&tab.label()).chosen(tab == self.tab).show(ui).clicked() {
                    self.tab = tab;
                }
            }
            if let Some(view) = here.class.view() {
                code_and_orders(ui, here, view);
            }
        });
        if !here.is_connected() || here.class.hindrance().is_some() {
            inner.horizontal_wrapped(|ui| strip::connection(ui, here));
        }
        if let Some(view) = here.class.live_view() {
            for knock in view.knocks.iter().take(MOST_KNOCKS) {
                inner.push_id(knock.id, |ui| {
                    ui.horizontal_wrapped(|ui| answer(ui, here, view, knock))
                });
            }
        }
        let taken = rect.with_max_y(inner.min_rect().bottom() + margin.y);
        crate::widgets::set_extent(&inner, taken);
        let edge = here.theme.edge(false);
        let shape = egui::epaint::RectShape::new(
            taken,
            CARD_RADIUS,
            here.theme.panel,
            edge,
            StrokeKind::Inside,
        );
        ui.painter().set(plate, shape);
        taken
    }
}

/// The code is in the middle and the orders are on the right, if there is room for that.
fn code_and_orders(ui: &mut Ui, here: ClassContext<'_>, view: &View) {
    let is_showing = view.showing.is_some();
    let pause = tr!(if view.is_paused { "class-resume" } else { "class-pause" });
    let show = tr!(if is_showing { "class-stop-showing" } else { "class-show-screen" });
    let [hand_out, label, project] =
        ["class-hand-out", "class-code", "class-show-code"].map(|key| tr!(key));
    let width = |text: &str| one_line(ui, text, theme::body(), theme::INK, f32::INFINITY).size().x;
    // An icon, a button's margins and the gap after it.
    let button = |text: &str| width(text) + 48.0;
    let needed = button(&pause)
        + button(&show)
        + button(&hand_out)
        + button(&project)
        + width(&label)
        + 120.0;
    let spare = ((ui.available_size_before_wrap().x - needed) / 2.0).max(0.0);

    ui.add_space(spare);
    if ui.max_rect().width() > 700.0 {
        ui.label(RichText::new(label).font(theme::small()).weak());
    }
    ui.add(egui::Label::new(RichText::new(view.code.spaced()).font(theme::bold(22.0))).extend());
    if Button::new(&project).icon(icons::QR_CODE).show(ui).clicked() {
        here.question(Question::Code);
    }
    ui.add_space(spare);
    if here.press(
        ui,
        Button::new(&pause).icon(if view.is_paused { icons::PLAY } else { icons::PAUSE }),
    ) {
        here.ask_server(Ask::Pause(!view.is_paused));
    }
    if here.press(ui, Button::new(&show).icon(icons::PRESENTATION)) {
        here.act(ClassAction::Show(!is_showing));
    }
    if here.press(ui, primary(&hand_out).icon(icons::SEND)) {
        here.question(Question::HandOut);
    }
}

/// Anyone with the code can claim any name, so it is for the tutor to look round the room.
fn answer(ui: &mut Ui, here: ClassContext<'_>, view: &View, knock: &Knock) {
    status(ui, icons::QUESTION, &tr!("class-knock", name = knock.name), here.theme.accent);
    let admit = |student| here.ask_server(Ask::Admit { knock: knock.id, student });
    let students = || view.students.iter().filter(|student| student.standing != Standing::Removed);
    if let Some(named) = students().find(|it| it.name.to_lowercase() == knock.name.to_lowercase()) {
        if here.press(ui, primary(&tr!("class-admit-as", name = named.name))) {
            admit(Some(named.id));
        }
        if named.is_online {
            hint(ui, &tr!("class-already-online", name = named.name));
        }
    }
    menu(&Button::new(&tr!("class-admit-other")).caret().show(ui), 240.0, |ui| {
        for student in students().filter(|student| menu_item(ui, &student.name, "", true).clicked())
        {
            admit(Some(student.id));
        }
    });
    if here.press(ui, Button::new(&tr!("class-turn-away"))) {
        admit(None);
    }
}

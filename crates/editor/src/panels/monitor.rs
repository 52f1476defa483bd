//! The Traversal Monitor: what has happened, and what is running now.

use egui::accesskit::Role;
use egui::{Align2, Color32, CursorIcon, Id, Rect, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};
use runaway_program::{BlockId, Statement};
use runaway_runtime::{Activity, Entry, Event, Outcome, Run, Time};
use runaway_words::{thousands, tr};

use crate::actions::Action;
use crate::icons;
use crate::theme::{self, RADIUS};
use crate::view::View;
use crate::widgets::{card, heading, hint, one_line};

const LINE_HEIGHT: f32 = 24.0;
/// More running blocks than this are counted, not listed.
const MOST_RUNNING: usize = 30;

enum Item<'a> {
    Past(&'a Entry),
    Running(Activity),
    MoreRunning(usize),
    End(&'a Outcome),
}

struct Line {
    when: String,
    text: String,
    color: Color32,
    block: Option<BlockId>,
}

pub fn show(ui: &mut Ui, rect: Rect, view: &View<'_>) {
    let mut ui = card(ui, rect, &tr!("monitor-title"));
    ui.spacing_mut().item_spacing.y = 0.0;
    heading(&mut ui, &tr!("monitor-title"), |_| {});
    let Some(run) = view.player.run() else { return hint(&mut ui, &tr!("monitor-empty")) };

    // The inner steps of a folded block, such as a ready-made move, would drown out the student's own.
    let folded = &view.workspace.document().folded;
    let is_shown = |block| !view.workspace.ancestors(block).any(|outer| folded.contains(&outer));
    let is_routine =
        |event: &Event| matches!(event, Event::Finished | Event::Branched(_) | Event::Tested(_) | Event::Folded(_));
    let mut items: Vec<_> = run
        .journal()
        .entries()
        .iter()
        .filter(|entry| !is_routine(&entry.event) || is_shown(entry.block))
        .map(Item::Past)
        .collect();
    let mut running = run.activities().filter(|activity| is_shown(activity.block));
    items.extend(running.by_ref().take(MOST_RUNNING).map(Item::Running));
    items.extend(Some(running.count()).filter(|&more| more > 0).map(Item::MoreRunning));
    items.extend(run.outcome().map(Item::End));
    let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(LINE_HEIGHT).stick_to_bottom(true);
    list.show_rows(&mut ui, LINE_HEIGHT, items.len(), |ui, shown| {
        for index in shown {
            paint(ui, view, index, &line(view, run, &items[index]));
        }
    });
}

fn paint(ui: &mut Ui, view: &View<'_>, index: usize, line: &Line) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
    let response = ui.interact(rect, Id::unique(("monitor", index)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, format!("{} {}", line.when, line.text)));
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, view.theme.control);
    }
    let when =
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, &line.when, theme::sans(13.0), view.theme.quiet);
    let left = (when.right() + 8.0).max(rect.left() + 54.0);
    let galley = one_line(ui, &line.text, theme::sans(13.0), line.color, rect.right() - left);
    let response = if galley.elided { response.on_hover_text(&line.text) } else { response };
    let room = rect.with_min_x(left);
    if !view.pictures.paint_right_to_left(ui.painter(), &line.text, 13.0, Align2::LEFT_CENTER, room, line.color) {
        ui.painter().galley(pos2(left, rect.center().y - galley.size().y / 2.0), galley, line.color);
    }
    if let Some(block) = line.block.filter(|_| response.on_hover_cursor(CursorIcon::PointingHand).clicked()) {
        view.emit(Action::Reveal(block));
    }
}

fn line(view: &View<'_>, run: &Run, item: &Item<'_>) -> Line {
    let theme = view.theme;
    let statement = |block| view.workspace.program().find(block).map(|block| block.statement());
    let code = |block| statement(block).map(Statement::to_string).unwrap_or_default();
    let at = |time: Time| tr!("unit-seconds", number = format!("{:.2}", time.seconds()));
    let now = |text, block| Line { when: tr!("monitor-now"), text, color: theme.text, block };
    match *item {
        Item::Running(Activity { block, progress: Some(share) }) => {
            now(tr!("monitor-progress", code = code(block), percent = (share * 100.0) as usize), Some(block))
        }
        Item::Running(Activity { block, progress: None }) => {
            now(tr!("monitor-running", code = code(block)), Some(block))
        }
        Item::MoreRunning(count) => now(tr!("monitor-more-running", count = thousands(count)), None),
        Item::End(Outcome::Finished) => Line { when: at(run.now()), ..now(tr!("monitor-finished"), None) },
        Item::End(Outcome::Failed(error)) => Line {
            when: at(run.now()),
            text: format!("{} {error}", icons::WARNING),
            color: theme.error,
            block: Some(error.block),
        },
        Item::Past(&Entry { time, block, ref event }) => {
            let name = |part| run.stage().name(part);
            let (text, color) = match event {
                Event::Printed(text) => (text.to_string(), theme.accent),
                Event::Spoke { body, text, is_thought: false } => {
                    (tr!("monitor-said", who = name(*body), text = **text), theme.accent)
                }
                Event::Spoke { body, text, .. } => {
                    (tr!("monitor-thought", who = name(*body), text = **text), theme.accent)
                }
                Event::Finished => (tr!("monitor-done", code = code(block)), theme.text),
                Event::Branched(count) => (tr!("monitor-branched", count = *count), theme.text),
                Event::Tested(true) => (tr!("monitor-true", code = code(block)), theme.text),
                Event::Tested(false) => (tr!("monitor-false", code = code(block)), theme.text),
                Event::Fired => (tr!("monitor-fired", code = code(block)), theme.text),
                Event::Touched([first, second]) => {
                    (tr!("monitor-touched", first = name(*first), second = name(*second)), theme.text)
                }
                Event::Warned(fault) => (format!("{} {fault}", icons::WARNING), theme.warning),
                Event::Folded(count) => (tr!("monitor-folded", count = thousands(*count)), theme.quiet),
            };
            Line { when: at(time), text: text.replace(char::is_control, " "), color, block: Some(block) }
        }
    }
}

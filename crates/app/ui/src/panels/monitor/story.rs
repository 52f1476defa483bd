//! The journal's entries, and the running blocks, put into words.

use std::collections::BTreeSet;

use runaway_editor::player::{SCRIPTS_A_FRAME, State};
use runaway_program::{BlockId, Name, Statement};
use runaway_runtime::{Activity, Entry, Event, Outcome, PartRef, Run};
use runaway_words::{thousands, tr};

use super::{Line, code, verdict};
use crate::icons;
use crate::panels::controls::clock;
use crate::view::View;

/// More running blocks than this are counted, not listed.
const MOST_RUNNING: usize = 12;

pub(super) enum Item<'a> {
    Past(&'a Entry),
    Running(Activity),
    /// `None` if they are too many to count while playing.
    MoreRunning(Option<usize>),
    Next(BlockId),
    End(&'a Outcome),
}

/// `only` is a character's `add` block.
pub(super) fn items<'a>(view: &View<'_>, run: &'a Run, only: Option<BlockId>) -> Vec<Item<'a>> {
    // The inner steps of a folded block or a ready-made move would drown out the student's own.
    let folded = &view.workspace.document().folded;
    let is_move_open = view.session.opened_move().is_some();
    let is_shown = |block: BlockId| {
        if block.is_in_move() {
            return is_move_open;
        }
        folded.is_empty() || !view.workspace.ancestors(block).any(|outer| folded.contains(&outer))
    };
    let is_routine = |event: &Event| {
        matches!(
            event,
            Event::Finished
                | Event::Did
                | Event::Branched(_)
                | Event::Looped(_)
                | Event::Tested(..)
                | Event::Folded(_)
        )
    };
    let naming = only.map(|character| blocks_naming(view, character));
    let is_own = |part: PartRef| Some(run.stage().body(part).block) == only;
    let concerns = |block, about: Option<PartRef>| {
        naming.as_ref().is_none_or(|naming| about.is_some_and(is_own) || naming.contains(&block))
    };

    let past = run
        .journal()
        .entries()
        .iter()
        .filter(|entry| !is_routine(&entry.event) || is_shown(entry.block));
    let past = past.filter(|entry| {
        concerns(entry.block, entry.about)
            || matches!(entry.event, Event::Touched(other) | Event::Stopped(other) if is_own(other))
    });
    let mut items: Vec<_> = past.map(Item::Past).collect();
    let most = if view.player.state() == State::Playing { SCRIPTS_A_FRAME } else { usize::MAX };
    let mut running = run
        .activities()
        .take(most)
        .filter(|activity| is_shown(activity.block) && concerns(activity.block, activity.about));
    items.extend(running.by_ref().take(MOST_RUNNING).map(Item::Running));
    if running.next().is_some() {
        let are_too_many = run.scripts() > most || run.activities().nth(most).is_some();
        items.push(Item::MoreRunning((!are_too_many).then(|| 1 + running.count())));
    }
    items.extend(run.next_block().map(Item::Next));
    items.extend(run.outcome().map(Item::End));
    items
}

fn blocks_naming(view: &View<'_>, character: BlockId) -> BTreeSet<BlockId> {
    let name = view.workspace.character(character).map(|character| &character.name);
    let names = |statement: &Statement| {
        statement.expressions().iter().any(|expr| {
            expr.any(&mut |inner| inner.as_name().is_some_and(|found| Some(found) == name))
        })
    };
    view.workspace
        .program()
        .walk()
        .filter(|block| names(block.statement()))
        .map(|block| block.id)
        .collect()
}

pub(super) fn line(view: &View<'_>, run: &Run, item: &Item<'_>) -> Line {
    let theme = view.theme;
    let now = |text, block| Line { when: tr!("monitor-now"), block, ..Line::new(text, theme.text) };
    match *item {
        Item::Running(Activity { block, progress: Some(share), about }) => now(
            tr!(
                "monitor-progress",
                code = code_for(view, run, block, about),
                percent = (share * 100.0) as usize
            ),
            Some(block),
        ),
        Item::Running(Activity { block, about, .. }) => {
            now(tr!("monitor-running", code = code_for(view, run, block, about)), Some(block))
        }
        Item::MoreRunning(None) => now(tr!("monitor-many-running"), None),
        Item::MoreRunning(Some(count)) => {
            now(tr!("monitor-more-running", count = thousands(count)), None)
        }
        Item::Next(block) if view.player.settings.breakpoints.contains(&block) => Line {
            when: tr!("monitor-next"),
            color: theme.accent,
            ..now(tr!("monitor-breakpoint", code = code(view, block)), Some(block))
        },
        Item::Next(block) => Line {
            when: tr!("monitor-next"),
            color: theme.accent,
            ..now(code(view, block), Some(block))
        },
        Item::End(Outcome::Finished) => {
            Line { when: clock(run.now()), ..now(tr!("monitor-finished"), None) }
        }
        Item::End(Outcome::Failed(error)) => Line {
            when: clock(run.now()),
            color: theme.error,
            ..now(format!("{} {error}", icons::WARNING), Some(error.block))
        },
        Item::Past(entry) => {
            let color = match entry.event {
                Event::Printed(_) | Event::Spoke { .. } | Event::Asked(_) | Event::Answered(_) => {
                    theme.accent
                }
                Event::Warned(_) | Event::Overlapped(..) | Event::Ignored | Event::InTheAir => {
                    theme.warning
                }
                Event::Folded(_) => theme.quiet,
                _ => theme.text,
            };
            let text = match entry.times {
                1 => happening(view, run, entry),
                times => tr!(
                    "monitor-again",
                    count = thousands(times as usize),
                    last = happening(view, run, entry)
                ),
            };
            Line {
                when: clock(entry.moment.time),
                block: Some(entry.block),
                moment: Some(entry.moment),
                ..Line::new(text, color)
            }
        }
    }
}

/// A block's line, with the character that it is about if the line does not name that.
fn code_for(view: &View<'_>, run: &Run, block: BlockId, about: Option<PartRef>) -> String {
    let code = code(view, block);
    let is_unnamed = |name: &&Name| {
        !code.split(|letter| !Name::can_go_on_with(letter)).any(|word| Name::new(word) == **name)
    };
    match about.map(|part| &run.stage().body(part).name).filter(is_unnamed) {
        Some(name) => tr!("monitor-for", code = code, name = name),
        None => code,
    }
}

fn happening(view: &View<'_>, run: &Run, entry: &Entry) -> String {
    let who = entry.about.map(|part| run.stage().name(part)).unwrap_or_default();
    let own = || code_for(view, run, entry.block, entry.about);
    match &entry.event {
        Event::Printed(text) => text.to_string(),
        Event::Spoke { text, is_thought: false } => tr!("monitor-said", who = who, text = **text),
        Event::Spoke { text, .. } => tr!("monitor-thought", who = who, text = **text),
        Event::Asked(text) => tr!("monitor-asked", text = **text),
        Event::Answered(text) => tr!("monitor-answered", text = **text),
        Event::Outlived => tr!("monitor-outlived", name = who, code = code(view, entry.block)),
        Event::Restarted => tr!("monitor-restarted"),
        Event::Finished => tr!("monitor-done", code = own()),
        Event::Did => own(),
        Event::Branched(count) => tr!("monitor-branched", count = *count),
        Event::Looped(passes) => {
            tr!(
                "monitor-looped",
                code = own(),
                count = *passes as usize,
                passes = thousands(*passes as usize)
            )
        }
        Event::Tested(result, seen) => view
            .workspace
            .block(entry.block)
            .map(|block| verdict::explain(block.statement(), *result, &seen[..], run.stage()))
            .unwrap_or_default(),
        Event::Fired => tr!("monitor-fired", code = own()),
        Event::Ignored => tr!("monitor-ignored", code = own()),
        Event::Touched(other) => {
            tr!("monitor-touched", first = who, second = run.stage().name(*other))
        }
        Event::Stopped(other) => {
            tr!("monitor-stopped", first = who, second = run.stage().name(*other))
        }
        Event::InTheAir => tr!("monitor-in-the-air", name = who),
        Event::Overlapped(axis, other) => {
            let short = |block| {
                let call = view.workspace.block(block).and_then(|block| block.statement().call());
                call.map(|call| {
                    runaway_program::Expr::call(
                        None,
                        call.name.clone(),
                        call.arguments.iter().take(1).cloned().collect(),
                    )
                    .to_string()
                })
            };
            let [first, second] =
                [*other, entry.block].map(|block| short(block).unwrap_or_default());
            tr!(
                "monitor-overlapped",
                part = who,
                axis = axis.name(),
                first = first,
                second = second
            )
        }
        Event::Warned(fault) => format!("{} {fault}", icons::WARNING),
        Event::Folded(count) => tr!("monitor-folded", count = thousands(*count)),
    }
}

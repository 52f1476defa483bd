//! The variables at the moment on show, and the calls that each script is in.

use runaway_program::Statement;
use runaway_runtime::{Level, Owner, Run};
use runaway_words::{thousands, tr};

use super::{Line, code};
use crate::view::View;

const MOST_VARIABLES: usize = 100;
const MOST_LEVELS: usize = 60;
const INDENT: usize = 14;

pub(super) fn lines(view: &View<'_>, run: &Run) -> Vec<Line> {
    let theme = view.theme;
    let valued = |name, value: &str| tr!("inside-value", name = name, value = value);
    let mut lines: Vec<_> = run
        .variables()
        .take(MOST_VARIABLES)
        .map(|(name, value)| Line::new(valued(name.clone(), &value), theme.accent))
        .collect();
    if lines.is_empty() {
        lines.push(Line::new(tr!("inside-no-variables"), theme.quiet));
    }
    let levels = run.levels(MOST_LEVELS);
    lines.push(Line::new(
        if levels.is_empty() { tr!("inside-no-scripts") } else { tr!("inside-scripts") },
        theme.quiet,
    ));
    for Level { depth, owner, at, locals, skipped } in &levels {
        let indent = depth * INDENT;
        if *skipped > 0 {
            lines.push(Line {
                indent,
                ..Line::new(tr!("inside-more-calls", count = thousands(*skipped)), theme.quiet)
            });
        }
        let name = match *owner {
            Owner::Main => tr!("inside-main"),
            Owner::Branch => tr!("inside-branch"),
            Owner::Meanwhile => tr!("inside-meanwhile"),
            Owner::Script(block) => {
                match view.workspace.block(block).map(|block| block.statement()) {
                    Some(Statement::Def { name, .. }) => name.to_string(),
                    _ => code(view, block),
                }
            }
        };
        let values: Vec<_> =
            locals.iter().map(|(name, value)| valued(name.clone(), value)).collect();
        let title =
            if values.is_empty() { name } else { format!("{name} ({})", values.join(", ")) };
        let text = at.map_or(title.clone(), |block| {
            tr!("inside-at", script = title, code = code(view, block))
        });
        lines.push(Line { indent, block: *at, ..Line::new(text, theme.text) });
    }
    if levels.len() >= MOST_LEVELS {
        lines.push(Line::new(tr!("inside-more-scripts"), theme.quiet));
    }
    lines
}

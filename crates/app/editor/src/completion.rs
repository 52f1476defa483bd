//! What could come next: after a dot, from the Character Model Tree and the command table.

use std::collections::BTreeSet;
use std::ops::Range;

use runaway_program::table::{self, Command, Form};
use runaway_program::text::{self, TokenKind};
use runaway_program::{BlockId, Declarations, Function, Kind, Name, Scope};
use runaway_words::tr;

use crate::palette::category_label;
use crate::session::{SHORT_BYTES, Session};

const MOST: usize = 40;
/// With no dot before it, a word gets suggestions once it is this long.
const LEAST_LETTERS: usize = 2;

/// In a long text, only so much before the cursor is read to find the names in reach.
const CONTEXT_BYTES: usize = 3000;

pub struct Suggestion {
    /// What is put into the program.
    pub text: String,
    pub label: String,
    pub aside: String,
}

/// The word that ends at `cursor`, and what it could become. Both count in bytes.
pub fn suggest(session: &Session, source: &str, cursor: usize) -> (Range<usize>, Vec<Suggestion>) {
    let start = source[..cursor].trim_end_matches(Name::can_go_on_with).len();
    let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
    if start - line_start > CONTEXT_BYTES {
        return (start..cursor, Vec::new());
    }
    let word = Name::new(&source[start..cursor]);
    let mut all = candidates(session, source, line_start, start, &word);
    all.retain(|(name, _)| name.key().starts_with(word.key()));
    // Once the word is whole, Enter should start a new line.
    if all.iter().any(|(name, _)| *name == word)
        || ["continue", "meanwhile", "global", "as"].contains(&word.key())
        || text::is_reserved(&word) && !source[..start].ends_with('(')
    {
        all.clear();
    }
    (start..cursor, all.into_iter().take(MOST).map(|(_, suggestion)| suggestion).collect())
}

fn row(row: &Command) -> (Name, Suggestion) {
    let params: Vec<_> =
        row.params.iter().filter(|param| !param.optional).map(|param| param.name).collect();
    let label = if let Form::Reading(_) = row.form {
        row.name.to_owned()
    } else {
        format!("{}({})", row.name, params.join(", "))
    };
    let text = if params.is_empty() { label.clone() } else { format!("{}(", row.name) };
    (row.name.into(), Suggestion { text, label, aside: category_label(row.category) })
}

fn plain(name: &Name, aside: String) -> (Name, Suggestion) {
    (name.clone(), Suggestion { text: name.to_string(), label: name.to_string(), aside })
}

/// The words that belong next, after `move(` or `ease=`. Keys are left out, since they go in
/// quotes.
fn choice_wanted(tokens: &[text::Token]) -> Option<table::Choice> {
    let [.., name, last] = tokens else { return None };
    let wanted = |row: &'static Command| match last.is("(") {
        true => row.params.first().filter(|_| name.is(row.name)),
        false => {
            row.params.iter().find(|param| last.is("=") && name.is(param.name) && tokens.len() > 2)
        }
    };
    let setting = || {
        table::SETTINGS
            .iter()
            .find(|param| last.is("=") && name.is(param.name) && tokens[0].is("add"))
    };
    match table::callables(true)
        .chain(table::callables(false))
        .find_map(wanted)
        .or_else(setting)?
        .takes
    {
        table::Takes::Choice(choice) if choice != table::Choice::Key => Some(choice),
        _ => None,
    }
}

/// What is read above and below the line that is being typed. In a long text, that is the nearest
/// lines above it.
fn context(source: &str, line_start: usize, start: usize) -> (&str, &str) {
    if source.len() <= SHORT_BYTES {
        let line_end = source[start..].find('\n').map_or(source.len(), |newline| start + newline);
        return (&source[..line_start], &source[line_end..]);
    }
    let near =
        &source[source.ceil_char_boundary(line_start.saturating_sub(CONTEXT_BYTES))..line_start];
    (near.split_once('\n').map_or("", |(_, whole_lines)| whole_lines), "")
}

/// `start` is where the word begins, in bytes.
fn candidates(
    session: &Session,
    source: &str,
    line_start: usize,
    start: usize,
    word: &Name,
) -> Vec<(Name, Suggestion)> {
    let before = &source[line_start..start];
    let tokens = text::tokens(before);
    if let Some(choice) = choice_wanted(&tokens) {
        return choice
            .words()
            .iter()
            .map(|&word| plain(&word.into(), table::Takes::Choice(choice).describe()))
            .collect();
    }
    let is_in_words = tokens
        .last()
        .is_some_and(|token| matches!(token.kind, TokenKind::Comment(_) | TokenKind::Faulty(_)));
    let follows_dot = tokens.last().is_some_and(|token| token.is("."));
    let is_being_named = tokens.last().is_some_and(|token| {
        ["def", "add", "for", "local", "as"].iter().any(|word| token.is(word))
    });
    if is_in_words || is_being_named || !follows_dot && word.key().chars().count() < LEAST_LETTERS {
        return Vec::new();
    }

    // The line is unfinished, so a harmless one takes its place while its scope is found.
    let indent = &before[..before.len() - before.trim_start().len()];
    let (above, below) = context(source, line_start, start);
    let program = text::parse(&format!("{above}{indent}_(){below}")).program;
    let own = Declarations::of(&program, &session.workspace.library);
    let line = BlockId(1 + above.matches('\n').count() as u64);
    let declarations =
        if source.len() <= SHORT_BYTES { &own } else { &session.workspace.declarations };
    let scope = Scope::at(&program, declarations, line)
        .map_or_else(|| Scope::shared(declarations), |(_, scope)| scope);

    if !follows_dot {
        if tokens.first().is_some_and(|token| token.is("add")) && tokens.len() == 3 {
            return session
                .workspace
                .library
                .names()
                .map(|model| plain(model, tr!("kind-model")))
                .collect();
        }
        let names = scope.names().map(|name| {
            plain(name, scope.guess(&runaway_program::Expr::name(name.clone())).describe())
        });
        let functions = declarations
            .functions
            .iter()
            .map(|function| plain(&function.name, category_label(table::Category::Functions)));
        return names
            .chain(functions)
            .chain(table::callables(false).chain(table::readings(false)).map(row))
            .collect();
    }
    let path_start =
        before.trim_end().rfind(|letter| !Name::can_go_on_with(letter) && letter != '.');
    let path = path_start.map_or(before, |at| {
        before[at..].trim_start_matches(|letter| !Name::can_go_on_with(letter))
    });
    let kind = text::parse_value(path.trim_end().trim_end_matches('.'))
        .map_or(Kind::Unknown, |owner| scope.guess(&owner));
    let known = kind.known_part();
    let rows = table::callables(true).chain(table::readings(true)).filter(|row| match known {
        Some(known) => known.has(row),
        None => kind.fits(row.subject_takes()),
    });
    if !kind.fits(table::Takes::Part) {
        return rows.map(row).collect();
    }
    let part = |name: &Name| plain(name, tr!("kind-part"));
    let children = known.into_iter().flat_map(|known| known.children()).map(|it| part(it.name()));
    let deeper = known.into_iter().flat_map(|known| {
        known
            .member_names()
            .filter(|name| known.child(name).is_none() && known.find(name).is_some())
    });
    let own_values = declarations.own_values.iter();
    let moves = declarations.all_moves().flat_map(|moves| moves.listed());
    let mut seen = BTreeSet::new();
    let methods = declarations.functions.iter().chain(moves).filter(|function| {
        !declarations.methods(&function.name, known).is_empty() && seen.insert(&function.name)
    });
    children
        .chain(methods.map(method))
        .chain(own_values.map(|name| plain(name, category_label(table::Category::Variables))))
        .chain(rows.map(row))
        .chain(deeper.map(|name| part(&name)))
        .collect()
}

fn method(function: &Function) -> (Name, Suggestion) {
    let params: Vec<_> = function.params().skip(1).map(|param| param.name).collect();
    let label = format!("{}({})", function.name, params.join(", "));
    let text = if params.is_empty() { label.clone() } else { format!("{}(", function.name) };
    (function.name.clone(), Suggestion { text, label, aside: tr!("part-moves") })
}

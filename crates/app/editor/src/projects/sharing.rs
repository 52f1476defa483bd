//! What goes in a share link, and what the student must be told about it.

use std::collections::BTreeSet;

use runaway_model::Name;
use runaway_program::table::{Op, ScriptOp};
use runaway_program::{Callee, Scope, text};
use runaway_project::{Document, link};
use runaway_words::{list, tr};

use crate::effect::Share;
use crate::player::RecordedRun;
use crate::workspace::Workspace;

/// `address` is the page's.
pub fn share(address: &str, workspace: &Workspace, run: Option<&RecordedRun>) -> Share {
    let own = workspace.document();
    let mut notes = surprises(workspace);
    let mut document = own.for_audience();
    let link_of =
        |document: &Document, take| Some(format!("{address}#{}", link::fragment(document, take)?));

    let mut link = link_of(&document, None);
    if link.is_none() {
        let all = carried(&document);
        drop_unused(&mut document, workspace);
        link = link_of(&document, None);
        let needed = carried(&document);
        let unused: Vec<_> = all.into_iter().filter(|name| !needed.contains(name)).collect();
        if link.is_some() {
            notes.push(tr!("share-unused", names = list(&unused)));
        } else if !needed.is_empty() {
            notes.push(tr!("share-carries", names = list(&needed)));
        }
    }

    let watched = run.filter(|run| run.is_one_of_many(&own.program));
    let replay = watched.and_then(|run| link_of(&document, Some(run.take.to_json())));
    if watched.is_some() && replay.is_none() && link.is_some() {
        notes.push(tr!("share-run-too-long"));
    }
    let prefers_replay = run.is_some_and(|run| run.is_best_replayed(&own.program));
    Share { link, replay, prefers_replay, notes }
}

/// What whoever opens the link would not see as its maker might expect.
fn surprises(workspace: &Workspace) -> Vec<String> {
    let mut notes = Vec::new();
    if workspace.document().drafts.unfinished.is_some() {
        notes.push(tr!("text-left-out"));
    }
    if workspace.diagnostics.iter().any(|found| !found.is_warning && !found.fault.is_temporary()) {
        notes.push(tr!("export-cannot-run"));
    }
    let mut prints = false;
    Scope::visit(workspace.program(), &workspace.declarations, &mut |block, scope| {
        let callee = block.statement().call().and_then(|call| scope.callee(call));
        if let Some(Callee::Builtin(row)) = callee {
            prints |= block.is_live() && row.op == Op::Script(ScriptOp::Print);
        }
        block.is_live()
    });
    if prints {
        notes.push(tr!("share-prints"));
    }
    notes
}

/// The names of the project's own models, pictures and recordings.
fn carried(document: &Document) -> Vec<String> {
    let media = document.media.files().map(|(name, _)| name.to_owned());
    document.models.keys().map(Name::to_string).chain(media).collect()
}

/// Takes out those that the program never names.
fn drop_unused(document: &mut Document, workspace: &Workspace) {
    let source = document.program_text();
    let mut named = BTreeSet::new();
    for token in text::lines(&source).flat_map(text::tokens) {
        match token.kind {
            text::TokenKind::Word(word) => named.extend([word]),
            text::TokenKind::Text(words) => named.extend([Name::new(&words)]),
            _ => {}
        }
    }
    let models = named.iter().filter_map(|name| workspace.library.get(name));
    let bases: Vec<_> = models.flat_map(|model| model.bases.clone()).collect();
    document.models.retain(|name, _| named.contains(name) || bases.contains(name));
    let media = document.media.files().filter(|(name, _)| named.contains(&Name::new(name)));
    document.media = media.map(|(name, bytes)| (name.to_owned(), bytes.clone())).collect();
}

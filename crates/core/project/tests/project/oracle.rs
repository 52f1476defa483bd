//! Judges undos from the documents alone. It reads no operations, and knows nothing of `Blame`.
//!
//! A document is a set of small facts, such as "block 7 is in block 3". An undo may change a fact
//! only back to what it was before one of its author's own changes, and only if all that others
//! have done to that fact since then cancels out.

use std::collections::{BTreeMap, BTreeSet};

use runaway_program::{Argument, Block, Expr, ExprKind, Statement};
use runaway_project::{Author, Document, Message, MessageKind};

type Facts = BTreeMap<String, String>;

#[derive(Debug)]
struct Change {
    author: Author,
    is_undo: bool,
    before: Option<String>,
    after: Option<String>,
}

pub struct Oracle {
    facts: Facts,
    changes: BTreeMap<String, Vec<Change>>,
}

impl Oracle {
    pub fn new(document: &Document) -> Self {
        Self { facts: facts(document), changes: BTreeMap::new() }
    }

    /// `document` is as `message` has left it.
    pub fn check(&mut self, message: &Message, document: &Document) {
        let now = facts(document);
        for key in self.facts.keys().chain(now.keys()).collect::<BTreeSet<_>>() {
            if self.facts.get(key) == now.get(key) {
                continue;
            }
            let change = Change {
                author: message.author(),
                is_undo: matches!(message.kind(), MessageKind::Undo { .. }),
                before: self.facts.get(key).cloned(),
                after: now.get(key).cloned(),
            };
            let earlier = self.changes.entry(key.clone()).or_default();
            let is_fair =
                message.kind() == MessageKind::Edit || reverses_only_its_own(&change, earlier);
            assert!(is_fair, "{key}: {change:?} after {earlier:#?} by {message:?}");
            earlier.push(change);
        }
        self.facts = now;
    }
}

fn reverses_only_its_own(change: &Change, earlier: &[Change]) -> bool {
    let mut balance: BTreeMap<_, i32> = BTreeMap::new();
    for other in earlier.iter().rev() {
        if other.author != change.author {
            *balance.entry(&other.before).or_default() -= 1;
            *balance.entry(&other.after).or_default() += 1;
        } else if other.is_undo != change.is_undo
            && other.before == change.after
            && balance.values().all(|&count| count == 0)
        {
            return true;
        }
    }
    false
}

fn facts(document: &Document) -> Facts {
    let mut facts = Facts::new();
    facts.insert("name".to_owned(), document.name.clone());
    facts.insert("lesson".to_owned(), format!("{:?}", document.lesson));
    facts.insert("locked".to_owned(), format!("{:?}", document.locked));
    for (name, folder) in &document.models {
        facts.insert(format!("model {name}"), format!("{:?}", folder.files().collect::<Vec<_>>()));
    }
    for (path, bytes) in document.media.files() {
        facts.insert(format!("medium {path}"), format!("{bytes:?}"));
    }
    for block in &document.program.blocks {
        block_facts(block, "top", &mut facts);
    }
    facts
}

fn block_facts(block: &Block, parent: &str, facts: &mut Facts) {
    let id = format!("{}:{}", block.id.author().0, block.id.counter());
    facts.insert(format!("{id} parent"), parent.to_owned());
    facts.insert(format!("{id} off"), block.line.off.to_string());
    facts.insert(format!("{id} note"), format!("{:?}", block.line.note));
    facts.insert(
        format!("{id} statement"),
        format!("{:?}", std::mem::discriminant(block.statement())),
    );
    if let Statement::Add { name, .. }
    | Statement::Def { name, .. }
    | Statement::For { variable: name, .. } = block.statement()
    {
        facts.insert(format!("{id} name"), name.to_string());
    }
    for (index, value) in block.statement().expressions().into_iter().enumerate() {
        value_facts(value, format!("{id} {index}"), facts);
    }
    for child in block.body.iter().chain(&block.arms) {
        block_facts(child, &id, facts);
    }
}

fn value_facts(value: &Expr, key: String, facts: &mut Facts) {
    if let ExprKind::Call(call) = &value.kind {
        if let Some(subject) = &call.subject {
            value_facts(subject, format!("{key}.subject"), facts);
        }
        let mut positional = 0;
        for Argument { keyword, value } in &call.arguments {
            positional += usize::from(keyword.is_none());
            let step =
                keyword.as_ref().map_or(positional.to_string(), |keyword| keyword.key().to_owned());
            value_facts(value, format!("{key}.{step}"), facts);
        }
        facts.insert(key, format!("{}()", call.name));
    } else if value.children().is_empty() {
        facts.insert(key, value.to_string());
    } else {
        for (index, child) in value.children().into_iter().enumerate() {
            value_facts(child, format!("{key}.{index}"), facts);
        }
        facts.insert(key, format!("{:?}", std::mem::discriminant(&value.kind)));
    }
}

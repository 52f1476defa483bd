//! The menus of `wear` and `wearing`.

use std::sync::Arc;

use runaway_model::Model;
use runaway_program::outfit::{spell, value_of, word_for};
use runaway_program::{Block, Call, Expr, ExprKind, Scope, Step, table};
use runaway_words::tr;

use super::lines::changed;
use super::{Branch, Choice, heading, pick};
use crate::outfits;
use crate::sentence::Slot;

/// The call that a slot is an argument of, and the model that it is most likely about.
fn wearer<'a>(block: &'a Block, scope: &Scope<'_>, slot: &Slot) -> Option<(&'a Call, Arc<Model>)> {
    let call = block.statement().at(slot.path.split_last()?.1)?.as_call()?;
    let known = scope.guess(call.subject.as_ref()?).known_part().map(|known| known.model.clone());
    let mut cast = scope.declarations.characters.iter().filter_map(|one| one.model.clone());
    Some((call, known.or_else(|| cast.find(|model| !model.wardrobe.choices.is_empty()))?))
}

/// The model's choices, by name.
pub fn wearables(block: &Block, scope: &Scope<'_>, slot: &Slot) -> Option<Vec<Choice>> {
    let row = |choice: &runaway_model::Choice| {
        let name = Expr::text(choice.name.as_str());
        let is_current = slot.value(block) == name;
        Choice { is_current, ..pick(outfits::label(&choice.name), slot.fill(block, name)) }
    };
    Some(wearer(block, scope, slot)?.1.wardrobe.choices.iter().map(row).collect())
}

/// A row that opens to change which choice the argument is for, and then that choice's values.
pub fn worn(
    block: &Block,
    scope: &Scope<'_>,
    slot: &Slot,
    open: Option<&Branch>,
) -> Option<Vec<Choice>> {
    let (call, model) = wearer(block, scope, slot)?;
    let (last, to_call) = slot.path.split_last()?;
    // A `wear` with nothing in it yet gains an argument.
    let index = if let Step::Child(child) = last { child - 1 } else { 0 };
    let keyword = call.arguments.get(index).and_then(|argument| argument.keyword.as_ref());
    let own = keyword.and_then(|keyword| model.wardrobe.find(keyword)).map(|(_, own)| own);

    let mut rows =
        vec![Choice { branch: Some(Branch::Wardrobe), ..heading(tr!("slot-other-choice")) }];
    let is_open = open == Some(&Branch::Wardrobe) || own.is_none();
    for choice in model.wardrobe.choices.iter().filter(|_| is_open) {
        let edit = changed(block, |statement| {
            if let Some(Expr { kind: ExprKind::Call(call), .. }) = statement.at_mut(to_call) {
                let old = index..call.arguments.len().min(index + 1);
                call.arguments.splice(old, [outfits::change(choice, choice.usual)]);
            }
        });
        rows.push(Choice { depth: 1, ..pick(outfits::label(&choice.name), edit) });
    }
    let Some(own) = own else { return Some(rows) };
    let old = slot.value(block);
    let now = scope.worn_word(&old).and_then(|word| value_of(own, word).ok());
    rows.extend(outfits::values(own).map(|value| Choice {
        is_current: now == Some(value),
        word: own.is_colour().then(|| (table::Choice::Colour, word_for(own, value))),
        ..pick(outfits::value_label(own, value), slot.fill(block, spell(own, value)))
    }));
    Some(rows)
}

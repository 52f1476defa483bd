//! A model's choices, as a program writes them: `hair=puffs` in an `add` line or in `wear`.

use runaway_model::{Choice, Model, Outfit};

use crate::table::{self, SETTINGS};
use crate::{Argument, Expr, ExprKind, Fault, Name};

/// The word, the text or the truth that `value` is, if it needs no working out.
pub fn written_word(value: &Expr) -> Option<&str> {
    match &value.kind {
        ExprKind::Name(word) => Some(word.as_str()),
        ExprKind::Text(text) => Some(text),
        ExprKind::Bool(truth) => Some(if *truth { "true" } else { "false" }),
        _ => None,
    }
}

/// What a word stands for in a choice: a place among its options, or a colour.
pub fn value_of(choice: &Choice, word: &str) -> Result<u32, Fault> {
    if !choice.is_colour() {
        return choice.option(&Name::new(word)).ok_or_else(|| Fault::NotAnOption {
            word: word.to_owned(),
            choice: choice.name.clone(),
            options: Vec::from_iter(choice.options.iter().map(Name::as_str)).join(", "),
        });
    }
    match table::colour(word) {
        Some([red, green, blue]) => Ok(u32::from_be_bytes([0, red, green, blue])),
        None if table::Choice::Colour.position(word).is_some() => Ok(choice.usual),
        None => Err(table::Choice::Colour.refusal(word)),
    }
}

/// The word that [`value_of`] takes to `value`.
pub fn word_for(choice: &Choice, value: u32) -> String {
    choice.options.get(value as usize).map_or_else(|| format!("#{value:06x}"), Name::to_string)
}

/// How a program writes that.
pub fn spell(choice: &Choice, value: u32) -> Expr {
    let word = word_for(choice, value);
    let bare = crate::text::parse_value(&word).ok();
    bare.filter(|bare| written_word(bare) == Some(&word)).unwrap_or_else(|| Expr::text(&word))
}

/// The choice that a setting of an `add` line is for, with its place. A keyword that every model
/// has comes first.
pub fn choice_of<'a>(setting: &Argument, model: &'a Model) -> Option<(usize, &'a Choice)> {
    let keyword = setting.keyword.as_ref()?;
    let own = table::respelt(keyword.key()).unwrap_or(keyword.key());
    model.wardrobe.find(keyword).filter(|_| SETTINGS.iter().all(|param| param.name != own))
}

/// `None` if they leave it as usual. A value that cannot be used reads as if it were left out; the
/// checks report it.
pub(crate) fn of_settings(settings: &[Argument], model: &Model) -> Option<Outfit> {
    let mut chosen = None;
    for setting in settings {
        if let Some((place, choice)) = choice_of(setting, model)
            && let Some(Ok(value)) = written_word(&setting.value).map(|it| value_of(choice, it))
        {
            chosen.get_or_insert_with(|| model.wardrobe.usual.chosen.clone())[place] = value;
        }
    }
    chosen.map(|chosen| model.wardrobe.outfit(chosen))
}

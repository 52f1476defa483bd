//! A model's choices, in `add` lines and in `wear`.

use runaway_model::{Choice, Model};

use super::Checker;
use crate::outfit::{choice_of, value_of, written_word};
use crate::table::{self, Takes};
use crate::{Argument, Call, Expr, ExprKind, Fault, Name, Scope};

/// Whether `feeling` or `wearing` could give this word, as text.
pub(super) fn is_answer(word: &Name, scope: &Scope<'_>) -> bool {
    let mut cast = scope.declarations.characters.iter().filter_map(|one| one.model.as_ref());
    cast.any(|model| {
        model.face.is_some() && table::Choice::Feeling.position(word.key()).is_some()
            || model.wardrobe.choices.iter().any(|choice| choice.options.contains(word))
    })
}

impl Checker<'_> {
    /// Those of an `add` line's settings that are for its model's choices.
    pub(super) fn outfit(&mut self, model: &Model, settings: &[Argument]) {
        let mut seen = Vec::new();
        for setting in settings {
            let Some((place, choice)) = choice_of(setting, model) else { continue };
            if seen.contains(&place) {
                self.error(setting.value.span, Fault::GivenTwice { keyword: choice.name.clone() });
            }
            seen.push(place);
            self.option(choice, &setting.value);
        }
    }

    fn option(&mut self, choice: &Choice, value: &Expr) {
        let Some(word) = written_word(value) else {
            let wanted = Takes::Worn.describe();
            return self.error(value.span, Fault::SettingNotWritten { wanted });
        };
        if let Err(fault) = value_of(choice, word) {
            let colours = table::Choice::Colour.words().iter().filter(|_| choice.is_colour());
            let known = choice.options.iter().cloned().chain(colours.map(|&it| Name::new(it)));
            self.misspelt(value.span, fault, &Name::new(word), known);
        }
    }

    /// `wearing` gives false for a choice that the model lacks, which is most likely a slip.
    pub(super) fn wearing(&mut self, model: &Model, call: &Call) {
        let choices = &model.wardrobe.choices;
        if let Some(Expr { kind: ExprKind::Text(word), span }) =
            call.arguments.first().map(|first| &first.value)
            && !choices.is_empty()
            && model.wardrobe.find(&Name::new(word)).is_none()
        {
            let options = Vec::from_iter(choices.iter().map(|it| it.name.as_str())).join(", ");
            let choice = model.name.clone();
            self.warn(*span, Fault::NotAnOption { word: word.clone(), choice, options });
        }
    }

    /// If it is not known who wears them, any model in the scene will do.
    pub(super) fn wear(&mut self, call: &Call, scope: &Scope<'_>) {
        let known = call.subject.as_ref().map(|subject| scope.kind(subject));
        let cast = scope.declarations.characters.iter().filter_map(|one| one.model.as_ref());
        let models: Vec<_> = match known.as_ref().and_then(|kind| kind.known_part()) {
            Some(known) => vec![&known.model],
            None => cast.collect(),
        };
        let choices = || models.iter().flat_map(|model| &model.wardrobe.choices);
        if let ([model], None) = (&models[..], choices().next()) {
            return self.error(call.name_span, Fault::NothingToWear { model: model.name.clone() });
        }
        if call.arguments.iter().any(|it| it.keyword.is_none()) || call.arguments.is_empty() {
            return self.error(call.name_span, Fault::WearNeedsKeyword);
        }
        for Argument { keyword, value } in &call.arguments {
            let Some(keyword) = keyword else { continue };
            let named = models.iter().filter_map(|model| Some(model.wardrobe.find(keyword)?.1));
            let word = scope.worn_word(value);
            let takes = |it: &&Choice| word.is_none_or(|word| value_of(it, word).is_ok());
            match named.clone().find(takes).or(named.clone().next()) {
                Some(choice) if word.is_some() => self.option(choice, value),
                Some(_) => self.value(value, Takes::Worn, scope),
                None => {
                    let fault =
                        Fault::UnknownKeyword { name: call.name.clone(), keyword: keyword.clone() };
                    self.misspelt(value.span, fault, keyword, choices().map(|it| it.name.clone()));
                }
            }
        }
    }
}

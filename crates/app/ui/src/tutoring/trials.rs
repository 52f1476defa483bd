//! The lesson maker's trials: the keys, seeds and scenes that every answer is tried with.

use egui::{Id, Ui};
use runaway_lesson::Trial;
use runaway_tutoring::maker::MakerAction;
use runaway_words::tr;

use super::ToolRequest;
use super::maker::Form;
use crate::forms::{paragraph, sentence_field, subheading};
use crate::icons;
use crate::widgets::{Button, hint};

const BESIDE_WIDTH: f32 = 70.0;

pub(super) fn show(ui: &mut Ui, form: &mut Form<'_>) {
    paragraph(ui, &tr!("author-trials-hint"));
    let ways = [
        ("author-add-run", "author-add-run-hint", MakerAction::AddLastRun),
        ("author-add-scene", "author-add-scene-hint", MakerAction::AddScene),
        ("author-add-seeds", "author-add-seeds-hint", MakerAction::AddSeeds),
    ];
    for (label, advice, action) in ways {
        if Button::new(&tr!(label)).icon(icons::PLUS).at_most(ui.available_width()).destroys(ui) {
            form.outbox.post(ToolRequest::Maker(action));
        }
        hint(ui, &tr!(advice));
    }
    let mut removed = None;
    for (index, trial) in form.draft.trials.iter_mut().enumerate() {
        let title = tr!("author-trial", number = index + 1, what = describe(trial));
        subheading(ui, &title);
        ui.horizontal(|ui| {
            let name = tr!("author-trial-when", number = index + 1);
            let (id, width) = (Id::unique(("trial", index)), ui.available_width() - BESIDE_WIDTH);
            form.is_typed |= sentence_field(ui, id, &mut trial.when, &name, width);
            if Form::remove_button(ui, &title) {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        let trials = &mut form.draft.trials;
        trials.remove(index);
        trials.extend(trials.is_empty().then(Trial::default));
    }
}

fn describe(trial: &Trial) -> String {
    tr!(match trial {
        Trial { take: Some(_), .. } => "author-trial-played",
        Trial { seeds, .. } if !seeds.is_empty() => "author-trial-seeded",
        Trial { scene, .. } if !scene.is_empty() => "author-trial-moved",
        _ => "author-trial-plain",
    })
}

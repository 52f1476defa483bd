//! Help on a block, and its example.

use runaway_editor::help::{Demo, Showing};
use runaway_editor::palette::{Offer, Topic};
use runaway_editor::player::State;
use runaway_editor::{Editor, HelpAction, PlayAction};
use runaway_program::Scope;
use runaway_runtime::Outcome;

use crate::driver::{Driver, editor};
use crate::palette::{STOCKED, all_offers};

fn showing(editor: &Editor) -> &Showing {
    &editor.help().open().unwrap().showing
}

#[track_caller]
fn demo(editor: &Editor) -> &Demo {
    let Showing::Playing(demo) = showing(editor) else { panic!("there is no example") };
    demo
}

fn ask(editor: &mut Driver, action: HelpAction) -> &mut Driver {
    editor.act(action).wait_for(|editor| !matches!(showing(editor), Showing::Loading))
}

/// Whether the open example has a block or a value that is about `topic`.
fn example_uses(editor: &Editor, topic: &Topic) -> bool {
    let workspace = &editor.help().session().workspace;
    workspace.program().walk().any(|block| {
        let scope: Scope<'_> = workspace.scope_at(block.id).unwrap().1;
        let mut values = block.statement().expressions().into_iter();
        Topic::of_block(block, &scope) == *topic
            || values.any(|value| value.any(&mut |inner| Topic::of_value(inner, &scope) == *topic))
    })
}

#[test]
fn every_block_has_a_sentence_and_a_short_example_that_uses_it_and_plays_cleanly() {
    let mut editor = editor(STOCKED);
    let mut all: Vec<Offer> = Vec::new();
    for part in ["ada", "ada.upper_body.right_arm"] {
        for offer in all_offers(&mut editor, part) {
            if all.iter().all(|old| old.topic != offer.topic) {
                all.push(offer);
            }
        }
    }
    assert!(all.len() > 100, "{}", all.len());
    let mut wrong = Vec::new();
    for offer in all {
        let topic = offer.topic.clone();
        let mut check = |is_right: bool, what: &str| {
            wrong.extend((!is_right).then(|| format!("{topic:?}: {what}")));
        };
        check(topic.help().ends_with('.'), "no sentence");
        let editor = ask(&mut editor, HelpAction::Open(Box::new(offer)));
        if !matches!(showing(&editor.editor), Showing::Playing(_)) {
            check(false, "no example");
            continue;
        }
        let session = editor.editor.help().session();
        check(session.faults().next().is_none(), "a fault");
        if !matches!(topic, Topic::Move { .. }) {
            check(example_uses(&editor.editor, &topic), "not in its example");
            check(session.workspace.program().walk().count() <= 12, "a long example");
        }
        let mut run = demo(&editor.editor).run().clone();
        run.advance(runaway_runtime::Time::from_seconds(8.0), 1_000_000);
        check(!matches!(run.outcome(), Some(Outcome::Failed(_))), "it fails");
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn each_ready_made_move_of_the_site_has_a_sentence_of_its_own() {
    let models: Vec<_> = editor("").session().workspace.models().collect();
    let mut sentences = std::collections::BTreeMap::new();
    for model in models {
        for offer in all_offers(&mut editor(&format!("add it = {model}()\n")), "it") {
            if let Topic::Move { name, .. } = &offer.topic {
                sentences.insert(name.clone(), offer.topic.help());
            }
        }
    }
    assert!(sentences.len() >= 27, "{sentences:?}");
    sentences.retain(|_, sentence| sentence.starts_with("A ready-made"));
    assert!(sentences.is_empty(), "{sentences:?}");
}

#[test]
fn an_example_goes_round_and_leaves_the_students_project_and_moment_alone() {
    let program = "add ben = robot()\n\nben.yaw(90, seconds=10)\n";
    let mut editor = editor(program);
    editor.act(PlayAction::PlayOrPause).pass_seconds(1.0);
    let sample = editor.editor.sample();
    let turn = editor.block(2);
    ask(&mut editor, HelpAction::OpenOn(turn));
    assert_eq!(editor.session().player.state(), State::Paused);
    editor.wait_for(|editor| demo(editor).run().outcome().is_some());
    editor.wait_for(|editor| demo(editor).run().outcome().is_none());

    let held = demo(&editor.pass_seconds(1.0).act(HelpAction::PlayOrPause).editor).run().sample();
    assert_eq!(demo(&editor.pass_seconds(1.0).editor).run().sample(), held);
    editor.act(HelpAction::Close);
    assert_eq!((editor.text().as_str(), editor.editor.sample()), (program, sample));
    assert!(!editor.editor.can_undo());
}

#[test]
fn with_no_network_there_is_still_the_sentence_and_the_next_time_it_asks_again() {
    let mut editor = editor("wait(1)");
    let wait = editor.block(1);
    editor.tab.is_offline.set(true);
    assert!(matches!(
        showing(&ask(&mut editor, HelpAction::OpenOn(wait)).editor),
        Showing::Missing
    ));
    editor.tab.is_offline.set(false);
    demo(&ask(editor.act(HelpAction::Close), HelpAction::OpenOn(wait)).editor);
}

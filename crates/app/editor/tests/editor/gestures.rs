//! No gesture loses or changes work that it was not aimed at.

use runaway_editor::choices::{self, Choice};
use runaway_editor::sentence::Handle;
use runaway_editor::{Action, BlockAction, Dialog, Naming, PlayAction, ProjectAction, StageAction};
use runaway_program::{Name, Statement};
use runaway_project::refactor::Named;
use runaway_project::{Edit, Place, Refusal};

use crate::driver::{Driver, editor};

const CHOICE: &str = "if time > 1:\n    wait(1)\nelse:\n    wait(2)\nwait(3)\n";

/// Types a new name on a piece of the block with this number.
fn retype(
    driver: &mut Driver,
    number: usize,
    handle: Handle,
    typed: &str,
) -> Result<String, String> {
    let (block, scope) = driver.session().workspace.scope_at(driver.block(number)).unwrap();
    let edit = choices::typed(driver.session(), block, &scope, &handle, typed)
        .map_err(|error| error.to_string())?;
    Ok(driver.act(edit).text())
}

fn name(driver: &mut Driver, naming: Naming, typed: &str) -> Result<String, Refusal> {
    let action = naming.action(typed, &driver.session().workspace)?;
    Ok(driver.act(action).text())
}

/// Chooses from the menu of the first function's first parameter.
fn choose(program: &str, label: &str) -> String {
    let mut driver = editor(program);
    let (block, scope) = driver.session().workspace.scope_at(driver.block(1)).unwrap();
    let rows = choices::list(driver.session(), block, &scope, &Handle::Parameter(0), None, false);
    let Choice { edit, .. } = rows.into_iter().find(|row| row.label == label).unwrap();
    driver.act(edit.unwrap()).text()
}

#[test]
fn an_else_is_cut_copied_and_duplicated_with_its_if() {
    let mut driver = editor(&format!("{CHOICE}wait(4)\n"));
    driver.select_blocks(2..=5).act(BlockAction::Cut).act(Action::SelectGap(Place::top(1)));
    assert_eq!(driver.paste().text(), format!("wait(4)\n{CHOICE}"));

    let twice = editor(CHOICE).select_blocks(3..=3).act(BlockAction::Duplicate).text();
    assert_eq!(twice, CHOICE.replace("wait(3)\n", CHOICE));
}

#[test]
fn blocks_that_are_apart_are_not_wrapped() {
    let mut driver = editor("wait(1)\nwait(2)\nwait(3)\n");
    driver.act(Action::SelectBlocks(vec![driver.block(1), driver.block(3)]));
    driver.act(BlockAction::Wrap(Statement::Iterative));
    assert_eq!(driver.messages(), [Refusal::NotNeighbours.to_string()]);
}

#[test]
fn a_copy_of_a_function_has_a_name_of_its_own() {
    let program = "f()\n\ndef f():\n    f()\n";
    let mut driver = editor(program);
    driver.select_blocks(2..=2).act(BlockAction::Copy).act(BlockAction::Duplicate).paste();
    let renamed = retype(&mut driver, 4, Handle::Declared, "g").unwrap();
    assert_eq!(renamed, format!("{program}\ndef g():\n    g()\n\ndef f_3():\n    f_3()\n"));

    let mut typed_twice = editor(&format!("{program}\ndef f():\n    pass\n"));
    let renamed = retype(&mut typed_twice, 4, Handle::Declared, "g").unwrap();
    assert_eq!(renamed, format!("{program}\ndef g():\n    pass\n"));
}

#[test]
fn a_name_that_would_change_the_meaning_is_refused() {
    let mut driver = editor("def f(n):\n    for i in [1]:\n        n.colour(n)\n");
    for taken in ["i", "red", "time"] {
        assert!(retype(&mut driver, 1, Handle::Parameter(0), taken).is_err(), "{taken}");
    }
    assert!(retype(&mut driver, 2, Handle::Declared, "n").is_err());
    let built_in = Refusal::NameBuiltIn { name: "wait".into() };
    assert_eq!(retype(&mut driver, 1, Handle::Declared, "wait"), Err(built_in.to_string()));
    for naming in [Naming::Function, Naming::FunctionFrom(vec![driver.block(3)])] {
        assert_eq!(name(&mut driver, naming, "wait"), Err(built_in.clone()));
    }
    assert!(name(&mut driver, Naming::Variable, "time").is_err());
}

#[test]
fn changing_a_parameter_changes_no_value_that_is_used() {
    let used = "def f(n):\n    print(n)\n\nf(\"a\")\n";
    assert_eq!(choose(used, "a number"), used.replace("f(n)", "f(n: number)"));
    assert!(choose("def f(n):\n    pass\n\nf(\"a\")\n", "a number").ends_with("f(1)\n"));
    let removed = choose("def f(n):\n    print(n)\n\nn = 1\nf(2)\n", "Remove it");
    assert_eq!(removed, "def f():\n    print(?)\n\nn = 1\nf()\n");
}

#[test]
fn a_local_that_a_loop_carries_over_stays_out_of_a_new_function() {
    let mut driver = editor("for i in [1, 2]:\n    if i == 1:\n        local n = 0\n    n += 1\n");
    let naming = Naming::FunctionFrom(vec![driver.block(2), driver.block(4)]);
    assert_eq!(name(&mut driver, naming, "f"), Err(Refusal::KeepsLocal { name: "n".into() }));
}

#[test]
fn a_lessons_character_keeps_its_name() {
    let mut driver = editor("");
    driver.act(ProjectAction::OpenFromSite("assets/lessons/01-first-move.lesson".into())).settle();
    let ada = Name::new("ada");
    let naming = Naming::Rename(Named::Value { name: ada.clone(), block: driver.block(1) });
    assert_eq!(name(&mut driver, naming, "zoe"), Err(Refusal::LessonNeedsName { name: ada }));
}

#[test]
fn what_was_typed_keeps_its_layout_folds_and_breakpoints() {
    let typed = "\
wait(1)


if time > 1:
    pass  # later
# or else
else:
    x = [
        1,
    ]
";
    let mut driver = editor(typed.replace("\n\n\n", "\n").as_str());
    let choice = driver.block(2);
    driver.select_blocks(2..=2).act(PlayAction::ToggleBreakpoint).act(Edit::Fold(choice, true));
    driver.act(Action::Type(typed.replace("> 1", "> 2"))).act(Action::Type(typed.to_owned()));
    assert!(driver.document().folded.contains(&driver.block(2)));
    assert!(driver.session().player.settings.breakpoints.contains(&driver.block(2)));

    driver.select_blocks(1..=1).act(BlockAction::SwitchOff).settle();
    assert_eq!(driver.document().text(), format!("off {typed}"));
    assert_eq!(driver.new_tab().document().text(), format!("off {typed}"));
    let link = driver.share().link.unwrap();
    assert_eq!(Driver::follow(&link).document().text(), format!("off {typed}"));
}

#[test]
fn folding_or_running_into_a_fold_does_not_lose_redo() {
    let mut driver = editor("f()\n\ndef f():\n    print(1 / 0)\n");
    driver.select_blocks(1..=1).act(BlockAction::Duplicate).act(Action::Undo);
    driver.act(Edit::Fold(driver.block(2), true)).play_to_end();
    assert!(driver.document().folded.is_empty(), "the mistake is shown");
    assert!(driver.act(Action::Redo).text().starts_with("f()\nf()\n"));
}

#[test]
fn restoring_first_keeps_what_it_replaces() {
    let points = |driver: &mut Driver| {
        let dialog = driver.act(ProjectAction::ListRestorePoints).settle().dialog();
        let Dialog::RestorePoints(points) = dialog else { panic!() };
        points.clone()
    };
    let mut driver = editor("");
    for seconds in 1..=3 {
        driver.act(Action::Type(format!("wait({seconds})\n"))).settle();
    }
    let oldest = points(&mut driver).pop().unwrap();
    driver.act(Action::Type("wait(4)\n".to_owned()));
    assert_eq!(driver.act(ProjectAction::Restore(Box::new(oldest))).settle().text(), "wait(1)\n");
    assert_eq!(points(&mut driver.new_tab())[0].document.text(), "wait(4)\n");
}

#[test]
fn a_long_text_is_taken_in_at_a_pause_or_before_anything_else() {
    let long = "wait(0)\n".repeat(3000);
    let mut driver = editor("");
    assert!(driver.act(Action::Type(long.clone())).session().is_typing());
    assert_eq!(driver.pass_seconds(1.0).text(), long);

    driver.act(Action::Type(format!("{long}wait(2)\n"))).play_to_end();
    assert_eq!(driver.editor.sample()["time"], 2.0);
    driver.act(Action::Type(format!("{long}wait(3)\n"))).act(ProjectAction::Flush).settle();
    assert!(driver.new_tab().text().ends_with("wait(3)\n"));
}

#[test]
fn a_house_lands_clear_of_everyone_in_one_step() {
    let people = "add ada = humanoid()\nadd ben = humanoid(x=1.25)\n";
    let mut driver = editor(people);
    for model in ["house", "humanoid"] {
        driver.act(StageAction::AddCharacter(model.into(), None)).settle();
    }
    let characters = &driver.session().workspace.declarations.characters;
    let [x, _, z] = characters[2].position;
    for other in [0, 1, 3].map(|index| characters[index].position) {
        assert!((other[0] - x).abs().max((other[2] - z).abs()) > 1.9, "{}", driver.text());
    }
    assert_eq!(driver.act(Action::Undo).act(Action::Undo).text(), people);
}

//! A program's outline.

use runaway_editor::outline::outline;

use crate::driver::editor;

const STORY: &str = "\
add ada = humanoid()
add bot = robot(x=1)

# The meeting
ada.say(\"Hello\")
greet(ada)
# The parting
# It is sad.
bot.yaw(180)

def greet(who):
    nod(who)

def nod(who):
    who.pitch(5)

on key(\"space\"):
    bot.say(\"Beep\")
    wait(1)
";

/// Each entry's label and size, and the line that it leads to.
fn entries(program: &str, only: Option<&str>) -> Vec<String> {
    let editor = editor(program);
    let workspace = &editor.session().workspace;
    let only = only.and_then(|name| workspace.character(editor.part(name).character));
    let describe = |entry: runaway_editor::outline::Entry| {
        let line = workspace.program().find(entry.block).unwrap().statement();
        format!("{} ({}) at {line}", entry.label, entry.size)
    };
    outline(workspace, only).into_iter().map(describe).collect()
}

#[test]
fn it_has_the_main_script_by_its_comments_then_events_then_functions() {
    let expected = [
        "Main script (6) at # The meeting",
        "The meeting (2) at # The meeting",
        "The parting (1) at # The parting",
        "on key space (2) at on key(\"space\")",
        "greet (1) at def greet(who)",
        "nod (1) at def nod(who)",
    ];
    assert_eq!(entries(STORY, None), expected);
    assert_eq!(entries("add ada = humanoid()", None), [""; 0]);
}

#[test]
fn narrowed_to_a_character_it_has_what_names_it_or_is_given_it() {
    let expected = [
        "Main script (6) at ada.say(\"Hello\")",
        "The meeting (2) at # The meeting",
        "greet (1) at def greet(who)",
        "nod (1) at def nod(who)",
    ];
    assert_eq!(entries(STORY, Some("ada")), expected);
    assert_eq!(entries(STORY, Some("bot")).len(), 3);
}

//! The list of commands in `docs/commands.md` is made from the command table. `UPDATE_EXPECT=1 cargo test` rewrites it.
#![cfg(test)]

use runaway_program::table::{COMMANDS, Category, Command, Form, Subject};
use runaway_words::tr;

fn signature(row: &Command) -> String {
    let params = row.params.iter().map(|param| {
        if param.optional { format!("{}={}", param.name, param.preset_value()) } else { param.name.to_uppercase() }
    });
    let params = params.chain(row.takes_more().then(|| "...".to_owned())).collect::<Vec<_>>().join(", ");
    let subject = match row.subject {
        Subject::None => "",
        Subject::Body => "CHARACTER.",
        Subject::AnyPart | Subject::Turning(_) => "PART.",
    };
    match row.form {
        Form::Reading(_) => format!("{subject}{}", row.name),
        Form::Event if params.is_empty() => format!("on {}:", row.name),
        Form::Event => format!("on {}({params}):", row.name),
        Form::Action | Form::Function(_) => format!("{subject}{}({params})", row.name),
    }
}

#[test]
fn the_reference_lists_every_command() {
    use Category::*;
    let mut page =
        "# Commands\n\n<!-- Made from the command table by crates/program/tests/reference.rs. -->\n\n".to_owned();
    page += "A `PART` is a character or any of its parts. A part has only the turning commands of its own axes. Values shown with\n`=` are optional, and are given by name. [The language](language.md) has the rules that all of these follow.\n";
    let mut listed = 0;
    for category in [Turning, Moving, Looks, Control, Events, Sensing, Maths, Lists, Variables] {
        page += &format!(
            "\n## {}\n\n| Text | Meaning |\n|---|---|\n",
            tr!(&format!("category-{category:?}").to_lowercase())
        );
        for row in COMMANDS.iter().filter(|row| row.category == category) {
            page += &format!("| `{}` | {} |\n", signature(row), row.help());
            listed += 1;
        }
    }
    assert_eq!(listed, COMMANDS.len());
    expect_test::expect_file!["../../../docs/commands.md"].assert_eq(&page);
}

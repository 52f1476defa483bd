//! The list of commands in `docs/students/commands.md` is made from the command table. `UPDATE_EXPECT=1
//! cargo test` rewrites it.
#![cfg(test)]

use runaway_model::Role;
use runaway_program::table::{COMMANDS, Category, Choice, Command, Form, Op, Subject, Takes};
use runaway_words::tr;

fn signature(row: &Command) -> String {
    let params = row.params.iter().filter(|param| !row.ignores(param)).map(|param| {
        if param.optional {
            format!("{}={}", param.name, param.preset_value())
        } else {
            param.name.to_uppercase()
        }
    });
    let params =
        params.chain(row.takes_more().then(|| "...".to_owned())).collect::<Vec<_>>().join(", ");
    let subject = match row.subject {
        Subject::None => "",
        Subject::Value(Takes::Pointer) => "pointer.",
        Subject::Value(Takes::List) => "LIST.",
        Subject::Value(Takes::Text) => "TEXT.",
        Subject::Value(_) => "LIST_OR_TEXT.",
        Subject::BodyOf([Role::Camera, .., Role::Figure]) => "CHARACTER_OR_CAMERA.",
        Subject::BodyOf([Role::Camera, ..]) => "CAMERA.",
        Subject::BodyOf([Role::Sun, ..]) => "LIGHT.",
        Subject::BodyOf([Role::Sign]) => "SIGN.",
        Subject::Body | Subject::BodyOf(_) => "CHARACTER.",
        Subject::AnyPart | Subject::PartOf(_) | Subject::Turning(_) => "PART.",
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
    let mut page = "\
# Commands

<!-- Made from the command table by crates/core/program/tests/reference.rs. -->

"
    .to_owned();
    page += "A `PART` is a character or any of its parts. A part has only the turning \
         commands of its own axes. Values shown with\n`=` are optional, and are given \
         by name. [The language](language.md) has the rules that all of these \
         follow.\n";
    let mut listed = 0;
    for category in [
        Turning, Moving, Looks, Face, Outfit, Camera, Scene, Sound, Music, Together, Physics,
        Solids, Curves, Pen, Copies, Control, Events, Sensing, Asking, Maths, Text, Lists,
        Variables, Charts,
    ] {
        page += &format!(
            "\n## {}\n\n| Text | Meaning |\n|---|---|\n",
            tr!(&format!("category-{category:?}").to_lowercase())
        );
        for row in COMMANDS.iter().filter(|row| row.category == category) {
            page += &format!("| `{}` | {} |\n", signature(row), row.help());
            listed += 1;
        }
    }
    page += "\n## Words\n\n| Where it needs | Choose from |\n|---|---|\n";
    use Choice::{Channel, Colour, CurveKind, Direction, Ease, Ground, Instrument, Sky, Weather};
    for choice in [
        Direction,
        Ease,
        Colour,
        Sky,
        Ground,
        Weather,
        Choice::Sound,
        Instrument,
        Channel,
        CurveKind,
        Choice::Viewpoint,
        Choice::Feeling,
        Choice::Voice,
        Choice::Mood,
        Choice::Burst,
        Choice::Drum,
    ] {
        page += &format!(
            "| {} | `{}` |\n",
            Takes::Choice(choice).describe(),
            choice.words().join("` `")
        );
    }
    assert_eq!(listed, COMMANDS.len());
    expect_test::expect_file!["../../../../docs/students/commands.md"].assert_eq(&page);
}

/// The runtime goes by a row's op to know what is on the stack.
#[test]
fn each_rows_op_is_of_the_kind_that_its_form_and_subject_need() {
    for row in COMMANDS {
        let acts_alone = row.form == Form::Action && row.subject == Subject::None;
        let acts_on_part = row.form == Form::Action && row.subject != Subject::None;
        let first = row.params.first().map(|param| param.takes);
        let takes_part = matches!(first, Some(Takes::Part | Takes::Character | Takes::Target));
        let fits = match row.op {
            Op::Script(_) | Op::Scenery(_) | Op::Music(_) => acts_alone,
            Op::Part(_) => acts_on_part && !takes_part,
            Op::Pair(_) => acts_on_part && takes_part,
            Op::Physics(_) | Op::Acting(_) => acts_on_part,
            Op::Value(_) => matches!(row.form, Form::Function(_) | Form::Reading(_)),
            Op::Data(_) => matches!(row.subject, Subject::None | Subject::Value(_)),
            Op::Ask(..) => matches!(row.form, Form::Function(_)),
            Op::Event(_) => row.form == Form::Event,
        };
        assert!(fits, "{}", row.name);
    }
}

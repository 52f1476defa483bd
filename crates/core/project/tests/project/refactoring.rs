//! Edits that understand the program.

use runaway_model::Library;
use runaway_program::{BlockId, Declarations, Statement, text};
use runaway_project::refactor::{self, Named, Source};
use runaway_project::{Document, Edit, Place, Project, Refusal};

use crate::support::project;

/// Makes the edit that `plan` works out, and gives the program afterwards.
fn after(
    source: &str,
    plan: impl FnOnce(Source<'_>) -> Result<Edit, Refusal>,
) -> Result<String, Refusal> {
    let mut project = project(source);
    let program = &project.document().program;
    let edit =
        plan(Source { program, declarations: &Declarations::of(program, &Library::default()) })?;
    project.apply(edit, None)?;
    Ok(project.document().text())
}

#[test]
fn renaming_follows_meaning_and_not_spelling() {
    let source = "\
add left = humanoid()

left.move(left, 1)
f(left=left)

def f(left):
    left.yaw(1)
";
    let rename = |block, new: &str| {
        after(source, |source| {
            refactor::rename(
                source,
                &Named::Value { name: "left".into(), block: BlockId(block) },
                &new.into(),
            )
        })
    };
    assert_eq!(
        rename(1, "b").unwrap(),
        "add b = humanoid()\n\nb.move(left, 1)\nf(left=b)\n\ndef f(left):\n    left.yaw(1)\n"
    );
    assert_eq!(
        rename(6, "b").unwrap(),
        "add left = humanoid()\n\nleft.move(left, 1)\nf(b=left)\n\ndef f(b):\n    b.yaw(1)\n"
    );
    assert!(rename(1, "Left").unwrap().starts_with("add Left = humanoid()\n\nLeft.move(left, 1)"));
    assert_eq!(rename(1, "F"), Err(Refusal::NameInUse { name: "f".into() }));
}

#[test]
fn a_function_made_from_blocks_means_what_they_did() {
    let source = "for k in [1]:\n    simultaneous:\n        wait(k)\n        wait(2)\n    break\n";
    let make = |source, lines: &[u64]| {
        after(source, |source| {
            refactor::make_function(
                source,
                &lines.iter().map(|&line| BlockId(line)).collect::<Vec<_>>(),
                &"f".into(),
            )
        })
    };
    let made = "\
for k in [1]:
    simultaneous:
        f(k)
    break

def f(k):
    simultaneous:
        wait(k)
        wait(2)
";
    assert_eq!(make(source, &[3, 4]).unwrap(), made);
    assert_eq!(make(source, &[5]), Err(Refusal::LeavesFunction));
    assert_eq!(make(source, &[3, 5]), Err(Refusal::NotNeighbours));
    assert_eq!(
        make("local n = 1\nn += 1\nprint(n)", &[2]),
        Err(Refusal::SharesLocal { name: "n".into() })
    );
}

#[test]
fn a_borrowed_function_brings_its_helpers_and_steps_round_names_in_use() {
    let shelf =
        text::parse("def walk(who: dog):\n  step(who)\ndef step(who):\n  pass").program.blocks;
    let borrow = |source| {
        after(source, |source| {
            let (name, mut blocks) = refactor::borrow_function(source, &shelf, &"walk".into());
            blocks.push(Statement::Comment(name.to_string()).into());
            Ok(Edit::Insert { place: Place::top(source.program.blocks.len()), blocks })
        })
    };
    let once = borrow("def walk():\n  pass").unwrap();
    assert_eq!(
        once,
        "\
def walk():
    pass

def walk_2(who: dog):
    step(who)

def step(who):
    pass

#walk_2
"
    );
    assert_eq!(borrow(&once).unwrap(), once.clone() + "#walk_2\n");
}

#[test]
fn commands_and_moves_follow_a_part_that_is_renamed_or_joined_elsewhere() {
    use runaway_model::rig::Change;
    let files = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../assets/models/humanoid")
        .read_dir()
        .unwrap()
        .map(Result::unwrap);
    let mut library = Library::default();
    let name = runaway_model::Name::new("humanoid");
    library.supply(
        name.clone(),
        Ok(files
            .map(|file| {
                (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())
            })
            .collect()),
    );
    library.load(&name);
    let old = library.get(&name).unwrap();
    let rigged = |path: &[&str], change| {
        let source = "\
add ada = humanoid()
print(ada.upper_body.head.x)
ada.upper_body.right_arm.forearm.pitch(-9)
def f(who: humanoid, any):
  local top = who.upper_body
  top.head.yaw(1)
  any.forearm.pitch(1)";
        let mut project = Project::new(Document::from_text("", source));
        let program = &project.document().program;
        let part = old.find(&path.iter().copied().map(Into::into).collect::<Vec<_>>()).unwrap();
        let source = Source { program, declarations: &Declarations::of(program, &library) };
        project
            .apply(
                refactor::remodel(
                    source,
                    &library,
                    old,
                    &old.change(part, change, &library).unwrap(),
                    &"mine".into(),
                    None,
                ),
                None,
            )
            .unwrap();
        (
            project.document().text(),
            project.document().models[&"mine".into()].text("moves.rwy").unwrap().unwrap(),
        )
    };

    let (text, moves) =
        rigged(&["upper_body", "left_arm", "forearm"], Change::Rename("elbow".into()));
    assert!(
        ["add ada = mine()", "right_arm.elbow.pitch(-9)", "who: mine", "any.elbow.pitch(1)"]
            .iter()
            .all(|line| text.contains(line)),
        "{text}"
    );
    assert!(
        moves.contains("arm.elbow.hand.yaw_to")
            && !moves.contains("forearm")
            && !moves.contains("humanoid"),
        "{moves}"
    );

    let (text, _) = rigged(
        &["upper_body", "head"],
        Change::Reparent(old.find(&["upper_body".into(), "left_arm".into()]).unwrap()),
    );
    assert!(
        text.contains("print(ada.upper_body.left_arm.head.x)")
            && text.contains("top.left_arm.head.yaw(1)"),
        "{text}"
    );

    let (text, _) = rigged(&["upper_body", "head"], Change::Rest(Default::default()));
    assert!(text.contains("add ada = mine()") && text.contains("who: humanoid"), "{text}");
}

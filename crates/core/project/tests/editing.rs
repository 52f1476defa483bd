#![cfg(test)]

use rand_core::RngCore as _;
use rand_pcg::Pcg32;
use runaway_model::Library;
use runaway_program::{BlockId, Declarations, Expr, Line, Statement, text};
use runaway_project::refactor::{self, Named, Slot, Source};
use runaway_project::{Document, Edit, Gesture, Place, Project, Refusal, file, link};

const START: &str = "add a = humanoid()\nn = 0\nsimultaneous:\n  a.left_arm.roll(n)  # up\n  if n > 1:\n    wave(a, 2)\n  else:\n    wait(1)\ndef wave(who, times):\n  for k in range(times):\n    who.yaw(k)\n";

fn project(source: &str) -> Project {
    Project::new(Document::from_text("", source))
}

/// Makes the edit that `plan` works out, and gives the program afterwards.
fn after(source: &str, plan: impl FnOnce(Source<'_>) -> Result<Edit, Refusal>) -> Result<String, Refusal> {
    let mut project = project(source);
    let program = &project.document().program;
    let edit = plan(Source { program, declarations: &Declarations::of(program, &Library::default()) })?;
    project.apply(edit, None)?;
    Ok(project.document().text())
}

fn random_edit(document: &Document, random: &mut Pcg32) -> Result<Edit, Refusal> {
    let ids: Vec<_> = document.program.walk().map(|block| block.id).chain([BlockId(u32::MAX)]).collect();
    let mut below = |count: usize| random.next_u32() as usize % count;
    let [one, two, parent] = [(); 3].map(|()| ids[below(ids.len())]);
    let place = Place { parent: (below(4) > 0).then_some(parent), index: below(3) };
    let (declarations, name) = (Declarations::of(&document.program, &Library::default()), format!("name{}", below(9)));
    let source = Source { program: &document.program, declarations: &declarations };
    let samples = text::parse(START).program.blocks;
    Ok(match below(if ids.len() > 120 { 30 } else { 22 }) {
        0..4 => Edit::Insert { place, blocks: vec![samples[below(samples.len())].clone()] },
        4..7 => Edit::Move { blocks: vec![one, two], place },
        7 => Edit::Wrap { blocks: vec![one, two], wrapper: Statement::If(Expr::EMPTY) },
        8 => Edit::Unwrap(one),
        9 => Edit::AddArm { block: one, arm: [Statement::Else, Statement::Elif(Expr::text("\n"))][below(2)].clone() },
        10 => Edit::SetLine(one, Line { off: true, ..document.program.find(two).ok_or(Refusal::Gone)?.line.clone() }),
        11 => Edit::Fold(one, below(3) > 0),
        12 => Edit::Rename(format!("\"{name}\n")),
        13 => Edit::Type(text::print(&document.program).replacen(
            ["n = 0", "wait", "(", ":"][below(4)],
            ["# gone", "print", ""][below(3)],
            1,
        )),
        14 => refactor::rename(
            source,
            &Named::Value { name: ["a", "n", "k", "times"][below(4)].into(), block: one },
            &name.as_str().into(),
        )?,
        15 => refactor::make_function(source, &[one], &name.as_str().into())?,
        16 => refactor::mirror(source, &[one, two])?,
        17 => refactor::change_speed(source, &[one], 2.0)?,
        18 => refactor::set_parameters(source, one, &[Slot::Kept(1), Slot::Kept(0)]),
        19 => Edit::Many(vec![Edit::Remove(vec![one]), Edit::Unwrap(two)]),
        20 if below(20) == 0 => Edit::Restore(Box::new(Document::from_text("old", START))),
        _ => Edit::Remove(vec![one, two]),
    })
}

#[test]
fn thousands_of_random_edits_undo_redo_and_save_exactly() {
    let mut made = 0;
    for seed in 0..10 {
        let (mut project, mut random) = (project(START), Pcg32::new(seed, 1));
        let mut history = vec![project.document().clone()];
        while history.len() <= 600 {
            let revision = project.revision();
            _ = random_edit(project.document(), &mut random).and_then(|edit| project.apply(edit, None));
            let document = project.document();
            if project.revision() == revision {
                assert_eq!(Some(document), history.last(), "a refused or empty edit changes nothing");
                continue;
            }
            let saved = file::write(document);
            let (mut opened, mut program) = (file::read(&saved).unwrap(), document.program.clone());
            assert_eq!(file::write(&opened), saved);
            assert_eq!(opened.program.renumber(), program.renumber());
            assert_eq!((&opened.program, &opened.drafts, &opened.name), (&program, &document.drafts, &document.name));
            history.push(document.clone());
            made += 1;
        }
        for earlier in history.iter().rev().skip(1) {
            project.undo().unwrap();
            assert_eq!(project.document(), earlier);
        }
        assert!(!project.can_undo());
        while project.redo().is_some() {}
        assert_eq!(Some(project.document()), history.last());
    }
    assert_eq!(made, 6000);
}

#[test]
fn one_gesture_is_one_step_and_can_be_cancelled() {
    let mut project = project("wait(0)\n");
    let set = |seconds: u8| {
        Edit::SetLine(BlockId(1), text::parse(&format!("wait({seconds})")).program.blocks[0].line.clone())
    };
    for (seconds, gesture) in [(1, 1), (2, 1), (3, 2), (4, 2)] {
        project.apply(set(seconds), Some(Gesture(gesture))).unwrap();
    }
    project.cancel(Gesture(2));
    assert_eq!((project.document().text().as_str(), project.can_redo()), ("wait(2)\n", false));
    project.undo();
    assert_eq!(project.document().text(), "wait(0)\n");
}

#[test]
fn renaming_follows_meaning_and_not_spelling() {
    let source = "add left = humanoid()\n\nleft.move(left, 1)\nf(left=left)\n\ndef f(left):\n    left.yaw(1)\n";
    let rename = |block, new: &str| {
        after(source, |source| {
            refactor::rename(source, &Named::Value { name: "left".into(), block: BlockId(block) }, &new.into())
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
    let make = |source, lines: &[u32]| {
        after(source, |source| {
            refactor::make_function(source, &lines.iter().map(|&line| BlockId(line)).collect::<Vec<_>>(), &"f".into())
        })
    };
    let made = "for k in [1]:\n    simultaneous:\n        f(k)\n    break\n\ndef f(k):\n    simultaneous:\n        wait(k)\n        wait(2)\n";
    assert_eq!(make(source, &[3, 4]).unwrap(), made);
    assert_eq!(make(source, &[5]), Err(Refusal::LeavesFunction));
    assert_eq!(make(source, &[3, 5]), Err(Refusal::NotNeighbours));
    assert_eq!(make("local n = 1\nn += 1\nprint(n)", &[2]), Err(Refusal::SharesLocal { name: "n".into() }));
}

#[test]
fn a_borrowed_function_brings_its_helpers_and_steps_round_names_in_use() {
    let shelf = text::parse("def walk(who: dog):\n  step(who)\ndef step(who):\n  pass").program.blocks;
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
        "def walk():\n    pass\n\ndef walk_2(who: dog):\n    step(who)\n\ndef step(who):\n    pass\n\n#walk_2\n"
    );
    assert_eq!(borrow(&once).unwrap(), once.clone() + "#walk_2\n");
}

#[test]
fn the_frozen_format_1_file_opens_whole() {
    let frozen = include_str!("../../../../tests/formats/format-1.runaway");
    let document = file::read(frozen).unwrap();
    let folded: Vec<_> = document
        .program
        .walk()
        .filter(|block| document.folded.contains(&block.id))
        .map(|block| block.line.to_string())
        .collect();
    assert_eq!((document.name.as_str(), folded), ("Zoë's first project", vec!["def greet(who: humanoid):".to_owned()]));
    assert_eq!(
        (
            document.program.walk().count(),
            document.drafts.set_aside.len(),
            document.models[&"post".into()].files().count()
        ),
        (9, 1, 2)
    );
    assert_eq!(file::write(&document), frozen);
    assert!((0..frozen.trim_end().len()).filter_map(|end| frozen.get(..end)).all(|cut| file::read(cut).is_err()));
}

#[test]
fn the_frozen_format_1_file_with_media_and_locks_opens_whole() {
    let frozen = include_str!("../../../../tests/formats/format-1-stage.runaway");
    let document = file::read(frozen).unwrap();
    assert!(
        document.media.bytes("sea.png").unwrap().starts_with(b"\x89PNG") && document.locked.contains(Document::POSING)
    );
    assert_eq!(file::write(&document), frozen);
}

#[test]
fn the_frozen_format_1_file_with_a_lesson_opens_whole() {
    let frozen = include_str!("../../../../tests/formats/format-1-lesson.runaway");
    let document = file::read(frozen).unwrap();
    assert_eq!(document.lesson.as_deref(), Some(include_str!("../../../../tests/formats/format-1.lesson")));
    assert_eq!(file::write(&document), frozen);
}

#[test]
fn a_link_holds_the_project_and_a_damaged_one_is_refused() {
    let fragment = link::fragment(&Document::from_text("Mine", START)).unwrap();
    assert_eq!(link::open(&(fragment.clone() + ").")).unwrap().unwrap().text(), project(START).document().text());
    assert_eq!(link::open(&fragment[..fragment.len() - 8]), Some(Err(file::FileFault::DamagedLink)));
    assert_eq!(link::open("chapter-2"), None);
}

#[test]
fn a_name_stays_plain_text_in_a_file_name() {
    let names =
        ["../../etc/passwd", "CON", "-rf *", "", "Zoë: 你好\u{202e}exe."].map(|name| file::file_name(name, "rwy"));
    assert_eq!(names, ["etc passwd.rwy", "CON_.rwy", "rf.rwy", "project.rwy", "Zoë 你好 exe.rwy"]);
}

#[test]
fn commands_and_moves_follow_a_part_that_is_renamed_or_joined_elsewhere() {
    use runaway_model::rig::Change;
    let files = std::path::Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../../assets/models/humanoid")
        .read_dir()
        .unwrap()
        .map(Result::unwrap);
    let (mut library, name) = (Library::default(), runaway_model::Name::new("humanoid"));
    library.supply(
        name.clone(),
        Ok(files.map(|file| (file.file_name().into_string().unwrap(), std::fs::read(file.path()).unwrap())).collect()),
    );
    library.load(&name);
    let old = library.get(&name).unwrap();
    let rigged = |path: &[&str], change| {
        let source = "add ada = humanoid()\nprint(ada.upper_body.head.x)\nada.upper_body.right_arm.forearm.pitch(-9)\ndef f(who: humanoid, any):\n  local top = who.upper_body\n  top.head.yaw(1)\n  any.forearm.pitch(1)";
        let mut project = Project::new(Document::from_text("", source));
        let (program, part) =
            (&project.document().program, old.find(&path.iter().copied().map(Into::into).collect::<Vec<_>>()).unwrap());
        let source = Source { program, declarations: &Declarations::of(program, &library) };
        project
            .apply(
                refactor::remodel(source, &library, old, &old.change(part, change, &library).unwrap(), &"mine".into()),
                None,
            )
            .unwrap();
        (project.document().text(), project.document().models[&"mine".into()].text("moves.rwy").unwrap().unwrap())
    };

    let (text, moves) = rigged(&["upper_body", "left_arm", "forearm"], Change::Rename("elbow".into()));
    assert!(
        ["add ada = mine()", "right_arm.elbow.pitch(-9)", "who: mine", "any.elbow.pitch(1)"]
            .iter()
            .all(|line| text.contains(line)),
        "{text}"
    );
    assert!(
        moves.contains("arm.elbow.hand.yaw_to") && !moves.contains("forearm") && !moves.contains("humanoid"),
        "{moves}"
    );

    let (text, _) =
        rigged(&["upper_body", "head"], Change::Reparent(old.find(&["upper_body".into(), "left_arm".into()]).unwrap()));
    assert!(
        text.contains("print(ada.upper_body.left_arm.head.x)") && text.contains("top.left_arm.head.yaw(1)"),
        "{text}"
    );

    let (text, _) = rigged(&["upper_body", "head"], Change::Rest(Default::default()));
    assert!(text.contains("add ada = mine()") && text.contains("who: humanoid"), "{text}");
}

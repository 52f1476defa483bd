//! A store as each format left it must open whole for ever. Never change these files.

use std::path::PathBuf;

use runaway_class_client::marks::Mark;
use runaway_class_client::{ClassAction, Invitation, Target};
use runaway_class_protocol::{Ask, Standing};
use runaway_class_server::store::{FORMAT, Sqlite};
use runaway_platform::fake::root;
use runaway_project::Edit;
use tempfile::TempDir;

use crate::person::{Person, Room, TUTOR};
use crate::server::Server;

/// The store, and the tokens of the tutor and of Ann.
fn paths(format: u32) -> [PathBuf; 2] {
    ["sqlite", "tokens"].map(|ending| root().join(format!("tests/formats/class-{format}.{ending}")))
}

#[test]
fn a_store_of_format_1_opens_whole() {
    let (folder, [store, tokens]) = (TempDir::new().unwrap(), paths(1));
    std::fs::copy(store, folder.path().join(Sqlite::FILE)).unwrap();
    let server = Server::on(folder.path(), &["--keep-days", "100000"]);
    let tokens = std::fs::read_to_string(tokens).unwrap();
    let enter =
        |token: &str| Person::new(&server, Invitation { code: None, token: Some(token.into()) });
    let mut room = Room(tokens.lines().map(enter).collect());
    room.until("the wall is read", |room| {
        room[1].is_inside()
            && room[TUTOR].text_of("Bo").is_some_and(|text| text.contains("print(200)"))
    });

    let view = room[TUTOR].view().clone();
    let students: Vec<_> = view.students.iter().map(|it| (it.name.as_str(), it.standing)).collect();
    let expected = [
        ("Ann", Standing::Inside),
        ("Bo", Standing::Inside),
        ("Di", Standing::Listed),
        ("Ed", Standing::Removed),
    ];
    assert_eq!((view.name.as_str(), view.is_locked, students), ("Year 8", true, expected.into()));
    assert_eq!(
        (view.handouts.len(), &view.gallery[0].by[..]),
        (1, &["Ann".into(), "Bo".into()][..])
    );
    assert_eq!(view.hand_ins[0].note.as_deref(), Some("Good"));
    assert!(view.students[1].help.is_some());
    room.until("it is marked", |room| {
        room[TUTOR].class().mark(view.hand_ins[0].id) == Some(&Mark::Open)
    });

    let work = view.group_of(room[1].id()).unwrap().id;
    room[1].go_to(Target::Work(work));
    room.until("she has it", |room| room[1].text().contains("print(200)"));
    let numbers = (0..120).chain([200]).map(|number| format!("print({number})\n"));
    assert_eq!(room[1].text(), numbers.collect::<String>());
    assert!(room[1].document().media.files().eq([("a.wav", &[1, 2, 3].into())]));
    room[1].add("print(201)");
    room.until("it can be edited", |it| {
        it[TUTOR].text_of("Bo").is_some_and(|text| text.contains("201"))
    });
}

/// It has a checkpoint and records after it, and a snapshot and edits after that.
#[cfg(unix)]
#[test]
#[ignore = "run it once, for a new format"]
fn freeze() {
    let (folder, [store, tokens]) = (TempDir::new().unwrap(), paths(FORMAT));
    assert!(!store.exists());
    let server = Server::on(folder.path(), &[]);
    let mut room = Room::new(&server, &["Ann", "Bo", "Cy"], "");
    let cy = room.0.pop().unwrap().id();
    room[TUTOR].start("Starter", "");
    room[TUTOR].act(ClassAction::HandOut);
    room.until("they have it", |it| {
        it[TUTOR].view().students[..2].iter().all(|it| it.handout.is_some())
    });
    room.group();
    room[1].apply(Edit::SetMedia([("a.wav".to_owned(), vec![1_u8, 2, 3])].into_iter().collect()));
    (0..120).for_each(|number| room[1].add(&format!("print({number})")));
    room.agreed();
    room[1].act(ClassAction::HandIn);
    room[1].act(ClassAction::ShortLink);
    room[2].act(ClassAction::AskForHelp);
    let ann = room[1].id();
    room[TUTOR].go_to(Target::Student(ann));
    room.until("it is open", |it| {
        it[TUTOR].class().away().is_some() && !it[TUTOR].view().hand_ins.is_empty()
    });
    room[TUTOR].act(ClassAction::Exhibit);
    room[TUTOR].ask(Ask::Erase { student: cy });
    let wait = std::time::Instant::now();
    room.until("the checkpoint is made", |_| wait.elapsed().as_secs() > 4);

    let hand_in = room[TUTOR].view().hand_ins[0].id;
    room[TUTOR].ask(Ask::HandBack { hand_in, note: "Good".into() });
    room[TUTOR].ask(Ask::List { names: vec!["Di".into(), "Ed".into()] });
    room[TUTOR].ask(Ask::Lock(true));
    room.until("they are listed", |room| room[TUTOR].view().students.len() == 4);
    let student = room[TUTOR].view().students[3].id;
    room[TUTOR].ask(Ask::Remove { student });
    room[2].add("print(200)");
    room.agreed();
    room.until("all is done", |room| !room[TUTOR].class().is_busy());
    assert!(server.stop());
    std::fs::copy(folder.path().join(Sqlite::FILE), store).unwrap();
    let lines = [TUTOR, 1].map(|index| format!("{}\n", room[index].class().membership().token));
    std::fs::write(tokens, lines.concat()).unwrap();
}

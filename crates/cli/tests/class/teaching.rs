//! A lesson's worth of what a tutor and the students do.

use runaway_class_client::{Action, Away, ClassAction, Connection, Invitation, Target};
use runaway_class_protocol::{Ask, MemberId, Outside};
use runaway_codecs::{Reply, Request};
use runaway_editor::player::State;
use runaway_editor::{Dialog, Effect, PlayAction, ProjectAction};
use runaway_lesson::Lesson;
use runaway_platform::fake::root;
use runaway_project::{Document, Edit, Verb, link};
use runaway_runtime::{Input, Key, Moment, Time};
use tempfile::TempDir;

use crate::network::Wire;
use crate::person::{Person, Room, TUTOR};
use crate::server::Server;

fn class(names: &[&str], program: &str) -> (Room, Server, TempDir) {
    let folder = TempDir::new().unwrap();
    let server = Server::on(folder.path(), &[]);
    (Room::new(&server, names, program), server, folder)
}

fn seek(person: &mut Person, seconds: f64) {
    person.apply(PlayAction::Seek(Moment::after(Time::from_seconds(seconds))));
}

fn is_at(person: &Person, seconds: f64) -> bool {
    !person.editor.session().player.is_catching_up() && person.editor.sample()["time"] == seconds
}

const GAME: &str = "add ada = humanoid()
on key(\"space\"):
    ada.head.yaw(40, seconds=5)
ada.yaw(random(10, 300), seconds=9)
";

#[test]
fn help_opens_at_the_same_instant_with_the_same_seed_and_keys() {
    let (mut room, _server, _folder) = class(&["Ann"], GAME);
    room.until("her model is here", |room| room[1].editor.is_ready());
    room[1].apply(PlayAction::PlayOrPause);
    room.until("it plays", |room| room[1].editor.sample()["time"].as_f64() > Some(0.05));
    room[1].apply(PlayAction::Input(Input::Press(Key::named("space").unwrap())));
    seek(&mut room[1], 2.4);
    let block = room[1].block("ada.head.yaw(40, seconds=5)");
    room[1].apply(runaway_editor::Action::SelectBlocks(vec![block]));
    room.until("she is there", |room| is_at(&room[1], 2.4));
    let pose = room[1].editor.sample();
    assert_ne!(pose["parts"]["ada.head"]["angles"][0], 0.0);
    room[1].act(ClassAction::AskForHelp);
    room.until("the wall says so", |it| {
        it[TUTOR].class().cards()[0].reason.words() == "Asks for help at 2.4 s"
    });
    room[1].apply(PlayAction::Stop);

    let ann = room[1].id();
    room[TUTOR].go_to(Target::Student(ann));
    room.until("the tutor is there", |room| is_at(&room[TUTOR], 2.4));
    assert_eq!(room[TUTOR].editor.sample(), pose);
    assert_eq!(room[TUTOR].editor.session().selection.current(), Some(block));

    room.until("she sees who is looking", |it| {
        it[1].class().spots().iter().any(|it| it.0 == MemberId::TUTOR)
    });
    room[1].act(ClassAction::Follow(Some(MemberId::TUTOR)));
    seek(&mut room[TUTOR], 1.5);
    room.until("she follows", |room| is_at(&room[1], 1.5) && is_at(&room[TUTOR], 1.5));
    assert_eq!(room[1].editor.sample(), room[TUTOR].editor.sample());
    seek(&mut room[1], 3.0);
    room.until("she keeps her own", |room| room[1].class().leader().is_none());

    room[TUTOR].add("wait(1)");
    room.until("the edit reaches her", |room| room[1].text().ends_with("wait(1)\n"));
    room[TUTOR].act(ClassAction::GoHome);
    room.until("the tutor has gone", |room| room[1].class().spots().is_empty());
    assert_eq!(room[TUTOR].stored(), []);
}

#[test]
fn a_group_undoes_only_its_own_and_is_not_interrupted_while_typing() {
    let (mut room, _server, _folder) = class(&["Ann", "Bo"], "wait(1)");
    room.group();
    room[1].add("print(1)");
    room.agreed();
    room[2].add("print(2)");
    room.agreed();
    room[1].apply(runaway_editor::Action::Undo);
    assert_eq!(room.agreed(), "wait(1)\nprint(2)\n");
    let tutor = room[TUTOR].class();
    let changes = tutor.changes(room[1].class().open_work()).iter();
    let changes: Vec<_> =
        changes.map(|it| (tutor.name_of(it.by), it.verb, it.block.clone().unwrap().1)).collect();
    assert_eq!(changes[2], ("Ann".into(), Verb::Deleted, "print(1)".into()));

    let typed = |end: &str| runaway_editor::Action::Type(format!("wait(1)\nprint(2)\nprint({end}"));
    room[2].apply(typed("3"));
    room[1].change("wait(1)", "wait(5)");
    room.until("her edit is logged", |room| room[1].pending() == 0);
    (0..20).for_each(|_| room.frame());
    assert!(room[2].document().drafts.unfinished.is_some());
    room[2].apply(typed("3)"));
    assert_eq!(room.agreed(), "wait(5)\nprint(2)\nprint(3)\n");

    let work = room[1].class().open_work().unwrap();
    room[TUTOR].ask(Ask::Ungroup { work });
    room.until("he has his own copy", |room| room[2].was_told("your own copy"));
    room[2].add("print(4)");
    room.until("the wall has it", |it| it[TUTOR].text_of("Bo") == Some(it[2].text()));
    assert!(!room[1].text().contains('4'));
    assert_eq!(room[2].view().works.len(), 1, "and the server's copy for him has given way to it");
}

#[test]
fn text_that_was_left_half_typed_never_deletes_what_others_have_added() {
    let (mut room, _server, _folder) = class(&["Ann", "Bo"], "wait(1)");
    room.group();
    let typed = |text: &str| runaway_editor::Action::Type(text.to_owned());
    room[1].apply(typed("wait(1)\nprint(1"));
    room[1].act(ClassAction::AskForHelp);
    room.until("she has asked", |room| room[TUTOR].view().students[0].help.is_some());
    room[1].tab.pass_milliseconds(16_000.0);
    room[2].add("print(2)");
    room.until("she has his line", |room| {
        room[1].document().text() == "wait(1)\nprint(2)\nprint(1"
    });
    room[1].apply(typed("wait(1)\nprint(2)\nprint(1)"));
    assert_eq!(room.agreed(), "wait(1)\nprint(2)\nprint(1)\n");

    let ann = room[1].id();
    room[TUTOR].go_to(Target::Student(ann));
    room.until("it is open", |room| room[TUTOR].class().away().is_some());
    assert_eq!(room[TUTOR].document().text(), room[1].text());
}

#[test]
fn a_group_shares_what_is_handed_out_and_each_keeps_what_it_made_before() {
    let (mut room, _server, _folder) = class(&["Ann", "Bo"], "");
    room.group();
    room[1].add("print(1)");
    room.agreed();
    room[TUTOR].start("Starter", "wait(7)");
    room[TUTOR].act(ClassAction::HandOut);
    room.until("they are together in it", |room| {
        room.0[1..].iter().all(|it| it.text() == "wait(7)\n" && !it.class().spots().is_empty())
    });
    for index in [1, 2] {
        let own = room[index].view().works.iter().filter(|work| work.owner == room[index].id());
        assert_eq!(own.filter(|work| work.name == "Ann").count(), 1);
    }
}

#[test]
fn showing_outlasts_a_reload_and_stops_before_a_students_project_is_opened() {
    let (mut room, _server, _folder) = class(&["Ann", "Bo"], "wait(9)");
    room[TUTOR].add("print(1)");
    room[TUTOR].act(ClassAction::Show(true));
    room.until("it is shown", |room| room[2].text() == "print(1)\n");
    room[TUTOR].reload();
    room[TUTOR].add("print(2)");
    room.until("it is still shown", |room| room[2].text() == "print(1)\nprint(2)\n");

    let ann = room[1].id();
    room[TUTOR].go_to(Target::Student(ann));
    room.until("it is open", |it| {
        it[TUTOR].class().away().is_some() && it[2].text() == "wait(9)\n"
    });
    (0..20).for_each(|_| room.frame());
    assert_eq!((room[2].view().showing, room[2].class().away()), (None, None));

    room[TUTOR].set_wire(Wire::Cut);
    room[TUTOR].add("print(3)");
    room.frame();
    room[TUTOR].act(ClassAction::GoHome);
    room.until("the unsent edit is kept", |room| room[TUTOR].was_told("Ann (my changes)"));
}

#[test]
fn a_wrong_private_link_takes_nothing_from_a_student() {
    let (mut room, _server, _folder) = class(&["Ann"], "");
    let mut token = room[TUTOR].class().membership().token;
    token.secret.0 += 1;
    room[1].classroom.invite(Invitation { code: None, token: Some(token.to_string()) });
    room.until("it is refused", |it| {
        it[1].class().connection() == Connection::Outside(Outside::Unknown)
    });
    room[1].reload();
    room.until("she is back", |room| room[1].is_inside());
    assert_eq!(room[1].classroom.memberships().len(), 1);
}

#[test]
fn a_lesson_is_handed_out_in_and_back_and_is_marked_as_the_tutor_set_it() {
    let (mut room, _server, _folder) = class(&["=Ann", "Bo"], "");
    room[1].add("print(1)");
    let file =
        root().join("assets/lessons").read_dir().unwrap().map(|it| it.unwrap().file_name()).min();
    let path = format!("assets/lessons/{}", file.unwrap().display());
    let source = std::fs::read_to_string(root().join(&path)).unwrap();
    let lesson = Lesson::read(&source).unwrap();
    room[TUTOR].act(ClassAction::HandOutFromSite(path));
    room.until("both have it", |room| {
        room.0[1..].iter().all(|it| it.editor.lessons().open().is_some())
    });

    // Bo takes the lesson off, which must not take the check off too.
    room[2].apply(runaway_editor::LessonAction::Leave);
    for index in [1, 2] {
        room[index].act(ClassAction::HandIn);
    }
    let marks = |room: &Room| {
        let tutor = room[TUTOR].class();
        Vec::from_iter(
            room[TUTOR].view().hand_ins.iter().filter_map(|it| tutor.mark(it.id).cloned()),
        )
    };
    room.until("both are marked", |room| marks(room).len() == 2);
    assert!(marks(&room).iter().all(|mark| mark.is_passed() == Some(false)));
    let written: serde_json::Value = serde_json::from_str(&source).unwrap();
    for line in written["solution"].as_array().unwrap() {
        room[1].add(line.as_str().unwrap());
    }
    room[1].act(ClassAction::HandIn);
    room.until("she passes", |room| marks(room).iter().any(|mark| mark.is_passed() == Some(true)));

    let hand_in = room[TUTOR].view().hand_ins[1].id;
    room[TUTOR].ask(Ask::HandBack { hand_in, note: "@Good, \"very\"".into() });
    room.until("she is told", |room| {
        room[1].was_told("@Good") && room[TUTOR].view().hand_ins[1].note.is_some()
    });
    room[1].effects.clear();
    room[1].reload();
    room.until("she is back", |room| room[1].is_inside() && room[1].class().open_work().is_some());
    assert!(!room[1].was_told("@Good") && !room[1].was_told("handed out"));
    assert_eq!(room[1].stored().len(), 2, "her first project is still there, and the lesson once");

    room[TUTOR].act(ClassAction::ExportAll);
    room.until("the zip is saved", |room| !room[TUTOR].tab.downloads.borrow().is_empty());
    let (name, bytes) = room[TUTOR].tab.downloads.take().remove(0);
    let unzip =
        Request::Unzip { bytes: &bytes, endings: vec!["runaway", "csv"], most_bytes: 1 << 24 };
    let Ok(Reply::Files(files)) = runaway_codecs::linked()(&unzip) else { panic!() };
    let mut paths: Vec<_> =
        files.iter().map(|file| file.path.replace(&lesson.title, "L")).collect();
    paths.sort();
    let expected = [
        "Handed in/Ann - L.runaway",
        "Handed in/Bo - L.runaway",
        "Marks.csv",
        "Projects/Ann - Ann.runaway",
        "Projects/Ann - L.runaway",
        "Projects/Bo - L.runaway",
    ];
    assert_eq!((name.as_str(), paths), ("Year 8.zip", expected.map(String::from).into()));
    let csv = String::from_utf8(files[0].bytes.clone()).unwrap();
    let row = csv.lines().find(|line| line.starts_with("\"'=Ann\"")).unwrap();
    assert!(row.ends_with(r#","2","Passed","","'@Good, ""very""","1","1","1""#), "{row}");
}

#[test]
fn a_shown_screen_and_a_pause_end_and_leave_each_students_own_project() {
    let (mut room, _server, _folder) = class(&["Ann", "Bo"], "wait(9)");
    room[1].add("print(1)");
    room[2].apply(PlayAction::PlayOrPause);
    room[TUTOR].ask(Ask::Pause(true));
    room.until("he is paused", |it| {
        it[2].class().is_paused() && it[2].editor.session().player.state() == State::Paused
    });
    room[TUTOR].ask(Ask::Pause(false));

    room[TUTOR].start("Demo", GAME);
    room[TUTOR].act(ClassAction::Show(true));
    room.until("the model is here", |room| room[TUTOR].editor.is_ready());
    seek(&mut room[TUTOR], 4.0);
    room.until("all are there", |room| room.0.iter().all(|person| is_at(person, 4.0)));
    assert_eq!(room[1].editor.sample(), room[TUTOR].editor.sample());
    room[1].add("print(2)");
    room[TUTOR].add("print(3)");
    room.until("they see the edit", |room| room[1].text().ends_with("seconds=9)\nprint(3)\n"));

    // A tutor who shuts the laptop must not leave the class stuck.
    room[TUTOR].ask(Ask::Pause(true));
    room.until("it is paused", |room| room[1].class().is_paused());
    room[TUTOR].set_wire(Wire::Cut);
    room.until("they are back", |it| {
        it[1].text() == "wait(9)\nprint(1)\n" && it[2].text() == "wait(9)\n"
    });
    assert!(!room[1].class().is_paused());
    assert_eq!([room[1].stored().len(), room[2].stored().len()], [1, 0]);
}

#[test]
fn a_student_comes_back_on_another_device_with_the_tutors_say_so() {
    let (mut room, server, _folder) = class(&["Ann"], "");
    room[1].add("print(1)");
    room.agreed();
    let (code, ann) = (room[TUTOR].view().code, room[1].id());
    room[1] = Person::new(&server, Invitation::default());
    room[1].act(Action::Knock(code, "ann".into()));
    room.until("she waits", |room| !room[TUTOR].view().knocks.is_empty());
    let knock = room[TUTOR].view().knocks[0].id;
    room[TUTOR].ask(Ask::Admit { knock, student: Some(ann) });
    room.until("she has her work", |room| room[1].text() == "print(1)\n");

    room[TUTOR].ask(Ask::Remove { student: ann });
    room.until("she is out", |it| {
        it[1].class().connection() == Connection::Outside(Outside::Removed)
    });
    room[1].add("print(2)");
    room[TUTOR].ask(Ask::LetBack { student: ann });
    assert_eq!(room.agreed(), "print(1)\nprint(2)\n");
    assert_eq!(room[TUTOR].view().works.len(), 1);

    room[TUTOR].ask(Ask::DeleteClass);
    room.until("it has gone", |room| room[TUTOR].classroom.memberships().is_empty());
    room[1].apply(ProjectAction::Flush);
    room.frame();
    assert_eq!(room[1].stored(), [("Ann".into(), "print(1)\nprint(2)\n".into())]);
}

#[test]
fn chosen_work_is_played_from_the_gallery_and_a_large_project_gets_a_short_link() {
    let (mut room, server, _folder) = class(&["Ann", "Bo"], "wait(1)");
    let noise =
        (0..60_000_u32).map(|it| (it.wrapping_mul(it).wrapping_mul(2_654_435_761) >> 13) as u8);
    room[1].apply(Edit::SetMedia(
        [("noise.wav".to_owned(), Vec::from_iter(noise))].into_iter().collect(),
    ));
    room[1].add("print(1)");
    room.until("it is sent", |room| room[1].pending() == 0);
    let ann = room[1].id();
    room[TUTOR].go_to(Target::Student(ann));
    room.until("it is open", |room| room[TUTOR].text().contains("print"));
    for _ in 0..2 {
        room[TUTOR].act(ClassAction::Exhibit);
    }
    room.until("it is shown", |it| {
        !it[2].view().gallery.is_empty() && !it[TUTOR].class().is_busy()
    });
    let [exhibit] = &room[TUTOR].view().gallery.clone()[..] else { panic!() };
    assert_eq!(exhibit.by, ["Ann"]);
    room[2].go_to(Target::Exhibit(exhibit.id));
    room.until("he has it", |room| room[2].class().away() == Some(Away::Exhibit(exhibit.id)));
    assert_eq!(room[2].document().media, room[1].document().media);
    room[2].act(ClassAction::GoHome);
    room.until("he is back", |room| room[2].text() == "wait(1)\n");

    assert_eq!(link::fragment(room[1].document(), None), None);
    room[1].act(ClassAction::ShortLink);
    let link = |room: &Room| {
        room[1].effects.iter().find_map(|effect| match effect {
            Effect::Open(Dialog::Share(share)) => share.link.clone(),
            _ => None,
        })
    };
    room.until("she has a link", |room| link(room).is_some());
    let address = format!(
        "http://{}/class/links/{}",
        server.address,
        link(&room).unwrap().split_once("#short=").unwrap().1
    );
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let fragment = agent.get(address).call().unwrap().body_mut().read_to_string().unwrap();
    let Document { media, .. } = link::open(&fragment).unwrap().unwrap().document;
    assert_eq!(media, room[1].document().media);
}

#[test]
fn a_server_that_others_can_reach_makes_up_a_password_and_stops_cleanly() {
    let folder = TempDir::new().unwrap();
    let server = Server::on(folder.path(), &["--behind-proxy"]);
    let password = server.notes[1].rsplit(' ').next().unwrap().to_owned();
    let mut room = Room(vec![Person::new(&server, Invitation::default())]);
    room[TUTOR].act(Action::Start { name: String::new(), password: String::new() });
    room.until("it is refused", |room| room[TUTOR].classroom.door().refusal.is_some());
    room[TUTOR].act(Action::Start { name: String::new(), password });
    room.until("it starts", |room| room[TUTOR].is_inside());
    #[cfg(unix)]
    {
        assert!(server.stop());
        assert!(!folder.path().join("classes.sqlite-wal").exists());
    }
}

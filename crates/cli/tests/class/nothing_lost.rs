//! Networks are cut, pages reload, stores fill and servers die.

use std::sync::Arc;

use rand_core::{RngCore as _, SeedableRng as _};
use rand_pcg::Pcg32;
use runaway_class_client::{ClassAction, Connection, Invitation, Target};
use runaway_class_protocol::{Ask, Outside, Refusal};
use runaway_class_server::store::Sqlite;
use runaway_editor::{Action, ProjectAction};
use runaway_project::Edit;
use tempfile::TempDir;

use crate::nats::Cluster;
use crate::network::Wire;
use crate::person::{Person, Room, TUTOR};
use crate::server::Server;

const NAMES: [&str; 3] = ["Ann", "Bo", "Cy"];

fn numbers(text: &str) -> Vec<u32> {
    let numbers = text.lines().filter_map(|line| line.strip_prefix("print(")?.strip_suffix(')'));
    let mut numbers: Vec<_> = numbers.map(|digits| digits.parse().unwrap()).collect();
    numbers.sort_unstable();
    numbers
}

/// Students who add numbered lines, while their networks break and their pages reload.
struct Storm {
    random: Pcg32,
    added: u32,
}

impl Storm {
    fn new(seed: u64) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), added: 0 }
    }

    fn blow(&mut self, room: &mut Room, frames: usize) {
        for _ in 0..frames {
            let student = &mut room[1 + self.random.next_u32() as usize % NAMES.len()];
            match self.random.next_u32() % 100 {
                0..30 => {
                    student.add(&format!("print({})", self.added));
                    self.added += 1;
                }
                30..33 => {
                    student.add("wait(99)");
                    student.apply(Action::Undo);
                }
                33 => student.set_wire(Wire::Deaf),
                34 => student.set_wire(Wire::Cut),
                35 => student.reload(),
                36..60 if student.network.wire.get() == Wire::Cut => student.set_wire(Wire::Whole),
                60..63 if student.network.wire.get() == Wire::Deaf => student.set_wire(Wire::Cut),
                _ => {}
            }
            room.frame();
        }
    }

    /// Everyone has every line, once.
    #[track_caller]
    fn settle(&self, room: &mut Room) {
        room.0.iter().for_each(|person| person.set_wire(Wire::Whole));
        let text = room.agreed();
        assert_eq!(numbers(&text), Vec::from_iter(0..self.added));
        assert_eq!(text.lines().count(), self.added as usize);
        for student in &room.0[1..] {
            assert!(!student.was_told("own copy") && !student.was_told("no longer fitted"));
        }
    }
}

/// What the store has, with no page to make up for it.
fn as_stored(server: &Server, room: &Room) -> String {
    let token = Some(room[TUTOR].class().membership().token.to_string());
    let mut fresh = Room(vec![Person::new(server, Invitation { code: None, token })]);
    fresh.until("the wall is read", |room| room[TUTOR].text_of("Ann").is_some());
    fresh[TUTOR].go_to(Target::Student(room[1].id()));
    fresh.until("the project is opened", |room| room[TUTOR].class().away().is_some());
    fresh[TUTOR].text()
}

#[test]
fn a_group_loses_nothing_to_cut_networks_reloads_and_a_killed_server() {
    let folder = TempDir::new().unwrap();
    let mut server = Server::on(folder.path(), &[]);
    let mut room = Room::new(&server, &NAMES, "");
    room.group();
    let mut storm = Storm::new(1);
    for _ in 0..3 {
        storm.blow(&mut room, 300);
        room.until("they have views", |room| room[TUTOR].is_inside());
        let answered = numbers(&room[TUTOR].text_of("Ann").unwrap());
        drop(server);
        storm.blow(&mut room, 40);
        server = Server::on(folder.path(), &[]);

        let token = Some(room[TUTOR].class().membership().token.to_string());
        let mut fresh = Room(vec![Person::new(&server, Invitation { code: None, token })]);
        fresh.until("the store has all that was answered", |fresh| {
            let kept = numbers(&fresh[TUTOR].text_of("Ann").unwrap_or_default());
            answered.iter().all(|number| kept.contains(number))
        });
        room.point_at(&server);
    }
    storm.settle(&mut room);
    assert!(storm.added > 250);
    assert_eq!(as_stored(&server, &room), room[1].text());
}

#[test]
fn nor_to_a_killed_server_and_a_killed_node_of_a_cluster() {
    let mut cluster = Cluster::start(3);
    let all = [0, 1, 2].map(|node| cluster.address(node)).join(",");
    let first = Server::start(&["--nats", &all]);
    let second = Server::start(&["--nats", &cluster.address(0)]);
    let mut room = Room::new(&first, &NAMES, "");
    for index in [TUTOR, 2] {
        room[index].network.address.replace(second.address.clone());
        room[index].reload();
    }
    room.until("each server sees the other's", |room| {
        room[2].is_inside()
            && room[TUTOR].is_inside()
            && room[TUTOR].view().students.iter().all(|it| it.is_online)
    });
    room.group();
    let mut storm = Storm::new(2);
    storm.blow(&mut room, 300);
    storm.settle(&mut room);

    storm.blow(&mut room, 100);
    // The node that the surviving server is connected to.
    cluster.kill(0);
    drop(first);
    room.point_at(&second);
    storm.blow(&mut room, 200);
    storm.settle(&mut room);
    let third = Server::start(&["--nats", &cluster.address(1)]);
    assert_eq!(as_stored(&third, &room), room[1].text());

    room[1].network.address.replace(third.address.clone());
    room[1].reload();
    room.until("she is back", |room| room[1].is_inside());
    room[TUTOR].ask(Ask::DeleteClass);
    room.until("the other server hears of it", |room| {
        room[1].class().connection() == Connection::Outside(Outside::Unknown)
    });
}

#[test]
fn nor_to_a_store_that_is_full() {
    let folder = TempDir::new().unwrap();
    let server = Server::on(folder.path(), &["--store-limit", "1"]);
    let mut room = Room::new(&server, &NAMES, "");
    room.group();
    let mut storm = Storm::new(3);
    storm.blow(&mut room, 60);
    storm.settle(&mut room);

    let noise: Arc<[u8]> = (0..1_200_000).map(|_| storm.random.next_u32() as u8).collect();
    room[1].apply(Edit::SetMedia([("noise.wav".to_owned(), noise.clone())].into_iter().collect()));
    room.until("she is told", |room| room[1].class().hindrance() == Some(Refusal::Full));
    let long = format!("# {}\nwait(1)", "a long note ".repeat(5000));
    while room[2].class().hindrance().is_none() {
        room[2].add(&long);
        room.until("it is answered", |it| {
            it[2].pending() == 0 || it[2].class().hindrance().is_some()
        });
        room[2].apply(Action::Undo);
    }
    storm.blow(&mut room, 100);
    assert!(room[1].pending() > 0 && room[2].pending() > 0);

    drop(server);
    let server = Server::on(folder.path(), &[]);
    room.point_at(&server);
    storm.settle(&mut room);
    assert!(room[3].document().media.files().eq([("noise.wav", &noise)]));
}

#[test]
fn an_edit_that_no_longer_fits_is_kept_as_a_copy_even_after_a_reload() {
    let folder = TempDir::new().unwrap();
    let server = Server::on(folder.path(), &[]);
    let mut room = Room::new(&server, &NAMES[..2], "wait(1)\nwait(2)");
    room.group();
    room[2].set_wire(Wire::Cut);
    room[2].change("wait(1)", "wait(10)");
    room[2].add("print(7)");
    room[2].reload();
    let block = room[1].block("wait(1)");
    room[1].apply(Edit::Remove(vec![block]));
    room.until("it is deleted", |room| room[1].pending() == 0);

    room[2].set_wire(Wire::Whole);
    assert_eq!(room.agreed(), "wait(2)\nprint(7)\n");
    room.until("he is told", |room| room[2].was_told("Ann (my changes)"));
    let copies: Vec<_> =
        room[2].stored().into_iter().filter(|it| it.0.contains("my changes")).collect();
    assert_eq!(copies, [("Ann (my changes)".into(), "wait(10)\nwait(2)\nprint(7)\n".into())]);
}

#[test]
fn a_project_that_was_closed_offline_catches_up_unopened() {
    let folder = TempDir::new().unwrap();
    let server = Server::on(folder.path(), &[]);
    let mut room = Room::new(&server, &NAMES[..2], "");
    room.group();
    room[2].set_wire(Wire::Cut);
    room[2].add("print(1)");
    room[2].start("Another", "");
    room[2].add("print(2)");
    room[2].reload();
    room[2].set_wire(Wire::Whole);
    room.until("both arrive", |room| {
        room[1].text() == "print(1)\n" && room[TUTOR].text_of("Bo").as_deref() == Some("print(2)\n")
    });
}

#[test]
fn a_server_that_is_put_back_to_a_backup_takes_nothing_from_a_student() {
    let [folder, backup] = [(); 2].map(|()| TempDir::new().unwrap());
    let server = Server::on(folder.path(), &[]);
    let mut room = Room::new(&server, &NAMES[..1], "");
    room[1].add("print(1)");
    room.agreed();
    drop(server);
    for name in [Sqlite::FILE.to_owned(), format!("{}-wal", Sqlite::FILE)] {
        std::fs::copy(folder.path().join(&name), backup.path().join(&name)).unwrap();
    }
    let server = Server::on(folder.path(), &[]);
    room.point_at(&server);
    room[1].add("print(2)");
    room.agreed();

    drop(server);
    // At once, so that the last thing stored is from before the server's answer.
    room[1].reload();
    let server = Server::on(backup.path(), &[]);
    room.point_at(&server);
    room[1].add("print(3)");
    assert_eq!(room.agreed(), "print(1)\nprint(2)\nprint(3)\n");
}

#[test]
fn two_tabs_of_one_student_take_turns_and_make_no_copies() {
    let folder = TempDir::new().unwrap();
    let server = Server::on(folder.path(), &[]);
    let mut room = Room::new(&server, &NAMES[..1], "");
    room[1].add("print(1)");
    room.agreed();
    room[1].apply(ProjectAction::Flush);
    room.frame();
    let second = room[1].new_tab();
    room.0.push(second);
    let displaced = Connection::Outside(Outside::Displaced);
    room.until("the first gives way", |room| room[1].class().connection() == displaced);
    room[2].add("print(2)");
    room.until("it is stored", |room| {
        room[2].pending() == 0 && room[2].stored()[0].1.contains('2')
    });

    room[1].act(ClassAction::UseHere);
    room.until("the second gives way", |room| room[2].class().connection() == displaced);
    room.0.pop();
    room[1].add("print(3)");
    let text = room.agreed();
    room.until("it is stored", |room| room[1].stored().iter().any(|(_, own)| *own == text));
    assert_eq!(room[1].stored(), [("Ann".into(), "print(1)\nprint(2)\nprint(3)\n".into())]);
}

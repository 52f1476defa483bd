//! What is deleted is gone from the disk, and what is secret was never on it.

use std::time::{Duration, Instant};

use runaway_class_protocol::door::{self, Wish};
use runaway_class_protocol::{Ask, ItemId, Outside, Refusal, WorkId};
use runaway_class_server::now;

use crate::support::{Host, Page, rename};

const DAY: u64 = 24 * 60 * 60 * 1000;

fn is_on_disk(host: &Host, text: &str) -> bool {
    let files = host.folder.path().read_dir().unwrap();
    let mut contents = files.map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
    contents.any(|bytes| bytes.windows(text.len()).any(|window| window == text.as_bytes()))
}

/// A student whose name is in their files and their edits too.
fn student(host: &Host, tutor: &mut Page, name: &str) -> (Page, WorkId) {
    let mut page = host.join(tutor.view().code, name).unwrap();
    let work = host.begin(&mut page, &format!("{name}'s project"));
    page.ask(Ask::Edit { work, messages: vec![rename(1, 1, &format!("{name}'s edit"))] }).unwrap();
    let project = host.upload(&page, &format!("{name}'s hand-in"));
    let id = ItemId(work.0);
    page.ask(Ask::ShortLink { id, file: project.root }).unwrap();
    page.ask(Ask::HandIn { id, work, name: name.into(), project }).unwrap();
    (page, work)
}

#[test]
fn a_deleted_class_leaves_nothing_and_spares_the_others() {
    let host = Host::start();
    let (mut tutor, mut other) = (host.tutor("Doomed class"), host.tutor("Spared class"));
    let (mut page, work) = student(&host, &mut tutor, "Zebedee");
    student(&host, &mut other, "Quentin");
    let code = tutor.view().code;
    assert!(is_on_disk(&host, "Zebedee's edit") && is_on_disk(&host, "Zebedee's hand-in"));
    for secret in [tutor.token.secret, page.token.secret] {
        assert!(!is_on_disk(&host, &secret.to_string()[16..]));
    }

    _ = tutor.ask(Ask::DeleteClass);
    assert_eq!(page.catch_up().standing, Some(Err(Outside::Unknown)));
    assert_eq!(host.connect(tutor.token).standing, Some(Err(Outside::Unknown)));
    assert_eq!(host.door(Wish::Look { code }).err(), Some(Refusal::NoSuchClass));
    let link = format!("{}/{}-{}", door::LINKS, tutor.class(), ItemId(work.0));
    assert_eq!(host.http("GET", &link, &[], &[]), Err(Refusal::Forbidden));
    assert!(!is_on_disk(&host, "Zebedee") && !is_on_disk(&host, "Doomed"));
    assert!(is_on_disk(&host, "Quentin's edit") && other.view().hand_ins.len() == 1);
}

#[test]
fn an_erased_student_leaves_nothing_but_what_they_made_with_others() {
    let host = Host::start();
    let mut tutor = host.tutor("A");
    let (mut page, _) = student(&host, &mut tutor, "Zebedee");
    let (mut partner, _) = student(&host, &mut tutor, "Quentin");
    let (id, shared) = (page.me(), host.begin(&mut page, "made together"));
    tutor.ask(Ask::Group { students: vec![id, partner.me()] }).unwrap();

    tutor.ask(Ask::Erase { student: id }).unwrap();
    assert_eq!(page.catch_up().standing, Some(Err(Outside::Unknown)));
    assert_eq!(partner.ask(Ask::Follow { work: shared }), Ok(()));
    let deadline = Instant::now() + Duration::from_secs(60);
    while is_on_disk(&host, "Zebedee") {
        assert!(Instant::now() < deadline, "it is still there");
        std::thread::sleep(Duration::from_millis(100));
    }
    assert!(is_on_disk(&host, "made together") && is_on_disk(&host, "Quentin's hand-in"));
}

#[test]
fn a_class_expires_after_its_days_without_use() {
    let host = Host::start();
    let mut tutor = host.tutor("Old class");
    student(&host, &mut tutor, "Zebedee");
    host.runtime.block_on(host.school.expire(now() + 89 * DAY)).unwrap();
    assert_eq!(tutor.view().students.len(), 1);
    host.runtime.block_on(host.school.expire(now() + 91 * DAY)).unwrap();
    assert_eq!(tutor.catch_up().standing, Some(Err(Outside::Unknown)));
    assert!(!is_on_disk(&host, "Zebedee") && !is_on_disk(&host, "Old class"));
}

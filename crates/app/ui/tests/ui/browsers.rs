//! What a student is told, and can do, when the browser refuses something.

use std::rc::Rc;

use runaway_editor::Launch;
use runaway_platform::fake::Fake;
use runaway_platform::{Persistence, StoreError};

use crate::student::*;

fn my_projects(student: &mut Student) -> &mut Student {
    student.press("File").choose("My projects…")
}

fn in_browser_that_answers(persistence: Persistence) -> Student {
    let tab = Rc::<Fake>::default();
    tab.profile.persistence.set(persistence);
    Student::launch(tab, Device::LAPTOP, Launch::default())
}

#[test]
fn a_browser_that_erases_projects_after_a_week_is_warned_of_once_and_in_the_list() {
    let mut student = in_browser_that_answers(Persistence::Expiring);
    assert!(!student.has(alert("*")), "there is nothing to lose yet");
    student.press("repeat").finds(alert("*7 days*"));
    assert!(!student.reload().has(alert("*")));
    my_projects(&mut student).sees("*7 days*");
}

#[test]
fn a_refusal_to_keep_projects_for_good_is_told_in_the_list() {
    for (persistence, is_told) in [(Persistence::Refused, true), (Persistence::Granted, false)] {
        let mut student = in_browser_that_answers(persistence);
        my_projects(student.press("repeat")).finds(button("Save all my projects"));
        assert_eq!(student.has(words("*has not promised*")), is_told);
    }
}

#[test]
fn all_projects_are_saved_in_one_file_that_opens_in_another_browser() {
    let programs = ["wait(1)\n", "wait(2)\n", "wait(3)\n"];
    let mut student = newcomer();
    for (name, program) in ["Été.rwy", "Binned.rwy", "été.rwy"].into_iter().zip(programs) {
        student.drop_files(&[(name, program.as_bytes())]).sees("Saved");
    }
    my_projects(&mut student).press("Delete Binned").loses(button("Open Binned"));
    let (name, zip) = student.press("Save all my projects").download();
    student.sees("Projects in your downloads: 2*");
    assert_eq!(name, "My projects.zip");

    let mut other = newcomer();
    other.drop_files(&[(&name, &zip)]).sees("Saved").assert_text(programs[2]);
    assert!(!other.has(alert("*")));
    my_projects(other.reload()).finds(button("Open été"));
    assert!(!other.has(button("*Binned*")));
    other.press("Open Été").finds(button("Été")).assert_text(programs[0]);
}

#[test]
fn saving_all_projects_takes_in_work_that_storage_refused() {
    let mut student = newcomer();
    student.press("repeat").sees("Saved");
    student.tab.profile.write_error.set(Some(StoreError::Full));
    let text = student.press("iterative").sees("Not saved").text();
    let (name, zip) = my_projects(&mut student).press("Save all my projects").download();
    newcomer().drop_files(&[(&name, &zip)]).sees("Saved").assert_text(&text);
}

#[test]
fn copied_is_said_only_when_something_was() {
    let mut student = student("wait(1)\n");
    let link = student.press("Share").finds(field("Link")).value(field("Link"));
    student.tab.refuses_copying.set(true);
    student.press("Copy for a web page").sees("*would not let Runaway copy*");
    let code = student.value(field("Code for a web page"));
    assert!(code.contains(&link) && code.contains(r#" allow="fullscreen; autoplay"#), "{code}");

    student.tab.refuses_copying.set(false);
    for (button, wanted) in [("Copy link", link), ("Copy for a web page", code)] {
        assert_eq!(student.press(button).sees("Copied.").tab.clipboard.take(), Some(wanted));
    }
}

fn shared_link() -> Launch {
    let link = student("wait(1)\n").press("Share").finds(field("Link")).value(field("Link"));
    Launch { fragment: link.split_once('#').unwrap().1.to_owned(), ..Launch::default() }
}

#[test]
fn work_on_a_link_inside_another_sites_frame_gets_a_warning() {
    let tab = Rc::<Fake>::default();
    tab.is_embedded.set(true);
    let mut student = Student::launch(tab, Device::LAPTOP, shared_link());
    student.press("repeat").finds(alert("*inside another site*"));
}

#[test]
fn what_a_video_lacks_is_told_with_it() {
    let mut student = student("wait(0.1)\n");
    student.tab.video_caveats.replace(vec!["It is silent.".to_owned()]);
    student.press("File").choose("Export a video or a picture…").press("Export");
    student.sees("*is in your downloads*").sees("It is silent.");
}

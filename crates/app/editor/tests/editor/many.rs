//! A class's worth of projects, open on one page.

use std::rc::Rc;

use runaway_editor::{Action, BlockAction, PlayAction};
use runaway_platform::fake::Fake;
use runaway_runtime::{Moment, Time};

use crate::driver::Driver;

const COUNT: usize = 30;

fn program(student: usize) -> String {
    let crates: String =
        (0..student).map(|index| format!("add crate{index} = box(x={index})\n")).collect();
    format!("add ada = humanoid()\n{crates}\nada.move(up, {student}, seconds=1)\n")
}

/// How many things the editor's frame draws, besides the landscape.
fn instances(driver: &Driver) -> usize {
    let frame = driver.editor.viewport().frame().borrow();
    let is_unturned = |instance: &&[[f32; 4]; 5]| instance[0][0] == 1.0;
    frame.batches().flat_map(|batch| &batch.instances).flatten().filter(is_unturned).count()
}

fn class() -> Vec<Driver> {
    let page = Rc::<Fake>::default();
    (0..COUNT).map(|student| Driver::open(page.clone(), &program(student))).collect()
}

#[test]
fn thirty_open_projects_each_give_a_frame_of_their_own() {
    let mut class = class();
    for driver in &mut class {
        driver.act(PlayAction::Seek(Moment::after(Time::from_seconds(1.0))));
    }
    // A paused run's frame has its path in it too, so things are counted with the runs stopped.
    for (student, driver) in class.iter_mut().enumerate() {
        let ada = driver.editor.viewport().poses().origins().next().unwrap();
        assert!((ada.y - student as f32).abs() < 1e-4, "{student}: {ada}");
        driver.act(PlayAction::Stop);
    }
    let counts: Vec<_> = class.iter().map(instances).collect();
    assert_eq!(counts, (0..COUNT).map(|crates| 1 + crates).collect::<Vec<_>>());
}

#[test]
fn an_edit_and_its_undo_reach_only_their_own_project() {
    let mut class = class();
    for driver in &mut class {
        driver.act(BlockAction::SelectAll).act(BlockAction::Duplicate).settle();
    }
    class[7].act(Action::Undo).settle();
    for (student, driver) in class.iter().enumerate() {
        assert_eq!(
            driver.text().matches("move(").count(),
            if student == 7 { 1 } else { 2 },
            "{student}"
        );
    }
    let entries = class[0].tab.profile.entries.borrow();
    assert_eq!(entries.keys().filter(|key| key.starts_with("file/")).count(), COUNT);
}

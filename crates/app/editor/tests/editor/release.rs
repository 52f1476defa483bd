//! What the first release left in a browser opens whole.

use std::collections::BTreeMap;
use std::rc::Rc;

use runaway_editor::{Dialog, Launch, ProjectAction};
use runaway_model::Folder;
use runaway_platform::fake::{Fake, root};
use runaway_program::text;
use runaway_project::{Document, Edit};
use runaway_storage::ProjectSummary;
use serde_json::{Value, json};

use crate::driver::Driver;

fn frozen(file: &str) -> Value {
    serde_json::from_slice(&std::fs::read(root().join("tests/release/074a21f").join(file)).unwrap())
        .unwrap()
}

fn browser() -> Driver {
    let mut storage = frozen("storage.json");
    let tab = Rc::<Fake>::default();
    tab.profile.entries.replace(serde_json::from_value(storage["entries"].take()).unwrap());
    tab.profile.preferences.replace(serde_json::from_value(storage["preferences"].take()).unwrap());
    Driver::launch(tab, Launch::default())
}

/// In the shape of `expected.json`.
fn describe(document: &Document) -> Value {
    let sizes = |folder: &Folder| -> BTreeMap<_, _> {
        folder.files().map(|(path, bytes)| (path.to_owned(), bytes.len())).collect()
    };
    let models: BTreeMap<_, _> =
        document.models.iter().map(|(name, folder)| (name.to_string(), sizes(folder))).collect();
    let blocks = document.program.walk().enumerate();
    let folded: Vec<_> = blocks
        .filter(|(_, block)| document.folded.contains(&block.id))
        .map(|(place, _)| place)
        .collect();
    json!({
        "name": document.name,
        "program": text::print(&document.program),
        "folded": folded,
        "models": models,
        "media": sizes(&document.media),
    })
}

fn projects(driver: &mut Driver) -> Vec<ProjectSummary> {
    let Dialog::Projects(list) = driver.act(ProjectAction::List).settle().dialog() else {
        panic!()
    };
    list.clone()
}

/// With its restore points.
fn describe_open(driver: &mut Driver) -> Value {
    let Dialog::RestorePoints(points) =
        driver.act(ProjectAction::ListRestorePoints).settle().dialog()
    else {
        panic!()
    };
    let points: BTreeMap<_, _> =
        points.iter().map(|point| (point.date.to_string(), describe(&point.document))).collect();
    let mut project = describe(driver.document());
    project["points"] = json!(points);
    project
}

#[test]
fn every_project_and_restore_point_opens_whole_and_nothing_is_rewritten() {
    let mut driver = browser();
    assert_eq!(
        json!(driver.editor.projects().open_id().to_string()),
        frozen("storage.json")["preferences"]["project"]
    );
    let mut found = BTreeMap::new();
    for project in projects(&mut driver) {
        assert!(project.picture.is_some());
        driver.act(ProjectAction::Open(project.id.clone())).settle();
        assert_eq!(driver.session().workspace.diagnostics, []);
        found.insert(project.id.to_string(), describe_open(&mut driver));
    }
    assert_eq!(json!(found), frozen("expected.json")["projects"]);
    assert_eq!(driver.messages(), [""; 0]);

    // Only a project's picture is made again by looking at it.
    for (key, text) in
        driver.tab.profile.entries.borrow().iter().filter(|(key, _)| !key.starts_with("picture/"))
    {
        assert_eq!(frozen("storage.json")["entries"][key], *text, "{key}");
    }
}

#[test]
fn an_edit_to_one_keeps_all_the_rest_of_it() {
    let mut driver = browser();
    for project in projects(&mut driver) {
        driver.act(ProjectAction::Open(project.id.clone())).settle();
        driver.act(Edit::Rename("Changed".to_owned())).settle();
        let mut found = describe_open(&mut driver.new_tab());
        let mut expected = frozen("expected.json")["projects"][project.id.to_string()].take();
        let points = found["points"].take();
        let old_points = expected["points"].take();
        for (date, point) in old_points.as_object().unwrap() {
            assert_eq!(points[date], *point);
        }
        expected["name"] = json!("Changed");
        assert_eq!(found, expected);
    }
}

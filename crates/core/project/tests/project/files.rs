//! Project files and share links.

use runaway_program::{Author, BlockId};
use runaway_project::{Document, Edit, Place, Project, file, link};
use serde_json::{Value as Json, json};

use crate::support::{START, ids, insert, project};

#[test]
fn the_frozen_format_1_file_opens_whole() {
    let frozen = include_str!("../../../../../tests/formats/format-1.runaway");
    let document = file::read(frozen).unwrap();
    let folded: Vec<_> = document
        .program
        .walk()
        .filter(|block| document.folded.contains(&block.id))
        .map(|block| block.line.to_string())
        .collect();
    assert_eq!(
        (document.name.as_str(), folded),
        ("Zoë's first project", vec!["def greet(who: humanoid):".to_owned()])
    );
    assert_eq!(
        (
            document.program.walk().count(),
            document.drafts.set_aside.len(),
            document.models[&"post".into()].files().count()
        ),
        (9, 1, 2)
    );
    assert_eq!(file::write(&document), frozen);
    assert!(
        (0..frozen.trim_end().len())
            .filter_map(|end| frozen.get(..end))
            .all(|cut| file::read(cut).is_err())
    );
}

#[test]
fn the_frozen_format_1_file_with_media_and_locks_opens_whole() {
    let frozen = include_str!("../../../../../tests/formats/format-1-stage.runaway");
    let document = file::read(frozen).unwrap();
    assert!(
        document.media.bytes("sea.png").unwrap().starts_with(b"\x89PNG")
            && document.locked.contains(Document::POSING)
    );
    assert_eq!(file::write(&document), frozen);
}

#[test]
fn the_frozen_format_1_file_with_a_lesson_opens_whole() {
    let frozen = include_str!("../../../../../tests/formats/format-1-lesson.runaway");
    let document = file::read(frozen).unwrap();
    assert_eq!(
        document.lesson.as_deref(),
        Some(include_str!("../../../../../tests/formats/format-1.lesson"))
    );
    assert_eq!(file::write(&document), frozen);
}

#[test]
fn a_link_holds_the_project_and_a_damaged_one_is_refused() {
    let fragment = link::fragment(&Document::from_text("Mine", START), None).unwrap();
    for picked_up in [").", "&utm_source=x", "?fbclid=1", "%20"] {
        let shared = link::open(&(fragment.clone() + picked_up)).unwrap().unwrap();
        assert_eq!(shared.document.text(), project(START).document().text());
    }
    assert_eq!(
        link::open(&fragment[..fragment.len() - 8]),
        Some(Err(file::FileFault::DamagedLink))
    );
    assert_eq!(link::open("chapter-2"), None);
}

#[test]
fn a_name_stays_plain_text_in_a_file_name() {
    let names = ["../../etc/passwd", "CON", "-rf *", "", "Zoë: 你好\u{202e}exe."]
        .map(|name| file::file_name(name, "rwy"));
    assert_eq!(names, ["etc passwd.rwy", "CON_.rwy", "rf.rwy", "project.rwy", "Zoë 你好 exe.rwy"]);
}

const FROZEN_IDS: &str = include_str!("../../../../../tests/formats/format-1-ids.runaway");

/// The frozen file with ids, after a change to its JSON.
fn altered(change: impl FnOnce(&mut Json)) -> Document {
    let mut json = serde_json::from_str(FROZEN_IDS).unwrap();
    change(&mut json);
    file::read(&json.to_string()).unwrap()
}

#[test]
fn the_frozen_format_1_file_with_ids_opens_whole() {
    let document = file::read(FROZEN_IDS).unwrap();
    let expected = [(0, 1), (7, 1), (0, 3), (0, 4), (7, 2)]
        .map(|(author, count)| BlockId::new(Author(author), count));
    assert_eq!(ids(&document), expected);
    assert_eq!(Vec::from_iter(document.folded.clone()), [expected[1]]);
    assert_eq!(document.selected, [expected[4]]);
    assert_eq!(file::write(&document), FROZEN_IDS);
}

#[test]
fn opening_an_older_project_does_not_change_its_file() {
    let frozen = include_str!("../../../../../tests/formats/format-1.runaway");
    assert_eq!(file::write(Project::new(file::read(frozen).unwrap()).document()), frozen);
}

#[test]
fn a_project_whose_new_keys_were_dropped_loses_nothing_else() {
    let whole = file::read(FROZEN_IDS).unwrap();
    let bare = altered(|json| {
        json.as_object_mut().unwrap().retain(|key, _| key != "ids" && key != "selected");
    });
    assert_eq!(bare.text(), whole.text());
    assert_eq!(ids(&bare), [1, 3, 4, 5, 6].map(BlockId));
    assert_eq!(Vec::from_iter(bare.folded), [BlockId(3)]);
}

#[test]
fn ids_that_do_not_fit_the_program_give_way_to_unused_ones() {
    let unused = [6, 7, 8, 9, 10].map(BlockId);
    assert_eq!(ids(&altered(|json| json["program"][5] = json!("wait(9)"))), unused);
    for blocks in ["0:1-4", "0:1-4 0:1", "0:0-4", "0:1-4000000000", "0:5-1", "five", ""] {
        assert_eq!(ids(&altered(|json| json["ids"]["blocks"] = json!(blocks))), unused, "{blocks}");
    }
}

#[test]
fn keys_that_cannot_be_read_are_passed_over() {
    let lines = [1, 3, 4, 5, 6].map(BlockId);
    assert_eq!(ids(&altered(|json| json["ids"] = json!([1, 2]))), lines);
    assert_eq!(ids(&altered(|json| json["ids"]["last"] = json!("0:4294967295"))), lines);
    assert_eq!(altered(|json| json["selected"] = json!("all")).selected, []);
    assert_eq!(altered(|json| json["selected"] = json!([99])).selected, []);
}

#[test]
fn an_id_is_not_used_again_after_undo_reload_or_restore() {
    let mut project = project("wait(1)\n");
    let restore_point = file::write(project.document());
    let mut used = ids(project.document());
    let mut add = |project: &mut Project| {
        let id = project.apply(insert(Place::top(0), "wait(2)"), None).unwrap()[0];
        assert!(!used.contains(&id));
        used.push(id);
    };
    add(&mut project);
    project.undo().unwrap();
    add(&mut project);
    project.undo().unwrap();
    project = Project::new(file::read(&file::write(project.document())).unwrap());
    add(&mut project);
    project.apply(Edit::Restore(Box::new(file::read(&restore_point).unwrap())), None).unwrap();
    assert_eq!(ids(project.document()), [BlockId(1)]);
    add(&mut project);
}

#[test]
fn a_link_has_no_ids_or_selection() {
    let document = file::read(FROZEN_IDS).unwrap();
    let bare = altered(|json| {
        json.as_object_mut().unwrap().retain(|key, _| key != "ids" && key != "selected");
    });
    assert_eq!(link::fragment(&document, None), link::fragment(&bare, None));
}

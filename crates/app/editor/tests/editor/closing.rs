//! A page that closes before its work is stored loses none of it.

use runaway_editor::{Action, DropTarget, ImportAction, ProjectAction};
use runaway_platform::StoreError;
use runaway_platform::fake::root;

use crate::driver::{Driver, editor};

fn types(driver: &mut Driver, text: &str) {
    driver.act(Action::Type(text.to_owned()));
}

/// Makes an edit and hides the page, which then runs no more.
fn close_after_typing(driver: &mut Driver, text: &str) {
    driver.editor.apply(Action::Type(text.to_owned()));
    driver.editor.apply(ProjectAction::Flush);
}

/// A project that has been stored.
fn saved() -> Driver {
    let mut driver = editor("wait(1)\n");
    types(&mut driver, "wait(2)\n");
    driver.settle();
    driver
}

fn stored_projects(driver: &Driver) -> usize {
    driver.tab.profile.entries.borrow().keys().filter(|key| key.starts_with("file/")).count()
}

#[track_caller]
fn assert_reopens(closed: &Driver, text: &str) {
    let next = closed.new_tab();
    assert_eq!(next.text(), text);
    assert_eq!(stored_projects(&next), 1);
    assert_eq!(next.messages(), [""; 0]);
    assert!(next.tab.profile.stash.borrow().is_empty());
}

#[test]
fn an_edit_whose_write_never_began_is_there_after_a_reload() {
    for mut driver in [editor("wait(1)\n"), saved()] {
        close_after_typing(&mut driver, "wait(3)\n");
        assert!(!driver.tab.is_leaving_guarded.get());
        assert_reopens(&driver, "wait(3)\n");
    }
}

#[test]
fn an_edit_behind_a_write_that_was_never_answered_is_there_after_a_reload() {
    for last in ["wait(3)\n", "wait(4)\n"] {
        let mut driver = saved();
        driver.tab.is_closing.set(true);
        types(&mut driver, "wait(3)\n");
        close_after_typing(driver.settle(), last);
        assert_reopens(&driver, last);
    }
}

#[test]
fn a_file_that_was_just_added_is_there_after_a_reload() {
    let mut driver = saved();
    driver.tab.profile.write_error.set(Some(StoreError::Unavailable));
    let mut picture = std::fs::read(root().join("assets/models/bird/picture.png")).unwrap();
    // Large enough to be stored apart from the project.
    picture.resize(picture.len() + 20_000, 0);
    let files = vec![("sky.png".to_owned(), picture.clone())];
    driver.act(ImportAction::Files(files, DropTarget::Anywhere)).settle();
    driver.editor.apply(ProjectAction::Flush);

    // While storage still refuses, the stash is left for a later page.
    assert_eq!(driver.new_tab().text(), "wait(2)\n");
    driver.tab.profile.write_error.set(None);
    let next = driver.new_tab();
    let media: Vec<_> = next.document().media.files().map(|(_, bytes)| bytes.to_vec()).collect();
    assert_eq!(media, [picture]);
}

#[test]
fn a_stash_never_overwrites_another_tabs_work() {
    let mut first = saved();
    let mut second = first.new_tab();
    close_after_typing(&mut first, "wait(3)\n");
    types(&mut second, "wait(4)\n");
    let next = second.settle().new_tab();
    assert_eq!(next.text(), "wait(4)\n");
    assert_eq!(stored_projects(&next), 2);
    assert!(next.messages()[0].contains("Both versions are kept"));
}

#[test]
fn a_page_that_was_only_hidden_takes_its_stash_back() {
    let mut driver = saved();
    close_after_typing(&mut driver, "wait(3)\n");
    assert_eq!(driver.tab.profile.stash.borrow().len(), 1);
    assert!(driver.settle().tab.profile.stash.borrow().is_empty());
}

#[test]
fn leaving_asks_first_if_the_work_cannot_be_stashed() {
    let mut driver = saved();
    driver.tab.profile.is_stash_full.set(true);
    close_after_typing(&mut driver, "wait(3)\n");
    assert!(driver.tab.is_leaving_guarded.get());
    assert!(!driver.settle().tab.is_leaving_guarded.get());
}

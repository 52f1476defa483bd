//! Keeps every project in the browser's storage, and never overwrites what it has not seen.

mod parcels;
mod saver;
mod shelf;
mod store;

use std::rc::Rc;

use runaway_project::{Document, Edit, file, link};
use runaway_words::tr;

pub use saver::{Keeper, Record, Saving};
pub use shelf::{Card, Point, Task};

use crate::Platform;
use crate::actions::{Action, Origin};
use crate::editor::{Editor, Launch};
use crate::notices::Notice;
use crate::site::{self, Site};
use crate::view::Inbox;

/// The preference that holds the id of the project to reopen.
const LAST_PROJECT: &str = "project";

pub fn shown_name(name: &str) -> String {
    if name.trim().is_empty() {
        tr!("keep-untitled")
    } else {
        name.chars().take(80).filter(|letter| !letter.is_control()).collect()
    }
}

/// A file of this site, as a copy that is named after it.
pub fn opened_copy(path: &str, fetched: Result<Vec<u8>, String>) -> Result<Action, Notice> {
    let file_name = path.split(['?', '#']).next().unwrap_or(path);
    let bytes = fetched.map_err(|reason| Notice::cannot_open(path, &reason))?;
    let mut document =
        crate::course::open_file(file_name, &bytes).map_err(|fault| Notice::cannot_open(path, &fault))?;
    if !file_name.ends_with(file::ENDING) && document.lesson.is_none() {
        document.name = site::title(file_name);
        // A starter is about its main script. The functions that it leans on wait to be opened.
        let functions = document
            .program
            .blocks
            .iter()
            .filter(|block| matches!(block.statement(), runaway_program::Statement::Def { .. }));
        document.folded = functions.map(|block| block.id).collect();
    }
    Ok(Action::Open(Box::new(document), Origin::Copy))
}

/// `None` if the fragment is not a share link.
pub fn opened_link(fragment: &str) -> Option<Result<Action, Notice>> {
    let opened = link::open(fragment)?.map_err(|fault| Notice::plain(fault.to_string()));
    Some(opened.map(|document| Action::Open(Box::new(document), Origin::Link)))
}

/// Finds the first project to show: the one that the address asks for, or else the last one, or else a new one.
pub async fn start(platform: Rc<dyn Platform>, inbox: Inbox, launch: Launch) {
    let asked_for = launch.open.as_ref().map(|path| (path, platform.fetch(path)));
    inbox.post(match Site::fetch(&*platform).await {
        Ok(site) => Action::SiteListed(site),
        Err(reason) => Action::Notify(Notice::plain(tr!("notice-no-models", reason = reason))),
    });
    let asked_for = match asked_for {
        Some((path, arriving)) => Some(opened_copy(path, arriving.await)),
        None => opened_link(&launch.fragment),
    };
    match asked_for {
        Some(Ok(opened)) => return inbox.post(opened),
        Some(Err(notice)) => inbox.post(Action::Notify(notice)),
        None => {}
    }
    if !shelf::reopen(&*platform, &inbox).await {
        inbox.post(Action::Open(Box::<Document>::default(), Origin::Copy));
    }
}

impl Editor {
    /// Starts storing the project if it has changed, at once if `now`, and otherwise at a pace that a drag can bear.
    pub(crate) fn save(&mut self, now: bool) {
        if let Some(wait) = self.keeper.save(&self.workspace, now) {
            self.context.request_repaint_after_secs(wait as f32 / 1000.0);
        }
    }

    pub(crate) fn keep(&mut self, task: Task) {
        let open = self.keeper.open_record();
        match &task {
            Task::Rename(id, name) if *id == open.id() => _ = self.change(Edit::Rename(name.clone()), None),
            Task::SetDeleted(id, true) if *id == open.id() => {
                self.apply(Action::Open(Box::default(), Origin::Copy));
            }
            _ => {}
        }
        self.save(true);
        self.platform.spawn(Box::pin(task.run(self.platform.clone(), self.inbox.clone(), open)));
    }
}

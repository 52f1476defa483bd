//! Finds the first project to show.

use runaway_platform::Platform;
use runaway_project::Document;
use runaway_storage::Storage;
use runaway_words::tr;

use super::opening::Opening;
use super::{LAST_PROJECT, Outcome};
use crate::effect::Notice;
use crate::site::Site;

/// What the page's address asks for.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// A project or text program on this site, to open as a copy.
    pub open: Option<String>,
    /// What follows the `#`, which may be a shared project.
    pub fragment: String,
    /// Fixes the seed of every run.
    pub seed: Option<u64>,
}

/// Opens the project that the address asks for, or else the last one, or else a new one.
pub(super) async fn start(launch: Launch, platform: Platform, storage: Storage) -> Vec<Outcome> {
    let fetching = launch.open.as_ref().map(|path| (path, platform.network.fetch(path)));
    let mut outcomes = vec![match Site::fetch(&*platform.network).await {
        Ok(site) => Outcome::Site(site),
        Err(failure) => {
            Outcome::Notice(Notice::plain(tr!("notice-no-models", reason = failure.to_string())))
        }
    }];
    if storage.store_stashed().await {
        outcomes.push(Outcome::Notice(Notice::plain(tr!("keep-clash"))));
    }
    let asked_for = match fetching {
        Some((path, arriving)) => Some(Opening::from_site(path, arriving.await)),
        None => Opening::from_link(&launch.fragment),
    };
    outcomes.extend(asked_for.map(Outcome::from));

    let has_project =
        |outcomes: &[Outcome]| outcomes.iter().any(|outcome| matches!(outcome, Outcome::Open(_)));
    if !has_project(&outcomes) {
        outcomes.extend(reopen(&storage, platform.page.preference(LAST_PROJECT)).await);
    }
    if !has_project(&outcomes) {
        outcomes.push(Outcome::Open(Box::new(Opening::copy(Document::default()))));
    }
    outcomes
}

/// The project that this tab or browser had last, or else the newest. If storage cannot be read,
/// the first edit finds that out and says so.
async fn reopen(storage: &Storage, last: Option<String>) -> Vec<Outcome> {
    let mut list = storage.list().await.unwrap_or_default();
    list.retain(|project| !project.is_deleted);
    let remembered = list.iter().find(|project| Some(project.id.to_string()) == last);
    match remembered.or(list.first()) {
        Some(project) => {
            storage.open(&project.id).await.map(Outcome::of_stored).unwrap_or_default()
        }
        None => Vec::new(),
    }
}

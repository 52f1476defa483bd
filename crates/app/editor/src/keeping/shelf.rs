//! The stored projects as a list, and what can be done to one that is not open.

use std::collections::BTreeMap;
use std::rc::Rc;

use runaway_project::file::{self, FileFault};
use runaway_project::{Document, Edit};
use runaway_words::tr;

use super::parcels::Parcels;
use super::store::{self, DAMAGED, FILE, LABEL, Label, PARCEL, PICTURE, POINT, PREVIOUS, get, key};
use super::{LAST_PROJECT, Record, shown_name};
use crate::actions::{Action, Origin};
use crate::notices::Notice;
use crate::panels::dialogs::Dialog;
use crate::view::Inbox;
use crate::{Batch, Platform, Refused};

/// A project in the list.
#[derive(Clone, Debug)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub changed: u64,
    pub is_deleted: bool,
    pub is_open: bool,
    pub picture: Option<String>,
}

/// An earlier version of the open project.
#[derive(Clone, Debug)]
pub struct Point {
    pub date: u64,
    pub document: Box<Document>,
}

/// Each names a project by its id.
#[derive(Clone, Debug)]
pub enum Task {
    List,
    ListPoints,
    Open(String),
    Rename(String, String),
    Duplicate(String),
    /// A deleted project stays in the list's bin, and can be brought back.
    SetDeleted(String, bool),
    /// Empties one project out of the bin.
    Erase(String),
}

impl Point {
    pub fn restore(&self, current: &Document) -> Edit {
        Edit::Restore(Box::new(Document { name: current.name.clone(), ..(*self.document).clone() }))
    }
}

impl Task {
    /// `open` is the project that was open when the task was asked for.
    pub(super) async fn run(self, platform: Rc<dyn Platform>, inbox: Inbox, open: Rc<Record>) {
        open.settled().await;
        if self.perform(&*platform, &inbox, &open.id()).await.is_err() {
            inbox.post(Action::Say(tr!("keep-task-failed")));
        }
    }

    async fn perform(self, platform: &dyn Platform, inbox: &Inbox, open: &str) -> Result<(), Refused> {
        let mut still_open = open;
        match &self {
            Self::List => {}
            Self::ListPoints => {
                let parcels = Parcels::fetch(platform, open).await?;
                let point = |(key, json): (String, String)| {
                    Some(Point {
                        date: key.rsplit('/').next()?.parse().ok()?,
                        document: Box::new(parcels.read(&json).ok()?),
                    })
                };
                let stored = platform.read(&key(POINT, open)).await?;
                inbox.post(Action::Ask(Dialog::RestorePoints(stored.into_iter().rev().filter_map(point).collect())));
                return Ok(());
            }
            Self::Open(id) if id == open => return Ok(()),
            Self::Open(id) => return open_stored(platform, inbox, id).await.map(drop),
            Self::Rename(id, _) if id == open => {}
            Self::Rename(id, name) => copy(platform, id, id, |_| name.clone()).await?,
            Self::Duplicate(id) => {
                copy(platform, id, &store::new_id(platform), |old| tr!("keep-copy-name", name = shown_name(old)))
                    .await?;
            }
            Self::SetDeleted(id, deleted) => {
                let seen = get(platform, &key(LABEL, id)).await?;
                let (batch, _) =
                    Label { deleted: *deleted, ..Label::parse(seen.as_deref()) }.replace(platform, id, seen);
                platform.write(batch).await?;
                still_open = if id == open { "" } else { open };
            }
            Self::Erase(id) => {
                let mut deletes = [LABEL, FILE, PREVIOUS, PICTURE].map(|kind| key(kind, id)).to_vec();
                for kind in [POINT, DAMAGED, PARCEL] {
                    deletes.extend(platform.read(&key(kind, id)).await?.into_iter().map(|(key, _)| key));
                }
                let seen = get(platform, &key(LABEL, id)).await?;
                if Label::parse(seen.as_deref()).deleted {
                    platform.write(Batch { guard: Some((key(LABEL, id), seen)), puts: Vec::new(), deletes }).await?;
                }
            }
        }
        inbox.post(Action::Ask(Dialog::projects(cards(platform, still_open).await?)));
        Ok(())
    }
}

/// The most recently changed first.
async fn cards(platform: &dyn Platform, open: &str) -> Result<Vec<Card>, Refused> {
    let mut pictures: BTreeMap<_, _> = platform.read(PICTURE).await?.into_iter().collect();
    let card = |(label_key, json): (String, String)| {
        let (id, label) = (label_key[LABEL.len()..].to_owned(), Label::parse(Some(&json)));
        let picture = pictures.remove(&key(PICTURE, &id));
        Card { is_open: id == open, id, name: label.name, changed: label.changed, is_deleted: label.deleted, picture }
    };
    let mut cards: Vec<_> = platform.read(LABEL).await?.into_iter().map(card).collect();
    cards.sort_by_key(|card| std::cmp::Reverse(card.changed));
    Ok(cards)
}

/// Stores project `from` as project `to`, under a new name.
async fn copy(platform: &dyn Platform, from: &str, to: &str, rename: impl Fn(&str) -> String) -> Result<(), Refused> {
    let seen = get(platform, &key(LABEL, to)).await?;
    let stored = get(platform, &key(FILE, from)).await?;
    let mut parcels = Parcels::fetch(platform, from).await?;
    let mut document = stored.and_then(|json| parcels.read(&json).ok()).ok_or(Refused::Unavailable)?;
    document.name = rename(&document.name);
    let label = Label { name: document.name.clone(), changed: platform.date(), ..Label::parse(seen.as_deref()) };
    let (mut batch, _) = label.replace(platform, to, seen);
    if from != to {
        parcels.note_none_stored();
    }
    let stored = parcels.write(&document, platform);
    batch.puts.extend(parcels.puts(&stored, to));
    batch.puts.push((key(FILE, to), stored));
    batch.puts.extend(get(platform, &key(PICTURE, from)).await?.map(|picture| (key(PICTURE, to), picture)));
    platform.write(batch).await
}

/// Opens the project that this tab or browser had last, or else the newest. Returns whether there was one.
pub(super) async fn reopen(platform: &dyn Platform, inbox: &Inbox) -> bool {
    let last = platform.preference(LAST_PROJECT).unwrap_or_default();
    let Ok(mut cards) = cards(platform, &last).await else { return false };
    cards.retain(|card| !card.is_deleted);
    match cards.iter().find(|card| card.is_open).or(cards.first()) {
        Some(card) => open_stored(platform, inbox, &card.id).await == Ok(true),
        None => false,
    }
}

/// If the newest version is damaged, opens the last good one instead, and keeps the damaged one.
async fn open_stored(platform: &dyn Platform, inbox: &Inbox, id: &str) -> Result<bool, Refused> {
    // The label first: if another tab writes between these reads, the next save here is a clash and not a loss.
    let seen = get(platform, &key(LABEL, id)).await?;
    let newest = get(platform, &key(FILE, id)).await?.unwrap_or_default();
    let (name, parcels) = (shown_name(&Label::parse(seen.as_deref()).name), Parcels::fetch(platform, id).await?);
    let open = |document, label, json| {
        inbox.post(Action::Open(
            Box::new(document),
            Origin::Stored(Record::new(id.to_owned(), label, Some(json), parcels.clone())),
        ));
    };
    let fault = match parcels.read(&newest) {
        Ok(document) => {
            open(document, seen, newest);
            return Ok(true);
        }
        Err(fault) => fault,
    };

    let mut earlier = Vec::new();
    // A newer Runaway's project is not damaged, and must be left as it is.
    if !matches!(fault, FileFault::Newer { .. }) {
        earlier.extend(get(platform, &key(PREVIOUS, id)).await?);
        earlier.extend(platform.read(&key(POINT, id)).await?.into_iter().rev().map(|(_, json)| json));
    }
    let offered = Some((file::file_name(&tr!("keep-damaged-name", name = name), file::ENDING), newest.as_str().into()));
    let Some((document, json)) = earlier.into_iter().find_map(|json| Some((parcels.read(&json).ok()?, json))) else {
        inbox.post(Action::Notify(Notice { file: offered, ..Notice::cannot_open(&name, &fault) }));
        return Ok(false);
    };
    let (mut batch, label) = Label::parse(seen.as_deref()).replace(platform, id, seen);
    batch.puts.extend([(format!("{DAMAGED}{id}/{:016}", platform.date()), newest), (key(FILE, id), json.clone())]);
    match platform.write(batch).await {
        Ok(()) => open(document, Some(label), json),
        // The damaged version could not be put aside, so nothing may be written over it.
        Err(_) => inbox.post(Action::Open(Box::new(document), Origin::Copy)),
    }
    inbox.post(Action::Notify(Notice { message: tr!("keep-recovered", name = name), file: offered }));
    Ok(true)
}

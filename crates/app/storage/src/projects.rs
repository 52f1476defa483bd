//! The stored projects as a list, and what can be done to one that is not open.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use runaway_platform::{Batch, StoreError};
use runaway_project::file::{self, FileFault};
use runaway_project::{Document, Edit, Project, Tie};

use crate::autosave::Destination;
use crate::blobs::Blobs;
use crate::layout::{Kind, Label, ProjectId, Storage};
use crate::record::Record;

/// A project in the list.
#[derive(Clone, Debug)]
pub struct ProjectSummary {
    pub id: ProjectId,
    pub name: String,
    /// In milliseconds since 1970.
    pub changed: u64,
    /// It is in the bin, and can be brought back.
    pub is_deleted: bool,
    /// A data URL.
    pub picture: Option<String>,
}

/// An earlier version of a project.
#[derive(Clone, Debug)]
pub struct RestorePoint {
    pub date: u64,
    pub document: Document,
}

/// What was found of a project.
pub enum Opened {
    Whole(Document, Destination),
    /// Its newest file is damaged, so this is the last good one.
    Recovered {
        document: Document,
        destination: Destination,
        name: String,
        damaged_file: String,
    },
    /// No version of it can be read, and all of them are left as they are.
    Unreadable {
        name: String,
        fault: FileFault,
        damaged_file: String,
    },
}

impl Storage {
    /// The most recently changed first.
    pub async fn list(&self) -> Result<Vec<ProjectSummary>, StoreError> {
        let pictures = self.store.read(Kind::Picture.prefix()).await?;
        let mut pictures: BTreeMap<_, _> = pictures.into_iter().collect();
        let mut list = Vec::new();
        for (key, json) in self.store.read(Kind::Label.prefix()).await? {
            let id = ProjectId(key[Kind::Label.prefix().len()..].to_owned());
            let Label { name, changed, deleted, .. } = Label::parse(Some(&json));
            let picture = pictures.remove(&Kind::Picture.key(&id));
            list.push(ProjectSummary { id, name, changed, is_deleted: deleted, picture });
        }
        list.sort_by_key(|project| Reverse(project.changed));
        Ok(list)
    }

    /// The newest first.
    pub async fn restore_points(&self, id: &ProjectId) -> Result<Vec<RestorePoint>, StoreError> {
        let blobs = Blobs::fetch(self, id).await?;
        let point = |(key, json): (String, String)| {
            let date = key.rsplit('/').next()?.parse().ok()?;
            Some(RestorePoint { date, document: blobs.read(&json).ok()? })
        };
        let stored = self.store.read(&Kind::RestorePoint.key(id)).await?;
        Ok(stored.into_iter().rev().filter_map(point).collect())
    }

    /// As a file that stands on its own. One that cannot be read is given as it is stored.
    pub async fn file(&self, id: &ProjectId) -> Result<String, StoreError> {
        let stored = self.get(Kind::File, id).await?.unwrap_or_default();
        Ok(Blobs::fetch(self, id).await?.whole(&stored))
    }

    /// The projects that are tied to logs, those in the bin too.
    pub async fn ties(&self) -> Result<Vec<(ProjectId, Tie)>, StoreError> {
        let prefix = Kind::File.prefix();
        let tie = |(key, json): (String, String)| {
            Some((ProjectId(key[prefix.len()..].to_owned()), file::read_tie(&json)?))
        };
        Ok(self.store.read(prefix).await?.into_iter().filter_map(tie).collect())
    }

    /// Stores a new project without opening it.
    pub async fn add(&self, document: Document) -> Result<(), StoreError> {
        let id = ProjectId(self.new_id());
        self.store.write(self.batch(&id, &Project::new(document), Blobs::default(), None)).await
    }

    pub async fn rename(&self, id: &ProjectId, name: &str) -> Result<(), StoreError> {
        self.copy(id, id, |_| name.to_owned()).await
    }

    /// `rename` makes the copy's name from the original's.
    pub async fn duplicate(
        &self,
        id: &ProjectId,
        rename: impl Fn(&str) -> String,
    ) -> Result<(), StoreError> {
        self.copy(id, &ProjectId(self.new_id()), rename).await
    }

    /// Puts a project in the bin, or brings it back.
    pub async fn set_deleted(&self, id: &ProjectId, deleted: bool) -> Result<(), StoreError> {
        let seen = self.get(Kind::Label, id).await?;
        let label = Label { deleted, ..Label::parse(seen.as_deref()) };
        let (batch, _) = self.relabel(id, label, seen);
        self.store.write(batch).await
    }

    /// Empties a project out of the bin. One that another tab has brought back is left alone.
    pub async fn erase(&self, id: &ProjectId) -> Result<(), StoreError> {
        let singles = [Kind::Label, Kind::File, Kind::Previous, Kind::Picture];
        let mut deletes = singles.map(|kind| kind.key(id)).to_vec();
        for kind in [Kind::RestorePoint, Kind::Damaged, Kind::Blob] {
            let entries = self.store.read(&kind.key(id)).await?;
            deletes.extend(entries.into_iter().map(|(key, _)| key));
        }
        let seen = self.get(Kind::Label, id).await?;
        if !Label::parse(seen.as_deref()).deleted {
            return Ok(());
        }
        let guard = Some((Kind::Label.key(id), seen));
        self.store.write(Batch { guard, puts: Vec::new(), deletes }).await
    }

    /// If the newest version is damaged, opens the last good one, and keeps the damaged one.
    pub async fn open(&self, id: &ProjectId) -> Result<Opened, StoreError> {
        // The label first: if another tab writes between these reads, the next save here is a
        // conflict and not a loss.
        let seen = self.get(Kind::Label, id).await?;
        let newest = self.get(Kind::File, id).await?.unwrap_or_default();
        let blobs = Blobs::fetch(self, id).await?;
        let stored = |label, file| {
            Destination::Stored(Record::new(id.clone(), label, Some(file), blobs.clone()))
        };
        let fault = match blobs.read(&newest) {
            Ok(document) => return Ok(Opened::Whole(document, stored(seen, newest))),
            Err(fault) => fault,
        };

        let label = Label::parse(seen.as_deref());
        let name = label.name.clone();
        // A newer Runaway's project is not damaged, and must be left as it is.
        let is_newer = matches!(fault, FileFault::Newer { .. });
        let earlier = if is_newer { Vec::new() } else { self.earlier_files(id).await? };
        let readable = earlier.into_iter().find_map(|file| Some((blobs.read(&file).ok()?, file)));
        let Some((document, file)) = readable else {
            return Ok(Opened::Unreadable { name, fault, damaged_file: newest });
        };

        let (mut batch, label) = self.relabel(id, label, seen);
        batch.puts.push((Kind::Damaged.dated_key(id, self.clock.date()), newest.clone()));
        batch.puts.push((Kind::File.key(id), file.clone()));
        let destination = match self.store.write(batch).await {
            Ok(()) => stored(Some(label), file),
            // The damaged version could not be put aside, so nothing may be written over it.
            Err(_) => Destination::NewIfChanged,
        };
        Ok(Opened::Recovered { document, destination, name, damaged_file: newest })
    }

    /// The newest first.
    async fn earlier_files(&self, id: &ProjectId) -> Result<Vec<String>, StoreError> {
        let previous = self.get(Kind::Previous, id).await?;
        let points = self.store.read(&Kind::RestorePoint.key(id)).await?;
        Ok(previous.into_iter().chain(points.into_iter().rev().map(|(_, file)| file)).collect())
    }

    /// Stores project `from` as project `to`, under a new name.
    async fn copy(
        &self,
        from: &ProjectId,
        to: &ProjectId,
        rename: impl Fn(&str) -> String,
    ) -> Result<(), StoreError> {
        let seen = self.get(Kind::Label, to).await?;
        let stored = self.get(Kind::File, from).await?;
        let mut blobs = Blobs::fetch(self, from).await?;
        let stored = stored.ok_or(StoreError::Unavailable)?;
        let document = blobs.read(&stored).map_err(|_| StoreError::Unavailable)?;
        let name = rename(&document.name);
        // A shared project's new name must reach its log. A copy of one is shared with nobody.
        let mut project = match file::read_tie(&stored).filter(|_| from == to) {
            Some(tie) => Project::tied(document, Project::random_author(self.clock.random()), tie),
            None => Project::new(document),
        };
        project.apply(Edit::Rename(name), None).map_err(|_| StoreError::Unavailable)?;

        if from != to {
            blobs.note_none_stored();
        }
        let mut batch = self.batch(to, &project, blobs, seen);
        if let Some(picture) = self.get(Kind::Picture, from).await? {
            batch.puts.push((Kind::Picture.key(to), picture));
        }
        self.store.write(batch).await
    }

    /// What stores a project that is not open. `seen` is its label.
    fn batch(
        &self,
        id: &ProjectId,
        project: &Project,
        mut blobs: Blobs,
        seen: Option<String>,
    ) -> Batch {
        let label = Label {
            name: project.document().name.clone(),
            changed: self.clock.date(),
            ..Label::parse(seen.as_deref())
        };
        let (mut batch, _) = self.relabel(id, label, seen);
        let stored = blobs.write(project, self);
        batch.puts.extend(blobs.puts(&stored, id));
        batch.puts.push((Kind::File.key(id), stored));
        batch
    }
}

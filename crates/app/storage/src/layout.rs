//! How projects lie in a store. Every key is `KIND/ID`, or `KIND/ID/NAME` for a kind that a project
//! has many of.

use std::fmt;
use std::rc::Rc;

use runaway_platform::{Batch, Clock, Store, StoreError};
use serde::{Deserialize, Serialize};

const MOST_RESTORE_POINTS: usize = 24;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProjectId(pub(crate) String);

impl fmt::Display for ProjectId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    /// A project's [`Label`]. Every write is guarded by it, so two tabs cannot both change one
    /// project.
    Label,
    /// The project, as a `.runaway` file.
    File,
    /// The file as it was one save earlier.
    Previous,
    Picture,
    /// An earlier file, by its date.
    RestorePoint,
    /// A file that could not be read, by the date that it was found.
    Damaged,
    /// A large file that the project carries, which its other keys name by an id.
    Blob,
}

impl Kind {
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Label => "label/",
            Self::File => "file/",
            Self::Previous => "previous/",
            Self::Picture => "picture/",
            Self::RestorePoint => "point/",
            Self::Damaged => "damaged/",
            Self::Blob => "parcel/",
        }
    }

    pub fn key(self, id: &ProjectId) -> String {
        format!("{}{id}", self.prefix())
    }

    pub fn dated_key(self, id: &ProjectId, date: u64) -> String {
        format!("{}/{date:016}", self.key(id))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Label {
    pub name: String,
    /// When it was last changed, in milliseconds since 1970.
    pub changed: u64,
    /// New at every write.
    pub token: String,
    pub deleted: bool,
    /// The dates of its restore points, oldest first.
    pub points: Vec<u64>,
}

impl Label {
    /// A label that cannot be read is blank, which loses nothing but the project's place in the
    /// list.
    pub fn parse(stored: Option<&str>) -> Self {
        stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    /// Notes a new restore point. Once there are too many, gives one to delete, so that older ones
    /// lie further apart.
    pub fn add_point(&mut self, date: u64) -> Option<u64> {
        self.points.push(date);
        if self.points.len() <= MOST_RESTORE_POINTS {
            return None;
        }
        let crowding = |&index: &usize| {
            let gap = self.points[index + 1].saturating_sub(self.points[index - 1]);
            let age = date.saturating_sub(self.points[index]);
            gap * 1000 / (age + 1)
        };
        let spare = (1..self.points.len() - 1).min_by_key(crowding)?;
        Some(self.points.remove(spare))
    }
}

/// The stored projects.
#[derive(Clone)]
pub struct Storage {
    pub(crate) store: Rc<dyn Store>,
    pub(crate) clock: Rc<dyn Clock>,
}

impl Storage {
    pub fn new(store: Rc<dyn Store>, clock: Rc<dyn Clock>) -> Self {
        Self { store, clock }
    }

    /// Of one length, so that no id is the start of another.
    pub(crate) fn new_id(&self) -> String {
        format!("{:016x}", self.clock.random())
    }

    pub(crate) async fn get(
        &self,
        kind: Kind,
        id: &ProjectId,
    ) -> Result<Option<String>, StoreError> {
        let key = kind.key(id);
        let entries = self.store.read(&key).await?;
        Ok(entries.into_iter().find(|(found, _)| *found == key).map(|(_, value)| value))
    }

    /// A batch that stores `label`, provided that `seen` is still the one there. Gives the label as
    /// it will be stored too.
    pub(crate) fn relabel(
        &self,
        id: &ProjectId,
        label: Label,
        seen: Option<String>,
    ) -> (Batch, String) {
        let label = Label { token: self.new_id(), ..label };
        // Strings and numbers always serialise.
        let json = serde_json::to_string(&label).unwrap_or_default();
        let batch = Batch {
            guard: Some((Kind::Label.key(id), seen)),
            puts: vec![(Kind::Label.key(id), json.clone())],
            deletes: Vec::new(),
        };
        (batch, json)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restore_points_thin_out_with_age_and_keep_both_ends() {
        let mut label = Label::default();
        for minute in 1..=1000 {
            label.add_point(minute * 60_000);
        }
        let points = &label.points;
        let gaps: Vec<_> = points.windows(2).map(|pair| (pair[1] - pair[0]) / 60_000).collect();
        assert_eq!(points.len(), MOST_RESTORE_POINTS);
        assert_eq!([points[0], points[points.len() - 1]], [60_000, 60_000_000]);
        assert!(gaps[0] > 100 && gaps[gaps.len() - 1] == 1, "{gaps:?}");
    }
}

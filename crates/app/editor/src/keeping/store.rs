//! How projects lie in storage. Every key is `KIND/ID`, and a restore point's is `point/ID/DATE`.

use serde::{Deserialize, Serialize};

use crate::{Batch, Platform, Refused};

/// A project's [`Label`]. Every write is guarded by it, so two tabs cannot both change one project.
pub const LABEL: &str = "label/";
/// The project, as a `.runaway` file.
pub const FILE: &str = "file/";
/// The file as it was one save earlier.
pub const PREVIOUS: &str = "previous/";
/// A file that could not be read, kept as it was found.
pub const DAMAGED: &str = "damaged/";
/// A large file of one of the project's models, which its other keys name by an id: `parcel/ID/ITS ID`.
pub const PARCEL: &str = "parcel/";
pub const PICTURE: &str = "picture/";
pub const POINT: &str = "point/";

const MOST_POINTS: usize = 24;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    pub name: String,
    /// When it was last changed, in milliseconds since 1970.
    pub changed: u64,
    /// New at every write.
    pub token: String,
    pub deleted: bool,
    /// The dates of its restore points, oldest first.
    pub points: Vec<u64>,
}

pub fn key(kind: &str, id: &str) -> String {
    format!("{kind}{id}")
}

pub fn point_key(id: &str, date: u64) -> String {
    format!("{POINT}{id}/{date:016}")
}

/// Of one length, so that no id is the start of another.
pub fn new_id(platform: &dyn Platform) -> String {
    format!("{:016x}", platform.random())
}

pub async fn get(platform: &dyn Platform, key: &str) -> Result<Option<String>, Refused> {
    Ok(platform.read(key).await?.into_iter().find(|(found, _)| found == key).map(|(_, value)| value))
}

impl Label {
    /// A label that cannot be read is blank, which loses nothing but the project's place in the list.
    pub fn parse(stored: Option<&str>) -> Self {
        stored.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    /// A batch that stores this label, provided that `seen` is still the one there. Gives the label as stored too.
    pub fn replace(mut self, platform: &dyn Platform, id: &str, seen: Option<String>) -> (Batch, String) {
        self.token = new_id(platform);
        let json = serde_json::to_string(&self).unwrap_or_default();
        (
            Batch {
                guard: Some((key(LABEL, id), seen)),
                puts: vec![(key(LABEL, id), json.clone())],
                deletes: Vec::new(),
            },
            json,
        )
    }

    /// Notes a new restore point. Once there are too many, gives one to delete, so that older ones lie further apart.
    pub fn add_point(&mut self, date: u64) -> Option<u64> {
        self.points.push(date);
        let crowding = |&index: &usize| {
            self.points[index + 1].saturating_sub(self.points[index - 1]) * 1000
                / (date.saturating_sub(self.points[index]) + 1)
        };
        let spare = (1..self.points.len() - 1).min_by_key(crowding).filter(|_| self.points.len() > MOST_POINTS)?;
        Some(self.points.remove(spare))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restore_points_thin_out_with_age_and_keep_both_ends() {
        let mut label = Label::default();
        (1..=1000).for_each(|minute| _ = label.add_point(minute * 60_000));
        let gaps: Vec<_> = label.points.windows(2).map(|pair| (pair[1] - pair[0]) / 60_000).collect();
        assert_eq!(
            (label.points.len(), label.points[0], label.points[MOST_POINTS - 1]),
            (MOST_POINTS, 60_000, 60_000_000)
        );
        assert!(gaps[0] > 100 && gaps[gaps.len() - 1] == 1, "{gaps:?}");
    }
}

//! All of a browser's projects as a zip of project files, and back.

use std::collections::BTreeSet;

use runaway_codecs::{Codecs, Failure, File as Entry, Reply, Request};
use runaway_model::Folder;
use runaway_platform::{File, StoreError};
use runaway_program::limits;
use runaway_project::file::{self, FileFault};
use runaway_storage::{Storage, Unsaved, display_name};
use runaway_words::tr;

/// A tenth less than the page takes in at once, since a zip can be larger than its files.
const MOST_BYTES: usize = limits::FILE_BYTES / 10 * 9;

/// Every project but those in the bin. The newest is last, so it is the one that is left open when
/// they are opened in turn.
pub(super) async fn gather(
    storage: &Storage,
    unsaved: Vec<Unsaved>,
) -> Result<Vec<Entry>, StoreError> {
    let mut projects = Vec::new();
    for project in storage.list().await?.iter().rev().filter(|project| !project.is_deleted) {
        projects.push((display_name(&project.name), storage.file(&project.id).await?));
    }
    projects.extend(unsaved.into_iter().map(|work| (work.name, work.file.to_string())));

    let mut taken = BTreeSet::new();
    let entry = |(name, content): (String, String)| {
        let mut path = file::file_name(&name, file::ENDING);
        let mut count = 1;
        // Most computers take names that differ only in case for one file.
        while !taken.insert(path.to_lowercase()) {
            count += 1;
            path = file::file_name(&name, &format!("{count}.{}", file::ENDING));
        }
        Entry { path, bytes: content.into_bytes() }
    };
    Ok(projects.into_iter().map(entry).collect())
}

/// One zip, or as many as it takes for each to be small enough to open again.
pub(super) fn pack(entries: Vec<Entry>, codecs: &Codecs) -> Option<Vec<File>> {
    let zip = |(index, group): (usize, Vec<Entry>)| {
        let Ok(Reply::Bytes(bytes)) = codecs(&Request::Zip(group)) else { return None };
        let ending = if index == 0 { "zip".to_owned() } else { format!("{}.zip", index + 1) };
        Some((file::file_name(&tr!("projects-title"), &ending), bytes))
    };
    in_groups(entries, MOST_BYTES).into_iter().enumerate().map(zip).collect()
}

fn in_groups(entries: Vec<Entry>, most_bytes: usize) -> Vec<Vec<Entry>> {
    let mut groups: Vec<Vec<Entry>> = Vec::new();
    let mut filled = 0;
    for entry in entries {
        filled += entry.bytes.len();
        match groups.last_mut() {
            Some(group) if filled <= most_bytes => group.push(entry),
            _ => {
                filled = entry.bytes.len();
                groups.push(vec![entry]);
            }
        }
    }
    groups
}

/// The project files in a zip. `None` if it has none, or if it is a model's.
pub fn unpack((name, bytes): &File, codecs: &Codecs) -> Option<Result<Vec<Entry>, FileFault>> {
    if !Folder::ends_in(name, "zip") {
        return None;
    }
    let unzip =
        |endings| codecs(&Request::Unzip { bytes, endings, most_bytes: limits::FILE_BYTES });
    let mut projects = match unzip(vec![file::ENDING]) {
        Ok(Reply::Files(projects)) => projects,
        Err(Failure::TooLarge) => return Some(Err(file::too_large())),
        _ => return None,
    };
    // macOS adds a file of its own beside each.
    projects.retain(|project| !project.path.starts_with("__MACOSX/"));
    let has_no_model =
        || matches!(unzip(Folder::ENDINGS.into()), Ok(Reply::Files(pieces)) if pieces.is_empty());
    (!projects.is_empty() && has_no_model()).then_some(Ok(projects))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_zip_holds_more_than_can_be_opened_unless_one_project_does() {
        let entry = |size| Entry { path: String::new(), bytes: vec![0; size] };
        let groups = in_groups([4, 6, 1, 12, 3].map(entry).into(), 10);
        let sizes = |group: &Vec<Entry>| group.iter().map(|entry| entry.bytes.len()).collect();
        let sizes: Vec<Vec<_>> = groups.iter().map(sizes).collect();
        assert_eq!(sizes, [vec![4, 6], vec![1], vec![12], vec![3]]);
    }
}

//! The marks as a spreadsheet, and all of a class's work as a zip.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, UNIX_EPOCH};

use humantime::format_rfc3339_seconds;
use runaway_class_protocol::{ItemId, MemberId, Refusal, View, WorkId};
use runaway_codecs::{File, Reply, Request};
use runaway_editor::Editor;
use runaway_lesson::Lesson;
use runaway_platform::{Inbox, Platform};
use runaway_project::{Document, file};
use runaway_storage::display_name;
use runaway_tutoring::sheet;
use runaway_words::tr;

use crate::follower::Followers;
use crate::link::Link;
use crate::marks::Mark;
use crate::snapshot::{self, SharedBlobs};

/// A row for each student and hand-in, and one for each student who has none. Each lesson has a
/// column for each of its checks.
pub fn marks_csv(view: &View, marks: &BTreeMap<ItemId, Mark>) -> Vec<u8> {
    let mut lessons: Vec<&Lesson> = Vec::new();
    for mark in view.hand_ins.iter().filter_map(|hand_in| marks.get(&hand_in.id)) {
        match mark {
            Mark::Judged(lesson, _) if !lessons.contains(&&**lesson) => lessons.push(lesson),
            _ => {}
        }
    }
    let heads = [
        "marks-student",
        "class-column-project",
        "class-column-date",
        "class-column-tries",
        "marks-mark",
        "marks-hint",
        "class-column-note",
        "marks-points",
        "marks-out-of",
    ];
    let checks = lessons.iter().flat_map(|lesson| {
        lesson.checks.iter().map(|check| format!("{}: {}", lesson.title, check.label()))
    });
    let mut rows: Vec<Vec<_>> = vec![heads.map(|key| tr!(key)).into_iter().chain(checks).collect()];
    for student in &view.students {
        let own = view.hand_ins.iter().filter(|hand_in| hand_in.by.contains(&student.id));
        let count = rows.len();
        rows.extend(own.map(|hand_in| {
            let mark = marks.get(&hand_in.id);
            let mut cells = vec![
                student.name.clone(),
                display_name(&hand_in.name),
                format_rfc3339_seconds(UNIX_EPOCH + Duration::from_millis(hand_in.date))
                    .to_string(),
                hand_in.tries.to_string(),
                Mark::words(mark),
                mark.map_or("", Mark::hint).to_owned(),
                hand_in.note.clone().unwrap_or_default(),
            ];
            cells.extend(Mark::points(mark));
            cells.extend(lessons.iter().flat_map(|lesson| sheet::check_cells(lesson, mark)));
            cells
        }));
        if rows.len() == count {
            let mut row = vec![String::new(); rows[0].len()];
            (row[0], row[4]) = (student.name.clone(), tr!("class-mark-none"));
            rows.push(row);
        }
    }
    sheet::csv(&rows)
}

/// A name as one step of a path.
fn step(name: &str) -> String {
    file::file_name(name, "").trim_end_matches('.').to_owned()
}

/// A zip that is being gathered.
pub struct Archive {
    name: String,
    /// Each that is still to be read, with its path less the ending. The last is being read.
    works: Vec<(WorkId, String)>,
    hand_ins: Inbox<(String, Result<Document, Refusal>)>,
    awaited: usize,
    files: Vec<File>,
    taken: BTreeSet<String>,
    left_out: usize,
}

impl Archive {
    pub fn new(view: &View, csv: Vec<u8>, link: &Link, platform: &Platform) -> Self {
        let path = |folder: &str, members: &mut dyn Iterator<Item = MemberId>, name: &str| {
            let names = members.filter_map(|id| Some(step(&view.student(id)?.name)));
            let names = names.collect::<Vec<_>>().join(", ");
            format!("{}/{names} - {}", step(folder), step(&display_name(name)))
        };
        let hand_ins = Inbox::new(platform.tasks.clone());
        for hand_in in &view.hand_ins {
            let path =
                path(&tr!("class-folder-hand-ins"), &mut hand_in.by.iter().copied(), &hand_in.name);
            let fetching = snapshot::fetch_plain(link.clone(), hand_in.project.clone());
            hand_ins.spawn(async { (path, fetching.await) });
        }
        let works = view.works.iter().filter(|work| work.owner != MemberId::TUTOR);
        let folder = tr!("class-folder-projects");
        Self {
            name: file::file_name(&view.name, "zip"),
            works: works.map(|it| (it.id, path(&folder, &mut it.members(), &it.name))).collect(),
            hand_ins,
            awaited: view.hand_ins.len(),
            files: vec![File { path: file::file_name(&tr!("class-tab-marks"), "csv"), bytes: csv }],
            taken: BTreeSet::new(),
            left_out: 0,
        }
    }

    /// The log that it is reading.
    pub fn awaited(&self) -> Option<WorkId> {
        self.works.last().map(|&(work, _)| work)
    }

    fn add(&mut self, stem: &str, document: Option<&Document>) {
        let Some(document) = document else { return self.left_out += 1 };
        let mut path = format!("{stem}.{}", file::ENDING);
        let mut count = 1;
        // Most computers take names that differ only in case for one file.
        while !self.taken.insert(path.to_lowercase()) {
            count += 1;
            path = format!("{stem} {count}.{}", file::ENDING);
        }
        self.files.push(File { path, bytes: file::write(document).into() });
    }

    /// Returns whether it has everything.
    pub fn tick(&mut self, followers: &mut Followers) -> bool {
        for (stem, fetched) in self.hand_ins.take() {
            self.awaited -= 1;
            self.add(&stem, fetched.as_ref().ok());
        }
        while let Some(follower) =
            self.awaited().map(|it| followers.whole(it, SharedBlobs::default))
            && (follower.is_closed || follower.head().is_some())
            && let Some((_, stem)) = self.works.pop()
        {
            self.add(&stem, follower.head().map(|head| head.document));
        }
        self.awaited == 0 && self.works.is_empty()
    }

    /// Gives what to say of it.
    pub fn save(
        self,
        editor: &Editor,
        platform: &Platform,
    ) -> impl Future<Output = String> + use<> {
        let (codecs, downloads) = (editor.session().workspace.codecs(), platform.files.clone());
        let Self { name, files, left_out, .. } = self;
        async move {
            let count = files.len() - 1;
            let zipped = codecs.await.ok().and_then(|codecs| codecs(&Request::Zip(files)).ok());
            let Some(Reply::Bytes(bytes)) = zipped else { return tr!("projects-not-packed") };
            downloads.download(&name, &bytes);
            match left_out {
                0 => tr!("projects-packed", count = count),
                _ => tr!("class-packed-some", count = count, missing = left_out),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_no_path() {
        assert_eq!(
            ["../../etc", "C:\\x", "..", "nul"].map(step),
            ["etc", "C x", "project", "nul_"]
        );
    }
}

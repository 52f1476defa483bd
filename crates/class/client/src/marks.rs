//! Marks hand-ins as they come, in the tutor's page.

use std::collections::BTreeMap;
use std::rc::Rc;

use runaway_class_protocol::{HandIn, ItemId, Refusal, View};
use runaway_editor::{Editor, Marker};
use runaway_lesson::Lesson;
use runaway_platform::{Inbox, Platform};
use runaway_project::Document;
pub use runaway_tutoring::sheet::Mark;

use crate::link::Link;
use crate::outcome::explain;
use crate::snapshot;

pub(crate) struct Marks {
    platform: Platform,
    pub all: BTreeMap<ItemId, Mark>,
    /// The one that is being fetched or marked.
    current: Option<ItemId>,
    fetched: Inbox<Result<Document, Refusal>>,
    marker: Option<Marker>,
    /// What the marker is marking against.
    lesson: Option<Rc<Lesson>>,
}

impl Marks {
    pub fn new(platform: &Platform) -> Self {
        let fetched = Inbox::new(platform.tasks.clone());
        Self {
            platform: platform.clone(),
            all: BTreeMap::new(),
            current: None,
            fetched,
            marker: None,
            lesson: None,
        }
    }

    /// Does a frame's share of one hand-in. Returns whether it wants another at once.
    pub fn tick(&mut self, link: &Link, view: &View, editor: &Editor) -> bool {
        let mut mark = None;
        for fetched in self.fetched.take() {
            mark = self.begin(fetched, editor);
        }
        let report = self.marker.as_mut().and_then(Marker::work);
        let judged = self.lesson.clone().zip(report).map(|(lesson, it)| Mark::Judged(lesson, it));
        if let Some(mark) = mark.or(judged) {
            self.all.extend(self.current.take().map(|id| (id, mark)));
        }
        let is_unmarked = |hand_in: &&HandIn| !self.all.contains_key(&hand_in.id);
        // The newest first: last month's can wait.
        if self.current.is_none()
            && let Some(hand_in) = view.hand_ins.iter().rfind(is_unmarked)
        {
            self.current = Some(hand_in.id);
            let handout = view.handouts.iter().find(|it| Some(it.id) == hand_in.handout);
            let handout = handout.map(|it| snapshot::fetch_plain(link.clone(), it.project.clone()));
            let fetching = snapshot::fetch_plain(link.clone(), hand_in.project.clone());
            self.fetched.spawn(async {
                let mut document = fetching.await?;
                // The lesson as the tutor set it, whatever has become of the student's copy.
                if let Some(handout) = handout {
                    document.lesson = handout.await?.lesson;
                }
                Ok(document)
            });
        }
        self.marker.as_ref().is_some_and(Marker::is_working)
    }

    /// Gives the mark at once, if there is nothing to run.
    fn begin(&mut self, fetched: Result<Document, Refusal>, editor: &Editor) -> Option<Mark> {
        let document = match fetched {
            Ok(document) => document,
            Err(refusal) => return Some(Mark::Unreadable(explain(&refusal))),
        };
        let lesson = match document.lesson.as_deref().map(Lesson::read) {
            Some(Ok(lesson)) if lesson.making.is_none() => lesson,
            Some(Err(fault)) => return Some(Mark::Unreadable(fault.to_string())),
            Some(Ok(_)) | None => return Some(Mark::Open),
        };
        let new = || Marker::new(&self.platform, editor.session().workspace.site.clone());
        self.marker.get_or_insert_with(new).begin(document, &lesson);
        // A class's marks share one copy of it.
        self.lesson = self.lesson.take().filter(|last| **last == lesson).or(Some(Rc::new(lesson)));
        None
    }
}

//! Marks hand-ins as they come, in the tutor's page.

use std::collections::BTreeMap;

use runaway_class_protocol::{HandIn, ItemId, Refusal, View};
use runaway_editor::{Editor, Marker};
use runaway_lesson::Lesson;
use runaway_platform::{Inbox, Platform};
use runaway_project::Document;
use runaway_words::tr;

use crate::link::Link;
use crate::snapshot;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Passed,
    /// With the hint.
    NotYet(String),
    /// It is an answer to no lesson, so only the tutor can judge it.
    Open,
    Unreadable,
}

impl Mark {
    /// `None` is one that has yet to be marked.
    pub fn words(mark: Option<&Self>) -> String {
        tr!(match mark {
            None => "class-mark-waiting",
            Some(Self::Passed) => "class-mark-passed",
            Some(Self::NotYet(_)) => "class-mark-not-yet",
            Some(Self::Open) => "class-mark-open",
            Some(Self::Unreadable) => "class-mark-unreadable",
        })
    }

    pub fn hint(&self) -> Option<&str> {
        if let Self::NotYet(hint) = self { Some(hint) } else { None }
    }
}

pub(crate) struct Marks {
    platform: Platform,
    pub all: BTreeMap<ItemId, Mark>,
    /// The one that is being fetched or marked.
    current: Option<ItemId>,
    fetched: Inbox<Result<Document, Refusal>>,
    marker: Option<Marker>,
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
        }
    }

    /// One at a time, so that a class that hands in together does not freeze the page.
    pub fn tick(&mut self, link: &Link, view: &View, editor: &Editor) {
        let mut mark = None;
        for fetched in self.fetched.take() {
            mark = self.begin(fetched, editor);
        }
        let mut verdict = || self.marker.as_mut()?.finish();
        let mark = mark.or(verdict().map(|it| it.map_or_else(Mark::NotYet, |()| Mark::Passed)));
        if let Some(mark) = mark {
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
    }

    /// Gives the mark at once, if there is nothing to run.
    fn begin(&mut self, fetched: Result<Document, Refusal>, editor: &Editor) -> Option<Mark> {
        let Ok(document) = fetched else { return Some(Mark::Unreadable) };
        let Some(source) = &document.lesson else { return Some(Mark::Open) };
        let Ok(lesson) = Lesson::read(source) else { return Some(Mark::Unreadable) };
        let new = || Marker::new(&self.platform, editor.session().workspace.site.clone());
        self.marker.get_or_insert_with(new).begin(document, lesson);
        None
    }
}

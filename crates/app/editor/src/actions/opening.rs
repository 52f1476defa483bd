//! Changing to another project, or to another language.

use runaway_project::{Document, file};

use super::{Action, Origin};
use crate::editor::Editor;
use crate::player::Player;
use crate::selection::Selection;

impl Editor {
    pub(crate) fn open_from_site(&self, path: &str) {
        let (arriving, path) = (self.platform.fetch(path), path.to_owned());
        self.spawn(
            async move { Some(crate::keeping::opened_copy(&path, arriving.await).unwrap_or_else(Action::Notify)) },
        );
    }

    pub(super) fn open(&mut self, document: Document, origin: Origin) {
        self.save(true);
        let is_unfinished = document.drafts.unfinished.is_some();
        if self.is_open {
            self.platform.forget_launch();
        }
        self.workspace.open(document);
        (self.is_open, self.is_play_waiting, self.is_watching) = (true, false, matches!(origin, Origin::Link));
        (self.player, self.selection, self.drag) = (Player::default(), Selection::default(), None);
        (self.posing, self.rigging, self.unfinished_arrival) = Default::default();
        self.panels.dialogs.close_those_of_project();
        self.panels.start_afresh(is_unfinished);
        self.pace.start_afresh();
        self.course.start_afresh();
        self.keeper.switch(origin, &self.workspace);
        self.refresh();
    }

    /// Changes the language. All that keeps words is worked out again.
    pub(super) fn speak(&mut self, language: &str, catalogues: Vec<String>) {
        runaway_words::install(language, catalogues);
        self.platform.set_preference("language", language);
        self.panels.start_afresh(self.panels.animator.shows_text());
        self.course.start_afresh();
        self.player.stop();
        self.refresh();
    }

    pub(crate) fn project_name(&self) -> String {
        crate::keeping::shown_name(&self.workspace.document().name)
    }

    pub(super) fn download(&self, ending: &str, content: &str) {
        self.platform.download(&file::file_name(&self.project_name(), ending), content.as_bytes());
    }
}

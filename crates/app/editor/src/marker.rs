//! Marks projects that are not the open one.

use runaway_lesson::Lesson;
use runaway_platform::Platform;
use runaway_program::models_used;
use runaway_project::{Document, Project};

use crate::site::Site;
use crate::workspace::Workspace;

/// It keeps the models that it has fetched, from one project to the next.
pub struct Marker {
    workspace: Workspace,
    lesson: Option<Lesson>,
}

impl Marker {
    pub fn new(platform: &Platform, site: Site) -> Self {
        let mut workspace = Workspace::new(platform);
        workspace.set_site(site);
        Self { workspace, lesson: None }
    }

    pub fn begin(&mut self, document: Document, lesson: Lesson) {
        self.workspace.open(Project::new(document));
        for model in models_used(&lesson.starter()) {
            self.workspace.want(model);
        }
        self.workspace.retry_models();
        self.workspace.refresh();
        self.lesson = Some(lesson);
    }

    /// The verdict on the project that was last begun, once its models are here. It fails with a
    /// hint.
    pub fn finish(&mut self) -> Option<Result<(), String>> {
        if self.workspace.receive() {
            self.workspace.refresh();
        }
        let lesson = self.lesson.take_if(|_| !self.workspace.is_loading())?;
        Some(lesson.mark(self.workspace.program(), &self.workspace.library))
    }
}

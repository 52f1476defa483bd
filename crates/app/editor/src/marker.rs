//! Marks programs a frame's share at a time.

use runaway_lesson::{Lesson, Marking, Report};
use runaway_platform::{Clock, Platform};
use runaway_project::{Document, Project};

use crate::site::Site;
use crate::workspace::Workspace;

const MILLISECONDS_A_FRAME: f64 = 12.0;

/// A piece of marking takes less time than reading the clock does, so they are done in batches.
pub const PIECES_A_BATCH: usize = 8;

/// Does pieces of some work until it is finished, or this frame's share of time has gone.
pub fn for_a_frame<T>(
    clock: &dyn Clock,
    batch: usize,
    mut piece: impl FnMut() -> Option<T>,
) -> Option<T> {
    let deadline = clock.stopwatch() + MILLISECONDS_A_FRAME;
    loop {
        let result = (0..batch).find_map(|_| piece());
        if result.is_some() || clock.stopwatch() >= deadline {
            return result;
        }
    }
}

/// For projects that are not the open one. It keeps the models that it has fetched, from one to the
/// next.
pub struct Marker {
    platform: Platform,
    workspace: Workspace,
    marking: Option<Marking>,
}

impl Marker {
    pub fn new(platform: &Platform, site: Site) -> Self {
        let mut workspace = Workspace::new(platform);
        workspace.set_site(site);
        Self { platform: platform.clone(), workspace, marking: None }
    }

    pub fn begin(&mut self, document: Document, lesson: &Lesson) {
        self.marking = Some(Marking::new(lesson.clone(), document.program.clone()));
        self.workspace.open(Project::new(document));
        for model in lesson.models() {
            self.workspace.want(model);
        }
        self.workspace.retry_models();
        self.workspace.refresh();
    }

    /// Whether it has work that is not waiting for a model.
    pub fn is_working(&self) -> bool {
        self.marking.is_some() && !self.workspace.is_loading_any()
    }

    /// Does a frame's share, and gives the report on the project that was last begun once it has it.
    pub fn work(&mut self) -> Option<Report> {
        if self.workspace.receive() {
            self.workspace.refresh();
        }
        let marking = self.marking.as_mut().filter(|_| !self.workspace.is_loading_any())?;
        let report = for_a_frame(&*self.platform.clock, PIECES_A_BATCH, || {
            marking.work(&self.workspace.library)
        })?;
        self.marking = None;
        Some(report)
    }
}

//! Opens another project for a look, and comes back to the tutor's own.

use runaway_editor::{Editor, Effect, ProjectAction};
use runaway_project::Document;

/// It lasts until some other project is opened.
pub struct Visit {
    /// What brings back the project that was open before.
    home: ProjectAction,
    /// Of the opening that it is about.
    serial: u64,
    /// What is being looked at, and why.
    pub words: String,
    pub kind: VisitKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VisitKind {
    Marking,
    Trying,
}

impl Visit {
    /// `document` opens as a copy, which is stored only if it is changed. One visit may lead
    /// straight to another, and home is then still where the first began.
    pub fn begin(
        visit: &mut Option<Self>,
        document: Document,
        (kind, words): (VisitKind, String),
        editor: &mut Editor,
    ) -> Vec<Effect> {
        let home = visit.take().map_or_else(|| way_back(editor), |earlier| earlier.home);
        let effects = editor.apply(ProjectAction::OpenCopy(Box::new(document)));
        *visit = Some(Self { home, serial: editor.projects().serial(), words, kind });
        effects
    }

    pub fn is_over(&self, editor: &Editor) -> bool {
        self.serial != editor.projects().serial()
    }

    pub fn go_home(self, editor: &mut Editor) -> Vec<Effect> {
        editor.apply(self.home)
    }
}

fn way_back(editor: &Editor) -> ProjectAction {
    let (projects, workspace) = (editor.projects(), &editor.session().workspace);
    if projects.is_kept() || editor.can_undo() && !projects.is_visit() {
        ProjectAction::Open(projects.open_id())
    } else {
        ProjectAction::OpenCopy(Box::new(workspace.document().clone()))
    }
}

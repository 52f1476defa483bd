//! Motion capture becomes a function, and a block that calls it.

use std::fmt;
use std::rc::Rc;

use runaway_model::Folder;
use runaway_model::rig::TEMPLATE;
use runaway_motion::{Bvh, Matching, function_name, perform};
use runaway_program::{BlockId, Expr, Statement};
use runaway_project::refactor::words_used;
use runaway_project::{Edit, Place};

use crate::reach;
use crate::workspace::Workspace;

/// A BVH file that has been dropped.
#[derive(Clone)]
pub struct Capture {
    pub file: String,
    pub bvh: Rc<Bvh>,
    /// Which joint plays which part.
    pub matching: Matching,
    /// The `add` block of who is to perform it. With no one, a character is added.
    pub performer: Option<BlockId>,
}

impl fmt::Debug for Capture {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Capture").field("file", &self.file).finish_non_exhaustive()
    }
}

impl Capture {
    /// Defines the function, and calls it at `cursor`. `None` if the performer is not there.
    pub(crate) fn edit(
        &self,
        performer: BlockId,
        cursor: Place,
        workspace: &Workspace,
    ) -> Option<Edit> {
        let character = workspace.character(performer)?;
        let used = words_used(workspace.program());
        let name = function_name(Folder::stem(&self.file), |name| used.contains(name));
        let call = Expr::call(None, name.clone(), vec![Expr::name(character.name.clone()).into()]);
        let function =
            perform(&self.bvh, &self.matching, name, character.model.as_ref()?, &TEMPLATE.into());
        Some(Edit::Many(vec![
            Edit::InsertFolded { place: workspace.end(), blocks: vec![function] },
            Edit::Insert {
                place: reach::next_step(workspace, cursor),
                blocks: vec![Statement::Do(call).into()],
            },
        ]))
    }
}

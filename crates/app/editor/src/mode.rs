//! What the editor is being used for.

use crate::export::Export;
use crate::rigging::Rigging;
use crate::session::Session;
use crate::viewport::Viewport;

/// It is in one of these at a time, and each holds what lasts only as long as it does.
pub enum Mode {
    /// The first project has not been opened yet.
    Starting,
    Editing,
    /// Joints are being turned by hand.
    Posing,
    /// A character's model is being changed.
    Rigging(Box<Rigging>),
    /// The Export dialog is open.
    Exporting(Box<Export>),
}

impl Mode {
    /// Goes back to editing from the model maker. Any other mode carries on.
    pub(crate) fn close_rig(&mut self, session: &mut Session, viewport: &mut Viewport) {
        if let Self::Rigging(rigging) = self {
            rigging.close(session, viewport);
            *self = Self::Editing;
        }
    }
}

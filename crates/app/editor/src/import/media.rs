//! The student's own pictures and recordings.

use runaway_platform::File;
use runaway_program::table::{self, Medium, Op, SceneryOp};
use runaway_program::{Expr, Statement};
use runaway_project::Edit;
use runaway_words::tr;

use crate::effect::{Effect, Notice, Panel};
use crate::session::Session;
use crate::staging::set_scene;
use crate::viewport::Viewport;

/// Gives each file back, with whether the platform can open it.
pub fn try_each(
    files: Vec<File>,
    session: &Session,
) -> impl Future<Output = Vec<(File, bool)>> + use<> {
    let trials: Vec<_> =
        files.iter().map(|(name, bytes)| session.media.can_open(name, bytes)).collect();
    async move {
        let mut tried = Vec::new();
        for (file, trial) in files.into_iter().zip(trials) {
            tried.push((file, trial.await));
        }
        tried
    }
}

/// Only what can be opened joins the project. A picture becomes the sky, and a recording gets a
/// block that plays it.
pub fn take(files: Vec<(File, bool)>, session: &mut Session, viewport: &mut Viewport) {
    let mut media = session.workspace.document().media.clone();
    let mut messages = Vec::new();
    let mut sky = None;
    let mut blocks = Vec::new();
    for ((name, bytes), can_open) in files {
        if !can_open {
            session.notify(Notice::plain(tr!("media-unreadable", file = name)));
            continue;
        }
        let name = name.replace(char::is_control, " ");
        let is_new = media.bytes(&name).is_none();
        media.insert(&name, bytes);
        if !is_new {
            messages.push(tr!("media-replaced", file = name));
        } else if Medium::of(&name) == Some(Medium::Picture) {
            sky = Some(name);
        } else {
            let play = Expr::call(
                None,
                table::row(Op::Scenery(SceneryOp::PlaySound)).name,
                vec![Expr::text(&name).into()],
            );
            blocks.push(Statement::Do(play).into());
        }
    }

    let mut edits = vec![Edit::SetMedia(media)];
    if !blocks.is_empty() {
        edits.push(Edit::Insert { place: session.cursor(), blocks });
    }
    if let Some(name) = &sky {
        edits.push(set_scene(&session.workspace, &[("sky", Expr::text(name))]));
    }
    if !session.edit(Edit::Many(edits)) {
        return;
    }
    if let Some(name) = sky {
        messages.push(tr!("media-is-sky", file = name));
        session.emit(Effect::Show(Panel::Scenery));
        viewport.look_level();
    }
    for message in messages {
        session.say(message);
    }
}

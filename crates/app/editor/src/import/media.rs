//! The student's own pictures and recordings.

use std::rc::Rc;

use runaway_model::Folder;
use runaway_platform::{Converter, File};
use runaway_program::table::{self, Medium, Op, SceneryOp};
use runaway_program::{Expr, Statement};
use runaway_project::Edit;
use runaway_words::tr;

use super::shrinking::{Savings, shrink};
use crate::effect::{Effect, Notice, Panel};
use crate::session::Session;
use crate::staging::set_scene;
use crate::viewport::Viewport;

pub struct Tried {
    file: File,
    can_open: bool,
    smaller: Option<File>,
}

/// Gives each file back, with whether the platform can open it and make it smaller.
pub fn try_each(
    files: Vec<File>,
    converter: Rc<dyn Converter>,
    session: &Session,
) -> impl Future<Output = Vec<Tried>> + use<> {
    let trials: Vec<_> =
        files.iter().map(|(name, bytes)| session.media.can_open(name, bytes)).collect();
    async move {
        let mut tried = Vec::new();
        for (file, trial) in files.into_iter().zip(trials) {
            let can_open = trial.await;
            let smaller = if can_open { shrink(&file, &*converter).await } else { None };
            tried.push(Tried { file, can_open, smaller });
        }
        tried
    }
}

/// Only what can be opened joins the project. A picture becomes the sky, and a recording gets a
/// block that plays it.
pub fn take(files: Vec<Tried>, session: &mut Session, viewport: &mut Viewport) {
    let mut media = session.workspace.document().media.clone();
    let mut messages = Vec::new();
    let mut sky = None;
    let mut blocks = Vec::new();
    let mut savings = Savings::default();
    let program = runaway_program::text::print(session.workspace.program());
    let mut claimed: Vec<_> = files.iter().map(|tried| tried.file.0.clone()).collect();
    for Tried { file: (mut name, mut bytes), can_open, smaller } in files {
        if !can_open {
            session.notify(Notice::plain(tr!("media-unreadable", file = name)));
            continue;
        }
        if let Some((new_name, small)) = smaller {
            // A file is decoded by its content, so it can keep its old ending. It does if the
            // project knows it by that name, or if another of these files has the new one.
            let is_known =
                media.bytes(&name).is_some() || program.contains(&Expr::text(&name).to_string());
            if !is_known && !claimed.iter().any(|other| Folder::are_namesakes(other, &new_name)) {
                claimed.push(new_name.clone());
                name = new_name;
            }
            savings.add(&name, bytes.len(), small.len());
            bytes = small;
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
    // Only the last message stays on view.
    if let Some(saved) = savings.words() {
        let last = messages.pop();
        messages.push(last.map_or_else(|| saved.clone(), |last| format!("{saved} {last}")));
    }
    for message in messages {
        session.say(message);
    }
}

//! Motion capture, and files that have only animations.

use runaway_model::rig::TEMPLATE;
use runaway_model::{BoneAnimation, Folder};
use runaway_motion::{Bvh, Matching, can_perform, moves};
use runaway_program::{BlockId, Character};
use runaway_project::Edit;
use runaway_project::refactor::words_used;
use runaway_words::tr;

use super::DropTarget;
use crate::capture::Capture;
use crate::effect::{Dialog, Effect, Notice, Panel};
use crate::selection::PartId;
use crate::session::Session;
use crate::staging;
use crate::viewport::Viewport;

/// Who a motion may be for: the character that it was dropped on, the selected one, and then all.
fn candidates(target: DropTarget, session: &Session) -> impl Iterator<Item = &Character> {
    let workspace = &session.workspace;
    let meant = dropped_on(target).into_iter().chain(session.selection.character());
    meant.filter_map(|block| workspace.character(block)).chain(&workspace.declarations.characters)
}

fn dropped_on(target: DropTarget) -> Option<BlockId> {
    match target {
        DropTarget::Character(character) | DropTarget::Part(PartId { character, .. }) => {
            Some(character)
        }
        DropTarget::Anywhere | DropTarget::Ground(_) => None,
    }
}

fn is_able(character: &Character) -> bool {
    character.model.as_deref().is_some_and(can_perform)
}

pub fn take_capture(file: &str, bytes: &[u8], target: DropTarget, session: &mut Session) {
    match Bvh::parse(bytes) {
        Ok(bvh) => offer(file, bvh, target, session),
        Err(error) => session.notify(Notice::cannot_open(file, &error)),
    }
}

fn offer(file: &str, bvh: Bvh, target: DropTarget, session: &mut Session) {
    let performer = candidates(target, session).find(|one| is_able(one)).map(|one| one.block);
    if performer.is_none() && session.workspace.want(TEMPLATE.into()) {
        session.refresh();
    }
    let capture = Capture {
        file: file.to_owned(),
        matching: Matching::guess(&bvh),
        bvh: bvh.into(),
        performer,
    };
    session.emit(Effect::Open(Dialog::Motion(Box::new(capture))));
}

/// They become moves of a character that has the same bones. Failing that, a person's are taken as
/// motion capture. Returns whether they were of any use.
pub fn take_animations(
    file: &str,
    folder: &Folder,
    target: DropTarget,
    session: &mut Session,
) -> bool {
    let workspace = &session.workspace;
    let is_meant = |one: &&Character| dropped_on(target).is_none_or(|block| block == one.block);
    let found = candidates(target, session).filter(is_meant).find_map(|character| {
        let model = character.model.as_ref()?;
        let clips = model.clips_from(folder, &workspace.library);
        (!clips.is_empty()).then_some((character, model, clips))
    });
    let Some((character, model, mut clips)) = found else {
        let bvh =
            BoneAnimation::read(folder, &workspace.library).as_ref().and_then(Bvh::from_animation);
        let Some(bvh) = bvh.filter(|bvh| Matching::guess(bvh).has_limbs()) else { return false };
        offer(file, bvh, target, session);
        return true;
    };
    // Libraries of motions give every file's one animation the same name.
    if let [only] = &mut clips[..] {
        only.name = Folder::stem(file).to_owned();
    }
    let used = words_used(workspace.program());
    let blocks = moves(model, clips, |name| used.contains(name));
    let message = tr!("arrival-moves", name = character.name, count = blocks.len());
    let body = PartId::body(character.block);
    if session.edit(Edit::InsertFolded { place: workspace.end(), blocks }) {
        session.selection.part = Some(body);
        session.emit(Effect::Show(Panel::Commands));
        session.say(message);
    }
    true
}

pub fn perform(capture: &Capture, session: &mut Session, viewport: &mut Viewport) {
    if capture.performer.is_none() {
        staging::add_character(TEMPLATE.into(), None, None, session, viewport);
    }
    let performer = capture.performer.or(session.selection.character());
    let edit = performer
        .and_then(|performer| capture.edit(performer, session.cursor(), &session.workspace));
    if let Some(edit) = edit {
        session.edit(edit);
    }
}

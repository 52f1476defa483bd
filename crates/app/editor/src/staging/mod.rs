//! Putting characters and cameras on the stage.

mod lines;

use std::collections::BTreeSet;

use glam::{DVec3, Vec2};
use runaway_frame::Camera;
use runaway_model::{Name, Role, Status};
use runaway_program::table::SETTINGS;
use runaway_program::{Argument, BlockId, Character, Expr, ExprKind, Statement};
use runaway_project::{Edit, refactor};
use runaway_runtime::Time;
use runaway_words::tr;

use self::lines::set_keywords;
pub(crate) use self::lines::{end_of, home_for, is_character, recast, with_settings};
pub use self::lines::{scene_line, set_character, set_scene};
use crate::effect::{Effect, Panel};
use crate::outfits;
use crate::session::Session;
use crate::site::Shelf;
use crate::viewport::Viewport;
use crate::viewport::landing::{Newcomer, room_for, standing_at};
use crate::workspace::Workspace;

const FEW_CHOICES: usize = 2;

#[derive(Clone, Debug)]
pub enum StageAction {
    /// Of this model, at a point of the ground by X and Z, or else at the 3D cursor.
    AddCharacter(Name, Option<Vec2>),
    /// Gives a character, by its `add` block, another model.
    Recast(BlockId, Name),
    /// Adds the camera, a saved view or the sun.
    Equip(Role),
    /// Moves a camera or a saved view, by its `add` block, to where the stage is being seen from.
    PutHere(BlockId),
    /// Gives a character, by its `add` block, a look that is picked at random.
    Shuffle(BlockId),
}

pub(crate) fn apply(action: StageAction, session: &mut Session, viewport: &mut Viewport) {
    let workspace = &session.workspace;
    let edit = match action {
        StageAction::AddCharacter(model, at) => {
            add_character(model, at, None, session, viewport);
            return;
        }
        StageAction::Equip(role) => return equip(role, &viewport.camera(), session),
        StageAction::Recast(character, model) => recast(workspace, character, &model),
        StageAction::Shuffle(character) => outfits::shuffle(workspace, character, session.seed()),
        StageAction::PutHere(lens) => {
            set_character(workspace, lens, &viewpoint(&viewport.camera()))
        }
    };
    if let Some(edit) = edit {
        session.edit(edit);
    }
}

/// Characters land on a grid of 5 cm, so that their numbers read well.
pub fn snapped(metres: f32) -> f64 {
    (f64::from(metres) * 20.0).round() / 20.0
}

/// `first` is made in the same step of undo. Gives the new `add` block.
pub(crate) fn add_character(
    model: Name,
    at: Option<Vec2>,
    first: Option<Edit>,
    session: &mut Session,
    viewport: &mut Viewport,
) -> Option<BlockId> {
    let workspace = &session.workspace;
    let landing = viewport.landing();
    landing.step_aside(workspace);
    let is_aimed = at.is_some();
    let at = at.unwrap_or(landing.cursor);
    let setting = |(keyword, metres): (&str, f32)| {
        let metres = if keyword == "y" { tidy(metres.into()) } else { snapped(metres) };
        (metres != 0.0)
            .then(|| Argument { keyword: Some(keyword.into()), value: Expr::number(metres) })
    };
    let listing = workspace.site.listing(&model);
    let y = surface_under(at, workspace);
    let mut settings: Vec<_> =
        [("x", at.x), ("y", y), ("z", at.y)].into_iter().filter_map(setting).collect();
    let is_solid = listing.is_some_and(|it| it.solid)
        || workspace.library.get(&model).is_some_and(|it| it.arrives_solid());
    set_keywords(
        &mut settings,
        SETTINGS,
        Role::Figure,
        &[("solid", ExprKind::Bool(is_solid).into())],
    );
    let is_prop = listing.is_none_or(|listing| listing.shelf() == Shelf::Props);
    let place = end_of(home_for(!is_prop, workspace), workspace);
    let name = fresh_character_name(workspace, &model, &refactor::words_used(workspace.program()));
    let add = Statement::Add { name: name.clone(), model, settings };
    let insert = Edit::Insert { place, blocks: vec![add.into()] };
    let edit = Edit::Many(first.into_iter().chain([insert]).collect());
    let gesture = session.edit_amendably(edit)?;
    let added = session.workspace.declarations.character(&name)?;
    let block = added.block;
    landing.newcomers.push(Newcomer {
        block,
        at: (!is_aimed).then(|| standing_at(added)),
        gesture,
    });
    session.player.stop();
    session.emit(Effect::Show(Panel::Commands));
    viewport.keep_in_view(at);
    Some(block)
}

/// Once a newcomer's model is here, gives it a look of its own, and moves it clear of the others if
/// it turns out to be large.
pub(crate) fn make_room(session: &mut Session, viewport: &mut Viewport) {
    for newcomer in std::mem::take(&mut viewport.landing().newcomers) {
        let workspace = &session.workspace;
        let Some(character) = workspace.character(newcomer.block) else { continue };
        if matches!(workspace.library.status(&character.model_name), Some(Status::Waiting)) {
            viewport.landing().newcomers.push(newcomer);
            continue;
        }
        let first = workspace.things().find(|it| it.model_name == character.model_name);
        let is_first = first.is_some_and(|first| first.block == character.block);
        let look = outfits::shuffle(workspace, newcomer.block, session.seed());
        // The first of a kind that has only a colour or two looks as it did in the gallery.
        let choices = character.model.as_ref().map_or(0, |model| model.wardrobe.choices.len());
        let is_varied = !is_first || choices > FEW_CHOICES;
        if let Some(edit) = look.filter(|_| character.own_outfit.is_none() && is_varied) {
            session.amend(edit, newcomer.gesture);
            if is_first {
                session.emit(Effect::Show(Panel::Maker));
            }
        }

        let workspace = &session.workspace;
        let is_unmoved = |character: &&Character| Some(standing_at(character)) == newcomer.at;
        let Some(character) = workspace.character(newcomer.block).filter(is_unmoved) else {
            continue;
        };
        let spot = room_for(character, workspace);
        let place = [("x", spot.x), ("z", spot.y)]
            .map(|(keyword, metres)| (keyword, Expr::number(snapped(metres) + 0.0)));
        if Some(spot) != newcomer.at
            && let Some(edit) = set_character(workspace, newcomer.block, &place)
        {
            session.amend(edit, newcomer.gesture);
            viewport.show_everything();
        }
    }
}

fn equip(role: Role, camera: &Camera, session: &mut Session) {
    let mut settings = Vec::new();
    if role != Role::Sun {
        set_keywords(&mut settings, SETTINGS, role, &viewpoint(camera));
    }
    let model = Name::new(role.word());
    let name = fresh_character_name(
        &session.workspace,
        &model,
        &refactor::words_used(session.workspace.program()),
    );
    let add = Statement::Add { name: name.clone(), model, settings };
    let selected = session.selection.part;
    if !session
        .edit(Edit::Insert { place: end_of(None, &session.workspace), blocks: vec![add.into()] })
    {
        return;
    }
    session.emit(Effect::Show(Panel::Commands));
    // A new view is saved from the camera's commands, which then offer to cut to it.
    if role == Role::View && selected.is_some() {
        session.selection.part = selected;
        session.say(tr!("media-view-saved", name = name));
    }
}

pub(crate) fn fresh_character_name(
    workspace: &Workspace,
    model: &Name,
    used: &BTreeSet<Name>,
) -> Name {
    let listed = workspace.site.listing(model).into_iter().flat_map(|listing| &listing.names);
    let free =
        listed.filter_map(|name| refactor::new_name(name).ok()).find(|name| !used.contains(name));
    free.unwrap_or_else(|| {
        let own = refactor::new_name(model.as_str());
        refactor::fresh_name(own.as_ref().map_or("thing", Name::as_str), used)
    })
}

/// To a millimetre, and never −0.
pub(crate) fn tidy(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

/// The height of a floor that lies low over a point of the ground, or else 0.
pub fn surface_under(at: Vec2, workspace: &Workspace) -> f32 {
    const HIGHEST_METRES: f64 = 0.4;
    let from = DVec3::new(at.x.into(), HIGHEST_METRES, at.y.into());
    let hit = workspace.set_up.solid_hit(from, DVec3::NEG_Y, Time::ZERO, &|_| true);
    hit.filter(|hit| hit.is_floor).map_or(0.0, |hit| hit.at.y.max(0.0) as f32)
}

/// The settings of a camera that sees what `camera` does.
fn viewpoint(camera: &Camera) -> [(&'static str, Expr); 7] {
    // Adding zero turns −0 into 0.
    let rounded =
        |number: f32, steps: f64| Expr::number((f64::from(number) * steps).round() / steps + 0.0);
    let eye = camera.eye();
    [
        ("x", rounded(eye.x, 100.0)),
        ("y", rounded(eye.y, 100.0)),
        ("z", rounded(eye.z, 100.0)),
        ("yaw", rounded((camera.yaw_degrees + 180.0).rem_euclid(360.0), 2.0)),
        ("pitch", rounded(camera.elevation_degrees, 2.0)),
        ("roll", rounded(-camera.roll_degrees, 2.0)),
        ("zoom", rounded(camera.lens, 100.0)),
    ]
}

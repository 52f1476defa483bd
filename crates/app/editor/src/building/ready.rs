//! The ready places: programs of `add` lines that are fetched, and poured into the project.

use std::rc::Rc;

use runaway_model::Role;
use runaway_platform::{Failure, Inbox, Network, Platform};
use runaway_program::{Block, Character, Declarations, Name, Statement, text};
use runaway_project::{Edit, refactor};
use runaway_words::tr;

use super::places;
use crate::session::Session;
use crate::site;
use crate::staging::{end_of, scene_line};
use crate::viewport::{ViewAction, Viewport};
use crate::workspace::Workspace;

/// What becomes of the scenery that is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Furnishing {
    /// It goes, but for what the program uses.
    Instead,
    Alongside,
    /// It stays as a place of its own.
    Elsewhere,
}

pub struct ReadyPlaces {
    network: Rc<dyn Network>,
    /// Each one's name and file.
    arrivals: Inbox<(String, Furnishing, Result<Vec<u8>, Failure>)>,
}

impl ReadyPlaces {
    pub fn new(platform: &Platform) -> Self {
        Self { network: platform.network.clone(), arrivals: Inbox::new(platform.tasks.clone()) }
    }

    pub fn fetch(&self, name: String, how: Furnishing) {
        let arriving = self.network.fetch(&site::place_path(&name));
        self.arrivals.spawn(async move { (name, how, arriving.await) });
    }

    pub fn receive(&self, session: &mut Session, viewport: &mut Viewport) {
        for (name, how, file) in self.arrivals.take() {
            match file {
                Ok(file) => add(&name, &String::from_utf8_lossy(&file), how, session, viewport),
                Err(Failure(reason)) => {
                    session.say(tr!(
                        "build-place-not-fetched",
                        name = site::place_title(&name),
                        reason = reason
                    ));
                }
            }
        }
    }
}

/// Its lines, with names that the program has no use for once the things that are `leaving` have
/// gone. Also the models that it has to do without, since the project has others of those names.
fn lines(
    source: &str,
    has_camera: bool,
    leaving: &[&Character],
    workspace: &Workspace,
) -> (Vec<Block>, Vec<String>) {
    let mut used = refactor::words_used(workspace.program());
    used.retain(|name| leaving.iter().all(|it| it.name != *name));
    let parsed = text::parse(source).program;
    let scene = Declarations::of(&parsed, &workspace.library).scene.block;
    let mut hidden = Vec::new();
    let line = |Block { id, mut line, .. }: Block| {
        match &mut line.statement {
            Statement::Add { model, .. } if has_camera && model.key() == Role::Camera.word() => {
                return None;
            }
            Statement::Add { model, .. } if workspace.document().models.contains_key(model) => {
                hidden.push(model.to_string());
                return None;
            }
            Statement::Add { name, .. } => {
                *name = refactor::fresh_name(name.as_str(), &used);
                used.insert(name.clone());
            }
            _ if scene == Some(id) => {}
            _ => return None,
        }
        Some(Block { line, ..Statement::Break.into() })
    };
    (parsed.blocks.into_iter().filter_map(line).collect(), hidden)
}

/// Those of the place that is showing, loaded or not.
fn cameras(workspace: &Workspace) -> impl Iterator<Item = &Character> {
    workspace.things().filter(|it| it.model_name.key() == Role::Camera.word())
}

/// The props of the place that is showing.
pub fn scenery(workspace: &Workspace) -> impl Iterator<Item = &Character> {
    let here = workspace.place();
    workspace.things().filter(move |it| it.place == here && workspace.is_prop(it))
}

fn add(name: &str, source: &str, how: Furnishing, session: &mut Session, viewport: &mut Viewport) {
    session.player.stop();
    let workspace = &session.workspace;
    let is_idle = |thing: &&Character| !places::is_directed(thing, workspace);
    let leaving: Vec<_> = if how == Furnishing::Instead {
        let own_cameras = cameras(workspace).filter(|it| it.place == workspace.place());
        scenery(workspace).chain(own_cameras).filter(is_idle).collect()
    } else {
        Vec::new()
    };
    // A story keeps its camera. One that no block uses only framed the place that it came with.
    let has_camera = cameras(workspace).any(|camera| match how {
        Furnishing::Elsewhere => camera.place.is_none() && !is_idle(&camera),
        Furnishing::Instead | Furnishing::Alongside => {
            leaving.iter().all(|it| it.block != camera.block)
        }
    });
    let (blocks, hidden) = lines(source, has_camera, &leaving, workspace);
    let is_added = if how == Furnishing::Elsewhere {
        places::add(Some((Name::typeable(name, "place"), blocks)), session)
    } else {
        let place = workspace.place_block();
        let sky = scene_line(workspace).filter(|it| workspace.ancestors(it.id).next() == place);
        let old: Vec<_> = leaving.iter().map(|it| it.block).chain(sky.map(|it| it.id)).collect();
        let insert = Edit::Insert { place: end_of(place, workspace), blocks };
        let removal = (!old.is_empty()).then_some(Edit::Remove(old));
        session.edit_quietly(Edit::Many([insert].into_iter().chain(removal).collect()))
    };
    if !is_added {
        return;
    }
    let name = site::place_title(name);
    session.say(match how {
        _ if !hidden.is_empty() => {
            tr!("build-place-without", name = name, models = runaway_words::list(&hidden))
        }
        Furnishing::Instead => tr!("build-place-swapped", name = name),
        Furnishing::Alongside => tr!("build-place-added", name = name),
        Furnishing::Elsewhere => tr!("build-place-another", name = name),
    });
    match cameras(&session.workspace).last() {
        Some(camera) => viewport.apply(ViewAction::LookThrough(camera.block)),
        None => viewport.show_everything(),
    }
}

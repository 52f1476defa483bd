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

pub struct ReadyPlaces {
    network: Rc<dyn Network>,
    /// Each one's name and file.
    arrivals: Inbox<(String, Result<Vec<u8>, Failure>)>,
}

impl ReadyPlaces {
    pub fn new(platform: &Platform) -> Self {
        Self { network: platform.network.clone(), arrivals: Inbox::new(platform.tasks.clone()) }
    }

    pub fn fetch(&self, name: String) {
        let arriving = self.network.fetch(&site::place_path(&name));
        self.arrivals.spawn(async { (name, arriving.await) });
    }

    pub fn receive(&self, session: &mut Session, viewport: &mut Viewport) {
        for (name, file) in self.arrivals.take() {
            match file {
                Ok(file) => add(&name, &String::from_utf8_lossy(&file), session, viewport),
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

/// Its lines, with names that the program has no use for. A story keeps the camera that it has.
fn lines(source: &str, has_camera: bool, workspace: &Workspace) -> Vec<Block> {
    let mut used = refactor::words_used(workspace.program());
    let parsed = text::parse(source).program;
    let scene = Declarations::of(&parsed, &workspace.library).scene.block;
    let line = |Block { id, mut line, .. }: Block| {
        match &mut line.statement {
            Statement::Add { model, .. } if has_camera && model.key() == Role::Camera.word() => {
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
    parsed.blocks.into_iter().filter_map(line).collect()
}

/// Those of the place that is showing, loaded or not.
fn cameras(workspace: &Workspace) -> impl Iterator<Item = &Character> {
    workspace.things().filter(|it| it.model_name.key() == Role::Camera.word())
}

/// It furnishes the place that is showing if that is bare, and is otherwise a new place.
fn add(name: &str, source: &str, session: &mut Session, viewport: &mut Viewport) {
    session.player.stop();
    let workspace = &session.workspace;
    let here = workspace.place();
    let is_bare = !workspace.things().any(|it| it.place == here && workspace.is_prop(it));
    // A camera that no block uses only framed the place that it came with.
    let has_camera = cameras(workspace)
        .any(|it| is_bare || it.place.is_none() && places::is_directed(it, workspace));
    let blocks = lines(source, has_camera, workspace);
    let is_added = if is_bare {
        let place = workspace.place_block();
        let old = scene_line(workspace).filter(|it| workspace.ancestors(it.id).next() == place);
        let insert = Edit::Insert { place: end_of(place, workspace), blocks };
        let removal = old.map(|old| Edit::Remove(vec![old.id]));
        session.edit_quietly(Edit::Many([insert].into_iter().chain(removal).collect()))
    } else {
        places::add(Some((Name::typeable(name, "place"), blocks)), session)
    };
    if is_added {
        session.say(tr!("build-place-added", name = site::place_title(name)));
        match cameras(&session.workspace).last() {
            Some(camera) => viewport.apply(ViewAction::LookThrough(camera.block)),
            None => viewport.show_everything(),
        }
    }
}

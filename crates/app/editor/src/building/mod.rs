//! The Scene room as a set builder. All that it does is an edit of `add` and `place` lines.

mod copying;
mod drawing;
mod places;
mod ready;
mod stances;

use glam::{DVec3, Vec2};
use runaway_program::{BlockId, Character, Expr, ExprKind};
use runaway_project::Edit;
use runaway_words::tr;

pub use self::drawing::{Sketch, outline};
pub use self::places::PlaceAction;
pub(crate) use self::ready::ReadyPlaces;
pub use self::ready::{Furnishing, scenery};
pub use self::stances::{Change, Stances};
use crate::effect::Effect;
use crate::session::Session;
use crate::staging::{tidy, with_settings};
use crate::viewport::{Vantage, ViewAction, Viewport};
use crate::workspace::Workspace;

/// With no grid, things still land on multiples of so many metres, so that their numbers read well.
const FINEST_METRES: f64 = 0.05;
pub const GRIDS: [f64; 3] = [0.25, 0.5, 1.0];

/// What a drag on the stage does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Move,
    SelectMany,
    Wall,
    Floor,
    /// Adds copies of the selected thing.
    Scatter,
    /// Takes them away.
    Erase,
}

impl Tool {
    pub const ALL: [Self; 6] =
        [Self::Move, Self::SelectMany, Self::Wall, Self::Floor, Self::Scatter, Self::Erase];

    pub fn label(self) -> String {
        tr!(&format!("build-tool-{self:?}").to_lowercase())
    }

    pub fn hint(self) -> String {
        tr!(&format!("build-hint-{self:?}").to_lowercase())
    }

    /// Whether it works at a point of the ground, which the keys can move.
    pub fn has_pen(self) -> bool {
        !matches!(self, Self::Move | Self::SelectMany)
    }
}

#[derive(Clone, Debug)]
pub enum BuildAction {
    Use(Tool),
    /// In metres.
    Grid(Option<f64>),
    SnapToSurfaces(bool),
    /// By their `add` blocks.
    Select(Vec<BlockId>),
    /// Adds a thing to the selection, or takes it out.
    Toggle(BlockId),
    SelectAll,
    /// Changes all that is selected, in one step.
    Change(Change),
    /// Adds a wall or a floor.
    Draw(Sketch),
    /// Scatters or erases at a point, as part of a drag.
    Brush(DVec3),
    Duplicate,
    Copy,
    Cut,
    /// With `None`, what was last copied here.
    Paste(Option<String>),
    Delete,
    Group(bool),
    Lock(bool),
    Place(PlaceAction),
}

#[derive(Clone, Debug)]
pub struct Builder {
    pub tool: Tool,
    pub grid: Option<f64>,
    pub snaps_to_surfaces: bool,
    /// The grid has been chosen, so it no longer comes and goes with the tools.
    is_grid_chosen: bool,
    copied: String,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            tool: Tool::Move,
            grid: None,
            snaps_to_surfaces: true,
            is_grid_chosen: false,
            copied: String::new(),
        }
    }
}

impl Builder {
    /// What was copied can be pasted into the next project.
    pub(crate) fn start_afresh(&mut self) {
        *self = Self { copied: std::mem::take(&mut self.copied), ..Self::default() };
    }

    /// The grid's step, or else the finest that there is.
    pub fn step(&self) -> f64 {
        self.grid.unwrap_or(FINEST_METRES)
    }

    pub fn snap(&self, metres: f64) -> f64 {
        tidy((metres / self.step()).round() * self.step())
    }

    /// Along the ground only.
    pub fn snap_point(&self, point: DVec3) -> DVec3 {
        DVec3::new(self.snap(point.x), tidy(point.y), self.snap(point.z))
    }

    pub fn can_paste(&self) -> bool {
        !self.copied.is_empty()
    }

    pub(crate) fn apply(
        &mut self,
        action: BuildAction,
        session: &mut Session,
        viewport: &mut Viewport,
    ) {
        let workspace = &session.workspace;
        let selected = session.selection.things(workspace);
        let blocks =
            |things: &[&Character]| things.iter().map(|thing| thing.block).collect::<Vec<_>>();
        match action {
            BuildAction::Use(tool) => self.take_up(tool, session, viewport),
            BuildAction::Grid(grid) => (self.grid, self.is_grid_chosen) = (grid, true),
            BuildAction::SnapToSurfaces(snaps) => self.snaps_to_surfaces = snaps,
            BuildAction::Select(things) => select(things, session),
            BuildAction::Toggle(thing) => {
                let group = workspace
                    .character(thing)
                    .map(|own| &own.start.group)
                    .filter(|it| !it.is_empty());
                let mut kept = selected.clone();
                kept.retain(|other| other.block != thing && Some(&other.start.group) != group);
                let added = (kept.len() == selected.len()).then_some(thing);
                select(blocks(&kept).into_iter().chain(added).collect(), session);
            }
            BuildAction::SelectAll => {
                // What is in every place is not this place's to clear away.
                let all = workspace
                    .things()
                    .filter(|it| it.place == workspace.place())
                    .filter(|it| !it.start.is_locked && !it.role().is_equipment());
                select(all.map(|thing| thing.block).collect(), session);
            }
            BuildAction::Change(change) => match Stances::of(&selected, workspace) {
                Some(stances) => _ = session.edit(stances.changed(change)),
                None => session.say(tr!("build-nothing-loose")),
            },
            BuildAction::Draw(sketch) => drawing::draw(sketch, self.tool, session),
            BuildAction::Brush(at) => drawing::brush(at, self, session),
            BuildAction::Duplicate => {
                copying::paste(&copying::text_of(&selected, workspace), self, session);
            }
            BuildAction::Copy | BuildAction::Cut if selected.is_empty() => {}
            BuildAction::Copy | BuildAction::Cut => {
                self.copied = copying::text_of(&selected, workspace);
                session.emit(Effect::Copy(self.copied.clone()));
                if matches!(action, BuildAction::Cut) {
                    delete(session);
                }
            }
            BuildAction::Paste(text) => {
                copying::paste(text.as_ref().unwrap_or(&self.copied), self, session);
            }
            BuildAction::Delete => delete(session),
            BuildAction::Group(is_grouped) => {
                let name =
                    if is_grouped { copying::fresh_group(workspace, &[]) } else { String::new() };
                session.edit(set_all(&selected, ("group", Expr::text(&name)), workspace));
            }
            BuildAction::Lock(is_locked) => {
                session.edit(set_all(
                    &selected,
                    ("locked", ExprKind::Bool(is_locked).into()),
                    workspace,
                ));
            }
            BuildAction::Place(action) => places::apply(action, session),
        }
    }

    fn take_up(&mut self, tool: Tool, session: &mut Session, viewport: &mut Viewport) {
        /// Seen from lower than this, in degrees, the ground is too flat to draw on.
        const LOWEST: f32 = 25.0;
        self.tool = tool;
        if !self.is_grid_chosen && tool.has_pen() {
            self.grid = matches!(tool, Tool::Wall | Tool::Floor).then_some(GRIDS[1]);
        }
        let landing = viewport.landing();
        landing.is_pen = tool.has_pen();
        let at = self.snap_point(DVec3::new(landing.cursor.x.into(), 0.0, landing.cursor.y.into()));
        landing.cursor = Vec2::new(at.x as f32, at.z as f32);
        if tool.has_pen() && viewport.camera().elevation_degrees < LOWEST {
            viewport.apply(ViewAction::LookFrom(Vantage::Above));
        }
        session.emit(Effect::Announce(tool.hint()));
    }
}

fn select(things: Vec<BlockId>, session: &mut Session) {
    session.selection.select_things(things);
    let count = session.selection.things(&session.workspace).len();
    session.emit(Effect::Announce(tr!("build-selected", count = count)));
}

/// The `add` lines of things that are in the program.
fn lines_of<'a>(
    things: &[&'a Character],
    workspace: &'a Workspace,
) -> Vec<(&'a Character, &'a runaway_program::Block)> {
    let mut wanted = things.iter().peekable();
    let lines = workspace.program().outermost();
    lines
        .filter_map(|block| Some((*wanted.next_if(|thing| thing.block == block.id)?, block)))
        .collect()
}

fn set_all(things: &[&Character], setting: (&str, Expr), workspace: &Workspace) -> Edit {
    let lines = lines_of(things, workspace).into_iter();
    let changes = [setting];
    Edit::SetLines(
        lines
            .map(|(thing, block)| (block.id, with_settings(&block.line, thing.role(), &changes)))
            .collect(),
    )
}

fn delete(session: &mut Session) {
    let mut things = session.selection.things(&session.workspace);
    things.retain(|thing| !thing.start.is_locked);
    let words = match things[..] {
        [] => return session.say(tr!("build-nothing-loose")),
        [only] => tr!("part-removed", name = only.name),
        _ => tr!("build-removed", count = things.len()),
    };
    if session.edit(Edit::Remove(things.iter().map(|thing| thing.block).collect())) {
        // Or a second press of Delete would take whatever was selected in their place.
        session.selection.select_things(Vec::new());
        session.say(words);
    }
}

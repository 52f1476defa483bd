//! The open project, its models, and all that is worked out from them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use runaway_codecs::Codecs;
use runaway_model::{Library, Model, Name, Status};
use runaway_platform::{Failure, LocalFuture, Platform};
use runaway_player::Loader;
use runaway_player::site::Packs;
use runaway_program::table::Takes;
use runaway_program::text::is_reserved;
use runaway_program::{
    Block, BlockId, Character, Declarations, Diagnostic, Line, Program, Scope, check, is_sound,
    models_used,
};
use runaway_project::refactor::Source;
use runaway_project::{Document, Place, Project};
use runaway_runtime::{Stage, Time};

use crate::site::{Listing, Shelf, Site};

pub struct Workspace {
    pub project: Project,
    pub site: Site,
    pub library: Library,
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
    /// The scene as it is before Play.
    pub set_up: Stage,
    chosen_place: Option<BlockId>,
    /// Goes up whenever anything here changes, so that panels know when to work things out again.
    pub generation: u64,
    /// The generation of the last change to anything but a number, and the blocks whose numbers
    /// have changed since.
    pub shape: u64,
    pub retuned: BTreeSet<BlockId>,
    parents: BTreeMap<BlockId, Option<BlockId>>,
    /// The models that the program names.
    used: BTreeSet<Name>,
    /// Models to load besides those that the program uses.
    wanted: BTreeSet<Name>,
    loader: Loader,
    /// For the model whose animations were last asked for.
    animations: RefCell<Option<(Arc<Model>, Vec<Block>)>>,
}

impl Workspace {
    pub(crate) fn new(platform: &Platform) -> Self {
        Self {
            project: Project::default(),
            site: Site::default(),
            library: Library::default(),
            declarations: Declarations::default(),
            diagnostics: Vec::new(),
            set_up: Stage::default(),
            chosen_place: None,
            generation: 0,
            shape: 0,
            retuned: BTreeSet::new(),
            parents: BTreeMap::new(),
            used: BTreeSet::new(),
            wanted: BTreeSet::new(),
            loader: Loader::new(Packs::Files, platform.network.clone(), platform.tasks.clone()),
            animations: RefCell::default(),
        }
    }

    pub fn document(&self) -> &Document {
        self.project.document()
    }

    pub fn program(&self) -> &Program {
        &self.document().program
    }

    pub fn source(&self) -> Source<'_> {
        Source { program: self.program(), declarations: &self.declarations }
    }

    pub fn scope_at(&self, block: BlockId) -> Option<(&Block, Scope<'_>)> {
        Scope::at(self.program(), &self.declarations, block)
    }

    /// A block of the program, or of one of its ready-made moves.
    pub fn block(&self, id: BlockId) -> Option<&Block> {
        self.declarations.moves_with(id).map_or(self.program(), |moves| &moves.program).find(id)
    }

    /// The character that an `add` block puts in the scene.
    pub fn character(&self, block: BlockId) -> Option<&Character> {
        self.declarations.characters.iter().find(|character| character.block == block)
    }

    /// The `add` lines, the scene line and the places are the stage itself, and are not shown as blocks.
    pub fn is_set_up(&self, block: &Block) -> bool {
        self.declarations.is_set_up(block)
    }

    /// The place that is being arranged, by its place among the program's.
    pub fn place(&self) -> Option<usize> {
        let places = &self.declarations.places;
        let chosen = places.iter().position(|place| Some(place.block) == self.chosen_place);
        chosen.or((!places.is_empty()).then_some(0))
    }

    /// That place's block.
    pub fn place_block(&self) -> Option<BlockId> {
        Some(self.declarations.places[self.place()?].block)
    }

    /// What there is to be seen in that place.
    pub fn things(&self) -> impl Iterator<Item = &Character> {
        let place = self.place();
        self.declarations.characters.iter().filter(move |character| character.is_in(place))
    }

    /// Whether it is part of the set, and not of the cast. The gallery knows before a model loads.
    pub(crate) fn is_prop(&self, thing: &Character) -> bool {
        match self.site.listing(&thing.model_name) {
            Some(listing) => listing.shelf() == Shelf::Props,
            None => {
                thing.start.is_solid || thing.model.as_ref().is_some_and(|it| !it.is_creature())
            }
        }
    }

    /// Whether it is neither a prop, nor equipment such as a camera.
    pub(crate) fn is_cast(&self, thing: &Character) -> bool {
        let shelf = self.site.listing(&thing.model_name).map(Listing::shelf);
        !self.is_prop(thing) && shelf.is_none_or(|shelf| shelf == Shelf::Characters)
    }

    /// By its block.
    pub(crate) fn show_place(&mut self, place: BlockId) {
        self.chosen_place = Some(place);
        self.set_up.show_place(self.place().unwrap_or(0), Time::ZERO);
    }

    pub fn block_count(&self) -> usize {
        self.parents.len()
    }

    pub fn has_block(&self, block: BlockId) -> bool {
        self.parents.contains_key(&block)
    }

    /// Whether no block has come or gone since the last refresh.
    pub(crate) fn has_same_blocks(&self) -> bool {
        self.program().walk().count() == self.parents.len()
            && self.program().walk().all(|block| self.has_block(block.id))
    }

    /// The blocks that hold `block`, from the innermost out. An `else` counts as held by its `if`.
    pub fn ancestors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let parent = |block: &BlockId| self.parents.get(block).copied().flatten();
        std::iter::successors(parent(&block), parent)
    }

    /// The block of the top level that `block` is, or is in.
    pub fn outermost(&self, block: BlockId) -> BlockId {
        self.ancestors(block).last().unwrap_or(block)
    }

    /// The blocks that `parent` holds, or else those of the top level.
    pub fn body(&self, parent: Option<BlockId>) -> &[Block] {
        let parent = parent.and_then(|parent| self.program().find(parent));
        parent.map_or(&self.program().blocks, |parent| &parent.body)
    }

    /// After everything, where functions and events go.
    pub fn end(&self) -> Place {
        Place::top(self.program().blocks.len())
    }

    /// The animations inside a model's file, as functions. They take none of the names of its
    /// `ready_made` moves.
    pub(crate) fn animations(&self, model: &Arc<Model>, ready_made: &Declarations) -> Vec<Block> {
        let mut kept = self.animations.borrow_mut();
        kept.take_if(|(other, _)| !Arc::ptr_eq(other, model));
        let make = || {
            (
                model.clone(),
                runaway_motion::own_moves(model, &self.library, |name| {
                    ready_made.function(name).is_some()
                }),
            )
        };
        kept.get_or_insert_with(make).1.clone()
    }

    pub fn is_loading(&self) -> bool {
        self.used.iter().any(|model| self.is_awaited(model))
    }

    /// As [`Self::is_loading`], counting the models that are only [wanted](Self::want).
    pub(crate) fn is_loading_any(&self) -> bool {
        self.used.iter().chain(&self.wanted).any(|model| self.is_awaited(model))
    }

    fn is_awaited(&self, model: &Name) -> bool {
        matches!(self.library.status(model), Some(Status::Waiting))
    }

    pub(crate) fn set_site(&mut self, site: Site) {
        self.loader.list(&mut self.library, &site);
        self.site = site;
    }

    /// Gives the one that was open.
    pub(crate) fn open(&mut self, project: Project) -> Project {
        self.wanted.clear();
        self.chosen_place = None;
        std::mem::replace(&mut self.project, project)
    }

    /// The site's models in its own order, and then the project's.
    pub fn models(&self) -> impl Iterator<Item = Name> {
        let listed =
            self.site.models.iter().map(Listing::model).filter(|name| !self.loader.is_own(name));
        listed.chain(self.document().models.keys().cloned())
    }

    /// Has the next refresh load a model that the program does not use. Returns whether that is
    /// new.
    pub(crate) fn want(&mut self, model: Name) -> bool {
        self.wanted.insert(model)
    }

    /// `wanted`, or else one like it that no model has, and that a program can use.
    pub(crate) fn fresh_model_name(&self, wanted: &Name) -> Name {
        let is_kind = |name: &Name| Takes::NAMED.iter().any(|(word, _)| name.key() == *word);
        wanted.unless_taken(|name| {
            self.library.status(name).is_some() || is_reserved(name) || is_kind(name)
        })
    }

    /// Takes in the models that have been fetched. Returns whether there were any.
    pub(crate) fn receive(&mut self) -> bool {
        self.loader.receive(&mut self.library)
    }

    /// Forgets that models could not be fetched, so that the next refresh asks for them again.
    /// Returns whether there were any.
    pub(crate) fn retry_models(&mut self) -> bool {
        self.loader.retry(&mut self.library, &self.site)
    }

    pub fn codecs(&self) -> LocalFuture<Result<Codecs, Failure>> {
        self.loader.codecs()
    }

    /// Gives those that the library now uses.
    pub(crate) fn supply_codecs(&mut self, fetched: Result<Codecs, Failure>) -> Codecs {
        self.loader.supply_codecs(fetched, &mut self.library)
    }

    /// Catches up with a change to a block whose line was `before`, if only its numbers changed and
    /// it has no fault. Dragging a number then costs no more in a long program than in a short
    /// one.
    pub(crate) fn retune(&mut self, id: BlockId, before: &Line) -> bool {
        let is_retuned = self.scope_at(id).is_some_and(|(block, scope)| {
            !self.is_set_up(block)
                && !scope.within.iter().any(|outer| outer.statement().is_setting())
                && block.line.is_shaped_as(before)
                && is_sound(block, &scope, &self.library)
        }) && self.diagnostics.iter().all(|fault| fault.block != id);
        if is_retuned {
            self.generation += 1;
            self.retuned.insert(id);
        }
        is_retuned
    }

    /// Works everything out again after a change, and starts to fetch any model that is missing.
    pub(crate) fn refresh(&mut self) {
        let document = self.project.document();
        let program = &document.program;
        self.loader.restock(&mut self.library, document, &self.site);
        self.used = models_used(program);
        for model in self.used.iter().chain(&self.wanted).chain(document.models.keys()) {
            self.loader.load(model, &mut self.library, &self.site);
        }
        self.declarations = Declarations::of(program, &self.library);
        self.diagnostics = check(program, &self.declarations, &self.library);
        self.set_up = Stage::set_up(&self.declarations);
        self.set_up.show_place(self.place().unwrap_or(0), Time::ZERO);
        self.parents.clear();
        self.parents.extend(program.blocks.iter().map(|block| (block.id, None)));
        for block in program.walk() {
            self.parents.extend(
                block.body.iter().chain(&block.arms).map(|inner| (inner.id, Some(block.id))),
            );
        }
        self.generation += 1;
        self.shape = self.generation;
        self.retuned.clear();
    }
}

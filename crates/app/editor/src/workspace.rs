//! The open project, its models, and all that is worked out from them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use runaway_codecs::Codecs;
use runaway_model::{Folder, Library, Model, ModelError, ModelFault, Name, Need, Status};
use runaway_program::table::Takes;
use runaway_program::text::is_reserved;
use runaway_program::{
    Block, BlockId, Character, Declarations, Diagnostic, Line, Program, Scope, Statement, check, is_sound, models_used,
};
use runaway_project::refactor::Source;
use runaway_project::{Document, Project};
use runaway_runtime::Stage;

use crate::site::{Listing, Site};

#[derive(Default)]
pub struct Workspace {
    pub project: Project,
    pub site: Site,
    pub library: Library,
    pub declarations: Declarations,
    pub diagnostics: Vec<Diagnostic>,
    /// The scene as it is before Play.
    pub set_up: Stage,
    /// Goes up whenever anything here changes, so that panels know when to work things out again.
    pub generation: u64,
    /// The generation of the last change to anything but a number, and the blocks whose numbers have changed since.
    pub shape: u64,
    pub retuned: BTreeSet<BlockId>,
    parents: BTreeMap<BlockId, Option<BlockId>>,
    /// The models that the program names.
    used: BTreeSet<Name>,
    /// Models to load besides those that the program uses.
    pub wanted: BTreeSet<Name>,
    /// The library's decoders are the real ones.
    pub has_codecs: bool,
    /// The project's own models, as the library has them.
    stocked: BTreeMap<Name, Folder>,
    /// What has been asked for, and has not come yet.
    requested: BTreeSet<Need>,
    /// For the model whose animations were last asked for.
    animations: RefCell<Option<(Arc<Model>, Vec<Block>)>>,
}

impl Workspace {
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

    /// The character that an `add` block puts in the scene.
    pub fn character(&self, block: BlockId) -> Option<&Character> {
        self.declarations.characters.iter().find(|character| character.block == block)
    }

    /// The `add` lines and the scene line are the stage itself, and are not shown as blocks.
    pub fn is_set_up(&self, block: &Block) -> bool {
        matches!(block.statement(), Statement::Add { .. }) || self.declarations.scene.block == Some(block.id)
    }

    pub fn block_count(&self) -> usize {
        self.parents.len()
    }

    pub fn has_block(&self, block: BlockId) -> bool {
        self.parents.contains_key(&block)
    }

    /// Whether no block has come or gone since the last refresh.
    pub fn has_same_blocks(&self) -> bool {
        self.program().walk().count() == self.parents.len()
            && self.program().walk().all(|block| self.has_block(block.id))
    }

    /// The blocks that hold `block`, from the innermost out. An `else` counts as held by its `if`.
    pub fn ancestors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let parent = |block: &BlockId| self.parents.get(block).copied().flatten();
        std::iter::successors(parent(&block), parent)
    }

    /// The animations inside a model's file, as functions. They take none of the names of its `ready_made` moves.
    pub fn animations(&self, model: &Arc<Model>, ready_made: &Declarations) -> Vec<Block> {
        let mut kept = self.animations.borrow_mut();
        kept.take_if(|(other, _)| !Arc::ptr_eq(other, model));
        let make = || {
            (model.clone(), runaway_motion::own_moves(model, &self.library, |name| ready_made.function(name).is_some()))
        };
        kept.get_or_insert_with(make).1.clone()
    }

    pub fn is_loading(&self) -> bool {
        self.used.iter().any(|model| matches!(self.library.status(model), Some(Status::Waiting)))
    }

    pub fn set_site(&mut self, site: Site) {
        site.models
            .iter()
            .filter(|listing| !self.stocked.contains_key(&listing.model()))
            .for_each(|listing| self.library.list(listing.model()));
        self.site = site;
    }

    pub fn open(&mut self, document: Document) {
        (self.project, self.wanted) = (Project::new(document), BTreeSet::new());
    }

    /// The site's models in its own order, and then the project's.
    pub fn models(&self) -> impl Iterator<Item = Name> {
        let listed = self.site.models.iter().map(Listing::model).filter(|name| !self.stocked.contains_key(name));
        listed.chain(self.stocked.keys().cloned())
    }

    /// `wanted`, or else one like it that no model has, and that a program can use.
    pub fn fresh_model_name(&self, wanted: &Name) -> Name {
        let is_kind = |name: &Name| Takes::NAMED.iter().any(|(word, _)| name.key() == *word);
        wanted.unless_taken(|name| self.library.status(name).is_some() || is_reserved(name) || is_kind(name))
    }

    /// Gives the library the project's own models, in place of any of the site's that share their names.
    fn restock(&mut self) {
        let own = &self.project.document().models;
        for gone in self.stocked.keys().filter(|name| !own.contains_key(name)) {
            if self.site.listing(gone).is_some() { self.library.list(gone.clone()) } else { self.library.remove(gone) }
        }
        for (name, folder) in own.iter().filter(|(name, folder)| self.stocked.get(name) != Some(folder)) {
            self.library.supply(name.clone(), Ok(folder.clone()));
        }
        self.stocked.clone_from(own);
        self.library.media.clone_from(&self.project.document().media);
    }

    pub fn supply(&mut self, model: Name, folder: Result<Folder, ModelError>) {
        if self.requested.remove(&Need::Folder(model.clone())) && !self.stocked.contains_key(&model) {
            self.library.supply(model, folder);
        }
    }

    /// If the decoders could not be fetched, models load as if they had failed to decode. Gives what is now in use.
    pub fn supply_codecs(&mut self, fetched: Result<Codecs, String>) -> Codecs {
        self.requested.remove(&Need::Codecs);
        if let Some(codecs) = self.library.codecs().filter(|_| self.has_codecs) {
            return codecs;
        }
        self.has_codecs = fetched.is_ok();
        let codecs = fetched.unwrap_or_else(|reason| runaway_codecs::remote(move |_| Err(reason.clone())));
        self.library.supply_codecs(Some(codecs.clone()));
        codecs
    }

    /// Forgets that models could not be fetched, so that they are asked for again. Returns whether there were any.
    pub fn retry_models(&mut self) -> bool {
        let was_unreachable = |name: &&Name| matches!(self.library.status(name), Some(Status::Broken(error)) if matches!(*error.fault, ModelFault::Unreadable { .. }));
        let names: Vec<_> = self
            .library
            .names()
            .filter(was_unreachable)
            .filter(|name| self.site.listing(name).is_some() && !self.stocked.contains_key(name))
            .cloned()
            .collect();
        names.iter().for_each(|name| self.library.list(name.clone()));
        let lacks_codecs = !self.has_codecs && self.library.codecs().is_some();
        if lacks_codecs {
            self.library.supply_codecs(None);
        }
        !names.is_empty() || lacks_codecs
    }

    /// Catches up with a change to a block whose line was `before`, if only its numbers changed and it has no fault.
    /// Dragging a number then costs no more in a long program than in a short one.
    pub fn retune(&mut self, id: BlockId, before: &Line) -> bool {
        let is_retuned = self.scope_at(id).is_some_and(|(block, scope)| {
            !self.is_set_up(block) && block.line.is_shaped_as(before) && is_sound(block, &scope, &self.library)
        }) && self.diagnostics.iter().all(|fault| fault.block != id);
        if is_retuned {
            self.generation += 1;
            self.retuned.insert(id);
        }
        is_retuned
    }

    /// Works everything out again after a change. Gives what is to be fetched and supplied.
    pub fn refresh(&mut self) -> Vec<Need> {
        self.restock();
        let program = &self.project.document().program;
        self.used = models_used(program);
        let needed: Vec<_> = self
            .used
            .iter()
            .chain(&self.wanted)
            .chain(self.stocked.keys())
            .filter_map(|model| self.library.load(model))
            .collect();
        self.declarations = Declarations::of(program, &self.library);
        self.diagnostics = check(program, &self.declarations, &self.library);
        self.set_up = Stage::set_up(&self.declarations.characters, &self.declarations.scene);
        self.parents.clear();
        self.parents.extend(program.blocks.iter().map(|block| (block.id, None)));
        for block in program.walk() {
            self.parents.extend(block.body.iter().chain(&block.arms).map(|inner| (inner.id, Some(block.id))));
        }
        self.generation += 1;
        (self.shape, self.retuned) = (self.generation, BTreeSet::new());
        needed.into_iter().filter(|need| self.requested.insert(need.clone())).collect()
    }
}

//! The open project, its models, and all that is worked out from them.

use std::collections::{BTreeSet, HashMap};

use runaway_model::{Folder, Library, ModelError, ModelFault, Name, Status};
use runaway_program::{Block, BlockId, Character, Declarations, Diagnostic, Program, Scope, check, models_used};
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
    parents: HashMap<BlockId, Option<BlockId>>,
    /// The models whose folders have been asked for.
    requested: BTreeSet<Name>,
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

    pub fn is_loading(&self) -> bool {
        models_used(self.program()).iter().any(|model| matches!(self.library.status(model), Some(Status::Waiting)))
    }

    pub fn set_site(&mut self, site: Site) {
        self.site = site;
        self.restock();
    }

    pub fn open(&mut self, document: Document) {
        let has_other_models = document.models != self.document().models;
        self.project = Project::new(document);
        if has_other_models {
            self.restock();
        }
    }

    /// Starts the library afresh, with the project's own models in place of any of the site's that share their names.
    fn restock(&mut self) {
        (self.library, self.requested) = Default::default();
        self.site.models.iter().for_each(|listing| self.library.list(Name::new(&listing.name)));
        self.project.document().stock(&mut self.library);
    }

    pub fn supply(&mut self, model: Name, folder: Result<Folder, ModelError>) {
        if self.requested.remove(&model) {
            self.library.supply(model, folder);
        }
    }

    /// Forgets that models could not be fetched, so that they are asked for again. Returns whether there were any.
    pub fn retry_models(&mut self) -> bool {
        let was_unreachable = |name: &&Name| {
            matches!(
                self.library.status(name),
                Some(Status::Broken(ModelError { fault: ModelFault::Unreadable { .. }, .. }))
            )
        };
        let names: Vec<_> = self
            .library
            .names()
            .filter(was_unreachable)
            .filter(|name| self.site.listing(name).is_some())
            .cloned()
            .collect();
        names.iter().for_each(|name| self.library.list(name.clone()));
        !names.is_empty()
    }

    /// Works everything out again after a change. Gives the models to fetch and [supply](Self::supply).
    pub fn refresh(&mut self) -> Vec<Listing> {
        let program = &self.project.document().program;
        let needed: Vec<_> = models_used(program).iter().filter_map(|model| self.library.load(model)).collect();
        self.declarations = Declarations::of(program, &self.library);
        self.diagnostics = check(program, &self.declarations, &self.library);
        self.set_up = Stage::set_up(&self.declarations.characters);
        self.parents.clear();
        self.parents.extend(program.blocks.iter().map(|block| (block.id, None)));
        for block in program.walk() {
            self.parents.extend(block.body.iter().chain(&block.arms).map(|inner| (inner.id, Some(block.id))));
        }
        self.generation += 1;
        let unasked = needed.into_iter().filter(|model| self.requested.insert(model.clone()));
        unasked.filter_map(|model| self.site.listing(&model).cloned()).collect()
    }
}

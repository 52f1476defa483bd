//! The names that a whole program shares: its characters, variables and functions, and its models'
//! moves.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use runaway_model::{Library, Model, Outfit, Role};

use crate::settings::Keywords;
use crate::table::{self, Param, Preset, Takes};
use crate::{
    Assign, Author, Block, BlockId, Expr, ExprKind, Kind, KnownPart, Meaning, Method, Moves, Name,
    Place, Program, Scene, Scope, Start, Statement, outfit, walk,
};

/// An `add` line, read.
#[derive(Clone, Debug)]
pub struct Character {
    pub block: BlockId,
    pub name: Name,
    pub model_name: Name,
    /// `None` while the model is on its way, and if it is broken or unknown.
    pub model: Option<Arc<Model>>,
    pub position: [f64; 3],
    pub yaw: f64,
    pub start: Start,
    /// `None` if it is its model's usual one.
    pub own_outfit: Option<Arc<Outfit>>,
    /// By its place in [`Declarations::places`]. With none, it is in all of them.
    pub place: Option<usize>,
}

/// A `def` line, read.
#[derive(Clone, Debug)]
pub struct Function {
    pub block: BlockId,
    pub name: Name,
    pub inputs: Vec<Input>,
    /// Whether any of its `return` lines has a value.
    pub gives_value: bool,
}

#[derive(Clone, Debug)]
pub struct Input {
    pub name: Name,
    pub takes: Takes,
    pub model: Option<Arc<Model>>,
    pub default: Option<Expr>,
}

/// Gives the model of a name. If it is a parameter's kind, it is told that parameter's place.
type Models<'a> = &'a dyn Fn(&Name, Option<usize>) -> Option<&'a Arc<Model>>;

/// Where two things share a name, the first is here, and the checks report the second.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub characters: Vec<Character>,
    pub variables: Vec<Name>,
    pub functions: Vec<Function>,
    pub scene: Scene,
    pub places: Vec<Place>,
    /// The names that are set after a dot, as in `ada.lives = 3`.
    pub own_values: Vec<Name>,
    /// For each of those, as [`Self::guesses`].
    own_guesses: HashMap<Name, Kind>,
    /// The models that it uses and that have moves. Those are read when they are first needed.
    moves: Vec<(Arc<Model>, OnceLock<Moves>)>,
    /// For each variable, the kind of the first value that it is given. Good enough for menus, but
    /// not for checks.
    pub(crate) guesses: Vec<Kind>,
    pub(crate) values_by_name: HashMap<Name, Meaning>,
    functions_by_name: HashMap<Name, usize>,
}

/// Of the very same model, and with its name spelt the same.
impl PartialEq for Character {
    fn eq(&self, other: &Self) -> bool {
        let Self { block, name, model_name: _, model, position, yaw, start, own_outfit, place } =
            self;
        (*block, name.as_str(), *position) == (other.block, other.name.as_str(), other.position)
            && (*yaw, *place) == (other.yaw, other.place)
            && model.as_ref().map(Arc::as_ptr) == other.model.as_ref().map(Arc::as_ptr)
            && *start == other.start
            && *own_outfit == other.own_outfit
    }
}

impl Character {
    /// Whether it is there to be seen in a place.
    pub fn is_in(&self, place: Option<usize>) -> bool {
        self.place.is_none() || self.place == place
    }

    /// What it starts out wearing. `None` until it has a model.
    pub fn outfit(&self) -> Option<&Arc<Outfit>> {
        Some(self.own_outfit.as_ref().unwrap_or(&self.model.as_ref()?.wardrobe.usual))
    }

    pub fn role(&self) -> Role {
        self.model.as_ref().map_or(Role::Figure, |model| model.role)
    }
}

impl Input {
    fn new(parameter: &crate::Parameter, place: usize, models: Models<'_>) -> Self {
        let kind = parameter.kind.as_ref();
        let model = kind.and_then(|kind| models(kind, Some(place))).cloned();
        let named =
            Takes::NAMED.iter().find(|(word, _)| kind.is_some_and(|kind| kind.key() == *word));
        // A word first, so that a model added later cannot change what a program means.
        let (takes, model) = match named {
            Some(&(_, takes)) => (takes, None),
            None if kind.is_some() => (Takes::Character, model),
            None => (Takes::Anything, None),
        };
        Self { name: parameter.name.clone(), takes, model, default: parameter.default.clone() }
    }

    /// Whether a call after a dot may give it this part. `None` is any part at all.
    fn fits_part(&self, part: Option<&KnownPart>) -> bool {
        match self.takes {
            Takes::Character => part.is_none_or(|known| {
                known.part == 0
                    && self.model.as_ref().is_none_or(|wanted| known.model.stands_in_for(wanted))
            }),
            takes => matches!(takes, Takes::Part | Takes::Anything),
        }
    }

    pub fn kind(&self) -> Kind {
        self.model
            .as_ref()
            .map_or(self.takes.into(), |model| Kind::Part(Some(KnownPart::body(model))))
    }
}

impl Function {
    pub fn params(&self) -> impl Iterator<Item = Param<'_>> {
        self.inputs.iter().map(|input| Param {
            name: input.name.key(),
            takes: input.takes,
            preset: match input.takes {
                // A parameter that is named for a unit starts where the built-in commands' do.
                Takes::Number(_) | Takes::Anything => {
                    table::preset_named(input.name.key()).unwrap_or(Preset::Number(2.0))
                }
                Takes::Text => Preset::Phrase("preset-hello"),
                Takes::Bool => Preset::Bool(true),
                _ => Preset::Empty,
            },
            optional: false,
            default: input.default.as_ref(),
            model: input.model.as_ref().map(|model| &model.name),
        })
    }
}

impl Declarations {
    pub fn of(program: &Program, library: &Library) -> Self {
        let mut found = Self::with_models(program, &|name, _| library.get(name));
        let characters = found.characters.iter().map(|character| &character.model);
        let inputs = found.functions.iter().flat_map(|function| &function.inputs);
        for model in characters.chain(inputs.map(|input| &input.model)).flatten() {
            let is_new = found.moves.iter().all(|(known, _)| !Arc::ptr_eq(known, model));
            if is_new && !model.moves.is_empty() {
                found.moves.push((model.clone(), OnceLock::new()));
            }
        }
        found
    }

    pub(crate) fn with_models(program: &Program, models: Models<'_>) -> Self {
        let mut found = Self::default();
        let mut places = Vec::new();
        for block in program.blocks.iter().filter(|block| block.is_live()) {
            found.declare(block, None, models);
            if let Statement::Place(name) = block.statement() {
                let lines = block.body.iter().filter(|inner| inner.is_live());
                for inner in lines.filter(|inner| inner.statement().is_setting()) {
                    found.declare(inner, Some(places.len()), models);
                }
                places.push((name, block));
            }
        }
        found.scene = found.scene_among(&program.blocks).unwrap_or_default();
        for (name, block) in places {
            let scene = found.scene_among(&block.body).unwrap_or_else(|| found.scene.clone());
            found.places.push(Place { block: block.id, name: name.clone(), scene });
        }

        let mut variables = Vec::new();
        let mut own_values = Vec::new();
        Scope::visit(program, &found, &mut |block, scope| {
            if let Statement::Set { target, how: Assign::Set, value } = block.statement()
                && block.is_live()
            {
                match &target.kind {
                    ExprKind::Name(name)
                        if matches!(
                            scope.meaning(name),
                            Meaning::Builtin(_) | Meaning::Unknown
                        ) =>
                    {
                        variables.push((name.clone(), scope.guess(value)));
                    }
                    ExprKind::Member(_, names) => {
                        own_values
                            .extend(names.last().map(|name| (name.clone(), scope.guess(value))));
                    }
                    _ => {}
                }
            }
            block.is_live()
        });
        for (name, guess) in own_values {
            if !found.own_guesses.contains_key(&name) && !table::is_taken(&name) {
                found.own_guesses.insert(name.clone(), guess);
                found.own_values.push(name);
            }
        }
        for (name, guess) in variables {
            if !found.values_by_name.contains_key(&name) {
                found.values_by_name.insert(name.clone(), Meaning::Variable(found.variables.len()));
                found.variables.push(name);
                found.guesses.push(guess);
            }
        }
        found
    }

    fn scene_among(&self, blocks: &[Block]) -> Option<Scene> {
        let line =
            blocks.iter().find(|block| block.is_live() && self.is_scene(block.statement()))?;
        Some(Scene::new(Some(line.id), &line.statement().call()?.arguments))
    }

    fn declare(&mut self, block: &Block, place: Option<usize>, models: Models<'_>) {
        match block.statement() {
            Statement::Add { name, model, settings } if !self.values_by_name.contains_key(name) => {
                let keywords = Keywords::of_character(
                    settings,
                    models(model, None).map_or(Role::Figure, |model| model.role),
                );
                self.values_by_name.insert(name.clone(), Meaning::Character(self.characters.len()));
                self.characters.push(Character {
                    block: block.id,
                    name: name.clone(),
                    model_name: model.clone(),
                    model: models(model, None).cloned(),
                    position: ["x", "y", "z"].map(|axis| keywords.number(axis)),
                    yaw: keywords.number("yaw"),
                    start: keywords.start(),
                    own_outfit: models(model, None)
                        .and_then(|model| outfit::of_settings(settings, model))
                        .map(Arc::new),
                    place,
                });
            }
            Statement::Def { name, parameters } if !self.functions_by_name.contains_key(name) => {
                self.functions_by_name.insert(name.clone(), self.functions.len());
                self.functions.push(Function {
                    block: block.id,
                    name: name.clone(),
                    inputs: parameters
                        .iter()
                        .enumerate()
                        .map(|(place, parameter)| Input::new(parameter, place, models))
                        .collect(),
                    gives_value: walk(&block.body).any(|inner| {
                        inner.is_live() && matches!(inner.statement(), Statement::Return(Some(_)))
                    }),
                });
            }
            _ => {}
        }
    }

    /// Whether a line calls the built-in `scene`, which a function of the program's own would hide.
    pub fn is_scene(&self, statement: &Statement) -> bool {
        matches!(statement, Statement::Do(_))
            && statement
                .call()
                .is_some_and(|call| call.is_named_scene() && self.function(&call.name).is_none())
    }

    /// Whether a block of the top level is the stage itself: an `add` line, the scene line, or a
    /// place that holds nothing else.
    pub fn is_set_up(&self, block: &Block) -> bool {
        let belongs = |inner: &Block| {
            matches!(inner.statement(), Statement::Add { .. } | Statement::Comment(_))
                || self.places.iter().any(|place| place.scene.block == Some(inner.id))
        };
        block.statement().is_setting() && block.body.iter().all(belongs)
            || self.scene.block == Some(block.id)
    }

    /// The first in the scene that has this role.
    pub fn with_role(&self, role: Role) -> Option<&Character> {
        self.characters.iter().find(|character| character.role() == role)
    }

    /// The place in [`Self::places`] of the first of that name.
    pub fn place(&self, name: &Name) -> Option<usize> {
        self.places.iter().position(|place| place.name == *name)
    }

    /// The scenery of a place, or with `None` of a program that has no places.
    pub fn scene_of(&self, place: Option<usize>) -> &Scene {
        place.and_then(|place| self.places.get(place)).map_or(&self.scene, |place| &place.scene)
    }

    pub fn character(&self, name: &Name) -> Option<&Character> {
        match self.values_by_name.get(name)? {
            Meaning::Character(index) => self.characters.get(*index),
            _ => None,
        }
    }

    /// The function of that name, with its place in [`Self::functions`].
    pub fn function(&self, name: &Name) -> Option<(usize, &Function)> {
        self.functions_by_name.get(name).map(|&index| (index, &self.functions[index]))
    }

    /// The likely kind of a character's own value, if the program sets one of that name.
    pub fn own_value(&self, name: &Name) -> Option<&Kind> {
        self.own_guesses.get(name)
    }

    fn moves_at(&self, place: usize) -> Option<&Moves> {
        let (model, moves) = self.moves.get(place)?;
        Some(moves.get_or_init(|| Moves::new(model, Author::of_moves(place))))
    }

    /// `None` if it has none, or the program has no use for the model.
    pub fn moves_of(&self, model: &Model) -> Option<&Moves> {
        self.moves_at(self.moves.iter().position(|(own, _)| own.name == model.name)?)
    }

    /// The moves that `block` is one of the blocks of.
    pub fn moves_with(&self, block: BlockId) -> Option<&Moves> {
        self.moves_at(block.author().model()?)
    }

    pub fn all_moves(&self) -> impl Iterator<Item = &Moves> {
        (0..self.moves.len()).filter_map(|place| self.moves_at(place))
    }

    /// What `.name(…)` may call on a part, the first choice first: the program's own function, and
    /// then a model's move. `None` is any part at all.
    pub fn methods(&self, name: &Name, part: Option<&KnownPart>) -> Vec<Method<'_>> {
        let own = self.function(name).filter(|(_, function)| {
            function.inputs.first().is_some_and(|first| first.fits_part(part))
        });
        let shelves: Vec<_> = match part {
            Some(KnownPart { model, part: 0 }) => self.moves_of(model).into_iter().collect(),
            Some(_) => Vec::new(),
            None => self.all_moves().collect(),
        };
        let ready_made = shelves.into_iter().filter_map(|moves| {
            let (index, function) = moves.find(name)?;
            Some(Method { moves: Some(moves), index, function })
        });
        let own = own.map(|(index, function)| Method { moves: None, index, function });
        own.into_iter().chain(ready_made).collect()
    }
}

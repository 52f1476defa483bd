//! The names that a whole program shares: its characters, variables and functions.

use std::collections::HashMap;
use std::sync::Arc;

use runaway_model::{Library, Model, Role};

use crate::settings::Keywords;
use crate::table::{self, Op, Param, Preset, SceneryOp, Takes};
use crate::{
    Assign, Block, BlockId, Kind, KnownPart, Meaning, Name, Program, Scene, Scope, Start,
    Statement, walk,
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
}

/// Where two things share a name, the first is here, and the checks report the second.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub characters: Vec<Character>,
    pub variables: Vec<Name>,
    pub functions: Vec<Function>,
    pub scene: Scene,
    /// For each variable, the kind of the first value that it is given. Good enough for menus, but
    /// not for checks.
    pub(crate) guesses: Vec<Kind>,
    pub(crate) values_by_name: HashMap<Name, Meaning>,
    functions_by_name: HashMap<Name, usize>,
}

impl Character {
    pub fn role(&self) -> Role {
        self.model.as_ref().map_or(Role::Figure, |model| model.role)
    }
}

impl Input {
    pub(crate) fn new(parameter: &crate::Parameter, library: &Library) -> Self {
        let kind = parameter.kind.as_ref();
        let model = kind.and_then(|kind| library.get(kind)).cloned();
        let named =
            Takes::NAMED.iter().find(|(word, _)| kind.is_some_and(|kind| kind.key() == *word));
        // A word first, so that a model added later cannot change what a program means.
        let (takes, model) = match named {
            Some(&(_, takes)) => (takes, None),
            None if kind.is_some() => (Takes::Character, model),
            None => (Takes::Anything, None),
        };
        Self { name: parameter.name.clone(), takes, model }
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
            model: input.model.as_ref().map(|model| &model.name),
        })
    }
}

impl Declarations {
    pub fn of(program: &Program, library: &Library) -> Self {
        let mut found = Self::default();
        for block in program.blocks.iter().filter(|block| block.is_live()) {
            found.declare(block, library);
        }

        let mut lines = program
            .blocks
            .iter()
            .filter(|block| block.is_live() && found.is_scene(block.statement()));
        let scene = lines.next().and_then(|block| {
            Some(Scene::new(Some(block.id), &block.statement().call()?.arguments))
        });
        found.scene = scene.unwrap_or_default();

        let mut variables = Vec::new();
        Scope::visit(program, &found, &mut |block, scope| {
            if let Statement::Set { target, how: Assign::Set, value } = block.statement()
                && let Some(name) = target.as_name()
                && block.is_live()
                && matches!(scope.meaning(name), Meaning::Builtin(_) | Meaning::Unknown)
            {
                variables.push((name.clone(), scope.guess(value)));
            }
            block.is_live()
        });
        for (name, guess) in variables {
            if !found.values_by_name.contains_key(&name) {
                found.values_by_name.insert(name.clone(), Meaning::Variable(found.variables.len()));
                found.variables.push(name);
                found.guesses.push(guess);
            }
        }
        found
    }

    fn declare(&mut self, block: &Block, library: &Library) {
        match block.statement() {
            Statement::Add { name, model, settings } if !self.values_by_name.contains_key(name) => {
                let keywords = Keywords::of_character(
                    settings,
                    library.get(model).map_or(Role::Figure, |model| model.role),
                );
                self.values_by_name.insert(name.clone(), Meaning::Character(self.characters.len()));
                self.characters.push(Character {
                    block: block.id,
                    name: name.clone(),
                    model_name: model.clone(),
                    model: library.get(model).cloned(),
                    position: ["x", "y", "z"].map(|axis| keywords.number(axis)),
                    yaw: keywords.number("yaw"),
                    start: keywords.start(),
                });
            }
            Statement::Def { name, parameters } if !self.functions_by_name.contains_key(name) => {
                self.functions_by_name.insert(name.clone(), self.functions.len());
                self.functions.push(Function {
                    block: block.id,
                    name: name.clone(),
                    inputs: parameters
                        .iter()
                        .map(|parameter| Input::new(parameter, library))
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
        let is_named = |call: &crate::Call| {
            call.subject.is_none()
                && call.name.key() == table::row(Op::Scenery(SceneryOp::Scene)).name
        };
        matches!(statement, Statement::Do(_))
            && statement
                .call()
                .is_some_and(|call| is_named(call) && self.function(&call.name).is_none())
    }

    /// The first in the scene that has this role.
    pub fn with_role(&self, role: Role) -> Option<&Character> {
        self.characters.iter().find(|character| character.role() == role)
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
}

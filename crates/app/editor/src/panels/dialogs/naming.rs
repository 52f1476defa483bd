//! Asks for a name.

use egui::accesskit::Role;
use egui::{Id, Key, Label, RichText, Ui, WidgetInfo};
use runaway_model::rig::Change;
use runaway_program::{Assign, BlockId, Expr, ExprKind, Name, Statement, table};
use runaway_project::refactor::{self, Named};
use runaway_project::{Edit, Place, Refusal};
use runaway_words::tr;

use crate::actions::{Action, Pose, Rig};
use crate::keeping::Task;
use crate::view::View;
use crate::widgets::{Button, Tone, field, focus_and_select};

/// What the name is for.
#[derive(Clone, Debug)]
pub enum Naming {
    Project,
    /// A project in the list, by its id.
    StoredProject(String),
    Rename(Named),
    Variable,
    List,
    Function,
    FunctionFrom(Vec<BlockId>),
    /// The pose that this character has been given by hand.
    Pose(BlockId),
    /// A part of the model in the rig editor, with the name that it has.
    Part(usize, Name),
}

pub struct Prompt {
    naming: Naming,
    text: String,
    refusal: Option<String>,
    has_had_focus: bool,
}

impl Prompt {
    pub fn new(naming: Naming, text: &str) -> Self {
        Self { naming, text: text.to_owned(), refusal: None, has_had_focus: false }
    }

    pub fn title(&self) -> String {
        match &self.naming {
            Naming::Project | Naming::StoredProject(_) => tr!("name-project"),
            Naming::Rename(Named::Function(name) | Named::Value { name, .. }) | Naming::Part(_, name) => {
                tr!("name-rename", name = name)
            }
            Naming::Variable => tr!("name-variable"),
            Naming::List => tr!("name-list"),
            Naming::Pose(_) => tr!("pose-name"),
            Naming::Function | Naming::FunctionFrom(_) => tr!("name-function"),
        }
    }

    /// Returns whether it is done.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        let id = Id::unique("name field");
        if !self.has_had_focus && self.text.is_empty() {
            self.text = self.suggestion(view);
        }
        if !self.has_had_focus {
            focus_and_select(ui.ctx(), id, &self.text);
        }
        let response = field(ui, id, &mut self.text, &tr!("name-field"), ui.available_width());
        let mut is_entered =
            self.has_had_focus && response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.has_had_focus |= response.has_focus();
        if let Some(why) = &self.refusal {
            ui.add(Label::new(RichText::new(why).color(view.theme.error)).wrap())
                .widget_info(|| WidgetInfo::labeled(Role::Alert, true, why));
        }
        let mut is_cancelled = false;
        ui.horizontal(|ui| {
            is_entered |= Button::new(&tr!("dialog-ok")).tone(Tone::Primary).width(88.0).show(ui).clicked();
            is_cancelled = Button::new(&tr!("dialog-cancel")).show(ui).clicked();
        });
        if is_entered {
            self.refusal = self.action(view).map(|action| view.emit(action)).err().map(|refusal| refusal.to_string());
            self.has_had_focus = false;
        }
        is_cancelled || is_entered && self.refusal.is_none()
    }

    /// A name that is ready to use, so that nothing has to be typed.
    fn suggestion(&self, view: &View<'_>) -> String {
        let wanted = match self.naming {
            Naming::Variable => tr!("preset-variable"),
            Naming::List => tr!("preset-list"),
            Naming::Pose(_) => tr!("preset-pose"),
            Naming::Function | Naming::FunctionFrom(_) => tr!("preset-function"),
            Naming::Project | Naming::StoredProject(_) | Naming::Rename(_) | Naming::Part(..) => return String::new(),
        };
        refactor::fresh_name(&wanted, &refactor::words_used(view.workspace.program())).to_string()
    }

    fn action(&self, view: &View<'_>) -> Result<Action, Refusal> {
        let (source, words) = (view.workspace.source(), self.text.trim().to_owned());
        let name = refactor::new_name(&words);
        let blocks = &source.program.blocks;
        let insert = |index: usize, statement: Statement| Edit::Insert {
            place: Place::top(index),
            blocks: vec![statement.into()],
        };
        Ok(Action::Edit(match &self.naming {
            Naming::Project => Edit::Rename(words),
            Naming::StoredProject(id) => return Ok(Action::Keep(Task::Rename(id.clone(), words))),
            Naming::Rename(named) => refactor::rename(source, named, &name?)?,
            Naming::FunctionFrom(chosen) => refactor::make_function(source, chosen, &name?)?,
            Naming::Part(part, _) => return Ok(Action::Rig(Rig::Change(*part, Change::Rename(name?)))),
            Naming::Pose(character) => match name? {
                name if source.declarations.function(&name).is_some()
                    || table::callables(false).any(|row| row.name == name.key()) =>
                {
                    return Err(Refusal::NameInUse { name });
                }
                name => return Ok(Action::Pose(Pose::KeepAs(*character, name))),
            },
            Naming::Function => match name? {
                name if source.declarations.function(&name).is_some() => return Err(Refusal::NameInUse { name }),
                name => insert(blocks.len(), Statement::Def { name, parameters: Vec::new() }),
            },
            // A variable is made by giving it a first value, at the top of the main script.
            Naming::Variable | Naming::List => {
                let name = name?;
                if source.declarations.variables.contains(&name) || source.declarations.character(&name).is_some() {
                    return Err(Refusal::NameInUse { name });
                }
                let value = if matches!(self.naming, Naming::List) {
                    ExprKind::List(Vec::new()).into()
                } else {
                    Expr::number(0.0)
                };
                let start = blocks
                    .iter()
                    .take_while(|block| {
                        matches!(block.statement(), Statement::Add { .. } | Statement::Set { how: Assign::Set, .. })
                    })
                    .count();
                insert(start, Statement::Set { target: Expr::name(name), how: Assign::Set, value })
            }
        }))
    }
}

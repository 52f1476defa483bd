//! The tiny programs that the blocks' help plays.
//!
//! They are in one file. Each is a line `## KEY`, then any inputs, such as `#! press 0.5:space`,
//! `#! click 1:crate` or `#! answer 1:Zoë`, and then a whole program.

use runaway_program::table::Takes;
use runaway_program::{Declarations, Expr, Name, Program, Scope, Statement, text};
use runaway_project::refactor::{Source, borrow_function, fresh_name};
use runaway_runtime::{Input, Key, PartRef, Place, Stage, Time};

use crate::palette::{Cast, Repertoire};
use crate::workspace::Workspace;

pub const PATH: &str = "assets/help/examples.rwy";
const PRESS_SECONDS: f64 = 0.1;

/// Something that a player would do, which the example does for them.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Press {
        key: Key,
        seconds: f64,
    },
    /// On a character or a copy, by its name.
    Click(Name),
    /// It needs no caption, since the stage shows it.
    Shown(Input),
    Button(String),
}

#[derive(Clone, Debug)]
pub struct Example {
    pub program: Program,
    pub deeds: Vec<(Time, Deed)>,
}

impl Example {
    pub fn find(file: &str, key: &str) -> Option<Self> {
        let mut lines = file.lines().skip_while(|line| line.strip_prefix("## ") != Some(key));
        lines.next()?;
        let mut deeds = Vec::new();
        let mut code = String::new();
        for line in lines.take_while(|line| !line.starts_with("## ")) {
            match line.strip_prefix("#! ") {
                Some(deed) => deeds.push(read_deed(deed)?),
                None => code.extend([line, "\n"]),
            }
        }
        Some(Self { program: text::parse(code.trim_end()).program, deeds })
    }

    /// A character of `model` does one of its ready-made moves, with another of its kind if the move
    /// needs something to act on.
    pub fn of_move(model: &Name, name: &Name, workspace: &Workspace) -> Option<Self> {
        let all = Repertoire::of(workspace.library.get(model)?, workspace);
        let ready_made = all.moves.and_then(|moves| moves.find(name));
        let (_, function) = ready_made.or(all.declarations.function(name))?;
        let nothing = Source { program: &Program::default(), declarations: &Default::default() };
        let (_, functions) = borrow_function(nothing, &all.animations.blocks, name);

        let listed = workspace.site.listing(model).and_then(|listing| listing.names.first());
        let used = runaway_project::refactor::words_used(&all.animations);
        let who = fresh_name(listed.map_or(model.as_str(), String::as_str), &used);
        let mut lines = format!("add {who} = {}()\n", model.as_str());
        let mut cast = Cast::alone(Expr::name(who));
        let mut further = function.inputs.iter().skip(1);
        if further.any(|input| matches!(input.takes, Takes::Character | Takes::Part)) {
            let other = fresh_name("friend", &used);
            lines += &format!("add {other} = {}(x=2, z=1)\n", model.as_str());
            (cast.other, cast.thing) = (Expr::name(other.clone()), Expr::name(other));
        }
        let adds = text::parse(&lines).program;
        let declarations = Declarations::of(&adds, &workspace.library);
        let call = Statement::Do(cast.method(function, &Scope::shared(&declarations)));
        let blocks = adds.blocks.into_iter().chain([call.into()]).chain(functions).collect();
        Some(Self { program: Program { blocks }, deeds: Vec::new() })
    }

    pub fn inputs(&self, stage: &Stage) -> Vec<(Time, Input)> {
        let mut inputs = Vec::new();
        for (time, deed) in &self.deeds {
            match deed {
                Deed::Press { key, seconds } => {
                    inputs.push((*time, Input::Press(*key)));
                    inputs.push((*time + Time::from_seconds(*seconds), Input::Release(*key)));
                }
                Deed::Click(name) => {
                    let (name, copy) =
                        name.as_str().split_once('#').unwrap_or((name.as_str(), "0"));
                    let body = stage.bodies().iter().position(|body| body.name.as_str() == name);
                    let click =
                        |(body, copy)| (*time, Input::ClickCopy(PartRef::new(body, 0), copy));
                    inputs.extend(body.zip(copy.parse().ok()).map(click));
                }
                Deed::Shown(input) => inputs.push((*time, input.clone())),
                Deed::Button(text) => inputs.push((*time, Input::Button(text.as_str().into()))),
            }
        }
        inputs
    }
}

fn read_deed(line: &str) -> Option<(Time, Deed)> {
    let (verb, fields) = line.split_once(' ')?;
    let mut fields = fields.split(':');
    let time = Time::from_seconds(fields.next()?.parse().ok()?);
    let what = fields.next()?;
    let deed = match verb {
        "press" => Deed::Press {
            key: Key::named(what)?,
            seconds: fields.next().map_or(Some(PRESS_SECONDS), |seconds| seconds.parse().ok())?,
        },
        "click" => Deed::Click(Name::new(what)),
        "answer" => Deed::Shown(Input::Answer(what.into())),
        "button" => Deed::Button(what.to_owned()),
        "point" | "drag" => {
            let (x, z) = what.split_once(',')?;
            let at = Place::new([x.parse().ok()?, 0.0, z.parse().ok()?].into());
            Deed::Shown(Input::Pointer { at, is_pressed: verb == "drag" })
        }
        _ => return None,
    };
    Some((time, deed))
}

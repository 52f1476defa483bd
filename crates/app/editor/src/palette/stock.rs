//! What the selector's drawer holds. Commands come from the command table; the rest are the
//! language's own forms.

use std::collections::BTreeSet;

use runaway_model::Role;
use runaway_program::table::{
    self, COMMANDS, Category, Command, Form, Op, PairOp, SceneryOp, Subject, Takes, ValueOp,
};
use runaway_program::{
    Assign, Block, BlockId, Expr, ExprKind, Function, Kind, Name, Operator, Scope, Statement, Unary,
};
use runaway_words::tr;

use crate::session::Session;

/// The drawer's tabs.
pub const DRAWER: [Category; 10] = {
    use Category::*;
    [Control, Events, Sensing, Maths, Variables, Lists, Functions, Looks, Sound, Scene]
};

pub fn category_label(category: Category) -> String {
    tr!(&format!("category-{category:?}").to_lowercase())
}

/// Of a project's own variables or functions, so many are on offer. The rest can be typed.
const MOST_OWN: usize = 60;

/// With its help.
pub enum Stock {
    Block(Block, String),
    Value(Expr, String),
}

/// Who new blocks are about: the selected part, and someone else.
#[derive(Clone)]
pub struct Cast {
    pub part: Expr,
    pub body: Expr,
    pub other: Expr,
    pub other_model: Expr,
    /// Something to hold, and somewhere for the camera to go.
    pub thing: Expr,
    pub view: Expr,
    pub folded: BTreeSet<BlockId>,
}

impl Cast {
    pub fn of(session: &Session) -> Self {
        let chosen = session.selection.part;
        let characters = &session.workspace.declarations.characters;
        let own = chosen.and_then(|chosen| session.workspace.character(chosen.character));
        let others = || {
            characters.iter().filter(|other| {
                own.is_none_or(|own| own.block != other.block) && !other.role().is_equipment()
            })
        };
        let other = others().next();
        let prop = others().find(|other| other.model.as_ref().is_some_and(|model| model.is_prop()));
        let name = |name: Option<&Name>| name.cloned().map_or(Expr::EMPTY, Expr::name);
        Self {
            part: chosen.and_then(|chosen| chosen.expr(&session.workspace)).unwrap_or(Expr::EMPTY),
            body: name(own.map(|own| &own.name)),
            other: name(other.map(|other| &other.name)),
            other_model: name(other.or(own).map(|other| &other.model_name)),
            thing: name(prop.or(other).map(|thing| &thing.name)),
            view: name(
                session.workspace.declarations.with_role(Role::View).map(|saved| &saved.name),
            ),
            folded: session.workspace.document().folded.clone(),
        }
    }

    /// A use of `row`, with its empty slots filled from the cast and the scope.
    pub fn starter(&self, row: &Command, scope: &Scope<'_>) -> Expr {
        let subject =
            if matches!(row.subject, Subject::BodyOf(_)) { &self.body } else { &self.part };
        let mut starter = row.starter((row.subject != Subject::None).then(|| subject.clone()));
        let ExprKind::Call(call) = &mut starter.kind else { return starter };
        for (argument, param) in call
            .arguments
            .iter_mut()
            .zip(row.params)
            .filter(|(argument, _)| argument.value == Expr::EMPTY)
        {
            argument.value = match param.takes {
                Takes::Part if param.name == "part" => self.part.clone(),
                Takes::Part if param.name == "view" => self.view.clone(),
                _ if matches!(row.op, Op::Pair(PairOp::Hold) | Op::Pair(PairOp::Ride)) => {
                    self.thing.clone()
                }
                Takes::Part | Takes::PartOrAny => self.other.clone(),
                Takes::Model => self.other_model.clone(),
                Takes::List | Takes::ListOrText => first_list(scope),
                Takes::Variable => {
                    scope.declarations.variables.first().cloned().map_or(Expr::EMPTY, Expr::name)
                }
                _ => Expr::EMPTY,
            };
        }
        starter
    }

    /// A call of one of the program's own functions, about the first character that fits each
    /// parameter.
    pub fn call(&self, function: &Function, scope: &Scope<'_>) -> Expr {
        let characters = scope
            .declarations
            .characters
            .iter()
            .map(|character| Expr::name(character.name.clone()));
        let arguments = function.inputs.iter().zip(function.params()).map(|(input, param)| {
            let fits = |who: &Expr| match (scope.kind(who).known_part(), &input.model) {
                (Some(known), Some(wanted)) => known.model.stands_in_for(wanted),
                (known, None) => known.is_some(),
                _ => false,
            };
            match input.takes {
                Takes::Character => [self.body.clone()]
                    .into_iter()
                    .chain(characters.clone())
                    .find(fits)
                    .unwrap_or(Expr::EMPTY),
                Takes::Part => self.part.clone(),
                Takes::List => first_list(scope),
                _ => param.preset_value(),
            }
        });
        Expr::call(None, function.name.clone(), arguments.map(Into::into).collect())
    }
}

fn first_list(scope: &Scope<'_>) -> Expr {
    scope
        .variables()
        .map(|name| Expr::name(name.clone()))
        .find(|name| matches!(scope.guess(name), Kind::List))
        .unwrap_or(Expr::EMPTY)
}

/// The five blocks that are always in view, each with its word and its help.
pub fn first_row() -> [(String, Statement, String); 5] {
    [
        (tr!("block-iterative"), Statement::Iterative, tr!("help-iterative")),
        (tr!("block-simultaneous"), Statement::Simultaneous, tr!("help-simultaneous")),
        (tr!("selector-while"), Statement::While(Expr::EMPTY), tr!("help-while")),
        (tr!("selector-if"), Statement::If(Expr::EMPTY), tr!("help-if")),
        (tr!("selector-repeat"), Statement::Repeat(Expr::number(3.0)), tr!("help-repeat")),
    ]
}

/// Whole tests, ready to run, for an empty `while` or `if`.
pub fn ready_tests(cast: &Cast, scope: &Scope<'_>) -> Vec<Expr> {
    let about_body = Cast { part: cast.body.clone(), ..cast.clone() };
    let starter = |op| about_body.starter(table::row(op), scope);
    let compare = |left, operator, right| Expr::binary(left, operator, Expr::number(right));
    let mut tests = vec![
        compare(starter(Op::Value(ValueOp::DistanceTo)), Operator::Greater, 1.5),
        compare(starter(Op::Value(ValueOp::DistanceTo)), Operator::Less, 2.0),
        cast.starter(table::row(Op::Value(ValueOp::Touching)), scope),
        starter(Op::Value(ValueOp::Touching)).unary(Unary::Not),
        compare(starter(Op::Value(ValueOp::Coordinate(2))), Operator::Less, 2.0),
        starter(Op::Value(ValueOp::KeyDown)),
    ];
    let numbers = scope
        .variables()
        .map(|name| Expr::name(name.clone()))
        .filter(|name| matches!(scope.guess(name), Kind::Number));
    tests.extend(numbers.take(3).map(|name| compare(name, Operator::Less, 10.0)));
    tests.retain(|test| !test.any(&mut |inner| *inner == Expr::EMPTY));
    tests
}

pub fn stock(category: Category, cast: &Cast, scope: &Scope<'_>) -> Vec<Stock> {
    let rows = COMMANDS.iter().filter(|row| {
        row.category == category
            && row.op != Op::Scenery(SceneryOp::Scene)
            && (row.form != Form::Action || row.subject == Subject::None)
    });
    let from_table = rows.map(|row| match (row.form, cast.starter(row, scope)) {
        (Form::Action, call) => Stock::Block(Statement::Do(call).into(), row.help()),
        (Form::Event, call) => Stock::Block(Statement::On(call).into(), row.help()),
        (_, value) => Stock::Value(value, row.help()),
    });
    forms(category, cast, scope).into_iter().chain(from_table).collect()
}

fn forms(category: Category, cast: &Cast, scope: &Scope<'_>) -> Vec<Stock> {
    let block = |statement: Statement, help: String| Stock::Block(statement.into(), help);
    let fresh = |wanted: &str| {
        runaway_project::refactor::fresh_name(wanted, &scope.names().cloned().collect())
    };
    let number = Expr::number;
    match category {
        Category::Control => {
            let with_else =
                Block { arms: vec![Statement::Else.into()], ..Statement::If(Expr::EMPTY).into() };
            let each = |simultaneous, variable: String, list| Statement::For {
                simultaneous,
                variable: fresh(&variable),
                list,
            };
            vec![
                block(Statement::Forever, tr!("help-forever")),
                Stock::Block(with_else, tr!("help-if-else")),
                block(
                    each(
                        false,
                        tr!("preset-item"),
                        table::row(Op::Value(ValueOp::Range)).starter(None),
                    ),
                    tr!("help-for"),
                ),
                block(
                    each(
                        true,
                        tr!("preset-part"),
                        table::row(Op::Value(ValueOp::Parts)).starter(Some(cast.part.clone())),
                    ),
                    tr!("help-simultaneous-for"),
                ),
                block(Statement::Break, tr!("help-break")),
                block(
                    Statement::Comment(format!(" {}", tr!("preset-comment"))),
                    tr!("help-comment"),
                ),
            ]
        }
        Category::Maths => {
            use Operator::*;
            let sums = [Add, Subtract, Multiply, Divide, Remainder].map(|operator| {
                (Expr::binary(number(1.0), operator, number(2.0)), tr!("help-arithmetic"))
            });
            let tests = [Less, Greater, Equal].map(|operator| {
                (Expr::binary(Expr::EMPTY, operator, number(1.0)), tr!("help-comparison"))
            });
            let logic = [And, Or].map(|operator| {
                (Expr::binary(Expr::EMPTY, operator, Expr::EMPTY), tr!("help-logic"))
            });
            let more = [
                (Expr::EMPTY.unary(Unary::Not), tr!("help-not")),
                (Expr::EMPTY.unary(Unary::Negate), tr!("help-negate")),
                (
                    Expr::binary(Expr::text(&tr!("preset-score")), Add, Expr::EMPTY),
                    tr!("help-join"),
                ),
            ];
            sums.into_iter()
                .chain(tests)
                .chain(logic)
                .chain(more)
                .map(|(value, help)| Stock::Value(value, help))
                .collect()
        }
        Category::Variables => {
            let names: Vec<_> =
                scope.variables().take(MOST_OWN).map(|name| Expr::name(name.clone())).collect();
            let plain = names
                .iter()
                .find(|name| !matches!(scope.guess(name), Kind::List))
                .cloned()
                .unwrap_or(Expr::EMPTY);
            let set =
                |how, value| Statement::Set { target: plain.clone(), how, value: number(value) };
            let mut stock: Vec<_> =
                names.iter().map(|name| Stock::Value(name.clone(), tr!("help-variable"))).collect();
            stock.extend([
                block(set(Assign::Set, 0.0), tr!("help-set")),
                block(set(Assign::Add, 1.0), tr!("help-increase")),
                block(set(Assign::Subtract, 1.0), tr!("help-decrease")),
                block(
                    Statement::Local { name: fresh(&tr!("preset-local")), value: number(0.0) },
                    tr!("help-local"),
                ),
            ]);
            stock
        }
        Category::Lists => {
            let item = Expr::from(ExprKind::Index(Box::new([first_list(scope), number(0.0)])));
            vec![
                Stock::Value(
                    ExprKind::List([1.0, 2.0].map(number).into()).into(),
                    tr!("help-list"),
                ),
                Stock::Value(item.clone(), tr!("help-item")),
                block(
                    Statement::Set { target: item, how: Assign::Set, value: number(0.0) },
                    tr!("help-set-item"),
                ),
            ]
        }
        Category::Functions => {
            let mut stock: Vec<_> = [Some(number(0.0)), None]
                .map(|value| block(Statement::Return(value), tr!("help-return")))
                .into();
            // Folded ones, which are mostly copies of ready-made moves, come last.
            let mut functions: Vec<_> = scope.declarations.functions.iter().collect();
            functions.sort_by_key(|function| cast.folded.contains(&function.block));
            for function in functions.into_iter().take(MOST_OWN) {
                if function.gives_value {
                    stock.push(Stock::Value(cast.call(function, scope), tr!("help-call-value")));
                }
                stock.push(block(Statement::Do(cast.call(function, scope)), tr!("help-call")));
            }
            stock
        }
        Category::Turning
        | Category::Moving
        | Category::Looks
        | Category::Camera
        | Category::Scene
        | Category::Sound
        | Category::Together
        | Category::Physics
        | Category::Curves
        | Category::Copies
        | Category::Events
        | Category::Sensing => Vec::new(),
    }
}

//! The blocks that are forms of the language itself, and no row of the command table.

use runaway_program::table::{self, COMMANDS, Category, DataOp, Form, Op, ValueOp};
use runaway_program::{Assign, Block, Expr, ExprKind, Kind, Operator, Scope, Statement, Unary};
use runaway_project::refactor::fresh_name;
use runaway_words::tr;

use super::cast::{Cast, first_list, first_text, pointer};
use super::offer::{Offer, Payload};
use crate::sentence::Detail;

/// Of a project's own variables or functions, so many are on offer. The rest can be typed.
const MOST_OWN: usize = 60;

/// The five blocks that are always above the program, each with its word.
pub fn first_row() -> [(String, Statement); 5] {
    [
        (tr!("block-iterative"), Statement::Iterative),
        (tr!("block-simultaneous"), Statement::Simultaneous),
        (tr!("selector-while"), Statement::While(Expr::EMPTY)),
        (tr!("selector-if"), Statement::If(Expr::EMPTY)),
        (tr!("selector-repeat"), Statement::Repeat(Expr::number(3.0))),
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
    if scope.declarations.characters.iter().any(|it| it.start.is_solid || it.start.has_physics) {
        tests.push(starter(Op::Value(ValueOp::OnGround)));
    }
    let numbers = scope
        .variables()
        .map(|name| Expr::name(name.clone()))
        .filter(|name| matches!(scope.guess(name), Kind::Number));
    tests.extend(numbers.take(3).map(|name| compare(name, Operator::Less, 10.0)));
    let own =
        scope.declarations.own_values.iter().map(|name| cast.body.clone().member([name.clone()]));
    let own = own.filter(|value| matches!(scope.guess(value), Kind::Number));
    tests.extend(own.take(2).map(|value| compare(value, Operator::Greater, 0.0)));
    tests.retain(|test| !test.any(&mut |inner| *inner == Expr::EMPTY));
    tests
}

/// All of a category's values, the table's too, for a slot's menu.
pub fn values(category: Category, cast: &Cast, scope: &Scope<'_>) -> Vec<Expr> {
    let own = forms(category, cast, scope).into_iter().filter_map(|offer| match offer.payload {
        Payload::Value { value, .. } => Some(value),
        Payload::New { .. } | Payload::Placed(_) | Payload::Model(_) => None,
    });
    let rows = COMMANDS.iter().filter(|row| {
        row.category == category && matches!(row.form, Form::Function(_) | Form::Reading(_))
    });
    own.chain(rows.map(|row| cast.starter(row, scope))).collect()
}

pub(super) fn forms(category: Category, cast: &Cast, scope: &Scope<'_>) -> Vec<Offer> {
    let forms = Forms { cast, scope };
    match category {
        Category::Control => forms.control(),
        Category::Maths => forms.maths(),
        Category::Variables => forms.variables(),
        Category::Lists => forms.lists(),
        Category::Text => forms.text(),
        Category::Asking => forms.pointer(),
        Category::Functions => forms.functions(),
        Category::Turning
        | Category::Moving
        | Category::Looks
        | Category::Camera
        | Category::Scene
        | Category::Sound
        | Category::Face
        | Category::Outfit
        | Category::Music
        | Category::Together
        | Category::Solids
        | Category::Physics
        | Category::Curves
        | Category::Pen
        | Category::Charts
        | Category::Copies
        | Category::Events
        | Category::Sensing => Vec::new(),
    }
}

struct Forms<'a> {
    cast: &'a Cast,
    scope: &'a Scope<'a>,
}

impl Forms<'_> {
    fn block(&self, block: impl Into<Block>) -> Offer {
        Offer::block(block.into(), Detail::Full, self.scope)
    }

    fn value(&self, value: Expr) -> Offer {
        Offer::value(value, self.scope)
    }

    fn fresh(&self, wanted: &str) -> runaway_program::Name {
        fresh_name(wanted, &self.scope.names().cloned().collect())
    }

    fn control(&self) -> Vec<Offer> {
        let [iterative, simultaneous, while_, if_, repeat] =
            first_row().map(|(_, statement)| Block::from(statement));
        let with_else = Block { arms: vec![Statement::Else.into()], ..if_.clone() };
        let each = |simultaneous, variable: String, list| {
            Block::from(Statement::For { simultaneous, variable: self.fresh(&variable), list })
        };
        let range = table::row(Op::Data(DataOp::Range)).starter(None);
        let parts = table::row(Op::Value(ValueOp::Parts)).starter(Some(self.cast.part.clone()));
        let blocks = [
            Statement::Forever.into(),
            repeat,
            while_,
            if_,
            with_else,
            iterative,
            simultaneous,
            Statement::Meanwhile.into(),
            each(false, tr!("preset-item"), range),
            each(true, tr!("preset-part"), parts),
            Statement::Break.into(),
            Statement::Continue.into(),
            Statement::Comment(format!(" {}", tr!("preset-comment"))).into(),
        ];
        blocks.map(|block| self.block(block)).into()
    }

    fn maths(&self) -> Vec<Offer> {
        use Operator::*;
        let sums = [Add, Subtract, Multiply, Divide, Remainder, FloorDivide, Power]
            .map(|operator| Expr::binary(Expr::number(1.0), operator, Expr::number(2.0)));
        let tests = [Less, Greater, Equal]
            .map(|operator| Expr::binary(Expr::EMPTY, operator, Expr::number(1.0)));
        let logic = [And, Or].map(|operator| Expr::binary(Expr::EMPTY, operator, Expr::EMPTY));
        let more = [
            Expr::EMPTY.unary(Unary::Not),
            Expr::EMPTY.unary(Unary::Negate),
            Expr::binary(Expr::text(&tr!("preset-score")), Add, Expr::EMPTY),
        ];
        let all = sums.into_iter().chain(tests).chain(logic).chain(more);
        all.map(|value| self.value(value)).collect()
    }

    fn variables(&self) -> Vec<Offer> {
        let names: Vec<_> =
            self.scope.variables().take(MOST_OWN).map(|name| Expr::name(name.clone())).collect();
        // These blocks are sums, so an event's `it` or an answer is the last thing that they mean.
        let unlikeness = |name: &&Expr| match self.scope.guess(name) {
            Kind::Number => 0,
            Kind::Unknown => 1,
            Kind::Text | Kind::Bool => 2,
            _ => 3,
        };
        let likeliest = names.iter().min_by_key(unlikeness).filter(|name| unlikeness(name) < 3);
        let target = likeliest.cloned().unwrap_or(Expr::EMPTY);
        let set =
            |how, value| Statement::Set { target: target.clone(), how, value: Expr::number(value) };
        let changes = [
            set(Assign::Set, 0.0),
            set(Assign::Add, 1.0),
            set(Assign::Subtract, 1.0),
            set(Assign::Multiply, 2.0),
            set(Assign::Divide, 2.0),
            Statement::Local { name: self.fresh(&tr!("preset-local")), value: Expr::number(0.0) },
        ];
        let readings = names.into_iter().map(|name| self.value(name));
        readings.chain(changes.map(|change| self.block(change))).chain(self.own_values()).collect()
    }

    /// Those that the program gives to any character, as the selected one's.
    fn own_values(&self) -> Vec<Offer> {
        let names = self.scope.declarations.own_values.iter().take(MOST_OWN);
        let all: Vec<_> = names.map(|name| self.cast.body.clone().member([name.clone()])).collect();
        let changes = all.first().into_iter().flat_map(|target| {
            [(Assign::Set, 0.0), (Assign::Add, 1.0), (Assign::Subtract, 1.0)].map(|(how, value)| {
                self.block(Statement::Set {
                    target: target.clone(),
                    how,
                    value: Expr::number(value),
                })
            })
        });
        all.iter().map(|value| self.value(value.clone())).chain(changes).collect()
    }

    fn text(&self) -> Vec<Offer> {
        let text = first_text(self.scope);
        let number = |number| Some(Expr::number(number));
        let values = [
            ExprKind::Format(vec![Expr::text(&tr!("preset-score")), Expr::EMPTY]).into(),
            Expr::binary(Expr::text("e"), Operator::In, text.clone()),
            text.clone().slice(None, number(2.0)),
            Expr::binary(text, Operator::Multiply, Expr::number(3.0)),
        ];
        values.map(|value| self.value(value)).into()
    }

    fn pointer(&self) -> Vec<Offer> {
        let along =
            |axis| table::row(Op::Value(ValueOp::Coordinate(axis))).starter(Some(pointer()));
        [0, 2].map(|axis| self.value(along(axis))).into()
    }

    fn lists(&self) -> Vec<Offer> {
        let zero = || Expr::number(0.0);
        let item = Expr::from(ExprKind::Index(Box::new([first_list(self.scope), zero()])));
        let slice = |from: Option<f64>, to: Option<f64>| {
            self.value(first_list(self.scope).slice(from.map(Expr::number), to.map(Expr::number)))
        };
        vec![
            self.value(ExprKind::List([1.0, 2.0].map(Expr::number).into()).into()),
            self.value(item.clone()),
            self.block(Statement::Set { target: item, how: Assign::Set, value: zero() }),
            self.value(Expr::binary(Expr::number(1.0), Operator::In, first_list(self.scope))),
            slice(Some(1.0), Some(3.0)),
            slice(Some(1.0), None),
            slice(None, Some(2.0)),
        ]
    }

    fn functions(&self) -> Vec<Offer> {
        // Folded ones, which are mostly the helpers of copied moves, come last.
        let mut functions: Vec<_> = self.scope.declarations.functions.iter().collect();
        functions.sort_by_key(|function| self.cast.folded.contains(&function.block));
        let mut offers = Vec::new();
        for function in functions.into_iter().take(MOST_OWN) {
            let call = self.cast.call(function, self.scope);
            if function.gives_value {
                offers.push(self.value(call.clone()));
            }
            offers.push(self.block(Statement::Do(call)));
        }
        let returns = [Some(Expr::number(0.0)), None].map(Statement::Return);
        offers.extend(returns.map(|statement| self.block(statement)));
        let shared = self.scope.declarations.variables.first();
        offers.extend(shared.map(|name| self.block(Statement::Global(vec![name.clone()]))));
        offers
    }
}

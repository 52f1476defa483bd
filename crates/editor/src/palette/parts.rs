//! The commands of the selected part: only the legal ones.

use glass_case::{Angles, Axis};
use runaway_program::table::{self, COMMANDS, Command, Form, Op};
use runaway_program::{Block, Declarations, Expr, ExprKind, KnownPart, Name, Program, Scope, Statement, text, walk};
use runaway_project::refactor::borrow_function;
use runaway_words::tr;

use super::{Cast, Maker, Offer, signs};
use crate::blocks::Detail;
use crate::drag::Payload;
use crate::view::View;

const USUAL_DEGREES: f64 = 45.0;

#[derive(Default)]
pub struct PartPalette {
    pub commands: Vec<Offer>,
    /// The model's ready-made functions, and the program's own that are made for it.
    pub moves: Vec<Offer>,
    /// For a whole character, the turns that it needs less often than its moves.
    pub tumbles: Vec<Offer>,
    /// One click further in.
    pub more: Vec<Offer>,
    /// The words beside the turns are for a pose that the program has reached, not the one at rest.
    pub is_posed: bool,
}

pub fn part_palette(view: &View<'_>, maker: &Maker<'_>) -> PartPalette {
    let Some((character, known)) = view.selection.part.and_then(|chosen| chosen.resolve(view.workspace)) else {
        return PartPalette::default();
    };
    let (cast, mut palette) = (Cast::of(view), PartPalette::default());
    let offer = |row: &Command, first: Option<Expr>| {
        let mut call = cast.starter(row, &maker.scope);
        if let (ExprKind::Call(call), Some(first)) = (&mut call.kind, first) {
            call.arguments[0].value = first;
        }
        maker.block(Statement::Do(call).into(), Detail::Brief, row.help())
    };

    let pose = signs::pose_at_cursor(view, character).unwrap_or_else(|| known.model.rest_pose());
    let is_body = known.part == 0;
    let mut chain =
        std::iter::successors(Some(known.part), |&part| known.model.joint(part).parent).filter(|&part| part != 0);
    palette.is_posed = chain.any(|part| pose[part] != known.model.joint(part).clamp(Angles::ZERO));
    let plain = |op| known.has(table::row(op)).then(|| offer(table::row(op), None));
    palette.commands.extend(plain(Op::Move));
    for axis in if is_body { Axis::ALL } else { [Axis::Pitch, Axis::Roll, Axis::Yaw] } {
        for degrees in turns(&known, axis) {
            let hint = signs::explain(&known, &pose, axis, degrees);
            let list = if is_body && axis != Axis::Yaw { &mut palette.tumbles } else { &mut palette.commands };
            list.push(Offer { hint, ..offer(table::row(Op::Turn(axis)), Some(Expr::number(degrees))) });
        }
    }
    palette.tumbles.extend(plain(Op::Reset).map(|reset| Offer { hint: tr!("sign-reset"), ..reset }));
    palette.commands.extend(plain(Op::Face).filter(|_| cast.other != Expr::EMPTY).into_iter().chain(plain(Op::Say)));

    let is_shown = |op| matches!(op, Op::Move | Op::Turn(_) | Op::Reset | Op::Face | Op::Say);
    for row in COMMANDS.iter().filter(|row| known.has(row) && !is_shown(row.op)) {
        palette.more.push(match (row.form, row.op) {
            (Form::Action, Op::TurnTo(_)) => offer(row, Some(Expr::number(0.0))),
            (Form::Action, _) => offer(row, None),
            (_, Op::Angle(axis)) if known.model.joint(known.part).limit(axis).is_none() => continue,
            _ => maker.value(cast.starter(row, &maker.scope), row.help()),
        });
    }
    if is_body {
        palette.moves = moves(view, maker, &cast, &known);
    }
    palette
}

/// A turn each way. The first always moves the joint from rest, however near a limit that is.
fn turns(known: &KnownPart, axis: Axis) -> Vec<f64> {
    let joint = known.model.joint(known.part);
    let Some(limit) = joint.limit(axis) else { return Vec::new() };
    let rest = joint.clamp(Angles::ZERO)[axis];
    let usual = if known.part == 0 && axis == Axis::Yaw { 90.0 } else { USUAL_DEGREES };
    let first = if axis == Axis::Yaw || known.part == 0 { usual } else { -usual };
    let [one, other] = [first, -first].map(|degrees| limit.clamp(rest + degrees) - rest);
    match (one == 0.0, other == 0.0) {
        (true, true) => Vec::new(),
        (true, false) => vec![other, -other],
        (false, true) => vec![one, -one],
        (false, false) => vec![one, other],
    }
}

fn moves(view: &View<'_>, maker: &Maker<'_>, cast: &Cast, known: &KnownPart) -> Vec<Offer> {
    let shelf =
        Program { blocks: known.model.moves.iter().flat_map(|source| text::parse(source).program.blocks).collect() };
    let on_shelf = Declarations::of(&shelf, &view.workspace.library);
    let is_helper = |name: &Name| {
        let calls = |expr: &Expr| expr.as_call().is_some_and(|call| call.subject.is_none() && call.name == *name);
        walk(&shelf.blocks)
            .any(|block| block.statement().expressions().iter().any(|expr| expr.any(&mut |inner| calls(inner))))
    };
    let (mut offers, mut offered) = (Vec::new(), Vec::new());
    let shelf_maker = Maker { metrics: maker.metrics, scope: Scope::shared(&on_shelf), width: maker.width };
    for function in on_shelf.functions.iter().filter(|function| !is_helper(&function.name)) {
        let (name, borrowed) = borrow_function(view.workspace.source(), &shelf.blocks, &function.name);
        let mut call = cast.call(function, &maker.scope);
        let mut offer = shelf_maker.block(Statement::Do(call.clone()).into(), Detail::Brief, tr!("help-move-function"));
        if let ExprKind::Call(call) = &mut call.kind {
            call.name = name.clone();
        }
        offer.payload = Payload::New { block: Statement::Do(call).into(), borrowed };
        offers.push(offer);
        offered.push(name);
    }
    let is_for_model = |function: &&runaway_program::Function| {
        function
            .inputs
            .first()
            .and_then(|first| first.model.as_ref())
            .is_some_and(|model| known.model.stands_in_for(model))
    };
    let own = view.workspace.declarations.functions.iter().filter(is_for_model);
    let own = own.filter(|function| !offered.contains(&function.name) && on_shelf.function(&function.name).is_none());
    let call = |function| Block::from(Statement::Do(cast.call(function, &maker.scope)));
    offers.extend(own.take(20).map(|function| maker.block(call(function), Detail::Brief, tr!("help-call"))));
    offers
}

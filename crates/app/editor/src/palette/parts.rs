//! The commands of the selected part: only the legal ones.

use glass_case::{Angles, Axis};
use runaway_model::Role;
use runaway_program::table::{
    self, COMMANDS, Category, Channel, Choice, Command, Form, Level, Op, PairOp, PartOp, ValueOp,
};
use runaway_program::{
    Assign, Block, Declarations, Expr, ExprKind, KnownPart, Name, Program, Scope, Statement, text,
    walk,
};
use runaway_project::refactor::{borrow_function, fresh_name, words_used};
use runaway_words::tr;

use super::{Cast, Offer, Payload, signs};
use crate::sentence::{Detail, Plotted};
use crate::session::Session;

const USUAL_DEGREES: f64 = 45.0;
/// Any other saved view can be chosen in the block.
const MOST_VIEWS: usize = 6;

/// The categories that a part's other commands are filed under, one click from its first ones.
pub const SHELVES: [Category; 8] = {
    use Category::*;
    [Moving, Looks, Sound, Together, Physics, Curves, Copies, Sensing]
};

#[derive(Default)]
pub struct PartPalette {
    pub commands: Vec<Offer>,
    /// The model's ready-made functions, and the program's own that are made for it.
    pub moves: Vec<Offer>,
    /// For a whole character, the turns that it needs less often than its moves.
    pub tumbles: Vec<Offer>,
    /// The words beside the turns are for a pose that the program has reached, not the one at
    /// rest.
    pub is_posed: bool,
}

/// Whether a row is on one of a part's shelves. Equipment is offered only what it has some use for.
pub fn is_shelved(known: &KnownPart, row: &Command, shelf: Category) -> bool {
    let is_first = matches!(
        row.op,
        Op::Part(PartOp::Move)
            | Op::Part(PartOp::Turn(_))
            | Op::Part(PartOp::Reset)
            | Op::Pair(PairOp::Face)
            | Op::Part(PartOp::Say)
    );
    let has_axis = !matches!(
        row.op,
        Op::Value(ValueOp::Angle(axis)) if known.model.joint(known.part).limit(axis).is_none()
    );
    let is_idle = known.model.role.is_equipment()
        && (row.category == Category::Looks
            || matches!(
                row.op,
                Op::Part(PartOp::KeepOnGround)
                    | Op::Value(ValueOp::Touching)
                    | Op::Value(ValueOp::Parts)
                    | Op::Value(ValueOp::Side)
            ));
    row.category.max(Category::Moving) == shelf
        && known.has(row)
        && has_axis
        && !is_first
        && !is_idle
}

pub fn shelf(session: &Session, known: &KnownPart, shelf: Category) -> Vec<Offer> {
    let scope = &Scope::shared(&session.workspace.declarations);
    let cast = Cast::of(session);
    let mut offers = Vec::new();
    for row in COMMANDS.iter().filter(|row| is_shelved(known, row, shelf)) {
        let starter = cast.starter(row, scope);
        let offer = |given| command(scope, &cast, row, given);
        match (row.form, row.op) {
            (_, Op::Part(PartOp::Curve)) => {
                for (channel, word) in Choice::Channel
                    .words()
                    .iter()
                    .enumerate()
                    .filter(|&(channel, _)| known.has(Channel::ALL[channel].row()))
                {
                    offers.push(offer(vec![
                        Expr::name(*word),
                        Plotted::of_channel(channel).starter(Some(known)),
                    ]));
                }
            }
            (_, Op::Value(ValueOp::Copy)) => {
                let name =
                    fresh_name(&tr!("preset-copy"), &words_used(session.workspace.program()));
                let keep = Statement::Set {
                    target: Expr::name(name),
                    how: Assign::Set,
                    value: starter.clone(),
                };
                offers.extend([
                    Offer::block(keep.into(), Detail::Full, row.help(), scope),
                    Offer::value(starter, row.help(), scope),
                ]);
            }
            (_, Op::Part(PartOp::TurnTo(_))) => offers.push(offer(vec![Expr::number(0.0)])),
            (_, Op::Part(PartOp::Fade(Level::Stretch))) => {
                offers.extend([1.3, 0.7, 1.0].map(|times| offer(vec![Expr::number(times)])));
            }
            (_, Op::Pair(PairOp::Hold)) => {
                offers.push(Offer { hint: tr!("sign-hold"), ..offer(Vec::new()) });
            }
            (_, Op::Part(PartOp::Drop)) => {
                offers.push(Offer { hint: tr!("sign-drop"), ..offer(Vec::new()) });
            }
            (Form::Action, _) => offers.push(offer(Vec::new())),
            _ => offers.push(Offer::value(starter, row.help(), scope)),
        }
    }
    offers
}

/// `given` takes the place of its first arguments.
fn command(scope: &Scope<'_>, cast: &Cast, row: &Command, given: Vec<Expr>) -> Offer {
    let mut call = cast.starter(row, scope);
    if let ExprKind::Call(call) = &mut call.kind {
        for (argument, value) in call.arguments.iter_mut().zip(given) {
            argument.value = value;
        }
    }
    Offer::block(Statement::Do(call).into(), Detail::Brief, row.help(), scope)
}

/// What a camera, a light or a sign is for.
fn own_commands(
    session: &Session,
    scope: &Scope<'_>,
    cast: &Cast,
    known: &KnownPart,
) -> Vec<Offer> {
    let is_own = |row: &&Command| match row.op {
        Op::Part(PartOp::Colour) => matches!(known.model.role, Role::Sun | Role::Lamp),
        op => op == Op::Part(PartOp::Write) || row.category == Category::Camera,
    };
    let saved = || {
        session
            .workspace
            .declarations
            .characters
            .iter()
            .filter(|other| other.role() == Role::View)
            .take(MOST_VIEWS)
    };
    let offers = |row: &Command| match row.op {
        Op::Pair(PairOp::CutTo) | Op::Pair(PairOp::GlideTo) => saved()
            .map(|saved| command(scope, cast, row, vec![Expr::name(saved.name.clone())]))
            .collect(),
        _ => vec![command(scope, cast, row, Vec::new())],
    };
    COMMANDS.iter().filter(|row| known.has(row)).filter(is_own).flat_map(offers).collect()
}

pub fn part_palette(session: &Session) -> PartPalette {
    let scope = &Scope::shared(&session.workspace.declarations);
    let Some((character, known)) =
        session.selection.part.and_then(|chosen| chosen.resolve(&session.workspace))
    else {
        return PartPalette::default();
    };
    let cast = Cast::of(session);
    let role = known.model.role;
    let mut palette = PartPalette {
        commands: own_commands(session, scope, &cast, &known),
        ..PartPalette::default()
    };
    let offer = |row: &Command, first: Option<Expr>| {
        command(scope, &cast, row, first.into_iter().collect())
    };

    let pose = signs::pose_at_cursor(session, character).unwrap_or_else(|| known.model.rest_pose());
    let is_body = known.part == 0;
    let mut chain = std::iter::successors(Some(known.part), |&part| known.model.joint(part).parent)
        .filter(|&part| part != 0);
    palette.is_posed = chain.any(|part| pose[part] != known.model.joint(part).clamp(Angles::ZERO));
    let plain = |op| known.has(table::row(op)).then(|| offer(table::row(op), None));
    palette.commands.extend(plain(Op::Part(PartOp::Move)).filter(|_| role != Role::Sun));
    for axis in if is_body { Axis::ALL } else { [Axis::Pitch, Axis::Roll, Axis::Yaw] } {
        for degrees in turns(&known, axis) {
            let hint = match (role, axis, degrees > 0.0) {
                (Role::Sun, Axis::Roll, _) => continue,
                (Role::Sun, Axis::Yaw, _) => tr!("sign-sun-round"),
                (Role::Sun, _, is_more) => {
                    if is_more {
                        tr!("sign-sun-rises")
                    } else {
                        tr!("sign-sun-sets")
                    }
                }
                _ => signs::explain(&known, &pose, axis, degrees),
            };
            let list = if is_body && axis != Axis::Yaw {
                &mut palette.tumbles
            } else {
                &mut palette.commands
            };
            list.push(Offer {
                hint,
                ..offer(table::row(Op::Part(PartOp::Turn(axis))), Some(Expr::number(degrees)))
            });
        }
    }
    if !role.is_equipment() {
        palette.tumbles.extend(
            plain(Op::Part(PartOp::Reset)).map(|reset| Offer { hint: tr!("sign-reset"), ..reset }),
        );
        palette.commands.extend(
            plain(Op::Pair(PairOp::Face))
                .filter(|_| cast.other != Expr::EMPTY)
                .into_iter()
                .chain(plain(Op::Part(PartOp::Say))),
        );
    }
    if is_body {
        palette.moves = moves(session, scope, &cast, &known);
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

fn moves(session: &Session, scope: &Scope<'_>, cast: &Cast, known: &KnownPart) -> Vec<Offer> {
    let mut shelf = Program {
        blocks: known
            .model
            .moves
            .iter()
            .flat_map(|source| text::parse(source).program.blocks)
            .collect(),
    };
    let written = shelf.blocks.len();
    shelf.blocks.extend(
        session
            .workspace
            .animations(&known.model, &Declarations::of(&shelf, &session.workspace.library)),
    );
    let on_shelf = Declarations::of(&shelf, &session.workspace.library);
    let is_helper = |name: &Name| {
        let calls = |expr: &Expr| {
            expr.as_call().is_some_and(|call| call.subject.is_none() && call.name == *name)
        };
        walk(&shelf.blocks[..written]).any(|block| {
            block.statement().expressions().iter().any(|expr| expr.any(&mut |inner| calls(inner)))
        })
    };
    let mut offers = Vec::new();
    let mut offered = Vec::new();
    let shelf_scope = Scope::shared(&on_shelf);
    for function in on_shelf.functions.iter().filter(|function| !is_helper(&function.name)) {
        let (name, borrowed) =
            borrow_function(session.workspace.source(), &shelf.blocks, &function.name);
        let mut call = cast.call(function, scope);
        let mut offer = Offer::block(
            Statement::Do(call.clone()).into(),
            Detail::Brief,
            tr!("help-move-function"),
            &shelf_scope,
        );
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
    let own = session.workspace.declarations.functions.iter().filter(is_for_model);
    let own = own.filter(|function| {
        !offered.contains(&function.name) && on_shelf.function(&function.name).is_none()
    });
    let call = |function| Block::from(Statement::Do(cast.call(function, scope)));
    offers.extend(
        own.take(20)
            .map(|function| Offer::block(call(function), Detail::Brief, tr!("help-call"), scope)),
    );
    offers
}

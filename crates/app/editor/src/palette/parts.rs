//! The table's rows as offers about one part: only those that are legal for it.

use glass_case::{Angles, Axis};
use runaway_model::Role;
use runaway_program::table::{
    self, COMMANDS, Category, Channel, Choice, Command, Form, Level, Op, PairOp, PartOp, SceneryOp,
    Subject, ValueOp,
};
use runaway_program::{Assign, Character, Expr, ExprKind, KnownPart, Scope, Statement};
use runaway_project::refactor::{fresh_name, words_used};
use runaway_words::tr;

use super::cast::Cast;
use super::offer::Offer;
use super::signs;
use crate::selection::PartId;
use crate::sentence::{Detail, Plotted};
use crate::session::Session;

const USUAL_DEGREES: f64 = 45.0;
/// Any other saved view can be chosen in the block.
const MOST_VIEWS: usize = 6;

/// Makes offers about a part. With no part, it has only the rows that need none.
pub(super) struct Rows<'a> {
    session: &'a Session,
    scope: &'a Scope<'a>,
    pub cast: Cast,
    pub part: Option<(&'a Character, KnownPart)>,
}

/// A part's turns, each with words for what its sign does.
#[derive(Default)]
pub(super) struct Turns {
    pub first: Vec<Offer>,
    /// For a whole character, the turns that it needs less often than its moves.
    pub tumbles: Vec<Offer>,
    /// The words are for a pose that the program has reached, not the one at rest.
    pub is_posed: bool,
}

impl<'a> Rows<'a> {
    pub fn about(part: Option<PartId>, session: &'a Session, scope: &'a Scope<'a>) -> Self {
        Self {
            session,
            scope,
            cast: Cast::about(session, part),
            part: part.and_then(|part| part.resolve(&session.workspace)),
        }
    }

    fn known(&self) -> Option<&KnownPart> {
        self.part.as_ref().map(|(_, known)| known)
    }

    fn is_offered(&self, row: &Command) -> bool {
        match row.subject {
            // It is set in the Scene room.
            Subject::None => row.op != Op::Scenery(SceneryOp::Scene),
            _ => self.known().is_some_and(|known| known.has(row) && is_of_use(known, row)),
        }
    }

    /// Of the rows that are wanted, in the table's order.
    pub fn all(&self, is_wanted: impl Fn(&Command) -> bool) -> Vec<Offer> {
        let rows = COMMANDS.iter().filter(|row| is_wanted(row) && self.is_offered(row));
        rows.flat_map(|row| self.offers(row)).collect()
    }

    pub fn one(&self, op: Op) -> Vec<Offer> {
        self.all(|row| row.op == op)
    }

    /// What a camera, a light or a sign is for.
    pub fn own(&self) -> Vec<Offer> {
        let role = self.known().map(|known| known.model.role);
        self.all(|row| match row.op {
            Op::Part(PartOp::Colour) => matches!(role, Some(Role::Sun | Role::Lamp)),
            Op::Part(PartOp::Write) => true,
            _ => row.category == Category::Camera,
        })
    }

    fn offers(&self, row: &Command) -> Vec<Offer> {
        let starter = || self.cast.starter(row, self.scope);
        let plain = || self.command(row, Vec::new());
        let given = |value| self.command(row, vec![value]);
        match (row.form, row.op) {
            (_, Op::Part(PartOp::Curve)) => self.curves(row),
            (_, Op::Value(ValueOp::Copy)) => {
                let used = words_used(self.session.workspace.program());
                let target = Expr::name(fresh_name(&tr!("preset-copy"), &used));
                let keep = Statement::Set { target, how: Assign::Set, value: starter() };
                let value = Offer::value(starter(), self.scope);
                let kept = Offer::block(keep.into(), Detail::Full, self.scope);
                vec![Offer { topic: value.topic.clone(), ..kept }, value]
            }
            (_, Op::Pair(PairOp::CutTo | PairOp::GlideTo)) => {
                let characters = self.session.workspace.declarations.characters.iter();
                let saved = characters.filter(|other| other.role() == Role::View).take(MOST_VIEWS);
                saved.map(|saved| given(Expr::name(saved.name.clone()))).collect()
            }
            (_, Op::Part(PartOp::TurnTo(_))) => vec![given(Expr::number(0.0))],
            (_, Op::Part(PartOp::Fade(Level::Stretch))) => {
                [1.3, 0.7, 1.0].map(|times| given(Expr::number(times))).into()
            }
            (_, Op::Part(PartOp::Reset)) => vec![plain().with_hint(tr!("sign-reset"))],
            (_, Op::Pair(PairOp::Hold)) => vec![plain().with_hint(tr!("sign-hold"))],
            (_, Op::Part(PartOp::Drop)) => vec![plain().with_hint(tr!("sign-drop"))],
            (Form::Action, _) => vec![plain()],
            (Form::Event, _) => {
                vec![Offer::block(Statement::On(starter()).into(), Detail::Full, self.scope)]
            }
            (Form::Function(_) | Form::Reading(_), _) => vec![Offer::value(starter(), self.scope)],
        }
    }

    /// `given` takes the place of its first arguments.
    fn command(&self, row: &Command, given: Vec<Expr>) -> Offer {
        let mut call = self.cast.starter(row, self.scope);
        if let ExprKind::Call(call) = &mut call.kind {
            for (argument, value) in call.arguments.iter_mut().zip(given) {
                argument.value = value;
            }
        }
        Offer::block(Statement::Do(call).into(), Detail::Brief, self.scope)
    }

    /// One for each thing about the part that a curve can change.
    fn curves(&self, row: &Command) -> Vec<Offer> {
        let Some(known) = self.known() else { return Vec::new() };
        let channels = Choice::Channel.words().iter().enumerate();
        let legal = channels.filter(|&(channel, _)| known.has(Channel::ALL[channel].row()));
        let offer = |(channel, word): (usize, &&str)| {
            let points = Plotted::of_channel(channel).starter(Some(known));
            self.command(row, vec![Expr::name(*word), points])
        };
        legal.map(offer).collect()
    }

    pub fn turns(&self) -> Turns {
        let Some((character, known)) = &self.part else { return Turns::default() };
        let model = &known.model;
        let pose =
            signs::pose_at_cursor(self.session, character).unwrap_or_else(|| model.rest_pose());
        let chain = std::iter::successors(Some(known.part), |&part| model.joint(part).parent);
        let is_turned = |part: usize| pose[part] != model.joint(part).clamp(Angles::ZERO);
        let is_posed = chain.filter(|&part| part != 0).any(is_turned);

        let mut turns = Turns { is_posed, ..Turns::default() };
        let is_body = known.part == 0;
        for axis in if is_body { Axis::ALL } else { [Axis::Pitch, Axis::Roll, Axis::Yaw] } {
            let row = table::row(Op::Part(PartOp::Turn(axis)));
            let is_tumble = is_body && axis != Axis::Yaw;
            let list = if is_tumble { &mut turns.tumbles } else { &mut turns.first };
            for degrees in each_way(known, axis) {
                let hint = match (model.role, axis, degrees > 0.0) {
                    (Role::Sun, Axis::Roll, _) => continue,
                    (Role::Sun, Axis::Yaw, _) => tr!("sign-sun-round"),
                    (Role::Sun, Axis::Pitch, true) => tr!("sign-sun-rises"),
                    (Role::Sun, Axis::Pitch, false) => tr!("sign-sun-sets"),
                    _ => signs::explain(known, &pose, axis, degrees),
                };
                list.push(self.command(row, vec![Expr::number(degrees)]).with_hint(hint));
            }
        }
        turns
    }
}

/// Some legal rows would do nothing that could be seen: a camera has no looks, and a knee no yaw.
fn is_of_use(known: &KnownPart, row: &Command) -> bool {
    let role = known.model.role;
    match row.op {
        Op::Value(ValueOp::Angle(axis)) => known.model.joint(known.part).limit(axis).is_some(),
        Op::Part(PartOp::Move) => role != Role::Sun,
        Op::Part(PartOp::Say | PartOp::Think | PartOp::KeepOnGround | PartOp::Reset)
        | Op::Pair(PairOp::Face)
        | Op::Value(ValueOp::Touching | ValueOp::Parts | ValueOp::Side) => !role.is_equipment(),
        _ => true,
    }
}

/// A turn each way. The first always moves the joint from rest, however near a limit that is.
fn each_way(known: &KnownPart, axis: Axis) -> Vec<f64> {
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

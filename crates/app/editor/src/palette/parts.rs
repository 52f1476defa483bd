//! The table's rows as offers about one part: only those that are legal for it.

use glass_case::{Angles, Axis};
use runaway_model::Role;
use runaway_program::table::{
    self, ActingOp, Asking, COMMANDS, Category, Channel, Choice, Command, DataOp, EventOp, Form,
    Level, Op, PairOp, PartOp, SceneryOp, Subject, Takes, ValueOp,
};
use runaway_program::{
    Assign, Callee, Character, Expr, ExprKind, KnownPart, Name, Scope, Statement,
};
use runaway_project::refactor::{fresh_name, words_used};
use runaway_words::tr;

use super::cast::Cast;
use super::offer::Offer;
use super::signs;
use super::topic::Topic;
use crate::outfits;
use crate::selection::PartId;
use crate::sentence::{Detail, Plotted, offered_words};
use crate::session::Session;

const USUAL_DEGREES: f64 = 45.0;
/// Any other saved view can be chosen in the block.
const MOST_VIEWS: usize = 6;
const MOST_RECORDINGS: usize = 8;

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
            // One is set in the Scene room, and the other has a twin with a dot.
            Subject::None
                if row.op == Op::Value(ValueOp::Place)
                    || row.params.iter().any(|it| it.takes == Takes::Place) =>
            {
                !self.scope.declarations.places.is_empty()
            }
            Subject::None if row.category == Category::Solids => {
                self.known().is_some_and(|it| it.part == 0)
            }
            Subject::None => {
                !matches!(row.op, Op::Scenery(SceneryOp::Scene) | Op::Data(DataOp::AppendTo))
            }
            Subject::Value(_) => true,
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
            _ => row.category_for(role) == Category::Camera,
        })
    }

    fn offers(&self, row: &Command) -> Vec<Offer> {
        let starter = || self.cast.starter(row, self.scope);
        let value = || Offer::value(starter(), self.scope);
        let line = || Offer::block(Statement::Do(starter()).into(), Detail::Full, self.scope);
        let plain = || self.command(row, Vec::new());
        let given = |value| self.command(row, vec![value]);
        match (row.form, row.op) {
            (_, Op::Part(PartOp::Curve)) => self.curves(row),
            (_, Op::Value(ValueOp::Copy)) => {
                let used = words_used(self.session.workspace.program());
                vec![line(), self.kept(row, fresh_name(&tr!("preset-copy"), &used)), value()]
            }
            (_, Op::Ask(asking, is_aloud)) => {
                let wanted = Name::new(&tr!("preset-answer"));
                let is_free = self.scope.declarations.character(&wanted).is_none();
                let used = words_used(self.session.workspace.program());
                let name = if is_free { wanted } else { fresh_name(wanted.as_str(), &used) };
                // "Play again?" only waits, and has no use for its answer.
                let waiting = (asking == Asking::Choice && !is_aloud).then(line);
                let others = (!is_aloud).then(value).into_iter().chain(waiting);
                [self.kept(row, name)].into_iter().chain(others).collect()
            }
            (_, Op::Data(DataOp::Shuffle)) => vec![line()],
            (_, Op::Data(DataOp::Pop | DataOp::PopAt)) => vec![line(), value()],
            (_, Op::Pair(PairOp::CutTo | PairOp::GlideTo)) => {
                let characters = self.session.workspace.declarations.characters.iter();
                let saved = characters.filter(|other| other.role() == Role::View).take(MOST_VIEWS);
                saved.map(|saved| given(Expr::name(saved.name.clone()))).collect()
            }
            (_, Op::Pair(PairOp::Track)) => {
                let from = |word: &&str| {
                    self.command(row, vec![self.cast.hero.clone(), Expr::name(*word)])
                };
                Choice::Viewpoint.words().iter().map(from).collect()
            }
            (_, Op::Acting(ActingOp::Feel)) => {
                Choice::Feeling.words().iter().map(|&word| given(Expr::name(word))).collect()
            }
            (_, Op::Acting(ActingOp::Wear)) => self.outfits(row),
            (_, Op::Acting(ActingOp::Speak)) => {
                let files = offered_words(Choice::Recording, &self.session.workspace.library);
                let offers: Vec<_> =
                    files.take(MOST_RECORDINGS).map(|it| given(Expr::text(it))).collect();
                if offers.is_empty() { vec![plain()] } else { offers }
            }
            (_, Op::Part(PartOp::TurnTo(_))) => vec![given(Expr::number(0.0))],
            (_, Op::Part(PartOp::Fade(Level::Stretch))) => {
                [1.3, 0.7, 1.0].map(|times| given(Expr::number(times))).into()
            }
            (_, Op::Part(PartOp::Reset)) => vec![plain().with_hint(tr!("sign-reset"))],
            (_, Op::Pair(PairOp::Hold)) => vec![plain().with_hint(tr!("sign-hold"))],
            (_, Op::Part(PartOp::Drop)) => vec![plain().with_hint(tr!("sign-drop"))],
            (Form::Action, _) => vec![plain()],
            (Form::Event, op) => {
                let on = |name| {
                    Offer::block(Statement::On(starter(), name).into(), Detail::Full, self.scope)
                };
                let used = Scope::shared(self.scope.declarations).names().cloned().collect();
                let named = || on(Some(fresh_name(&event_name(&starter()), &used)));
                match op {
                    Op::Event(EventOp::Click | EventOp::Touch | EventOp::Near | EventOp::Copy) => {
                        vec![named()]
                    }
                    Op::Event(EventOp::Message) => vec![on(None), named()],
                    _ => vec![on(None)],
                }
            }
            (Form::Function(_) | Form::Reading(_), _) => vec![value()],
        }
    }

    /// A `set` that keeps what a command gives.
    fn kept(&self, row: &Command, variable: Name) -> Offer {
        let value = self.cast.starter(row, self.scope);
        let keep = Statement::Set { target: Expr::name(variable), how: Assign::Set, value };
        Offer {
            topic: Topic::Command(row.op),
            ..Offer::block(keep.into(), Detail::Full, self.scope)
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

    /// A change to each choice that has options, and to one colour. The block's menu has the others.
    fn outfits(&self, row: &Command) -> Vec<Offer> {
        let Some((character, known)) = &self.part else { return Vec::new() };
        let choices = known.model.wardrobe.choices.iter().enumerate();
        let (colours, others): (Vec<_>, Vec<_>) = choices.partition(|(_, it)| it.is_colour());
        let offer = |(place, choice): (usize, &runaway_model::Choice)| {
            let now = character.outfit().map_or(choice.usual, |outfit| outfit.chosen[place]);
            let change = vec![outfits::change(choice, now)];
            let call = Expr::call(Some(self.cast.body.clone()), row.name, change);
            Offer {
                keywords: Vec::from_iter(choice.options.iter().map(outfits::label)).join(" "),
                ..Offer::block(Statement::Do(call).into(), Detail::Brief, self.scope)
            }
        };
        others.into_iter().chain(colours.into_iter().take(1)).map(offer).collect()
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

/// What an event's `as` starts out calling its value.
pub fn event_name(event: &Expr) -> String {
    use EventOp::{Click, Copy, Near, Touch};
    match event.as_call().and_then(Callee::event) {
        Some(Callee::Builtin(Command { op: Op::Event(Click | Touch | Near | Copy), .. })) => {
            tr!("preset-it")
        }
        _ => tr!("preset-value"),
    }
}

/// Some legal rows would do nothing that could be seen: a camera has no looks, and a knee no yaw.
fn is_of_use(known: &KnownPart, row: &Command) -> bool {
    let role = known.model.role;
    match row.op {
        Op::Value(ValueOp::Angle(axis)) => known.model.joint(known.part).limit(axis).is_some(),
        Op::Acting(ActingOp::Feel | ActingOp::LookAhead) | Op::Value(ValueOp::Feeling) => {
            known.model.face.is_some()
        }
        Op::Pair(PairOp::LookAt) => role.is_equipment() || known.model.face.is_some(),
        _ if row.category == Category::Outfit => !known.model.wardrobe.choices.is_empty(),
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

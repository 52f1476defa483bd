//! The values that fit a slot, as rows of its menu.

use std::collections::BTreeSet;

use runaway_program::table::{
    self, Category, Channel, EventOp, Op, ScriptOp, Takes, Unit, ValueOp,
};
use runaway_program::{Block, Call, Expr, ExprKind, Kind, Name, Scope, Statement, Step};
use runaway_project::Edit;
use runaway_runtime::{Music, Sound, Voice};
use runaway_sound::{Drum, Effect, Instrument, Mood};
use runaway_words::tr;

use super::{Branch, Choice, heading, outfits, pick, root_of};
use crate::palette::{Cast, category_label, ready_tests, values};
use crate::sentence::{
    Drawing, Plotted, Sentence, Slot, Wants, choice_label, number_label, offered_words, own_value,
    part_label,
};
use crate::session::Session;

/// Of a crowd of characters or variables, so many are listed. Any can be typed.
pub const MOST_LISTED: usize = 100;

const BUTTONS: [Op; 2] = [Op::Script(ScriptOp::ShowButton), Op::Event(EventOp::Button)];

pub fn fitting(
    session: &Session,
    block: &Block,
    scope: &Scope<'_>,
    slot: &Slot,
    open: Option<&Branch>,
    has_pad: bool,
) -> Vec<Choice> {
    Values { session, block, scope, slot, open, old: slot.value(block), rows: Vec::new() }
        .list(has_pad)
}

struct Values<'a> {
    session: &'a Session,
    block: &'a Block,
    scope: &'a Scope<'a>,
    slot: &'a Slot,
    open: Option<&'a Branch>,
    old: Expr,
    rows: Vec<Choice>,
}

impl Values<'_> {
    fn fits(&self, value: &Expr) -> bool {
        self.slot.check(value, self.scope, &self.session.workspace.library).is_ok()
    }

    fn choice(&self, label: String, value: Expr) -> Choice {
        Choice { is_current: value == self.old, ..pick(label, self.slot.fill(self.block, value)) }
    }

    fn offer(&mut self, value: Expr, depth: usize) {
        if self.fits(&value) {
            self.rows.push(Choice {
                depth,
                ..self.choice(Sentence::of_value(&value, self.scope).spoken(), value)
            });
        }
    }

    fn list(mut self, has_pad: bool) -> Vec<Choice> {
        let takes = self.slot.takes();
        let cast = Cast::of(self.session);
        match takes {
            Takes::Choice(choice) => self.words(choice),
            Takes::Worn => {
                self.rows =
                    outfits::worn(self.block, self.scope, self.slot, self.open).unwrap_or_default();
            }
            Takes::Wearable => {
                self.rows =
                    outfits::wearables(self.block, self.scope, self.slot).unwrap_or_default();
            }
            Takes::Number(Unit::Note) => {
                let row = |note: f32| Choice {
                    sound: Some(Sound::Note { instrument: Instrument::Piano, note, seconds: 0.4 }),
                    ..self.choice(
                        number_label(note.into(), Some(Unit::Note)),
                        Expr::number(note.into()),
                    )
                };
                self.rows = [60.0, 62.0, 64.0, 65.0, 67.0, 69.0, 71.0, 72.0].map(row).into();
            }
            Takes::Model => {
                self.rows = self
                    .session
                    .workspace
                    .library
                    .names()
                    .map(|model| self.choice(model.to_string(), Expr::name(model.clone())))
                    .collect();
            }
            Takes::Place => {
                let places = self.scope.declarations.places.iter();
                self.rows = places
                    .map(|it| self.choice(it.name.to_string(), Expr::name(it.name.clone())))
                    .collect();
            }
            Takes::Message => {
                self.texts(&[Op::Script(ScriptOp::Send), Op::Event(EventOp::Message)]);
            }
            _ if let Some(rivals) = self.rivals() => {
                self.rows =
                    rivals.into_iter().map(|(value, label)| self.choice(label, value)).collect();
            }
            Takes::Text if self.is_button() => self.texts(&BUTTONS),
            Takes::Bool => {
                let literals = [true, false].map(|truth| ExprKind::Bool(truth).into());
                for test in ready_tests(&cast, self.scope).into_iter().chain(literals) {
                    self.offer(test, 0);
                }
            }
            Takes::Number(Unit::Seconds) if !has_pad => {
                self.rows = [0.25, 0.5, 1.0, 2.0]
                    .map(|seconds| {
                        self.choice(
                            number_label(seconds, Some(Unit::Seconds)),
                            Expr::number(seconds),
                        )
                    })
                    .into();
            }
            _ => {}
        }
        let is_event_word = matches!(self.block.statement(), Statement::On(..))
            && matches!(takes, Takes::Message | Takes::Text | Takes::Choice(_));
        if takes == Takes::Model || is_event_word {
            return self.rows;
        }
        let is_target = matches!(takes, Takes::Target | Takes::TargetOrAny);
        let takes_parts =
            is_target || matches!(takes, Takes::Part | Takes::Character | Takes::PartOrAny);
        self.names(takes_parts || takes == Takes::Anything);
        self.own_values();
        if is_target {
            self.offer(table::row(Op::Value(ValueOp::Pointer)).starter(None), 0);
        }
        if matches!(takes, Takes::PartOrAny | Takes::TargetOrAny) {
            let models: BTreeSet<_> = self
                .scope
                .declarations
                .characters
                .iter()
                .map(|character| character.model_name.clone())
                .collect();
            for model in models {
                self.offer(
                    Expr::call(
                        None,
                        table::row(Op::Value(ValueOp::Any)).name,
                        vec![Expr::name(model).into()],
                    ),
                    0,
                );
            }
        }
        let takes_word = matches!(
            takes,
            Takes::Choice(_) | Takes::Message | Takes::Variable | Takes::Worn | Takes::Wearable
        );
        let is_subject =
            takes_parts && matches!(self.slot.wants, Wants::Subject(_) | Wants::Performer(_));
        if !takes_word && !is_subject {
            for category in [
                Category::Sensing,
                Category::Asking,
                Category::Maths,
                Category::Text,
                Category::Lists,
                Category::Copies,
                Category::Functions,
            ] {
                self.category(category, &cast);
            }
        }
        if !self.old.children().is_empty() && root_of(&self.old).is_none()
            || self.slot.reading.is_none()
                && self.scope.guess(&self.old).known_part().is_none()
                && root_of(&self.old).is_some()
                && self.slot.unit().is_some()
        {
            self.rows.push(pick(
                tr!("slot-clear"),
                self.slot.fill(self.block, self.slot.preset.clone()),
            ));
        }
        self.rows
    }

    fn words(&mut self, choice: table::Choice) {
        let call = self.block.statement().call();
        let subject = call
            .and_then(|call| call.subject.as_ref())
            .map_or(Kind::Unknown, |subject| self.scope.guess(subject));
        for word in offered_words(choice, &self.session.workspace.library) {
            let mut row = Choice {
                word: Some((choice, word.to_owned())),
                ..self.choice(choice_label(choice, word), choice.spell(word))
            };
            match (choice, choice.position(word)) {
                (table::Choice::Sound, Some(index)) => {
                    row.sound = Some(Sound::Effect(Effect::ALL[index]));
                }
                (table::Choice::Sound | table::Choice::Recording, None) => {
                    row.sound = Some(Sound::Recording(word.into()));
                }
                (table::Choice::Drum, Some(index)) => {
                    row.sound = Some(Sound::Drum(Drum::ALL[index]));
                }
                (table::Choice::Mood, Some(index)) => {
                    let tempo = Music::default().tempo as f32;
                    row.sound = Some(Sound::Bar { mood: Mood::ALL[index], bar: 0, tempo });
                }
                (table::Choice::Voice, Some(index)) => {
                    let name = call.and_then(|call| call.subject.as_ref()?.as_name());
                    let height = subject.known_part().and_then(|known| known.model.rest_bounds);
                    let throat = Voice::ALL[index].throat(
                        name.map_or("", Name::key),
                        height.map_or(1.7, |bounds| bounds.size().y),
                    );
                    let text = tr!("preset-babble").into();
                    row.sound = throat.map(|throat| Sound::Babble { text, seconds: 2.0, throat });
                }
                (table::Choice::Instrument, Some(index)) => {
                    row.sound = Some(Sound::Note {
                        instrument: Instrument::ALL[index],
                        note: 60.0,
                        seconds: 0.5,
                    });
                }
                (table::Choice::Channel, Some(index))
                    if subject
                        .known_part()
                        .is_some_and(|known| !known.has(Channel::ALL[index].row())) =>
                {
                    continue;
                }
                // Degrees make no sense as colours, so a curve that changes its unit starts afresh.
                (table::Choice::Channel, Some(index)) => {
                    let new = Plotted::of_channel(index);
                    let old = call.and_then(|call| Drawing::of(call, self.scope));
                    let points = call
                        .and_then(|call| Some(self.scope.callee(call)?.bind(call).step(call, 1)));
                    if let Some((step, Some(Edit::SetLine(_, line)))) =
                        points.map(|step| (step, &mut row.edit))
                        && old.is_some_and(|old| {
                            old.plotted != new
                                && !matches!(
                                    (old.plotted, new),
                                    (Plotted::Angle(_), Plotted::Angle(_))
                                )
                        })
                    {
                        Slot { path: vec![Step::Child(0), step], ..self.slot.clone() }
                            .put(line, new.starter(subject.known_part()));
                    }
                }
                _ => {}
            }
            self.rows.push(row);
        }
    }

    /// What the feeling or the choice that this slot is compared with can be.
    fn rivals(&self) -> Option<Vec<(Expr, String)>> {
        let (Step::Child(side), to_whole) = self.slot.path.split_last()? else { return None };
        crate::outfits::rivals(self.block.statement().at(to_whole)?, *side, self.scope)
    }

    fn is_button(&self) -> bool {
        let name = self.block.statement().call().map(|call| call.name.key());
        BUTTONS.iter().any(|&op| Some(table::row(op).name) == name)
    }

    /// The characters' own values: as the program sets them, and for each part that is local here.
    fn own_values(&mut self) {
        let sets =
            self.session.workspace.program().walk().filter_map(|block| match block.statement() {
                Statement::Set { target, .. } => Some(target.clone()),
                _ => None,
            });
        let owners = self.scope.variables().map(|name| Expr::name(name.clone()));
        let owners = owners.filter(|owner| matches!(self.scope.guess(owner), Kind::Part(_)));
        let names = &self.scope.declarations.own_values;
        let nearby = owners
            .flat_map(|owner| names.iter().map(move |name| owner.clone().member([name.clone()])));
        let mut seen = BTreeSet::new();
        let all = nearby
            .chain(sets)
            .filter(|it| own_value(it, self.scope).is_some() && seen.insert(it.to_string()));
        for value in all.take(MOST_LISTED).collect::<Vec<_>>() {
            self.offer(value, 0);
        }
    }

    /// Every text that the program gives first to one of these rows, such as its messages.
    fn texts(&mut self, rows: &[Op]) {
        let calls =
            self.session.workspace.program().walk().filter_map(|block| block.statement().call());
        let is_meant = |call: &&Call| rows.iter().any(|&op| call.name.key() == table::row(op).name);
        let texts = calls.filter(is_meant).filter_map(|call| {
            if let ExprKind::Text(text) = &call.arguments.first()?.value.kind {
                Some(text)
            } else {
                None
            }
        });
        let known: BTreeSet<_> = texts.collect();
        self.rows = known
            .into_iter()
            .take(MOST_LISTED)
            .map(|text| self.choice(text.clone(), Expr::text(text)))
            .collect();
    }

    /// Variables, and where parts fit, characters too. Each that has parts opens to show them.
    fn names(&mut self, takes_parts: bool) {
        let mut seen = BTreeSet::new();
        let names =
            self.scope.names().filter(|name| seen.insert((*name).clone())).take(MOST_LISTED);
        let path = root_of(&self.old).map_or(Vec::new(), |(_, path)| path.to_vec());
        let roots: Vec<_> = names.map(|name| (name.clone(), Expr::name(name.clone()))).collect();

        // The likeliest change of all is the same part of someone else.
        for (_, root) in roots.iter().filter(|_| takes_parts && !path.is_empty()) {
            let same = root.clone().member(path.iter().cloned());
            if same != self.old && self.scope.guess(&same).known_part().is_some() {
                self.offer(same, 0);
            }
        }
        for (name, root) in roots {
            let kind = self.scope.guess(&root);
            let below = kind.known_part().filter(|_| takes_parts).map_or(Vec::new(), |known| {
                let model = &known.model;
                let own_depth = known.model.path(known.part).len();
                let parts = model
                    .skeleton
                    .subtree(known.part)
                    .skip(1)
                    .filter(|&part| model.is_posable(part));
                parts.map(|part| model.path(part).split_off(own_depth)).collect()
            });
            let fits = |path: &Vec<Name>| self.fits(&root.clone().member(path.iter().cloned()));
            let branch = below.iter().any(fits).then(|| Branch::PartsOf(name.clone()));
            let edit = self.fits(&root).then(|| self.slot.fill(self.block, root.clone()));
            if edit.is_none() && branch.is_none() {
                continue;
            }
            let mut rows = vec![Choice {
                edit,
                branch: branch.clone(),
                ..self.choice(name.to_string(), root.clone())
            }];
            for path in below.iter().filter(|_| branch.is_some() && branch.as_ref() == self.open) {
                let row = self.choice(
                    part_label(&path[path.len() - 1]),
                    root.clone().member(path.iter().cloned()),
                );
                // A part that cannot take the command still shows, to keep the shape of the tree.
                rows.push(Choice {
                    depth: path.len().min(8),
                    edit: row.edit.clone().filter(|_| fits(path)),
                    ..row
                });
            }
            self.rows.extend(rows);
        }
    }

    fn category(&mut self, category: Category, cast: &Cast) {
        let fitting: Vec<_> = values(category, cast, self.scope)
            .into_iter()
            .filter(|value| self.fits(value) && !matches!(self.scope.kind(value), Kind::AnyOfModel))
            .collect();
        if fitting.is_empty() {
            return;
        }
        let branch = Some(Branch::Category(category));
        self.rows.push(Choice { branch: branch.clone(), ..heading(category_label(category)) });
        if branch.as_ref() != self.open {
            return;
        }
        for value in fitting {
            // An operator takes in what was there already, so that choosing one builds on it.
            let mut wrapping = value.clone();
            if let (ExprKind::Chain(first, _) | ExprKind::Unary(_, first), false) =
                (&mut wrapping.kind, self.old == Expr::EMPTY)
                && !matches!(first.kind, ExprKind::Text(_))
            {
                **first = self.old.clone();
            }
            // So does what works on a text, as in `answer.lower()`.
            if category == Category::Text
                && self.old != Expr::EMPTY
                && !matches!(wrapping.kind, ExprKind::Format(_))
                && let Some(first) = wrapping.children_mut().into_iter().next()
            {
                *first = self.old.clone();
            }
            self.offer(if self.fits(&wrapping) { wrapping } else { value }, 1);
        }
    }
}

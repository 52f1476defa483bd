//! Calls and readings as pieces of a sentence.

use runaway_program::table::{self, ActingOp, Category, Choice, Command, Form, Op, PartOp, Takes};
use runaway_program::{Call, Callee, Expr, ExprKind, Method, Name, Step};
use runaway_words::{find, find_name, tr};

use super::writer::{Writer, fill};
use super::{Detail, Drawing, Handle, Icon, Look, Piece, Slot, Wants, choice_label, own_value};
use crate::outfits;

/// A ready-made move's name, in the reader's language if the catalogue has it.
pub fn move_label(name: &Name) -> String {
    find_name("ready-", name.key()).unwrap_or_else(|| name.as_str().replace('_', " "))
}

fn parameter_label(callee: Callee<'_>, name: &str) -> String {
    let known = callee.own().is_none().then(|| find(&format!("param-{name}"), &[])).flatten();
    known.unwrap_or_else(|| name.to_owned())
}

/// A row that gives a value may read another way as a line of its own.
fn sentence_key(command: &Command, is_line: bool) -> String {
    let own = format!("block-{}", command.key());
    let has_line = matches!(command.form, Form::Function(_))
        && command.has_effect()
        && !matches!(command.op, Op::Ask(..));
    if is_line && has_line { own + "-line" } else { own }
}

impl Writer<'_, '_> {
    /// `whole` is the slot that the call itself is in.
    pub(super) fn call(
        &self,
        call: &Call,
        callee: Option<Callee<'_>>,
        whole: &Slot,
        detail: Detail,
    ) -> (Category, Vec<Piece>) {
        let subject = |wants: Wants| {
            let slot = Slot { wants, ..whole.inner(Step::Child(0), Takes::Part) };
            let is_part = matches!(slot.takes(), Takes::Part | Takes::Target);
            let slot = if is_part { Slot { label: tr!("slot-who"), ..slot } } else { slot };
            call.subject
                .as_ref()
                .filter(|_| detail == Detail::Full || !is_part)
                .map(|subject| self.value(subject, slot))
        };
        let loose = |index: usize| {
            let argument = &call.arguments[index];
            let slot = whole
                .inner(Step::Child(index + usize::from(call.subject.is_some())), Takes::Anything);
            let keyword = argument
                .keyword
                .iter()
                .map(|keyword| Piece::new(Look::Aside, keyword.as_str(), None));
            keyword.chain([self.value(&argument.value, slot)]).collect::<Vec<_>>()
        };
        let Some(callee) = callee else {
            let start = subject(Wants::Value(Takes::Part, None))
                .into_iter()
                .chain([Piece::word(call.name.as_str())]);
            return (
                Category::Functions,
                start.chain((0..call.arguments.len()).flat_map(loose)).collect(),
            );
        };

        // Only the slot of a whole line is one step in and has no name.
        let is_line = whole.path.len() == 1 && whole.label.is_empty();
        let binding = callee.bind(call);
        let mut gaps = Vec::new();
        let drawing = Drawing::of(call, self.scope);
        for (index, (param, given)) in binding.values(&call.arguments).enumerate() {
            let keyword = binding.slots[index].1.and_then(|it| call.arguments[it].keyword.as_ref());
            let choice = keyword.filter(|_| param.takes == Takes::Worn).map(outfits::label);
            let label = choice.unwrap_or_else(|| parameter_label(callee, param.name));
            let slot = Slot::for_param(whole.path_to(binding.step(call, index)), &param, label);
            let value = given.cloned().or_else(|| param.left_out()).unwrap_or(Expr::EMPTY);
            let piece = match Choice::Ease
                .spelt_by(&value)
                .filter(|_| param.takes == Takes::Choice(Choice::Ease))
            {
                Some(ease) => Piece::new(
                    Look::Curve(ease),
                    choice_label(Choice::Ease, Choice::Ease.words()[ease]),
                    Handle::Value(slot),
                ),
                None if let Some(drawing) = drawing
                    .as_ref()
                    .filter(|_| matches!(param.takes, Takes::Curve | Takes::Path)) =>
                {
                    Piece::new(
                        Look::Sketch(drawing.sketch()),
                        tr!("block-points", count = drawing.points.len()),
                        Handle::Value(slot),
                    )
                }
                None => self.value(&value, slot),
            };
            let is_ignored = matches!(callee, Callee::Builtin(command) if command.ignores(&param));
            let is_idle = is_ignored
                || param.name == "mask"
                    && given.is_none()
                    && drawing
                        .as_ref()
                        .is_some_and(|drawing| drawing.kind != runaway_curve::Kind::Subdivision);
            gaps.push((
                param.name,
                (detail == Detail::Full && !is_idle || !param.optional).then_some(piece),
            ));
        }
        let (category, mut pieces) = match callee {
            Callee::Builtin(command @ Command { op: Op::Acting(ActingOp::Wear), .. }) => {
                let mut worn = Vec::new();
                for (index, (_, piece)) in gaps.into_iter().enumerate() {
                    let keyword = call.arguments.get(index).and_then(|it| it.keyword.as_ref());
                    worn.extend(
                        keyword.map(|it| Piece::new(Look::Aside, outfits::label(it), None)),
                    );
                    worn.extend(piece);
                }
                // They all go in the one gap, which an empty word holds open.
                let who = subject(Wants::Subject(command));
                let mut pieces =
                    fill("block-wear", vec![("subject", who), ("choice", Some(Piece::word("")))]);
                let is_gap = |piece: &Piece| piece.look == Look::Word && piece.text.is_empty();
                if let Some(gap) = pieces.iter().position(is_gap) {
                    pieces.splice(gap..=gap, worn);
                }
                (command.category, pieces)
            }
            Callee::Builtin(command) => {
                let more: Vec<_> =
                    gaps.drain(command.params.len()..).filter_map(|(_, piece)| piece).collect();
                let is_to = matches!(command.op, Op::Part(PartOp::TurnTo(_)));
                let switch = Piece::new(
                    Look::Button,
                    if is_to { tr!("block-to") } else { tr!("block-by") },
                    Handle::ByOrTo,
                );
                // In a palette, "by" goes without saying.
                let switch = if detail == Detail::Full || is_to { switch } else { Piece::word("") };
                gaps.extend([
                    ("subject", subject(Wants::Subject(command))),
                    ("switch", Some(switch)),
                ]);
                let mut pieces = fill(&sentence_key(command, is_line), gaps);
                pieces.retain(|piece| piece.look != Look::Word || !piece.text.is_empty());
                let resize =
                    |icon, grows| Piece::icon(icon, Handle::Resize(whole.path.clone(), grows));
                let fewer = (!more.is_empty()).then(|| resize(Icon::Minus, false));
                pieces.extend(more.into_iter().chain(fewer));
                if command.takes_more() && detail == Detail::Full {
                    pieces.push(resize(Icon::Plus, true));
                }
                let kind = call.subject.as_ref().map(|subject| self.scope.guess(subject));
                (
                    command.category_for(kind.and_then(|kind| Some(kind.known_part()?.model.role))),
                    pieces,
                )
            }
            Callee::Method(Method { moves, function, .. }) => {
                let name = if moves.is_some() {
                    move_label(&function.name)
                } else {
                    function.name.to_string()
                };
                let who = subject(Wants::Performer(function.name.clone()));
                let mut pieces: Vec<_> = who.into_iter().chain([Piece::word(name)]).collect();
                for (input, (name, piece)) in function.inputs.iter().skip(1).zip(gaps) {
                    // "sit on bench" needs no word after it, as "walk 2" does.
                    let is_object = matches!(input.takes, Takes::Character | Takes::Part);
                    let aside = (!is_object || moves.is_none())
                        .then(|| Piece::new(Look::Aside, parameter_label(callee, name), None));
                    pieces.extend(piece.into_iter().chain(aside));
                }
                (if moves.is_some() { Category::Moving } else { Category::Functions }, pieces)
            }
            Callee::Function(_, function) => {
                let mut pieces = vec![Piece::word(function.name.as_str())];
                for (index, (input, (_, piece))) in function.inputs.iter().zip(gaps).enumerate() {
                    let is_doer = index == 0 && input.takes == Takes::Character;
                    if !is_doer {
                        pieces.push(Piece::new(Look::Aside, input.name.as_str(), None));
                    }
                    pieces.extend(piece.filter(|_| !is_doer || detail == Detail::Full));
                }
                (Category::Functions, pieces)
            }
        };
        pieces.extend(binding.left_over.iter().copied().flat_map(loose));
        (category, pieces)
    }

    /// `ada.x` or `ada.lives`, as its part and its reading or its own value.
    pub(super) fn reading(&self, expr: &Expr, whole: &Slot) -> Option<Piece> {
        let ExprKind::Member(base, names) = &expr.kind else { return None };
        let (last, before) = names.split_last()?;
        let owner_slot = |takes| Slot {
            reading: Some(last.clone()),
            ..Slot::new(whole.path.clone(), takes, tr!("slot-who"))
        };
        if let Some((owner, name)) = own_value(expr, self.scope) {
            let owner = self.value(&owner, owner_slot(Takes::Part));
            let gaps = vec![("subject", Some(owner)), ("name", Some(Piece::word(name.as_str())))];
            let pieces = fill("block-own-value", gaps);
            return Some(Piece::group(Category::Variables, pieces, Handle::Value(whole.clone())));
        }
        let part = (**base).clone().member(before.iter().cloned());
        let is_child =
            self.scope.guess(&part).known_part().is_some_and(|known| known.find(last).is_some());
        let row = table::reading(last, true).filter(|_| !is_child)?;
        let slot = owner_slot(row.subject_takes());
        let pieces =
            fill(&format!("block-{}", row.key()), vec![("subject", Some(self.value(&part, slot)))]);
        Some(Piece::group(row.category, pieces, Handle::Value(whole.clone())))
    }
}

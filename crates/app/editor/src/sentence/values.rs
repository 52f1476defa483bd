//! Values as pieces of a sentence.

use runaway_model::Library;
use runaway_player::labels::one_line;
pub use runaway_player::labels::{choice_label, number_label};
use runaway_program::table::{self, Category, Choice, Takes, Unit};
use runaway_program::{Expr, ExprKind, Kind, KnownPart, Meaning, Name, Operator, Step, Unary};
use runaway_words::{find_name, tr};

use super::writer::{Writer, fill};
use super::{Detail, Handle, Icon, Look, Piece, Slot, Wants};
use crate::outfits;

/// A longer list or chain shows this many, so that one line cannot swamp the tree. The Text tab has
/// them all.
const MOST_SHOWN: usize = 40;
const NUMBER: Takes = Takes::Number(Unit::Plain);

/// Its words, and then the project's own files that it admits.
pub fn offered_words(choice: Choice, library: &Library) -> impl Iterator<Item = &str> {
    let own = library.media.files().map(|(name, _)| name).filter(move |name| choice.admits(name));
    choice.words().iter().copied().chain(own)
}

pub fn operator_label(operator: Operator) -> String {
    match operator {
        Operator::And => tr!("operator-and"),
        Operator::Or => tr!("operator-or"),
        Operator::Remainder => tr!("operator-remainder"),
        Operator::FloorDivide => tr!("operator-floor-divide"),
        Operator::Power => tr!("operator-power"),
        Operator::In => tr!("operator-in"),
        Operator::NotIn => tr!("operator-not-in"),
        Operator::Equal => "=".to_owned(),
        Operator::NotEqual => "≠".to_owned(),
        Operator::LessOrEqual => "≤".to_owned(),
        Operator::GreaterOrEqual => "≥".to_owned(),
        Operator::Subtract => "−".to_owned(),
        Operator::Multiply => "×".to_owned(),
        Operator::Divide => "÷".to_owned(),
        Operator::Less | Operator::Greater | Operator::Add => operator.symbol().to_owned(),
    }
}

/// A part's name as blocks show it. The text form keeps the model's own.
pub fn part_label(name: &Name) -> String {
    find_name("part-name-", name.key()).unwrap_or_else(|| name.to_string())
}

/// `ada…left_leg.shin`: the root, then the fewest last names that no other part of the model ends
/// in.
pub fn short_name(root: &Name, known: Option<&KnownPart>, names: &[Name]) -> String {
    let is_unique = |kept: &usize| {
        known.is_some_and(|KnownPart { model, .. }| {
            let namesakes =
                model.posable_parts().filter(|&part| Some(&model.parts[part].name) == names.last());
            namesakes
                .filter(|&part| model.path(part).ends_with(&names[names.len() - kept..]))
                .count()
                == 1
        })
    };
    let kept = (1..names.len()).find(is_unique).unwrap_or(names.len());
    let ending: Vec<_> = names[names.len() - kept..].iter().map(part_label).collect();
    let joint = if names.is_empty() {
        ""
    } else if kept < names.len() {
        "…"
    } else {
        "."
    };
    format!("{root}{joint}{}", ending.join("."))
}

impl Writer<'_, '_> {
    pub(super) fn value(&self, value: &Expr, slot: Slot) -> Piece {
        let leaf = |look, text: String| Piece::new(look, text, Handle::Value(slot.clone()));
        let group = |category, pieces| Piece::group(category, pieces, Handle::Value(slot.clone()));
        let child = |index: usize, child: &Expr, takes| {
            self.value(child, slot.inner(Step::Child(index), takes))
        };
        let part_look = if matches!(slot.wants, Wants::Subject(_) | Wants::Performer(_))
            || slot.reading.is_some()
        {
            Look::Chip
        } else {
            Look::Menu
        };
        let left_out = |count: usize| {
            (count > MOST_SHOWN).then(|| Piece::word(tr!("block-more", count = count - MOST_SHOWN)))
        };
        if let Takes::Choice(choice) = slot.takes()
            && let Some(word) = choice.written(value)
            && (value.as_name().is_none() || self.scope.word(choice, value).is_some())
        {
            let colour = table::colour(word).filter(|_| choice == Choice::Colour);
            return leaf(colour.map_or(Look::Menu, Look::Swatch), choice_label(choice, word));
        }
        if let Some(word) = self.scope.worn_word(value).filter(|_| slot.takes() == Takes::Worn) {
            return match table::colour(word) {
                Some(colour) => leaf(Look::Swatch(colour), choice_label(Choice::Colour, word)),
                None => leaf(Look::Menu, one_line(&outfits::label(&Name::new(word)))),
            };
        }
        match &value.kind {
            ExprKind::Empty if slot.takes() == Takes::Bool => {
                leaf(Look::Hole, tr!("slot-choose-test"))
            }
            ExprKind::Empty => leaf(Look::Hole, "?".to_owned()),
            ExprKind::Number(number) => leaf(Look::Field, number_label(*number, slot.unit())),
            ExprKind::Text(words) if slot.takes() == Takes::Wearable => {
                leaf(Look::Menu, one_line(&outfits::label(&Name::new(words))))
            }
            ExprKind::Text(words) if slot.is_speech => leaf(Look::Field, one_line(words)),
            ExprKind::Text(words) => leaf(Look::Field, format!("“{}”", one_line(words))),
            ExprKind::Bool(truth) => {
                leaf(Look::Menu, if *truth { tr!("choice-true") } else { tr!("choice-false") })
            }
            ExprKind::Name(name) => match (self.scope.meaning(name), slot.takes()) {
                (_, Takes::Variable | Takes::Model) => leaf(Look::Menu, name.to_string()),
                (_, Takes::Place) if self.scope.place(value).is_some() => {
                    leaf(Look::Menu, name.to_string())
                }
                (Meaning::Character(_) | Meaning::Unknown, _) => leaf(part_look, name.to_string()),
                (Meaning::Builtin(row), _) => {
                    group(row.category, fill(&format!("block-{}", row.key()), Vec::new()))
                }
                _ if matches!(self.scope.guess(value), Kind::List) => {
                    group(Category::Lists, vec![Piece::word(name.as_str())])
                }
                _ => group(Category::Variables, vec![Piece::word(name.as_str())]),
            },
            ExprKind::Member(..) if let Some(reading) = self.reading(value, &slot) => reading,
            ExprKind::Member(base, names) => match base.as_name() {
                Some(root) => {
                    leaf(part_look, short_name(root, self.scope.guess(base).known_part(), names))
                }
                None => group(
                    Category::Sensing,
                    vec![
                        child(0, base, Takes::Part),
                        Piece::word(short_name(&"".into(), None, names)),
                    ],
                ),
            },
            ExprKind::Slice(slice) => {
                let mut gaps = vec![("list", Some(child(0, &slice.whole, Takes::ListOrText)))];
                for (name, end) in [("from", &slice.from), ("to", &slice.to)] {
                    let slot = slot.inner(Step::Child(gaps.len()), NUMBER);
                    let slot = Slot { label: tr!(&format!("param-{name}")), ..slot };
                    gaps.extend(end.as_ref().map(|end| (name, Some(self.value(end, slot)))));
                }
                let key = match (&slice.from, &slice.to) {
                    (Some(_), Some(_)) => "block-slice",
                    (Some(_), None) => "block-slice-from",
                    (None, Some(_)) => "block-slice-to",
                    (None, None) => "block-slice-all",
                };
                group(Category::Lists, fill(key, gaps))
            }
            ExprKind::List(items) | ExprKind::Format(items) => {
                let (category, name) = match value.kind {
                    ExprKind::List(_) => (Category::Lists, tr!("block-list")),
                    _ => (Category::Text, tr!("block-format")),
                };
                let resize =
                    |icon, grows| Piece::icon(icon, Handle::Resize(slot.path.clone(), grows));
                let mut pieces = vec![Piece::word(name)];
                pieces.extend(
                    items
                        .iter()
                        .take(MOST_SHOWN)
                        .enumerate()
                        .map(|(index, item)| child(index, item, Takes::Anything)),
                );
                pieces.extend(left_out(items.len()));
                if !items.is_empty() {
                    pieces.push(resize(Icon::Minus, false));
                }
                pieces.push(resize(Icon::Plus, true));
                group(category, pieces)
            }
            ExprKind::Index(both) => {
                let gaps = vec![
                    ("list", Some(child(0, &both[0], Takes::ListOrText))),
                    ("index", Some(child(1, &both[1], NUMBER))),
                ];
                group(Category::Lists, fill("block-item", gaps))
            }
            ExprKind::Call(call) => {
                let (category, pieces) =
                    self.call(call, self.scope.callee(call), &slot, Detail::Full);
                group(category, pieces)
            }
            ExprKind::Unary(Unary::Not, inner) => group(
                Category::Maths,
                vec![Piece::word(tr!("operator-not")), child(0, inner, Takes::Bool)],
            ),
            ExprKind::Unary(Unary::Negate, inner) => {
                group(Category::Maths, vec![Piece::word("−"), child(0, inner, NUMBER)])
            }
            ExprKind::Chain(first, rest) => {
                let child = |side: usize, own: &Expr, takes| {
                    let rivals = outfits::rivals(value, side, self.scope).unwrap_or_default();
                    let piece = child(side, own, takes);
                    match rivals.into_iter().find(|(rival, _)| rival == own) {
                        Some((_, text)) => Piece { look: Look::Menu, text, ..piece },
                        None => piece,
                    }
                };
                let mut pieces = vec![child(
                    0,
                    first,
                    rest.first().map_or(Takes::Anything, |(operator, _)| {
                        operator.takes_on(false, &self.scope.guess(first))
                    }),
                )];
                for (index, (operator, operand)) in rest.iter().take(MOST_SHOWN).enumerate() {
                    pieces.push(Piece::new(
                        Look::Word,
                        operator_label(*operator),
                        Handle::Operator(slot.path.clone(), index),
                    ));
                    pieces.push(child(
                        index + 1,
                        operand,
                        operator.takes_on(true, &self.scope.guess(operand)),
                    ));
                }
                pieces.extend(left_out(rest.len()));
                group(Category::Maths, pieces)
            }
        }
    }
}

//! A block's line as words and slots, before anything is measured.

use glam::Vec2;
use runaway_program::table::{Category, EventOp, Op, Takes, Unit};
use runaway_program::{Assign, Block, Callee, Expr, Method, Name, Scope, Statement, Step};
use runaway_words::{Filling, tr};

use super::{Handle, Rgb, Slot, Wants};

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Word,
    /// Smaller words, such as a parameter's name.
    Aside,
    /// As `Aside`, but only for the eye: the block's name says enough.
    Subtitle,
    /// A value that is typed.
    Field,
    /// A value that is chosen.
    Menu,
    /// Who does it.
    Chip,
    /// A slot with nothing in it.
    Hole,
    /// A small button inside the block, with a word on it.
    Button,
    /// As `Button`, with a picture on it.
    Icon(Icon),
    /// A small drawing of an ease's curve.
    Curve(usize),
    /// As `Menu`, with the colour that it names.
    Swatch(Rgb),
    /// A [small drawing](Drawing::sketch) of a curve or a path.
    Sketch(Vec<(Vec2, Option<Rgb>)>),
    /// A value block, with pieces of its own.
    Group(Category),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Plus,
    Minus,
    Folded,
    Unfolded,
    Inside,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub look: Look,
    pub text: String,
    pub handle: Option<Handle>,
    pub inner: Vec<Piece>,
}

/// How much of a command is spelt out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// For a part's own palette: no subject, and no time or ease.
    Brief,
}

#[derive(Clone, Debug)]
pub struct Sentence {
    /// `None` for a comment.
    pub category: Option<Category>,
    pub pieces: Vec<Piece>,
    /// It holds other blocks.
    pub is_header: bool,
    pub is_value: bool,
}

impl Piece {
    pub fn new(look: Look, text: impl Into<String>, handle: impl Into<Option<Handle>>) -> Self {
        Self { look, text: text.into(), handle: handle.into(), inner: Vec::new() }
    }

    pub fn word(text: impl Into<String>) -> Self {
        Self::new(Look::Word, text, None)
    }

    pub fn icon(icon: Icon, handle: Handle) -> Self {
        Self::new(Look::Icon(icon), "", handle)
    }

    pub fn group(category: Category, inner: Vec<Self>, handle: Handle) -> Self {
        Self { inner, ..Self::new(Look::Group(category), "", handle) }
    }

    /// The piece as it is read aloud.
    pub fn spoken(&self) -> String {
        match self.look {
            Look::Group(_) => spoken(&self.inner),
            _ => self.text.clone(),
        }
    }
}

fn spoken(pieces: &[Piece]) -> String {
    let said = |piece: &&Piece| match piece.look {
        Look::Curve(ease) => ease != 0,
        Look::Subtitle | Look::Icon(_) => false,
        Look::Word | Look::Aside | Look::Field | Look::Menu | Look::Chip | Look::Hole => true,
        Look::Button | Look::Swatch(_) | Look::Sketch(_) | Look::Group(_) => true,
    };
    pieces.iter().filter(said).map(Piece::spoken).collect::<Vec<_>>().join(" ")
}

/// Each gap of a sentence is filled with its number between two of these, and then split there.
const MARK: char = '\u{1}';

/// The catalogue's sentence for `key`, with a piece in each gap. A gap with no piece takes the words
/// in its ⟦ ⟧ away too. In a sentence that has none of those, it takes the word before it.
pub(super) fn fill(key: &str, mut gaps: Vec<(&str, Option<Piece>)>) -> Vec<Piece> {
    let marks: Vec<_> = (0..gaps.len()).map(|index| format!("{MARK}{index}{MARK}")).collect();
    let fillings: Vec<_> =
        gaps.iter().zip(&marks).map(|((name, _), mark)| (*name, Filling::Text(mark))).collect();
    let template = runaway_words::message(key, &fillings);
    let has_brackets = template.contains('⟦');
    let mut pieces = Vec::new();
    for (stretch, is_bracketed) in template.split(['⟦', '⟧']).zip([false, true].into_iter().cycle())
    {
        let first = pieces.len();
        let mut steps = stretch.split(MARK);
        while let Some(words) = steps.next().map(str::trim) {
            let gap = steps
                .next()
                .and_then(|index| gaps.get_mut(index.parse::<usize>().ok()?))
                .map(|(_, piece)| piece.take());
            let words = match gap {
                Some(None) if is_bracketed => {
                    pieces.truncate(first);
                    break;
                }
                Some(None) if !has_brackets => words.rsplit_once(' ').map_or("", |(kept, _)| kept),
                _ => words,
            };
            if !words.is_empty() {
                pieces.push(Piece::word(words));
            }
            pieces.extend(gap.flatten());
        }
    }
    pieces
}

pub(super) struct Writer<'a, 'b> {
    pub scope: &'b Scope<'a>,
}

impl Sentence {
    pub fn of_block(block: &Block, scope: &Scope<'_>, detail: Detail, is_folded: bool) -> Self {
        let (category, mut pieces) = Writer { scope }.statement(block, detail);
        let is_header = block.statement().has_body();
        if is_folded || block.statement().is_script() && detail == Detail::Full {
            let caret = if is_folded { Icon::Folded } else { Icon::Unfolded };
            pieces.insert(0, Piece::icon(caret, Handle::Fold));
        }
        if block.line.off {
            pieces.push(Piece::new(Look::Aside, tr!("block-switched-off"), None));
        }
        pieces.extend(
            block
                .line
                .note
                .iter()
                .map(|note| Piece::new(Look::Aside, format!("# {}", note.trim()), Handle::Note)),
        );
        Self { category, pieces, is_header, is_value: false }
    }

    /// A value block on its own.
    pub fn of_value(value: &Expr, scope: &Scope<'_>) -> Self {
        let piece =
            Writer { scope }.value(value, Slot::new(Vec::new(), Takes::Anything, String::new()));
        let (category, pieces) = match piece.look {
            Look::Group(category) => (category, piece.inner),
            _ => (Category::Sensing, vec![Piece::word(piece.text)]),
        };
        Self { category: Some(category), pieces, is_header: false, is_value: true }
    }

    /// Only a name on a colour, for the row above the program.
    pub fn of_word(word: String, category: Category) -> Self {
        Self {
            category: Some(category),
            pieces: vec![Piece::word(word)],
            is_header: false,
            is_value: false,
        }
    }

    pub fn spoken(&self) -> String {
        spoken(&self.pieces)
    }
}

impl Writer<'_, '_> {
    fn statement(&self, block: &Block, detail: Detail) -> (Option<Category>, Vec<Piece>) {
        let slot = |index: usize, takes: Takes, label: String| {
            Slot::new(vec![Step::Child(index)], takes, label)
        };
        let test = |test: &Expr| {
            vec![("test", Some(self.value(test, slot(0, Takes::Bool, tr!("param-test")))))]
        };
        let value = |index: usize, value: &Expr| {
            Some(self.value(value, slot(index, Takes::Anything, tr!("slot-value"))))
        };
        let declared = |name: &Name| {
            Some(Piece::group(
                Category::Variables,
                vec![Piece::word(name.as_str())],
                Handle::Declared,
            ))
        };
        let titled = |title: String, subtitle: String| {
            vec![Piece::word(title), Piece::new(Look::Subtitle, subtitle, None)]
        };
        let control = |pieces| (Some(Category::Control), pieces);
        match block.statement() {
            Statement::Iterative => {
                control(titled(tr!("block-iterative"), tr!("block-iterative-subtitle")))
            }
            Statement::Simultaneous => {
                control(titled(tr!("block-simultaneous"), tr!("block-simultaneous-subtitle")))
            }
            Statement::Meanwhile => {
                control(titled(tr!("block-meanwhile"), tr!("block-meanwhile-subtitle")))
            }
            Statement::Continue => control(fill("block-continue", Vec::new())),
            Statement::Global(names) => {
                let names: Vec<_> = names.iter().map(Name::as_str).collect();
                let names = Piece::new(Look::Menu, names.join(", "), Handle::Shared);
                (Some(Category::Variables), fill("block-global", vec![("names", Some(names))]))
            }
            Statement::Forever => control(fill("block-forever", Vec::new())),
            Statement::While(condition) => control(fill("block-while", test(condition))),
            Statement::If(condition) => {
                let more =
                    (detail == Detail::Full).then(|| Piece::icon(Icon::Plus, Handle::AddArm));
                control(fill("block-if", test(condition)).into_iter().chain(more).collect())
            }
            Statement::Elif(condition) => control(fill("block-elif", test(condition))),
            Statement::Else => control(fill("block-else", Vec::new())),
            Statement::Break => control(fill("block-break", Vec::new())),
            Statement::Repeat(count) => {
                let count =
                    self.value(count, slot(0, Takes::Number(Unit::Plain), tr!("param-count")));
                control(fill("block-repeat", vec![("count", Some(count))]))
            }
            Statement::For { simultaneous, variable, list } => {
                let list = Some(self.value(list, slot(0, Takes::ListOrText, tr!("param-list"))));
                let key = if *simultaneous { "block-simultaneous-for" } else { "block-for" };
                control(fill(key, vec![("variable", declared(variable)), ("list", list)]))
            }
            Statement::Def { name, parameters } => {
                let mut pieces = fill(
                    "block-def",
                    vec![("name", Some(Piece::new(Look::Chip, name.as_str(), Handle::Declared)))],
                );
                let mut defaults = 0..;
                for (index, parameter) in parameters.iter().enumerate() {
                    let kind = parameter
                        .kind
                        .iter()
                        .map(|kind| Piece::new(Look::Aside, kind.as_str(), None));
                    let inner =
                        [Piece::word(parameter.name.as_str())].into_iter().chain(kind).collect();
                    pieces.push(Piece::group(Category::Variables, inner, Handle::Parameter(index)));
                    if let Some((default, place)) =
                        parameter.default.iter().zip(&mut defaults).next()
                    {
                        let slot = slot(place, Takes::Anything, tr!("slot-default"));
                        pieces.extend([Piece::word("="), self.value(default, slot)]);
                    }
                }
                pieces.push(Piece::icon(Icon::Plus, Handle::AddParameter));
                (Some(Category::Functions), pieces)
            }
            Statement::Return(None) => {
                (Some(Category::Functions), fill("block-return-nothing", Vec::new()))
            }
            Statement::Return(Some(result)) => {
                (Some(Category::Functions), fill("block-return", vec![("value", value(0, result))]))
            }
            Statement::Local { name, value: first } => (
                Some(Category::Variables),
                fill("block-local", vec![("name", declared(name)), ("value", value(0, first))]),
            ),
            Statement::Set { target, how, value: new } => {
                let target = self.value(
                    target,
                    Slot {
                        wants: Wants::Target,
                        ..slot(0, Takes::Variable, tr!("param-variable"))
                    },
                );
                let mut pieces = fill(
                    assign_key(*how),
                    vec![("target", Some(target)), ("value", value(1, new))],
                );
                mark_verb(&mut pieces, Handle::Assign);
                (Some(Category::Variables), pieces)
            }
            Statement::Do(expr) | Statement::On(expr, _) => {
                let Some(call) = expr.as_call() else {
                    return control(vec![Piece::word(expr.to_string())]);
                };
                let is_event = block.statement().is_script();
                let callee = if is_event { Callee::event(call) } else { self.scope.callee(call) };
                let (category, mut pieces) =
                    self.call(call, callee, &slot(0, Takes::Anything, String::new()), detail);
                let is_of_value = matches!(
                    callee,
                    Some(Callee::Builtin(row)) if row.subject.takes() != Takes::Part
                );
                if call.subject.is_some() && !is_of_value {
                    mark_verb(&mut pieces, Handle::Verb);
                }
                match (block.statement(), callee) {
                    (Statement::On(_, Some(name)), _) => {
                        pieces.extend(fill("block-as", vec![("name", declared(name))]));
                    }
                    _ if detail == Detail::Brief => {}
                    (Statement::On(..), Some(Callee::Builtin(row)))
                        if row.op != Op::Event(EventOp::Start) =>
                    {
                        pieces.push(Piece::icon(Icon::Plus, Handle::AddName));
                    }
                    (_, Some(Callee::Method(Method { moves: Some(_), .. }))) => {
                        pieces.push(Piece::icon(Icon::Inside, Handle::Inside));
                    }
                    _ => {}
                }
                (Some(if is_event { Category::Events } else { category }), pieces)
            }
            Statement::Comment(text) => {
                let words = format!("# {}", text.trim());
                (
                    None,
                    words
                        .split(' ')
                        .map(|word| Piece::new(Look::Word, word, Handle::Comment))
                        .collect(),
                )
            }
            add @ (Statement::Add { .. } | Statement::Place(_)) => {
                control(vec![Piece::word(add.to_string())])
            }
        }
    }
}

fn assign_key(how: Assign) -> &'static str {
    match how {
        Assign::Set => "block-set",
        Assign::Add => "block-increase",
        Assign::Subtract => "block-decrease",
        Assign::Multiply => "block-multiply",
        Assign::Divide => "block-divide",
        Assign::FloorDivide => "block-floor-divide",
        Assign::Remainder => "block-remainder",
        Assign::Power => "block-power",
    }
}

/// Where the verb does not come first, what comes before it are particles of one letter.
fn mark_verb(pieces: &mut [Piece], handle: Handle) {
    let words = pieces.iter_mut().filter(|piece| piece.look == Look::Word);
    if let Some(verb) = words.min_by_key(|word| word.text.chars().nth(1).is_none()) {
        verb.handle = Some(handle);
    }
}

//! A block's line as words and slots, before anything is measured.

use glam::Vec2;
use runaway_program::table::{self, Category, Choice, Op, PartOp, Takes, Unit};
use runaway_program::{Assign, Block, Call, Callee, Expr, ExprKind, Name, Scope, Statement, Step};
use runaway_words::{Filling, tr};

use super::{Drawing, Handle, Rgb, Slot, Wants, choice_label};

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

/// The catalogue's sentence for `key`, with a piece in each gap. A gap with no piece takes the word
/// before it away too.
pub(super) fn fill(key: &str, mut gaps: Vec<(&str, Option<Piece>)>) -> Vec<Piece> {
    const MARK: char = '\u{1}';
    let marks: Vec<_> = (0..gaps.len()).map(|index| format!("{MARK}{index}{MARK}")).collect();
    let fillings: Vec<_> =
        gaps.iter().zip(&marks).map(|((name, _), mark)| (*name, Filling::Text(mark))).collect();
    let template = runaway_words::message(key, &fillings);
    let mut pieces = Vec::new();
    let mut steps = template.split(MARK);
    while let Some(words) = steps.next().map(str::trim) {
        let gap = steps
            .next()
            .and_then(|index| gaps.get_mut(index.parse::<usize>().ok()?))
            .map(|(_, piece)| piece.take());
        let words = if matches!(gap, Some(None)) {
            words.rsplit_once(' ').map_or("", |(kept, _)| kept)
        } else {
            words
        };
        if !words.is_empty() {
            pieces.push(Piece::word(words));
        }
        pieces.extend(gap.flatten());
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
                let list = Some(self.value(list, slot(0, Takes::List, tr!("param-list"))));
                let key = if *simultaneous { "block-simultaneous-for" } else { "block-for" };
                control(fill(key, vec![("variable", declared(variable)), ("list", list)]))
            }
            Statement::Def { name, parameters } => {
                let mut pieces = fill(
                    "block-def",
                    vec![("name", Some(Piece::new(Look::Chip, name.as_str(), Handle::Declared)))],
                );
                for (index, parameter) in parameters.iter().enumerate() {
                    let kind = parameter
                        .kind
                        .iter()
                        .map(|kind| Piece::new(Look::Aside, kind.as_str(), None));
                    let inner =
                        [Piece::word(parameter.name.as_str())].into_iter().chain(kind).collect();
                    pieces.push(Piece::group(Category::Variables, inner, Handle::Parameter(index)));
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
            Statement::Do(expr) | Statement::On(expr) => {
                let Some(call) = expr.as_call() else {
                    return control(vec![Piece::word(expr.to_string())]);
                };
                let is_event = block.statement().is_script();
                let callee = if is_event { Callee::event(call) } else { self.scope.callee(call) };
                let (category, mut pieces) =
                    self.call(call, callee, &slot(0, Takes::Anything, String::new()), detail);
                if call.subject.is_some() {
                    mark_verb(&mut pieces, Handle::Verb);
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
            add @ Statement::Add { .. } => control(vec![Piece::word(add.to_string())]),
        }
    }

    /// `whole` is the slot that the call itself is in.
    pub(super) fn call(
        &self,
        call: &Call,
        callee: Option<Callee<'_>>,
        whole: &Slot,
        detail: Detail,
    ) -> (Category, Vec<Piece>) {
        let subject = |wants: Wants| {
            let slot =
                Slot { wants, label: tr!("slot-who"), ..whole.inner(Step::Child(0), Takes::Part) };
            call.subject
                .as_ref()
                .filter(|_| detail == Detail::Full)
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

        let binding = callee.bind(call);
        let mut gaps = Vec::new();
        let drawing = Drawing::of(call, self.scope);
        for (index, (param, given)) in binding.values(&call.arguments).enumerate() {
            let label = if let Callee::Builtin(_) = callee {
                tr!(&format!("param-{}", param.name))
            } else {
                param.name.to_owned()
            };
            let slot = Slot::for_param(whole.path_to(binding.step(call, index)), &param, label);
            let value = given
                .cloned()
                .unwrap_or_else(|| if param.optional { param.preset_value() } else { Expr::EMPTY });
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
                let mut pieces = fill(&format!("block-{}", command.key()), gaps);
                pieces.retain(|piece| piece.look != Look::Word || !piece.text.is_empty());
                (command.category, pieces.into_iter().chain(more).collect())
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

    /// `ada.x`, as its part and its reading.
    pub(super) fn reading(&self, expr: &Expr, whole: &Slot) -> Option<Piece> {
        let ExprKind::Member(base, names) = &expr.kind else { return None };
        let (last, before) = names.split_last()?;
        let part = (**base).clone().member(before.iter().cloned());
        let is_child =
            self.scope.guess(&part).known_part().is_some_and(|known| known.child(last).is_some());
        let row = table::reading(last, true).filter(|_| !is_child)?;
        let slot = Slot {
            reading: Some(last.clone()),
            ..Slot::new(whole.path.clone(), Takes::Part, tr!("slot-who"))
        };
        let pieces =
            fill(&format!("block-{}", row.key()), vec![("subject", Some(self.value(&part, slot)))]);
        Some(Piece::group(row.category, pieces, Handle::Value(whole.clone())))
    }
}

fn assign_key(how: Assign) -> &'static str {
    match how {
        Assign::Set => "block-set",
        Assign::Add => "block-increase",
        Assign::Subtract => "block-decrease",
    }
}

fn mark_verb(pieces: &mut [Piece], handle: Handle) {
    if let Some(verb) = pieces.iter_mut().find(|piece| piece.look == Look::Word) {
        verb.handle = Some(handle);
    }
}

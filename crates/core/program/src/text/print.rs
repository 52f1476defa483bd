//! Writes the clean text form.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write as _};

use super::joining::tokens_of;
use super::layout::{Layout, Pass};
use super::line;
use crate::{
    Argument, Block, Call, Expr, ExprKind, Line, Parameter, Precedence, Program, Statement, Unary,
};

const INDENT: &str = "    ";

pub fn print(program: &Program) -> String {
    print_blocks(&program.blocks)
}

pub fn print_blocks(blocks: &[Block]) -> String {
    print_laid_out(blocks, &Layout::default()).text
}

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// Where each block starts, from 1, in the order of their lines.
    pub line_numbers: Vec<u64>,
}

/// Keeps as much of `layout` as still fits. The text always reads back as the same blocks.
pub fn print_laid_out(blocks: &[Block], layout: &Layout) -> Printed {
    let mut printer = Printer { layout, printed: Printed::default(), lines: 0 };
    let spaced = usually_spaced(blocks);
    for (index, block) in blocks.iter().enumerate() {
        printer.blank_lines(block, spaced.contains(&index).into());
        printer.block(block, 0);
    }
    printer.printed
}

fn is_comment(block: &Block) -> bool {
    matches!(block.statement(), Statement::Comment(_))
}

/// The places of the top-level blocks that have a blank line above them: after the scene, and
/// around functions and handlers.
pub(super) fn usually_spaced(blocks: &[Block]) -> BTreeSet<usize> {
    let is_scene = |block: &Block| {
        block.statement().is_setting() || block.statement().call().is_some_and(Call::is_named_scene)
    };
    let mut spaced = BTreeSet::new();
    let mut first = 0;
    let mut before: Option<&Block> = None;
    // Comments stay with the block that follows them.
    for group in blocks.split_inclusive(|block| !is_comment(block)) {
        let last = &group[group.len() - 1];
        let apart = |before: &Block| {
            is_scene(before) != is_scene(last)
                || before.statement().is_script()
                || last.statement().is_script()
        };
        if before.is_some_and(apart) {
            spaced.insert(first);
        }
        first += group.len();
        before = Some(last);
    }
    spaced
}

struct Printer<'a> {
    layout: &'a Layout,
    printed: Printed,
    lines: u64,
}

impl Printer<'_> {
    fn line(&mut self, depth: usize, line: impl Display) {
        self.printed.text += &format!("{}{line}\n", INDENT.repeat(depth));
        self.lines += 1;
    }

    fn blank_lines(&mut self, above: &Block, usual: usize) {
        for _ in 0..self.layout.of(above.id).blank_lines.unwrap_or(usual) {
            self.line(0, "");
        }
    }

    fn block(&mut self, block: &Block, depth: usize) {
        self.own_line(block, depth);
        if block.statement().has_body() {
            self.body(&block.body, depth + 1, !block.arms.is_empty());
        }
        for (index, arm) in block.arms.iter().enumerate() {
            self.blank_lines(arm, 0);
            self.own_line(arm, depth);
            self.body(&arm.body, depth + 1, index + 1 < block.arms.len());
        }
    }

    fn own_line(&mut self, block: &Block, depth: usize) {
        self.printed.line_numbers.push(self.lines + 1);
        let pieces: Vec<_> = self.layout.of(block.id).pieces.iter().map(String::as_str).collect();
        let is_unchanged =
            |typed: Option<Line>| typed.is_some_and(|line| line.is_spelt_as(&block.line));
        if pieces.is_empty() || !line::read(tokens_of(&pieces)).is_ok_and(is_unchanged) {
            return self.line(depth, &block.line);
        }
        for piece in pieces {
            self.line(if piece.is_empty() { 0 } else { depth }, piece);
        }
    }

    fn body(&mut self, body: &[Block], depth: usize, is_before_arm: bool) {
        let last_code = body.iter().rposition(|block| !is_comment(block));
        let is_past_pass = |block: &Block| self.layout.of(block.id).pass != Pass::Before;
        let pass =
            last_code.is_none().then(|| body.iter().position(is_past_pass).unwrap_or(body.len()));
        for (index, block) in body.iter().enumerate() {
            let spacing = self.layout.of(block.id);
            if pass == Some(index) && spacing.pass == Pass::After {
                self.line(depth, "pass");
            }
            self.blank_lines(block, 0);
            if pass == Some(index) && spacing.pass == Pass::On {
                self.printed.line_numbers.push(self.lines + 1);
                self.line(depth, format_args!("pass  {}", block.line));
            } else if is_comment(block) && (is_before_arm || Some(index) < last_code.or(pass)) {
                // The line that follows keeps it in this body, however it is indented.
                self.block(block, depth.saturating_sub(spacing.outdent));
            } else {
                self.block(block, depth);
            }
        }
        if pass == Some(body.len()) {
            self.line(depth, "pass");
        }
    }
}

/// The shortest text that reads back as the same number. Whole numbers have no `.0`.
pub fn number_text(number: f64) -> String {
    if number == 0.0 {
        "0".to_owned()
    } else if (1e-7..1e21).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

struct Commas<'a, T>(&'a [T]);

impl<T: Display> Display for Commas<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .enumerate()
            .try_for_each(|(at, item)| write!(f, "{}{item}", if at == 0 { "" } else { ", " }))
    }
}

/// An expression, in brackets if the flag is set.
struct Bracketed<'a>(&'a Expr, bool);

impl Display for Bracketed<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.1 { write!(f, "({})", self.0) } else { self.0.fmt(f) }
    }
}

/// As it stands before a dot or an index.
fn base(expr: &Expr) -> Bracketed<'_> {
    Bracketed(expr, expr.precedence() < Precedence::Atom)
}

impl Display for Line {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let colon = if self.statement.has_body() { ":" } else { "" };
        write!(f, "{}{}{colon}", if self.off { "off " } else { "" }, self.statement)?;
        self.note.iter().try_for_each(|note| write!(f, "  #{note}"))
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add { name, model, settings } => {
                write!(f, "add {name} = {model}({})", Commas(settings))
            }
            Self::Place(name) => write!(f, "place {name}"),
            Self::Iterative => f.write_str("iterative"),
            Self::Simultaneous => f.write_str("simultaneous"),
            Self::Meanwhile => f.write_str("meanwhile"),
            Self::Forever => f.write_str("forever"),
            Self::While(test) => write!(f, "while {test}"),
            Self::Repeat(count) => write!(f, "repeat {count}"),
            Self::If(test) => write!(f, "if {test}"),
            Self::Elif(test) => write!(f, "elif {test}"),
            Self::Else => f.write_str("else"),
            Self::For { simultaneous, variable, list } => {
                write!(
                    f,
                    "{}for {variable} in {list}",
                    if *simultaneous { "simultaneous " } else { "" }
                )
            }
            Self::Def { name, parameters } => write!(f, "def {name}({})", Commas(parameters)),
            Self::On(event, name) => {
                match event.as_call() {
                    Some(call) if call.arguments.is_empty() => write!(f, "on {}", call.name)?,
                    _ => write!(f, "on {event}")?,
                }
                name.iter().try_for_each(|name| write!(f, " as {name}"))
            }
            Self::Continue => f.write_str("continue"),
            Self::Global(names) => write!(f, "global {}", Commas(names)),
            Self::Break => f.write_str("break"),
            Self::Return(None) => f.write_str("return"),
            Self::Return(Some(value)) => write!(f, "return {value}"),
            Self::Set { target, how, value } => write!(f, "{target} {} {value}", how.symbol()),
            Self::Local { name, value } => write!(f, "local {name} = {value}"),
            Self::Do(call) => call.fmt(f),
            Self::Comment(text) => write!(f, "#{text}"),
        }
    }
}

impl Display for Parameter {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)?;
        self.kind.iter().try_for_each(|kind| write!(f, ": {kind}"))?;
        // As Python's style guide spaces it.
        let equals = if self.kind.is_some() { " = " } else { "=" };
        self.default.iter().try_for_each(|default| write!(f, "{equals}{default}"))
    }
}

impl Display for Argument {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.keyword.iter().try_for_each(|keyword| write!(f, "{keyword}="))?;
        self.value.fmt(f)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ExprKind::Empty => f.write_char('?'),
            ExprKind::Number(number) => f.write_str(&number_text(*number)),
            ExprKind::Text(text) => write!(f, "\"{}\"", Escaped(text)),
            ExprKind::Format(pieces) => write_format(f, pieces),
            ExprKind::Slice(slice) => {
                write!(f, "{}[", base(&slice.whole))?;
                slice.from.iter().try_for_each(|from| from.fmt(f))?;
                f.write_char(':')?;
                slice.to.iter().try_for_each(|to| to.fmt(f))?;
                f.write_char(']')
            }
            ExprKind::Bool(truth) => truth.fmt(f),
            ExprKind::Name(name) => name.fmt(f),
            ExprKind::List(items) => write!(f, "[{}]", Commas(items)),
            ExprKind::Member(owner, names) => {
                base(owner).fmt(f)?;
                names.iter().try_for_each(|name| write!(f, ".{name}"))
            }
            ExprKind::Index(both) => write!(f, "{}[{}]", base(&both[0]), both[1]),
            ExprKind::Call(call) => {
                call.subject.iter().try_for_each(|subject| write!(f, "{}.", base(subject)))?;
                write!(f, "{}({})", call.name, Commas(&call.arguments))
            }
            ExprKind::Unary(operator, operand) => {
                let sign = if *operator == Unary::Not { "not " } else { "-" };
                write!(f, "{sign}{}", Bracketed(operand, operand.precedence() < self.precedence()))
            }
            ExprKind::Chain(first, rest) => {
                // Brackets round an equal precedence too, or `(a + b) + c` would read back as one
                // chain.
                let operand =
                    |operand| Bracketed(operand, Self::precedence(operand) <= self.precedence());
                operand(first).fmt(f)?;
                rest.iter().try_for_each(|(operator, next)| {
                    write!(f, " {} {}", operator.symbol(), operand(next))
                })
            }
        }
    }
}

/// A text that is empty, or follows another, goes in braces, or it would not read back as a piece.
fn write_format(f: &mut Formatter<'_>, pieces: &[Expr]) -> fmt::Result {
    f.write_str("f\"")?;
    let mut follows_letters = false;
    for piece in pieces {
        follows_letters = match &piece.kind {
            ExprKind::Text(text) if !text.is_empty() && !follows_letters => {
                Escaped(&text.replace('{', "{{").replace('}', "}}")).fmt(f).map(|()| true)?
            }
            _ => write!(f, "{{{piece}}}").map(|()| false)?,
        };
    }
    f.write_char('"')
}

/// A text as it stands between quotes.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '"' | '\\' => write!(f, "\\{letter}"),
            '\n' => f.write_str("\\n"),
            '\t' => f.write_str("\\t"),
            _ if letter.is_control() => write!(f, "\\u{:04x}", letter as u32),
            _ => f.write_char(letter),
        })
    }
}

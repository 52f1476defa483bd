//! Arranges lines into a tree by their indents.

use std::collections::{BTreeMap, HashSet};

use runaway_words::thousands;

use super::joining::{Joined, docstring, join};
use super::keyboards::is_blank;
use super::layout::{Layout, Pass, Spacing};
use super::lex::Token;
use super::line::{self, OPENERS};
use super::print::usually_spaced;
use crate::{
    Block, BlockId, Diagnostic, Expr, ExprKind, Fault, Fix, Line, Name, Program, Span, Statement,
    limits, nearest,
};

const TAB_WIDTH: usize = 4;

/// A program as far as it could be read. Each block's id is its line number.
#[derive(Debug, Default)]
pub struct Parsed {
    pub program: Program,
    pub layout: Layout,
    pub errors: Vec<Diagnostic>,
    /// The words on lines that could not be read. Any of them may have been declared there.
    pub(crate) doubtful: HashSet<Name>,
}

/// A block whose body is still being read.
struct Open {
    block: Block,
    indent: usize,
    /// The indent of its first line of code.
    body_indent: Option<usize>,
    /// It stands in for a line that could not be read, so needs no second complaint.
    is_stand_in: bool,
    has_pass: bool,
}

#[derive(Default)]
struct Outline {
    parsed: Parsed,
    open: Vec<Open>,
    top_indent: Option<usize>,
    /// Comments, with their indents. The next line of code decides which bodies they can be in.
    comments: Vec<(usize, Block)>,
    /// After a block that is nested too deeply, its indent: all that it holds is passed over.
    skipping: Option<usize>,
    spacings: BTreeMap<BlockId, Spacing>,
}

/// Reads every line that it can, and reports each that it cannot.
pub fn parse(text: &str) -> Parsed {
    let mut outline = Outline::default();
    let mut blocks = 0;
    let mut characters = 0;
    let mut blank_lines = 0;
    let lines: Vec<_> = super::lines(text).collect();
    for Joined { number, lines, tokens } in join(&lines) {
        let Some(first) = tokens.iter().find(|token| !token.is("off")).or(tokens.first()) else {
            blank_lines += 1;
            continue;
        };
        characters += usize::from(first.is("add") && characters <= limits::CHARACTERS);
        blocks += usize::from(!first.is("pass") || tokens.len() > 1);
        if blocks - characters > limits::BLOCKS {
            outline
                .report(BlockId(number), Fault::TooManyBlocks { most: thousands(limits::BLOCKS) });
            return outline.parsed;
        }
        outline.note_spacing(BlockId(number), std::mem::take(&mut blank_lines), lines);
        outline.take(BlockId(number), indent_of(lines[0]), tokens);
    }
    outline.place_comments(0, false);
    while !outline.open.is_empty() {
        outline.close();
    }
    outline.finish_layout();
    outline.parsed.errors.sort_by_cached_key(|error| error.block.0);
    outline.parsed
}

fn indent_of(line: &str) -> usize {
    line.chars().take_while(|&letter| is_blank(letter)).fold(0, |width, letter| match letter {
        '\t' => (width / TAB_WIDTH + 1) * TAB_WIDTH,
        _ => width + usize::from(letter.is_whitespace()),
    })
}

impl Outline {
    fn report(&mut self, id: BlockId, fault: Fault) {
        self.parsed.errors.push(Diagnostic::error(id, Span::default(), fault));
    }

    fn spacing(&mut self, id: BlockId) -> &mut Spacing {
        self.spacings.entry(id).or_default()
    }

    fn note_spacing(&mut self, id: BlockId, blank_lines: usize, lines: &[&str]) {
        if blank_lines > 0 {
            self.spacing(id).blank_lines = Some(blank_lines);
        }
        if lines.len() > 1 || docstring(lines).is_some() {
            let first = lines[0];
            let indent = &first[..first.len() - first.trim_start_matches(is_blank).len()];
            let piece = |line: &&str| {
                line.strip_prefix(indent).unwrap_or(line.trim_start()).trim_end().to_owned()
            };
            self.spacing(id).pieces = lines.iter().map(piece).collect();
        }
    }

    /// A blank line that would be printed anyway is not kept, so that it does not travel with its
    /// block.
    fn finish_layout(&mut self) {
        for index in usually_spaced(&self.parsed.program.blocks) {
            let spacing = self.spacing(self.parsed.program.blocks[index].id);
            spacing.blank_lines =
                Some(spacing.blank_lines.unwrap_or(0)).filter(|&count| count != 1);
        }
        self.parsed.layout = Layout::new(std::mem::take(&mut self.spacings));
    }

    fn take(&mut self, id: BlockId, indent: usize, tokens: Vec<Token>) {
        if self.skipping.is_some_and(|above| indent > above) {
            return;
        }
        self.skipping = None;
        let is_code = !matches!(tokens[0].kind, super::TokenKind::Comment(_));
        let (line, is_stand_in) = match line::read(tokens.clone()) {
            Ok(line) => (line, false),
            Err((span, fault)) => {
                (self.stand_in(Diagnostic::error(id, span, fault), &tokens), true)
            }
        };
        let block = line.map(|line| Block { id, line, body: Vec::new(), arms: Vec::new() });
        if !is_code {
            return self.comments.extend(block.map(|block| (indent, block)));
        }

        self.place_comments(indent, block.as_ref().is_some_and(|block| block.statement().is_arm()));
        let mut closed = false;
        while self.open.last().is_some_and(|open| open.indent >= indent) {
            closed = true;
            self.close();
        }
        let level = self.open.last_mut().map_or(&mut self.top_indent, |open| &mut open.body_indent);
        let expected = *level.get_or_insert(indent);
        if indent != expected && !is_stand_in {
            self.report(
                id,
                if indent > expected && !closed {
                    Fault::UnexpectedIndent
                } else {
                    Fault::UnevenIndent
                },
            );
        }

        if tokens[0].is("pass")
            && let Some(open) = self.open.last_mut()
        {
            open.has_pass = true;
            if block.is_some() {
                self.spacing(id).pass = Pass::On;
            }
        }

        let Some(block) = block else { return };
        if !block.statement().has_body() {
            self.siblings().push(block);
        } else if self.open.len() == limits::NESTING {
            self.report(id, Fault::NestedTooDeep { most: limits::NESTING });
            self.skipping = Some(indent);
        } else {
            self.open.push(Open { block, indent, body_indent: None, is_stand_in, has_pass: false });
        }
    }

    /// Reports a faulty line. If it seems to have a body, gives a harmless line to hold that.
    fn stand_in(&mut self, mut error: Diagnostic, tokens: &[Token]) -> Option<Line> {
        if let Fault::UnknownBlock { word } = &error.fault {
            let words = OPENERS
                .iter()
                .chain(&["add", "local", "return", "meanwhile"])
                .map(|&word| Name::new(word));
            error.fix = nearest(word, words).map(|right| Fix { wrong: word.clone(), right });
        }
        let first = tokens.iter().find(|token| !token.is("off")).and_then(Token::word);
        let first = error.fix.as_ref().map(|fix| &fix.right).or(first).map_or("", Name::key);
        let always = || Expr::from(ExprKind::Bool(true));
        let statement = match first {
            "def" => Some(Statement::Def {
                name: Name::new(&error.block.0.to_string()),
                parameters: Vec::new(),
            }),
            "place" if tokens.get(1).is_some_and(|second| second.word().is_some()) => {
                Some(Statement::Place(Name::new(&error.block.0.to_string())))
            }
            "while" | "repeat" | "forever" | "for" => Some(Statement::Forever),
            "if" => Some(Statement::If(always())),
            "elif" | "else" => Some(Statement::Elif(always())),
            "iterative" | "simultaneous" | "meanwhile" | "on" => Some(Statement::Iterative),
            _ => tokens.iter().any(|token| token.is(":")).then(|| Statement::If(always())),
        };
        self.parsed.errors.push(error);
        self.parsed.doubtful.extend(tokens.iter().filter_map(Token::word).cloned());
        statement.map(|statement| Line { off: tokens[0].is("off"), ..statement.into() })
    }

    /// Puts each waiting comment as deep as its own indent says, but no shallower than the code
    /// that follows.
    fn place_comments(&mut self, next_indent: usize, next_is_arm: bool) {
        for (indent, comment) in std::mem::take(&mut self.comments) {
            // Nothing may come between an `if` and its `else`.
            let floor = next_indent + usize::from(next_is_arm);
            while self.open.last().is_some_and(|open| open.indent >= indent.max(floor)) {
                self.close();
            }
            let outdent = self.open.iter().filter(|open| open.indent >= indent).count();
            let is_after_pass = self.open.last().is_some_and(|open| open.has_pass);
            if outdent > 0 || is_after_pass {
                let spacing = self.spacing(comment.id);
                spacing.outdent = outdent;
                spacing.pass = if is_after_pass { Pass::After } else { Pass::Before };
            }
            self.siblings().push(comment);
        }
    }

    fn siblings(&mut self) -> &mut Vec<Block> {
        self.open.last_mut().map_or(&mut self.parsed.program.blocks, |open| &mut open.block.body)
    }

    fn close(&mut self) {
        let Some(Open { mut block, body_indent, is_stand_in, .. }) = self.open.pop() else {
            return;
        };
        if body_indent.is_none() && block.body.is_empty() && !is_stand_in {
            self.report(block.id, Fault::MissingBody);
        }
        if block.statement().is_arm() {
            let takes_arm = |before: &&mut Block| {
                matches!(before.statement(), Statement::If(_))
                    && before.arms.last().is_none_or(|arm| *arm.statement() != Statement::Else)
            };
            if let Some(before) = self.siblings().last_mut().filter(takes_arm) {
                return before.arms.push(block);
            }
            self.report(block.id, Fault::ArmWithoutIf);
            block.line.statement = Statement::Iterative;
        }
        self.siblings().push(block);
    }
}

//! Arranges lines into a tree by their indents.

use std::collections::HashSet;

use runaway_words::thousands;

use super::lex::{Token, is_blank, tokens};
use super::line::{self, OPENERS};
use crate::{
    Block, BlockId, Diagnostic, Expr, ExprKind, Fault, Fix, Line, Name, Program, Span, Statement,
    limits, nearest,
};

const TAB_WIDTH: usize = 4;

/// A program as far as it could be read. Each block's id is its line number.
#[derive(Debug, Default)]
pub struct Parsed {
    pub program: Program,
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
}

/// Reads every line that it can, and reports each that it cannot.
pub fn parse(text: &str) -> Parsed {
    let mut outline = Outline::default();
    let mut blocks = 0;
    let mut characters = 0;
    for (number, line) in (1..).zip(super::lines(text)) {
        let tokens = tokens(line);
        let Some(first) = tokens.iter().find(|token| !token.is("off")).or(tokens.first()) else {
            continue;
        };
        characters += usize::from(first.is("add") && characters <= limits::CHARACTERS);
        blocks += usize::from(!first.is("pass") || tokens.len() > 1);
        if blocks - characters > limits::BLOCKS {
            outline
                .report(BlockId(number), Fault::TooManyBlocks { most: thousands(limits::BLOCKS) });
            return outline.parsed;
        }
        outline.take(BlockId(number), indent_of(line), tokens);
    }
    outline.place_comments(0, false);
    while !outline.open.is_empty() {
        outline.close();
    }
    outline.parsed.errors.sort_by_key(|error| error.block);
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

        let Some(block) = block else { return };
        if !block.statement().has_body() {
            self.siblings().push(block);
        } else if self.open.len() == limits::NESTING {
            self.report(id, Fault::NestedTooDeep { most: limits::NESTING });
            self.skipping = Some(indent);
        } else {
            self.open.push(Open { block, indent, body_indent: None, is_stand_in });
        }
    }

    /// Reports a faulty line. If it seems to have a body, gives a harmless line to hold that.
    fn stand_in(&mut self, mut error: Diagnostic, tokens: &[Token]) -> Option<Line> {
        if let Fault::UnknownBlock { word } = &error.fault {
            let words =
                OPENERS.iter().chain(&["add", "local", "return"]).map(|&word| Name::new(word));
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
            "while" | "repeat" | "forever" | "for" => Some(Statement::Forever),
            "if" => Some(Statement::If(always())),
            "elif" | "else" => Some(Statement::Elif(always())),
            "iterative" | "simultaneous" | "on" => Some(Statement::Iterative),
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

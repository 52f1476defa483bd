//! VRML97's syntax. A field's type is told from how it is written, so nodes that mean nothing here
//! can still be read.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::Cause;

/// Of nodes inside one another.
const DEEPEST: usize = 200;

#[derive(Debug)]
pub struct Node<'a> {
    pub kind: &'a str,
    /// From `DEF`.
    pub name: &'a str,
    pub line: usize,
    fields: Vec<(&'a str, Field<'a>)>,
}

/// Any number of values. `TRUE` and `FALSE` are 1 and 0, and strings are not kept.
#[derive(Debug, Default)]
struct Field<'a> {
    numbers: Vec<f64>,
    nodes: Vec<Rc<Node<'a>>>,
}

impl<'a> Node<'a> {
    fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|(own, _)| *own == name).map(|(_, field)| field)
    }

    pub fn numbers(&self, name: &str) -> &[f64] {
        self.field(name).map_or(&[], |field| &field.numbers)
    }

    pub fn nodes(&self, name: &str) -> &[Rc<Node<'a>>] {
        self.field(name).map_or(&[], |field| &field.nodes)
    }

    /// A field of exactly so many numbers, or `usual` if it is left out.
    pub fn fixed<const N: usize>(&self, name: &str, usual: [f32; N]) -> Result<[f32; N], Fault> {
        let Some(field) = self.field(name) else { return Ok(usual) };
        let numbers = <[f64; N]>::try_from(&field.numbers[..])
            .map_err(|_| (self.line, Cause::Count(name.to_owned(), N)))?;
        Ok(numbers.map(|number| number as f32))
    }

    pub fn flag(&self, name: &str, usual: bool) -> bool {
        self.numbers(name).first().map_or(usual, |&number| number != 0.0)
    }
}

/// With its line.
pub type Fault = (usize, Cause);

pub struct Parser<'a> {
    rest: &'a str,
    line: usize,
    named: HashMap<&'a str, Rc<Node<'a>>>,
    /// `ROUTE`, `PROTO` and the like, where the file has them.
    pub passed_over: BTreeSet<&'a str>,
}

fn ends_word(letter: char) -> bool {
    letter <= ' ' || matches!(letter, ',' | '#' | '"' | '[' | ']' | '{' | '}')
}

/// How much deeper among brackets a token leads.
fn nesting(token: &str) -> i32 {
    match token {
        "[" | "{" => 1,
        "]" | "}" => -1,
        _ => 0,
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, named: HashMap::new(), passed_over: BTreeSet::new() }
    }

    fn pass(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.matches('\n').count() + passed.matches('\r').count()
            - passed.matches("\r\n").count();
        self.rest = rest;
        passed
    }

    /// A word, a number, a whole string or one bracket. Empty at the end of the file.
    fn peek(&mut self) -> &'a str {
        loop {
            self.pass(
                self.rest.find(|letter| letter > ' ' && letter != ',').unwrap_or(self.rest.len()),
            );
            if !self.rest.starts_with('#') {
                break;
            }
            self.pass(self.rest.find(['\r', '\n']).unwrap_or(self.rest.len()));
        }
        let mut is_escaped = true;
        let closes = |letter| {
            !std::mem::replace(&mut is_escaped, false) && {
                is_escaped = letter == '\\';
                letter == '"'
            }
        };
        let length = match self.rest.chars().next() {
            Some('"') => self.rest.find(closes).map_or(self.rest.len(), |last| last + 1),
            Some(first) if ends_word(first) => 1,
            _ => self.rest.find(ends_word).unwrap_or(self.rest.len()),
        };
        &self.rest[..length]
    }

    fn next(&mut self) -> Result<&'a str, Fault> {
        match self.peek() {
            "" => Err((self.line, Cause::CutShort)),
            token => Ok(self.pass(token.len())),
        }
    }

    fn unexpected(&self, token: &str) -> Fault {
        (self.line, Cause::unexpected(token))
    }

    fn word(&mut self) -> Result<&'a str, Fault> {
        let token = self.next()?;
        let is_word = !token.starts_with(|first: char| {
            ends_word(first) || first.is_ascii_digit() || "+-.".contains(first)
        });
        if is_word { Ok(token) } else { Err(self.unexpected(token)) }
    }

    fn expect(&mut self, wanted: &str) -> Result<(), Fault> {
        self.next()
            .and_then(|token| if token == wanted { Ok(()) } else { Err(self.unexpected(token)) })
    }

    /// Passes `opener`, and all up to the bracket that closes it.
    fn skip(&mut self, opener: &str) -> Result<(), Fault> {
        self.expect(opener)?;
        let mut depth = 1;
        while depth > 0 {
            depth += nesting(self.next()?);
        }
        Ok(())
    }

    /// Passes a script's braces. A node that is named inside them can be used later.
    fn skip_script(&mut self, depth: usize) -> Result<(), Fault> {
        self.expect("{")?;
        let mut open = 1;
        while open > 0 {
            if self.peek() == "DEF" {
                self.node(depth + 1)?;
            } else {
                open += nesting(self.next()?);
            }
        }
        Ok(())
    }

    /// Returns whether there was a `ROUTE` or a prototype to pass.
    fn pass_statement(&mut self) -> Result<bool, Fault> {
        let keyword @ ("ROUTE" | "PROTO" | "EXTERNPROTO") = self.peek() else { return Ok(false) };
        self.passed_over.insert(keyword);
        self.next().and_then(|_| self.next())?;
        match keyword {
            "ROUTE" => self.expect("TO").and_then(|()| self.next().map(drop))?,
            "PROTO" => self.skip("[").and_then(|()| self.skip("{"))?,
            _ => self.skip("[").and_then(|()| self.field(0).map(drop))?,
        }
        Ok(true)
    }

    pub fn scene(&mut self) -> Result<Vec<Rc<Node<'a>>>, Fault> {
        let mut nodes = Vec::new();
        while !self.peek().is_empty() {
            if !self.pass_statement()? {
                nodes.push(self.node(0)?);
            }
        }
        Ok(nodes)
    }

    fn node(&mut self, depth: usize) -> Result<Rc<Node<'a>>, Fault> {
        let (name, kind) = match self.word()? {
            _ if depth > DEEPEST => return Err((self.line, Cause::TooDeep(DEEPEST))),
            "USE" => {
                let name = self.word()?;
                return self.named.get(name).cloned().ok_or_else(|| {
                    (self.line, Cause::UnknownName(name.chars().take(30).collect()))
                });
            }
            "DEF" => (self.next()?, self.word()?),
            kind => ("", kind),
        };
        let mut node = Node { kind, name, line: self.line, fields: Vec::new() };
        // A script declares fields of its own, in a syntax of its own.
        if kind == "Script" {
            self.skip_script(depth)?;
        } else {
            self.expect("{")?;
            while self.peek() != "}" {
                if !self.pass_statement()? {
                    node.fields.push((self.word()?, self.field(depth)?));
                }
            }
            self.next()?;
        }
        let node = Rc::new(node);
        if !name.is_empty() {
            self.named.insert(name, node.clone());
        }
        Ok(node)
    }

    /// Reads a number if one comes next.
    fn number(&mut self) -> Result<Option<f64>, Fault> {
        let token = self.peek();
        if !token.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            return Ok(None);
        }
        let hexadecimal = || {
            u32::from_str_radix(token.strip_prefix("0x").or(token.strip_prefix("0X"))?, 16)
                .ok()
                .map(f64::from)
        };
        let number = token
            .parse()
            .ok()
            .or_else(hexadecimal)
            .filter(|number: &f64| number.abs() <= f32::MAX.into());
        self.next().and_then(|_| number.map(Some).ok_or_else(|| self.unexpected(token)))
    }

    fn field(&mut self, depth: usize) -> Result<Field<'a>, Fault> {
        let mut field = Field::default();
        let is_list = self.peek() == "[";
        self.pass(usize::from(is_list));
        loop {
            let before = field.numbers.len();
            while let Some(number) = self.number()? {
                field.numbers.push(number);
            }
            match self.peek() {
                "]" if is_list => return self.next().map(|_| field),
                _ if !is_list && field.numbers.len() > before => {}
                truth @ ("TRUE" | "FALSE") => {
                    field.numbers.push(self.next().map(|_| f64::from(truth == "TRUE"))?);
                }
                token if token == "NULL" || token.starts_with('"') => _ = self.next()?,
                _ if is_list && self.pass_statement()? => {}
                _ => field.nodes.push(self.node(depth + 1)?),
            }
            if !is_list {
                return Ok(field);
            }
        }
    }
}

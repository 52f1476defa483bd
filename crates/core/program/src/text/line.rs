//! Reads one line's statement from its tokens.

use super::lex::{Token, TokenKind, is_reserved};
use super::python;
use super::value::{Read, Reader};
use crate::{Assign, Expr, ExprKind, Fault, Line, Parameter, Statement, table};

/// The words that start a line which ends in a colon.
pub const OPENERS: [&str; 10] =
    ["iterative", "simultaneous", "while", "if", "elif", "else", "repeat", "forever", "for", "def"];

/// `None` for a bare `pass`, which only marks a body as empty.
pub fn read(mut tokens: Vec<Token>) -> Read<Option<Line>> {
    let note = tokens.pop_if(|token| matches!(token.kind, TokenKind::Comment(_)));
    let note =
        note.and_then(
            |token| if let TokenKind::Comment(text) = token.kind { Some(text) } else { None },
        );
    let mut reader = Reader::new(tokens);
    line(&mut reader, note).map_err(|failure| python::advice(reader.tokens()).unwrap_or(failure))
}

fn line(reader: &mut Reader, note: Option<String>) -> Read<Option<Line>> {
    if let Some(word) = reader.peek(0).and_then(Token::word).filter(|word| is_reserved(word))
        && reader.peek(1).is_some_and(|token| Assign::ALL.iter().any(|how| token.is(how.symbol())))
    {
        return reader.fail(Fault::ReservedWord { word: word.to_string() });
    }
    let off = reader.eat("off");
    if reader.eat("pass") || reader.peek(0).is_none() {
        reader.end()?;
        return Ok(note.map(|text| Statement::Comment(text).into()));
    }
    let statement = statement(reader)?;
    if statement.has_body() {
        if reader.sees("=") {
            return reader.fail(Fault::SingleEquals);
        }
        reader.expect(":")?;
        if reader.peek(0).is_some() {
            return reader.fail(Fault::BodyOnSameLine);
        }
    }
    reader.end()?;
    Ok(Some(Line { off, statement, note }))
}

fn statement(reader: &mut Reader) -> Read<Statement> {
    let Some(first) = reader.peek(0).and_then(Token::word).cloned() else { return action(reader) };
    let before_word = reader.peek(1).is_some_and(|token| token.word().is_some());
    let is_keyword = match first.key() {
        "add" | "on" | "global" | "place" => before_word,
        "continue" => reader.peek(1).is_none(),
        "meanwhile" => reader.peek(1).is_none_or(|token| token.is(":")),
        word => OPENERS.contains(&word) || matches!(word, "break" | "return" | "local"),
    };
    if !is_keyword {
        return action(reader);
    }
    reader.skip();
    Ok(match first.key() {
        "iterative" => Statement::Iterative,
        "simultaneous" if reader.eat("for") => for_each(reader, true)?,
        "simultaneous" => Statement::Simultaneous,
        "meanwhile" => Statement::Meanwhile,
        "place" => Statement::Place(reader.name()?),
        "forever" => Statement::Forever,
        "continue" => Statement::Continue,
        "global" => {
            let mut names = vec![reader.name()?];
            while reader.eat(",") {
                names.push(reader.name()?);
            }
            Statement::Global(names)
        }
        "while" => Statement::While(reader.value()?),
        "repeat" => Statement::Repeat(reader.value()?),
        "if" => Statement::If(reader.value()?),
        "elif" => Statement::Elif(reader.value()?),
        "else" if reader.eat("if") => Statement::Elif(reader.value()?),
        "else" => Statement::Else,
        "for" => for_each(reader, false)?,
        "def" => {
            let name = reader.name()?;
            let parameters =
                if reader.eat("(") { reader.separated(")", parameter)? } else { Vec::new() };
            Statement::Def { name, parameters }
        }
        "on" => {
            let span = reader.here();
            let name = reader.word()?;
            let event = reader.call(None, name, span)?;
            Statement::On(event, if reader.eat("as") { Some(reader.name()?) } else { None })
        }
        "add" => {
            let name = reader.name()?;
            reader.expect("=")?;
            let model = reader.word()?;
            let mut settings = reader.arguments()?;
            // The scene's tools find a setting by its keyword.
            for keyword in settings.iter_mut().filter_map(|setting| setting.keyword.as_mut()) {
                if let Some(usual) = table::respelt(keyword.key()) {
                    *keyword = usual.into();
                }
            }
            Statement::Add { name, model, settings }
        }
        "local" => {
            let name = reader.name()?;
            reader.expect("=")?;
            Statement::Local { name, value: reader.value()? }
        }
        "return" => {
            Statement::Return(if reader.peek(0).is_some() { Some(reader.value()?) } else { None })
        }
        // The only keyword that is left.
        _ => Statement::Break,
    })
}

fn for_each(reader: &mut Reader, simultaneous: bool) -> Read<Statement> {
    let variable = reader.name()?;
    reader.expect("in")?;
    Ok(Statement::For { simultaneous, variable, list: reader.value()? })
}

fn parameter(reader: &mut Reader) -> Read<Parameter> {
    let name = reader.name()?;
    let kind = if reader.eat(":") { Some(reader.word()?) } else { None };
    let default = if reader.eat("=") { Some(reader.value()?) } else { None };
    Ok(Parameter { name, kind, default })
}

/// A call or an assignment.
fn action(reader: &mut Reader) -> Read<Statement> {
    let target = reader.value()?;
    if let Some(how) = Assign::ALL.into_iter().find(|how| reader.eat(how.symbol())) {
        use ExprKind::{Empty, Index, Member, Name};
        if !matches!(target.kind, Name(_) | Index(_) | Member(..) | Empty) {
            return Err((target.span, Fault::CannotAssign));
        }
        return Ok(Statement::Set { target, how, value: reader.value()? });
    }
    let Expr { kind, span } = &target;
    match kind {
        ExprKind::Call(_) => Ok(Statement::Do(target)),
        ExprKind::Name(word) if reader.peek(0).is_some() => {
            Err((*span, Fault::UnknownBlock { word: word.clone() }))
        }
        ExprKind::Name(name) => Err((*span, Fault::NeedsBrackets { name: name.clone() })),
        ExprKind::Member(_, names) if !names.is_empty() => {
            Err((*span, Fault::NeedsBrackets { name: names[names.len() - 1].clone() }))
        }
        _ => reader.end().and(Err((*span, Fault::DoesNothing))),
    }
}

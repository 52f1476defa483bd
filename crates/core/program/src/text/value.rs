//! Reads expressions from a line's tokens.

use super::lex::{FORMAT_END, FORMAT_START, Token, TokenKind, is_reserved};
use super::number_text;
use crate::{
    Argument, Call, Expr, ExprKind, Fault, Name, Operator, Precedence, Span, Unary, limits,
};

pub type Read<T> = Result<T, (Span, Fault)>;

pub struct Reader {
    tokens: Vec<Token>,
    next: usize,
    /// Brackets, signs and `not`s that are open. Each is a level of recursion in every pass over
    /// the tree.
    depth: usize,
    /// The greatest depth inside the operand that is being read.
    deepest: usize,
}

impl Reader {
    pub fn new(tokens: Vec<Token>) -> Self {
        Self { tokens, next: 0, depth: 0, deepest: 0 }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn peek(&self, ahead: usize) -> Option<&Token> {
        self.tokens.get(self.next + ahead)
    }

    pub fn sees(&self, wanted: &str) -> bool {
        self.peek(0).is_some_and(|token| token.is(wanted))
    }

    pub fn eat(&mut self, wanted: &str) -> bool {
        let seen = self.sees(wanted);
        self.next += usize::from(seen);
        seen
    }

    pub fn skip(&mut self) {
        self.next += 1;
    }

    /// The next token's span, or the place just past the last.
    pub fn here(&self) -> Span {
        let end = self.tokens.last().map_or(0, |token| token.span.end);
        self.peek(0).map_or(Span { start: end, end: end + 1 }, |token| token.span)
    }

    fn last(&self) -> Span {
        self.next
            .checked_sub(1)
            .and_then(|last| self.tokens.get(last))
            .map_or(Span::default(), |token| token.span)
    }

    /// Fails at the next token, with that token's own fault if it has one.
    pub fn fail<T>(&self, fault: Fault) -> Read<T> {
        match self.peek(0).map(|token| &token.kind) {
            Some(TokenKind::Faulty(own)) => Err((self.here(), own.clone())),
            _ => Err((self.here(), self.decimal_comma().unwrap_or(fault))),
        }
    }

    /// If the next token is the comma of something like `0,5`.
    fn decimal_comma(&self) -> Option<Fault> {
        let number = |token: &Token| match token.kind {
            TokenKind::Number(number) => {
                Some(Expr { kind: ExprKind::Number(number), span: token.span })
            }
            _ => None,
        };
        let before = self.tokens.get(self.next.checked_sub(1)?).filter(|_| self.sees(","))?;
        let mut whole = number(before)?;
        if let Some(sign) = self.tokens[..self.next - 1].last().filter(|token| token.is("-")) {
            whole = Expr { span: sign.span.to(whole.span), ..whole.unary(Unary::Negate) };
        }
        whole.decimal_comma(&number(self.peek(1)?)?)
    }

    pub fn expect(&mut self, symbol: &str) -> Read<()> {
        if self.eat(symbol) {
            Ok(())
        } else {
            self.fail(Fault::ExpectedSymbol { symbol: symbol.to_owned() })
        }
    }

    pub fn end(&self) -> Read<()> {
        let found = match self.peek(0).map(|token| &token.kind) {
            None => return Ok(()),
            Some(TokenKind::Word(word)) => word.to_string(),
            Some(TokenKind::Number(number)) => number_text(*number),
            Some(TokenKind::Text(text)) => Expr::text(text).to_string(),
            Some(TokenKind::Symbol(symbol)) => (*symbol).to_owned(),
            Some(TokenKind::Comment(_)) => "#".to_owned(),
            Some(TokenKind::Hole | TokenKind::Faulty(_)) => "?".to_owned(),
        };
        self.fail(Fault::Unexpected { found })
    }

    /// Any word, even a reserved one.
    pub fn word(&mut self) -> Read<Name> {
        let Some(word) = self.peek(0).and_then(Token::word).cloned() else {
            return self.fail(Fault::ExpectedName);
        };
        self.skip();
        Ok(word)
    }

    /// A word that a program may use as a name of its own.
    pub fn name(&mut self) -> Read<Name> {
        match self.peek(0).and_then(Token::word) {
            Some(word) if is_reserved(word) => {
                self.fail(Fault::ReservedWord { word: word.to_string() })
            }
            _ => self.word(),
        }
    }

    pub fn value(&mut self) -> Read<Expr> {
        self.above(None)
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn above(&mut self, floor: Option<Precedence>) -> Read<Expr> {
        let start = self.here();
        let mut left = self.operand(floor)?;
        while let Some(precedence) =
            self.operator().map(Operator::precedence).filter(|&next| Some(next) > floor)
        {
            let mut rest = Vec::new();
            while let Some(operator) =
                self.operator().filter(|operator| operator.precedence() == precedence)
            {
                self.next += operator.symbol().split(' ').count();
                rest.push((operator, self.above(Some(precedence))?));
            }
            left =
                Expr { kind: ExprKind::Chain(Box::new(left), rest), span: start.to(self.last()) };
        }
        Ok(left)
    }

    fn operator(&self) -> Option<Operator> {
        if self.sees("not") && self.peek(1).is_some_and(|token| token.is("in")) {
            return Some(Operator::NotIn);
        }
        Operator::ALL.into_iter().find(|operator| self.sees(operator.symbol()))
    }

    /// Powers bind tighter than a minus sign before them, and looser than one after them.
    fn power(&mut self) -> Read<Expr> {
        let start = self.here();
        let first = self.postfix()?;
        let mut rest = Vec::new();
        while self.eat(Operator::Power.symbol()) {
            let exponent = if self.sees("-") || self.sees("+") {
                self.nested(|reader| reader.operand(Some(Precedence::Negation)))?
            } else {
                self.postfix()?
            };
            rest.push((Operator::Power, exponent));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Expr { kind: ExprKind::Chain(Box::new(first), rest), span: start.to(self.last()) })
    }

    fn operand(&mut self, floor: Option<Precedence>) -> Read<Expr> {
        let start = self.here();
        let is_number = |token: &Token| matches!(token.kind, TokenKind::Number(_));
        let value = if floor < Some(Precedence::Not) && self.eat("not") {
            self.nested(|reader| reader.above(Some(Precedence::And)))?.unary(Unary::Not)
        } else if self.sees("-") && self.peek(1).is_some_and(is_number) {
            self.skip();
            self.power()?.unary(Unary::Negate)
        } else if self.eat("-") {
            self.nested(|reader| reader.operand(Some(Precedence::Negation)))?.unary(Unary::Negate)
        } else {
            self.eat("+");
            return self.power();
        };
        Ok(Expr { span: start.to(self.last()), ..value })
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.depth += 1;
        self.reach(self.depth)?;
        let inner = read(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    fn reach(&mut self, depth: usize) -> Read<()> {
        self.deepest = self.deepest.max(depth);
        if depth > limits::NESTING {
            Err((self.last(), Fault::NestedTooDeep { most: limits::NESTING }))
        } else {
            Ok(())
        }
    }

    /// An atom, and the dots, calls and indices after it.
    fn postfix(&mut self) -> Read<Expr> {
        let start = self.here();
        let outer_deepest = std::mem::replace(&mut self.deepest, self.depth);
        let mut value = self.atom()?;
        loop {
            // In `a[0][0]` no bracket is inside another, yet each puts all that came before one
            // level down.
            let before = self.deepest;
            if self.eat("[") {
                self.reach(before + 1)?;
                value = self.nested(|reader| reader.item_or_slice(value))?;
                self.close("]")?;
            } else if self.eat(".") {
                let name_span = self.here();
                let name = self.word()?;
                value = if self.sees("(") {
                    self.reach(before + 1)?;
                    self.call(Some(value), name, name_span)?
                } else {
                    value.member([name])
                };
            } else {
                self.deepest = self.deepest.max(outer_deepest);
                return Ok(value);
            }
            value.span = start.to(self.last());
        }
    }

    /// What follows `whole[`.
    fn item_or_slice(&mut self, whole: Expr) -> Read<Expr> {
        let from = if self.sees(":") { None } else { Some(self.value()?) };
        Ok(match (from, self.eat(":")) {
            (Some(index), false) => ExprKind::Index(Box::new([whole, index])).into(),
            (from, _) if self.sees("]") => whole.slice(from, None),
            (from, _) => whole.slice(from, Some(self.value()?)),
        })
    }

    /// What follows the start of an f-string, up to and including its end.
    fn format(&mut self) -> Read<Vec<Expr>> {
        let mut pieces = Vec::new();
        while !self.eat(FORMAT_END) {
            let is_value = self.eat("{");
            pieces.push(if is_value { self.value()? } else { self.atom()? });
            if is_value && !self.eat("}") {
                return self.fail(Fault::UnclosedBracket { closer: "}".to_owned() });
            }
        }
        Ok(pieces)
    }

    fn atom(&mut self) -> Read<Expr> {
        let start = self.here();
        let kind = match self.peek(0).map(|token| token.kind.clone()) {
            Some(TokenKind::Symbol("(")) => {
                self.skip();
                let inner = self.nested(Self::value)?;
                self.close(")")?;
                return Ok(inner);
            }
            Some(TokenKind::Symbol("[")) => {
                self.skip();
                let items = self.separated("]", Self::value)?;
                return Ok(Expr { kind: ExprKind::List(items), span: start.to(self.last()) });
            }
            Some(TokenKind::Symbol(FORMAT_START)) => {
                self.skip();
                let pieces = self.nested(Self::format)?;
                return Ok(Expr { kind: ExprKind::Format(pieces), span: start.to(self.last()) });
            }
            Some(TokenKind::Word(word)) if word.key() == "true" => ExprKind::Bool(true),
            Some(TokenKind::Word(word)) if word.key() == "false" => ExprKind::Bool(false),
            Some(TokenKind::Word(_)) => {
                let name = self.name()?;
                let value =
                    if self.sees("(") { self.call(None, name, start)? } else { Expr::name(name) };
                return Ok(Expr { span: start.to(self.last()), ..value });
            }
            Some(TokenKind::Number(number)) => ExprKind::Number(number),
            Some(TokenKind::Text(text)) => ExprKind::Text(text),
            Some(TokenKind::Hole) => ExprKind::Empty,
            _ => return self.fail(Fault::ExpectedValue),
        };
        self.skip();
        Ok(Expr { kind, span: start })
    }

    /// The brackets may be left out.
    pub fn call(&mut self, subject: Option<Expr>, name: Name, name_span: Span) -> Read<Expr> {
        let call = Call { subject, name, name_span, arguments: self.arguments()? };
        Ok(Expr { kind: ExprKind::Call(Box::new(call)), span: name_span.to(self.last()) })
    }

    /// None, if there are no brackets.
    pub fn arguments(&mut self) -> Read<Vec<Argument>> {
        if !self.eat("(") {
            return Ok(Vec::new());
        }
        self.separated(")", |reader| {
            let mut keyword = None;
            if reader.peek(1).is_some_and(|token| token.is("=")) {
                keyword = Some(reader.word()?);
                reader.skip();
            }
            Ok(Argument { keyword, value: reader.value()? })
        })
    }

    /// Items between commas, up to and including `closer`.
    pub fn separated<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Read<T>,
    ) -> Read<Vec<T>> {
        self.nested(|reader| {
            let mut items = Vec::new();
            while !reader.sees(closer) && reader.peek(0).is_some() {
                items.push(item(reader)?);
                if !reader.eat(",") {
                    break;
                }
            }
            // A recorded motion has a great many short lists.
            items.shrink_to_fit();
            reader.close(closer).map(|()| items)
        })
    }

    fn close(&mut self, closer: &str) -> Read<()> {
        if self.eat(closer) {
            Ok(())
        } else if self.peek(0).is_none() || self.sees(":") {
            self.fail(Fault::UnclosedBracket { closer: closer.to_owned() })
        } else if self.sees("=") {
            self.fail(Fault::SingleEquals)
        } else {
            self.end()
        }
    }
}

impl Expr {
    /// The fault to report if this number and the next were typed as one, like `0,5`.
    pub(crate) fn decimal_comma(&self, next: &Self) -> Option<Fault> {
        let whole = self.as_number()?;
        let fraction = next.as_number()?;
        let digits = (next.span.end.saturating_sub(next.span.start) as usize).min(20);
        let joined =
            next.span.start == self.span.end + 1 && whole.fract() == 0.0 && fraction.fract() == 0.0;
        // A minus sign before a zero leaves no trace but its width.
        let sign = if whole == 0.0 && self.span.end > self.span.start + 1 { "-" } else { "" };
        (joined && fraction >= 0.0)
            .then(|| Fault::DecimalComma { number: format!("{sign}{whole}.{fraction:0digits$}") })
    }
}

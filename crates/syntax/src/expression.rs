//! Expressions: their tree, and what to say when one cannot be read.

use crate::grammar::{self, Rule, covered};
use crate::{Comparison, Diagnostic, DiagnosticCode, Name, Span, Text, Token, TokenKind, checked_tokens, tokens};
use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};
use std::sync::LazyLock;

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    /// Not yet checked to fit in 32 bits, as a minus sign may stand before it.
    Whole(i64),
    Decimal(f64),
    Text(Name),
    Name(Name),
    /// `name(arguments)`, also when written `name of "A"` or `"A" name`.
    Call(Name, Vec<Expr>),
    Negative(Box<Expr>),
    Bracketed(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    /// Only at the top of an argument, and between a setting's name and its value.
    Compare(Comparison),
}

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Rule::plus) | left(Rule::minus))
        .op(left(Rule::multiply) | left(Rule::divide) | left(Rule::modulo))
        .op(Op::prefix(Rule::negative) | Op::prefix(Rule::positive))
        .op(Op::infix(Rule::power, Assoc::Right))
});

/// Reads a text that is one expression, such as a watch.
pub fn parse_expression(text: Text<'_>) -> Result<Expr, Diagnostic> {
    match checked_tokens(text)?.as_slice() {
        [] => Err(Diagnostic::error(DiagnosticCode::MalformedExpression, text.span, "there is no expression here")
            .help("Write a number or a value's name.")),
        all => parse_tokens(text, all),
    }
}

/// `tokens` lie within `line`, are not empty, and have passed [`checked_tokens`].
pub fn parse_tokens(line: Text<'_>, tokens: &[Token<'_>]) -> Result<Expr, Diagnostic> {
    if let [only] = tokens
        && only.kind == TokenKind::Number
    {
        return Ok(Expr { kind: number(only.text.str), span: only.span() });
    }
    let text = line.part(tokens[0].span().to(tokens[tokens.len() - 1].span()));
    match with_stack_for(tokens.len(), || grammar::parse(Rule::lone_expression, text)).map(|mut pairs| pairs.next()) {
        Ok(Some(pair)) => Ok(with_stack_for(tokens.len(), || expression(text, pair))),
        Ok(None) => Err(explain(text, 0)),
        Err(offset) => Err(explain(text, offset)),
    }
}

/// Runs `work` with room to recurse once for each of so many tokens, whatever thread it is on. An
/// expression at the token limit is a tree hundreds deep.
pub fn with_stack_for<T>(tokens: usize, work: impl FnOnce() -> T) -> T {
    let room = (64 + 8 * tokens) << 10;
    stacker::maybe_grow(room, 2 * room, work)
}

fn expression(text: Text<'_>, pair: Pair<'_, Rule>) -> Expr {
    PRECEDENCE
        .map_primary(|pair| operand(text, pair))
        .map_prefix(|sign, inner: Expr| {
            let span = covered(text, &sign).span.to(inner.span);
            let negative = sign.as_rule() == Rule::negative;
            Expr { kind: if negative { ExprKind::Negative(inner.into()) } else { inner.kind }, span }
        })
        .map_infix(|left, operator, right| {
            let operator = match operator.as_rule() {
                Rule::plus => Operator::Add,
                Rule::minus => Operator::Subtract,
                Rule::multiply => Operator::Multiply,
                Rule::divide => Operator::Divide,
                Rule::modulo => Operator::Modulo,
                _ => Operator::Power,
            };
            Expr { span: left.span.to(right.span), kind: ExprKind::Binary(operator, left.into(), right.into()) }
        })
        .parse(pair.into_inner())
}

fn operand(text: Text<'_>, pair: Pair<'_, Rule>) -> Expr {
    let whole = covered(text, &pair).trim();
    let rule = pair.as_rule();
    let name = |pair: &Pair<'_, Rule>| Name::read(covered(text, pair));
    let owner = |pair: &Pair<'_, Rule>| vec![Expr { kind: ExprKind::Text(name(pair)), span: covered(text, pair).span }];
    let mut inner = pair.into_inner();
    let kind = match (rule, inner.next(), inner.next()) {
        (Rule::bracketed, Some(inside), _) => ExprKind::Bracketed(expression(text, inside).into()),
        (Rule::text, Some(quoted), None) => ExprKind::Text(name(&quoted)),
        (Rule::text, Some(quoted), Some(value)) => ExprKind::Call(name(&value), owner(&quoted)),
        (_, Some(bare), None) => ExprKind::Name(name(&bare)),
        (_, Some(value), Some(quoted)) if quoted.as_rule() == Rule::quoted => {
            ExprKind::Call(name(&value), owner(&quoted))
        }

        (_, Some(value), Some(own)) if own.as_rule() == Rule::own => ExprKind::Call(
            name(&value),
            vec![Expr { kind: ExprKind::Name(name(&own)), span: covered(text, &own).span }],
        ),
        (_, Some(function), Some(arguments)) => ExprKind::Call(name(&function), call_arguments(text, arguments)),
        (_, None, _) => number(whole.str),
    };
    Expr { kind, span: whole.span }
}

fn call_arguments(text: Text<'_>, pair: Pair<'_, Rule>) -> Vec<Expr> {
    let mut arguments = Vec::new();
    let mut parts = pair.into_inner().peekable();
    while let Some(first) = parts.next() {
        let left = expression(text, first);
        let Some(sign) = parts.next_if(|part| part.as_rule() == Rule::comparison) else {
            arguments.push(left);
            continue;
        };
        let sign = Token { kind: TokenKind::Symbol, text: covered(text, &sign) };
        let comparison = Comparison::read(&sign).expect("the grammar has the same signs");
        let right = expression(text, parts.next().expect("the grammar gives a comparison two sides"));
        arguments.push(compared(left, comparison, right));
    }
    arguments
}

pub(crate) fn compared(left: Expr, comparison: Comparison, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr { kind: ExprKind::Binary(Operator::Compare(comparison), left.into(), right.into()), span }
}

/// `digits` matched the grammar's `number`.
pub(crate) fn number(digits: &str) -> ExprKind {
    if digits.contains('.') {
        ExprKind::Decimal(digits.parse().unwrap_or_default())
    } else {
        ExprKind::Whole(digits.parse().unwrap_or(i64::MAX))
    }
}

/// Finds `1,5`, which means one and a half in much of the world.
pub fn decimal_comma(tokens: &[Token<'_>]) -> Option<Diagnostic> {
    let is_whole = |token: &Token<'_>| token.kind == TokenKind::Number && !token.text.str.contains('.');
    let three = tokens.windows(3).find(|three| {
        is_whole(&three[0])
            && three[1].is(",")
            && is_whole(&three[2])
            && three[0].span().end + 1 == three[2].span().start
    })?;
    let (before, after) = (three[0].text.str, three[2].text.str);
    let mut help = format!("A decimal is written with a point: {before}.{after}");
    if after.len() == 3 {
        help += &format!(". A large number has no commas: {before}{after}");
    }
    let message = format!("`{before},{after}` looks like a number with a decimal comma");
    Some(Diagnostic::error(DiagnosticCode::DecimalComma, three[0].span().to(three[2].span()), message).help(help))
}

fn explain(text: Text<'_>, offset: usize) -> Diagnostic {
    let all: Vec<_> = tokens(text).collect();
    if let Some(comma) = decimal_comma(&all) {
        return comma;
    }
    let Some(token) = all.iter().find(|token| token.span().end > text.span.start + offset as u32) else {
        let last = all.last().map_or(text, |token| token.text);
        return Diagnostic::error(
            DiagnosticCode::MalformedExpression,
            last.span,
            format!("something is missing after `{}`", last.str),
        )
        .help("Put a number or a value after it, or remove it.");
    };
    let found = token.text.str;
    let help = match found {
        "%" => "The remainder is written `mod`, as in `frame mod 2`.".to_owned(),
        "'" | "‘" | "’" => "Names and text go in double quotes, as in \"Player\".".to_owned(),
        "." => "An object's value is written like speed(\"Player\").".to_owned(),
        "(" => "To multiply, put * before the bracket.".to_owned(),
        ")" | "," => "Put a number or a value before it.".to_owned(),
        _ if token.is_reserved() => format!("A name that holds the word `{found}` goes in backticks."),
        _ if token.kind == TokenKind::Symbol => "The operators are + - * / mod and ^.".to_owned(),
        _ => "Put an operator such as + or * before it, or remove it.".to_owned(),
    };
    Diagnostic::error(
        DiagnosticCode::MalformedExpression,
        token.span(),
        format!("`{found}` is out of place in this expression"),
    )
    .help(help)
}

//! Internal to fastloop: text to a lossless tree, and the diagnostics that point into it.
//!
//! Every node keeps its place in the original bytes, so an edit can touch just that much. Lines are
//! parsed one by one, so one bad line costs one error. This crate never knows what a name means.

mod declaration;
mod diagnostic;
mod diagnostic_code;
mod expression;
mod grammar;
mod line;
mod matching;
mod pattern;
mod shift;
mod skeleton;
mod source;
mod suggest;
mod token;

pub use declaration::*;
pub use diagnostic::{Diagnostic, Severity};
pub use diagnostic_code::DiagnosticCode;
pub use expression::{Expr, ExprKind, Operator, decimal_comma, parse_expression, parse_tokens, with_stack_for};
pub use line::{Clause, Line, LineKind, Role, parse_line, parse_plain_line};
pub use matching::{Argument, ArgumentKind, Arguments, Comparison, ControlName, Scenery, parse_expressions};
pub use pattern::{Element, Pattern, Slot, SlotKind};
pub use shift::Shift;
pub use skeleton::Keywords;
pub use source::{FileId, Name, SourceFile, Sources, Span, Text, quote};
pub use suggest::nearest;
pub use token::{
    MAX_NESTING, MAX_TEXT_BYTES, MAX_TOKENS, RESERVED_WORDS, Token, TokenKind, checked_tokens, text_too_long, tokens,
};

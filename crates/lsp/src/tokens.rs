//! Colours, as the protocol's semantic tokens.

use crate::positions::width;
use fastloop_analysis::{Highlight, highlight};
use fastloop_compiler::vocabulary::OwnPhrases;
use fastloop_syntax::Text;
use lsp_types::{
    SemanticToken, SemanticTokenType as Kind, SemanticTokens, SemanticTokensFullOptions, SemanticTokensLegend,
    SemanticTokensOptions,
};

const KINDS: [Kind; 10] = [
    Kind::KEYWORD,
    Kind::OPERATOR,
    Kind::MODIFIER,
    Kind::CLASS,
    Kind::VARIABLE,
    Kind::FUNCTION,
    Kind::ENUM_MEMBER,
    Kind::NUMBER,
    Kind::STRING,
    Kind::COMMENT,
];

pub fn options() -> SemanticTokensOptions {
    SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types: KINDS.into(), token_modifiers: Vec::new() },
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

fn kind_of(highlight: Highlight) -> Kind {
    match highlight {
        Highlight::Keyword => Kind::KEYWORD,
        Highlight::ConditionMark | Highlight::ActionMark | Highlight::Operator => Kind::OPERATOR,
        Highlight::Negation => Kind::MODIFIER,
        Highlight::Name => Kind::CLASS,
        Highlight::Value => Kind::VARIABLE,
        Highlight::BuiltIn => Kind::FUNCTION,
        Highlight::Control => Kind::ENUM_MEMBER,
        Highlight::Number | Highlight::Colour(_) => Kind::NUMBER,
        Highlight::Text | Highlight::Row => Kind::STRING,
        Highlight::Comment => Kind::COMMENT,
    }
}

/// The protocol places each token by its distance from the one before.
pub fn of(text: &str, own: &OwnPhrases) -> SemanticTokens {
    let mut data = Vec::new();
    let mut last_line = 0;
    for (line, number) in Text::lone(text).lines().zip(0..) {
        let mut last_start = 0;
        for (range, highlight) in highlight(line.str, own) {
            let kind = KINDS.iter().position(|kind| *kind == kind_of(highlight)).expect("the legend has every kind");
            data.push(SemanticToken {
                delta_line: number - last_line,
                delta_start: width(&line.str[last_start..range.start]),
                length: width(&line.str[range.clone()]),
                token_type: kind as u32,
                token_modifiers_bitset: 0,
            });
            last_line = number;
            last_start = range.start;
        }
    }
    SemanticTokens { result_id: None, data }
}

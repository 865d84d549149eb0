//! The declarations of fonts, tints, blending and fades.

use super::{Declaration, Parts, Xy};
use crate::Name;
use crate::grammar::Rule;

#[derive(Clone, Debug, PartialEq)]
pub enum Style {
    /// A letter comes from the first that has it. With none, it is the pixel font.
    Font(Vec<FontName>),
    PictureFont(PictureFont),
    Outline {
        colour: u32,
        width: Option<i32>,
    },
    AlignDown(AlignDown),
    Tint(u32),
    Blend(Blend),
    FadeOut(Fade),
    FadeIn(Fade),
}

#[derive(Clone, Debug, PartialEq)]
pub enum FontName {
    File(Name),
    Sans,
    SansBold,
}

/// The cells of a picture, row by row, as letters.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureFont {
    pub file: Name,
    pub letters: Name,
    /// `None` for one row.
    pub cell: Option<Xy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlignDown {
    Top,
    Middle,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blend {
    Normal,
    Add,
    Subtract,
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fade {
    pub frames: i32,
    pub colour: Option<u32>,
}

impl Blend {
    pub const ALL: [Blend; 4] = [Blend::Normal, Blend::Add, Blend::Subtract, Blend::Multiply];

    pub fn word(self) -> &'static str {
        match self {
            Blend::Normal => "normal",
            Blend::Add => "add",
            Blend::Subtract => "subtract",
            Blend::Multiply => "multiply",
        }
    }
}

impl Parts<'_> {
    /// What may follow `font`, other than a size or a colour.
    pub(super) fn font_style(&mut self) -> Option<Declaration> {
        let outline = self
            .inside(Rule::outline, |parts, _| Some(Style::Outline { colour: parts.colour()?, width: parts.whole() }));
        let pictures = self.inside(Rule::letters, |parts, _| {
            Some(Style::PictureFont(PictureFont {
                file: parts.quoted()?,
                letters: parts.quoted()?,
                cell: parts.size(),
            }))
        });
        let style =
            outline.or(pictures).unwrap_or_else(|| Style::Font(std::iter::from_fn(|| self.font_name()).collect()));
        Some(Declaration::Style(style))
    }

    fn font_name(&mut self) -> Option<FontName> {
        if self.take(Rule::sans).is_some() {
            Some(FontName::Sans)
        } else if self.take(Rule::sans_bold).is_some() {
            Some(FontName::SansBold)
        } else {
            self.quoted().map(FontName::File)
        }
    }

    pub(super) fn align_down(&mut self) -> Option<Declaration> {
        let align = match self.pairs.peek()?.as_rule() {
            Rule::top => AlignDown::Top,
            Rule::middle => AlignDown::Middle,
            Rule::bottom => AlignDown::Bottom,
            _ => return None,
        };
        Some(Declaration::Style(Style::AlignDown(align)))
    }

    pub(super) fn blend(&mut self) -> Option<Declaration> {
        let word = self.text(Rule::word)?;
        let blend = Blend::ALL.into_iter().find(|blend| blend.word().eq_ignore_ascii_case(word.str))?;
        Some(Declaration::Style(Style::Blend(blend)))
    }

    pub(super) fn fade(&mut self) -> Option<Declaration> {
        let rule = self.pairs.peek()?.as_rule();
        let fade = self.inside(rule, |parts, _| Some(Fade { frames: parts.whole()?, colour: parts.colour() }))?;
        Some(Declaration::Style(if rule == Rule::fade_out { Style::FadeOut(fade) } else { Style::FadeIn(fade) }))
    }
}

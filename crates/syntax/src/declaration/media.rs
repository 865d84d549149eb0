//! The declarations of animations, masks, lettering, lists and grids.

use super::{Declaration, Literal, Parts, Xy};
use crate::grammar::{Rule, covered};
use crate::{Name, Scenery, Span};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    pub name: Name,
    /// `None` if its frames are the rows under it.
    pub file: Option<Name>,
    pub cell: Option<Xy>,
    pub frames: Option<(Frames, Span)>,
    /// In frames a second.
    pub speed: Option<(f64, Span)>,
    pub looping: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frames {
    Count(i32),
    /// The first and the last, from 1.
    Range(i32, i32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    pub shape: MaskShape,
    pub at: Option<Xy>,
    /// It ignores angle and scale.
    pub fixed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MaskShape {
    Box(Xy),
    Circle(Xy),
    Polygon(Vec<Xy>),
    Image(Name),
    FollowsPicture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct List {
    pub name: Name,
    pub items: Vec<(Literal, Span)>,
    /// For `of text` or `of decimals`, the zero of that type.
    pub zero: Option<Literal>,
    pub saved: bool,
}

impl Parts<'_> {
    fn decimal(&mut self) -> Option<(f64, Span)> {
        match self.literal()? {
            (Literal::Whole(value), span) => Some((value.into(), span)),
            (Literal::Decimal(value), span) => Some((value, span)),
            (Literal::Text(_) | Literal::Formula(_), _) => None,
        }
    }

    pub(super) fn animation(&mut self) -> Option<Declaration> {
        let mut animation = Animation { name: self.quoted()?, file: self.quoted(), ..Animation::default() };
        while let Some(pair) = self.pairs.peek() {
            let (rule, span) = (pair.as_rule(), covered(self.text, pair).trim().span);
            let is_repeated = match rule {
                Rule::size => animation.cell.replace(self.size()?).is_some(),
                Rule::signed => animation.speed.replace(self.decimal()?).is_some(),
                Rule::once | Rule::looped => {
                    animation.looping.replace(self.take(rule)?.as_rule() == Rule::looped).is_some()
                }
                Rule::frames => {
                    let frames = self.inside(rule, |parts, _| {
                        let first = parts.whole()?;
                        Some(parts.whole().map_or(Frames::Count(first), |last| Frames::Range(first, last)))
                    })?;
                    animation.frames.replace((frames, span)).is_some()
                }
                _ => break,
            };
            if is_repeated {
                return None;
            }
        }
        Some(Declaration::Animation(animation))
    }

    pub(super) fn mask(&mut self) -> Option<Mask> {
        let shape = match self.pairs.peek()?.as_rule() {
            Rule::follows => MaskShape::FollowsPicture,
            Rule::polygon => MaskShape::Polygon(self.corners()?),
            Rule::quoted => MaskShape::Image(self.quoted()?),
            _ if self.take(Rule::circle).is_some() => MaskShape::Circle(self.size()?),
            _ => MaskShape::Box(self.size()?),
        };
        Some(Mask { shape, at: self.point(), fixed: self.take(Rule::fixed).is_some() })
    }

    pub(super) fn parallax(&mut self) -> Option<Declaration> {
        let (across, _) = self.decimal()?;
        Some(Declaration::Parallax(across, self.decimal().map_or(across, |(down, _)| down)))
    }

    pub(super) fn font(&mut self) -> Option<Declaration> {
        match self.pairs.peek()?.as_rule() {
            Rule::whole => self.whole().map(Declaration::FontSize),
            Rule::colour => self.colour().map(Declaration::FontColour),
            _ => self.font_style(),
        }
    }

    pub(super) fn align(&mut self) -> Option<Declaration> {
        Some(Declaration::Align(match self.pairs.peek()?.as_rule() {
            Rule::left => Align::Left,
            Rule::right => Align::Right,
            _ => Align::Centre,
        }))
    }

    pub(super) fn solid(&mut self) -> Option<Declaration> {
        Some(Declaration::Solid(match self.pairs.peek()?.as_rule() {
            Rule::platform => Scenery::Platform,
            Rule::ladder => Scenery::Ladder,
            _ => Scenery::Obstacle,
        }))
    }

    pub(super) fn saved(&mut self) -> Option<Declaration> {
        if self.take(Rule::list_word).is_some() {
            self.list(true)
        } else if self.take(Rule::grid_word).is_some() {
            self.grid(true)
        } else {
            self.variable().map(Declaration::SavedGlobal)
        }
    }

    pub(super) fn list(&mut self, saved: bool) -> Option<Declaration> {
        let name = self.quoted()?;
        let zero = match self.pairs.peek()?.as_rule() {
            Rule::of_text => Some(Literal::Text(String::new())),
            Rule::of_decimals => Some(Literal::Decimal(0.0)),
            _ => None,
        };
        Some(Declaration::List(List { name, zero, saved, items: std::iter::from_fn(|| self.literal()).collect() }))
    }

    /// With a name it holds values. Without, it is the size of a drawn level's cells.
    pub(super) fn grid(&mut self, saved: bool) -> Option<Declaration> {
        let (name, size) = (self.quoted(), self.size()?);
        Some(name.map_or(Declaration::Grid(size), |name| Declaration::NamedGrid {
            name,
            size,
            saved,
            fill: self.literal(),
        }))
    }
}

//! The lines of single frames and of named points.

use super::{Declaration, Mask, Parts, Xy};
use crate::grammar::{Rule, covered};
use crate::{Name, Span};

/// With a file it is the next frame of the animation above. With only a number it amends a frame of that animation.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// From 1.
    pub number: Option<(i32, Span)>,
    pub file: Option<Name>,
    /// A size, and its top left in the file's picture.
    pub part: Option<(Xy, Xy)>,
    pub marks: Marks,
}

/// What one frame has of its own. Places count from its top left.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub milliseconds: Option<(i32, Span)>,
    pub hot_spot: Option<Xy>,
    pub points: Vec<NamedPoint>,
    pub mask: Option<Mask>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NamedPoint {
    pub name: Name,
    pub at: Xy,
}

impl Parts<'_> {
    pub(super) fn named_point(&mut self) -> Option<NamedPoint> {
        Some(NamedPoint { name: self.quoted()?, at: self.point()? })
    }

    pub(super) fn scale(&mut self) -> Option<Declaration> {
        let number = self.whole()?;
        Some(self.take(Rule::percent).map_or(Declaration::Scale(number), |_| Declaration::ScalePercent(number)))
    }

    fn placed_whole(&mut self) -> Option<(i32, Span)> {
        let span = covered(self.text, self.pairs.peek()?).span;
        Some((self.whole()?, span))
    }

    pub(super) fn frame(&mut self) -> Option<Declaration> {
        let mut frame = Frame { number: self.placed_whole(), file: self.quoted(), ..Frame::default() };
        let marks = &mut frame.marks;
        while let Some(rule) = self.pairs.peek().map(|pair| pair.as_rule()) {
            let is_repeated = match rule {
                Rule::part => frame.part.replace(self.inside(rule, |it, _| Some((it.size()?, it.point()?)))?).is_some(),
                Rule::lasting => marks.milliseconds.replace(self.inside(rule, |it, _| it.placed_whole())?).is_some(),
                Rule::own_spot => marks.hot_spot.replace(self.inside(rule, |it, _| it.point())?).is_some(),
                Rule::own_mask => marks.mask.replace(self.inside(rule, |it, _| it.mask())?).is_some(),
                Rule::own_point => {
                    marks.points.push(self.inside(rule, |it, _| it.named_point())?);
                    false
                }
                _ => break,
            };
            if is_repeated {
                return None;
            }
        }
        Some(Declaration::Frame(frame.into()))
    }
}

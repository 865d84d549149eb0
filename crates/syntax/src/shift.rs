//! Moving what was parsed at one place to another place that has the same text.

use crate::{
    Declaration, Expr, ExprKind, FileId, HeadingPart, Line, LineKind, Literal, MaskShape, Name, Shape, Span, Variable,
};

#[derive(Clone, Copy, Debug)]
pub struct Shift {
    file: FileId,
    /// Wraps round for a move back.
    by: u32,
}

impl Shift {
    /// From the start of one span to the start of the other.
    pub fn between(from: Span, to: Span) -> Shift {
        Shift { file: to.file, by: to.start.wrapping_sub(from.start) }
    }

    pub fn apply(self, span: &mut Span) {
        *span = Span { file: self.file, start: span.start.wrapping_add(self.by), end: span.end.wrapping_add(self.by) };
    }

    pub fn line(self, line: &mut Line) {
        self.all([&mut line.span, &mut line.code]);
        self.all(&mut line.comment);
        match &mut line.kind {
            LineKind::Clause(clause) => self.all([&mut clause.marker, &mut clause.text]),
            LineKind::Declaration(declaration) => self.declaration(declaration),
            LineKind::Row(row) => self.apply(row),
            LineKind::Blank | LineKind::Unknown => {}
        }
    }

    fn all<'a>(self, spans: impl IntoIterator<Item = &'a mut Span>) {
        for span in spans {
            self.apply(span);
        }
    }

    fn names<'a>(self, names: impl IntoIterator<Item = &'a mut Name>) {
        self.all(names.into_iter().map(|name| &mut name.span));
    }

    fn literals<'a>(self, literals: impl IntoIterator<Item = &'a mut (Literal, Span)>) {
        for (literal, span) in literals {
            self.apply(span);
            if let Literal::Formula(formula) = literal {
                self.expression(formula);
            }
        }
    }

    fn expression(self, whole: &mut Expr) {
        let mut waiting = vec![whole];
        while let Some(Expr { kind, span }) = waiting.pop() {
            self.apply(span);
            match kind {
                ExprKind::Whole(_) | ExprKind::Decimal(_) => {}
                ExprKind::Text(name) | ExprKind::Name(name) => self.names([name]),
                ExprKind::Call(name, arguments) => {
                    self.names([name]);
                    waiting.extend(arguments);
                }
                ExprKind::Negative(inner) | ExprKind::Bracketed(inner) => waiting.push(inner),
                ExprKind::Binary(_, left, right) => waiting.extend([&mut **left, &mut **right]),
            }
        }
    }

    fn variables<'a>(self, variables: impl IntoIterator<Item = &'a mut Variable>) {
        for Variable { name, literal } in variables {
            self.apply(&mut name.span);
            self.literals(literal);
        }
    }

    fn mask(self, crate::Mask { shape, at, fixed: _ }: &mut crate::Mask) {
        match shape {
            MaskShape::Box(size) | MaskShape::Circle(size) => self.apply(&mut size.span),
            MaskShape::Polygon(corners) => self.all(corners.iter_mut().map(|corner| &mut corner.span)),
            MaskShape::Image(path) => self.names([path]),
            MaskShape::FollowsPicture => {}
        }
        self.all(at.as_mut().map(|at| &mut at.span));
    }

    fn frame(self, crate::Frame { number, file, part, marks }: &mut crate::Frame) {
        let crate::Marks { milliseconds, hot_spot, points, mask } = marks;
        self.all(number.iter_mut().chain(milliseconds).map(|(_, span)| span));
        self.names(file);
        self.all(part.iter_mut().flat_map(|(size, at)| [&mut size.span, &mut at.span]));
        self.all(hot_spot.as_mut().map(|spot| &mut spot.span));
        self.all(points.iter_mut().flat_map(|point| [&mut point.name.span, &mut point.at.span]));
        if let Some(mask) = mask {
            self.mask(mask);
        }
    }

    fn declaration(self, declaration: &mut Declaration) {
        use Declaration::*;
        match declaration {
            Title(name) | Include(name) | Image(name) | InFamily(name) | Text(name) | Map(name) => self.names([name]),
            InLevel(line) => line.shift(self),
            InTileset(line) => line.shift(self),
            Screen(xy) | HotSpot(xy) | Grid(xy) | Size(xy) => self.apply(&mut xy.span),
            Global(variable) | SavedGlobal(variable) | Constant(variable) | Value(variable) | Timer(variable) => {
                self.variables([variable])
            }
            Control { control, keys } => {
                self.apply(control);
                self.names(keys);
            }
            Begin { block: _, name, size } | Extend { name, size } => {
                self.names([name]);
                self.all(size.as_mut().map(|size| &mut size.span));
            }
            Phrase(heading) => {
                self.apply(&mut heading.span);
                self.names(heading.parts.iter_mut().map(HeadingPart::name_mut));
            }
            Group { name, for_each, inactive: _, level } => {
                self.names([name]);
                self.names(for_each);
                self.names(level);
            }
            Shape(self::Shape::Polygon(corners)) => self.all(corners.iter_mut().map(|corner| &mut corner.span)),
            Place { thing, at, size, values } => {
                self.all([&mut thing.span, &mut at.span]);
                self.all(size.as_mut().map(|size| &mut size.span));
                self.variables(values);
            }
            Key { character: _, thing, offset, values } => {
                self.names([thing]);
                self.all(offset.as_mut().map(|offset| &mut offset.span));
                self.variables(values);
            }
            Animation(crate::Animation { name, file, cell, frames, speed, looping: _ }) => {
                self.names([name]);
                self.names(file);
                self.all(cell.as_mut().map(|cell| &mut cell.span));
                self.all(frames.as_mut().map(|(_, span)| span));
                self.all(speed.as_mut().map(|(_, span)| span));
            }
            Mask(mask) => self.mask(mask),
            Frame(frame) => self.frame(frame),
            Point(point) => self.all([&mut point.name.span, &mut point.at.span]),
            ScalePercent(_) => {}
            Style(crate::Style::Font(fonts)) => {
                for font in fonts {
                    if let crate::FontName::File(path) = font {
                        self.names([path]);
                    }
                }
            }
            Style(crate::Style::PictureFont(crate::PictureFont { file, letters, cell })) => {
                self.names([file, letters]);
                self.all(cell.as_mut().map(|cell| &mut cell.span));
            }
            Style(_) => {}
            List(crate::List { name, items, zero: _, saved: _ }) => {
                self.names([name]);
                self.literals(items);
            }
            NamedGrid { name, size, fill, saved: _ } => {
                self.all([&mut name.span, &mut size.span]);
                self.literals(fill);
            }
            Rate(_) | Background(_) | End(_) | Colour(_) | Shape(_) | Ink(..) | Scale(_) | Layer(_) | Opacity(_) => {}
            Invisible | FixedToScreen | Obstacle | Platform | Ladder | Scenery | Parallax(..) | Solid(_) => {}
            FontSize(_) | FontColour(_) | Align(_) | SizeFromMap | HoldsSolids => {}
        }
    }
}

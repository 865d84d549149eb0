//! What a thing's lines say beyond its look: its layer, lettering, solidity and built-in properties.

use super::Declarer;
use super::blocks::{Body, Item};
use crate::artwork::Artwork;
use fastloop_program::{
    Ability, Align, BackdropKind, Column, Object, ObjectId, PROPERTIES, Plane, Type, Value, name_key,
};
use fastloop_syntax::{self as syntax, Declaration, Diagnostic, DiagnosticCode, Name, Scenery, Span};

const LARGEST_FONT: i32 = 1000;

/// The built-in column that a `with` list or a map sets by that name.
pub(crate) fn property_named(name: &str) -> Option<Column> {
    let key = name_key(name);
    let common = [("X flip", Column::X_FLIP), ("Y flip", Column::Y_FLIP), ("text", Column::TEXT)];
    PROPERTIES.into_iter().chain(common).find(|(own, _)| name_key(own) == key).map(|(_, column)| column)
}

pub(super) fn lines<'a>(bodies: &[&Body<'a>]) -> impl Iterator<Item = (&'a Declaration, Span)> {
    let line = |item: &Item<'a>| {
        if let Item::Declaration(declaration, span) = *item { Some((declaration, span)) } else { None }
    };
    bodies.iter().flat_map(|body| &body.items).filter_map(line)
}

pub(super) fn within(
    number: i32,
    range: std::ops::RangeInclusive<i32>,
    what: &str,
    span: Span,
) -> Result<i32, Diagnostic> {
    if range.contains(&number) {
        return Ok(number);
    }
    let message = format!("{what} is from {} to {}", range.start(), range.end());
    Err(Diagnostic::error(DiagnosticCode::OutOfRange, span, message).help("Choose a number between them."))
}

impl Declarer<'_, '_> {
    pub(super) fn plane(&mut self, bodies: &[&Body<'_>]) -> Plane {
        let mut plane = Plane::default();
        for (declaration, span) in lines(bodies) {
            match *declaration {
                Declaration::Layer(layer) => plane.layer = layer,
                Declaration::Opacity(opacity) => {
                    plane.opacity = self.report.take(within(opacity, 0..=100, "an opacity", span)).unwrap_or(100)
                }
                Declaration::Parallax(across, down) => plane.parallax = (across, down),
                _ => {}
            }
        }
        let is_solid = |line: &(&Declaration, Span)| {
            matches!(line.0, Declaration::Obstacle | Declaration::Platform | Declaration::Ladder)
        };
        if plane.has_parallax()
            && let Some((_, span)) = lines(bodies).find(is_solid)
        {
            let help =
                "It is not drawn where it is placed, so nothing can stand on it. Remove this line or the parallax.";
            self.report.error(
                DiagnosticCode::ConflictingLook,
                span,
                "a backdrop with parallax is always scenery",
                help,
            );
        }
        plane
    }

    /// `object` is about to be the next in the program.
    pub(super) fn finish_object(&mut self, object: &mut Object, bodies: &[&Body<'_>], mut artwork: Option<Artwork>) {
        let id = self.declared.program.objects.next_idx();
        let plane = self.plane(bodies);
        let mut mask = None;
        let mut starts = Vec::new();
        for (declaration, span) in lines(bodies) {
            let lettering = &mut object.appearance.lettering;
            match declaration {
                Declaration::Mask(line) => mask = Some(line),
                Declaration::SizeFromMap => _ = self.sized_by_map.insert(id),
                Declaration::Layer(_) => starts.push((Column::LAYER, plane.layer)),
                Declaration::Opacity(_) => starts.push((Column::OPACITY, plane.opacity)),
                Declaration::FontSize(size) => {
                    lettering.size = self.report.take(within(*size, 1..=LARGEST_FONT, "a font's size", span))
                }
                Declaration::FontColour(colour) => lettering.colour = Some(*colour),
                Declaration::Align(syntax::Align::Left) => lettering.align = Align::Left,
                Declaration::Align(syntax::Align::Centre) => lettering.align = Align::Centre,
                Declaration::Align(syntax::Align::Right) => lettering.align = Align::Right,
                Declaration::Solid(kind) => {
                    starts.push((Column::SOLID, 1));
                    object.solid_as = match kind {
                        Scenery::Obstacle => BackdropKind::Obstacle,
                        Scenery::Platform => BackdropKind::Platform,
                        Scenery::Ladder => BackdropKind::Ladder,
                    };
                }
                _ => {}
            }
        }
        self.name_points(bodies);
        if let Some(artwork) = &mut artwork {
            let outcome = mask.map_or(Ok(()), |mask| self.apply_mask(object, mask, artwork));
            let outcome = outcome.and_then(|()| self.apply_marks(object, bodies, artwork));
            self.report.take(outcome);
        }
        self.keep_artwork(bodies[0].name, artwork);
        let symbols = &mut self.declared.symbols;
        symbols.object_animations.push(object.appearance.animations.iter().map(|each| each.name_id).collect());
        symbols.abilities.push(Default::default());
        if !object.appearance.animations.is_empty() {
            self.enable(id, Column::ANIMATION);
        }
        for (column, start) in starts {
            self.enable(id, column);
            self.declared.property_starts.push((id, column, start));
        }
    }

    fn enable(&mut self, object: ObjectId, column: Column) {
        if let Some(ability) = Ability::of(column) {
            self.declared.symbols.abilities[object].add(ability);
        }
    }

    /// A value for one of an instance's built-in columns, in the column's type.
    pub(super) fn property_setting(
        &mut self,
        object: ObjectId,
        column: Column,
        name: &Name,
        value: Value,
    ) -> Result<(Column, Value), Diagnostic> {
        let value = match (column.kind, value.number()) {
            (Type::Text, None) => value,
            (_, Some(number)) if column == Column::X_FLIP || column == Column::Y_FLIP => {
                Value::Whole((number != 0.0).into())
            }
            (Type::Whole, Some(number)) => Value::Whole(number as i32),
            (Type::Decimal, Some(number)) => Value::Decimal(number),
            (kind, _) => {
                let (holds, help) = if kind == Type::Text {
                    ("text", "Put it in quotes.")
                } else {
                    ("a number", "Take off the quotes.")
                };
                return Err(Diagnostic::error(
                    DiagnosticCode::TypeMismatch,
                    name.span,
                    format!("`{}` holds {holds}", name.text),
                )
                .help(help));
            }
        };
        self.enable(object, column);
        Ok((column, value))
    }
}

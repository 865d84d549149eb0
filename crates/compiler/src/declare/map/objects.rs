//! A map's objects: instances with their properties, backdrops, and unseen shapes.

use super::tiles::Flips;
use super::{Class, Mapper, Style, exact};
use crate::Thing;
use crate::declare::appearance::property_named;
use crate::declare::levels::Stamp;
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{Appearance, BackdropKind, Column, Look, ObjectId, Paint, Shape, Type, Value};
use fastloop_syntax::{Diagnostic, Name, spell_name};
use std::collections::BTreeMap;
use tiled::{Object, ObjectData, ObjectShape, PropertyValue};

const MOST_CORNERS: usize = 1000;
const ELLIPSE_CORNERS: u32 = 64;

/// What an instance is given: the custom properties by name, and the columns that Tiled itself sets.
#[derive(Default)]
pub(super) struct Settings<'a> {
    custom: BTreeMap<&'a str, &'a PropertyValue>,
    built_in: Vec<(Column, Value)>,
}

pub(super) fn own_properties(properties: &tiled::Properties, flips: (bool, bool)) -> Settings<'_> {
    let flipped = [(flips.0, Column::X_FLIP), (flips.1, Column::Y_FLIP)].into_iter().filter(|flip| flip.0);
    Settings {
        custom: properties.iter().map(|(name, value)| (name.as_str(), value)).collect(),
        built_in: flipped.map(|(_, column)| (column, Value::Whole(1))).collect(),
    }
}

/// A point measured from the object, which Tiled turns clockwise around its position.
fn from_object(object: &ObjectData, (x, y): (f64, f64)) -> (f64, f64) {
    let (sin, cos) = libm::sincos(exact(object.rotation).to_radians());
    (exact(object.x) + x * cos - y * sin, exact(object.y) + x * sin + y * cos)
}

/// `None` for a shape that has no area.
pub(super) fn corners(object: &ObjectData) -> Option<Vec<(f64, f64)>> {
    let own = match object.shape {
        ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
            vec![(0.0, 0.0), (exact(width), 0.0), (exact(width), exact(height)), (0.0, exact(height))]
        }
        ObjectShape::Ellipse { width, height } if width > 0.0 && height > 0.0 => {
            let turns = (0..ELLIPSE_CORNERS)
                .map(|at| libm::sincos(f64::from(at) * std::f64::consts::TAU / f64::from(ELLIPSE_CORNERS)));
            turns.map(|(sin, cos)| (exact(width) * (1.0 + cos) / 2.0, exact(height) * (1.0 + sin) / 2.0)).collect()
        }
        ObjectShape::Polygon { ref points } if (3..=MOST_CORNERS).contains(&points.len()) => {
            points.iter().map(|&(x, y)| (exact(x), exact(y))).collect()
        }
        _ => return None,
    };
    Some(own.into_iter().map(|corner| from_object(object, corner)).collect())
}

fn class_name(object: &Object<'_>) -> String {
    let of_tile = object.get_tile().and_then(|tile| tile.get_tile()?.user_type.clone());
    [Some(object.user_type.clone()), of_tile]
        .into_iter()
        .flatten()
        .find(|name| !name.is_empty())
        .unwrap_or_else(|| object.name.clone())
}

impl Mapper<'_, '_> {
    pub(super) fn class_of_object(&self, object: &Object<'_>) -> Option<Class> {
        self.class(&class_name(object))
    }

    pub(super) fn place_object(&mut self, object: &Object<'_>, style: &Style) -> Result<(), Diagnostic> {
        let place = format!("object {} of the layer \"{}\"", object.id(), style.name);
        let own_class = self.class_of_object(object);
        if let Some(Class::Object(id)) = own_class {
            return self.place_instance(object, id, style, &place);
        }
        let class = own_class.or(style.class);
        if own_class.is_none() && (class.is_some() || object.tile_data().is_some()) {
            self.known_class(&object.user_type, &place);
        }
        let size = match object.shape {
            ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
                Some((width.round() as i32, height.round() as i32))
            }
            _ => None,
        };
        let position = (exact(object.x), exact(object.y));
        match (object.get_tile(), own_class, class, corners(object)) {
            (Some(tile), ..) => {
                let flips = Flips { across: tile.flip_h, down: tile.flip_v, diagonal: tile.flip_d };
                let style = Style { is_hidden: style.is_hidden || !object.visible, ..style.clone() };
                let class = class.unwrap_or(Class::Kind(BackdropKind::Scenery));
                let backdrop = self.tile_backdrop(tile.get_tileset(), tile.id(), flips, class, &style)?;
                let look = &self.declarer.declared.program.backdrops[backdrop as usize].look;
                if object.rotation != 0.0 || size.is_some_and(|size| size != (look.width, look.height)) {
                    self.warn(
                        format!("the rotation or the size of {place}"),
                        "A tile is drawn as it is in its tileset. An instance can have an angle and a scale.",
                    );
                }
                self.put_tile(backdrop, tile.get_tileset(), position, &style)?;
            }
            (None, Some(Class::Backdrop(backdrop)), ..) => {
                if object.rotation != 0.0 {
                    self.warn(
                        format!("the rotation of {place}"),
                        "A backdrop cannot be turned. Give it a shape, or make it an object.",
                    );
                }
                self.put_backdrop(backdrop, self.in_level(style, position), size)?;
            }
            (None, _, Some(class), Some(corners)) => self.place_shape(object, &corners, class, style, &place)?,
            (None, _, Some(_), None) => {
                self.warn(
                    format!("{place}, which has no area,"),
                    "Draw it as a rectangle, an ellipse, or a polygon of up to 1,000 corners.",
                );
                return Ok(());
            }
            (None, _, None, _) => {
                let name = class_name(object);
                let called = if name.is_empty() { String::new() } else { format!(", \"{name}\",") };
                self.warn(format!("{place}{called}"), self.help_for_class(&name));
                return Ok(());
            }
        }
        self.warn_of_properties(&object.properties, &place, &[]);
        Ok(())
    }

    fn place_shape(
        &mut self,
        object: &ObjectData,
        corners: &[(f64, f64)],
        class: Class,
        style: &Style,
        place: &str,
    ) -> Result<(), Diagnostic> {
        let corners: Vec<_> = corners.iter().map(|&corner| self.in_level(style, corner)).collect();
        let low = corners.iter().fold(corners[0], |low, corner| (low.0.min(corner.0), low.1.min(corner.1)));
        let corners: Vec<_> =
            corners.iter().map(|corner| (corner.0.saturating_sub(low.0), corner.1.saturating_sub(low.1))).collect();
        let (width, height) = corners.iter().fold((1, 1), |size, corner| (size.0.max(corner.0), size.1.max(corner.1)));
        // A shape is stretched where it is placed, so a box or an ellipse needs no size of its own.
        let (own, shape) = match object.shape {
            ObjectShape::Rect { .. } if object.rotation == 0.0 => ((1, 1), Shape::Box),
            ObjectShape::Ellipse { .. } if object.rotation == 0.0 => ((1, 1), Shape::Circle),
            _ => ((width.min(LEVEL_SIDE), height.min(LEVEL_SIDE)), Shape::Polygon(corners)),
        };
        let look = Look { width: own.0, height: own.1, paint: Paint::Shape { shape, colour: 0 } };
        let unseen = Style { is_hidden: true, ..style.clone() };
        let backdrop = self.add_backdrop(place.to_owned(), look, Appearance::default(), class, &unseen);
        self.put_backdrop(backdrop, low, Some((width, height)))
    }

    fn place_instance(
        &mut self,
        object: &Object<'_>,
        id: ObjectId,
        style: &Style,
        place: &str,
    ) -> Result<(), Diagnostic> {
        let (tile, of_tile) = (object.get_tile(), object.get_tile().and_then(|tile| tile.get_tile()));
        let mut settings =
            own_properties(&object.properties, tile.map_or((false, false), |tile| (tile.flip_h, tile.flip_v)));
        for (name, value) in of_tile.iter().flat_map(|tile| &tile.properties) {
            settings.custom.entry(name).or_insert(value);
        }
        settings
            .built_in
            .extend((object.rotation != 0.0).then(|| (Column::ANGLE, Value::Decimal(exact(object.rotation)))));
        settings.built_in.extend((!object.visible).then_some((Column::HIDDEN, Value::Whole(1))));
        if let ObjectShape::Text { text, .. } = &object.shape {
            settings.built_in.push((Column::TEXT, Value::Text(text.clone())));
        }
        let stamp = self.instance(id, settings, place);
        let declared = &self.declarer.declared.program.objects[id as usize];
        let bottom =
            declared.appearance.first_frame().map_or(declared.look.height, |frame| frame.offset.1 + frame.look.height);
        let to_hot_spot = match (&object.shape, tile) {
            (ObjectShape::Point(..), _) => (0, 0),
            (_, Some(_)) => (stamp.offset.0, declared.hot_spot.1.wrapping_sub(bottom)),
            (_, None) => stamp.offset,
        };
        let at = self.in_level(style, from_object(object, (to_hot_spot.0.into(), to_hot_spot.1.into())));
        self.declarer.put(self.draft, &Stamp { offset: (0, 0), ..stamp }, at, self.span)
    }

    /// The stamp's offset is from the top left of the object's picture.
    pub(super) fn instance(&mut self, object: ObjectId, settings: Settings<'_>, place: &str) -> Stamp {
        let thing = Thing::Subject(object);
        let (offset, serial) = (self.declarer.position_in_picture(thing), self.draft.next_serial());
        let mut stamp = Stamp { offset, serial, ..Stamp::new(thing, self.span) };
        for (column, value) in settings.built_in {
            stamp.columns.extend(self.declarer.property_setting(object, column, &Name::default(), value));
        }
        for (name, property) in settings.custom {
            let value = match property {
                PropertyValue::BoolValue(value) => Some(Value::Whole((*value).into())),
                PropertyValue::IntValue(value) => Some(Value::Whole(*value)),
                // A round number must not make a whole value decimal throughout the game.
                PropertyValue::FloatValue(value) if exact(*value) == f64::from(*value as i32) => {
                    Some(Value::Whole(*value as i32))
                }
                PropertyValue::FloatValue(value) => Some(Value::Decimal(exact(*value))),
                PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => Some(Value::Text(text.clone())),
                _ => None,
            };
            let symbols = &self.declarer.declared.symbols;
            let (owner, variable) = (&symbols.subject(object).name, symbols.subject(object).values.get(name));
            let holds =
                variable.map(|id| symbols.variable(id).value_type).or(property_named(name).map(|column| column.kind));
            let help = match (value, holds) {
                (Some(value), Some(holds)) if (holds == Type::Text) == (value.kind() == Type::Text) => {
                    let outcome = self.declarer.add_setting(
                        &mut stamp,
                        object,
                        &Name { text: name.into(), span: self.span },
                        value,
                    );
                    self.declarer.report.take(outcome);
                    continue;
                }
                (None, _) => "Make it a property of the type int, float, bool or string.".to_owned(),
                (_, None) => format!("Declare it in the object \"{owner}\" with: value {}", spell_name(name)),
                (_, Some(Type::Text)) => format!("In \"{owner}\" it holds text, so give it the type string."),
                (_, Some(_)) => format!("In \"{owner}\" it holds a number, so give it the type int, float or bool."),
            };
            self.warn(format!("the property `{name}` of {place}"), help);
        }
        stamp
    }
}

//! The parts of a map that become instances: where they stand, how large they are, and the values that they hold.

use super::objects::describe;
use super::shapes::box_around;
use super::{Mapper, Style};
use crate::declare::appearance::property_named;
use crate::declare::levels::Stamp;
use crate::{Symbol, Thing};
use fastloop_assets::map::{Flips, LinkedMap, Object, Outline, Property, Spot, Tile, TileRef};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Column, ObjectId, Paint, Point, Tint, Type, Value, multiply_colours};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name, spell_name};
use std::collections::BTreeMap;

/// What an instance is given: the custom properties by name, and the columns that Tiled itself sets.
pub(super) struct Settings<'m> {
    custom: BTreeMap<&'m str, &'m Property>,
    built_in: Vec<(Column, Value)>,
}

impl<'m> Settings<'m> {
    /// A tile's properties replace those of the class.
    pub fn of_tile(linked: &'m LinkedMap, class: &str, tile: Option<&'m Tile>, flips: Flips) -> Settings<'m> {
        let mut settings = Settings { custom: BTreeMap::new(), built_in: Vec::new() };
        for (name, value) in linked.class_defaults(class).into_iter().chain(tile.map(|tile| &tile.properties)).flatten()
        {
            settings.custom.insert(name, value);
        }
        if flips.across {
            settings.built_in.push((Column::X_FLIP, Value::Whole(1)));
        }
        if flips.down {
            settings.built_in.push((Column::Y_FLIP, Value::Whole(1)));
        }
        settings
    }
}

/// How an instance meets its object's box, before that is turned.
struct Fit {
    /// From the object's position to a corner of its box.
    anchor: Spot,
    /// From there to the hot spot, before it is scaled.
    to_hot_spot: Spot,
    scale: (f64, f64),
}

const UNSCALED: (f64, f64) = (1.0, 1.0);

impl<'m> Mapper<'m, '_, '_> {
    /// `depth` is its place in the order of drawing, if that is not its place in the order of making.
    pub(super) fn place_instance(
        &mut self,
        object: &Object<'m>,
        id: ObjectId,
        depth: Option<i32>,
        style: &Style<'_>,
    ) -> Result<(), Diagnostic> {
        let place = describe(object, style);
        let details = object.tile.and_then(|tile| self.details_of(tile));
        let flips = object.tile.map(|tile| tile.flips).unwrap_or_default();
        let mut settings = Settings::of_tile(self.linked, self.written_class(object), details, flips);
        settings.custom.extend(&object.properties);

        // A map that was made to look right in Tiled may both stretch an object and give it a `scale`.
        let values = &self.declarer.declared.symbols.subject(id.into()).values;
        let is_a_scale = |name: &&str| {
            let scales = [Column::SCALE, Column::X_SCALE, Column::Y_SCALE];
            values.get(name).is_none() && property_named(name).is_some_and(|column| scales.contains(&column))
        };
        let may_scale = !settings.custom.keys().any(is_a_scale);
        let fit = match object.tile {
            Some(tile) => self.fit_to_tile(object, tile, id, may_scale),
            None => self.fit_to_shape(object, id, may_scale),
        };
        if fit.scale != UNSCALED {
            settings.built_in.push((Column::X_SCALE, Value::Decimal(fit.scale.0)));
            settings.built_in.push((Column::Y_SCALE, Value::Decimal(fit.scale.1)));
            let picture = self.declarer.declared.program.objects[id].picture();
            if fit.scale.0.max(fit.scale.1) * f64::from(picture.width.max(picture.height)) > f64::from(PICTURE_SIDE) {
                let help = "An instance is scaled to at most 8,192 pixels. Place several, or make it a backdrop.";
                self.warn(format!("the full size of {place}"), help);
            }
        }
        if object.rotation != 0.0 {
            settings.built_in.push((Column::ANGLE, Value::Decimal(object.rotation)));
        }
        if let Outline::Text(text) = object.outline {
            settings.built_in.push((Column::TEXT, Value::Text(text.clone())));
        }
        if let Some(depth) = depth {
            settings.built_in.push((Column::DEPTH, Value::Whole(depth)));
        }
        let stamp = Stamp { offset: Point::ZERO, ..self.instance(id, settings, style, &place) };
        let to_hot_spot = Spot { x: fit.to_hot_spot.x * fit.scale.0, y: fit.to_hot_spot.y * fit.scale.1 };
        self.put(&stamp, self.in_level(style, object.in_layer(fit.anchor + to_hot_spot)))
    }

    /// It stands on the tile's bottom left, and is stretched as much as the tile is.
    fn fit_to_tile(&mut self, object: &Object<'_>, tile: TileRef, id: ObjectId, may_scale: bool) -> Fit {
        let declared = &self.declarer.declared.program.objects[id];
        let first = declared.appearance.first_cel();
        let bottom = first.map_or(declared.look.height, |frame| frame.offset.y + frame.look.height);
        let x = self.declarer.position_in_picture(Thing::Subject(id.into())).x.into();
        let to_hot_spot = Spot { x, y: declared.hot_spot.y.wrapping_sub(bottom).into() };
        let mut fit = Fit { anchor: Spot::default(), to_hot_spot, scale: UNSCALED };
        let Ok(Some(tileset)) = self.linked.tileset(tile) else { return fit };

        // The tile is only a stand-in for the instance, so the game can do without its image.
        let own = self.linked.cutout_of_tile(self.declarer.loader, tile).ok().flatten().map(|cutout| cutout.size);
        let (own_width, own_height) =
            own.map_or((object.width, object.height), |own| (own.width.into(), own.height.into()));
        let (width, height) = if object.has_size() { (object.width, object.height) } else { (own_width, own_height) };
        fit.anchor = Spot { x: -tileset.anchor.x * width, y: (1.0 - tileset.anchor.y) * height };
        if may_scale && own.is_some() {
            fit.scale = (width / own_width, height / own_height);
            if tileset.keeps_proportions {
                let scale = fit.scale.0.min(fit.scale.1);
                fit.scale = (scale, scale);
                fit.anchor =
                    fit.anchor + Spot { x: (width - own_width * scale) / 2.0, y: (own_height * scale - height) / 2.0 };
            }
        }
        fit
    }

    /// A point gives the hot spot, and any other shape the top left. Maps are full of rough rectangles that only mark a
    /// place, so a shape gives its size only to an object that asks for it.
    fn fit_to_shape(&mut self, object: &Object<'_>, id: ObjectId, may_scale: bool) -> Fit {
        let mut fit = Fit { anchor: Spot::default(), to_hot_spot: Spot::default(), scale: UNSCALED };
        if *object.outline == Outline::Point {
            return fit;
        }
        fit.to_hot_spot = self.declarer.position_in_picture(Thing::Subject(id.into())).into();
        let (corner, width, height) = match object.outline {
            Outline::Polygon(corners) if !corners.is_empty() => {
                let (corner, size) = box_around(&corners.iter().map(|corner| corner.rounded()).collect::<Vec<_>>());
                (corner.into(), size.width.into(), size.height.into())
            }
            _ if object.has_size() => (Spot::default(), object.width, object.height),
            _ => return fit,
        };
        let declared = &self.declarer.declared.program.objects[id];
        let scale = (width / f64::from(declared.picture().width), height / f64::from(declared.picture().height));
        if !may_scale {
            return fit;
        }
        if self.declarer.sized_by_map.contains(&id) {
            fit.anchor = corner;
            fit.scale = scale;
        } else if scale != UNSCALED
            && declared.start_wholes[Column::HIDDEN.index.index()] != 0
            && self.suggested.insert(Thing::Subject(id.into()))
        {
            let (name, own) = (&declared.name, declared.picture());
            let message = format!(
                "this map draws the invisible \"{name}\" as {width} x {height}, but it stays {} x {}",
                own.width, own.height
            );
            let help = format!(
                "To cover what is drawn, put the line `size from map` in \"{name}\". To mark only a place, draw a point."
            );
            self.declarer.report.warning(DiagnosticCode::SizeNotFromMap, self.span, message, help);
        }
        fit
    }

    /// The stamp's offset is from the top left of the object's picture.
    pub(super) fn instance(
        &mut self,
        id: ObjectId,
        mut settings: Settings<'_>,
        style: &Style<'_>,
        place: &str,
    ) -> Stamp {
        let thing = Thing::Subject(id.into());
        let offset = self.declarer.position_in_picture(thing);
        let mut stamp = Stamp { offset, serial: self.draft.next_serial(), ..Stamp::new(thing, self.span) };
        self.add_style(&mut settings.built_in, id, style);
        for (column, value) in settings.built_in {
            stamp.columns.extend(self.declarer.property_setting(id, column, &Name::default(), value));
        }
        // They come last, so that a property such as `opacity` has the last word.
        for (name, property) in settings.custom {
            if let Err(help) = self.add_property(&mut stamp, id, name, property) {
                self.warn(format!("the property `{name}` of {place}"), help);
            }
        }
        stamp
    }

    fn add_style(&mut self, columns: &mut Vec<(Column, Value)>, id: ObjectId, style: &Style<'_>) {
        if style.is_hidden {
            columns.push((Column::HIDDEN, Value::Whole(1)));
        }
        if let Some(layer) = style.layer {
            columns.push((Column::LAYER, Value::Whole(layer)));
        }
        if style.faded(100) != 100 {
            let starts = &self.declarer.declared.property_starts;
            let declared = starts.iter().rfind(|&&(object, column, _)| object == id && column == Column::OPACITY);
            columns.push((Column::OPACITY, Value::Whole(style.faded(declared.map_or(100, |&(.., start)| start)))));
        }
        if let Some(tint) = style.opaque_tint() {
            let object = &self.declarer.declared.program.objects[id];
            let tint = match object.picture().paint {
                Paint::Shape { colour, .. } if !object.is_text => Tint::Replace(multiply_colours(colour, tint)),
                _ => Tint::Multiply(tint & 0xff_ffff),
            };
            columns.push((Column::TINT, Value::Whole(tint.to_column())));
        }
        if style.plane().has_parallax() {
            let what = format!("for instances, the parallax of {}", style.describe());
            self.warn(what, "An instance moves with the level. Only tiles, images and backdrops have parallax.");
        }
    }

    /// Fails with the help for a property that the object cannot hold.
    fn add_property(&mut self, stamp: &mut Stamp, id: ObjectId, name: &str, property: &Property) -> Result<(), String> {
        let value = match *property {
            Property::Unset => return Ok(()),
            Property::Other => return Err("Make it a property of the type int, float, bool or string.".into()),
            Property::Flag(flag) => Value::Whole(flag.into()),
            Property::Whole(number) => Value::Whole(number),
            // A round number must not make a whole value decimal throughout the game.
            Property::Decimal(number) if number == f64::from(number as i32) => Value::Whole(number as i32),
            Property::Decimal(number) => Value::Decimal(number),
            Property::Text(ref text) => Value::Text(text.clone()),
        };
        let symbols = &self.declarer.declared.symbols;
        let owner = &symbols.subject(id.into()).name;
        let variable = symbols.subject(id.into()).values.get(name);
        let holds = match (variable, property_named(name)) {
            (Some(variable), _) => symbols.variable(variable).value_type,
            (None, Some(column)) => column.kind,
            (None, None) => {
                return Err(format!("Declare it in the object \"{owner}\" with: value {}", spell_name(name)));
            }
        };
        if holds == Type::Text && value.kind() != Type::Text {
            return Err(format!("In \"{owner}\" it holds text, so give it the type string."));
        }
        if holds != Type::Text && value.kind() == Type::Text {
            return Err(format!("In \"{owner}\" it holds a number, so give it the type int, float or bool."));
        }
        self.named.extend(variable.map(Symbol::Variable));
        let outcome = self.declarer.add_setting(stamp, id, &Name { text: name.into(), span: self.span }, value);
        self.declarer.report.take(outcome);
        Ok(())
    }
}

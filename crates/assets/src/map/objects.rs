//! Objects, and the templates that they may be made from.

use super::part::{Part, damaged, read_file};
use super::tileset::TilesetUse;
use super::{FILE_BYTES, Gid, Properties, Property, Spot, TileRef, properties};
use crate::cache::Fingerprint;
use crate::loader::Asset;
use crate::pixels::Room;
use crate::refusal::Flaw;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

const MOST_CORNERS: usize = 1000;
const ELLIPSE_CORNERS: u32 = 64;

/// An object as its file has it. What it leaves unsaid comes from its template.
pub struct WrittenObject {
    id: u32,
    position: Spot,
    name: Option<String>,
    class: Option<String>,
    width: Option<f64>,
    height: Option<f64>,
    rotation: Option<f64>,
    opacity: Option<f64>,
    is_visible: Option<bool>,
    outline: Option<Outline>,
    properties: Properties,
    pub(super) gid: Option<Gid>,
    pub(super) template: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    /// Its corners count from the object's position.
    Polygon(Vec<Spot>),
    Polyline,
    Text(String),
}

/// An object, with all that its template gives it.
pub struct Object<'a> {
    pub id: u32,
    pub name: &'a str,
    pub class: &'a str,
    pub position: Spot,
    pub width: f64,
    pub height: f64,
    /// Degrees clockwise, around its position.
    pub rotation: f64,
    pub opacity: f64,
    pub is_visible: bool,
    pub outline: &'a Outline,
    pub tile: Option<TileRef>,
    pub properties: BTreeMap<&'a str, &'a Property>,
}

pub(super) struct Template {
    pub object: WrittenObject,
    pub tileset: Option<TilesetUse>,
}

impl Asset for Template {
    const FILE_BYTES: u64 = FILE_BYTES;
    const VERB: &str = "read";

    fn decode(bytes: Vec<u8>, _: Fingerprint, _: Room) -> Result<Template, Flaw> {
        read_file(&bytes, |template| {
            template.expect("template")?;
            let object = template.child("object").ok_or_else(|| damaged("this template holds no object"))?;
            let tileset = template.child("tileset").map(TilesetUse::read).transpose()?;
            Ok(Template { object: WrittenObject::read(object)?, tileset })
        })
    }

    fn bytes(&self, file_length: usize) -> usize {
        4 * file_length
    }
}

impl WrittenObject {
    pub(super) fn all_in(group: Part<'_>) -> Result<Vec<WrittenObject>, Flaw> {
        group.children("object", "objects").into_iter().map(WrittenObject::read).collect()
    }

    fn read(object: Part<'_>) -> Result<WrittenObject, Flaw> {
        let gid = object.whole::<i64>("gid")?.map(|gid| Gid(gid as u32));
        Ok(WrittenObject {
            id: object.whole("id")?.unwrap_or(0),
            position: Spot::read(object, "x", "y")?,
            name: object.text("name").map(str::to_owned),
            class: object.class(),
            width: object.number("width")?,
            height: object.number("height")?,
            rotation: object.number("rotation")?,
            opacity: object.number("opacity")?,
            is_visible: object.flag("visible")?,
            outline: Outline::of(object)?,
            properties: properties::of(object)?,
            gid: gid.filter(|gid| gid.number() != 0),
            template: object.text("template").map(str::to_owned),
        })
    }

    pub(super) fn with<'a>(&'a self, template: Option<&'a WrittenObject>, tile: Option<TileRef>) -> Object<'a> {
        let base = template.unwrap_or(self);
        let properties = template.iter().flat_map(|base| &base.properties).chain(&self.properties);
        Object {
            id: self.id,
            name: self.name.as_deref().or(base.name.as_deref()).unwrap_or(""),
            class: self.class.as_deref().or(base.class.as_deref()).unwrap_or(""),
            position: self.position,
            width: self.width.or(base.width).unwrap_or(0.0),
            height: self.height.or(base.height).unwrap_or(0.0),
            rotation: self.rotation.or(base.rotation).unwrap_or(0.0),
            opacity: self.opacity.or(base.opacity).unwrap_or(1.0),
            is_visible: self.is_visible.or(base.is_visible).unwrap_or(true),
            outline: self.outline.as_ref().or(base.outline.as_ref()).unwrap_or(&Outline::Rectangle),
            tile,
            properties: properties.map(|(name, value)| (name.as_str(), value)).collect(),
        }
    }
}

impl Outline {
    fn of(object: Part<'_>) -> Result<Option<Outline>, Flaw> {
        let is = |kind: &str| match object {
            Part::Xml(_) => object.child(kind).is_some(),
            Part::Json(value) => object.has(kind) && value[kind] != false,
        };
        Ok(Some(if is("ellipse") {
            Outline::Ellipse
        } else if is("capsule") {
            Outline::Capsule
        } else if is("point") {
            Outline::Point
        } else if is("polygon") {
            Outline::Polygon(corners_of_polygon(object)?)
        } else if is("polyline") {
            Outline::Polyline
        } else if let Some(text) = object.child("text") {
            Outline::Text(text.text("text").map_or_else(|| text.content(), str::to_owned))
        } else {
            return Ok(None);
        }))
    }
}

fn corners_of_polygon(object: Part<'_>) -> Result<Vec<Spot>, Flaw> {
    let Some(polygon @ Part::Xml(_)) = object.child("polygon") else {
        return object.children("", "polygon").into_iter().map(|corner| Spot::read(corner, "x", "y")).collect();
    };
    let corner = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        let corner = Spot { x: x.parse().ok()?, y: y.parse().ok()? };
        (corner.x + corner.y).is_finite().then_some(corner)
    };
    let pairs = polygon.text("points").unwrap_or("").split_ascii_whitespace();
    pairs.map(|pair| corner(pair).ok_or_else(|| polygon.flaw(format!("\"{pair}\" is not a point")))).collect()
}

impl Object<'_> {
    /// Where a point that is measured from the object lies, once the object is turned.
    pub fn in_layer(&self, own: Spot) -> Spot {
        self.position + own.turned(self.rotation)
    }

    pub fn has_size(&self) -> bool {
        self.width > 0.0 && self.height > 0.0
    }

    /// Its outline before it is turned, from its position. `None` if it has no area, or more than 1,000 corners.
    pub fn own_corners(&self) -> Option<Vec<Spot>> {
        let (width, height) = (self.width, self.height);
        match self.outline {
            Outline::Polygon(corners) if (3..=MOST_CORNERS).contains(&corners.len()) => Some(corners.clone()),
            Outline::Rectangle if self.has_size() => {
                Some([(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)].map(|(x, y)| Spot { x, y }).into())
            }
            Outline::Ellipse if self.has_size() => {
                let on_edge =
                    |at| on_circle(at, |along| width * (1.0 + along) / 2.0, |along| height * (1.0 + along) / 2.0);
                Some((0..ELLIPSE_CORNERS).map(on_edge).collect())
            }
            Outline::Capsule if self.has_size() => Some(capsule(width, height)),
            _ => None,
        }
    }

    /// Its outline in its layer.
    pub fn corners(&self) -> Option<Vec<Spot>> {
        Some(self.own_corners()?.into_iter().map(|corner| self.in_layer(corner)).collect())
    }
}

/// One of the points around a circle, clockwise from its right. The functions are given its cosine and its sine.
fn on_circle(at: u32, x: impl Fn(f64) -> f64, y: impl Fn(f64) -> f64) -> Spot {
    let (sin, cos) = libm::sincos(f64::from(at) * TAU / f64::from(ELLIPSE_CORNERS));
    Spot { x: x(cos), y: y(sin) }
}

/// A box with a quarter of a circle in each corner, as large as fits.
fn capsule(width: f64, height: f64) -> Vec<Spot> {
    const QUARTER: u32 = ELLIPSE_CORNERS / 4;
    let radius = width.min(height) / 2.0;
    let (right, bottom) = (width - radius, height - radius);
    let mut corners = Vec::new();
    for (quarter, (x, y)) in (0..).zip([(right, bottom), (radius, bottom), (radius, radius), (right, radius)]) {
        for at in quarter * QUARTER..=(quarter + 1) * QUARTER {
            corners.push(on_circle(at, |cos| x + radius * cos, |sin| y + radius * sin));
        }
    }
    corners
}

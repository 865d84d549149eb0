//! An XML element or a JSON object. Tiled gives most things the same names in both.

use super::MOST_CELLS;
use crate::refusal::Flaw;
use serde_json::Value;
use std::fmt::Display;

const SAVE_AGAIN: &str = "Open it in Tiled and save it again. If Tiled cannot open it, go back to an earlier copy.";
const MOST_ELEMENTS: u32 = 8_000_000;

#[derive(Clone, Copy)]
pub(super) enum Part<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(&'a Value),
}

pub(super) fn damaged(reason: impl Into<String>) -> Flaw {
    Flaw::unusable(reason, SAVE_AGAIN)
}

pub(super) fn too_many_cells() -> Flaw {
    Flaw::too_large("its layers are past the limit of 16 million cells", "Split it into several maps.")
}

/// Calls `read` with the outermost part of a file.
pub(super) fn read_file<T>(bytes: &[u8], read: impl FnOnce(Part<'_>) -> Result<T, Flaw>) -> Result<T, Flaw> {
    let not_tiled = || {
        let help = "Save it from Tiled as .tmx or .tmj, and its tilesets as .tsx or .tsj.";
        Flaw::unusable("it is neither XML nor JSON in UTF-8", help)
    };
    let text = str::from_utf8(bytes).map_err(|_| not_tiled())?.trim_start_matches('\u{feff}').trim_start();
    match text.chars().next() {
        Some('<') => {
            // Tiled's first versions named a DTD, which is never fetched.
            let options =
                roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MOST_ELEMENTS, ..Default::default() };
            match roxmltree::Document::parse_with_options(text, options) {
                Ok(document) => read(Part::Xml(document.root_element())),
                Err(roxmltree::Error::NodesLimitReached) => Err(Flaw::too_large(
                    "it is past the limit of 8 million XML parts",
                    "In Tiled's Map Properties, set Tile Layer Format to CSV or Base64.",
                )),
                Err(error) => Err(damaged(format!("its XML is damaged: {error}"))),
            }
        }
        Some('{' | '[') => {
            // Each number takes far more memory than its text, so they are counted first.
            if text.matches(',').count() as u64 > MOST_CELLS + MOST_CELLS / 8 {
                return Err(too_many_cells());
            }
            let value = serde_json::from_str(text).map_err(|error| damaged(format!("its JSON is damaged: {error}")))?;
            read(Part::Json(&value))
        }
        Some(_) => Err(not_tiled()),
        None => Err(damaged("the file is empty")),
    }
}

impl<'a> Part<'a> {
    /// The element's name, or the object's `type`.
    pub fn kind(self) -> &'a str {
        match self {
            Part::Xml(node) => node.tag_name().name(),
            Part::Json(_) => self.text("type").unwrap_or(""),
        }
    }

    pub fn has(self, name: &str) -> bool {
        match self {
            Part::Xml(node) => node.has_attribute(name),
            Part::Json(value) => !value[name].is_null(),
        }
    }

    /// `None` if it is empty, too.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let text = match self {
            Part::Xml(node) => node.attribute(name)?,
            Part::Json(value) => value[name].as_str()?,
        };
        if text.is_empty() { None } else { Some(text) }
    }

    pub fn owned_text(self, name: &str) -> String {
        self.text(name).unwrap_or("").to_owned()
    }

    /// Tiled 1.9 alone calls an object's or a tile's `type` its `class`.
    pub fn class(self) -> Option<String> {
        self.text("class").or(self.text("type")).map(str::to_owned)
    }

    pub fn number(self, name: &str) -> Result<Option<f64>, Flaw> {
        if let Part::Json(value) = self
            && let Some(number) = value[name].as_f64()
        {
            return Ok(Some(number));
        }
        let Some(text) = self.text(name) else { return Ok(None) };
        match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(self.flaw(format!("`{name}` should be a number, but is \"{text}\""))),
        }
    }

    pub fn whole<T: TryFrom<i64>>(self, name: &str) -> Result<Option<T>, Flaw> {
        let Some(number) = self.number(name)? else { return Ok(None) };
        T::try_from(number as i64).map(Some).map_err(|_| self.flaw(format!("`{name}` cannot be {number}")))
    }

    /// A whole number that is not negative, or 0 if it is not there.
    pub fn length(self, name: &str) -> Result<i32, Flaw> {
        match self.whole(name)?.unwrap_or(0) {
            length @ 0.. => Ok(length),
            length => Err(self.flaw(format!("`{name}` cannot be {length}"))),
        }
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>, Flaw> {
        if let Part::Json(value) = self
            && let Some(flag) = value[name].as_bool()
        {
            return Ok(Some(flag));
        }
        match self.text(name) {
            Some("true") => Ok(Some(true)),
            Some("false") => Ok(Some(false)),
            _ => Ok(self.number(name)?.map(|number| number != 0.0)),
        }
    }

    /// As `0xaarrggbb`.
    pub fn colour(self, name: &str) -> Result<Option<u32>, Flaw> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let digits = text.trim_start_matches('#');
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (6, Ok(colour)) => Ok(Some(0xff00_0000 | colour)),
            (8, Ok(colour)) => Ok(Some(colour)),
            _ => Err(self.flaw(format!("`{name}` should be a colour such as #ff8800, but is \"{text}\""))),
        }
    }

    pub fn child(self, name: &str) -> Option<Part<'a>> {
        match self {
            Part::Xml(node) => node.children().find(|child| child.has_tag_name(name)).map(Part::Xml),
            Part::Json(value) if value[name].is_object() => Some(Part::Json(&value[name])),
            Part::Json(_) => None,
        }
    }

    /// The elements called `tag`, or the items of the array called `key`.
    pub fn children(self, tag: &str, key: &str) -> Vec<Part<'a>> {
        match self {
            Part::Xml(node) => node.children().filter(|child| child.has_tag_name(tag)).map(Part::Xml).collect(),
            Part::Json(value) => value[key].as_array().into_iter().flatten().map(Part::Json).collect(),
        }
    }

    /// An element's text, which a comment may have parted.
    pub fn content(self) -> String {
        match self {
            Part::Xml(node) => node.children().filter(|child| child.is_text()).filter_map(|text| text.text()).collect(),
            Part::Json(_) => String::new(),
        }
    }

    pub fn flaw(self, what: impl Display) -> Flaw {
        match (self, self.text("name")) {
            (Part::Xml(node), _) => {
                damaged(format!("in line {}, {what}", node.document().text_pos_at(node.range().start).row))
            }
            (Part::Json(_), Some(name)) => damaged(format!("in \"{name}\", {what}")),
            (Part::Json(_), None) => damaged(what.to_string()),
        }
    }

    /// Refuses a file that is not a `wanted`, and says what it is instead.
    pub fn expect(self, wanted: &str) -> Result<(), Flaw> {
        // Old JSON files do not say what they are.
        let kind = match self.kind() {
            "" if self.has("__header__") || self.has("jsonVersion") || self.has("layerInstances") => "ldtk",
            "" if self.has("maps") || self.has("patterns") => "world",
            "" if self.has("folders") => "project",
            "" if self.has("orientation") => "map",
            "" if self.has("tilewidth") => "tileset",
            kind => kind,
        };
        let (is, help) = match kind {
            _ if kind == wanted => return Ok(()),
            "ldtk" => (
                "it is an LDtk project, not a file of Tiled's".to_owned(),
                "In LDtk's Project Settings, choose to export Tiled TMX files, and name one of those.",
            ),
            "world" => ("it is a Tiled world, which only lists maps".to_owned(), "Give each of its maps a level."),
            "map" | "tileset" | "template" | "project" => {
                (format!("it is a Tiled {kind}, not a {wanted}"), "Check that the right file is named.")
            }
            _ => (format!("it is not a Tiled {wanted}"), "Check that the right file is named."),
        };
        Err(Flaw::unusable(is, help))
    }
}

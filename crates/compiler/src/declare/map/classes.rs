//! How the classes and names in a map meet the sheet's names.

use super::{MOST_WARNINGS, Mapper};
use crate::{Symbol, Thing};
use fastloop_assets::map::{Object, Tile, TileRef};
use fastloop_program::{BackdropId, BackdropKind, ObjectId, name_key};
use fastloop_syntax::nearest;

/// What a class or a name in the map stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Kind(BackdropKind),
    Backdrop(BackdropId),
    Object(ObjectId),
}

impl<'m> Mapper<'m, '_, '_> {
    pub(super) fn class(&self, name: &str) -> Option<Class> {
        let symbols = &self.declarer.declared.symbols;
        Some(match (symbols.things.get(name), name_key(name).as_str()) {
            (_, "obstacle" | "obstacles") => Class::Kind(BackdropKind::Obstacle),
            (Some(Thing::Backdrop(backdrop)), _) => Class::Backdrop(backdrop),
            (Some(Thing::Subject(subject)), _) if let Some(object) = symbols.as_object(subject) => {
                Class::Object(object)
            }
            (_, "platform" | "platforms") => Class::Kind(BackdropKind::Platform),
            (_, "ladder" | "ladders") => Class::Kind(BackdropKind::Ladder),
            (_, "scenery" | "background" | "foreground") => Class::Kind(BackdropKind::Scenery),
            _ => return None,
        })
    }

    /// Warns of a class that stands for nothing.
    pub(super) fn known_class(&mut self, name: &str, owner: &str) -> Option<Class> {
        let class = self.class(name);
        match class {
            Some(class) => self.note(class),
            None if name.is_empty() => {}
            None => self.warn(format!("the class \"{name}\" of {owner}"), self.help_for_class(name)),
        }
        class
    }

    /// Notes that the map depends on a name of the sheet's, which a rename must know.
    pub(super) fn note(&mut self, class: Class) {
        let thing = match class {
            Class::Kind(_) => return,
            Class::Backdrop(backdrop) => Thing::Backdrop(backdrop),
            Class::Object(object) => Thing::Subject(object.into()),
        };
        self.named.insert(Symbol::Thing(thing));
    }

    pub(super) fn help_for_class(&self, name: &str) -> String {
        // The search looks at every name, and a warning past the last is never shown.
        if self.warnings.len() < MOST_WARNINGS {
            let things = self.declarer.declared.symbols.things.names();
            if let Some(near) = nearest(name, things.chain(["obstacle", "platform", "ladder", "scenery"]))
                && name_key(near) != name_key(name)
            {
                return format!("Did you mean the class \"{near}\"?");
            }
        }
        "In Tiled, set its Class to the name of an object or a backdrop, or to obstacle, platform, ladder or scenery."
            .into()
    }

    pub(super) fn kind_of(&self, class: Class) -> BackdropKind {
        match class {
            Class::Kind(kind) => kind,
            Class::Backdrop(backdrop) => self.declarer.declared.program.backdrops[backdrop].kind,
            Class::Object(_) => BackdropKind::Scenery,
        }
    }

    /// What its tileset says of a tile, if that can be read and says anything.
    pub(super) fn details_of(&self, tile: TileRef) -> Option<&'m Tile> {
        self.linked.tileset(tile).ok()??.tile(tile.id)
    }

    /// Its own, or else its tile's.
    pub(super) fn written_class(&self, object: &Object<'m>) -> &'m str {
        match object.tile.and_then(|tile| self.details_of(tile)) {
            Some(tile) if object.class.is_empty() => &tile.class,
            _ => object.class,
        }
    }

    /// An object with no class goes by its name.
    pub(super) fn class_name(&self, object: &Object<'m>) -> &'m str {
        match self.written_class(object) {
            "" => object.name,
            class => class,
        }
    }

    pub(super) fn class_of_object(&self, object: &Object<'m>) -> Option<Class> {
        self.class(self.class_name(object))
    }
}

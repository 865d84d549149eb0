//! An object layer: what each of its objects becomes, and in which order they are drawn.

use super::shapes::GIVE_IT_AN_AREA;
use super::{Class, Mapper, Style};
use fastloop_assets::map::{Object, Outline, Stance, TileRef, WrittenObject};
use fastloop_program::BackdropKind;
use fastloop_syntax::Diagnostic;

pub(super) fn describe(object: &Object<'_>, style: &Style<'_>) -> String {
    match object.id {
        // Objects have had ids since Tiled 0.11.
        0 => format!("the object at {}, {} of {}", object.position.x, object.position.y, style.describe()),
        id => format!("object {id} of {}", style.describe()),
    }
}

impl<'m> Mapper<'m, '_, '_> {
    pub(super) fn place_objects(
        &mut self,
        written: &'m [WrittenObject],
        is_drawn_by_y: bool,
        style: &Style<'_>,
    ) -> Result<(), Diagnostic> {
        let mut instances = Vec::new();
        let mut others = Vec::new();
        for written in written {
            let object = self.linked.object(written);
            if let Some(tile) = object.tile {
                // Its class may be in its tileset.
                self.linked.tileset(tile).map_err(|refusal| self.refused(refusal))?;
            }
            let class = self.class_of_object(&object);
            if let Some(class) = class {
                self.note(class);
            }
            match class {
                Some(Class::Object(id)) => instances.push((object, id)),
                _ => others.push((object, class)),
            }
        }

        let mut drawing_order: Vec<_> = (0..instances.len()).collect();
        if is_drawn_by_y {
            drawing_order.sort_by(|&a, &b| instances[a].0.position.y.total_cmp(&instances[b].0.position.y));
            others.sort_by(|a, b| a.0.position.y.total_cmp(&b.0.position.y));
        }
        // Instances are made in the file's order, as their ids are part of how a game plays. Only their depths differ.
        let first_depth = self.draft.instance_count() + 1;
        let mut depths = vec![None; instances.len()];
        for (rank, &index) in drawing_order.iter().enumerate() {
            if rank != index {
                depths[index] = Some((first_depth + rank) as i32);
            }
        }
        for ((object, id), depth) in instances.iter().zip(depths) {
            self.place_instance(object, *id, depth, &style.of_object(object))?;
        }
        for (object, class) in &others {
            self.place_scenery(object, *class, &style.of_object(object))?;
        }
        Ok(())
    }

    /// An object that is no instance.
    fn place_scenery(&mut self, object: &Object<'m>, own: Option<Class>, style: &Style<'_>) -> Result<(), Diagnostic> {
        let place = describe(object, style);
        let class = own.or(style.class);
        if own.is_none() && (class.is_some() || object.tile.is_some()) {
            self.known_class(object.class, &place);
        }
        match (object.tile, own, class) {
            (Some(tile), ..) => self.place_tile_object(object, tile, class, style)?,
            (None, Some(Class::Backdrop(declared)), _) => self.place_declared_backdrop(object, declared, style)?,
            (None, _, None) if matches!(object.outline, Outline::Text(_)) => {
                let help = "Declare an object with a `text` line, and in Tiled set this one's Class to its name.";
                self.warn(format!("the text of {place}"), help);
                return Ok(());
            }
            (None, _, None) => {
                let name = self.class_name(object);
                let called = if name.is_empty() { String::new() } else { format!(", \"{name}\",") };
                self.warn(format!("{place}{called}"), self.help_for_class(name));
                return Ok(());
            }
            (None, _, Some(class)) => {
                let Some(corners) = object.corners() else {
                    self.warn(format!("{place}, which has no area,"), GIVE_IT_AN_AREA);
                    return Ok(());
                };
                self.place_unseen_shape(object, &corners, class, style)?;
            }
        }
        for (name, value) in &object.properties {
            self.warn_of_property(name, value, &place);
        }
        Ok(())
    }

    fn place_tile_object(
        &mut self,
        object: &Object<'_>,
        tile: TileRef,
        class: Option<Class>,
        style: &Style<'_>,
    ) -> Result<(), Diagnostic> {
        let Some(found) = self.find_tile(tile)? else { return Ok(()) };
        let mut stance = Stance::of_object(found.tileset, found.cutout.size, tile.flips, object);
        stance.corner = stance.corner + style.offset;
        let (corner, stance) = stance.split(found.cutout.size);
        let backdrop =
            self.tile_backdrop(&found, stance, class.unwrap_or(Class::Kind(BackdropKind::Scenery)), style)?;
        self.put_backdrop(backdrop, self.in_level(&Style::PLAIN, corner.into()), None)
    }
}

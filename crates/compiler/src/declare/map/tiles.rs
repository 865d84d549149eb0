//! Tiles and image layers. Each tile becomes a backdrop of its own, once for each way that it is shown.

use super::instances::Settings;
use super::shapes::mask_of;
use super::{Class, Mapper, Style, look_of};
use crate::declare::animations::Reel;
use crate::declare::levels::Stamp;
use fastloop_assets::map::{Cell, Cutout, Gid, Image, RenderOrder, Spot, Stance, Tile, TileRef, Tileset};
use fastloop_assets::{Cause, Pixels, Point, Size};
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{Animation, BackdropId, BackdropKind, Cel};
use fastloop_syntax::{Diagnostic, Name};
use rustc_hash::FxHashMap;

/// All that tells one of a tile's backdrops from another.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Showing {
    tile: TileRef,
    stance: Stance,
    class: Class,
    tint: u32,
    layer: i32,
    opacity: i32,
    parallax: [u64; 2],
}

/// A tile that its tileset has.
pub(super) struct FoundTile<'m> {
    pub tile: TileRef,
    pub tileset: &'m Tileset,
    pub cutout: Cutout,
}

/// What one tile puts in a cell.
enum Filling {
    /// With its top left, from the cell's.
    Backdrop(BackdropId, Point),
    Instance(Stamp),
    Nothing,
}

fn describe(tileset: &Tileset, id: u32) -> String {
    format!("tile {id} of the tileset \"{}\"", tileset.name)
}

impl<'m> Mapper<'m, '_, '_> {
    pub(super) fn place_tiles(&mut self, cells: &[Cell], style: &Style<'_>) -> Result<(), Diagnostic> {
        if style.is_hidden && style.class.is_none() {
            return Ok(());
        }
        if style.plane().has_parallax() && style.class.is_some_and(|class| self.kind_of(class) != BackdropKind::Scenery)
        {
            self.warn(format!("the kind of {}", style.describe()), "A layer with parallax is always scenery.");
        }
        let map = &self.linked.map;
        let origin = self.in_level(style, Spot::default());
        let corner_of = |cell: &Cell, offset: Point| Point {
            x: origin.x.saturating_add(cell.column.saturating_mul(map.cell.width)).saturating_add(offset.x),
            y: origin.y.saturating_add(cell.row.saturating_mul(map.cell.height)).saturating_add(offset.y),
        };
        let is_reordered = map.render_order != RenderOrder::default();
        let mut fillings: FxHashMap<Gid, Filling> = FxHashMap::default();
        let mut held_back = Vec::new();
        // Instances are made row by row whatever the render order, as their ids are part of how a game plays.
        for cell in cells {
            let filling = match fillings.entry(cell.gid) {
                std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
                std::collections::hash_map::Entry::Vacant(new) => new.insert(self.filling(cell.gid, style)?),
            };
            match *filling {
                Filling::Backdrop(backdrop, offset) if is_reordered => held_back.push((cell, backdrop, offset)),
                Filling::Backdrop(backdrop, offset) => self.put_backdrop(backdrop, corner_of(cell, offset), None)?,
                Filling::Instance(ref stamp) => self.put(stamp, corner_of(cell, Point::default()))?,
                Filling::Nothing => {}
            }
        }
        let along = |at: i32, is_backwards: bool| if is_backwards { -i64::from(at) } else { at.into() };
        let RenderOrder { leftwards, upwards } = map.render_order;
        held_back.sort_by_key(|(cell, ..)| (along(cell.row, upwards), along(cell.column, leftwards)));
        for (cell, backdrop, offset) in held_back {
            self.put_backdrop(backdrop, corner_of(cell, offset), None)?;
        }
        Ok(())
    }

    fn filling(&mut self, gid: Gid, style: &Style<'_>) -> Result<Filling, Diagnostic> {
        let tile = self.linked.tile(gid);
        let mut own_class = None;
        if let (Ok(Some(tileset)), Some(details)) = (self.linked.tileset(tile), self.details_of(tile)) {
            let place = describe(tileset, tile.id);
            own_class = self.known_class(&details.class, &place);
            if let Some(Class::Object(object)) = own_class {
                if tile.flips.diagonal {
                    self.warn(format!("the turn of {place}"), "To turn an instance, place it in an object layer.");
                }
                let settings = Settings::of_tile(self.linked, &details.class, Some(details), tile.flips);
                return Ok(Filling::Instance(self.instance(object, settings, style, &place)));
            }
            self.warn_of_properties(&details.properties, &place);
        }
        let class = match style.class {
            Some(layer) if self.kind_of(layer) == BackdropKind::Scenery => layer,
            layer => own_class.or(layer).unwrap_or(Class::Kind(BackdropKind::Obstacle)),
        };
        let Some(found) = self.find_tile(tile)? else { return Ok(Filling::Nothing) };
        let stance = Stance::in_cell(found.tileset, found.cutout.size, tile.flips, self.linked.map.cell);
        let (offset, stance) = stance.split(found.cutout.size);
        Ok(Filling::Backdrop(self.tile_backdrop(&found, stance, class, style)?, offset))
    }

    /// Warns of a tile that is not there.
    pub(super) fn find_tile(&mut self, tile: TileRef) -> Result<Option<FoundTile<'m>>, Diagnostic> {
        let tileset = self.linked.tileset(tile).map_err(|refusal| self.refused(refusal))?;
        let cutout = self.linked.cutout_of_tile(self.declarer.loader, tile).map_err(|refusal| self.refused(refusal))?;
        let what = match (tileset, cutout) {
            (Some(tileset), Some(cutout)) => return Ok(Some(FoundTile { tile, tileset, cutout })),
            (Some(tileset), None) => format!("{}, which that tileset does not have,", describe(tileset, tile.id)),
            (None, _) => format!("tile {}, which is in none of the tilesets,", tile.id),
        };
        self.warn(what, "Has the tileset's image been made smaller? Put the tile back, or erase it from the map.");
        Ok(None)
    }

    pub(super) fn tile_backdrop(
        &mut self,
        found: &FoundTile<'m>,
        stance: Stance,
        class: Class,
        style: &Style<'_>,
    ) -> Result<BackdropId, Diagnostic> {
        let plane = style.plane();
        let showing = Showing {
            tile: found.tile,
            stance,
            class,
            tint: style.tint,
            layer: plane.layer,
            opacity: plane.opacity,
            parallax: [plane.parallax.0.to_bits(), plane.parallax.1.to_bits()],
        };
        if let Some(&known) = self.tile_backdrops.get(&showing) {
            return Ok(known);
        }
        let name = describe(found.tileset, found.tile.id);
        let picture = look_of(self.draw(&found.cutout, stance, style)?);
        let mut backdrop = self.new_backdrop(name, picture, class, style);
        if let Some(details) = self.details_of(found.tile) {
            if let Some(mask) = self.mask(details, found.cutout.size, stance, &backdrop.name)? {
                let picture = std::mem::replace(&mut backdrop.look, look_of(mask));
                backdrop.appearance.still = Some(Cel { look: picture, offset: Point::ZERO });
            }
            let animation = self.tile_animation(found.tile, details, stance, style, &backdrop.name)?;
            backdrop.appearance.animations.extend(animation);
        }
        let id = self.add_backdrop(backdrop);
        self.tile_backdrops.insert(showing, id);
        Ok(id)
    }

    /// Each frame fills the tile's own box, whatever its size.
    fn tile_animation(
        &mut self,
        tile: TileRef,
        details: &Tile,
        stance: Stance,
        style: &Style<'_>,
        name: &str,
    ) -> Result<Option<Animation>, Diagnostic> {
        let mut reel =
            Reel { name: Name { text: name.to_owned(), span: self.span }, frames: Vec::new(), looping: true };
        for &(id, milliseconds) in &details.animation {
            let Some(frame) = self.find_tile(tile.sibling(id))? else { continue };
            reel.frames.push((self.draw(&frame.cutout, stance, style)?, f64::from(milliseconds) / 1000.0));
            // Tiled stays on a frame that lasts no time.
            if milliseconds == 0 {
                reel.looping = false;
                break;
            }
        }
        if reel.frames.is_empty() {
            return Ok(None);
        }
        self.declarer.animation(reel, |frame| Ok(Cel { look: look_of(frame), offset: Point::ZERO })).map(Some)
    }

    fn draw(&mut self, cutout: &Cutout, stance: Stance, style: &Style<'_>) -> Result<Pixels, Diagnostic> {
        self.checked(stance.size())?;
        if cutout.picture.frames.len() > 1 {
            let help = "In a map, a picture shows its first frame. Use Tiled's Tile Animation Editor.";
            self.warn(format!("the animation within a picture of {}", style.describe()), help);
        }
        for omission in &cutout.picture.omissions {
            self.warn(format!("{}, in a picture of {},", omission.what, style.describe()), omission.help);
        }
        cutout.draw(self.declarer.loader, stance, style.tint).map_err(|refusal| self.refused(refusal))
    }

    /// `None` if none of the tile's collision shapes has an area.
    fn mask(&mut self, tile: &Tile, size: Size, stance: Stance, name: &str) -> Result<Option<Pixels>, Diagnostic> {
        let mut outlines = Vec::new();
        for shape in tile.collision() {
            match shape.corners() {
                Some(corners) => outlines.push(corners),
                None => self.warn(format!("a collision shape of {name}"), super::shapes::GIVE_IT_AN_AREA),
            }
        }
        if outlines.is_empty() {
            return Ok(None);
        }
        let draw = || {
            let mask = mask_of(&outlines, size);
            stance.draw(size, |x, y| mask.at(x, y))
        };
        let mask = self.declarer.loader.drawn((&outlines, size, stance), stance.size(), draw);
        mask.map(Some).map_err(|refusal| self.refused(refusal))
    }

    pub(super) fn place_image(
        &mut self,
        image: &Image,
        repeats: [bool; 2],
        style: &Style<'_>,
    ) -> Result<(), Diagnostic> {
        if style.is_hidden {
            return Ok(());
        }
        let cutout = match self.linked.cutout_of_layer(self.declarer.loader, image) {
            Ok(cutout) => cutout,
            // It is often a sketch that stayed on someone else's computer, and the game plays the same without it.
            Err(refusal) if refusal.cause == Cause::Unreadable => {
                self.warn(format!("{} ({})", style.describe(), refusal.message), refusal.help);
                return Ok(());
            }
            Err(refusal) => return Err(self.refused(refusal)),
        };
        let look = look_of(self.draw(&cutout, Stance::plain(cutout.size), style)?);
        let mut corner = self.in_level(style, Spot::default());
        let mut size = cutout.size;
        let screen = self.declarer.declared.program.screen;
        // Repeats reach as far as the view can.
        let reach = |own: i32, level: i32, screen: i32, parallax: f64| {
            ((f64::from(level) * parallax.max(1.0)) as i32).saturating_add(screen + own).min(LEVEL_SIDE)
        };
        if repeats[0] {
            corner.x = corner.x.rem_euclid(size.width) - size.width;
            size.width = reach(size.width, self.size.width, screen.width, style.parallax.0);
        }
        if repeats[1] {
            corner.y = corner.y.rem_euclid(size.height) - size.height;
            size.height = reach(size.height, self.size.height, screen.height, style.parallax.1);
        }
        let backdrop = self.new_backdrop(style.name.to_owned(), look, Class::Kind(BackdropKind::Scenery), style);
        let backdrop = self.add_backdrop(backdrop);
        self.put_backdrop(backdrop, corner, Some(size))
    }
}

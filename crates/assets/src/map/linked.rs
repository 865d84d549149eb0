//! A map together with the files that it names.

use super::objects::Template;
use super::project::{self, Project};
use super::tileset::{ImageSource, TilesetSource, TilesetUse};
use super::{Flips, Gid, Image, Map, NO_TINT, Object, Properties, Stance, Tileset, WrittenObject};
use crate::{Cause, Loader, Picture, Pixels, Refusal};
use crate::{Point, Size};
use fastloop_host::relative_to;
use fastloop_program::multiply_colours;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct LinkedMap {
    pub map: Arc<Map>,
    /// Why the classes of its project could not be read.
    pub project_refusal: Option<Refusal>,
    path: PathBuf,
    /// The map's own, and then those of its templates.
    tilesets: Vec<LinkedTileset>,
    /// Each of the map's first gids with the index of its tileset, rising.
    first_gids: Vec<(u32, usize)>,
    templates: FxHashMap<String, (Arc<Template>, Option<TileRef>)>,
    projects: Vec<Arc<Project>>,
}

struct LinkedTileset {
    /// One that cannot be read matters only if a tile of it is used.
    tileset: Result<Arc<Tileset>, Refusal>,
    /// The file that its paths count from.
    path: PathBuf,
}

/// One tile of one of a map's tilesets, flipped in some way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileRef {
    /// `None` for a gid that is below those of all the tilesets.
    tileset: Option<usize>,
    pub id: u32,
    pub flips: Flips,
}

/// The part of a picture that a tile or an image layer shows.
pub struct Cutout {
    pub picture: Arc<Picture>,
    pub size: Size,
    corner: Point,
    clear: Option<u32>,
}

impl LinkedMap {
    pub fn open(loader: &mut Loader<'_>, path: &Path) -> Result<LinkedMap, Refusal> {
        let map: Arc<Map> = loader.load(path)?;
        let (projects, project_refusal) = match project::find(loader, path) {
            Ok(projects) => (projects, None),
            Err(refusal) => (Vec::new(), Some(refusal)),
        };
        let mut linked = LinkedMap {
            map: map.clone(),
            project_refusal,
            path: path.to_owned(),
            tilesets: Vec::new(),
            first_gids: Vec::new(),
            templates: FxHashMap::default(),
            projects,
        };
        for listed in &map.tilesets {
            let index = linked.link_tileset(loader, path, listed);
            linked.first_gids.push((listed.first_gid, index));
        }
        linked.first_gids.sort_unstable();
        for written in &map.templates {
            let path = relative_to(path, written, loader.files());
            let template: Arc<Template> = loader.load(&path).map_err(|refusal| named_in(&linked.path, refusal))?;
            let mut tile = None;
            if let (Some(gid), Some(listed)) = (template.object.gid, &template.tileset) {
                let index = linked.link_tileset(loader, &path, listed);
                tile = Some(TileRef::of(gid, &[(listed.first_gid, index)]));
            }
            linked.templates.insert(written.clone(), (template, tile));
        }
        Ok(linked)
    }

    fn link_tileset(&mut self, loader: &mut Loader<'_>, from: &Path, listed: &TilesetUse) -> usize {
        self.tilesets.push(match &listed.source {
            TilesetSource::Embedded(tileset) => LinkedTileset { tileset: Ok(tileset.clone()), path: from.to_owned() },
            TilesetSource::File(written) => {
                let path = relative_to(from, written, loader.files());
                LinkedTileset { tileset: loader.load(&path).map_err(|refusal| named_in(from, refusal)), path }
            }
        });
        self.tilesets.len() - 1
    }

    pub fn tile(&self, gid: Gid) -> TileRef {
        TileRef::of(gid, &self.first_gids)
    }

    /// `None` if the tile belongs to none.
    pub fn tileset(&self, tile: TileRef) -> Result<Option<&Tileset>, Refusal> {
        match tile.tileset.map(|index| &self.tilesets[index].tileset) {
            None => Ok(None),
            Some(Ok(tileset)) => Ok(Some(tileset)),
            Some(Err(refusal)) => Err(refusal.clone()),
        }
    }

    /// `written` is one of this map's objects.
    pub fn object<'a>(&'a self, written: &'a WrittenObject) -> Object<'a> {
        let own_tile = written.gid.map(|gid| self.tile(gid));
        match written.template.as_ref().map(|path| &self.templates[path]) {
            Some((template, tile)) => written.with(Some(&template.object), own_tile.or(*tile)),
            None => written.with(None, own_tile),
        }
    }

    /// The properties that the map's project gives all that is of this class.
    pub fn class_defaults(&self, class: &str) -> Option<&Properties> {
        self.projects.iter().find_map(|project| project.classes.get(class))
    }

    /// `None` if its tileset has no such tile.
    pub fn cutout_of_tile(&self, loader: &mut Loader<'_>, tile: TileRef) -> Result<Option<Cutout>, Refusal> {
        let (Some(tileset), Some(index)) = (self.tileset(tile)?, tile.tileset) else { return Ok(None) };
        let from = &self.tilesets[index].path;
        if let Some(own) = tileset.tile(tile.id)
            && let Some(image) = &own.image
        {
            let whole = Cutout::whole(loader, from, image)?;
            let Some((corner, size)) = own.part else { return Ok(Some(whole)) };
            return Ok(Some(Cutout { corner, size, ..whole }));
        }
        let Some(image) = &tileset.image else { return Ok(None) };
        let whole = Cutout::whole(loader, from, image)?;
        Ok(tileset.corner_of(tile.id, whole.size).map(|corner| Cutout { corner, size: tileset.tile_size, ..whole }))
    }

    /// `image` is that of one of this map's image layers.
    pub fn cutout_of_layer(&self, loader: &mut Loader<'_>, image: &Image) -> Result<Cutout, Refusal> {
        Cutout::whole(loader, &self.path, image)
    }
}

/// A file that cannot be found is named by a file of Tiled's, not by the sheet, so that is where to mend its path.
fn named_in(from: &Path, refusal: Refusal) -> Refusal {
    if refusal.cause != Cause::Unreadable {
        return refusal;
    }
    Refusal {
        message: format!("{} needs another file: {}", from.display(), refusal.message),
        help: "Put a copy there, with the same capitals, or open the map in Tiled and choose where the file is now.",
        ..refusal
    }
}

impl TileRef {
    fn of(gid: Gid, first_gids: &[(u32, usize)]) -> TileRef {
        let below = &first_gids[..first_gids.partition_point(|&(first, _)| first <= gid.number())];
        match below.last() {
            Some(&(first, index)) => TileRef { tileset: Some(index), id: gid.number() - first, flips: gid.flips() },
            None => TileRef { tileset: None, id: gid.number(), flips: gid.flips() },
        }
    }

    /// Another tile of its tileset, flipped in the same way.
    pub fn sibling(self, id: u32) -> TileRef {
        TileRef { id, ..self }
    }
}

impl Cutout {
    fn whole(loader: &mut Loader<'_>, from: &Path, image: &Image) -> Result<Cutout, Refusal> {
        let picture = match &image.source {
            ImageSource::File(written) => loader.picture(from, written).map_err(|refusal| named_in(from, refusal))?,
            ImageSource::Embedded(bytes, fingerprint) => loader.embedded_picture(from, bytes, *fingerprint)?,
        };
        Ok(Cutout { size: picture.size(), picture, corner: Point { x: 0, y: 0 }, clear: image.clear })
    }

    /// With the see-through colour taken out, and a layer's tint put in.
    pub fn draw(&self, loader: &mut Loader<'_>, stance: Stance, tint: u32) -> Result<Pixels, Refusal> {
        let whole = &self.picture.frames[0];
        let is_all = self.size == whole.size && self.corner == Point { x: 0, y: 0 };
        if is_all && stance == Stance::plain(self.size) && self.clear.is_none() && tint == NO_TINT {
            return Ok(whole.clone());
        }
        let pixel = |x: i32, y: i32| {
            // A tile's part may reach past an image that has since been made smaller.
            let (x, y) = (self.corner.x.saturating_add(x), self.corner.y.saturating_add(y));
            let colour = if x < whole.size.width && y < whole.size.height { whole.at(x, y) } else { 0 };
            if Some(colour & 0xff_ffff) == self.clear { 0 } else { tinted(colour, tint) }
        };
        let recipe = (self.picture.fingerprint, self.corner, self.size, self.clear, stance, tint);
        loader.drawn(recipe, stance.size(), || stance.draw(self.size, pixel))
    }
}

/// Tiled tints a pixel as if it lay on white, so the more see-through it is, the nearer it comes to the tint itself.
fn tinted(colour: u32, tint: u32) -> u32 {
    if tint == NO_TINT || colour == 0 {
        return colour;
    }
    let [alpha, red, green, blue] = colour.to_be_bytes();
    let on_white = |part: u8| 255 - ((255 - u32::from(part)) * u32::from(alpha) / 255) as u8;
    multiply_colours(u32::from_be_bytes([alpha, on_white(red), on_white(green), on_white(blue)]), tint)
}

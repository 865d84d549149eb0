//! Tiles and image layers. Each tile becomes a backdrop of its own, once for each way that it is flipped.

use super::objects::{corners, own_properties};
use super::{Class, Mapper, Style};
use crate::declare::animations::Reel;
use crate::declare::levels::Stamp;
use crate::declare::looks::scaled;
use crate::declare::pictures::Pixels;
use fastloop_program::limits::LEVEL_SIDE;
use fastloop_program::{Appearance, Backdrop, BackdropId, BackdropKind, Frame, Look, Paint, Shape};
use fastloop_syntax::{Diagnostic, DiagnosticCode, Name};
use rustc_hash::FxHashMap;
use tiled::{LayerTileData, Tileset};

/// A collision shape's corners are kept to this fraction of a pixel.
const FINENESS: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Flips {
    pub across: bool,
    pub down: bool,
    pub diagonal: bool,
}

/// What one tile puts in a cell.
enum Filling {
    Backdrop(BackdropId),
    Instance(Stamp),
    Nothing,
}

impl Flips {
    /// Tiled swaps the axes first, and mirrors after.
    fn apply(self, pixels: &Pixels) -> Pixels {
        let size = if self.diagonal { (pixels.size.1, pixels.size.0) } else { pixels.size };
        Pixels::from_fn(size, |x, y| {
            let (x, y) = (if self.across { size.0 - 1 - x } else { x }, if self.down { size.1 - 1 - y } else { y });
            if self.diagonal { pixels.at(y, x) } else { pixels.at(x, y) }
        })
    }
}

pub(super) fn describe(tileset: &Tileset, id: u32) -> String {
    format!("tile {id} of the tileset \"{}\"", tileset.name)
}

impl Mapper<'_, '_> {
    pub(super) fn place_tiles(
        &mut self,
        cells: Vec<((i32, i32), LayerTileData)>,
        style: &Style,
    ) -> Result<(), Diagnostic> {
        if style.is_hidden && style.class.is_none() {
            return Ok(());
        }
        if style.plane().has_parallax() && style.class.is_some_and(|class| self.kind_of(class) != BackdropKind::Scenery)
        {
            self.warn(format!("the kind of the layer \"{}\"", style.name), "A layer with parallax is always scenery.");
        }
        let (map, mut fillings) = (self.map, FxHashMap::default());
        for ((row, column), cell) in cells {
            let flips = Flips { across: cell.flip_h, down: cell.flip_v, diagonal: cell.flip_d };
            let tileset = &map.tilesets()[cell.tileset_index()];
            let filling = match fillings.entry((cell.tileset_index(), cell.id(), flips)) {
                std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
                std::collections::hash_map::Entry::Vacant(new) => {
                    new.insert(self.filling(tileset, cell.id(), flips, style)?)
                }
            };
            let (left, top) =
                (f64::from(column) * f64::from(map.tile_width), f64::from(row) * f64::from(map.tile_height));
            match filling {
                // A tile that is larger than its cell stands on the cell's bottom left.
                &mut Filling::Backdrop(backdrop) => {
                    self.put_tile(backdrop, tileset, (left, top + f64::from(map.tile_height)), style)?
                }
                Filling::Instance(stamp) => {
                    let at = self.in_level(style, (left, top));
                    self.declarer.put(self.draft, stamp, at, self.span)?;
                }
                Filling::Nothing => {}
            }
        }
        Ok(())
    }

    pub(super) fn put_tile(
        &mut self,
        backdrop: BackdropId,
        tileset: &Tileset,
        (left, bottom): (f64, f64),
        style: &Style,
    ) -> Result<(), Diagnostic> {
        let height = self.declarer.declared.program.backdrops[backdrop as usize].look.height;
        let corner = (left + f64::from(tileset.offset_x), bottom + f64::from(tileset.offset_y) - f64::from(height));
        self.put_backdrop(backdrop, self.in_level(style, corner), None)
    }

    fn filling(&mut self, tileset: &Tileset, id: u32, flips: Flips, style: &Style) -> Result<Filling, Diagnostic> {
        let place = describe(tileset, id);
        let Some(tile) = tileset.get_tile(id) else {
            self.warn(
                format!("{place}, which that tileset does not have,"),
                "Erase it from the map, or mend the tileset.",
            );
            return Ok(Filling::Nothing);
        };
        let class = match (self.known_class(tile.user_type.as_deref().unwrap_or(""), &place), style.class) {
            (Some(Class::Object(object)), _) => {
                if flips.diagonal {
                    self.warn(format!("the turn of {place}"), "To turn an instance, place it in an object layer.");
                }
                let properties = own_properties(&tile.properties, (flips.across, flips.down));
                return Ok(Filling::Instance(self.instance(object, properties, &place)));
            }
            (_, Some(layer)) if self.kind_of(layer) == BackdropKind::Scenery => layer,
            (own, layer) => own.or(layer).unwrap_or(Class::Kind(BackdropKind::Obstacle)),
        };
        self.warn_of_properties(&tile.properties, &place, &[]);
        self.tile_backdrop(tileset, id, flips, class, style).map(Filling::Backdrop)
    }

    pub(super) fn kind_of(&self, class: Class) -> BackdropKind {
        match class {
            Class::Kind(kind) => kind,
            Class::Backdrop(backdrop) => self.declarer.declared.program.backdrops[backdrop as usize].kind,
            Class::Object(_) => BackdropKind::Scenery,
        }
    }

    pub(super) fn add_backdrop(
        &mut self,
        name: String,
        look: Look,
        appearance: Appearance,
        class: Class,
        style: &Style,
    ) -> BackdropId {
        let plane = style.plane();
        let kind = if plane.has_parallax() { BackdropKind::Scenery } else { self.kind_of(class) };
        let counts_as = if let Class::Backdrop(declared) = class { Some(declared) } else { None };
        let backdrops = &mut self.declarer.declared.program.backdrops;
        backdrops.push(Backdrop { name, look, kind, appearance, plane, counts_as });
        backdrops.len() as BackdropId - 1
    }

    pub(super) fn tile_backdrop(
        &mut self,
        tileset: &Tileset,
        id: u32,
        flips: Flips,
        class: Class,
        style: &Style,
    ) -> Result<BackdropId, Diagnostic> {
        let (span, name, tile) = (self.span, describe(tileset, id), tileset.get_tile(id));
        let (pixels, mut appearance) = (self.tile_pixels(tileset, id, style)?, Appearance::default());
        let mut look = scaled(flips.apply(&pixels), 1, span)?;
        if let Some(mask) =
            tile.as_ref().and_then(|tile| self.mask(tile.collision.as_ref()?.object_data(), pixels.size, &name))
        {
            self.declarer.pictures.reserve(mask.size, 1, span)?;
            let picture = std::mem::replace(&mut look, scaled(flips.apply(&mask), 1, span)?);
            appearance.still = Some(Frame { look: picture, offset: (0, 0) });
        }
        let mut frames = Vec::new();
        for frame in tile.iter().flat_map(|tile| tile.animation.iter().flatten()) {
            frames.push((
                flips.apply(&self.tile_pixels(tileset, frame.tile_id, style)?),
                f64::from(frame.duration) / 1000.0,
            ));
        }
        if !frames.is_empty() {
            let reel = Reel { name: Name { text: name.clone(), span }, frames, looping: true };
            let place =
                |frame: Pixels| Ok(Frame { offset: (0, look.height - frame.size.1), look: scaled(frame, 1, span)? });
            appearance.animations.push(self.declarer.animation(reel, place)?);
        }
        Ok(self.add_backdrop(name, look, appearance, class, style))
    }

    fn tile_pixels(&mut self, tileset: &Tileset, id: u32, style: &Style) -> Result<Pixels, Diagnostic> {
        let (span, tile) = (self.span, tileset.get_tile(id));
        let missing = || {
            Diagnostic::error(
                DiagnosticCode::InvalidMap,
                span,
                format!("{} lies outside its image", describe(tileset, id)),
            )
            .help("Has the image changed its size? Open the tileset in Tiled and save it again.")
        };
        let (image, part) =
            match (&tileset.image, tile.as_ref().and_then(|tile| tile.image.as_ref().zip(tile.image_rect))) {
                (_, Some((image, part))) => (image, [part.x, part.y, part.width, part.height].map(i128::from)),
                (Some(image), _) if tileset.columns > 0 => {
                    let start = |cell: u32, side: u32| {
                        i128::from(tileset.margin) + i128::from(cell) * (i128::from(side) + i128::from(tileset.spacing))
                    };
                    let (width, height) = (tileset.tile_width, tileset.tile_height);
                    (
                        image,
                        [
                            start(id % tileset.columns, width),
                            start(id / tileset.columns, height),
                            width.into(),
                            height.into(),
                        ],
                    )
                }
                _ => return Err(missing()),
            };
        let whole = self.declarer.picture_file(&image.source, span)?.frames[0].clone();
        let fits = |start: i128, length: i128, room: i32| start >= 0 && length > 0 && start + length <= room.into();
        if !fits(part[0], part[2], whole.size.0) || !fits(part[1], part[3], whole.size.1) {
            return Err(missing());
        }
        let [left, top, width, height] = part.map(|number| number as i32);
        self.coloured(&whole.part((left, top), (width, height)), image, style)
    }

    /// With the image's see-through colour taken out, and the layer's tint put in.
    fn coloured(&mut self, pixels: &Pixels, image: &tiled::Image, style: &Style) -> Result<Pixels, Diagnostic> {
        self.declarer.pictures.reserve(pixels.size, 1, self.span)?;
        let clear = image.transparent_colour.map(|colour| [colour.red, colour.green, colour.blue]);
        Ok(Pixels::from_fn(pixels.size, |x, y| match pixels.at(x, y).to_be_bytes() {
            [_, colour @ ..] if Some(colour) == clear => 0,
            parts => u32::from_be_bytes(std::array::from_fn(|at| (u32::from(parts[at]) * style.tint[at] / 255) as u8)),
        }))
    }

    /// `None` if none of the shapes has an area.
    fn mask(&mut self, shapes: &[tiled::ObjectData], size: (i32, i32), tile: &str) -> Option<Pixels> {
        let mut cells = None;
        for shape in shapes {
            let Some(corners) = corners(shape) else {
                self.warn(
                    format!("a collision shape of {tile}"),
                    "Draw it as a rectangle, an ellipse, or a polygon of up to 1,000 corners.",
                );
                continue;
            };
            let fine = |at: f64| (at.clamp(-1e5, 1e5) * f64::from(FINENESS)).round() as i32;
            let shape = Shape::Polygon(corners.into_iter().map(|(x, y)| (fine(x), fine(y))).collect());
            let large =
                Look { width: size.0 * FINENESS, height: size.1 * FINENESS, paint: Paint::Shape { shape, colour: 0 } };
            let cells = cells.get_or_insert_with(|| vec![0; (size.0 * size.1) as usize]);
            for (y, row) in (0..).zip(cells.chunks_mut(size.0 as usize)) {
                large.solid_runs(size, y, 0..size.0, |run, _| row[run.start as usize..run.end as usize].fill(u32::MAX));
            }
        }
        cells.map(|cells| Pixels { size, cells: cells.into() })
    }

    pub(super) fn place_image(&mut self, layer: &tiled::ImageLayerData, style: &Style) -> Result<(), Diagnostic> {
        let Some(image) = layer.image.as_ref().filter(|_| !style.is_hidden) else { return Ok(()) };
        let whole = self.declarer.picture_file(&image.source, self.span)?.frames[0].clone();
        let look = scaled(self.coloured(&whole, image, style)?, 1, self.span)?;
        let (corner, screen) = (self.in_level(style, (0.0, 0.0)), self.declarer.declared.program.screen);
        // Repeats reach as far as the view can.
        let stretch = |repeats: bool, start: i32, own: i32, level: i32, screen: i32, parallax: f64| {
            let reach = (f64::from(level) * parallax.max(1.0)) as i32;
            if repeats {
                (start.rem_euclid(own) - own, reach.saturating_add(screen + own).min(LEVEL_SIDE))
            } else {
                (start, own)
            }
        };
        let (left, width) = stretch(layer.repeat_x, corner.0, look.width, self.size.0, screen.0, style.parallax.0);
        let (top, height) = stretch(layer.repeat_y, corner.1, look.height, self.size.1, screen.1, style.parallax.1);
        let scenery = Class::Kind(BackdropKind::Scenery);
        let backdrop = self.add_backdrop(style.name.clone(), look, Appearance::default(), scenery, style);
        self.put_backdrop(backdrop, (left, top), Some((width, height)))
    }
}

//! Putting tiles and things into a level, rubbing them out, and picking them up.

use super::camera::{Camera, area_between, cell_at, cells_under, clipped, pixel_of, points_in, snapped};
use super::palette::Stamp;
use super::pieces::{Kind, Piece, Source};
use super::tools::{Drag, Tool};
use super::{LevelsView, Scene, Work};
use egui::Pos2;
use fastloop_compiler::tiles::Tile;
use fastloop_document::gestures::cells::stroke as cells_between;
use fastloop_document::gestures::rework::{Item, Rework};
use fastloop_program::{Point, Rect as Area, Size};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// A larger rectangle shows only as its outline until it is let go.
pub const MOST_PREVIEWED: usize = 5_000;
/// One click fills no more cells than a level may hold.
const MOST_FILLED: usize = fastloop_program::limits::PLACED_BACKDROPS;

/// A drag of the brush, the rectangle, the fill or the rubber.
pub struct Stroke {
    pub layer: usize,
    /// In pixels.
    pub cell: Size,
    /// The level's cells.
    room: Area,
    rubs: bool,
    first: Point,
    pub last: Point,
    /// Those that a thing is painted in.
    pub cells: FxHashSet<Point>,
    /// The pieces that it rubs out.
    pub rubbed: BTreeSet<usize>,
}

impl Stroke {
    pub fn rectangle(&self) -> Area {
        clipped(area_between(self.first, self.last), self.room)
    }
}

/// The cells that hold what `start` does, and are joined to it by their sides.
fn flood<T: PartialEq>(start: Point, room: Area, at: impl Fn(Point) -> T) -> Vec<Point> {
    if !room.meets(Area::pixel(start)) || room.size().area() > 16 * MOST_FILLED {
        return Vec::new();
    }
    let place = |cell: Point| (cell.y * room.width + cell.x) as usize;
    let (wanted, mut is_seen, mut found) = (at(start), vec![false; room.size().area()], vec![start]);
    is_seen[place(start)] = true;
    let mut next = 0;
    while let Some(&cell) = found.get(next).filter(|_| found.len() + 4 < MOST_FILLED) {
        for side in [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|way| cell + way.into()) {
            if room.meets(Area::pixel(side))
                && !std::mem::replace(&mut is_seen[place(side)], true)
                && at(side) == wanted
            {
                found.push(side);
            }
        }
        next += 1;
    }
    found
}

/// Each cell on the way, wherever the two lie.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let corner = area_between(from, to).corner();
    let inside = |cell: Point| ((cell.x - corner.x) as usize, (cell.y - corner.y) as usize);
    cells_between(inside(from), inside(to)).map(move |(x, y)| corner + Point::new(x as i32, y as i32))
}

impl LevelsView {
    /// Of the grid that the tool works in.
    pub(super) fn cell_size(&self, scene: &Scene) -> Size {
        match &self.palette.tileset {
            Some(tileset) if self.palette.shows_tiles && self.tool != Tool::Select => tileset.size,
            _ => scene.grid,
        }
    }

    /// What things keep to as they are placed and moved.
    pub(super) fn snap(&self, scene: &Scene) -> Size {
        let half = |side: i32| if self.is_free { 1 } else { (side / 2).max(1) };
        Size::new(half(scene.grid.width), half(scene.grid.height))
    }

    pub(super) fn begin_stroke(
        &mut self,
        work: &mut Work<'_, '_>,
        camera: Camera,
        pointer: Pos2,
        rubs: bool,
    ) -> Option<Stroke> {
        let scene = &mut *work.scene;
        if !self.palette.shows_tiles && !rubs {
            // A level has one set of such rows.
            let number = work.level.rows.spots().next().map_or(0, |first| work.level.layer_at(first.line));
            self.layers.choose(scene, scene.layer_numbered(number));
        }
        let layer = self.layers.active;
        let needs_layer = self.palette.shows_tiles || !rubs;
        if needs_layer && !self.layers.is_open(layer) || !rubs && !self.palette.has_ink() {
            return None;
        }
        let cell = self.cell_size(scene);
        let first = cell_at(scene.camera_of_layer(camera, layer).pixel(pointer), cell);
        let room = cells_under(Area::new(Point::ZERO, scene.size), cell);
        let (cells, rubbed) = Default::default();
        let mut stroke = Stroke { layer, cell, room, rubs, first, last: first, cells, rubbed };
        let cells = if self.tool == Tool::Fill { self.cells_to_fill(scene, &stroke) } else { vec![first] };
        self.apply(scene, &mut stroke, cells);
        Some(stroke)
    }

    fn cells_to_fill(&self, scene: &Scene, stroke: &Stroke) -> Vec<Point> {
        if self.palette.shows_tiles {
            let is_in_way =
                |sheet: &&super::sheets::Sheet| sheet.layer == stroke.layer && sheet.tileset.size == stroke.cell;
            let sheets = Vec::from_iter(scene.sheets.iter().filter(is_in_way));
            let top =
                |cell| sheets.iter().map(|sheet| sheet.grid().at(cell)).enumerate().rfind(|it| it.1 != Tile::Empty);
            return flood(stroke.first, stroke.room, top);
        }
        let painted = FxHashMap::from_iter(scene.pieces.iter().filter_map(|piece| match piece.source {
            Source::Cell((x, y), character, _) => Some((Point::new(x as i32, y as i32), character)),
            _ => None,
        }));
        flood(stroke.first, stroke.room, |cell| painted.get(&cell).copied())
    }

    pub(super) fn extend_stroke(
        &self,
        scene: &mut Scene,
        stroke: &mut Stroke,
        camera: Camera,
        pointer: Pos2,
        is_straight: bool,
    ) {
        let mut cell = cell_at(scene.camera_of_layer(camera, stroke.layer).pixel(pointer), stroke.cell);
        // A stroke far outside would only take long.
        cell = Point::new(cell.x.clamp(-64, stroke.room.width + 64), cell.y.clamp(-64, stroke.room.height + 64));
        let is_straight = is_straight && self.tool != Tool::Rectangle;
        if is_straight {
            let way = cell - stroke.first;
            cell = if way.x.abs() > way.y.abs() {
                Point::new(cell.x, stroke.first.y)
            } else {
                Point::new(stroke.first.x, cell.y)
            };
        }
        if self.tool == Tool::Fill || cell == stroke.last {
            return;
        }
        let before = std::mem::replace(&mut stroke.last, cell);
        if self.tool == Tool::Rectangle || is_straight {
            scene.revert_tiles();
            (stroke.cells, stroke.rubbed) = Default::default();
        }
        let cells = match self.tool {
            Tool::Rectangle if stroke.rectangle().size().area() > MOST_PREVIEWED => return,
            Tool::Rectangle => points_in(stroke.rectangle()).collect(),
            _ => line(if is_straight { stroke.first } else { before }, cell).collect(),
        };
        self.apply(scene, stroke, cells);
    }

    fn apply(&self, scene: &mut Scene, stroke: &mut Stroke, mut cells: Vec<Point>) {
        let is_inside = |cell: &Point| stroke.room.meets(Area::pixel(*cell));
        match (self.palette.shows_tiles, stroke.rubs) {
            (true, false) => self.put_tiles(scene, stroke, cells),
            (true, true) => {
                for sheet in scene.sheets.iter_mut().filter(|sheet| sheet.layer == stroke.layer) {
                    for &cell in &cells {
                        let pixels = super::camera::pixels_of(Area::pixel(cell), stroke.cell);
                        points_in(cells_under(pixels, sheet.tileset.size))
                            .for_each(|cell| sheet.set(cell, Tile::Empty));
                    }
                }
            }
            (false, false) => {
                cells.retain(is_inside);
                stroke.cells.extend(cells);
            }
            (false, true) => {
                let cells = FxHashSet::from_iter(cells);
                let own = scene.shift(scene.layers[stroke.layer].parallax);
                for (index, piece) in scene.pieces.iter().enumerate() {
                    let is_hit = match piece.source {
                        Source::Cell((x, y), ..) => cells.contains(&Point::new(x as i32, y as i32)),
                        Source::Line(_) if piece.model.kind != Kind::Picture && self.tool != Tool::Fill => {
                            let middle = pixel_of(piece.bounds().center()) + scene.shift(piece.plane.parallax) - own;
                            cells.contains(&cell_at(middle, stroke.cell))
                        }
                        _ => false,
                    };
                    if is_hit && self.layers.is_open(piece.layer) {
                        stroke.rubbed.insert(index);
                    }
                }
            }
        }
    }

    /// A stamp of many tiles repeats in step with where the stroke began.
    fn put_tiles(&self, scene: &mut Scene, stroke: &Stroke, cells: Vec<Point>) {
        let Some((tileset, stamp)) = self.palette.tiles() else { return };
        let sheet = scene.sheet_for(stroke.layer, tileset);
        let origin = match self.tool {
            Tool::Paint => stamp.around(stroke.first).corner(),
            Tool::Rectangle => area_between(stroke.first, stroke.last).corner(),
            _ => stroke.first,
        };
        let mut put = |cell: Point| {
            let (way, size) = (cell - origin, stamp.size);
            let tile = stamp.grid.at(Point::new(way.x.rem_euclid(size.width), way.y.rem_euclid(size.height)));
            if tile != Tile::Empty && stroke.room.meets(Area::pixel(cell)) {
                sheet.set(cell, tile);
            }
        };
        let mut last_stamp = None;
        for cell in cells {
            if self.tool != Tool::Paint {
                put(cell);
                continue;
            }
            let corner = origin + snapped(cell - stroke.first, stamp.size);
            if last_stamp.replace(corner) != Some(corner) {
                points_in(Area::new(corner, stamp.size)).for_each(&mut put);
            }
        }
    }

    pub(super) fn end_stroke(&mut self, work: &mut Work<'_, '_>, mut stroke: Stroke) {
        let rectangle = stroke.rectangle();
        if self.tool == Tool::Rectangle && rectangle.size().area() > MOST_PREVIEWED {
            self.apply(work.scene, &mut stroke, points_in(rectangle).take(MOST_FILLED).collect());
        }
        match &self.palette.thing {
            Some(thing) if !stroke.cells.is_empty() => {
                let cells = stroke.cells.iter().map(|cell| (cell.x as usize, cell.y as usize));
                let model = work.scene.cast.model(thing);
                let offset = model.map_or(Point::ZERO, |model| model.standing(stroke.cell, &work.scene.cast.program));
                work.desk.edit(work.level.paint(thing, offset, cells, stroke.cell, work.scene.size));
            }
            _ => work.commit(removal(stroke.rubbed.iter().map(|&index| &work.scene.pieces[index]))),
        }
    }

    /// What that press or drag of the Place tool puts down.
    pub(super) fn placing(&self, scene: &mut Scene, camera: Camera, drag: &Drag) -> Option<Piece> {
        let mut piece = scene.piece_of(self.palette.thing.as_ref()?, self.layers.active)?;
        let camera = camera.shifted(scene.shift(piece.plane.parallax));
        let (pixel, step, own) = (camera.pixel(drag.to), self.snap(scene), piece.size);
        if drag.has_moved && !piece.is_object() {
            let (from, to) = (snapped(camera.pixel(drag.from), step), snapped(pixel, step));
            // Along a side that has no length, it keeps its own.
            let length = |from: i32, to: i32, own: i32| if from == to { own } else { (from - to).abs() };
            piece.size = Size::new(length(from.x, to.x, own.width), length(from.y, to.y, own.height));
            piece.at = area_between(from, to).corner();
            return Some(piece);
        }
        let room = if piece.model.is_fixed { scene.cast.program.screen } else { scene.size };
        // What is fixed to the screen would never be seen outside it.
        let on_screen = Point::new(pixel.x.clamp(0, room.width - 1), pixel.y.clamp(0, room.height - 1));
        let pixel = if piece.model.is_fixed { on_screen } else { pixel };
        // A click inside the level puts all of the thing inside it.
        let corner = |at: i32, length: i32, room: i32| match at - length / 2 {
            corner if (0..room).contains(&at) => corner.min(room - length).max(0),
            corner => corner,
        };
        let corner = Point::new(corner(pixel.x, own.width, room.width), corner(pixel.y, own.height, room.height));
        // Its feet keep to the grid, so that it stands on the ground whatever its height.
        let feet = Point::new(0, own.height);
        piece.at = snapped(corner + feet, step) - feet + piece.model.grip;
        if corner.y == 0 {
            piece.at.y = piece.model.grip.y;
        }
        Some(piece)
    }

    pub(super) fn place(&mut self, work: &mut Work<'_, '_>, camera: Camera, drag: &Drag) {
        let Some(piece) = self.placing(work.scene, camera, drag) else { return };
        let mut item = Item::thing(&piece.model.name, piece.at, work.scene.layers[piece.layer].number);
        item.size = (piece.size != piece.model.look.size()).then_some(piece.size);
        self.selection.expect([&item]);
        work.commit(Rework { added: vec![item], ..Rework::default() });
    }

    /// What is under the pointer becomes the brush.
    pub(super) fn pick(&mut self, scene: &Scene, camera: Camera, drag: &Drag) {
        let under = self.piece_at(scene, camera, drag.from).map(|index| &scene.pieces[index]);
        if let Some(piece) = under.filter(|piece| !drag.has_moved && piece.model.kind != Kind::Picture) {
            self.palette.thing = Some(piece.model.name.clone());
            self.layers.choose(scene, piece.layer);
            self.palette.shows_tiles = false;
            return self.take_tool(if matches!(piece.source, Source::Cell(..)) { Tool::Paint } else { Tool::Place });
        }
        let mut sheets = Vec::from_iter(scene.sheets.iter().filter(|sheet| self.layers.is_shown(sheet.layer)));
        sheets.sort_by_key(|sheet| (sheet.layer == self.layers.active, sheet.layer));
        for sheet in sheets.into_iter().rev() {
            let cells = cells_under(drag.area(scene.camera_of_layer(camera, sheet.layer)), sheet.tileset.size);
            let stamp = Stamp::cut(sheet.grid(), clipped(cells, Area::new(Point::ZERO, sheet.grid().size())));
            if stamp.grid.cells().next().is_some() {
                self.palette.take_stamp(sheet.tileset.clone(), stamp);
                self.layers.choose(scene, sheet.layer);
                return self.take_tool(Tool::Paint);
            }
        }
    }
}

pub fn removal<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Rework {
    let mut rework = Rework::default();
    for piece in pieces {
        match piece.source {
            Source::Line(spot) => rework.removed.push(spot),
            Source::Cell(cell, ..) => rework.cells.push((cell, fastloop_document::gestures::cells::EMPTY)),
            Source::Elsewhere => {}
        }
    }
    rework
}

//! Choosing things and tiles in a level, and moving, turning and scaling them.

use super::camera::{
    Camera, cell_at, cells_under, clipped, nearest_pixel, pixels_of, points_in, rect_of, snapped, spot_of,
};
use super::canvas::{corners_of, outline};
use super::painting::{MOST_PREVIEWED, removal};
use super::pieces::{Kind, Piece, Reshape, Source};
use super::scene::Drawn;
use super::tools::{Deed, Drag, Tool};
use super::{LevelsView, Scene, Work};
use crate::theme;
use egui::{CursorIcon, Key, Modifiers, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use fastloop_compiler::tiles::Tile;
use fastloop_document::gestures::cells::EMPTY;
use fastloop_document::gestures::level::Level;
use fastloop_document::gestures::rework::{Item, Rework};
use fastloop_program::{Flips, Point, Rect as Area, Size};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

const HANDLE: f32 = 9.0;
/// From the selection's top to the handle that turns it.
const STALK: f32 = 20.0;
const TURN_STEP: f32 = 15.0;
const SCALE_STEP: f32 = 0.05;
/// With more, only the box around them all is drawn.
const MOST_OUTLINED: usize = 500;

/// A thing's name and position, by which a piece is known again after an edit.
type Mark = (String, Point);

#[derive(Default)]
pub struct Selection {
    /// Their places among the scene's.
    pub pieces: BTreeSet<usize>,
    /// An area of cells, in each of some of the scene's sheets.
    pub tiles: Vec<(usize, Area)>,
    /// A box takes tiles too.
    pub takes_tiles: bool,
    /// What the latest edit should come to.
    expected: Option<Vec<Mark>>,
}

/// A drag of the selection, or of one of its handles.
pub struct Grab {
    handle: Handle,
    /// Around the selection as it was.
    bounds: Rect,
    /// The corner that keeps to the grid.
    corner: Point,
    pub reshape: Option<Reshape>,
    pub copies: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Body,
    /// Clockwise from the top left.
    Corner(usize),
    Turn,
}

impl Selection {
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.tiles.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.tiles.is_empty()
    }

    pub fn of<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Piece> + Clone {
        self.pieces.iter().map(|&index| &scene.pieces[index])
    }

    pub fn marks(&self, scene: &Scene) -> Vec<Mark> {
        self.of(scene).map(|piece| (piece.model.name.clone(), piece.at)).collect()
    }

    pub fn expect<'a>(&mut self, items: impl IntoIterator<Item = &'a Item>) {
        self.expected = Some(items.into_iter().map(|item| (item.name.clone(), item.at)).collect());
    }

    /// Into a new scene. `marks` are those of the old one, which had `count` pieces.
    pub fn follow(&mut self, scene: &Scene, marks: Vec<Mark>, count: usize) {
        self.tiles.retain(|&(sheet, _)| sheet < scene.sheets.len());
        let is_expected = self.expected.is_some();
        let marks = self.expected.take().unwrap_or(marks);
        if marks.is_empty() {
            return self.pieces.clear();
        }
        let mut wanted: FxHashMap<Point, Vec<String>> = FxHashMap::default();
        marks.iter().for_each(|(name, at)| wanted.entry(*at).or_default().push(fastloop_program::name_key(name)));
        // Of two that are alike, it is the one that was selected, or else the newer.
        let old = self.pieces.iter().copied().filter(|&index| count == scene.pieces.len() && index < count);
        let mut found = BTreeSet::new();
        for index in old.chain((0..scene.pieces.len()).rev()) {
            let piece = &scene.pieces[index];
            if let Some(names) = wanted.get_mut(&piece.at).filter(|_| piece.source != Source::Elsewhere)
                && let Some(place) =
                    names.iter().position(|name| *name == fastloop_program::name_key(&piece.model.name))
                && found.insert(index)
            {
                names.swap_remove(place);
            }
        }
        // Otherwise they have just moved, as by an undo.
        if is_expected || found.len() == marks.len() || count != scene.pieces.len() {
            self.pieces = found;
        }
    }

    /// As it shows, so with each plane's parallax.
    pub fn bounds(&self, scene: &Scene) -> Option<Rect> {
        let shifted = |rect: Rect, parallax| rect.translate(spot_of(scene.shift(parallax)).to_vec2());
        let pieces = self.of(scene).map(|piece| shifted(piece.bounds(), piece.plane.parallax));
        let tiles = self.tiles.iter().map(|&(sheet, cells)| {
            let sheet = &scene.sheets[sheet];
            shifted(rect_of(pixels_of(cells, sheet.tileset.size)), scene.layers[sheet.layer].parallax)
        });
        pieces.chain(tiles).reduce(Rect::union)
    }

    /// What it must move by multiples of, if it holds cells.
    pub fn stride(&self, scene: &Scene) -> Option<Size> {
        let painted = self.of(scene).any(|piece| matches!(piece.source, Source::Cell(..))).then_some(scene.grid);
        let tiles = self.tiles.iter().map(|&(sheet, _)| scene.sheets[sheet].tileset.size);
        tiles.chain(painted).reduce(common_multiple)
    }

    /// As much of a move as keeps its cells in the level's rows.
    fn allowed(&self, scene: &Scene, by: Point) -> Point {
        let Some(stride) = self.stride(scene) else { return by };
        let painted = self.of(scene).filter_map(|piece| match piece.source {
            Source::Cell((x, y), ..) => Some(pixels_of(Area::pixel(Point::new(x as i32, y as i32)), scene.grid)),
            _ => None,
        });
        let tiles = self.tiles.iter().map(|&(sheet, cells)| pixels_of(cells, scene.sheets[sheet].tileset.size));
        let least = |at: i32, stride: i32| -(at / stride * stride);
        painted.chain(tiles).fold(snapped(by, stride), |by, area| {
            Point::new(by.x.max(least(area.left, stride.width)), by.y.max(least(area.top, stride.height)))
        })
    }
}

pub fn common_multiple(a: Size, b: Size) -> Size {
    let least =
        |a: i32, b: i32| (1..=b).map(|times| a.saturating_mul(times)).find(|multiple| multiple % b == 0).unwrap_or(a);
    Size::new(least(a.width, b.width), least(a.height, b.height))
}

/// Its line, or the line that would place what is painted.
pub fn item_of(level: &Level<'_>, scene: &Scene, piece: &Piece) -> Option<Item> {
    match piece.source {
        Source::Line(spot) => level.item(spot),
        Source::Cell(_, character, key) => {
            Some(level.lifted(level.keys_of(character).get(key)?, piece.at, scene.layers[piece.layer].number))
        }
        Source::Elsewhere => None,
    }
}

/// Changes each piece's line. One that is painted is lifted off the grid, to have a line of its own.
pub fn reworked<'a>(
    level: &Level<'_>,
    scene: &Scene,
    pieces: impl Iterator<Item = &'a Piece>,
    change: impl Fn(&Piece, &mut Item),
) -> Rework {
    let mut rework = Rework::default();
    for piece in pieces {
        let Some(mut item) = item_of(level, scene, piece) else { continue };
        change(piece, &mut item);
        match piece.source {
            Source::Line(spot) => rework.rewritten.push((spot, item)),
            Source::Cell(cell, ..) => {
                rework.cells.push((cell, EMPTY));
                rework.added.push(item);
            }
            Source::Elsewhere => {}
        }
    }
    rework
}

/// Each piece by the way that `by` gives for it, which for a painted one is in whole cells.
pub fn moved<'a>(
    work: &Work<'_, '_>,
    pieces: impl Iterator<Item = &'a Piece> + Clone,
    by: impl Fn(&Piece) -> Point,
) -> Rework {
    let placed = pieces.clone().filter(|piece| matches!(piece.source, Source::Line(_)));
    let mut rework = reworked(&work.level, work.scene, placed, |piece, item| item.at = item.at + by(piece));
    rework.cells = removal(pieces.clone()).cells;
    for piece in pieces {
        if let Source::Cell((x, y), character, _) = piece.source {
            let to = Point::new(x as i32, y as i32) + cell_at(by(piece), work.scene.grid);
            rework.cells.extend((to.x >= 0 && to.y >= 0).then_some(((to.x as usize, to.y as usize), character)));
        }
    }
    rework
}

/// `by` is in pixels.
pub fn move_tiles(scene: &mut Scene, tiles: &[(usize, Area)], by: Point, copies: bool) {
    for &(sheet, cells) in tiles {
        let sheet = &mut scene.sheets[sheet];
        let lifted = points_in(cells).map(|cell| (cell, sheet.grid().at(cell)));
        let lifted = Vec::from_iter(lifted.filter(|&(_, tile)| tile != Tile::Empty));
        if !copies {
            lifted.iter().for_each(|&(cell, _)| sheet.set(cell, Tile::Empty));
        }
        let by = cell_at(by, sheet.tileset.size);
        lifted.iter().for_each(|&(cell, tile)| sheet.set(cell + by, tile));
    }
}

impl LevelsView {
    /// A picture fills the view, so it is in reach only in the chosen layer.
    fn can_select(&self, piece: &Piece) -> bool {
        let is_in_reach = piece.model.kind != Kind::Picture || piece.layer == self.layers.active;
        is_in_reach && piece.source != Source::Elsewhere && self.layers.is_open(piece.layer)
    }

    /// The one in front, unless it lies over all of a smaller one.
    pub(super) fn piece_at(&self, scene: &Scene, camera: Camera, pointer: Pos2) -> Option<usize> {
        let mut found: Option<usize> = None;
        for &(_, drawn) in scene.order.iter().rev() {
            let Drawn::Piece(index) = drawn else { continue };
            let piece = &scene.pieces[index];
            let is_under = piece.contains(camera.shifted(scene.shift(piece.plane.parallax)).spot(pointer));
            let is_hidden_by = |front: usize| {
                let (front, own) = (scene.pieces[front].bounds(), piece.bounds());
                front.area() > 2.0 * own.area() && front.contains_rect(own)
            };
            if is_under && self.can_select(piece) && found.is_none_or(is_hidden_by) {
                found = Some(index);
            }
        }
        found
    }

    /// With all else that its cell puts down.
    fn select(&mut self, scene: &Scene, index: usize, is_selected: bool) {
        let cell_of = |index: usize| match scene.pieces.get(index)?.source {
            Source::Cell(cell, ..) => Some(cell),
            _ => None,
        };
        let is_with_it = |other: &usize| cell_of(index).is_some() && cell_of(*other) == cell_of(index);
        let others = (0..index).rev().take_while(is_with_it).chain((index + 1..).take_while(is_with_it));
        for index in others.chain([index]) {
            if is_selected {
                self.selection.pieces.insert(index)
            } else {
                self.selection.pieces.remove(&index)
            };
        }
    }

    pub(super) fn select_for_menu(&mut self, scene: &Scene, camera: Camera, pointer: Pos2) {
        if let Some(index) =
            self.piece_at(scene, camera, pointer).filter(|index| !self.selection.pieces.contains(index))
        {
            self.selection.clear();
            self.select(scene, index, true);
        }
    }

    pub(super) fn select_all(&mut self, scene: &Scene) {
        self.take_tool(Tool::Select);
        self.selection.pieces =
            (0..scene.pieces.len()).filter(|&index| self.can_select(&scene.pieces[index])).collect();
        self.select_tiles(scene, |sheet| Area::new(Point::ZERO, scene.sheets[sheet].grid().size()));
    }

    pub(super) fn select_alike(&mut self, scene: &Scene) {
        let names = BTreeSet::from_iter(self.selection.of(scene).map(|piece| piece.model.name.clone()));
        for (index, piece) in scene.pieces.iter().enumerate() {
            if names.contains(&piece.model.name) && self.can_select(piece) {
                self.select(scene, index, true);
            }
        }
    }

    /// `cells_in` gives the cells for each sheet.
    fn select_tiles(&mut self, scene: &Scene, cells_in: impl Fn(usize) -> Area) {
        self.selection.tiles.clear();
        for (index, sheet) in scene.sheets.iter().enumerate().filter(|_| self.selection.takes_tiles) {
            let cells = clipped(cells_in(index), Area::new(Point::ZERO, sheet.grid().size()));
            if self.layers.is_open(sheet.layer) && points_in(cells).any(|cell| sheet.grid().at(cell) != Tile::Empty) {
                self.selection.tiles.push((index, cells));
            }
        }
    }

    pub(super) fn select_box(&mut self, scene: &Scene, camera: Camera, drag: &Drag) {
        for (index, piece) in scene.pieces.iter().enumerate() {
            let area = rect_of(drag.area(camera.shifted(scene.shift(piece.plane.parallax))));
            // A box that is drawn on a large thing is not meant to take it.
            let is_taken = area.intersects(piece.bounds().shrink(0.5)) && !piece.bounds().contains_rect(area);
            if is_taken && self.can_select(piece) {
                self.select(scene, index, true);
            }
        }
        self.select_tiles(scene, |index| {
            let sheet = &scene.sheets[index];
            cells_under(drag.area(scene.camera_of_layer(camera, sheet.layer)), sheet.tileset.size)
        });
    }

    /// Each with its place in the window.
    fn handles(&self, scene: &Scene, frame: Rect) -> Vec<(Handle, Pos2)> {
        if !self.selection.tiles.is_empty() || self.tool != Tool::Select {
            return Vec::new();
        }
        let mut handles = Vec::new();
        if self.selection.of(scene).any(|piece| piece.model.can_turn || !piece.is_object()) {
            handles.extend(
                corners_of(frame).into_iter().enumerate().map(|(index, corner)| (Handle::Corner(index), corner)),
            );
        }
        if self.selection.of(scene).any(|piece| piece.model.can_turn) {
            handles.push((Handle::Turn, frame.center_top() - Vec2::Y * STALK));
        }
        handles
    }

    fn handle_at(&self, scene: &Scene, camera: Camera, pointer: Pos2) -> Option<Handle> {
        let frame = camera.framed(self.selection.bounds(scene)?);
        // A small thing would be all handles.
        if frame.size().min_elem() < 3.0 * HANDLE && frame.shrink(1.0).contains(pointer) {
            return None;
        }
        self.handles(scene, frame)
            .into_iter()
            .find(|(_, at)| (*at - pointer).abs().max_elem() <= HANDLE * 0.7)
            .map(|it| it.0)
    }

    pub(super) fn press(&mut self, scene: &Scene, camera: Camera, pointer: Pos2, adds: bool) -> Option<Deed> {
        let handle = self.handle_at(scene, camera, pointer);
        let under = self.piece_at(scene, camera, pointer);
        let is_on_tiles = !self.selection.tiles.is_empty()
            && self.selection.bounds(scene).is_some_and(|bounds| bounds.contains(camera.spot(pointer)));
        match under {
            _ if handle.is_some() || is_on_tiles && !adds => {}
            Some(index) if adds => {
                self.select(scene, index, !self.selection.pieces.contains(&index));
                return None;
            }
            Some(index) if self.selection.pieces.contains(&index) => {}
            Some(index) => {
                self.selection.clear();
                self.select(scene, index, true);
            }
            None => {
                if !adds {
                    self.selection.clear();
                }
                return Some(Deed::Box);
            }
        }
        let corner = under.map(|index| &scene.pieces[index]).map_or(Point::ZERO, |piece| {
            // An object's feet keep to the grid, so that it stands on the ground whatever its height.
            let feet = if piece.is_object() { piece.bounds().bottom().round() as i32 } else { piece.at.y };
            Point::new(piece.at.x - piece.model.grip.x, feet)
        });
        let (handle, bounds) = (handle.unwrap_or(Handle::Body), self.selection.bounds(scene)?);
        Some(Deed::Grab(Grab { handle, bounds, corner, reshape: None, copies: false }))
    }

    /// `from` and `to` are in the level.
    pub(super) fn pull(&self, scene: &mut Scene, grab: &mut Grab, from: Pos2, to: Pos2, modifiers: Modifiers) {
        let rounded = |number: f32, step: f32| (number / step).round() * step;
        let shift = self.selection.of(scene).next().map_or(Point::ZERO, |piece| scene.shift(piece.plane.parallax));
        let unshifted = |spot: Pos2| spot - spot_of(shift).to_vec2();
        let reshape = match grab.handle {
            Handle::Body => {
                let way = nearest_pixel((to - from).to_pos2());
                let mut by = match self.selection.stride(scene) {
                    Some(_) => self.selection.allowed(scene, way),
                    None => snapped(grab.corner + way, self.snap(scene)) - grab.corner,
                };
                if modifiers.shift {
                    by = if way.x.abs() > way.y.abs() { Point::new(by.x, 0) } else { Point::new(0, by.y) };
                }
                Reshape::Move(by)
            }
            Handle::Turn => {
                let about = grab.bounds.center();
                let degrees = ((to - about).angle() - (from - about).angle()).to_degrees();
                Reshape::Turn {
                    about: unshifted(about),
                    degrees: rounded(degrees, if self.is_free { 1.0 } else { TURN_STEP }),
                }
            }
            Handle::Corner(index) => {
                let corners = corners_of(grab.bounds);
                let (held, about) = (unshifted(corners[index]), unshifted(corners[(index + 2) % 4]));
                let to = spot_of(snapped(nearest_pixel(held + (to - from)), self.snap(scene)));
                let reach = (held - about).abs().max(Vec2::splat(1.0));
                let way = vec2((held.x - about.x).signum(), (held.y - about.y).signum());
                let by = ((to - about) * way).max(Vec2::splat(1.0)) / reach;
                let are_backdrops = self.selection.of(scene).all(|piece| piece.model.kind == Kind::Backdrop);
                let are_upright = self.selection.of(scene).all(|piece| piece.pose.angle == 0.0);
                let stretches = are_upright && are_backdrops != modifiers.shift;
                let even = rounded(by.max_elem(), if self.is_free { 0.01 } else { SCALE_STEP }).max(0.01);
                Reshape::Scale { about, by: if stretches { by } else { Vec2::splat(even) } }
            }
        };
        let copies = modifiers.command && grab.handle == Handle::Body;
        let is_new = grab.reshape.replace(reshape) != Some(reshape);
        let count: usize = self.selection.tiles.iter().map(|(_, cells)| cells.size().area()).sum();
        if let Reshape::Move(by) = reshape
            && (std::mem::replace(&mut grab.copies, copies) != copies || is_new)
            && count <= MOST_PREVIEWED
        {
            scene.revert_tiles();
            move_tiles(scene, &self.selection.tiles, by, copies);
        }
    }

    pub(super) fn let_go(&mut self, work: &mut Work<'_, '_>, grab: Grab, copies: bool) {
        work.scene.revert_tiles();
        match grab.reshape {
            None | Some(Reshape::Move(Point::ZERO)) => {}
            Some(Reshape::Move(by)) if copies => self.duplicate_by(work, by),
            Some(reshape) => self.reshape(work, reshape),
        }
    }

    pub(super) fn reshape(&mut self, work: &mut Work<'_, '_>, reshape: Reshape) {
        let pieces = self.selection.of(work.scene);
        let expected = pieces.clone().map(|piece| (piece.model.name.clone(), piece.reshaped(reshape).at)).collect();
        let rework = match reshape {
            Reshape::Move(by) => moved(work, pieces, |_| by),
            _ => reworked(&work.level, work.scene, pieces, |piece, item| piece.reshaped(reshape).write(piece, item)),
        };
        if let Reshape::Move(by) = reshape {
            self.move_selected_tiles(work.scene, by, false);
        }
        self.selection.expected = Some(expected);
        work.commit(rework);
    }

    pub(super) fn move_selected_tiles(&mut self, scene: &mut Scene, by: Point, copies: bool) {
        move_tiles(scene, &self.selection.tiles, by, copies);
        for (sheet, cells) in &mut self.selection.tiles {
            *cells = cells.moved(cell_at(by, scene.sheets[*sheet].tileset.size));
        }
    }

    /// By a pixel, or with `is_long` by a cell.
    pub(super) fn nudge(&mut self, work: &mut Work<'_, '_>, way: Point, is_long: bool) {
        let step = self.selection.stride(work.scene).unwrap_or(if is_long { work.scene.grid } else { Size::new(1, 1) });
        let by = self.selection.allowed(work.scene, Point::new(way.x * step.width, way.y * step.height));
        if !self.selection.is_empty() {
            self.reshape(work, Reshape::Move(by));
        }
    }

    /// X mirrors across, Y mirrors down, and Z turns a quarter.
    pub(super) fn flip_or_turn(&mut self, work: &mut Work<'_, '_>, key: Key) {
        let Some(bounds) = self.selection.of(work.scene).map(Piece::bounds).reduce(Rect::union) else { return };
        let (about, flips) = (bounds.center(), Flips { x: key == Key::X, y: key == Key::Y });
        self.reshape(
            work,
            if key == Key::Z { Reshape::Turn { about, degrees: 90.0 } } else { Reshape::Flip { about, flips } },
        );
    }

    pub(super) fn delete(&mut self, work: &mut Work<'_, '_>) {
        for &(sheet, cells) in &self.selection.tiles {
            points_in(cells).for_each(|cell| work.scene.sheets[sheet].set(cell, Tile::Empty));
        }
        let rework = removal(self.selection.of(work.scene));
        self.selection.clear();
        work.commit(rework);
    }

    pub(super) fn paint_selection(
        &self,
        ui: &Ui,
        painter: &Painter,
        camera: Camera,
        scene: &Scene,
        pointer: Option<Pos2>,
    ) {
        let Some(bounds) = self.selection.bounds(scene) else { return };
        let colours = theme::colours(ui);
        let grab = if let Some(Drag { deed: Deed::Grab(grab), .. }) = &self.drag { Some(grab) } else { None };
        let reshape = grab.and_then(|grab| grab.reshape);
        if self.selection.pieces.len() <= MOST_OUTLINED {
            for piece in self.selection.of(scene) {
                let corners = reshape.map_or(piece.corners(), |reshape| piece.reshaped(reshape).corners());
                let camera = camera.shifted(scene.shift(piece.plane.parallax));
                outline(painter, colours, corners.map(|corner| camera.point(corner)));
            }
        }
        let frame = match reshape {
            None => camera.framed(bounds),
            Some(Reshape::Move(by)) => camera.shifted(by).framed(bounds),
            Some(Reshape::Turn { degrees, .. }) => return say(ui, painter, pointer, format!("{degrees}°")),
            Some(Reshape::Scale { by, .. }) if by.x == by.y => {
                return say(ui, painter, pointer, format!("× {:.2}", by.x));
            }
            Some(_) => return,
        };
        if !self.selection.tiles.is_empty() || self.selection.pieces.len() > MOST_OUTLINED {
            painter.rect_filled(frame, 0, colours.accent.gamma_multiply(0.12));
        }
        painter.rect_stroke(frame, 0, Stroke::new(1.0, colours.accent), StrokeKind::Middle);
        let edge = Stroke::new(1.0, colours.on_accent);
        for (handle, at) in self.handles(scene, frame).into_iter().filter(|_| reshape.is_none()) {
            if handle == Handle::Turn {
                painter.line_segment([frame.center_top(), at], Stroke::new(1.0, colours.accent));
                painter.circle(at, HANDLE / 2.0, colours.accent, edge);
            } else {
                painter.rect(
                    Rect::from_center_size(at, Vec2::splat(HANDLE - 2.0)),
                    1,
                    colours.accent,
                    edge,
                    StrokeKind::Outside,
                );
            }
        }
        match pointer.and_then(|pointer| self.handle_at(scene, camera, pointer)) {
            Some(Handle::Corner(0 | 2)) => ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe),
            Some(Handle::Corner(_)) => ui.ctx().set_cursor_icon(CursorIcon::ResizeNeSw),
            Some(_) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
            None => {}
        }
    }
}

/// Beside the pointer.
pub fn say(ui: &Ui, painter: &Painter, pointer: Option<Pos2>, words: String) {
    let Some(pointer) = pointer else { return };
    let colours = theme::colours(ui);
    let words = painter.layout_no_wrap(words, theme::bold(ui, theme::SMALL_TEXT), colours.on_accent);
    let corner = pointer + vec2(16.0, 12.0);
    painter.rect_filled(Rect::from_min_size(corner, words.size()).expand(3.0), theme::RADIUS, colours.accent);
    painter.galley(corner, words, colours.on_accent);
}

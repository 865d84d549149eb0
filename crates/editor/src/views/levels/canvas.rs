//! Drawing a level, and what the gesture under way would make of it.

use super::LevelsView;
use super::camera::{Camera, cell_at, clipped, pixels_of, points_in, rect_of};
use super::pieces::Piece;
use super::scene::{Drawn, Scene};
use super::tools::{Deed, Drag, Tool};
use crate::theme::{self, Colours};
use crate::views::pictures::WHOLE_TEXTURE;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Response, Shape, Stroke, StrokeKind, Ui};
use fastloop_compiler::tiles::{Face, Tile};
use fastloop_program::{Point, Rect as Area, Size};
use fastloop_syntax::Openings;

/// A grid with smaller cells than this would hide the level.
const SMALLEST_CELL: f32 = 9.0;
/// Of what is about to be put down, and of what the game does not draw.
const GHOST: f32 = 0.55;
const MOST_GHOST_TILES: usize = 400;

/// Gathers pieces with one texture into one mesh.
struct Batch<'a> {
    painter: &'a Painter,
    camera: Camera,
    mesh: Mesh,
}

impl Batch<'_> {
    /// Gives whether it is in view.
    fn add(&mut self, piece: &Piece, shift: Point, opacity: f32) -> bool {
        let (camera, room) = (self.camera.shifted(shift), self.painter.clip_rect());
        let shown = Rect::from_min_max(camera.spot(room.min), camera.spot(room.max));
        if piece.repeats == [false; 2] && !piece.bounds().intersects(shown) {
            return false;
        }
        if self.mesh.texture_id != piece.texture {
            self.flush();
            self.mesh.texture_id = piece.texture;
        }
        piece.add_to(&mut self.mesh, camera, shown, Color32::WHITE.gamma_multiply(opacity));
        true
    }

    fn flush(&mut self) {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
    }
}

/// A line that shows on any ground.
pub fn outline(painter: &Painter, colours: &Colours, corners: [Pos2; 4]) {
    for pen in [Stroke::new(3.0, colours.on_accent), Stroke::new(1.5, colours.accent)] {
        painter.add(Shape::closed_line(corners.to_vec(), pen));
    }
}

pub fn corners_of(rect: Rect) -> [Pos2; 4] {
    [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
}

impl LevelsView {
    pub(super) fn paint(&self, ui: &Ui, response: &Response, camera: Camera, scene: &mut Scene) {
        let (painter, colours) = (&ui.painter_at(response.rect), theme::colours(ui));
        let inside = camera.rect(Area::new(Point::ZERO, scene.size));
        painter.rect_filled(response.rect, 0, colours.canvas);
        painter.rect_filled(inside.intersect(response.rect), 0, theme::rgb(scene.cast.program.background));
        let marked = self.paint_contents(painter, camera, scene);

        let room = response.rect;
        let (above, below) = (room.with_max_y(inside.top()), room.with_min_y(inside.bottom()));
        let beside = room.with_min_y(inside.top()).with_max_y(inside.bottom());
        for outside in [above, below, beside.with_max_x(inside.left()), beside.with_min_x(inside.right())] {
            if outside.is_positive() {
                painter.rect_filled(outside, 0, colours.canvas.gamma_multiply(0.85));
            }
        }
        painter.rect_stroke(inside, 0, Stroke::new(1.0, colours.weak), StrokeKind::Outside);
        if !self.hides_grid {
            let cell = self.cell_size(scene);
            paint_grid(&painter.with_clip_rect(inside), scene.camera_of_layer(camera, self.layers.active), cell);
        }
        for piece in &marked {
            mark(painter, colours, camera.shifted(scene.shift(piece.plane.parallax)), piece);
        }
        self.paint_selection(ui, painter, camera, scene, response.hover_pos());
        match (&self.drag, response.hover_pos()) {
            (Some(drag), _) => self.paint_gesture(painter, colours, camera, scene, drag),
            (None, Some(pointer)) => self.paint_cursor(painter, colours, camera, scene, pointer),
            (None, None) => {}
        }
    }

    /// Gives the pieces in view that have a path, or that could not otherwise be seen.
    fn paint_contents(&self, painter: &Painter, camera: Camera, scene: &mut Scene) -> Vec<Piece> {
        let mut batch = Batch { painter, camera, mesh: Mesh::default() };
        let mut marked = Vec::new();
        let (reshape, rubbed) = match self.drag.as_ref().map(|drag| &drag.deed) {
            Some(Deed::Grab(grab)) => (grab.reshape.map(|reshape| (reshape, grab.copies)), None),
            Some(Deed::Stroke(stroke)) => (None, Some(&stroke.rubbed)),
            _ => (None, None),
        };
        for place in 0..scene.order.len() {
            match scene.order[place].1 {
                Drawn::Piece(index) => {
                    let piece = &scene.pieces[index];
                    if !self.layers.is_shown(piece.layer) || rubbed.is_some_and(|rubbed| rubbed.contains(&index)) {
                        continue;
                    }
                    let is_unseen = piece.model.is_invisible || piece.plane.opacity == 0;
                    let opacity = if is_unseen { GHOST * GHOST } else { piece.plane.opacity as f32 / 100.0 };
                    let shift = scene.shift(piece.plane.parallax);
                    let reshape = reshape.filter(|_| self.selection.pieces.contains(&index));
                    if reshape.is_some_and(|(_, copies)| copies) {
                        batch.add(piece, shift, opacity);
                    }
                    let reshaped = reshape.map(|(reshape, _)| piece.reshaped(reshape));
                    let piece = reshaped.as_ref().unwrap_or(piece);
                    if batch.add(piece, shift, opacity) && (is_unseen || piece.has_words) || piece.path.is_some() {
                        marked.push(piece.clone());
                    }
                }
                Drawn::Sheet(index) => {
                    let layer = scene.sheets[index].layer;
                    if self.layers.is_shown(layer) {
                        batch.flush();
                        let tint =
                            Color32::WHITE.gamma_multiply(scene.layers[layer].opacity.clamp(0, 100) as f32 / 100.0);
                        let camera = scene.camera_of_layer(camera, layer);
                        scene.sheets[index].paint(painter, camera, tint);
                    }
                }
                Drawn::Mapped(index) => {
                    batch.flush();
                    let camera = camera.shifted(scene.shift(scene.mapped[index].plane.parallax));
                    scene.mapped[index].paint(painter, camera);
                }
            }
        }
        batch.flush();
        marked
    }

    fn paint_gesture(&self, painter: &Painter, colours: &Colours, camera: Camera, scene: &mut Scene, drag: &Drag) {
        let shade = |rect: Rect| {
            painter.rect_filled(rect, 0, colours.accent.gamma_multiply(0.15));
            outline(painter, colours, corners_of(rect));
        };
        match &drag.deed {
            Deed::Box | Deed::Pick if drag.has_moved => shade(Rect::from_two_pos(drag.from, drag.to)),
            Deed::Place => self.paint_placing(painter, colours, camera, scene, drag),
            Deed::Stroke(stroke) => {
                let own = scene.camera_of_layer(camera, stroke.layer);
                let ghost = self.palette.thing.as_ref().and_then(|name| scene.piece_of(name, stroke.layer));
                if let Some(mut ghost) = ghost.filter(|_| !stroke.cells.is_empty()) {
                    let mut batch = Batch { painter, camera: own, mesh: Mesh::default() };
                    for &cell in &stroke.cells {
                        ghost.at = pixels_of(Area::pixel(cell), stroke.cell).corner()
                            + ghost.model.grip
                            + ghost.model.standing(stroke.cell, &scene.cast.program);
                        batch.add(&ghost, Point::ZERO, 1.0);
                    }
                    batch.flush();
                }
                match self.tool {
                    Tool::Rectangle => shade(own.rect(pixels_of(stroke.rectangle(), stroke.cell))),
                    _ => outline(
                        painter,
                        colours,
                        corners_of(own.rect(pixels_of(Area::pixel(stroke.last), stroke.cell))),
                    ),
                }
            }
            _ => {}
        }
    }

    fn paint_placing(&self, painter: &Painter, colours: &Colours, camera: Camera, scene: &mut Scene, drag: &Drag) {
        let Some(piece) = self.placing(scene, camera, drag) else { return };
        let shift = scene.shift(piece.plane.parallax);
        let mut batch = Batch { painter, camera, mesh: Mesh::default() };
        batch.add(&piece, shift, GHOST);
        batch.flush();
        outline(painter, colours, piece.corners().map(|corner| camera.shifted(shift).point(corner)));
    }

    /// What a press would put down.
    fn paint_cursor(&self, painter: &Painter, colours: &Colours, camera: Camera, scene: &mut Scene, pointer: Pos2) {
        match self.tool {
            Tool::Select | Tool::Play => return,
            Tool::Place => {
                let press = Drag { from: pointer, to: pointer, has_moved: false, deed: Deed::Place };
                return self.paint_placing(painter, colours, camera, scene, &press);
            }
            _ => {}
        }
        let (camera, cell) = (scene.camera_of_layer(camera, self.layers.active), self.cell_size(scene));
        let mut cells = Area::pixel(cell_at(camera.pixel(pointer), cell));
        let puts = matches!(self.tool, Tool::Paint | Tool::Rectangle | Tool::Fill);
        if let Some((tileset, stamp)) = self.palette.tiles().filter(|_| puts) {
            if self.tool == Tool::Paint {
                cells = stamp.around(cells.corner());
            }
            for place in points_in(cells).take(MOST_GHOST_TILES) {
                let face = match stamp.grid.at(place - cells.corner()) {
                    Tile::Plain(number, turn) if tileset.has(number) => Some(Face { quarters: [number; 4], turn }),
                    Tile::Terrain(letter) => tileset.terrain(letter).and_then(|it| it.face_for(Openings(u8::MAX), 0)),
                    _ => None,
                };
                if let Some(face) = face {
                    let texture = scene.cast.textures.of_tile(painter.ctx(), tileset, face);
                    let rect = camera.rect(pixels_of(Area::pixel(place), cell));
                    painter.image(texture, rect, WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(0.75));
                }
            }
        } else if let Some(name) = self.palette.thing.as_ref().filter(|_| puts && !self.palette.shows_tiles)
            && let Some(piece) = scene.piece_of(name, self.layers.active)
        {
            let mut batch = Batch { painter, camera, mesh: Mesh::default() };
            batch.add(
                &Piece {
                    at: pixels_of(cells, cell).corner()
                        + piece.model.grip
                        + piece.model.standing(cell, &scene.cast.program),
                    ..piece
                },
                Point::ZERO,
                GHOST,
            );
            batch.flush();
        }
        outline(painter, colours, corners_of(camera.rect(pixels_of(cells, cell))));
    }
}

fn paint_grid(painter: &Painter, camera: Camera, cell: Size) {
    if (cell.width.min(cell.height) as f32) * camera.zoom < SMALLEST_CELL || !painter.clip_rect().is_positive() {
        return;
    }
    let room = painter.clip_rect();
    let pen = Stroke::new(1.0, Color32::from_rgba_unmultiplied(128, 128, 128, 50));
    let shown = clipped(camera.area(room), Area::new(Point::ZERO, Size::new(i32::MAX, i32::MAX)));
    let (first, shown) = (pixels_of(Area::pixel(cell_at(shown.corner(), cell)), cell), rect_of(shown));
    for x in (first.left..shown.right() as i32).step_by(cell.width as usize) {
        painter.vline(camera.point(Pos2::new(x as f32, 0.0)).x, room.y_range(), pen);
    }
    for y in (first.top..shown.bottom() as i32).step_by(cell.height as usize) {
        painter.hline(room.x_range(), camera.point(Pos2::new(0.0, y as f32)).y, pen);
    }
}

/// Its path, or else its box.
fn mark(painter: &Painter, colours: &Colours, camera: Camera, piece: &Piece) {
    if let Some(path) = &piece.path {
        let start = piece.bounds().center();
        let stops = path.points.iter().map(|&point| start + super::camera::spot_of(point).to_vec2());
        let points = [start].into_iter().chain(stops).chain(path.loops.then_some(start)).map(|spot| camera.point(spot));
        let points = Vec::from_iter(points);
        points[1..].iter().for_each(|&point| _ = painter.circle_filled(point, 2.5, colours.warning));
        painter.add(Shape::line(points, Stroke::new(1.0, colours.warning.gamma_multiply(0.8))));
    } else {
        let colour = if piece.has_words { colours.weak.gamma_multiply(0.5) } else { colours.warning };
        painter.add(Shape::closed_line(
            piece.corners().map(|corner| camera.point(corner)).to_vec(),
            Stroke::new(1.0, colour),
        ));
    }
}

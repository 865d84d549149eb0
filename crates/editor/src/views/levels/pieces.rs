//! The instances, backdrops and pictures of a level, and how they are moved, turned and scaled.

use super::camera::{Camera, nearest_pixel, spot_of, vec_of};
use super::textures::OVERHANG;
use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2, Rect, TextureId, Vec2, vec2};
use fastloop_document::gestures::cells::Cell;
use fastloop_document::gestures::design::Spot;
use fastloop_document::gestures::rework::Item;
use fastloop_program::limits::{LEVEL_SIDE, PICTURE_SIDE};
use fastloop_program::{Flips, Look, ObjectId, Paint, Plane, Point, Program, Size, Tint};
use std::rc::Rc;

const SIDE_ON_MOVEMENTS: [&str; 2] = ["Platformer", "Runner"];

/// What all the pieces of one thing, or of one file, have in common.
pub struct Model {
    pub name: String,
    pub kind: Kind,
    /// What it shows at the start.
    pub look: Look,
    pub tint: Tint,
    pub plane: Plane,
    /// The top left of the look from the position: as it is, and when it is mirrored each way.
    pub corners: [Point; 2],
    /// The position, from the corner that keeps to the grid.
    pub grip: Point,
    pub is_invisible: bool,
    pub is_fixed: bool,
    /// It has no values of its own that hide `angle` or `scale`.
    pub can_turn: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Object(ObjectId),
    Backdrop,
    Picture,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Line(Spot),
    /// With the cell's character, and the place of its key among those of that character.
    Cell(Cell, char, usize),
    /// It cannot be changed here.
    Elsewhere,
}

#[derive(Clone)]
pub struct Piece {
    pub source: Source,
    pub model: Rc<Model>,
    /// Among the scene's.
    pub layer: usize,
    pub plane: Plane,
    pub at: Point,
    /// An object's is its look's.
    pub size: Size,
    pub pose: Pose,
    pub repeats: [bool; 2],
    pub texture: TextureId,
    /// Its texture has words, and reaches past its box.
    pub has_words: bool,
    pub path: Option<Rc<Path>>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pose {
    /// Degrees clockwise.
    pub angle: f32,
    pub scale: f32,
    pub stretch: Vec2,
    pub flips: Flips,
}

/// Where a follower of a path goes.
pub struct Path {
    /// From where it starts, which is not among them.
    pub points: Vec<Point>,
    pub loops: bool,
    /// They come from `path points`, and not from `path across` and `path down`.
    pub is_listed: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reshape {
    Move(Point),
    Turn { about: Pos2, degrees: f32 },
    Scale { about: Pos2, by: Vec2 },
    Flip { about: Pos2, flips: Flips },
}

impl Model {
    /// The offset of a new key. A small object goes in the middle of its cell, or on its floor in a game that is seen from
    /// the side. One that is taller than a cell does not reach into the ground.
    pub fn standing(&self, cell: Size, program: &Program) -> Point {
        if !matches!(self.kind, Kind::Object(_)) {
            return Point::ZERO;
        }
        let (across, down) = (cell.width - self.look.width, cell.height - self.look.height);
        let has_gravity = program.subjects.iter().any(|subject| SIDE_ON_MOVEMENTS.contains(&subject.name.as_str()));
        Point::new(across.max(0) / 2, if has_gravity || down < 0 { down } else { down / 2 })
    }
}

impl Pose {
    pub const UPRIGHT: Pose = Pose { angle: 0.0, scale: 1.0, stretch: Vec2::splat(1.0), flips: Flips::NONE };
}

impl Piece {
    pub fn is_object(&self) -> bool {
        matches!(self.model.kind, Kind::Object(_))
    }

    /// Clockwise from the top left, with `margin` around it.
    fn corners_with(&self, margin: f32) -> [Pos2; 4] {
        let Pose { angle, scale, stretch, flips } = self.pose;
        let [plain, mirrored] = self.model.corners;
        let corner = Point::new(if flips.x { mirrored.x } else { plain.x }, if flips.y { mirrored.y } else { plain.y });
        let rect = Rect::from_min_size(spot_of(corner), vec_of(self.size)).expand(margin);
        let turn = if angle == 0.0 { Rot2::IDENTITY } else { Rot2::from_angle(angle.to_radians()) };
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        corners.map(|corner| spot_of(self.at) + turn * (corner.to_vec2() * stretch * scale))
    }

    pub fn corners(&self) -> [Pos2; 4] {
        self.corners_with(0.0)
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_points(&self.corners())
    }

    pub fn contains(&self, spot: Pos2) -> bool {
        let [first, right, _, below] = self.corners();
        let is_along = |side: Vec2, repeats: bool| repeats || (0.0..side.length_sq()).contains(&side.dot(spot - first));
        is_along(right - first, self.repeats[0]) && is_along(below - first, self.repeats[1])
    }

    /// `shown` is the part of the level that is in view.
    pub fn add_to(&self, mesh: &mut Mesh, camera: Camera, shown: Rect, colour: Color32) {
        let mut corners = self.corners_with(if self.has_words { OVERHANG as f32 } else { 0.0 });
        let mut part = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        if !self.is_object() && matches!(self.model.look.paint, Paint::Cells { .. }) {
            let (own, mut rect) = (self.bounds(), self.bounds());
            for axis in (0..2).filter(|&axis| self.repeats[axis]) {
                (rect.min[axis], rect.max[axis]) = (shown.min[axis], shown.max[axis]);
            }
            let one = if self.model.kind == Kind::Picture { own.size() } else { vec_of(self.model.look.size()) };
            part = Rect::from_min_size(((rect.min - own.min) / one).to_pos2(), rect.size() / one);
            corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
        }
        for (axis, is_flipped) in [self.pose.flips.x, self.pose.flips.y].into_iter().enumerate() {
            if is_flipped && !self.has_words {
                (part.min[axis], part.max[axis]) = (part.max[axis], part.min[axis]);
            }
        }
        let first = mesh.vertices.len() as u32;
        let parts = [part.left_top(), part.right_top(), part.right_bottom(), part.left_bottom()];
        let vertex = |(corner, uv)| Vertex { pos: camera.point(corner), uv, color: colour };
        mesh.vertices.extend(corners.into_iter().zip(parts).map(vertex));
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|index| first + index));
    }

    pub fn reshaped(&self, reshape: Reshape) -> Piece {
        let mut piece = self.clone();
        let middle = self.bounds().center();
        let new_middle = match reshape {
            Reshape::Move(by) => return Piece { at: self.at + by, ..piece },
            Reshape::Turn { about, degrees } => {
                if self.model.can_turn {
                    piece.pose.angle = (self.pose.angle + degrees).rem_euclid(360.0);
                }
                about + Rot2::from_angle(degrees.to_radians()) * (middle - about)
            }
            Reshape::Scale { about, by } => {
                match self.model.kind {
                    Kind::Object(_) if !self.model.can_turn => {}
                    Kind::Object(_) if by.x == by.y => piece.pose.scale *= by.x,
                    Kind::Object(_) => piece.pose.stretch = self.pose.stretch * by,
                    Kind::Backdrop | Kind::Picture => {
                        let most = if self.model.kind == Kind::Picture { PICTURE_SIDE } else { LEVEL_SIDE };
                        let size = (vec_of(self.size) * by).round().clamp(Vec2::splat(1.0), Vec2::splat(most as f32));
                        piece.size = Size::new(size.x as i32, size.y as i32);
                    }
                }
                about + (middle - about) * by
            }
            Reshape::Flip { about, flips } => {
                if self.is_object() {
                    piece.pose.flips = Flips { x: self.pose.flips.x != flips.x, y: self.pose.flips.y != flips.y };
                    piece.pose.angle = (-self.pose.angle).rem_euclid(360.0);
                }
                let way = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
                about + (middle - about) * vec2(way(flips.x), way(flips.y))
            }
        };
        piece.at = nearest_pixel(spot_of(piece.at) + (new_middle - piece.bounds().center()));
        piece
    }

    /// Writes in `item` just what differs from `old`.
    pub fn write(&self, old: &Piece, item: &mut Item) {
        item.at = self.at;
        if self.size != old.size {
            item.size = (self.size != self.model.look.size()).then_some(self.size);
        }
        let numbers = |Pose { angle, scale, stretch, flips }: Pose| {
            [angle, scale, stretch.x, stretch.y, flips.x.into(), flips.y.into()]
        };
        let names = ["angle", "scale", "X scale", "Y scale", "X flip", "Y flip"];
        let (new, old, usual) = (numbers(self.pose), numbers(old.pose), numbers(Pose::UPRIGHT));
        for index in (0..names.len()).filter(|&index| new[index] != old[index]) {
            item.set_number(names[index], new[index], usual[index]);
        }
    }
}

//! Icons, drawn as lines on a grid of 16 by 16 so that they are sharp at any scale, and the buttons that bear them.

use crate::theme::ICON;
use Mark::{Dot, Line, Outline, Ring, Solid};
use egui::{Atom, Button, Color32, Painter, Pos2, Rect, Response, Shape, Stroke, Ui, Vec2, vec2};

const GRID_SIDE: f32 = 16.0;
const PEN: f32 = 1.3;
const BUTTON_PADDING: Vec2 = vec2(4.0, 3.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon(pub &'static [Mark]);

/// Points are pairs of X and Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Line(&'static [u8]),
    /// A line that returns to its start.
    Outline(&'static [u8]),
    /// It must be convex.
    Solid(&'static [u8]),
    /// Its centre and its radius.
    Ring(u8, u8, u8),
    Dot(u8, u8, u8),
}

impl Icon {
    /// In the largest square in the middle of `room`.
    pub fn paint(self, painter: &Painter, room: Rect, colour: Color32) {
        let scale = room.size().min_elem() / GRID_SIDE;
        let corner = room.center() - Vec2::splat(GRID_SIDE / 2.0 * scale);
        let at = |x: u8, y: u8| corner + vec2(x.into(), y.into()) * scale;
        let points = |pairs: &[u8]| -> Vec<Pos2> { pairs.chunks(2).map(|pair| at(pair[0], pair[1])).collect() };
        let pen = Stroke::new(PEN * scale, colour);
        for &mark in self.0 {
            painter.add(match mark {
                Line(pairs) => Shape::line(points(pairs), pen),
                Outline(pairs) => Shape::closed_line(points(pairs), pen),
                Solid(pairs) => Shape::convex_polygon(points(pairs), colour, Stroke::NONE),
                Ring(x, y, radius) => Shape::circle_stroke(at(x, y), f32::from(radius) * scale - pen.width / 2.0, pen),
                Dot(x, y, radius) => Shape::circle_filled(at(x, y), f32::from(radius) * scale, colour),
            });
        }
    }

    /// For a button, in the colour of its text.
    pub fn atom(self) -> Atom<'static> {
        Atom::paint(Vec2::splat(ICON), move |ui, place| self.paint(ui.painter(), place.rect, place.fallback_text_color))
    }

    pub fn atom_in(self, colour: Color32) -> Atom<'static> {
        Atom::paint(Vec2::splat(ICON), move |ui, place| self.paint(ui.painter(), place.rect, colour))
    }
}

fn square(ui: &mut Ui, button: Button<'_>, name: &str) -> Response {
    let usual = std::mem::replace(&mut ui.spacing_mut().button_padding, BUTTON_PADDING);
    let response = ui.add(button);
    ui.spacing_mut().button_padding = usual;
    response.accessible_name(name).on_hover_text(name).on_disabled_hover_text(name)
}

/// One of several tools, or a switch.
pub fn tool(ui: &mut Ui, icon: Icon, name: &str, is_chosen: bool) -> Response {
    square(ui, Button::selectable(is_chosen, icon.atom()), name)
}

pub fn button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    square(ui, Button::new(icon.atom()).frame_when_inactive(false), name)
}

pub fn labelled(ui: &mut Ui, icon: Icon, words: &str) -> Response {
    ui.add(Button::new((icon.atom(), words)))
}

pub const POINTER: Icon = Icon(&[Outline(&[4, 2, 13, 9, 8, 10, 5, 14])]);
pub const MOVE: Icon = Icon(&[
    Line(&[8, 2, 8, 14]),
    Line(&[2, 8, 14, 8]),
    Line(&[6, 4, 8, 2, 10, 4]),
    Line(&[6, 12, 8, 14, 10, 12]),
    Line(&[4, 6, 2, 8, 4, 10]),
    Line(&[12, 6, 14, 8, 12, 10]),
]);
pub const TURN: Icon =
    Icon(&[Line(&[13, 10, 11, 13, 8, 14, 5, 13, 3, 10, 3, 7, 5, 4, 8, 3, 11, 4, 13, 6]), Line(&[13, 2, 13, 6, 9, 6])]);
pub const PLACE: Icon =
    Icon(&[Outline(&[6, 2, 10, 2, 9, 8, 13, 9, 13, 11, 3, 11, 3, 9, 7, 8]), Line(&[3, 14, 13, 14])]);
pub const BRUSH: Icon = Icon(&[Outline(&[14, 2, 9, 10, 6, 7]), Solid(&[5, 9, 7, 11, 6, 14, 1, 15, 3, 10])]);
pub const PENCIL: Icon = Icon(&[Outline(&[11, 2, 14, 5, 6, 13, 2, 14, 3, 10]), Line(&[9, 4, 12, 7])]);
pub const RECTANGLE: Icon = Icon(&[Outline(&[2, 4, 14, 4, 14, 12, 2, 12])]);
pub const LINE: Icon = Icon(&[Line(&[3, 13, 13, 3]), Dot(3, 13, 2), Dot(13, 3, 2)]);
pub const FILL: Icon = Icon(&[
    Outline(&[7, 3, 12, 8, 7, 13, 2, 8]),
    Solid(&[2, 8, 12, 8, 7, 13]),
    Line(&[7, 3, 5, 1]),
    Solid(&[14, 10, 15, 13, 14, 14, 13, 13]),
]);
pub const PICKER: Icon =
    Icon(&[Line(&[9, 5, 3, 11, 2, 14, 5, 13, 11, 7]), Line(&[7, 3, 13, 9]), Solid(&[9, 4, 12, 1, 15, 4, 12, 7])]);
pub const RUBBER: Icon =
    Icon(&[Outline(&[9, 2, 14, 7, 8, 13, 5, 13, 2, 9]), Line(&[5, 6, 10, 11]), Line(&[8, 13, 14, 13])]);
pub const TERRAIN: Icon = Icon(&[Outline(&[1, 13, 6, 4, 9, 9, 11, 7, 15, 13])]);
pub const ZOOM_IN: Icon = Icon(&[Ring(7, 7, 6), Line(&[11, 11, 15, 15]), Line(&[4, 7, 10, 7]), Line(&[7, 4, 7, 10])]);
pub const ZOOM_OUT: Icon = Icon(&[Ring(7, 7, 6), Line(&[11, 11, 15, 15]), Line(&[4, 7, 10, 7])]);
pub const FIT: Icon = Icon(&[
    Line(&[2, 6, 2, 2, 6, 2]),
    Line(&[10, 2, 14, 2, 14, 6]),
    Line(&[14, 10, 14, 14, 10, 14]),
    Line(&[6, 14, 2, 14, 2, 10]),
]);
pub const GRID: Icon = Icon(&[
    Outline(&[2, 2, 14, 2, 14, 14, 2, 14]),
    Line(&[6, 2, 6, 14]),
    Line(&[10, 2, 10, 14]),
    Line(&[2, 6, 14, 6]),
    Line(&[2, 10, 14, 10]),
]);
pub const MAGNET: Icon = Icon(&[
    Outline(&[2, 2, 6, 2, 6, 9, 8, 10, 10, 9, 10, 2, 14, 2, 14, 10, 12, 13, 8, 14, 4, 13, 2, 10]),
    Line(&[2, 5, 6, 5]),
    Line(&[10, 5, 14, 5]),
]);
pub const SCREEN: Icon = Icon(&[Outline(&[2, 3, 14, 3, 14, 11, 2, 11]), Line(&[5, 14, 11, 14]), Line(&[8, 11, 8, 14])]);
pub const EYE: Icon = Icon(&[Outline(&[1, 8, 4, 5, 8, 4, 12, 5, 15, 8, 12, 11, 8, 12, 4, 11]), Dot(8, 8, 2)]);
pub const EYE_SHUT: Icon = Icon(&[
    Line(&[1, 6, 4, 9, 8, 10, 12, 9, 15, 6]),
    Line(&[4, 9, 2, 12]),
    Line(&[8, 10, 8, 13]),
    Line(&[12, 9, 14, 12]),
]);
pub const LOCK: Icon = Icon(&[Solid(&[3, 7, 13, 7, 13, 14, 3, 14]), Line(&[5, 7, 5, 4, 7, 2, 9, 2, 11, 4, 11, 7])]);
pub const UNLOCKED: Icon = Icon(&[Outline(&[3, 8, 13, 8, 13, 14, 3, 14]), Line(&[5, 8, 5, 4, 7, 2, 9, 2, 11, 4])]);
pub const UP: Icon = Icon(&[Line(&[4, 10, 8, 6, 12, 10])]);
pub const DOWN: Icon = Icon(&[Line(&[4, 6, 8, 10, 12, 6])]);
pub const LEFT: Icon = Icon(&[Line(&[10, 4, 6, 8, 10, 12])]);
pub const RIGHT: Icon = Icon(&[Line(&[6, 4, 10, 8, 6, 12])]);
pub const PLUS: Icon = Icon(&[Line(&[8, 3, 8, 13]), Line(&[3, 8, 13, 8])]);
pub const CROSS: Icon = Icon(&[Line(&[4, 4, 12, 12]), Line(&[12, 4, 4, 12])]);
pub const BIN: Icon =
    Icon(&[Line(&[2, 4, 14, 4]), Line(&[6, 4, 6, 2, 10, 2, 10, 4]), Line(&[4, 4, 5, 14, 11, 14, 12, 4])]);
pub const COPY: Icon = Icon(&[Outline(&[6, 6, 14, 6, 14, 14, 6, 14]), Line(&[4, 10, 2, 10, 2, 2, 10, 2, 10, 4])]);
pub const FLIP_X: Icon = Icon(&[Solid(&[7, 2, 7, 14, 1, 14]), Outline(&[10, 4, 14, 13, 10, 13])]);
pub const FLIP_Y: Icon = Icon(&[Solid(&[2, 7, 14, 1, 14, 7]), Outline(&[4, 10, 13, 10, 13, 14])]);
pub const PLAY: Icon = Icon(&[Solid(&[4, 2, 14, 8, 4, 14])]);
pub const PAUSE: Icon = Icon(&[Solid(&[4, 3, 7, 3, 7, 13, 4, 13]), Solid(&[9, 3, 12, 3, 12, 13, 9, 13])]);
pub const RESTART: Icon =
    Icon(&[Line(&[3, 10, 5, 13, 8, 14, 11, 13, 13, 10, 13, 7, 11, 4, 8, 3, 5, 4, 3, 6]), Line(&[3, 2, 3, 6, 7, 6])]);
pub const LOOP: Icon = Icon(&[
    Line(&[2, 8, 2, 4, 13, 4]),
    Line(&[11, 2, 13, 4, 11, 6]),
    Line(&[14, 8, 14, 12, 3, 12]),
    Line(&[5, 10, 3, 12, 5, 14]),
]);
pub const ONION: Icon = Icon(&[Ring(6, 8, 5), Dot(11, 8, 4)]);
pub const MASK: Icon = Icon(&[Outline(&[2, 2, 14, 2, 14, 14, 2, 14]), Dot(8, 8, 4)]);
pub const HOT_SPOT: Icon = Icon(&[Ring(8, 8, 5), Line(&[8, 1, 8, 15]), Line(&[1, 8, 15, 8])]);
pub const POINT: Icon = Icon(&[Outline(&[8, 2, 14, 8, 8, 14, 2, 8]), Dot(8, 8, 2)]);
pub const SCISSORS: Icon = Icon(&[Ring(4, 12, 3), Ring(12, 12, 3), Line(&[5, 10, 12, 1]), Line(&[11, 10, 4, 1])]);
pub const PICTURE: Icon = Icon(&[Outline(&[2, 3, 14, 3, 14, 13, 2, 13]), Line(&[2, 12, 6, 7, 11, 13]), Dot(11, 6, 1)]);
pub const SOUND: Icon =
    Icon(&[Outline(&[2, 6, 5, 6, 9, 3, 9, 13, 5, 10, 2, 10]), Line(&[12, 4, 14, 7, 14, 9, 12, 12])]);
pub const FONT: Icon = Icon(&[Line(&[3, 14, 8, 2, 13, 14]), Line(&[5, 10, 11, 10])]);
pub const FOLDER: Icon = Icon(&[Outline(&[2, 3, 6, 3, 8, 5, 14, 5, 14, 13, 2, 13])]);
pub const LINK: Icon = Icon(&[
    Line(&[7, 5, 10, 2, 12, 2, 14, 4, 14, 6, 11, 9]),
    Line(&[9, 11, 6, 14, 4, 14, 2, 12, 2, 10, 5, 7]),
    Line(&[6, 10, 10, 6]),
]);
pub const EVENTS: Icon = Icon(&[Outline(&[9, 1, 3, 9, 7, 9, 7, 15, 13, 7, 9, 7])]);
pub const OBJECT: Icon =
    Icon(&[Outline(&[8, 2, 14, 5, 14, 11, 8, 14, 2, 11, 2, 5]), Line(&[2, 5, 8, 8, 14, 5]), Line(&[8, 8, 8, 14])]);
pub const TEXT: Icon = Icon(&[Line(&[5, 4, 1, 8, 5, 12]), Line(&[11, 4, 15, 8, 11, 12]), Line(&[9, 3, 7, 13])]);
pub const SLIDERS: Icon = Icon(&[Line(&[2, 5, 14, 5]), Line(&[2, 11, 14, 11]), Dot(6, 5, 2), Dot(10, 11, 2)]);
pub const SIDE_PANEL: Icon = Icon(&[Outline(&[1, 3, 15, 3, 15, 13, 1, 13]), Solid(&[9, 3, 15, 3, 15, 13, 9, 13])]);
pub const TRAIL: Icon = Icon(&[Dot(2, 13, 1), Dot(4, 8, 1), Dot(7, 5, 1), Dot(12, 5, 3)]);

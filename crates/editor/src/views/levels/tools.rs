//! What the pointer does to a level.

use super::canvas::Camera;
use super::{LevelsView, Scene, Selected};
use crate::command::RunCommand;
use crate::theme;
use crate::views::fields::Desk;
use crate::views::pictures::drawn;
use crate::views::{surface, take_keys};
use egui::{CursorIcon, Key, PointerButton, Rect, Response, Stroke, StrokeKind, Ui, Vec2};
use fastloop_document::gestures::cells::{Cell, stroke};
use fastloop_document::gestures::design::Spot;
use fastloop_document::gestures::level::Placed;
use fastloop_program::{Point, Rect as Area, Size};

const HANDLE: f32 = 10.0;
/// How far past its edge one stroke can grow a level, in cells.
const MOST_GROWTH: usize = 200;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Place,
    Paint,
    Play,
}

pub const TOOLS: [(Tool, &str, &str); 4] = [
    (
        Tool::Select,
        "Select",
        "Drag a thing to move it, or its corner to stretch it. Drag the sky to pan; the wheel zooms.",
    ),
    (Tool::Place, "Place", "Click to place one. Drag to stretch a backdrop."),
    (Tool::Paint, "Paint", "Drag to paint cells of the grid. The right button rubs out."),
    (Tool::Play, "Play from here", "Click where the player should start."),
];

impl Tool {
    pub fn uses_brush(self) -> bool {
        matches!(self, Tool::Place | Tool::Paint)
    }
}

#[derive(Clone, Copy)]
pub enum Drag {
    /// With the way from the pointer to the thing's position.
    Move(Spot, Point),
    Resize(Spot),
    MoveCell(Cell),
    Stretch(Point),
    Paint(Cell),
    Pan,
}

impl Scene<'_> {
    pub(super) fn size(&self) -> Size {
        self.program.levels[self.id].size
    }

    pub(super) fn area_of(&self, placed: &Placed<'_>) -> Option<Area> {
        let drawn = drawn(self.program, placed.thing)?;
        let size = placed.size.map_or(drawn.own_look().size(), |size| Size::new(size.x, size.y));
        Some(Area::new(placed.position() - drawn.hot_spot, size))
    }

    fn cell_at(&self, pixel: Point) -> Option<Cell> {
        let grid = self.level.grid();
        let level = self.size();
        let column = usize::try_from(pixel.x.div_euclid(grid.width)).ok()?;
        let row = usize::try_from(pixel.y.div_euclid(grid.height)).ok()?;
        let is_near = column < (level.width / grid.width) as usize + MOST_GROWTH
            && row < (level.height / grid.height) as usize + MOST_GROWTH;
        if is_near { Some((column, row)) } else { None }
    }

    fn cell_area(&self, (column, row): Cell) -> Area {
        let Size { width, height } = self.level.grid();
        Area { left: column as i32 * width, top: row as i32 * height, width, height }
    }

    /// Objects lie over painted cells, and those over placed backdrops, of which the smallest is meant.
    fn thing_at(&self, pixel: Point) -> Option<Selected> {
        let mut under = Vec::new();
        for placed in self.level.placed().rev() {
            if let Some(area) = self.area_of(&placed)
                && area.meets(Area::pixel(pixel))
            {
                let is_backdrop = !drawn(self.program, placed.thing)?.is_object;
                under.push((is_backdrop, i64::from(area.width) * i64::from(area.height), placed.spot));
            }
        }
        let painted = self.cell_at(pixel).filter(|&cell| self.level.rows.at(cell).is_some()).map(Selected::Painted);
        match under.into_iter().min_by_key(|&(is_backdrop, area, _)| (is_backdrop, area)) {
            Some((is_backdrop, _, spot)) if !is_backdrop || painted.is_none() => Some(Selected::Placed(spot)),
            _ => painted,
        }
    }

    fn placed(&self, spot: Spot) -> Option<Placed<'_>> {
        self.level.placed().find(|placed| placed.spot == spot)
    }
}

impl LevelsView {
    pub(super) fn hint(&self) -> &'static str {
        match self.brush {
            None if self.tool.uses_brush() => "Choose a thing on the left.",
            _ => TOOLS.iter().find(|entry| entry.0 == self.tool).map_or("", |entry| entry.2),
        }
    }

    pub(super) fn work_on(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        let response = surface(ui, ui.available_size(), "Level picture");
        let camera = self.canvas.steer(ui, &response, scene.size(), matches!(self.drag, Some(Drag::Pan)));
        if let Some(program) = desk.project.program() {
            self.canvas.paint(ui, response.rect, camera, program, scene.id, scene.level.grid());
        }
        let (pressed, released) = ui.input(|input| (input.pointer.any_pressed(), !input.pointer.any_down()));
        let is_middle = ui.input(|input| input.pointer.button_down(PointerButton::Middle));
        let mut outline = self.selected_area(scene);
        let handle = match outline {
            Some(area) if self.can_stretch(scene) => {
                Some(Rect::from_center_size(camera.rect(area).max, Vec2::splat(HANDLE)))
            }
            _ => None,
        };
        if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
            let pixel = camera.pixel(pointer);
            let is_on_handle = handle.is_some_and(|handle| handle.contains(pointer));
            if is_on_handle {
                ui.ctx().set_cursor_icon(CursorIcon::ResizeNwSe);
            }
            if pressed && response.contains_pointer() && !is_middle {
                take_keys(ui);
                self.drag = self.begin(scene, pixel, is_on_handle);
            }
            outline = self.go_on(ui, desk, scene, &response, pixel, released).or(outline);
        }
        if released {
            self.drag = None;
        }
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if is_free && self.tool == Tool::Select && self.drag.is_none() && !ui.ctx().any_popup_open() {
            self.hear_keys(ui, desk, scene);
        }
        mark(ui, response.rect, camera, outline, handle);
    }

    fn selected_area(&self, scene: &Scene<'_>) -> Option<Area> {
        if self.tool != Tool::Select {
            return None;
        }
        match self.selected? {
            Selected::Placed(spot) => scene.area_of(&scene.placed(spot)?),
            Selected::Painted(cell) => Some(scene.cell_area(cell)),
        }
    }

    fn can_stretch(&self, scene: &Scene<'_>) -> bool {
        let Some(Selected::Placed(spot)) = self.selected else { return false };
        scene.placed(spot).and_then(|placed| drawn(scene.program, placed.thing)).is_some_and(|drawn| !drawn.is_object)
    }

    fn begin(&mut self, scene: &Scene<'_>, pixel: Point, is_on_handle: bool) -> Option<Drag> {
        match (self.tool, self.selected) {
            (Tool::Select, Some(Selected::Placed(spot))) if is_on_handle => Some(Drag::Resize(spot)),
            (Tool::Select, _) => {
                self.selected = scene.thing_at(pixel);
                Some(match self.selected {
                    Some(Selected::Placed(spot)) => Drag::Move(spot, scene.placed(spot)?.position() - pixel),
                    Some(Selected::Painted(cell)) => Drag::MoveCell(cell),
                    None => Drag::Pan,
                })
            }
            (Tool::Place, _) => Some(Drag::Stretch(pixel)),
            (Tool::Paint, _) => scene.cell_at(pixel).map(Drag::Paint),
            (Tool::Play, _) => None,
        }
    }

    fn snapped(&self, scene: &Scene<'_>, pixel: Point) -> Point {
        let near = |at: i32, cell: i32| {
            let step = if self.is_free { 1 } else { (cell / 2).max(1) };
            (at + step / 2).div_euclid(step) * step
        };
        let grid = scene.level.grid();
        Point::new(near(pixel.x, grid.width), near(pixel.y, grid.height))
    }

    /// Gives the place to outline.
    fn go_on(
        &mut self,
        ui: &Ui,
        desk: &mut Desk<'_>,
        scene: &Scene<'_>,
        response: &Response,
        pixel: Point,
        released: bool,
    ) -> Option<Area> {
        let level = &scene.level;
        let has_moved = response.dragged() || response.drag_stopped();
        match (self.tool, self.drag) {
            (_, Some(Drag::Move(spot, grip))) if has_moved => {
                let placed = scene.placed(spot)?;
                let hot_spot = drawn(scene.program, placed.thing)?.hot_spot;
                let corner = self.snapped(scene, pixel + grip - hot_spot);
                desk.adjust(placed.move_to(corner + hot_spot));
                None
            }
            (_, Some(Drag::Resize(spot))) if has_moved => {
                let placed = scene.placed(spot)?;
                let reach = self.snapped(scene, pixel) - placed.position();
                desk.adjust(placed.resize(Size::new(reach.x.max(1), reach.y.max(1))));
                None
            }
            (_, Some(Drag::MoveCell(from))) => {
                let to = scene.cell_at(pixel)?;
                if released {
                    desk.edit(level.move_cell(from, to));
                    self.selected = Some(Selected::Painted(to));
                }
                Some(scene.cell_area(to))
            }
            (Tool::Paint, drag) => {
                let cell = scene.cell_at(pixel)?;
                let rubs = response.secondary_clicked()
                    || ui.input(|input| input.pointer.button_down(PointerButton::Secondary));
                let brush = if rubs { None } else { self.brush.as_deref() };
                let paints = brush.is_some() && (!released || response.clicked());
                if let Some(Drag::Paint(from)) = drag
                    && (rubs || paints)
                {
                    desk.adjust(level.paint(brush, stroke(from, cell), scene.size()));
                    self.drag = Some(Drag::Paint(cell));
                }
                Some(scene.cell_area(cell))
            }
            (Tool::Place, drag) => {
                let name = self.brush.as_ref()?;
                let thing = drawn(scene.program, name)?;
                let size = thing.own_look().size();
                // A click inside the level puts all of the thing inside it.
                let corner = |at: i32, length: i32, room: i32| match at - length / 2 {
                    corner if (0..room).contains(&at) => corner.min(room - length).max(0),
                    corner => corner,
                };
                let room = scene.size();
                let corner =
                    Point::new(corner(pixel.x, size.width, room.width), corner(pixel.y, size.height, room.height));
                let stretched = match drag {
                    Some(Drag::Stretch(from)) if has_moved && !thing.is_object => {
                        Some(between(self.snapped(scene, from), self.snapped(scene, pixel), size))
                    }
                    _ => None,
                };
                let area = stretched.unwrap_or(Area::new(self.snapped(scene, corner), size));
                if released && drag.is_some() && !response.secondary_clicked() {
                    let at = area.corner() + thing.hot_spot;
                    desk.edit(level.place(name, at, stretched.map(Area::size)));
                }
                Some(area)
            }
            (Tool::Play, _) if response.clicked() => {
                desk.commands.push(RunCommand::StartLevel(scene.id, Some(pixel)).into());
                None
            }
            _ => None,
        }
    }

    fn hear_keys(&mut self, ui: &Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        let pressed = |key| i32::from(ui.input(|input| input.key_pressed(key)));
        let step = Point::new(
            pressed(Key::ArrowRight) - pressed(Key::ArrowLeft),
            pressed(Key::ArrowDown) - pressed(Key::ArrowUp),
        );
        if pressed(Key::Delete) + pressed(Key::Backspace) > 0 {
            self.remove_selected(desk, scene);
        } else if let Some(Selected::Placed(spot)) = self.selected
            && step != Point::ZERO
            && let Some(placed) = scene.placed(spot)
        {
            desk.edit(placed.move_to(placed.position() + step));
        }
    }

    pub(super) fn remove_selected(&mut self, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        match self.selected.take() {
            Some(Selected::Placed(spot)) if scene.placed(spot).is_some() => desk.edit(desk.design.remove([spot])),
            Some(Selected::Painted(cell)) => desk.edit(scene.level.paint(None, [cell].into_iter(), scene.size())),
            _ => {}
        }
    }
}

/// Along a side that has no length, it keeps its `own`.
fn between(a: Point, b: Point, own: Size) -> Area {
    let width = if a.x == b.x { own.width } else { (a.x - b.x).abs() };
    let height = if a.y == b.y { own.height } else { (a.y - b.y).abs() };
    Area { left: a.x.min(b.x), top: a.y.min(b.y), width, height }
}

fn mark(ui: &Ui, room: Rect, camera: Camera, outline: Option<Area>, handle: Option<Rect>) {
    let painter = ui.painter_at(room);
    let colours = theme::colours(ui);
    if let Some(rect) = outline.map(|area| camera.rect(area)) {
        painter.rect_stroke(rect, 0, Stroke::new(3.0, colours.on_accent), StrokeKind::Outside);
        painter.rect_stroke(rect, 0, Stroke::new(1.5, colours.accent), StrokeKind::Outside);
    }
    if let Some(handle) = handle {
        painter.rect(handle, 1, colours.accent, Stroke::new(1.0, colours.on_accent), StrokeKind::Outside);
    }
}

//! The tools, and what the pointer and the keys do to a level.

use super::camera::{Camera, area_between};
use super::painting::Stroke;
use super::selection::Grab;
use super::{LevelsView, Scene, Work};
use crate::command::RunCommand;
use crate::icons::{self, Icon};
use crate::views::{surface, take_keys};
use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};
use fastloop_program::Point;

/// The pointer has not moved until it is so many points from where it was pressed.
const SLACK: f32 = 4.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Select,
    Place,
    Paint,
    Rectangle,
    Fill,
    Picker,
    Rubber,
    Play,
}

pub struct Entry {
    pub tool: Tool,
    pub icon: Icon,
    pub name: &'static str,
    pub key: Key,
    hint: &'static str,
}

const fn entry(tool: Tool, icon: Icon, name: &'static str, key: Key, hint: &'static str) -> Entry {
    Entry { tool, icon, name, key, hint }
}

#[rustfmt::skip]
pub const TOOLS: [Entry; 8] = [
    entry(Tool::Select, icons::POINTER, "Select", Key::V, "Click, Shift-click or drag a box to select. Ctrl-drag copies, and the right button has a menu."),
    entry(Tool::Place, icons::PLACE, "Place", Key::P, "Click to place one. Drag to stretch a backdrop."),
    entry(Tool::Paint, icons::BRUSH, "Paint", Key::B, "Drag to paint, with Shift for a straight line. The right button rubs out."),
    entry(Tool::Rectangle, icons::RECTANGLE, "Rectangle", Key::R, "Drag to fill a rectangle. The right button rubs one out."),
    entry(Tool::Fill, icons::FILL, "Fill", Key::F, "Click to fill the cells that are alike and touch. The right button empties them."),
    entry(Tool::Picker, icons::PICKER, "Picker", Key::I, "Click a tile or a thing to paint with it. Drag to pick many tiles."),
    entry(Tool::Rubber, icons::RUBBER, "Rubber", Key::E, "Drag to rub out."),
    entry(Tool::Play, icons::PLAY, "Play from here", Key::H, "Click where the player should start."),
];

/// A gesture that is under way. Nothing of it reaches the text until it ends.
pub struct Drag {
    /// In the window.
    pub from: Pos2,
    pub to: Pos2,
    pub has_moved: bool,
    pub deed: Deed,
}

pub enum Deed {
    Pan,
    Box,
    Grab(Grab),
    Place,
    Stroke(Stroke),
    Pick,
    Play,
}

impl Tool {
    /// Whether it puts down what the brush holds.
    pub fn puts(self) -> bool {
        matches!(self, Tool::Place | Tool::Paint | Tool::Rectangle | Tool::Fill)
    }
}

impl Drag {
    /// The pixels between its two ends.
    pub fn area(&self, camera: Camera) -> fastloop_program::Rect {
        area_between(camera.pixel(self.from), camera.pixel(self.to))
    }
}

impl LevelsView {
    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool == Tool::Place {
            self.palette.shows_tiles = false;
        }
        if tool != Tool::Select {
            self.selection.clear();
        }
    }

    pub(super) fn hint(&self, scene: &Scene) -> String {
        let puts = self.tool.puts();
        let layer = &scene.layers[self.layers.active].name;
        let own = TOOLS.iter().find(|entry| entry.tool == self.tool).map_or("", |entry| entry.hint);
        let hint = match self.tool {
            _ if puts && !self.layers.is_open(self.layers.active) => format!("The layer {layer} is locked or hidden."),
            _ if puts && !self.palette.has_ink() => "Choose a thing or a tile on the left.".to_owned(),
            Tool::Rubber if self.palette.shows_tiles => format!("Drag to rub out tiles of the layer {layer}."),
            Tool::Rubber => "Drag to rub out things. For tiles, choose Tiles on the left.".to_owned(),
            Tool::Select if self.has_path(scene) => {
                "Drag a point of the path. Click + for another, and right-click one to remove it.".to_owned()
            }
            _ if puts => format!("In the layer {layer}. {own}"),
            _ => own.to_owned(),
        };
        let place = self.pointed_at.map_or(String::new(), |Point { x, y }| format!("   {x}, {y}"));
        format!("{hint} The wheel zooms, and Space or the middle button pans.{place}")
    }

    pub(super) fn work_on(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let response = surface(ui, ui.available_size(), "Level picture");
        let camera = self.steer(ui, &response, work.scene);
        let has_popup = ui.ctx().any_popup_open();
        let has_keys =
            !has_popup && ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if !has_popup {
            self.pointed_at = response.hover_pos().map(|pointer| camera.pixel(pointer));
        }
        if let Some((pointer, button)) =
            press_in(ui).filter(|_| response.hovered() && !has_popup && self.drag.is_none())
        {
            take_keys(ui);
            let deed = self.begin(ui, work, camera, pointer, button);
            self.drag = deed.map(|deed| Drag { from: pointer, to: pointer, has_moved: false, deed });
        }
        // A button that is up unseen was let go in another view.
        let gives_up =
            ui.input(|it| it.key_pressed(Key::Escape) || !it.pointer.any_down() && !it.pointer.any_released());
        if gives_up && self.drag.take().is_some() {
            work.scene.revert_tiles();
        } else if has_keys && self.drag.is_none() {
            self.hear_keys(ui, work);
        }
        let modifiers = ui.input(|input| input.modifiers);
        if let Some(mut drag) = self.drag.take() {
            drag.to = ui.input(|input| input.pointer.latest_pos()).unwrap_or(drag.to);
            drag.has_moved |= drag.from.distance(drag.to) > SLACK;
            self.go_on(work.scene, camera, &mut drag, modifiers);
            self.drag = Some(drag);
        }

        // It is painted before a gesture ends, as the text catches up only in the next picture.
        self.paint(ui, &response, camera, work.scene);
        if self.drag.is_none() {
            self.drag_edges(ui, response.rect, camera, work);
            self.drag_path(ui, response.rect, camera, work);
        }
        self.drag_screen(ui, response.rect, camera, work.scene);
        if let Some(drag) = self.drag.take_if(|_| !ui.input(|input| input.pointer.any_down())) {
            self.end(work, camera, drag, modifiers);
        }
        if matches!(self.tool, Tool::Select | Tool::Place) {
            response.context_menu(|ui| self.menu(ui, work));
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response, scene: &Scene) -> Camera {
        let before = self.camera.unwrap_or_else(|| Camera::fitted(response.rect, scene.size));
        let mut camera = before;
        if matches!(self.drag, Some(Drag { deed: Deed::Pan, .. })) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            camera = camera.panned(response.drag_delta());
        }
        if let Some(factor) = self.zooming.take() {
            camera = camera.zoomed(factor, response.rect.center());
        }
        // A gesture holds points of the window.
        if let Some(pointer) = response.hover_pos().filter(|_| self.drag.is_none()) {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            if scroll != Vec2::ZERO || pinch != 1.0 {
                camera = camera.zoomed(pinch * (scroll.y / 200.0).exp(), pointer).panned(Vec2::X * scroll.x);
            }
        }
        if camera != before {
            self.camera = Some(camera);
        }
        camera
    }

    fn begin(
        &mut self,
        ui: &Ui,
        work: &mut Work<'_, '_>,
        camera: Camera,
        pointer: Pos2,
        button: PointerButton,
    ) -> Option<Deed> {
        let is_right = button == PointerButton::Secondary;
        let (pans, adds) = ui.input(|input| (input.key_down(Key::Space), input.modifiers.shift));
        match self.tool {
            _ if pans || button == PointerButton::Middle => Some(Deed::Pan),
            Tool::Select | Tool::Place if is_right => {
                self.select_for_menu(work.scene, camera, pointer);
                None
            }
            Tool::Select => self.press(work.scene, camera, pointer, adds),
            Tool::Place => self.layers.is_open(self.layers.active).then_some(Deed::Place),
            Tool::Paint | Tool::Rectangle | Tool::Fill | Tool::Rubber => {
                self.begin_stroke(work, camera, pointer, is_right || self.tool == Tool::Rubber).map(Deed::Stroke)
            }
            Tool::Picker => Some(Deed::Pick),
            Tool::Play => (!is_right).then_some(Deed::Play),
        }
    }

    fn go_on(&mut self, scene: &mut Scene, camera: Camera, drag: &mut Drag, modifiers: Modifiers) {
        let Drag { from, to, has_moved, .. } = *drag;
        match &mut drag.deed {
            Deed::Grab(grab) if has_moved => self.pull(scene, grab, camera.spot(from), camera.spot(to), modifiers),
            Deed::Stroke(stroke) => self.extend_stroke(scene, stroke, camera, to, modifiers.shift),
            _ => {}
        }
    }

    fn end(&mut self, work: &mut Work<'_, '_>, camera: Camera, drag: Drag, modifiers: Modifiers) {
        match drag.deed {
            Deed::Box if drag.has_moved => self.select_box(work.scene, camera, &drag),
            Deed::Grab(grab) => self.let_go(work, grab, modifiers.command),
            Deed::Place => self.place(work, camera, &drag),
            Deed::Stroke(stroke) => self.end_stroke(work, stroke),
            Deed::Pick => self.pick(work.scene, camera, &drag),
            Deed::Play if let Some(level) = work.scene.cast.level => {
                work.desk.commands.push(RunCommand::StartLevel(level, Some(camera.pixel(drag.to))).into());
            }
            Deed::Pan | Deed::Box | Deed::Play => {}
        }
    }

    fn hear_keys(&mut self, ui: &Ui, work: &mut Work<'_, '_>) {
        for event in ui.input(|input| input.events.clone()) {
            // Any later key is about a text that has changed.
            if work.scene.is_spent {
                return;
            }
            match event {
                Event::Copy => self.copy(ui, work),
                Event::Cut => self.cut(ui, work),
                Event::Paste(_) => self.paste(work),
                Event::Key { key, modifiers, pressed: true, .. } => self.hear_key(ui, work, key, modifiers),
                _ => {}
            }
        }
    }

    fn hear_key(&mut self, ui: &Ui, work: &mut Work<'_, '_>, key: Key, modifiers: Modifiers) {
        let way = |back: Key, on: Key| i32::from(key == on) - i32::from(key == back);
        let way = Point::new(way(Key::ArrowLeft, Key::ArrowRight), way(Key::ArrowUp, Key::ArrowDown));
        match key {
            Key::A if modifiers.command => self.select_all(work.scene),
            Key::D if modifiers.command => self.duplicate(work),
            _ if modifiers.command || modifiers.alt => {}
            Key::Delete | Key::Backspace => self.delete(work),
            Key::Escape if self.tool != Tool::Select => self.take_tool(Tool::Select),
            Key::Escape => self.selection.clear(),
            Key::X | Key::Y | Key::Z if self.tool == Tool::Select => self.flip_or_turn(work, key),
            Key::X | Key::Y | Key::Z => self.palette.flip_or_turn(key),
            _ if way != Point::ZERO => {
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
                self.nudge(work, way, modifiers.shift);
            }
            _ if let Some(entry) = TOOLS.iter().find(|entry| entry.key == key) => self.take_tool(entry.tool),
            _ => {}
        }
    }
}

/// Where a button went down on this pass, which in a slow picture is not where the pointer now is.
fn press_in(ui: &Ui) -> Option<(Pos2, PointerButton)> {
    ui.input(|input| {
        input.events.iter().find_map(|event| match *event {
            Event::PointerButton { pos, button, pressed: true, .. } => Some((pos, button)),
            _ => None,
        })
    })
}

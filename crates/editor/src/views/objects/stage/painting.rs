//! The tools that paint. A stroke shows at once, and becomes one edit when it ends.

use super::camera::Lens;
use super::{Press, Scene, Tool};
use crate::views::colour_button;
use crate::views::fields::{self, Desk};
use crate::views::previews::{colour_of, extent, texture_of};
use crate::{icons, theme};
use egui::{Button, Color32, Key, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle, Ui, Vec2, vec2};
use fastloop_assets::Pixels;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::canvas::{self, CLEAR, Canvas, between, seen_part};
use fastloop_program::{Axis, Point, Rect as Area, Size};
use indexmap::IndexMap;

const OPAQUE: u32 = 0xff00_0000;
const MOST_SWATCHES: usize = 20;
const USUAL_COLOURS: [u32; 12] = [
    0x000000, 0xffffff, 0x868e96, 0xe03131, 0xf76707, 0xffd43b, 0x40c057, 0x1098ad, 0x1c7ed6, 0x7048e8, 0xf783ac,
    0x8d5524,
];
const LARGEST_SIDE: i32 = 2048;

pub struct Painting {
    colour: u32,
    pen: i32,
    is_filled: bool,
    fills_everywhere: bool,
    changes_all_frames: bool,
    stroke: Option<Going>,
    /// The colours on offer, and the picture that they are for.
    swatches: Option<(Pixels, Vec<u32>)>,
}

/// A stroke that has not ended.
struct Going {
    canvas: Canvas,
    colour: u32,
    first: Point,
    last: Point,
    texture: Option<TextureHandle>,
}

impl Default for Painting {
    fn default() -> Painting {
        Painting {
            colour: OPAQUE,
            pen: 1,
            is_filled: false,
            fills_everywhere: false,
            changes_all_frames: true,
            stroke: None,
            swatches: None,
        }
    }
}

/// The picture's commonest colours, and then the usual ones.
fn swatches_of(pixels: &Pixels) -> Vec<u32> {
    let mut counts: IndexMap<u32, usize> = IndexMap::new();
    for &cell in pixels.cells.iter().step_by(1 + pixels.cells.len() / 20_000).filter(|&&cell| cell >= OPAQUE) {
        *counts.entry(cell).or_default() += 1;
    }
    counts.sort_by(|_, a, _, b| b.cmp(a));
    let mut own: Vec<_> = counts.into_keys().take(MOST_SWATCHES - 4).collect();
    // In an order that painting does not change.
    own.sort_unstable();
    let usual: Vec<_> = USUAL_COLOURS.iter().map(|colour| colour | OPAQUE).filter(|it| !own.contains(it)).collect();
    own.into_iter().chain(usual).take(MOST_SWATCHES).collect()
}

/// Gives whether it was clicked.
fn swatch(ui: &mut Ui, colour: u32, is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(17.0), egui::Sense::CLICK);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("#{:06x}", colour & !OPAQUE)));
    let colours = theme::colours(ui);
    let edge = if is_chosen { Stroke::new(2.0, colours.accent) } else { Stroke::new(1.0, colours.line) };
    ui.painter().rect(rect, 2, colour_of(colour), edge, StrokeKind::Inside);
    response.clicked()
}

/// Of the picture's own pixels, which `scale` makes larger or smaller than the game's.
fn pixel_at(scene: &Scene<'_>, lens: Lens, at: Pos2) -> Point {
    let inside = lens.exact(at) - vec2(scene.place.left as f32, scene.place.top as f32);
    let pixel = (inside * extent(scene.pixels.size) / extent(scene.place.size())).floor();
    Point::new(pixel.x as i32, pixel.y as i32)
}

impl Painting {
    /// The picture with the stroke so far.
    pub fn texture(&self) -> Option<TextureHandle> {
        self.stroke.as_ref()?.texture.clone()
    }

    pub(super) fn work(
        &mut self,
        ui: &Ui,
        desk: &mut Desk<'_>,
        scene: &Scene<'_>,
        tool: Tool,
        lens: Lens,
        press: Option<Press>,
    ) {
        let Some(press) = press.filter(|_| !ui.input(|input| input.key_pressed(Key::Escape))) else {
            self.stroke = None;
            return;
        };
        let at = pixel_at(scene, lens, press.at);
        if tool == Tool::Picker || ui.input(|input| input.modifiers.alt) && self.stroke.is_none() {
            let picked = Canvas::of(&scene.pixels).at(at).filter(|&colour| colour != CLEAR);
            self.colour = picked.unwrap_or(self.colour);
            return;
        }
        if let Some(first) = press.began.map(|began| pixel_at(scene, lens, began)) {
            let colour = if press.is_secondary || tool == Tool::Rubber { CLEAR } else { self.colour };
            self.stroke = Some(Going { canvas: Canvas::of(&scene.pixels), colour, first, last: first, texture: None });
        }
        let Some(stroke) = &mut self.stroke else { return };
        if stroke.last != at || stroke.texture.is_none() {
            if tool == Tool::Fill && self.fills_everywhere && stroke.texture.is_none() {
                stroke.canvas.recolour(stroke.first, stroke.colour);
            }
            stroke.go_to(at, tool, (!self.is_filled).then_some(self.pen), self.pen, &scene.pixels);
            stroke.texture = Some(texture_of(ui, &stroke.canvas.pixels(), i32::MAX));
        }
        if press.has_ended && *stroke.canvas.cells != *scene.pixels.cells {
            desk.edit(scene.sprite.paint(scene.at, stroke.canvas.pixels()));
        }
    }

    pub(super) fn paint_pen(&self, painter: &Painter, scene: &Scene<'_>, tool: Tool, lens: Lens, hover: Option<Pos2>) {
        let rect = lens.rect(scene.place);
        let Some(hover) = hover.filter(|&at| tool != Tool::Shift && rect.contains(at)) else { return };
        let pen = if matches!(tool, Tool::Fill | Tool::Picker) { 1 } else { self.pen };
        let (side, corner) = (rect.size() / extent(scene.pixels.size), pixel_at(scene, lens, hover));
        let corner = vec2(corner.x as f32, corner.y as f32) - Vec2::splat(((pen - 1) / 2) as f32);
        let square = Rect::from_min_size(rect.min + corner * side, side * pen as f32);
        painter.rect_stroke(square, 0, Stroke::new(1.0, Color32::BLACK), StrokeKind::Outside);
        painter.rect_stroke(square, 0, Stroke::new(1.0, Color32::WHITE), StrokeKind::Inside);
    }

    pub(super) fn options(&mut self, ui: &mut Ui, scene: &Scene<'_>, tool: Tool) {
        if tool == Tool::Shift {
            ui.weak("Drag the picture within its frame.");
            return;
        }
        self.colour = colour_button(ui, "Paint colour", self.colour & !OPAQUE).map_or(self.colour, |new| new | OPAQUE);
        self.swatches.take_if(|(known, _)| !std::sync::Arc::ptr_eq(&known.cells, &scene.pixels.cells));
        let (_, swatches) = self.swatches.get_or_insert_with(|| (scene.pixels.clone(), swatches_of(&scene.pixels)));
        let usual = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 2.0);
        for &colour in swatches.iter() {
            if swatch(ui, colour, colour == self.colour) {
                self.colour = colour;
            }
        }
        ui.spacing_mut().item_spacing.x = usual;
        ui.add_space(theme::TIGHT);
        if tool == Tool::Fill {
            ui.checkbox(&mut self.fills_everywhere, "Everywhere").on_hover_text("All of that colour, joined or not");
        }
        if !matches!(tool, Tool::Fill | Tool::Picker) {
            ui.label("Pen");
            self.pen = fields::number(ui, "Pen width", self.pen, 1..=64).unwrap_or(self.pen);
        }
        if matches!(tool, Tool::Rectangle | Tool::Ellipse) {
            ui.checkbox(&mut self.is_filled, "Filled");
        }
    }

    /// Buttons for what changes a whole frame, or all of an animation's.
    pub(super) fn changes(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        let (sprite, is_enabled) = (scene.sprite, scene.can_be_painted());
        for (icon, name, axis) in
            [(icons::FLIP_X, "Flip left to right", Axis::X), (icons::FLIP_Y, "Flip top to bottom", Axis::Y)]
        {
            let flip = |frame: Option<usize>| match scene.at {
                Some((clip, _)) => sprite.flip(clip, frame, axis),
                None => sprite.paint(None, canvas::flipped(&scene.pixels, axis)),
            };
            let help = "This frame. With Shift, all of the animation's";
            if icons::button(ui, icon, name).on_hover_text(help).clicked() && is_enabled {
                let frame = scene.at.map(|(_, frame)| frame).filter(|_| !ui.input(|input| input.modifiers.shift));
                desk.edit(flip(frame));
            }
        }
        let config =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let menu = egui::containers::menu::MenuButton::from_button(Button::new("…").frame_when_inactive(false));
        let (response, _) =
            menu.config(config).ui(ui, |ui| ui.add_enabled_ui(is_enabled, |ui| self.menu(ui, desk, scene)));
        response
            .accessible_name("More changes to the picture")
            .on_hover_text("Turn, crop, resize, or take out the background");
    }

    fn menu(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        if scene.at.is_some() {
            ui.checkbox(&mut self.changes_all_frames, "In all frames of this animation");
        }
        let changed = |change: &dyn Fn(&Pixels) -> Pixels| -> Change {
            let Some((clip, frame)) = scene.at else { return scene.sprite.paint(None, change(&scene.pixels)) };
            let frame = (!self.changes_all_frames).then_some(frame);
            scene.sprite.repaint(clip, frame, &|still| still.pixels = change(&still.pixels))
        };
        type Redraw = fn(&Pixels) -> Pixels;
        let changes: [(&str, Redraw); 5] = [
            ("Mirror it", |pixels| canvas::flipped(pixels, Axis::X)),
            ("Turn it a quarter", canvas::turned),
            ("Take out the background colour", canvas::without_background),
            ("Crop it to what is painted", |pixels| canvas::framed(pixels, seen_part(pixels))),
            ("Clear it", |pixels| Pixels::from_fn(pixels.size, |_, _| CLEAR)),
        ];
        for (name, change) in changes {
            if ui.button(name).clicked() {
                desk.edit(changed(&change));
                ui.close();
            }
        }
        ui.horizontal(|ui| {
            ui.label("Room to paint");
            let names = ["Canvas width", "×", "Canvas height"];
            let Some(new) = fields::pair_when_done(ui, names, scene.pixels.size, 1..=LARGEST_SIDE) else { return };
            let corner = |old: Size| Point::new((old.width - new.width) / 2, old.height - new.height);
            desk.edit(changed(&|pixels| canvas::framed(pixels, Area::new(corner(pixels.size), new))));
        });
    }
}

impl Going {
    /// `edge` is the pen of a figure that is not filled.
    fn go_to(&mut self, at: Point, tool: Tool, edge: Option<i32>, pen: i32, original: &Pixels) {
        let Going { canvas, colour, first, last, texture } = self;
        if matches!(tool, Tool::Line | Tool::Rectangle | Tool::Ellipse) {
            *canvas = Canvas::of(original);
        }
        match tool {
            Tool::Pencil | Tool::Rubber => canvas.line(*last, at, pen, *colour),
            Tool::Line => canvas.line(*first, at, pen, *colour),
            Tool::Rectangle | Tool::Ellipse => canvas.figure(between(*first, at), tool == Tool::Ellipse, edge, *colour),
            Tool::Fill if texture.is_none() => canvas.flood(*first, *colour),
            Tool::Shift => *canvas = Canvas::of(&canvas::framed(original, Area::new(*first - at, original.size))),
            Tool::Fill | Tool::Picker | Tool::Mask | Tool::HotSpot | Tool::Point => {}
        }
        *last = at;
    }
}

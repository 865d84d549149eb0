//! A thing's picture, large: to paint on, and to drag its mask, hot spot and points in.

mod camera;
mod lettering;
mod marking;
mod painting;

use super::frames::Reel;
use crate::icons::{self, Icon, Mark::Ring};
use crate::theme;
use crate::views::fields::Desk;
use crate::views::pictures::WHOLE_TEXTURE;
use crate::views::surface;
use camera::{Camera, Lens};
use egui::{Align2, Color32, FontId, Key, Modifiers, Painter, Panel, Pos2, Response, Stroke, StrokeKind, Ui, vec2};
use fastloop_assets::Pixels;
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::sprite::{FrameAt, Sprite};
use fastloop_program::{Look, Point, Rect as Area, Size};

const ELLIPSE: Icon = Icon(&[Ring(8, 8, 6)]);
/// Smaller pixels have no lines between them.
const SMALLEST_LINED: f32 = 10.0;
/// A larger shape is shown with fewer pixels than it has.
const LARGEST_PAINTED_SHAPE: i32 = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Mask,
    HotSpot,
    Point,
    Pencil,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Picker,
    Rubber,
    Shift,
}

const TOOLS: [(Tool, Icon, &str, Key); 11] = [
    (Tool::Mask, icons::MASK, "Drag the mask", Key::M),
    (Tool::HotSpot, icons::HOT_SPOT, "Place the hot spot", Key::H),
    (Tool::Point, icons::POINT, "Place points", Key::P),
    (Tool::Pencil, icons::PENCIL, "Pencil", Key::B),
    (Tool::Line, icons::LINE, "Line", Key::L),
    (Tool::Rectangle, icons::RECTANGLE, "Rectangle", Key::R),
    (Tool::Ellipse, ELLIPSE, "Ellipse", Key::C),
    (Tool::Fill, icons::FILL, "Fill", Key::F),
    (Tool::Picker, icons::PICKER, "Pick a colour", Key::I),
    (Tool::Rubber, icons::RUBBER, "Rubber", Key::E),
    (Tool::Shift, icons::MOVE, "Move the pixels", Key::V),
];

#[derive(Default)]
pub struct Stage {
    tool: Tool,
    /// The one that a click places.
    pub point: String,
    camera: Camera,
    lettering: lettering::Lettering,
    marking: marking::Marking,
    painting: painting::Painting,
    shows_onion_skin: bool,
    /// The shape that was last shown, as pixels.
    shape: Option<(Look, Pixels)>,
    /// A button has been down on the stage since an earlier pass.
    was_down: bool,
}

/// What one pass works on.
struct Scene<'a> {
    sprite: &'a Sprite<'a>,
    at: Option<FrameAt>,
    pixels: Pixels,
    /// Where the pixels are in the thing's picture.
    place: Area,
}

/// The left or the right button, as far as it concerns the stage.
#[derive(Clone, Copy)]
struct Press {
    /// Where it went down, if that was on this pass.
    began: Option<Pos2>,
    at: Pos2,
    is_secondary: bool,
    has_ended: bool,
}

impl Tool {
    fn paints(self) -> bool {
        !matches!(self, Tool::Mask | Tool::HotSpot | Tool::Point)
    }

    fn suits(self, sprite: &Sprite<'_>) -> bool {
        sprite.is_object || self.paints() || self == Tool::Mask
    }
}

impl Scene<'_> {
    /// Whether its lines can be rewritten.
    fn can_change(&self) -> bool {
        self.at.is_none_or(|(clip, _)| self.sprite.can_change(clip))
    }

    fn is_a_huge_shape(&self) -> bool {
        self.sprite.still(self.at).is_none() && self.pixels.size != self.place.size()
    }

    fn can_be_painted(&self) -> bool {
        self.can_change() && !self.is_unread() && !self.is_a_huge_shape()
    }

    fn is_unread(&self) -> bool {
        self.sprite.still(self.at).is_some_and(|still| still.is_unread())
    }
}

impl Stage {
    pub fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
    }

    fn scene<'a>(&mut self, sprite: &'a Sprite<'a>, at: Option<FrameAt>) -> Scene<'a> {
        if let Some(still) = sprite.still(at) {
            return Scene { sprite, at, pixels: still.pixels.clone(), place: still.place };
        }
        let look = &sprite.art.look;
        self.shape.take_if(|(known, _)| known != look);
        let (_, pixels) = self.shape.get_or_insert_with(|| {
            let step = (look.size().longer_side() + LARGEST_PAINTED_SHAPE - 1) / LARGEST_PAINTED_SHAPE;
            let size = Size::new((look.width / step).max(1), (look.height / step).max(1));
            (look.clone(), Pixels::from_fn(size, |x, y| look.pixel(x * step, y * step)))
        });
        Scene { sprite, at, pixels: pixels.clone(), place: Area::new(Point::ZERO, look.size()) }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, reel: &mut Reel) {
        if !self.tool.suits(sprite) {
            self.tool = Tool::Mask;
        }
        let scene = &self.scene(sprite, reel.at(sprite));
        Panel::top("sprite tools").frame(theme::bar(ui)).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.tools(ui, desk, scene));
            ui.horizontal_wrapped(|ui| self.options(ui, desk, scene));
        });
        let response = surface(ui, ui.available_size(), "Sprite picture");
        self.hear_keys(ui, &response, sprite, reel);
        let lens = self.camera.steer(ui, &response, scene);
        let press = self.press(ui, &response);
        if press.is_some_and(|press| press.began.is_some()) {
            reel.stop();
        }
        let hover = response.hover_pos();
        if !self.tool.paints() {
            self.marking.work(ui, desk, scene, (self.tool, &mut self.point), lens, (press, hover));
        } else if scene.can_be_painted() {
            self.painting.work(ui, desk, scene, self.tool, lens, press);
        }
        let painter = &ui.painter_at(response.rect);
        painter.rect_filled(response.rect, 0, theme::colours(ui).canvas);
        self.paint_picture(ui, desk, painter, scene, lens, reel.is_playing());
        if self.tool.paints() {
            self.painting.paint_pen(painter, scene, self.tool, lens, hover);
        } else {
            self.marking.paint(ui, desk, painter, scene, (self.tool, &self.point), lens);
        }
        let (size, corner) = (scene.place.size(), response.rect.left_bottom() + vec2(theme::GAP, -theme::TIGHT));
        let pointer = hover.map(|at| lens.pixel(at)).map_or(String::new(), |at| format!("    {}, {}", at.x, at.y));
        let words = format!("{} × {}{pointer}", size.width, size.height);
        painter.text(
            corner,
            Align2::LEFT_BOTTOM,
            words,
            FontId::proportional(theme::SMALL_TEXT),
            theme::colours(ui).weak,
        );
    }

    fn press(&mut self, ui: &Ui, response: &Response) -> Option<Press> {
        let (primary, secondary, origin) = ui.input(|input| {
            (input.pointer.primary_down(), input.pointer.secondary_down(), input.pointer.press_origin())
        });
        let is_down = response.is_pointer_button_down_on() && (primary || secondary);
        let was_down = std::mem::replace(&mut self.was_down, is_down);
        if !(is_down || was_down || response.clicked() || response.secondary_clicked()) {
            return None;
        }
        let at = response.interact_pointer_pos().or(ui.input(|input| input.pointer.latest_pos()))?;
        let began = (!was_down).then(|| origin.unwrap_or(at));
        Some(Press { began, at, is_secondary: secondary || response.secondary_clicked(), has_ended: !is_down })
    }

    fn hear_keys(&mut self, ui: &Ui, response: &Response, sprite: &Sprite<'_>, reel: &mut Reel) {
        if response.is_pointer_button_down_on() {
            crate::views::take_keys(ui);
        }
        let is_free = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if !is_free || self.was_down || ui.ctx().any_popup_open() {
            return;
        }
        let pressed = |key| ui.input_mut(|input| input.modifiers.is_none() && input.consume_key(Modifiers::NONE, key));
        if let Some(&(tool, ..)) = TOOLS.iter().find(|&&(tool, _, _, key)| tool.suits(sprite) && pressed(key)) {
            self.tool = tool;
        }
        for (key, by) in [(Key::ArrowLeft, -1), (Key::ArrowRight, 1)] {
            if pressed(key) {
                reel.step(sprite, by);
                ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            }
        }
        if pressed(Key::Space) {
            reel.play_or_stop(ui);
        }
        self.shows_onion_skin ^= pressed(Key::O);
    }

    fn tools(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (tool, icon, name, key) in TOOLS.into_iter().filter(|(tool, ..)| tool.suits(scene.sprite)) {
            if tool == Tool::Pencil {
                ui.separator();
            }
            if icons::tool(ui, icon, name, self.tool == tool).on_hover_text(key.name()).clicked() {
                self.tool = tool;
            }
        }
        ui.separator();
        self.painting.changes(ui, desk, scene);
        ui.separator();
        let help = "Shows the frames before and after this one, faintly. O";
        if icons::tool(ui, icons::ONION, "Onion skin", self.shows_onion_skin).on_hover_text(help).clicked() {
            self.shows_onion_skin ^= true;
        }
        self.camera.buttons(ui);
    }

    fn options(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        ui.set_min_height(ui.spacing().interact_size.y + 2.0);
        if let Some(cut) =
            scene.sprite.still(scene.at).and_then(|still| still.cut.as_ref()).filter(|_| scene.is_unread())
        {
            ui.colored_label(theme::colours(ui).bad, format!("✗ {} cannot be read.", cut.file.text));
            if icons::labelled(ui, icons::LINK, "Find it…").clicked() {
                desk.relink(FileKind::Picture, &desk.project.locate(cut.file.span.file, &cut.file.text));
            }
        } else if !self.tool.paints() {
            self.marking.options(ui, desk, scene, self.tool, &mut self.point);
        } else if scene.is_a_huge_shape() {
            ui.weak("It is too large to paint on. Make it smaller, and stretch it in the level.");
        } else if scene.can_change() {
            self.painting.options(ui, scene, self.tool);
        } else {
            ui.weak("To paint on it, click Edit them here, below.");
        }
    }

    fn paint_picture(
        &mut self,
        ui: &Ui,
        desk: &mut Desk<'_>,
        painter: &Painter,
        scene: &Scene<'_>,
        lens: Lens,
        is_playing: bool,
    ) {
        let rect = lens.rect(scene.place);
        desk.pictures.paint_chequer(ui, painter, rect);
        if let Some((clip, frame)) = scene.at.filter(|_| self.shows_onion_skin && !is_playing) {
            let stills = &scene.sprite.art.clips[clip].stills;
            let tints = [(stills.len() - 1, Color32::from_rgb(255, 150, 150)), (1, Color32::from_rgb(150, 200, 255))];
            for (step, tint) in tints.into_iter().take(stills.len() - 1) {
                let other = &stills[(frame + step) % stills.len()];
                let texture = desk.pictures.of_pixels(ui, &other.pixels);
                painter.image(texture.id(), lens.rect(other.place), WHOLE_TEXTURE, tint.gamma_multiply(0.4));
            }
        }
        let is_first = scene.at.is_none_or(|at| at == (0, 0));
        let program = desk.project.program().filter(|_| is_first && !self.tool.paints());
        let words = self.lettering.texture(ui, program, scene.sprite.name);
        let texture = words.or(self.painting.texture()).unwrap_or_else(|| desk.pictures.of_pixels(ui, &scene.pixels));
        painter.image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        let (size, seen) = (scene.pixels.size, painter.clip_rect());
        let side = rect.width() / size.width as f32;
        if self.tool.paints() && side >= SMALLEST_LINED {
            let pen = Stroke::new(1.0, Color32::from_black_alpha(28));
            for x in (1..size.width).map(|it| rect.left() + it as f32 * side).filter(|&x| seen.x_range().contains(x)) {
                painter.vline(x, rect.y_range(), pen);
            }
            let side = rect.height() / size.height as f32;
            for y in (1..size.height).map(|it| rect.top() + it as f32 * side).filter(|&y| seen.y_range().contains(y)) {
                painter.hline(rect.x_range(), y, pen);
            }
        }
        painter.rect_stroke(rect, 0, Stroke::new(1.0, theme::colours(ui).line), StrokeKind::Outside);
    }
}

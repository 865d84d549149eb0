//! Choosing what a thing looks like, and previewing its animations.

use super::ObjectsView;
use crate::dialogs::Errand;
use crate::views::fields::{self, Desk, form, row, section, small_button};
use crate::views::pictures::{Drawn, WHOLE_TEXTURE, drawn, fitted, image_of};
use crate::views::{colour_button, surface};
use crate::{endings, theme};
use egui::{Color32, ComboBox, Stroke, TextureHandle, TextureOptions, Ui, vec2};
use fastloop_compiler::Symbol;
use fastloop_document::gestures::cells::Rows;
use fastloop_document::gestures::design::{Body, Design, Owner};
use fastloop_document::gestures::looks::NewLook;
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Paint, Point, TICKS_PER_FRAME, name_key};
use fastloop_syntax::{Block, Declaration, Shape, quote};

const PREVIEW_SIDE: f32 = 104.0;
const SHAPES: [(&str, &str, Shape); 4] = [
    ("Box", "box", Shape::Box),
    ("Circle", "circle", Shape::Circle),
    ("Slope up", "slope up", Shape::SlopeUp),
    ("Slope down", "slope down", Shape::SlopeDown),
];

#[derive(Default)]
pub struct Preview {
    /// The animation that plays, and since when.
    playing: Option<(String, f64)>,
    texture: Option<TextureHandle>,
}

impl ObjectsView {
    pub(super) fn look(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, body: &Body) {
        let design = desk.design;
        let owner = body.owner();
        let found = desk.project.program().and_then(|program| drawn(program, &body.name));
        let Some((drawn, look_body)) = found.zip(design.look_body(&owner)) else {
            ui.weak("Its look shows here once the game has no errors.");
            return;
        };
        let rows = Rows::of(design, look_body);
        section(ui, "Look");
        ui.horizontal_top(|ui| {
            self.preview.show(ui, desk, &drawn, body);
            form(ui, "look", |ui| fields_of_look(ui, desk, &drawn, &rows, body));
        });
        if rows.size().1 > 0 {
            self.painter.show(ui, desk, &rows);
        }
        self.preview.list_animations(ui, desk, &drawn, &owner);
    }
}

fn fields_of_look(ui: &mut Ui, desk: &mut Desk<'_>, drawn: &Drawn<'_>, rows: &Rows<'_>, body: &Body) {
    use Declaration::{Colour, HotSpot, Image, Scale};
    let design = desk.design;
    let owner = &body.owner();
    let look = drawn.own_look();
    let present = match design.last(owner, &|it| matches!(it, Declaration::Shape(_) | Image(_))) {
        _ if rows.size().1 > 0 => "Pixel art",
        Some(Image(path)) => &path.text,
        Some(Declaration::Shape(shape)) => SHAPES.iter().find(|it| it.2 == *shape).map_or("Polygon", |it| it.0),
        _ if matches!(look.paint, Paint::Cells { .. }) => "Its first frame",
        _ => "Box",
    };
    row(ui, "Drawn as", |ui| {
        let list = ComboBox::from_id_salt("look").width(130.0).truncate().selected_text(present).show_ui(ui, |ui| {
            let shapes = SHAPES.iter().map(|it| (it.0, NewLook::Shape(it.1)));
            for (name, new) in shapes.chain([("Pixel art", NewLook::Art)]) {
                let is_chosen = ui.selectable_label(present == name, name).clicked() && present != name;
                if is_chosen {
                    desk.edit(design.set_look(owner, look, new));
                }
            }
            if ui.selectable_label(false, "An image…").clicked() {
                let owner = owner.clone();
                let look = look.clone();
                let then = move |design: &Design, path: &str| design.set_look(&owner, &look, NewLook::Image(path));
                desk.ask_for_path(Errand::asset("Choose an image", endings::PICTURES, then));
            }
        });
        list.response.accessible_name("Look");
    });
    let names = ["Width", "×", "Height"];
    match look.paint {
        Paint::Shape { colour, .. } => {
            let size = row(ui, "Size", |ui| fields::pair(ui, names, look.size(), 1..=PICTURE_SIDE));
            let sized = design
                .bodies_of(owner)
                .into_iter()
                .rfind(|body| matches!(design.declaration(body.head), Some(Declaration::Extend { size: Some(_), .. })));
            if let Some(size) = size {
                desk.adjust(design.set_size(sized.unwrap_or(body), Some(size)));
            }
            if let Some(new) = row(ui, "Colour", |ui| colour_button(ui, "Colour", colour)) {
                let line = format!("colour #{new:06x}");
                desk.adjust(design.set_line(owner, &|it| matches!(it, Colour(_)), &line));
            }
        }
        Paint::Cells { scale, .. } => {
            let unsized_head = || design.set_size(rows.body, None);
            if let (columns @ 1.., count) = rows.size() {
                let size = row(ui, "Cells", |ui| fields::pair(ui, names, (columns as i32, count as i32), 1..=128));
                if let Some((x, y)) = size {
                    desk.adjust([unsized_head(), rows.resize((x as usize, y as usize))].into_iter().collect());
                }
            }
            if let Some(new) = row(ui, "Scale", |ui| fields::number(ui, "Scale", scale, 1..=64)) {
                let scaled = design.set_line(owner, &|it| matches!(it, Scale(_)), &format!("scale {new}"));
                desk.adjust([unsized_head(), scaled].into_iter().collect());
            }
        }
    }
    if body.block == Block::Object {
        let names = ["Hot spot X", ",", "Hot spot Y"];
        let spot = row(ui, "Hot spot", |ui| fields::pair(ui, names, drawn.hot_spot, -PICTURE_SIDE..=PICTURE_SIDE));
        if let Some(Point { x, y }) = spot {
            desk.adjust(design.set_line(owner, &|it| matches!(it, HotSpot(_)), &format!("hot spot {x}, {y}")));
        }
    }
}

impl Preview {
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, drawn: &Drawn<'_>, body: &Body) {
        let response = surface(ui, vec2(PREVIEW_SIDE, PREVIEW_SIDE), "Preview");
        let room = response.rect;
        let (rate, background) = desk.project.program().map_or((60, 0), |program| (program.rate, program.background));
        let playing = self.playing.as_ref().and_then(|(name, since)| {
            let animation = drawn.appearance.animations.iter().find(|animation| animation.name == *name)?;
            let ticks = ((ui.input(|input| input.time) - since) * f64::from(rate * TICKS_PER_FRAME)) as i64;
            ui.ctx().request_repaint_after_secs(1.0 / 30.0);
            // One that plays once starts again here, after a rest.
            Some(&animation.cels[animation.cel_at(ticks % (2 * i64::from(animation.length())))].look)
        });
        let look = playing.unwrap_or(drawn.picture());
        let texture = self.texture.insert(ui.ctx().load_texture("preview", image_of(look), TextureOptions::NEAREST));
        let rect = fitted(vec2(look.width as f32, look.height as f32), room.shrink(theme::GAP));
        let painter = ui.painter_at(room);
        painter.rect_filled(room, theme::RADIUS, theme::rgb(background));
        painter.image(texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
        if body.block != Block::Object || playing.is_some() {
            return;
        }
        let scale = rect.width() / look.width as f32;
        let centre = rect.min + vec2(drawn.hot_spot.x as f32 + 0.5, drawn.hot_spot.y as f32 + 0.5) * scale;
        for pen in [Stroke::new(3.0, Color32::BLACK), Stroke::new(1.0, Color32::WHITE)] {
            painter.hline(centre.x - 5.0..=centre.x + 5.0, centre.y, pen);
            painter.vline(centre.x, centre.y - 5.0..=centre.y + 5.0, pen);
        }
        let response = response.on_hover_text("Click to put the hot spot: the pixel that its position means");
        if response.clicked()
            && let Some(at) = response.interact_pointer_pos()
        {
            let pixel = ((at - rect.min) / scale).floor();
            let line = format!("hot spot {}, {}", pixel.x as i32, pixel.y as i32);
            desk.edit(desk.design.set_line(&body.owner(), &|it| matches!(it, Declaration::HotSpot(_)), &line));
        }
    }

    fn list_animations(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, drawn: &Drawn<'_>, owner: &Owner) {
        section(ui, "Animations");
        ui.horizontal_wrapped(|ui| {
            for animation in &drawn.appearance.animations {
                let plays = self.playing.as_ref().is_some_and(|playing| playing.0 == animation.name);
                let button =
                    ui.selectable_label(plays, format!("{} {}", if plays { "■" } else { "▶" }, animation.name));
                if button.on_hover_text(format!("Frames: {}", animation.cels.len())).clicked() {
                    self.playing =
                        if plays { None } else { Some((animation.name.clone(), ui.input(|input| input.time))) };
                }
                let symbol = desk.design.compiled().symbols.animations.get(&animation.name).map(Symbol::Animation);
                desk.more(ui, &animation.name, symbol);
                let key = name_key(&animation.name);
                let is_its = |it: &Declaration| match it {
                    Declaration::Animation(it) => it.file.is_some() && name_key(&it.name.text) == key,
                    _ => false,
                };
                if plays && desk.design.last(owner, &is_its).is_some() && small_button(ui, "×", "Remove this animation")
                {
                    desk.edit(desk.design.remove_lines(owner, &is_its));
                }
            }
            let add = ui.button("+ From a strip…");
            if add.on_hover_text("Square frames, side by side. It takes the file's name").clicked() {
                let owner = owner.clone();
                let then = move |design: &Design, path: &str| {
                    let name = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
                    design.add_line(&owner, &|_| false, &format!("animation {} from {}", quote(&name), quote(path)))
                };
                desk.ask_for_path(Errand::asset("Choose a strip of frames", endings::PICTURES, then));
            }
        });
    }
}

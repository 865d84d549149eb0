//! The fields of what a thing looks like and how large it is.

use crate::command::Command;
use crate::dialogs::Chooser;
use crate::views::colour_button;
use crate::views::fields::{self, Desk, form, row, section};
use crate::views::problems::sentence;
use crate::{icons, theme};
use egui::{ComboBox, Ui};
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::design::{Body, Design};
use fastloop_document::gestures::looks::NewLook;
use fastloop_document::gestures::sprite::{Sprite, Target};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Paint, Size};
use fastloop_syntax::{Declaration, Shape, quote};

const SHAPES: [(&str, &str, Shape); 4] = [
    ("Box", "box", Shape::Box),
    ("Circle", "circle", Shape::Circle),
    ("Slope up", "slope up", Shape::SlopeUp),
    ("Slope down", "slope down", Shape::SlopeDown),
];

pub fn fields(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
    section(ui, "Look");
    form(ui, "look", |ui| {
        row(ui, "Drawn as", |ui| kind(ui, desk, sprite));
        let cut = sprite.art.picture.as_ref().and_then(|picture| picture.cut.as_ref());
        if let Some(cut) = cut {
            let owner = sprite.owner.clone();
            let then = move |design: &Design, path: &str| {
                let line = design.set_line(
                    &owner,
                    &|it| matches!(it, Declaration::Image(_)),
                    &format!("image {}", quote(path)),
                );
                [line, design.drop_sizes(&owner)].into_iter().collect()
            };
            row(ui, "File", |ui| desk.file(ui, "Picture file", FileKind::Picture, Some(&cut.file.text), then));
        }
        match sprite.still(Some((0, 0))).or(sprite.still(None)) {
            Some(still) => size_of_pictures(ui, desk, sprite, still.pixels.size),
            None => size_of_shape(ui, desk, sprite),
        }
    });
}

fn is_only_words(desk: &Desk<'_>, sprite: &Sprite<'_>) -> bool {
    desk.design.last(&sprite.owner, &|it| matches!(it, Declaration::Text(_))).is_some()
}

fn kind(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
    let (design, owner, look) = (desk.design, &sprite.owner, &sprite.art.look);
    let present = match (&sprite.art.picture, design.last(owner, &|it| matches!(it, Declaration::Shape(_)))) {
        _ if !sprite.art.clips.is_empty() => "Animations",
        (None, _) if is_only_words(desk, sprite) => "Only words",
        (Some(picture), _) if picture.cut.is_some() => "A picture",
        (Some(_), _) => "Pixel art",
        (None, Some(Declaration::Shape(shape))) => SHAPES.iter().find(|it| it.2 == *shape).map_or("Polygon", |it| it.0),
        (None, _) => "Box",
    };
    let list = ComboBox::from_id_salt("look").width(168.0).selected_text(present).show_ui(ui, |ui| {
        if ui.selectable_label(false, "Pictures…").on_hover_text("A picture, a sprite sheet or loose frames").clicked()
        {
            let heading = format!("A new look for {}", sprite.name);
            desk.commands.push(Command::ask(Chooser::for_pictures(&heading, Target::Look(owner.clone()))));
        }
        let Size { width, height } = look.size();
        let triangle = format!("polygon 0,{height} {},0 {width},{height}", width / 2);
        let shapes = SHAPES.iter().map(|it| (it.0, NewLook::Shape(it.1)));
        for (name, new) in shapes.chain([("Polygon", NewLook::Shape(&triangle)), ("Pixel art", NewLook::Art)]) {
            if ui.selectable_label(present == name, name).clicked() && present != name {
                desk.edit(design.set_look(owner, look, new));
            }
        }
    });
    list.response.accessible_name("Look");
}

/// The whole picture grows or shrinks, and all that is placed in it stays in its place.
fn size_of_pictures(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, own: Size) {
    let (zoom, most) = (sprite.art.zoom, (100 * PICTURE_SIDE / own.longer_side()).max(1));
    let size = zoom.applied_to(own);
    let percent = |new: i32, old: i32| ((200 * new + old) / (2 * old)).clamp(1, most);
    let by_size = row(ui, "Size", |ui| fields::pair_when_done(ui, ["Width", "×", "Height"], size, 1..=PICTURE_SIDE));
    let by_size = by_size.map(|new| {
        if new.width == size.width { percent(new.height, own.height) } else { percent(new.width, own.width) }
    });
    let stated = row(ui, "Scale", |ui| {
        let typed = fields::number_when_done(ui, "Scale", zoom.percent(), 1..=most);
        ui.weak("%");
        let halves = icons::button(ui, icons::ZOOM_OUT, "Half the size").clicked();
        let doubles = icons::button(ui, icons::ZOOM_IN, "Twice the size").clicked();
        typed.or(halves.then(|| (zoom.percent() / 2).max(1))).or(doubles.then(|| (zoom.percent() * 2).min(most)))
    });
    if let Some(percent) = by_size.or(stated) {
        desk.edit(sprite.set_zoom(percent));
    }
}

fn size_of_shape(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
    let look = &sprite.art.look;
    let size =
        row(ui, "Size", |ui| fields::pair_when_done(ui, ["Width", "×", "Height"], look.size(), 1..=PICTURE_SIDE));
    if let Some(size) = size {
        desk.edit(sprite.resize(size));
    }
    if let Paint::Shape { colour, .. } = look.paint
        && !is_only_words(desk, sprite)
        && let Some(new) = row(ui, "Colour", |ui| colour_button(ui, "Colour", colour))
    {
        let line = format!("colour #{new:06x}");
        desk.adjust(desk.design.set_line(&sprite.owner, &|it| matches!(it, Declaration::Colour(_)), &line));
    }
}

/// In the place of pictures that have an error.
pub fn show_fault(ui: &mut Ui, desk: &mut Desk<'_>, body: &Body) {
    let (design, owner) = (desk.design, body.owner());
    let is_its = |span: fastloop_syntax::Span| {
        let line = design.page(span.file).line_at(span.start as usize);
        design
            .bodies_of(&owner)
            .iter()
            .any(|it| it.head.file == span.file && (it.head.line..it.inside.end).contains(&line))
    };
    ui.label(theme::heading(ui, "Its look cannot be shown"));
    for error in design.compiled().diagnostics.iter().filter(|it| it.is_error() && is_its(it.span)).take(5) {
        ui.colored_label(theme::colours(ui).bad, format!("✗ {}", sentence(error)));
        let spot = fastloop_document::gestures::design::Spot {
            file: error.span.file,
            line: design.page(error.span.file).line_at(error.span.start as usize),
        };
        ui.horizontal(|ui| {
            if ui.button("Show the line").clicked() {
                desk.commands.push(Command::Reveal(error.span));
            }
            let is_a_head =
                matches!(design.declaration(spot), Some(Declaration::Begin { .. } | Declaration::Extend { .. }));
            if !is_a_head && ui.button("Remove the line").clicked() {
                desk.edit(design.remove([spot]));
            }
        });
    }
    if ui.button("Give it a new look…").clicked() {
        let heading = format!("A new look for {}", body.name);
        desk.commands.push(Command::ask(Chooser::for_pictures(&heading, Target::Look(owner.clone()))));
    }
}

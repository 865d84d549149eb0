//! The fields of an object's mask, hot spot and points.

use super::stage::{Stage, Tool};
use crate::icons;
use crate::views::fields::{self, Desk, form, row, section};
use egui::{ComboBox, Ui};
use fastloop_compiler::Symbol;
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::sprite::{FrameAt, Mark, MarkKind, Outline, Scope, Sprite};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Point, Rect, Size, name_key};
use fastloop_syntax::{Declaration, Mask, MaskShape, quote};
use std::ops::RangeInclusive;

const PLACES: RangeInclusive<i32> = -PICTURE_SIDE..=PICTURE_SIDE;

/// `at` is the frame that shows.
pub fn fields(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, at: Option<FrameAt>, stage: &mut Stage) {
    section(ui, "Mask: what it touches with");
    form(ui, "mask", |ui| {
        row(ui, "Shape", |ui| kind(ui, desk, sprite, at));
        let Some(line) = sprite.mask_line().filter(|line| line.shape != MaskShape::FollowsPicture) else { return };
        if let MaskShape::Image(path) = &line.shape {
            let then = using_image(sprite.owner.clone());
            row(ui, "File", |ui| desk.file(ui, "Mask file", FileKind::Picture, Some(&path.text), then));
        }
        place(ui, desk, sprite, line, at);
        let mut turns = !line.fixed;
        if row(ui, "", |ui| ui.checkbox(&mut turns, "Turns and scales with it")).changed() {
            let frames = if turns { Change::default() } else { sprite.clear_masks_of_frames() };
            desk.edit(
                [frames, sprite.set_mask_line(Some(&Mask { fixed: !turns, ..line.clone() }))].into_iter().collect(),
            );
        }
    });
    section(ui, "Hot spot and points");
    form(ui, "points", |ui| points(ui, desk, sprite, stage));
    if ui.button("+ New point").on_hover_text("A place to launch from or attach to, such as the end of a gun").clicked()
    {
        ask_for_point(desk, sprite);
        stage.take_up(Tool::Point);
    }
}

fn using_image(owner: Owner) -> impl Fn(&Design, &str) -> Change {
    move |design, path| {
        design.set_line(&owner, &|it| matches!(it, Declaration::Mask(_)), &format!("mask {}", quote(path)))
    }
}

fn kind(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, at: Option<FrameAt>) {
    let has_pixels = matches!(sprite.art.look.paint, fastloop_program::Paint::Cells { .. });
    let unsaid = match (has_pixels, sprite.art.clips.is_empty()) {
        (false, _) => "Its own shape",
        (true, true) => "Its pixels",
        (true, false) => "Its first frame's pixels",
    };
    let present = sprite.mask_line().map_or(unsaid, |line| match line.shape {
        MaskShape::Box(_) => "A box",
        MaskShape::Circle(_) => "A circle",
        MaskShape::Polygon(_) => "A polygon",
        MaskShape::Image(_) => "Another picture…",
        MaskShape::FollowsPicture => "Each frame's pixels",
    });
    let list = ComboBox::from_id_salt("mask").width(168.0).selected_text(present).show_ui(ui, |ui| {
        let mut is_taken = |name: &str| ui.selectable_label(present == name, name).clicked();
        let area = || if sprite.art.mask.is_some() || !has_pixels { sprite.body() } else { sprite.seen(at) };
        type Around = fn(Rect) -> Outline;
        let outlines: [(&str, Around); 3] =
            [("A box", Outline::Box), ("A circle", Outline::Circle), ("A polygon", Outline::polygon_in)];
        for (name, outline) in outlines {
            if is_taken(name) && present != name {
                desk.edit(sprite.set_mark(Scope::Thing, &Mark::Mask(outline(area()))));
            }
        }
        if is_taken(unsaid) {
            desk.edit(sprite.set_mask_line(None));
        }
        if is_taken("Each frame's pixels") {
            desk.edit(sprite.set_mask_line(Some(&Mask { shape: MaskShape::FollowsPicture, at: None, fixed: false })));
        }
        if is_taken("Another picture…") {
            desk.choose_file(
                "A picture whose pixels are the mask",
                FileKind::Picture,
                using_image(sprite.owner.clone()),
            );
        }
    });
    list.response.accessible_name("Mask shape");
}

/// A mask that is given another size keeps its feet where they are.
fn place(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, line: &Mask, at: Option<FrameAt>) {
    let (old, outline) = (sprite.body(), sprite.art.mask.as_ref().and_then(Outline::of));
    let mut new = None;
    if outline.is_some() {
        row(ui, "Size", |ui| {
            let size = fields::pair_when_done(ui, ["Mask width", "×", "Mask height"], old.size(), 1..=PICTURE_SIDE);
            let grown = |size: Size| Point::new((size.width - old.width) / 2, size.height - old.height);
            new = size.map(|size| Rect::new(old.corner() - grown(size), size));
            if icons::button(ui, icons::FIT, "Fit the mask to the picture").clicked() {
                new = Some(sprite.seen(at));
            }
        });
    }
    let corner = row(ui, "At", |ui| fields::pair(ui, ["Mask X", ",", "Mask Y"], old.corner(), PLACES));
    let Some(area) = new.or(corner.map(|corner| Rect::new(corner, old.size()))) else { return };
    desk.adjust(match outline.filter(|_| !matches!(line.shape, MaskShape::Image(_))) {
        Some(outline) => sprite.set_mark(Scope::Thing, &Mark::Mask(outline.stretched_to(area))),
        None => {
            let at = fastloop_syntax::Xy { x: area.left, y: area.top, ..Default::default() };
            sprite.set_mask_line(Some(&Mask { at: Some(at), ..line.clone() }))
        }
    });
}

fn points(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, stage: &mut Stage) {
    let spot =
        row(ui, "Hot spot", |ui| fields::pair(ui, ["Hot spot X", ",", "Hot spot Y"], sprite.art.hot_spot, PLACES));
    if let Some(spot) = spot {
        desk.adjust(sprite.set_mark(Scope::Thing, &Mark::HotSpot(spot)));
    }
    for (name, at) in sprite.points(None) {
        row(ui, name, |ui| {
            if let Some(at) = fields::pair(ui, [&format!("{name} X"), ",", &format!("{name} Y")], at, PLACES) {
                desk.adjust(sprite.set_mark(Scope::Thing, &Mark::Point(name.to_owned(), at)));
                stage.point = name.to_owned();
            }
            desk.more(ui, name, desk.design.compiled().symbols.points.get(name).map(Symbol::Point));
            if fields::small_button(ui, "×", &format!("Remove {name}")) {
                desk.edit(sprite.clear_mark(Scope::Thing, MarkKind::Point(name)));
            }
        });
    }
}

pub fn ask_for_point(desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
    let (owner, at) = (sprite.owner.clone(), sprite.body().middle());
    let taken: Vec<_> = sprite.points(None).into_iter().map(|(name, _)| name_key(name)).collect();
    desk.ask_for_name("New point", move |design, name| match name {
        "" => Err("Type a name, such as: Gun".into()),
        _ if taken.contains(&name_key(name)) => Err(format!("There is already a point called {name}.")),
        _ => {
            let line = format!("point {} at {}, {}", quote(name), at.x, at.y);
            Ok(design.add_line(&owner, &|it| matches!(it, Declaration::Point(_) | Declaration::HotSpot(_)), &line))
        }
    });
}

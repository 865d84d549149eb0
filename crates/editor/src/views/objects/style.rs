//! The fields for fonts, outlines, tints, blending and fades.

use crate::views::colour_button;
use crate::views::fields::{self, Desk, Line, form, row, section, small_button};
use egui::{ComboBox, Ui};
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::design::{Design, Kind, Owner};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Paint, Size};
use fastloop_syntax::{Align, AlignDown, Blend, Declaration, Fade, FontName, PictureFont, Style, quote};

const CHOICE_WIDTH: f32 = 168.0;
const USUAL_FONT_SIZE: i32 = 16;
const USUAL_FADE: i32 = 20;
const WHITE: u32 = 0xff_ffff;

fn is_font(line: &Declaration) -> bool {
    matches!(line, Declaration::Style(Style::Font(_) | Style::PictureFont(_)))
}

fn last_style<'a>(design: &'a Design, owner: &Owner, kind: Kind<'_>) -> Option<&'a Style> {
    if let Declaration::Style(style) = design.last(owner, kind)? { Some(style) } else { None }
}

/// A box to tick, which writes `first` or takes the line out.
fn switch(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, kind: Kind<'_>, name: &str, first: &str) {
    let design = desk.design;
    let mut is_on = design.last(owner, kind).is_some();
    if ui.add(egui::Checkbox::without_text(&mut is_on)).accessible_name(name).changed() {
        desk.edit(if is_on { design.set_line(owner, kind, first) } else { design.remove_lines(owner, kind) });
    }
}

/// The section for an object's words.
pub fn words(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    section(ui, "Its words");
    form(ui, "words", |ui| {
        font_rows(ui, desk, owner);
        row(ui, "Font size", |ui| font_size(ui, desk, owner));
        row(ui, "Colour", |ui| font_colour(ui, desk, owner));
        row(ui, "Outline", |ui| outline(ui, desk, owner));
        align_rows(ui, desk, owner);
    });
}

/// For the form of the whole game.
pub fn game_rows(ui: &mut Ui, desk: &mut Desk<'_>) {
    font_rows(ui, desk, &Owner::Game);
    fade_rows(ui, desk, &Owner::Game);
}

fn font_line(fonts: &[FontName]) -> String {
    let written = |font: &FontName| match font {
        FontName::File(path) => quote(&path.text),
        FontName::Sans => "sans".to_owned(),
        FontName::SansBold => "sans bold".to_owned(),
    };
    if fonts.is_empty() {
        "font pixel".to_owned()
    } else {
        format!("font {}", Vec::from_iter(fonts.iter().map(written)).join(", "))
    }
}

fn font_caption(font: Option<&FontName>) -> String {
    match font {
        None => "Pixel".to_owned(),
        Some(FontName::Sans) => "Sans".to_owned(),
        Some(FontName::SansBold) => "Sans bold".to_owned(),
        Some(FontName::File(path)) => crate::words::file_name(path.text.as_ref()).into_owned(),
    }
}

fn font_rows(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let present = last_style(desk.design, owner, &is_font);
    row(ui, "Font", |ui| font_choice(ui, desk, owner, present));
    match present {
        Some(Style::Font(fonts)) if matches!(fonts.first(), Some(FontName::File(_))) => {
            row(ui, "Fill in from", |ui| later_fonts(ui, desk, owner, fonts));
        }
        Some(Style::PictureFont(font)) => picture_font_rows(ui, desk, owner, font),
        _ => {}
    }
}

fn font_choice(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, present: Option<&Style>) {
    let design = desk.design;
    let caption = match present {
        Some(Style::Font(fonts)) => font_caption(fonts.first()),
        Some(Style::PictureFont(font)) => crate::words::file_name(font.file.text.as_ref()).into_owned(),
        _ if *owner == Owner::Game => font_caption(None),
        _ => "The game's".to_owned(),
    };
    let list = |ui: &mut Ui| {
        if *owner != Owner::Game && ui.selectable_label(present.is_none(), "The game's").clicked() {
            desk.edit(design.remove_lines(owner, &is_font));
        }
        for fonts in [&[FontName::Sans][..], &[FontName::SansBold], &[]] {
            let name = font_caption(fonts.first());
            if ui.selectable_label(name == caption, name).clicked() {
                desk.edit(design.set_line(owner, &is_font, &font_line(fonts)));
            }
        }
        ui.separator();
        if ui.button("A font file…").on_hover_text("TrueType or OpenType, in any script").clicked() {
            let owner = owner.clone();
            desk.choose_file("Choose a font", FileKind::Font, move |design, path| {
                design.set_line(&owner, &is_font, &format!("font {}", quote(path)))
            });
        }
        if ui.button("Letters from a picture…").on_hover_text("Such as a strip of digits").clicked() {
            let owner = owner.clone();
            // One letter fits any picture, so the game goes on while the rest are typed.
            desk.choose_file("Choose a picture of letters", FileKind::Picture, move |design, path| {
                design.set_line(&owner, &is_font, &picture_font_line(path, "0", None))
            });
        }
    };
    let choice = ComboBox::from_id_salt("font").width(CHOICE_WIDTH).truncate().selected_text(&caption);
    choice.show_ui(ui, list).response.accessible_name("Which font");
}

/// Those that give the letters which the first lacks.
fn later_fonts(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, fonts: &[FontName]) {
    let design = desk.design;
    ui.vertical(|ui| {
        for (at, font) in fonts.iter().enumerate().skip(1) {
            ui.horizontal(|ui| {
                let name = font_caption(Some(font));
                if small_button(ui, "×", &format!("Do without {name}")) {
                    desk.edit(design.set_line(owner, &is_font, &font_line(&[&fonts[..at], &fonts[at + 1..]].concat())));
                }
                ui.add(egui::Label::new(name).truncate());
            });
        }
        let line = font_line(fonts);
        let menu = ui.menu_button("+ Font", |ui| {
            for (name, word) in [("Sans", "sans"), ("Sans bold", "sans bold")] {
                if ui.button(name).clicked() {
                    desk.edit(design.set_line(owner, &is_font, &format!("{line}, {word}")));
                }
            }
            if ui.button("A font file…").clicked() {
                let owner = owner.clone();
                desk.choose_file("Choose a font", FileKind::Font, move |design, path| {
                    design.set_line(&owner, &is_font, &format!("{line}, {}", quote(path)))
                });
            }
        });
        menu.response.on_hover_text("For the letters that the first font lacks");
    });
}

fn picture_font_line(path: &str, letters: &str, cell: Option<Size>) -> String {
    let cell = cell.map_or(String::new(), |cell| format!(" cell {} x {}", cell.width, cell.height));
    format!("font {} letters {}{cell}", quote(path), quote(letters))
}

fn picture_font_rows(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, font: &PictureFont) {
    let design = desk.design;
    let old_cell = font.cell.map(|cell| Size::new(cell.x, cell.y));
    let with =
        |letters: &str, cell| design.set_line(owner, &is_font, &picture_font_line(&font.file.text, letters, cell));
    let line =
        Line { name: "Letters in the picture", old: &font.letters.text, hint: "0123456789", width: CHOICE_WIDTH };
    row(ui, "Letters", |ui| desk.text(ui, line, |typed| with(typed, old_cell)));
    row(ui, "Cells", |ui| {
        let mut has_cells = old_cell.is_some();
        if ui.add(egui::Checkbox::without_text(&mut has_cells)).accessible_name("In several rows").changed() {
            desk.edit(with(&font.letters.text, has_cells.then_some(Size::new(8, 8))));
        }
        let Some(cell) = old_cell else {
            ui.weak("one row");
            return;
        };
        if let Some(new) = fields::pair(ui, ["Letter width", "×", "Letter height"], cell, 1..=PICTURE_SIDE) {
            desk.adjust(with(&font.letters.text, Some(new)));
        }
    });
}

fn font_size(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let is_size = |line: &Declaration| matches!(line, Declaration::FontSize(_));
    switch(ui, desk, owner, &is_size, "Has a font size", &format!("font size {USUAL_FONT_SIZE}"));
    let Some(&Declaration::FontSize(size)) = desk.design.last(owner, &is_size) else {
        ui.weak("off: fills its box");
        return;
    };
    if let Some(new) = fields::number(ui, "Size of its font", size, 1..=1000) {
        desk.adjust(desk.design.set_line(owner, &is_size, &format!("font size {new}")));
    }
    ui.weak("and it wraps");
}

/// What the words have with no `font colour`: a text object's own colour, or else white.
fn usual_font_colour(desk: &Desk<'_>, owner: &Owner) -> Option<u32> {
    let Owner::Thing(name) = owner else { return None };
    let object = desk.project.program()?.objects.iter().find(|object| object.name == *name && object.is_text)?;
    if let Paint::Shape { colour, .. } = object.picture().paint { Some(colour) } else { None }
}

fn font_colour(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let is_colour = |line: &Declaration| matches!(line, Declaration::FontColour(_));
    let colour = match desk.design.last(owner, &is_colour) {
        Some(&Declaration::FontColour(colour)) => colour,
        _ => usual_font_colour(desk, owner).unwrap_or(WHITE),
    };
    if let Some(new) = colour_button(ui, "Colour of its words", colour) {
        desk.adjust(desk.design.set_line(owner, &is_colour, &format!("font colour #{new:06x}")));
    }
}

fn outline(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let is_outline = |line: &Declaration| matches!(line, Declaration::Style(Style::Outline { .. }));
    switch(ui, desk, owner, &is_outline, "Has an outline", "font outline #000000");
    let Some(&Style::Outline { colour, width }) = last_style(desk.design, owner, &is_outline) else { return };
    let old = (colour, width.unwrap_or(1));
    let colour = colour_button(ui, "Outline colour", old.0).unwrap_or(old.0);
    let width = fields::number(ui, "Outline width", old.1, 1..=16).unwrap_or(old.1);
    ui.weak("wide");
    if (colour, width) != old {
        let width = if width == 1 { String::new() } else { format!(" width {width}") };
        desk.adjust(desk.design.set_line(owner, &is_outline, &format!("font outline #{colour:06x}{width}")));
    }
}

fn align_rows(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let across = [("Left", Align::Left), ("Centre", Align::Centre), ("Right", Align::Right)];
    let across = across.map(|(name, align)| (name, Declaration::Align(align)));
    let down = [("Top", AlignDown::Top), ("Middle", AlignDown::Middle), ("Bottom", AlignDown::Bottom)];
    let down = down.map(|(name, align)| (name, Declaration::Style(Style::AlignDown(align))));
    for (caption, choices, usual) in [("Across", across, 0), ("Down", down, 1)] {
        let is_kind = |line: &Declaration| choices.iter().any(|(_, choice)| choice == line);
        let present = desk.design.last(owner, &is_kind).unwrap_or(&choices[usual].1);
        row(ui, caption, |ui| {
            for (name, choice) in &choices {
                if ui
                    .selectable_label(choice == present, *name)
                    .accessible_name(format!("Align {}", name.to_lowercase()))
                    .clicked()
                {
                    desk.edit(desk.design.set_line(owner, &is_kind, &format!("align {}", name.to_lowercase())));
                }
            }
        });
    }
}

/// For the form of how a thing is drawn.
pub fn drawing_rows(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, is_object: bool) {
    row(ui, "Blend", |ui| blend(ui, desk, owner));
    if is_object {
        row(ui, "Tint", |ui| tint(ui, desk, owner));
    }
}

fn blend(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let is_blend = |line: &Declaration| matches!(line, Declaration::Style(Style::Blend(_)));
    let present =
        if let Some(&Style::Blend(blend)) = last_style(desk.design, owner, &is_blend) { blend } else { Blend::Normal };
    let caption = |blend| match blend {
        Blend::Normal => "Normal",
        Blend::Add => "Add: light, fire",
        Blend::Subtract => "Subtract",
        Blend::Multiply => "Multiply: shadow",
    };
    let list = |ui: &mut Ui| {
        for blend in Blend::ALL {
            if ui.selectable_label(blend == present, caption(blend)).clicked() {
                desk.edit(desk.design.set_line(owner, &is_blend, &format!("blend {}", blend.word())));
            }
        }
    };
    let choice = ComboBox::from_id_salt("blend").width(CHOICE_WIDTH).selected_text(caption(present));
    choice.show_ui(ui, list).response.accessible_name("How it blends");
}

fn tint(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let is_tint = |line: &Declaration| matches!(line, Declaration::Style(Style::Tint(_)));
    switch(ui, desk, owner, &is_tint, "Has a tint", "tint #ffc9c9");
    if let Some(&Style::Tint(colour)) = last_style(desk.design, owner, &is_tint)
        && let Some(new) = colour_button(ui, "Tint colour", colour)
    {
        desk.adjust(desk.design.set_line(owner, &is_tint, &format!("tint #{new:06x}")));
    }
}

/// For the form of a level, or of the whole game.
pub fn fade_rows(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let is_out = |line: &Declaration| matches!(line, Declaration::Style(Style::FadeOut(_)));
    let is_in = |line: &Declaration| matches!(line, Declaration::Style(Style::FadeIn(_)));
    row(ui, "Fade out", |ui| fade(ui, desk, owner, &is_out, ["out", "to"]));
    row(ui, "Fade in", |ui| fade(ui, desk, owner, &is_in, ["in", "from"]));
}

/// The words are those before the frames and before the colour.
fn fade(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, kind: Kind<'_>, [way, link]: [&str; 2]) {
    switch(ui, desk, owner, kind, &format!("Fades {way}"), &format!("fade {way} {USUAL_FADE} frames"));
    let Some(&(Style::FadeOut(old) | Style::FadeIn(old))) = last_style(desk.design, owner, kind) else {
        ui.weak(if *owner == Owner::Game { "between levels" } else { "off: as the game's" });
        return;
    };
    let frames = fields::number(ui, &format!("Frames to fade {way}"), old.frames, 0..=10_000).unwrap_or(old.frames);
    ui.weak("frames");
    let colour = colour_button(ui, &format!("Colour to fade {link}"), old.colour.unwrap_or(0)).or(old.colour);
    if (Fade { frames, colour }) != old {
        let colour = colour.map_or(String::new(), |colour| format!(" {link} #{colour:06x}"));
        desk.adjust(desk.design.set_line(owner, kind, &format!("fade {way} {frames} frames{colour}")));
    }
}

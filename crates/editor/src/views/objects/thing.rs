//! The properties of one object, backdrop or family.

use super::movements::{self, BEHAVIOURS, MOVEMENTS};
use super::{ObjectsView, look, mask, style, values};
use crate::views::fields::{self, Desk, Line, form, row, section, small_button};
use crate::{icons, theme};
use egui::{Align, ComboBox, DragValue, Layout, Ui};
use fastloop_compiler::{Symbol, Thing};
use fastloop_document::Library;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::{Body, Kind, Owner};
use fastloop_document::gestures::movements::Movement;
use fastloop_document::gestures::ready_made::is_ready_made;
use fastloop_document::gestures::sprite::Sprite;
use fastloop_syntax::{Block, Declaration, FileId, Scenery, quote};

const DEEPEST_LAYER: i32 = 1000;

/// Its name, and what can be done to the whole of it.
pub fn heading(ui: &mut Ui, desk: &mut Desk<'_>, body: &Body) {
    let (design, owner) = (desk.design, &body.owner());
    let symbol = design.compiled().symbols.things.get(&body.name).map(Symbol::Thing);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            desk.more(ui, &body.name, symbol);
            ui.add_space(theme::TIGHT);
            if icons::button(ui, icons::BIN, "Delete").clicked() {
                desk.delete(&body.name, symbol, design.delete(owner));
            }
            if icons::button(ui, icons::COPY, "Duplicate").clicked() {
                let owner = owner.clone();
                desk.ask_for_name(&format!("A copy of {}", body.name), move |design, name| {
                    design.duplicate_thing(&owner, name)
                });
            }
            if let Some(symbol) = symbol
                && icons::button(ui, icons::PENCIL, "Rename").clicked()
            {
                desk.rename(symbol);
            }
            let name = egui::Label::new(theme::heading(ui, &body.name)).truncate();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(name));
        });
    });
    if body.block == Block::Family && is_ready_made(design.compiled(), body.head.file) {
        let sheet = crate::words::file_name(&design.page(body.head.file).source_file().path);
        ui.weak(format!(
            "It came with {sheet}, and needs no changing. To tune a movement, choose the object that has it."
        ));
    }
    if body.block == Block::Object && design.home_file(owner) != FileId::MAIN {
        ui.horizontal_wrapped(|ui| {
            ui.weak(format!("From {}.", crate::words::file_name(&design.page(body.head.file).source_file().path)));
            let help = "Lines that you add then go in the game's own sheet, and the other stays as it is";
            if ui.button("Extend it in this game").on_hover_text(help).clicked() {
                desk.edit(design.extend(body));
            }
        });
    }
}

impl ObjectsView {
    pub(super) fn properties(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        body: &Body,
        sprite: Option<&Sprite<'_>>,
        library: &Library,
    ) {
        let owner = &body.owner();
        if let Some(sprite) = sprite {
            look::fields(ui, desk, sprite);
        }
        match body.block {
            Block::Backdrop => {
                backdrop_kind(ui, desk, owner);
                return drawing(ui, desk, body);
            }
            Block::Family => members(ui, desk, body),
            _ => switches(ui, desk, owner),
        }
        // Any object can be given words, but a text object is nothing else.
        let shows_text = desk.design.last(owner, &|it| matches!(it, Declaration::Text(_))).is_some();
        if shows_text {
            style::words(ui, desk, owner);
        }
        self.families(ui, desk, body, library);
        if let Some(sprite) = sprite {
            mask::fields(ui, desk, sprite, self.reel.at(sprite), &mut self.stage);
        }
        section(ui, "Values");
        values::show(ui, desk, owner);
        if body.block == Block::Object {
            drawing(ui, desk, body);
            if !shows_text {
                style::words(ui, desk, owner);
                ui.weak("To write on it, as on a button, select one in a level and fill in its Words.");
            }
        }
    }

    fn families(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, body: &Body, library: &Library) {
        let (design, owner) = (desk.design, &body.owner());
        let things = &design.compiled().symbols.things;
        let is_joining = |declaration: &Declaration| matches!(declaration, Declaration::InFamily(_));
        let joined: Vec<_> = (design.lines(owner))
            .filter_map(|(spot, it)| if let Declaration::InFamily(name) = it { Some((spot, &name.text)) } else { None })
            .collect();
        let is_in =
            |family: &str| things.get(family).is_some_and(|it| joined.iter().any(|own| things.get(own.1) == Some(it)));
        section(ui, "Movement and families");
        for &(spot, family) in &joined {
            ui.horizontal(|ui| {
                ui.label(family);
                if small_button(ui, "×", &format!("Leave {family}")) {
                    desk.edit(design.remove([spot]));
                }
            });
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = theme::TIGHT;
            for (name, menu) in [("+ Movement", MOVEMENTS), ("+ Behaviour", BEHAVIOURS)] {
                ui.menu_button(name, |ui| {
                    let all = self.movements.get_or_insert_with(|| Movement::all(library));
                    let is_free = |movement: &Movement| !is_in(&movement.family) && movement.family != body.name;
                    if let Some(movement) = movements::choose(ui, menu, all, &is_free) {
                        desk.edit(design.give_movement(desk.project, owner, movement));
                    }
                });
            }
            let is_other = |family: &&Body| !is_in(&family.name) && family.name != body.name;
            let others: Vec<_> = design.declared(Block::Family).filter(is_other).collect();
            let list = |ui: &mut Ui| {
                for family in &others {
                    let line = format!("in family {}", quote(&family.name));
                    if ui.button(&family.name).clicked() {
                        desk.edit(design.add_line(owner, &is_joining, &line));
                    }
                }
            };
            ui.add_enabled_ui(!others.is_empty(), |ui| ui.menu_button("+ Family", list));
        });
    }
}

fn members(ui: &mut Ui, desk: &mut Desk<'_>, family: &Body) {
    let (design, symbols) = (desk.design, &desk.design.compiled().symbols);
    let Some(Thing::Subject(id)) = symbols.things.get(&family.name) else { return };
    let names: Vec<_> = symbols.subject(id).members.iter().map(|&it| &*symbols.subject(it.into()).name).collect();
    section(ui, "Members");
    ui.label(if names.is_empty() { "None yet.".into() } else { names.join(", ") });
    let others: Vec<_> = design.declared(Block::Object).filter(|it| !names.contains(&&*it.name)).collect();
    let list = |ui: &mut Ui| {
        for object in &others {
            if ui.button(&object.name).clicked() {
                let line = format!("in family {}", quote(&family.name));
                desk.edit(design.add_line(&object.owner(), &|it| matches!(it, Declaration::InFamily(_)), &line));
            }
        }
    };
    ui.add_enabled_ui(!others.is_empty(), |ui| ui.menu_button("+ Member", list));
    let words = ["Holds every solid object", "holds every solid object", "Each object that is solid is a member"];
    switch(ui, desk, &family.owner(), words, &|it| *it == Declaration::HoldsSolids);
}

/// The words are its name, its line and its help.
fn switch(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner, [name, line, help]: [&str; 3], kind: Kind<'_>) {
    let design = desk.design;
    let mut is_on = design.last(owner, kind).is_some();
    if ui.checkbox(&mut is_on, name).on_hover_text(help).changed() {
        desk.edit(if is_on { design.set_line(owner, kind, line) } else { design.remove_lines(owner, kind) });
    }
}

fn switches(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    use Declaration::{FixedToScreen, Invisible, SizeFromMap, Solid, Text};
    let design = desk.design;
    let (is_text, is_solid) = (|it: &Declaration| matches!(it, Text(_)), |it: &Declaration| matches!(it, Solid(_)));
    ui.add_space(theme::TIGHT);
    ui.horizontal_wrapped(|ui| {
        switch(ui, desk, owner, ["Solid", "solid", "Others meet it as they meet a backdrop"], &is_solid);
        switch(ui, desk, owner, ["Invisible", "invisible", "It is not drawn, but it still overlaps"], &|it| {
            *it == Invisible
        });
        let words = ["Fixed to screen", "fixed to screen", "It stays put as the view scrolls"];
        switch(ui, desk, owner, words, &|it| *it == FixedToScreen);
    });
    ui.horizontal_wrapped(|ui| {
        switch(
            ui,
            desk,
            owner,
            ["Only words", "text \"Text\"", "It is drawn as words alone, such as a score"],
            &is_text,
        );
        let words = ["Size from map", "size from map", "It is as large as the shape that places it in a map"];
        switch(ui, desk, owner, words, &|it| *it == SizeFromMap);
    });
    form(ui, "switches", |ui| {
        if let Some(&Solid(present)) = design.last(owner, &is_solid) {
            let kinds = [
                (Scenery::Obstacle, "solid", "An obstacle"),
                (Scenery::Platform, "solid platform", "A platform"),
                (Scenery::Ladder, "solid ladder", "A ladder"),
            ];
            let name = kinds.iter().find(|kind| kind.0 == present).map_or("", |kind| kind.2);
            let list = |ui: &mut Ui| {
                for (kind, line, name) in kinds {
                    if ui.selectable_label(kind == present, name).clicked() {
                        desk.edit(design.set_line(owner, &is_solid, line));
                    }
                }
            };
            let choice = ComboBox::from_id_salt("solid").width(168.0).selected_text(name);
            row(ui, "Solid as", |ui| choice.show_ui(ui, list).response.accessible_name("Kind of solid"));
        }
        if let Some(Text(words)) = design.last(owner, &is_text) {
            let line = Line { name: "Starting text", old: &words.text, hint: "Its words at the start", width: 168.0 };
            let change = |typed: &str| design.set_line(owner, &is_text, &format!("text {}", quote(typed)));
            row(ui, "Words", |ui| desk.text(ui, line, change));
        }
    });
}

/// A line that says only what holds without it is taken out.
fn set_unless_usual(desk: &Desk<'_>, owner: &Owner, kind: Kind<'_>, line: String, is_usual: bool) -> Change {
    if is_usual { desk.design.remove_lines(owner, kind) } else { desk.design.set_line(owner, kind, &line) }
}

fn drawing(ui: &mut Ui, desk: &mut Desk<'_>, body: &Body) {
    use Declaration::{Layer, Opacity};
    let (design, owner) = (desk.design, &body.owner());
    let (is_layer, is_opacity) =
        (|it: &Declaration| matches!(it, Layer(_)), |it: &Declaration| matches!(it, Opacity(_)));
    section(ui, "Drawing");
    form(ui, "drawing", |ui| {
        let layer = if let Some(&Layer(layer)) = design.last(owner, &is_layer) { layer } else { 0 };
        row(ui, "Layer", |ui| {
            if let Some(new) = fields::number(ui, "Its layer", layer, -DEEPEST_LAYER..=DEEPEST_LAYER) {
                desk.adjust(set_unless_usual(desk, owner, &is_layer, format!("layer {new}"), new == 0));
            }
            ui.weak("higher is in front");
        });
        let opacity = if let Some(&Opacity(opacity)) = design.last(owner, &is_opacity) { opacity } else { 100 };
        row(ui, "Opacity", |ui| {
            if let Some(new) = fields::number(ui, "Its opacity", opacity, 0..=100) {
                desk.adjust(set_unless_usual(desk, owner, &is_opacity, format!("opacity {new}"), new == 100));
            }
            ui.weak("%");
        });
        style::drawing_rows(ui, desk, owner, body.block == Block::Object);
        if body.block == Block::Backdrop {
            row(ui, "Parallax", |ui| parallax(ui, desk, owner));
        }
    });
}

fn is_solid_kind(line: &Declaration) -> bool {
    matches!(line, Declaration::Obstacle | Declaration::Platform | Declaration::Ladder)
}

fn is_parallax(line: &Declaration) -> bool {
    matches!(line, Declaration::Parallax(..))
}

fn parallax(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    let old =
        if let Some(&Declaration::Parallax(x, y)) = desk.design.last(owner, &is_parallax) { [x, y] } else { [1.0; 2] };
    let mut new = old;
    for (part, way) in new.iter_mut().zip(["across", "down"]) {
        let field = DragValue::new(part).speed(0.01).max_decimals(3).range(-10.0..=10.0).clamp_existing_to_range(false);
        let help = "How much it scrolls with the view: 1 is with the level, 0.5 is far off, 0 stands still";
        ui.add(field.update_while_editing(false)).accessible_name(format!("Parallax {way}")).on_hover_text(help);
        ui.weak(way);
    }
    if new != old {
        let line =
            set_unless_usual(desk, owner, &is_parallax, format!("parallax {}, {}", new[0], new[1]), new == [1.0; 2]);
        // With parallax it is always scenery.
        desk.adjust([desk.design.remove_lines(owner, &is_solid_kind), line].into_iter().collect());
    }
}

fn backdrop_kind(ui: &mut Ui, desk: &mut Desk<'_>, owner: &Owner) {
    use Declaration::{Ladder, Obstacle, Parallax, Platform, Scenery};
    let design = desk.design;
    let is_kind = |declaration: &Declaration| is_solid_kind(declaration) || *declaration == Scenery;
    let has_parallax = design.last(owner, &is_parallax).is_some_and(|line| *line != Parallax(1.0, 1.0));
    let present = if has_parallax { &Scenery } else { design.last(owner, &is_kind).unwrap_or(&Obstacle) };
    section(ui, "Kind");
    for (kind, line, name) in [
        (Obstacle, "obstacle", "Obstacle: a floor or a wall"),
        (Platform, "platform", "Platform: jumped through from below"),
        (Ladder, "ladder", "Ladder: climbed"),
        (Scenery, "scenery", "Scenery: only looked at"),
    ] {
        if ui.radio(*present == kind, name).clicked() {
            let parallax = design.remove_lines(owner, &|it| kind != Scenery && is_parallax(it));
            desk.edit([parallax, design.set_line(owner, &is_kind, line)].into_iter().collect());
        }
    }
}

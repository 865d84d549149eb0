//! The fields of what is selected, or else of the chosen layer and the level.

use super::layers::fit_to_screen;
use super::pieces::{Kind, Piece, Reshape, Source};
use super::selection::{item_of, reworked};
use super::tools::Tool;
use super::{LevelsView, Work};
use crate::icons;
use crate::theme::{self, GAP};
use crate::views::fields::{self, Line, form, row, section};
use egui::{CollapsingHeader, ComboBox, DragValue, Key, Ui};
use fastloop_compiler::Thing;
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::Edit;
use fastloop_document::gestures::design::{Design, Owner, variable_of};
use fastloop_document::gestures::layers::Layer;
use fastloop_document::gestures::ready_made::{Standing, standing};
use fastloop_document::gestures::rework::Item;
use fastloop_program::limits::{LEVEL_SIDE, PICTURE_SIDE};
use fastloop_program::{PROPERTIES, Point, name_key};
use indexmap::IndexSet;
use std::ops::RangeInclusive;

fn decimal(ui: &mut Ui, name: &str, old: f64, range: RangeInclusive<f64>, speed: f64) -> Option<f64> {
    let mut new = old;
    let field = DragValue::new(&mut new).range(range).clamp_existing_to_range(false).speed(speed).max_decimals(2);
    ui.add(field.update_while_editing(false)).accessible_name(name);
    (new != old).then_some((new * 100.0).round() / 100.0)
}

impl LevelsView {
    pub(super) fn show_properties(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let first = self.selection.of(work.scene).next().cloned();
        match &first {
            Some(first) => self.piece_fields(ui, work, first),
            None if !self.selection.tiles.is_empty() => self.tiles_fields(ui, work),
            None => {
                layer_fields(ui, work, self.layers.active);
                level_fields(ui, work);
            }
        }
        if self.tool == Tool::Select && !work.scene.sheets.is_empty() {
            ui.add_space(GAP);
            let about =
                "Then they are moved, copied and deleted with the things. Lock a layer to leave its tiles alone";
            ui.checkbox(&mut self.selection.takes_tiles, "A box selects tiles too").on_hover_text(about);
        }
    }

    /// As a part of the drag of a number.
    fn adjust(&self, work: &mut Work<'_, '_>, change: impl Fn(&Piece, &mut Item)) {
        let rework = reworked(&work.level, work.scene, self.selection.of(work.scene), change);
        work.desk.adjust(work.level.rework(&rework));
    }

    fn tiles_fields(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        let (_, cells) = self.selection.tiles[0];
        section(ui, "Selection");
        ui.label(theme::strong(ui, format!("{} × {} cells of tiles", cells.width, cells.height)));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            self.duplicate_or_remove(ui, work);
        });
        ui.weak("Drag them to move them. To mirror or turn tiles, take them with the Picker, and press X, Y or Z.");
    }

    fn duplicate_or_remove(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        if icons::button(ui, icons::COPY, "Duplicate").clicked() {
            self.duplicate(work);
        }
        if icons::button(ui, icons::BIN, "Remove").clicked() {
            self.delete(work);
        }
    }

    /// `first` is one of the selection, and its values are shown for all.
    fn piece_fields(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>, first: &Piece) {
        let count = self.selection.pieces.len();
        let are_alike = self.selection.of(work.scene).all(|piece| piece.model.name == first.model.name);
        section(ui, "Selection");
        let heading = match count {
            1 => first.model.name.clone(),
            _ if are_alike => format!("{count} × {}", first.model.name),
            _ => format!("{count} things"),
        };
        ui.add(egui::Label::new(theme::strong(ui, heading)).truncate());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let turns = [
                (icons::FLIP_X, "Mirror across", Key::X),
                (icons::FLIP_Y, "Mirror down", Key::Y),
                (icons::TURN, "Turn a quarter", Key::Z),
            ];
            for (icon, name, key) in turns.into_iter().filter(|_| count > 1 || first.is_object()) {
                if icons::button(ui, icon, name).clicked() {
                    self.flip_or_turn(work, key);
                }
            }
            self.duplicate_or_remove(ui, work);
        });
        form(ui, "selection", |ui| self.placement_rows(ui, work, first, are_alike));
        if self.selection.of(work.scene).any(|piece| matches!(piece.source, Source::Cell(..)))
            && ui
                .button("Lift off the grid")
                .on_hover_text("It is painted in a cell. Lifted, it can stand anywhere")
                .clicked()
        {
            work.commit(reworked(&work.level, work.scene, self.selection.of(work.scene), |_, _| {}));
        }
        match first.model.kind {
            Kind::Picture if count == 1 => self.picture_fields(ui, work, first),
            Kind::Object(_) if are_alike => self.value_fields(ui, work, first),
            _ => {}
        }
    }

    fn placement_rows(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>, first: &Piece, are_alike: bool) {
        let names = ["Placed X", ",", "Placed Y"];
        if let Some(at) = row(ui, "Position", |ui| fields::pair(ui, names, first.at, -LEVEL_SIDE..=LEVEL_SIDE)) {
            self.adjust(work, |piece, item| piece.reshaped(Reshape::Move(at - first.at)).write(piece, item));
        }
        row(ui, "Centre", |ui| self.centre(ui, work, first));
        if are_alike && !first.is_object() {
            let most = if first.model.kind == Kind::Picture { PICTURE_SIDE } else { LEVEL_SIDE };
            let names = ["Placed width", "×", "Placed height"];
            if let Some(size) = row(ui, "Size", |ui| fields::pair(ui, names, first.size, 1..=most)) {
                self.adjust(work, |_, item| item.size = Some(size));
            }
        }
        if self.selection.of(work.scene).all(|piece| piece.model.can_turn) {
            let numbers = [
                ("Angle", first.pose.angle, 0.0, -360.0..=360.0, 1.0),
                ("Scale", first.pose.scale, 1.0, 0.01..=100.0, 0.01),
            ];
            for (caption, old, usual, range, speed) in numbers {
                if let Some(new) = row(ui, caption, |ui| {
                    decimal(ui, &format!("Placed {}", name_key(caption)), old.into(), range, speed)
                }) {
                    self.adjust(work, |_, item| item.set_number(&name_key(caption), new as f32, usual));
                }
            }
        }
        if work.scene.layers.len() > 1 {
            let mut layer = first.layer;
            row(ui, "Layer", |ui| {
                let list = ComboBox::from_id_salt("own layer").truncate().selected_text(&work.scene.layers[layer].name);
                let list = list.show_ui(ui, |ui| {
                    for (place, other) in work.scene.layers.iter().enumerate().rev() {
                        ui.selectable_value(&mut layer, place, &other.name);
                    }
                });
                list.response.accessible_name("Its layer");
            });
            if layer != first.layer {
                self.move_to_layer(work, layer);
            }
        }
    }

    /// On the screen, wherever that has been dragged to.
    fn centre(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>, first: &Piece) {
        let Some(bounds) = self.selection.of(work.scene).map(Piece::bounds).reduce(egui::Rect::union) else { return };
        let screen = work.scene.cast.program.screen;
        let corner = work.scene.view - work.scene.shift(first.plane.parallax);
        let middle = Point::new(bounds.center().x.round() as i32, bounds.center().y.round() as i32);
        let by = corner + Point::new(screen.width / 2, screen.height / 2) - middle;
        for (way, by) in [("across", Point::new(by.x, 0)), ("down", Point::new(0, by.y))] {
            let button = ui.add_enabled(self.selection.tiles.is_empty(), egui::Button::new(way));
            if button.accessible_name(format!("Centre {way}")).on_hover_text("On the screen").clicked() {
                self.reshape(work, Reshape::Move(by));
            }
        }
    }

    fn picture_fields(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>, piece: &Piece) {
        let mut repeats = piece.repeats;
        ui.checkbox(&mut repeats[0], "Repeat across");
        ui.checkbox(&mut repeats[1], "Repeat down");
        if repeats != piece.repeats {
            self.adjust(work, |_, item| item.repeats = Some(repeats));
        }
        ui.horizontal_wrapped(|ui| {
            let screen = work.scene.cast.program.screen;
            if ui.button("Fit the screen").clicked() {
                self.adjust(work, |piece, item| fit_to_screen(item, piece.model.look.size(), screen));
            }
            if ui.button("Own size").clicked() {
                self.adjust(work, |_, item| item.size = None);
            }
        });
        let (Source::Line(spot), Some(item)) = (piece.source, item_of(&work.level, work.scene, piece)) else { return };
        work.desk.file(
            ui,
            "Its picture",
            FileKind::Picture,
            Some(&piece.model.name),
            move |design: &Design, path: &str| {
                let mut item = item.clone();
                item.name = path.to_owned();
                Edit::at(design.code(spot), item.code()).into()
            },
        );
    }

    /// The object's own values come first, as a movement brings dozens.
    fn value_fields(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>, first: &Piece) {
        let design = work.desk.design;
        let symbols = &design.compiled().symbols;
        let (Some(Thing::Subject(subject)), Some(item)) =
            (symbols.things.get(&first.model.name), item_of(&work.level, work.scene, first))
        else {
            return;
        };
        let declared = design.lines(&Owner::Thing(first.model.name.clone())).filter_map(|(_, line)| variable_of(line));
        let declared = Vec::from_iter(declared.map(|value| name_key(&value.name.text)));
        let built_in = PROPERTIES.iter().map(|property| property.0).filter(|name| !["angle", "scale"].contains(name));
        let values = symbols.subject(subject).values.iter().filter(|&(name, id)| {
            item.value(&name.text).is_some() || standing(design.compiled(), id) != Standing::Inner
        });
        let names = IndexSet::<&str>::from_iter(
            ["text"].into_iter().chain(values.map(|(name, _)| name.text.as_str())).chain(built_in),
        );
        let (usual, others): (Vec<&str>, Vec<&str>) = names
            .into_iter()
            .partition(|name| declared.contains(&name_key(name)) || item.value(name).is_some() || *name == "text");
        let mut show = |ui: &mut Ui, names: &[&str]| {
            for &name in names {
                ui.small(if name == "text" { "Words" } else { name });
                let hint = match work.scene.cast.start(&first.model, name) {
                    Some(start) if start != "\"\"" => format!("{}, as the object", crate::words::shortened(&start)),
                    Some(_) => "none".to_owned(),
                    None => "as the object".to_owned(),
                };
                let (old, width) = (item.value(name).unwrap_or_default(), ui.available_width() - GAP);
                let line = Line { name: &format!("Own {name}"), old, hint: &hint, width };
                let rework = |typed: &str| {
                    let written = match typed.trim() {
                        "" => None,
                        words if name == "text" && !words.starts_with('"') => Some(fastloop_syntax::quote(words)),
                        words => Some(design.start(words)),
                    };
                    let pieces = self.selection.of(work.scene);
                    reworked(&work.level, work.scene, pieces, |_, item| item.set_value(name, written.clone()))
                };
                work.desk.text(ui, line, |typed| work.level.rework(&rework(typed)));
            }
        };
        section(ui, "Its own values");
        show(ui, &usual);
        CollapsingHeader::new("More values").show(ui, |ui| show(ui, &others));
    }
}

fn layer_fields(ui: &mut Ui, work: &mut Work<'_, '_>, place: usize) {
    let layer = &work.scene.layers[place];
    let mut changed = layer.clone();
    section(ui, "This layer");
    let line = Line { name: "Layer name", old: &layer.name, hint: "Its name", width: ui.available_width() - GAP };
    work.desk.text(ui, line, |typed| {
        let mut renamed = layer.clone();
        if !typed.trim().is_empty() {
            let is_same = name_key(typed) == name_key(&layer.name);
            renamed.name = if is_same { typed.trim().to_owned() } else { work.level.free_layer_name(typed.trim()) };
        }
        work.level.set_layer(&renamed)
    });
    form(ui, "layer", |ui| {
        let Layer { parallax: (across, down), opacity, .. } = &mut changed;
        for (caption, way, share) in [("Parallax", "across", across), ("", "down", down)] {
            row(ui, caption, |ui| {
                *share = decimal(ui, &format!("Parallax {way}"), *share, 0.0..=4.0, 0.01).unwrap_or(*share);
                ui.weak(way).on_hover_text("How fast it scrolls: 1 with the level, less for what is far away");
            });
        }
        *opacity = row(ui, "Opacity", |ui| fields::number(ui, "Layer opacity", *opacity, 0..=100)).unwrap_or(*opacity);
    });
    if layer.parallax == (1.0, 1.0) {
        let about = "Its tiles and backdrops are only for show, and nothing stands on them";
        ui.checkbox(&mut changed.is_scenery, "Scenery only").on_hover_text(about);
    } else {
        ui.weak("With parallax it is scenery only.");
    }
    if changed != *layer {
        work.desk.adjust(work.level.set_layer(&changed));
    }
}

fn level_fields(ui: &mut Ui, work: &mut Work<'_, '_>) {
    section(ui, "This level");
    form(ui, "level", |ui| {
        let names = ["Level width", "×", "Level height"];
        if let Some(size) = row(ui, "Size", |ui| fields::pair(ui, names, work.scene.size, 1..=LEVEL_SIDE)) {
            work.desk.adjust(work.level.set_size(size));
        }
        let names = ["Cell width", "×", "Cell height"];
        if let Some(cell) = row(ui, "Grid", |ui| fields::pair(ui, names, work.scene.grid, 1..=512)) {
            work.desk.adjust(work.level.set_grid(cell));
        }
        crate::views::objects::style::fade_rows(ui, work.desk, &work.level.body.owner());
    });
}

//! Setting up a tileset: how its picture is cut, and each tile's kind and mask.

use super::LevelsView;
use super::camera::{Camera, area_between, cell_at, points_in, spot_of, vec_of};
use super::palette::{Shown, is_blank};
use super::points::Points;
use crate::icons;
use crate::theme::{self, Colours, GAP};
use crate::views::fields::{self, Desk, form, row, section};
use crate::views::pictures::WHOLE_TEXTURE;
use egui::{CentralPanel, Color32, ComboBox, Painter, Panel, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2};
use fastloop_compiler::tiles::{Cutting, Face, Kind, MOST_TILES, Mask, Tileset};
use fastloop_compiler::{Symbol, Thing};
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::design::Design;
use fastloop_document::gestures::tilesets::{WrittenTileset, slope};
use fastloop_program::{BackdropKind, Point, Shape, Size};

const USUAL_SIDES: [i32; 12] = [8, 10, 12, 16, 18, 20, 24, 32, 48, 64, 70, 128];
const LARGEST_TILE: i32 = 1024;
/// In points.
const MASK_SIDE: f32 = 128.0;
const KINDS: [(BackdropKind, &str, &str); 4] = [
    (BackdropKind::Obstacle, "Obstacle", "Nothing passes through it"),
    (BackdropKind::Platform, "Platform", "It can be jumped through from below, and stood on"),
    (BackdropKind::Ladder, "Ladder", "It can be climbed"),
    (BackdropKind::Scenery, "Scenery", "It is only for show"),
];

fn colour_of(kind: Kind, colours: &Colours) -> Color32 {
    match kind.kind {
        _ if kind.counts_as.is_some() => colours.keyword,
        BackdropKind::Obstacle => colours.bad,
        BackdropKind::Platform => colours.warning,
        BackdropKind::Ladder => colours.good,
        BackdropKind::Scenery => Color32::TRANSPARENT,
    }
}

/// The usual ways to cut a picture of that size that leave nothing over.
fn cuttings_for(picture: Size) -> impl Iterator<Item = Cutting> {
    let all = [(0, 0), (0, 1), (1, 2)]
        .into_iter()
        .flat_map(|(margin, spacing)| USUAL_SIDES.map(|side| Cutting { cell: Size::new(side, side), margin, spacing }));
    all.filter(move |cutting| {
        let (across, down) = cutting.cells_in(picture);
        let last = cutting.area_of(across - 1, down - 1);
        let reach = [last.right(), last.bottom()].map(|end| end as i32 + cutting.margin);
        (2..=MOST_TILES.into()).contains(&(across * down)) && reach == [picture.width, picture.height]
    })
}

impl LevelsView {
    pub(super) fn set_up_tileset(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let design = desk.design;
        let Some(written) = self.palette.tileset.as_ref().and_then(|tileset| design.tileset(&tileset.name)) else {
            self.palette.is_setting_up = false;
            return ui.ctx().request_repaint();
        };
        let frame = theme::bar(ui);
        Panel::top("tileset bar").frame(frame).show(ui, |ui| ui.horizontal(|ui| self.tileset_bar(ui, desk, &written)));
        Panel::bottom("tileset hint").frame(frame).show(ui, |ui| {
            let hint =
                "Click a tile, or drag over many, and then say what they are. The coloured outlines are what overlaps.";
            ui.add(egui::Label::new(egui::RichText::new(hint).weak()).truncate());
        });
        Panel::left("tileset fields").frame(frame).resizable(false).exact_size(260.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                picture_fields(ui, desk, &written);
                self.tile_fields(ui, desk, &written);
            });
        });
        Panel::right("terrains").frame(frame).resizable(false).exact_size(240.0).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.terrain_fields(ui, desk, &written));
        });
        CentralPanel::no_frame().frame(frame.fill(theme::colours(ui).canvas)).show(ui, |ui| {
            self.palette
                .show_picture(ui, desk, &written, |ui, shown| paint_masks(shown, theme::colours(ui), written.tileset));
        });
    }

    fn tileset_bar(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, written: &WrittenTileset<'_>) {
        if ui.add(theme::main_button(ui, "Back to the level")).clicked() {
            self.palette.is_setting_up = false;
            self.take_tool(super::tools::Tool::Paint);
        }
        let name = &written.tileset.name;
        let says_so = name.to_lowercase().contains("tileset");
        ui.label(theme::strong(ui, if says_so { name.clone() } else { format!("Tileset {name}") }));
        let symbol = desk.design.compiled().symbols.tileset_names.get(name).map(Symbol::Tileset);
        if let Some(symbol) = symbol
            && icons::button(ui, icons::PENCIL, "Rename tileset").clicked()
        {
            desk.rename(symbol);
        }
        if icons::button(ui, icons::BIN, "Delete tileset").clicked() {
            desk.delete(name, symbol, written.delete());
        }
        ui.separator();
        self.palette.zoom_buttons(ui);
    }

    fn tile_fields(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, written: &WrittenTileset<'_>) {
        let (tileset, colours) = (written.tileset, theme::colours(ui));
        let numbers = self.palette.marked.map(|marked| written.numbers_in(marked)).unwrap_or_default();
        let Some(&first) = numbers.first() else {
            section(ui, "Tiles");
            ui.weak("Every tile is a solid box until you say otherwise. Click one to change that.");
            return;
        };
        section(ui, &if numbers.len() == 1 { format!("Tile {first}") } else { format!("{} tiles", numbers.len()) });
        let common =
            Some(tileset.kind(first)).filter(|&kind| numbers.iter().all(|&number| tileset.kind(number) == kind));
        let mut new_kind = None;
        ui.horizontal_wrapped(|ui| {
            for (kind, name, about) in KINDS {
                let kind = Kind { kind, counts_as: None };
                let dot = icons::Icon(&[icons::Mark::Dot(8, 8, 4)]).atom_in(colour_of(kind, colours));
                let button = ui.add(egui::Button::selectable(common == Some(kind), (dot, name))).accessible_name(name);
                if button.on_hover_text(about).clicked() {
                    new_kind = Some(kind);
                }
            }
        });
        new_kind = new_kind.or(counts_as(ui, desk.design, common));
        if new_kind.is_some() {
            desk.edit(written.describe(&numbers, new_kind, None));
        }
        section(ui, "Mask");
        if let Some(mask) = self.mask_fields(ui, tileset, &numbers) {
            desk.edit(written.describe(&numbers, None, Some(&mask)));
        }
    }

    /// Gives the new mask, once one is chosen.
    fn mask_fields(&mut self, ui: &mut Ui, tileset: &Tileset, numbers: &[u16]) -> Option<Mask> {
        let size @ Size { width, height } = tileset.size;
        let band = |top: i32, bottom: i32| {
            vec![Point::new(0, top), Point::new(width, top), Point::new(width, bottom), Point::new(0, bottom)]
        };
        let masks = [
            ("Box", Mask::Shape(Shape::Box)),
            ("Its pixels", Mask::Pixels),
            ("Slope up", slope(size, true)),
            ("Slope down", slope(size, false)),
            ("Top half", Mask::Shape(Shape::Polygon(band(0, height / 2)))),
            ("Bottom half", Mask::Shape(Shape::Polygon(band(height / 2, height)))),
            ("Circle", Mask::Shape(Shape::Circle)),
        ];
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for (name, mask) in masks {
                if ui.selectable_label(numbers.iter().all(|&number| *tileset.mask(number) == mask), name).clicked() {
                    chosen = Some(mask);
                }
            }
        });
        let zoom = MASK_SIDE / size.longer_side() as f32;
        let (_, room) = ui.allocate_space(vec_of(size) * zoom + Vec2::splat(2.0 * GAP));
        let (tile, colours) = (room.shrink(GAP), theme::colours(ui));
        let texture = self.palette.textures.of_tile(ui.ctx(), tileset, Face::plain(numbers[0]));
        ui.painter().rect_filled(tile, 0, colours.control);
        ui.painter().image(texture, tile, WHOLE_TEXTURE, Color32::WHITE);
        let points = match tileset.mask(numbers[0]) {
            Mask::Shape(Shape::Box) => band(0, height),
            Mask::Shape(Shape::Polygon(corners)) => corners.clone(),
            other => {
                paint_mask(ui.painter(), tile, size, other, colours.warning);
                return chosen;
            }
        };
        let (camera, step) = (Camera::new(tile.min, zoom), Size::new(1, 1));
        let dragged = Points { name: "Mask corner", points: &points, camera, is_path: false, is_closed: true, step }
            .show(ui, room);
        ui.weak("Drag a corner. + adds one, and the right button removes one.");
        let inside = |point: Point| Point::new(point.x.clamp(0, width), point.y.clamp(0, height));
        chosen.or(dragged.map(|corners| Mask::Shape(Shape::Polygon(corners.into_iter().map(inside).collect()))))
    }
}

/// Gives the new kind, once a backdrop is chosen.
fn counts_as(ui: &mut Ui, design: &Design, present: Option<Kind>) -> Option<Kind> {
    let things = design.compiled().symbols.things.iter();
    let backdrops = Vec::from_iter(things.filter_map(|(name, thing)| match thing {
        Thing::Backdrop(id) => Some((name.text.as_str(), id)),
        Thing::Subject(_) => None,
    }));
    let present = present.and_then(|kind| kind.counts_as);
    let mut chosen = None;
    ui.horizontal(|ui| {
        ui.label("Counts as").on_hover_text("Events then find it by that backdrop's name, as for spikes or water");
        let name =
            backdrops.iter().find(|backdrop| Some(backdrop.1) == present).map_or("No backdrop", |backdrop| backdrop.0);
        let list = ComboBox::from_id_salt("counts as").truncate().selected_text(name).show_ui(ui, |ui| {
            if backdrops.is_empty() {
                ui.weak("Make a backdrop under Objects first.");
            }
            for (name, id) in
                [("No backdrop", None)].into_iter().chain(backdrops.iter().map(|&(name, id)| (name, Some(id))))
            {
                if ui.selectable_label(id == present, name).clicked() {
                    chosen = Some(Kind { kind: BackdropKind::Obstacle, counts_as: id });
                }
            }
        });
        list.response.accessible_name("Backdrop that it counts as");
    });
    chosen
}

fn picture_fields(ui: &mut Ui, desk: &mut Desk<'_>, written: &WrittenTileset<'_>) {
    section(ui, "Picture");
    let (name, file) = (written.tileset.name.clone(), written.body.head.file);
    desk.file(ui, "Tileset picture", FileKind::Picture, written.image(), move |design: &Design, path: &str| {
        design.tileset(&name).map(|written| written.set_image(path)).unwrap_or_default()
    });
    let old = written.tileset.cutting;
    let mut new = old;
    form(ui, "cutting", |ui| {
        let names = ["Tile width", "×", "Tile height"];
        new.cell = row(ui, "Tile size", |ui| fields::pair(ui, names, old.cell, 2..=LARGEST_TILE)).unwrap_or(old.cell);
        new.margin = row(ui, "Margin", |ui| fields::number(ui, "Margin around the tiles", old.margin, 0..=256))
            .unwrap_or(old.margin);
        new.spacing = row(ui, "Spacing", |ui| fields::number(ui, "Spacing between the tiles", old.spacing, 0..=256))
            .unwrap_or(old.spacing);
        let names = ["Tile width in a level", "×", "Tile height in a level"];
        if let Some(size) = row(ui, "In a level", |ui| fields::pair(ui, names, written.tileset.size, 2..=LARGEST_TILE))
        {
            desk.adjust(written.set_size(size));
        }
    });
    let path = written.image().map(|path| desk.project.locate(file, path));
    if let Some(picture) = path.and_then(|path| desk.pictures.of_file(ui, desk.project, &path)) {
        let size = picture.pixels.size;
        ui.horizontal_wrapped(|ui| {
            for (index, cutting) in cuttings_for(size).enumerate() {
                if index == 0 {
                    ui.weak("These fit:");
                }
                let gap = if cutting.spacing == 0 { String::new() } else { format!(", {} apart", cutting.spacing) };
                if ui.selectable_label(cutting == old, format!("{0} × {0}{gap}", cutting.cell.width)).clicked() {
                    new = cutting;
                }
            }
        });
        if !written.tileset.has_picture() {
            let words = format!("That size does not suit the picture, which is {} × {}.", size.width, size.height);
            ui.colored_label(theme::colours(ui).bad, words);
        }
    }
    if new != old {
        desk.adjust(written.set_cutting(new));
    }
}

fn paint_masks(Shown { painter, camera, pixels }: &Shown<'_>, colours: &Colours, tileset: &Tileset) {
    let Cutting { cell, spacing, .. } = tileset.cutting;
    let (shown, pitch) = (camera.area(painter.clip_rect()), Size::new(cell.width + spacing, cell.height + spacing));
    let last = cell_at(shown.corner() + Point::new(shown.width, shown.height), pitch);
    let first = cell_at(shown.corner() - Point::new(tileset.cutting.margin, tileset.cutting.margin), pitch);
    let is_tile = |cell: &Point| (0..tileset.across).contains(&cell.x) && (0..tileset.down).contains(&cell.y);
    for cell in points_in(area_between(first, last)).filter(is_tile) {
        let (number, rect) =
            ((cell.y * tileset.across + cell.x + 1) as u16, camera.rect(tileset.cutting.area_of(cell.x, cell.y)));
        painter.rect_stroke(rect, 0, Stroke::new(1.0, Color32::from_black_alpha(110)), StrokeKind::Middle);
        if is_blank(pixels, tileset, cell) {
            continue;
        }
        paint_mask(
            painter,
            rect.shrink(2.0),
            tileset.size,
            tileset.mask(number),
            colour_of(tileset.kind(number), colours),
        );
    }
}

/// `size` is the tile's own.
fn paint_mask(painter: &Painter, rect: Rect, size: Size, mask: &Mask, colour: Color32) {
    let pen = Stroke::new(1.0, colour);
    painter.add(match mask {
        Mask::Pixels => egui::Shape::circle_filled(rect.min + Vec2::splat(3.0), 2.5, colour),
        Mask::Shape(Shape::Box) => egui::Shape::rect_stroke(rect, 0, pen, StrokeKind::Inside),
        Mask::Shape(Shape::Circle) => egui::Shape::ellipse_stroke(rect.center(), rect.size() / 2.0, pen),
        Mask::Shape(Shape::Polygon(corners)) => {
            let corners =
                corners.iter().map(|&corner| rect.min + spot_of(corner).to_vec2() / vec_of(size) * rect.size());
            egui::Shape::closed_line(corners.collect(), pen)
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cuttings_on_offer_leave_nothing_over() {
        let offered = |width, height| {
            Vec::from_iter(cuttings_for(Size::new(width, height)).map(|it| (it.cell.width, it.spacing)))
        };
        assert_eq!(offered(64, 32), [(8, 0), (16, 0), (32, 0)]);
        assert_eq!(offered(379, 170), [(18, 1)]);
        assert_eq!(offered(7, 7), []);
    }
}

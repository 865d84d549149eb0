//! Choosing the pieces of a terrain.

use super::LevelsView;
use super::camera::points_in;
use super::palette::part_of;
use super::textures::Textures;
use crate::icons;
use crate::theme::{self, GAP};
use crate::views::fields::{Desk, Line, section};
use crate::views::pictures::WHOLE_TEXTURE;
use egui::{CollapsingHeader, Color32, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};
use fastloop_compiler::tiles::{Kind, Terrain, Tileset};
use fastloop_document::gestures::tilesets::WrittenTileset;
use fastloop_program::{BackdropKind, Point, Rect as Area, Size};
use fastloop_syntax::Openings;

const SWATCH: f32 = 48.0;
const SLOT: f32 = 38.0;
/// The edges along a row of four: a block three wide, and then one alone.
const ACROSS: [u8; 4] = [Openings::LEFT, 0, Openings::RIGHT, Openings::LEFT | Openings::RIGHT];
const DOWN: [u8; 4] = [Openings::TOP, 0, Openings::BOTTOM, Openings::TOP | Openings::BOTTOM];

fn button(ui: &mut Ui, side: f32, name: &str) -> Response {
    let response = ui.allocate_response(Vec2::splat(side), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    ui.painter().rect_filled(
        response.rect,
        2,
        if response.hovered() { theme::colours(ui).hover } else { theme::colours(ui).control },
    );
    response.on_hover_text(name)
}

/// A button that shows a block of it.
pub fn swatch(ui: &mut Ui, textures: &mut Textures, tileset: &Tileset, terrain: &Terrain, is_chosen: bool) -> Response {
    let response = button(ui, SWATCH, &format!("Terrain {}", terrain.name));
    for cell in points_in(Area::new(Point::ZERO, Size::new(3, 3))) {
        if let Some(face) = terrain.face_for(Openings(ACROSS[cell.x as usize] | DOWN[cell.y as usize]), 0) {
            let texture = textures.of_tile(ui.ctx(), tileset, face);
            ui.painter().image(texture, part_of(response.rect.shrink(3.0), 3, cell), WHOLE_TEXTURE, Color32::WHITE);
        }
    }
    if is_chosen {
        ui.painter().rect_stroke(response.rect, 2, Stroke::new(2.0, theme::colours(ui).accent), StrokeKind::Inside);
    }
    response
}

impl LevelsView {
    pub(super) fn terrain_fields(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, written: &WrittenTileset<'_>) {
        let tileset = written.tileset;
        section(ui, "Terrains");
        let chosen = self.palette.terrain.and_then(|letter| tileset.terrain(letter)).or(tileset.terrains.first());
        ui.horizontal_wrapped(|ui| {
            for terrain in &tileset.terrains {
                let is_chosen = chosen.is_some_and(|chosen| chosen.letter == terrain.letter);
                if swatch(ui, &mut self.palette.textures, tileset, terrain, is_chosen).clicked() {
                    self.palette.take_terrain(terrain.letter);
                }
            }
        });
        self.palette.terrain_button(ui, desk, written);
        let Some(terrain) = chosen else {
            ui.weak("A terrain picks its own edges and corners as you paint. Drag over a block of ground in the picture, such as 3 × 3 tiles with edges all round, and make one of it.");
            return;
        };
        let (letter, joins) = (terrain.letter, written.joins(terrain.letter));
        ui.horizontal(|ui| {
            let line =
                Line { name: "Terrain name", old: &terrain.name, hint: "Its name", width: ui.available_width() - 44.0 };
            desk.text(ui, line, |typed| written.set_terrain(letter, typed.trim(), joins));
            if icons::button(ui, icons::BIN, "Delete terrain").on_hover_text("With all that is painted of it").clicked()
            {
                desk.edit(written.remove_terrain(letter));
            }
        });
        ui.horizontal_wrapped(|ui| solidity(ui, desk, written, terrain));
        let marked = self.palette.marked.map(|marked| written.numbers_in(marked)).unwrap_or_default();
        ui.weak("Choose a tile, then click its place below. The right button empties a place, which is then made from the others.");
        let edges = DOWN.map(|down| ACROSS.map(|across| Openings(across | down)));
        let corners = Openings::CORNERS.map(|(corner, _)| Openings(corner));
        let mut slots = |ui: &mut Ui, shapes: &[Openings]| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for &open in shapes {
                    let slot = slot(ui, &mut self.palette.textures, tileset, terrain, open);
                    if slot.secondary_clicked() || slot.clicked() && !marked.is_empty() {
                        desk.edit(written.set_pieces(letter, open, if slot.clicked() { &marked } else { &[] }));
                    }
                }
            });
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            edges.iter().for_each(|row| slots(ui, row));
        });
        ui.small("Inner corners");
        slots(ui, &corners);
        CollapsingHeader::new("Rarer places").show(ui, |ui| {
            let all = (16..=u8::MAX).map(Openings).filter(|open| open.plainest() == *open && !corners.contains(open));
            Vec::from_iter(all).chunks(5).for_each(|row| slots(ui, row));
        });
        ui.add_space(GAP);
        let marked = Vec::from_iter(marked.into_iter().map(i32::from));
        let mut is_joined = !marked.is_empty() && marked.iter().all(|number| joins.contains(number));
        let checkbox =
            ui.add_enabled(!marked.is_empty(), egui::Checkbox::new(&mut is_joined, "It joins the chosen tiles"));
        if checkbox.on_hover_text("It then has no edge against them, as for a slope").changed() {
            let mut joins = Vec::from_iter(joins.iter().copied().filter(|number| !marked.contains(number)));
            joins.extend(marked.into_iter().filter(|_| is_joined));
            joins.sort_unstable();
            desk.edit(written.set_terrain(letter, &terrain.name, &joins));
        }
    }
}

/// Sets the kinds of all its pieces.
fn solidity(ui: &mut Ui, desk: &mut Desk<'_>, written: &WrittenTileset<'_>, terrain: &Terrain) {
    use BackdropKind::{Obstacle, Scenery};
    let tiles = Vec::from_iter(terrain.pieces.iter().map(|&(_, tile)| tile));
    for (name, middle, edge, about) in [
        ("All solid", Obstacle, Obstacle, "Ground, or a wall"),
        ("Solid edge", Scenery, Obstacle, "Seen from above: a floor to walk on, whose shore blocks the way"),
        ("Not solid", Scenery, Scenery, "Seen from above: a floor or a path"),
    ] {
        let kind_of = |tile| {
            let kind = if terrain.pieces.contains(&(Openings(0), tile)) { middle } else { edge };
            Kind { kind, counts_as: None }
        };
        let is_so = tiles.iter().all(|&tile| written.tileset.kind(tile) == kind_of(tile));
        if ui.selectable_label(is_so, name).on_hover_text(about).clicked() {
            desk.edit(written.describe_each(&tiles, |tile| Some(kind_of(tile)), None));
        }
    }
}

/// One shape of cell, with a line along each open edge. It is faint if it has no piece of its own.
fn slot(ui: &mut Ui, textures: &mut Textures, tileset: &Tileset, terrain: &Terrain, open: Openings) -> Response {
    let words = open.words();
    let response = button(ui, SLOT, &format!("Piece for {}", if words.is_empty() { "the middle" } else { &words }));
    let rect = response.rect.shrink(3.0);
    if let Some(face) = terrain.face_for(open, 0) {
        let opacity = if terrain.pieces.iter().any(|piece| piece.0 == open) { 1.0 } else { 0.35 };
        ui.painter().image(
            textures.of_tile(ui.ctx(), tileset, face),
            rect,
            WHOLE_TEXTURE,
            Color32::WHITE.gamma_multiply(opacity),
        );
    }
    let (rim, colour) = (rect.expand(1.5), theme::colours(ui).accent);
    for (_, across, down) in Openings::NEIGHBOURS.into_iter().filter(|(bit, ..)| open.0 & bit != 0) {
        let middle = rim.center() + Vec2::new(across as f32, down as f32) * rim.size() / 2.0;
        if across != 0 && down != 0 {
            ui.painter().circle_filled(middle, 3.5, colour);
        } else {
            let half = Vec2::new(down as f32, across as f32) * rim.size() / 2.0;
            ui.painter().line_segment([middle - half, middle + half], Stroke::new(2.0, colour));
        }
    }
    response
}

//! Painting pixel art.

use crate::theme;
use crate::views::fields::Desk;
use crate::views::{colour_button, surface};
use egui::{Button, Color32, PointerButton, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use fastloop_document::gestures::Edit;
use fastloop_document::gestures::cells::{Cell, EMPTY, Rows, free_character, stroke};
use fastloop_syntax::Declaration;

const LARGEST: Vec2 = vec2(400.0, 240.0);
const LARGEST_CELL: f32 = 18.0;
const SWATCH: f32 = 22.0;

#[derive(Default)]
pub struct Painter {
    ink: Option<char>,
    /// Where the stroke was on the last pass.
    last_cell: Option<Cell>,
}

impl Painter {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, rows: &Rows<'_>) {
        let design = desk.design;
        let owner = &rows.body.owner();
        let inks = design.inks(owner);
        let first = inks.keys().next().copied().unwrap_or(EMPTY);
        let ink = self.ink.filter(|ink| *ink == EMPTY || inks.contains_key(ink)).unwrap_or(first);
        ui.add_space(theme::GAP);
        ui.horizontal_wrapped(|ui| {
            for (&character, &(colour, _)) in &inks {
                let shade = theme::rgb(colour);
                let tick = if shade.intensity() > 0.5 { Color32::BLACK } else { Color32::WHITE };
                let swatch = Button::new(egui::RichText::new(if character == ink { "✓" } else { "" }).color(tick));
                let swatch = swatch.fill(shade).stroke(Stroke::new(1.0, theme::colours(ui).line)).small();
                if ui.add_sized([SWATCH + 6.0, SWATCH], swatch).accessible_name(format!("Ink {character}")).clicked() {
                    self.ink = Some(character);
                }
            }
            if ui.button("+ Ink").clicked() {
                let new = free_character([], |character| inks.contains_key(&character));
                desk.edit(design.add_line(
                    owner,
                    &|it| matches!(it, Declaration::Ink(..)),
                    &format!("ink {new} #ffffff"),
                ));
                self.ink = Some(new);
            }
            if ui.selectable_label(ink == EMPTY, "Rubber").on_hover_text("The right button rubs out too").clicked() {
                self.ink = Some(EMPTY);
            }
            if let Some(&(colour, spot)) = inks.get(&ink)
                && let Some(new) = colour_button(ui, "Colour of this ink", colour)
            {
                desk.adjust(Edit::at(design.code(spot), format!("ink {ink} #{new:06x}")).into());
            }
        });

        let (columns, count) = rows.size();
        let cells = vec2(columns as f32, count as f32);
        let side = (LARGEST / cells).min_elem().floor().clamp(2.0, LARGEST_CELL);
        let response = surface(ui, cells * side, "Pixel art");
        let rect = response.rect;
        let square = |(x, y): Cell| Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * side, Vec2::splat(side));
        let colours = theme::colours(ui);
        for (y, row) in
            rows.texts().enumerate().filter(|(y, _)| ui.is_rect_visible(square((0, *y)).with_max_x(rect.right())))
        {
            let shown = ((ui.clip_rect().right() - rect.left()) / side) as usize + 1;
            for (x, character) in row.chars().chain(std::iter::repeat(EMPTY)).take(columns.min(shown)).enumerate() {
                let empty = if (x + y) % 2 == 0 { colours.canvas } else { colours.control };
                ui.painter().rect_filled(
                    square((x, y)),
                    0,
                    inks.get(&character).map_or(empty, |ink| theme::rgb(ink.0)),
                );
            }
        }
        let pointer =
            response.interact_pointer_pos().or(response.hover_pos()).filter(|&at| rect.shrink(0.5).contains(at));
        let cell = pointer.map(|at| (at - rect.min) / side).map(|at| (at.x as usize, at.y as usize));
        if let Some(cell) = cell {
            ui.painter().rect_stroke(square(cell), 0, Stroke::new(1.0, colours.accent), StrokeKind::Outside);
        }
        let is_down = response.is_pointer_button_down_on();
        if let Some(cell) = cell
            && (is_down || response.clicked() || response.secondary_clicked())
        {
            let rubs =
                response.secondary_clicked() || ui.input(|input| input.pointer.button_down(PointerButton::Secondary));
            let way = stroke(self.last_cell.unwrap_or(cell), cell).map(|cell| (cell, if rubs { EMPTY } else { ink }));
            desk.adjust(rows.paint(&way.collect::<Vec<_>>(), (0, 0)));
        }
        self.last_cell = if is_down { cell } else { None };
    }
}

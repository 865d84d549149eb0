//! The list of a level's layers. Which are hidden or locked is the editor's own, and no part of the game.

use super::pieces::{Kind, Source};
use super::tools::Tool;
use super::{LevelNotes, LevelsView, Scene, Work};
use crate::icons;
use crate::theme;
use crate::views::fields::{Desk, section};
use egui::{Button, Sense, Stroke, Ui, vec2};
use fastloop_document::assets::FileKind;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Design;
use fastloop_document::gestures::layers::Layer;
use fastloop_document::gestures::level::Level;
use fastloop_document::gestures::rework::{Item, Rework};
use fastloop_program::limits::PICTURE_SIDE;
use fastloop_program::{Look, Point, Size};

/// A picture that is more times as wide as it is high is a strip of land, and no whole background.
const WIDEST_BACKGROUND: i32 = 3;

/// How far, of 255, a picture's top and bottom rows may differ on average and still join without a seam.
const MOST_SEAM: u32 = 12;

/// Layers are remembered by name, as their numbers change when they are reordered.
#[derive(Default)]
pub struct Layers {
    /// Its place among the scene's.
    pub active: usize,
    /// Its name, and its number in case it is renamed.
    chosen: (String, i32),
    /// The user chose it, and no brush did.
    pub is_picked: bool,
    /// For each of the scene's: whether it is hidden, and locked.
    states: Vec<[bool; 2]>,
    /// A picture has been asked for, which is to be fitted to the screen once its size is known.
    awaits_background: bool,
}

/// The place of a layer that is being dragged.
struct Dragged(usize);

impl Layers {
    /// Call it on each pass, before the rest.
    pub fn settle(&mut self, scene: &Scene, notes: &LevelNotes) {
        let (name, number) = &self.chosen;
        let place = |is_it: &dyn Fn(&Layer) -> bool| scene.layers.iter().position(is_it);
        let active = place(&|it| it.name == *name && it.number == *number).or_else(|| place(&|it| it.name == *name));
        self.choose(scene, active.unwrap_or_else(|| scene.layer_numbered(*number)));
        let state =
            |layer: &Layer| [&notes.hidden_layers, &notes.locked_layers].map(|names| names.contains(&layer.name));
        self.states = scene.layers.iter().map(state).collect();
    }

    pub fn choose(&mut self, scene: &Scene, layer: usize) {
        self.is_picked &= self.chosen.0 == scene.layers[layer].name || self.active == layer;
        self.active = layer;
        self.chosen = (scene.layers[layer].name.clone(), scene.layers[layer].number);
    }

    pub fn is_shown(&self, layer: usize) -> bool {
        !self.states[layer][0]
    }

    /// It is neither hidden nor locked.
    pub fn is_open(&self, layer: usize) -> bool {
        self.states[layer] == [false; 2]
    }
}

/// As high as the screen, or if it is a strip, along the screen's bottom.
pub fn fit_to_screen(item: &mut Item, own: Size, screen: Size) {
    let is_long = own.width > WIDEST_BACKGROUND * own.height && own.height < screen.height;
    // Such a one was drawn for a screen of this size.
    let spans_the_bottom = own.width >= screen.width && own.height <= screen.height * 2 / 3;
    let is_strip = is_long || spans_the_bottom;
    let height = if is_strip { own.height } else { screen.height };
    let width = (i64::from(own.width) * i64::from(height) / i64::from(own.height)).clamp(1, PICTURE_SIDE.into()) as i32;
    item.size = (height != own.height).then_some(Size::new(width, height));
    item.at = Point::new(0, screen.height - height);
}

/// As water or grass seen from above does, and a sky or a range of hills does not.
fn repeats_down(look: &Look) -> bool {
    let step = |x| {
        let [top, bottom] = [0, look.height - 1].map(|y| look.pixel(x, y).to_be_bytes());
        top.into_iter().zip(bottom).map(|(a, b)| u32::from(a.abs_diff(b))).max().unwrap_or(0)
    };
    (0..look.width).map(step).sum::<u32>() <= MOST_SEAM * look.width as u32
}

impl LevelsView {
    /// The old scene had `count` layers.
    pub(super) fn follow_layers(&mut self, desk: &mut Desk<'_>, level: &Level<'_>, scene: &Scene, count: usize) {
        if !std::mem::take(&mut self.layers.awaits_background) || scene.layers.len() <= count {
            return;
        }
        let Some(index) = scene.pieces.iter().rposition(|piece| piece.model.kind == Kind::Picture) else { return };
        let piece = &scene.pieces[index];
        let Source::Line(spot) = piece.source else { return };
        let Some(mut item) = level.item(spot) else { return };
        let screen = scene.cast.program.screen;
        let mut drifting = Change::default();
        if scene.size.height > screen.height && repeats_down(&piece.model.look) {
            let mut layer = scene.layers[piece.layer].clone();
            layer.parallax.1 = layer.parallax.0;
            drifting = level.set_layer(&layer);
            item.repeats = Some([true; 2]);
        } else {
            fit_to_screen(&mut item, piece.model.look.size(), screen);
        }
        self.layers.choose(scene, piece.layer);
        self.layers.is_picked = false;
        self.tool = Tool::Select;
        self.selection.clear();
        let fitted = level.rework(&Rework { rewritten: vec![(spot, item)], ..Rework::default() });
        desk.edit([drifting, fitted].into_iter().collect());
    }

    pub(super) fn show_layers(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>) {
        section(ui, "Layers");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
            for layer in (0..work.scene.layers.len()).rev() {
                ui.push_id(layer, |ui| ui.horizontal(|ui| self.layer_row(ui, work, layer)));
            }
        });
        let (active, count) = (self.layers.active, work.scene.layers.len());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if icons::button(ui, icons::PLUS, "New layer").clicked() {
                let layer = Layer::named(&work.level.free_layer_name("Layer 1"));
                self.layers.chosen.0.clone_from(&layer.name);
                self.layers.is_picked = true;
                self.selection.clear();
                work.desk.edit(work.level.add_layer(layer, active + 1, None));
            }
            if icons::labelled(ui, icons::PICTURE, "Background")
                .on_hover_text("Add a layer with a picture, far away")
                .clicked()
            {
                self.layers.awaits_background = true;
                let owner = work.level.body.owner();
                work.desk.choose_file("Choose a background", FileKind::Picture, move |design: &Design, path: &str| {
                    let Some(body) = design.bodies_of(&owner).first().copied() else { return Default::default() };
                    Level::of(design, body).add_background(path)
                });
            }
            for (icon, name, to) in [
                (icons::UP, "Move layer forward", active + 1),
                (icons::DOWN, "Move layer back", active.wrapping_sub(1)),
            ] {
                if ui.add_enabled_ui(to < count, |ui| icons::button(ui, icon, name)).inner.clicked() {
                    work.desk.edit(work.level.move_layer(active, to));
                }
            }
            let layer = &work.scene.layers[active];
            if ui.add_enabled_ui(layer.number != 0, |ui| icons::button(ui, icons::BIN, "Delete layer")).inner.clicked()
            {
                self.selection.clear();
                work.desk.edit(work.level.remove_layer(layer));
            }
        });
    }

    fn layer_row(&mut self, ui: &mut Ui, work: &mut Work<'_, '_>, place: usize) {
        let layer = &work.scene.layers[place];
        let [is_hidden, is_locked] = self.layers.states[place];
        let switches = [
            (is_hidden, [(icons::EYE, "Hide"), (icons::EYE_SHUT, "Show")], &mut self.notes.hidden_layers),
            (is_locked, [(icons::UNLOCKED, "Lock"), (icons::LOCK, "Unlock")], &mut self.notes.locked_layers),
        ];
        for (is_on, faces, names) in switches {
            let (icon, verb) = faces[usize::from(is_on)];
            if icons::button(ui, icon, &format!("{verb} {}", layer.name)).clicked() {
                if is_on {
                    names.remove(&layer.name)
                } else {
                    names.insert(layer.name.clone())
                };
                self.selection.clear();
                ui.ctx().request_repaint();
            }
        }
        let note = match layer.parallax {
            (1.0, 1.0) if layer.is_scenery => "scenery".to_owned(),
            (1.0, 1.0) => String::new(),
            (across, _) => format!("× {across}"),
        };
        let button = Button::selectable(self.layers.active == place, &layer.name)
            .right_text(egui::RichText::new(note).small().weak());
        let button = button.truncate().sense(Sense::click_and_drag()).min_size(vec2(ui.available_width(), 0.0));
        let response = ui.add(button).accessible_name(format!("Layer {}", layer.name));
        if response.clicked() || response.drag_started() {
            self.layers.choose(work.scene, place);
            self.layers.is_picked = true;
            self.selection.clear();
        }
        response.dnd_set_drag_payload(Dragged(place));
        if let Some(from) =
            response.dnd_hover_payload::<Dragged>().map(|dragged| dragged.0).filter(|&from| from != place)
        {
            let y = if from < place { response.rect.top() } else { response.rect.bottom() };
            ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, theme::colours(ui).accent));
            if response.dnd_release_payload::<Dragged>().is_some() && from < work.scene.layers.len() {
                work.desk.edit(work.level.move_layer(from, place));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_background_fills_the_screen_unless_it_was_drawn_for_its_bottom() {
        let fitted = |width, height| {
            let mut item = Item::thing("Hills", Point::ZERO, 0);
            fit_to_screen(&mut item, Size::new(width, height), Size::new(320, 240));
            (item.at.y, item.size)
        };
        assert_eq!(fitted(160, 120), (0, Some(Size::new(320, 240))));
        assert_eq!(fitted(320, 180), (0, Some(Size::new(426, 240))));
        assert_eq!(fitted(320, 120), (120, None));
        assert_eq!(fitted(200, 40), (200, None));
    }
}

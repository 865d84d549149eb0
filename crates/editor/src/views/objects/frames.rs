//! A thing's animations, and the frames of the chosen one.

use crate::command::Command;
use crate::dialogs::{Chooser, Prompt};
use crate::views::fields::{self, Desk};
use crate::views::pictures::WHOLE_TEXTURE;
use crate::views::previews::{extent, fitted_evenly};
use crate::views::spot;
use crate::{icons, theme};
use egui::{Align2, Button, Color32, DragValue, FontId, Id, Rect, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2};
use fastloop_compiler::Symbol;
use fastloop_compiler::artwork::Still;
use fastloop_document::Project;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::{Design, Owner};
use fastloop_document::gestures::sprite::{FrameAt, NewClip, Sprite, Target};
use fastloop_program::name_key;
use fastloop_syntax::Marks;

const THUMBNAIL: Vec2 = vec2(60.0, 60.0);
/// One that plays once starts again here after so many seconds.
const REST: f64 = 0.6;

/// Which frame of which animation shows.
#[derive(Default)]
pub struct Reel {
    /// The thing, and its animations as they were last seen.
    known: (Owner, Vec<String>),
    clip: usize,
    frame: usize,
    /// A frame that an edit is adding, to be shown once it is there.
    coming: Option<usize>,
    /// When it began to play.
    playing: Option<f64>,
    /// The chosen frame is to be brought into view.
    has_moved: bool,
}

fn ask_with_sprite(
    desk: &mut Desk<'_>,
    sprite: &Sprite<'_>,
    [heading, typed]: [&str; 2],
    then: impl Fn(&Sprite<'_>, &str) -> Result<Change, String> + 'static,
) {
    let owner = sprite.owner.clone();
    let change = move |project: &Project, name: &str| {
        let design = Design::new(project.compiled());
        then(&Sprite::of(project, &design, &owner).ok_or("Its look has an error.")?, name)
    };
    desk.commands.push(Command::ask(Prompt::new(heading, typed, change)));
}

impl Reel {
    /// An animation that has just been made or renamed is the one to show.
    pub fn follow(&mut self, sprite: &Sprite<'_>) {
        let names: Vec<_> = sprite.art.clips.iter().map(|clip| clip.name.text.clone()).collect();
        if self.known.0 != sprite.owner {
            *self = Reel::default();
        } else if self.known.1 != names {
            let new = names.iter().position(|name| !self.known.1.contains(name));
            let same = names.iter().position(|name| self.known.1.get(self.clip) == Some(name));
            self.clip = new.or(same).unwrap_or(self.clip).min(names.len().saturating_sub(1));
            self.frame = if new.is_some() { 0 } else { self.frame };
        }
        if let Some(frame) = self.coming.take() {
            self.go_to(frame);
        }
        self.frame = self.frame.min(sprite.art.clips.get(self.clip).map_or(0, |clip| clip.stills.len() - 1));
        self.known = (sprite.owner.clone(), names);
    }

    /// `None` for a thing with no animations.
    pub fn at(&self, sprite: &Sprite<'_>) -> Option<FrameAt> {
        (self.clip < sprite.art.clips.len()).then_some((self.clip, self.frame))
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn stop(&mut self) {
        self.playing = None;
    }

    pub fn play_or_stop(&mut self, ui: &Ui) {
        self.playing = if self.is_playing() { None } else { Some(ui.input(|input| input.time)) };
    }

    /// Round from the last to the first.
    pub fn step(&mut self, sprite: &Sprite<'_>, by: isize) {
        if let Some(clip) = sprite.art.clips.get(self.clip) {
            self.go_to((self.frame as isize + by).rem_euclid(clip.stills.len() as isize) as usize);
        }
    }

    fn go_to(&mut self, frame: usize) {
        (self.frame, self.playing, self.has_moved) = (frame, None, true);
    }

    fn play(&mut self, ui: &Ui, sprite: &Sprite<'_>) {
        let Some((since, clip)) = self.playing.zip(sprite.art.clips.get(self.clip)) else { return };
        let length: f64 = clip.stills.iter().map(Still::duration).sum();
        let mut left = (ui.input(|input| input.time) - since) % (length + if clip.looping { 0.0 } else { REST });
        let is_showing = |still: &Still| {
            left -= still.duration();
            left < 0.0
        };
        self.frame = clip.stills.iter().position(is_showing).unwrap_or(clip.stills.len() - 1);
        ui.ctx().request_repaint_after_secs(left.abs().clamp(0.01, 0.1) as f32);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
        self.play(ui, sprite);
        ui.horizontal_wrapped(|ui| self.animations(ui, desk, sprite));
        let Some((clip, _)) = self.at(sprite) else { return };
        ui.horizontal_wrapped(|ui| {
            let (icon, name) = if self.is_playing() {
                (icons::PAUSE, "Stop the animation")
            } else {
                (icons::PLAY, "Play the animation")
            };
            if icons::tool(ui, icon, name, self.is_playing()).on_hover_text("Space").clicked() {
                self.play_or_stop(ui);
            }
            if sprite.can_change(clip) {
                timing(ui, desk, sprite, clip);
                ui.separator();
                self.frame_buttons(ui, desk, sprite);
            } else if !sprite.art.clips[clip].is_unread {
                ui.weak("Its animations come from its picture's file.");
                if ui.button("Edit them here").on_hover_text("The file itself is never changed").clicked() {
                    desk.edit(sprite.unpack());
                }
            }
        });
        ScrollArea::horizontal()
            .id_salt((sprite.name, clip))
            .show(ui, |ui| ui.horizontal(|ui| self.strip(ui, desk, sprite)));
    }

    fn animations(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
        ui.label(theme::strong(ui, "Animations"));
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, clip) in sprite.art.clips.iter().enumerate() {
            let tab = ui.selectable_label(self.clip == index, &clip.name.text);
            if (tab.clicked() || tab.secondary_clicked()) && self.clip != index {
                (self.clip, self.frame) = (index, 0);
                self.playing = self.playing.map(|_| ui.input(|input| input.time));
            }
            if tab.double_clicked() && sprite.can_change(index) {
                ask_to_rename(desk, sprite, index);
            }
            tab.context_menu(|ui| animation_menu(ui, desk, sprite, index));
        }
        ui.add_space(theme::TIGHT);
        if let Some((clip, _)) = self.at(sprite) {
            let menu = ui.menu_button("…", |ui| animation_menu(ui, desk, sprite, clip)).response;
            menu.accessible_name("More for this animation").on_hover_text("Rename, duplicate or delete it");
        }
        ui.menu_button("+ Animation", |ui| self.adding_menu(ui, desk, sprite));
    }

    fn adding_menu(&self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
        let target = || Target::Animations(sprite.owner.clone());
        let help = "Files whose names differ only by a number become one animation";
        if icons::labelled(ui, icons::PICTURE, "From pictures…").on_hover_text(help).clicked() {
            desk.commands.push(Command::ask(Chooser::for_pictures(&format!("Pictures for {}", sprite.name), target())));
        }
        if icons::labelled(ui, icons::SCISSORS, "Cut a sprite sheet…").clicked() {
            desk.commands.push(Command::ask(Chooser::for_sheet(target())));
        }
        if icons::labelled(ui, icons::PENCIL, "Paint one…").clicked() {
            let at = self.at(sprite);
            let wish = missing_names(sprite).into_iter().next().unwrap_or_else(|| sprite.free_name("Idle", &[]));
            ask_with_sprite(desk, sprite, ["New animation", &wish], move |sprite, name| match sprite.still(at) {
                _ if name.is_empty() => Err("Type a name, such as: Run".into()),
                Some(still) if at.is_some() => Ok(sprite.add(vec![NewClip::listed(name, vec![still.clone()])])),
                _ => Ok(sprite.animate_picture(name)),
            });
        }
    }

    fn frame_buttons(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
        let (clip, frame) = (self.clip, self.frame);
        let stills = &sprite.art.clips[clip].stills;
        ui.label(format!("Frame {}", frame + 1));
        let time = (stills[frame].duration() * 1000.0).round() as i32;
        if let Some(time) = fields::number(ui, "Time of this frame", time, 1..=60_000) {
            desk.adjust(sprite.set_time((clip, frame), Some(time)));
        }
        ui.weak("ms");
        ui.spacing_mut().item_spacing.x = 0.0;
        let mut button = |icon, name: &str, is_enabled: bool| {
            ui.add_enabled_ui(is_enabled, |ui| icons::button(ui, icon, name)).inner.clicked()
        };
        if button(icons::RESTART, "Go by the speed again", stills[frame].marks.milliseconds.is_some()) {
            desk.edit(sprite.set_time((clip, frame), None));
        }
        if button(icons::LEFT, "Move the frame earlier", frame > 0) {
            self.move_frame(desk, sprite, frame, frame - 1);
        }
        if button(icons::RIGHT, "Move the frame later", frame + 1 < stills.len()) {
            self.move_frame(desk, sprite, frame, frame + 1);
        }
        if button(icons::COPY, "Duplicate the frame", true) {
            self.insert(desk, sprite, stills[frame].clone());
        }
        if button(icons::BIN, "Delete the frame", stills.len() > 1) {
            desk.edit(sprite.set_frames(clip, [&stills[..frame], &stills[frame + 1..]].concat()));
        }
    }

    fn insert(&mut self, desk: &mut Desk<'_>, sprite: &Sprite<'_>, still: Still) {
        let mut stills = sprite.art.clips[self.clip].stills.clone();
        stills.insert(self.frame + 1, still);
        desk.edit(sprite.set_frames(self.clip, stills));
        self.coming = Some(self.frame + 1);
    }

    fn move_frame(&mut self, desk: &mut Desk<'_>, sprite: &Sprite<'_>, from: usize, to: usize) {
        let mut stills = sprite.art.clips[self.clip].stills.clone();
        let still = stills.remove(from);
        stills.insert(to, still);
        desk.edit(sprite.set_frames(self.clip, stills));
        self.go_to(to);
    }

    fn strip(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
        let clip = &sprite.art.clips[self.clip];
        let (start, step) = (ui.cursor().left(), THUMBNAIL.x + ui.spacing().item_spacing.x);
        let has_moved = std::mem::take(&mut self.has_moved);
        for (index, still) in clip.stills.iter().enumerate() {
            let (_, rect) = ui.allocate_space(THUMBNAIL);
            if has_moved && index == self.frame {
                ui.scroll_to_rect(rect, None);
            }
            let response = spot(ui, rect, Id::unique(("frame", index)), || format!("Show frame {}", index + 1));
            if ui.is_rect_visible(rect) {
                thumbnail(ui, desk, still, rect, index, index == self.frame);
            }
            if response.clicked() || response.drag_started() {
                self.go_to(index);
            }
            let Some(pointer) = response.interact_pointer_pos().filter(|_| sprite.can_change(self.clip)) else {
                continue;
            };
            let to = (((pointer.x - start) / step) as usize).min(clip.stills.len() - 1);
            if response.dragged() && to != index {
                let x = start + step * (to + usize::from(to > index)) as f32 - 3.0;
                ui.painter().vline(x, rect.y_range(), Stroke::new(3.0, theme::colours(ui).accent));
            } else if response.drag_stopped() && to != index {
                self.move_frame(desk, sprite, index, to);
            }
        }
        if sprite.can_change(self.clip) {
            let button = Button::new(icons::PLUS.atom()).min_size(vec2(36.0, THUMBNAIL.y));
            let (response, _) =
                egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| self.frames_menu(ui, desk, sprite));
            response.accessible_name("Add frames").on_hover_text("Add frames after the chosen one");
        }
    }

    fn frames_menu(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>) {
        let clip = &sprite.art.clips[self.clip];
        let target = Target::Frames(sprite.owner.clone(), clip.name.text.clone(), self.frame);
        if icons::labelled(ui, icons::PICTURE, "From pictures…").clicked() {
            desk.commands
                .push(Command::ask(Chooser::for_pictures(&format!("Frames for {}", clip.name.text), target.clone())));
        }
        if icons::labelled(ui, icons::SCISSORS, "From a sprite sheet…").clicked() {
            desk.commands.push(Command::ask(Chooser::for_sheet(target)));
        }
        if icons::labelled(ui, icons::PENCIL, "An empty frame").clicked() {
            self.insert(desk, sprite, sprite.blank_frame(&clip.stills[self.frame]));
        }
    }
}

fn timing(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, clip: usize) {
    let looping = sprite.art.clips[clip].looping;
    if icons::tool(ui, icons::LOOP, "Loop", looping).on_hover_text("Otherwise it stays on its last frame").clicked() {
        desk.edit(sprite.set_looping(clip, !looping));
    }
    let old = (sprite.speed(clip) * 100.0).round() / 100.0;
    let mut speed = old;
    let field = DragValue::new(&mut speed).range(0.1..=240.0).clamp_existing_to_range(false).speed(0.1).max_decimals(2);
    ui.add(field.update_while_editing(false)).accessible_name("Speed");
    ui.weak("frames a second");
    if speed != old {
        desk.adjust(sprite.set_speed(clip, speed));
    }
}

fn thumbnail(ui: &Ui, desk: &mut Desk<'_>, still: &Still, rect: Rect, index: usize, is_chosen: bool) {
    let (colours, painter) = (theme::colours(ui), ui.painter());
    desk.pictures.paint_chequer(ui, painter, rect);
    let place = fitted_evenly(extent(still.pixels.size), rect.shrink(3.0));
    painter.image(desk.pictures.of_pixels(ui, &still.pixels).id(), place, WHOLE_TEXTURE, Color32::WHITE);
    let edge = if is_chosen { Stroke::new(2.5, colours.accent) } else { Stroke::new(1.0, colours.line) };
    painter.rect_stroke(rect, 0, edge, StrokeKind::Inside);
    let number = format!("{}{}", index + 1, if still.marks == Marks::default() { "" } else { "•" });
    let badge = Rect::from_min_size(rect.min, vec2(6.0 + 6.0 * number.chars().count() as f32, 13.0));
    painter.rect_filled(badge, 0, if is_chosen { colours.accent } else { colours.control });
    let ink = if is_chosen { colours.on_accent } else { colours.text };
    painter.text(badge.center(), Align2::CENTER_CENTER, number, FontId::proportional(10.0), ink);
}

/// Those that its movements would play, and that it lacks.
fn missing_names(sprite: &Sprite<'_>) -> Vec<String> {
    let lacks = |name: &String| sprite.art.clips.iter().all(|clip| name_key(&clip.name.text) != name_key(name));
    sprite.wanted_names().into_iter().filter(lacks).collect()
}

fn ask_to_rename(desk: &mut Desk<'_>, sprite: &Sprite<'_>, clip: usize) {
    let old = &sprite.art.clips[clip].name.text;
    ask_with_sprite(desk, sprite, [&format!("Rename {old}"), old], move |sprite, name| sprite.rename_clip(clip, name));
}

fn animation_menu(ui: &mut Ui, desk: &mut Desk<'_>, sprite: &Sprite<'_>, clip: usize) {
    let can_change = sprite.can_change(clip);
    if ui.add_enabled(can_change, Button::new("Rename the animation…")).clicked() {
        ask_to_rename(desk, sprite, clip);
    }
    let wanted = missing_names(sprite);
    if can_change && !wanted.is_empty() {
        ui.menu_button("Name it for its movement", |ui| {
            ui.weak("Its movement plays these by itself");
            for name in wanted {
                if ui.button(&name).clicked() {
                    desk.edit(sprite.rename_clip(clip, &name).unwrap_or_default());
                }
            }
        });
    }
    if let Some(id) = desk.design.compiled().symbols.animations.get(&sprite.art.clips[clip].name.text) {
        if ui.button("Rename it in all things…").clicked() {
            desk.rename(Symbol::Animation(id));
        }
        desk.uses(ui, Symbol::Animation(id));
    }
    ui.separator();
    let first = sprite.put_first(clip);
    if ui.add_enabled(first.is_some(), Button::new("Start with this one")).clicked() {
        desk.edit(first.unwrap_or_default());
    }
    if ui.add_enabled(can_change, Button::new("Reverse its frames")).clicked() {
        desk.edit(sprite.set_frames(clip, sprite.art.clips[clip].stills.iter().rev().cloned().collect()));
    }
    if ui.add_enabled(can_change, Button::new("Duplicate the animation")).clicked() {
        desk.edit(sprite.duplicate_clip(clip));
    }
    if ui.add_enabled(can_change || sprite.art.clips[clip].is_unread, Button::new("Delete the animation")).clicked() {
        desk.edit(sprite.delete_clip(clip));
    }
}

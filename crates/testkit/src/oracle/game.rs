//! Phrases about the game as a whole: its clock, view, levels, controls and sound.

use super::log::{Read, Source, Switch};
use super::{At, Leaving, Oracle};
use fastloop_program::{Players, SoundId, Value};
use fastloop_runtime::Output;

fn numbers_of(players: Players) -> Vec<u8> {
    (1..=4).filter(|player| players.bits() >> (player - 1) & 1 != 0).collect()
}

impl Oracle<'_> {
    pub(super) fn milliseconds(&self, frame: i32) -> i64 {
        i64::from(frame) * 1000 / i64::from(self.program.rate)
    }

    pub(super) fn every_ms(&self, period: i32) -> bool {
        let periods = |frame| self.milliseconds(frame).checked_div(period.into()).unwrap_or(0);
        periods(self.level.frame) > periods(self.level.frame - 1)
    }

    /// In level pixels.
    fn view_size(&self) -> (i32, i32) {
        let unzoomed = |side: i32| (f64::from(side) / self.level.zoom).ceil() as i32;
        (unzoomed(self.program.screen.width), unzoomed(self.program.screen.height))
    }

    pub(super) fn scroll_view(&mut self, (x, y): (i32, i32)) {
        let (width, height) = self.view_size();
        let level = self.declared_level().size;
        self.level.view = (x.clamp(0, (level.width - width).max(0)), y.clamp(0, (level.height - height).max(0)));
    }

    pub(super) fn centre_view(&mut self, x: i32, y: i32) {
        let (width, height) = self.view_size();
        self.scroll_view((x - width / 2, y - height / 2));
    }

    pub(super) fn zoom_view(&mut self, zoom: f64) {
        let (width, height) = self.view_size();
        self.level.zoom = zoom.clamp(0.1, 100.0);
        self.centre_view(self.level.view.0 + width / 2, self.level.view.1 + height / 2);
    }

    /// In level pixels.
    pub(super) fn mouse(&self) -> (i32, i32) {
        let unzoomed = |at: i32| (f64::from(at) / self.level.zoom).floor() as i32;
        let (view, offset) = (self.level.view, self.level.view_offset);
        (view.0 + unzoomed(self.pointer.0 - offset.0), view.1 + unzoomed(self.pointer.1 - offset.1))
    }

    pub(super) fn ask_for_level_named(&mut self, name: &str) {
        let words = |name: &str| name.split_whitespace().map(str::to_uppercase).collect::<Vec<_>>();
        if let Some(level) = self.program.levels.position(|level| words(&level.name) == words(name)) {
            self.leaving = Some(Leaving::For(level));
        }
    }

    pub(super) fn mouse_is_over(&self, at: At) -> bool {
        let pointer = if self.is_fixed(at) { self.pointer } else { self.mouse() };
        self.mask(at).colour_at(pointer).is_some()
    }

    pub(super) fn is_outside_level(&self, at: At) -> bool {
        let size = self.declared_level().size;
        !self.mask(at).bounds.pixels().any(|(x, y)| (0..size.width).contains(&x) && (0..size.height).contains(&y))
    }

    pub(super) fn ask_for_next_level(&mut self) {
        let next = self.level.id + 1;
        let is_last = next == self.program.levels.len_idx();
        self.leaving = Some(if is_last { Leaving::TheGame } else { Leaving::For(next) });
    }

    /// What was held is then neither released nor pressed.
    pub(super) fn ignore(&mut self, players: Players) {
        for player in numbers_of(players) {
            if self.level.ignored.insert(player) {
                self.note_switching(Switch::Player(player), false);
            }
        }
        self.drop_ignored_controls();
    }

    pub(super) fn restore(&mut self, players: Players) {
        for player in numbers_of(players) {
            if self.level.ignored.remove(&player) {
                self.note_switching(Switch::Player(player), true);
            }
        }
    }

    pub(super) fn reorder(&mut self, at: At, to_front: bool) {
        let order = &mut self.level.drawing_order;
        order.retain(|&other| other != at);
        order.insert(if to_front { order.len() } else { 0 }, at);
    }

    pub(super) fn put_beside(&mut self, at: At, other: At, in_front: bool) {
        let order = &mut self.level.drawing_order;
        order.retain(|&each| each != at);
        let place = order.iter().position(|&each| each == other).expect("every instance has a place");
        order.insert(place + usize::from(in_front), at);
    }

    pub(super) fn play_music(&mut self, sound: SoundId, looping: bool) {
        if !looping || self.music != Some(sound) {
            self.music = looping.then_some(sound);
            self.outputs.push(Output::Music { sound, looping });
        }
    }

    pub(super) fn stop_music(&mut self) {
        self.music = None;
        self.outputs.push(Output::StopMusic);
    }

    pub(super) fn stop_all_sounds(&mut self) {
        self.started.clear();
        self.outputs.push(Output::StopEffects);
        self.stop_music();
    }

    pub(super) fn set_music_volume(&mut self, volume: i32) {
        // It counts as read, as `add` and `subtract` do read it.
        let value = Value::Whole(self.music_volume);
        self.step().reads.push(Read {
            label: "music volume".to_owned(),
            source: Source::Game,
            value,
            is_stored: false,
        });
        self.music_volume = volume.clamp(0, 100);
        self.outputs.push(Output::MusicVolume(self.music_volume as u8));
    }
}

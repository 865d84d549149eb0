//! What a program from `export --desktop` does in the place of fastloop's commands: it plays its game.

use super::window;
use crate::outcome::{Outcome, say, status};
use clap::Parser;
use eframe::egui;
use fastloop_editor::{Happening, Player};
use fastloop_host::Desktop;
use fastloop_player::shipped;
use fastloop_program::{LevelId, Program};
use fastloop_runtime::{Fault, Game, World};
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

/// Enter and Space do not play again for this long, or a last press of fire would skip the ending.
const ENDING_SECONDS: f64 = 0.7;

/// A game made with fastloop. Escape closes it, and F11 fills the screen
#[derive(Parser)]
struct Arguments {
    /// The seed of `random` [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(program: Program, places: &[String]) -> Outcome {
    let Arguments { seed } = Arguments::parse();
    let game = Game::new(Arc::new(program));
    let start = || World::new(game.clone(), LevelId::FIRST, seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
    let explain = |fault: Fault, _: &World| {
        Problem::new(DiagnosticCode::RunPastLimit, shipped::explain(fault, places), "Tell the game's author.")
    };
    let report = |happening: Happening<'_>| {
        if let Happening::Message(line) = happening {
            say(line);
        }
    };
    window::open(super::window_for(game.program()), |context| {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_theme(egui::Theme::Dark);
        Window { player: Player::exported(Arc::new(Desktop), start(), explain, report), start: &start, ending: None }
    })?;
    status(true)
}

struct Window<'a> {
    player: Player<'a>,
    start: &'a dyn Fn() -> World,
    ending: Option<Ending>,
}

struct Ending {
    words: String,
    since: f64,
}

impl eframe::App for Window<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let now = ui.input(|input| input.time);
        let Some(ending) = &self.ending else {
            let words = match self.player.ui(ui) {
                Err(problem) => Some(format!("The game has stopped: {}", problem.summary())),
                Ok(()) => self.player.world().has_ended().then(|| "The end".to_owned()),
            };
            self.ending = words.map(|words| Ending { words, since: now });
            return ui.request_repaint_after_secs(ENDING_SECONDS as f32);
        };
        self.player.stand_still(ui);
        let keys = [egui::Key::Enter, egui::Key::Space];
        let is_pressed = ui.input(|input| {
            let is_fresh = |event: &egui::Event| matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if keys.contains(key));
            input.events.iter().any(is_fresh)
        });
        if curtain(ui.ctx(), &ending.words) || is_pressed && now - ending.since >= ENDING_SECONDS {
            self.ending = None;
            self.player.play_again((self.start)());
            ui.request_repaint();
        }
    }
}

/// Gives whether its button was clicked.
fn curtain(context: &egui::Context, words: &str) -> bool {
    let area = egui::Area::new(egui::Id::unique("curtain")).anchor(egui::Align2::CENTER_BOTTOM, [0.0, -24.0]);
    let contents = |ui: &mut egui::Ui| {
        ui.set_width(360.0);
        ui.label(egui::RichText::new(words).size(16.0).strong());
        ui.button(egui::RichText::new("Play again").size(16.0)).clicked()
    };
    let framed =
        |ui: &mut egui::Ui| egui::Frame::popup(ui.style()).show(ui, |ui| ui.vertical_centered(contents).inner).inner;
    area.default_width(360.0).show(context, framed).inner
}

//! `fastloop play`: a game alone in a window.

pub mod exported;
mod recorder;
pub mod window;

use crate::game_options::GameOptions;
use crate::outcome::{Outcome, say, status};
use eframe::egui;
use fastloop_editor::{Happening, Player};
use fastloop_host::Desktop;
use fastloop_program::{Program, Size};
use fastloop_session::Problem;
use recorder::Recorder;
use std::path::PathBuf;
use std::sync::Arc;

/// The game opens at the largest whole multiple of its screen that fits in this.
const ROOMY_WINDOW: (i32, i32) = (1280, 720);

/// Play a game in a window. Escape closes it, and F11 fills the screen
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameOptions,
    /// Write what is played to this .replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let session = arguments.game.open()?;
    let recorder = arguments.record.as_ref().map(|path| Recorder::new(path, &session)).transpose()?;
    if let Some(recorder) = &recorder {
        recorder.keep_saving();
    }
    let report = |happening: Happening<'_>| match (happening, &recorder) {
        (Happening::Message(line), _) => say(line),
        (Happening::Frame(input), Some(recorder)) => recorder.frame(input),
        (Happening::Set(setting), Some(recorder)) => recorder.set(setting),
        (_, None) => {}
    };

    let mut problem = None;
    let shown = window::open(window_for(session.loaded.program()), |context| {
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Window { player: Player::new(Arc::new(Desktop), &session, report), problem: &mut problem }
    });
    if let Some(recorder) = &recorder {
        recorder.save()?;
    }
    shown?;
    match problem {
        Some(problem) => Err(problem.into()),
        None => status(true),
    }
}

fn window_for(program: &Program) -> eframe::NativeOptions {
    let Size { width, height } = program.screen;
    let most = (ROOMY_WINDOW.0 as f32 / width as f32).min(ROOMY_WINDOW.1 as f32 / height as f32);
    let size = egui::vec2(width as f32, height as f32) * if most >= 1.0 { most.floor() } else { most };
    let title = if program.title.is_empty() { "fastloop" } else { &program.title };
    eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_title(title).with_inner_size(size),
        // Ctrl is fire 2, and a game may use C, V or X beside it.
        clipboard_shortcuts: false,
        ..Default::default()
    }
}

struct Window<'a> {
    player: Player<'a>,
    problem: &'a mut Option<Problem>,
}

impl eframe::App for Window<'_> {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if self.problem.is_none() {
            *self.problem = self.player.ui(ui).err();
        }
        if self.problem.is_some() {
            ui.send_viewport_cmd(egui::ViewportCommand::Close);
        }
    }
}

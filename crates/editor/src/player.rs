//! A game alone in a window.

use crate::keyboard::{self, Keyboard};
use crate::pace::Pace;
use crate::screen::{Placement, Screen};
use egui::{Color32, Key, Sense, ViewportCommand};
use fastloop_devices::Devices;
use fastloop_host::{Deadline, Host};
use fastloop_program::Point;
use fastloop_runtime::{Fault, Input, Progress, Until, World};
use fastloop_session::Saves;
use fastloop_session::replay::{Playback, Remark, Replay, Setting};
use fastloop_session::{Problem, Session};
use std::sync::Arc;
use std::time::Duration;

/// Slow frames are spread over several pictures, so that the window keeps answering.
pub(crate) const WORK_PER_PICTURE: Duration = Duration::from_millis(30);

/// How long one frame may hold up a picture while the user plays. A slow game would lose time to more pictures.
pub(crate) const PATIENCE_WHILE_PLAYED: Duration = Duration::from_millis(80);
/// Between two looks at the clock: a few milliseconds at most.
const SLICE_WORK: u64 = 500_000;

/// What the shell around a [`Player`] may want to write down.
pub enum Happening<'a> {
    Frame(Input),
    Set(&'a Setting),
    /// A line for standard error.
    Message(&'a str),
}

type Explain<'a> = Box<dyn Fn(Fault, &World) -> Problem + 'a>;

pub struct Player<'a> {
    host: Arc<dyn Host>,
    /// Until it ends, the inputs are the replay's. An exported game has neither.
    playback: Option<(Playback<'a>, &'a Session)>,
    explain: Explain<'a>,
    world: World,
    keyboard: Keyboard,
    pointer: Point,
    pace: Pace,
    screen: Screen,
    devices: Devices,
    saves: Option<Saves>,
    report: Box<dyn FnMut(Happening<'_>) + 'a>,
}

impl<'a> Player<'a> {
    /// A replay neither reads nor changes the game's saved values.
    pub fn new(host: Arc<dyn Host>, session: &'a Session, report: impl FnMut(Happening<'_>) + 'a) -> Self {
        let sheet = &session.loaded.compiled.sources.main().path;
        let saves = if session.has_replay { None } else { Some(Saves::new(host.clone(), sheet)) };
        let explain = Box::new(|fault: Fault, world: &World| session.loaded.problem(fault, world));
        let mut player = Player::of(host, session.start(), saves, explain, Box::new(report));
        player.playback = Some((session.playback(false), session));
        player.load_saves();
        player
    }

    /// For a game that has no text. `explain` puts a limit that it passes into words.
    pub fn exported(
        host: Arc<dyn Host>,
        world: World,
        explain: impl Fn(Fault, &World) -> Problem + 'a,
        report: impl FnMut(Happening<'_>) + 'a,
    ) -> Self {
        let saves = Saves::of_exported(host.clone(), &world.program().title);
        let mut player = Player::of(host, world, Some(saves), Box::new(explain), Box::new(report));
        player.load_saves();
        player
    }

    fn of(
        host: Arc<dyn Host>,
        world: World,
        saves: Option<Saves>,
        explain: Explain<'a>,
        report: Box<dyn FnMut(Happening<'_>) + 'a>,
    ) -> Self {
        Player {
            host,
            playback: None,
            explain,
            world,
            keyboard: Keyboard::default(),
            pointer: Point::ZERO,
            pace: Pace::default(),
            screen: Screen::default(),
            devices: Devices::default(),
            saves,
            report,
        }
    }

    fn load_saves(&mut self) {
        let Some(saves) = &mut self.saves else { return };
        let outcome = match self.playback {
            Some((_, session)) => saves.load(session.loaded.program()).map(|values| self.set(session, &values)),
            None => saves.load_into(&mut self.world),
        };
        if let Err(trouble) = outcome {
            (self.report)(Happening::Message(&trouble));
        }
    }

    /// As a replay's lines would, so that a recording stays exact.
    fn set(&mut self, session: &Session, values: &[(String, String)]) {
        let lines: Vec<_> = values.iter().map(|(target, literal)| format!("set {target} to {literal}")).collect();
        let session = Session { replay: Replay::parse("saved values".as_ref(), lines.join("\n")), ..session.clone() };
        next_input(&mut session.playback(false), &session, &mut self.world, &mut self.report);
    }

    /// Starts an exported game anew, in that world.
    pub fn play_again(&mut self, world: World) {
        self.world = world;
        self.keyboard.release_all();
        self.pace = Pace::default();
        self.devices.stop();
        self.load_saves();
    }

    /// Shows the game, and runs no frame.
    pub fn stand_still(&mut self, ui: &mut egui::Ui) {
        self.window_keys(ui.ctx());
        ui.painter().rect_filled(ui.max_rect(), 0, Color32::BLACK);
        let placement = Placement::of_screen(&self.world, ui.max_rect(), ui.pixels_per_point());
        self.screen.paint(ui.painter(), &self.world, placement);
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Fails if the game passes a limit.
    pub fn ui(&mut self, ui: &mut egui::Ui) -> Result<(), Problem> {
        let room = ui.max_rect();
        let response = ui.allocate_rect(room, Sense::CLICK);
        self.window_keys(ui.ctx());
        for event in ui.input(|input| input.events.clone()) {
            self.keyboard.hear(&event);
        }
        self.keyboard.hear_mouse(&response);
        let pixels_per_point = ui.pixels_per_point();
        let place = |world: &World| Placement::of_screen(world, room, pixels_per_point);
        if self.world.program().code.senses.pointer
            && let Some(point) = ui.pointer_latest_pos()
        {
            self.pointer = place(&self.world).screen_pixel(point, &self.world);
        }

        let rate = f64::from(self.world.program().rate);
        let host = self.host.clone();
        let deadline = Deadline::after(&*host, WORK_PER_PICTURE);
        if self.world.is_mid_frame() {
            self.go_on_with_frame()?;
        } else {
            if !self.world.has_ended() && self.saves.as_ref().is_some_and(Saves::have_changed_elsewhere) {
                self.load_saves();
            }
            self.pace.count(ui.input(|input| input.time), rate);
            while self.pace.takes_frame(&self.world) {
                self.begin_frame();
                self.go_on_with_frame()?;
                if self.world.is_mid_frame() || deadline.has_passed() {
                    break;
                }
            }
        }
        if self.world.is_pointer_hidden() && response.hovered() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::None);
        }
        ui.painter().rect_filled(room, 0, Color32::BLACK);
        if self.world.is_mid_frame() {
            ui.request_repaint();
            self.screen.paint_again(ui.painter());
        } else {
            ui.request_repaint_after(self.pace.until_next_frame(rate));
            self.screen.paint(ui.painter(), &self.world, place(&self.world));
        }
        Ok(())
    }

    /// Escape closes and F11 fills the monitor, unless the sheet has a use for that key.
    fn window_keys(&self, context: &egui::Context) {
        let pressed = |key| !keyboard::is_read(key, self.world.program()) && context.input(|it| it.key_pressed(key));
        if pressed(Key::Escape) {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        if pressed(Key::F11) {
            let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
            context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
        }
    }

    fn begin_frame(&mut self) {
        let held = keyboard::as_read(self.keyboard.take() | self.devices.gamepads(), self.world.program());
        let replayed = self
            .playback
            .as_mut()
            .and_then(|(playback, session)| next_input(playback, session, &mut self.world, &mut self.report));
        let input = replayed.unwrap_or(Input { held, pointer: self.pointer });
        (self.report)(Happening::Frame(input));
        self.world.begin_unmarked_frame(input);
    }

    /// A long frame is left half done, for the next picture to go on with.
    fn go_on_with_frame(&mut self) -> Result<(), Problem> {
        let deadline = Deadline::after(&*self.host, PATIENCE_WHILE_PLAYED);
        let outcome = loop {
            match self.world.resume(Until::work(SLICE_WORK)) {
                Ok(Progress::GaveWay) if deadline.has_passed() => return Ok(()),
                Ok(Progress::GaveWay) => {}
                outcome => break outcome,
            }
        };
        for line in self.world.logged() {
            (self.report)(Happening::Message(line));
        }
        outcome.map_err(|fault| (self.explain)(fault, &self.world))?;
        self.devices.play(&self.world);
        let unsaved = self.saves.as_mut().and_then(|saves| saves.store(&self.world).err());
        for trouble in unsaved.into_iter().chain(self.devices.take_notice()) {
            (self.report)(Happening::Message(&trouble));
        }
        Ok(())
    }
}

/// `None` past the replay's end.
fn next_input(
    playback: &mut Playback<'_>,
    session: &Session,
    world: &mut World,
    report: &mut dyn FnMut(Happening<'_>),
) -> Option<Input> {
    playback.next_input(world, &mut |remark| match remark {
        Remark::Set(setting) => report(Happening::Set(&setting)),
        Remark::Failed(failure) => report(Happening::Message(&failure.render(&session.replay.sources))),
    })
}

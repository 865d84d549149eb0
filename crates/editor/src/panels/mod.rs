//! The debugger's panels. Each reads the run and emits commands, and keeps only how it is being looked at.

pub mod bars;
pub mod breakpoints;
mod explore;
pub mod inspector;
pub mod log;
mod overlays;
mod picture;
mod surroundings;
pub mod tests;
mod timeline;
pub mod watches;
pub mod why;

use crate::command::{Commands, RunCommand};
use crate::run::Run;
use crate::words;
use egui::{Button, Response, ScrollArea, Ui};
use fastloop_debugger::{Place, Watch};
use fastloop_program::ClauseId;

#[derive(Default)]
pub struct Panels {
    pub losses: crate::fusion::Losses,
    pub picture: picture::PicturePanel,
    pub timeline: timeline::TimelinePanel,
    pub explore: explore::ExplorePanel,
    pub new_watch: String,
}

/// A button whose face is too short to say what it does.
fn small_button(ui: &mut Ui, face: &str, name: &str) -> Response {
    ui.add(Button::new(face).small()).accessible_name(name).on_hover_text(name)
}

fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, contents);
}

/// A link to a clause's line.
fn line_link(ui: &mut Ui, run: &Run, clause: ClauseId, out: &mut Commands) {
    let compiled = &run.debugger.loaded().compiled;
    if ui.link(words::place(&compiled.sources, compiled.outline.clause(clause).span)).clicked() {
        out.push(RunCommand::Reveal(clause).into());
    }
}

/// "Why?", and a switch for stopping when the value changes.
fn value_buttons(ui: &mut Ui, run: &Run, watch: &Watch, name: &str, out: &mut Commands) {
    if small_button(ui, "Why?", &format!("What last changed {name}?")).clicked() {
        out.push(RunCommand::WhyValue(watch.clone()).into());
    }
    let place = Place::Change(watch.clone());
    let stops = run.debugger.breakpoints().iter().any(|breakpoint| breakpoint.place == place);
    if switch(ui, stops, ["○", "●"], &format!("Stop when {name} changes")).clicked() {
        out.push(RunCommand::ToggleBreakpoint(place).into());
    }
}

/// `faces` are those for off and on.
fn switch(ui: &mut Ui, is_on: bool, faces: [&str; 2], name: &str) -> Response {
    let button = Button::selectable(is_on, faces[usize::from(is_on)]).small();
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 3.0;
        ui.add(button).accessible_name(name).on_hover_text(name)
    })
    .inner
}

//! Where each panel and view goes.

use super::Editor;
use crate::command::Commands;
use crate::decorations::Decorations;
use crate::panels::why::Warnings;
use crate::panels::{self, Panels, bars};
use crate::run::Run;
use crate::settings::{Layout, Tab, View};
use crate::theme;
use crate::views::fields::Desk;
use crate::views::problems;
use crate::views::sheet::Pass;
use egui::{CentralPanel, Frame, Id, Panel, Ui, UiBuilder};

const LEAST_PANEL: f32 = 64.0;
/// The part of the window that one panel may take.
const MOST_SHARE: f32 = 0.7;

fn sized(panel: Panel, wanted: f32, room: f32) -> Panel {
    panel.resizable(true).default_size(wanted).size_range(LEAST_PANEL..=(room * MOST_SHARE).max(LEAST_PANEL))
}

/// Whether the game shows beside each kind of view.
pub struct Beside {
    design: bool,
    events: bool,
}

impl Default for Beside {
    fn default() -> Beside {
        Beside { design: false, events: true }
    }
}

/// Only a drag is a choice of size. A small window squeezes the panels for the time being.
fn keep_if_dragged(ui: &Ui, kept: &mut f32, size: f32) {
    if ui.input(|input| input.pointer.is_decidedly_dragging()) {
        *kept = size;
    }
}

impl Editor {
    pub(super) fn shows_game(&self) -> bool {
        if self.settings.view.is_design() { self.beside.design } else { self.beside.events }
    }

    pub(super) fn show_game(&mut self, shows: bool) {
        let beside = if self.settings.view.is_design() { &mut self.beside.design } else { &mut self.beside.events };
        *beside = shows;
    }

    /// The steps, the timeline and the panels that look into the game.
    pub(super) fn shows_debugger(&self) -> bool {
        self.shows_game() && !self.settings.view.is_design()
    }

    fn show_no_game(&self, ui: &mut Ui) {
        let why = if self.opening.is_some() {
            "The game shows when the replay has been played."
        } else {
            "The game starts when its sheet has no errors."
        };
        ui.centered_and_justified(|ui| ui.weak(why));
    }

    fn show_preview(&mut self, ui: &mut Ui) {
        let room = ui.available_width();
        let panel = sized(Panel::right("preview"), self.layout.preview_width.min(room * 0.45), room);
        let side = panel.frame(Frame::NONE.fill(theme::colours(ui).panel)).show(ui, |ui| match &mut self.run {
            Some(run) => self.panels.picture.show(ui, run, &mut self.layout, &mut self.commands),
            None => self.show_no_game(ui),
        });
        keep_if_dragged(ui, &mut self.layout.preview_width, side.response.rect.width());
    }

    fn show_debugger(&mut self, ui: &mut Ui) {
        let bare = Frame::NONE.fill(theme::colours(ui).panel);
        let padded = theme::bar(ui);
        let size = ui.ctx().content_rect().size();
        let Layout { side_width, details_height, timeline_height, .. } = self.layout;
        let side = sized(Panel::right("game"), side_width.min(size.x * 0.52), size.x).frame(bare).show(ui, |ui| {
            let Some(run) = &mut self.run else { return self.show_no_game(ui) };
            let out = &mut self.commands;
            if self.welcome.is_some() {
                return self.panels.picture.show(ui, run, &mut self.layout, out);
            }
            let details = sized(Panel::bottom("details"), details_height.min(size.y / 3.0), size.y).frame(padded);
            let details = details.show(ui, |ui| {
                choose_details(ui, run, &mut self.layout.tab);
                let tab = self.layout.tab;
                ui.push_id(tab as u8, |ui| {
                    if tab == Tab::Tests {
                        self.suite.list(&self.project);
                        panels::tests::show(ui, &self.suite, &self.project, out);
                    }
                    let warnings = Warnings { project: &self.project, bridge: self.bridge.as_ref() };
                    show_details(ui, run, warnings, &mut self.panels, tab, out);
                });
                ui.take_available_space();
            });
            keep_if_dragged(ui, &mut self.layout.details_height, details.response.rect.height());
            CentralPanel::no_frame().show(ui, |ui| self.panels.picture.show(ui, run, &mut self.layout, out));
        });
        keep_if_dragged(ui, &mut self.layout.side_width, side.response.rect.width());
        if let (Some(run), None) = (&self.run, &self.welcome) {
            let panel = sized(Panel::bottom("timeline"), timeline_height.min(size.y / 3.0), size.y).frame(padded);
            let timeline = panel.show(ui, |ui| self.panels.timeline.show(ui, run, &mut self.commands));
            keep_if_dragged(ui, &mut self.layout.timeline_height, timeline.response.rect.height());
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let bare = Frame::NONE.fill(theme::colours(ui).panel);
        Panel::top("top bar").frame(theme::bar(ui)).show(ui, |ui| self.top_bar(ui));
        if self.shows_debugger() {
            if let Some(welcome) = &mut self.welcome {
                let strip = Panel::bottom("welcome").frame(theme::bar(ui)).resizable(false);
                let stays = strip.show(ui, |ui| welcome.welcome(ui, &mut self.commands)).inner;
                self.welcome.take_if(|_| !stays);
            }
            self.show_debugger(ui);
        } else if self.shows_game() {
            self.show_preview(ui);
        }

        let run = self.run.as_ref().filter(|_| self.shows_game());
        let out = &mut self.commands;
        let has_errors = self.project.checked().program.is_none();
        if self.opening.is_some() {
            bars::wait(ui, "Leave the replay", "Playing the replay to its end, or to its first failure", out);
        }
        bars::status(ui, run, self.notice.as_ref(), has_errors, out);
        // Its widgets' ids would otherwise count the bars, and one that came or went would cut a click or a drag short.
        let document = UiBuilder::new().scope_id(Id::unique(("document", self.game_number)));
        CentralPanel::no_frame().frame(bare).show(ui, |ui| ui.scope_builder(document, |ui| self.show_document(ui)));
    }

    /// The tabs, and the chosen view.
    fn show_document(&mut self, ui: &mut Ui) {
        let bar = theme::bar(ui);
        Panel::top("tabs").frame(bar).show(ui, |ui| self.tabs(ui));
        let shows_values = self.shows_game();
        self.panels.losses.show(ui, self.project.compiled(), &mut self.commands);
        let Editor { project, views, commands, .. } = self;
        let problems = project.problems();
        if self.settings.show_problems {
            let panel = Panel::bottom("problems").frame(bar).resizable(true).default_size(110.0);
            panel.show(ui, |ui| problems::show(ui, project.compiled(), problems, commands));
        }
        if matches!(self.settings.view, View::Events | View::Grid) {
            Panel::top("tools").frame(bar).show(ui, |ui| views.sheet.toolbar(ui, commands));
        }
        let bridge = self.bridge.as_ref().filter(|bridge| bridge.is_for(&views.sheet.sheet.page.compiled));
        let decorations = Decorations(self.run.as_ref().zip(bridge));
        let design = &views.design;
        let pictures = &mut views.pictures;
        let half_typed = &mut views.half_typed;
        CentralPanel::no_frame().show(ui, |ui| match self.settings.view {
            View::Events => views.sheet.show(ui, &mut Pass { decorations, shows_values, problems, pictures, commands }),
            View::Grid => {
                views.sheet.show_grid(ui, &mut Pass { decorations, shows_values, problems, pictures, commands })
            }
            View::Objects => {
                views.objects.show(ui, &mut Desk { design, project, pictures, half_typed, commands }, &self.library)
            }
            View::Game => {
                views.game.show(ui, &mut Desk { design, project, pictures, half_typed, commands }, &self.library)
            }
            View::Levels => views.levels.show(ui, &mut Desk { design, project, pictures, half_typed, commands }),
            View::Assets => views.assets.show(ui, &mut Desk { design, project, pictures, half_typed, commands }),
            View::Text => views.text.show(ui, project, views.file, commands),
        });
    }
}

fn choose_details(ui: &mut Ui, run: &Run, tab: &mut Tab) {
    let counted = |name: &str, count: usize| if count == 0 { name.to_owned() } else { format!("{name} ({count})") };
    ui.horizontal(|ui| {
        ui.selectable_value(tab, Tab::Inspector, "Inspector");
        ui.selectable_value(tab, Tab::Watches, "Watches");
        ui.selectable_value(tab, Tab::Why, "Why");
        ui.selectable_value(tab, Tab::Breakpoints, counted("Breakpoints", run.debugger.breakpoints().len()));
        ui.selectable_value(tab, Tab::Log, counted("Log", run.log.lines().len()));
        ui.selectable_value(tab, Tab::Explore, "Explore");
        ui.selectable_value(tab, Tab::Tests, "Tests");
    });
}

fn show_details(ui: &mut Ui, run: &Run, warnings: Warnings<'_>, panels: &mut Panels, tab: Tab, out: &mut Commands) {
    match tab {
        Tab::Inspector => panels::inspector::show(ui, run, out),
        Tab::Watches => panels::watches::show(ui, run, &mut panels.new_watch, out),
        Tab::Why => panels::why::show(ui, run, warnings, out),
        Tab::Breakpoints => panels::breakpoints::show(ui, run, out),
        Tab::Explore => panels.explore.show(ui, run, out),
        Tab::Log => panels::log::show(ui, run, out),
        Tab::Tests => {}
    }
}

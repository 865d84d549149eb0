//! Where each panel goes.

use crate::Editor;
use crate::command::Command;
use crate::panels::{self, bars, dialog};
use crate::run::Run;
use crate::settings::{Layout, Tab};
use crate::{View, theme};
use egui::{CentralPanel, Frame, Margin, Panel, Ui};

const LEAST_PANEL: f32 = 64.0;
/// The part of the window that one panel may take.
const MOST_SHARE: f32 = 0.7;

impl Editor {
    pub(crate) fn show(&mut self, ui: &mut Ui, out: &mut Vec<Command>) {
        let colours = theme::colours(ui);
        let (bare, size) = (Frame::NONE.fill(colours.panel), ui.available_size());
        let padded = bare.inner_margin(Margin::symmetric(theme::GAP as i8, theme::TIGHT as i8));
        Panel::top("top bar").frame(padded).show(ui, |ui| self.top_bar(ui, out));

        let Layout { side_width, details_height, timeline_height, .. } = self.layout;
        let sized = |panel: Panel, wanted: f32, room: f32| {
            panel.resizable(true).default_size(wanted).size_range(LEAST_PANEL..=(room * MOST_SHARE).max(LEAST_PANEL))
        };
        let side = sized(Panel::right("game"), side_width.min(size.x * 0.52), size.x).frame(bare).show(ui, |ui| {
            let Some(run) = &mut self.run else {
                ui.centered_and_justified(|ui| ui.weak("The game starts when its sheet has no errors."));
                return details_height;
            };
            let details = sized(Panel::bottom("details"), details_height.min(size.y / 3.0), size.y).frame(padded);
            let details = details.show(ui, |ui| show_details(ui, run, &mut self.panels, &mut self.layout.tab, out));
            CentralPanel::no_frame().show(ui, |ui| self.panels.picture.show(ui, run, &mut self.layout, out));
            details.response.rect.height()
        });
        let is_designing = matches!(self.workbench.settings().view, View::Objects | View::Levels);
        let timeline = self.run.as_ref().filter(|_| !is_designing).map(|run| {
            let panel = sized(Panel::bottom("timeline"), timeline_height.min(size.y / 3.0), size.y).frame(padded);
            panel.show(ui, |ui| self.panels.timeline.show(ui, run, out)).response.rect.height()
        });
        // Only a drag is a choice. A small window squeezes the panels for the time being.
        if ui.input(|input| input.pointer.is_decidedly_dragging()) {
            (self.layout.side_width, self.layout.details_height) = (side.response.rect.width(), side.inner);
            self.layout.timeline_height = timeline.unwrap_or(timeline_height);
        }

        let has_errors = self.workbench.compiled().program.is_none();
        bars::status(ui, self.run.as_ref(), self.notice.as_ref(), has_errors, out);
        let marked = self.bridge.as_ref().zip(self.run.as_mut()).map(|(bridge, run)| {
            let scroll_to = run.reveal.take().and_then(|clause| bridge.clause_in_text(clause));
            crate::Decorations { scroll_to, ..bridge.decorations(run) }
        });
        CentralPanel::no_frame().frame(bare).show(ui, |ui| self.workbench.show(ui, &marked.unwrap_or_default()));
        if let Some(asked) = &mut self.dialog {
            dialog::show(ui, asked, self.run.as_ref(), out);
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, out: &mut Vec<Command>) {
        egui::ScrollArea::horizontal().show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                self.workbench.menus(ui);
                bars::menus(ui, self.run.as_ref(), &self.host.library, &mut self.layout.carry_on, out);
                if let Some(run) = &self.run {
                    ui.reset_style();
                    ui.add_space(theme::WIDE);
                    bars::transport(ui, run, out);
                }
            })
        });
    }
}

fn show_details(ui: &mut Ui, run: &Run, panels: &mut panels::Panels, tab: &mut Tab, out: &mut Vec<Command>) {
    let counted = |name: &str, count: usize| if count == 0 { name.to_owned() } else { format!("{name} ({count})") };
    ui.horizontal(|ui| {
        ui.selectable_value(tab, Tab::Inspector, "Inspector");
        ui.selectable_value(tab, Tab::Watches, "Watches");
        ui.selectable_value(tab, Tab::Why, "Why");
        ui.selectable_value(tab, Tab::Breakpoints, counted("Breakpoints", run.debugger.breakpoints().len()));
        ui.selectable_value(tab, Tab::Log, counted("Log", run.log.len()));
        ui.selectable_value(tab, Tab::Explore, "Explore");
    });
    ui.push_id(*tab as u8, |ui| match tab {
        Tab::Inspector => panels::inspector::show(ui, run, out),
        Tab::Watches => panels::watches::show(ui, run, &mut panels.new_watch, out),
        Tab::Why => panels::why::show(ui, run, out),
        Tab::Breakpoints => panels::breakpoints::show(ui, run, out),
        Tab::Explore => panels.explore.show(ui, run, out),
        Tab::Log => panels::log::show(ui, run, out),
    });
    ui.take_available_space();
}

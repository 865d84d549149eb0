//! The views of the document. Each reads the project, keeps only what it shows, and emits commands.

pub mod assets;
mod colour;
pub mod fields;
pub mod files;
pub mod game;
pub mod levels;
pub mod objects;
pub mod pictures;
pub mod previews;
pub mod problems;
pub mod sheet;
pub mod text;
mod waveform;

pub use colour::colour_button;

use crate::settings::View;
use crate::theme::{self, Colours};
use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId, Id, Rect, Response, Role, Sense, Ui, WidgetInfo};
use fastloop_analysis::Highlight;
use fastloop_document::Project;
use fastloop_document::gestures::design::{Body, Design, Owner};
use fastloop_document::gestures::rows::Sheet;
use fastloop_syntax::FileId;
use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// All that starts afresh with another game.
pub struct Views {
    pub file: FileId,
    pub sheet: sheet::SheetView,
    pub text: text::TextView,
    pub game: game::GameView,
    pub objects: objects::ObjectsView,
    pub assets: assets::AssetsView,
    pub levels: levels::LevelsView,
    pub design: Design,
    pub pictures: pictures::Pictures,
    pub half_typed: Option<fields::HalfTyped>,
    /// The path of each file, as last compiled.
    paths: Vec<PathBuf>,
}

impl Views {
    pub fn new(project: &Project) -> Views {
        let compiled = project.compiled();
        // A game that only includes its events opens on them.
        let file = compiled.outline.clauses.iter().map(|clause| clause.span.file).min().unwrap_or(FileId::MAIN);
        Views {
            file,
            sheet: sheet::SheetView::new(Sheet::new(project.page(file))),
            text: text::TextView::default(),
            game: game::GameView::default(),
            objects: objects::ObjectsView::default(),
            assets: assets::AssetsView::default(),
            levels: levels::LevelsView::default(),
            design: Design::new(compiled),
            pictures: pictures::Pictures::default(),
            half_typed: None,
            paths: paths_of(project),
        }
    }

    /// Brings the view that is showing up to the latest compile. The others lag, which saves their time on each edit.
    pub fn follow(&mut self, project: &Project, view: View) {
        let compiled = project.compiled();
        self.follow_file(project);
        match view {
            View::Events | View::Grid => self.follow_sheet(project),
            _ if view.is_design() && !Arc::ptr_eq(self.design.compiled(), compiled) => self.follow_design(project),
            _ => {}
        }
        self.pictures.follow(project.program());
    }

    /// A file's number changes when an `include` above it comes or goes, and its path when the game is moved.
    fn follow_file(&mut self, project: &Project) {
        let files = &project.compiled().sources.files;
        if files.iter().map(|file| &file.path).eq(&self.paths) {
            return;
        }
        let old = std::mem::replace(&mut self.paths, paths_of(project));
        if let Some(file) = files.position(|file| old.get(self.file.index()) == Some(&file.path)) {
            self.file = file;
        } else if old.len() != files.len() {
            self.file = FileId::MAIN;
        }
    }

    pub fn follow_sheet(&mut self, project: &Project) {
        let page = &self.sheet.sheet.page;
        if page.file != self.file || !Arc::ptr_eq(&page.compiled, project.compiled()) {
            project.free_later(self.sheet.set_sheet(Sheet::new(project.page(self.file))));
        }
    }

    /// A thing or a level that has just been made or renamed is the one to show.
    fn follow_design(&mut self, project: &Project) {
        let old = std::mem::replace(&mut self.design, Design::new(project.compiled()));
        let known: HashSet<_> = old.bodies.iter().map(|body| &body.name).collect();
        let is_renaming = old.bodies.len() == self.design.bodies.len();
        let is_new = |body: &&Body| (is_renaming || body.head.file == FileId::MAIN) && !known.contains(&body.name);
        match self.design.bodies.iter().find(is_new).map(Body::owner) {
            Some(level @ Owner::Level(_)) => self.levels.chosen = level,
            Some(Owner::Tileset(_)) => {}
            Some(thing) => self.objects.chosen = thing,
            None => {}
        }
        project.free_later(old);
    }
}

fn paths_of(project: &Project) -> Vec<PathBuf> {
    project.compiled().sources.files.iter().map(|file| file.path.clone()).collect()
}

/// A part of a painted view that the pointer and a screen reader can reach. Tab passes it by.
pub fn spot(ui: &Ui, rect: Rect, id: Id, label: impl Fn() -> String) -> Response {
    let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
    response
}

/// Room for a picture that the pointer works on.
pub fn surface(ui: &mut Ui, size: egui::Vec2, name: &str) -> Response {
    let (_, rect) = ui.allocate_space(size);
    spot(ui, rect, Id::unique(name), || name.to_owned())
}

/// Gives the keys to the view, and not to a field or the game.
pub fn take_keys(ui: &Ui) {
    ui.memory_mut(egui::Memory::stop_text_input);
}

pub fn ink(colours: &Colours, highlight: Highlight) -> Color32 {
    match highlight {
        Highlight::ConditionMark => colours.good,
        Highlight::ActionMark | Highlight::Row => colours.accent,
        Highlight::Negation => colours.bad,
        Highlight::Name => colours.object,
        Highlight::Value | Highlight::BuiltIn | Highlight::Control => colours.keyword,
        Highlight::Number | Highlight::Colour(_) => colours.number,
        Highlight::Text => colours.quoted,
        Highlight::Comment => colours.comment,
        _ => colours.text,
    }
}

/// `text` in the colours of its pieces.
pub fn highlighted(ui: &Ui, text: &str, pieces: Vec<(Range<usize>, Highlight)>, font: FontId) -> LayoutJob {
    let colours = theme::colours(ui);
    let mut job = LayoutJob::default();
    let mut done = 0;
    for (range, highlight) in pieces {
        job.append(&text[done..range.start], 0.0, TextFormat::simple(font.clone(), colours.text));
        done = range.end;
        job.append(&text[range], 0.0, TextFormat::simple(font.clone(), ink(colours, highlight)));
    }
    job.append(&text[done..], 0.0, TextFormat::simple(font, colours.text));
    job
}

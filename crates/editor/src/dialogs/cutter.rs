//! Turning chosen pictures into a look, animations or frames, and cutting up a sprite sheet on the way.

use super::{Chooser, Dialog, Enter, Question, Surroundings, buttons, complain, title};
use crate::command::Command;
use crate::views::fields::{self, form, row};
use crate::views::pictures::WHOLE_TEXTURE;
use crate::views::previews::{extent, fitted_evenly};
use crate::views::{spot, surface};
use crate::{theme, words};
use egui::{Align2, Color32, Id, Painter, Pos2, Rect, ScrollArea, Stroke, StrokeKind, TextEdit, Ui, Vec2, vec2};
use fastloop_assets::Picture;
use fastloop_document::Project;
use fastloop_document::assets::{FileKind, bring, read_picture};
use fastloop_document::gestures::Change;
use fastloop_document::gestures::cutting::{Grid, is_clear, loose_sprites};
use fastloop_document::gestures::design::Owner;
use fastloop_document::gestures::sprite::{
    NewClip, Target, add_clips, clips_of_files, name_for_thing, several_things, title_of,
};
use fastloop_program::{Rect as Area, Size};
use fastloop_syntax::Block;
use fastloop_syntax::Span;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const SHEET_HEIGHT: f32 = 440.0;
const FIELDS_WIDTH: f32 = 232.0;
const PREVIEW_SIDE: f32 = 88.0;
const USUAL_SPEED: i32 = 10;
/// A smaller cell could not be told from the next.
const SMALLEST_CELL: f32 = 14.0;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Cells,
    Loose,
    Whole,
}

pub struct Cutter {
    target: Target,
    source: PathBuf,
    picture: Arc<Picture>,
    way: Way,
    grid: Grid,
    /// Those that are not clear.
    cells: Vec<Area>,
    /// In the order of the frames. With none, all count.
    chosen: Vec<usize>,
    /// Those that have been made animations already.
    used: Vec<Area>,
    name: String,
    speed: i32,
    trouble: Option<String>,
}

/// A new thing with no name is named after the files. One picture that looks like a sprite sheet is shown to be cut.
pub fn use_pictures(
    project: &Project,
    target: &Target,
    sources: &[PathBuf],
    must_cut: bool,
) -> Result<Command, String> {
    if let Target::NewThing(block, name) = target
        && name.is_empty()
        && let Some(things) = several_things(sources)
    {
        return ask_how_many(project, *block, sources, &things);
    }
    let target = match target {
        Target::NewThing(block, name) if name.is_empty() => Target::NewThing(*block, name_for_thing(project, sources)),
        other => other.clone(),
    };
    if let [source] = sources {
        let picture = read_picture(project, source)?;
        let grid = Grid::guess(&picture.frames[0], &source.file_stem().unwrap_or_default().to_string_lossy());
        if must_cut || picture.frames.len() == 1 && grid.cell != picture.size() {
            return Ok(Command::Ask(Box::new(Dialog::Cutter(Cutter::new(target, source, picture, grid).into()))));
        }
    }
    let (clips, files) = clips_of_files(project, sources, &target)?;
    add_clips(project, &target, clips, files).map(Command::Edit)
}

/// `things` are the same `sources`, sorted by thing.
fn ask_how_many(
    project: &Project,
    block: Block,
    sources: &[PathBuf],
    things: &[Vec<PathBuf>],
) -> Result<Command, String> {
    let make = |sources: &[PathBuf]| {
        let target = Target::NewThing(block, name_for_thing(project, sources));
        let (clips, files) = clips_of_files(project, sources, &target)?;
        add_clips(project, &target, clips, files)
    };
    let each = things.iter().map(|sources| make(sources)).collect::<Result<Change, String>>()?;
    let names = Vec::from_iter(things.iter().map(|sources| name_for_thing(project, sources))).join(", ");
    let text = format!("These pictures have different names: {}.", crate::words::shortened(&names));
    let question = Question::new(format!("One {} or several?", block.keyword()), text)
        .answer("One for each name", [Command::Edit(each)])
        .answer("One, with these animations", [Command::Edit(make(sources)?)])
        .answer("Cancel", []);
    Ok(Command::ask(question))
}

impl Chooser {
    pub fn for_pictures(heading: &str, target: Target) -> Chooser {
        let outcome = move |project: &Project, sources: &[PathBuf]| use_pictures(project, &target, sources, false);
        Chooser::new(heading, FileKind::Picture, outcome).taking_many()
    }

    pub fn for_sheet(target: Target) -> Chooser {
        let outcome = move |project: &Project, sources: &[PathBuf]| use_pictures(project, &target, sources, true);
        Chooser::new("Choose a sprite sheet", FileKind::Picture, outcome)
    }
}

impl Cutter {
    fn new(target: Target, source: &Path, picture: Arc<Picture>, mut grid: Grid) -> Cutter {
        let Size { width, height } = picture.size();
        if grid.cell == picture.size() {
            let side = if width > height && width % height == 0 { height } else { 16 };
            grid.cell = Size::new(side.min(width), side.min(height));
        }
        let mut cutter = Cutter {
            name: title_of(source, target.thing()),
            target,
            source: source.to_owned(),
            picture,
            way: Way::Cells,
            grid,
            cells: Vec::new(),
            chosen: Vec::new(),
            used: Vec::new(),
            speed: USUAL_SPEED,
            trouble: None,
        };
        cutter.cut();
        cutter
    }

    fn cut(&mut self) {
        let pixels = &self.picture.frames[0];
        self.cells = match self.way {
            Way::Cells => self.grid.cells(pixels.size).into_iter().filter(|&cell| !is_clear(pixels, cell)).collect(),
            Way::Loose => loose_sprites(pixels),
            Way::Whole => vec![Area::new(Default::default(), pixels.size)],
        };
        self.chosen.clear();
    }

    fn frames(&self) -> Vec<Area> {
        if self.chosen.is_empty() {
            return self.cells.iter().copied().filter(|cell| !self.used.contains(cell)).collect();
        }
        self.chosen.iter().map(|&index| self.cells[index]).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>) -> bool {
        title(ui, &format!("Cut up {}", words::file_name(&self.source)));
        let texture = around.pictures.of_pixels(ui, &self.picture.frames[0]);
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - FIELDS_WIDTH - theme::GAP;
            ui.allocate_ui(vec2(width, SHEET_HEIGHT), |ui| self.sheet(ui, around, texture.id()));
            ui.vertical(|ui| {
                self.fields(ui);
                self.preview(ui, around, texture.id());
            });
        });
        let frames = self.frames();
        match &self.trouble {
            Some(trouble) => complain(ui, trouble),
            None => {
                drop(ui.weak("Click frames in their order, or drag a box round them. With none chosen, all are taken."))
            }
        }
        let is_named = !self.name.trim().is_empty() || matches!(self.target, Target::Frames(..));
        let names = ["Add", "Add and cut another", if self.used.is_empty() { "Cancel" } else { "Done" }];
        let answer = buttons(ui, &names, Enter::when(!frames.is_empty() && is_named));
        let Some(button @ (0 | 1)) = answer else { return answer.is_none() };
        if let Err(why) = self.add(around, &frames, is_named) {
            self.trouble = Some(why);
        }
        button == 1 || self.trouble.is_some()
    }

    fn add(&mut self, around: &mut Surroundings<'_>, frames: &[Area], is_named: bool) -> Result<(), String> {
        if frames.is_empty() || !is_named {
            return Err("Choose some frames, and type a name for them.".into());
        }
        let project = around.project;
        let brought = bring(project, std::slice::from_ref(&self.source))?;
        let mut clip = NewClip::of_parts(project, self.name.trim(), &brought.paths[0], &self.picture, frames);
        clip.line.speed = (self.speed != USUAL_SPEED).then_some((self.speed.into(), Span::default()));
        around.commands.push(Command::Edit(add_clips(project, &self.target, vec![clip], brought.files)?));
        match &mut self.target {
            Target::Frames(_, _, after) => *after += frames.len(),
            other => *other = Target::Animations(Owner::Thing(other.thing().to_owned())),
        }
        self.used.extend(frames);
        self.chosen.clear();
        self.name.clear();
        self.trouble = None;
        Ok(())
    }

    fn fields(&mut self, ui: &mut Ui) {
        let (before, size) = ((self.way, self.grid), self.picture.size());
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.way, Way::Cells, "Grid").on_hover_text("Cells of one size");
            ui.selectable_value(&mut self.way, Way::Loose, "Find sprites")
                .on_hover_text("Of any size, with gaps between");
            ui.selectable_value(&mut self.way, Way::Whole, "Whole").on_hover_text("It is one picture");
        });
        let (grid, longest) = (&mut self.grid, size.longer_side());
        form(ui, "cutting", |ui| {
            if self.way == Way::Cells {
                let cell =
                    row(ui, "Cell", |ui| fields::pair(ui, ["Cell width", "×", "Cell height"], grid.cell, 1..=longest));
                grid.cell = cell.unwrap_or(grid.cell);
                let counts = grid.counts(size);
                let counts = row(ui, "Count", |ui| fields::pair(ui, ["Columns", "×", "Rows"], counts, 1..=longest));
                *grid = counts.map_or(*grid, |counts| grid.with_counts(size, counts));
                let margin =
                    row(ui, "Margin", |ui| fields::pair(ui, ["Margin X", ",", "Margin Y"], grid.margin, 0..=longest));
                grid.margin = margin.unwrap_or(grid.margin);
                let gap = row(ui, "Gap", |ui| fields::pair(ui, ["Gap X", ",", "Gap Y"], grid.gap, 0..=longest));
                grid.gap = gap.unwrap_or(grid.gap);
            }
            if !matches!(self.target, Target::Frames(..)) {
                let name =
                    TextEdit::singleline(&mut self.name).hint_text("Such as Run").desired_width(130.0).return_key(None);
                let field = row(ui, "Animation", |ui| ui.add(name).accessible_name("Animation name"));
                if field.gained_focus() {
                    super::select_all(ui, field.id, &self.name);
                }
                row(ui, "Speed", |ui| {
                    self.speed = fields::number(ui, "Speed", self.speed, 1..=120).unwrap_or(self.speed);
                    ui.weak("a second");
                });
            }
        });
        if (self.way, self.grid) != before {
            self.cut();
        }
    }

    fn sheet(&mut self, ui: &mut Ui, around: &mut Surroundings<'_>, texture: egui::TextureId) {
        let (size, room) = (extent(self.picture.size()), vec2(ui.available_width(), SHEET_HEIGHT));
        let least = if self.way == Way::Cells { SMALLEST_CELL / extent(self.grid.cell).min_elem() } else { 0.0 };
        let zoom = ((room - Vec2::splat(4.0)) / size).min_elem().max(least.min(2.0)).min(12.0);
        let zoom = if zoom > 2.0 { zoom.floor() } else { zoom };
        let area = ScrollArea::both().auto_shrink(false).max_height(SHEET_HEIGHT).min_scrolled_height(SHEET_HEIGHT);
        area.max_width(room.x).show(ui, |ui| {
            let response = surface(ui, size * zoom, "Sprite sheet");
            let (origin, painter) = (response.rect.min, ui.painter().clone());
            around.pictures.paint_chequer(ui, &painter, response.rect);
            painter.image(texture, response.rect, WHOLE_TEXTURE, Color32::WHITE);
            let on_screen = |cell: Area| {
                Rect::from_min_size(origin + vec2(cell.left as f32, cell.top as f32) * zoom, extent(cell.size()) * zoom)
            };
            let ends = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos());
            if let Some(band) = ends.filter(|_| response.dragged()).map(|(from, to)| Rect::from_two_pos(from, to)) {
                self.chosen = (0..self.cells.len()).filter(|&it| on_screen(self.cells[it]).intersects(band)).collect();
                painter.rect_stroke(band, 0, Stroke::new(1.0, theme::colours(ui).accent), StrokeKind::Middle);
            } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
                self.toggle(self.cells.iter().position(|&cell| on_screen(cell).contains(pointer)));
            }
            for (index, &cell) in self.cells.iter().enumerate().filter(|(_, it)| ui.is_rect_visible(on_screen(**it))) {
                let number = self.chosen.iter().position(|&chosen| chosen == index);
                paint_cell(ui, &painter, on_screen(cell), number, self.used.contains(&cell));
            }
        });
    }

    fn toggle(&mut self, cell: Option<usize>) {
        match cell {
            Some(cell) if self.chosen.contains(&cell) => self.chosen.retain(|&chosen| chosen != cell),
            Some(cell) => self.chosen.push(cell),
            None => self.chosen.clear(),
        }
    }

    fn preview(&self, ui: &mut Ui, around: &mut Surroundings<'_>, texture: egui::TextureId) {
        let frames = self.frames();
        ui.add_space(theme::GAP);
        let (_, room) = ui.allocate_space(Vec2::splat(PREVIEW_SIDE));
        spot(ui, room, Id::unique("preview of the cut"), || "Preview".into());
        around.pictures.paint_chequer(ui, ui.painter(), room);
        ui.weak(words::counted(frames.len(), "frame"));
        let tick = (ui.input(|input| input.time) * f64::from(self.speed)) as usize;
        let Some(frame) = frames.get(tick % frames.len().max(1)) else { return };
        let whole = extent(self.picture.size());
        let corner = Pos2::ZERO + vec2(frame.left as f32, frame.top as f32) / whole;
        let part = Rect::from_min_size(corner, extent(frame.size()) / whole);
        ui.painter().image(texture, fitted_evenly(extent(frame.size()), room), part, Color32::WHITE);
        if frames.len() > 1 {
            ui.ctx().request_repaint_after_secs(1.0 / self.speed as f32);
        }
    }
}

/// `number` is its place among those chosen.
fn paint_cell(ui: &Ui, painter: &Painter, rect: Rect, number: Option<usize>, is_used: bool) {
    let colours = theme::colours(ui);
    let Some(number) = number else {
        painter.rect_filled(rect, 0, colours.canvas.gamma_multiply(if is_used { 0.7 } else { 0.0 }));
        painter.rect_stroke(rect, 0, Stroke::new(1.0, colours.accent.gamma_multiply(0.6)), StrokeKind::Inside);
        return;
    };
    painter.rect(rect, 0, colours.accent.gamma_multiply(0.2), Stroke::new(2.0, colours.accent), StrokeKind::Inside);
    let badge = Rect::from_min_size(rect.min, vec2(16.0, 13.0));
    painter.rect_filled(badge, 0, colours.accent);
    painter.text(badge.center(), Align2::CENTER_CENTER, number + 1, theme::bold(ui, 10.0), colours.on_accent);
}

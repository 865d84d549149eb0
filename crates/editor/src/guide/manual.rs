//! The manual, in a window that stays open beside the work.

use super::Illustrations;
use super::markdown::{self, Block, Run, plain};
use crate::command::{Command, Commands};
use crate::dialogs::{Question, matches};
use crate::icons;
use crate::theme::{self, BODY_TEXT, GAP, HEADING_TEXT, TIGHT, WIDE};
use egui::{Align, ComboBox, Context, Frame, Image, Label, Layout, RichText, ScrollArea, TextEdit, Ui, Window, vec2};
use fastloop_document::Library;
use fastloop_host::{Files, relative_to};
use std::path::{Path, PathBuf};

const WIDTH: f32 = 540.0;
const MARKER_WIDTH: f32 = 20.0;

#[derive(Default)]
pub struct Manual {
    is_open: bool,
    pages: Vec<Page>,
    page: usize,
    earlier: Vec<Place>,
    /// The block to scroll to.
    wanted: Option<usize>,
    /// The first in view.
    top: usize,
    search: String,
    illustrations: Illustrations,
}

struct Page {
    path: PathBuf,
    title: String,
    blocks: Vec<Block>,
    /// The first block of each, with all its words.
    sections: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
struct Place {
    page: usize,
    block: usize,
}

impl Page {
    fn read(library: &Library, path: &Path) -> Page {
        let blocks = markdown::read(&library.files, path);
        let mut sections: Vec<(usize, String)> = Vec::new();
        for (index, block) in blocks.iter().enumerate() {
            match sections.last_mut() {
                Some((_, words)) if !matches!(block, Block::Heading(..)) => *words += &format!(" {}", block.words()),
                _ => sections.push((index, block.words())),
            }
        }
        Page { path: path.into(), title: blocks.first().map(Block::words).unwrap_or_default(), blocks, sections }
    }

    /// The heading that a link calls `#anchor`.
    fn find(&self, anchor: &str) -> usize {
        let letters = |text: &str| String::from_iter(text.to_lowercase().chars().filter(|it| it.is_alphanumeric()));
        let is_it = |block: &Block| matches!(block, Block::Heading(_, words) if letters(words) == letters(anchor));
        self.blocks.iter().position(is_it).unwrap_or(0)
    }
}

impl Manual {
    /// At the page with that file's name, or else where it was left.
    pub fn open(&mut self, library: &Library, name: Option<&str>) {
        if self.pages.is_empty() {
            self.pages = library.manual.iter().map(|path| Page::read(library, path)).collect();
        }
        self.is_open = !self.pages.is_empty();
        if let Some(page) = name.and_then(|name| self.pages.iter().position(|page| page.path.ends_with(name))) {
            self.go_to(Place { page, block: 0 });
        }
    }

    fn go_to(&mut self, place: Place) {
        self.earlier.push(Place { page: self.page, block: self.top });
        self.page = place.page;
        self.wanted = Some(place.block);
        self.search.clear();
    }

    pub fn show(&mut self, context: &Context, library: &Library, commands: &mut Commands) {
        if !self.is_open {
            return;
        }
        let room = context.content_rect();
        let window = Window::new("Manual").title_bar(false).default_size(vec2(WIDTH, room.height() - 130.0));
        window.default_pos(room.right_top() + vec2(-WIDTH - 3.0 * WIDE, 72.0)).min_width(360.0).show(context, |ui| {
            ui.horizontal(|ui| self.bar(ui));
            ui.separator();
            let area = ScrollArea::vertical().id_salt((self.page, self.search.is_empty())).auto_shrink(false);
            area.show(ui, |ui| {
                if self.search.is_empty() { self.show_page(ui, library, commands) } else { self.show_found(ui) }
            });
        });
    }

    fn bar(&mut self, ui: &mut Ui) {
        let back = ui.add_enabled_ui(!self.earlier.is_empty(), |ui| icons::button(ui, icons::LEFT, "Go back")).inner;
        if back.clicked()
            && let Some(place) = self.earlier.pop()
        {
            self.page = place.page;
            self.wanted = Some(place.block);
        }
        let mut page = self.page;
        let list = ComboBox::from_id_salt("page").width(170.0).height(400.0).truncate();
        let list = list.selected_text(&self.pages[page].title).show_ui(ui, |ui| {
            for (index, listed) in self.pages.iter().enumerate() {
                ui.selectable_value(&mut page, index, &listed.title);
            }
        });
        list.response.accessible_name("Page of the manual");
        if page != self.page {
            self.go_to(Place { page, block: 0 });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.is_open &= !icons::button(ui, icons::CROSS, "Close the manual").clicked();
            let search = TextEdit::singleline(&mut self.search).hint_text("Search the manual");
            ui.add(search.desired_width(ui.available_width() - GAP)).accessible_name("Search the manual");
        });
    }

    fn show_found(&mut self, ui: &mut Ui) {
        let mut found = Vec::new();
        for (page, listed) in self.pages.iter().enumerate() {
            for &(block, _) in listed.sections.iter().filter(|(_, words)| matches(&self.search, words)) {
                found.push((listed.blocks[block].words(), Place { page, block }));
            }
        }
        found.sort_by_key(|(heading, _)| !matches(&self.search, heading));
        if found.is_empty() {
            ui.weak("No page has those words.");
        }
        for (heading, place) in found {
            let entry = egui::Button::selectable(false, &heading).shortcut_text(&self.pages[place.page].title);
            if ui.add(entry.truncate().min_size(vec2(ui.available_width(), 0.0))).accessible_name(heading).clicked() {
                self.go_to(place);
            }
        }
    }

    fn show_page(&mut self, ui: &mut Ui, library: &Library, commands: &mut Commands) {
        ui.set_max_width(ui.available_width() - GAP);
        ui.style_mut().interaction.selectable_labels = true;
        let page = &self.pages[self.page];
        let wanted = self.wanted.take();
        let mut clicked = None;
        for (index, block) in page.blocks.iter().enumerate() {
            if ui.cursor().top() <= ui.clip_rect().top() + GAP {
                self.top = index;
            }
            if wanted == Some(index) {
                ui.scroll_to_cursor_animation(Some(Align::TOP), egui::style::ScrollAnimation::none());
            }
            if let Block::Picture { written, words } = block {
                let path = relative_to(&page.path, written, &library.files);
                if let Some(texture) = self.illustrations.get(ui.ctx(), &library.files, &path) {
                    ui.add(Image::new(texture).max_width(ui.available_width()).alt_text(words));
                }
            } else {
                ui.push_id(index, |ui| show_block(ui, block, &mut clicked));
            }
            ui.add_space(TIGHT);
        }
        if let Some(link) = clicked {
            commands.extend(self.follow(&link, library));
        }
    }

    /// Gives what else is to be done, for a link that leads to no page.
    fn follow(&mut self, link: &str, library: &Library) -> Option<Command> {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let here = &self.pages[self.page].path;
        let path = if file.is_empty() { here.clone() } else { relative_to(here, file, &library.files) };
        if self.pages.iter().all(|page| page.path != path) {
            let page = [path.clone(), path.join("README.md")].map(|path| Page::read(library, &path));
            let is_page = |page: &Page| !page.blocks.is_empty() && page.path.extension() == Some("md".as_ref());
            self.pages.extend(page.into_iter().filter(is_page).take(1));
        }
        match self.pages.iter().position(|page| page.path == path || page.path == path.join("README.md")) {
            Some(page) => self.go_to(Place { page, block: self.pages[page].find(anchor) }),
            None if library.files.is_folder(&path) && path.starts_with("docs") => return Some(Command::TakeOut(path)),
            None => return Some(Command::ask(Question::message("That is no page of the manual", link))),
        }
        None
    }
}

fn show_block(ui: &mut Ui, block: &Block, clicked: &mut Option<String>) {
    let colours = theme::colours(ui);
    match block {
        Block::Heading(level, words) => {
            ui.add_space(if *level == 1 { 0.0 } else { GAP });
            let size = [HEADING_TEXT + 4.0, HEADING_TEXT].get(usize::from(*level) - 1).copied().unwrap_or(BODY_TEXT);
            ui.label(RichText::new(words).font(theme::bold(ui, size)));
        }
        Block::Paragraph(runs) => show_runs(ui, runs, false, clicked),
        Block::Item(marker, runs) => {
            ui.horizontal_top(|ui| {
                cell(ui, MARKER_WIDTH, |ui| _ = ui.weak(marker));
                cell(ui, ui.available_width(), |ui| show_runs(ui, runs, false, clicked));
            });
        }
        Block::Code(code) => {
            Frame::new().fill(colours.canvas).corner_radius(theme::RADIUS).inner_margin(GAP).show(ui, |ui| {
                let area = ScrollArea::horizontal().auto_shrink([false, true]);
                area.show(ui, |ui| ui.add(Label::new(RichText::new(code).monospace()).extend()));
            });
        }
        Block::Table(rows) => show_table(ui, rows, clicked),
        Block::Picture { .. } => {}
    }
}

fn cell(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(width);
        contents(ui);
    });
}

/// A column with more words is wider, but not in proportion, so that a short one stays readable.
fn show_table(ui: &mut Ui, rows: &[Vec<Vec<Run>>], clicked: &mut Option<String>) {
    let columns = rows.first().map_or(0, Vec::len);
    let letters =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|it| plain(it).len()).sum::<usize>();
    let weights: Vec<_> = (0..columns).map(|column| (letters(column).max(1) as f32).sqrt()).collect();
    let room = ui.available_width() - ui.spacing().item_spacing.x * columns as f32;
    let unit = room / weights.iter().sum::<f32>();
    for (index, row) in rows.iter().enumerate() {
        ui.horizontal_top(|ui| {
            for (runs, weight) in row.iter().zip(&weights) {
                cell(ui, weight * unit, |ui| show_runs(ui, runs, index == 0, clicked));
            }
        });
        ui.add(egui::Separator::default().spacing(1.0));
    }
}

fn show_runs(ui: &mut Ui, runs: &[Run], is_head: bool, clicked: &mut Option<String>) {
    ui.spacing_mut().interact_size.y = BODY_TEXT + TIGHT;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        for run in runs {
            let mut text =
                if run.is_strong || is_head { theme::strong(ui, &run.text) } else { RichText::new(&run.text) };
            if run.is_slanted {
                text = text.italics();
            }
            match &run.link {
                Some(link) if ui.link(text.clone()).on_hover_text(link).clicked() => *clicked = Some(link.clone()),
                Some(_) => {}
                None if run.is_code => _ = ui.label(text.color(theme::colours(ui).keyword)),
                None => _ = ui.label(text),
            }
        }
    });
}

//! The templates and the examples as titled pictures, and the welcome that offers them.

use super::Illustrations;
use super::markdown::{self, Block};
use crate::command::{Command, Commands};
use crate::icons;
use crate::theme::{self, GAP, RADIUS, SMALL_TEXT, TIGHT};
use crate::verbs::Verb;
use crate::views::fields::section;
use crate::words;
use egui::text::{LayoutJob, TextWrapping};
use egui::{FontId, Image, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, pos2, vec2};
use fastloop_document::{Library, Origin};
use fastloop_host::{InMemory, folder_of, relative_to};
use std::path::{Path, PathBuf};

const SMALL_CARD: Vec2 = vec2(102.0, 62.0);
const LARGE_CARD: Vec2 = vec2(140.0, 86.0);
const TITLE_HEIGHT: f32 = 18.0;
const GREETING_WIDTH: f32 = 236.0;

pub struct Gallery {
    files: InMemory,
    /// The empty game is the first.
    templates: Vec<Card>,
    examples: Vec<Card>,
    illustrations: Illustrations,
}

struct Card {
    /// `None` for the empty game.
    sheet: Option<PathBuf>,
    title: String,
    about: String,
    picture: Option<PathBuf>,
}

impl Card {
    /// From the first heading, picture and paragraph of the README beside it.
    fn of(library: &Library, sheet: &Path) -> Card {
        let readme = sheet.with_file_name("README.md");
        let blocks = markdown::read(&library.files, &readme);
        let first = |is_it: fn(&Block) -> bool| blocks.iter().find(|block| is_it(block)).map(Block::words);
        let picture = blocks.iter().find_map(|block| match block {
            Block::Picture { written, .. } => Some(relative_to(&readme, written, &library.files)),
            _ => None,
        });
        Card {
            sheet: Some(sheet.into()),
            title: first(|it| matches!(it, Block::Heading(..))).unwrap_or(words::file_name(folder_of(sheet)).into()),
            about: first(|it| matches!(it, Block::Paragraph(_))).unwrap_or_default(),
            picture,
        }
    }

    fn empty() -> Card {
        Card { sheet: None, title: "Empty game".into(), about: "One level, with nothing in it.".into(), picture: None }
    }

    /// Gives whether it was chosen.
    fn show(&self, ui: &mut Ui, size: Vec2, files: &InMemory, illustrations: &mut Illustrations) -> bool {
        let colours = theme::colours(ui);
        let (rect, response) = ui.allocate_exact_size(size + vec2(0.0, TITLE_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, &self.title));
        let room = Rect::from_min_size(rect.min, size);
        ui.painter().rect_filled(room, RADIUS, colours.control);
        match self.picture.as_ref().and_then(|path| illustrations.get(ui.ctx(), files, path)) {
            Some(texture) => {
                let shares = size / texture.resolution_vec2();
                let middle = Rect::from_center_size(pos2(0.5, 0.5), shares / shares.max_elem());
                Image::new(texture).uv(middle).corner_radius(RADIUS).paint_at(ui, room);
            }
            None => {
                let icon = if self.sheet.is_none() { icons::PLUS } else { icons::PLAY };
                icon.paint(ui.painter(), room.shrink(size.y / 3.0), colours.weak);
            }
        }
        if response.hovered() || response.has_focus() {
            ui.painter().rect_stroke(room, RADIUS, Stroke::new(2.0, colours.accent), StrokeKind::Inside);
        }
        let mut title =
            LayoutJob::simple_singleline(self.title.clone(), FontId::proportional(SMALL_TEXT), colours.text);
        title.wrap = TextWrapping::truncate_at_width(size.x);
        ui.painter().galley(room.left_bottom() + vec2(0.0, 2.0), ui.painter().layout_job(title), colours.text);
        response.on_hover_text(format!("{}\n{}", self.title, self.about)).clicked()
    }

    fn open(&self, files: &InMemory) -> Command {
        Command::open(self.sheet.clone().map_or(Origin::New, |path| Origin::BuiltIn { path, files: files.clone() }))
    }
}

impl Gallery {
    pub fn new(library: &Library) -> Gallery {
        let cards = |sheets: &[PathBuf]| Vec::from_iter(sheets.iter().map(|sheet| Card::of(library, sheet)));
        Gallery {
            files: library.files.clone(),
            templates: std::iter::once(Card::empty()).chain(cards(&library.templates)).collect(),
            examples: cards(&library.examples),
            illustrations: Illustrations::default(),
        }
    }

    /// For a dialog. Gives whether a game was chosen.
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        let before = commands.len();
        for (heading, cards) in [("Start a game", &self.templates), ("Examples", &self.examples)] {
            section(ui, heading);
            ui.horizontal_wrapped(|ui| {
                for card in cards {
                    if card.show(ui, LARGE_CARD, &self.files, &mut self.illustrations) {
                        commands.push(card.open(&self.files));
                    }
                }
            });
        }
        commands.len() > before
    }

    /// A strip with two rows of cards. Gives whether it stays.
    pub fn welcome(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        let mut stays = true;
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| stays = greet(ui, commands));
            ScrollArea::horizontal().id_salt("welcome").show(ui, |ui| {
                for (heading, cards) in [("Start a game", &self.templates), ("Examples", &self.examples)] {
                    ui.add_space(GAP);
                    ui.vertical(|ui| {
                        section(ui, heading);
                        for row in cards.chunks(cards.len().div_ceil(2).max(1)) {
                            ui.horizontal(|ui| {
                                for card in row {
                                    if card.show(ui, SMALL_CARD, &self.files, &mut self.illustrations) {
                                        commands.push(card.open(&self.files));
                                    }
                                }
                            });
                        }
                    });
                }
            });
        });
        stays
    }
}

/// Gives whether the welcome stays.
fn greet(ui: &mut Ui, commands: &mut Commands) -> bool {
    ui.set_width(GREETING_WIDTH);
    ui.add_space(TIGHT);
    ui.label(theme::heading(ui, "Welcome to fastloop"));
    ui.label("The events on the left run the game on the right, and light up as they do. Play it, or change one.");
    ui.label("F5 pauses, and shows the debugger.");
    ui.add_space(TIGHT);
    if ui.add(theme::main_button(ui, "Make a first game")).on_hover_text("The manual's guide, step by step").clicked() {
        commands.push(Command::Do(Verb::FirstGame));
    }
    ui.horizontal(|ui| {
        if icons::labelled(ui, icons::FOLDER, "Open a game…").clicked() {
            commands.push(Command::Do(Verb::Open));
        }
        !ui.button("Close").accessible_name("Close the welcome").clicked()
    })
    .inner
}

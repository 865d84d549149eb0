//! Looking through folders for files, with pictures shown as they are. It needs no dialog of the system's.

use crate::views::files::icon_of;
use crate::views::pictures::Pictures;
use crate::{icons, theme, words};
use egui::{Align, Button, Frame, Id, Label, Layout, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use fastloop_document::Project;
use fastloop_document::assets::{FileKind, has_ending, in_natural_order, is_hidden, own_files};
use fastloop_host::{Browse, Folder, Task, Wanted};
use std::path::{Path, PathBuf};
use std::time::Duration;

const HEIGHT: f32 = 300.0;
const PLACES_WIDTH: f32 = 136.0;
const TILE: Vec2 = vec2(92.0, 92.0);
const ROW_HEIGHT: f32 = 22.0;
const GAMES_FOLDER: &str = "Game's folder";
const USUAL_FOLDERS: [&str; 5] = ["Downloads", "Desktop", "Documents", "Pictures", "Music"];
const SYSTEM_DIALOG: &str = if cfg!(target_family = "wasm") { "This computer…" } else { "System dialog…" };
/// Nobody sees a dialog and cancels it sooner than this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

pub struct Browser {
    wanted: Wanted,
    endings: &'static [&'static str],
    /// If it is for a file that the game is to use.
    kind: Option<FileKind>,
    takes_many: bool,
    /// `None` for the game's own files, wherever they are.
    folder: Option<PathBuf>,
    /// The folders come first. `None` until it is read.
    items: Option<Result<Vec<Item>, String>>,
    pub chosen: Vec<PathBuf>,
    /// The system's own dialog, and when it was asked for.
    asked: Option<(Task<Option<PathBuf>>, Duration)>,
    lacks_a_system_dialog: bool,
}

#[derive(Clone)]
struct Item {
    path: PathBuf,
    is_folder: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Browsed {
    /// The choice or the folder is another.
    Changed,
    /// By a double click.
    Taken,
}

fn last_folder_id() -> Id {
    Id::unique("the folder that was last looked in")
}

impl Browser {
    pub fn near(Browse { wanted, near, extensions }: Browse, project: &Project) -> Browser {
        let folder = near.ancestors().find(|it| it.has_root() && project.host().files().is_folder(it));
        let home = || project.host().folder(Folder::Home).unwrap_or_default();
        Browser::of(wanted, extensions, Some(folder.map_or_else(home, Path::to_owned)))
    }

    fn of(wanted: Wanted, endings: &'static [&'static str], folder: Option<PathBuf>) -> Browser {
        Browser {
            wanted,
            endings,
            kind: None,
            takes_many: false,
            folder,
            items: None,
            chosen: Vec::new(),
            asked: None,
            lacks_a_system_dialog: false,
        }
    }

    /// It opens where files were last taken from, or else on the game's own.
    pub fn for_game(ui: &Ui, project: &Project, kind: FileKind, takes_many: bool) -> Browser {
        let last = ui.data(|data| data.get_temp::<PathBuf>(last_folder_id()));
        let elsewhere = || places(project).into_iter().min_by_key(|(name, _)| name != USUAL_FOLDERS[0]).map(|it| it.1);
        let folder = last.or_else(|| elsewhere().filter(|_| own_files(project, kind).is_empty()));
        Browser { kind: Some(kind), takes_many, ..Browser::of(Wanted::File, kind.endings(), folder) }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn go_to(&mut self, ui: &Ui, folder: Option<PathBuf>) {
        if let Some(folder) = folder.clone().filter(|_| self.kind.is_some()) {
            ui.data_mut(|data| data.insert_temp(last_folder_id(), folder));
        }
        self.folder = folder;
        self.items = None;
        self.chosen.clear();
        ui.ctx().request_repaint();
    }

    fn read(&self, project: &Project) -> Result<Vec<Item>, String> {
        let Some(folder) = &self.folder else {
            let own = self.kind.map(|kind| own_files(project, kind)).unwrap_or_default();
            return Ok(own.into_iter().map(|path| Item { path, is_folder: false }).collect());
        };
        let files = project.host().files();
        let listed = files.list(folder).map_err(|error| format!("This folder cannot be read: {error}."))?;
        let seen = listed.into_iter().filter(|path| !is_hidden(path));
        let items = seen.map(|path| Item { is_folder: files.is_folder(&path), path });
        let mut items: Vec<_> = items.filter(|item| item.is_folder || has_ending(&item.path, self.endings)).collect();
        items.sort_by(|a, b| b.is_folder.cmp(&a.is_folder).then_with(|| in_natural_order(&a.path, &b.path)));
        Ok(items)
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project, pictures: &mut Pictures) -> Option<Browsed> {
        let before = (self.folder.clone(), self.chosen.clone());
        self.follow_system_dialog(ui, project);
        let items = self.items.take().unwrap_or_else(|| self.read(project));
        let mut is_taken = false;
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(PLACES_WIDTH, HEIGHT), Layout::top_down_justified(Align::Min), |ui| {
                ui.set_width(PLACES_WIDTH);
                self.places(ui, project);
            });
            ui.vertical(|ui| {
                self.address(ui, items.as_deref().unwrap_or_default());
                let frame = Frame::new().fill(theme::colours(ui).canvas).corner_radius(theme::RADIUS);
                frame.inner_margin(theme::TIGHT).show(ui, |ui| {
                    ui.set_min_size(vec2(ui.available_width(), HEIGHT));
                    match &items {
                        Ok(items) if items.is_empty() => drop(ui.weak(self.words_for_nothing())),
                        Ok(items) => is_taken = self.list(ui, project, pictures, items),
                        Err(why) => super::complain(ui, why),
                    }
                });
            });
        });
        if self.folder == before.0 {
            self.items = Some(items);
        }
        let has_changed = (&self.folder, &self.chosen) != (&before.0, &before.1);
        if is_taken { Some(Browsed::Taken) } else { has_changed.then_some(Browsed::Changed) }
    }

    fn words_for_nothing(&self) -> String {
        match (self.kind, &self.folder) {
            (Some(kind), None) => format!("The game has no {}s yet. Look in a folder on the left.", kind.noun()),
            (Some(kind), Some(_)) => format!("There are no {}s or folders here.", kind.noun()),
            (None, _) => "There is nothing to choose here.".into(),
        }
    }

    fn places(&mut self, ui: &mut Ui, project: &Project) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let own = self.kind.map(|_| ("This game".to_owned(), None));
        let mut folders = places(project);
        // The game's own files take in those of its folder.
        folders.retain(|(name, _)| own.is_none() || name != GAMES_FOLDER);
        for (name, folder) in own.into_iter().chain(folders.into_iter().map(|(name, it)| (name, Some(it)))) {
            let icon = if folder.is_some() { icons::FOLDER } else { icons::OBJECT };
            let button = Button::selectable(self.folder == folder, (icon.atom(), &*name)).right_text("").truncate();
            if ui.add(button).accessible_name(&name).clicked() {
                self.go_to(ui, folder);
            }
        }
        ui.add_space(theme::GAP);
        if self.lacks_a_system_dialog {
            ui.add(Label::new(egui::RichText::new("This system has no file dialog of its own.").small().weak()).wrap());
        } else if ui.add_enabled(self.asked.is_none(), Button::new(SYSTEM_DIALOG).truncate()).clicked() {
            let near = self.folder.as_deref().unwrap_or(project.folder());
            let near = if self.wanted == Wanted::NewFile {
                near.join(format!("game.{}", self.endings[0]))
            } else {
                near.into()
            };
            let browse = Browse { wanted: self.wanted, near, extensions: self.endings };
            self.asked = Some((project.host().browse(browse), project.host().now()));
        }
    }

    fn follow_system_dialog(&mut self, ui: &Ui, project: &Project) {
        let Some((task, since)) = &self.asked else { return };
        let Some(chosen) = task.poll() else { return ui.ctx().request_repaint_after_secs(0.1) };
        self.lacks_a_system_dialog = chosen.is_none() && project.host().now() < *since + QUICKEST_CANCEL;
        self.asked = None;
        if let Some(path) = chosen {
            self.go_to(ui, path.parent().map(Path::to_owned));
            self.chosen = vec![path];
        }
    }

    fn address(&mut self, ui: &mut Ui, items: &[Item]) {
        ui.horizontal(|ui| {
            let above = self.folder.as_deref().and_then(Path::parent).map(Path::to_owned);
            if ui.add_enabled_ui(above.is_some(), |ui| icons::button(ui, icons::UP, "Up a folder")).inner.clicked() {
                self.go_to(ui, above);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let files = items.iter().filter(|item| !item.is_folder);
                if self.takes_many
                    && ui.add_enabled(files.clone().next().is_some(), Button::new("Select all")).clicked()
                {
                    self.chosen = files.map(|item| item.path.clone()).collect();
                }
                let place = self.folder.as_ref().map_or("The game's own".into(), |folder| folder.display().to_string());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(place).truncate()));
            });
        });
    }

    /// Gives whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui, project: &Project, pictures: &mut Pictures, items: &[Item]) -> bool {
        ui.spacing_mut().item_spacing = Vec2::splat(2.0);
        let has_tiles = self.kind == Some(FileKind::Picture);
        let room = ui.available_width() - ui.spacing().scroll.bar_width;
        let columns = if has_tiles { ((room / (TILE.x + 2.0)) as usize).max(1) } else { 1 };
        let height = if has_tiles { TILE.y } else { ROW_HEIGHT };
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false).min_scrolled_height(HEIGHT);
        let mut is_taken = false;
        area.max_height(HEIGHT).show_rows(ui, height, items.len().div_ceil(columns), |ui, rows| {
            for row in rows {
                ui.horizontal(|ui| {
                    for (index, item) in items.iter().enumerate().skip(row * columns).take(columns) {
                        let is_chosen = self.chosen.contains(&item.path);
                        let response = if has_tiles {
                            tile(ui, project, pictures, item, is_chosen)
                        } else {
                            line(ui, item, is_chosen)
                        };
                        // The second click of a double one would land on whatever the folder has there.
                        if response.double_clicked() || response.triple_clicked() {
                            // In a slow picture both clicks come together, and the first has chosen nothing.
                            let is_hurried =
                                ui.input(|input| input.events.iter().filter(|it| is_release(it)).count() > 1);
                            if is_hurried && !is_chosen && !item.is_folder {
                                self.chosen = vec![item.path.clone()];
                            }
                            is_taken = (is_chosen || is_hurried) && !item.is_folder;
                        } else if response.clicked() && item.is_folder {
                            self.go_to(ui, Some(item.path.clone()));
                        } else if response.clicked() {
                            self.choose(ui, items, index);
                        }
                    }
                });
            }
        });
        is_taken
    }

    fn choose(&mut self, ui: &Ui, items: &[Item], index: usize) {
        let (modifiers, path) = (ui.input(|input| input.modifiers), &items[index].path);
        let anchor = self.chosen.first().and_then(|first| items.iter().position(|item| item.path == *first));
        match anchor.filter(|_| self.takes_many) {
            Some(anchor) if modifiers.shift => {
                self.chosen = items[anchor.min(index)..=anchor.max(index)].iter().map(|it| it.path.clone()).collect();
            }
            Some(_) if modifiers.command && self.chosen.contains(path) => self.chosen.retain(|it| it != path),
            Some(_) if modifiers.command => self.chosen.push(path.clone()),
            _ => self.chosen = vec![path.clone()],
        }
    }
}

fn is_release(event: &egui::Event) -> bool {
    matches!(event, egui::Event::PointerButton { pressed: false, .. })
}

/// The home folder is first.
fn places(project: &Project) -> Vec<(String, PathBuf)> {
    let home = project.host().folder(Folder::Home);
    let usual = home.iter().flat_map(|home| USUAL_FOLDERS.map(|name| (name.to_owned(), home.join(name))));
    let mut places = Vec::from_iter(home.clone().map(|home| ("Home".to_owned(), home)).into_iter().chain(usual));
    places.extend(project.is_on_disk().then(|| (GAMES_FOLDER.to_owned(), project.folder().to_owned())));
    let drives = ('C'..='Z').filter(|_| cfg!(windows)).map(|letter| format!("{letter}:\\"));
    places.extend(drives.map(|drive| (drive.clone(), drive.into())));
    places.retain(|(_, folder)| project.host().files().is_folder(folder));
    places
}

fn line(ui: &mut Ui, item: &Item, is_chosen: bool) -> egui::Response {
    let name = words::file_name(&item.path);
    let icon = if item.is_folder { icons::FOLDER } else { FileKind::of(&item.path).map_or(icons::TEXT, icon_of) };
    let button = Button::selectable(is_chosen, (icon.atom(), &*name)).right_text("").truncate().sense(Sense::CLICK);
    ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name)
}

fn tile(ui: &mut Ui, project: &Project, pictures: &mut Pictures, item: &Item, is_chosen: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(TILE, Sense::CLICK);
    let (name, colours) = (words::file_name(&item.path), theme::colours(ui));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, if is_chosen { colours.selected } else { colours.hover });
    }
    let room = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 18.0)).shrink(5.0);
    if item.is_folder {
        icons::FOLDER.paint(ui.painter(), room.shrink(16.0), colours.weak);
    } else {
        pictures.paint_thumbnail(ui, project, &item.path, room);
    }
    let font = egui::FontId::proportional(theme::SMALL_TEXT);
    let mut job = egui::text::LayoutJob::simple_singleline(name.to_string(), font, colours.text);
    job.wrap = egui::text::TextWrapping::truncate_at_width(TILE.x - theme::TIGHT);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.center_bottom() - vec2(galley.size().x / 2.0, 17.0), galley, colours.text);
    response.on_hover_text(name)
}

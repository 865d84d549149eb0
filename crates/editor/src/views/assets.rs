//! The game's pictures, sounds, fonts and maps: a list, and what the chosen one is and where it is used.

use super::fields::{Desk, section};
use super::files::icon_of;
use super::pictures::WHOLE_TEXTURE;
use super::previews::{extent, fitted_evenly};
use super::waveform::Waveform;
use crate::command::Command;
use crate::dialogs::{Chooser, Question, use_pictures};
use crate::settings::View;
use crate::theme::{self, GAP};
use crate::verbs::Verb;
use crate::{icons, words};
use egui::{
    AtomExt, Button, CentralPanel, Color32, Frame, Label, Panel, Rect, RichText, ScrollArea, TextEdit, Ui, vec2,
};
use fastloop_compiler::Compiled;
use fastloop_document::Project;
use fastloop_document::assets::{Asset, FileKind, assets_of, bring, relink};
use fastloop_document::gestures::Change;
use fastloop_document::gestures::sprite::Target;
use fastloop_syntax::{Block, FileId};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

const ROW_HEIGHT: f32 = 34.0;
const PREVIEW_HEIGHT: f32 = 260.0;
/// The folder is looked at again after this long.
const FRESH: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct AssetsView {
    /// With the compile and the time at which they were listed.
    listed: (Vec<Asset>, Weak<Compiled>, Duration),
    kind: Option<FileKind>,
    search: String,
    chosen: Option<PathBuf>,
    waveform: Waveform,
    /// Why the chosen sound cannot be heard.
    trouble: Option<String>,
}

fn plural(kind: FileKind) -> String {
    format!("{}{}s", kind.noun()[..1].to_uppercase(), &kind.noun()[1..])
}

fn copying(project: &Project, sources: &[PathBuf]) -> Result<Command, String> {
    Ok(Command::Edit(Change { files: bring(project, sources)?.files, ..Change::default() }))
}

impl AssetsView {
    pub fn choose(&mut self, path: &Path) {
        *self = AssetsView { chosen: Some(path.to_owned()), ..AssetsView::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk<'_>) {
        let (game, now) = (Arc::downgrade(desk.project.compiled()), desk.project.host().now());
        if !self.listed.1.ptr_eq(&game) || now > self.listed.2 + FRESH {
            self.listed = (assets_of(desk.project), game, now);
        }
        let assets = std::mem::take(&mut self.listed.0);
        let frame = Frame::new().fill(theme::colours(ui).panel).inner_margin(GAP);
        let list = Panel::left("assets").frame(frame).default_size(360.0).size_range(300.0..=560.0);
        list.show(ui, |ui| self.list(ui, desk, &assets));
        let chosen = assets.iter().find(|asset| Some(&asset.path) == self.chosen.as_ref());
        let shown = chosen.or(assets.iter().find(|asset| asset.is_missing)).or(assets.first());
        self.chosen = shown.map(|asset| asset.path.clone()).or(self.chosen.take());
        CentralPanel::no_frame().frame(frame.fill(theme::colours(ui).card).inner_margin(theme::WIDE)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match shown {
                Some(asset) => self.page(ui, desk, asset),
                None => {
                    ui.label(theme::heading(ui, "No pictures, sounds or fonts yet"));
                    ui.weak("Drop files or a folder on this window, or click Add. They are copied into the game.");
                }
            });
        });
        self.listed.0 = assets;
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, assets: &[Asset]) {
        ui.horizontal(|ui| {
            ui.menu_button((icons::PLUS.atom(), "Add"), |ui| {
                for kind in FileKind::ALL {
                    if icons::labelled(ui, icon_of(kind), &format!("{}…", plural(kind))).clicked() {
                        let chooser = Chooser::new(&format!("Add {}s to the game", kind.noun()), kind, copying);
                        desk.commands.push(Command::ask(chooser.taking_many()));
                    }
                }
            });
            let search = TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY);
            ui.add(search).accessible_name("Search assets");
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.kind, None, "All");
            for kind in FileKind::ALL {
                ui.selectable_value(&mut self.kind, Some(kind), plural(kind));
            }
        });
        let search = self.search.trim().to_lowercase();
        let is_shown = |asset: &&Asset| {
            let inside = asset.path.strip_prefix(desk.project.folder()).unwrap_or(&asset.path);
            self.kind.is_none_or(|kind| kind == asset.kind) && inside.to_string_lossy().to_lowercase().contains(&search)
        };
        let mut shown: Vec<_> = assets.iter().filter(is_shown).collect();
        shown.sort_by_key(|asset| !asset.is_missing);
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, shown.len(), |ui, rows| {
            for asset in &shown[rows] {
                if item(ui, desk, asset, Some(&asset.path) == self.chosen.as_ref()) {
                    self.chosen = Some(asset.path.clone());
                    self.trouble = None;
                }
            }
        });
    }

    fn page(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, asset: &Asset) {
        let (project, path) = (desk.project, &asset.path);
        ui.add(Label::new(theme::heading(ui, words::file_name(path))).truncate());
        ui.weak(project.spell_path(FileId::MAIN, path));
        if asset.is_missing {
            let words = "✗ It is missing. The game goes on without it, and takes it up again once it is back.";
            ui.colored_label(theme::colours(ui).bad, words);
        }
        ui.add_space(theme::TIGHT);
        ui.horizontal_wrapped(|ui| self.buttons(ui, desk, asset));
        if let Some(trouble) = &self.trouble {
            ui.colored_label(theme::colours(ui).warning, trouble);
        }
        ui.add_space(theme::TIGHT);
        match asset.kind {
            _ if asset.is_missing => {}
            FileKind::Picture => picture(ui, desk, path),
            FileKind::Sound => self.waveform.show(ui, project, path),
            FileKind::Font => desk.pictures.show_font(ui, project, path, PREVIEW_HEIGHT),
            FileKind::Map => {}
        }
        section(ui, "Used by");
        match (asset.is_used, asset.uses.is_empty()) {
            (false, _) => drop(ui.weak("Nothing yet.")),
            (true, true) => drop(ui.weak("A map, which names it by this path.")),
            (true, false) => desk.list_places(ui, asset.uses.clone()),
        }
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk<'_>, asset: &Asset) {
        let (project, path) = (desk.project, &asset.path);
        if asset.kind == FileKind::Sound
            && !asset.is_missing
            && let Err(why) = desk.pictures.listen(ui, project, path)
        {
            self.trouble = Some(why);
        }
        for block in [Block::Object, Block::Backdrop]
            .into_iter()
            .filter(|_| asset.kind == FileKind::Picture && !asset.is_missing)
        {
            if icons::labelled(ui, icons::OBJECT, &format!("New {} of it", block.keyword())).clicked() {
                match use_pictures(project, &Target::NewThing(block, String::new()), std::slice::from_ref(path), false)
                {
                    Ok(command) => desk.commands.extend([command, Command::Do(Verb::Show(View::Objects))]),
                    Err(why) => desk.commands.push(Command::ask(Question::message("That cannot be used", why))),
                }
            }
        }
        let words = if asset.is_missing { "Find it…" } else { "Use another in its place…" };
        if !asset.uses.is_empty() && icons::labelled(ui, icons::LINK, words).clicked() {
            desk.relink(asset.kind, path);
        }
    }
}

impl Desk<'_> {
    /// Asks for the file that all lines are to name in the place of that one.
    pub fn relink(&mut self, kind: FileKind, path: &Path) {
        let (old, heading) = (path.to_owned(), format!("In the place of {}", words::file_name(path)));
        let outcome =
            move |project: &Project, sources: &[PathBuf]| relink(project, &old, &sources[0]).map(Command::Edit);
        self.commands.push(Command::ask(Chooser::new(&heading, kind, outcome)));
    }
}

/// Gives whether it was clicked.
fn item(ui: &mut Ui, desk: &mut Desk<'_>, asset: &Asset, is_chosen: bool) -> bool {
    let (name, colours) = (words::file_name(&asset.path), theme::colours(ui));
    let state = match asset.uses.len() {
        _ if asset.is_missing => RichText::new("✗ missing").color(colours.bad),
        0 if asset.is_used => RichText::new("in a map").weak(),
        0 => RichText::new("not used").weak(),
        count => RichText::new(words::counted(count, "use")).weak(),
    };
    let atoms = ("".atom_size(vec2(ROW_HEIGHT - 6.0, 1.0)), name.as_ref().atom_shrink(true));
    let button = Button::selectable(is_chosen, atoms).right_text(state.small()).truncate();
    let button = ui.add(button.min_size(vec2(ui.available_width(), ROW_HEIGHT))).accessible_name(name.as_ref());
    let room = Rect::from_min_size(button.rect.min, vec2(ROW_HEIGHT + 4.0, ROW_HEIGHT)).shrink(3.0);
    if asset.kind == FileKind::Picture && !asset.is_missing {
        desk.pictures.paint_thumbnail(ui, desk.project, &asset.path, room);
    } else {
        icon_of(asset.kind).paint(ui.painter(), room.shrink(5.0), colours.weak);
    }
    button.clicked()
}

fn picture(ui: &mut Ui, desk: &mut Desk<'_>, path: &Path) {
    let picture = match desk.pictures.try_file(ui, desk.project, path) {
        Ok(picture) => picture,
        Err(why) => return drop(ui.colored_label(theme::colours(ui).bad, why)),
    };
    let size = picture.pixels.size;
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), PREVIEW_HEIGHT.min(16.0 * extent(size).y)));
    let rect = Rect::from_min_size(room.min, fitted_evenly(extent(size), room).size());
    desk.pictures.paint_chequer(ui, ui.painter(), rect);
    ui.painter().image(picture.texture.id(), rect, WHOLE_TEXTURE, Color32::WHITE);
    let frames = if picture.frames > 1 { format!(", {} frames", picture.frames) } else { String::new() };
    ui.weak(format!("{} × {} pixels{frames}", size.width, size.height));
}

//! The editor on a canvas, and all that the page's scripts can ask of it.

use crate::host::Tab;
use crate::input::{self, Dropped};
use crate::{export, page};
use eframe::egui::{self, Context, Event, ViewportCommand};
use eframe::web_sys::HtmlCanvasElement;
use fastloop_archive::zip;
use fastloop_editor::{Editor, FIRST_GAME, Start, game_has_keys, library_of};
use fastloop_host::{Files, InMemory};
use std::any::Any;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Site {
    tab: Arc<Tab>,
    runner: eframe::WebRunner,
}

struct App {
    editor: Editor,
    tab: Arc<Tab>,
    context: Context,
    dropped: Vec<PathBuf>,
    pasted: Rc<RefCell<Option<String>>>,
    /// The game's path and title, as the page knows them.
    noted: (PathBuf, String),
}

#[wasm_bindgen]
impl Site {
    #[wasm_bindgen(constructor)]
    pub fn new(drafts: String) -> Site {
        Site { tab: Tab::new(drafts.into()).into(), runner: eframe::WebRunner::new() }
    }

    /// With no contents, the file is gone.
    pub fn receive(&self, path: &str, contents: Option<Vec<u8>>) -> Result<(), JsError> {
        Ok(self.tab.receive(Path::new(path), contents.as_deref())?)
    }

    /// `game` is the one that this tab had before a reload.
    pub async fn start(
        &self,
        canvas: HtmlCanvasElement,
        library: Vec<u8>,
        game: Option<String>,
        resumes_draft: bool,
    ) -> Result<(), JsValue> {
        let files = zip::unpack(&library, zip::LIMITS).map_err(JsError::from)?;
        let library = library_of(files.into_iter().fold(InMemory::default(), |all, (path, it)| all.with(path, it)));
        let start = match game.map(PathBuf::from) {
            None => Start::LastOr(FIRST_GAME.into()),
            // A newcomer who reloads is still welcomed.
            Some(path) if path == Path::new(FIRST_GAME) && !self.tab.has_games() => Start::LastOr(path),
            Some(path) if path.has_root() && self.tab.entry(&path).is_some() => Start::Disk(path),
            Some(path) if library.examples.contains(&path) || library.templates.contains(&path) => Start::Example(path),
            Some(_) => Start::Example(FIRST_GAME.into()),
        };
        let open = |start| Editor::new(self.tab.clone(), start, library.clone(), Box::new(export::export));
        // A game that cannot be read must not keep the user from all others.
        let editor = open(start).or_else(|_| open(Start::Example(FIRST_GAME.into())));
        let mut editor = editor.map_err(|problem| JsError::new(&problem.summary()))?;
        editor.enter_page(Box::new(page::Page), resumes_draft);
        let tab = self.tab.clone();
        let app = move |context| App {
            editor,
            tab,
            context,
            dropped: Vec::new(),
            pasted: Rc::default(),
            noted: Default::default(),
        };
        let options = eframe::WebOptions { dithering: false, ..Default::default() };
        self.runner.start(canvas, options, Box::new(|it| Ok(Box::new(app(it.egui_ctx.clone()))))).await
    }

    /// Does nothing before the start, or after a panic.
    fn with_app<T>(&self, deed: impl FnOnce(&mut App) -> T) -> Option<T> {
        let mut app = self.runner.app_mut::<App>()?;
        app.context.request_repaint();
        Some(deed(&mut app))
    }

    #[wasm_bindgen(js_name = followLink)]
    pub fn follow_link(&self, fragment: String) {
        self.with_app(|app| app.editor.follow_link(fragment));
    }

    /// They have been received.
    #[wasm_bindgen(js_name = dropFiles)]
    pub fn drop_files(&self, paths: Vec<String>) {
        self.with_app(|app| app.dropped.extend(paths.into_iter().map(PathBuf::from)));
    }

    #[wasm_bindgen(js_name = keepAll)]
    pub fn keep_all(&self) {
        self.with_app(|app| app.editor.keep_all());
    }

    #[wasm_bindgen(js_name = downloadZip)]
    pub fn download_zip(&self) {
        self.with_app(|app| app.editor.download_zip());
    }

    /// As JSON, since a script cannot read a canvas.
    pub fn status(&self) -> Option<String> {
        let app = self.runner.app_mut::<App>()?;
        let (editor, project) = (&app.editor, app.editor.project());
        let debugger = editor.debugger().filter(|debugger| !debugger.is_busy());
        let sheets = project.compiled().sources.files.iter();
        let status = serde_json::json!({
            "game": project.path(),
            "sheets": Vec::from_iter(sheets.map(|sheet| &*sheet.text)),
            "isUnsaved": project.has_unsaved_changes(),
            "hasDialog": editor.has_dialog(),
            "tests": Vec::from_iter(editor.tests().iter().map(|test| format!("{}: {:?}", test.name, test.outcome))),
            "frame": debugger.map(|debugger| debugger.moment().frame),
            "step": debugger.filter(|it| it.world().is_mid_frame()).map(|debugger| debugger.moment().step),
            "frames": debugger.map(|debugger| debugger.timeline().frames()),
            "positions": debugger.map(|debugger| {
                let world = debugger.world();
                Vec::from_iter(world.instances().map(|it| world.position(it)).map(|at| [at.x, at.y]))
            }),
        });
        Some(status.to_string())
    }
}

#[wasm_bindgen(js_name = sampleRate)]
pub fn sample_rate() -> u32 {
    fastloop_devices::SAMPLE_RATE
}

/// Left and right by turns.
#[wasm_bindgen(js_name = nextSamples)]
pub fn next_samples(count: usize) -> Vec<f32> {
    fastloop_devices::next_samples(count).into_flattened()
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.editor.ui(ui);
        if self.tab.run_jobs() {
            self.context.request_repaint();
        }
        let now = (self.editor.project().path().to_owned(), self.editor.title());
        if now != self.noted {
            page::note_game(&now.0.to_string_lossy(), &now.1);
            self.noted = now;
        }
    }

    fn raw_input_hook(&mut self, context: &Context, raw: &mut egui::RawInput) {
        let (is_for_game, is_typing) = (game_has_keys(context), context.text_edit_focused());
        raw.events.retain(|event| input::is_wanted(event, is_for_game, is_typing));
        raw.events.extend(self.pasted.take().map(Event::Paste));
        // Those that eframe gives are not read yet.
        raw.dropped_files.clear();
        for path in self.dropped.drain(..) {
            raw.dropped_files.push(Arc::new(Dropped(path)));
        }
    }

    fn output_hook(&mut self, context: &Context, output: &mut egui::FullOutput) {
        let mut commands = output.viewport_output.values().flat_map(|viewport| &viewport.commands);
        if commands.any(|command| *command == ViewportCommand::RequestPaste) && !game_has_keys(context) {
            let (pasted, context) = (self.pasted.clone(), context.clone());
            wasm_bindgen_futures::spawn_local(async move {
                pasted.replace(page::read_clipboard().await.as_string());
                context.request_repaint();
            });
        }
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn Any> {
        Some(self)
    }
}

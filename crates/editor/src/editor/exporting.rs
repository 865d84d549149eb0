//! Sending the game out, after building the web player if this copy of fastloop has none yet.

use super::Editor;
use super::errands::{HAS_ERRORS, failed};
use crate::dialogs::{Errand, PathDialog, Question};
use crate::notice::Notice;
use crate::theme::WIDE;
use egui::{Align2, Context, Label, ProgressBar, RichText, Window};
use fastloop_document::Obstacle;
use fastloop_host::Task;
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::DiagnosticCode;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

const BUILD_POLL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Page,
    /// Of the page, for itch.io.
    Zip,
    /// For the system that the editor runs on.
    Program,
}

/// What is to be exported.
pub struct Parcel {
    pub form: Form,
    pub game: Loaded,
}

/// Writes one file in a folder, and gives its path.
pub type Export = Box<dyn Fn(&Parcel, &Path) -> Result<PathBuf, Problem>>;

/// Builds the web player. It tells how much is done, from 0 to 1, and what it is doing, and may be told to stop.
pub type BuildPlayer = fn(&mut dyn FnMut(f32, &str) -> ControlFlow<()>) -> Result<(), Problem>;

pub(super) struct Exporter {
    export: Export,
    build_player: Option<BuildPlayer>,
    build: Option<Build>,
    /// The dialog offers it again.
    pub last_form: Form,
}

struct Build {
    task: Task<Result<(), Problem>>,
    /// The build stops once this is dropped.
    progress: Arc<Mutex<(f32, String)>>,
    /// The game as it was when its export was asked for, and the folder.
    waiting: (Parcel, PathBuf),
}

impl Exporter {
    pub fn new(export: Export) -> Exporter {
        Exporter { export, build_player: None, build: None, last_form: Form::default() }
    }
}

impl Editor {
    /// An export that finds no web player will then build one, and go on.
    pub fn build_player_with(&mut self, build: BuildPlayer) {
        self.exporter.build_player = Some(build);
    }

    pub(super) fn export(&mut self, form: Form, folder: &Path) -> Result<(), Obstacle> {
        self.exporter.last_form = form;
        self.project.settle();
        // Here it runs without a file that is missing, but it is not sent out so.
        let game =
            Loaded::or_errors(self.project.compiled().clone()).map_err(|_| Obstacle::Failed(HAS_ERRORS.into()))?;
        let parcel = Parcel { form, game };
        match (self.send_out(&parcel, folder), self.exporter.build_player) {
            (Err(problem), Some(build)) if problem.code() == DiagnosticCode::MissingPlayer => {
                self.wait_for_player(build, (parcel, folder.to_owned()));
                Ok(())
            }
            (outcome, _) => outcome.map_err(failed),
        }
    }

    fn send_out(&mut self, parcel: &Parcel, folder: &Path) -> Result<(), Problem> {
        let file = (self.exporter.export)(parcel, folder)?;
        // A browser shows its downloads itself.
        let folder = self.site.is_none().then(|| folder.to_owned());
        self.notice = Some(Notice { folder, ..Notice::news(format!("Exported {}.", file.display())) });
        Ok(())
    }

    pub(super) fn show_folder(&mut self, folder: &Path) {
        if let Err(error) = self.host.show_folder(folder) {
            let why = format!("No file manager could be started for {}: {error}", folder.display());
            self.ask(Question::message("The folder cannot be shown", why));
        }
    }

    fn wait_for_player(&mut self, build_player: BuildPlayer, waiting: (Parcel, PathBuf)) {
        if let Some(build) = &mut self.exporter.build {
            build.waiting = waiting;
            return;
        }
        let progress = Arc::new(Mutex::new((0.0, "Starting".to_owned())));
        let wanted = Arc::downgrade(&progress);
        let mut hear = move |done: f32, line: &str| {
            let Some(progress) = wanted.upgrade() else { return ControlFlow::Break(()) };
            // Cargo ends a line with a temporary folder's path.
            let line = line.split(" (").next().unwrap_or(line).trim();
            *progress.lock().unwrap_or_else(PoisonError::into_inner) = (done, line.to_owned());
            ControlFlow::Continue(())
        };
        let task = Task::start(&*self.host, move || build_player(&mut hear));
        self.exporter.build = Some(Build { task, progress, waiting });
    }

    pub(super) fn follow_player_build(&mut self, context: &Context) {
        let Some(build) = self.exporter.build.take() else { return };
        context.request_repaint_after(BUILD_POLL);
        let Some(built) = build.task.poll() else {
            self.exporter.build = show_progress(context, &build).then_some(build);
            return;
        };
        let (parcel, folder) = build.waiting;
        if let Err(problem) = built.and_then(|()| self.send_out(&parcel, &folder)) {
            self.ask(PathDialog::new(Errand::Export(parcel.form), &self.project).again(&folder, problem.summary()));
        }
    }
}

/// Gives whether the build is still wanted.
fn show_progress(context: &Context, build: &Build) -> bool {
    let (done, line) = build.progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let window = Window::new("Building the web player").collapsible(false).resizable(false).default_width(340.0);
    let corner = context.content_rect().right_bottom() - egui::Vec2::splat(3.0 * WIDE);
    let mut is_wanted = true;
    window.pivot(Align2::RIGHT_BOTTOM).default_pos(corner).show(context, |ui| {
        ui.label("This takes a few minutes, once. You can go on working: the export follows by itself.");
        ui.add(ProgressBar::new(done).show_percentage());
        ui.add(Label::new(RichText::new(line).weak()).truncate());
        is_wanted = !ui.button("Stop the build").clicked();
    });
    is_wanted
}

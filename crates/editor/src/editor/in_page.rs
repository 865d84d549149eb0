//! Applying the commands that only a browser has.

use super::Editor;
use crate::command::{Command, RunCommand};
use crate::dialogs::{Dialog, Errand, Games, Naming, Question};
use crate::verbs::Verb;
use crate::web::{Page, WebCommand, built_in, packing};
use crate::{Form, arriving, shelf, words};
use fastloop_archive::link::{self, Link};
use fastloop_archive::{Refusal, zip};
use fastloop_debugger::Moment;
use fastloop_document::{Obstacle, Origin};
use std::path::Path;
use std::sync::Arc;

const SHARED_REPLAY: &str = "shared.replay";

pub struct Site {
    page: Box<dyn Page>,
    /// The one draft that there is was this tab's before a reload, so there is nothing to ask.
    pub resumes_draft: bool,
    /// Where a link's replay is to stand, once it is open.
    linked: Option<Moment>,
}

impl Editor {
    /// Call before the first picture.
    pub fn enter_page(&mut self, page: Box<dyn Page>, resumes_draft: bool) {
        self.site = Some(Site { page, resumes_draft, linked: None });
    }

    /// `fragment` is what follows `#`.
    pub fn follow_link(&mut self, fragment: String) {
        // They hold places in a game that is about to go.
        self.dialogs.clear();
        self.commands.push(WebCommand::Follow(fragment).into());
    }

    /// Writes all that is waiting to be, as there may be no more pictures.
    pub fn keep_all(&mut self) {
        self.finish_field();
        self.update_draft();
        self.store_settings();
    }

    /// Works even between pictures, so that a page can offer it when storage fails.
    pub fn download_zip(&mut self) {
        self.project.settle();
        let (Some(site), name) = (&self.site, packing::name(&self.project)) else { return };
        match packing::whole(&self.project) {
            Ok(files) => site.page.download(&format!("{name}.zip"), &zip::pack(&packing::in_folder(&name, files))),
            Err(why) => self.ask(Question::message("The game cannot be zipped", why)),
        }
    }

    /// What a browser asks in the place of a path.
    pub(super) fn dialog_in_page(&self, errand: &Errand) -> Option<Dialog> {
        self.site.as_ref()?;
        match errand {
            Errand::Open => Some(Dialog::Games(Games::new(&*self.host))),
            Errand::SaveAs(then) => Some(Dialog::Naming(Naming::new(&self.project, then.clone()))),
            _ => None,
        }
    }

    pub(super) fn ask_what_to_download(&mut self) {
        let about =
            "The page is one file that plays the game, with no server. The zip file holds that page, for itch.io.";
        let question = Question::new("Export for the web", about)
            .answer("Download the page", [WebCommand::Export(Form::Page).into()])
            .answer("Download the zip", [WebCommand::Export(Form::Zip).into()]);
        self.ask(question.answer("Cancel", []).taking_enter());
    }

    pub(super) fn apply_in_page(&mut self, command: WebCommand) {
        let (heading, outcome) = match command {
            WebCommand::Bring(path) => ("That cannot be opened", self.bring(&path)),
            WebCommand::Follow(fragment) => ("The link cannot be opened", self.follow(&fragment)),
            WebCommand::Delete(folder) => ("The game cannot be deleted", self.delete_game(&folder)),
            WebCommand::Export(form) => ("The game cannot be exported", self.download_export(form)),
        };
        if let Err(why) = outcome {
            self.ask(Question::message(heading, why));
        }
    }

    fn bring(&mut self, path: &Path) -> Result<(), String> {
        let sheet = arriving::bring(self.host.files(), &shelf::home(&*self.host), path)?;
        self.commands.push(Command::open(Origin::Disk(sheet)));
        self.turn_to_debugger();
        Ok(())
    }

    fn follow(&mut self, fragment: &str) -> Result<(), String> {
        let Link { mut files, frame, step } = Link::read(fragment).map_err(|refusal| refusal.to_string())?;
        built_in::put_back(&mut files, &self.library.files);
        let sheet = arriving::shelve(self.host.files(), &shelf::home(&*self.host), "Shared game", files)?;
        let replay = sheet.with_file_name(SHARED_REPLAY);
        if let (Some(site), Some(frame)) = (&mut self.site, frame) {
            site.linked = Some(Moment { frame, step: step.unwrap_or(Moment::END) });
            self.replay = Some(replay);
        }
        self.commands.push(Command::open(Origin::Disk(sheet)));
        self.turn_to_debugger();
        Ok(())
    }

    /// A replay opens at its end, which is past the link's moment if its sender had stepped back.
    pub(super) fn go_to_linked_moment(&mut self) {
        let (Some(site), Some(run), None) = (&mut self.site, &self.run, &self.replay) else { return };
        // A game that has started afresh is not the link's.
        if let Some(moment) = site.linked.take().filter(|_| !run.is_running) {
            self.commands.push(RunCommand::GoTo(moment).into());
        }
    }

    fn delete_game(&mut self, folder: &Path) -> Result<(), String> {
        shelf::delete(self.host.files(), folder).map_err(|error| error.to_string())?;
        self.settings.recent.retain(|sheet| !sheet.starts_with(folder));
        self.ask_for_path(Errand::Open);
        Ok(())
    }

    fn download_export(&mut self, form: Form) -> Result<(), String> {
        match self.export(form, Path::new("")) {
            Err(Obstacle::Failed(why)) => Err(why),
            _ => Ok(()),
        }
    }

    pub(super) fn share(&mut self) {
        self.project.settle();
        if let Some(run) = &mut self.run {
            run.pause();
        }
        match (self.link(), &self.site) {
            (Ok((fragment, about)), Some(site)) => site.page.show_link(&fragment, &about),
            (Ok(_), None) => {}
            (Err(why), _) => {
                let question = Question::new("This game does not fit in a link", why);
                self.ask(question.answer("Download as zip", [Command::Do(Verb::DownloadZip)]).answer("Cancel", []));
            }
        }
    }

    /// With what it holds, in words.
    fn link(&self) -> Result<(String, String), String> {
        let mut files = packing::used(&self.project)?;
        let mut link = Link::default();
        let about = match self.debugger().filter(|it| Arc::ptr_eq(&it.loaded().compiled, self.project.compiled())) {
            None => "It holds the game, and no replay, since the sheet has errors.".to_owned(),
            Some(debugger) if !debugger.can_be_saved() => {
                "It holds the game, and no replay, since this run was carried on after an edit.".to_owned()
            }
            Some(debugger) => {
                let Moment { frame, step } = debugger.goal().unwrap_or(debugger.moment());
                let timeline = debugger.timeline();
                let replay = timeline.recording(&words::file_name(self.project.path()), timeline.frames().max(frame));
                files.retain(|(name, _)| name != SHARED_REPLAY);
                files.push((SHARED_REPLAY.to_owned(), replay.finish().into_bytes()));
                link.frame = Some(frame);
                link.step = (step != Moment::END).then_some(step);
                format!("It holds the game and what you played, and opens paused at frame {frame}.")
            }
        };
        built_in::leave_out(&mut files, &self.library.files);
        let (largest, bytes) = files.iter().max_by_key(|(_, bytes)| bytes.len()).expect("a game has a sheet");
        let largest = format!("{largest}, at {} KB", bytes.len().div_ceil(1000));
        link.files = packing::in_folder(&packing::name(&self.project), files);
        match link.write() {
            Ok(fragment) => Ok((fragment, about)),
            Err(Refusal::LongLink | Refusal::TooLarge(_) | Refusal::TooManyFiles(_)) => Err(format!(
                "A link has room for about {} KB once packed, which pictures, sounds or a long run soon fill. The \
                 largest file is {largest}. Send a zip file instead: Test > Save as test puts the run in it.",
                link::LONGEST * 3 / 4 / 1000
            )),
            Err(refusal) => Err(refusal.to_string()),
        }
    }
}

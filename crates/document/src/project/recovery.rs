//! From a project to its draft, and back.

use super::store::Document;
use super::{GAME_SHEET, LARGEST_DOCUMENT, Project};
use crate::drafts::Draft;
use crate::{Contents, Library, Origin, Side};
use fastloop_host::{Host, ReadError};
use std::path::PathBuf;
use std::sync::Arc;

/// All that a crash would lose. It shares its texts with the project, so it is cheap to make.
#[derive(Clone, PartialEq)]
pub(crate) struct Unsaved {
    game: PathBuf,
    on_disk: bool,
    /// Each path and text, with what its file is known to hold.
    documents: Vec<(PathBuf, Arc<String>, Contents)>,
}

impl Unsaved {
    pub fn into_draft(self) -> Draft {
        Draft {
            game: self.game,
            on_disk: self.on_disk,
            typed_over: self.documents.iter().map(|(.., known)| known.fingerprint()).collect(),
            texts: self.documents.into_iter().map(|(path, text, _)| (path, text)).collect(),
        }
    }
}

impl Project {
    pub(crate) fn unsaved(&self) -> Option<Unsaved> {
        let documents = self.unsaved_documents().map(|index| &self.store.documents[index]);
        let documents: Vec<_> = documents.map(|it| (it.path.clone(), it.text.clone(), it.known.clone())).collect();
        if documents.is_empty() {
            return None;
        }
        Some(Unsaved { game: self.path().to_owned(), on_disk: self.is_on_disk(), documents })
    }

    /// A file that has changed since the draft was written is in conflict with it: see [`Self::check_disk`].
    pub(crate) fn restore(host: Arc<dyn Host>, draft: &Draft, library: &Library) -> Result<Project, ReadError> {
        let mut project = Project::reopen(host, draft, library)?;
        let mut splices = Vec::new();
        for (at, (path, text)) in draft.texts.iter().enumerate() {
            let found = Contents::read(project.store.base(), path, LARGEST_DOCUMENT).unwrap_or(Contents::Absent);
            let index = project.store.find_or_add(path, |path| match &found {
                Contents::Text(text) => Document::of_file(path, text.clone()),
                _ => Document::without_file(path, Arc::default()),
            });
            let may_be_replaced = match draft.typed_over.get(at) {
                Some(fingerprint) => *fingerprint == found.fingerprint(),
                // There is no telling what has happened to the file, so the text must keep each of its lines.
                None => found.differences(text).iter().all(|difference| difference.side == Side::Editor),
            };
            let document = &mut project.store.documents[index];
            if may_be_replaced || !draft.on_disk {
                document.know(found);
            } else {
                // Nothing that the file holds has been seen beside this text.
                document.known = Contents::Absent;
                document.saved = Arc::default();
            }
            splices.extend(project.replace_text(index, text));
        }
        project.record(splices, None);
        project.settle();
        Ok(project)
    }

    fn reopen(host: Arc<dyn Host>, draft: &Draft, library: &Library) -> Result<Project, ReadError> {
        let path = draft.game.clone();
        let origin = if draft.on_disk {
            Origin::Disk(path.clone())
        } else if path.as_os_str() == GAME_SHEET {
            Origin::New
        } else {
            Origin::BuiltIn { path: path.clone(), files: library.files.clone() }
        };
        Project::open(host.clone(), origin).or_else(|error| {
            // The draft may be all that is left of the game's own sheet.
            if draft.texts.iter().all(|(drafted, _)| *drafted != path) {
                return Err(error);
            }
            let files = library.files.clone().with(&path, "");
            let mut project = Project::open(host, Origin::BuiltIn { path, files })?;
            if draft.on_disk {
                project.store.built_in = None;
            }
            Ok(project)
        })
    }
}

//! From a project to its draft, and back.

use super::held::LARGEST_HELD;
use super::store::Document;
use super::{GAME_SHEET, Held, LARGEST_DOCUMENT, Project};
use crate::assets::NewFile;
use crate::drafts::{Draft, DraftedFile};
use crate::{Contents, Library, Origin, Side};
use base64::prelude::{BASE64_STANDARD, Engine};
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
    held: Vec<(PathBuf, Held)>,
}

impl Unsaved {
    pub fn into_draft(self) -> Draft {
        let drafted = |held: Held| match held.origin {
            Some(origin) => DraftedFile::CopyOf(origin),
            None => DraftedFile::Base64(BASE64_STANDARD.encode(held.bytes)),
        };
        Draft {
            files: self.held.into_iter().map(|(path, held)| (path, drafted(held))).collect(),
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
        let held: Vec<_> = self.store.held.clone().into_iter().collect();
        if documents.is_empty() && held.is_empty() {
            return None;
        }
        Some(Unsaved { game: self.path().to_owned(), on_disk: self.is_on_disk(), documents, held })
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
        // One whose origin has gone is missing, as the game's problems will say.
        let file = |(path, drafted): &(PathBuf, DraftedFile)| {
            let (bytes, origin) = match drafted {
                DraftedFile::CopyOf(origin) => {
                    (project.host().files().read(origin, LARGEST_HELD).ok()?, Some(origin.clone()))
                }
                DraftedFile::Base64(text) => (BASE64_STANDARD.decode(text).ok()?, None),
            };
            Some(NewFile { path: path.clone(), bytes: bytes.into(), origin })
        };
        let files = draft.files.iter().filter_map(file).collect();
        let swaps = project.hold_again(files);
        project.record_with_files(splices, swaps, None);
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

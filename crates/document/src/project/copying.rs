//! Save As: a working copy of a game, with all the files that it uses.

use super::history::Splice;
use super::saving::{check_vacant, failure};
use super::store::Document;
use super::{Obstacle, Project, absolute};
use crate::Contents;
use crate::gestures::Edit;
use fastloop_host::{Entry, Files, folder_of, relative_to};
use fastloop_syntax::{Declaration, LineKind, Name, TokenKind, quote, tokens};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};

const LARGEST_ASSET: u64 = 1 << 30;

/// Where each file that moves is to go, by its identity. The game's own sheet is first.
type Places = IndexMap<PathBuf, PathBuf>;

impl Project {
    /// Saves the game's sheet as `target`. In another folder, the files that it uses are copied along.
    /// `agreed` is what the user has seen at `target` and given up.
    pub fn save_as(&mut self, target: &Path, agreed: &Contents) -> Result<(), Obstacle> {
        let host = self.host().clone();
        let target = absolute(target);
        if self.is_on_disk() && host.files().identity(&target) == self.store.identity(self.path()) {
            return self.save();
        }
        self.settle();
        let places = self.places_beside(&target)?;
        let redirections = self.redirections(&places);
        for (path, bytes) in self.copies(&places, &redirections, agreed)? {
            let fail = |error| failure(path, &error);
            host.files().make_folder(folder_of(path)).map_err(fail)?;
            host.files().write(path, &bytes).map_err(fail)?;
        }

        for (index, document) in self.store.documents.iter_mut().enumerate() {
            document.is_left_behind |= document.follows.contains(&0) && !self.file_documents.contains(&index);
        }
        for edit in redirections.into_iter().rev() {
            let index = self.index_of(edit.file);
            // Undoing a new spelling would only break the copy.
            if let Some(undoing) = Splice::apply(&mut self.store.documents, index, edit.range, &edit.text) {
                self.history.rewrite(undoing);
            }
        }
        for index in 0..self.store.documents.len() {
            let Document { path, text, is_left_behind: false, .. } = &self.store.documents[index] else { continue };
            if let Some(place) = places.get(&self.store.identity(path)) {
                let open = if self.is_copied(index) { Document::of_file } else { Document::without_file };
                self.store.documents[index] = open(place.clone(), text.clone());
            }
        }
        self.store.built_in = None;
        self.touch();
        self.reload();
        self.settle();
        // In the same folder, the copy shares the sheets that it includes.
        self.write_documents(self.unsaved_documents().filter(|index| self.file_documents.contains(index)).collect())
    }

    /// What a renaming has changed outside the game stays with the original, which does not get the new name.
    fn is_copied(&self, index: usize) -> bool {
        let document = &self.store.documents[index];
        self.file_documents.contains(&index) || document.is_edited() && !document.follows.contains(&0)
    }

    /// What to write where. The game's own sheet is last, so that it never names a file that is not there.
    fn copies<'a>(
        &self,
        places: &'a Places,
        redirections: &[Edit],
        agreed: &Contents,
    ) -> Result<Vec<(&'a Path, Vec<u8>)>, Obstacle> {
        let files = self.host().files();
        let mut copies = Vec::new();
        for (old, new) in places.iter().rev() {
            let document = self.store.find(old);
            if document.is_some_and(|index| !self.is_copied(index)) {
                continue;
            }
            let mut bytes = self.store.read(old, LARGEST_ASSET).map_err(|error| failure(new, &error))?;
            for edit in redirections.iter().rev().filter(|edit| Some(self.index_of(edit.file)) == document) {
                bytes.splice(edit.range.clone(), edit.text.bytes());
            }
            if document == Some(0) {
                check_vacant(files, new, &String::from_utf8_lossy(&bytes), agreed)?;
            } else if let Some(there) = Contents::read(files, new, LARGEST_ASSET)?.bytes() {
                if there == bytes {
                    continue;
                }
                return Err(Obstacle::Failed(format!(
                    "The game needs a copy of a file as {}, but another file is there. Choose another folder.",
                    new.display()
                )));
            }
            copies.push((&**new, bytes));
        }
        Ok(copies)
    }

    fn places_beside(&self, target: &Path) -> Result<Places, Obstacle> {
        let old_folder = self.store.identity(folder_of(self.path()));
        let new_folder = folder_of(target);
        let stays = self.is_on_disk() && self.store.identity(new_folder) == old_folder;
        let documents: Vec<_> = self.store.documents[1..]
            .iter()
            .filter(|it| !it.is_left_behind)
            .map(|it| self.store.identity(&it.path))
            .collect();
        // A file that the game names but lacks is already among its problems.
        let assets =
            self.compiled().assets.iter().filter(|path| matches!(self.store.entry(path), Some(Entry::File(_))));
        let assets: Vec<_> = assets.map(|path| self.store.identity(path)).collect();
        let assets_root = self.root_of_assets(&old_folder, &assets);

        let mut places = Places::from([(self.store.identity(self.path()), target.to_owned())]);
        let documents = documents.iter().map(|path| (path, &*old_folder));
        for (old, root) in documents.chain(assets.iter().map(|path| (path, assets_root))) {
            let new = match old.strip_prefix(root) {
                _ if stays => old.clone(),
                Ok(inside) => new_folder.join(inside),
                Err(_) => new_folder.join(old.file_name().unwrap_or_default()),
            };
            if places.iter().any(|(other, place)| other != old && *place == new) {
                let path = new.display();
                let why = format!("The game already uses a file that would be {path}. Choose another name.");
                return Err(Obstacle::Failed(why));
            }
            if !stays {
                places.entry(old.clone()).or_insert(new);
            }
        }
        Ok(places)
    }

    /// The folder whose layout the copy's assets keep. A map finds its tilesets and images by paths that are not ours
    /// to rewrite, so in a game that has one this is the innermost folder that holds them all.
    fn root_of_assets<'a>(&self, game_folder: &'a Path, assets: &[PathBuf]) -> &'a Path {
        let has_map = self.compiled().lines.iter().any(|line| {
            matches!(&line.kind, LineKind::Declaration(declaration) if matches!(**declaration, Declaration::Map(_)))
        });
        let holds_all = |folder: &&Path| assets.iter().all(|asset| asset.starts_with(folder));
        match game_folder.ancestors().find(holds_all) {
            Some(root) if has_map => root,
            _ => game_folder,
        }
    }

    /// New spellings for the quoted paths that would no longer lead to their files, in sheet order.
    fn redirections(&self, places: &Places) -> Vec<Edit> {
        let files = self.host().files();
        let sources = &self.compiled().sources;
        let redirect = |name: Name| {
            let from = &sources.file(name.span.file).path;
            let new = places.get(&self.store.identity(&relative_to(from, &name.text, &self.store)))?;
            let new_from = places.get(&self.store.identity(from))?;
            if files.identity(&relative_to(new_from, &name.text, files)) == files.identity(new) {
                return None;
            }
            let path = pathdiff::diff_paths(new, new_from.parent()?)?;
            Some(Edit::at(name.span, quote(&path.to_string_lossy().replace('\\', "/"))))
        };
        let lines = self.compiled().lines.iter().map(|line| sources.text(line.code));
        let tokens = lines.filter(|code| code.str.contains('.')).flat_map(tokens);
        let names = tokens.filter(|token| token.kind == TokenKind::Quoted).map(|token| Name::read(token.text));
        names.filter_map(redirect).collect()
    }
}

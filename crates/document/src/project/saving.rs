//! Documents and the disk: saving, saving elsewhere, and noticing what others have changed.

use super::Project;
use crate::gestures::{Change, Edit};
use fastloop_host::{Disk, Files, read_text, relative_to, write_atomically};
use fastloop_program::limits::SHEET_BYTES;
use fastloop_syntax::{DiagnosticCode, FileId, Name, TokenKind, quote, tokens};
use indexmap::IndexMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

pub(super) type Stamp = Option<(u64, SystemTime)>;
const LARGEST_ASSET: u64 = 1 << 30;

impl Project {
    /// Writes each changed document of a game on disk. What cannot be written stays unsaved.
    pub fn save(&mut self) -> Result<(), String> {
        self.settle();
        self.close_step();
        for index in 0..self.store.documents.len() {
            if self.needs_saving(index) {
                let document = &mut self.store.documents[index];
                write(&document.path, document.text.as_bytes())?;
                (document.saved, document.missing) = (Some(document.text.clone()), false);
            }
        }
        Ok(())
    }

    /// Saves the game's sheet as `target`. In another folder, the files that it uses are copied along.
    pub fn save_as(&mut self, target: &Path) -> Result<(), String> {
        self.settle();
        let target = std::path::absolute(target).map_err(|error| failure(target, &error))?;
        let places = self.places_beside(&target)?;
        let change = Change { edits: self.redirections(&places), ..Change::default() };
        let mut contents = IndexMap::new();
        for (old, new) in places.iter().rev() {
            // A file that the game names but lacks is already among its problems.
            let Ok(mut bytes) = self.store.read(old, LARGEST_ASSET) else { continue };
            let of_this_file = |edit: &&Edit| self.store.identity(&self.document(edit.file).path) == *old;
            for edit in change.edits.iter().filter(of_this_file).rev() {
                bytes.splice(edit.range.clone(), edit.text.bytes());
            }
            let is_itself = self.is_on_disk() && Disk.identity(new) == *old;
            match std::fs::read(new) {
                Ok(there) if *new != target && there == bytes => {}
                Ok(_) if *new != target && !is_itself => return Err(in_the_way(new)),
                _ => _ = contents.insert(new, bytes),
            }
        }
        contents.iter().try_for_each(|(path, bytes)| write(path, bytes))?;

        self.apply(change, None)?;
        for index in 0..self.store.documents.len() {
            let place = places.get(&self.store.identity(&self.store.documents[index].path));
            let document = &mut self.store.documents[index];
            match place {
                Some(place) => (document.path, document.saved) = (place.clone(), Some(document.text.clone())),
                None => {
                    let name = document.path.file_name().unwrap_or_default();
                    (document.path, document.saved) = (target.with_file_name(name), None);
                }
            }
            document.missing = false;
        }
        self.store.memory = None;
        self.touch();
        self.settle();
        Ok(())
    }

    /// Where each file of the game goes, by its identity. The game's own sheet is first.
    fn places_beside(&self, target: &Path) -> Result<IndexMap<PathBuf, PathBuf>, String> {
        let folder_of = |path: &Path| path.parent().unwrap_or(Path::new("")).to_owned();
        let own = self.store.identity(self.path());
        let (old_folder, new_folder) = (self.store.identity(&folder_of(self.path())), folder_of(target));
        let stays = self.is_on_disk() && Disk.identity(&new_folder) == old_folder;
        let mut places = IndexMap::from([(own, target.to_owned())]);
        for path in self.compiled.sources.files.iter().skip(1).map(|file| &file.path).chain(&self.compiled.assets) {
            let old = self.store.identity(path);
            let new = match old.strip_prefix(&old_folder) {
                _ if stays => path.clone(),
                Ok(inside) => new_folder.join(inside),
                Err(_) => new_folder.join(old.file_name().unwrap_or_default()),
            };
            if places.iter().any(|(other, place)| *other != old && *place == new) {
                return Err(format!(
                    "The game already uses a file that would be {}. Choose another name.",
                    new.display()
                ));
            }
            places.entry(old).or_insert(new);
        }
        Ok(places)
    }

    /// New spellings for the quoted paths that would no longer lead to their files, in sheet order.
    fn redirections(&self, places: &IndexMap<PathBuf, PathBuf>) -> Vec<Edit> {
        let sources = &self.compiled.sources;
        let lines =
            self.compiled.lines.iter().map(|line| sources.text(line.code)).filter(|code| code.str.contains('.'));
        let redirect = |name: Name| {
            let from = &sources.file(name.span.file).path;
            let new = places.get(&self.store.identity(&relative_to(from, &name.text, &self.store)))?;
            let new_from = places.get(&self.store.identity(from))?;
            let path = pathdiff::diff_paths(new, new_from.parent()?)?.to_string_lossy().replace('\\', "/");
            let still_leads = Disk.identity(&relative_to(new_from, &name.text, &Disk)) == Disk.identity(new);
            (!still_leads).then(|| Edit::at(name.span, quote(&path)))
        };
        let quoted = lines.flat_map(tokens).filter(|token| token.kind == TokenKind::Quoted);
        quoted.filter_map(|token| redirect(Name::read(token.text))).collect()
    }

    /// Reloads what has changed on disk, as a step that can be undone. Returns a file that has unsaved
    /// changes here too, which [`Self::resolve`] must decide.
    pub fn check_disk(&mut self) -> Option<PathBuf> {
        if !self.is_on_disk() {
            return None;
        }
        let (mut splices, mut conflict) = (Vec::new(), None);
        for index in 0..self.store.documents.len() {
            let document = &mut self.store.documents[index];
            let read = read_text(&Disk, &document.path, SHEET_BYTES).map(Arc::new);
            document.missing = document.saved.is_some() && !document.path.exists();
            match read {
                Ok(there) if document.saved.as_ref() == Some(&there) => {}
                Ok(there) if document.saved.as_ref() == Some(&document.text) || there == document.text => {
                    document.saved = Some(there.clone());
                    splices.extend(self.replace_text(index, &there));
                }
                Ok(_) => conflict = Some(document.path.clone()),
                Err(_) => {}
            }
        }
        self.record(splices, None);
        let names_a_file = |line: &fastloop_syntax::Diagnostic| line.code == DiagnosticCode::UnreadableFile;
        self.changed |= self.asset_stamps != self.stamp_assets() || self.compiled.diagnostics.iter().any(names_a_file);
        self.catch_up();
        conflict
    }

    pub fn resolve(&mut self, path: &Path, take_disk: bool) {
        if let (Some(index), Ok(there)) = (self.store.find(path), read_text(&Disk, path, SHEET_BYTES)) {
            let splice = take_disk.then(|| self.replace_text(index, &there)).flatten();
            self.store.documents[index].saved = Some(there.into());
            self.record(splice.into_iter().collect(), None);
            self.settle();
        }
    }

    pub(super) fn stamp_assets(&self) -> Vec<Stamp> {
        let stamp = |path: &PathBuf| path.metadata().ok().and_then(|data| Some((data.len(), data.modified().ok()?)));
        self.compiled.assets.iter().filter(|_| self.is_on_disk()).map(stamp).collect()
    }

    /// How `path` is written in that file.
    pub fn spell_path(&self, file: FileId, path: &Path) -> String {
        let folder = self.document(file).path.parent().filter(|_| self.is_on_disk());
        let relative = folder.and_then(|folder| pathdiff::diff_paths(path, folder));
        relative.as_deref().unwrap_or(path).to_string_lossy().replace('\\', "/")
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| write_atomically(path, bytes)).map_err(|error| failure(path, &error))
}

fn failure(path: &Path, error: &std::io::Error) -> String {
    format!(
        "{} could not be saved: {error}.\nYour text is still here. Try Save as, with another folder.",
        path.display()
    )
}

fn in_the_way(path: &Path) -> String {
    format!("The game needs a copy of a file as {}, but another file is there. Choose another folder.", path.display())
}

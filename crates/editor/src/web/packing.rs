//! The open game, with its unsaved changes, as files that stand alone.

use crate::shelf;
use crate::words;
use fastloop_analysis::Nearby;
use fastloop_archive::File;
use fastloop_document::{Contents, Obstacle, Origin, Project};
use fastloop_host::{InMemory, Memory};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// Its folder's, or else its title.
pub fn name(project: &Project) -> String {
    let title = project.program().map_or("", |program| &program.title);
    let folder = words::file_name(project.folder());
    shelf::plain_name(if project.is_on_disk() || title.is_empty() { &folder } else { title })
}

/// Those that the game needs to run, laid out as Save As would. The project is settled.
pub fn used(project: &Project) -> Result<Vec<File>, String> {
    let game = project.compiled();
    let mut files = InMemory::default();
    for path in game.sources.files.iter().map(|source| &source.path).chain(&game.assets) {
        // One that is missing is among the game's problems, wherever it is opened.
        if let Ok(contents) = project.files().read(path, u64::MAX) {
            files = files.with(path, contents);
        }
    }
    let (scratch, folder) = (Arc::new(Memory::default()), Path::new("/copy"));
    let origin = Origin::BuiltIn { path: project.path().to_owned(), files };
    let mut twin = Project::open(scratch.clone(), origin).map_err(|error| error.message)?;
    match twin.save_as(&folder.join(&*words::file_name(project.path())), &Contents::Absent) {
        Ok(()) => shelf::files_under(&*scratch, folder).map_err(|error| error.to_string()),
        Err(Obstacle::Failed(why)) => Err(why),
        Err(_) => unreachable!("nothing is in the way in an empty folder"),
    }
}

/// Also all else in its folder or, of an example, its tests.
pub fn whole(project: &Project) -> Result<Vec<File>, String> {
    let (files, folder) = (project.files(), project.folder());
    let others = if project.is_on_disk() {
        shelf::paths_under(files, folder)
    } else {
        let mut nearby = Nearby::default();
        nearby.search_in(folder, files);
        let own = nearby.replays.into_iter().filter(|(_, played)| played.as_deref() == Some(project.path()));
        own.map(|(replay, _)| replay).collect()
    };
    let mut all = BTreeMap::new();
    for path in others {
        let contents = files.read(&path, u64::MAX).map_err(|error| format!("{}: {error}", path.display()))?;
        all.insert(shelf::name_within(folder, &path), contents);
    }
    all.extend(used(project)?);
    Ok(all.into_iter().collect())
}

/// So that they unpack into one folder, which has the game's name.
pub fn in_folder(name: &str, files: Vec<File>) -> Vec<File> {
    files.into_iter().map(|(path, contents)| (format!("{name}/{path}"), contents)).collect()
}

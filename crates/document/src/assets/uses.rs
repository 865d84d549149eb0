//! The files of a game with the lines that name each, and pointing those lines at another file.

use super::{FileKind, bring, files_under, in_natural_order};
use crate::Project;
use crate::gestures::{Change, Edit};
use fastloop_host::{Entry, folder_of};
use fastloop_syntax::{LineKind, Name, Span, TokenKind, quote, tokens};
use indexmap::IndexMap;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Asset {
    pub path: PathBuf,
    pub kind: FileKind,
    /// The quoted paths that mean it.
    pub uses: Vec<Span>,
    /// By a sheet or by a map.
    pub is_used: bool,
    pub is_missing: bool,
}

/// Each quoted text that could be a path, with the file that it would mean.
pub(crate) fn quoted_paths(project: &Project) -> Vec<(Span, PathBuf)> {
    let game = project.compiled();
    let lines = game.lines.iter().filter(|line| !matches!(line.kind, LineKind::Row(_)));
    let code = lines.map(|line| game.sources.text(line.code)).filter(|code| code.str.contains('.'));
    let names = code.flat_map(tokens).filter(|token| token.kind == TokenKind::Quoted).map(|it| Name::read(it.text));
    let mut known = HashMap::new();
    let mut locate = |name: Name| {
        let file = name.span.file;
        let path = known.entry((file, name.text)).or_insert_with_key(|(_, text)| project.locate(file, text));
        (name.span, path.clone())
    };
    names.filter(|name| name.text.contains('.')).map(&mut locate).collect()
}

/// Those that it uses and those in its folder, by kind and name.
pub fn assets_of(project: &Project) -> Vec<Asset> {
    let files = project.files();
    let mut assets: IndexMap<PathBuf, Asset> = IndexMap::new();
    let quoted = quoted_paths(project);
    let mut used = project.compiled().assets.clone();
    if project.compiled().is_sketch {
        // Only events name sounds.
        let is_played =
            |path: &&PathBuf| FileKind::of(path) == Some(FileKind::Sound) && project.checked().assets.contains(path);
        used.extend(quoted.iter().map(|(_, path)| path).filter(is_played).cloned());
    }
    let used = used.into_iter().map(|path| (path, true));
    let beside = files_under(files, project.folder()).into_iter().chain(project.held_paths());
    for (path, is_used) in used.chain(beside.map(|path| (path, false))) {
        let Some(kind) = FileKind::of(&path).or(is_used.then_some(FileKind::Map)) else { continue };
        let is_missing = !matches!(files.entry(&path), Some(Entry::File(_)));
        assets.entry(files.identity(&path)).or_insert(Asset { path, kind, uses: Vec::new(), is_used, is_missing });
    }
    for (span, path) in quoted {
        if let Some(asset) = assets.get_mut(&files.identity(&path)) {
            asset.uses.push(span);
            asset.is_used = true;
        }
    }
    let mut assets: Vec<_> = assets.into_values().filter(|asset| asset.is_used || !asset.is_missing).collect();
    assets.sort_by(|a, b| a.kind.cmp(&b.kind).then_with(|| in_natural_order(&a.path, &b.path)));
    assets
}

/// Every line that names `old` comes to name the game's copy of `source`. If `old` is missing, so do those of other
/// missing files whose namesakes lie beside `source`.
pub fn relink(project: &Project, old: &Path, source: &Path) -> Result<Change, String> {
    let assets = assets_of(project);
    let Some(asset) = assets.iter().find(|asset| asset.path == old) else { return Ok(Change::default()) };
    let mut pairs = vec![(asset, source.to_owned())];
    for other in assets.iter().filter(|other| asset.is_missing && other.is_missing && other.path != old) {
        let namesake = folder_of(source).join(other.path.file_name().unwrap_or_default());
        if !other.uses.is_empty() && matches!(project.files_at(&namesake).entry(&namesake), Some(Entry::File(_))) {
            pairs.push((other, namesake));
        }
    }
    let brought = bring(project, &Vec::from_iter(pairs.iter().map(|(_, source)| source.clone())))?;
    let mut change = Change { files: brought.files, ..Change::default() };
    for ((asset, _), path) in pairs.iter().zip(&brought.paths) {
        let edit = |&span: &Span| Edit::at(span, quote(&project.spell_path(span.file, path)));
        change.edits.extend(asset.uses.iter().map(edit));
    }
    Ok(change)
}

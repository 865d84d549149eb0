//! The files that the client has open, the games that they belong to, and what is wrong with them.

use crate::positions;
use fastloop_analysis::Overlay;
use fastloop_compiler::{Compiled, compile};
use fastloop_host::{Disk, Files};
use fastloop_session::Session;
use fastloop_syntax::{Diagnostic, DiagnosticCode, FileId, SourceFile, Sources};
use lsp_types::{DiagnosticSeverity, PublishDiagnosticsParams, Url};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many folders up a `game.sheet` is looked for.
const FOLDERS_SEARCHED: usize = 3;

struct Document {
    path: PathBuf,
    text: String,
}

pub struct Workspace {
    pub takes_snippets: bool,
    open: BTreeMap<Url, Document>,
    /// By the sheet that they were compiled from.
    games: BTreeMap<PathBuf, Option<Arc<Compiled>>>,
    published: BTreeMap<Url, Vec<lsp_types::Diagnostic>>,
    is_checked: bool,
}

impl Workspace {
    pub fn new(takes_snippets: bool) -> Workspace {
        let (open, games, published) = Default::default();
        Workspace { takes_snippets, open, games, published, is_checked: true }
    }

    /// With no text, the file is closed.
    pub fn set_text(&mut self, uri: Url, text: Option<String>) {
        // A buffer that was never saved has no path of its own.
        let path = uri.to_file_path().unwrap_or_else(|()| uri.path().into());
        _ = match text {
            Some(text) => self.open.insert(uri, Document { path, text }),
            None => self.open.remove(&uri),
        };
        self.forget_games();
    }

    pub fn forget_games(&mut self) {
        self.games.clear();
        self.is_checked = false;
    }

    pub fn text(&self, uri: &Url) -> Option<&str> {
        Some(&self.open.get(uri)?.text)
    }

    pub fn path(&self, uri: &Url) -> Option<&Path> {
        Some(&self.open.get(uri)?.path)
    }

    pub fn files(&self) -> Overlay<'_> {
        Overlay::new(&Disk, self.open.values().map(|document| (&*document.path, &*document.text)))
    }

    /// The client's own name for a file that it has open.
    pub fn uri_of(&self, path: &Path) -> Option<Url> {
        let identity = Disk.identity(path);
        let open = self.open.iter().find(|(_, document)| Disk.identity(&document.path) == identity);
        open.map(|(uri, _)| uri.clone()).or_else(|| Url::from_file_path(identity).ok())
    }

    /// A sheet may be a part of a game, and name what the game declares. So it is read as a part of a
    /// `game.sheet` beside or above it, or of another open sheet, if one includes it.
    pub fn game(&mut self, uri: &Url) -> Option<(Arc<Compiled>, FileId)> {
        let path = self.path(uri).filter(|path| !Session::is_replay(path))?.to_owned();
        let near = path.ancestors().skip(1).take(FOLDERS_SEARCHED).map(|folder| folder.join("game.sheet"));
        let others = self.open.values().map(|it| it.path.clone()).filter(|it| *it != path && !Session::is_replay(it));
        let roots: Vec<_> = near.chain(others).chain([path.clone()]).collect();
        let identity = Disk.identity(&path);
        roots.into_iter().find_map(|root| {
            let game = self.compiled(root)?;
            let file = game.sources.files.position(|file| Disk.identity(&file.path) == identity)?;
            Some((game, file))
        })
    }

    fn compiled(&mut self, root: PathBuf) -> Option<Arc<Compiled>> {
        if !self.games.contains_key(&root) {
            let game = compile(&root, &self.files()).ok().map(Arc::new);
            self.games.insert(root.clone(), game);
        }
        self.games[&root].clone()
    }

    /// The problems of each file for which they are not as they were last reported.
    pub fn changed_problems(&mut self) -> Vec<PublishDiagnosticsParams> {
        if std::mem::replace(&mut self.is_checked, true) {
            return Vec::new();
        }
        let mut problems = BTreeMap::new();
        for uri in self.open.keys().cloned().collect::<Vec<_>>() {
            if !problems.contains_key(&uri) {
                let found = self.findings(&uri).unwrap_or_default();
                for (id, file) in found.1.files.iter_enumerated() {
                    let own = found.0.iter().filter(|it| it.span.file == id).map(|it| translate(it, file));
                    problems.extend(self.uri_of(&file.path).map(|uri| (uri, own.collect::<Vec<_>>())));
                }
            }
        }
        let gone = self.published.keys().filter(|uri| !problems.contains_key(uri)).map(|uri| (uri.clone(), Vec::new()));
        let changed = problems.clone().into_iter().filter(|(uri, now)| self.published.get(uri) != Some(now));
        let news = changed.chain(gone).map(|(uri, list)| PublishDiagnosticsParams::new(uri, list, None)).collect();
        self.published = problems;
        news
    }

    fn findings(&mut self, uri: &Url) -> Option<(Vec<Diagnostic>, Sources)> {
        if let Some((game, _)) = self.game(uri) {
            return Some((fastloop_analysis::diagnostics(&game), game.sources.clone()));
        }
        let path = self.path(uri)?;
        match fastloop_analysis::check(path, &self.files()) {
            Ok(mut all) => all.pop().map(|own| (own.diagnostics, own.sources)),
            Err(error) => {
                let mut sources = Sources::default();
                sources.add(path, String::new());
                Some((
                    vec![
                        Diagnostic::error(DiagnosticCode::UnreadableFile, Default::default(), error.message)
                            .help(error.help),
                    ],
                    sources,
                ))
            }
        }
    }
}

fn translate(problem: &Diagnostic, file: &SourceFile) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        range: positions::range(file, problem.span.range()),
        severity: Some(if problem.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        source: Some("fastloop".into()),
        message: format!("{}\n{}", problem.message, problem.help).trim_end().to_owned(),
        ..Default::default()
    }
}

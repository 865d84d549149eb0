//! Telling the client what is wrong with its files.

use crate::documents::Documents;
use crate::positions::Positions;
use fastloop_analysis::{Analysis, Findings, Workspace};
use fastloop_session::replay::Replay;
use fastloop_session::{Problem, Session};
use fastloop_syntax::{Diagnostic, Sources};
use lsp_types::{DiagnosticSeverity, NumberOrString, PublishDiagnosticsParams, Url};
use std::collections::BTreeMap;
use std::path::Path;

type ByFile = BTreeMap<Url, Vec<lsp_types::Diagnostic>>;

/// What the client was last told.
#[derive(Default)]
pub struct Published {
    problems: ByFile,
    revision: u64,
}

impl Published {
    /// The problems of each file for which they are not as they were.
    pub fn update(&mut self, documents: &mut Documents<'_>) -> Vec<PublishDiagnosticsParams> {
        if self.revision == documents.revision() {
            return Vec::new();
        }
        self.revision = documents.revision();
        let now = all_problems(documents);
        let mut news = Vec::new();
        for (uri, problems) in &now {
            if self.problems.get(uri) != Some(problems) {
                news.push(PublishDiagnosticsParams::new(uri.clone(), problems.clone(), None));
            }
        }
        for uri in self.problems.keys().filter(|uri| !now.contains_key(uri)) {
            news.push(PublishDiagnosticsParams::new(uri.clone(), Vec::new(), None));
        }
        self.problems = now;
        news
    }
}

fn all_problems(documents: &mut Documents<'_>) -> ByFile {
    let mut problems = ByFile::new();
    for uri in documents.uris() {
        if problems.contains_key(&uri) {
            continue;
        }
        let Some(Findings { diagnostics, sources }) = findings(documents, &uri) else { continue };
        for (id, source) in sources.files.iter_enumerated() {
            if let Some(known) = documents.known(source) {
                let own = diagnostics.iter().filter(|diagnostic| diagnostic.span.file == id);
                problems.insert(known.uri, own.map(|diagnostic| translate(diagnostic, known.positions)).collect());
            }
        }
    }
    problems
}

fn findings(documents: &mut Documents<'_>, uri: &Url) -> Option<Findings> {
    if let Some((game, _)) = documents.game(uri) {
        return Some(Findings { diagnostics: Analysis::of(&game).diagnostics(), sources: game.sources.clone() });
    }
    let document = documents.get(uri)?;
    let path = document.path.clone();
    let mut game = None;
    if Session::is_replay(&path) {
        let sheet = Replay::parse(&path, document.text.clone()).game_path(&documents.files());
        game = sheet.and_then(|sheet| documents.compiled(&sheet));
    }
    let files = documents.files();
    match Workspace::new(&files).knowing(game).check(&path) {
        Ok(mut all) => all.pop(),
        Err(problem) => Some(at_the_top(&problem, &path)),
    }
}

fn at_the_top(problem: &Problem, path: &Path) -> Findings {
    let mut sources = Sources::default();
    sources.add(path, String::new());
    let diagnostic = Diagnostic::error(problem.code(), Default::default(), problem.message()).help(problem.help());
    Findings { diagnostics: vec![diagnostic], sources }
}

fn translate(problem: &Diagnostic, positions: Positions<'_>) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        range: positions.range(problem.span.range()),
        severity: Some(if problem.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(problem.code.name().into())),
        source: Some("fastloop".into()),
        message: format!("{}\n{}", problem.message, problem.help).trim_end().to_owned(),
        ..Default::default()
    }
}

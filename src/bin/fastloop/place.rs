//! `--line [FILE:]L`, and the event that it means.

use fastloop_compiler::{Event, EventId};
use fastloop_session::{Loaded, Problem};
use fastloop_syntax::{DiagnosticCode, FileId};
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct LineOption {
    file: Option<PathBuf>,
    line: u32,
}

impl std::str::FromStr for LineOption {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<LineOption, Self::Err> {
        let (file, line) = match text.rsplit_once(':') {
            Some((file, line)) => (Some(file.into()), line),
            None => (None, text),
        };
        match line.trim().parse() {
            Ok(line @ 1..) => Ok(LineOption { file, line }),
            _ => Err("write a line's number, such as 12 or movement.sheet:12"),
        }
    }
}

impl LineOption {
    /// Any line of an event will do, from its title to its last action.
    pub fn event(&self, loaded: &Loaded) -> Result<EventId, Problem> {
        let file = match &self.file {
            Some(path) => find_file(loaded, path)?,
            None => FileId::MAIN,
        };
        let sources = &loaded.compiled.sources;
        let outline = &loaded.compiled.outline;
        let first_span = |event: &Event| outline.clause(event.conditions.start).span;
        let distance = |event: &Event| {
            let title = event.title.iter().find(|title| title.file == file);
            let top = sources.line_number(title.copied().unwrap_or(first_span(event)));
            let last = sources.line_number(outline.clause(event.actions.end - 1).span);
            self.line.abs_diff(self.line.clamp(top, last.max(top)))
        };
        let in_file = outline.events.iter_enumerated().filter(|(_, event)| first_span(event).file == file);
        let mut help = match in_file.min_by_key(|(_, event)| distance(event)) {
            Some((id, event)) if distance(event) == 0 => return Ok(id),
            Some((_, event)) => format!("The nearest starts on line {}.", sources.line_number(first_span(event))),
            None => "That sheet has no events of its own.".to_owned(),
        };
        if file == FileId::MAIN
            && let Some(other) = sources.files.iter().nth(1)
        {
            help += &format!(" For an included sheet, write --line {}:{}", other.path.display(), self.line);
        }
        let message = format!("there is no event at {}:{}", sources.file(file).path.display(), self.line);
        Err(Problem::new(DiagnosticCode::NothingFound, message, help))
    }
}

/// By its path from here, or by the end of its path.
fn find_file(loaded: &Loaded, wanted: &Path) -> Result<FileId, Problem> {
    let files = &loaded.compiled.sources.files;
    if let Ok(real) = wanted.canonicalize()
        && let Some(exact) = files.position(|file| file.path.canonicalize().is_ok_and(|path| path == real))
    {
        return Ok(exact);
    }
    let alike: Vec<_> = files.indices().filter(|&id| files[id].path.ends_with(wanted)).collect();
    let fault = match alike[..] {
        [only] => return Ok(only),
        [] => "is not one",
        _ => "could be more than one",
    };
    let names: Vec<_> = files.iter().take(20).map(|file| file.path.display().to_string()).collect();
    let message = format!("{} {fault} of this game's sheets", wanted.display());
    Err(Problem::new(DiagnosticCode::NothingFound, message, format!("They are {}.", names.join(", "))))
}

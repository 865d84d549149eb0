//! `fastloop new`: a copy of an example that stands alone.

use crate::built_in;
use crate::outcome::{Outcome, status, tell};
use clap::builder::PossibleValuesParser;
use fastloop_compiler::compile;
use fastloop_host::{Files, InMemory, folder_of};
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Start a game that already runs, with a replay that passes
#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to put it in. Nothing that is there already is replaced
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The template or the example to start from
    #[arg(long, value_name = "EXAMPLE", default_value = "starter")]
    #[arg(value_parser = PossibleValuesParser::new(built_in::game_names("templates").chain(built_in::game_names("examples"))))]
    from: String,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let folder = &arguments.folder;
    let files: Vec<_> =
        standing_alone(&arguments.from)?.into_iter().map(|(path, contents)| (folder.join(path), contents)).collect();
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let message = format!("{} is there already, so nothing was written", taken.display());
        return Err(
            Problem::new(DiagnosticCode::WouldOverwrite, message, "Choose a new folder for the new game.").into()
        );
    }
    create_all(&files)?;

    let name = folder.display().to_string();
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_./".contains(letter));
    let name = if is_plain { name } else { format!("\"{name}\"") };
    tell(format_args!(
        "Made a game in {name}. Next:
  fastloop edit {name}    to change it while it runs
  fastloop play {name}    to play it
  fastloop test {name}    to check its replays"
    ))?;
    status(true)
}

/// The example's own files, with those that it uses from `sheets` in a folder of that name beside them.
fn standing_alone(example: &str) -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let is_template = built_in::game_names("templates").any(|name| name == example);
    let home = Path::new(if is_template { "templates" } else { "examples" }).join(example);
    let is_sheet = |path: &Path| path.extension().is_some_and(|extension| extension == "sheet");
    let all = built_in::all();
    let watched = Watched { files: built_in::files(), read: RefCell::default() };
    for (path, _) in all.iter().filter(|(path, _)| path.starts_with(&home) && is_sheet(path)) {
        compile(path, &watched)?;
    }
    let used = watched.read.into_inner();
    let mut copies = Vec::new();
    for (path, contents) in all {
        match path.strip_prefix(&home) {
            Ok(own) if is_sheet(own) => {
                let up = "../".repeat(own.components().count() - 1);
                let text = String::from_utf8_lossy(contents);
                let moved = text.replace(&format!("\"{up}../../sheets/"), &format!("\"{up}sheets/"));
                copies.push((own.to_owned(), moved.into_bytes()));
            }
            Ok(own) => copies.push((own.to_owned(), contents.to_vec())),
            Err(_) if used.contains(&path) => copies.push((path, contents.to_vec())),
            Err(_) => {}
        }
    }
    Ok(copies)
}

/// Notes each file that the compiler asks for.
struct Watched {
    files: InMemory,
    read: RefCell<BTreeSet<PathBuf>>,
}

impl Files for Watched {
    fn read(&self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.read.borrow_mut().insert(self.identity(path));
        self.files.read(path, limit)
    }
}

/// All or none, so that a second try does not run into the remains of the first.
pub fn create_all(files: &[(PathBuf, Vec<u8>)]) -> Result<(), Problem> {
    let mut created = Vec::new();
    for (path, contents) in files {
        let mut create = || {
            std::fs::create_dir_all(folder_of(path))?;
            let mut file = std::fs::File::create_new(path)?;
            created.push(path);
            file.write_all(contents)
        };
        if let Err(error) = create() {
            for path in created {
                _ = std::fs::remove_file(path);
            }
            return Err(Problem::cannot_write(path, error));
        }
    }
    Ok(())
}

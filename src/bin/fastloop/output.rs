//! Files that a command writes. Each is refused before the work is done, and never written over a user's own.

use fastloop_host::{Disk, Files, folder_of};
use fastloop_session::Problem;
use fastloop_session::overwrite::{self, Output};
use std::path::Path;

/// A file that may be written, as far as could be told when this was made.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub path: &'a Path,
    output: Output<'a>,
}

impl<'a> Destination<'a> {
    pub fn new(path: &'a Path, output: Output<'a>) -> Result<Destination<'a>, Problem> {
        overwrite::check(path, output, &Disk)?;
        if !Disk.is_stream(path) {
            if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
                return Err(Problem::cannot_write(path, "the file is read-only"));
            }
            // Only making a file tells whether one can be made. This one has no name, and leaves no trace.
            tempfile::tempfile_in(folder_of(&Disk.identity(path)))
                .map_err(|error| Problem::cannot_write(path, error.kind()))?;
        }
        Ok(Destination { path, output })
    }

    /// Looks again first, as something may have been typed there during the work.
    pub fn write(self, contents: &[u8]) -> Result<(), Problem> {
        overwrite::check(self.path, self.output, &Disk)?;
        Disk.write(self.path, contents).map_err(|error| Problem::cannot_write(self.path, error))
    }
}

//! The names in an archive, as paths that cannot leave its folder.

use crate::{File, Refusal};
use std::collections::BTreeSet;

const LONGEST_NAME: usize = 512;
const LONGEST_QUOTED: usize = 80;

pub fn refuse(name: &str) -> Refusal {
    Refusal::BadName(name.chars().take(LONGEST_QUOTED).collect())
}

/// `None` for a folder, and for what systems and version control leave among a user's files.
pub fn tidy(name: &str) -> Result<Option<String>, Refusal> {
    // Windows PowerShell writes backslashes.
    let parts = Vec::from_iter(name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")));
    let is_bad = |part: &&str| *part == ".." || part.contains(|letter: char| letter == ':' || letter.is_control());
    if name.len() > LONGEST_NAME || name.starts_with(['/', '\\']) || parts.iter().any(is_bad) {
        return Err(refuse(name));
    }
    let is_clutter = |part: &&str| {
        part.starts_with("._") || matches!(*part, "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini" | ".git")
    };
    let is_file = !parts.is_empty() && !name.ends_with(['/', '\\']);
    Ok((is_file && !parts.iter().any(is_clutter)).then(|| parts.join("/")))
}

/// No two files may have one name, and none the name of a folder.
pub fn check_distinct(files: &[File]) -> Result<(), Refusal> {
    let mut names = BTreeSet::new();
    if let Some((name, _)) = files.iter().find(|(name, _)| !names.insert(name.as_str())) {
        return Err(Refusal::Twice(name.clone()));
    }
    let mut folders = files.iter().flat_map(|(name, _)| name.match_indices('/').map(|(at, _)| &name[..at]));
    match folders.find(|folder| names.contains(folder)) {
        Some(folder) => Err(Refusal::Twice(folder.to_owned())),
        None => Ok(()),
    }
}

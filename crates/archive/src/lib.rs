//! Internal to fastloop: files as one zip file, or as a link.
//!
//! What is unpacked may come from anybody, so it has limits, and its names stay inside one folder. This crate knows
//! nothing of the language, and touches no disk.

pub mod link;
mod names;
pub mod zip;

/// A file's path from the top of the archive, with `/` between folders, and its contents.
pub type File = (String, Vec<u8>);

/// The most that an archive may unpack to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub files: usize,
    pub bytes: u64,
}

/// Why nothing was unpacked, as a sentence and what to do.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("It is damaged, cut short or not a zip file. Get it again from where it came.")]
    Damaged,
    #[error("It is cut short or changed. Copy the whole link, or ask for the game as a zip file.")]
    BrokenLink,
    #[error("It is longer than the {} characters that a link may have.", link::LONGEST)]
    LongLink,
    #[error("It has a password, or is packed in an unusual way. Unpack it, and zip the folder again plainly.")]
    Unsupported,
    #[error("It holds more than {0} files. Leave out those that the game does not use.")]
    TooManyFiles(usize),
    #[error("It unpacks to more than {} MiB. Leave out the files that the game does not use.", .0 >> 20)]
    TooLarge(u64),
    #[error("The name {0:?} in it leads out of its folder, or cannot be a file's. Rename that file, or leave it out.")]
    BadName(String),
    #[error("It has two things called {0:?}. Rename one.")]
    Twice(String),
}

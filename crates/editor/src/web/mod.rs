//! What the editor does otherwise in a browser, where games are kept by name, and come and go as zip files and links.

pub mod built_in;
pub mod packing;

use crate::Form;
use crate::command::Command;
use std::path::PathBuf;

/// The web page that the editor is in.
pub trait Page {
    /// Hands a file to the user.
    fn download(&self, name: &str, contents: &[u8]);

    /// Offers the page's own address with this after `#`. `about` says what that holds.
    fn show_link(&self, fragment: &str, about: &str);
}

pub enum WebCommand {
    /// Opens a zip file, a Fusion project, a sheet or a game's folder that came from the user's computer.
    Bring(PathBuf),
    /// What follows `#` in a link.
    Follow(String),
    /// A game's folder.
    Delete(PathBuf),
    Export(Form),
}

impl From<WebCommand> for Command {
    fn from(command: WebCommand) -> Command {
        Command::Web(command)
    }
}

//! `bind EDITOR.wasm FOLDER` writes what the site needs beside its own scripts: `editor.js` and `editor_bg.wasm`, as
//! `wasm-bindgen --target web` does, and `library.zip`. Run it at the top of the repository.
//!
//! The `wasm-bindgen` program must have the very version of its library. This one gets that from `Cargo.lock`.

use fastloop_archive::{File, zip};
use std::error::Error;
use std::path::Path;
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

const LIBRARY: [&str; 4] = ["docs", "examples", "sheets", "templates"];
/// The tests of the movements, which the editor never shows.
const LEFT_OUT: &str = "sheets/checks";

fn main() -> Result<(), Box<dyn Error>> {
    let [input, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: bind EDITOR.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name("editor").web(true)?.remove_name_section(true).remove_producers_section(true);
    bindgen.generate(folder)?;
    Ok(std::fs::write(Path::new(folder).join("library.zip"), zip::pack(&library()?))?)
}

fn library() -> Result<Vec<File>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in LIBRARY.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.is_file() && !path.starts_with(LEFT_OUT) {
            files.push((path.to_string_lossy().replace('\\', "/"), std::fs::read(&path)?));
        }
    }
    Ok(files)
}

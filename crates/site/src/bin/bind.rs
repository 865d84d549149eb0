//! `bind EDITOR.wasm FOLDER` writes `editor.js` and `editor_bg.wasm`, as `wasm-bindgen --target web` does.
//!
//! That program must have the very version of the library. This one gets it from `Cargo.lock`, and builds far sooner.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [input, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: bind EDITOR.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(input).out_name("editor").web(true)?.remove_name_section(true).remove_producers_section(true);
    Ok(bindgen.generate(folder)?)
}

//! What the binary carries: these folders, and the web player if `FASTLOOP_PLAYER` names one built from this source.

use std::path::Path;

fn main() {
    for folder in ["sheets", "examples", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    println!("cargo::rerun-if-env-changed=FASTLOOP_PLAYER");
    let mut player = Vec::new();
    if let Some(path) = std::env::var("FASTLOOP_PLAYER").ok().filter(|path| !path.is_empty()) {
        println!("cargo::rerun-if-changed={path}");
        player = std::fs::read(&path).unwrap_or_else(|error| panic!("FASTLOOP_PLAYER: {path} cannot be read: {error}"));
        assert!(player.starts_with(b"\0asm"), "FASTLOOP_PLAYER: {path} is not WebAssembly");
    }
    let output = std::env::var_os("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&output).join("player.wasm"), player).expect("Cargo's folder can be written");
}

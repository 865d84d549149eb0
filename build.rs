//! What the binary carries: these folders, the web player if `FASTLOOP_PLAYER` names one built from this source, and
//! on Windows an icon and the size of its stack.

use std::env;
use std::path::Path;

/// As on Linux and macOS. The compiler recurses as deep as a sheet may nest, and Windows gives 1 MiB unless asked.
const STACK_BYTES: usize = 8 << 20;

fn main() {
    for folder in ["sheets", "examples", "templates", "docs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    take_in_player();
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_microsofts = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc");
        println!("cargo::rustc-link-arg-bins={}{STACK_BYTES}", if is_microsofts { "/STACK:" } else { "-Wl,--stack," });
        #[cfg(feature = "windowed")]
        take_in_icon();
    }
}

fn take_in_player() {
    println!("cargo::rerun-if-env-changed=FASTLOOP_PLAYER");
    let mut player = Vec::new();
    if let Some(path) = env::var("FASTLOOP_PLAYER").ok().filter(|path| !path.is_empty()) {
        println!("cargo::rerun-if-changed={path}");
        player = std::fs::read(&path).unwrap_or_else(|error| panic!("FASTLOOP_PLAYER: {path} cannot be read: {error}"));
        assert!(player.starts_with(b"\0asm"), "FASTLOOP_PLAYER: {path} is not WebAssembly");
    }
    let output = env::var_os("OUT_DIR").expect("Cargo sets it");
    std::fs::write(Path::new(&output).join("player.wasm"), player).expect("Cargo's folder can be written");
}

/// Only for the download, as it takes a resource compiler.
#[cfg(feature = "windowed")]
fn take_in_icon() {
    const ICON: &str = "src/bin/fastloop/icon/icon.ico";
    println!("cargo::rerun-if-changed={ICON}");
    winresource::WindowsResource::new().set_icon(ICON).compile().expect("the icon needs windres or rc.exe");
}

//! All that Cargo needs to build the player, with no checkout at hand.

use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::Xxh3;

/// The file that building [`files`] gives.
pub const PRODUCT: &str = "fastloop_player.wasm";

/// With it, the crates are those that `Cargo.lock` knows.
const VERSION: &str = env!("CARGO_PKG_VERSION");

static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Each crate with its dependencies. Their own manifests will not do, as packaging rewrites them.
static CRATES: [(&str, &Dir<'_>, &[&str]); 5] = [
    ("program", &fastloop_program::SOURCE, &["index_vec", "serde", "smallvec"]),
    (
        "runtime",
        &fastloop_runtime::SOURCE,
        &["fastloop-program", "indexmap", "itoa", "libm", "rustc-hash", "thiserror", "triomphe"],
    ),
    (
        "render",
        &fastloop_render::SOURCE,
        &[
            "fastloop-program",
            "fastloop-runtime",
            "embedded-graphics",
            "harfrust",
            "rustc-hash",
            "skrifa",
            "unicode-bidi",
            "unicode-linebreak",
            "unicode-script",
            "zeno",
        ],
    ),
    ("assets", &fastloop_assets::SOUND_SOURCE, &["symphonia"]),
    ("player", &SOURCE, &["fastloop-assets", "fastloop-program", "fastloop-render", "fastloop-runtime", "postcard"]),
];

const WORKSPACE: &str = r#"[workspace]
members = ["player"]
resolver = "3"

[workspace.dependencies]
fastloop-assets.path = "assets"
fastloop-program.path = "program"
fastloop-render.path = "render"
fastloop-runtime.path = "runtime"
embedded-graphics = "0.8"
harfrust = "0.15"
index_vec = { version = "0.1", features = ["serde"] }
indexmap = "2"
itoa = "1"
libm = "0.2"
postcard = { version = "1", default-features = false, features = ["alloc"] }
rustc-hash = "2"
serde = { version = "1", features = ["derive", "rc"] }
skrifa = "0.49"
smallvec = { version = "1", features = ["serde", "union"] }
symphonia = { version = "0.6", default-features = false, features = ["adpcm", "flac", "id3v2", "mp3", "ogg", "pcm", "vorbis", "wav"] }
thiserror = "2"
triomphe = { version = "0.1", default-features = false, features = ["std"] }
unicode-bidi = "0.3"
unicode-linebreak = "0.1"
unicode-script = "0.5"
zeno = "0.3"

[profile.release]
lto = true
panic = "abort"
strip = true

# Words are set once and kept, so these can be small rather than quick.
[profile.release.package]
harfrust.opt-level = "s"
read-fonts.opt-level = "s"
skrifa.opt-level = "s"
"#;

/// A Cargo workspace, as relative paths with their contents.
pub fn files() -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = vec![("Cargo.toml".into(), WORKSPACE.into())];
    for (name, source, dependencies) in CRATES {
        let kind = if name == "player" { "cdylib" } else { "lib" };
        let dependencies: String = dependencies.iter().map(|name| format!("{name}.workspace = true\n")).collect();
        let manifest = format!(
            "[package]\nname = \"fastloop-{name}\"\nversion = \"{VERSION}\"\nedition = \"2024\"\n\n\
             [lib]\ncrate-type = [\"{kind}\"]\n\n[features]\npage = []\n\n[dependencies]\n{dependencies}"
        );
        files.push((Path::new(name).join("Cargo.toml"), manifest.into()));
        let mut folder = Path::new(name).join("src");
        // A program holds its pictures and maps decoded, so of that crate the player needs only one module.
        if name == "assets" {
            files.push((folder.join("lib.rs"), "pub mod sound;\n".into()));
            folder.push("sound");
        }
        collect(&folder, source, &mut files);
    }
    files
}

fn collect(folder: &Path, source: &Dir<'_>, files: &mut Vec<(PathBuf, Vec<u8>)>) {
    for entry in source.entries() {
        match entry {
            DirEntry::Dir(inner) => collect(folder, inner, files),
            DirEntry::File(file) => files.push((folder.join(file.path()), file.contents().into())),
        }
    }
}

/// Changes whenever the format of a program, or the way that one runs or is drawn, may have.
pub fn fingerprint() -> String {
    let mut hash = Xxh3::new();
    for (_, contents) in files() {
        hash.update(&contents);
    }
    format!("{VERSION}-{:016x}", hash.digest())
}

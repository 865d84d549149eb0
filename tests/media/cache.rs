//! A compiler that is kept decodes only what has changed.

use crate::blues;
use fastloop_compiler::{Compiler, compile};
use fastloop_host::{Disk, Files, InMemory};
use std::path::Path;

const SHEET: &str = "object \"A\"\nanimation \"Go\" from \"a.png\"\nend object\nlevel \"L\"\nmap \"a.tmx\"\nend level\n\
                     + always\n- play sound \"a.ogg\"\n";
const MAP: &str = r#"<map width="2" height="1" tilewidth="1" tileheight="1"><tileset firstgid="1" source="t.tsx"/>
    <layer name="A" width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
const TILESET: &str = r#"<tileset name="t" tilewidth="1" tileheight="1"><image source="t.png"/></tileset>"#;

/// How many things it had to decode or draw. The result is the same as that of a new compiler.
#[track_caller]
fn misses(compiler: &mut Compiler, sheet: &Path, files: &dyn Files) -> u64 {
    let before = compiler.assets().misses();
    let kept = compiler.compile(sheet, files).unwrap();
    let fresh = compile(sheet, files).unwrap();
    assert!(kept.program == fresh.program && kept.diagnostics == fresh.diagnostics && kept.assets == fresh.assets);
    compiler.assets().misses() - before
}

#[test]
fn only_a_changed_file_and_what_is_cut_from_it_are_decoded_again() {
    let files = InMemory::default()
        .with("game.sheet", SHEET)
        .with("a.png", blues(3, &[1, 2, 3]))
        .with("t.png", blues(2, &[4, 5]))
        .with("a.tmx", MAP)
        .with("t.tsx", TILESET)
        .with("a.ogg", include_bytes!("sounds/tiny.ogg"));
    let mut compiler = Compiler::default();
    let mut misses_with = |name: &str, contents: Vec<u8>| {
        misses(&mut compiler, Path::new("game.sheet"), &files.clone().with(name, contents))
    };
    // Five files, three frames and two tiles.
    assert_eq!(misses_with("game.sheet", SHEET.into()), 10);
    assert_eq!(misses_with("game.sheet", format!("global n\n{SHEET}").into()), 0);
    assert_eq!(misses_with("t.png", blues(2, &[6, 7])), 3);
    assert_eq!(misses_with("a.tmx", MAP.replace("1,2", "2,1").into()), 1);
    assert_eq!(misses_with("a.png", b"damaged".into()), 1);
    assert_eq!(misses_with("a.png", b"damaged".into()), 0);
    assert_eq!(misses_with("game.sheet", SHEET.into()), 0);
}

#[test]
fn a_file_that_is_saved_again_at_once_with_the_same_length_is_read_again() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("game.sheet");
    std::fs::write(&sheet, "level \"L\"\nmap \"a.tmx\"\nend level").unwrap();
    let mut compiler = Compiler::default();
    let mut saved_at = None;
    for width in 1..=3 {
        let map = folder.path().join("a.tmx");
        std::fs::write(&map, format!(r#"<map width="{width}" height="1" tilewidth="1" tileheight="1"/>"#)).unwrap();
        // As on a disk that keeps the time only to the second or two.
        let file = std::fs::File::options().write(true).open(&map).unwrap();
        file.set_modified(*saved_at.get_or_insert(std::time::SystemTime::now())).unwrap();
        assert_eq!(misses(&mut compiler, &sheet, &Disk), 1);
    }
}

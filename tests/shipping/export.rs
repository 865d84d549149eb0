use crate::{fails_with, fastloop, printed};
use fastloop_archive::zip;
use std::fs;
use std::path::Path;

const EXPORT: [&str; 4] = ["export", "game.sheet", "-o", "web"];
const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

fn game(sheet: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sheet"), sheet).unwrap();
    folder
}

fn put_player(folder: &Path, name: &str, contents: &[u8]) {
    fs::create_dir_all(folder.join("data/players")).unwrap();
    fs::write(folder.join(format!("data/players/{name}.wasm")), contents).unwrap();
}

#[test]
fn without_the_right_player_it_names_the_command_and_writes_nothing() {
    let folder = game("");
    let folder = folder.path();
    fails_with(fastloop(folder, &EXPORT), 1, "not built yet\n  = help: Run `fastloop build-player`");
    put_player(folder, "0.0.1-0123456789abcdef", EMPTY_MODULE);
    fails_with(fastloop(folder, &EXPORT), 1, "another version");
    put_player(folder, &fastloop_player::source::fingerprint(), b"");
    fails_with(fastloop(folder, &EXPORT), 1, "damaged");
    assert!(!folder.join("web").exists());
}

#[test]
fn it_replaces_only_its_own_untouched_page() {
    let folder = game("title \"One\"");
    let (folder, page) = (folder.path(), &folder.path().join("web/index.html"));
    put_player(folder, &fastloop_player::source::fingerprint(), EMPTY_MODULE);
    fastloop(folder, &EXPORT).success();
    fs::write(folder.join("web/notes.txt"), "mine").unwrap();
    fs::write(page, fs::read_to_string(page).unwrap().replace('\n', "\r\n")).unwrap();
    fs::write(folder.join("game.sheet"), "title \"Two\"").unwrap();
    fastloop(folder, &EXPORT).success();
    let exported = fs::read_to_string(page).unwrap();
    assert!(exported.contains("<title>Two</title>"));
    assert_eq!(fs::read_to_string(folder.join("web/notes.txt")).unwrap(), "mine");

    for theirs in [exported.replace("Play again", "Encore"), exported + "<p>By me</p>", "<p>My site</p>".into()] {
        fs::write(page, &theirs).unwrap();
        fails_with(fastloop(folder, &EXPORT), 1, "is there already");
        assert_eq!(fs::read_to_string(page).unwrap(), theirs);
    }
}

#[test]
fn a_title_stays_text() {
    let folder = game("title \"</title></script><script>evil() @@game@@\"");
    put_player(folder.path(), &fastloop_player::source::fingerprint(), EMPTY_MODULE);
    fastloop(folder.path(), &EXPORT).success();
    let page = fs::read_to_string(folder.path().join("web/index.html")).unwrap();
    assert!(page.contains("<title>&lt;/title>&lt;/script>&lt;script>evil() @@game@@</title>"));
    assert!(!page.contains("<script>evil"));
}

#[test]
fn the_carried_source_has_each_dependency_of_its_crates() {
    let files = fastloop_player::source::files();
    let manifests = files.iter().filter(|(path, _)| path.ends_with("Cargo.toml") && path.components().count() == 2);
    let dependencies = |manifest: &str| {
        let lines = manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1);
        let names = lines.take_while(|line| !line.starts_with('[')).filter_map(|line| line.split_once(['.', ' ']));
        let mut names: Vec<_> =
            names.map(|(name, _)| name.to_owned()).filter(|name| !["include_dir", "#"].contains(&&**name)).collect();
        names.sort();
        names
    };
    assert_eq!(manifests.clone().count(), 5);
    for (path, carried) in manifests {
        let real = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").join(path)).unwrap();
        if path.starts_with("assets") {
            // Only its sound is carried, which must read the same formats.
            let decoder = real.lines().find(|line| line.starts_with("symphonia")).unwrap();
            assert!(String::from_utf8_lossy(&files[0].1).lines().any(|line| line == decoder));
            continue;
        }
        assert_eq!(dependencies(&String::from_utf8_lossy(carried)), dependencies(&real), "{}", path.display());
    }
}

#[test]
fn a_zip_holds_the_page_at_its_top_and_replaces_only_such_a_zip() {
    let folder = game("title \"Fox: The Return!\"");
    let (folder, archive) = (folder.path(), &folder.path().join("web/fox-the-return.zip"));
    let export_zip = || fastloop(folder, &[&EXPORT[..], &["--zip"]].concat());
    put_player(folder, &fastloop_player::source::fingerprint(), EMPTY_MODULE);
    fastloop(folder, &EXPORT).success();
    export_zip().success();
    export_zip().success();
    let mut files = zip::unpack(&fs::read(archive).unwrap(), zip::LIMITS).unwrap();
    assert!(files == [("index.html".to_owned(), fs::read(folder.join("web/index.html")).unwrap())]);

    files.push(("notes.txt".to_owned(), b"mine".to_vec()));
    fs::write(archive, zip::pack(&files)).unwrap();
    fails_with(export_zip(), 1, "is there already");
}

#[test]
fn a_title_names_a_file_that_any_system_allows() {
    for (title, name) in
        [("", "game"), ("../..", "game"), ("NUL", "nul-game"), ("com1", "com1-game"), ("Éclair 2", "éclair-2")]
    {
        let folder = game(&format!("title \"{title}\""));
        put_player(folder.path(), &fastloop_player::source::fingerprint(), EMPTY_MODULE);
        fastloop(folder.path(), &[&EXPORT[..], &["--zip"]].concat()).success();
        assert!(folder.path().join(format!("web/{name}.zip")).is_file(), "{title}");
    }
}

#[test]
fn a_desktop_export_is_one_program_that_holds_the_game_and_needs_no_player() {
    let folder = game("title \"One\"");
    let (folder, program) = (folder.path(), &folder.path().join(format!("web/one{}", std::env::consts::EXE_SUFFIX)));
    let export_program = || fastloop(folder, &[&EXPORT[..], &["--desktop"]].concat());
    let ask_for_help = || assert_cmd::Command::new(program).arg("--help").assert();
    export_program().success();
    assert_eq!(fs::read_dir(folder.join("web")).unwrap().count(), 1);
    assert!(printed(ask_for_help()).starts_with("A game made with fastloop"));

    let mut damaged = fs::read(program).unwrap();
    let in_the_game = damaged.len() - 40;
    damaged[in_the_game] ^= 0xff;
    // Not through a file of this process, which another test's child could inherit and keep busy.
    fs::write(folder.join("damaged"), damaged).unwrap();
    if cfg!(unix) {
        assert_cmd::Command::new("cp").arg(folder.join("damaged")).arg(program).assert().success();
        fails_with(ask_for_help(), 1, "is damaged");
    }
    export_program().success();

    fs::write(program, "mine").unwrap();
    fails_with(export_program(), 1, "is there already");
}

#[test]
fn a_game_alone_on_the_command_line_is_opened_in_the_editor() {
    let folder = game("");
    fs::create_dir(folder.path().join("empty")).unwrap();
    fails_with(fastloop(folder.path(), &["empty"]), 1, "game.sheet");
    fails_with(fastloop(folder.path(), &["tset"]), 2, "test");
}

//! Reading, refusing, and names that are hostile or odd.

use crate::*;
use fastloop_import::mfa;
use fastloop_testkit::mfa::{Body, Object, Picture, Row};

const WAV: &[u8] =
    b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x08\0\0\0\0\0\0\0\0\0\0\0";

/// It has something of every part of the file.
fn varied() -> Project {
    let mut project = Project::sample();
    project.globals.push(("Café".into(), 7));
    project.sounds.push(("beep".into(), WAV.into()));
    project.extensions.push("platform.mfx".into());
    let mut guard = project.active("Guard", (5, 3)).on_path(&[[8, 40, 0]], [1, 0, 1]).with_value("health", 2);
    guard.qualifier = Some(3);
    guard
        .behaviour
        .push(Row::new([always()], [step(2, 32, [Parameter::Short(50, 0), Parameter::number("g0 / 2")]).of(1)]));
    let guard = project.place(guard, 20, 30);
    project.place(Object::new("Floor", Body::Quick(1, (640, 20))), 0, 460);
    project.place(Object::new("Note", Body::Text(vec!["One\r\ntwo".into()])), 5, 5);
    project.place(Object::new("Bar", Body::Counter([5, 0, 10, 3])), 5, 50);
    project.place(Object::new("Engine", Body::Extension(32, vec![b'1'; 154])), 0, 0);
    project.last_frame().events.push(Row::comment(1, "A remark"));
    project.event([step(-1, -10, [Parameter::Group(1, "Rules".into(), false)])], []);
    project.event([collides(0, guard)], [step(-2, 0, [Parameter::Sound("beep".into())]), act(0, 9)]);
    project.event([step(-1, -11, [])], []);
    project.global_events.push(Row::new([on_key('N')], [step(-3, 0, [])]));
    project.next_frame("End");
    project
}

fn refusal(file: &[u8]) -> String {
    import_project(file).unwrap_err().message
}

#[test]
fn both_forms_of_the_file_give_the_same_game_each_time() {
    let (new, old) = (imported(&varied()), imported(&Project { is_unicode: false, ..varied() }));
    assert_eq!(new.sheet, old.sheet);
    assert_eq!(new.files, old.files);
    assert!(new.sheet.contains("global Café = 7\n") && new.sheet.contains("// A remark\n"), "{}", new.sheet);
    assert_eq!((new.events, new.events_whole), (5, 4));
}

#[test]
fn a_picture_of_odd_width_keeps_its_colours_and_its_hole() {
    for is_unicode in [true, false] {
        let mut project = Project { is_unicode, ..Project::new() };
        project.picture(Picture { size: (3, 2), colour: [1, 2, 3], ..Picture::default() });
        let bytes = project.bytes();
        let pixels = mfa::read(&bytes).unwrap().pictures[&0].pixels(&[]).unwrap();
        let expected =
            [[1, 2, 3, 255], [255, 0, 255, 0], [1, 2, 3, 255], [1, 2, 3, 255], [1, 2, 3, 255], [1, 2, 3, 255]];
        assert_eq!(pixels.into_raw(), expected.as_flattened());
    }
}

#[test]
fn a_file_cut_off_anywhere_is_refused_as_that() {
    let bytes = varied().bytes();
    for length in 4..bytes.len() {
        let message = mfa::read(&bytes[..length]).unwrap_err().message;
        assert!(message.contains("cut off"), "{length}: {message}");
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    assert!(refusal(b"MZ\x90\0 and so on").contains("built game"));
    assert!(refusal(b"PAMU\x02\x03").contains("built game"));
    assert!(refusal(b"CnC2U\0").contains("older"));
    assert!(refusal(b"MMF2\x03\0\0\0").contains("older"));
    assert!(refusal(b"MFU2\x08\0\0\0").contains("newer"));
    assert!(refusal(b"").contains("no Fusion project"));
}

#[test]
fn pictures_that_claim_too_much_are_refused_before_any_is_unpacked() {
    let mut project = Project::new();
    project.active("Vast", (1234, 2));
    let mut bytes = project.bytes();
    let size = [1234u16.to_le_bytes(), 2u16.to_le_bytes()].concat();
    let at = bytes.windows(4).position(|four| four == size).unwrap();
    bytes[at..at + 4].fill(0x7f);
    assert!(refusal(&bytes).contains("512 MiB"));
}

#[test]
fn groups_nested_without_end_are_refused() {
    let mut project = Project::new();
    (0..200).for_each(|id| project.event([step(-1, -10, [Parameter::Group(id, "Deep".into(), false)])], []));
    assert!(refusal(&project.bytes()).contains("inside one another"));
}

#[test]
fn names_stay_text_and_never_become_paths() {
    let names = [
        "../../out",
        "C:\\out",
        "/etc/x",
        "a\"\n+ always\n- end game",
        "“q” `t` // c",
        "",
        "con",
        "Fusion Mover",
        "self",
    ];
    let mut project = Project { title: names[3].into(), ..Project::new() };
    for (index, name) in (0..).zip(names) {
        project.globals.push((name.into(), 1));
        project.sounds.push((name.into(), WAV.into()));
        let object = project.active(name, (4, 4)).with_value(name, 1);
        let object = project.place(object, 0, 0);
        project.last_frame().events.push(Row::comment(index, &format!("NOT IMPORTED (play): {name}: {name}")));
        let sum = set_global(index, &format!("g{index} + @{object}.16.0"));
        project.event([at_start()], [sum, step(-2, 0, [Parameter::Sound(name.into())])]);
    }
    let game = plays(&project, "wait 2\nexpect `../../out` = 2 and my self = 2\nnever game has ended\nwait 1");
    assert_eq!(game.files.len(), 2 * names.len());
    for (path, _) in &game.files {
        let (folder, file) = path.split_once('/').unwrap();
        let (stem, _) = file.split_once('.').unwrap();
        assert!(["art", "sounds"].contains(&folder) && stem.ends_with(|last: char| last.is_ascii_digit()), "{path}");
        assert!(stem.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)), "{path}");
    }
}

/// `FASTLOOP_PROJECTS=100000` makes it a long hunt.
#[test]
fn any_damaged_project_is_refused_or_compiles() {
    let count = std::env::var("FASTLOOP_PROJECTS").map_or(120, |count| count.parse().unwrap());
    let originals = [varied().bytes(), Project { is_unicode: false, ..varied() }.bytes()];
    let mut opened = 0;
    for seed in 0..count {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = originals[seed as usize % 2].clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..bytes.len());
            bytes[at] = [0, 1, 2, 0x7f, 0x80, 0xff, bytes[at].wrapping_add(1), random.u8(..)][random.usize(..8)];
        }
        if let Ok(game) = import_project(&bytes) {
            let compiled = compile(Path::new(GAME_SHEET), &game.in_memory()).unwrap();
            let errors = Problem::all(compiled.diagnostics.clone(), &compiled.sources);
            assert!(compiled.program.is_some(), "seed {seed}: {}", errors.unwrap());
            opened += 1;
        }
    }
    assert!(opened > count / 10 && opened < count, "{opened}");
}

#[test]
fn each_of_the_sheets_stands_alone_with_no_warning() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../sheets/fusion");
    let mut paths = Vec::from_iter(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension() == Some("sheet".as_ref()));
    assert!(paths.len() > 10);
    let add = |files: fastloop_host::InMemory, path: &std::path::PathBuf| {
        files.with(path.file_name().unwrap(), std::fs::read(path).unwrap())
    };
    let files = paths.iter().fold(Default::default(), add);
    for path in &paths {
        let files = files.clone().with(GAME_SHEET, format!("include {:?}", path.file_name().unwrap()));
        let compiled = compile(Path::new(GAME_SHEET), &files).unwrap();
        let problems = Analysis::of(&compiled).diagnostics();
        if let Some(problems) = Problem::all(problems, &compiled.sources) {
            panic!("{}\n{problems}", path.display());
        }
    }
}

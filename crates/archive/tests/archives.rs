//! Zip files and links: what goes in comes out, and nothing comes out that should not.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use fastloop_archive::link::{self, Link};
use fastloop_archive::zip::{LIMITS, pack, unpack};
use fastloop_archive::{File, Limits, Refusal};
use std::io::{Cursor, Read};

fn named(names: &[&str]) -> Vec<File> {
    names.iter().map(|&name| (name.to_owned(), b"title \"A game\"\n".repeat(9))).collect()
}

fn noise(bytes: usize) -> Vec<File> {
    let mut random = fastrand::Rng::with_seed(1);
    vec![("noise.png".into(), (0..bytes).map(|_| random.u8(..)).collect())]
}

fn link_of(archive: &[u8]) -> String {
    let mut deflated = Vec::new();
    flate2::read::DeflateEncoder::new(archive, flate2::Compression::default()).read_to_end(&mut deflated).unwrap();
    format!("game={}", BASE64_URL_SAFE_NO_PAD.encode(deflated))
}

#[test]
fn files_come_back_as_they_went_in() {
    let files =
        [named(&["Größe/game.sheet", "Größe/art/猫.png"]), noise(3000), vec![("empty".into(), vec![])]].concat();
    assert_eq!(unpack(&pack(&files), LIMITS).as_ref(), Ok(&files));
    for (frame, step) in [(None, None), (Some(0), None), (Some(120), Some(7))] {
        let link = Link { files: files.clone(), frame, step };
        let text = link.write().unwrap();
        for text in [format!("{text})."), format!("{text}&from=forum"), text] {
            assert_eq!(Link::read(&text).as_ref(), Ok(&link));
        }
    }
}

#[test]
fn a_zip_as_systems_make_it_gives_only_the_users_files() {
    let names = ["a/", "./a/game.sheet", "a\\art\\b.png", "__MACOSX/a/._game.sheet", "a/.DS_Store", "a/.git/HEAD"];
    assert_eq!(unpack(&pack(&named(&names)), LIMITS), Ok(named(&["a/game.sheet", "a/art/b.png"])));
}

#[test]
fn no_name_leaves_the_folder() {
    for name in ["../x", "a/../../x", "a\\..\\..\\x", "/settings/editor.json", "\\x", "C:\\x", "C:x", "a\nb", "a/.."] {
        let archive = pack(&named(&["game.sheet", name]));
        assert_eq!(unpack(&archive, LIMITS), Err(Refusal::BadName(name.into())));
        assert_eq!(Link::read(&link_of(&archive)), Err(Refusal::BadName(name.into())));
    }
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("art", "../other", zip::write::SimpleFileOptions::default()).unwrap();
    assert_eq!(unpack(&writer.finish().unwrap().into_inner(), LIMITS), Err(Refusal::BadName("art".into())));
}

#[test]
fn no_file_takes_anothers_place() {
    assert_eq!(unpack(&pack(&named(&["a/b", "a\\b"])), LIMITS), Err(Refusal::Twice("a/b".into())));
    assert_eq!(unpack(&pack(&named(&["a/b/c", "a/b"])), LIMITS), Err(Refusal::Twice("a/b".into())));
}

#[test]
fn limits_are_met_exactly() {
    let files = named(&["a", "b"]);
    let (archive, bytes) = (pack(&files), 2 * files[0].1.len() as u64);
    assert_eq!(unpack(&archive, Limits { files: 2, bytes }), Ok(files));
    assert_eq!(unpack(&archive, Limits { files: 1, bytes }), Err(Refusal::TooManyFiles(1)));
    assert_eq!(unpack(&archive, Limits { files: 2, bytes: bytes - 1 }), Err(Refusal::TooLarge(bytes - 1)));
}

#[test]
fn a_file_that_is_larger_than_it_says_is_refused() {
    let mut archive = pack(&[("a".into(), vec![0; 70_000])]);
    let stated = Vec::from_iter((0..archive.len()).filter(|&at| archive[at..].starts_with(&70_000u32.to_le_bytes())));
    assert_eq!(stated.len(), 2);
    for at in stated {
        archive[at..at + 4].copy_from_slice(&10u32.to_le_bytes());
    }
    assert_eq!(unpack(&archive, Limits { files: 1, bytes: 100 }), Err(Refusal::Damaged));
}

#[test]
fn a_link_has_limits_both_ways() {
    let too_large = Some(Refusal::TooLarge(link::LIMITS.bytes));
    let zeros = vec![("a".to_owned(), vec![0; link::LIMITS.bytes as usize + 1])];
    assert_eq!(Link::read(&link_of(&zeros[0].1)).err(), too_large);
    assert_eq!(Link::read(&link_of(&pack(&zeros))).err(), too_large);
    assert_eq!(Link { files: zeros, ..Link::default() }.write().err(), too_large);
    assert_eq!(Link { files: noise(link::LONGEST), ..Link::default() }.write(), Err(Refusal::LongLink));
}

#[test]
fn damage_never_gives_other_contents() {
    let files = named(&["game.sheet"]);
    let text = Link { files: files.clone(), ..Link::default() }.write().unwrap();
    for end in 0..text.len() - 4 {
        assert_eq!(Link::read(&text[..end]), Err(Refusal::BrokenLink), "cut at {end}");
    }
    let archive = pack(&files);
    for at in 0..archive.len() {
        let mut damaged = archive.clone();
        damaged[at] ^= 0x55;
        for (_, contents) in unpack(&damaged, LIMITS).unwrap_or_default() {
            assert_eq!(contents, files[0].1, "changed at {at}");
        }
    }
}

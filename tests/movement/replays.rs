//! Every replay passes, and each feature's replay fails once the feature is taken out of its sheet.

use fastloop_host::{Disk, InMemory};
use fastloop_session::{Options, Session};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The sheet, the replay, some of the sheet's text, and what to put there to take the feature out.
const FEATURES: &[(&str, &str, &str, &str)] = &[
    ("platformer", "acceleration", "acceleration = 5", "acceleration = 20"),
    ("platformer", "acceleration", "braking = 5", "braking = 20"),
    ("platformer", "variable-jump", "hop speed = 18", "hop speed = 54"),
    ("platformer", "extra-jumps", "< platformer extra jumps(\"Platformer\")", "< 0"),
    ("platformer", "grace-time", "grace time = 6", "grace time = 5"),
    ("platformer", "grace-time-ends", "grace time = 6", "grace time = 7"),
    ("platformer", "jump-buffer", "buffer time = 6", "buffer time = 5"),
    ("platformer", "jump-buffer", "buffer time = 6", "buffer time = 7"),
    ("platformer", "slopes", "+++ repeat platformer step height(\"Platformer\")", "+++ repeat 0"),
    ("platformer", "slopes", "call \"platformer: keep to the ground\"\n    //", "do nothing\n    //"),
    ("platformer", "one-way", " platformer dropping(\"Platformer\") = 0", " never"),
    ("platformer", "one-way", "- call \"platformer: ladders and drops\"", "- do nothing"),
    ("platformer", "drop-beside-a-slope", "- call \"platformer: ladders and drops\"", "- do nothing"),
    ("platformer", "sloping-platform", "\"Platformer\" is standing on platform at offset way, -1", "never"),
    ("platformer", "ladder", "on ladder(\"Platformer\") to 1", "on ladder(\"Platformer\") to 0"),
    ("platformer", "ride-sideways", "- call \"platformer: ride\"", "- do nothing"),
    ("platformer", "ride-up-and-down", "- call \"platformer: ride\"", "- do nothing"),
    ("platformer", "lift-under-a-ceiling", "+ \"Platformer\" is clear of backdrop at offset 0, -1\n", ""),
    ("platformer", "corner-slip", "corner slip = 4", "corner slip = 0"),
    ("platformer", "crowd", "+ for each \"Platformer\"", "+ always"),
    ("platformer", "unstuck", "- call \"platformer: get unstuck\"", "- do nothing"),
    ("top-down", "eight-ways", " * 7 / 10", ""),
    ("top-down", "slide", "is clear of backdrop at offset dx, dy", "is clear of backdrop at offset 1, 1"),
    ("top-down", "slanted-wall", "corner slip = 3", "corner slip = 0"),
    ("top-down", "corner", "corner slip = 3", "corner slip = 2"),
    ("top-down", "crowd", "+ for each \"Top Down\"", "+ always"),
    ("bounce", "walls", "call \"bounce: off\" with 0 - dx, 0 - dy", "do nothing"),
    ("bounce", "slope", "with 0 - dy - dx, 0 - dx - dy", "with 0 - dx, 0 - dy"),
    ("bounce", "gravity", "+ bounce gravity(\"Bouncer\") > 0", "+ never"),
    ("bounce", "springiness", "100 + bounce springiness(\"Bouncer\")", "200"),
    ("path", "there-and-back", "path pause = 20", "path pause = 0"),
    ("path", "there-and-back", "to 0 - path direction(\"Path Follower\")", "to 1"),
    ("path", "slanted", "0, 0, path across(\"Path Follower\")", "0, 0, 0"),
    ("camera", "follow", "slack X = 16", "slack X = 0"),
    ("camera", "follow", "catch up = 15", "catch up = 100"),
    ("camera", "follow", "run this event once", "never"),
    ("camera", "two-targets", "with highest", "with lowest"),
];

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

#[test]
fn every_replay_passes() {
    for folder in ["examples", "sheets"] {
        let replays = files_in(folder, "replay");
        assert!(!replays.is_empty());
        for replay in replays {
            if let Err(problem) = Session::open(&replay, &Options::default(), &Disk).and_then(|session| session.test())
            {
                panic!("{problem}");
            }
        }
    }
}

#[test]
fn each_replay_fails_without_its_feature() {
    let paths = [files_in("sheets", "sheet"), files_in("sheets", "replay")].concat();
    for (sheet, replay, feature, without) in FEATURES {
        let changed = Path::new("sheets").join(format!("{sheet}.sheet"));
        let files = paths.iter().fold(InMemory::default(), |files, path| {
            let mut text = read_to_string(path).unwrap();
            if *path == changed {
                assert!(text.contains(feature), "{sheet}.sheet no longer has: {feature}");
                text = text.replace(feature, without);
            }
            files.with(path, text)
        });
        let path = Path::new("sheets/checks").join(sheet).join(format!("{replay}.replay"));
        let session = Session::open(&path, &Options::default(), &files).unwrap_or_else(|problem| panic!("{problem}"));
        assert!(session.test().is_err(), "{} passes without: {feature}", path.display());
    }
}

//! Every replay passes, and each feature's replay fails once the feature is taken out of its sheet.

use fastloop_host::{Disk, InMemory};
use fastloop_session::{Options, Session};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The sheet, the replay with any folder other than the sheet's, some of the sheet's text, and what to put there to take the feature out.
const FEATURES: &[(&str, &str, &str, &str)] = &[
    ("platformer", "acceleration", "acceleration = 5", "acceleration = 20"),
    ("platformer", "acceleration", "braking = 5", "braking = 20"),
    ("platformer", "variable-jump", "hop speed = 18", "hop speed = 54"),
    ("platformer", "extra-jumps", "< platformer extra jumps", "< 0"),
    ("platformer", "grace-time", "grace time = 6", "grace time = 5"),
    ("platformer", "grace-time-ends", "grace time = 6", "grace time = 7"),
    ("platformer", "jump-buffer", "buffer time = 6", "buffer time = 5"),
    ("platformer", "jump-buffer", "buffer time = 6", "buffer time = 7"),
    ("platformer", "slopes", "step height = 2", "step height = 0"),
    ("platformer", "slopes", "- call \"platformer: keep to the ground\"", "- do nothing"),
    ("platformer", "one-way", "+ self is on a one way top", "+ never"),
    ("platformer", "one-way", "- call \"platformer: ladders and drops\"", "- do nothing"),
    (
        "platformer",
        "drop-beside-a-slope",
        "-- move self 0 along, 1 down\n        -- set platformer Y",
        "-- set platformer Y",
    ),
    ("platformer", "sloping-platform", "+ platformer dropping + platformer on ladder = 0", "+ never"),
    (
        "platformer",
        "hop-up-a-one-way-slope",
        "+ platformer dropping + platformer on ladder = 0",
        "+ platformer on ground = 1",
    ),
    ("platformer", "ladder", "on ladder to 1", "on ladder to 0"),
    ("platformer", "corner-slip", "corner slip = 4", "corner slip = 0"),
    ("platformer", "unstuck", "    - get self unstuck\n    - call", "    - call"),
    ("platformer", "wall-slide", "++ platformer wall slide speed > 0", "++ never"),
    ("platformer", "wall-jump", "wall jump time = 10", "wall jump time = 0"),
    ("platformer", "ledge-grab", "++ platformer ledge grab = 1", "++ never"),
    ("platformer", "dash", "air dashes = 1", "air dashes = 2"),
    ("platformer", "lift-momentum", "0, platformer drift, 0)", "0, 0, 0)"),
    ("platformer", "gravity-directions", "round(cos(platformer gravity direction))", "0"),
    ("platformer", "every-tenth", "++ abs(platformer Y remainder) > 10", "++ never"),
    ("platformer", "bounce", "-abs(speed)", "-abs(speed) / 2"),
    ("platformer", "looks", "faces = 1 //", "faces = 0 //"),
    ("platformer", "looks", "animates = 1 //", "animates = 0 //"),
    ("bodies", "platformer/ride-sideways", "-- bring the riders along", "-- do nothing"),
    ("bodies", "platformer/lift-under-a-ceiling", "+ dx * body down X(", "+ never\n+ dx * body down X("),
    ("bodies", "platformer/ride-up-and-down", "-- bring the riders along", "-- do nothing"),
    ("bodies", "platformer/stack", "+ after all other events", "+ never"),
    ("bodies", "platformer/stack", "holds every solid object", ""),
    ("bodies", "platformer/piston", "to 1\nend action", "to 0\nend action"),
    ("bodies", "reports/wrapping-lift", "> 32", "> 3200"),
    ("bodies", "reports/rider-placed-on-rising-lift", "+ start of level", "+ never"),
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
        let folder = if replay.contains('/') { "" } else { sheet };
        let path = Path::new("sheets/checks").join(folder).join(format!("{replay}.replay"));
        let session = Session::open(&path, &Options::default(), &files).unwrap_or_else(|problem| panic!("{problem}"));
        assert!(session.test().is_err(), "{} passes without: {feature}", path.display());
    }
}

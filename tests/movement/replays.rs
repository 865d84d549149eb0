//! Every replay passes, and each feature's replay fails once the feature is taken out of its sheet.

use fastloop_host::{Disk, InMemory};
use fastloop_session::{Options, Session};
use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The sheet, the replay with any folder other than the sheet's, some of the sheet's text, and what to put there to take the feature out.
#[rustfmt::skip]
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
    ("platformer", "hang-on-a-rising-solid", "- call \"platformer: hold on\"", "- do nothing"),
    ("platformer", "lift-just-stopped", "drift left to platformer grace time", "drift left to 0"),
    ("platformer", "steer-against-drift", "+ platformer steer X * platformer drift < 0", "+ never"),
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
    ("bodies", "together/stack-on-a-slanting-lift", "+ dx + dy <> 0", "+ never"),
    ("wrap", "together/wrap-on-a-floor", "+ wrap margin = 0", "+ never"),
    ("inside", "together/pushed-to-the-edge", "-- set body crushed(\"Moving Body\") to 1", "-- do nothing"),
    ("platformer", "together/rocking-platform", "++ stood > platformer on ground", "++ never"),
    ("platformer", "together/grow-on-a-platform", "++ stood > platformer on ground", "++ never"),
    ("platformer", "together/spring-at-a-ladder", "+ platformer Y speed >= -platformer hop speed\n+ self", "+ self"),
    ("chase", "together/prey-behind-a-thin-wall", "+++ NEGATE: self can see \"Chased\"", "+++ never"),
    ("top-down", "eight-ways", "10, 7))", "10, 10))"),
    ("top-down", "slide", "+ self is clear of backdrop at offset dx, dy", "+ self is clear of backdrop at offset 1, 1"),
    ("top-down", "slanted-wall", "corner slip = 3", "corner slip = 0"),
    ("top-down", "corner", "corner slip = 3", "corner slip = 2"),
    ("top-down", "crowd", "+ top down uses controls = 1", "+ always"),
    ("bounce", "walls", "set bounce X speed to -int(", "set bounce X speed to int("),
    ("bounce", "slope", "repeat 16 times", "repeat 0 times"),
    ("bounce", "gravity", "\n+ bounce gravity > 0", "\n+ never"),
    ("bounce", "springiness", "bounce Y speed * bounce springiness", "bounce Y speed * 100"),
    ("path", "there-and-back", "path pause = 20", "path pause = 0"),
    ("path", "there-and-back", "to -path direction", "to 1"),
    ("path", "slanted", "distance(path start X, path start Y, path end X,", "distance(0, 0, 0,"),
    ("camera", "follow", "slack X = 16", "slack X = 0"),
    ("camera", "follow", "catch up = 15", "catch up = 100"),
    ("camera", "follow", "set camera centre X to camera goal X", "do nothing"),
    ("camera", "two-targets", "with highest", "with lowest"),
    ("top-down", "every-tenth", "round(top down speed * if(across * down = 0, 10, 7))", "10 * (top down speed * if(across * down = 0, 10, 7) / 10)"),
    ("top-down", "piston", "    in family \"Moving Body\"\n", "    in family \"Moving Body\"\n    value carrier moving = 1\n"),
    ("top-down", "grow-in-a-corner", "+ on call \"movement: settle\"", "+ on call \"movement: settle\"\n+ never"),
    ("top-down", "grow-off-centre", "++ top down measured = 1", "++ never"),
    ("top-down", "turn-in-a-passage", "+ self can squeeze on by dx, dy", "+ never"),
    ("top-down", "door", "+ solid(\"Solid or Platform\") = 1", "+ never"),
    ("top-down", "looks", "faces = 1 //", "faces = 0 //"),
    ("top-down", "looks", "animates = 1 //", "animates = 0 //"),
    ("top-down", "steered", "set top down uses controls to 0", "do nothing"),
    ("bounce", "any-angle", "repeat 16 times", "repeat 1 times"),
    ("bounce", "edges", "far - last even > 6", "always"),
    ("bounce", "roll", "if(bounce normal X = 0, \"level\", \"slope\")", "\"level\""),
    ("bounce", "bat", "    in family \"Moving Body\"\n", "    in family \"Moving Body\"\n    value carrier moving = 1\n"),
    ("bounce", "kick", "+ bounce kick > 0", "+ never"),
    ("bounce", "under-a-bat", "+ NEGATE: self runs into backdrop going dx, dy", "+ never"),
    ("bounce", "actions", "faces = 1 //", "faces = 0 //"),
    ("bounce", "actions", "animates = 1 //", "animates = 0 //"),
    ("bounce", "actions", "+ bounce X speed * round(1000 * cos(degrees)) + bounce Y speed * round(1000 * sin(degrees)) < 0", "+ never"),
    ("path", "many-points", "+ path points <> path points read", "+ never"),
    ("path", "many-points", "-- subtract room from left", "-- set left to if(left < room, -1, 0)"),
    ("path", "loop", "if(path loops = 0, 0, 1)", "0"),
    ("path", "once", "if(path once = 0, 0, 1)", "0"),
    ("path", "corner-pause", "to path corner pause", "to 0"),
    ("path", "actions", "set path stopped to 1", "do nothing"),
    ("path", "actions", "faces = 1 //", "faces = 0 //"),
    ("path", "actions", "animates = 1 //", "animates = 0 //"),
    ("path", "bad-points", "add 1 to faults", "do nothing"),
    ("path", "lift", "+++ id(\"Solid or Platform\") = id", "+++ never"),
    ("camera", "no-lag", "+ after all other events", "+ always"),
    ("camera", "settled", "- call \"movement: settle\"", "- do nothing"),
    ("camera", "shake", "set camera shake size to pixels", "do nothing"),
    ("camera", "shake", "++ NEGATE: \"Camera Target\" is frozen", "++ always"),
    ("camera", "shake", "+ run this event once", "+ never"),
    ("camera", "zoom", "set camera zoom end to zoom", "do nothing"),
    ("camera", "zoom", "+ zoom <> camera zoom end\n", ""),
    ("camera", "snap", "+ always\n    - set camera placed to 0", "+ always\n    - do nothing"),
    ("chase", "maze", "move self around obstacles toward \"Chased\" by chase speed / 10.0 in cells of chase cell", "move self toward \"Chased\" by chase speed / 10.0"),
    ("chase", "maze", "faces = 1 //", "faces = 0 //"),
    ("chase", "maze", "animates = 1 //", "animates = 0 //"),
    ("chase", "nearest", "with lowest", "with highest"),
    ("chase", "range-and-gap", "if(chase range > 0, chase range, apart)", "apart"),
    ("chase", "range-and-gap", "chase gap + 1", "1"),
    ("chase", "orders", "+ chase order = \"go\"", "+ never"),
    ("chase", "piston", "    in family \"Moving Body\"\n", "    in family \"Moving Body\"\n    value carrier moving = 1\n"),
    ("car", "pedals", "braking = 3", "braking = 1"),
    ("car", "pedals", "coasting = 1", "coasting = 0"),
    ("car", "pedals", "reverse speed = 15", "reverse speed = 40"),
    ("car", "pedals", "animates = 1 //", "animates = 0 //"),
    ("car", "steering", "turn speed = 4", "turn speed = 3"),
    ("car", "drift", "add turn to car skid", "do nothing"),
    ("car", "wall", "set car speed to clamp(car speed, -most, most)", "do nothing"),
    ("car", "driven", "set car uses controls to 0", "do nothing"),
    ("steps", "one-square", "step self by 0, step steer Y", "do nothing"),
    ("steps", "one-square", "faces = 1 //", "faces = 0 //"),
    ("steps", "one-square", "animates = 1 //", "animates = 0 //"),
    ("steps", "every-tenth", "min(step remainder, max(step speed, 9))", "step remainder mod 10"),
    ("steps", "wall", "++ repeat round(step size) times", "++ repeat 1 times"),
    ("steps", "pushed", "++ distance(was X, was Y, X position, Y position) > 0", "++ never"),
    ("steps", "turned-back", "+++ self is clear of backdrop at offset back X, back Y", "+++ never"),
    ("steps", "steered", "if(across = 0, sign(down), 0)", "0"),
    ("tween", "move", "curve = \"in out\"", "curve = \"linear\""),
    ("tween", "move", "set tween ended to 1", "do nothing"),
    ("tween", "at-once", "+ tween angle left > 0", "+ never"),
    ("tween", "at-once", "+ tween scale left > 0", "+ never"),
    ("tween", "at-once", "+ tween opacity left > 0", "+ never"),
    ("tween", "at-once", "\n+ tween number left > 0", "\n+ never"),
    ("tween", "curves", "ease(\"in bounce\", t)", "t"),
    ("tween", "curves", "ease(\"in back\", t)", "t"),
    ("tween", "stop", "set tween move left to 0", "do nothing"),
    ("particles", "life", "fades = 1 //", "fades = 0 //"),
    ("particles", "life", "- destroy self", "- do nothing"),
    ("particles", "forces", " + particle gravity", ""),
    ("particles", "forces", "(100 - particle drag)", "100"),
    ("particles", "forces", "++ particle spin <> 0", "++ never"),
    ("particles", "forces", "++ particle end scale <> 100", "++ never"),
    ("particles", "burst", "spread = 360", "spread = 90"),
    ("particles", "burst", "variety = 50", "variety = 0"),
    ("sine", "swing", "add down - sine added Y", "add down"),
    ("sine", "circle", " + sine lead", ""),
    ("sine", "circle", "++ abs(sine angle) + abs(sine added angle) > 0", "++ never"),
    ("sine", "circle", "++ abs(sine scale) + abs(sine added scale) > 0", "++ never"),
    ("sine", "stop", " + sine phase", ""),
    ("sine", "stop", "set sine stopped to 1", "do nothing"),
    ("fade", "out-and-in", "+ fade goal > 0", "+ always"),
    ("fade", "out-and-in", "if(opacity > 0, opacity, 100)", "100"),
    ("fade", "by-itself", "+ after all other events", "+ never"),
    ("fade", "by-itself", "+ fade stay left > 0", "+ never"),
    ("fade", "by-itself", "-- destroy \"Fader\"", "-- do nothing"),
    ("flash", "blink", "hide self", "do nothing"),
    ("flash", "blink", "\n    - show self", ""),
    ("flash", "hidden", "++++ self is visible", "++++ always"),
    ("wrap", "round", "across = 1 //", "across = 0 //"),
    ("wrap", "round", "down = 1 //", "down = 0 //"),
    ("wrap", "margin", " + 2 * round(wrap margin)", ""),
    ("inside", "edges", "+ after all other events", "+ always"),
    ("inside", "edges", "top = 1 //", "top = 0 //"),
    ("inside", "open-side", "round(inside margin)", "0"),
    ("inside", "open-side", "inside bottom * ", ""),
    ("drag", "front", "with highest", "with lowest"),
    ("drag", "front", " + drag raised(\"Draggable\")", ""),
    ("drag", "snap", "++ drag snap >= 1", "++ never"),
    ("drag", "snap", "    ++ drag down = 1", "    ++ always"),
    ("drag", "put-back", "+ drag raised > 0", "+ never"),
    ("drag", "put-back", "+ NEGATE: \"Draggable\" is frozen\n", ""),
    ("runner", "ground-speed", "runner acceleration = 0.8", "runner acceleration = 2"),
    ("runner", "ground-speed", "friction = 0.7", "friction = 0.1"),
    ("runner", "ground-speed", "braking = 4", "braking = 1"),
    ("runner", "hills", "slope pull = 1.5", "slope pull = 0"),
    ("runner", "steep", "abs(runner angle) > 50", "never"),
    ("runner", "landing", "runner X speed * runner along X + runner Y speed * runner along Y", "runner X speed"),
    ("runner", "jump-from-a-slope", "add runner jump speed * runner along Y", "add 0"),
    ("runner", "jump", "hop speed = 25", "hop speed = 52"),
    ("runner", "jump-buffer", "buffer time = 6", "buffer time = 0"),
    ("runner", "grace-time", "grace time = 6", "grace time = 0"),
    ("runner", "air-steering", "air acceleration = 1.2", "air acceleration = 0"),
    ("runner", "wall", "grip speed = 20", "grip speed = 0"),
    ("runner", "crack", "> 0.72", "> 2"),
    ("runner", "narrow-valley", "runner angle)) > 60", "runner angle)) > 180"),
    ("runner", "chamfer", "> 0.57", "> 2"),
    ("runner", "overhang", "- 120) <= 20", "- 120) < 0"),
    ("runner", "loop", "set runner loop side to side", "do nothing"),
    ("runner", "loop-jumped-over", "set runner loop side to -side", "do nothing"),
    ("runner", "loop-too-slow", "grip speed = 20", "grip speed = 0"),
    ("runner", "loop-for-two", "set solid(\"Loop Half\") to 0", "do nothing"),
    ("runner", "thin-walls", "ceil(share * distance(0, 0, runner X speed, runner Y speed) / 10)", "1"),
    ("runner", "thin-walls", "+++ self is clear of backdrop", "+++ always"),
    ("runner", "crest", "crest angle = 30", "crest angle = 180"),
    ("runner", "crack", "+++ dy = 1", "+++ never"),
    ("runner", "one-way", "self is on a one way top", "never"),
    ("runner", "fly-into-a-one-way-slope", "self runs into platform going way, 0", "never"),
    ("runner", "down-a-wall-to-a-platform", "with way\n+ way * body down X < 0", "with way\n+ never"),
    ("runner", "lift", "body rides = 1", "body rides = 0"),
    ("runner", "spring", "set runner jumping to 0\n    - set runner grace left to 0", "set runner jumping to 1"),
    ("runner", "spring", "set runner Y speed to -abs(speed)", "set runner Y speed to -abs(speed) / 2"),
    ("runner", "boost", "max(abs(speed), sign(speed) * runner ground speed)", "50"),
    ("runner", "boost", "set runner jump pressed to 1", "do nothing"),
    ("runner", "looks", "faces = 1 //", "faces = 0 //"),
    ("runner", "looks", "turns = 1 //", "turns = 0 //"),
    ("runner", "looks", "animates = 1 //", "animates = 0 //"),
    ("runner", "looks", "runner mask growth = 0", "always"),
    ("runner", "freeze", "+ always\n    - catch up with what has moved", "+ always\n    - unfreeze \"Runner\""),
    ("runner", "piston", "    in family \"Moving Body\"\n", "    in family \"Moving Body\"\n    value carrier moving = 1\n"),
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

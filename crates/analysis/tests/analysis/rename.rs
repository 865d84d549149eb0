use fastloop_analysis::{Analysis, Rename, UseKind, Workspace};
use fastloop_compiler::{Compiled, Symbol, compile};
use fastloop_host::InMemory;
use fastloop_session::{Options, Problem, Session};
use fastloop_syntax::{DiagnosticCode, FileId};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// Files by their paths. The first is the game, and has a `‸` on the name to be renamed.
struct Project {
    texts: BTreeMap<String, String>,
    game: Arc<Compiled>,
    symbol: Symbol,
}

fn in_memory(texts: &BTreeMap<String, String>) -> InMemory {
    texts.iter().fold(InMemory::default(), |files, (path, text)| files.with(path, text.as_str()))
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let texts = files.iter().map(|&(path, text)| (path.to_owned(), text.replace('‸', ""))).collect();
        let game = Arc::new(compile(Path::new(files[0].0), &in_memory(&texts)).unwrap());
        let (_, symbol) = Analysis::of(&game).symbol_at(FileId::MAIN, files[0].1.find('‸').unwrap()).unwrap();
        Project { texts, game, symbol }
    }

    fn of_events(events: &str) -> Project {
        Project::new(&[
            ("game.sheet", &format!("{events}\ninclude \"things.sheet\"\n")),
            ("things.sheet", crate::THINGS),
        ])
    }

    fn rename(&self, new_name: &str) -> Result<Rename, Problem> {
        Workspace::new(&in_memory(&self.texts)).rename(&self.game, self.symbol, new_name)
    }

    /// All files after a rename that draws no caution. Each replay must pass before and after.
    fn renamed(&self, new_name: &str) -> BTreeMap<String, String> {
        let rename = self.rename(new_name).unwrap();
        assert!(rename.cautions.is_empty(), "{:?}", rename.cautions);
        let mut texts = self.texts.clone();
        for file in &rename.files {
            *texts.get_mut(file.source.path.to_str().unwrap()).unwrap() = file.edited();
        }
        for version in [&self.texts, &texts] {
            for replay in version.keys().filter(|path| path.ends_with(".replay")) {
                let session = Session::open(Path::new(replay), &Options::default(), &in_memory(version)).unwrap();
                session.test().unwrap();
            }
        }
        texts
    }

    fn refusal(&self, new_name: &str) -> String {
        self.rename(new_name).unwrap_err().summary()
    }

    fn only_caution(&self, new_name: &str) -> String {
        let cautions = self.rename(new_name).unwrap().cautions;
        assert_eq!(
            Vec::from_iter(cautions.iter().map(Problem::code)),
            [DiagnosticCode::RenameIncomplete],
            "{cautions:?}"
        );
        cautions[0].summary()
    }
}

#[test]
fn renaming_adds_what_the_new_name_needs() {
    let texts = Project::of_events("+ sc‸ore > 0\n- add SCORE to score").renamed("number of coins");
    assert_eq!(texts["game.sheet"].matches("`number of coins`").count(), 3);
    assert!(texts["things.sheet"].starts_with("global `number of coins`\n"));
    let texts = Project::of_events("+ jump str(Player ‸Body) > 0\n- log \"Player Body\"").renamed("The \"Kid\"");
    assert!(texts["game.sheet"].starts_with("+ jump str(\"The \"\"Kid\"\"\") > 0\n- log \"Player Body\""));
    assert_eq!(texts["things.sheet"].matches("Kid").count(), 2);
    let texts = Project::of_events("+ `time ‸to live` > 0\n- do nothing").renamed("`life`");
    assert!(texts["game.sheet"].starts_with("+ life > 0"));
}

#[test]
fn renaming_refuses_clashes() {
    for (events, new_name, reason) in [
        ("+ always\n- destroy \"B‸at\"", "wall", "already a backdrop"),
        ("+ sc‸ore > frame\n- do nothing", "frame", "game.sheet:1: \"frame\" already means something else"),
        ("+ on call \"f\" with da‸mage\n- log damage + score", "score", "already means something else"),
        ("+ hea‸lth(\"Bat\") > width(\"Bat\")\n- do nothing", "width", "already means something else"),
        ("+ hea‸lth(\"Bat\") > 0\n- do nothing", "X position", "would make an error"),
        ("list \"‸A\"\ngrid \"B\" 2 x 2", "b", "already a list or a grid"),
        ("+ sc‸ore > 0\n- do nothing", " ", "empty"),
    ] {
        let refusal = Project::of_events(events).refusal(new_name);
        assert!(refusal.contains(reason), "{new_name}: {refusal}");
    }
}

const GAME: &str = r#"global coins
list "Waves" = 3, 5
grid "Board" 2 x 2
family "Foe"
    value power = 2
end family
object "Bat"
    in family "Foe"
    ink o #ffffff
    animation "Rest"
    |o|
    animation "Flap"
    |o|
end object
level "Yard"
end level
level "Cave"
    place "Bat" at 0, 0
end level
group "Flying"
+ level name = "Cave"
+ NEGATE: "Flap" = animation name("Bat")
    - play animation "Flap" on "Bat"
    - start fastloop("earn") item("Waves", 0) times
    - set cell("Board", 1, 1) to 7
    - log "Cave"
end group
+ on loop "earn"
    - add power("Bat") to coins
"#;

const TEST: &str = r#"play "../game.sheet"
level "Cave"
never coins > 12 // coins
set power("Bat") to 4
wait until coins > 0 and "Foe" is a "Bat" within 5
wait 2
expect coins = 12 and level name = "Cave" and group "Flying" is active and loop index("earn") = 0
expect item count("Waves") = 2 and cell("Board", 1, 1) = 7
expect animation "Flap" of "Bat" is playing and animation name("Bat") = "Flap"
"#;

#[test]
fn every_kind_of_name_is_renamed_in_the_game_and_its_tests() {
    // What is left of the old name is a comment, or a text that is only logged.
    let kinds = [
        ("coins", 1),
        ("Waves", 0),
        ("Board", 0),
        ("Foe", 0),
        ("power", 0),
        ("Bat", 0),
        ("Flap", 0),
        ("Cave", 1),
        ("Flying", 0),
        ("earn", 0),
    ];
    for (old, left) in kinds {
        // The first is proved by compiling, and the second needs no proof.
        for new in ["Größe 2", "zork"] {
            let game = GAME.replacen(old, &format!("‸{old}"), 1);
            let texts = Project::new(&[("game.sheet", &game), ("tests/a.replay", TEST)]).renamed(new);
            let all = String::from_iter(texts.values().cloned());
            assert_eq!(all.matches(old).count(), left, "{old}: {all}");
        }
    }
}

#[test]
fn a_test_of_another_game_is_left_alone() {
    let other = ("other.replay", "play \"other.sheet\"\nexpect coins = 0");
    let texts =
        Project::new(&[("game.sheet", "global ‸coins"), ("other.sheet", "global coins"), other]).renamed("gold");
    assert_eq!(
        [&*texts["game.sheet"], &*texts["other.sheet"], &*texts["other.replay"]],
        ["global gold", "global coins", other.1]
    );
}

#[test]
fn a_name_that_a_test_uses_for_something_else_is_refused() {
    let project =
        Project::new(&[("game.sheet", "global ‸coins"), ("a.replay", "play \"game.sheet\"\nexpect frame = 0")]);
    assert!(project.refusal("frame").starts_with("a.replay:2: \"frame\" already means something else"));
}

#[test]
fn games_that_share_a_sheet_are_renamed_together() {
    let texts = Project::new(&[
        ("game.sheet", "include \"rules.sheet\"\nglobal ‸lives"),
        ("rules.sheet", "+ always\n- add 1 to lives"),
        ("demo/game.sheet", "include \"../rules.sheet\"\ninclude \"../start.sheet\""),
        ("demo/a.replay", "play \".\"\nwait 1\nexpect lives = 4"),
        ("start.sheet", "global lives = 3"),
        ("third.sheet", "include \"start.sheet\"\n+ lives > 0\n- do nothing"),
    ])
    .renamed("hearts");
    assert!(texts.values().all(|text| !text.contains("lives")), "{texts:?}");
}

#[test]
fn a_clash_in_a_game_that_shares_the_name_is_refused() {
    let project =
        Project::new(&[("game.sheet", "global ‸lives"), ("more.sheet", "include \"game.sheet\"\nglobal hearts")]);
    assert!(project.refusal("hearts").starts_with("more.sheet:2: there is already a global"));
}

#[test]
fn what_cannot_be_reached_is_told() {
    let caution = |files: &[(&str, &str)]| Project::new(files).only_caution("New");
    assert!(caution(&[("game.sheet", "saved global ‸best")]).contains("starts afresh"));
    assert!(
        caution(&[("game.sheet", "global ‸g"), ("a.replay", "expect g = 0")])
            .starts_with("a.replay:1: this replay does not say")
    );
    assert!(
        caution(&[("a/game.sheet", "include \"../lib.sheet\"\n+ ‸g = 0"), ("lib.sheet", "global g")])
            .contains("outside the game's folder")
    );
    let level = "global last = \"\"\nlevel \"‸Old\"\nend level\n";
    for events in
        ["+ always\n- set last to level name", "+ level name < \"P\"", "+ last = level name", "+ level name = \"New\""]
    {
        assert!(caution(&[("game.sheet", &format!("{level}{events}"))]).starts_with("game.sheet:"), "{events}");
    }
}

#[test]
fn a_name_that_may_be_spelt_as_the_game_runs_is_not_renamed() {
    let loops =
        "global n\n+ always\n- start fastloop(\"step\" + str(n)) 1 times\n+ on loop \"step0\"\n+ on loop \"fall\"";
    let project = |name: &str| Project::new(&[("game.sheet", &loops.replace(name, &format!("‸{name}")))]);
    assert!(project("step0").refusal("walk").starts_with("game.sheet:3: this text is worked out"));
    assert!(project("fall").refusal("Step1").contains("may come to \"Step1\""));
    assert!(project("fall").renamed("drop")["game.sheet"].ends_with("on loop \"drop\""));
    for action in [r#"stop fastloop("step" + str(frame))"#, r#"log loop index("step" + str(frame))"#] {
        let sheet = format!("+ on loop \"‸step0\"\n- {action}");
        assert!(
            Project::new(&[("game.sheet", &sheet)]).refusal("walk").starts_with("game.sheet:2: this text is"),
            "{action}"
        );
    }
    let levels = "level \"‸Level 1\"\nend level\n+ level name = \"Level \" + str(frame)";
    assert!(Project::new(&[("game.sheet", levels)]).refusal("Cave").contains("may come to \"Level 1\""));
}

fn with_map(sheet: &str, class: &str, property: &str) -> Project {
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8"><objectgroup id="1" name="Things">
        <object id="1" type="{class}" x="0" y="0" width="8" height="8"><properties><property name="{property}" type="int" value="3"/></properties></object>
        </objectgroup></map>"#
    );
    Project::new(&[
        ("game.sheet", &format!("{sheet}\nend object\nlevel \"L\"\nmap \"a.tmx\"\nend level")),
        ("a.tmx", &map),
    ])
}

#[test]
fn what_a_map_names_is_renamed_in_the_map_first() {
    // Without the object, the map's class would quietly come to mean a kind of backdrop.
    let object = "object \"‸Platform\" 8 x 8\nvalue angle";
    assert!(with_map(object, "Platform", "angle").refusal("Lift").contains("in Tiled first"));
    assert!(with_map(object, "Lift", "angle").only_caution("Lift").contains("now stands for"));
    let value = "object \"Lift\" 8 x 8\nvalue ‸angle";
    assert!(with_map(value, "Lift", "angle").refusal("tilt").contains("in Tiled first"));
    assert!(with_map(value, "Lift", "tilt").only_caution("tilt").contains("now stands for"));
}

#[test]
fn a_sheet_that_has_changed_since_it_was_compiled_is_not_edited() {
    let mut project = Project::of_events("+ sc‸ore > 0");
    project.texts.get_mut("things.sheet").unwrap().insert(0, '\n');
    assert!(project.refusal("points").contains("things.sheet has just changed"));
}

#[test]
fn the_uses_of_an_object_are_listed_by_line_and_kind() {
    let game = GAME.replacen("Bat", "‸Bat", 1);
    let sequel = "include \"game.sheet\"\n+ \"Bat\" overlapping \"Bat\"";
    let project = Project::new(&[("game.sheet", &game), ("tests/a.replay", TEST), ("sequel.sheet", sequel)]);
    let uses = Workspace::new(&in_memory(&project.texts)).uses(&project.game, project.symbol);
    use UseKind::*;
    assert_eq!(
        Vec::from_iter(uses.iter().map(|found| (found.line, found.kind))),
        [
            (7, Declaration),
            (18, Placement),
            (22, Event),
            (23, Event),
            (29, Event),
            (4, Test),
            (5, Test),
            (9, Test),
            (2, OtherGame)
        ]
    );
    assert_eq!(uses[1].words(), "place \"Bat\" at 0, 0");
    let mapped = with_map("object \"‸Lift\" 8 x 8", "Lift", "angle");
    let uses = Workspace::new(&in_memory(&mapped.texts)).uses(&mapped.game, mapped.symbol);
    assert_eq!(Vec::from_iter(uses.iter().map(|found| found.kind)), [Declaration, Map]);
}

#[test]
fn a_constant_is_renamed_in_starting_values_and_a_value_in_a_create() {
    let events = "constant wa‸lk = 2\nlist \"L\" = walk * 2\n+ always\n- create \"Bat\" at 0, 0 with health = if(walk > 1, walk, 0)";
    assert_eq!(Project::of_events(events).renamed("pace")["game.sheet"].matches("pace").count(), 4);
    let texts = Project::of_events(&events.replace('‸', "").replace("health", "hea‸lth")).renamed("life");
    assert!(texts["game.sheet"].contains("with life = ") && texts["things.sheet"].contains("value life"));
}

//! After any edits, a compiler that remembers gives just what a new one does.

use crate::GAME;
use fastloop_compiler::meaning::Lowered;
use fastloop_compiler::{Compiled, Compiler, Meanings, Sketch, compile};
use fastloop_host::InMemory;
use fastloop_testkit::{damaged, random_sheet};
use fastrand::Rng;
use std::path::Path;

const INCLUDED: &str = r#"object "Hero"
image "hero.png"
value lives = 3
end object
list "Waves" = 1, 2
+ on call "hurt" with damage
- subtract damage from lives("Hero")
- play sound "hit.wav"
"#;

/// Lines that keep a game valid wherever they are put in an event, and some that do not.
const CLAUSES: &[&str] = &[
    "+ never",
    "+ lives(\"Hero\") > 12 // A comment",
    "+ lives(\"Hero\") > 34",
    "+ while g0 < 0",
    "+ repeat while player 2 left pressed",
    "+ repeat while player 3 down pressed",
    "- set g1 to 0.5",
    "- call \"hurt\" with 1.5",
    "- set angle(\"A\") to item(\"Waves\", 0)",
    "- play sound \"other.wav\"",
    "- g0 += 1",
    "add 1 to g0",
];

const DECLARATIONS: &[&str] = &[
    "global extra = 1",
    "rate 30",
    "screen 100 x 100",
    "object \"New\" 4 x 4\nin family \"F\"\nend object",
    "extend object \"A\"\nvalue fresh = 0.5\nend object",
    "include \"part.sheet\"",
    "include \"game.sheet\"",
    "include \"missing.sheet\"",
];

const RENAMES: &[(&str, &str)] =
    &[("g0", "h0"), ("g1", "total score"), ("\"A\"", "\"Z\""), ("\"Hero\"", "\"Héroïne\""), ("lives", "level")];

#[derive(Clone)]
struct Project {
    /// The game's, and the one that it includes.
    sheets: [String; 2],
    picture: Vec<u8>,
    sound: Vec<u8>,
}

impl Project {
    fn files(&self) -> InMemory {
        let sheets = InMemory::default().with(GAME, &*self.sheets[0]).with("part.sheet", &*self.sheets[1]);
        sheets.with("hero.png", &*self.picture).with("hit.wav", &*self.sound).with("other.wav", wav(0))
    }

    fn edit(&mut self, rng: &mut Rng) {
        let sheet = &mut self.sheets[usize::from(rng.u8(..4) == 0)];
        let mut lines: Vec<String> = sheet.split('\n').map(String::from).collect();
        let [at, other] = [(); 2].map(|()| rng.usize(..lines.len()));
        match rng.u8(..10) {
            0 | 1 => lines.insert(at, rng.choice(CLAUSES).unwrap().to_string()),
            2 => lines.insert(0, rng.choice(DECLARATIONS).unwrap().to_string()),
            3 => lines[at].clear(),
            4 => lines.swap(at, other),
            5 => lines[at] = damaged(&lines[at], rng.u64(..)),
            6 => lines[at] = lines[at].replace(['1', '2', '3'], &rng.u8(..12).to_string()),
            7 => {
                let (old, new) = rng.choice(RENAMES).unwrap();
                for sheet in &mut self.sheets {
                    *sheet = sheet.replace(old, new);
                }
                return;
            }
            8 => self.picture = sometimes_cut_short(png(rng.u8(..)), rng),
            _ => self.sound = sometimes_cut_short(wav(rng.u8(..)), rng),
        }
        *sheet = lines.join("\n");
    }
}

fn sometimes_cut_short(mut file: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    if rng.u8(..4) == 0 {
        file.truncate(20);
    }
    file
}

fn png(shade: u8) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, image::Rgb([shade; 3])).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Four samples of 8 bits, at 8,000 a second.
fn wav(sample: u8) -> Vec<u8> {
    let header = b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x04\0\0\0";
    [&header[..], &[sample; 4]].concat()
}

fn assert_same(warm: &Compiled, cold: &Compiled, step: &str) {
    assert_eq!(warm.diagnostics, cold.diagnostics, "{step}");
    assert_eq!(warm.mentions, cold.mentions, "{step}");
    assert_eq!(warm.lines, cold.lines, "{step}");
    assert_eq!(warm.assets, cold.assets, "{step}");
    assert!(warm.program == cold.program, "{step}");
    assert!(format!("{:?}", warm.outline) == format!("{:?}", cold.outline), "{step}");
}

/// As far as an editor's views can tell.
fn assert_alike(sketch: &Sketch, whole: &Compiled, step: &str) {
    let game = &sketch.game;
    assert_eq!((&game.lines, &game.switched_off), (&whole.lines, &whole.switched_off), "{step}");
    assert_eq!(game.outline.clauses.len(), whole.outline.clauses.len(), "{step}");
    let Some(program) = &whole.program else { return };
    let scenery = sketch.scenery.as_ref().expect(step);
    assert!(scenery.objects.iter().map(|it| &it.appearance).eq(program.objects.iter().map(|it| &it.appearance)));
    assert!(scenery.levels.iter().map(|it| &it.instances).eq(program.levels.iter().map(|it| &it.instances)));
    let mut meanings = Meanings::default();
    for (id, clause) in whole.outline.clauses.iter_enumerated().rev() {
        let about = |lowered: &Lowered| (lowered.subjects(), lowered.reads().next());
        assert_eq!(game.outline.clause(id).event, clause.event, "{step}");
        assert_eq!(meanings.of(game, id).map(about), clause.lowered.as_ref().map(about), "{step}");
    }
}

#[test]
fn compiling_again_gives_what_compiling_afresh_does() {
    let (mut valid, mut faulty) = (0, 0);
    // One compiler serves all the games.
    let mut compiler = Compiler::default();
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let game = format!("include \"part.sheet\"\n{}", random_sheet(seed));
        let mut history = vec![Project { sheets: [game, INCLUDED.into()], picture: png(0), sound: wav(1) }];
        for step in 0..40 {
            let files = history.last().unwrap().files();
            let warm = compiler.compile(Path::new(GAME), &files).unwrap();
            assert_same(&warm, &compile(Path::new(GAME), &files).unwrap(), &format!("seed {seed}, step {step}"));
            if step % 8 == 0 {
                let sketch = compiler.twin().sketch(Path::new(GAME), &files).unwrap();
                assert_alike(&sketch, &warm, &format!("seed {seed}, step {step}"));
            }
            let is_valid = warm.program.is_some();
            assert!(is_valid || history.len() > 1, "{:?}", warm.diagnostics);
            *(if is_valid { &mut valid } else { &mut faulty }) += 1;

            // A mistake is mostly undone soon, so that most edits are made to a game that works.
            if history.len() > 1 && rng.u8(..10) < if is_valid { 1 } else { 8 } {
                history.pop();
            } else {
                let mut edited = history.last().unwrap().clone();
                edited.edit(&mut rng);
                history.push(edited);
            }
        }
    }
    assert!(valid > 150 && faulty > 75, "{valid} valid and {faulty} faulty");
}

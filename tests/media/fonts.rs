//! Fonts and outlines. In `bars.ttf`, which `scripts/test-fonts.py` writes, a bar's height says which glyph it is.

use crate::{Folder, blues};
use fastloop_syntax::DiagnosticCode;
use std::path::Path;

const TTF: &[u8] = include_bytes!("fonts/bars.ttf");
const OTF: &[u8] = include_bytes!("fonts/bars.otf");
const WIDTH: usize = 20;

/// The first of `lines` is line 5. The box fills a screen of 20 x 20.
fn sign(text: &str, lines: &str) -> Folder {
    let sheet = format!(
        "screen 20 x 20\nbackground #000000\nobject \"A\" 20 x 20\ntext \"{text}\"\n{lines}\ncolour #ffffff\nend object\n\
         level \"L\"\nplace \"A\" at 0, 0\nend level"
    );
    Folder::new(&sheet).with("bars.ttf", TTF).with("bars.otf", OTF)
}

/// The bars of each of the screen's two lines, from the left, with a dot for a space.
fn bars(text: &str, lines: &str) -> [String; 2] {
    let screen = sign(text, &format!("font \"bars.ttf\"\nfont size 10\nalign top\n{lines}")).screen();
    assert!(screen.iter().all(|pixel| [0, 0xff_ffff].contains(pixel)), "a font that is drawn in pixels is crisp");
    [0, 10].map(|top| {
        let height = |x| (top..top + 10).filter(|y| screen[y * WIDTH + x] != 0).count();
        let line: String = (0..WIDTH).step_by(2).map(|x| height(x).to_string().replace('0', ".")).collect();
        line.trim_end_matches('.').to_owned()
    })
}

fn warnings(folder: &Folder) -> Vec<String> {
    let compiled = fastloop_compiler::compile(Path::new("game.sheet"), &folder.0).unwrap();
    let found = fastloop_analysis::Analysis::of(&compiled).diagnostics().into_iter();
    found.filter(|it| it.code == DiagnosticCode::MissingLetters).map(|it| it.message).collect()
}

#[test]
fn truetype_and_opentype_files_draw_their_own_glyphs() {
    assert_eq!(bars("AB A?", ""), ["12.19", ""]);
    assert_eq!(bars("AB A?", "font \"bars.otf\""), ["12.19", ""]);
    assert_eq!(bars("AB", "align right\nalign bottom"), ["", "........12"]);
}

#[test]
fn hebrew_runs_leftward_and_arabic_joins() {
    assert_eq!(bars("AB אב A", "")[0], "12.43.1");
    assert_eq!(bars("אב AB", "")[0], "12.43");
    assert_eq!(bars("بب ب", "")[0], "5.76");
    assert_eq!(bars("אببA", "")[0], "1763");
}

#[test]
fn lines_wrap_where_their_script_allows() {
    assert_eq!(bars("AAAA BBBB AAA", ""), ["1111.2222", "111"]);
    assert_eq!(bars("A 日日日日日日日日日日", ""), ["1.88888888", "88"]);
    assert_eq!(bars("AAAAAAAAAABB", ""), ["1111111111", "22"]);
    assert_eq!(bars("אאאא בבבב אב", ""), ["4444.3333", "43"]);
}

#[test]
fn with_no_size_a_line_is_as_large_as_fits() {
    let lit = |text| sign(text, "font \"bars.ttf\"").screen().iter().filter(|&&pixel| pixel == 0xff_ffff).count();
    assert_eq!(lit("B"), 2 * 4);
    assert_eq!(
        sign("BBBBBBBBBB", "font \"bars.ttf\"").screen().iter().rposition(|&pixel| pixel != 0).unwrap() % WIDTH,
        19
    );
}

#[test]
fn a_later_font_fills_in_for_an_earlier_one() {
    let screen = |text, font| sign(text, &format!("font {font}\nfont size 10\nalign top")).screen();
    let ink = |screen: Vec<u32>| screen.iter().map(|pixel| pixel & 0xff).sum::<u32>();
    let both = ink(screen("Bz", "\"bars.ttf\", sans"));
    assert_eq!(both, ink(screen("B", "\"bars.ttf\"")) + ink(screen("z", "sans")));
}

#[test]
fn the_games_font_is_every_objects_unless_it_has_its_own() {
    let under = |font: &str, own: &str| sign("AB", &format!("{own}\nend object\n{font}\nextend object \"A\"")).screen();
    assert_eq!(under("font \"bars.ttf\"", ""), under("", "font \"bars.ttf\""));
    assert_eq!(under("font sans", "font pixel"), under("", ""));
    assert_ne!(under("font sans", ""), under("", ""));
}

#[test]
fn an_outline_surrounds_the_letters_of_any_font_and_fades_with_them_as_one() {
    let screen = sign("A", "font \"bars.ttf\"\nfont size 10\nalign top\nfont outline #ff0000\nopacity 50").screen();
    let near: Vec<_> = (9..12).map(|y| &screen[y * WIDTH..][..4]).collect();
    let (red, grey) = (0x80_0000, 0x80_8080);
    assert_eq!(near, [[red, red, red, 0], [red, grey, red, 0], [red, red, red, 0]]);
    assert_eq!(screen.iter().filter(|&&pixel| pixel != 0).count(), 9);

    let count = |lines, colour| sign("I", lines).screen().iter().filter(|&&pixel| pixel == colour).count();
    let outlined = "font size 10\nfont outline #ff0000 width 2";
    assert_eq!(count(outlined, 0xff_ffff), count("font size 10", 0xff_ffff));
    assert!(count(outlined, 0xff_0000) > 40);
}

#[test]
fn a_picture_gives_letters_in_its_own_colours() {
    let digits = |lines| sign("1 01", lines).with("digits.png", blues(4, &[10, 11, 20, 0]));
    assert_eq!(digits("font \"digits.png\" letters \"01\"\nalign top").screen()[..8], [20, 0, 0, 0, 10, 11, 20, 0]);
    let doubled = digits("font \"digits.png\" letters \"x1\" cell 1 x 1\nfont size 2\nalign top").screen();
    assert_eq!([&doubled[..3], &doubled[WIDTH..][..3]], [[11, 11, 0]; 2]);
    digits("font \"digits.png\" letters \"012\"").is_refused_at(5, "does not part into 3 letters");
    digits("font \"digits.png\" letters \"012\" cell 2 x 1").is_refused_at(5, "too few for 3 letters");
}

/// `scripts/web/check.js` holds the web player to the same pixels.
#[test]
fn the_built_in_font_has_the_same_pixels_everywhere() {
    let screen = sign("Ωg é", "font sans\nfont size 9\nfont outline #204080").screen();
    let sum = screen.iter().fold(0u32, |sum, &pixel| sum.wrapping_mul(31).wrapping_add(pixel));
    assert_eq!(sum, 2_545_842_797);
}

#[test]
fn a_huge_text_costs_only_what_shows() {
    let screen = sign(&"W".repeat(3000), "font sans bold\nfont size 1000\nfont outline #ff0000 width 16").screen();
    assert_eq!(screen.len(), WIDTH * WIDTH);
}

#[test]
fn letters_that_a_font_lacks_are_named() {
    let lacks = |letters: &str| format!("the font of \"A\" lacks these letters: {letters}");
    assert_eq!(warnings(&sign("Grüße 日本", "")), [lacks("日 本")]);
    assert_eq!(warnings(&sign("AB xx\u{200d}", "font \"bars.ttf\"")), [lacks("x")]);
    assert_eq!(warnings(&sign("日 xx", "font \"bars.ttf\", sans")), [""; 0]);
    let events = "font sans\nend object\n+ always\n- set text(\"A\") to \"א\" + if(text(\"A\") = \"日\", \"ب\", \"\")\nextend object \"A\"";
    assert_eq!(warnings(&sign("", events)), [lacks("א"), lacks("ب")]);
}

#[test]
fn what_is_no_font_is_refused_and_a_damaged_one_does_no_harm() {
    let using = |bytes: &[u8]| sign("AB بب", "font \"f.ttf\"\nfont size 13").with("f.ttf", bytes);
    using(b"wOF2 and so on").is_refused_at(5, "WOFF");
    using(&blues(1, &[1])).is_refused_at(5, "not a TrueType or OpenType font");
    using(&TTF[..TTF.len() / 2]).is_refused_at(5, "cut short");
    sign("", "font \"gone.ttf\"").is_refused_at(5, "gone.ttf");
    for whole in [TTF, OTF] {
        for at in 0..whole.len() {
            let mut damaged = whole.to_vec();
            damaged[at] ^= [0xff, 0x80, 0x7f][at % 3];
            using(&damaged).loads_or_is_refused_at(5);
        }
    }
}

//! Frames one by one, with their own hot spots, points and masks, and pictures that are made smaller or are missing.

use crate::{Folder, blues, film, screen_of, showing};
use fastloop_analysis::{Workspace, format_sheet};
use fastloop_compiler::{Compiler, Symbol, compile};
use fastloop_program::LevelId;
use fastloop_runtime::{Game, Input, World};
use std::path::Path;
use std::sync::Arc;

fn with_art(folder: Folder) -> Folder {
    folder.with("a.png", blues(1, &[1])).with("b.png", blues(2, &[2, 3, 4, 5]))
}

const HERO: &str = r#"screen 100 x 100
object "Hero" 8 x 8
    hot spot 4, 7
    point "Gun" at 7, 2
    animation "Aim" speed 60 once
        frame "b.png"
        frame "b.png" hot spot 0, 0 point "Gun" at 1, 1
end object
object "Shot" 1 x 1
    value power
end object
level "L"
    place "Hero" at 50, 50
end level
"#;

#[test]
fn frames_come_from_files_and_parts_of_them_each_for_its_own_time() {
    let lines = "animation \"Go\" speed 60\nframe \"a.png\"\nframe \"b.png\" part 1 x 1 at 1, 1 for 50 ms";
    assert_eq!(film(&with_art(showing("1 x 1", lines)), 6), [1, 5, 5, 5, 1, 5]);
    let lines = "animation \"Go\" from \"b.png\" cell 1 x 1 speed 60 once\nframe 2 for 50 ms";
    assert_eq!(film(&with_art(showing("1 x 1", lines)), 6), [2, 3, 3, 3, 4, 5]);
}

#[test]
fn a_frames_hot_spot_lies_at_the_instances_position() {
    let lines = "animation \"Go\" speed 60\nframe \"b.png\" hot spot 1, 0\nframe \"b.png\" hot spot 0, 1\nframe \"a.png\" hot spot 0, 0";
    assert_eq!(film(&with_art(showing("1 x 1", lines)), 3), [3, 4, 1]);
}

#[test]
fn a_point_follows_the_frame_the_flip_and_the_turn() {
    let at = |x, y| format!("expect point X(\"Hero\", \"Gun\") = {x}\nexpect point Y(\"Hero\", \"gun\") = {y}\n");
    let with = |settings: &str| with_art(Folder::new(&HERO.replace("50, 50", &format!("50, 50{settings}"))));
    with("").passes(&format!("wait 1\n{}wait 1\n{}", at(53, 45), at(51, 51)));
    with(" with X flip = 1").passes(&format!("wait 1\n{}", at(46, 45)));
    with(" with angle = 90").passes(&format!("wait 1\n{}", at(54, 53)));
    with(" with scale = 2").passes(&format!("wait 1\n{}", at(57, 41)));
}

#[test]
fn things_are_created_launched_and_attached_at_a_point() {
    let at = |x, y| format!("wait 1\nexpect X position(\"Shot\") = {x}\nexpect Y position(\"Shot\") = {y}\n");
    let game = |actions: &str| with_art(Folder::new(&format!("{HERO}+ start of level\n{actions}")));
    game("- create \"Shot\" at point \"Gun\" of \"Hero\" with power = 3")
        .passes(&format!("{}expect power(\"Shot\") = 3", at(53, 45)));
    game("- launch \"Shot\" from point \"Gun\" of \"Hero\" with speed 2").passes(&at(55, 45));
    game("- launch \"Shot\" from point \"Gun\" of \"Hero\" with speed 2 in direction 90").passes(&at(53, 47));
    game("- launch \"Shot\" from point \"Gun\" of \"Hero\" toward \"Hero\" with speed 6").passes(&at(50, 50));
    game("- create \"Shot\" at 0, 0\n- attach \"Shot\" to point \"Gun\" of \"Hero\"")
        .passes(&(at(53, 45) + &at(51, 51)));
}

#[test]
fn an_animation_is_played_by_a_name_that_is_worked_out() {
    let sheet = HERO.replace("    animation", "    animation \"Wait\" from \"a.png\"\n    animation");
    with_art(Folder::new(&format!("{sheet}+ frame > 1\n- play animation named \"a\" + \"IM\" on \"Hero\"\n- play animation named \"No\" on \"Hero\"")))
        .passes("wait 2\nexpect animation name(\"Hero\") = \"Aim\"\nexpect NEGATE: animation of \"Hero\" has finished\nwait 2\nexpect animation of \"Hero\" has finished");
}

#[test]
fn a_frames_mask_counts_only_while_it_shows() {
    let sheet =
        HERO.replace("point \"Gun\" at 1, 1", "mask 20 x 3 at -1, 0").replace("    hot", "    mask 4 x 6\n    hot");
    with_art(Folder::new(&sheet)).passes(
        "mouse at 60, 51\nwait 1\nexpect width(\"Hero\") = 4\nexpect NEGATE: mouse is over \"Hero\"\n\
         wait 1\nexpect width(\"Hero\") = 20\nexpect left edge(\"Hero\") = 49\nexpect mouse is over \"Hero\"",
    );
}

#[test]
fn a_polygon_masks_box_is_the_one_around_its_corners() {
    with_art(Folder::new(&HERO.replace("    hot", "    mask polygon 2,8 8,2 8,8\n    hot"))).passes(
        "mouse at 48, 45\nwait 1\nexpect width(\"Hero\") = 6\nexpect NEGATE: mouse is over \"Hero\"\n\
         mouse at 53, 50\nwait 1\nexpect mouse is over \"Hero\"",
    );
}

#[test]
fn a_scale_in_percent_blends_the_pixels_that_it_joins() {
    let picture = blues(4, &[10, 20, 0, 0, 30, 40, 0, 0]);
    assert_eq!(showing("3 x 1", "image \"a.png\"\nscale 50%").with("a.png", picture).screen(), [25, 0, 0]);
    assert_eq!(with_art(showing("3 x 1", "image \"a.png\"\nscale 200%")).screen(), [1, 1, 0]);
}

#[test]
fn a_wrong_frame_or_point_is_named_at_its_line() {
    for (lines, line, words) in [
        ("frame \"a.png\"", 4, "this frame has no animation"),
        ("animation \"Go\" from \"b.png\"\nframe \"a.png\"", 5, "has its frames already"),
        ("animation \"Go\" from \"b.png\"\nframe 2 for 5 ms", 5, "only the frames 1 to 1"),
        ("animation \"Go\" from \"b.png\"\nframe 1 for 0 ms", 5, "milliseconds is from 1"),
        ("animation \"Go\"\nframe \"b.png\" part 2 x 2 at 1, 0", 5, "which is 2 x 2"),
        ("animation \"Go\"\nframe 0 of \"b.png\"", 5, "only the frames 1 to 1"),
        ("animation \"Go\"\nframe \"b.png\" hot spot 2000000000, 0", 5, "-8192 to 8192"),
        ("image \"a.png\"\npoint \"P\" at 0, 0\npoint \"p\" at 1, 1", 6, "declared twice"),
        ("image \"a.png\"\nmask polygon 0,0 0,4 0,8", 5, "at least 1 x 1"),
        ("image \"a.png\"\nscale 0%", 5, "1% or more"),
    ] {
        with_art(showing("1 x 1", lines)).is_refused_at(line, words);
    }
    let sheet = format!("{HERO}+ always\n- log point X(\"Hero\", \"Gum\")");
    with_art(Folder::new(&sheet)).is_refused_at(16, "Did you mean \"Gun\"?");
}

#[test]
fn frames_stand_in_from_their_animation_and_a_point_is_renamed_everywhere() {
    let untidy = "object \"A\"\nSCALE 50 %\nanimation \"Go\"\nFrame 2 OF \"a.gif\" mask polygon 0, 0 4 ,0 4,-4 Hot Spot 1,2\nend object\n";
    let tidy = "object \"A\"\n    scale 50%\n    animation \"Go\"\n        frame 2 of \"a.gif\" mask polygon 0,0 4,0 4,-4 hot spot 1, 2\nend object\n";
    assert_eq!(format_sheet(untidy), tidy);

    let sheet = format!("{HERO}+ point X(\"Hero\", \"Gun\") > 0\n- create \"Shot\" at point \"Gun\" of \"Hero\"\n");
    let files = with_art(Folder::new(&sheet)).0;
    let game = Arc::new(compile(Path::new("game.sheet"), &files).unwrap());
    let gun = Symbol::Point(game.symbols.points.get("Gun").unwrap());
    let rename = Workspace::new(&files).rename(&game, gun, "Hand").unwrap();
    assert_eq!(rename.files[0].edited(), sheet.replace("Gun", "Hand"));
}

#[test]
fn a_forgiving_compiler_reports_a_missing_file_and_does_without_it() {
    let sheet = "screen 2 x 1\nobject \"A\"\nanimation \"Go\" from \"gone.png\" cell 1 x 1\nframe 3 for 9 ms\nend object\n\
                 object \"B\"\nimage \"a.png\"\nend object\nlevel \"L\"\nplace \"A\" at 0, 0\nplace \"B\" at 1, 0\nend level\n\
                 + always\n- play sound \"gone.wav\"\n- play animation \"Go\" on \"A\"";
    let folder = with_art(Folder::new(sheet));
    folder.is_refused_at(3, "gone.png");
    let mut compiler = Compiler::default();
    compiler.forgives_files = true;
    let game = compiler.compile(Path::new("game.sheet"), &folder.0).unwrap();
    assert_eq!(game.diagnostics.iter().filter(|it| it.is_error()).count(), 2);
    let mut world = World::new(Game::new(game.program.unwrap()), LevelId::FIRST, 0);
    world.run_frame(Input::default()).unwrap();
    assert_eq!(screen_of(&world), [0xff00ff, 1]);
}
